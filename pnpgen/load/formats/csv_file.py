"""Reading text whose cells are parted by commas, semicolons or tabs, whatever the file is called."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Span
from pnpgen.load.formats.table_rows import TableRow, TableSource
from pnpgen.reading.column_names import is_usual

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 60, 1 << 17


def parse_csv(text: str, file: str) -> tuple[list[TableRow], TableSource]:
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() - 1 :]
    else:
        separator = _separator(text[:_SAMPLE_CHARACTERS])
    if text.count(separator) + text.count("\n") > limits.VALUES_IN_A_FILE:
        raise Problem("limit", f"the file has over {limits.VALUES_IN_A_FILE:,} cells", at=Span(file))
    try:
        rows = _rows(_standard(text, separator))
    except (csv.Error, ValueError):
        rows = _rows(_lenient(text, separator, file))
    if spaced := _spaced(text, separator):
        rows = [row._replace(spaced=spaced[row.line]) if row.line in spaced else row for row in rows]
    first_line = text.lstrip().partition("\n")[0]
    return rows, TableSource(file, None, separator, separator in ",;" and f"{separator} " not in first_line)


def _spaced(text: str, separator: str) -> dict[int, tuple[int, ...]]:
    """Find, by line, the cells that follow a comma and a space as words in a sentence do.

    None is found if most cells do, since that is then the file's style.
    """
    if separator not in ",;":
        return {}
    unquoted = '"'.join(text.split('"')[::2])
    spaces = unquoted.count(f"{separator} ")
    if not spaces or spaces * 2 > unquoted.count(separator):
        return {}
    found = {}
    with suppress(csv.Error):
        for line, cells in _standard(text, separator, strict=False, skip_spaces=False):
            if any(cell.startswith(' "') for cell in cells):  # read this way, its quotes were missed
                continue
            if spaced := tuple(
                index
                for index, (before, cell) in enumerate(pairwise(cells), 1)
                if cell[:1] == " " and before[-1:].strip() and cell[-1] != " "
            ):
                found[line] = spaced
    return found


def _rows(records: Iterator[tuple[int, list[str]]]) -> list[TableRow]:
    rows = []
    for number, (line, typed) in enumerate(records, 1):
        cells = list(map(str.strip, typed))
        if any(cells):
            rows.append(TableRow(line, number, cells))
    return rows


def _standard(
    text: str, separator: str, strict: bool = True, skip_spaces: bool = True
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=skip_spaces, strict=strict)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _lenient(text: str, separator: str, file: str) -> Iterator[tuple[int, list[str]]]:
    """Read a file with hand-typed quotes: `"a" ,b` and `"Run," he said` are clear, but an open quote is not.

    The csv module would drop the quotes of the second, and accept the third.
    """
    end = re.escape(separator)
    cell = re.compile(rf'(?: *"((?:[^"]+|"")*+)" *|((?: *"[^"\n]*")?[^{end}\n]*))({end}|\n|\Z)')
    cells: list[str] = []
    first = line = 1
    for found in cell.finditer(text):
        quoted, bare, after = found.groups()
        if bare and bare.lstrip().startswith('"') and bare.count('"') % 2:
            hint = 'end the cell with a quote too; inside a quoted cell, write each quote twice: ""'
            raise Problem("csv", "a quote that opens a cell here is never closed", hint, Span(file, line))
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        line += found[0].count("\n")
        if after != separator:
            yield first, cells
            cells, first = [], line


def _separator(sample: str) -> str:
    """Choose the separator that shows the most usual headings, and then splits the most rows evenly."""

    def score(separator: str) -> tuple[int, int, int]:
        try:
            rows = [cells for _, cells in islice(_standard(sample, separator, False), _SAMPLE_ROWS) if cells]
        except csv.Error:
            return 0, 0, 0
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        width, even = max(widths.items(), key=lambda pair: pair[::-1], default=(1, 0))
        headings = max(
            (sum(map(is_usual, cells[:100])) for cells in rows[:10] if len(cells) == width), default=0
        )
        return min(headings, 2) if widths else 0, even + widths.total(), width

    scores = {separator: score(separator) for separator in _SEPARATORS if separator in sample}
    best = max(scores, key=scores.__getitem__, default=",")
    if is_usual(sample.lstrip().partition("\n")[0].strip('"')) and not scores.get(best, (0,))[0]:
        return "\x1f"  # a single column, whose texts may hold anything
    return best
