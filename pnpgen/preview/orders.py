"""An order from the page's Print view, and the sheets and rulebook that it comes to."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pydantic import BaseModel

from pnpgen import pipeline, reprinting
from pnpgen.changes.by_hand import changed_extras, component_title, pulled_cards
from pnpgen.changes.compare import Change
from pnpgen.changes.print_run import PrintRun, components_with_new_backs, record_after
from pnpgen.changes.snapshot import snapshot
from pnpgen.changes.table import pick_changes
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.impose import Plan
from pnpgen.model.piece_counts import piece_counts
from pnpgen.model.record import Record
from pnpgen.model.selection import Copies, wanted_copies
from pnpgen.preview.card_views import Data
from pnpgen.preview.downloads import What

if TYPE_CHECKING:
    from pnpgen.rulebook import Rulebook


class Order(BaseModel):
    """What to print, and how. A setting that is left out is the game's own."""

    lang: str | None = None
    edition: str | None = None
    paper: str | None = None
    sides: str | None = None
    low_ink: bool | None = None
    cutter: str | None = None
    only: list[str] = []
    changed: bool = False
    rulebook: bool = False
    download: str | None = None
    """The id of the download to mark as printed. Left out, the last one fetched of this kind and language."""
    confirmed: bool = False
    """Mark the game as printed as it is now, with no download to go by."""

    @property
    def what(self) -> What:
        if self.rulebook:
            return "rulebook"
        if self.changed:
            return "changed"
        return "chosen" if self.only else "all"


@dataclass(frozen=True)
class CardSheets:
    """The sheets of cards for an order. Those of changed cards also have every change, and those picked."""

    plan: Plan | None = None
    copies: Copies = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    picked: dict[Change, int] | None = None


def card_sheets(examined: pipeline.Examined, request: pipeline.Request, report: Report) -> CardSheets:
    if not request.changed:
        plan = pipeline.lay_out(examined, request, report)
        return CardSheets(plan, wanted_copies(examined.game, request.only))
    try:
        changes, picked = reprinting.changes_to_print(examined, request, report)
    except Problem as problem:
        report.problem(problem)
        return CardSheets()
    copies = reprinting.copies_to_print(picked)
    plan = reprinting.lay_out_changes(examined, request, copies, report) if copies else None
    return CardSheets(plan, copies, changes, picked)


def is_new_rulebook(rules: "Rulebook | None", examined: pipeline.Examined) -> bool:
    """Tell whether the cards have been recorded as printed, but not with this rulebook."""
    record, lang = examined.record, examined.lang
    return bool(rules and lang in record.tables and rules.fingerprint != record.rulebooks.get(lang))


def print_run(
    order: Order, examined: pipeline.Examined, sheets: CardSheets, rules: "Rulebook | None"
) -> PrintRun:
    """Describe what the files of an order hold."""
    game, lang = examined.game, examined.lang
    fingerprint = rules.fingerprint if rules else ""
    if order.rulebook:
        return PrintRun(game, lang, rulebook=fingerprint)
    cards = snapshot(game, examined.pieces, lang, pipeline.cards_on_paper(game, lang, examined.art))
    is_left_out = order.only or (order.changed and rules and not is_new_rulebook(rules, examined))
    return PrintRun(game, lang, cards, order.only, sheets.picked, None if is_left_out else fingerprint)


def new_backs(record: Record, run: PrintRun) -> list[str]:
    """Return the titles of the components for which a run would put a new back into the record."""
    after = record_after(record, run).tables.get(run.lang, [])
    names = components_with_new_backs(record.tables.get(run.lang, []), after)
    return [component_title(run.game, name, run.lang) for name in names]


def about_cards(examined: pipeline.Examined, sheets: CardSheets) -> Data:
    plan, copies = sheets.plan, sheets.copies
    has_backs = any(piece.back and copies.get((piece.component, piece.id)) for piece in examined.pieces)
    return {
        "summary": plan and plan.summary,
        "count": plan and plan.sheets,
        "pieces": sum(piece_counts(examined.game, ((*card, count) for card, count in copies.items()))),
        "sides": (examined.settings.sides or "duplex") if has_backs else "single",
        "pictures": plan and plan.pictures,
        "handCut": plan and plan.hand_cut,
        "hasBacks": has_backs,
        "duplex": bool(plan and plan.duplex),
    }


def _changes_to_chosen(examined: pipeline.Examined, order: Order) -> list[Change]:
    """List how the chosen cards differ from the record, since marking them takes their old copies out."""
    game, lang = examined.game, examined.lang
    if not (table := pipeline.cards_on_paper(game, lang, examined.art)):
        return []
    _, picked = pick_changes(game, table, snapshot(game, examined.pieces, lang, table), order.only)
    return list(picked)


def about_changes(examined: pipeline.Examined, sheets: CardSheets, order: Order) -> Data:
    """List the cards to pull out and the extras to print, as `build --changed` does."""
    game, lang = examined.game, examined.lang
    changes = list(sheets.picked or ()) if order.only else sheets.changes
    if order.what == "chosen" and sheets.plan:
        changes = _changes_to_chosen(examined, order)
    pull = [
        [
            pulled.copies,
            pulled.card.label,
            examined.settings.stamp and pulled.card.stamp,
            component_title(game, pulled.card.component, lang),
            pulled.staying,
        ]
        for pulled in pulled_cards(changes)
    ]
    extras = [] if order.only else changed_extras(game, changes)
    return {"pull": pull, "extras": [component_title(game, name, lang) for name in extras]}
