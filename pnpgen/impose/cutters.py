"""What a cutting machine needs of a sheet: its paper, the area that it can cut, and its marks."""

import math

from pnpgen.core.diagnostics import Report, Span
from pnpgen.graphics.frames import BLACK, Shape, Stroke
from pnpgen.graphics.geometry import Box, polyline, rectangle
from pnpgen.graphics.units import INCH, MM, PAPER_SIZES, Size, millimetres
from pnpgen.impose.paper import LABEL_DEPTH, SHORTEST_LABEL, Area, areas, mirror_across, mirror_down, upright
from pnpgen.model.printing import Cutter, PrintSettings

FLAT_CUTTERS = ("silhouette", "cricut")
"""The machines that find a sheet by its marks. They have areas of their own, and cut no folded sheet."""

SILHOUETTE_GAP = 1.25 * MM  # eight poker cards still fit on Letter
MARK_LENGTH = 5 * MM  # the side of the square, and the arm of an L
MARK_THICKNESS = 1 * MM
_LEAST_INSET = 10 * MM
_BLANK = 2.5 * MM  # round a mark, so that the sensor takes nothing else for it

CRICUT_GAP = 3 * MM
_CRICUT_AREAS = {
    PAPER_SIZES["letter"]: Size(7.44 * INCH, 9.94 * INCH),
    PAPER_SIZES["a4"]: Size(7.2 * INCH, 10.62 * INCH),
}


def page_size(settings: PrintSettings) -> Size:
    """Return the paper, turned the way that the machine takes it."""
    if settings.cutter == "silhouette":
        return Size(*sorted(settings.paper, reverse=True))
    return upright(settings.paper) if settings.cutter == "cricut" else settings.paper


def check_cutter(settings: PrintSettings, at: Span, report: Report) -> bool:
    """Report the settings that the machine cannot follow, and tell whether sheets can be laid out for it."""
    if settings.cutter == "silhouette" and settings.marks != "none" and "marks" in settings.model_fields_set:
        message = f'a Silhouette\'s sheets have only its own marks, so marks "{settings.marks}" is not used'
        report.warning("cutter", message, hint="leave marks out, or use --marks none")
    if settings.cutter != "cricut":
        return True
    if settings.bleed:
        message = "a Cricut cuts round all that is printed, so its pictures have no bleed"
        report.warning("cutter", message, hint="use --bleed 0, and turn on Add Bleed in Design Space")
    if settings.gap is not None and settings.gap < CRICUT_GAP:
        message = f"a Cricut needs its pieces apart, so the gap is {millimetres(CRICUT_GAP)}"
        report.warning("cutter", message, hint="leave the gap out, or make it that wide")
    if _cricut_area(settings.paper) is None:
        message = f"pnpgen knows a Cricut's area on A4 and Letter only, and this paper is {settings.paper}"
        report.error("cutter", message, at, hint="use --paper a4 or --paper letter")
        return False
    return True


def _cricut_area(paper: Size) -> Size | None:
    near = (area for size, area in _CRICUT_AREAS.items() if math.dist(size, upright(paper)) < MM)
    return next(near, None)


def cutter_areas(cutter: Cutter, paper: Size, margin: float, folded: bool) -> list[Area]:
    """Return every way to divide the page for a machine, or for cutting by hand."""
    if cutter not in FLAT_CUTTERS:
        return areas(paper, margin, folded)
    label_box = label_boxes(paper, margin)[1]
    if max(label_box.width, label_box.height) < SHORTEST_LABEL:
        return []
    found = []
    for size in _sizes(cutter, paper, margin):
        width, height = map(min, size, _between_labels(paper, margin))
        box = Box((paper.width - width) / 2, (paper.height - height) / 2, width, height)
        if not folded:
            found.append(Area(box, label_box))
            continue
        apart = CRICUT_GAP / 2 if cutter == "cricut" else 0.0
        right = box._replace(x=paper.width / 2 + apart, width=width / 2 - apart)
        lower = box._replace(y=paper.height / 2 + apart, height=height / 2 - apart)
        found.append(Area(right, label_box, mirror_across(paper.width)))
        found.append(Area(lower, label_box, mirror_down(paper.height)))
    return [area for area in found if min(area.box.width, area.box.height) > 0]


def _sizes(cutter: Cutter, paper: Size, margin: float) -> list[Size]:
    """List the rectangles that a machine can cut in the middle of the page."""
    if cutter == "cricut":
        return [area] if (area := _cricut_area(paper)) else []
    inset = mark_inset(margin)
    clear = inset + MARK_LENGTH + _BLANK
    return [Size(paper.width - 2 * x, paper.height - 2 * y) for x, y in ((clear, inset), (inset, clear))]


def _between_labels(paper: Size, margin: float) -> Size:
    width, height = paper.width - 2 * margin, paper.height - 2 * margin
    return Size(width, height - 2 * LABEL_DEPTH) if width > height else Size(width - 2 * LABEL_DEPTH, height)


def label_boxes(paper: Size, margin: float) -> tuple[Box, Box]:
    """Return the strips along both long edges, clear of the marks: for their settings, and for the label."""
    start = mark_inset(margin) + MARK_LENGTH + 2 * _BLANK
    far = min(paper) - margin - LABEL_DEPTH
    length = max(paper) - 2 * start
    if paper.width > paper.height:
        return Box(start, margin, length, LABEL_DEPTH), Box(start, far, length, LABEL_DEPTH)
    return Box(margin, start, LABEL_DEPTH, length), Box(far, start, LABEL_DEPTH, length)


def mark_inset(margin: float) -> float:
    """Return how far from the paper's edges the square's corner and the middle of each arm lie."""
    return max(_LEAST_INSET, margin + MARK_THICKNESS / 2)


def registration_marks(paper: Size, margin: float) -> list[Shape]:
    """Draw a Silhouette's marks: a square at the top left, and an L at the top right and bottom left."""
    box = Box(0.0, 0.0, *paper).grown(-mark_inset(margin))
    (left, top), _, (right, bottom), _ = box.corners()
    arms = polyline([(right - MARK_LENGTH, top), (right, top), (right, top + MARK_LENGTH)])
    arms += polyline([(left, bottom - MARK_LENGTH), (left, bottom), (left + MARK_LENGTH, bottom)])
    square = rectangle(Box(left, top, MARK_LENGTH, MARK_LENGTH))
    return [Shape(square, BLACK), Shape(arms, stroke=Stroke(BLACK, MARK_THICKNESS))]
