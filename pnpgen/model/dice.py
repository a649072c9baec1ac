"""A set of like dice. The component's cards are the faces, and a face's count is how many sides show it."""

from dataclasses import dataclass
from typing import Literal

from pnpgen.graphics.pieces import Cut
from pnpgen.graphics.units import Size

PrintAs = Literal["stickers", "cube"]

_STICKER_SHARES = {4: 0.65, 8: 0.65, 10: 0.55, 12: 0.58, 20: 0.36}
"""A round sticker's width as a share of the die's size: a little less than the circle inside one side."""
_USUAL_SHARE = 7 / 8  # this keeps clear of a cube's rounded edges


@dataclass(frozen=True)
class Dice:
    copies: int
    sides: int
    size: float
    """How high one die stands on the table, which for a cube is the length of an edge."""
    print_as: PrintAs

    @property
    def face_cut(self) -> Cut:
        return "square" if self.sides == 6 else "round"

    @property
    def face_size(self) -> Size:
        """Return the size that a face prints at: a whole side of a paper cube, or else a sticker's."""
        share = 1.0 if self.print_as == "cube" else _STICKER_SHARES.get(self.sides, _USUAL_SHARE)
        return Size(share * self.size, share * self.size)
