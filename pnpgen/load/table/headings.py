"""Finding a table's row of headings, and naming its columns."""

import re
from itertools import count
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Report, plural
from pnpgen.load.formats.table_rows import TableRow, TableSource, column_name
from pnpgen.load.table.joined_headings import with_row_above, with_row_below
from pnpgen.load.table.later_tables import later_headings
from pnpgen.load.table.options import TableOptions
from pnpgen.reading import column_names
from pnpgen.reading.columns import Column, is_number, is_picture_name, is_sentence, text_length
from pnpgen.reading.role_headings import is_role_heading

LOOK_AHEAD = 30  # rows among which the headings are looked for
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_ADD_HEADINGS = "add a row above the cards that names each column, such as name, count, text"


def has_headings(rows: list[TableRow]) -> bool:
    """Tell whether rows start as a table of cards does, rather than as a page of notes."""
    wide = (row for row in rows[:LOOK_AHEAD] if sum(map(bool, row.cells)) > 1)
    return any(column_names.is_usual(cell) for row in wide for cell in row.cells)


def heading_index(rows: list[TableRow]) -> int:
    """Find the row of headings.

    Rows above the headings are narrower than they are, and have fewer of the usual names.
    """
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


class Headed(NamedTuple):
    """A table's rows, divided at its headings."""

    above: list[TableRow]
    head: TableRow
    body: list[TableRow]


def split_headings(
    rows: list[TableRow], source: TableSource, options: TableOptions, report: Report
) -> Headed:
    """Divide the rows at the headings. A first row that reads like a card is not taken for headings."""
    start = heading_index(rows)
    table = Headed(rows[:start], rows[start], rows[start + 1 :])
    head, at = table.head, source.at(table.head.line, table.head.number)
    usual = any(map(column_names.is_usual, head.cells))
    words = re.split("[，；、 ]+", head.first)
    if not usual and head.filled == 1 and sum(map(column_names.is_usual, words)) > 1:
        hint = 'put a plain comma, a semicolon or a tab between cells; "，" and spaces are part of the text'
        raise Problem("headings", f'the headings "{head.first[:40]}" are all in one cell', hint, at)
    like_values, like_headings = _first_row_evidence(table, options.lone)
    if len(like_values) >= like_headings:
        if like_values and not usual:
            message = f'there is no row of headings: this one looks like a card, with "{like_values[0][:40]}"'
            if not options.forgiving:
                raise Problem("headings", message, _ADD_HEADINGS, at)
            report.warning("no-heading", f"{message}, so every row is a card", at, hint=_ADD_HEADINGS)
            return Headed([], _made_up_headings(rows), rows)
        if not options.titles:
            message = f'the row that starts "{head.first[:40]}" is taken for the headings'
            report.note("headings", message, at, hint=f"if it is a card, {_ADD_HEADINGS}")
    return _with_two_rows_joined(table) if options.rows == "cards" else table


def _first_row_evidence(table: Headed, lone: bool) -> tuple[list[str], int]:
    """Return the cells that look like values of their columns, and how many look like headings instead."""
    body = [row for row in table.body[:LOOK_AHEAD] if row.cells != table.head.cells]
    like_values, like_headings = [], 0
    for index, cell in enumerate(table.head.cells):
        column = Column(cell, [row.cell(index) for row in body])
        if cell and (_is_value(cell) or cell in column.texts or (lone and _is_sentence(cell))):
            like_values.append(cell)
        elif cell:
            like_headings += _stands_out(cell, column)
    only_repeated = like_values and not any(map(_is_value, like_values))
    if only_repeated and later_headings(table.head, table.body[: 10 * LOOK_AHEAD]).sure:
        return [], 1  # its cells come again only as the headings of another table
    return like_values, like_headings


def _stands_out(cell: str, column: Column) -> bool:
    """Tell whether a cell is a usual heading, or a word above numbers, pictures, kinds or long texts."""
    if column_names.is_usual(cell) or is_role_heading(cell):
        return True
    if column.is_prose:
        return 2 * text_length(cell) < column.typical_length and not is_sentence(cell)
    is_word = len(cell.encode()) > 1 and not is_picture_name(cell)
    return is_word and (column.is_numbers or column.is_pictures or column.is_kinds)


def _with_two_rows_joined(table: Headed) -> Headed:
    above, head, body = table
    if above and (joined := with_row_above(above[-1], head)):
        return Headed(above[:-1], joined, body)
    if len(body) > 1 and (joined := with_row_below(head, body[0])):
        return Headed(above, joined, body[1:])
    return table


def _is_value(cell: str) -> bool:
    return is_number(cell) or len(cell) > 50 or cell[-1] in "。！!"


def _is_sentence(cell: str) -> bool:
    return cell.endswith(".") and cell.count(" ") > 1


def _made_up_headings(rows: list[TableRow]) -> TableRow:
    """Make headings of the columns' letters. A first column of short words is called `name`."""
    letters = [column_name(index) for index in range(max(len(row.cells) for row in rows))]
    firsts = [row.cell(0) for row in rows]
    if all(0 < len(cell) <= 30 and not is_number(cell) and not _is_sentence(cell) for cell in firsts):
        letters[0] = "name"
    return TableRow(rows[0].line, rows[0].number, letters)


def name_columns(
    head: TableRow, source: TableSource, forgiving: bool, report: Report
) -> tuple[dict[str, int], dict[str, str]]:
    """Return each column by its field's name, and the headings that were typed otherwise."""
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
            if not forgiving or column_names.is_setting(key):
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
    head: TableRow, body: list[TableRow], source: TableSource, forgiving: bool, report: Report
) -> None:
    """Report cells under no heading. They are forgiven unless they may be the rest of an unquoted text."""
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
        elif forgiving:
            places = [source.at(one.line, one.number, index) for one in (row, *more)]
            report.add_merged(
                "warning", "no-heading", f"{message}; that column is left out", places, hint=hint
            )
            continue
        report.error("no-heading", message, at, hint=hint)
