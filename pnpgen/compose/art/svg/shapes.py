"""The outlines of SVG's shape elements. Each starts where SVG starts its dashes."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from pnpgen.compose.art.svg import values
from pnpgen.compose.art.svg.paths import parse_path
from pnpgen.graphics.geometry import Box, Outline, polygon, polyline, rectangle

GEOMETRY = {
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
    "line": ("x1", "y1", "x2", "y2"),
    "path": ("d",),
    "polygon": ("points",),
    "polyline": ("points",),
    "rect": ("x", "y", "width", "height", "rx", "ry"),
}
"""Each shape's own attributes."""

_cached_path = lru_cache(maxsize=256)(parse_path)  # an icon is drawn once for each of its colours


class Viewport(NamedTuple):
    """The size of which percentages are taken."""

    width: float
    height: float

    @property
    def diagonal(self) -> float:
        return math.hypot(*self) / math.sqrt(2)

    def length(self, attributes: Any, name: str, default: str = "0") -> float:
        across, down = "x" in name or name == "width", "y" in name or name == "height"
        whole = self.width if across else self.height if down else self.diagonal
        return values.length(attributes.get(name, default), whole)


def outline_of(node: Any, viewport: Viewport) -> Outline:
    """Return a shape's outline, which is empty if it is not drawn.

    Raises `ValueError` if it is written wrongly.
    """
    if node.tag == "path":
        outline = _cached_path(node.get("d", ""))
        return outline if any(verb != "m" for verb, _ in outline) else ()
    if node.tag in ("polygon", "polyline"):
        numbers = values.numbers(node.get("points", ""))
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        return (polygon if node.tag == "polygon" else polyline)(points) if points[1:] else ()
    given = {name: viewport.length(node, name) for name in GEOMETRY[node.tag] if name in node.attrib}
    if node.tag == "line":
        return polyline([(given.get(f"x{end}", 0.0), given.get(f"y{end}", 0.0)) for end in "12"])
    if any(given.get(name, 0) < 0 for name in ("r", "rx", "ry")):
        raise ValueError("a negative radius")
    rx, ry = (
        given.get(name, given.get(other, given.get("r", 0.0))) for name, other in (("rx", "ry"), ("ry", "rx"))
    )
    if node.tag == "rect":
        return _rectangle(Box(*(given.get(name, 0.0) for name in Box._fields)), rx, ry)
    x, y = given.get("cx", 0.0), given.get("cy", 0.0)
    arc = f"A{rx} {ry} 0 0 1"
    return parse_path(f"M{x + rx} {y} {arc} {x - rx} {y} {arc} {x + rx} {y}Z") if rx and ry else ()


def _rectangle(box: Box, rx: float, ry: float) -> Outline:
    if min(box.width, box.height) <= 0:
        return ()
    if not (rx and ry):
        return rectangle(box)
    rx, ry = min(rx, box.width / 2), min(ry, box.height / 2)
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    arc = f"A{rx} {ry} 0 0 1"
    return parse_path(
        f"M{left + rx} {top} H{right - rx} {arc} {right} {top + ry} V{bottom - ry}"
        f"{arc} {right - rx} {bottom} H{left + rx} {arc} {left} {bottom - ry}"
        f"V{top + ry} {arc} {left + rx} {top}Z"
    )
