"""Numbered callouts: discs beside a card's picture, each with a line to one element of its layout."""

from collections.abc import Iterable

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import Frame, Item, Shape, Stroke, placed
from pnpgen.graphics.geometry import Box, ellipse, polyline, scaling
from pnpgen.graphics.units import MM, Size
from pnpgen.rulebook.palette import Palette
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

DISC = 4.6 * MM
MARGIN = DISC + 2.5 * MM  # at each side of the picture
_CLEARANCE = 0.9 * MM
STRAY_CALLOUT = Problem(
    "callout",
    "this callout has no card's picture to point at",
    "put a numbered list of such links straight after ![](card:deck/id)",
)


def disc(fonts: FontBook, number: int, palette: Palette) -> Frame:
    size = DISC * min(0.6, 1.4 / len(str(number)))
    digits = label(fonts, str(number), size, width=DISC, bold=True, colour=palette.paper, align="center")
    return Frame(
        (
            Shape(ellipse(Box(0, 0, DISC, DISC)), palette.accent),
            placed(digits, 0, (DISC - digits.bounds.height) / 2),
        )
    )


def with_callouts(
    figure: Figure,
    face: Size,
    boxes: Iterable[tuple[int, Box]],
    others: Iterable[Box],
    fonts: FontBook,
    palette: Palette,
) -> Figure:
    """Add numbered discs beside a card's picture, each with a line to its element.

    `boxes` gives each number's element, on the `face`. A line crosses as few `others` as it can.
    """
    _, width, height = figure
    colour, paper = palette.accent, palette.paper
    onto_figure = scaling(width / face.width)
    picture = Box(0, 0, width, height)
    obstacles = [*map(onto_figure.box, others)]
    sides: dict[bool, list[tuple[float, float, int]]] = {False: [], True: []}
    for number, whole in boxes:
        box = onto_figure.box(whole).overlap(picture, 0) or picture
        y = box.y + box.height / 2
        paths = {False: Box(0, y, box.x, 0.1), True: Box(box.right, y, width - box.right, 0.1)}
        costs = {
            right: path.width / width
            + 0.5 * sum(abs(other - y) < DISC for other, *_ in sides[right])
            + any(path.overlap(one, 0) and not box.overlap(one, 0) for one in obstacles)
            for right, path in paths.items()
        }
        right = costs[True] < costs[False]
        sides[right].append((y, box.right + _CLEARANCE if right else box.x - _CLEARANCE, number))
    items: list[Item] = [figure.item]
    bottom = height
    for right, callouts in sides.items():
        callouts.sort()
        x = width + MARGIN - DISC / 2 if right else DISC / 2 - MARGIN
        for (y, tip, number), middle in zip(
            callouts, _spread([y for y, *_ in callouts], height), strict=True
        ):
            line = polyline([(x, middle), (tip, y)])
            dot = ellipse(Box(tip, y, 0, 0).grown(0.55 * MM))
            items += [Shape(line, stroke=Stroke(paper, 1.8)), Shape(dot, colour, Stroke(paper, 0.6))]
            items += [Shape(line, stroke=Stroke(colour, 0.7))]
            items.append(placed(disc(fonts, number, palette), x - DISC / 2, middle - DISC / 2))
            bottom = max(bottom, middle + DISC / 2)
    return Figure(placed(Frame(tuple(items)), MARGIN, 0), width + 2 * MARGIN, bottom)


def _spread(wanted: list[float], height: float) -> list[float]:
    """Move the wanted heights, in order, just enough to keep the discs apart and beside the picture."""
    step = DISC + 0.6 * MM
    found: list[float] = []
    for index, y in enumerate(wanted):
        y = min(y, height - DISC / 2 - step * (len(wanted) - 1 - index))
        found.append(max(y, found[-1] + step if found else DISC / 2))
    return found
