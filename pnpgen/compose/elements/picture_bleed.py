"""Pictures that fill a face: telling whether one holds its own bleed, and making bleed from its edge."""

import math
from itertools import product

from pnpgen.graphics.bitmaps.derived import Surround
from pnpgen.graphics.frames import Frame, Item, Picture
from pnpgen.graphics.geometry import Box, Transform, rectangle
from pnpgen.graphics.pieces import ART_BLEED, Cut
from pnpgen.graphics.units import CARD_SIZES, INCH, MM, Size

ALIKE = 0.015  # proportions that differ by less lose under 0.7 mm at each end of a poker card
REACH = ART_BLEED + MM  # of the bleed that is made, from a picture that may stop just short of the cut
_ALIKE_WITH_BLEED = 0.005  # the usual bleeds, from 3 mm to an eighth of an inch, differ by less
_DPIS = (300, 600, 1200)
_SURROUND_DPI = 100
_MAX_SURROUND = 1000  # pixels along a side


def _apart(picture: Size, trim: Size, bleed: float = 0.0) -> float:
    """Return the share by which a picture's proportions differ from those of a face with its bleed."""
    return abs(
        math.log(picture.width / picture.height * (trim.height + 2 * bleed) / (trim.width + 2 * bleed))
    )


def _bleed_by_pixels(pixels: Size, trim: Size) -> float | None:
    """Work out a picture's bleed from its pixels, if it was made for this size at a usual resolution."""
    # A picture in the proportions of the face may merely be a little larger than it needs to be.
    least, most = (2.9 * MM, 3.3 * MM) if _apart(pixels, trim) < _ALIKE_WITH_BLEED else (1.4 * MM, 4 * MM)
    for dpi in _DPIS:
        less, more = sorted((count / dpi * INCH - side) / 2 for count, side in zip(pixels, trim, strict=True))
        if max(-less, more) < 0.1 * MM:
            return 0.0
        if least < less < most and more - less < 0.35 * MM:
            return less
    return None


def own_bleed(picture: Size, is_bitmap: bool, trim: Size, if_either: float = 0.0) -> float | None:
    """Return the bleed that a picture holds, or None if it has another shape than the face.

    A square with bleed is still a square, so proportions may not tell. Then it is `if_either`.
    """
    if is_bitmap and (bleed := _bleed_by_pixels(picture, trim)) is not None:
        return bleed
    bare, bled = _apart(picture, trim), _apart(picture, trim, ART_BLEED)
    if max(bare, bled) < _ALIKE_WITH_BLEED:
        return if_either
    if bled < min(bare, _ALIKE_WITH_BLEED):
        return ART_BLEED
    return 0.0 if bare < ALIKE else None


def fitting_size(width: float, height: float, shorter: float = CARD_SIZES["poker"].width) -> str:
    """Name the size of card that suits so many pixels, as `size` takes it.

    A size with no name is `shorter` across.
    """
    upright = Size(*sorted((width, height)))
    fitting = [name for name, size in CARD_SIZES.items() if own_bleed(upright, True, size) is not None]

    def misfit(name: str) -> tuple[bool, float]:
        size = CARD_SIZES[name]
        return _bleed_by_pixels(upright, size) is None, abs(size.width - shorter)

    name = min(fitting, key=misfit, default=None)
    if name and width <= height:
        return name
    sides = CARD_SIZES[name] if name else (shorter, round(shorter * upright.height / upright.width / MM) * MM)
    return "{:.5g}x{:.5g}mm".format(*(side / MM for side in (sides if width <= height else sides[::-1])))


def surround(item: Item, box: Box, cut: Cut) -> Item:
    """Make what goes under a picture in `box` to give it bleed, and to fill its rounded corners."""
    if not isinstance(item, Picture):
        return _mirrored(item, box)
    bitmap, scale = item.bitmap, min(_SURROUND_DPI / INCH, _MAX_SURROUND / max(box.width, box.height))
    wide, high, margin = (math.ceil(length * scale) for length in (box.width, box.height, REACH))
    made = Surround(
        bitmap.digest,
        wide + 2 * margin,
        high + 2 * margin,
        bitmap.source,
        bitmap.opaque,
        picture=bitmap,
        margin=margin,
        corner=0.5 if cut in ("round", "hex") else 0.12,
    )
    across, down = margin * box.width / wide, margin * box.height / high
    return Picture(made, Box(box.x - across, box.y - down, box.width + 2 * across, box.height + 2 * down))


def _mirrored(item: Item, box: Box) -> Frame:
    """Make bleed by reflecting a vector drawing in each side and corner.

    It has no pixels to carry on outwards.
    """
    x, y, width, height = box.grown(-0.1 * MM)  # the overlap hides the seam
    across = ((1, 0.0), (-1, 2 * x), (-1, 2 * (x + width)))
    down = ((1, 0.0), (-1, 2 * y), (-1, 2 * (y + height)))
    inside = Frame((item,), clip=rectangle(box))
    mirrors = [Transform(a, 0.0, 0.0, d, e, f) for (a, e), (d, f) in product(across, down)]
    return Frame(tuple([Frame((inside,), mirror) for mirror in reversed(mirrors[1:])]))
