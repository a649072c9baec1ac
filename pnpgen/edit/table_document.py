"""Changing the rows and cells of a CSV or TSV file."""

import re
from collections.abc import Iterator, Sequence

from pnpgen.edit.source_text import SourceText, Splice
from pnpgen.edit.values import Steps, Values, texts_in
from pnpgen.load.cards import Entries

_SEPARATORS = "\t;,|"

Cell = tuple[int, int]
"""Where a cell starts and ends, with its quotes but without the spaces round it."""


class TableDocument:
    """Makes the splices that change a table's cards. A card is known by its index among the entries."""

    def __init__(self, source: SourceText, entries: Entries) -> None:
        self._source, self._entries = source, entries
        self._separator = entries.separator
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", source.text))]
        end = re.escape(entries.separator)
        self._cell = re.compile(rf' *(?:("(?:[^"]+|"")*+") *|((?:"[^"\n]*")?[^{end}\n]*))({end}|\n|\Z)')
        self._columns: dict[Steps, int] = {}
        for key, column in entries.columns.items():
            if isinstance(column, int):
                self._columns[key,] = column
            else:
                self._columns |= {(key, lang): index for lang, index in column.items()}
        self._headings = self._cells(next(iter(entries.keys.values())).line)

    def is_shared(self, card: int, steps: Steps) -> bool:
        return False

    def needed_by_others(self, *cards: int) -> int | None:
        return None

    def update(self, card: int, new: Values) -> Iterator[Splice]:
        cells, old = self._row(card), dict(texts_in(self._entries.rows[card].values))
        beyond: dict[int, str] = {}
        for steps, text in texts_in(new):
            if text == old.get(steps, ""):
                continue
            if steps not in self._columns:
                yield from self._new_column(str(steps[0]), card)
            column = self._columns.get(steps, len(self._headings))
            if column < len(cells):
                yield Splice(*cells[column], self._written(text, cells[column]))
            else:
                beyond[column] = self._written(text, cells[-1])
        if beyond:
            added = (beyond.get(column, "") for column in range(len(cells), max(beyond) + 1))
            yield self._after(cells, "".join(self._between + text for text in added))

    def excerpt(self, card: int) -> str:
        start, end = self._lines(self._row(card))
        return self._source.text[start:end]

    def insert(self, index: int, excerpt: str) -> Iterator[Splice]:
        if index:
            yield self._after(self._row(index - 1), "\n" + excerpt)
        else:
            start = self._lines(self._row(0))[0]
            yield Splice(start, start, excerpt + "\n")

    def append(self, values: Values) -> Iterator[Splice]:
        last, texts = self._row(-1), [""] * len(self._headings)
        for steps, text in texts_in(values):
            column = self._columns[steps]
            texts[column] = self._written(text, last[min(column, len(last) - 1)])
        yield self._after(last, "\n" + self._between.join(texts))

    def remove(self, *cards: int) -> Iterator[Splice]:
        for card in cards:
            start, end = self._lines(self._row(card))
            yield Splice(start - 1, end) if start else Splice(0, end + 1)

    def add_columns(self, headings: Sequence[str], text: str) -> Iterator[Splice]:
        """Add columns after the others, with `text` in each of their cells."""
        rows = [self._headings, *map(self._row, range(len(self._entries.rows)))]
        width = max(map(len, rows))
        for cells in rows:
            texts = headings if cells is self._headings else [text] * len(headings)
            written = [""] * (width - len(cells)) + [self._written(one, cells[-1]) for one in texts]
            yield self._after(cells, "".join(self._between + one for one in written))

    def rename_columns(self, key: str, name: str) -> Iterator[Splice]:
        """Head a field's columns with another name. Those of its translations keep their endings."""
        for steps, column in self._columns.items():
            if steps[0] == key:
                cell = self._headings[column]
                heading = " ".join(self._source.text[slice(*cell)].strip('"').replace('""', '"').split())
                yield Splice(*cell, self._written(name + (heading[len(key) :] if steps[1:] else ""), cell))

    def remove_columns(self, key: str) -> Iterator[Splice]:
        gone = {column for steps, column in self._columns.items() if steps[0] == key}
        for cells in (self._headings, *map(self._row, range(len(self._entries.rows)))):
            first_kept = min(set(range(len(cells))) - gone, default=len(cells) - 1)
            yield Splice(cells[0][0], cells[first_kept][0])
            for column in gone & set(range(first_kept + 1, len(cells))):
                yield Splice(cells[column - 1][1], cells[column][1])

    @property
    def _between(self) -> str:
        """The separator to write. A file of one column has none of its own, and gets a comma."""
        return self._separator if self._separator.isprintable() or self._separator == "\t" else ","

    def _new_column(self, heading: str, card: int) -> Iterator[Splice]:
        """Add a heading after the others, and an empty cell under it in every full row but this card's."""
        yield self._after(self._headings, self._between + self._written(heading, self._headings[-1]))
        for index in range(len(self._entries.rows)):
            if index != card and len(cells := self._row(index)) == len(self._headings):
                yield self._after(cells, self._between)

    def _written(self, text: str, like: Cell) -> str:
        special = '"\n' + (self._separator if len(self._headings) > 1 else _SEPARATORS)
        if self._source.text.startswith('"', *like) or any(char in text for char in special):
            return '"{}"'.format(text.replace('"', '""'))
        return text

    def _row(self, card: int) -> list[Cell]:
        return self._cells(self._entries.rows[card].at.line)

    def _cells(self, line: int | None) -> list[Cell]:
        cells = []
        for found in self._cell.finditer(self._source.text, self._line_starts[(line or 1) - 1]):
            start = found.start(1 if found[1] else 2)
            cells.append((start, start + len(found[1] or found[2].rstrip(" "))))
            if found[3] != self._separator:
                break
        return cells

    def _lines(self, cells: list[Cell]) -> tuple[int, int]:
        return self._source.line_start(cells[0][0]), self._source.line_end(cells[-1][1])

    def _after(self, cells: list[Cell], text: str) -> Splice:
        end = self._lines(cells)[1]
        return Splice(end, end, text)
