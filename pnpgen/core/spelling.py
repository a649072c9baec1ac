"""Telling a misspelling from a different word."""

import re
import unicodedata
from collections.abc import Iterable

_LONGEST = 80  # longer texts are not compared

SET_ICON = re.compile(r"(?<![A-Za-z/]):([a-z][a-z0-9-]{0,60})/[a-z0-9-]{1,100}:")
"""What is most likely an icon of a set, whether or not the game has that set."""


def edit_distance(one: str, other: str) -> int:
    """Return how many letters must be added, dropped, changed or swapped with a neighbour."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one, 1):
        row = [i]
        for j, theirs in enumerate(other, 1):
            row.append(min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (letter != theirs)))
            if i > 1 and j > 1 and letter == other[j - 2] and one[i - 2] == theirs:
                row[-1] = min(row[-1], rows[-2][j - 2] + 1)
        rows = [rows[-1], row]
    return rows[-1][-1]


def folded(text: str) -> str:
    """Return `text` without its letter case, letter width, spaces, dashes and underscores."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().replace("-", " ").replace("_", " ").split())


def typo_of(text: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `text` is very probably meant to be.

    That is one in another letter case, or one edit away (two, for a long word). Short words, and texts whose
    digits differ, are different words.
    """
    typed = folded(text)
    best = None
    least = 3
    for choice in choices if 0 < len(typed) <= _LONGEST else ():
        meant = folded(choice)
        if choice == text or abs(len(meant) - len(typed)) > 2 or _digits(choice) != _digits(text):
            continue
        length = max(len(typed), len(meant))
        if length > 8:
            allowed = 2
        elif length > 3 or (length == 3 and sorted(typed) == sorted(meant)):
            allowed = 1
        else:
            allowed = 0
        if len(set(typed) - set(meant)) > allowed:
            continue
        if (distance := edit_distance(typed, meant)) <= allowed and distance < least:
            best = choice
            least = distance
    return best


def _digits(text: str) -> list[str]:
    digits = [char for char in text if char.isdigit()]
    return [*digits, "-"] if text.startswith("-") else digits
