"""Images to render: which faces each shows, and its exact size in pixels."""

from typing import NamedTuple

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import BLACK, WHITE, Frame, Shape
from pnpgen.graphics.geometry import Box, rectangle, rotation, translation
from pnpgen.graphics.pieces import MAX_BLEED, Face, Page
from pnpgen.graphics.units import INCH, Size

_SHORTFALL = 0.01  # of a pixel, since the rasteriser rounds a page's size up


class ImageSpec(NamedTuple):
    """How pages, each of `pixels`, become one image."""

    dpi: float
    pixels: tuple[int, int]
    grid: tuple[int, int] = (1, 1)
    """Columns and rows, which the pages fill in reading order."""
    masked: bool = False
    """The second page is black where the first is to be transparent."""
    padding: tuple[int, int] = (0, 0)
    """How many pixels at each side, and at the top and bottom, repeat the last pixel inside them."""
    for_web: bool = False
    """Whether it is written as a lossy WebP file, and not as a PNG file."""

    @property
    def paper(self) -> Size:
        """The size that one page prints at."""
        return Size(*(side * INCH / self.dpi for side in self.pixels))

    @property
    def area(self) -> int:
        return self.pixels[0] * self.grid[0] * self.pixels[1] * self.grid[1]


class ImageJob(NamedTuple):
    """One image to render. Equal jobs are rendered once. Each face is centred, and rotated by `degrees`."""

    faces: tuple[Face, ...]
    spec: ImageSpec
    degrees: int = 0

    def pages(self) -> list[Page]:
        frames = [face.frame for face in self.faces]
        size = self.faces[0].size
        if self.spec.masked:
            beyond = rectangle(Box(0, 0, *size).grown(10 * MAX_BLEED))
            frames.append(Frame((Shape(beyond, BLACK), Shape(self.faces[0].cut_path.outline, WHITE))))
        paper = Size(*((side - _SHORTFALL) * INCH / self.spec.dpi for side in self.spec.pixels))
        centred = translation(-size.width / 2, -size.height / 2).then(rotation(self.degrees))
        place = centred.then(translation(paper.width / 2, paper.height / 2))
        return [Page(paper, Frame((frame,), place)) for frame in frames]


def pixels_of(size: Size, dpi: float, bleed: float = 0.0) -> tuple[int, int]:
    width, height = (max(1, round((side + 2 * bleed) * dpi / INCH)) for side in size)
    return width, height


def highest_dpi(size: Size) -> int:
    """Return the most dpi at which an image of this size keeps to the limits."""
    by_area = (limits.IMAGE_PIXELS / (size.width * size.height)) ** 0.5
    return int(0.999 * INCH * min(by_area, limits.EXPORTED_IMAGE_SIDE / max(size)))


def check_pixels(name: str, pixels: tuple[int, int], dpi: float) -> None:
    width, height = pixels
    if width * height > limits.IMAGE_PIXELS or max(pixels) > limits.EXPORTED_IMAGE_SIDE:
        message = (
            f"at {dpi:g} dpi an image of {name} would have {width:,} × {height:,} pixels, past the limit"
        )
        highest = highest_dpi(Size(width * INCH / dpi, height * INCH / dpi))
        raise Problem("limit", message, f"use --dpi {highest} or less")
