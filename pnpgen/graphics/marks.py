"""What a face draws, and where: the one query behind every check and change that looks at a finished face."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pnpgen.graphics.frames import Colour, Frame, Gradient, Leaf, Origin, Picture, Shape, Text
from pnpgen.graphics.geometry import IDENTITY, Box, Transform, extent

NO_ORIGIN = Origin("shape")


class Mark(NamedTuple):
    """A shape, a text or a bitmap. `bounds` is the upright box round it, in the face's coordinates."""

    leaf: Leaf
    bounds: Box
    origin: Origin = NO_ORIGIN
    frames: tuple[Frame, ...] = ()
    """The frames round it that move, clip, mask or fade it, or are miniatures, innermost first."""

    @property
    def miniature(self) -> Frame | None:
        """The outermost face that it is part of, if this face shows another."""
        return next((one for one in self.frames[::-1] if one.is_miniature), None)

    @property
    def transform(self) -> Transform:
        transform = IDENTITY
        for frame in self.frames:
            if frame.transform is not IDENTITY:
                transform = frame.transform if transform is IDENTITY else transform.then(frame.transform)
        return transform

    @property
    def opacity(self) -> float:
        opacity = 1.0
        for frame in self.frames:
            opacity *= frame.opacity
        return opacity

    @property
    def overhang(self) -> float:
        """How far its ink may reach past `bounds`, by a stroke, a halo or a tall letter."""
        leaf = self.leaf
        reach = 0.0
        if type(leaf) is Shape and leaf.stroke:
            reach = leaf.stroke.width / 2
        elif type(leaf) is Text:
            reach = max([run.size for run in leaf.runs], default=0.0) / 2 + (
                leaf.halo.width if leaf.halo else 0
            )
        return reach * self.transform.scale if reach and self.frames else reach

    @property
    def colours(self) -> list[Colour]:
        """The colours of a shape or a text. A bitmap's are not known."""
        leaf = self.leaf
        if not isinstance(leaf, Shape):
            return [leaf.colour] if isinstance(leaf, Text) else []
        fill = leaf.fill
        stroke = [leaf.stroke.colour] if leaf.stroke else []
        if isinstance(fill, Gradient):
            return [colour for _, colour in fill.stops] + stroke
        return [fill, *stroke] if fill else stroke

    def visible(self) -> Box | None:
        """Return the part of `bounds` inside the boxes round its clips, or None if they hide it all."""
        box: Box | None = _bounds(self.leaf)
        for frame in self.frames:
            if box and frame.clip:
                box = _shared(box, extent(frame.clip))
            if box and frame.mask:
                box = _shared(box, frame.mask.box)
            if box and frame.transform is not IDENTITY:
                box = frame.transform.box(box)
        return box


class MarkFinder:
    """Lists the marks of frames in drawing order. Those of a frame that it meets again are kept."""

    def __init__(self) -> None:
        self._known: dict[Frame, list[Mark] | None] = {}

    def of(self, frame: Frame) -> list[Mark]:
        if (marks := self._known.get(frame)) is None:
            marks = []
            origin = frame.origin or NO_ORIGIN
            for item in frame.items:
                if type(item) is Frame:
                    inner = self.of(item)
                    marks += inner if item.origin or not frame.origin else _from(origin, inner)
                elif type(item) is Text:
                    marks.append(Mark(item, item.bounds, origin))
                elif isinstance(item, Picture) or (isinstance(item, Shape) and item.outline):
                    marks.append(Mark(item, _bounds(item), origin))
            if origin.role == "miniature":
                marks = [Mark(mark.leaf, mark.bounds, NO_ORIGIN, (*mark.frames, frame)) for mark in marks]
            if frame.transform is not IDENTITY or frame.clip is not None or frame.opacity < 1 or frame.mask:
                marks = [_within(frame, mark) for mark in marks]
            # Most frames are met only once, so the first meeting is only noted.
            self._known[frame] = marks if frame in self._known else None
        return marks


def marks_of(frame: Frame) -> list[Mark]:
    return MarkFinder().of(frame)


def with_leaves(frame: Frame, leaves: Iterator[Leaf], made: dict[object, Frame]) -> Frame:
    """Copy `frame`, with the next of `leaves` in place of each of its marks.

    Equal frames are shared through `made`.
    """
    items = tuple(
        [
            with_leaves(item, leaves, made) if isinstance(item, Frame) else next(leaves)
            for item in frame.items
            if not isinstance(item, Shape) or item.outline
        ]
    )
    if (frame, items) not in made:
        made[frame, items] = replace(frame, items=items)
    return made[frame, items]


def _bounds(leaf: Leaf) -> Box:
    if isinstance(leaf, Shape):
        return extent(leaf.outline)
    return leaf.box if isinstance(leaf, Picture) else leaf.bounds


def _shared(box: Box, clip: Box) -> Box | None:
    """Return the part of `box` inside `clip`. A level or upright line counts, though it has no area."""
    return box.overlap(clip, 0 if box.width and box.height else -1e-9)


def _within(frame: Frame, mark: Mark) -> Mark:
    frames = (*mark.frames, frame)
    if frame.transform is IDENTITY:
        return Mark(mark.leaf, mark.bounds, mark.origin, frames)
    # The box round a rotated box is too large, so a mark that has been moved before starts from its leaf.
    inner = _bounds(mark.leaf) if mark.frames else mark.bounds
    return Mark(mark.leaf, mark.transform.then(frame.transform).box(inner), mark.origin, frames)


def _from(origin: Origin, marks: list[Mark]) -> list[Mark]:
    return [
        Mark(mark.leaf, mark.bounds, origin, mark.frames) if mark.origin is NO_ORIGIN else mark
        for mark in marks
    ]
