"""Text as shapes, which no reader can copy out."""

from functools import lru_cache

from pnpgen.graphics.frames import Colour, Frame, Item, Shape, Stroke, Text
from pnpgen.graphics.geometry import Transform, rectangle
from pnpgen.graphics.typeface import Typeface


def letter_shapes(text: Text) -> Frame:
    """Draw the letters as shapes, grown by their halo and all in the text's colour."""
    items: list[Item] = []
    colour = text.colour._replace(alpha=1.0)
    for run in text.runs:
        unit = run.size / run.typeface.em
        rim = text.halo.width if text.halo else 0.0
        slant = run.slant * unit
        width = (rim + run.thickening) / unit
        for glyph, x, y in run.glyphs():
            place = Transform(unit, 0.0, slant, -unit, run.x + x * unit + y * slant, run.y - y * unit)
            items.append(Frame((_glyph(run.typeface, glyph, colour, width),), place))
        if run.underline:
            items.append(
                Shape(rectangle(run.underline), colour, Stroke(colour, rim, join=1) if rim else None)
            )
    return Frame(tuple(items), opacity=text.colour.alpha)


@lru_cache(maxsize=1024)
def _glyph(typeface: Typeface, glyph: int, colour: Colour, stroke: float) -> Frame:
    """Draw a glyph as a frame. The frame is cached, so that the PDF can store it once for all its uses."""
    return Frame(
        (Shape(typeface.outline(glyph), colour, Stroke(colour, stroke, join=1) if stroke else None),)
    )
