"""Making the pixels of derived bitmaps."""

import io
from collections.abc import Callable

from PIL import Image, ImageChops, ImageFilter, ImageOps

from pnpgen.graphics.bitmaps.derived import Blurred, Surround, Tinted
from pnpgen.graphics.bitmaps.pixels import in_one_colour, pixels_of, source_file
from pnpgen.graphics.frames import Bitmap
from pnpgen.graphics.pdf_files.bitmap import PdfBitmap
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import INCH, Size
from pnpgen.pdf.pixels import spread_colours

PagePixels = Callable[[Page, float], Image.Image]
"""Rasterises a page at one pixel to each point, with its pictures at no more than a given dpi."""

_OVERLAP = 2  # pixels of a surround that lie under its picture, so that no seam shows
_SLIVER = 4  # pixels at 300 dpi
_Area = tuple[int, int, int, int]


def file_of(bitmap: Bitmap, size: tuple[int, int], page_pixels: PagePixels) -> bytes:
    """Return an image file of any kind of bitmap, which is wanted at `size`."""
    if isinstance(bitmap, Surround):
        image = _surround(bitmap)
    elif isinstance(bitmap, Blurred):
        image = _blurred(bitmap, page_pixels)
    elif isinstance(bitmap, Tinted):
        image = pixels_of(bitmap, size)
    else:
        return source_file(bitmap, size)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


def _blurred(bitmap: Blurred, page_pixels: PagePixels) -> Image.Image:
    sharp = page_pixels(Page(Size(bitmap.width, bitmap.height), bitmap.frame), INCH)
    alpha = ImageChops.invert(sharp.getchannel("G"))
    return in_one_colour(alpha.filter(ImageFilter.GaussianBlur(bitmap.blur)), bitmap.colour)


def _surround(surround: Surround) -> Image.Image:
    margin = surround.margin
    band = surround.margin + _OVERLAP
    wide, high = surround.width - 2 * margin, surround.height - 2 * margin
    image = pixels_of(surround.picture, (3 * wide, 3 * high))
    made = Image.new(image.mode, (surround.width, surround.height))
    if isinstance(surround.picture, PdfBitmap):  # a page's size is rounded, which may leave a white sliver
        image = ImageOps.crop(image, min(_SLIVER, min(image.size) // 4))
    if image.mode == "RGBA":
        inset = min(image.size) // 300  # the outermost pixels of a cut-out are often half transparent
        image = image.crop((inset, inset, image.width - inset, image.height - inset))
        corners = Image.new("RGBA", image.size)
        for area in _transparent_corners(image, surround.corner):
            corner = image.crop(area)
            corner.putalpha(corner.getchannel("A").point(lambda level: 255 * (level > 200)))
            corners.paste(spread_colours(corner), area)
        image.alpha_composite(corners)
        made.paste(corners.resize((wide, high), Image.Resampling.NEAREST), (margin, margin))
    width, height = image.size
    for edge, x in ((0, 0), (width - 1, made.width - band)):
        column = image.crop((edge, 0, edge + 1, height)).resize((band, high), Image.Resampling.BILINEAR)
        made.paste(column, (x, margin))
    for edge, y in ((0, 0), (height - 1, made.height - band)):
        row = image.crop((0, edge, width, edge + 1)).resize((wide, band), Image.Resampling.BILINEAR)
        made.paste(row, (margin, y))
        for end, x in ((0, 0), (wide - 1, made.width - margin)):
            made.paste(row.crop((end, 0, end + 1, band)).resize((margin, band)), (x, y))
    return made


def _transparent_corners(image: Image.Image, share: float) -> list[_Area]:
    """Return the four corners, if they are transparent and the edges between them are not."""
    alpha = image.getchannel("A")
    width, height = image.size
    side = max(1, int(min(width, height) * share) - 1)
    edges = [(side, y, width - side, y + 1) for y in (0, height - 1)]
    edges += [(x, side, x + 1, height - side) for x in (0, width - 1)]
    if min(width, height) <= 2 * side or any(min(alpha.crop(edge).tobytes()) < 128 for edge in edges):
        return []
    tips = [(x, y) for x in (0, width - 1) for y in (0, height - 1)]
    starts = [(min(x, width - side), min(y, height - side)) for x, y in tips if alpha.getpixel((x, y)) != 255]
    return [(x, y, x + side, y + side) for x, y in starts]
