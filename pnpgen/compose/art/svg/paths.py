"""SVG path data as outlines, and measurements of outlines."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise

from pnpgen.graphics.geometry import Box, Outline, Point, Segment, Transform, transformed

NUMBER = r"[-+]?(?:\d*\.\d+|\d+\.?)(?:[eE][-+]?\d+)?"
_ARGUMENTS = {"m": "nn", "l": "nn", "h": "n", "v": "n", "c": "nnnnnn", "s": "nnnn", "q": "nnnn", "t": "nn"}
_ARGUMENTS |= {"a": "nnnffnn", "z": ""}  # n for a number, and f for a flag
_PATTERNS = {
    command: re.compile("".join(rf"\s*((?>{NUMBER if kind == 'n' else '[01]'}))\s*,?" for kind in kinds))
    for command, kinds in _ARGUMENTS.items()
}
_COMMAND = re.compile(r"\s*([mlhvcsqtaz])", re.IGNORECASE | re.ASCII)
_MAX_COORDINATE = 1e9


def parse_path(data: str) -> Outline:
    """Raises `ValueError` for anything but well-formed path data."""
    segments: list[Segment] = []
    x = y = 0.0
    start = handle = (x, y)
    last = "m"
    for command, values in _commands(data):
        kind = command.lower()
        dx, dy = (x, y) if command == kind else (0.0, 0.0)
        if kind == "z":
            segments += [("h", ())] * (last != "z")
            (x, y), last = start, kind
            continue
        if last == "z" and kind != "m":
            segments.append(("m", start))
        if kind == "h":
            points = [values[0] + dx, y]
        elif kind == "v":
            points = [x, values[0] + dy]
        else:
            pairs = values[5:] if kind == "a" else values
            points = [value + (dy if index % 2 else dx) for index, value in enumerate(pairs)]
        if kind in "st":  # the first handle mirrors the last curve's
            smooth = last in ("cs" if kind == "s" else "qt")
            points[:0] = (2 * x - handle[0], 2 * y - handle[1]) if smooth else (x, y)
        end = points[-2], points[-1]
        if kind in "csqt":
            handle = points[-4], points[-3]
            if kind in "qt":
                points[:2] = [(a + 2 * b) / 3 for a, b in zip((x, y, *end), handle * 2, strict=True)]
            segments.append(("c", tuple(points)))
        elif kind == "a":
            segments += _arc((x, y), end, *values[:5])
        else:
            segments.append(("m" if kind == "m" else "l", end))
            start = end if kind == "m" else start
        (x, y), last = end, kind
    return tuple(segments)


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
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
        yield command, values


def _arc(
    start: Point, end: Point, rx: float, ry: float, degrees: float, large: float, sweep: float
) -> Outline:
    """An elliptical arc as cubic curves. It is found on the unit circle, and then stretched."""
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
    """Each subpath that draws: the control points of each of its segments, and whether it is closed."""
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
    """The tight box round an outline, without the handles of its curves."""
    xs, ys = [], []
    for segments, _ in subpaths(outline):
        for points in segments:
            xs += _extremes([x for x, _ in points])
            ys += _extremes([y for _, y in points])
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)) if xs else None


def _extremes(controls: list[float]) -> list[float]:
    """The ends of a line or a cubic curve along one axis, and where it turns back."""
    if len(controls) == 2:
        return controls
    p0, p1, p2, p3 = controls
    a, b, c = p3 - p0 + 3 * (p1 - p2), 2 * (p0 - 2 * p1 + p2), p1 - p0
    discriminant = b * b - 4 * a * c
    q = -(b + math.copysign(math.sqrt(max(discriminant, 0)), b)) / 2
    roots = [top / bottom for top, bottom in ((q, a), (c, q)) if bottom and discriminant >= 0]
    turns = [
        (1 - t) ** 3 * p0 + 3 * (1 - t) * t * ((1 - t) * p1 + t * p2) + t**3 * p3 for t in roots if 0 < t < 1
    ]
    return [p0, p3, *turns]


def mitre_ratios(outline: Outline) -> Iterator[float]:
    """At each corner, the length of a mitre over the width of the stroke."""
    for segments, closed in subpaths(outline):
        steps = ([(x1 - x0, y1 - y0) for (x0, y0), (x1, y1) in pairwise(points)] for points in segments)
        moving = [found for each in steps if (found := [step for step in each if math.hypot(*step) > 1e-9])]
        for before, after in pairwise(moving + moving[:1] if closed else moving):
            turn = math.atan2(after[0][1], after[0][0]) - math.atan2(before[-1][1], before[-1][0])
            yield 1 / max(abs(math.cos(turn / 2)), 1e-9)
