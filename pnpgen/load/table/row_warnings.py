"""Warnings about a table's rows: too few cells, stray quotes and commas, and formulas."""

import re
from collections.abc import Iterator
from itertools import islice

from pnpgen.core.diagnostics import Report, plural
from pnpgen.core.lazy import lazy_pattern
from pnpgen.load.formats.table_rows import TableRow, TableSource, number_columns
from pnpgen.reading.columns import is_number

_ERROR = lazy_pattern(r"#(REF!|NAME\?|N/A|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_FORMULA = lazy_pattern(r'="[^"]*"$|=(?=\S).{0,200}?(?<![A-Za-z])(\$?[A-Z]{1,2}\$?[1-9]\d*\b|[A-Z]{2,20}\()')


def warn_of_short_rows(
    head: TableRow, body: list[TableRow], source: TableSource, report: Report
) -> list[TableRow]:
    """Warn of rows with too few cells, and return them.

    Many short rows mean that the file leaves out blank cells at the end.
    """
    width = max(index for index, cell in enumerate(head.cells) if cell) + 1
    short = [row for row in body if len(row.cells) < width]
    if not 0 < len(short) < len(body):
        return []
    full = [row for row in body if len(row.cells) >= width]
    if len(short) > min(len(full), max(2, len(full) // 3)):
        numbers = number_columns(full)
        short = [
            row
            for row in short
            if any(len(cell) > 3 and not is_number(cell) for i, cell in enumerate(row.cells) if i in numbers)
        ]
    hint = (
        "add the missing cells, even blank ones; or, if this line goes on from the one above,"
        ' put that whole text in "double quotes"'
    )
    for row in short:
        message = f'the row that starts "{row.first[:40]}" has {plural(len(row.cells), "cell")}, not {width}'
        report.warning("short-row", message, source.at(row.line, row.number), hint=hint)
    return short


def warn_of_split_texts(head: TableRow, body: list[TableRow], source: TableSource, report: Report) -> None:
    """Warn of a text that a separator has split.

    In `Draw 2, then pass` with no quotes, the space after the comma shows that it was part of a text.
    """
    if head.spaced:
        return
    hint = 'if they are one text, put it in "double quotes"; if not, delete the space between them'
    for row, index in _splits(body, len(head.cells)):
        message = (
            f'"{row.cells[index][:40]}" is under "{head.cells[index]}",'
            f' but looks like the rest of "{row.cells[index - 1][-40:]}"'
        )
        report.warning("split-text", message, source.at(row.line, row.number, index), hint=hint)


def _splits(body: list[TableRow], width: int) -> Iterator[tuple[TableRow, int]]:
    for row in body:
        if row.spaced and len(row.cells) >= width and not any(row.cells[width:]):  # others have an error
            texts = (i for i in row.spaced if i < width and not any(map(is_number, row.cells[i - 1 : i + 1])))
            yield from ((row, index) for index in islice(texts, 1))


def warn_of_stray_quotes(head: TableRow, body: list[TableRow], source: TableSource, report: Report) -> None:
    """Warn of a quote that makes one cell of several rows.

    A quote that opens a cell takes in every line up to the next quote, even where those are rows.
    """

    def separators(text: str) -> int:  # in a sentence, a space follows the comma
        return text.count(source.separator) - source.spaces_are_rare * text.count(f"{source.separator} ")

    for row in body if len(head.cells) > 1 else ():
        line = row.line
        for index, cell in enumerate(row.cells):
            if "\n" not in cell:
                continue
            lines = list(filter(str.strip, cell.split("\n")))
            widths = [separators(text) + 1 for text in lines]
            widths[0] += index
            widths[-1] += len(row.cells) - index - 1
            whole = sum(width == len(head.cells) for width in widths[1:])
            if separators(cell) and widths[0] == len(head.cells) and whole * 2 > len(lines) - 1:
                message = (
                    f'the quote before "{lines[0][:40]}" makes one cell of the next'
                    f' {plural(len(lines) - 1, "line")}, though "{lines[1][:40]}" looks like a row of its own'
                )
                hint = 'close the quote on this line; inside a quoted cell, write each quote twice: ""'
                report.warning("stray-quote", message, source.at(line, row.number, index), hint=hint)
            line += cell.count("\n")


def may_hold_formulas(text: str) -> bool:
    """Make a fast test of the whole file, so that most files need no test of each cell."""
    starts = {"#": "#[A-Z]", "=": r"=\S", ":": "Err:5"}
    return any(sign in text and re.search(start, text) for sign, start in starts.items())


def warn_of_formulas(rows: list[TableRow], source: TableSource, report: Report) -> None:
    """Warn of each formula or spreadsheet error.

    A text file keeps a spreadsheet's errors and formulas as words, which would be printed.
    """
    found = (
        (row, index, cell)
        for row in rows
        for index, cell in enumerate(row.cells)
        if cell.startswith(("#", "=", "Err:")) and (_ERROR.fullmatch(cell) or _FORMULA.match(cell))
    )
    for row, index, cell in found:
        if cell[0] == "=":
            kind, hint = "formula", "type its result, or save the sheet as xlsx"
        else:
            kind, hint = "error", "mend the formula in the spreadsheet, and save the file again"
        message = f'"{cell[:40]}" looks like a spreadsheet\'s {kind}, and would be printed as it stands'
        report.warning("formula", message, source.at(row.line, row.number, index), hint=hint)
