"""A rulebook's colours, which suit its cards and its page."""

from collections import defaultdict
from typing import NamedTuple

from pnpgen.graphics.frames import WHITE, Colour, Shape
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Piece

_INK = Colour(0.1, 0.11, 0.13)
_GREY = Colour(0.38, 0.39, 0.42)
_PALE = Colour(0.78, 0.79, 0.81)
_LIGHT_INK = Colour(0.95, 0.95, 0.93)
_ACCENT = Colour(0.2, 0.28, 0.36)


class Palette(NamedTuple):
    paper: Colour
    ink: Colour
    grey: Colour
    """For captions and page numbers."""
    pale: Colour
    """For rules."""
    accent: Colour
    """For headings, bullets and callouts."""
    tint: Colour | None
    """The background of boxed examples."""


def choose_palette(
    first: Piece | None, paper: Colour | None, ink: Colour | None, accent: Colour | None, low_ink: bool
) -> Palette:
    """Choose whichever colours the designer has not.

    `first` is the game's first piece, and `paper` is the colour of the page's layout, if any.
    """
    is_dark = paper is not None and paper.lightness < 0.5
    if accent is None:
        accent = _colour_of_cards(first)
        accent = accent.towards(WHITE, 0.6) if is_dark else accent
    if paper is None:
        tint = Colour(*(1 - 0.08 * (1 - channel) for channel in accent[:3]))
    else:
        tint = accent._replace(alpha=0.14 if is_dark else 0.09)  # so that a texture shows through
    grey, pale = _GREY, _PALE
    if paper or ink:
        ink = ink or (_LIGHT_INK if is_dark else _INK)
        grey, pale = (ink.towards(paper or WHITE, share) for share in (0.28, 0.72))
    return Palette(paper or WHITE, ink or _INK, grey, pale, accent, None if low_ink else tint)


def _colour_of_cards(piece: Piece | None) -> Colour:
    """Find the dark colour that covers most of the first card, so that the headings match the cards."""
    faces = [face for face in (piece.back, piece.front) if face] if piece else []
    areas: dict[object, float] = defaultdict(float)
    for leaf, (_, _, width, height), *_ in (mark for face in faces for mark in marks_of(face.frame)):
        if isinstance(leaf, Shape):
            areas[leaf.fill] += width * height
            if leaf.stroke:
                areas[leaf.stroke.colour] += 2 * (width + height) * leaf.stroke.width
    dark = [paint for paint in areas if isinstance(paint, Colour) and 0.15 < paint.lightness < 0.45]
    return max(dark, key=areas.__getitem__)._replace(alpha=1.0) if dark else _ACCENT
