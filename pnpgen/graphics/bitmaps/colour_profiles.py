"""Converting a bitmap to sRGB through its embedded ICC profile."""

import io
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

if TYPE_CHECKING:
    from PIL.ImageCms import ImageCmsTransform

_SAME = 2  # levels out of 255, by which the many sRGB profiles differ


def changes_colours(profile: bytes | None, mode: str) -> bool:
    return _transform(profile, mode) is not None


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert an L, RGB or CMYK image to sRGB, as L or RGB."""
    transform = _transform(profile, image.mode)
    converted = transform.apply(image) if transform else image
    mode = "L" if image.mode == "L" else "RGB"
    return converted if converted.mode == mode else converted.convert(mode)


@lru_cache(maxsize=8)
def _transform(profile: bytes | None, mode: str) -> "ImageCmsTransform | None":
    """Build the transform from a profile to sRGB.

    Returns None for no profile, for sRGB, and for one that a browser would ignore as damaged or mismatched.
    """
    if not profile:
        return None
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        srgb = ImageCms.createProfile("sRGB")
        # Without its cache, a transform can be shared between threads.
        transform = ImageCms.buildTransform(source, srgb, mode, "RGB", flags=ImageCms.Flags.NOCACHE)
    except (OSError, TypeError, ImageCms.PyCMSError):
        return None
    if mode == "CMYK":
        return transform
    colours = list(product(range(0, 256, 17), repeat=Image.getmodebands(mode)))
    sample = Image.frombytes(mode, (len(colours), 1), bytes(level for colour in colours for level in colour))
    difference = ImageChops.difference(transform.apply(sample), sample.convert("RGB"))
    return transform if max(difference.tobytes()) > _SAME else None
