"""Grids of equal pieces, and how many of them fit in a rectangle."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import Size
from pnpgen.impose.paper import TOLERANCE
from pnpgen.model.printing import Cutter


class SlotType(NamedTuple):
    """The size and spacing of a slot. Pieces of one slot type can swap places on a sheet."""

    size: Size
    style: Literal["card", "token", "box"]
    bleed: float
    """The most that they bleed, where there is room."""
    gap: float
    """The room between two of them."""
    edge: float
    """The room that is kept free round a grid of them."""
    folded: bool
    """Whether their backs lie across a fold."""
    group: str
    """Slots of different groups never share a sheet."""
    cutter: Cutter = "none"
    """The machine that cuts them. Slots of different machines never share a sheet either."""


class SlotGrid(NamedTuple):
    """A full grid of one kind. Turned pieces lie with their heads to the left."""

    kind: SlotType
    x: float
    y: float
    columns: int
    rows: int
    turned: bool

    @property
    def places(self) -> int:
        return self.columns * self.rows

    @property
    def cell(self) -> Size:
        width, height = self.kind.size
        return Size(height, width) if self.turned else self.kind.size

    @property
    def box(self) -> Box:
        width, height = self.cell
        gap = self.kind.gap
        return Box(self.x, self.y, self.columns * (width + gap) - gap, self.rows * (height + gap) - gap)


Pattern = tuple[SlotGrid, ...]


class FilledSpace(NamedTuple):
    """Pieces laid in a space, and the spaces that straight cuts leave of it."""

    blocks: Pattern
    spaces: tuple[Box, ...]
    reach: Box
    """What the same pattern would cover if there were pieces enough."""


def places(pattern: Pattern) -> int:
    return sum(block.places for block in pattern)


def around(pattern: Pattern) -> Box:
    return Box.around(corner for block in pattern for corner in block.box.grown(block.kind.edge).corners())


def rank(pattern: Pattern, wanted: int) -> tuple[int, ...]:
    """Rank a pattern: lowest if it takes the most of the pieces wanted and, of those, is simplest to cut."""
    return -min(places(pattern), wanted), len(pattern), pattern[0].turned, -places(pattern)


def best_pattern(space: Box, kind: SlotType, wanted: int) -> Pattern:
    return min(_patterns(space, kind), key=lambda pattern: rank(pattern, wanted), default=())


@lru_cache(maxsize=1024)
def _patterns(space: Box, kind: SlotType) -> tuple[Pattern, ...]:
    """List the patterns: all upright, all turned, or some rows or columns upright and the rest turned."""
    inside = space.grown(-kind.edge)
    upright = _grid(inside, kind, turned=False)
    turned = _grid(inside, kind, turned=True)
    found: list[Pattern] = [(grid,) for grid in (upright, turned) if grid.places]
    if len(found) == 2 and kind.size.width != kind.size.height:
        for first, rest in _splits(upright, inside):
            if (second := _grid(rest, kind, turned=True)).places:
                found.append((first, second))
    return tuple(found)


def _splits(grid: SlotGrid, inside: Box) -> Iterator[tuple[SlotGrid, Box]]:
    for rows in range(grid.rows, 0, -1):
        first = grid._replace(rows=rows)
        top = first.box.bottom + grid.kind.gap
        yield first, _between(inside.x, top, inside.right, inside.bottom)
    for columns in range(grid.columns, 0, -1):
        first = grid._replace(columns=columns)
        left = first.box.right + grid.kind.gap
        yield first, _between(left, inside.y, inside.right, inside.bottom)


def _grid(inside: Box, kind: SlotType, turned: bool) -> SlotGrid:
    one = SlotGrid(kind, inside.x, inside.y, 1, 1, turned)
    columns, rows = (
        max(0, int((room + kind.gap + TOLERANCE) // (side + kind.gap)))
        for room, side in zip((inside.width, inside.height), one.cell, strict=True)
    )
    return one._replace(columns=columns, rows=rows)


def fill(space: Box, pattern: Pattern, wanted: int, gutter: float) -> FilledSpace:
    """Lay up to `wanted` pieces in `pattern`, row by row. Other kinds will stay at least `gutter` away."""
    kind = pattern[0].kind
    blocks: list[SlotGrid] = []
    for grid in pattern:
        rows, odd = divmod(min(wanted - places(tuple(blocks)), grid.places), grid.columns)
        last_row = grid._replace(y=grid.y + rows * (grid.cell.height + kind.gap), columns=odd, rows=1)
        blocks += [block for block in (grid._replace(rows=rows), last_row) if block.places]

    apart = max(gutter, kind.gap, kind.edge)
    used = around(tuple(blocks)).grown(-kind.edge)
    beside = _between(used.right + apart, space.y, space.right, space.bottom)
    below = _between(space.x, used.bottom + apart, space.right, space.bottom)
    cut_down_first = beside.width * beside.height > below.width * below.height
    right = used.right if cut_down_first else space.right
    spaces = [below._replace(width=right - space.x)]
    bottom = space.bottom if cut_down_first else used.bottom
    if len(pattern) == 1 and len(blocks) == 2:  # the rest of a part-filled row
        full = blocks[0].box
        row = blocks[1].box
        spaces.append(_between(row.right + apart, full.bottom + apart, right, row.bottom))
        bottom = space.bottom if cut_down_first else full.bottom
    spaces.append(beside._replace(height=bottom - space.y))
    spaces = sorted((box for box in spaces if min(box.width, box.height) > 0), key=lambda box: (box.y, box.x))
    return FilledSpace(tuple(blocks), tuple(spaces), around(pattern))


def _between(left: float, top: float, right: float, bottom: float) -> Box:
    return Box(left, top, right - left, bottom - top)
