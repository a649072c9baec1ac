"""What `diff`, `note`, `printed` and `build --changed` say: edits, cards to pull, and the next command."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from pnpgen.changes.by_hand import changed_extras, component_title, pulled_cards
from pnpgen.cli.output import printable
from pnpgen.core.diagnostics import display_path
from pnpgen.core.shell import as_argument
from pnpgen.model.piece_counts import cards_and_dice
from pnpgen.resources import GAME_FILE

if TYPE_CHECKING:
    from pnpgen.changes.compare import Change
    from pnpgen.model.game import Game
    from pnpgen.pipeline import Request

_MOST_SHOWN = 3


def game_argument(file: Path) -> str:
    """Return the shortest GAME argument that means this game file or lone card file."""
    if file.name != GAME_FILE:
        return as_argument(display_path(file))
    name = file.parent.name
    by_name = file.parent.parent == Path.cwd() / "cards" and not Path(name, GAME_FILE).exists()
    return as_argument(name if by_name and not Path(name).is_file() else display_path(file.parent))


def command_line(command: str, request: "Request", game: "Game", lang: str, *flags: str) -> str:
    """Return a command for the same game, language and cards as the request."""
    options = [
        ("--lang", lang if len(game.languages) > 1 or "lang" in request.settings else None),
        ("--edition", game.edition),
        *request.lone.flags,
        *(("--only", what) for what in request.only),
    ]
    given = (f"{flag} {as_argument(value)}" for flag, value in options if value)
    return " ".join(["pnpgen", command, game_argument(game.file), *flags, *given])


def cards_to_pull(game: "Game", changes: Sequence["Change"], lang: str, *, stamps: bool) -> list[str]:
    """Write the lines that name the outdated paper cards, by what is printed on them."""
    lines, component = [], None
    for pulled in pulled_cards(changes):
        old = pulled.card
        if old.component != component:
            component = old.component
            lines.append(f"  from {component_title(game, component, lang)}:")
        some = f", leaving {pulled.staying}" if pulled.staying else ""
        stamp = f", stamped {old.stamp}" if stamps else ""
        lines.append(f"    {pulled.copies} × {old.label}{stamp}{some}")
    total = cards_and_dice(game, ((one.card.component, one.card.id, one.to_pull) for one in changes))
    return [f"Pull out {total}", *lines] if lines else []


def extras_to_print(game: "Game", changes: Sequence["Change"], build: str) -> list[str]:
    """Return a line for each changed extra, since a build leaves those out."""
    names = changed_extras(game, changes)
    return [f"The extra {name} has changed; print it with: {build} --only {name}" for name in names]


def edit_lines(change: "Change", indent: int, brief: Collection[str] = ()) -> list[str]:
    """Write a line for each edit to a card. The fields in `brief` are left out, or at most named."""
    before, after = change.copies
    edits = {name: texts for name, texts in change.fields.items() if name not in brief}
    details = [f"{printable(name)}: {_marked(*texts)}" for name, texts in edits.items()]
    if change.old and change.renamed:
        details.append(printable(f"id: {change.old.id} → {change.card.id}"))
    if change.kind == "changed" and before != after:
        details.append(f"copies: {before} → {after}")
    if change.faces and change.shown:
        more = f" and {len(change.shown) - _MOST_SHOWN:,} more" if change.shown[_MOST_SHOWN:] else ""
        details.append(printable(f"it shows {', '.join(change.shown[:_MOST_SHOWN])}{more}, which changed"))
    if change.faces and not details:
        causes = "outside this card, such as a layout, a picture or another card's value"
        causes = printable(f"to {', '.join(brief)}, or one outside this card") if brief else causes
        details.append(f"{' and '.join(change.faces)} redrawn by a change {causes}")
    margin = " " * indent
    return [margin + detail.replace("\n", f"\n{margin}  ") for detail in details]


def _marked(old: str, new: str) -> str:
    """Mark a text's changes as [-old words-] and {+new words+}, which can be read without colour too."""
    from pnpgen.changes.word_diff import changed_words

    marked = ""
    for gone, come in changed_words(old, new):
        if gone == come:
            marked += printable(come)
            continue
        marked += typer.style(f"[-{printable(gone)}-]", fg="red") if gone else ""
        marked += typer.style(f"{{+{printable(come)}+}}", fg="green") if come else ""
    return marked
