"""The outlines and paints of shapes, and of the boxes behind other elements."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

from pnpgen.graphics.frames import BLACK, Colour, Gradient, Shape, Stroke
from pnpgen.graphics.geometry import (
    Box,
    Outline,
    Transform,
    ellipse,
    hexagon_corners,
    polygon,
    polyline,
    rectangle,
    rotation,
    transformed,
)
from pnpgen.graphics.pieces import Cut, cut_outline
from pnpgen.graphics.units import Size
from pnpgen.model.settings import Stop, Stops


def outline_of(shape: str, values: dict[str, Any], box: Box, cut: Cut) -> Outline:
    match shape:
        case "ellipse":
            return ellipse(box)
        case "line":
            return polyline([(box.x, box.y), (box.right, box.bottom)])
        case "polygon":
            return _star(box, round(values.get("sides", 6)), None)
        case "hexagon" if box.width > box.height:
            return polygon([(x, y) for y, x in hexagon_corners(Box(box.y, box.x, box.height, box.width))])
        case "hexagon":
            return polygon(hexagon_corners(box))
        case "star":
            return _star(box, round(values.get("sides", 5)), values.get("inner", 0.5))
        case "path":
            stretch = Transform(box.width / 100, 0, 0, box.height / 100, box.x, box.y)
            return transformed(_path(values.get("path", "")), stretch)
        case "outline" if cut in ("round", "hex"):
            return transformed(cut_outline(Size(box.width, box.height), cut), Transform(e=box.x, f=box.y))
    radius = values.get("radius")
    return rectangle(box, radius.of(min(box.width, box.height)) if radius else 0.0)


@lru_cache(maxsize=256)
def _path(data: str) -> Outline:
    from pnpgen.compose.art.svg import path_outline

    return path_outline(data)


def _star(box: Box, points: int, inner: float | None) -> Outline:
    """Return a polygon whose corners lie on the ellipse within `box`, the first at the top.

    With `inner`, a notch lies between each two corners.
    """
    reaches = [1.0] * points if inner is None else [1.0, inner] * points
    angles = (2 * math.pi * turn / len(reaches) for turn in range(len(reaches)))
    return polygon(
        [
            (
                box.x + box.width * (1 + reach * math.sin(angle)) / 2,
                box.y + box.height * (1 - reach * math.cos(angle)) / 2,
            )
            for reach, angle in zip(reaches, angles, strict=True)
        ]
    )


def fill_of(values: dict[str, Any], box: Box) -> Colour | Gradient | None:
    paint: Colour | Stops | None = values.get("fill")
    if paint is None or isinstance(paint, Colour):
        return paint
    if values.get("radial"):
        across, down = values.get("focus") or (0.5, 0.5)
        wide, high = max(across, 1 - across) * box.width, max(down, 1 - down) * box.height
        spread = Transform(wide or 1, 0, 0, high or 1, box.x + across * box.width, box.y + down * box.height)
        return Gradient((0, 0, 0, 0, 0, 1), _spaced(paint), spread)
    # As in CSS, the first and last colours are just reached in two corners.
    across, down = rotation(values.get("angle", 180)).apply(0, -1)
    half, (x, y) = (abs(across) * box.width + abs(down) * box.height) / 2, box.centre
    return Gradient((x - across * half, y - down * half, x + across * half, y + down * half), _spaced(paint))


def _spaced(stops: Stops) -> tuple[tuple[float, Colour], ...]:
    """Give each colour of a gradient its place.

    Colours that do not say where they lie are spread evenly between those that do.
    """
    said = {0: 0.0, len(stops) - 1: 1.0} | {n: one.at for n, one in enumerate(stops) if isinstance(one, Stop)}
    places = [said[0]]
    for (first, start), (last, end) in pairwise(sorted(said.items())):
        places += [start + (end - start) * step / (last - first) for step in range(1, last - first + 1)]
    return tuple(zip(places, [one.colour if isinstance(one, Stop) else one for one in stops], strict=True))


def painted(values: dict[str, Any], outline: Outline, box: Box) -> Shape:
    """Make a shape with an element's fill and stroke. One that names neither is drawn in thin black."""
    unstated = "stroke" not in values and ("fill" not in values or "stroke_width" in values)
    ink = BLACK if unstated else values.get("stroke")
    width = values.get("stroke_width", 0.5)
    rounded = int(values.get("shape", values.get("mask")) in ("path", "star", "polygon", "hexagon"))
    stroke = Stroke(ink, width, values.get("dash", ()), 0, rounded) if ink and width > 0 else None
    return Shape(outline, fill_of(values, box), stroke)
