"""Choosing a font for each character: the first family in a list that has it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pnpgen.graphics.description import describe
from pnpgen.graphics.typeface import Typeface
from pnpgen.model.fonts import Features
from pnpgen.text.breaks import IGNORABLE
from pnpgen.text.faces import REGULAR, FontFace, FontStyle
from pnpgen.text.glyphs import Font, LazyDict

MISSING = "?"
INVISIBLE = " "
ATTACHED = "+"
"""The keys of a character that no font has, of one that only controls line breaking,
and of one that is set in the font of the character before it."""

COMPLEX_SCRIPT = re.compile(
    "[\u0590-\u0e3e\u0e40-\u109f\u1700-\u18af\u1900-\u1aaf\u1b00-\u1c4f\ua800-\uaaff\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00011fff\U0001e800-\U0001eeff\u200f\u202b\u202e\u2067]"
)
"""A character that runs right to left, joins others or changes places with them."""

_ATTACHED = re.compile(
    "[\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff\u1160-\u11ff]"
)  # skin tones, flags and jamo
_FIRST_KEY = 0x100


class Family(NamedTuple):
    """Faces by style, among which the regular one is always there."""

    faces: Mapping[FontStyle, FontFace]
    features: Features = ()
    only: Callable[[str], bool] | None = None
    """Picks the characters that it is used for, if not all that it has."""
    symbols: bool = False
    """Bold and italic are not imitated."""
    own: bool = False
    """The game names it."""


class FontStack:
    """One family in one style, with its fallbacks. A font is opened when a character first needs it.

    `keys` is a `str.translate` table from a character to a letter that stands for its font.
    """

    def __init__(self, families: list[Family], style: FontStyle, features: Features, lang: str) -> None:
        self._families = {chr(_FIRST_KEY + rank): family for rank, family in enumerate(families)}
        self._style = style
        self._features = features
        self._lang = lang
        self.fonts: Mapping[str, Font] = LazyDict(self._font)
        self.keys: Mapping[int, str] = LazyDict(lambda code: self._key(chr(code)))
        self.runs = re.compile("|".join(f"{key}+" for key in (INVISIBLE, *self._families)))
        """Matches the keys of characters in a row that share a font."""
        self.met_complex = False
        """Whether `keys` has been asked for any `COMPLEX_SCRIPT`. Until then no text can hold one."""
        self.wide_keys: Mapping[str, str] = LazyDict(
            lambda char: self.key_for(f"{char}中") or self.keys[ord(char)]
        )
        """The keys of punctuation that scripts share, where it stands in Chinese text."""
        self.emoji_keys: Mapping[str, str | None] = LazyDict(self._emoji_key)
        """The key of a font that draws a sequence of emoji as one, if there is such a font."""

    def key_for(self, chars: str) -> str | None:
        """Return the key of the first font that can draw all of these characters."""
        needed = IGNORABLE.sub("", chars)
        for key, family in self._families.items():
            suits = family.only is None or family.only(needed[0])
            if suits and all(_draws(self.fonts[key].typeface, char) for char in needed):
                return key
        return None

    def _font(self, key: str) -> Font:
        family = self._families[key]
        bold, italic = self._style
        style = next(s for s in (self._style, (bold, False), (False, italic), REGULAR) if s in family.faces)
        if family.symbols:
            bold = italic = False
        features = dict(family.features + self._features)
        typeface = family.faces[style].open()
        font = Font(typeface, italic and not style[1], bold and not style[0], features, self._lang)
        if family.own:
            choices = typeface.index, typeface.variations, family.features
            font.description = typeface.digest + (describe(choices) if any(choices) else "")
        return font

    def _key(self, char: str) -> str:
        category = unicodedata.category(char)
        if COMPLEX_SCRIPT.match(char):
            self.met_complex = True
        if char in "\n\u200b\u2060":
            return INVISIBLE
        if category in ("Cc", "Cs"):  # some fonts map these to a blank, which would hide them
            return MISSING
        if category[0] == "M" or IGNORABLE.match(char) or _ATTACHED.match(char):
            return ATTACHED
        return self.key_for(char) or self._blank_key(char)

    def _blank_key(self, char: str) -> str:
        """Return the key of a font that has a blank glyph for a character, or `MISSING`.

        A character that no font draws may be a blank by design, as the empty Braille cell is.
        """
        typefaces = ((key, self.fonts[key].typeface) for key in self._families)
        return next((key for key, face in typefaces if face.glyph(char) and not face.has_pictures), MISSING)

    def _emoji_key(self, sequence: str) -> str | None:
        for key in self._families:
            font = self.fonts[key]
            if font.typeface.glyph(sequence[0]):
                clusters = font.shape(sequence, 0, len(sequence))
                glyphs = [glyph for cluster in clusters for glyph, _, _ in cluster.glyphs]
                if len(glyphs) == 1 and not font.typeface.is_blank(glyphs[0]):
                    return key
        return None


def _draws(typeface: Typeface, char: str) -> bool:
    """Tell whether a typeface has a visible glyph for a character.

    Fonts that are in colour, or unfinished, have blank glyphs for characters that should be seen.
    """
    glyph = typeface.glyph(char)
    return bool(glyph) and (char.isspace() or not typeface.is_blank(glyph))
