"""Emoji and other symbols of the bundled fonts as drawings, for use as pictures."""

import unicodedata
from functools import cache, lru_cache

from pnpgen.compose.art.drawing import Drawing
from pnpgen.graphics.description import digest
from pnpgen.graphics.frames import Frame, Shape
from pnpgen.graphics.geometry import Box, Outline, Transform, extent, transformed
from pnpgen.graphics.typeface import open_typeface
from pnpgen.resources import BUNDLED
from pnpgen.text.breaks import IGNORABLE
from pnpgen.text.glyphs import Font

_FONTS = ("NotoEmoji-Regular.ttf", "NotoSansSymbols2-Regular.ttf")
_MAX_SYMBOLS = 3  # side by side in one picture
_MAX_CHARACTERS = 40
_KEYCAP = "\u20e3"
_HEIGHT = 100.0


def emoji_drawing(text: str) -> Drawing | None:
    """Draw up to three emoji in the text's colour. Returns None if the text is anything else."""
    if text.isascii() or len(text) > _MAX_CHARACTERS:
        return None
    has_symbol = _KEYCAP in text or any(unicodedata.category(char)[0] == "S" for char in text)
    is_signs = _KEYCAP in text or all(char > "\u2000" for char in text)
    return _drawing(text.replace("\ufe0f", "")) if (has_symbol or "\ufe0f" in text) and is_signs else None


@lru_cache(maxsize=1024)
def _drawing(text: str) -> Drawing | None:
    glyphs = next(filter(None, (_glyphs(bundled_font(file), text) for file in _FONTS)), None)
    if glyphs is None:
        return None
    bounds = Box.union([place.box(extent(outline)) for outline, place in glyphs])
    scale = _HEIGHT / bounds.height
    upright = Transform(scale, 0.0, 0.0, -scale, -scale * bounds.x, scale * bounds.bottom)
    outline = tuple(segment for one, place in glyphs for segment in transformed(one, place.then(upright)))
    shape = cache(lambda ink: Frame((Shape(outline, ink),)))
    return Drawing(scale * bounds.width, _HEIGHT, digest(f"emoji {text}"), lambda ink, scale: shape(ink))


@cache
def bundled_font(file: str = _FONTS[0]) -> Font:
    return Font(open_typeface(BUNDLED / "fonts" / file), False, False, {}, "")


def _glyphs(font: Font, text: str) -> list[tuple[Outline, Transform]] | None:
    """Return the outlines of a text with their places, or None if the font cannot draw it as a picture."""
    typeface = font.typeface
    if not all(map(typeface.glyph, IGNORABLE.sub("", text))):
        return None
    glyphs = []
    pen = 0.0
    for cluster in font.shape(text, 0, len(text)):
        for glyph, x, y in cluster.glyphs:
            if outline := typeface.outline(glyph):
                glyphs.append((outline, Transform(1.0, 0.0, 0.0, 1.0, pen + x, y)))
        pen += cluster.advance * typeface.em
    return glyphs if 0 < len(glyphs) <= _MAX_SYMBOLS else None
