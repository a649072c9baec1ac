"""Writing outlines as a CID-keyed font in the Compact Font Format (Adobe's Technical Note 5176)."""

import struct
from collections.abc import Sequence
from itertools import accumulate

from pnpgen.graphics.geometry import Outline

_OPERATORS = {"m": b"\x15", "l": b"\x05", "c": b"\x08"}  # rmoveto, rlineto, rrcurveto
_END_CHAR = b"\x0e"
_STEPS = 16  # to a unit, which is a thousandth of an em
_LARGEST = 16_000 * _STEPS  # so that the distance between any two points can be written
_PRIVATE = b"\x8b\x14\x8b\x15"  # defaultWidthX and nominalWidthX are 0
_FIRST_OWN_STRING = 391


def cff_font(name: str, glyphs: Sequence[tuple[Outline, float]], bounds: Sequence[float]) -> bytes:
    """Write a font whose glyph n, from 1, has CID n and the nth outline and width.

    It has 1,000 units to the em.
    """
    programs = _index([_charstring((), 0), *(_charstring(*glyph) for glyph in glyphs)])
    charset = struct.pack(">BHH", 2, 1, len(glyphs) - 1)
    font_of_glyph = struct.pack(">BHHBH", 3, 1, 0, 0, len(glyphs) + 1)

    def head(offsets: Sequence[int]) -> bytes:
        top = [
            _entry(b"\x0c\x1e", _FIRST_OWN_STRING, _FIRST_OWN_STRING + 1, 0),  # ROS
            _entry(b"\x0c\x22", len(glyphs) + 1),  # CIDCount
            _entry(b"\x05", *map(round, bounds)),  # FontBBox
            *map(_entry, (b"\x0f", b"\x0c\x25", b"\x11"), offsets),  # charset, FDSelect, CharStrings
            _entry(b"\x0c\x24", offsets[4]),  # FDArray
        ]
        indexes = [name.encode()], [b"".join(top)], [b"Adobe", b"Identity"], list[bytes]()
        return b"\x01\x00\x04\x04" + b"".join(map(_index, indexes))

    # Offsets are written in a fixed number of bytes, so the head is as long whatever they are.
    body = [charset, font_of_glyph, programs, _PRIVATE]
    offsets = list(accumulate(map(len, body), initial=len(head([0] * 5))))
    return b"".join([head(offsets), *body, _index([_entry(b"\x12", len(_PRIVATE), offsets[3])])])


def _entry(operator: bytes, *operands: int) -> bytes:
    return b"".join(struct.pack(">Bl", 29, operand) for operand in operands) + operator


def _index(items: Sequence[bytes]) -> bytes:
    if not items:
        return b"\0\0"
    offsets = accumulate(map(len, items), initial=1)
    return struct.pack(f">HB{len(items) + 1}L", len(items), 4, *offsets) + b"".join(items)


def _charstring(outline: Outline, width: float) -> bytes:
    parts = [_number(_steps(width))]
    pen = [0, 0]
    for verb, points in outline:
        for index, value in enumerate(map(_steps, points)):
            parts.append(_number(value - pen[index % 2]))
            pen[index % 2] = value
        parts.append(_OPERATORS.get(verb, b""))  # a contour closes by itself
    return b"".join(parts) + _END_CHAR


def _steps(units: float) -> int:
    return min(max(round(units * _STEPS), -_LARGEST), _LARGEST)


def _number(steps: int) -> bytes:
    units, fraction = divmod(steps, _STEPS)
    if fraction:
        return struct.pack(">Bl", 255, steps * 0x10000 // _STEPS)
    return bytes([units + 139]) if abs(units) <= 107 else struct.pack(">Bh", 28, units)
