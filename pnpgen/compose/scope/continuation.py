"""Dividing a card's texts between its front and its back."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pnpgen.compose.scope.card_parts import Labelled
from pnpgen.core.lazy import lazy_pattern
from pnpgen.text.tables import TypedTable, tables_in

# Markup that opens and closes is matched first, so that no break is found inside it.
_MARKUP = r"\\.|(\*{1,3})(?=\S).{1,400}?\1|\[[^\]]{0,400}\]\{\w+\}|\{[^}]{0,80}\}|<(\w+)>.{0,400}?</\2>"
_SENTENCE_END = r"\n|<br ?/?>|(?<!^[0-9])[.!?][)\"'’”]* (?![a-z])|[。！？；][」』”）]*"
_SENTENCES = lazy_pattern(rf"{_MARKUP}|(?P<end>{_SENTENCE_END})", re.DOTALL | re.MULTILINE)
_WORDS = lazy_pattern(rf"{_MARKUP}|(?P<end>\s+|[，、：])", re.DOTALL)


class Break(NamedTuple):
    """Where texts are divided: the index of a text, and of its first character that goes on the back."""

    text: int
    character: int
    headings: str = ""
    """What the back repeats, if this is between the rows of a table."""


def divided(texts: list[Labelled], at: Break) -> tuple[list[Labelled], list[Labelled]]:
    one = texts[at.text]
    start, end = one["value"][: at.character].rstrip(), one["value"][at.character :].lstrip()
    front = [*texts[: at.text], one | {"value": start}] if start else texts[: at.text]
    return front, [one | {"value": at.headings + end}, *texts[at.text + 1 :]]


def last_break(texts: list[Labelled], fits: Callable[[Break], bool], reads_tables: bool) -> Break | None:
    """Find the latest end of a sentence, or failing that of a word, at which the front `fits`."""
    for pattern in (_SENTENCES, _WORDS):
        breaks = _breaks(texts, pattern, reads_tables)
        low, high = -1, len(breaks)
        while high - low > 1:
            middle = (low + high) // 2
            if fits(breaks[middle]):
                low = middle
            else:
                high = middle
        if low >= 0:
            return breaks[low]
    return Break(0, 0) if texts and fits(Break(0, 0)) else None


def _breaks(texts: list[Labelled], pattern: re.Pattern[str], reads_tables: bool) -> list[Break]:
    breaks = []
    for index, one in enumerate(texts):
        text = one["value"].rstrip()
        ends = [match.end() for match in pattern.finditer(text) if match["end"] and match.end() < len(text)]
        found = [Break(index, end) for end in (0, *ends)]
        for table in tables_in(text) if reads_tables else ():
            found = [one for one in found if not table.start < one.character <= table.end]
            found += _between_rows(index, text, table)
        breaks += sorted(found)
    return breaks[1:]


def _between_rows(index: int, text: str, table: TypedTable) -> list[Break]:
    """Return the breaks inside a table that leave a table on each side."""
    if not table.head:
        return [Break(index, row.start) for row in table.body[2:-1]]
    headings = f"{text[table.start : table.head[-1].end]}\n"
    return [Break(index, row.start, headings) for row in table.body[1:]]
