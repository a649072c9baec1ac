"""The place of each piece on a sheet, and the room that it has to bleed and be marked."""

from collections.abc import Iterator
from typing import NamedTuple

from pnpgen.graphics.geometry import Box, Outline, Transform, rectangle, translation
from pnpgen.graphics.pieces import Cut, cut_outline
from pnpgen.impose.blocks import SlotType
from pnpgen.impose.packing import Arrangement
from pnpgen.impose.paper import TOLERANCE, mirror_across

LEFT, TOP, RIGHT, BOTTOM = range(4)
_HEX_TIP = 1.155  # a hexagon's tips move out this much further than its sides


class Slot(NamedTuple):
    kind: SlotType
    trim: Box
    bleed: Box
    """The box that the piece may bleed to. Like `trim`, it is in the page's coordinates."""
    turned: bool
    beside: tuple[bool, ...]
    """For each side, whether the next piece of its own block lies there."""

    @property
    def front(self) -> Transform:
        """The transform from the front's coordinates to the page's."""
        x, y, _, height = self.trim
        return Transform(0.0, -1.0, 1.0, 0.0, x, y + height) if self.turned else translation(x, y)

    def back(self, mirror: Transform) -> Transform:
        """Return the transform from the back's coordinates to the page's.

        The back is upright when the cut piece is turned over like a page.
        """
        return mirror_across(self.kind.size.width).then(self.front).then(mirror)

    def clip(self, cut: Cut, back: bool) -> Outline:
        """Return the outline of what may print of a face, in its own coordinates."""
        room = self.trim.gaps(self.bleed)
        left, top, right, bottom = (room[BOTTOM], *room[:BOTTOM]) if self.turned else room
        if cut in ("round", "hex"):
            return cut_outline(self.kind.size, cut, min(room) / (_HEX_TIP if cut == "hex" else 1))
        width, height = self.kind.size
        return rectangle(Box(-(right if back else left), -top, left + width + right, top + height + bottom))


def separations(box: Box, other: Box) -> list[float]:
    """Return how far beyond each side of `box` the whole of `other` lies; negative where it does not."""
    return [box.x - other.right, box.y - other.bottom, other.x - box.right, other.y - box.bottom]


def slots(arrangement: Arrangement) -> Iterator[Slot]:
    """Yield every place on the sheet, block by block and row by row."""
    boxes = [block.box for block in arrangement.blocks]
    for index, block in enumerate(arrangement.blocks):
        kind = block.kind
        width, height = block.cell
        others = boxes[:index] + boxes[index + 1 :]
        for row in range(block.rows):
            for column in range(block.columns):
                x, y = block.x + column * (width + kind.gap), block.y + row * (height + kind.gap)
                trim = Box(x, y, width, height)
                beside = (column > 0, row > 0, column < block.columns - 1, row < block.rows - 1)
                room = [
                    min(kind.bleed, kind.gap / 2 if shared else to_edge)
                    for shared, to_edge in zip(beside, trim.gaps(arrangement.area.box), strict=True)
                ]
                yield Slot(kind, trim, _bleed_box(trim, room, others), block.turned, beside)


def _bleed_box(trim: Box, room: list[float], others: list[Box]) -> Box:
    """Return a piece's bleed box, which reaches at most half way to any other block.

    Blocks that lie only diagonally are often clear already.
    """
    for apart in sorted((separations(trim, other) for other in others), key=lambda apart: sorted(apart)[-2]):
        if not any(room[side] <= apart[side] / 2 + TOLERANCE for side in range(4)):
            room[apart.index(max(apart))] = max(apart) / 2
    left, top, right, bottom = (max(0.0, length) for length in room)
    return Box(trim.x - left, trim.y - top, left + trim.width + right, top + trim.height + bottom)
