"""Reading numbers of copies, and finding the columns that could hold them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import FormattedNumber, as_text, read_value
from pnpgen.model.game import Component
from pnpgen.reading import column_names
from pnpgen.reading.columns import Column

_MOST_LIKELY_COPIES = 100
_COPIES = re.compile(r"[x×+]? ?([0-9]{1,12})(?:[.,]0{1,2}|\.0*)? ?[x×张張]?", re.IGNORECASE)


def is_copies(value: object) -> bool:
    try:
        return isinstance(value, str) and bool(value.strip()) and read_copies(value) >= 0
    except Problem:
        return False


def read_copies(text: str) -> int:
    """Read a number of copies. A cell's format may round its number, and changes it in no other way."""
    if isinstance(text, FormattedNumber):
        shown = _COPIES.fullmatch(text)
        text = shown[1] if shown and abs(int(shown[1]) - float(text.plain)) <= 0.5 else text.plain
    return _parse_copies(str(text))


@lru_cache(maxsize=256)
def _parse_copies(text: str) -> int:
    digits = unicodedata.normalize("NFKC", text).strip() or "1"
    if "E+" in digits.upper() and isinstance(number := read_value(digits.upper().replace(",", ".")), int):
        digits = str(int(number))
    match = _COPIES.fullmatch(digits)
    if match is None:
        hint = "write a whole number such as 3; blank is 1, and 0 leaves the card out"
        raise Problem("copies", f'"{text[:40]}" is not a number of copies', hint)
    if int(match[1]) > limits.COPIES_OF_A_CARD:
        raise Problem("limit", f"{text} copies are more than the limit of {limits.COPIES_OF_A_CARD:,}")
    return int(match[1])


def count_candidates(component: Component, fields: Collection[str]) -> dict[str, int]:
    """Give each of the fields that could be the copies, the likeliest first, and the total that it makes."""
    totals = {}
    for name in fields:
        texts = [as_text(card.fields.get(name)) for card in component.cards]
        if _may_be_copies(Column(name, texts)):
            totals[name] = sum(read_copies(text) if is_copies(text) else 1 for text in texts)
    by_likelihood = sorted(totals, key=lambda name: not _suggests_copies(name))
    return {name: totals[name] for name in by_likelihood if totals[name] != len(component.cards)}


def _suggests_copies(name: str) -> bool:
    return column_names.may_be_count_name(name) or column_names.mentions_copies(name)


def _may_be_copies(column: Column) -> bool:
    """Tell whether a column holds small whole numbers that are neither serial numbers nor ranks."""
    if column_names.mentions_copies(column.name):  # a slip in one cell must not hide it
        return sum(map(is_copies, column.texts)) * 2 > len(column.texts)
    if not column.texts or not all(is_copies(text) and text[0] != "+" for text in set(column.texts)):
        return False
    uses = Counter(map(read_copies, column.texts))
    is_padded = any(len(text) > 1 and text[0] == "0" for text in column.texts)
    is_mostly_zero = 3 * uses[0] > len(column.texts)
    is_all_different = len(uses) == len(column.texts) > 8
    is_run = max(uses) - min(uses) == len(uses) - 1
    is_rank = is_run and len(uses) > 3 and len(set(uses.values())) == 1
    rises = len(uses) == len(column.texts) > 3 and list(uses) == sorted(uses)
    is_other_number = is_padded or is_mostly_zero or is_all_different or is_rank or rises or column.is_serial
    return max(uses) < _MOST_LIKELY_COPIES and not is_other_number
