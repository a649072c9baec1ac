"""A picture that is ready to place: an icon, an SVG file, a bitmap, a page of a PDF file or a face."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import Bitmap, Colour, Frame, Item, Picture
from pnpgen.graphics.geometry import Box, Transform
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import Size

SHARP = 300  # dpi


class FinishedPage(NamedTuple):
    """A page of a PDF file with its bleed, for when it fills a face."""

    with_bleed: "Drawing"
    on_white: "Drawing"
    """The same, with white wherever nothing is drawn."""
    bleed_round: Callable[[Size], float | None]


@dataclass(eq=False)
class Drawing:
    width: float
    height: float
    digest: str
    """Of its file, and of the files that it links to."""
    draw: Callable[[Colour, float], Item]
    """Draws it at its own size, given the text's colour and the scale at which it will print."""
    warnings: tuple[Problem, ...] = ()
    bitmap: Bitmap | None = None
    """The file, if it is a bitmap. Its size is then in pixels."""
    credit: str = ""
    """The name, author and licence of the icon set that it is from."""
    page: FinishedPage | None = None
    face: Face | None = None
    """The face of a card, if that is what it shows."""

    @classmethod
    def of_bitmap(cls, bitmap: Bitmap) -> Self:
        whole = Picture(bitmap, Box(0, 0, bitmap.width, bitmap.height))
        return cls(bitmap.width, bitmap.height, bitmap.digest, lambda ink, scale: whole, bitmap=bitmap)

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def over(self, box: Box, ink: Colour) -> Item:
        """Stretch the drawing over `box`, with `ink` wherever it takes the text's colour."""
        stretch = Transform(box.width / self.width, 0.0, 0.0, box.height / self.height, box.x, box.y)
        item = self.draw(ink, stretch.scale)
        return item._replace(box=box) if isinstance(item, Picture) else Frame((item,), stretch)
