"""`--nearest-size`: choosing a shop's size for each deck, and saying what laying it out again changed."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from pnpgen.compose import FaceInspector, PlacedElement, report_findings
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Diagnostic, Report, plural
from pnpgen.export.shop_sizes import Shop
from pnpgen.graphics.frames import Origin, Text
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import MM, Size, millimetres
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.layout import ElementPath

_SAME = 0.1 * MM
_NOTICED = 0.5 * MM


class ShrunkText(NamedTuple):
    """Text that is smaller at the new size. Sizes are in points."""

    card: str
    side: str
    element: str
    old_size: float
    new_size: float


class Resized(NamedTuple):
    """A deck that was laid out again, or a box that was made again to hold one."""

    component: str
    old: Size
    new: Size
    shrunk: list[ShrunkText]

    def as_json(self) -> dict[str, Any]:
        old, new = ([round(side / MM, 2) for side in size] for size in (self.old, self.new))
        shrunk = [one._asdict() for one in self.shrunk]
        return {"component": self.component, "old_mm": old, "new_mm": new, "shrunk": shrunk}


def nearest_sizes(shop: Shop, game: Game, chosen: Collection[str]) -> dict[str, Size]:
    """Choose a size for each deck of cards that is chosen or in a chosen box, and is near one of the shop's.

    Tokens and tiles keep their size, since they must fit a board or each other.
    """
    boxes = (spec.box for name, spec in game.spec.components.items() if name in chosen)
    wanted = {*chosen, *(name for box in boxes if box for name in box.holds)}
    sizes = {}
    for part in game.components.values():
        if part.id in wanted and part.cut == "card":
            nearest = shop.nearest(part.size, part.cut)
            if nearest and nearest.is_near and not nearest.fits:
                sizes[part.id] = nearest.trim
    return sizes


def compare_sizes(
    before: Game, after: Game, names: Collection[str], lang: str, art: Art, report: Report
) -> list[Resized]:
    """Report each of the named components that has another size in `after`, and the problems that brought."""
    old, new = FaceInspector(before, lang, art), FaceInspector(after, lang, art)
    changes = []
    for part in after.components.values():
        was = before.components[part.id]
        if part.id not in names or was.size == part.size:
            continue
        old_cards, new_cards = {}, {}
        shrunk: list[ShrunkText] = []
        misplaced: dict[Origin, str] = {}
        for card in (card for card in part.cards if card.count):
            old_cards[card], new_cards[card] = old.compose(card), new.compose(card)
            for side, layout in zip(("front", "back"), part.layouts_of(card), strict=False):
                if layout in after.layouts:
                    shrunk += _shrunk(card, side, old.face(layout), new.face(layout))
                    misplaced = dict(_misplaced(old.placed(layout), new.placed(layout))) | misplaced
        known, found = Report(), Report()
        report_findings(before, lang, old_cards, known)
        report_findings(after, lang, new_cards, found)
        report.change_hints(_hints_of_new_problems(part, known, found))
        changes.append(Resized(part.id, was.size, part.size, shrunk))
        _note(part, changes[-1], report)
        for origin, fault in misplaced.items():
            if "shop-size" not in origin.ignore:
                message = f"at {part.size}, {origin.label} {fault}"
                hint = "place it with inset, right, bottom or a percentage, so that it follows the size"
                report.warning("shop-size", message, origin.at, hint=hint, component=part.id)
    return changes


def _hints_of_new_problems(part: Component, known: Report, found: Report) -> dict[Diagnostic, str]:
    """Name the new size in the hint of each problem that was not `known` at the old one."""
    had = {(one.code, one.card, one.file, one.line) for one in known}
    cause = f"--nearest-size made {part.id} {part.size}"
    brought = (one for one in found if (one.code, one.card, one.file, one.line) not in had)
    return {one: "; ".join(filter(None, (cause, one.hint))) for one in brought}


def _note(part: Component, change: Resized, report: Report) -> None:
    what = "is made again round its cards," if part.box else "is laid out again"
    message = f"{part.id} {what} at {change.new} in place of {change.old}"
    if change.shrunk:
        worst = min(change.shrunk, key=lambda one: one.new_size / one.old_size)
        cards = plural(len({one.card for one in change.shrunk}), "card")
        sizes = f"from {worst.old_size:g}pt to {worst.new_size:g}pt"
        message += f'; text is smaller on {cards}, most of all {worst.element} of "{worst.card}", {sizes}'
    report.note("shop-size", message, part.spans.get("size", part.at), component=part.id)


def _shrunk(card: Card, side: str, old: Face, new: Face) -> Iterator[ShrunkText]:
    old_sizes = _text_sizes(old)
    for origin, size in _text_sizes(new).items():
        if size < old_sizes.get(origin, 0):
            yield ShrunkText(card.id, side, origin.label, old_sizes[origin], size)


def _text_sizes(face: Face) -> dict[Origin, float]:
    """Return the smallest size of the text that each element draws."""
    sizes: dict[Origin, float] = {}
    for mark in marks_of(face.frame):
        if isinstance(mark.leaf, Text) and mark.leaf.runs and mark.origin.role == "text":
            size = round(min(run.size for run in mark.leaf.runs) * mark.transform.scale, 1)
            sizes[mark.origin] = min(size, sizes.get(mark.origin, size))
    return sizes


def _misplaced(old: list[PlacedElement], new: list[PlacedElement]) -> Iterator[tuple[Origin, str]]:
    """Yield each element whose fixed lengths keep it from following the size, and what has become of it."""
    before = _upright_elements(old)
    for path, one in _upright_elements(new).items():
        if (was := before.get(path)) and (fault := _fault(was, one)):
            yield one.node.element.origin, fault


def _upright_elements(elements: list[PlacedElement]) -> dict[ElementPath, PlacedElement]:
    """Keep the elements that are neither rotated nor in a row or column. A repeat's turns count as one."""
    turns: dict[ElementPath, list[PlacedElement]] = {}
    for one in elements:
        if not (one.in_flow or one.node.values.get("rotate")):
            turns.setdefault(one.path, []).append(one)
    return {
        path: first._replace(box=Box.union([one.box for one in (first, *rest) if one.room == first.room]))
        for path, (first, *rest) in turns.items()
    }


def _fault(old: PlacedElement, new: PlacedElement) -> str | None:
    """Compare an element's margins, along each side on which it has kept its place and its length."""
    then, now = old.box.gaps(old.room), new.box.gaps(new.room)
    for start, end, edge in ((0, 2, "right"), (1, 3, "bottom")):
        was, gap = then[end], now[end]
        if abs(now[start] - then[start]) > _SAME or abs(old.box[end] - new.box[end]) > _SAME:
            continue
        if was < _SAME < gap:
            return f"stops {millimetres(gap)} short of the {edge} edge, which it reached"
        if gap < -_NOTICED < was:
            return f"runs {millimetres(-gap)} over the {edge} edge"
        if was > _SAME and abs(gap - was) > max(was / 2, 2 * _NOTICED):
            return f"is {millimetres(max(gap, 0))} from the {edge} edge, where it was {millimetres(was)}"
        if was > _SAME and abs(then[start] - was) < _SAME and abs(gap - was) / 2 > _NOTICED:
            return f"is {millimetres(abs(gap - was) / 2)} off centre"
    return None
