"""The shape of a column: what its values look like, in any language."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import Any

from pnpgen.core.spelling import SET_ICON
from pnpgen.core.values import Flag, as_text, read_value
from pnpgen.graphics.colours import COLOUR_CODE
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES, UNREADABLE_SUFFIXES, WEB_ADDRESS

_SAMPLE = 600  # rows, spread over the table, that stand for a longer one
_SHORT = 14  # characters of a value that is shown as a tag
_LONGEST_NAME = 40  # characters of a typical title
_MOST_KINDS = 16
_CODE = re.compile(r"[A-Za-z]{0,8}[-_ #.]?\d[\w.-]*|\w+(_\w+)+|[a-z0-9]+([-./][a-z0-9]+)+", re.ASCII)
_NARROW = re.compile(r"[\0-\u2e7f]+")
_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE = re.compile(r"\S+ .*\w[.?;][\"'”’)*\]]*$|[。；？]|\w，\w|\n", re.DOTALL)


def text_length(text: str) -> int:
    """Count characters, with a hanzi or an icon of a set as two."""
    text = _shortened(text)
    return len(text) + _count_hanzi(text)


def _count_hanzi(text: str) -> int:
    return len(_NARROW.sub("", text))


def is_short(text: str) -> bool:
    """Tell whether a value is short enough to be shown as a tag."""
    text = _shortened(text)
    if len(text) > _SHORT or "\n" in text:
        return False
    return 2 * len(text) <= _SHORT or text_length(text) <= _SHORT


def _shortened(text: str) -> str:
    return SET_ICON.sub("__", text) if "/" in text else text


def is_number(text: str) -> bool:
    return not isinstance(read_value(text), str)


def is_picture_name(text: str) -> bool:
    return text[-6:].lower().endswith((*IMAGE_SUFFIXES, *UNREADABLE_SUFFIXES))


def is_sentence(text: str) -> bool:
    """Tell whether a value reads as rules do, rather than as a name."""
    if text_length(text) > _LONGEST_NAME or text.count(" ") > 5:
        return True
    is_unspaced_phrase = _count_hanzi(text) > 10
    return is_unspaced_phrase or bool(_SENTENCE.search(text))


class Column:
    """A field with one value for each card, blank ones included."""

    def __init__(self, name: str, values: Sequence[Any]) -> None:
        self.name = name
        self._values = values

    @cached_property
    def texts(self) -> list[str]:
        """The filled values."""
        return [text for value in self._values if (text := as_text(value).strip())]

    @property
    def share_filled(self) -> float:
        return len(self.texts) / max(len(self._values), 1)

    @cached_property
    def kinds(self) -> int:
        """How many different values there are."""
        return len(set(self.texts))

    @property
    def variety(self) -> float:
        """The share of the values that are different."""
        return self.kinds / max(len(self.texts), 1)

    @cached_property
    def typical_length(self) -> float:
        return median(map(text_length, self.texts)) if self.texts else 0

    @cached_property
    def is_nested(self) -> bool:
        """Whether it holds mappings, which are data for a program rather than text for a card."""
        items = (item for value in self._values for item in (value if isinstance(value, list) else [value]))
        return any(isinstance(item, dict) for item in items)

    @cached_property
    def is_numbers(self) -> bool:
        return self._share(is_number) >= 0.8

    @cached_property
    def is_serial(self) -> bool:
        """Whether it counts upwards, perhaps starting again for each kind of card."""
        numbers = [number for number in map(read_value, self.texts) if isinstance(number, int)]
        if len(numbers) < max(3, 0.9 * len(self.texts)):
            return False
        steps = [later - earlier for earlier, later in pairwise(numbers)]
        only_rises = len(numbers) > 5 and min(steps) > 0
        return only_rises or steps.count(1) >= 0.75 * len(steps)

    @cached_property
    def is_pictures(self) -> bool:
        return self._share(is_picture_name) > 0.5

    @cached_property
    def is_colours(self) -> bool:
        return bool(self.texts) and all(map(COLOUR_CODE.fullmatch, self.texts))

    @cached_property
    def is_prose(self) -> bool:
        """Whether it holds long texts."""
        return self.is_words and self._share(is_sentence) >= 0.4

    @cached_property
    def is_names(self) -> bool:
        """Whether it holds short texts, nearly all different."""
        if not self.is_words or self.is_prose or self.share_filled < 0.6 or self.typical_length < 2:
            return False
        return self._share(_CODE.fullmatch) < 0.8 and self.variety >= 0.6

    @cached_property
    def is_kinds(self) -> bool:
        """Whether it holds a few short values that repeat."""
        repeats = 1 < self.kinds <= min(_MOST_KINDS, len(self.texts) / 2)
        is_label = 1 < self.typical_length <= 24 and not self.is_prose
        return repeats and is_label and self.is_words and self.share_filled >= 0.8

    @property
    def is_grouped(self) -> bool:
        """Whether the cards are mostly sorted by it."""
        return sum(earlier != later for earlier, later in pairwise(self.texts)) < 2 * self.kinds

    @cached_property
    def is_words(self) -> bool:
        if self.is_nested or self.is_numbers or self.is_pictures or self.is_colours:
            return False
        is_yes_or_no = self._share(lambda text: isinstance(read_value(text), Flag)) > 0.5
        return not is_yes_or_no and self._share(_LETTER.search) > 0.5 > self._share(WEB_ADDRESS.fullmatch)

    def _share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in self.texts) / max(len(self.texts), 1)


def columns_of(names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> dict[str, Column]:
    """Make the columns of some rows. A row that is repeated for its copies counts once."""
    sample = rows[:: len(rows) // _SAMPLE + 1]
    different = {tuple(map(as_text, map(row.get, names))): row for row in sample}.values()
    return {name: Column(name, [row.get(name, "") for row in different]) for name in names}
