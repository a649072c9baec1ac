"""The `grid` element: what each of its cells can read, and where it lies."""

import math
from typing import Any, NamedTuple

from pnpgen.compose.elements.container import ContainerNode
from pnpgen.compose.elements.group import GroupNode
from pnpgen.compose.findings import Findings
from pnpgen.compose.layout.fingerprint import node_fingerprint
from pnpgen.compose.layout.measure import size_in_proportion
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, Resolved, Resolver
from pnpgen.compose.layout.resolve import joined
from pnpgen.compose.scope.names import Scope
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, plural
from pnpgen.core.values import as_text, read_value
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import Size
from pnpgen.text.placement import ALIGNMENT

_FLAT_TO_FLAT = math.sqrt(3) / 2  # of a hexagon that measures 1 from corner to corner


class GridNode(ContainerNode):
    """A grid has one group for each cell as its children."""

    __slots__ = ()

    content_keys = ("data",)

    def resolve(self, resolver: Resolver, scope: Scope) -> Findings:
        grid = cells_of(self.values)
        self.values = self.values | {"columns": grid.columns, "rows": grid.rows}
        resolver.count(self.element, len(grid.values))
        self.children, findings = joined([self._cell(values, resolver, scope) for values in grid.values])
        return findings

    def _cell(self, values: dict[str, Any], resolver: Resolver, scope: Scope) -> Resolved:
        inner = Scope(scope, {})
        inner[self.element.spec.item_name] = values
        cell = GroupNode(self.element, {}, self.style)
        findings = cell.resolve(resolver, inner)
        cell.fingerprint = node_fingerprint(cell)
        return (cell,), findings

    @property
    def aspect(self) -> float:
        whole = proportions(self.values)
        return whole.width / whole.height

    def measure(self, width: float, height: float | None, scale: float) -> tuple[float, float]:
        return size_in_proportion(self, self.aspect, width, height)

    def draw(self, drawer: Drawer, room: Box, context: DrawContext) -> Content:
        cells = zip(self.children, cell_boxes(self.values, room), strict=True)
        items, findings = drawer.draw_placed(cells, context)
        return items, tuple(dict.fromkeys(findings))


class Cells(NamedTuple):
    """A grid's size and contents. `values` holds what the elements of each cell can read, row by row."""

    columns: int
    rows: int
    values: list[dict[str, Any]]


def cells_of(values: dict[str, Any]) -> Cells:
    table = _table(values.get("data", []), values.get("columns"), values.get("rows"))
    widest = max(map(len, table), default=0)
    columns, rows = values.get("columns", widest), values.get("rows", len(table))
    if "data" not in values and not (columns and rows):
        raise Problem("layout", "the grid does not say how large it is", "give it columns and rows, or data")
    if widest > columns or len(table) > rows:
        size = f"{plural(columns, 'column')} and {plural(rows, 'row')}"
        message = f"the grid has {size}, but its data takes {widest} and {len(table)}"
        raise Problem("layout", message, "make the grid larger, or leave out its columns and rows")
    if columns * rows > (most := limits.ELEMENTS_ON_A_FACE):
        raise Problem("limit", f"a grid may have {most:,} cells at most")
    padded = [[*row, *[""] * (columns - len(row))] for row in table + [[]] * (rows - len(table))]
    cells = [
        {"row": row + 1, "column": column + 1, "index": row * columns + column + 1, "data": data}
        for row, line in enumerate(padded)
        for column, data in enumerate(line)
    ]
    return Cells(columns, rows, cells)


def _table(data: Any, columns: int | None, rows: int | None) -> list[list[Any]]:
    """Arrange a grid's data in rows.

    It may be rows already, or lines of words, or one list that fills row after row.
    """
    if isinstance(data, dict):
        data = [*data.values()]
    elif not isinstance(data, list):
        lines = [[*map(read_value, line.split())] for line in as_text(data).splitlines() if line.strip()]
        data = lines[0] if len(lines) == 1 else lines
    if all(isinstance(row, list) for row in data):
        return list(data)
    length = columns or math.ceil(len(data) / (rows or 1))
    return [data[start : start + length] for start in range(0, len(data), length)]


def proportions(values: dict[str, Any]) -> Size:
    """Return the size of a whole grid whose cells measure 1 at their widest."""
    columns, rows = max(values["columns"], 1), max(values["rows"], 1)
    if values.get("cells") == "hex":
        return _honeycomb(columns, rows)
    if values.get("cells") == "flat-hex":
        return Size(*_honeycomb(rows, columns)[::-1])
    return Size(columns, rows)


def _honeycomb(columns: int, rows: int) -> Size:
    return Size(_FLAT_TO_FLAT * (columns + 0.5 * (rows > 1)), 0.75 * rows + 0.25)


def cell_boxes(values: dict[str, Any], room: Box) -> list[Box]:
    """Return the boxes of the largest cells that fit.

    Every second row of hexes, or column of flat ones, is shifted by half.
    """
    whole, shape = proportions(values), values.get("cells", "square")
    across, down = room.width / whole.width, room.height / whole.height
    if shape != "rect":
        across = down = min(across, down)
    left = room.x + (room.width - whole.width * across) * ALIGNMENT[values.get("align", "center")]
    top = room.y + (room.height - whole.height * down) * ALIGNMENT[values.get("valign", "middle")]
    width = across * (_FLAT_TO_FLAT if shape == "hex" else 1)
    height = down * (_FLAT_TO_FLAT if shape == "flat-hex" else 1)

    def box(row: int, column: int) -> Box:
        x, y = float(column), float(row)
        if shape == "hex":
            x, y = column + row % 2 / 2, 0.75 * row
        elif shape == "flat-hex":
            x, y = 0.75 * column, row + column % 2 / 2
        return Box(left + x * width, top + y * height, width, height)

    return [box(row, column) for row in range(values["rows"]) for column in range(values["columns"])]
