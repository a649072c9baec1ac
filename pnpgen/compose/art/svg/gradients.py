"""SVG gradients that a PDF shading draws alike. Any other raises `ValueError`."""

import math
from collections.abc import Mapping
from typing import Any

from pnpgen.compose.art.svg import values
from pnpgen.compose.art.svg.shapes import Viewport
from pnpgen.graphics.frames import Colour, Gradient
from pnpgen.graphics.geometry import Box, Transform

_MAX_TEMPLATES = 8


def gradient(
    node: Any, ids: Mapping[str, Any], box: Box | None, viewport: Viewport, ink: Colour, opacity: float
) -> Gradient:
    """Convert the gradient in the coordinates of the shape that it fills, whose bounding box is `box`."""
    chain = [node]
    while "href" in chain[-1].attrib and len(chain) <= _MAX_TEMPLATES:
        chain.append(ids[chain[-1].get("href")[1:]])
    if len(chain) > _MAX_TEMPLATES or any(
        each.tag not in ("linearGradient", "radialGradient") for each in chain
    ):
        raise ValueError("not a gradient")
    given = {name: value for each in reversed(chain) for name, value in each.items()}
    if (
        given.get("spreadMethod", "pad") != "pad"
        or "transform" in given
        or not (box and box.width and box.height)
    ):
        raise ValueError("it repeats, or has nothing to fill")
    transform = values.transform(given.get("gradientTransform", ""))
    if given.get("gradientUnits") != "userSpaceOnUse":
        viewport = Viewport(1, 1)
        transform = transform.then(Transform(box.width, 0, 0, box.height, box.x, box.y))

    # The geometry is moved to the origin and given a size of 1, so that its numbers keep their precision.
    if node.tag == "linearGradient":
        x, y, x2, y2 = (
            viewport.length(given, name, "100%" if name == "x2" else "0") for name in ("x1", "y1", "x2", "y2")
        )
        size = math.hypot(x2 - x, y2 - y)
        geometry: tuple[float, ...] = (0.0, 0.0, (x2 - x) / size, (y2 - y) / size)
    else:
        x, y, size = (viewport.length(given, name, "50%") for name in ("cx", "cy", "r"))
        fx, fy = (viewport.length(given, f"f{axis}", given.get(f"c{axis}", "50%")) for axis in "xy")
        if "fr" in given or math.hypot(fx - x, fy - y) > 0.99 * size:
            raise ValueError("its focus is not a point within its circle")
        geometry = ((fx - x) / size, (fy - y) / size, 0.0, 0.0, 0.0, 1.0)

    stops: list[tuple[float, Colour]] = []
    for stop in next((found for each in chain if (found := each.findall("stop"))), ()):
        colour = _stop_colour(stop, ink)
        alpha = colour.alpha * values.fraction(stop.get("stop-opacity", "1")) * opacity
        offset = max(values.fraction(stop.get("offset", "0")), stops[-1][0] if stops else 0.0)
        stops.append((round(offset, 5), colour._replace(alpha=alpha)))
    # A PDF shading cannot end in a sharp step.
    if len(stops) < 2 or stops[1][0] == 0 or stops[-2][0] == 1 or not transform.scale:
        raise ValueError("it is degenerate")
    return Gradient(geometry, tuple(stops), Transform(size, 0, 0, size, x, y).then(transform))


def _stop_colour(stop: Any, ink: Colour) -> Colour:
    if (text := stop.get("stop-color", "black")) != "currentColor":
        return values.colour(text)
    given = [each.get("color") for each in (stop, *stop.iterancestors()) if "color" in each.attrib]
    return values.colour(given[0]) if given else ink
