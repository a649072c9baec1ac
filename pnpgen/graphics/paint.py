"""What the marks of a face paint at one point."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import BLACK, WHITE, Bitmap, Colour, Frame, Gradient, Picture, Shape, Stroke
from pnpgen.graphics.geometry import IDENTITY, Box, Outline, Point
from pnpgen.graphics.marks import Mark, MarkFinder

_MAX_WORK = 200_000  # shapes looked at
_MAX_SHARED = 500  # samples of one set of marks
_CURVE_STEPS = [step / 6 for step in range(1, 7)]
_THUMBNAIL = 160  # pixels along the longer side
_CLEAR = Colour(1.0, 1.0, 1.0, 0.0)

Edge = tuple[float, float, float, float]
"""The x and y of its start, and of its end."""
Background = Callable[[float, float], Colour | None]


class Paint(NamedTuple):
    """A colour and its opacity. `colour` is None where it is not known, as in a card's own art."""

    colour: Colour | None
    alpha: float

    def over(self, below: "Paint") -> "Paint":
        if self.alpha == 1 or not below.alpha:
            return self
        if self.colour is None or below.colour is None or not self.alpha:
            return below
        alpha = self.alpha + below.alpha * (1 - self.alpha)
        return Paint(below.colour.towards(self.colour, self.alpha / alpha), alpha)


CLEAR = Paint(None, 0.0)
PAPER = Paint(WHITE, 1.0)
_UNKNOWN = Paint(None, 0.5)


class _Sample(NamedTuple):
    colour: Colour | None
    work: int


@lru_cache(maxsize=256)
def _samples_of(marks: tuple[Mark, ...]) -> dict[Point, _Sample]:
    """Return the table in which the samples of these marks are kept."""
    return {}


