"""The printer test sheet. It is never itself corrected, so what is read off it replaces earlier readings.

The back has two long lines. Over each, the front has a staircase of dashes, and the dash that the line runs
through is labelled with the offset that cancels that much drift.
"""

from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import UsageError
from pnpgen.graphics.frames import Frame, Item, Shape, Stroke, placed
from pnpgen.graphics.geometry import Box, Transform, rectangle, translation
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.marks import INK
from pnpgen.impose.page_parts import GREY, badge, line, steps
from pnpgen.impose.paper import flip, paper_name, upright
from pnpgen.impose.sheet_labels import ruler
from pnpgen.model.printer import DEFAULT_PRINTER, RULER_MM, Flip
from pnpgen.model.printing import HOME_MARGIN
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

DESIGN = Size(134 * MM, 196 * MM)  # fits A5, and is centred on anything larger
STAIRS = [half / 2 for half in range(-10, 11)]  # millimetres
_A = Box(19 * MM, 26 * MM, 0.0, 105 * MM)  # where the two lines show through when nothing drifts
_B = Box(11 * MM, 142 * MM, 123 * MM, 0.0)
_BADGE = 6 * MM


def calibration_pages(paper: Size, sides: Flip, name: str, lang: str, fonts: FontBook) -> list[Page]:
    """Draw the front and back of the sheet for the printer `name`."""
    paper = upright(paper)
    wording = Wording("paper", lang)
    if any(side < needed + 2 * HOME_MARGIN for side, needed in zip(paper, DESIGN, strict=True)):
        message = f"the test sheet does not fit {paper_name(paper)} paper"
        raise UsageError("paper-too-small", message, "use A5 or larger")
    centred = translation((paper.width - DESIGN.width) / 2, (paper.height - DESIGN.height) / 2)
    mirror = flip(paper, sides)
    front = (*_instructions(sides, name, wording, fonts), *_staircases(mirror, fonts), *_rulers(fonts))
    lines = tuple(line((box.x, box.y), (box.right, box.bottom), width=0.8) for box in (_A, _B))
    overleaf = label(fonts, wording("test-overleaf"), 9, width=DESIGN.width, colour=GREY, align="center")
    clear = centred.then(mirror).box(Box(0.0, DESIGN.height - 6 * MM, DESIGN.width, 6 * MM))
    back = Frame(lines, centred.then(mirror)), placed(overleaf, clear.x, clear.y)
    return [Page(paper, Frame(front, centred)), Page(paper, Frame(back))]


def _staircases(mirror: Transform, fonts: FontBook) -> list[Item]:
    """Draw the two staircases of dashes, A and B.

    A back that needs moving by `offset` has drifted the other way, and is seen here through `mirror`.
    """
    items: list[Item] = [
        placed(badge(fonts, "A", _BADGE), _A.x - _BADGE / 2, _A.y - _BADGE - 2 * MM),
        placed(badge(fonts, "B", _BADGE), 0.0, _B.y - _BADGE / 2),
    ]
    rise, tread = _A.height / len(STAIRS), _B.width / len(STAIRS)
    for step, offset in enumerate(STAIRS):
        number = label(fonts, f"{offset:g}", 7, width=tread, bold=offset % 1 == 0, colour=INK, align="center")
        x, y = _A.x - mirror.a * offset * MM, _A.y + step * rise
        items.append(line((x, y + 0.6 * MM), (x, y + rise - 0.6 * MM)))
        items.append(placed(number, x + 1 * MM, y + (rise - number.bounds.height) / 2))
        x, y = _B.x + step * tread, _B.y - mirror.d * offset * MM
        items.append(line((x + 0.6 * MM, y), (x + tread - 0.6 * MM, y)))
        items.append(placed(number, x, y + 1 * MM))
    return items


def _rulers(fonts: FontBook) -> list[Item]:
    """Draw the rulers C and D. Both are made along the x axis, and D is then turned to run up the page."""
    depth = 3 * MM
    length = RULER_MM * MM
    marks: list[Item] = [ruler(RULER_MM, depth)]
    for step in range(0, RULER_MM + 1, 10):
        number = label(fonts, str(step), 6, width=10 * MM, colour=GREY, align="center")
        marks.append(placed(number, (step - 5) * MM, -depth - number.bounds.height))
    scale = Frame(tuple(marks))
    return [
        placed(scale, _B.x, 161 * MM),
        placed(badge(fonts, "C", _BADGE), 0.0, 155.5 * MM),
        Frame((scale,), Transform(0.0, -1.0, 1.0, 0.0, DESIGN.width, _A.y + 2 * MM + length)),
        placed(badge(fonts, "D", _BADGE), DESIGN.width - _BADGE, _A.y - _BADGE - 2 * MM),
    ]


def _instructions(sides: Flip, name: str, wording: Wording, fonts: FontBook) -> list[Item]:
    texts = [
        wording("test-print") + wording("test-duplex" if sides == "duplex" else "test-duplex-short"),
        wording("test-light"),
        wording("test-read"),
        wording("test-measure"),
        wording("test-type"),
    ]
    options = "" if name == DEFAULT_PRINTER else f" --printer {name}"
    options += "" if sides == "duplex" else f" --sides {sides}"
    box = Box(0.0, 168 * MM, DESIGN.width, 13 * MM)
    typed = f"pnpgen calibrate{options} --offset A B --scale C D"
    size = min(12.0, 12 * (box.width - 8 * MM) / label(fonts, typed, 12, bold=True).bounds.width)
    command = label(fonts, typed, size, width=box.width, bold=True, colour=INK, align="center")
    ending = wording("test-example", ending="--offset 1.5 -0.5 --scale 100 99.5")
    example = label(fonts, ending, 8, width=box.width, colour=GREY, align="center")
    return [
        label(fonts, wording("test-title"), 20, bold=True, colour=INK),
        line((0.0, 12 * MM), (DESIGN.width, 12 * MM), width=0.9),
        steps(fonts, texts, 9.5, 82 * MM).at(38 * MM, _A.y),
        *_blanks(fonts),
        Shape(rectangle(box, 2 * MM), stroke=Stroke(INK, 0.9)),
        placed(command, 0.0, box.y + (box.height - command.bounds.height) / 2),
        placed(example, 0.0, box.bottom + 2 * MM),
    ]


def _blanks(fonts: FontBook) -> list[Item]:
    """Draw the blanks in which to note the four numbers."""
    items: list[Item] = []
    for index, letter in enumerate("ABCD"):
        x, y = (45 + 38 * (index % 2)) * MM, (112 + 13 * (index // 2)) * MM
        items.append(placed(badge(fonts, letter, _BADGE), x, y - _BADGE))
        items.append(line((x + _BADGE + 2 * MM, y), (x + 32 * MM, y), GREY, 0.4))
    return items
