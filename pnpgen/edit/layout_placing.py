"""The keys that put an element in a new box, written as its old ones were and as a person would type them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from pnpgen.compose import PlacedElement
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM, UNITS, Length

_ROUNDING = 0.045 * MM  # less than the slack of the safe zone's check
_NEAR = 0.05 * MM
_LAST_TERM = re.compile(r"(?:(.*\S)\s*([-+])\s*|\s*)(-?\d*\.?\d+)\s*(mm|cm|in|pt|%)?\s*", re.DOTALL)
_UNIT = re.compile(r"(mm|cm|in|pt)\s*$")


class _Axis(NamedTuple):
    start: str
    end: str
    size: str
    number: int

    def span(self, box: Box) -> tuple[float, float]:
        """Return where a box starts on this axis, and its size."""
        return box[self.number], box[self.number + 2]


_AXES = _Axis("x", "right", "width", 0), _Axis("y", "bottom", "height", 1)
PLACING_KEYS = ("x", "y", "right", "bottom", "inset", "width", "height")


def _rounded(points: float, unit: float) -> float:
    """Return a length in a unit, with the fewest decimals that keep it in place."""
    options = (round(points / unit, decimals) for decimals in range(9))
    return next(number for number in options if abs(number * unit - points) <= _ROUNDING) + 0.0


def written_length(points: float, unit: str = "mm") -> str:
    return f"{_rounded(points, UNITS[unit]):g}{unit}"


def _shifted(text: str, by: float, whole: float) -> tuple[str, float]:
    """Lengthen a written length, and return it with how much longer it has become after rounding.

    A lone number keeps its unit. A sum or an expression stays whole, and only its last plain term changes.
    """
    term = _LAST_TERM.fullmatch(text)
    rest, unit, old = text, "mm", 0.0
    if term and not (term[4] == "%" and (term[1] or not whole)):
        rest, unit = term[1] or "", term[4] or "mm"
        old = -float(term[3]) if term[2] == "-" else float(term[3])
    points = whole / 100 if unit == "%" else UNITS[unit]
    new = _rounded(old * points + by, points)
    if rest:
        text = f"{rest} {'-' if new < 0 else '+'} {abs(new):g}{unit}" if new else rest
    else:
        text = f"{new:g}{unit}"
    return text, (new - old) * points


class _Placer:
    def __init__(self, placed: PlacedElement, written: Mapping[str, Any]) -> None:
        self.texts: dict[str, str] = {}
        self._placed = placed
        self._written = {key: text for key in PLACING_KEYS if isinstance(text := written.get(key), str)}
        self._values = dict(placed.node.values)
        units = (_UNIT.search(text) for text in self._written.values())
        self._unit = next((found[1] for found in units if found), "mm")

    def set(self, key: str, points: float, whole: float, like: str = "") -> None:
        """Give a key a length, written as it was or else as the key `like` is."""
        source = key if key in self._values else like
        old = self._values.get(source)
        if isinstance(old, Length) and source in self._written:
            text, by = _shifted(self._written[source], points - old.of(whole), whole)
            new = old._replace(points=old.points + by)
        else:
            text = written_length(points, self._unit)
            new = Length(_rounded(points, UNITS[self._unit]) * UNITS[self._unit])
        self._written[key] = self.texts[key] = text
        self._values[key] = new

    def _span(self, axis: _Axis) -> tuple[float, float]:
        return axis.span(self._placed.box_with(self._values))

    def place(self, axis: _Axis, target: Box, may_stretch: bool) -> None:
        """Change the fewest keys of one axis that bring the element to `target`."""
        origin, whole = axis.span(self._placed.room)
        start, size = axis.span(target)
        values = self._values
        is_centred = values.get("anchor") == "center"
        keeps_fit = values.get(axis.size) == "fit" and abs(axis.span(self._placed.box)[1] - size) <= _NEAR
        before = start - origin
        after = whole - before - size
        if may_stretch and not is_centred and self._stretches(axis, whole):
            if abs(self._span(axis)[0] - start) > _NEAR:
                self.set(axis.start, before, whole, "inset")
            if abs(sum(self._span(axis)) - start - size) > _NEAR:
                if axis.end in values or "inset" in values:
                    self.set(axis.end, after, whole, "inset")
                else:
                    self.set(axis.size, size, whole)
            return
        if abs(self._span(axis)[1] - size) > (_NEAR if may_stretch else 2 * _NEAR) and not keeps_fit:
            self.set(axis.size, size, whole)
        now, extent = self._span(axis)
        half = size / 2 if is_centred else 0
        if abs(now + (extent / 2 if is_centred else 0) - start - half) > _NEAR:
            is_from_end = axis.end in values and axis.start not in values
            if is_from_end and (axis.size in values or "inset" not in values):
                self.set(axis.end, after + half, whole)
            else:
                self.set(axis.start, before + half, whole, "inset")

    def _stretches(self, axis: _Axis, whole: float) -> bool:
        """Tell whether the element fills the room between its two ends."""
        ends = (self._values.get(key) or self._values.get("inset") for key in (axis.start, axis.end))
        room = whole - sum(end.of(whole) for end in ends if end)
        return axis.size not in self._values and abs(self._span(axis)[1] - room) <= _NEAR


def placing_keys(placed: PlacedElement, written: Mapping[str, Any], target: Box) -> dict[str, str]:
    """Return the keys to change, so that an element has the box `target`. In a row or column, only its size.

    `written` holds the element's keys as typed. Any that is left out of it is written afresh.
    """
    placer = _Placer(placed, written)
    if placed.in_flow:
        for axis in _AXES:
            if abs(axis.span(placed.box)[1] - axis.span(target)[1]) > _NEAR:
                placer.set(axis.size, axis.span(target)[1], axis.span(placed.room)[1])
        return placer.texts
    # One side of a picture follows the other, so the side that is given comes first, and both come again.
    axes = sorted(_AXES, key=lambda axis: axis.size not in placed.node.values)
    for may_stretch in (True, False):
        for axis in axes:
            placer.place(axis, target, may_stretch)
    return placer.texts


def plain_keys(box: Box, room: Box, is_centred: bool = False) -> dict[str, str]:
    """Return the four plain lengths that give an element this box, whatever its other keys say."""
    x, y = box.centre if is_centred else box[:2]
    lengths = {"x": x - room.x, "y": y - room.y, "width": box.width, "height": box.height}
    return {key: written_length(points) for key, points in lengths.items()}


def freeing_keys(placed: PlacedElement, room: Box) -> dict[str, str]:
    """Return the keys that hold an element of a row or column in its place, once it lies in `room`.

    Where its words gave it its size, they still do, since other cards have other words.
    """
    keys = plain_keys(placed.box, room)
    if placed.node.element.kind not in ("text", "row", "column"):
        return keys
    fitted = {
        "width": placed.box_with({"width": "fit"}).width,
        "height": placed.box_with({"width": Length(placed.box.width), "height": "fit"}).height,
    }
    for key, size in fitted.items():
        if (
            not isinstance(placed.node.values.get(key), Length)
            and abs(size - getattr(placed.box, key)) < 0.01
        ):
            keys[key] = "fit"
    return keys
