"""SVG path data as outlines, and measurements of outlines."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from fontTools.misc.arrayTools import calcBounds
from fontTools.misc.bezierTools import calcCubicBounds
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path as draw_path

from pnpgen.core.lazy import lazy_pattern
from pnpgen.graphics.geometry import Box, Outline, Point, Segment, Transform, transformed

NUMBER = r"[-+]?(?:\d*\.\d+|\d+\.?)(?:[eE][-+]?\d+)?"
_ARGUMENTS = {"m": "nn", "l": "nn", "h": "n", "v": "n", "c": "nnnnnn", "s": "nnnn", "q": "nnnn", "t": "nn"}
_ARGUMENTS |= {"a": "nnnffnn", "z": ""}  # n for a number, and f for a flag
_PATTERNS = {
    command: lazy_pattern("".join(rf"\s*((?>{NUMBER if kind == 'n' else '[01]'}))\s*,?" for kind in kinds))
    for command, kinds in _ARGUMENTS.items()
}
_COMMAND = re.compile(r"\s*([mlhvcsqtaz])", re.IGNORECASE | re.ASCII)
_MAX_COORDINATE = 1e9


class _OutlinePen(BasePen):  # type: ignore[misc]
    """Collects what fontTools draws as the segments of an outline."""

    def __init__(self) -> None:
        super().__init__()
        self.segments: list[Segment] = []
        self.start: Point = (0.0, 0.0)

    def _moveTo(self, point: Point) -> None:
        self.segments.append(("m", point))
        self.start = point

    def _lineTo(self, point: Point) -> None:
        self.segments.append(("l", point))

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        self.segments.append(("c", (*first, *second, *end)))

    def arcTo(self, rx: float, ry: float, degrees: float, large: bool, sweep: bool, end: Point) -> None:
        """Draw an arc with `_arc`. fontTools would leave out one with no radius, which is a line."""
        for verb, numbers in _arc(self._getCurrentPoint(), end, rx, ry, degrees, large, sweep):
            if verb == "l":
                self.lineTo(end)
            else:
                self.curveTo(numbers[:2], numbers[2:4], numbers[4:])


def parse_path(data: str) -> Outline:
    """Read SVG path data as an outline. Raises `ValueError` unless it is well-formed."""
    pen = _OutlinePen()
    # Subpaths are closed here, since fontTools would add a line back to the start of each.
    for commands, close in re.findall("([^zZ]+)([zZ]?)", "".join(_commands(data))):
        draw_path(commands if commands[0] in "mM" else f"m0 0{commands}", pen, pen.start)
        if close:
            pen.segments.append(("h", ()))
    return tuple(pen.segments)


def _commands(data: str) -> Iterator[str]:
    """Check path data, and yield each command with its numbers spelled as fontTools reads them.

    fontTools passes over what it does not know, and reads `05` and `1.e2` as two numbers each.
    """
    position, command, length = 0, "", len(data.rstrip())
    while position < length:
        if found := _COMMAND.match(data, position):
            if not command and found[1] not in "mM":
                raise ValueError("a path starts with a move")
            command, position = found[1], found.end()
        elif command in ("", "z", "Z"):
            raise ValueError("a command is missing")
        else:  # further numbers repeat the command, and those after a move are lines
            command = {"m": "l", "M": "L"}.get(command, command)
        if not (found := _PATTERNS[command.lower()].match(data, position)):
            raise ValueError("a number is missing")
        values, position = list(map(float, found.groups())), found.end()
        if values and max(map(abs, values)) > _MAX_COORDINATE:
            raise ValueError("a point lies out of range")
        yield command + " ".join(repr(value).removesuffix(".0") for value in values)


def _arc(
    start: Point, end: Point, rx: float, ry: float, degrees: float, large: float, sweep: float
) -> Outline:
    """Turn an elliptical arc into cubic curves. It is found on the unit circle, and then stretched."""
    rx, ry = abs(rx), abs(ry)
    if start == end:
        return ()
    if min(rx, ry) < 1 / _MAX_COORDINATE:
        return (("l", end),)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    half_x, half_y = (end[0] - start[0]) / 2, (end[1] - start[1]) / 2
    u, v = (cos * half_x + sin * half_y) / rx, (cos * half_y - sin * half_x) / ry
    half_chord = math.hypot(u, v)
    if half_chord > 1:  # radii that are too small grow until they reach
        rx, ry, half_chord = rx * half_chord, ry * half_chord, 1.0
    direction = 1 if sweep else -1
    turn = direction * (2 * math.pi - 2 * math.asin(half_chord) if large else 2 * math.asin(half_chord))
    first = math.atan2(v, u) - turn / 2 - direction * math.pi / 2
    count = max(1, math.ceil(abs(turn) / (math.pi / 2) - 1e-6))
    reach = 4 / 3 * math.tan(turn / count / 4)
    ends = [
        (math.cos(first + turn * n / count), math.sin(first + turn * n / count)) for n in range(count + 1)
    ]
    curves = tuple(
        ("c", (x0 - reach * y0, y0 + reach * x0, x1 + reach * y1, y1 - reach * x1, x1, y1))
        for (x0, y0), (x1, y1) in pairwise(ends)
    )
    stretch = Transform(rx * cos, rx * sin, -ry * sin, ry * cos)
    x, y = stretch.apply(*ends[0])
    *whole, (_, last) = transformed(curves, stretch._replace(e=start[0] - x, f=start[1] - y))
    return (*whole, ("c", (*last[:4], *end)))


def subpaths(outline: Outline) -> Iterator[tuple[list[list[Point]], bool]]:
    """Yield each subpath that draws: the control points of its segments, and whether it is closed."""
    segments: list[list[Point]] = []
    start = here = (0.0, 0.0)
    for verb, numbers in outline:
        points = list(zip(numbers[::2], numbers[1::2], strict=True)) or [start]
        if verb != "m":
            segments.append([here, *points])
        if verb in "mh":
            if segments:
                yield segments, verb == "h"
            segments, start = [], points[0]
        here = points[-1]
    if segments:
        yield segments, False


def bounding_box(outline: Outline) -> Box | None:
    """Return the tight box round an outline, without the handles of its curves."""
    corners: list[Point] = []
    for segments, _ in subpaths(outline):
        for points in segments:
            left, top, right, bottom = calcBounds(points) if len(points) == 2 else calcCubicBounds(*points)
            corners += [(left, top), (right, bottom)]
    if not corners:
        return None
    left, top, right, bottom = calcBounds(corners)
    return Box(left, top, right - left, bottom - top)


def mitre_ratios(outline: Outline) -> Iterator[float]:
    """Yield, for each corner, the length of a mitre over the width of the stroke."""
    for segments, closed in subpaths(outline):
        steps = ([(x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in pairwise(points)] for points in segments)
        moving = [found for each in steps if (found := [step for step in each if math.hypot(*step) > 1e-9])]
        for before, after in pairwise(moving + moving[:1] if closed else moving):
            turn = math.atan2(after[0][1], after[0][0]) - math.atan2(before[-1][1], before[-1][0])
            yield 1 / max(abs(math.cos(turn / 2)), 1e-9)
