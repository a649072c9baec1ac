"""Checking and decoding raster images that may be damaged or enormous."""

import hashlib
import io
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.graphics.bitmaps import jpeg, png
from pnpgen.graphics.bitmaps.colour_profiles import changes_colours, to_srgb
from pnpgen.graphics.bitmaps.depth import eight_bit_grey, keyed_alpha
from pnpgen.graphics.frames import Bitmap

# Formats that Pillow reads by itself; for some others it would start another program.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_JPEG_FORMATS = ("JPEG", "MPO")
_SIDEWAYS = range(5, 9)  # EXIF orientations
Image.MAX_IMAGE_PIXELS = None  # `read_bitmap` holds the limit, before any pixel is read


def open_bitmap(data: bytes) -> Image.Image:
    image = Image.open(io.BytesIO(data), formats=_FORMATS)
    if image.format in _JPEG_FORMATS:
        image.decodermaxblock = len(data)  # an arithmetic-coded scan cannot be decoded in parts
    return image


def looks_like_picture(path: Path) -> bool:
    """Tell whether a file has the ending of any kind of picture, or starts as one that can be read."""
    if path.suffix.lower() in Image.registered_extensions():
        return True
    try:
        with Image.open(path, formats=_FORMATS):
            return True
    except Exception:  # decoders raise whatever a damaged file happens to cause
        return False


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def read_bitmap(
    data: bytes, name: str, path: Path | None = None, max_pixels: int = limits.IMAGE_PIXELS
) -> Bitmap:
    """Read an image to the end, so that damage shows when checking and not when printing."""
    try:
        with open_bitmap(data) as image:
            width, height = image.size
            if width * height > max_pixels:
                most = max_pixels // 10**6
                raise Problem("limit", f"{name} has {width} × {height} pixels; the limit is {most} million")
            if _orientation(image, data) in _SIDEWAYS:
                width, height = height, width
            if image.format == "PNG":
                png.verify_checksums(data)
            if rows := png.plain_rows(data):
                rows.verify()
            else:
                _shrink(image, data, (1, 1))
                image.load()
            alpha = _alpha(image, data)
    except (Problem, MemoryError):
        raise
    except Exception as error:  # decoders raise whatever a damaged file happens to cause
        raise Problem(
            "bad-image", f"{name} is damaged, or is not an image", "save it again as PNG or JPEG"
        ) from error
    return Bitmap(digest_of(data), width, height, path or data, opaque=alpha is None)


def checked_bytes(bitmap: Bitmap) -> bytes:
    """Read a bitmap's file, provided that it is still what `read_bitmap` checked."""
    if isinstance(bitmap.source, bytes):
        return bitmap.source
    try:
        with bitmap.source.open("rb") as file:
            data = file.read(min(bitmap.source.stat().st_size, limits.ASSET_FILE_BYTES))
    except OSError:
        data = b""
    if digest_of(data) != bitmap.digest:
        message = f"{display_path(bitmap.source)} was changed or removed after it had been checked"
        raise Problem("bad-image", message, "wait until it has been saved or copied, and try again")
    return data


def is_as_stored(image: Image.Image, data: bytes) -> bool:
    """Tell whether an open file can be passed on undecoded: upright, in sRGB and, if a JPEG, plain."""
    if image.format in _JPEG_FORMATS and not jpeg.is_plain(data):
        return False
    mode = "RGB" if image.mode == "P" else image.mode
    return (
        mode in ("L", "RGB")
        and _orientation(image, data) not in range(2, 9)
        and not changes_colours(image.info.get("icc_profile"), mode)
    )


def decode(data: bytes, size: tuple[int, int] | None = None) -> Image.Image:
    """Decode a checked file, upright, as 8-bit sRGB: L, RGB or RGBA. A JPEG may shrink towards `size`."""
    image = open_bitmap(data)
    if size:
        _shrink(image, data, (size[1], size[0]) if _orientation(image, data) in _SIDEWAYS else size)
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    alpha = _alpha(image, data)
    if image.mode.startswith(("I", "F")):
        image = eight_bit_grey(image)
    elif image.mode not in ("L", "RGB", "CMYK"):
        image.info.pop("transparency", None)
        image = image.convert("L" if image.mode in ("1", "LA") else "RGB")
    image = to_srgb(image, profile)
    if alpha:
        image = Image.merge("RGBA", (*image.convert("RGB").split(), alpha))
    image.info.clear()
    return image


def _shrink(image: Image.Image, data: bytes, size: tuple[int, int]) -> None:
    """Have a JPEG decoded with no more pixels than `size` needs, if it can be."""
    if image.format in _JPEG_FORMATS and jpeg.can_shrink(data):
        image.draft(None, size)


def _alpha(image: Image.Image, data: bytes) -> Image.Image | None:
    """Return the opacity of each pixel, unless all are opaque."""
    if not image.has_transparency_data:
        return None
    if image.format == "PNG" and image.mode in ("L", "I;16", "RGB"):
        alpha = keyed_alpha(image, data)
    else:
        alpha = (image if image.mode == "RGBA" else image.convert("RGBA")).getchannel("A")
    return None if alpha.getextrema() == (255, 255) else alpha


def _orientation(image: Image.Image, data: bytes) -> int:
    if image.format == "TIFF":  # Pillow turns these itself
        return 1
    if image.format == "PNG" and not png.may_be_turned(data):
        return 1
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    return orientation if isinstance(orientation, int) else 1
