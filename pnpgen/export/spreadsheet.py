"""CSV files that a spreadsheet shows as they were written."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_SAFE_CELL = re.compile(rf"|0|[1-9][0-9]{{0,10}}|(?!(true|false)$|({_MONTH})[a-z]*\W*\d)[^\W\d].*", re.I)
_MAX_LITERAL = 250  # characters of text within a formula


def csv_file(rows: Iterable[Sequence[object]]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    # Without the byte order mark, Excel reads the file in the system's legacy encoding.
    return table.getvalue().encode("utf-8-sig", "replace")


def text_cell(text: str) -> str:
    """Return a cell that a spreadsheet shows as `text`, and does not read as a date, number or formula."""
    if _SAFE_CELL.fullmatch(text):
        return text
    return f"'{text}" if len(text) > _MAX_LITERAL else '="{}"'.format(text.replace('"', '""'))


def path_cell(name: str) -> str:
    return f"./{name}" if name.startswith(("=", "+", "-", "@")) else name
