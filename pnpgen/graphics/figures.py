"""Drawings that know their size, for charts, the picture of a table and the rulebook."""

from typing import NamedTuple

from pnpgen.graphics.frames import WHITE, Frame, Item, Shape, Stroke
from pnpgen.graphics.geometry import Box, rectangle, scaling
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import MM


class Figure(NamedTuple):
    """A drawing with its top left at 0, 0."""

    item: Item
    width: float
    height: float

    def scaled(self, scale: float) -> "Figure":
        return Figure(Frame((self.item,), scaling(scale)), self.width * scale, self.height * scale)

    def within(self, width: float, height: float) -> "Figure":
        """Shrunk to fit, if it is larger."""
        return self.scaled(min(1.0, width / (self.width or 1), height / (self.height or 1)))


def cut_out(face: Face, edge: Stroke) -> Figure:
    """A face as it is once cut out, at its true size."""
    cut = rectangle(Box(0, 0, *face.size), 3 * MM) if face.cut == "card" else face.outline()
    items = Shape(cut, WHITE), Frame((face.frame,), clip=cut), Shape(cut, stroke=edge)
    return Figure(Frame(items), *face.size)
