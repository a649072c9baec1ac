"""Tints, shadows and masks: each is a drawing in other colours."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.art.letter_shapes import letter_shapes
from pnpgen.graphics.bitmaps.derived import Blurred, Tinted, tint_strength
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.frames import (
    BLACK,
    WHITE,
    Colour,
    Frame,
    Gradient,
    Item,
    Mask,
    Origin,
    Picture,
    Shape,
    Text,
)
from pnpgen.graphics.geometry import Box, rectangle, scaling, translation
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import INCH, MM, Size

_SHADOW = Origin("shadow", ignore=frozenset(["no-bleed"]))
_OFFSET = (0.4 * MM, 0.4 * MM)
_SHADOW_DPI = (150, 600)  # for the softest shadow, and for the sharpest
_BLUR_PIXELS = 4  # in a standard deviation, at which no steps show
_MAX_SHADOW_PIXELS = 9_000_000


def tinted(item: Item, tint: Colour) -> Item:
    """Tint a drawing. Its darkest parts take the tint, and white stays white."""
    colours = [colour for mark in marks_of(Frame((item,))) for colour in mark.colours]
    darkest = min((colour._replace(alpha=1.0).lightness for colour in colours), default=0.0)

    def change(colour: Colour) -> Colour:
        strength = tint_strength(colour._replace(alpha=1.0).lightness, darkest)
        return WHITE.towards(tint, strength)._replace(alpha=colour.alpha * tint.alpha)

    return _recoloured(item, change, lambda picture: _tinted_picture(picture, tint, flat=False))


def mask_of(drawing: Drawing, box: Box) -> Mask:
    """Make a mask of a drawing.

    Its opaque parts let the content show or, if it is an opaque bitmap, its light parts.
    """
    item = drawing.over(box, BLACK)
    return Mask(Frame((item if drawing.bitmap and drawing.bitmap.opaque else _silhouette(item, WHITE),)), box)


def shadow_of(frame: Frame, values: dict[str, Any]) -> Frame:
    """Make the shadow of a frame. A soft shadow is a bitmap, since PDF cannot blur."""
    colour = values["shadow"]
    deviation = values.get("shadow_blur", 0.0) / 2  # as in CSS
    offset = translation(*values.get("shadow_offset", _OFFSET))
    if not deviation:
        return Frame((_silhouette(frame, colour._replace(alpha=1.0)),), offset, None, colour.alpha, _SHADOW)
    boxes = [seen.grown(mark.overhang) for mark in marks_of(frame) if (seen := mark.visible())]
    if not boxes:
        return Frame(())
    box = Box.union(boxes).grown(3 * deviation + 1)
    coarsest, finest = (dpi / INCH for dpi in _SHADOW_DPI)
    scale = min(max(_BLUR_PIXELS / deviation, coarsest), finest)
    scale = min(scale, math.sqrt(_MAX_SHADOW_PIXELS / (box.width * box.height)))
    width, height = math.ceil(box.width * scale), math.ceil(box.height * scale)
    black = Frame((_silhouette(frame, BLACK),), translation(-box.x, -box.y).then(scaling(scale)))
    digest = drawing_digest(Face(Size(width, height), "card", black))
    bitmap = Blurred(digest, width, height, b"", False, frame=black, colour=colour, blur=deviation * scale)
    return Frame((Picture(bitmap, Box(box.x, box.y, width / scale, height / scale)),), offset, origin=_SHADOW)


def _silhouette(item: Item, ink: Colour) -> Item:
    def flat(picture: Picture) -> Item:
        if picture.bitmap.opaque:
            return Shape(rectangle(picture.box), ink)
        return _tinted_picture(picture, ink, flat=True)

    return _recoloured(_blanked(item), lambda colour: ink._replace(alpha=colour.alpha), flat)


def _blanked(item: Item) -> Item:
    """Put a blank card in place of each miniature, which has the same silhouette and far less to draw."""
    if not isinstance(item, Frame):
        return item
    if item.is_miniature:
        return marks_of(item)[0].leaf
    return replace(item, items=tuple(map(_blanked, item.items)))


def _tinted_picture(picture: Picture, colour: Colour, flat: bool) -> Picture:
    base = picture.bitmap
    opaque = base.opaque and colour.alpha == 1
    tint = Tinted(
        base.digest, base.width, base.height, base.source, opaque, picture=base, colour=colour, flat=flat
    )
    return picture._replace(bitmap=tint)


def _recoloured(item: Item, change: Callable[[Colour], Colour], redraw: Callable[[Picture], Item]) -> Item:
    """Copy an item in other colours.

    Its text becomes shapes, and the shadows and origins within it are dropped.
    """
    if isinstance(item, Frame):
        inner = () if item.origin and item.origin.role == "shadow" else item.items
        return replace(item, items=tuple([_recoloured(one, change, redraw) for one in inner]), origin=None)
    if isinstance(item, Picture):
        return redraw(item)
    if isinstance(item, Text):
        return letter_shapes(item._replace(colour=change(item.colour)))
    assert isinstance(item, Shape)
    fill, stroke = item.fill, item.stroke
    if isinstance(fill, Gradient):
        fill = fill._replace(stops=tuple([(at, change(colour)) for at, colour in fill.stops]))
    elif fill:
        fill = change(fill)
    return item._replace(fill=fill, stroke=stroke and stroke._replace(colour=change(stroke.colour)))
