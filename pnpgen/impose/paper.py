"""The parts of a sheet of paper, and how its two sides lie against each other."""

from typing import NamedTuple

from pnpgen.graphics.geometry import IDENTITY, Box, Transform
from pnpgen.graphics.units import MM, PAPER_SIZES, Size
from pnpgen.model.printing import Sides

TOLERANCE = 0.001 * MM  # three poker cards are exactly as tall as Letter allows
LABEL_DEPTH = 4 * MM
SHORTEST_LABEL = 88 * MM  # the ruler and the sheet's number


class Area(NamedTuple):
    """One way to divide a page: `box` for the fronts, and `label_box` for the label and ruler.

    On a folded sheet, `box` starts at the fold, and `fold` is the mirror that takes a front to its back.
    """

    box: Box
    label_box: Box
    fold: Transform | None = None


class Correction(NamedTuple):
    """The transforms of whole front and back pages, for a printer that has been measured."""

    front: Transform = IDENTITY
    back: Transform = IDENTITY


def areas(paper: Size, margin: float, folded: bool) -> list[Area]:
    """Return every way to divide the page, the most natural first."""
    inside = Box(0.0, 0.0, *paper).grown(-margin)
    x, y, width, height = inside
    below = Box(x, inside.bottom - LABEL_DEPTH, width, LABEL_DEPTH)
    beside = Box(inside.right - LABEL_DEPTH, y, LABEL_DEPTH, height)
    found = []
    for label_box, right, bottom in ((below, inside.right, below.y), (beside, beside.x, inside.bottom)):
        if max(label_box.width, label_box.height) < SHORTEST_LABEL:
            continue
        if folded:
            across, down = paper.width / 2, paper.height / 2
            found.append(
                Area(Box(across, y, right - across, bottom - y), label_box, mirror_across(paper.width))
            )
            found.append(Area(Box(x, down, right - x, bottom - down), label_box, mirror_down(paper.height)))
        else:
            found.append(Area(Box(x, y, right - x, bottom - y), label_box))
    return [area for area in found if min(area.box.width, area.box.height) > 0]


def mirror_across(width: float) -> Transform:
    return Transform(-1.0, 0.0, 0.0, 1.0, width, 0.0)


def mirror_down(height: float) -> Transform:
    return Transform(1.0, 0.0, 0.0, -1.0, 0.0, height)


def flip(paper: Size, sides: Sides) -> Transform:
    """Return the map from a point on a sheet's front page to the point behind it on the back page."""
    like_a_book = (sides == "duplex") == (paper.width <= paper.height)
    return mirror_across(paper.width) if like_a_book else mirror_down(paper.height)


def upright(paper: Size) -> Size:
    return Size(*sorted(paper))


def paper_name(paper: Size) -> str:
    return next((name.title() for name, size in PAPER_SIZES.items() if size == paper), str(paper))
