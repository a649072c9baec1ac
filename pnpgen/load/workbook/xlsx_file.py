"""The sheets of an Excel workbook."""

import re
from bisect import bisect_left
from functools import lru_cache, partial
from xml.etree.ElementTree import Element

from pnpgen.core.values import FormattedNumber
from pnpgen.load.formats.encoding import normalise
from pnpgen.load.formats.table_rows import TableRow
from pnpgen.load.workbook.archive import (
    NO_PICTURE,
    UNSAVED,
    CellProblem,
    SheetContent,
    WorkbookArchive,
    Worksheet,
    attributes,
    broken_formula,
    local_name,
)
from pnpgen.load.workbook.cell_pictures import CellPictures, unpack
from pnpgen.load.workbook.date_formats import UnknownFormat
from pnpgen.load.workbook.number_formats import BUILT_IN, number_cell, show_number, show_text

_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f]|005[Ff])_")
_PICTURE_FORMULA = re.compile(r'(?:=|_xlfn\.)*(?:DISPIMG\("([^"]*)"|IMAGE\()')


def sheets(archive: WorkbookArchive) -> list[Worksheet]:
    main = dict(archive.links("").values()).get("officeDocument", "xl/workbook.xml")
    links = archive.links(main)
    book = _XlsxSheetReader(archive, dict(links.values()))
    found = []
    for element in archive.elements(main, "sheet", "fileVersion", "workbookPr", "calcPr"):
        given = attributes(element)
        if local_name(element.tag) != "sheet":
            book.pictures.saved_by_calc |= given.get("appName") == "Calc"
            book.from_1904 |= given.get("date1904") in ("1", "true")
            book.asks_for_calculation |= given.get("fullCalcOnLoad") in ("1", "true")
        elif links[given["id"]][0] == "worksheet":
            read = partial(book.read, links[given["id"]][1])
            found.append(Worksheet(given["name"], given.get("state", "visible") != "visible", read))
    return found


def _formats(archive: WorkbookArchive, part: str) -> list[str]:
    """Return the number format of each cell style.

    An unknown built-in one is given by its number, in brackets.
    """
    codes, used = dict(BUILT_IN), []
    for group in archive.elements(part, "numFmts", "cellXfs"):
        if local_name(group.tag) == "numFmts":
            codes.update((int(item.attrib["numFmtId"]), item.get("formatCode", "")) for item in group)
        else:
            used = [int(style.get("numFmtId") or 0) for style in group]
    return [codes.get(number, f"[{number}]") for number in used]


def _text(item: Element) -> str:
    """Return a string's text, without the phonetic guides that may come with it."""
    runs = (part for child in item if local_name(child.tag) != "rPh" for part in child.iter())
    return _unescaped("".join(part.text or "" for part in runs if local_name(part.tag) == "t"))


def _unescaped(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return normalise(text).strip()


@lru_cache(maxsize=1024)
def _column(name: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", name):
        raise ValueError(name)
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name))) - 1


class _XlsxSheetReader:
    def __init__(self, archive: WorkbookArchive, parts: dict[str, str]) -> None:
        self.archive = archive
        strings = archive.elements(parts["sharedStrings"], "si") if "sharedStrings" in parts else ()
        self.strings = [_text(item) for item in strings]
        self.formats = _formats(archive, parts["styles"]) if "styles" in parts else []
        self.pictures = CellPictures(archive, parts)
        self.from_1904 = self.asks_for_calculation = False

    def read(self, part: str) -> SheetContent:
        sheet, number = SheetContent(), 0
        heights: dict[int, float] = {}
        merged: list[tuple[range, range]] = []
        formulas: dict[tuple[int, int], bool] = {}  # whether each one's saved value is 0
        for row in self.archive.elements(part, "row", "mergeCell"):
            if "ref" in row.attrib:
                if found := re.fullmatch(r"([A-Z]+)(\d+):([A-Z]+)(\d+)", row.attrib["ref"]):
                    left, top = _column(found[1]), int(found[2])
                    right, bottom = _column(found[3]), int(found[4])
                    sheet.merged.append((left, top, bottom))
                    merged.append((range(top, bottom + 1), range(left, right + 1)))
                continue
            number, column = int(row.get("r") or number + 1), -1
            if height := row.get("ht"):
                heights[number] = float(height)
            cells: list[str] = []
            for cell in row:
                place = cell.get("r")
                column = _column(place.rstrip("0123456789")) if place else column + 1
                if not len(cell):
                    continue
                parts = {local_name(child.tag): child for child in cell}
                text, problem = self.cell_text(cell, parts)
                if problem:
                    sheet.problems.append((number, column, problem))
                if "f" in parts and "v" in parts:
                    formulas[number, column] = parts["v"].text == "0"
                if text or type(text) is FormattedNumber:
                    self.archive.charge(max(1, column + 1 - len(cells)), len(text))
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = text
            if any(cells):
                sheet.rows.append(TableRow(number, number, cells))
        self.clear_covered(sheet, merged)
        sheet.floating = self.pictures.floating(part, heights)
        # A program that cannot calculate saves 0 for each formula, and asks the spreadsheet to calculate.
        if self.asks_for_calculation and all(formulas.values()):
            sheet.problems += [(*cell, UNSAVED) for cell in formulas]
        return sheet

    def clear_covered(self, sheet: SheetContent, merged: list[tuple[range, range]]) -> None:
        """Blank the cells that a merged cell covers, which may still hold text that is not shown."""
        numbers = [row.number for row in sheet.rows]
        for rows, columns in merged:
            for row in sheet.rows[bisect_left(numbers, rows.start) : bisect_left(numbers, rows.stop)]:
                first = columns.start + 1 if row.number == rows.start else columns.start
                covered = range(first, min(columns.stop, len(row.cells)))
                self.archive.charge(max(1, len(covered)), 0)
                for column in covered:
                    row.cells[column] = ""
        sheet.rows = [row for row in sheet.rows if any(row.cells)]

    def cell_text(self, cell: Element, parts: dict[str, Element]) -> tuple[str, CellProblem | None]:
        kind, style = cell.get("t") or "n", int(cell.get("s") or 0)
        code = self.formats[style] if style < len(self.formats) else ""
        value = parts["v"].text or "" if "v" in parts else ""
        if part := "vm" in cell.attrib and self.pictures.excel.get(cell.attrib["vm"]):
            return self.picture(part)
        if "f" in parts and (call := _PICTURE_FORMULA.match(parts["f"].text or value)):
            return self.picture(self.pictures.wps.get(call[1]))
        if "is" in parts:
            return show_text(_text(parts["is"]), code), None
        if not value:
            return "", UNSAVED if "f" in parts and (kind != "str" or "v" not in parts) else None
        if kind == "b":
            return "FALSE" if value in ("0", "false") else "TRUE", None
        if kind == "e":
            return value, broken_formula(value)
        if kind != "n":
            return show_text(self.strings[int(value)] if kind == "s" else _unescaped(value), code), None
        plain, _ = show_number(value, "", False)
        try:
            shown, is_date = show_number(value, code, self.from_1904)
        except UnknownFormat:
            message = f'the number format {code[:60]} is not understood, so the cell is read as "{plain}"'
            hint = "give the cell a simpler format, or type what it should show as text"
            return number_cell(plain, value), CellProblem("warning", "number-format", message, hint)
        return shown if is_date else number_cell(shown, value), None

    def picture(self, part: str | None) -> tuple[str, CellProblem | None]:
        name = unpack(self.archive, part)
        return name or "", None if name else NO_PICTURE
