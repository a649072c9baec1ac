"""Turning the rows of a spreadsheet into entries."""

from collections.abc import Iterator, Mapping
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span
from pnpgen.load.entries import Entries, Entry
from pnpgen.load.formats.table_rows import TableRow, TableSource
from pnpgen.load.table.card_rows import card_tables
from pnpgen.load.table.headings import LOOK_AHEAD, name_columns
from pnpgen.load.table.language_columns import translated_columns
from pnpgen.load.table.options import TableOptions
from pnpgen.load.table.row_shapes import TableShape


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
    rows: list[TableRow], source: TableSource, options: TableOptions, report: Report
) -> Entries:
    """Make an entry of each row that is a card. Raises `Problem`."""
    entries = Entries([], {}, is_table=True, separator=source.separator)
    if not rows:
        return entries
    if len(rows) * max(len(row.cells) for row in rows) > limits.VALUES_IN_A_FILE:
        raise Problem("limit", f"the sheet has over {limits.VALUES_IN_A_FILE:,} cells", at=Span(source.file))
    if len(rows) > limits.PIECES_IN_A_GAME + LOOK_AHEAD:
        raise Problem("limit", f"the sheet has over {limits.PIECES_IN_A_GAME:,} rows", at=Span(source.file))
    tables, entries.left_out = card_tables(rows, source, options, report)
    entries.is_plain = len(tables) == 1
    for table in tables:
        _add_table(entries, table, _shared_keys(tables[0], table), source, options, report)
    return entries


def _shared_keys(first: TableShape, table: TableShape) -> dict[int, str]:
    """Give a later table's titles and copies the headings of the first's, so that each is one field."""
    if table is first:
        return {}
    pairs = ((first.title, table.title), (first.count, table.count))
    own = {cell.lower() for cell in table.head.cells}
    return {
        later: first.head.cells[earlier]
        for earlier, later in pairs
        if earlier is not None and later is not None and first.head.cells[earlier].lower() not in own
    }


def _add_table(
    entries: Entries,
    table: TableShape,
    renamed: dict[int, str],
    source: TableSource,
    options: TableOptions,
    report: Report,
) -> None:
    head = table.head._replace(cells=[renamed.get(at, cell) for at, cell in enumerate(table.head.cells)])
    columns, headings = name_columns(head, source, options.forgiving, report)
    translated = translated_columns(columns, list(options.languages), options.lone)
    field_of = {index: key for key, texts in translated.items() for index in texts.values()}
    places: dict[str, int] = {}
    for key, index in columns.items():
        places.setdefault(field_of.get(index, key), index)
    for key, at in _RowSpans(source, places, head).items():
        entries.keys.setdefault(key, at)
    entries.headings = headings | entries.headings
    entries.columns = entries.columns or {**places, **translated}
    width = len(head.cells)
    for row in table.body:
        cells = row.cells if len(row.cells) >= width else row.cells + [""] * (width - len(row.cells))
        values: dict[str, Any] = {key: cells[index] for key, index in places.items()}
        for key, texts in translated.items():
            values[key] = {lang: cells[index] for lang, index in texts.items()}
        entries.rows.append(Entry(values, source.at(row.line, row.number), _RowSpans(source, places, row)))
