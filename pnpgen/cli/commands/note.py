"""`pnpgen note`: add a playtest note, or show the notes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption
from pnpgen.cli.output import finish, printable, say
from pnpgen.cli.reprinting import edit_lines, game_argument
from pnpgen.core.diagnostics import Report, UsageError, display_path
from pnpgen.core.shell import as_argument
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

if TYPE_CHECKING:
    from pnpgen.playtests import FollowedNote, Notebook

_WHOLE_GAME = "-"
_CARD = "A card's id, deck/id or title. Leave it out, or write -, for the game as a whole."
_TEXT = "What was said, in quotes. Left out, the notes are shown."


def command(
    game: GameArgument,
    card: Annotated[str | None, typer.Argument(metavar="CARD", help=_CARD, show_default=False)] = None,
    text: Annotated[str | None, typer.Argument(metavar="TEXT", help=_TEXT, show_default=False)] = None,
    lang: LangOption = None,
    edition: EditionOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Note what was said of a card or the game at a playtest; with no text, show the notes."""
    from pnpgen import pipeline, reprinting
    from pnpgen.compose import Composer
    from pnpgen.edit.file_changes import apply_changes
    from pnpgen.playtests import Notebook

    report, found = Report(), Report()
    read = pipeline.load(pipeline.Request(game, lone=lone, edition=edition), found)
    if read is None or not all(part.complete for part in read.components.values()):
        report.extend(found.errors)  # cards that cannot be read would pass for removed
        finish(report, {"notes": []} if as_json else None)
    book = Notebook(
        read, lambda one: Composer(read.whole_game, one).pieces(Report()), lang and read.language(lang)
    )
    start = f"pnpgen note {game_argument(read.file)}" + (f" --edition {edition}" if edition else "")
    card, text = _card_and_text(book, card, text, start)
    if text is None:
        notes = _chosen(book, card)
    else:
        reprinting.refuse_bundled(game, "notes")
        change, added = book.with_note(None if card == _WHOLE_GAME else card, text)
        apply_changes([change])
        notes = [added]
    if as_json:
        finish(report, {"notes": [_as_json(one) for one in notes]})
    if text is not None:
        say(f"Wrote {display_path(book.file.path)}: a note on {_subject(notes[0])}")
    elif notes:
        typer.echo("\n".join(_described(notes)))
    else:
        say(f'No notes yet. Add one with: {start} {as_argument(card) if card else "[CARD]"} "what was said"')
    finish(report)


def _card_and_text(
    book: "Notebook", card: str | None, text: str | None, start: str
) -> tuple[str | None, str | None]:
    """Decide whether a single argument is a card or a note on the game. Any doubt is a `UsageError`."""
    if card is None or card == _WHOLE_GAME:
        return card, text
    if not card.strip():
        return _WHOLE_GAME, text or ""
    if text is not None:
        if text.strip() and book.is_card(whole := f"{card} {text}"):
            hint = f"put a title in quotes, and any note after it: {start} {as_argument(whole)}"
            raise UsageError("usage", f'"{whole}" is the name of a card', hint)
        return card, text
    if book.is_card(card):
        return card, None
    if book.may_be_card(card):
        raise book.unknown_card(card, f"to note this of the game, run: {start} - {as_argument(card)}")
    return _WHOLE_GAME, card


def _chosen(book: "Notebook", card: str | None) -> list["FollowedNote"]:
    if card == _WHOLE_GAME:
        return [one for one in book.notes if not one.note.card]
    return book.notes_on(card) if card else book.edition_notes


def _as_json(one: "FollowedNote") -> dict[str, Any]:
    fields = one.change.fields if one.change else {}
    return {
        "component": one.card.component if one.card else None,
        "card": one.card.id if one.card else one.note.card or None,
        "text": one.note.text,
        "date": one.note.date or None,
        "card_changed": bool(one.change) or (one.is_removed and one.played is not None),
        "card_removed": one.is_removed,
        "fields": {name: {"old": old, "new": new} for name, (old, new) in fields.items()},
        "reprinted": one.note.reprinted or None,
    }


def _subject(one: "FollowedNote") -> str:
    if not one.note.card:
        return "the game"
    if one.card is None:
        return f"{one.note.card} (this names no card, or several)"
    removed = ", which has been removed" if one.is_removed else ""
    return f"{one.card.title or one.card.id} [{one.card.component}/{one.card.id}]{removed}"


def _described(notes: list["FollowedNote"]) -> Iterator[str]:
    """Write the notes under their cards, after those on the game."""
    subjects: dict[str, list[FollowedNote]] = {}
    for one in sorted(notes, key=lambda one: bool(one.note.card)):
        subjects.setdefault(_subject(one), []).append(one)
    for number, (subject, its) in enumerate(subjects.items()):
        yield ("\n" if number else "") + typer.style(printable(f"On {subject}"), bold=True)
        for one, following in zip(its, [*its[1:], None], strict=True):
            yield printable(f"  {one.note.date or 'undated':10}  {one.note.text}").replace(
                "\n", "\n" + " " * 14
            )
            lines = _since(one)
            if following is None or _since(following) != lines:  # said once for notes on one version
                yield from lines


def _since(one: "FollowedNote") -> list[str]:
    if one.change is None:
        return []
    when = f", and was reprinted on {one.note.reprinted}" if one.note.reprinted else ""
    heading = typer.style(printable(f"    The card has changed since{when}:"), fg="yellow")
    return [heading, *edit_lines(one.change, indent=6)]
