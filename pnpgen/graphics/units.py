"""Lengths and sizes. Inside pnpgen every length is a float in PDF points."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, did_you_mean

INCH = 72.0
MM = INCH / 25.4
UNITS = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1.0}
LONGEST = 5000 * MM

_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_TERM = re.compile(rf"\s*([-+]?)\s*([-+]?{_NUMBER})\s*(mm|cm|in|pt|%)?\s*")
_SIZE = re.compile(rf"({_NUMBER})\s*(mm|cm|in|pt)?(?:\s*[x×*]\s*({_NUMBER})\s*(mm|cm|in|pt))?")


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return f"{round(self.width / MM, 2):g} × {millimetres(self.height)}"


class Length(NamedTuple):
    """So many points, plus a share of whatever the length lies in."""

    points: float
    share: float = 0.0

    def of(self, whole: float) -> float:
        return self.points + self.share * whole


def _sizes(table: Mapping[str, tuple[float, float]]) -> dict[str, Size]:
    return {name: Size(width * MM, height * MM) for name, (width, height) in table.items()}


CARD_SIZES = _sizes(
    {
        "poker": (63.5, 88.9),
        "euro-poker": (63, 88),
        "bridge": (57.15, 88.9),
        "mini": (44.45, 63.5),
        "tarot": (69.85, 120.65),
        "square": (70, 70),
        "jumbo": (88.9, 139.7),
        "euro": (59, 92),
        "mini-euro": (44, 67),
        "mini-american": (41, 63),
        "japanese": (59, 86),
    }
)
PAPER_SIZES = _sizes(
    {"a4": (210, 297), "letter": (215.9, 279.4), "a3": (297, 420), "a5": (148, 210), "legal": (215.9, 355.6)}
    | {"tabloid": (279.4, 431.8), "a2": (420, 594), "a6": (105, 148)}
)


def millimetres(points: float) -> str:
    return f"{round(points / MM, 2):g} mm"


@lru_cache(maxsize=4096)
def parse_relative(text: str) -> Length:
    """Read a sum of lengths and percentages, such as `100% - 6mm`."""
    points = share = 0.0
    position = 0
    while position < len(text) or position == 0:
        term = _TERM.match(text, position)
        if term is None or (position and not term[1]):
            raise Problem("length", f'"{text}" is not a length', "write it like 5mm, 0.2in or 9pt")
        number = float(term[2]) * (-1 if term[1] == "-" else 1)
        if term[3] == "%":
            share += number / 100
        elif term[3]:
            points += number * UNITS[term[3]]
        elif number:
            raise Problem("length", f'the length "{text}" has no unit', f"write {term[2]}mm or {term[2]}pt")
        position = term.end()
    if not (abs(points) <= LONGEST and abs(share) <= 100):
        raise Problem("length", f'the length "{text}" is far larger than any paper')
    return Length(points, share)


def parse_length(text: str) -> float:
    length = parse_relative(text)
    if length.share:
        raise Problem("length", f'"{text}" cannot be a percentage here', "write it like 5mm, 0.2in or 9pt")
    return length.points


def parse_size(text: str, presets: Mapping[str, Size] = CARD_SIZES) -> Size:
    """Read a preset's name, `63x88mm`, or one length for both sides."""
    name = text.strip().lower()
    if name in presets:
        return presets[name]
    match = _SIZE.fullmatch(name)
    if match is None or not (match[2] or match[4]):
        hint = f"write it like {'200x300mm or 8x10in' if presets is PAPER_SIZES else '63x88mm or 2.5x3.5in'}"
        if name[:1].isalpha():
            hint = f"{did_you_mean(name, presets)} (for any other size, {hint})"
        raise Problem("size", f'"{text}" is not a size', hint)
    width = float(match[1]) * UNITS[match[2] or match[4]]
    size = Size(width, float(match[3]) * UNITS[match[4]] if match[3] else width)
    if min(size) < 3 * MM or max(size) > LONGEST:
        raise Problem("size", f'the size "{text}" is out of range', "each side is from 3 mm to 5 m")
    return size
