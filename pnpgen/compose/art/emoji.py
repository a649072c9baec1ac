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
    return _drawing(text.replace("\ufe0f", "")) if _may_be_emoji(text) else None


def _may_be_emoji(text: str) -> bool:
    if text.isascii() or len(text) > _MAX_CHARACTERS:
        return False
    # Python may be older than the font, and then knows no category for the latest emoji.
    is_emoji = "\ufe0f" in text or max(text) >= "\U0001f000"
    has_symbol = is_emoji or any(unicodedata.category(char)[0] == "S" for char in text)
    return _KEYCAP in text or (has_symbol and all(char > "\u2000" for char in text))


def is_one_emoji(text: str) -> bool:
    """Tell whether the bundled emoji font draws a text as one picture."""
    font, text = _font(_FONTS[0]), text.replace("\ufe0f", "")
    glyphs = [glyph for cluster in font.shape(text, 0, len(text)) for glyph, _, _ in cluster.glyphs]
    return len(glyphs) == 1 and glyphs[0] != 0 and _may_be_emoji(f"{text}\ufe0f")


@lru_cache(maxsize=1024)
def _drawing(text: str) -> Drawing | None:
    if not (outline := emoji_outline(text)):
        return None
    shape = cache(lambda ink: Frame((Shape(outline, ink),)))
    return Drawing(extent(outline).width, _HEIGHT, digest(f"emoji {text}"), lambda ink, scale: shape(ink))


def emoji_outline(text: str) -> Outline:
    """Return the upright outline of some emoji, which is empty if no bundled font has them."""
    text = text.replace("\ufe0f", "")
    glyphs = next(filter(None, (_glyphs(_font(file), text) for file in _FONTS)), None)
    if glyphs is None:
        return ()
    bounds = Box.union([place.box(extent(outline)) for outline, place in glyphs])
    scale = _HEIGHT / bounds.height
    upright = Transform(scale, 0.0, 0.0, -scale, -scale * bounds.x, scale * bounds.bottom)
    return tuple(segment for one, place in glyphs for segment in transformed(one, place.then(upright)))


@cache
def _font(file: str) -> Font:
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
