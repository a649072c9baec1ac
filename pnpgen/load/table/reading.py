"""Turning the rows of a spreadsheet into entries."""

from collections.abc import Iterator, Mapping
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, plural
from pnpgen.load.entries import Entries, Entry
from pnpgen.load.formats.table_rows import TableRow, TableSource
from pnpgen.load.table.headings import LOOK_AHEAD, name_columns, report_unheaded, split_headings
from pnpgen.load.table.language_columns import translated_columns
from pnpgen.load.table.non_card_rows import card_rows
from pnpgen.load.table.row_warnings import (
    warn_of_second_tables,
    warn_of_short_rows,
    warn_of_split_texts,
    warn_of_stray_quotes,
)


class _RowSpans(Mapping[str, Span]):
    """Where a row's cells are, computed only when a message needs it."""

    __slots__ = ("_columns", "_line", "_number", "_source")

    def __init__(self, source: TableSource, columns: dict[str, int], row: TableRow) -> None:
        self._source, self._columns, self._line, self._number = source, columns, row.line, row.number

    def __getitem__(self, key: str) -> Span:
        return self._source.at(self._line, self._number, self._columns[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)


def entries_of_table(
    rows: list[TableRow], source: TableSource, languages: list[str], lone: bool, report: Report
) -> Entries:
    if not rows:
        return Entries([], {}, is_table=True)
    if len(rows) * max(len(row.cells) for row in rows) > limits.VALUES_IN_A_FILE:
        raise Problem("limit", f"the sheet has over {limits.VALUES_IN_A_FILE:,} cells", at=Span(source.file))
    if len(rows) > limits.PIECES_IN_A_GAME + LOOK_AHEAD:
        raise Problem("limit", f"the sheet has over {limits.PIECES_IN_A_GAME:,} rows", at=Span(source.file))
    head, body = split_headings(rows, source, lone, report)
    columns, headings = name_columns(head, source, lone, report)
    report_unheaded(head, body, source, lone, report)
    body, short = card_rows(head, body, source, report), []
    warn_of_second_tables(body, source, report)
    if source.sheet is None:
        warn_of_stray_quotes(head, body, source, report)
        short = warn_of_short_rows(head, body, source, report)
        warn_of_split_texts(head, body, source, report)
    if not any(len(row.cells) == 1 for row in short):
        _note_lone_cells(body, source, report)
    translated = translated_columns(columns, languages, lone)
    field_of = {index: key for key, texts in translated.items() for index in texts.values()}
    places: dict[str, int] = {}
    for key, index in columns.items():
        places.setdefault(field_of.get(index, key), index)
    entries = Entries([], dict(_RowSpans(source, places, head)), is_table=True, headings=headings)
    entries.columns, entries.separator = {**places, **translated}, source.separator
    width = len(head.cells)
    for row in body:
        cells = row.cells if len(row.cells) >= width else row.cells + [""] * (width - len(row.cells))
        values: dict[str, Any] = {key: cells[index] for key, index in places.items()}
        for key, texts in translated.items():
            values[key] = {lang: cells[index] for lang, index in texts.items()}
        entries.rows.append(Entry(values, source.at(row.line, row.number), _RowSpans(source, places, row)))
    return entries


def _note_lone_cells(body: list[TableRow], source: TableSource, report: Report) -> None:
    """Among full rows, one with a single cell may be a section's title or a remark rather than a card."""
    filled = [len(row.cells) - row.cells.count("") for row in body]
    if 1 in filled and sum(count > 2 for count in filled) * 2 > len(body):
        row, more = body[filled.index(1)], filled.count(1) - 1
        message = f'this row holds only "{row.first[:40]}", and is taken for a card'
        message += f", like {plural(more, 'more row')}" if more else ""
        hint = "if it is a remark or a title, delete it, or give it a count of 0"
        places = [
            source.at(one.line, one.number) for one, cells in zip(body, filled, strict=True) if cells == 1
        ]
        report.add_merged("note", "lone-cell", message, places, hint=hint)
