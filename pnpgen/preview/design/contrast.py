"""Text that is hard to read on its background.

The `contrast` warning is only for what can hardly be seen. The Design tab holds text to more than that.
"""

from collections.abc import Sequence

from pnpgen.graphics.colours import contrast_ratio
from pnpgen.graphics.frames import BLACK, WHITE, Colour, Text
from pnpgen.graphics.geometry import Point
from pnpgen.graphics.marks import Mark, marks_of
from pnpgen.graphics.paint import PAPER, PaintSampler
from pnpgen.graphics.pieces import Face

_LEAST_RATIO = 3  # what WCAG asks of large text
_ALONG = (0.2, 0.5, 0.8)  # shares of a line's width at which its background is looked at
_MOST_TEXTS = 60  # a board may have thousands, and this runs at each step of a drag


def _is_weak(ink: Colour, background: Colour | None) -> bool:
    return background is not None and contrast_ratio(ink, background) < _LEAST_RATIO


def _areas(marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if not isinstance(mark.leaf, Text)]


def weak_texts(face: Face) -> list[str]:
    """List the labels of the texts that have a line of weak contrast. Faded text and halos are exempt."""
    marks, sampler = marks_of(face.frame), PaintSampler()
    texts = [(index, mark.leaf) for index, mark in enumerate(marks) if isinstance(mark.leaf, Text)]
    labels = []
    for index, text in texts[:_MOST_TEXTS]:
        mark, origin = marks[index], marks[index].origin
        is_faded = mark.opacity < 1 or text.colour.alpha < 1
        if origin.role != "text" or "contrast" in origin.ignore or text.halo or is_faded:
            continue
        lines, beneath = text.lines or (text.bounds,), _areas(marks[:index])
        for line in {lines[0], lines[-1]}:
            points = (mark.transform.apply(line.x + share * line.width, line.centre[1]) for share in _ALONG)
            if sum(_is_weak(text.colour, sampler.at(beneath, *at, PAPER).colour) for at in points) > 1:
                labels.append(origin.label)
    return list(dict.fromkeys(labels))


def clearer_ink(face: Face, at: Point, ink: Colour) -> str | None:
    """Return "black" or "white" if the ink would be weak at this point of a face."""
    background = PaintSampler().at(_areas(marks_of(face.frame)), *at, PAPER).colour
    if background is None or not _is_weak(ink, background):
        return None
    return "white" if contrast_ratio(WHITE, background) > contrast_ratio(BLACK, background) else "black"
