"""Breaking measured text into lines, and finding the largest size at which it fits."""

import math
import re
from bisect import bisect_right
from typing import NamedTuple

from pnpgen.text.breaks import can_break
from pnpgen.text.shaped import CLOSING, OPENING, ShapedText

FIRST_LINE = 1.1  # the height of a single line, in ems
SIZE_STEP = 0.25  # points
TOLERANCE = 1e-3

_BULLET = re.compile(r" *(?:[•●◦▪‣] *|(?:[-*–·○■□◆◇▸►★☆※]|[0-9]{1,2}[.)]) +)")


class TextLine(NamedTuple):
    """Characters `start` to `end`. The ink runs from `left` for `width`, in the ems of `ShapedText.edges`.

    `indent` comes before the ink, under a bullet.
    """

    start: int
    end: int
    left: float
    width: float
    ends_paragraph: bool
    indent: float = 0.0


class Spacing(NamedTuple):
    """The distance from line to line, and the extra room after a paragraph, in ems."""

    line: float = 1.35
    paragraph: float = 0.25


class TextBlock(NamedTuple):
    """Text broken into lines at one size. Lengths are in points."""

    lines: list[TextLine]
    size: float
    width: float
    height: float
    fits: bool
    compact: bool = False
    """The lines are those of `ShapedText.compact`."""


def wrap(shaped: ShapedText, room: float) -> list[TextLine]:
    """Fill lines of `room` ems. A word that is longer than that gets a line to itself, and sticks out."""
    text = shaped.text
    lines = []
    start = 0
    while text and start <= len(text):
        stop = text.find("\n", start)
        stop = len(text) if stop < 0 else stop
        line, start = _line(shaped, start, stop, room, 0.0)
        lines.append(line)
        indent = 0.0 if line.ends_paragraph else _hanging_indent(shaped, line, room)
        while not line.ends_paragraph:
            line, start = _line(shaped, start, stop, room - indent, indent)
            lines.append(line)
        start = stop + 1
    return lines


def _hanging_indent(shaped: ShapedText, first: TextLine, room: float) -> float:
    """Return the width of the bullet or number that starts a paragraph, if one does."""
    bullet = shaped.compact and _BULLET.match(shaped.text, first.start, first.end)
    indent = shaped.edges[bullet.end()] - first.left if bullet else 0.0
    return indent if indent < room / 2 else 0.0


def _line(shaped: ShapedText, start: int, stop: int, room: float, indent: float) -> tuple[TextLine, int]:
    """Return the longest line from `start`, and where the next one starts."""
    if start == stop:
        return TextLine(start, stop, 0.0, 0.0, True), stop
    edges = shaped.edges
    classes = shaped.classes
    clusters = shaped.clusters
    left = edges[start] + shaped.blank_half(start, OPENING)
    furthest = max(bisect_right(edges, left + room, start, stop), start + 1)
    while furthest < stop and classes[furthest] in " W":
        furthest += 1
    for position in range(furthest, start, -1):
        if position == stop or (clusters[position].text and can_break(classes, position)):
            end, right = _ink_end(shaped, start, position)
            if right - left <= room + TOLERANCE:
                break
    else:
        position = next(
            (i for i in range(start + 1, stop) if clusters[i].text and can_break(classes, i)), stop
        )
        end, right = _ink_end(shaped, start, position)
    return tuple.__new__(TextLine, (start, end, left, right - left, position == stop, indent)), position


def _ink_end(shaped: ShapedText, start: int, end: int) -> tuple[int, float]:
    """Return where a line broken at `end` stops without its trailing blanks, in characters and in ems."""
    if shaped.hyphens and end in shaped.hyphens:
        return end, shaped.edges[end] + shaped.hyphens[end].width
    while end > start + 1 and shaped.classes[end - 1] in " W":
        end -= 1
    return end, shaped.edges[end - 1] + shaped.widths[end - 1] - shaped.blank_half(end - 1, CLOSING)


def line_scale(shaped: ShapedText, line: TextLine) -> float:
    """Return how many times the usual height a line has, to hold its largest span."""
    return max([1.0, *shaped.scales[line.start : line.end]]) if shaped.scales else 1.0


def measure(
    shaped: ShapedText, size: float, spacing: Spacing, width: float, height: float, max_lines: float
) -> TextBlock:
    lines = wrap(shaped, width / size)
    if not lines:
        return TextBlock(lines, size, 0.0, 0.0, True)
    gaps = shaped.text.count("\n") * spacing.paragraph
    if shaped.scales:
        gaps += FIRST_LINE * sum(line_scale(shaped, line) - 1 for line in lines)
    tall = size * (FIRST_LINE + (len(lines) - 1) * spacing.line + gaps)
    wide = size * max([line.indent + line.width for line in lines])
    fits = wide <= width + size * TOLERANCE and tall <= height + TOLERANCE and len(lines) <= max_lines
    return TextBlock(lines, size, wide, tall, fits, shaped.compact is None)


def fit(
    shaped: ShapedText,
    size: float,
    floor: float,
    spacing: Spacing,
    width: float = math.inf,
    height: float = math.inf,
    max_lines: float = math.inf,
    squeeze: bool = False,
) -> TextBlock:
    """Break text into lines at `size`, or as little smaller as makes it fit.

    Failing that, it is at `floor` and does not fit. The compact form of the text is taken if only that fits
    or, with `squeeze`, if that takes less room.
    """
    block = _largest(shaped, size, floor, spacing, width, height, max_lines)
    if (block.fits and not squeeze) or shaped.compact is None:
        return block
    other = _largest(shaped.compact(), size, floor, spacing, width, height, max_lines)
    smaller = (other.height, other.width) < (block.height, block.width)
    return other if other.fits and (smaller or not block.fits) else block


def _largest(
    shaped: ShapedText,
    size: float,
    floor: float,
    spacing: Spacing,
    width: float,
    height: float,
    max_lines: float,
) -> TextBlock:
    block = measure(shaped, size, spacing, width, height, max_lines)
    if block.fits or floor >= size:
        return block
    best = measure(shaped, floor, spacing, width, height, max_lines)
    low, high = math.floor(floor / SIZE_STEP), math.ceil(size / SIZE_STEP)
    while best.fits and high - low > 1:
        middle = (low + high) // 2
        block = measure(shaped, middle * SIZE_STEP, spacing, width, height, max_lines)
        if block.fits:
            low = middle
            best = block
        else:
            high = middle
    return best
