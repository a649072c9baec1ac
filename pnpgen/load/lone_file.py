"""The game file that a lone card file or a folder of pictures stands for."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from pnpgen.core.diagnostics import Problem, Report, Span, UsageError, did_you_mean, display_path
from pnpgen.graphics.picture_files import is_pdf
from pnpgen.graphics.units import parse_size
from pnpgen.load.cards.card_file import TEXT_SUFFIXES
from pnpgen.load.layouts import BACK_LAYOUT, FRONT_LAYOUT, find_layout
from pnpgen.load.names import as_id
from pnpgen.model.component_spec import Backs, ComponentSpec, read_picture_bleed
from pnpgen.model.fonts import FontFamily
from pnpgen.model.game import Component, Game
from pnpgen.model.game_file import GameFile
from pnpgen.model.lone_options import LoneOptions, how_to_set, option_name
from pnpgen.model.roles import SEVERAL, Roles
from pnpgen.model.text_style import GameTextStyle
from pnpgen.resources import OUTSIDE_FILE, Resources, given_name, no_game_file

if TYPE_CHECKING:
    from pnpgen.load.workbook.reading import Workbook

_OTHER_SPELLINGS = {"color": "colour", "flavor": "flavour", "defense": "defence"}


def lone_game_file(
    file: Path, options: LoneOptions, resources: Resources, report: Report
) -> tuple[GameFile, "Workbook | None"]:
    """Make the game file: one deck, or one for each tab of a workbook that has several tabs of cards.

    The workbook comes with it if it had to be opened, so that its sheets need not be read again.
    """
    if file.is_dir():
        _check_folder(file, options)
    _check_pdf_options(file, options)
    for key, read in (("size", parse_size), ("picture_bleed", read_picture_bleed)):
        try:
            if key in options.given:
                read(options.given[key])
        except Problem as problem:
            raise UsageError(problem.code, f"{option_name(key)}: {problem.message}", problem.hint) from None
    name = given_name(file)
    deck = ComponentSpec.model_construct(
        title=name,
        cards=file.name,
        encoding=options.encoding,
        sheet=options.sheets,
        front=_admit(options.layout or "", resources),
        back=_admit(options.back or "", resources),
        size=options.size,
        count_column=options.count_column,
        picture_bleed=options.picture_bleed or "",
        roles=_roles(options.role) if options.role else None,
        rows=options.rows,
        backs=options.backs,
    )
    if options.rows not in (None, "cards", "all"):
        raise UsageError("usage", f'--rows is "cards" or "all", not "{options.rows}"')
    decks, workbook = {as_id(name): deck}, None
    if len(options.sheets) != 1 and not file.is_dir() and file.suffix.lower() not in (*TEXT_SUFFIXES, ".pdf"):
        from pnpgen.load.lone_workbook import decks_of_workbook

        decks, workbook = decks_of_workbook(file, as_id(name), deck, report)
    fonts = (
        {"default": FontFamily.model_construct(regular=_admit(options.font, resources))}
        if options.font
        else {}
    )
    text_style = _text_style(options.text_style or ())
    return GameFile.model_construct(components=decks, fonts=fonts, text_style=text_style), workbook


def _text_style(options: Sequence[str]) -> GameTextStyle:
    keys = [key.strip().replace("-", "_") for option in options for key in option.split(",")]
    for key in keys:
        if key not in GameTextStyle.model_fields:
            hint = did_you_mean(key, GameTextStyle.model_fields)
            raise UsageError("usage", f'--text-style: there is no key "{key}"', hint)
    return GameTextStyle.model_construct(None, **dict.fromkeys(keys, True))


def _roles(options: Sequence[str]) -> Roles:
    """Read the values of `--role`. Of two for one role, the earlier serves the tabs that lack the later."""
    stated: dict[str, list[str]] = {}
    for option in options:
        role, _, heading = (part.strip() for part in option.replace("＝", "=").partition("="))
        role = _OTHER_SPELLINGS.get(role.lower(), role.lower())
        if not heading:
            raise UsageError("usage", f'--role "{option}" names no column', "write it like --role title=Name")
        if role not in Roles.model_fields:
            hint = did_you_mean(role, Roles.model_fields)
            hint = how_to_set("count_column", heading, lone=True) if role in ("count", "copies") else hint
            raise UsageError("usage", f'--role: there is no role "{role}"', hint)
        heading = "none" if heading.lower() == "none" else heading
        earlier = stated.get(role, [])
        if role in SEVERAL:
            stated[role] = [*earlier, heading]
        else:
            stated[role] = [heading] if heading == "none" else [heading, *earlier]
    return Roles.model_construct(None, **stated)


def warn_of_link(file: Path, resources: Resources, report: Report) -> None:
    """Warn if a lone card file is a link that leads out of its folder, or into a .git folder."""
    real = file.resolve()
    inside = real.is_relative_to(resources.folder)
    if inside and ".git" not in map(str.casefold, real.relative_to(resources.folder).parts):
        return
    where = "in a .git folder" if inside else "outside its own folder"
    message = f"this file is a link to {display_path(real)}, {where}"
    hint = "if that is meant, name that file instead; if not, share nothing that is made from it"
    report.warning(OUTSIDE_FILE, message, Span(display_path(file)), hint=hint)


def _check_folder(folder: Path, options: LoneOptions) -> None:
    from pnpgen.load.cards.picture_folder import holds_card_file

    if holds_card_file(folder):
        raise no_game_file(Path(display_path(folder)))
    for key in ("encoding", "sheet", "count_column", "rows"):
        if key in options.given:
            raise UsageError("usage", f"{option_name(key)} is for a card file, not a folder of pictures")


def _check_pdf_options(file: Path, options: LoneOptions) -> None:
    if file.is_dir() or not is_pdf(file):
        if options.backs is not None:
            raise UsageError("usage", "--backs is for a PDF file with one card on each page")
        return
    for key in ("encoding", "sheet", "count_column", "rows"):
        if key in options.given:
            raise UsageError("usage", f"{option_name(key)} is for a table of cards, not a PDF file")
    if options.back in get_args(Backs):
        hint = f"did you mean --backs {options.back}? That says which pages are backs"
        raise UsageError("usage", "--back names a layout", hint)
    if options.backs not in (None, *get_args(Backs)):
        raise UsageError("usage", f'--backs is one of {", ".join(get_args(Backs))}, not "{options.backs}"')


def add_matching_back(game: Game, options: LoneOptions) -> None:
    """Without `--back`, let `--layout NAME` bring the layout NAME-back with it, if there is one."""
    for deck in game.components.values():
        _add_back(deck, game, options)


def _add_back(deck: Component, game: Game, options: LoneOptions) -> None:
    if deck.front == FRONT_LAYOUT:
        for card in deck.cards:
            if card.fields.get("back") and not card.back_layout:
                card.back_layout = BACK_LAYOUT
    elif options.layout and not options.back:
        stem, ending = os.path.splitext(options.layout)  # noqa: PTH122 - the name stays as it was typed
        back = _admit(f"{stem}-back{ending}", game.resources)
        with suppress(Problem):  # loading the front reports a name that cannot be used
            deck.back = back if find_layout(back, game.resources) else None


def _admit(name: str, resources: Resources) -> str:
    """Return the name to look a layout or font up by. A file that the user names may lie anywhere."""
    for typed in (name, name.rpartition("#")[0]):  # as in fonts.ttc#Bold
        if (path := Path(typed)).suffix and os.path.isfile(path):  # noqa: PTH113 - Path raises on a long name
            resources.embedded[path.name] = path.resolve()
            resources.used.add(path.resolve())
            return path.name + name[len(typed) :]
    return name
