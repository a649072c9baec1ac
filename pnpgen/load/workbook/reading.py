"""Reading the sheet of cards from an xlsx or ods workbook.

Cells are read from the XML as the spreadsheet shows them. A reader of bare values would turn `010`
into 10 and 50% into 0.5, and would give a broken or unsaved formula as a blank.
"""

import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from pnpgen.core.diagnostics import Problem, Report, Severity, Span, did_you_mean, plural
from pnpgen.load.formats.garbled_text import is_garbled, warn_of_garbled_text
from pnpgen.load.formats.table_rows import TableRow, TableSource
from pnpgen.load.table.card_sheets import holds_cards
from pnpgen.load.table.headings import has_headings, heading_index
from pnpgen.load.workbook import ods_file, xlsx_file
from pnpgen.load.workbook.archive import NO_PICTURE, SheetContent, WorkbookArchive
from pnpgen.load.workbook.cell_pictures import unpack
from pnpgen.model.lone_options import how_to_set
from pnpgen.reading.column_names import is_setting

_CARD_SHEETS = ("cards", "deck", "卡牌", "牌")


class Workbook:
    """An xlsx or ods file. Making one, and reading from it, may raise `Problem`."""

    def __init__(self, data: bytes, file: str) -> None:
        self._file = file
        with self._reading():
            self._archive = WorkbookArchive(data)
            reader = ods_file if "content.xml" in self._archive.parts else xlsx_file
            self._sheets = reader.sheets(self._archive)
        self._contents: dict[str, SheetContent] = {}

    @property
    def pictures(self) -> dict[str, Path]:
        """The pictures of the sheets that have been read, by the names that their cells hold."""
        return {path.name: path for path in self._archive.pictures.values()}

    @property
    def sheet_names(self) -> list[str]:
        return [sheet.name for sheet in self._sheets]

    def card_sheets(self) -> list[str]:
        """List the visible sheets that look like tables of cards or, if none does, that are not empty."""
        rows = {sheet.name: self._content(sheet.name).rows for sheet in self._sheets if not sheet.hidden}
        return [name for name in rows if has_headings(rows[name])] or [name for name in rows if rows[name]]

    def tabs_of_cards(self) -> list[str]:
        """List the visible sheets that have headings above cards, and not notes, sums or settings."""
        rows = {sheet.name: self._content(sheet.name).rows for sheet in self._sheets if not sheet.hidden}
        return [name for name in rows if len(rows[name]) > 1 and holds_cards(name, rows[name])]

    def headings(self, name: str) -> list[str]:
        """List a sheet's headings, in lower case."""
        rows = self._content(name).rows
        return [" ".join(cell.lower().split()) for cell in rows[heading_index(rows)].cells] if rows else []

    def is_empty(self, name: str) -> bool:
        """Tell whether a sheet that has been read has nothing in it."""
        return name in self._contents and not self._contents[name].rows

    def likely_sheets(self, component: str) -> list[str]:
        """List the sheet that is called as the component or as cards are, or else each table of cards."""
        return self._named([component, *_CARD_SHEETS]) or self.card_sheets()

    def _named(self, names: list[str]) -> list[str]:
        by_name = {name.strip().lower(): name for name in reversed(self.sheet_names)}
        return [by_name[key] for name in names if (key := name.strip().lower()) in by_name][:1]

    def choose_sheet(self, wanted: str | None, component: str, lone: bool, report: Report) -> str:
        """Choose the sheet that is `wanted` or, with none named, the one that holds the cards."""
        if wanted is not None:
            if not (named := self._named([wanted])):
                message = f'{self._file} has no sheet "{wanted}"'
                raise Problem("sheet", message, did_you_mean(wanted, self.sheet_names))
            return named[0]
        hint = f"to choose one, {how_to_set('sheet', 'NAME', lone)}"
        if len(likely := self.likely_sheets(component)) > 1:
            raise Problem("sheet", f"{self._file} has several sheets: {', '.join(likely)}", hint)
        if lone:
            hint += f'; to print them all, make a game: pnpgen new NAME --from "{self._file}"'
        chosen = "".join(likely)
        if others := [name for name in self.sheet_names if name != chosen and not self.is_empty(name)]:
            message = f'the cards are from sheet "{chosen}", not {", ".join(others)}'
            report.note("sheet", message, Span(self._file), hint=hint)
        return chosen

    def read(self, name: str, report: Report) -> tuple[list[TableRow], TableSource]:
        content, source = self._content(name), TableSource(self._file, name)
        with self._reading():
            _place_floating(content, self._archive, source, report)
            _fill_merged(content, self._archive)
        _report_problems(content, source, report)
        return content.rows, source

    def _content(self, name: str) -> SheetContent:
        if name not in self._contents:
            with self._reading():
                read = (sheet.read() for sheet in self._sheets if sheet.name == name)
                self._contents[name] = next(read, SheetContent())
        return self._contents[name]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            problem.at = Span(self._file)
            raise
        except (BadZipFile, zlib.error, ParseError, LookupError, ValueError, RuntimeError, OSError, EOFError):
            hint = "open it in a spreadsheet program, and save it again as .xlsx, .ods or .csv"
            message = "this workbook is damaged, or is not xlsx or ods"
            raise Problem("workbook", message, hint, Span(self._file)) from None


