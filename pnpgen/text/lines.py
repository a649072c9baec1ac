"""Breaking measured text into lines, and finding the largest size at which it fits."""

import math
import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Literal, NamedTuple

from pnpgen.text.breaks import can_break
from pnpgen.text.shaped import CLOSING, OPENING, ShapedText

FIRST_LINE = 1.1  # the height of a single line, in ems
SIZE_STEP = 0.25  # points
TOLERANCE = 1e-3

Hyphenation = Literal["none", "needed", "tight", "even"]
"""Where hyphens go: nowhere; in a paragraph that has a word too wide for a line; wherever they save a line;
or also wherever a line would be very short."""

_SHORT_LINE = 3.0  # ems of room at the end of a line, beyond which a hyphen looks better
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
    hyphenation: Hyphenation = "none"


class _Breaks(NamedTuple):
    """One way to set the start of a paragraph. Of two ways, the lesser is the better."""

    too_wide: float
    line_count: int
    flaws: float
    last: TextLine | None = None
    earlier: "_Breaks | None" = None


def wrap(shaped: ShapedText, room: float, hyphenation: Hyphenation = "none") -> list[TextLine]:
    """Fill lines of `room` ems. A word that is longer than that gets a line to itself, and sticks out."""
    text = shaped.text
    lines: list[TextLine] = []
    start = 0
    while text and start <= len(text):
        stop = text.find("\n", start)
        stop = len(text) if stop < 0 else stop
        first = len(lines)
        line, start = _line(shaped, start, stop, room, 0.0)
        lines.append(line)
        indent = 0.0 if line.ends_paragraph else _hanging_indent(shaped, line, room)
        while not line.ends_paragraph:
            line, start = _line(shaped, start, stop, room - indent, indent)
            lines.append(line)
        if shaped.hyphenates and hyphenation != "none":
            lines[first:] = _hyphenated(shaped, lines[first:], stop, room, hyphenation)
        start = stop + 1
    return lines


def _hyphenated(
    shaped: ShapedText, whole: list[TextLine], stop: int, room: float, hyphenation: Hyphenation
) -> list[TextLine]:
    """Set a paragraph again in the fewest lines, with the fewest hyphens. `whole` has no hyphens."""
    sticks_out = any(line.indent + line.width > room + TOLERANCE for line in whole)
    if not sticks_out and (hyphenation == "needed" or len(whole) == 1):
        return whole
    best = {whole[0].start: _Breaks(0.0, 0, 0.0)}  # by where the next line starts
    while (start := min(best)) < stop:
        so_far = best.pop(start)
        indent = whole[-1].indent if so_far.last else 0.0
        for at_hyphen in (False, True):
            line, following = _line(shaped, start, stop, room - indent, indent, at_hyphen)
            spare = room - indent - line.width
            flaws = _hyphen_flaws(shaped, line)
            if hyphenation == "even" and not line.ends_paragraph:
                flaws += (max(spare, 0.0) / _SHORT_LINE) ** 2
            too_wide = so_far.too_wide + (spare**2 if spare < -TOLERANCE else 0.0)
            breaks = _Breaks(too_wide, so_far.line_count + 1, so_far.flaws + flaws, line, so_far)
            if following not in best or breaks[:3] < best[following][:3]:
                best[following] = breaks
    lines = []
    breaks = best[stop]
    while breaks.last and breaks.earlier:
        lines.append(breaks.last)
        breaks = breaks.earlier
    return lines[::-1]


def _hyphen_flaws(shaped: ShapedText, line: TextLine) -> float:
    """Score a line's hyphen. Two in a row are worse, and so is a last line with only the end of a word."""
    hyphens = shaped.hyphens or {}
    follows_hyphen = line.start in hyphens
    if line.end in hyphens:
        return 3.0 if follows_hyphen else 1.0
    is_stub = follows_hyphen and line.ends_paragraph and " " not in shaped.text[line.start : line.end]
    return 1.0 if is_stub else 0.0


