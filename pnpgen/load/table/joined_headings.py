"""Joining two rows of headings, where the upper one names groups of columns."""

from collections import Counter
from itertools import pairwise

from pnpgen.load.formats.table_rows import TableRow
from pnpgen.reading.column_names import is_usual, title_field
from pnpgen.reading.columns import is_sentence
from pnpgen.reading.role_headings import is_role_heading


def with_row_above(upper: TableRow, head: TableRow) -> TableRow | None:
    """Join the headings to the row above, if that tells repeated ones apart or supplies missing ones."""
    if upper.number != head.number - 1 or not _has_no_sentence(upper):
        return None
    joined = _joined(upper, head, only_repeats=True)
    supplies = upper.filled > 1 and joined.filled > head.filled
    return joined if supplies or _repeats(joined) < _repeats(head) else None


def with_row_below(head: TableRow, lower: TableRow) -> TableRow | None:
    """Join the headings to the row below, if that names columns which they leave blank.

    Under the other headings, such a row is blank or, where the cells are merged, says the same. Or else
    it names the title.
    """
    if lower.number != head.number + 1 or lower.filled < 2 or not _has_no_sentence(lower):
        return None
    cells = ["" if cell == before else cell for before, cell in pairwise(["", *head.cells])]
    head = head._replace(cells=cells)  # a group's name may be typed above each of its columns
    groups = _groups(head, len(lower.cells))
    divided = {groups[column] for column, cell in enumerate(lower.cells) if cell and not head.cell(column)}
    undivided = [column for column in range(len(lower.cells)) if groups[column] not in divided]
    has_title = bool(title_field(lower.cells))
    says_nothing_new = bool(undivided) and all(lower.cell(at) in ("", head.cell(at)) for at in undivided)
    if not (divided - {""} and (has_title or says_nothing_new)):
        return None
    return _joined(head, lower, only_repeats=False)


def _joined(upper: TableRow, lower: TableRow, only_repeats: bool) -> TableRow:
    """Put its group's name before each lower heading, unless that is a usual one and is not repeated."""
    width = max(len(upper.cells), len(lower.cells))
    groups, uses = _groups(upper, width), Counter(cell.lower() for cell in lower.cells if cell)
    with_repeats = {groups[column] for column, cell in enumerate(lower.cells) if uses[cell.lower()] > 1}
    cells = []
    for column in range(width):
        group, own = groups[column], lower.cell(column)
        is_clear = uses[own.lower()] == 1 and (is_usual(own) or is_role_heading(own))
        if not own:
            cells.append(upper.cell(column))
        elif is_clear or group in ("", own) or (only_repeats and group not in with_repeats):
            cells.append(own)
        else:
            cells.append(f"{group} {own}")
    return TableRow(lower.line, lower.number, cells)


def _groups(upper: TableRow, width: int) -> list[str]:
    """Give each column the nearest heading at or before it, since a merged cell is saved in its first."""
    groups: list[str] = []
    for column in range(width):
        groups.append(upper.cell(column) or "".join(groups[-1:]))
    return groups


def _repeats(row: TableRow) -> int:
    return row.filled - len({cell.lower() for cell in row.cells if cell})


def _has_no_sentence(row: TableRow) -> bool:
    return not any(map(is_sentence, row.cells))
