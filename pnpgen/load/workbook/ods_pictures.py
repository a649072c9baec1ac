"""The pictures of an OpenDocument sheet, and the cells that they lie in."""

import posixpath
import re
from bisect import bisect_right
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from pnpgen.graphics.units import UNITS
from pnpgen.load.workbook.archive import SLIVER, FloatingPicture, attributes, local_name

_ROUNDING = 0.5  # points by which saved sizes may add up to more than a saved position


def points(length: str | None) -> float:
    """Convert a length such as `2.5cm`. One that is missing or cannot be read is 0."""
    found = re.fullmatch(r"(-?\d{1,9}(?:\.\d+)?)(mm|cm|in|pt)", length or "")
    return float(found[1]) * UNITS[found[2]] if found else 0


class Axis:
    """The rows or the columns of a sheet, as runs of one size."""

    def __init__(self) -> None:
        self._starts: list[float] = []
        self._runs: list[tuple[int, float]] = []
        self._length, self._count = 0.0, 0

    def extend(self, size: float, times: int) -> None:
        if size > 0:
            self._starts.append(self._length)
            self._runs.append((self._count, size))
            self._length += size * times
        self._count += times

    def index_at(self, position: float) -> int | None:
        """Return the row or column, counted from 0, at so many points from the sheet's edge."""
        if not 0 <= position < self._length:
            return None
        run = bisect_right(self._starts, position) - 1
        first, size = self._runs[run]
        return first + int((position - self._starts[run]) // size)


def in_cell(shape: Element, number: int, column: int) -> list[FloatingPicture]:
    """Find the pictures in a shape that is anchored to a cell."""
    cell: tuple[int, int] | None = number, column
    for given in map(attributes, shape.iter()):
        if end := re.search(r"\d{1,9}$", given.get("end-cell-address", "")):
            last_row = int(end[0]) - 1 if points(given.get("end-y")) < SLIVER else int(end[0])
            if last_row > number:
                cell = None
    return [FloatingPicture(cell, part) for part in _parts(shape)]


def on_page(shape: Element, rows: Axis, columns: Axis) -> list[FloatingPicture]:
    """Find the pictures in a shape that is anchored to the page, and the cell under its top left corner."""
    boxes = [given for given in map(attributes, shape.iter()) if "x" in given and "y" in given]
    cell = None
    if boxes:
        column = columns.index_at(min(points(box["x"]) for box in boxes) + _ROUNDING)
        first = rows.index_at(min(points(box["y"]) for box in boxes) + _ROUNDING)
        last = rows.index_at(max(points(box["y"]) + points(box.get("height")) for box in boxes) - SLIVER)
        if column is not None and first is not None and last is not None and last <= first:
            cell = first + 1, column
    return [FloatingPicture(cell, part) for part in _parts(shape)]


def _parts(shape: Element) -> Iterator[str]:
    """Yield the part of each picture in a frame, a hyperlink or a group.

    A frame's later children are its first in other formats, such as the picture of a chart.
    """
    kind = local_name(shape.tag)
    if kind in ("a", "g"):
        for child in shape:
            yield from _parts(child)
    elif kind == "frame" and len(shape) and local_name(shape[0].tag) == "image":
        yield posixpath.normpath(attributes(shape[0]).get("href", ""))
