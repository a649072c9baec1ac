"""The `grid` element: what each of its cells can read, and where it lies."""

import math
from typing import Any, NamedTuple

from pnpgen.compose.elements.container import ContainerNode
from pnpgen.compose.elements.group import GroupNode
from pnpgen.compose.findings import Findings, make_findings
from pnpgen.compose.layout.fingerprint import node_fingerprint
from pnpgen.compose.layout.measure import size_in_proportion
from pnpgen.compose.layout.nodes import Content, DrawContext, Drawer, Resolved, Resolver
from pnpgen.compose.layout.resolve import joined, loop_at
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
        has_loop = "loop" in self.element.reads and _may_name_loop(scope)
        cells = []
        for index, values in enumerate(grid.values):
            inner = Scope(scope, {})
            if has_loop:
                inner["loop"] = _GridLoop(loop_at(index, len(grid.values)))
            inner[self.element.spec.item_name] = values
            cells.append(self._cell(resolver, inner))
        self.children, findings = joined(cells)
        return findings + self._bare_component(resolver)

    def _bare_component(self, resolver: Resolver) -> Findings:
        written = self.element.spec.written
        name = written.get("data") if written else None
        if not (isinstance(name, str) and resolver.is_component(name)):
            return ()
        message = f'the grid\'s data is the word "{name}", and not the cards of that component'
        problem = Problem("layout", message, f'for its cards, write data: "{{{{ {name} }}}}"')
        return make_findings("warning", problem, self.element.origin)

    def _cell(self, resolver: Resolver, scope: Scope) -> Resolved:
        cell = GroupNode(self.element, {}, self.style)
        findings = cell.resolve(resolver, scope)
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


class _GridLoop(dict[str, int]):
    """What `loop` means in a grid's cell."""


def _may_name_loop(scope: Scope) -> bool:
    """Tell whether a grid may give `loop` a meaning. It hides no field, var or repeat of that name."""
    return next((isinstance(value, _GridLoop) for name, value in scope.items() if name == "loop"), True)


class Cells(NamedTuple):
    """A grid's size and contents. `values` holds what the elements of each cell can read, in order."""

    columns: int
    rows: int
    values: list[dict[str, Any]]


def cells_of(values: dict[str, Any]) -> Cells:
    if values.get("cells") == "track":
        return _track(values)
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


def _track(values: dict[str, Any]) -> Cells:
    columns, rows = values.get("columns"), values.get("rows")
    if not (columns and rows):
        hint = "give it columns and rows: 16 and 11 make a track of 50 cells"
        raise Problem("layout", "the track does not say how large it is", hint)
    places = _round_the_edge(columns, rows)
    data = [item for row in _table(values.get("data", []), None, None) for item in row]
    if len(data) > len(places):
        message = f"the track has {plural(len(places), 'cell')}, but its data takes {len(data)}"
        raise Problem("layout", message, "each further column or row adds two cells")
    cells = [
        {
            "row": row + 1,
            "column": column + 1,
            "index": index + 1,
            "data": data[index] if index < len(data) else "",
            "side": side,
            "corner": row in (0, rows - 1) and column in (0, columns - 1),
        }
        for index, ((row, column), side) in enumerate(places.items())
    ]
    return Cells(columns, rows, cells)


def _round_the_edge(columns: int, rows: int) -> dict[tuple[int, int], str]:
    """Map the row and column of each cell on the edge to its side, clockwise from the top left.

    A corner belongs to the side that starts there.
    """
    right, bottom = columns - 1, rows - 1
    sides = {
        "top": [(0, column) for column in range(right)],
        "right": [(row, right) for row in range(bottom)],
        "bottom": [(bottom, column) for column in range(right, 0, -1)],
        "left": [(row, 0) for row in range(bottom, 0, -1)],
    }
    places: dict[tuple[int, int], str] = {}
    for side, along in sides.items():
        for place in along:
            places.setdefault(place, side)  # a single row or column is passed twice
    return places or {(0, 0): "top"}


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
    if shape not in ("rect", "track"):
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

    if shape == "track":
        return [box(*place) for place in _round_the_edge(values["columns"], values["rows"])]
    return [box(row, column) for row in range(values["rows"]) for column in range(values["columns"])]
