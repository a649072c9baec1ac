"""The halo of an icon in text: its own shape, thickened."""

import re
from functools import lru_cache

from pnpgen.graphics.bitmaps.reading import checked_bytes, decode
from pnpgen.graphics.bitmaps.scalable import ScalableBitmap
from pnpgen.graphics.frames import Bitmap, Frame, Item, Picture, Shape, Stroke
from pnpgen.graphics.geometry import Box, Outline, Transform, rectangle, transformed
from pnpgen.graphics.marks import Mark, marks_of

_GRID = 64  # a bitmap's edge is traced at this many steps each way


def icon_halo(icon: Item, halo: Stroke) -> tuple[Shape, ...]:
    shapes = (_thickened(mark, halo) for mark in marks_of(Frame((icon,))))
    return tuple(shape for shape in shapes if shape and shape.outline)


def _thickened(mark: Mark, halo: Stroke) -> Shape | None:
    leaf, seen = mark.leaf, mark.visible()
    if seen is None or (isinstance(leaf, Shape) and not (leaf.fill or leaf.stroke)):
        return None
    if max(seen.gaps(mark.bounds)) < halo.width / 2:  # nothing much is clipped away
        if isinstance(leaf, Picture):
            x, y, width, height = leaf.box
            to_face = Transform(width / _GRID, 0, 0, height / _GRID, x, y).then(mark.transform)
            return Shape(transformed(_silhouette(leaf.bitmap), to_face), halo.colour, halo)
        if isinstance(leaf, Shape):
            width = halo.width + (leaf.stroke.width * mark.transform.scale if leaf.stroke else 0.0)
            outline, rim = transformed(leaf.outline, mark.transform), halo._replace(width=width, cap=1)
            return Shape(outline, halo.colour if leaf.fill else None, rim, leaf.even_odd)
    return Shape(rectangle(seen, min(seen.width, seen.height) / 4), halo.colour, halo)


@lru_cache(maxsize=64)
def _silhouette(bitmap: Bitmap) -> Outline:
    """Trace the parts of a bitmap that are not see-through, as strips on the grid."""
    if bitmap.opaque:
        return rectangle(Box(0, 0, _GRID, _GRID))
    data = bitmap.render(_GRID, _GRID) if isinstance(bitmap, ScalableBitmap) else checked_bytes(bitmap)
    alpha = decode(data).convert("RGBA").getchannel("A").resize((_GRID, _GRID)).tobytes()
    return tuple(
        segment
        for row in range(_GRID)
        for strip in re.finditer(rb"[\x80-\xff]+", alpha[row * _GRID : (row + 1) * _GRID])
        for segment in rectangle(Box(strip.start(), row, len(strip[0]), 1))
    )
