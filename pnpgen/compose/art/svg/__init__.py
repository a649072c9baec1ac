"""SVG files as drawings: vectors where those are known to be right, and otherwise a bitmap from resvg."""

import re
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.art.svg.document import SvgDocument, damaged, read_document
from pnpgen.compose.art.svg.paths import parse_path
from pnpgen.compose.art.svg.vectors import as_vectors
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import BLACK, Colour, Item, Picture
from pnpgen.graphics.geometry import Box, Outline
from pnpgen.resources import Resources

if TYPE_CHECKING:
    from pnpgen.compose.art.svg.raster import Raster

_HAIRLINE = 0.12  # points, or one dot at 600 dpi; PDF viewers and printers thicken a finer line
_PIXEL = 0.75  # points
_HEIGHT = 100.0  # every drawing is scaled to this, so that its numbers keep their precision in the PDF
_MAX_LEFT_OVER = 6  # an arc takes seven numbers
_MAX_WARNINGS = 3
_HINT = "look at how it prints; if it is wrong, convert that part to paths, or export the drawing as a PNG"


def read_svg(path: Path, resources: Resources) -> Drawing:
    return svg_drawing(read_document(path, resources), resources)


def svg_drawing(document: SvgDocument, resources: Resources) -> Drawing:
    """Make a drawing of an SVG document.

    It takes the text's colour for `currentColor`, and for any fill that the file omits.
    """
    width, height = document.size()
    box = Box(0, 0, width / height * _HEIGHT, _HEIGHT)
    vectors = cache(partial(as_vectors, document, _HEIGHT / height))

    @cache
    def raster() -> "Raster":
        from pnpgen.compose.art.svg.raster import Raster

        return Raster(document, resources)

    @cache
    def picture(ink: Colour) -> Picture:
        return Picture(raster().in_colour(ink), box)

    def draw(ink: Colour, scale: float) -> Item:
        if black is None:
            return picture(ink)
        pixel = _PIXEL / scale if black.has_fixed_strokes and scale else _PIXEL
        shapes = vectors(ink if black.takes_ink else BLACK, pixel)
        return shapes.frame if shapes and shapes.thinnest * scale >= _HAIRLINE else picture(ink)

    digest = document.digest
    if (black := vectors(BLACK, _PIXEL)) is None:
        raster().try_out()
        digest += raster().font_digests
    elif not black.frame.items:
        raise damaged(document.name, "; ".join(["it draws nothing", *document.warnings[:1]]))
    remarks = list(dict.fromkeys(document.warnings))[:_MAX_WARNINGS]
    warnings = tuple(Problem("svg", f"{document.name}: {remark}", _HINT) for remark in remarks)
    return Drawing(box.width, box.height, digest, draw, warnings)


def path_outline(data: str) -> Outline:
    """Parse the path data of a layout's shape.

    Stray commas, and numbers left over at its end, are ignored.
    """
    text = re.sub("[,;]", " ", data)
    for _ in range(_MAX_LEFT_OVER + 1):
        with suppress(ValueError):
            if outline := parse_path(text):
                return outline
        text = re.sub(r"\s[-+.\d]+$", "", text.rstrip())
    raise Problem("layout", f'"{data[:40]}" is not SVG path data', "write it like M0 0 L100 50 L0 100 Z")
