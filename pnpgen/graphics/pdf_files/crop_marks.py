"""Finding the cut of a page that has crop marks, but no box that says where they are."""

import re

from PIL import Image

from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM

_THICKEST = 0.5 * MM
_REACH = (2 * MM, 20 * MM)  # of a mark's far end from the cut
_MAX_BLEED = 3.175 * MM


def marked_cut(page: Image.Image, scale: float) -> tuple[Box, float] | None:
    """Return the box that crop marks show and the bleed round it, or None if the page has no such marks.

    `page` has `scale` pixels to a point. The marks must be the outermost ink on all four sides.
    """
    ink = page.convert("L").point(lambda level: 255 * (level < 245))
    if (bounds := ink.getbbox()) is None:
        return None
    marked = ink.crop(bounds)
    across = _two_marks(marked, scale)
    down = _two_marks(marked.transpose(Image.Transpose.TRANSPOSE), scale)
    if not (across and down):
        return None
    left, right = (bounds[0] + x for x in across)
    top, bottom = (bounds[1] + y for y in down)
    clear = MM * scale  # of the marks
    column = ink.crop((round(left + clear), 0, round(right - clear), ink.height)).getbbox()
    row = ink.crop((0, round(top + clear), ink.width, round(bottom - clear))).getbbox()
    reach = min(left - row[0], row[2] - right, top - column[1], column[3] - bottom) if row and column else 0
    bleed = min(reach / scale, _MAX_BLEED) if reach > clear else 0.0
    return Box(left / scale, top / scale, (right - left) / scale, (bottom - top) / scale), bleed


def _two_marks(ink: Image.Image, scale: float) -> tuple[float, float] | None:
    """Find the two thin upright lines that are all the ink in the first and last millimetre of rows."""
    depth = round(MM * scale)
    found = []
    for top in (0, ink.height - depth):
        columns, _ = ink.crop((0, top, ink.width, top + depth)).getprojection()
        lines = [line.span() for line in re.finditer(rb"\x01+", bytes(columns))]
        if len(lines) != 2 or any(end - start > _THICKEST * scale for start, end in lines):
            return None
        found.append([(start + end) / 2 for start, end in lines])
    (first, second), below = found
    margins = (first / scale, (ink.width - second) / scale)
    in_line = max(abs(first - below[0]), abs(second - below[1])) <= 1
    at_the_corners = all(_REACH[0] <= one <= _REACH[1] for one in margins) and second - first > ink.width / 2
    return (first, second) if in_line and at_the_corners else None
