"""A text that holds tables. Its paragraphs and its cells are set at one size, and shrink together."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.text.prepared import DrawnText, PreparedText, TextStyle, smallest_span
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.description import describe
from pnpgen.graphics.frames import Item, Origin
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.tables import TableGrid, row_rule
from pnpgen.text.lines import TOLERANCE, Hyphenation, Spacing, TextBlock, largest, measure
from pnpgen.text.placement import ALIGNMENT
from pnpgen.text.tables import TypedTable, doubts_about

# In text sizes:
_GUTTER = 0.9
_PADDING = 0.22
_GAP = 0.25  # between a table and what is above or below it, on top of the paragraph gap

_PALE = 0.4  # the opacity of the rules between rows


class _Table(NamedTuple):
    rows: list[list[PreparedText]]
    aligns: list[str]
    has_headings: bool


class _Part(NamedTuple):
    """A paragraph or a cell in its place. A paragraph has no alignment of its own."""

    text: PreparedText
    block: TextBlock
    box: Box
    align: str = ""


class _Arranged(NamedTuple):
    parts: list[_Part]
    rules: list[tuple[int, float]]
    """The number of each row, where the headings are 0, and the depth of the rule under it."""
    width: float
    height: float


class TabledText:
    """Stands in for a `PreparedText`. A table is as wide as its room."""

    def __init__(
        self,
        text: str,
        tables: list[TypedTable],
        style: TextStyle,
        prepare: Callable[[str, TextStyle], PreparedText],
    ) -> None:
        if (
            sum(len(row.cells) for table in tables for row in (*table.head[:1], *table.body))
            > limits.TABLE_CELLS
        ):
            raise Problem("limit", f"the tables of one text may have {limits.TABLE_CELLS} cells at most")
        self._doubts = [problem for table in tables for problem in doubts_about(table, text)]
        self._sections = list(_sections(text, tables, style, prepare))
        self.texts = [one for section in self._sections for one in _texts(section)]
        self.icons = {name: icon for one in self.texts for name, icon in one.icons.items()}
        self.description = describe([*map(_description, self._sections)])
        self._arrangements: dict[tuple[Spacing, float, float, Hyphenation], _Arranged] = {}

    @property
    def length(self) -> int:
        return sum(one.length for one in self.texts)

    def findings(self, origin: Origin) -> Findings:
        found = [finding for one in self.texts for finding in one.findings(origin)]
        found += [finding for one in self._doubts for finding in make_findings("warning", one, origin)]
        return tuple(dict.fromkeys(found))

    def fit(
        self, style: TextStyle, values: dict[str, Any], width: float, height: float, scale: float
    ) -> TextBlock:
        """Find the largest size at which it all fits a room, shrinking it further than `scale` if need be."""

        def set_at(hyphenation: Hyphenation, size: float) -> TextBlock:
            arranged = self._arranged(style, size, width, hyphenation)
            # The cells of a row count as one line, or as many as the fullest of them has.
            rows = {part.box.y: part.block.lines for part in sorted(arranged.parts, key=_line_count)}
            lines = [line for row in rows.values() for line in row]
            is_inside = arranged.width <= width + TOLERANCE and arranged.height <= height + TOLERANCE
            fits = is_inside and len(lines) <= values.get("lines", math.inf)
            if not fits and hyphenation == "needed":
                return set_at("tight", size)
            return TextBlock(lines, size, arranged.width, arranged.height, fits, hyphenation=hyphenation)

        smallest = min([smallest_span(one.shaped) for one in self.texts], default=1.0)
        return largest(partial(set_at, style.hyphenation(values, scale)), *style.sizes(scale, smallest))

    def draw(
        self,
        block: TextBlock,
        style: TextStyle,
        values: dict[str, Any],
        room: Box,
        align: str,
        origin: Origin,
    ) -> DrawnText:
        """Draw what `fit` found for this same room."""
        arranged = self._arranged(style, block.size, room.width, block.hyphenation)
        top = room.y + max(room.height - block.height, 0.0) * ALIGNMENT[values.get("valign", "top")]
        items: list[Item] = []
        lines: list[Box] = []
        if colour := style.color:
            pale = colour._replace(alpha=colour.alpha * _PALE)
            items += [row_rule(row, room.x, top + y, room.width, colour, pale) for row, y in arranged.rules]
        for text, own, box, cell_align in arranged.parts:
            keys = values | {"align": cell_align} if cell_align else values
            drawn = text.draw(own, style, keys, box._replace(x=room.x + box.x, y=top + box.y), align, origin)
            items += drawn.items
            lines += drawn.lines
        return DrawnText(items, lines)

    def widest(self, block: TextBlock, style: TextStyle, width: float) -> str:
        """Return the widest line of any cell or paragraph."""
        parts = self._arranged(style, block.size, width, block.hyphenation).parts
        text, own, box, _ = max(parts, key=lambda part: part.block.width)
        return text.widest(own, style, box.width)

    def _arranged(self, style: TextStyle, size: float, width: float, hyphenation: Hyphenation) -> _Arranged:
        spacing = Spacing(style.line_height, style.paragraph_gap)
        key = spacing, size, width, hyphenation
        if key not in self._arrangements:
            self._arrangements[key] = _Arranger(*key).arranged(self._sections)
        return self._arrangements[key]


class _Arranger:
    """Places paragraphs and tables one under another, at one size."""

    def __init__(self, spacing: Spacing, size: float, width: float, hyphenation: Hyphenation) -> None:
        self._spacing = spacing
        self._size = size
        self._room = width
        self._hyphenation = hyphenation
        self._parts: list[_Part] = []
        self._rules: list[tuple[int, float]] = []
        self._top = 0.0

    def arranged(self, sections: list[PreparedText | _Table]) -> _Arranged:
        gap = (_GAP + self._spacing.paragraph) * self._size
        widths = []
        for section in sections:
            widths.append(
                self._add_table(section) if isinstance(section, _Table) else self._add_text(section)
            )
            self._top += gap
        return _Arranged(self._parts, self._rules, max(widths), self._top - gap)

    def _set(self, text: PreparedText, room: float, hyphenation: Hyphenation) -> TextBlock:
        return measure(text.shaped, self._size, self._spacing, room, math.inf, math.inf, hyphenation)

    def _add_text(self, text: PreparedText) -> float:
        block = self._set(text, self._room, self._hyphenation)
        self._parts.append(_Part(text, block, Box(0.0, self._top, self._room, block.height)))
        self._top += block.height
        return block.width

    def _add_table(self, table: _Table) -> float:
        """Add a table, and return the width that it needs."""
        columns = max(map(len, table.rows), default=1)
        gutter = _GUTTER * self._size

        def width_of(column: int, room: float, hyphenation: Hyphenation = "none") -> float:
            cells = [row[column] for row in table.rows if column < len(row)]
            return max([self._set(cell, room, hyphenation).width for cell in cells], default=0.0) + 0.1

        def whole_width(room: float, hyphenation: Hyphenation) -> float:
            return sum(width_of(column, room, hyphenation) for column in range(columns)) + gutter * (
                columns - 1
            )

        parting = self._hyphenation if whole_width(1.0, "none") > self._room else "none"
        least = whole_width(1.0, parting)
        most = whole_width(math.inf, "none")
        width = max(least, most if math.isinf(self._room) else self._room)
        padding = _PADDING * self._size
        grid = TableGrid.fitted(columns, partial(width_of, hyphenation=parting), width, gutter, padding)
        aligns = table.aligns + ["start"] * columns
        for number, row in enumerate(table.rows, 0 if table.has_headings else 1):
            blocks = [
                self._set(cell, wide, self._hyphenation) for cell, wide in zip(row, grid.widths, strict=False)
            ]
            for cell, block, x, wide, align in zip(
                row, blocks, grid.lefts, grid.widths, aligns, strict=False
            ):
                self._parts.append(_Part(cell, block, Box(x, self._top + padding, wide, block.height), align))
            self._top += grid.row_height([0.0, *(block.height for block in blocks)])
            self._rules.append((number, self._top))
        return min(width, most)


def _sections(
    text: str, tables: list[TypedTable], style: TextStyle, prepare: Callable[[str, TextStyle], PreparedText]
) -> Iterator[PreparedText | _Table]:
    position = 0
    for table in tables:
        if above := text[position : table.start].strip():
            yield prepare(above, style)
        rows = [[prepare(cell, style) for cell in row.cells] for row in table.body]
        if table.headings:
            rows.insert(0, [prepare(cell, style._replace(bold=True)) for cell in table.headings])
        yield _Table(rows, table.aligns, bool(table.headings))
        position = table.end
    if below := text[position:].strip():
        yield prepare(below, style)


def _texts(section: PreparedText | _Table) -> list[PreparedText]:
    return [cell for row in section.rows for cell in row] if isinstance(section, _Table) else [section]


def _description(section: PreparedText | _Table) -> object:
    if isinstance(section, _Table):
        return [
            [[cell.description for cell in row] for row in section.rows],
            section.aligns,
            section.has_headings,
        ]
    return section.description


def _line_count(part: _Part) -> int:
    return len(part.block.lines)