def _report_problems(cells: SheetContent, source: TableSource, report: Report) -> None:
    errors = [found for found in cells.problems if found[2].severity == "error"]
    warnings = [found for found in cells.problems if found[2].severity != "error"]
    for number, column, (severity, code, message, hint) in errors[:100] + warnings:
        report.add(severity, code, message, source.at(number, number, column), hint=hint)
    if is_garbled("\n".join("\n".join(row.cells) for row in cells.rows)):
        texts = (
            (text, source.at(row.line, row.number, column))
            for row in cells.rows
            for column, text in enumerate(row.cells)
            if not text.isascii()
        )
        warn_of_garbled_text(texts, "cell", report)


def _fill_merged(cells: SheetContent, archive: WorkbookArchive) -> None:
    """Copy a cell that is merged down several rows into each, since it belongs to the card of each."""
    by_number = {row.number: row for row in cells.rows}
    for column, first, last in cells.merged:
        if first in by_number and (text := by_number[first].cell(column)):
            archive.charge(max(0, last - first), 0)
            for row in filter(None, map(by_number.get, range(first + 1, last + 1))):
                archive.charge(max(0, column - len(row.cells)), len(text))
                row.put(column, text)


def _place_floating(
    cells: SheetContent, archive: WorkbookArchive, source: TableSource, report: Report
) -> None:
    """Make each picture that lies alone over an empty cell of a card, under a heading, that cell's value.

    One above the headings is a logo. Any other is reported.
    """
    if not (cells.floating and cells.rows):
        return
    head, *body = cells.rows[heading_index(cells.rows) :]
    by_number = {row.number: row for row in body}
    claims, left = Counter(picture.cell for picture in cells.floating), []
    for cell, part in cells.floating:
        number, column = cell or (0, 0)
        row = by_number.get(number)
        free = row and claims[cell] == 1 and column >= 0 and head.cell(column) and not row.cell(column)
        if row and free and not is_setting(head.cell(column)):
            if name := unpack(archive, part):
                row.put(column, name)
            else:
                cells.problems.append((number, column, NO_PICTURE))
        elif cell is None or number > head.number or (number == head.number and cells.floating[1:]):
            left.append(number)
    if left:
        message = (
            f'sheet "{source.sheet}" has {plural(len(left), "picture")} in no empty cell of a card, left out'
        )
        hint = "to print one, fit it alone within an empty cell, in its card's row and under a heading"
        severity: Severity = "warning" if len(cells.floating) > 1 else "note"
        report.add(severity, "cell-picture", message, Span(source.file, left[0] or None), hint=hint)
