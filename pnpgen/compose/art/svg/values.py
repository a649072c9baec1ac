"""The values of SVG attributes. Each parser raises `ValueError` for what it does not understand."""

import math
import re
from functools import lru_cache

from PIL import ImageColor

from pnpgen.compose.art.svg.paths import NUMBER
from pnpgen.graphics.frames import Colour
from pnpgen.graphics.geometry import IDENTITY, Box, Transform, rotation, scaling, translation

_PIXELS = {"": 1.0, "px": 1.0, "pt": 96 / 72, "pc": 16.0, "in": 96.0, "cm": 96 / 2.54, "mm": 96 / 25.4}
_DEGREES = {"": 1.0, "deg": 1.0, "grad": 0.9, "rad": 180 / math.pi, "turn": 360.0}
_QUANTITY = re.compile(rf"\s*((?>{NUMBER}))([a-zA-Z%]*)\s*,?")
_FUNCTION = re.compile(r"[\s,]*([a-zA-Z]+)\s*\(([^()]*)\)")
_HEX = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_ALIGNMENT = re.compile(r"(?:none|x(Min|Mid|Max)Y(Min|Mid|Max))(?:\s+(meet|slice))?")
_SHARES = {"Min": 0.0, "Mid": 0.5, "Max": 1.0}


def _quantities(text: str) -> list[tuple[float, str]]:
    found, position, end = [], 0, len(text.rstrip())
    while position < end:
        if not (match := _QUANTITY.match(text, position)) or not abs(float(match[1])) < 1e15:
            raise ValueError(text)
        found.append((float(match[1]), match[2].lower()))
        position = match.end()
    return found


def _scaled(quantity: tuple[float, str], units: dict[str, float]) -> float:
    if quantity[1] not in units:
        raise ValueError(quantity[1])
    return quantity[0] * units[quantity[1]]


def numbers(text: str) -> list[float]:
    return [_scaled(quantity, {"": 1.0}) for quantity in _quantities(text)]


def lengths(text: str, whole: float) -> list[float]:
    """In pixels. A percentage is of `whole`."""
    return [_scaled(quantity, _PIXELS | {"%": whole / 100}) for quantity in _quantities(text)]


@lru_cache(maxsize=1024)
def length(text: str, whole: float) -> float:
    [value] = lengths(text, whole)
    return value


def fraction(text: str) -> float:
    """An opacity or an offset, held between 0 and 1."""
    return min(max(length(text, 1.0), 0.0), 1.0)


@lru_cache(maxsize=1024)
def colour(text: str) -> Colour:
    text = text.lower()
    if _HEX.fullmatch(text) or text in ImageColor.colormap:
        return Colour(*(channel / 255 for channel in ImageColor.getrgb(text)))
    from tinycss2.color4 import Color, parse_color

    found = parse_color(text)
    if not isinstance(found, Color) or found.space not in ("srgb", "hsl", "hwb"):
        raise ValueError(text)
    return Colour(*(min(max(channel or 0.0, 0.0), 1.0) for channel in found.to("srgb")))


def hex_code(colour: Colour) -> str:
    return "#" + bytes(round(255 * channel) for channel in colour).hex()


def transform(text: str) -> Transform:
    """A list of transforms, as the attribute or the CSS property writes it."""
    whole, position, end = IDENTITY, 0, 0 if text == "none" else len(text.rstrip())
    while position < end:
        if not (match := _FUNCTION.match(text, position)):
            raise ValueError(text)
        whole, position = _transform_step(match[1], _quantities(match[2])).then(whole), match.end()
    return whole


def _transform_step(name: str, quantities: list[tuple[float, str]]) -> Transform:
    angles = 1 if name.startswith(("rotate", "skew")) else 0
    match name, [_scaled(each, _DEGREES if n < angles else _PIXELS) for n, each in enumerate(quantities)]:
        case "matrix", [a, b, c, d, e, f]:
            return Transform(a, b, c, d, e, f)
        case ("translate" | "translateX", [x]):
            return translation(x, 0)
        case "translateY", [y]:
            return translation(0, y)
        case "translate", [x, y]:
            return translation(x, y)
        case "scale", [_] | [_, _] as factors:
            return scaling(*factors)
        case "scaleX", [x]:
            return scaling(x, 1)
        case "scaleY", [y]:
            return scaling(1, y)
        case "rotate", [degrees]:
            return rotation(degrees)
        case "rotate", [degrees, x, y]:
            return rotation(degrees, (x, y))
        case "skewX", [degrees]:
            return Transform(c=math.tan(math.radians(degrees)))
        case "skewY", [degrees]:
            return Transform(b=math.tan(math.radians(degrees)))
    raise ValueError(name)


def view_box(text: str) -> Box:
    x, y, width, height = numbers(text)
    if min(width, height) <= 0:
        raise ValueError(text)
    return Box(x, y, width, height)


def fitted(view: Box, port: Box, alignment: str | None) -> Transform:
    """The map from a viewBox to its viewport, given `preserveAspectRatio`."""
    if not (match := _ALIGNMENT.fullmatch(alignment or "xMidYMid")):
        raise ValueError(alignment)
    across, down = port.width / view.width, port.height / view.height
    if match[1]:
        across = down = (max if match[3] == "slice" else min)(across, down)
    x = port.x - view.x * across + (port.width - view.width * across) * _SHARES[match[1] or "Min"]
    y = port.y - view.y * down + (port.height - view.height * down) * _SHARES[match[2] or "Min"]
    return Transform(across, 0.0, 0.0, down, x, y)
