"""Whether a finished face's text, icons and pictures can be seen: not hidden, or lost on their background.

This runs for every card, so points are sampled only where boxes and colours leave a doubt.
"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import groupby, pairwise, product

from pnpgen.compose.findings import FaceFinding, Findings, make_findings
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.colours import contrast_ratio
from pnpgen.graphics.frames import WHITE, Colour, Gradient, Origin, Picture, Shape, Text
from pnpgen.graphics.geometry import Box, Point, extent, rectangle
from pnpgen.graphics.marks import Mark
from pnpgen.graphics.paint import PaintSampler, is_looked_at, thumbnail
from pnpgen.graphics.units import MM

_PICTURES = ("icon", "inline-icon", "picture")
_TOUCH = 0.4 * MM  # boxes that overlap by less only touch
_THICK = 1.2  # points of a stroke that may hide something, or be a background
_SMALL_ICON = 20 * MM  # a larger one may be a backdrop or a watermark
_MANY = 200  # marks, past which they are sorted into bands down the face
_BAND = 15 * MM
_MAX_WORK = 4_000_000  # comparisons of boxes, past which a face is a pattern that would take too long
_LARGE = 20 * MM
_MAX_SAMPLES = 200
_FEWEST = 5  # points on a drawing; one of fine lines may have too few to judge by
_PROSE_CONTRAST = 2  # as a ratio
_QR_CONTRAST = 0.4  # in lightness
_ACROSS_A_CODE = [step / 16 for step in range(17)]
_PARTLY_HIDDEN = "part of {} is hidden under {}"
_SCATTER = [((0.5 + 0.75488 * n) % 1, (0.5 + 0.56984 * n) % 1) for n in range(80)]  # any first few are even


_Extent = tuple[float, float, float, float, int]
"""The left, top, right and bottom of a mark, and its index."""


_Alike = Callable[[Colour, Colour | None], bool]


def check_legibility(marks: list[Mark], is_prose: bool = False) -> Findings:
    """Check a face's marks. Prose, which is read at length, needs more contrast than a card's few words."""
    return tuple(_LegibilityCheck(marks, is_prose).findings())


class _LegibilityCheck:
    def __init__(self, marks: list[Mark], is_prose: bool) -> None:
        self._marks = marks
        self._hides_text: _Alike = _too_weak_for_prose if is_prose else _alike
        self._hides_large_picture = _alike if is_prose else _same  # on a card it may be a watermark
        self._sampler = PaintSampler()
        self._texts: list[int] = []
        self._pictures: list[int] = []
        self._codes: list[int] = []
        self._extents: list[_Extent] = []
        self._bands: dict[int, list[_Extent]] = {}
        self._work = 0
        for index, mark in enumerate(marks):
            leaf, (x, y, width, height), role = mark.leaf, mark.bounds, mark.origin.role
            if role in _PICTURES:
                self._pictures += [index]
            elif role == "qr":
                self._codes += [index]
            elif role == "shadow":
                continue
            elif type(leaf) is Text and (not mark.frames or _is_checked(mark)):
                self._texts += [index]
            if type(leaf) is Shape and leaf.stroke and (mark.frames or leaf.stroke.width >= _THICK):
                if (reach := mark.overhang) < _THICK / 2 and not leaf.fill:
                    continue
                x, y, width, height = mark.bounds.grown(reach)
            elif type(leaf) is Shape and not leaf.fill:
                continue
            if mark.frames and width > _LARGE:  # cropped art reaches under texts that it is nowhere near
                if not (seen := _reach_in_view(mark)):
                    continue
                x, y, width, height = seen
            self._extents += [(x, y, x + width, y + height, index)]

    def findings(self) -> Iterator[FaceFinding]:
        marks = self._marks
        for index in self._codes:
            yield from self._check_qr_code(index)
            if self._work > _MAX_WORK:
                return
        for index in self._texts:
            yield from self._check_text(marks[index], *self._near(marks[index].bounds, index, index))
            if self._work > _MAX_WORK:
                return
        for _, group in groupby(self._pictures, lambda index: id(marks[index].origin)):
            yield from self._check_picture([*group])
            if self._work > _MAX_WORK:
                return

    def _level_with(self, top: float, bottom: float) -> list[_Extent]:
        """Return the marks that are near a range of heights, for a face that has many."""
        first, last = int(top // _BAND), int(bottom // _BAND)
        if last - first > 1:
            return self._extents
        if first not in self._bands:
            start, end = first * _BAND, (first + 2) * _BAND
            self._bands[first] = [one for one in self._extents if one[1] < end and one[3] > start]
        return self._bands[first]

    def _near(self, box: Box, first: int, last: int) -> tuple[list[Mark], list[Mark]]:
        """Find the marks that reach into `box`: those drawn before `first`, and those drawn after `last`."""
        x, y, width, height = box
        left, top, right, bottom = x + _TOUCH, y + _TOUCH, x + width - _TOUCH, y + height - _TOUCH
        beneath: list[Mark] = []
        above: list[Mark] = []
        extents = self._extents if len(self._extents) < _MANY else self._level_with(top, bottom)
        for x0, y0, x1, y1, index in extents:
            if y0 < bottom and top < y1 and x0 < right and left < x1 and not first <= index <= last:
                mark = self._marks[index]
                if mark.origin.role != "inline-icon" and (index > last or type(mark.leaf) is not Text):
                    (above if index > last else beneath).append(mark)
        self._work += len(extents) + 20 * len(beneath + above)
        return beneath, above

    def _check_text(self, mark: Mark, beneath: list[Mark], above: list[Mark]) -> Findings:
        text, origin = mark.leaf, mark.origin
        assert type(text) is Text
        findings: Findings = ()
        for other, group in groupby(above, lambda one: one.origin) if above else ():
            parts = list(group)
            if any(type(one.leaf) is Text and _is_checked(one) and _collide(mark, one) for one in parts):
                findings += _clash("overlap", origin, other, "{} and {} print over each other")
            if self._is_covered(mark, [one for one in parts if type(one.leaf) is not Text]):
                findings += _clash("covered", origin, other, _PARTLY_HIDDEN)
        if mark.frames and self._is_masked(mark):
            findings += _cut_off(origin)
        may_be_lost = not text.halo and _may_be_lost(text.colour, beneath, self._hides_text)
        if may_be_lost and self._is_lost(mark, text.colour, beneath):
            findings += _low_contrast(origin.label, origin)
        # The words tell which field is to blame, where the element reads the whole card.
        return tuple([one._replace(text=" ".join(run.text for run in text.runs)) for one in findings])

    def _is_covered(self, text: Mark, covers: list[Mark]) -> bool:
        """Tell whether `covers` hide a letter of a text.

        A stroke that is thin beside the letters strikes them through, and does not hide them.
        """
        lines = _lines(text)
        covers = [one for one in covers if _is_area(one) or one.overhang > 0.1 * lines[0].height]
        if not covers:
            return False
        bounds = Box.union([mark.bounds.grown(mark.overhang) for mark in covers])
        return _hides_a_letter(lines, bounds, lambda x, y: self._sampler.opacity(covers, x, y) > 0.8)

    def _is_masked(self, text: Mark) -> bool:
        """Tell whether a mask or a shaped clip hides a letter.

        The drawer has checked the text against the box round each clip, which is enough for a rectangle.
        """
        shaped = any(
            one.mask or (one.clip and one.clip != rectangle(extent(one.clip))) for one in text.frames
        )
        return shaped and _hides_a_letter(_lines(text), text.bounds, partial(self._sampler.is_clipped, text))

    def _is_lost(self, text: Mark, ink: Colour, beneath: list[Mark]) -> bool:
        """Tell whether the background is too like the ink over the letters' height, anywhere on a line."""
        background = self._sampler.background(beneath)
        for line in _lines(text):
            quarter = 0.25 * line.height
            for x, y in _samples(line, line.x, line.right, 0.5)[::3]:
                for level in (y, y - quarter, y + quarter):
                    if not self._hides_text(ink, background(x, level)):
                        break
                else:
                    return True
        return False

    def _check_qr_code(self, index: int) -> Findings:
        """Check that a QR code, with a little of its margin, is uncovered and dark on a light ground."""
        code = self._marks[index]
        assert type(code.leaf) is Shape
        box = extent(code.leaf.outline)
        box = box.grown(box.width / 40)
        points = [
            code.transform.apply(box.x + across * box.width, box.y + down * box.height)
            for across, down in product(_ACROSS_A_CODE, repeat=2)
        ]
        self._work += 20 * len(points)
        beneath, above = self._near(code.transform.box(box), index, index)
        for mark in above:
            if type(mark.leaf) is Text:
                covers = any(line.overlap(code.bounds, _TOUCH) for line in _lines(mark))
            else:
                covers = any(self._sampler.opacity([mark], x, y) > 0.3 for x, y in points)
            if covers and (found := _clash("covered", code.origin, mark.origin, _PARTLY_HIDDEN)):
                return found
        if any(self._sampler.is_clipped(code, x, y) for x, y in points):
            return _cut_off(code.origin)
        ink = 1 - code.opacity * (1 - min([one.lightness for one in code.colours], default=1.0))
        background = self._sampler.background(beneath)
        grounds = {background(x, y) for x, y in points[::7]}
        if all(ground and ground.lightness - ink >= _QR_CONTRAST for ground in grounds):
            return ()
        message = f"{code.origin.label} may not scan, since it is not much darker than what lies behind it"
        hint = "give it a dark color and a light fill, or leave both out"
        return make_findings("warning", Problem("qr-code", message, hint), code.origin, frozenset())

    def _check_picture(self, indexes: list[int]) -> Findings:
        parts = self._marks[indexes[0] : indexes[-1] + 1]
        origin, box = parts[0].origin, Box.union([part.bounds for part in parts])
        if len(parts) == 1 and parts[0].frames:  # a picture may be cropped
            box = parts[0].visible() or box
        beneath, above = (  # the turns of one repeat may be meant to make a pile
            [one for one in near if one.origin.at is not origin.at or one.origin.role != origin.role]
            for near in self._near(box, indexes[0], indexes[-1])
        )
        inline = origin.role == "inline-icon"  # its line of text is checked for being covered
        covers = [] if inline else [one for one in above if type(one.leaf) is not Text]
        if covers and self._cover(parts, box, covers):
            unsilenced = [one for one in covers if "covered" not in one.origin.ignore]
            cover = self._cover(parts, box, unsilenced)
            return _clash("covered", origin, cover, "{} is hidden under {}") if cover else ()
        ink = _only_colour(parts)
        if (
            not ink
            or not _may_be_lost(ink, beneath, _alike)
            or (inline and self._shows_as_its_text(origin, ink))
        ):
            return ()
        alike = _alike if max(box.width, box.height) <= _SMALL_ICON else self._hides_large_picture
        background = self._sampler.background(beneath)
        if not self._mostly(parts, box, 0.85, lambda x, y: alike(ink, background(x, y))):
            return ()
        return _low_contrast(f"an icon in {origin.label}" if inline else origin.label, origin)

    def _shows_as_its_text(self, icon: Origin, ink: Colour) -> bool:
        """Tell whether an inline icon needs no contrast check of its own.

        That is so if its text has a halo, which the icon shares, or has the same colour and so is checked for
        both.
        """
        own = (mark.leaf for mark in self._marks if mark.origin.at is icon.at)
        return any(type(leaf) is Text and (leaf.halo or leaf.colour == ink) for leaf in own)

    def _cover(self, parts: list[Mark], box: Box, covers: list[Mark]) -> Origin | None:
        """Find the element that hides most of a small icon, or nearly all of a picture.

        A picture may be a backdrop, and so may be covered more.
        """
        small = parts[0].origin.role == "icon" and max(box.width, box.height) <= _SMALL_ICON
        share, least = (0.7, 0.5) if small else (0.95, 0.85)  # of what it paints, and of its box
        shared = [one.bounds.grown(one.overhang).overlap(box, 0) for one in covers]
        areas = [part.width * part.height if part else 0.0 for part in shared]
        reached = Box.union([*filter(None, shared)] or [Box(0, 0, 0, 0)])
        if min(sum(areas), reached.width * reached.height) < least * box.width * box.height:
            return None
        if not self._mostly(parts, box, share, lambda x, y: self._sampler.opacity(covers, x, y) > 0.8):
            return None
        return covers[areas.index(max(areas))].origin

    def _mostly(
        self, parts: list[Mark], box: Box, share: float, holds: Callable[[float, float], bool]
    ) -> bool:
        """Tell whether something holds at such a share of the points that `parts` paint."""
        if sum([not holds(x, y) for x, y in _probes(parts, box)]) >= 3:
            return False
        hits = misses = 0
        for across, down in _SCATTER:
            x, y = box.x + across * box.width, box.y + down * box.height
            if self._sampler.opacity(parts, x, y) > 0.5 * parts[0].opacity:
                if holds(x, y):
                    hits += 1
                else:
                    misses += 1
                if misses > min(hits + 2, (1 - share) * len(_SCATTER)):
                    return False
        return hits >= _FEWEST and hits >= share * (hits + misses)


