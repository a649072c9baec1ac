"""A spreadsheet as rows of text, whichever kind of file it came from."""

from itertools import zip_longest
from typing import NamedTuple

from pnpgen.core.diagnostics import Span
from pnpgen.reading.columns import is_number


class TableRow(NamedTuple):
    """A row that is not blank. In a text file, a cell of several lines puts `line` ahead of `number`."""

    line: int
    number: int
    cells: list[str]
    spaced: tuple[int, ...] = ()
    """The cells that were typed with a space before them, in a file where most cells have none."""

    @property
    def first(self) -> str:
        return next(filter(None, self.cells))

    @property
    def filled(self) -> int:
        """How many of its cells are not blank."""
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def put(self, column: int, text: str) -> None:
        self.cells.extend([""] * (column + 1 - len(self.cells)))
        self.cells[column] = text


class TableSource(NamedTuple):
    """A text file, or one sheet of a workbook."""

    file: str
    sheet: str | None = None
    separator: str = ""
    spaces_are_rare: bool = False
    """Whether a space after the separator marks it as part of a sentence."""

    def at(self, line: int, number: int, column: int | None = None) -> Span:
        if self.sheet is None and column is None:
            return Span(self.file, line)
        sheet = "" if self.sheet is None else f'sheet "{self.sheet}", '
        place = f"{sheet}row {number}" + ("" if column is None else f", column {column_name(column)}")
        return Span(self.file, line, place)


def number_columns(rows: list[TableRow]) -> list[int]:
    """Return the columns in which the first rows have numbers, and nothing else."""
    columns = (list(filter(None, cells)) for cells in zip_longest(*(row.cells for row in rows[:30])))
    return [index for index, cells in enumerate(columns) if len(cells) > 1 and all(map(is_number, cells))]


def column_name(column: int) -> str:
    """Return a column's name: 0 is A, and 26 is AA."""
    return (column_name(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
