"""Boxes, transforms and outlines. The origin is top left, y runs down, and angles turn clockwise."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

Point = tuple[float, float]
Segment = tuple[str, tuple[float, ...]]
"""`m` move, `l` line, `c` cubic curve or `h` close, with its x, y pairs."""
Outline = tuple[Segment, ...]

_ARC = 0.5522847498  # a quarter circle's Bézier handle, as a share of the radius


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def corners(self) -> list[Point]:
        return [(self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)]

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def overlap(self, other: "Box", least: float) -> "Box | None":
        """Return the box that two boxes share, if it is more than `least` both ways."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Box(x, y, width, height) if min(width, height) > least else None

    def gaps(self, outer: "Box") -> tuple[float, float, float, float]:
        """Return how far inside `outer` its left, top, right and bottom lie; negative where it sticks out."""
        return self.x - outer.x, self.y - outer.y, outer.right - self.right, outer.bottom - self.bottom

    def within(self, outer: "Box") -> bool:
        x, y, width, height = outer
        return (
            x <= self.x
            and y <= self.y
            and self.x + self.width <= x + width
            and self.y + self.height <= y + height
        )

    @staticmethod
    def around(points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)

    @staticmethod
    def union(boxes: Sequence["Box"]) -> "Box":
        if len(boxes) == 1:
            return boxes[0]
        return Box.around([at for x, y, width, height in boxes for at in ((x, y), (x + width, y + height))])


class Transform(NamedTuple):
    """An affine map, in PDF's order of coefficients."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    def then(self, outer: "Transform") -> "Transform":
        """Return this transform followed by `outer`."""
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        return Transform(
            a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u
        )

    def apply(self, x: float, y: float) -> Point:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    def box(self, box: Box) -> Box:
        """Return the upright box round where `box` lands."""
        a, b, c, d, e, f = self
        x, y, width, height = box
        x1, y1 = x + width, y + height
        xs = (a * x + c * y + e, a * x1 + c * y + e, a * x1 + c * y1 + e, a * x + c * y1 + e)
        ys = (b * x + d * y + f, b * x1 + d * y + f, b * x1 + d * y1 + f, b * x + d * y1 + f)
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)

    @property
    def inverse(self) -> "Transform":
        """The transform that undoes this one. Only a transform whose `scale` is not 0 has one."""
        a, b, c, d, e, f = self
        size = a * d - b * c
        return Transform(
            d / size, -b / size, -c / size, a / size, (c * f - d * e) / size, (b * e - a * f) / size
        )

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self.a * self.d - self.b * self.c))


IDENTITY = Transform()


def translation(x: float, y: float) -> Transform:
    return Transform(1.0, 0.0, 0.0, 1.0, x, y)


def scaling(x: float, y: float | None = None) -> Transform:
    return Transform(x, 0.0, 0.0, x if y is None else y, 0.0, 0.0)


def rotation(degrees: float, about: Point = (0.0, 0.0)) -> Transform:
    cos, sin = (round(turn(math.radians(degrees)), 12) for turn in (math.cos, math.sin))
    x, y = about
    return Transform(cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos)


def polyline(points: Sequence[Point]) -> Outline:
    return (("m", points[0]), *(("l", point) for point in points[1:]))


def polygon(points: Sequence[Point]) -> Outline:
    return (*polyline(points), ("h", ()))


def rectangle(box: Box, radius: float = 0.0) -> Outline:
    if radius <= 0:
        return polygon(box.corners())
    radius = min(radius, box.width / 2, box.height / 2)
    return _rounded(box, radius, radius)


def ellipse(box: Box) -> Outline:
    return _rounded(box, box.width / 2, box.height / 2)


def _rounded(box: Box, rx: float, ry: float) -> Outline:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    kx, ky = rx * (1 - _ARC), ry * (1 - _ARC)
    return (
        ("m", (left + rx, top)),
        ("l", (right - rx, top)),
        ("c", (right - kx, top, right, top + ky, right, top + ry)),
        ("l", (right, bottom - ry)),
        ("c", (right, bottom - ky, right - kx, bottom, right - rx, bottom)),
        ("l", (left + rx, bottom)),
        ("c", (left + kx, bottom, left, bottom - ky, left, bottom - ry)),
        ("l", (left, top + ry)),
        ("c", (left, top + ky, left + kx, top, left + rx, top)),
        ("h", ()),
    )


def hexagon_corners(box: Box) -> list[Point]:
    """Return a hexagon that fills `box`, standing on a corner."""
    x, y, width, height = box
    shares = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
    return [(x + across * width, y + down * height) for across, down in shares]


def transformed(outline: Outline, transform: Transform) -> Outline:
    return tuple([(verb, sum(map(transform.apply, xy[::2], xy[1::2]), ())) for verb, xy in outline])


@lru_cache(maxsize=4096)
def extent(outline: Outline) -> Box:
    """Return the box round an outline's points, curve handles included."""
    numbers = [number for _, xy in outline for number in xy]
    xs, ys = numbers[::2], numbers[1::2]
    return Box.around([(min(xs), min(ys)), (max(xs), max(ys))])
