"""Leaving out the straight edges that an earlier piece shares, so that a laser cuts none of them twice."""

from collections import defaultdict
from collections.abc import Sequence

from pnpgen.graphics.cut_paths import CutPath, Line
from pnpgen.graphics.geometry import Outline, Point, Segment
from pnpgen.graphics.units import MM

_NEAR = 0.01 * MM
_Cuts = dict[tuple[int, int], list[tuple[float, float]]]
"""The stretches that are cut, by the axis that they run along and their place across it."""


def without_shared_edges(paths: Sequence[CutPath]) -> list[CutPath]:
    """Return the paths with each level or upright line only once. An outline that loses one is left open."""
    cuts: _Cuts = defaultdict(list)
    return [path._replace(outline=_uncut(path.outline, cuts)) for path in paths]


def _uncut(outline: Outline, cuts: _Cuts) -> Outline:
    kept: list[Segment] = []
    is_whole = True
    start = here = (0.0, 0.0)
    pen = None
    for verb, xy in outline:
        end = (xy[-2], xy[-1]) if xy else start
        if verb == "m":
            start = end
        else:
            parts = [(here, end)] if verb == "c" else _take_line(here, end, cuts)
            is_whole = is_whole and parts == [(here, end)]
            for first, last in parts:
                kept += [] if first == pen else [("m", first)]
                kept.append(("c", xy) if verb == "c" else ("l", last))
                pen = last
        here = end
    return outline if is_whole else tuple(kept)


def _take_line(start: Point, end: Point, cuts: _Cuts) -> list[Line]:
    """Return the parts of a line that are not yet cut, and note that they now are."""
    is_upright, is_level = (abs(start[axis] - end[axis]) < _NEAR for axis in (0, 1))
    if is_upright == is_level:
        return [(start, end)]
    axis = int(is_upright)
    place = round(start[1 - axis] / _NEAR)
    parts = [(min(start[axis], end[axis]), max(start[axis], end[axis]))]
    for low, high in (cut for step in (-1, 0, 1) for cut in cuts[axis, place + step]):
        sides = (side for a, b in parts for side in ((a, min(b, low)), (max(a, high), b)))
        parts = [(a, b) for a, b in sides if b - a > _NEAR]
    cuts[axis, place] += parts
    if start[axis] > end[axis]:
        parts = [(b, a) for a, b in reversed(parts)]

    def point(along: float) -> Point:
        if along == end[axis]:
            return end
        return (start[0], along) if is_upright else (along, start[1])

    return [(point(a), point(b)) for a, b in parts]