class PaintSampler:
    """Samples one face. Text does not count. Past a limit on its work, it knows nothing of further points."""

    def __init__(self) -> None:
        self._work = 0
        self._masks = MarkFinder()

    def opacity(self, marks: Sequence[Mark], x: float, y: float) -> float:
        """Return how much of what lies under `marks` they hide."""
        clear = 1.0
        for mark in reversed(marks):
            if at := self._locate(mark, x, y):
                leaf = mark.leaf
                inner_x, inner_y, shown = at
                if isinstance(leaf, Picture) and leaf.bitmap.opaque:
                    if Box(inner_x, inner_y, 0, 0).within(leaf.box):
                        clear *= 1 - shown
                else:
                    clear *= 1 - shown * self._colour_of(mark, inner_x, inner_y).alpha
                if clear < 0.01:
                    break
        return 1 - clear

    def at(self, marks: Sequence[Mark], x: float, y: float, below: Paint = CLEAR) -> Paint:
        """Return the fills, strokes and pictures at a point, laid on each other."""
        paint = CLEAR
        for mark in reversed(marks):
            if at := self._locate(mark, x, y):
                if isinstance(mark.leaf, Picture) and not is_looked_at(mark):
                    return _UNKNOWN
                red, green, blue, alpha = self._colour_of(mark, at[0], at[1])
                paint = paint.over(Paint(Colour(red, green, blue), alpha * at[2]))
                if paint.alpha == 1:
                    break
        return paint.over(below) if self._work <= _MAX_WORK else _UNKNOWN

    def background(self, marks: Sequence[Mark]) -> Background:
        """Make a function that gives the colour of `marks` on paper at a point.

        Faces that have the same marks share their samples. A shared one counts as the work that it took, so
        that no answer depends on which faces came before.
        """
        samples = _samples_of(tuple(marks))

        def colour_at(x: float, y: float) -> Colour | None:
            if known := samples.get((x, y)):
                self._work += known.work
                return known.colour if self._work <= _MAX_WORK else None
            before = self._work
            colour = self.at(marks, x, y, PAPER).colour
            if self._work <= _MAX_WORK and len(samples) < _MAX_SHARED:
                samples[x, y] = _Sample(colour, self._work - before)
            return colour

        return colour_at

    def is_clipped(self, mark: Mark, x: float, y: float) -> bool:
        """Tell whether a clip or a mask round `mark` hides a point."""
        return self._within(mark.frames, x, y)[2] < 0.2 * mark.opacity and self._work <= _MAX_WORK

    def _locate(self, mark: Mark, x: float, y: float) -> tuple[float, float, float] | None:
        """Return a point in the mark's own coordinates, and how much of the mark shows there."""
        self._work += 1
        left, top, width, height = mark.bounds
        outside = max(left - x, x - left - width, top - y, y - top - height)
        if self._work > _MAX_WORK or (outside > 0 and outside > mark.overhang):
            return None
        at = self._within(mark.frames, x, y)
        return at if at[2] else None

    def _within(self, frames: tuple[Frame, ...], x: float, y: float) -> tuple[float, float, float]:
        shown = 1.0
        for frame in reversed(frames):
            if frame.transform is not IDENTITY:
                if not frame.transform.scale:
                    return x, y, 0.0
                x, y = frame.transform.inverse.apply(x, y)
            if frame.clip is not None and not self._encloses(frame.clip, x, y, even_odd=False):
                return x, y, 0.0
            if frame.mask:
                light = self.at(self._masks.of(frame.mask.frame), x, y, Paint(BLACK, 1.0)).colour
                shown *= light.lightness if light else 0.5
            shown *= frame.opacity
        return x, y, shown

    def _colour_of(self, mark: Mark, x: float, y: float) -> Colour:
        leaf = mark.leaf
        if isinstance(leaf, Picture):
            left, top, width, height = leaf.box
            return thumbnail(leaf.bitmap).at((x - left) / (width or 1), (y - top) / (height or 1))
        if not isinstance(leaf, Shape):
            return _CLEAR
        if leaf.stroke and self._is_stroked(leaf.outline, leaf.stroke, x, y):
            return leaf.stroke.colour
        if not (leaf.fill and self._encloses(leaf.outline, x, y, leaf.even_odd)):
            return _CLEAR
        return _gradient_at(leaf.fill, x, y) if isinstance(leaf.fill, Gradient) else leaf.fill

    def _encloses(self, outline: Outline, x: float, y: float, even_odd: bool) -> bool:
        edges = _flattened(outline, closed=True)
        self._work += len(edges) // 20
        winding = sum(
            [
                1 if y1 > y0 else -1
                for x0, y0, x1, y1 in edges
                if (y0 <= y) != (y1 <= y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            ]
        )
        return bool(winding % 2 if even_odd else winding)

    def _is_stroked(self, outline: Outline, stroke: Stroke, x: float, y: float) -> bool:
        """Tell whether a stroke covers a point.

        Corners and ends are taken to be round, except the square ends of a single line.
        """
        edges = _stroked_edges(outline, stroke.width)
        reach = stroke.width / 2
        self._work += len(edges) // 5
        for left, top, right, bottom, edge, length, passed in edges:
            if top <= y <= bottom and left <= x <= right and length:
                x0, y0, x1, y1 = edge
                along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length
                aside = ((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length
                beyond = -along if along < 0 else max(along - length, 0.0)
                within = aside * aside + beyond * beyond <= reach * reach
                if (
                    within
                    and (not beyond or stroke.cap or len(edges) > 1)
                    and _is_dash(stroke, passed + along)
                ):
                    return True
        return False


@lru_cache(maxsize=1024)
def _stroked_edges(
    outline: Outline, width: float
) -> list[tuple[float, float, float, float, Edge, float, float]]:
    """List an outline's edges for a stroke of this width.

    Each has the left, top, right and bottom of a box that holds its ink, then itself, its length, and the
    length of the outline before it.
    """
    edges = []
    passed = 0.0
    for edge in _flattened(outline, closed=False):
        x0, y0, x1, y1 = edge
        left, right = sorted((x0, x1))
        top, bottom = sorted((y0, y1))
        length = math.hypot(x1 - x0, y1 - y0)
        edges.append((left - width, top - width, right + width, bottom + width, edge, length, passed))
        passed += length
    return edges


def _is_dash(stroke: Stroke, distance: float) -> bool:
    pattern = stroke.dash * 2
    distance %= sum(pattern) or 1.0
    for index, length in enumerate(pattern):
        distance -= length
        if distance < 0:
            return index % 2 == 0
    return True


def _gradient_at(gradient: Gradient, x: float, y: float) -> Colour:
    """Return a gradient's colour at a point.

    A radial one is taken to spread from the centre of its outer circle.
    """
    if gradient.transform.scale:
        x, y = gradient.transform.inverse.apply(x, y)
    if len(gradient.geometry) == 4:
        x0, y0, x1, y1 = gradient.geometry
        share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2 or 1.0)
    else:
        _, _, inner, x1, y1, outer = gradient.geometry
        share = (math.hypot(x - x1, y - y1) - inner) / (outer - inner or 1.0)
    for (start, first), (end, last) in pairwise(gradient.stops):
        if share < end:
            return first.towards(last, max(share - start, 0.0) / (end - start or 1.0))
    return gradient.stops[-1][1]


def is_looked_at(mark: Mark) -> bool:
    """Tell whether a bitmap's colours are known.

    Decoding each card's own art would take longer than all else.
    """
    return mark.origin.role != "picture" or not mark.origin.reads


class Thumbnail(NamedTuple):
    width: int
    height: int
    rgba: bytes
    colour: Colour | None = None
    """The colour of its opaque parts, if they all have the same."""

    def at(self, across: float, down: float) -> Colour:
        if not (0 <= across < 1 and 0 <= down < 1):
            return _CLEAR
        start = 4 * (int(down * self.height) * self.width + int(across * self.width))
        return Colour(*[level / 255 for level in self.rgba[start : start + 4]])


@lru_cache(maxsize=128)
def thumbnail(bitmap: Bitmap) -> Thumbnail:
    from PIL import ImageStat

    from pnpgen.graphics.bitmaps.pixels import pixels_of

    scale = min(_THUMBNAIL / max(bitmap.width, bitmap.height), 1.0)
    size = (math.ceil(bitmap.width * scale), math.ceil(bitmap.height * scale))
    try:
        image = pixels_of(bitmap, size).resize(size, reducing_gap=1.0).convert("RGBA")
    except Problem:  # the file has changed since it was read, which writing the PDF will report
        return Thumbnail(1, 1, bytes(4))
    solid = ImageStat.Stat(image, image.getchannel("A").point(lambda level: 255 * (level > 200)))
    if not solid.count[0] or max(solid.stddev[:3]) > 4:
        return Thumbnail(*size, image.tobytes())
    return Thumbnail(*size, image.tobytes(), Colour(*[mean / 255 for mean in solid.mean[:3]]))


@lru_cache(maxsize=4096)
def _flattened(outline: Outline, closed: bool) -> list[Edge]:
    """Turn an outline into straight edges. With `closed`, every part of it is closed."""
    parts: list[list[Point]] = [[]]
    for verb, numbers in outline:
        if verb == "m":
            parts.append([])
        part = parts[-1]
        if verb == "c" and part:
            xs, ys = (part[-1][0], *numbers[::2]), (part[-1][1], *numbers[1::2])
            part += [(_along(xs, share), _along(ys, share)) for share in _CURVE_STEPS]
        else:
            part += [(numbers[-2], numbers[-1])] if numbers else part[:1]
    return [start + end for part in parts for start, end in pairwise(part + part[:1] if closed else part)]


def _along(controls: tuple[float, ...], share: float) -> float:
    start, first, second, end = controls
    rest = 1 - share
    return rest**3 * start + 3 * rest * share * (rest * first + share * second) + share**3 * end
