"""Drawings that know their size, and arranging them in columns and rows."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pnpgen.graphics.frames import WHITE, Colour, Frame, Item, Shape, Stroke, placed
from pnpgen.graphics.geometry import Box, rectangle, scaling
from pnpgen.graphics.pieces import Face

Gaps = float | Sequence[float]
"""The room between neighbours: one length for all, or one for each pair."""

_TOLERANCE = 0.01  # points by which a row may be too wide, so that rounding does not break an exact fit


class Figure(NamedTuple):
    """A drawing with its top left at 0, 0."""

    item: Item
    width: float
    height: float

    @staticmethod
    def of(items: Iterable[Item], width: float, height: float) -> "Figure":
        """Group items, which are already in their places, as one figure."""
        return Figure(Frame(tuple(items)), width, height)

    def at(self, x: float, y: float) -> Frame:
        return placed(self.item, x, y)

    def scaled(self, scale: float) -> "Figure":
        return Figure(Frame((self.item,), scaling(scale)), self.width * scale, self.height * scale)

    def within(self, width: float, height: float) -> "Figure":
        """Shrink the figure to fit this size, if it is larger."""
        return self.scaled(min(1.0, width / (self.width or 1), height / (self.height or 1)))


def blank(height: float) -> Figure:
    """Return a figure that only takes up room in a column."""
    return Figure.of((), 0.0, height)


def offsets(lengths: Sequence[float], gaps: Gaps = 0.0) -> list[float]:
    """Return where each length starts, when they are laid end to end from 0 with gaps between them."""
    if not lengths:
        return []
    between = gaps if isinstance(gaps, Sequence) else [gaps] * (len(lengths) - 1)
    starts = [0.0]
    for length, gap in zip(lengths[:-1], between, strict=True):
        starts.append(starts[-1] + length + gap)
    return starts


def stacked(figures: Sequence[Figure], gaps: Gaps = 0.0) -> Figure:
    """Put figures one under another, with their left edges in line."""
    if not figures:
        return blank(0.0)
    tops = offsets([figure.height for figure in figures], gaps)
    items = [figure.at(0.0, top) for figure, top in zip(figures, tops, strict=True)]
    return Figure.of(items, max(figure.width for figure in figures), tops[-1] + figures[-1].height)


def side_by_side(figures: Sequence[Figure], gap: float) -> Figure:
    """Put figures in one row, with their top edges in line."""
    return in_rows(figures, math.inf, gap)


def row_slices(widths: Sequence[float], room: float, gap: float) -> list[slice]:
    """Divide widths, in order, into rows that fit `room`. One that is too wide has a row to itself."""
    rows = []
    start = 0
    used = 0.0
    for index, width in enumerate(widths):
        if index > start and used + width > room + _TOLERANCE:
            rows.append(slice(start, index))
            start = index
            used = 0.0
        used += width + gap
    if widths:
        rows.append(slice(start, len(widths)))
    return rows


def in_rows(figures: Sequence[Figure], room: float, gap: float) -> Figure:
    """Put figures side by side, and start a new row whenever the next would not fit `room`."""
    if not figures:
        return blank(0.0)
    rows = [figures[row] for row in row_slices([figure.width for figure in figures], room, gap)]
    heights = [max(figure.height for figure in row) for row in rows]
    tops = offsets(heights, gap)
    items = []
    width = 0.0
    for row, top in zip(rows, tops, strict=True):
        lefts = offsets([figure.width for figure in row], gap)
        items += [figure.at(left, top) for figure, left in zip(row, lefts, strict=True)]
        width = max(width, lefts[-1] + row[-1].width)
    return Figure.of(items, width, tops[-1] + heights[-1])


def on_background(figure: Figure, margin: float, colour: Colour, radius: float = 0.0) -> Figure:
    """Put a figure on a filled rectangle that is larger by `margin` on every side."""
    width = figure.width + 2 * margin
    height = figure.height + 2 * margin
    background = Shape(rectangle(Box(0, 0, width, height), radius), colour)
    return Figure.of((background, figure.at(margin, margin)), width, height)


def cut_out(face: Face, edge: Stroke) -> Figure:
    """Draw a face as it is once cut out, at its true size."""
    cut = face.cut_path.outline if face.cut == "card" else face.outline()
    items = Shape(cut, WHITE), Frame((face.frame,), clip=cut), Shape(cut, stroke=edge)
    return Figure(Frame(items), *face.size)
