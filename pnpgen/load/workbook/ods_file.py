"""The sheets of an OpenDocument workbook, which saves each cell's text as it is shown, beside its value."""

import re
from collections.abc import Iterator
from copy import copy
from functools import partial
from xml.etree.ElementTree import Element

from pnpgen.core.values import FormattedNumber
from pnpgen.load.formats.encoding import normalise
from pnpgen.load.formats.table_rows import TableRow
from pnpgen.load.workbook import ods_pictures
from pnpgen.load.workbook.archive import (
    UNSAVED,
    SheetContent,
    WorkbookArchive,
    Worksheet,
    attributes,
    broken_formula,
    local_name,
)
from pnpgen.load.workbook.number_formats import number_cell, show_number

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_SAVED = ("string-value", "value", "date-value", "time-value", "boolean-value")
_SAVED_NUMBER = re.compile(r"[-+]?\d{1,30}(\.\d+)?([eE][-+]?0?\d{1,2})?")
_LONG_DECIMAL = re.compile(r"(?=.{14})-?\d+[.,]\d{8,}")


def sheets(archive: WorkbookArchive) -> list[Worksheet]:
    found = []
    styles: dict[str, dict[str, str]] = {}
    reader = _OdsSheetReader(archive)
    for element in archive.elements("content.xml", "style", "table", "table-column", "table-row", "shapes"):
        style = styles.get(element.get(f"{_TABLE}style-name", ""), {})
        if element.tag == f"{_TABLE}table-row":
            reader.add_row(element, _size(element, style.get("row-height")))
        elif element.tag == f"{_TABLE}table-column":
            repeats = _times(element, f"{_TABLE}number-columns-repeated")
            reader.columns.extend(_size(element, style.get("column-width")), repeats)
        elif element.tag == f"{_TABLE}shapes":
            reader.shapes += element
        elif element.tag == f"{_TABLE}table":
            hidden = style.get("display") == "false"
            found.append(Worksheet(element.get(f"{_TABLE}name", ""), hidden, partial(copy, reader.finish())))
            reader = _OdsSheetReader(archive)
        elif name := element.get(f"{_STYLE}name"):
            styles[name] = {key: value for child in element for key, value in attributes(child).items()}
    return found


class _OdsSheetReader:
    def __init__(self, archive: WorkbookArchive) -> None:
        self.archive, self.sheet, self.number = archive, SheetContent(), 1
        self.rows, self.columns = ods_pictures.Axis(), ods_pictures.Axis()
        self.shapes: list[Element] = []
        """The shapes that are anchored to the page. They come before the rows that they lie over."""

    def add_row(self, row: Element, height: float) -> None:
        repeats = _times(row, f"{_TABLE}number-rows-repeated")
        if any(texts := _row(row, self.number, self.sheet, self.archive)):
            self.archive.charge(len(texts) * (repeats - 1), sum(map(len, texts)) * (repeats - 1))
            self.sheet.rows += [
                TableRow(each, each, texts.copy()) for each in range(self.number, self.number + repeats)
            ]
        self.rows.extend(height, repeats)
        self.number += repeats

    def finish(self) -> SheetContent:
        for shape in self.shapes:
            self.sheet.floating += ods_pictures.on_page(shape, self.rows, self.columns)
        return self.sheet


def _size(element: Element, length: str | None) -> float:
    """Return the height of a row or the width of a column, which is 0 while it is hidden."""
    return ods_pictures.points(length) if element.get(f"{_TABLE}visibility", "visible") == "visible" else 0


def _times(element: Element, attribute: str) -> int:
    return min(max(1, int(element.get(attribute, 1))), 10**12)


def _row(row: Element, number: int, sheet: SheetContent, archive: WorkbookArchive) -> list[str]:
    texts: list[str] = []
    column = 0
    for cell in row:
        repeats = _times(cell, f"{_TABLE}number-columns-repeated")
        lines = [
            "".join(_pieces(child, archive)) for child in cell if child.tag in (f"{_TEXT}p", f"{_TEXT}h")
        ]
        saved = next((value for name in _SAVED if (value := cell.get(_OFFICE + name)) is not None), None)
        text = _with_value(normalise("\n".join(lines) if lines else saved or "").strip(), cell)
        if cell.get(_CALC_TYPE) == "error":
            sheet.problems.append((number, column, broken_formula(text)))
        elif f"{_TABLE}formula" in cell.attrib and not lines and saved is None:
            sheet.problems.append((number, column, UNSAVED))
        for shape in cell if len(cell) > len(lines) else ():
            sheet.floating += ods_pictures.in_cell(shape, number, column)
        if (text or type(text) is FormattedNumber) and local_name(cell.tag) == "table-cell":
            archive.charge(column + repeats - len(texts), len(text) * repeats)
            texts += [""] * (column - len(texts)) + [text] * repeats
            if (height := _times(cell, f"{_TABLE}number-rows-spanned")) > 1:
                sheet.merged.append((column, number, number + height - 1))
        column += repeats
    return texts


def _with_value(text: str, cell: Element) -> str:
    """Join a cell's text to its number, and give a truth value in English, as an xlsx workbook does."""
    kind = cell.get(f"{_OFFICE}value-type")
    if kind == "boolean" and text.isalpha() and text.isupper():
        return "FALSE" if cell.get(f"{_OFFICE}boolean-value") in ("false", "0") else "TRUE"
    saved = cell.get(f"{_OFFICE}value", "")
    if kind not in ("float", "percentage", "currency") or not _SAVED_NUMBER.fullmatch(saved):
        return text
    if _LONG_DECIMAL.fullmatch(text) and text.replace(",", ".") == saved:
        # A cell with no format is saved with all 15 digits, however few of them its column shows.
        text = show_number(saved, "", False)[0].replace(".", "," if "," in text else ".")
    return text if text == saved and text.isdecimal() else number_cell(text, saved)


def _pieces(element: Element, archive: WorkbookArchive) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}s":
            spaces = _times(child, f"{_TEXT}c")
            archive.charge(0, spaces)
            yield " " * spaces
        elif child.tag in (f"{_TEXT}tab", f"{_TEXT}line-break"):
            yield "\t" if child.tag == f"{_TEXT}tab" else "\n"
        elif child.tag.startswith(_TEXT):
            yield from _pieces(child, archive)
        yield child.tail or ""
