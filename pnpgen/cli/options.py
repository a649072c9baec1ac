"""Arguments and options that several commands take."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from pnpgen.model.lone_options import LoneOptions, option_name

_GAME = "A game's folder, a name under ./cards, a bundled game, a card file or PDF, or a folder of pictures."

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=_GAME, show_default=False)]
GameOrNoneArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="GAME",
        help=f"{_GAME} Left out, the page lists the games here and starts new ones.",
        show_default=False,
    ),
]
GamesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="GAME", help=f"{_GAME} Left out, every game under ./cards.", show_default=False),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]
"""The `--json` switch. Its parameter is always called `as_json`, so that a failure can answer in JSON too."""
LangOption = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="One of the game's languages, such as zh or en.")
]
EditionOption = Annotated[
    str | None,
    typer.Option("--edition", metavar="NAME", help="One of the game's editions, in place of the whole game."),
]
OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write under.")]
OnlyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--only",
        metavar="WHAT",
        help='Just these: components, card ids, or a filter such as "era == 1". May be repeated.',
    ),
]
StrictOption = Annotated[bool, typer.Option("--strict", help="Count warnings as errors.")]

_LONE_PANEL = "A lone card file or folder of pictures (a game sets these in game.yaml)"
_LONE_OPTIONS = {
    "layout": (
        "NAME",
        "The layout of its cards: default (if left out), classic, party, picture, one in the "
        "file's layouts folder, or a .yaml file. A layout NAME-back becomes the back.",
    ),
    "back": (
        "NAME",
        "The layout of their backs. classic-continued prints the rest of a long text.",
    ),
    "size": ("SIZE", "The size of its cards: poker (default), bridge, mini, tarot, or 63x88mm."),
    "font": ("FONT", "The font of its text: a file, or the name of an installed family."),
    "text_style": (
        "KEYS",
        "Any of smart_quotes, hyphenate and tables, with commas. --lang names their language.",
    ),
    "count_column": (
        "NAME",
        "The column that holds the number of copies, or none. Left out, it is found by its heading.",
    ),
    "role": (
        "ROLE=HEADING",
        "The column that plays a role, such as title=Karta, cost=none or hidden=notes. May be repeated.",
    ),
    "rows": ("WHICH", "cards (default) leaves out sections' titles and placeholders; all prints every row."),
    "picture_bleed": (
        "LENGTH",
        "The bleed that finished pictures hold, such as 0 or 3mm. Guessed if left out.",
    ),
    "backs": (
        "WHICH",
        "The pages of a PDF that are backs: none (default), first, last, alternate or second-half.",
    ),
    "sheet": ("NAME", "Which sheet of a workbook holds the cards. May be repeated."),
    "encoding": ("NAME", "Its text encoding, such as gbk or big5. Left out, it is detected."),
}


def split_names(options: list[str] | None, whole: set[str]) -> list[str]:
    """Return the names in some options, split at commas unless that is one of the `whole` names."""
    lists = (
        [text] if text.casefold() in whole else text.replace("，", ",").split(",") for text in options or []
    )
    return [name.strip() for names in lists for name in names]


def with_lone_options(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's parameter `lone`, if it has one, with an option for each field of `LoneOptions`."""
    own = dict(inspect.signature(command).parameters)
    if own.pop("lone", None) is None:
        return command

    @wraps(command)
    def run(context: typer.Context, **arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in _LONE_OPTIONS}
        command(lone=LoneOptions(**given, command=_typed_command(context)), **arguments)

    own["context"] = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context)
    for name, (metavar, text) in _LONE_OPTIONS.items():
        option = typer.Option(option_name(name), metavar=metavar, help=text, rich_help_panel=_LONE_PANEL)
        annotation: Any = (
            Annotated[list[str] | None, option]
            if name in ("role", "sheet", "text_style")
            else Annotated[str | None, option]
        )
        own[name] = inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
        )
    run.__signature__ = inspect.Signature(list(own.values()))  # type: ignore[attr-defined]
    return run


def _typed_command(context: typer.Context) -> list[str]:
    """Return the command's name and the options that were typed, other than those of a lone file."""
    words = [context.info_name or ""]
    for option in context.command.params:
        name = option.name or ""
        source = context.get_parameter_source(name)
        is_typed = source is not None and source.name == "COMMANDLINE"
        if not is_typed or option.param_type_name != "option" or name in _LONE_OPTIONS:
            continue
        value = context.params[name]
        if isinstance(value, bool):
            words.append(option.opts[0] if value else option.secondary_opts[0])
        else:
            values = value if isinstance(value, list | tuple) else [value]
            words += [word for one in values for word in (option.opts[0], str(one))]
    return words
