"""Bitmaps whose samples are not of 8 bits: their levels of grey, and their transparent colour."""

from PIL import ExifTags, Image, ImageMath, ImageOps

_WHITE_IS_ZERO = 0
_SIGNED = 2
_PNG_DEPTH = 24  # the place of that byte in the file
_INTEGER_WHITES = (255, 2**16 - 1)
_FLOAT_HEADROOM = 4  # highlights may be this many times brighter than white


def eight_bit_grey(image: Image.Image) -> Image.Image:
    """Convert an open file of mode I, I;16 or F to mode L."""
    tags = getattr(image, "tag_v2", {})
    bits = tags.get(ExifTags.Base.BitsPerSample, (16,))[0]
    signed = tags.get(ExifTags.Base.SampleFormat, (1,))[0] == _SIGNED
    levels = image.convert("F") if image.mode in ("I", "F") else image.convert("I").convert("F")
    if image.mode == "I" and bits == 32 and not signed:  # Pillow reads the upper half as negative
        levels = ImageMath.lambda_eval(lambda given: given["x"] + (given["x"] < 0) * 2.0**32, x=levels)
    white = _white(levels, image.mode == "F", bits, signed)
    grey = levels.point(lambda level: level * (255 / white) + 0.001).convert("L")
    inverted = tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO
    return ImageOps.invert(grey) if inverted else grey


def keyed_alpha(image: Image.Image, data: bytes) -> Image.Image:
    """Make the opacity of a PNG with one transparent colour. Pillow does not scale that colour."""
    key = image.info["transparency"]
    bits = data[_PNG_DEPTH]
    if image.mode == "I;16":
        levels = image.convert("I")
        opacity: Image.Image = ImageMath.lambda_eval(lambda given: (given["x"] != key) * 255, x=levels)
        return opacity.convert("L")
    keyed = image.copy()
    if image.mode == "L":
        keyed.info["transparency"] = key * 255 // (2**bits - 1)
    else:
        keyed.info["transparency"] = tuple(level >> (bits - 8) for level in key)
    return keyed.convert("RGBA").getchannel("A")


def _white(levels: Image.Image, is_float: bool, bits: int, signed: bool) -> float:
    """Find the level of white. Programs fill 32 bits in several ways, so there the brightest pixel tells."""
    full = 2.0 ** (bits - 1 if signed else bits) - 1
    if bits < 32 and not is_float:
        return full
    _, brightest = levels.getextrema()
    assert isinstance(brightest, float)
    if is_float and brightest <= _FLOAT_HEADROOM:
        return 1
    return next((white for white in _INTEGER_WHITES if brightest < white + 1), full)
