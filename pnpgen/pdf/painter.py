"""Turning frames into PDF drawing operators, which depend on what a frame draws and on nothing else."""

from itertools import pairwise
from typing import Any

from pnpgen.graphics.frames import Colour, Frame, Gradient, Item, Mask, Picture, Shape, Stroke, Text
from pnpgen.graphics.geometry import IDENTITY, Box, Outline, extent
from pnpgen.pdf.needs import (
    DictionaryResource,
    Form,
    FormIfRepeated,
    ImageResource,
    Painted,
    SoftMask,
    joined,
    needed,
)
from pnpgen.pdf.objects import numbers
from pnpgen.pdf.operators import path_operators, rgb, stroke_operators, transform_operator
from pnpgen.pdf.text import TextPainter

_MIN_FORM_LENGTH = 400  # characters of drawing, below which repeating it takes less room than an object
_GROUP = "<< /S /Transparency >>"


class Painter:
    """Turns items into PDF operators. It keeps the operators of a frame that it meets again."""

    def __init__(self) -> None:
        self._known: dict[Frame, Painted | None] = {}
        self._text = TextPainter()

    def paint(self, item: Item) -> Painted:
        if isinstance(item, Frame):
            if (painted := self._known.get(item)) is None:
                painted = self._frame(item)
                # Most frames are met only once, so the first meeting is only noted.
                self._known[item] = painted if item in self._known else None
            return painted
        if isinstance(item, Text):
            return _with_alpha(self._text.paint(item), item.colour, item.halo)
        if isinstance(item, Shape):
            return _shape(item)
        return _picture(item)

    def _frame(self, frame: Frame) -> Painted:
        items = frame.items
        painted = self.paint(items[0]) if len(items) == 1 else joined(*map(self.paint, items))
        if frame.mask:
            painted = self._masked(painted, frame.mask)
        if frame.opacity < 1:
            painted = joined(
                "q ", _alpha(frame.opacity, frame.opacity), needed(Form(painted, _GROUP)), " Do Q\n"
            )
        state = "" if frame.transform == IDENTITY else transform_operator(frame.transform)
        if frame.clip is not None:
            state += f"{path_operators(frame.clip)} W n "
        if state:
            widths = [(art, width * frame.transform.scale) for art, width in painted.art_widths]
            painted = Painted(f"q {state}{painted.operators}Q\n", painted.needs, tuple(widths))
        return needed(FormIfRepeated(painted)) if len(painted.operators) > _MIN_FORM_LENGTH else painted

    def _masked(self, painted: Painted, mask: Mask) -> Painted:
        """Draw items through a mask.

        They are wrapped in a transparency group, so that the mask is applied once, and nested masks do not
        replace it.
        """
        group = needed(Form(painted, _GROUP, mask.box))
        return joined("q ", _soft_mask(self.paint(mask.frame), mask.box), group, " Do Q\n")


def _picture(picture: Picture) -> Painted:
    bitmap, (x, y, width, height), faint = picture
    art = ImageResource(bitmap, faint)
    wide = max(width, height * bitmap.width / bitmap.height)
    return Painted(f"q {numbers(width, 0, 0, -height, x, y + height)} cm %s Do Q\n", (art,), ((art, wide),))


def _shape(shape: Shape) -> Painted:
    outline, fill, stroke, even_odd = shape
    if not outline or not (fill or stroke):
        return Painted("")
    path = path_operators(outline)
    rule = "*" if even_odd else ""
    if isinstance(fill, Gradient):
        clip = f"q {path} W{rule} n "
        rim = _shape(shape._replace(fill=None))
        return joined(clip, _gradient_alpha(fill, outline), _shading(fill), "Q\n", rim)
    verb = "S"
    if fill:
        verb = f"B{rule}" if stroke else f"f{rule}"
    paints = (f"{rgb(fill)} rg " if fill else "") + (stroke_operators(stroke) if stroke else "")
    return _with_alpha(Painted(f"{paints}{path} {verb}\n"), fill, stroke)


def _dictionary(kind: str, **entries: Any) -> Painted:
    return needed(DictionaryResource(kind, tuple(entries.items())))


def _alpha(fill: float, stroke: float) -> Painted:
    return joined(_dictionary("G", ca=numbers(fill), CA=numbers(stroke)), " gs ")


def _with_alpha(painted: Painted, fill: Colour | None, stroke: Stroke | None) -> Painted:
    alphas = (fill.alpha if fill else 1.0, stroke.colour.alpha if stroke else 1.0)
    return painted if alphas == (1.0, 1.0) else joined("q ", _alpha(*alphas), painted, "Q\n")


def _gradient_alpha(gradient: Gradient, outline: Outline) -> Painted:
    """Set a gradient's opacity. Where that varies, a grey gradient of the same shape is its mask."""
    alphas = [colour.alpha for _, colour in gradient.stops]
    if min(alphas) == max(alphas):
        return _alpha(alphas[0], alphas[0]) if alphas[0] < 1 else Painted("")
    greys = tuple((at, Colour(stop.alpha, stop.alpha, stop.alpha)) for at, stop in gradient.stops)
    # Viewers distort a box that is far larger than the page, so the mask's is only as large as the shape.
    return _soft_mask(_shading(gradient._replace(stops=greys)), extent(outline).grown(1))


def _soft_mask(light: Painted, box: Box) -> Painted:
    mask = SoftMask(Form(light, "<< /S /Transparency /CS /DeviceRGB >>", box))
    return Painted("%s gs ", (mask,), light.art_widths)


def _shading(gradient: Gradient) -> Painted:
    """Fill the clip with a gradient's colours."""
    stops = [(0.0, gradient.stops[0][1]), *gradient.stops, (1.0, gradient.stops[-1][1])]
    spans = [(start, end) for start, end in pairwise(stops) if end[0] > start[0]]
    functions = " ".join(
        f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 [{rgb(start[1])}] /C1 [{rgb(end[1])}] >>"
        for start, end in spans
    )
    bounds = numbers(*(start[0] for start, _ in spans[1:]))
    shading = _dictionary(
        "S",
        ShadingType=2 if len(gradient.geometry) == 4 else 3,
        ColorSpace="/DeviceRGB",
        Coords=f"[{numbers(*gradient.geometry)}]",
        Extend="[true true]",
        Function=f"<< /FunctionType 3 /Domain [0 1] /Functions [{functions}] /Bounds [{bounds}]"
        f" /Encode [{'0 1 ' * len(spans)}] >>",
    )
    return joined(transform_operator(gradient.transform), shading, " sh ")
