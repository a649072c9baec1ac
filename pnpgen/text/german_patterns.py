"""Applying the German hyphenation patterns as LibreOffice does, for which they were made.

They have one level for compounds and one for syllables, and a longer pattern overrules those that end it.
pyphen applies all of them at once, which gives breaks such as "Mutterg-lück".
"""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

_NO_DIGITS = str.maketrans("", "", "0123456789")
_SHORTEST_PART = 2  # letters, at either end of each word of a compound


class _Level:
    def __init__(self, text: str) -> None:
        self._patterns = dict(zip(text.translate(_NO_DIGITS).split("\n"), text.split("\n"), strict=True))
        self._sorted = sorted(self._patterns)

    def _starts_a_pattern(self, letters: str) -> bool:
        index = bisect_left(self._sorted, letters)
        return index < len(self._sorted) and self._sorted[index].startswith(letters)

    def points(self, word: str) -> list[int]:
        """Return the positions at which the highest digit of any pattern is odd."""
        dotted = f".{word}."
        digits = [0] * (len(dotted) + 1)
        start = 0
        for end in range(1, len(dotted) + 1):
            while not self._starts_a_pattern(dotted[start:end]):
                start += 1
            at = start
            for char in self._patterns.get(dotted[start:end], ""):
                if char.isdecimal():
                    digits[at] = max(digits[at], int(char))
                else:
                    at += 1
        return [at for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) if digits[at + 1] % 2]


@cache
def _levels(file: Path) -> list[_Level]:
    return [_Level(text) for text in file.read_text(encoding="latin-1").split("NEXTLEVEL")]


@lru_cache(maxsize=4096)
def german_points(word: str, file: Path) -> tuple[int, ...]:
    """Return where a word in lower case may break: between its parts, and between their syllables."""
    compounds, syllables = _levels(file)
    if not (joints := compounds.points(word)):
        return tuple(syllables.points(word))
    parts = pairwise([0, *joints, len(word)])
    inside = [start + at for start, end in parts for at in german_points(word[start:end], file)]
    return tuple(sorted(joints + inside))
