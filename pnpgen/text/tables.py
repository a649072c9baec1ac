"""Finding the tables in a text: rows of cells between bars, as in Markdown."""

from collections.abc import Iterator
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.core.lazy import lazy_pattern

_ROW_BREAK = lazy_pattern(r"\r\n?|\n|(?<=\|) *<[bB][rR] */?> *(?=\|)")
_BAR = lazy_pattern(r"(?<!\\)\|")
_DASHES = lazy_pattern(r":?-+:?")
_ALIGNS = {(True, True): "center", (False, True): "right", (True, False): "left", (False, False): "start"}


class TypedRow(NamedTuple):
    """A line of a text, with its place there. One that has no bar has no cells."""

    start: int
    end: int
    cells: list[str]
    is_enclosed: bool
    """It starts and ends with a bar."""

    @property
    def is_dashes(self) -> bool:
        return len(self.cells) > 1 and all(map(_DASHES.fullmatch, self.cells))


class TypedTable(NamedTuple):
    head: list[TypedRow]
    """The headings and the row of dashes under them, or nothing."""
    body: list[TypedRow]

    @property
    def start(self) -> int:
        return (self.head or self.body)[0].start

    @property
    def end(self) -> int:
        return (self.body or self.head)[-1].end

    @property
    def headings(self) -> list[str]:
        """The cells of the heading row, unless all of them are blank."""
        return self.head[0].cells if self.head and any(self.head[0].cells) else []

    @property
    def aligns(self) -> list[str]:
        return [_ALIGNS[cell[0] == ":", cell[-1] == ":"] for cell in self.head[1].cells] if self.head else []


def tables_in(text: str) -> Iterator[TypedTable]:
    """Yield each table. It has dashes under its headings, or else two rows or more enclosed in bars."""
    rows = _rows(text) if "|" in text else []
    index = 0
    while index + 1 < len(rows):
        has_head = bool(rows[index].cells) and rows[index + 1].is_dashes
        first = end = index + 2 if has_head else index
        while end < len(rows) and (rows[end].cells if has_head else _stands_alone(rows[end])):
            end += 1
        if has_head or end - first > 1:
            yield TypedTable(rows[index:first], rows[first:end])
        index = max(end, index + 1)


def doubts_about(table: TypedTable, text: str) -> Iterator[Problem]:
    """Yield a warning for each way in which a table of `text` may be read otherwise than was meant."""
    first, *others = (*table.head[:1], *table.body)
    if wider := next((row for row in others if len(row.cells) > len(first.cells)), None):
        counts = f"{len(wider.cells)} cells, and the first row has {len(first.cells)}"
        hint = r"for a plain bar, in a term too, type \|"
        yield Problem("markup", f'the row "{text[wider.start : wider.end][:40]}" has {counts}', hint)
    dashes = table.head[1:] and text[table.head[1].start : table.head[1].end].split()
    if dashes and set(dashes) - {"-", "--"} == {"|"}:
        message = "the table's second row is taken for the line under its headings, and does not print"
        yield Problem("markup", message, "type --- for such a line, or the longer – for a dash that prints")


def _stands_alone(row: TypedRow) -> bool:
    return row.is_enclosed and len(row.cells) > 1 and any(row.cells)


def _rows(text: str) -> list[TypedRow]:
    breaks = list(_ROW_BREAK.finditer(text))
    starts = [0, *(one.end() for one in breaks)]
    ends = [*(one.start() for one in breaks), len(text)]
    lines: list[tuple[int, int]] = []
    unfinished = None  # the place of a line that starts with a bar, and ends without one
    for start, end in zip(starts, ends, strict=True):
        line = text[start:end].strip()
        is_ended = line.endswith("|") and not line.endswith("\\|")
        if line.startswith("|"):
            unfinished = None if is_ended else len(lines)
        elif is_ended and unfinished is not None:  # a cell holds line breaks, as a field's value may
            start = lines[unfinished][0]
            del lines[unfinished:]
            unfinished = None
        lines.append((start, end))
    return [_row(text, start, end) for start, end in lines]


def _row(text: str, start: int, end: int) -> TypedRow:
    first, *others = [cell.strip().replace("\\|", "|") for cell in _BAR.split(text[start:end])]
    if not others:
        return TypedRow(start, end, [], False)
    *middle, last = others
    cells = [*filter(None, [first]), *middle, *filter(None, [last])]
    return TypedRow(start, end, cells, not first and not last)
