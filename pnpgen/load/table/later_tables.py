"""Finding the tables that follow the first in one file or sheet, each under headings of its own."""

from pnpgen.load.formats.table_rows import TableRow
from pnpgen.reading.column_names import is_usual
from pnpgen.reading.columns import is_number, is_sentence

_NEAR = 50  # rows on each side in which a heading must not stand as a value


def later_headings(head: TableRow, body: list[TableRow]) -> list[int]:
    """List the places in `body` of the rows that head another table."""
    found: list[int] = []
    known = {cell.lower() for cell in head.cells if cell}
    for index in range(1, len(body) - 1):
        row = body[index]
        after_gap = row.number > body[index - 1].number + 1 or body[index - 1].filled == 1
        may_be = after_gap or not known.isdisjoint(map(str.lower, row.cells)) or is_usual(row.first)
        if may_be and row.cells != head.cells and _heads_a_table(body, index, known, after_gap):
            found.append(index)
    return found


def _heads_a_table(body: list[TableRow], index: int, known: set[str], after_gap: bool) -> bool:
    """Tell whether a row is short words that are mostly headings, or that stand apart above numbers."""
    row = body[index]
    words = list(filter(None, row.cells))
    if len(words) < 2 or any(is_number(word) or is_sentence(word) or word[-1] in ".!。" for word in words):
        return False
    near = [other for other in body[max(0, index - _NEAR) : index + _NEAR] if other is not row]

    def is_no_value(column: int) -> bool:
        return sum(other.cell(column) == row.cells[column] for other in near) * 4 <= len(near)

    own = [column for column, cell in enumerate(row.cells[:50]) if cell and is_no_value(column)]
    headings = {cell for column in own if is_usual(cell := row.cells[column]) or cell.lower() in known}
    starts = {heading.split()[0] for heading in known if " " in heading}
    if headings:  # `Name of the fish` is a heading like `Name of the bird`
        headings |= {cell for column in own if (cell := row.cells[column]).lower().split()[0] in starts}
    if 2 * len(headings) >= len(words) and len(headings) + after_gap > 1:
        return True
    below = [
        other for n, other in enumerate(body[index + 1 : index + 9], 1) if other.number == row.number + n
    ]
    above_numbers = [
        column
        for column in own
        if len(row.cells[column].encode()) > 2
        and all(is_number(other.cell(column)) for other in below)
        and not any(other.cell(column) == row.cells[column] for other in near)
    ]
    has_blank_above = row.number > body[index - 1].number + 1
    return bool(below and above_numbers) and (has_blank_above or (after_gap and bool(headings)))
