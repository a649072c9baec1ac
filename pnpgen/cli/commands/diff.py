"""`pnpgen diff`: what has changed since the game was printed, or since a commit."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnpgen.changes.by_hand import component_title, is_extra
from pnpgen.cli.options import GameArgument, JsonOption, LangOption
from pnpgen.cli.output import finish, printable, progress_line
from pnpgen.cli.reprinting import cards_to_pull, command_line, extras_to_print
from pnpgen.core.diagnostics import Report, plural
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

if TYPE_CHECKING:
    from pnpgen.changes.compare import Change
    from pnpgen.model.record import Printed
    from pnpgen.pipeline import Request
    from pnpgen.reprinting import Compared

_COLOURS = {"added": "green", "changed": "yellow", "removed": "red"}
_INDENT = " " * 11


def command(
    game: GameArgument,
    since: Annotated[
        str | None,
        typer.Option(metavar="GIT-REF", help="Compare with a commit, branch or tag instead, such as HEAD."),
    ] = None,
    lang: LangOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """List the cards that have changed since pnpgen printed, and the paper ones to pull out."""
    from pnpgen import pipeline, reprinting

    report = Report()
    request = pipeline.Request(game, {"lang": lang} if lang else {}, lone=lone)
    with progress_line() as progress:
        compared = reprinting.diff(request, since, report, progress)
    if compared is None:
        finish(report, {} if as_json else None)
    if as_json:
        kinds = {kind: [_as_json(one) for one in compared.changes if one.kind == kind] for kind in _COLOURS}
        finish(report, {"lang": compared.lang, **kinds, "rulebook": compared.rulebook})
    typer.echo("\n".join(_described(compared, request, since)))
    finish(report)


def _stamp(card: "Printed | None") -> str | None:
    return card.stamp if card else None


def _as_json(change: "Change") -> dict[str, Any]:
    return {
        "component": change.card.component,
        "id": change.card.id,
        "old_id": change.old.id if change.old else None,
        "count": change.copies[1],
        "old_count": change.copies[0],
        "stamp": _stamp(change.new),
        "old_stamp": _stamp(change.old),
        "fields": {name: {"old": old, "new": new} for name, (old, new) in change.fields.items()},
        "faces": change.faces,
        "print": change.to_print,
        "pull": change.to_pull,
    }


def _described(compared: "Compared", request: "Request", since: str | None) -> Iterator[str]:
    game, lang, changes = compared.game, compared.lang, compared.changes
    counts = Counter[str](change.kind for change in changes)
    parts = [f"{counts[kind]:,} {kind}" for kind in _COLOURS if counts[kind]]
    parts += [f"the rulebook {compared.rulebook}"] if compared.rulebook else []
    found = ", ".join(parts) or "nothing has changed"
    language = f" ({lang})" if len(game.languages) > 1 else ""
    yield printable(f"{game.name}{language}: {found} since {since or 'it was printed'}")
    for component, its in groupby(changes, lambda change: change.card.component):
        yield "\n" + typer.style(printable(component_title(game, component, lang)), bold=True)
        for change in its:
            yield from _entry(change)
    advice = cards_to_pull(game, changes, lang, stamps=game.spec.print.stamp)
    copies = sum(change.to_print for change in changes if since or not is_extra(game, change))
    build = command_line("build", request, game, lang, "--changed")
    if copies:
        advice.append(f"Print {plural(copies, 'card')}" + ("" if since else f" with: {build}"))
    if not since:
        advice += extras_to_print(game, changes, build)
    if compared.rulebook in ("added", "changed"):
        advice.append("Print the rulebook too: every build writes it.")
    if changes or advice:
        yield printable("\n".join(["", *(advice or ["No card needs printing."])]))


def _entry(change: "Change") -> Iterator[str]:
    card, (before, after) = change.card, change.copies
    stamps = " → ".join(dict.fromkeys(filter(None, map(_stamp, (change.old, change.new)))))
    work = []
    if change.to_print:
        work.append(f"print {change.to_print}")
    if change.to_pull:
        work.append(f"pull out {change.to_pull}")
    idle = "its paper serves as another card's" if change.on_paper else "looks the same"
    name = card.label + (f" [{card.id}]" if card.id_written and card.id != card.label else "")
    about = printable(f"{name}: {', '.join(work) or f'{idle}, so needs no reprint'}; stamp {stamps}")
    yield f"  {typer.style(f'{change.kind:8}', fg=_COLOURS[change.kind])} {about}"
    details = [f"{printable(field)}: {_marked(*texts)}" for field, texts in change.fields.items()]
    if change.old and change.renamed:
        details.append(printable(f"id: {change.old.id} → {card.id}"))
    if change.kind == "changed" and before != after:
        details.append(f"copies: {before} → {after}")
    if change.faces and not details:
        causes = "such as a layout, a picture or another card's value"
        details.append(f"{' and '.join(change.faces)} redrawn by a change outside this card, {causes}")
    yield from (_INDENT + detail.replace("\n", f"\n{_INDENT}  ") for detail in details)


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
