"""Bitmaps that are made from something else, and only once their pixels are needed.

One that is made from a picture has that picture's `digest` and `source`, so that it is known to depend on it.
"""

from dataclasses import dataclass, field

from pnpgen.graphics.frames import Bitmap, Colour, Frame


@dataclass(frozen=True, kw_only=True)
class Surround(Bitmap):
    """What lies under and round a finished card: its edges carried on for `margin` pixels of this bitmap."""

    picture: Bitmap
    margin: int
    corner: float
    """How much of the shorter side a transparent corner may take up, and still be filled."""


@dataclass(frozen=True, kw_only=True)
class Tinted(Bitmap):
    """A picture whose darkest parts have `colour`, while white stays white. If `flat`, all of it has."""

    picture: Bitmap
    colour: Colour
    flat: bool


@dataclass(frozen=True, kw_only=True)
class Blurred(Bitmap):
    """`colour` wherever `frame`, whose unit is a pixel, is black. `blur` is a standard deviation."""

    frame: Frame = field(compare=False, repr=False)
    colour: Colour
    blur: float


def tint_strength(lightness: float, darkest: float) -> float:
    """Return how much of a tint a colour takes. A picture with nothing dark in it is tinted all over."""
    return 1.0 if darkest > 0.8 else min((1 - lightness) / (1 - darkest), 1.0)
