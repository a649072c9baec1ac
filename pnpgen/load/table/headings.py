"""Finding a table's row of headings, and naming its columns."""

import re
from itertools import count

from pnpgen.core.diagnostics import Problem, Report, plural
from pnpgen.load import column_names
from pnpgen.load.formats.table_rows import TableRow, TableSource, column_name, is_number

LOOK_AHEAD = 30  # rows among which the headings are looked for
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_ADD_HEADINGS = "add a row above the cards that names each column, such as name, count, text"

ERRORS_IN_A_GAME = ("duplicate-key", "no-heading")
"""The codes of the warnings that only a lone file gets, and that are errors in a game."""


def has_headings(rows: list[TableRow]) -> bool:
    """Whether rows start as a table of cards does, rather than as a page of notes."""
    wide = (row for row in rows[:LOOK_AHEAD] if sum(map(bool, row.cells)) > 1)
    return any(column_names.is_usual(cell) for row in wide for cell in row.cells)


def heading_index(rows: list[TableRow]) -> int:
    """Rows above the headings are narrower than they are, and have fewer of the usual names."""
    rows = rows[:LOOK_AHEAD]
    filled = [sum(map(bool, row.cells)) for row in rows]
    usual = [sum(map(column_names.is_usual, filter(None, row.cells))) for row in rows]
    candidates = [index for index in range(len(rows)) if filled[index] > max(filled[:index], default=0)]
    best = max(candidates, key=usual.__getitem__)
    if usual[best] and (filled[best] > 1 or filled[best] == max(filled) or not best):
        return best
    start = next(index for index in candidates if filled[index] * 2 > max(filled))
    # A title can be as wide as the headings, which then follow it at once.
    after = start + 1
    if not usual[start] and after < len(rows) and 2 * usual[after] >= filled[after] == max(filled):
        return after
    return start


def split_headings(
    rows: list[TableRow], source: TableSource, lone: bool, report: Report
) -> tuple[TableRow, list[TableRow]]:
    """The headings and the rows under them. A first row that reads like a card is not taken for headings."""
    start = heading_index(rows)
    head, body = rows[start], rows[start + 1 :]
    at, usual = source.at(head.line, head.number), any(map(column_names.is_usual, head.cells))
    words = re.split("[，；、 ]+", head.first)
    if not usual and sum(map(bool, head.cells)) == 1 and sum(map(column_names.is_usual, words)) > 1:
        hint = 'put a plain comma, a semicolon or a tab between cells; "，" and spaces are part of the text'
        raise Problem("headings", f'the headings "{head.first[:40]}" are all in one cell', hint, at)
    below = {pair for row in body[:LOOK_AHEAD] if row.cells != head.cells for pair in enumerate(row.cells)}
    like_values = [
        cell
        for index, cell in enumerate(head.cells)
        if cell and (_is_value(cell) or (index, cell) in below or (lone and _is_sentence(cell)))
    ]
    if like_values and not usual:
        message = f'there is no row of headings: this one looks like a card, with "{like_values[0][:40]}"'
        if not lone:
            raise Problem("headings", message, _ADD_HEADINGS, at)
        report.warning("no-heading", f"{message}, so every row is a card", at, hint=_ADD_HEADINGS)
        return _made_up_headings(rows), rows
    if like_values or not usual:
        message = f'the row that starts "{head.first[:40]}" is taken for the headings'
        report.note("headings", message, at, hint=f"if it is a card, {_ADD_HEADINGS}")
    if start:
        cells = [f'"{cell[:30]}"' for row in rows[:start] for cell in row.cells if cell]
        above = ", ".join(cells[:6]) + (f" and {len(cells) - 6} more" if len(cells) > 6 else "")
        message = f"the headings are in row {head.number}; left out above them: {above}"
        report.note("title-rows", message, source.at(*rows[0][:2]))
    return head, body


def _is_value(cell: str) -> bool:
    return is_number(cell) or len(cell) > 50 or cell[-1] in "。！!"


def _is_sentence(cell: str) -> bool:
    return cell.endswith(".") and cell.count(" ") > 1


def _made_up_headings(rows: list[TableRow]) -> TableRow:
    """Each column's letter; but a first column of short words is the cards' names."""
    letters = [column_name(index) for index in range(max(len(row.cells) for row in rows))]
    firsts = [row.cell(0) for row in rows]
    if all(0 < len(cell) <= 30 and not is_number(cell) and not _is_sentence(cell) for cell in firsts):
        letters[0] = "name"
    return TableRow(rows[0].line, rows[0].number, letters)


def name_columns(
    head: TableRow, source: TableSource, lone: bool, report: Report
) -> tuple[dict[str, int], dict[str, str]]:
    """Each column by its field's name, and the headings that were typed otherwise."""
    columns: dict[str, int] = {}
    headings = {}
    typed = [" ".join(cell.translate(_INVISIBLE).split()) for cell in head.cells]
    taken, numbers = set(map(str.lower, typed)), dict[str, int]()
    for index, heading in enumerate(typed):
        key = heading.lower()
        if key.replace(" ", "_") in column_names.RESERVED:
            key = key.replace(" ", "_")
        if key in columns:
            first, hint = column_name(columns[key]), "give each column a heading of its own"
            message = f'"{heading}" heads both column {first} and column {column_name(index)}'
            at = source.at(head.line, head.number, index)
            if not lone or column_names.is_setting(key):
                report.error("duplicate-key", message, at, hint=hint)
                continue
            numbers[key] = next(n for n in count(numbers.get(key, 1) + 1) if f"{key} {n}" not in taken)
            key, heading = f"{key} {numbers[key]}", f"{heading} {numbers[key]}"
            report.warning("duplicate-key", f'{message}, which is read as "{heading}"', at, hint=hint)
        if key:
            columns[key] = index
            if heading != key:
                headings[key] = heading
    return columns, headings


def report_unheaded(
    head: TableRow, body: list[TableRow], source: TableSource, lone: bool, report: Report
) -> None:
    """A lone file prints without such cells, unless they may be the rest of a text that lacks its quotes."""
    width = len(head.cells)
    gaps = [index for index, cell in enumerate(head.cells) if not cell]
    unheaded: dict[int, list[TableRow]] = {}
    for row in body:
        if gaps or len(row.cells) > width:
            for index in filter(row.cell, (*gaps, *range(width, len(row.cells)))):
                unheaded.setdefault(index, []).append(row)
    for index, (row, *more) in sorted(unheaded.items())[:10]:
        at = source.at(row.line, row.number, index)
        hint = f"give column {column_name(index)} a heading in row {head.number}, or clear it"
        message = f'"{row.cells[index][:40]}" is under no heading'
        if more:
            message += f", and so {'is' if len(more) == 1 else 'are'} {plural(len(more), 'more cell')}"
        if source.sheet is None and (index >= width or index in row.spaced):
            hint = f'a text that holds the separator goes in "double quotes"; or {hint}'
        elif lone:
            places = [source.at(one.line, one.number, index) for one in (row, *more)]
            report.add_merged(
                "warning", "no-heading", f"{message}; that column is left out", places, hint=hint
            )
            continue
        report.error("no-heading", message, at, hint=hint)
