"""Where the words of a language may be hyphenated, by pyphen's patterns."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pnpgen.core.diagnostics import Problem
from pnpgen.core.lazy import lazy_pattern
from pnpgen.text.breaks import SOFT_HYPHEN
from pnpgen.text.german_patterns import german_points

_SHORTEST_PART = 3  # letters, on either side of a hyphen
_LETTER = r"[^\W\d_\u0590-\u1dff\u2e80-\U0010ffff]"  # Latin, Greek or Cyrillic
LONG_WORD = lazy_pattern(rf"(?<![\d_])(?<!{_LETTER}){_LETTER}{{{2 * _SHORTEST_PART},100}}(?![\d_]|{_LETTER})")
_LEFT_WHOLE = lazy_pattern(rf"{SOFT_HYPHEN}|\u2060|://|@|www\.|[\u0300-\u036f]")
_PATTERNS = {"": "en_US", "en": "en_US", "de": "de_DE", "no": "nb_NO"}  # where pyphen would choose otherwise
_NEVER_HYPHENATED = ("ar", "fa", "he", "ja", "ko", "th", "ur", "vi", "yue", "zh")


def patterns_name(lang: str) -> str | None:
    """Return the name of a language's patterns, if there are any. A game that names none is in English."""
    import pyphen

    name = pyphen.language_fallback(lang) or lang
    return _PATTERNS.get(name, name) if not lang or name in pyphen.LANGUAGES or name in _PATTERNS else None


def missing_patterns(lang: str) -> Problem | None:
    """Return the problem of asking for hyphens in a language that uses them, and has no patterns."""
    if patterns_name(lang) or lang.partition("-")[0] in _NEVER_HYPHENATED:
        return None
    message = f'there are no hyphenation patterns for the language "{lang}", so its words stay whole'
    return Problem("hyphenation", message, "type &shy; in a long word, wherever it may break")


def hyphenation_points(text: str, lang: str) -> Iterator[int]:
    """Yield each position before which a word may be hyphenated.

    An address stays whole, and a word that has a soft hyphen breaks only there.
    """
    if not (name := patterns_name(lang)):
        return
    for phrase in re.finditer(r"[^ \n]{6,}", text):
        if _LEFT_WHOLE.search(phrase[0]):
            continue
        for word in LONG_WORD.finditer(text, *phrase.span()):
            letters = word[0].replace("İ", "i")  # which would become two characters in lower case
            yield from (word.start() + at for at in _points(letters, name))


def _points(word: str, name: str) -> list[int]:
    import pyphen

    if name.startswith("de_"):
        points = german_points(word.lower(), pyphen.LANGUAGES[name])
        return [at for at in points if _SHORTEST_PART <= at <= len(word) - _SHORTEST_PART]
    # A point that has `data` changes the word's spelling.
    return [at for at in _hyphenator(name).positions(word) if not at.data]


@cache
def _hyphenator(name: str) -> Any:
    import pyphen

    return pyphen.Pyphen(lang=name, left=_SHORTEST_PART, right=_SHORTEST_PART)
