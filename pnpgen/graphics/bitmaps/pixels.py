"""The pixels of a picture, a drawing that prints as a bitmap, or a tint of either."""

from PIL import Image

from pnpgen.graphics.bitmaps.derived import Surround, Tinted, tint_strength
from pnpgen.graphics.bitmaps.reading import checked_bytes, decode
from pnpgen.graphics.bitmaps.scalable import ScalableBitmap
from pnpgen.graphics.frames import WHITE, Bitmap, Colour


def source_file(bitmap: Bitmap, size: tuple[int, int]) -> bytes:
    return bitmap.render(*size) if isinstance(bitmap, ScalableBitmap) else checked_bytes(bitmap)


def pixels_of(bitmap: Bitmap, size: tuple[int, int]) -> Image.Image:
    """Return a bitmap's pixels as L, RGB or RGBA.

    `size` is as many as are needed, and there may be more or fewer.
    """
    if isinstance(bitmap, Surround):  # only the PDF needs its pixels, and makes them itself
        return Image.new("RGBA", size)
    if not isinstance(bitmap, Tinted):
        return decode(source_file(bitmap, size), size)
    image = pixels_of(bitmap.picture, size).convert("RGBA")
    alpha = image.getchannel("A")
    if bitmap.flat:
        return in_one_colour(alpha, bitmap.colour)
    grey = image.convert("L")
    counts = grey.histogram(alpha.point(lambda level: 255 * (level > 127)))
    darkest = next((level for level, count in enumerate(counts) if count), 0) / 255
    strength = grey.point(lambda level: round(255 * tint_strength(level / 255, darkest)))
    white = in_one_colour(alpha, WHITE._replace(alpha=bitmap.colour.alpha))
    return Image.composite(in_one_colour(alpha, bitmap.colour), white, strength)


def in_one_colour(alpha: Image.Image, colour: Colour) -> Image.Image:
    image = Image.new("RGB", alpha.size, tuple([round(255 * channel) for channel in colour[:3]]))
    image.putalpha(alpha.point(lambda level: round(level * colour.alpha)))
    return image
