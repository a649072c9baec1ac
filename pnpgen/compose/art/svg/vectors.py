"""An SVG document as shapes, provided that it uses only what the painter is known to draw right."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pnpgen.compose.art.svg import values
from pnpgen.compose.art.svg.document import XML_SPACE, SvgDocument
from pnpgen.compose.art.svg.gradients import gradient
from pnpgen.compose.art.svg.paths import bounding_box, mitre_ratios, subpaths
from pnpgen.compose.art.svg.shapes import GEOMETRY, Viewport, outline_of
from pnpgen.compose.art.svg.supported import TEXT_PROPERTIES
from pnpgen.graphics.frames import Bitmap, Colour, Frame, Gradient, Item, Picture, Shape, Stroke
from pnpgen.graphics.geometry import (
    Box,
    Outline,
    Transform,
    extent,
    rectangle,
    scaling,
    transformed,
    translation,
)

_INK = "ink"  # stands for the colour of the text round the drawing; no file can write it
_INHERITED = {
    "color": _INK,
    "fill": _INK,
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "visibility": "visible",
}
_BOX = ("x", "y", "width", "height", "viewBox", "preserveAspectRatio")
_ELEMENTS = {
    "g": (),
    "a": (),
    "svg": _BOX,
    "symbol": _BOX[4:],
    "use": ("href", *_BOX[:4]),
    "image": _BOX,
    **GEOMETRY,
}
"""What can be drawn as vectors, each with its own attributes."""
_COMMON = {*_INHERITED, "clip-path", "display", "opacity", "overflow", "transform", "vector-effect"}
_DEFINITIONS = {"clipPath", "defs", "filter", "linearGradient", "marker", "mask", "pattern", "radialGradient"}
_NO_EFFECT = {XML_SPACE, *TEXT_PROPERTIES} | set(
    """background background-color baseProfile
    clip clip-rule color-interpolation color-interpolation-filters color-rendering
    enable-background flood-color flood-opacity focusable id lighting-color name p-id role shape-rendering
    stop-color stop-opacity t target title transform-box version""".split()
)
_IN_A_CLIP = {*_INHERITED, *_NO_EFFECT, "clipPathUnits", "overflow", "transform"}
_DEFAULTS = dict.fromkeys(("filter", "marker-start", "marker-mid", "marker-end", "mask"), "none")
_DEFAULTS |= {
    "image-rendering": "auto",
    "isolation": "auto",
    "mix-blend-mode": "normal",
    "paint-order": "normal",
}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_MITRE_LIMIT = 4.0  # the painter's
_OVERHANG = 0.015  # of the drawing's size; a line that runs along its edge is not cut in half
_MAX_DEPTH = 100
_MAX_REACH = 100  # times the drawing's size; PDF viewers lose precision far outside the page


class _Inherited(NamedTuple):
    """What an element inherits. `transform` leads to the coordinates of the result."""

    style: dict[str, str]
    transform: Transform
    viewport: Viewport
    depth: int = 0


class Vectors(NamedTuple):
    frame: Frame
    thinnest: float
    """The width of its finest stroke."""
    takes_ink: bool
    has_fixed_strokes: bool


def as_vectors(document: SvgDocument, scale: float, ink: Colour, pixel: float) -> Vectors | None:
    """Convert the drawing to shapes at `scale`. Returns None if it needs the complete renderer.

    `ink` is the text's colour, and `pixel` the width in the result of a non-scaling stroke of 1.
    """
    try:
        return _Converter(document, scale, ink, pixel).convert()
    except (ValueError, ArithmeticError):
        return None


class _Converter:
    """Flattens the tree into the coordinates of the result. Raises `ValueError` at what it cannot draw."""

    def __init__(self, document: SvgDocument, scale: float, ink: Colour, pixel: float) -> None:
        self._document = document
        self._ids = document.by_id()
        self._scale = scale
        self._ink = ink
        self._pixel = pixel
        self._size = document.size()
        self._canvas = Box(0, 0, self._size[0] * scale, self._size[1] * scale)
        self._overflows = self._takes_ink = self._has_fixed_strokes = False
        self._thinnest = math.inf

    def convert(self) -> Vectors:
        root = self._document.root
        if "transform" in root.attrib or "clip-path" in root.attrib:
            raise ValueError("these apply outside the viewBox")
        items = self._element(root, _Inherited(_INHERITED, scaling(self._scale), Viewport(*self._size)))
        if (paper := root.get("background-color", root.get("background"))) and values.colour(paper).alpha:
            items.insert(0, Shape(rectangle(self._canvas), values.colour(paper)))
        frame = Frame(tuple(items), clip=rectangle(self._canvas) if self._overflows else None)
        return Vectors(frame, self._thinnest, self._takes_ink, self._has_fixed_strokes)

    def _element(self, node: Any, outer: _Inherited, user: Any = None) -> list[Item]:
        """Convert an element and all inside it. `user` is the `<use>` that draws the node, if one does."""
        hidden = node.get("display") == "none" and node.tag != "symbol"
        if hidden or node.tag in _DEFINITIONS or (node.tag == "symbol" and user is None):
            return []
        _check_attributes(node)
        if outer.depth > _MAX_DEPTH:
            raise ValueError("too deep")
        own = {name: value for name, value in node.items() if name in _INHERITED and value != "inherit"}
        if own.get("color") == "currentColor":
            del own["color"]
        transform = outer.transform
        if "transform" in node.attrib:
            transform = values.transform(node.get("transform")).then(transform)
        if node.tag == "use":
            transform = translation(*(outer.viewport.length(node, name) for name in "xy")).then(transform)
        if not transform.scale:
            return []
        context = _Inherited(outer.style | own, transform, outer.viewport, outer.depth + 1)
        items = self._content(node, context, user)
        if items and (reference := node.get("clip-path", "none")) != "none":
            items = [Frame(tuple(items), clip=self._clip(self._target(reference), context))]
        return _faded(items, values.fraction(node.get("opacity", "1")))

    def _content(self, node: Any, context: _Inherited, user: Any) -> list[Item]:
        if node.tag in ("g", "a"):
            return [item for child in node for item in self._element(child, context)]
        if node.tag == "use":
            return self._element(self._target(node.get("href", "")), context, node)
        if node.tag in ("svg", "symbol"):
            return self._viewport(node, context, user)
        if context.style["visibility"] != "visible":
            return []
        return self._image(node, context) if node.tag == "image" else list(self._shapes(node, context))

    def _target(self, reference: str) -> Any:
        found = re.fullmatch(r"url\(#(.*?)\).*|#(.*)", reference)
        if not found or (node := self._ids.get(found[1] or found[2])) is None:
            raise ValueError(reference)
        return node

    def _viewport(self, node: Any, context: _Inherited, user: Any) -> list[Item]:
        is_root = node is self._document.root
        port = Box(0, 0, *self._size)
        if not is_root:
            if "transform" in node.attrib or "clip-path" in node.attrib:
                raise ValueError("renderers differ on these")
            sides = (
                context.viewport.length(
                    user if user is not None and name in user.attrib else node, name, "100%"
                )
                for name in ("width", "height")
            )
            port = Box(context.viewport.length(node, "x"), context.viewport.length(node, "y"), *sides)
        if min(port.width, port.height) <= 0:
            return []
        view = values.view_box(node.get("viewBox")) if "viewBox" in node.attrib else port._replace(x=0, y=0)
        transform = values.fitted(view, port, node.get("preserveAspectRatio")).then(context.transform)
        inner = context._replace(transform=transform, viewport=Viewport(view.width, view.height))
        items = [item for child in node for item in self._element(child, inner)]
        if is_root or not items or node.get("overflow") in ("visible", "auto"):
            return items
        return [Frame(tuple(items), clip=self._placed(rectangle(port), context.transform))]

    def _clip(self, node: Any, context: _Inherited) -> Outline:
        """Return the outline of a clipping path, which must be one plain shape."""
        [shape] = node
        chain = [node, shape, self._target(shape.get("href", ""))] if shape.tag == "use" else [node, shape]
        if node.tag != "clipPath" or chain[-1].tag not in GEOMETRY:
            raise ValueError(node.tag)
        transform = context.transform
        for each in chain:
            if not set(each.attrib) <= {*GEOMETRY.get(each.tag, ("href",)), *_IN_A_CLIP}:
                raise ValueError(each.tag)
            transform = values.transform(each.get("transform", "")).then(transform)
        for each in (*node.iterancestors(), *chain):
            usual = {"clip-rule": "nonzero", "clipPathUnits": "userSpaceOnUse", "visibility": "visible"}
            if (
                any(each.get(name, value) != value for name, value in usual.items())
                or each.get("display") == "none"
            ):
                raise ValueError(each.tag)
        if not (outline := outline_of(chain[-1], context.viewport)):
            raise ValueError("an empty clipping path")
        return self._placed(outline, transform)

    def _image(self, node: Any, context: _Inherited) -> list[Item]:
        bitmap = self._document.images.get(node)
        port = Box(*(context.viewport.length(node, name) for name in _BOX[:4]))
        if not isinstance(bitmap, Bitmap) or min(port.width, port.height) <= 0 or "overflow" in node.attrib:
            raise ValueError("not a bitmap in a box")
        whole = Box(0, 0, bitmap.width, bitmap.height)
        placed = values.fitted(whole, port, node.get("preserveAspectRatio")).then(context.transform)
        clip = self._placed(rectangle(port), context.transform)
        self._note_extent(clip, 0)
        picture = Picture(bitmap, Box(0, 0, bitmap.width * placed.scale, bitmap.height * placed.scale))
        return [Frame((Frame((picture,), scaling(1 / placed.scale).then(placed)),), clip=clip)]

    def _shapes(self, node: Any, context: _Inherited) -> Iterator[Item]:
        style, transform = context.style, context.transform
        if not (local := outline_of(node, context.viewport)):
            return
        outline, even_odd = self._placed(local, transform), style["fill-rule"] == "evenodd"
        fill = None if node.tag == "line" else self._paint("fill", local, context)
        fixed = node.get("vector-effect", "none") != "none"
        stroke = self._stroke(outline if fixed else local, context, self._pixel if fixed else transform.scale)
        self._has_fixed_strokes |= fixed
        if stroke and not fixed:  # resvg would scale a fixed stroke
            self._thinnest = min(self._thinnest, stroke.width)
        a, b, c, d, _, _ = transform
        skew = min(math.hypot(a - d, b + c), math.hypot(a + d, b - c)) / transform.scale
        if fill or stroke:
            self._note_extent(
                outline, stroke.width * (1 + skew) * (0.5 if stroke.join else 2) if stroke else 0
            )
        if stroke and skew > 1e-3 and not fixed:  # the pen is stretched too
            yield from [Shape(outline, fill, None, even_odd)] if fill else []
            x, y = local[0][1]
            unstretched = translation(-x, -y).then(scaling(transform.scale))
            stretch = scaling(1 / transform.scale).then(translation(x, y)).then(transform)
            yield Frame((Shape(self._placed(local, unstretched), None, stroke),), stretch)
        elif fill and stroke and stroke.colour.alpha < 1:  # in PDF, the fill would not show through
            yield from (Shape(outline, fill, None, even_odd), Shape(outline, None, stroke))
        elif fill or stroke:
            yield Shape(outline, fill, stroke, even_odd)

    def _paint(self, name: str, outline: Outline, context: _Inherited) -> Colour | Gradient | None:
        text, opacity = context.style[name], values.fraction(context.style[f"{name}-opacity"])
        if text == "none" or not opacity:
            return None
        if text.startswith("url("):
            server = self._target(text)
            self._takes_ink = True
            found = gradient(server, self._ids, bounding_box(outline), context.viewport, self._ink, opacity)
            return found._replace(transform=found.transform.then(context.transform))
        text = context.style["color"] if text == "currentColor" else text
        self._takes_ink |= text == _INK
        colour = self._ink if text == _INK else values.colour(text)
        return colour._replace(alpha=colour.alpha * opacity) if colour.alpha else None

    def _stroke(self, outline: Outline, context: _Inherited, scale: float) -> Stroke | None:
        style, diagonal = context.style, context.viewport.diagonal
        if not (colour := self._paint("stroke", outline, context)):
            return None
        if not (width := values.length(style["stroke-width"], diagonal)):
            return None
        cap, join = _CAPS.index(style["stroke-linecap"]), _JOINS.index(style["stroke-linejoin"])
        dash = [] if (text := style["stroke-dasharray"]) == "none" else values.lengths(text, diagonal)
        low, high = sorted((float(style["stroke-miterlimit"]), _MITRE_LIMIT))
        if (
            not isinstance(colour, Colour)
            or (dash and (min(dash) * scale < 0.01 or values.length(style["stroke-dashoffset"], diagonal)))
            or (not join and low < high and any(low < ratio <= high for ratio in mitre_ratios(outline)))
            or (cap and _has_dot(outline, 0.002 / scale))
        ):
            raise ValueError("PDF viewers do not draw this stroke alike")
        return Stroke(colour, width * scale, tuple(part * scale for part in dash), cap, join)

    def _placed(self, outline: Outline, transform: Transform) -> Outline:
        outline = transformed(outline, transform)
        reach = _MAX_REACH * max(self._canvas)
        if not all(abs(number) < reach for _, numbers in outline for number in numbers):
            raise ValueError("a point lies far outside the drawing")
        return outline

    def _note_extent(self, outline: Outline, margin: float) -> None:
        room = self._canvas.grown(_OVERHANG * min(self._canvas[2:]) - margin)
        if not self._overflows and not extent(outline).within(room):
            self._overflows = bool((box := bounding_box(outline)) and not box.within(room))


def _check_attributes(node: Any) -> None:
    if (own := _ELEMENTS.get(node.tag)) is None:
        raise ValueError(node.tag)
    for name, value in node.items():
        known = name in own or name in _COMMON or name in _NO_EFFECT or name.startswith(("aria-", "data-"))
        if not (known or _DEFAULTS.get(name) == value) or (value == "inherit" and name not in _INHERITED):
            raise ValueError(name)


def _has_dot(outline: Outline, tolerance: float) -> bool:
    """Tell whether some subpath has no length, so that only its caps would show."""
    boxes = (
        Box.around(point for points in segments for point in points) for segments, _ in subpaths(outline)
    )
    return any(max(box.width, box.height) < tolerance for box in boxes)


def _faded(items: list[Item], opacity: float) -> list[Item]:
    """Apply a group's opacity to its items. A lone fill takes it into its own colour."""
    if opacity == 1 or not items or not opacity:
        return items if opacity else []
    match items:
        case [Shape(fill=Colour() as fill, stroke=None) as shape]:
            return [shape._replace(fill=fill._replace(alpha=fill.alpha * opacity))]
    return [Frame(tuple(items), opacity=opacity)]