@lru_cache(maxsize=1024)
def _reach_in_view(mark: Mark) -> Box | None:
    """Return the box round the ink that a mark's clips leave in view, if they leave any."""
    seen = mark.visible()
    return seen and seen.grown(mark.overhang)


def _probes(parts: list[Mark], box: Box) -> Iterator[Point]:
    """Yield a few points near the outlines of a drawing.

    They settle most cases, without a search for its ink.
    """
    middle_x, middle_y = box.centre
    for share, _ in _SCATTER[:4]:
        part = parts[int(share * len(parts))]
        if type(part.leaf) is Shape:
            segments = [numbers for _, numbers in part.leaf.outline if numbers]
            x, y = part.transform.apply(*segments[int(share * len(segments))][-2:])
            yield x + 0.03 * (middle_x - x), y + 0.03 * (middle_y - y)


def _is_checked(mark: Mark) -> bool:
    """Tell whether a text is checked. Text that is faded, at a slant or inside a picture is not."""
    upright = abs(mark.transform.a * mark.transform.b) < 1e-6
    return mark.origin.role == "text" and mark.opacity == 1 and upright


def _is_area(mark: Mark) -> bool:
    return type(mark.leaf) is not Shape or mark.leaf.fill is not None


def _lines(mark: Mark) -> list[Box]:
    assert isinstance(mark.leaf, Text)
    lines = mark.leaf.lines or (mark.leaf.bounds,)
    return [*map(mark.transform.box, lines)] if mark.frames else [*lines]


