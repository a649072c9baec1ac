"""Finding the tables that follow the first in one file or sheet, each under headings of its own."""

from collections import Counter
from typing import NamedTuple

from pnpgen.load.formats.table_rows import TableRow
from pnpgen.reading.column_names import TITLES, among, is_usual
from pnpgen.reading.columns import is_number, is_sentence

_NEAR = 50  # rows on each side in which a heading must not stand as a value


class LaterHeadings(NamedTuple):
    """Places in a table's body."""

    sure: list[int]
    """The rows that are mostly headings, or that stand above a table of another shape."""
    doubtful: list[int]
    """The rows of words that stand apart above numbers, as a card with a cost of "any" may too."""


def later_headings(head: TableRow, body: list[TableRow]) -> LaterHeadings:
    """Find the rows that head another table."""
    found = LaterHeadings([], [])
    known = {cell.lower() for cell in head.cells if cell}
    for index in range(1, len(body) - 1):
        row = body[index]
        has_blank_above = row.number > body[index - 1].number + 1
        after_gap = has_blank_above or body[index - 1].filled == 1
        may_be = after_gap or not known.isdisjoint(map(str.lower, row.cells)) or is_usual(row.first)
        if not may_be or row.cells == head.cells or not _could_be_headings(row):
            continue
        near = [other for other in body[max(0, index - _NEAR) : index + _NEAR] if other is not row]
        headings = _known_headings(row, near, known)
        if 2 * headings >= row.filled and headings + after_gap > 1:
            found.sure.append(index)
        elif has_blank_above or (after_gap and headings):
            below = [
                one for n, one in enumerate(body[index + 1 : index + 9], 1) if one.number == row.number + n
            ]
            if _stands_above_numbers(row, below, near):
                differs = _number_places(below) != _number_places(body[max(0, index - 8) : index])
                (found.sure if headings or differs else found.doubtful).append(index)
    return found


def _could_be_headings(row: TableRow) -> bool:
    words = list(filter(None, row.cells))
    return len(words) > 1 and not any(
        is_number(one) or is_sentence(one) or one[-1] in ".!。" for one in words
    )


def _known_headings(row: TableRow, near: list[TableRow], known: set[str]) -> int:
    """Count the cells that are usual headings or the first table's, and are not common values nearby."""
    own = [
        cell.lower()
        for column, cell in enumerate(row.cells[:50])
        if cell and sum(other.cell(column) == cell for other in near) * 4 <= len(near)
    ]
    headings = {cell for cell in own if is_usual(cell) or cell in known}
    starts = {heading.split()[0] for heading in known if " " in heading}
    if headings:  # `Name of the fish` is a heading like `Name of the bird`
        headings |= {cell for cell in own if cell.split()[0] in starts}
    return len(headings) - len(among(headings, TITLES)[1:])  # a table has one title


def _stands_above_numbers(row: TableRow, below: list[TableRow], near: list[TableRow]) -> bool:
    return any(
        len(row.cell(column).encode()) > 2 and all(other.cell(column) != row.cell(column) for other in near)
        for column in _number_places(below)
    )


def _number_places(rows: list[TableRow]) -> set[int]:
    """Return the columns that hold numbers in most of these rows."""
    counts = Counter(column for row in rows for column, cell in enumerate(row.cells[:50]) if is_number(cell))
    return {column for column, count in counts.items() if 2 * count > len(rows)}
