"""Drawings that print as bitmaps, and are rendered once the size that they need is known."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from pnpgen.graphics.frames import Bitmap

MAX_PIXELS = 40_000_000  # enough for A4 at 600 dpi


@dataclass(frozen=True)
class ScalableBitmap(Bitmap, ABC):
    """`width` and `height` are the most pixels to use."""

    @abstractmethod
    def render(self, width: int, height: int) -> bytes:
        """Render the drawing as a PNG file of exactly this size."""


def pixel_size(size: tuple[float, float], area: int) -> tuple[int, int]:
    """Return the width and height of about so many pixels, in the proportions of `size`."""
    scale = math.sqrt(area / (size[0] * size[1]))
    return math.ceil(size[0] * scale), math.ceil(size[1] * scale)
