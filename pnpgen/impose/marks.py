"""Cut marks. Each is a dark hairline on a white one, so that it shows on any colour."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from pnpgen.graphics.cut_paths import CutPath
from pnpgen.graphics.frames import WHITE, Colour, Frame, Shape, Stroke
from pnpgen.graphics.geometry import Box, Outline, Point, polyline, rectangle
from pnpgen.graphics.pieces import Cut, Face, cut_outline
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.packing import Arrangement
from pnpgen.impose.paper import TOLERANCE
from pnpgen.impose.slots import BOTTOM, LEFT, RIGHT, TOP, Slot, separations
from pnpgen.model.printing import Marks

INK = Colour(0.1, 0.1, 0.1)
HAIRLINE = Stroke(INK, 0.35)
UNDERLAY = Stroke(WHITE, 1.1)
FOLD_LINE = Stroke(INK, 0.5, dash=(4.0, 2.5))

MARK_LENGTH = 4 * MM  # how far a mark runs on past the bleed
MARK_OFFSET = 0.6 * MM  # keeps a mark off the corner that it points at
MIN_MARK_ROOM = 1.5 * MM  # with less, the mark goes on the card's own edge
EDGE_MARK = 1.2 * MM  # the length of that mark, which a corner rounder takes off

_MarkLine = tuple[Point, Point]
_OUTWARDS = {LEFT: (-1, 0), TOP: (0, -1), RIGHT: (1, 0), BOTTOM: (0, 1)}
_CORNER_SIDES = ((LEFT, TOP), (RIGHT, TOP), (RIGHT, BOTTOM), (LEFT, BOTTOM))  # as in Box.corners


def card_marks(arrangement: Arrangement, slots: Sequence[Slot], marks: Marks, *, back: bool) -> Frame | None:
    """Draw the marks for a sheet's cards, as seen from the front.

    Backs get marks outside the cards only: drift would carry any others onto them, and tell the cards apart.
    """
    cards = [slot for slot in slots if slot.kind.style == "card"]
    lines: list[_MarkLine] = []
    if marks in ("lines", "outlines") and not back:
        for slot in cards:
            corners = slot.trim.corners()
            lines += zip(corners, corners[1:] + corners[:1], strict=True)
    if marks in ("corners", "lines"):
        boxes = [block.box for block in arrangement.blocks]
        for slot in cards:
            lines += _from_corners(slot, arrangement.area.box, boxes, marks, back)
    once = {tuple(sorted((round(x, 3), round(y, 3)) for x, y in line)): None for line in lines}
    outline = tuple(segment for line in once for segment in polyline(line))
    return Frame(cut_line(outline), clip=rectangle(arrangement.area.box)) if outline else None


def _from_corners(slot: Slot, area: Box, blocks: list[Box], marks: Marks, back: bool) -> Iterator[_MarkLine]:
    """Yield the marks that carry each of a card's edges on past its two corners."""
    for (x, y), sides in zip(slot.trim.corners(), _CORNER_SIDES, strict=True):
        for side in sides:
            room = _room(slot, Box(x, y, 0.0, 0.0), side, area, blocks)
            if marks == "lines" and not back:
                start, end = 0.0, room
            elif room >= MIN_MARK_ROOM:
                start, end = MARK_OFFSET, min(room, slot.kind.bleed + MARK_LENGTH)
            else:
                start = 0.0 if back else -EDGE_MARK
                end = 0.0
            if end - start > TOLERANCE:
                dx, dy = _OUTWARDS[side]
                yield (x + dx * start, y + dy * start), (x + dx * end, y + dy * end)


def _room(slot: Slot, corner: Box, side: int, area: Box, blocks: list[Box]) -> float:
    """Return how far a mark can run from a corner: to the area's edge, or half way to the next piece."""
    if slot.beside[side]:
        return slot.kind.gap / 2
    room = corner.gaps(area)[side]
    for block in blocks:
        apart = separations(corner, block)
        in_line = max(apart[side - 1], apart[side - 3]) < UNDERLAY.width
        if in_line and apart[side] > -TOLERANCE:
            room = min(room, apart[side] / 2)
    return room


@lru_cache(maxsize=256)
def token_outline(size: Size, cut: Cut) -> Frame:
    return Frame(cut_line(cut_outline(size, cut)))


def fold_line(arrangement: Arrangement) -> Shape:
    box = arrangement.area.box
    fold = arrangement.area.fold
    end = (box.x, box.bottom) if fold and fold.a < 0 else (box.right, box.y)
    return Shape(polyline([(box.x, box.y), end]), stroke=FOLD_LINE)


def cut_line(outline: Outline) -> tuple[Shape, Shape]:
    return Shape(outline, stroke=UNDERLAY), Shape(outline, stroke=HAIRLINE)


def net_lines(net: CutPath) -> tuple[Shape, ...]:
    """Draw a net's folds dashed, and its outline solid."""
    return *_net_folds(net), *cut_line(net.outline)


def _net_folds(net: CutPath) -> tuple[Shape, Shape]:
    underlay = UNDERLAY._replace(dash=FOLD_LINE.dash)
    return Shape(net.fold_outline, stroke=underlay), Shape(net.fold_outline, stroke=FOLD_LINE)


def for_machine(face: Face) -> Frame:
    """Return a face as it is printed for a cutting machine. A box then has bleed in place of its cut line."""
    return Frame((face.unlined, *_net_folds(face.cut_path))) if face.unlined else face.frame