def _low_contrast(what: str, origin: Origin) -> Findings:
    hint = f"change its color, or the fill behind it, at {origin.at}"
    problem = Problem("contrast", f"{what} can hardly be told from the colour behind it", hint)
    return make_findings("warning", problem, origin)


def _cut_off(origin: Origin) -> Findings:
    hint = "move it inwards, or out of the element that masks or clips it"
    return make_findings("warning", Problem("cut-off", f"part of {origin.label} is cut off", hint), origin)


def _clash(code: str, under: Origin, other: Origin, message: str) -> Findings:
    if code in other.ignore:
        return ()
    hint = f"they are at {under.at} and {other.at}; what comes later in a layout is drawn on top"
    reads = under.reads | (other.reads if other.role == "text" else frozenset())
    return make_findings(
        "warning", Problem(code, message.format(under.label, other.label), hint), under, reads
    )


def _collide(mark: Mark, other: Mark) -> bool:
    """Tell whether two texts print over each other by mistake.

    A copy that serves as a shadow and a far paler watermark are both meant to lie under a text.
    """
    one, two = mark.leaf, other.leaf
    assert isinstance(one, Text) and isinstance(two, Text)
    if not (one.halo or two.halo) and abs(one.colour.lightness - two.colour.lightness) >= 0.4:
        return False
    if "".join(run.text for run in one.runs) == "".join(run.text for run in two.runs):
        return False
    return any(mine.overlap(theirs, _TOUCH) for mine in _lines(mark) for theirs in _lines(other))