def _hanging_indent(shaped: ShapedText, first: TextLine, room: float) -> float:
    """Return the width of the bullet or number that starts a paragraph, if one does."""
    bullet = shaped.compact and _BULLET.match(shaped.text, first.start, first.end)
    indent = shaped.edges[bullet.end()] - first.left if bullet else 0.0
    return indent if indent < room / 2 else 0.0


def _line(
    shaped: ShapedText, start: int, stop: int, room: float, indent: float, at_hyphen: bool = False
) -> tuple[TextLine, int]:
    """Return the longest line from `start`, and where the next one starts. `at_hyphen` may part a word."""
    if start == stop:
        return TextLine(start, stop, 0.0, 0.0, True), stop
    edges = shaped.edges
    classes = shaped.classes
    clusters = shaped.clusters
    hyphens = (at_hyphen and shaped.hyphens) or ()
    left = edges[start] + shaped.blank_half(start, OPENING)
    furthest = max(bisect_right(edges, left + room, start, stop), start + 1)
    while furthest < stop and classes[furthest] in " W":
        furthest += 1
    for position in range(furthest, start, -1):
        if (
            position == stop
            or (clusters[position].text and can_break(classes, position))
            or position in hyphens
        ):
            end, right = _ink_end(shaped, start, position)
            if right - left <= room + TOLERANCE:
                break
    else:
        later = range(start + 1, stop)
        position = next(
            (i for i in later if i in hyphens or (clusters[i].text and can_break(classes, i))), stop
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
    shaped: ShapedText,
    size: float,
    spacing: Spacing,
    width: float,
    height: float,
    max_lines: float,
    hyphenation: Hyphenation = "none",
) -> TextBlock:
    lines = wrap(shaped, width / size, hyphenation)
    if not lines:
        return TextBlock(lines, size, 0.0, 0.0, True)
    gaps = shaped.text.count("\n") * spacing.paragraph
    if shaped.scales:
        gaps += FIRST_LINE * sum(line_scale(shaped, line) - 1 for line in lines)
    tall = size * (FIRST_LINE + (len(lines) - 1) * spacing.line + gaps)
    wide = size * max([line.indent + line.width for line in lines])
    fits = wide <= width + size * TOLERANCE and tall <= height + TOLERANCE and len(lines) <= max_lines
    if not fits and hyphenation == "needed" and shaped.hyphenates:
        return measure(shaped, size, spacing, width, height, max_lines, "tight")
    return TextBlock(lines, size, wide, tall, fits, shaped.compact is None, hyphenation)


def fit(
    shaped: ShapedText,
    size: float,
    floor: float,
    spacing: Spacing,
    width: float = math.inf,
    height: float = math.inf,
    max_lines: float = math.inf,
    squeeze: bool = False,
    hyphenation: Hyphenation = "none",
) -> TextBlock:
    """Break text into lines at `size`, or as little smaller as makes it fit.

    Failing that, it is at `floor` and does not fit. The compact form of the text is taken if only that fits
    or, with `squeeze`, if that takes less room. Any hyphenation is tried at each size, before a smaller one.
    """

    def largest_of(text: ShapedText) -> TextBlock:
        return largest(
            lambda at: measure(text, at, spacing, width, height, max_lines, hyphenation), size, floor
        )

    block = largest_of(shaped)
    if (block.fits and not squeeze) or shaped.compact is None:
        return block
    other = largest_of(shaped.compact())
    smaller = (other.height, other.width) < (block.height, block.width)
    return other if other.fits and (smaller or not block.fits) else block


def largest(set_at: Callable[[float], TextBlock], size: float, floor: float) -> TextBlock:
    """Set something at the largest size from `size` down to `floor` at which it fits, or else at `floor`."""
    block = set_at(size)
    if block.fits or floor >= size:
        return block
    best = set_at(floor)
    low, high = math.floor(floor / SIZE_STEP), math.ceil(size / SIZE_STEP)
    while best.fits and high - low > 1:
        middle = (low + high) // 2
        block = set_at(middle * SIZE_STEP)
        if block.fits:
            low = middle
            best = block
        else:
            high = middle
    return best
