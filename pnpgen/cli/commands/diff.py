"""`pnpgen diff`: what has changed since the game was printed, or since a commit."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnpgen.changes.by_hand import component_title, is_extra
from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption
from pnpgen.cli.output import finish, printable, progress_line
from pnpgen.cli.reprinting import cards_to_pull, command_line, edit_lines, extras_to_print
from pnpgen.core.diagnostics import Report, plural
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions
from pnpgen.model.piece_counts import cards_and_dice

if TYPE_CHECKING:
    from pnpgen.changes.compare import Change
    from pnpgen.model.record import Printed
    from pnpgen.pipeline import Request
    from pnpgen.reprinting import Compared

_COLOURS = {"added": "green", "changed": "yellow", "removed": "red"}
_MOST_NAMED = 3
_MOST_UNPRINTED = 3  # up to so many cards whose edits do not print are shown in full


def command(
    game: GameArgument,
    since: Annotated[
        str | None,
        typer.Option(metavar="GIT-REF", help="Compare with a commit, branch or tag instead, such as HEAD."),
    ] = None,
    lang: LangOption = None,
    edition: EditionOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """List the cards that have changed since pnpgen printed, and the paper ones to pull out."""
    from pnpgen import pipeline, reprinting

    report = Report()
    request = pipeline.Request(game, {"lang": lang} if lang else {}, lone=lone, edition=edition)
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
    yield printable(f"{game.file_name}{language}: {found} since {since or 'it was printed'}")
    work = [change for change in changes if change.to_print or change.to_pull]
    idle = [change for change in changes if not (change.to_print or change.to_pull)]
    unprinted = _unprinted_fields(changes)
    for component, its in groupby(work, lambda change: change.card.component):
        yield "\n" + typer.style(printable(component_title(game, component, lang)), bold=True)
        for change in sorted(its, key=lambda change: not change.to_print):
            yield from _entry(change, unprinted)
    if idle:
        yield "\n" + typer.style(f"Edits that need no reprint, on {plural(len(idle), 'card')}", bold=True)
    if len(idle) > _MOST_UNPRINTED:
        yield from _unprinted(idle)
        yield "  --json gives each edit"
    else:
        yield from (line for change in idle for line in _entry(change, unprinted))
    advice = cards_to_pull(game, changes, lang, stamps=game.spec.print.stamp)
    wanted = [change for change in changes if change.to_print and (since or not is_extra(game, change))]
    build = command_line("build", request, game, lang, "--changed")
    if wanted:
        total = cards_and_dice(game, ((one.card.component, one.card.id, one.to_print) for one in wanted))
        advice.append(f"Print {total}" + ("" if since else f" with: {build}"))
    if not since:
        advice += extras_to_print(game, changes, build)
    if compared.rulebook in ("added", "changed"):
        advice.append("Print the rulebook too: every build writes it.")
    if changes or advice:
        yield printable("\n".join(["", *(advice or ["No card needs printing."])]))


def _unprinted_fields(changes: list["Change"]) -> set[tuple[str, str]]:
    """Find each component's fields that were edited on many cards whose faces stayed as they were."""
    alike = (change for change in changes if not (change.on_paper or change.to_print))
    edits = Counter((change.card.component, name) for change in alike for name in change.fields)
    return {field for field, cards in edits.items() if cards > _MOST_UNPRINTED}


def _entry(change: "Change", unprinted: set[tuple[str, str]]) -> Iterator[str]:
    card = change.card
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
    brief = [name for name in change.fields if (card.component, name) in unprinted]
    yield from edit_lines(change, indent=11, brief=brief)


def _unprinted(changes: list["Change"]) -> Iterator[str]:
    """Sum up edits that need nothing printed or pulled out: a line for each field, naming a few cards."""
    edited: dict[str, list[Change]] = {}
    for change in changes:
        edits = list(change.fields)
        edits += ["id"] if change.renamed else []
        for edit in ["paper reused by or from another card"] if change.on_paper else edits:
            edited.setdefault(edit, []).append(change)
    for edit, its in edited.items():
        names = ", ".join(change.card.label for change in its[:_MOST_NAMED])
        more = f" and {len(its) - _MOST_NAMED:,} more" if its[_MOST_NAMED:] else ""
        yield printable(f"  {edit}: {names}{more}")
