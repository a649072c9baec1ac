"""Drawing helpers for the contents page and the calibration sheet."""

from collections.abc import Sequence

from pnpgen.graphics.figures import Figure, stacked
from pnpgen.graphics.frames import Colour, Frame, Shape, Stroke, placed
from pnpgen.graphics.geometry import Box, Point, ellipse, polyline
from pnpgen.impose.marks import INK
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

GREY = Colour(0.38, 0.38, 0.4)
PALE = Colour(0.78, 0.78, 0.8)


def line(start: Point, end: Point, colour: Colour = INK, width: float = 0.5) -> Shape:
    return Shape(polyline([start, end]), stroke=Stroke(colour, width))


def badge(fonts: FontBook, text: str, size: float) -> Frame:
    """Draw a letter or digit in a ring, which is `size` across."""
    letter = label(fonts, text, size * 0.62, width=size, bold=True, colour=INK, align="center")
    ring = Shape(ellipse(Box(0.0, 0.0, size, size)), stroke=Stroke(INK, 0.6))
    return Frame((ring, placed(letter, 0.0, (size - letter.bounds.height) / 2)))


def steps(fonts: FontBook, texts: Sequence[str], size: float, width: float) -> Figure:
    """Draw a numbered list."""
    entries = []
    for number, text in enumerate(texts, start=1):
        body = label(fonts, text, size, width=width - 2.2 * size, colour=INK)
        items = badge(fonts, str(number), 1.35 * size), placed(body, 2.2 * size, 0.0)
        entries.append(Figure.of(items, width, body.bounds.height))
    return stacked(entries, 0.75 * size)