def _samples(line: Box, left: float, right: float, height: float) -> list[Point]:
    """Return points about half a letter apart, at a share of the line's height."""
    count = min(max(math.ceil((right - left) / (0.3 * line.height)), 2), _MAX_SAMPLES)
    return [(left + (right - left) * (n + 0.5) / count, line.y + height * line.height) for n in range(count)]


def _hides_a_letter(lines: list[Box], within: Box, is_hidden: Callable[[float, float], bool]) -> bool:
    """Tell whether two neighbouring points of a line are hidden; a rule that crosses it hides one."""
    for line in lines:
        if part := line.overlap(within, _TOUCH):
            for height in (0.3, 0.72):
                hidden = (is_hidden(x, y) for x, y in _samples(line, part.x, part.right, height))
                if any(map(all, pairwise(hidden))):
                    return True
    return False


def _only_colour(parts: list[Mark]) -> Colour | None:
    """Return a drawing's colour if it has just one. A drawing of several colours shows on any background."""
    first = parts[0]
    if first.opacity < 1:
        return None
    if isinstance(first.leaf, Picture):
        plain = len(parts) == 1 and is_looked_at(first)
        return thumbnail(first.leaf.bitmap).colour if plain else None
    ink = next(iter(first.colours), None)
    return ink if all({*part.colours} == {ink} for part in parts) else None


def _may_be_lost(ink: Colour, beneath: list[Mark], alike: _Alike) -> bool:
    """Tell whether any colour that can lie under the ink is like it.

    See-through ink is meant to be faint, and never counts.
    """
    if ink.alpha < 1:
        return False
    for mark in beneath:
        leaf = mark.leaf
        if type(leaf) is not Shape:
            if is_looked_at(mark):
                return True
        elif (
            type(leaf.fill) is Gradient
            or (mark.frames and mark.opacity < 1)
            or any(colour.alpha < 1 or alike(ink, colour) for colour in mark.colours)
        ):
            return True
    return alike(ink, WHITE)


@lru_cache(maxsize=1024)
def _alike(ink: Colour, background: Colour | None) -> bool:
    if background is None:
        return False
    return _apart(ink, background) < 0.12 or max(ink.lightness, background.lightness) < 0.16


@lru_cache(maxsize=1024)
def _too_weak_for_prose(ink: Colour, background: Colour | None) -> bool:
    return background is not None and contrast_ratio(ink, background) < _PROSE_CONTRAST


def _same(ink: Colour, background: Colour | None) -> bool:
    return background is not None and _apart(ink, background) < 0.02


def _apart(one: Colour, two: Colour) -> float:
    return max(abs(one.red - two.red), abs(one.green - two.green), abs(one.blue - two.blue))
