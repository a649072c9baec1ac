"""What every chart shares: its colours, scales and page. Lengths are points."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pnpgen.graphics.figures import Figure, offsets, row_slices
from pnpgen.graphics.frames import WHITE, Colour, Item, Shape, Stroke, Text, placed
from pnpgen.graphics.geometry import Box, Point, polyline, rectangle
from pnpgen.pdf.figure_png import figure_as_png
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

INK = Colour(0.11, 0.14, 0.19)
MUTED = Colour(0.38, 0.42, 0.48)
GREY = Colour(0.72, 0.75, 0.79)
GRID = Colour(0.9, 0.91, 0.93)
ALERT = Colour(0.75, 0.2, 0.14)
SERIES = (
    Colour(0.0, 0.45, 0.7),
    Colour(0.9, 0.56, 0.0),
    Colour(0.0, 0.6, 0.45),
    Colour(0.75, 0.4, 0.62),
    Colour(0.34, 0.68, 0.9),
    Colour(0.3, 0.3, 0.34),
)
"""The colours of the series, which colour-blind readers can tell apart too."""

PANEL_WIDTH = 300.0
"""The room inside a panel."""
_PAPER = Colour(0.955, 0.96, 0.97)
_PADDING = 14.0
_GAP = 12.0
_MARGIN = 22.0
_PIXELS_PER_POINT = 2
_MOST_PIXELS = 12_000


class ChartPanel(NamedTuple):
    title: str
    remark: str
    body: Figure

    @property
    def width(self) -> float:
        return self.body.width + 2 * _PADDING


class ChartSection(NamedTuple):
    title: str
    remark: str
    panels: list[ChartPanel]


class Canvas:
    """Collects the items of one drawing."""

    def __init__(self, fonts: FontBook) -> None:
        self.fonts = fonts
        self.items: list[Item] = []

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float = 9,
        colour: Colour = INK,
        *,
        anchor: float = 0,
        bold: bool = False,
        width: float | None = None,
    ) -> float:
        """Draw one line of text, and return its width.

        Its middle is at the height `y`, and `x` lies `anchor` of the way along it.
        """
        line = self._line(words, size, colour, bold, width)
        self.items.append(placed(line, x - anchor * line.bounds.width, y - line.bounds.height / 2))
        return line.bounds.width

    def width_of(self, words: str, size: float = 9, bold: bool = False) -> float:
        return self._line(words, size, INK, bold, None).bounds.width

    def _line(self, words: str, size: float, colour: Colour, bold: bool, width: float | None) -> Text:
        one_line = " ".join(words[:200].split())
        return label(self.fonts, one_line, size, width=width, lines=1, bold=bold, colour=colour)

    def box(self, box: Box, colour: Colour, radius: float = 1.5) -> None:
        self.items.append(Shape(rectangle(box, radius), colour))

    def line(self, points: Sequence[Point], colour: Colour, width: float = 0.6, dashed: bool = False) -> None:
        dash = (3, 2.5) if dashed else ()
        self.items.append(Shape(polyline(points), stroke=Stroke(colour, width, dash, join=1)))

    def drawing(self, width: float, height: float) -> Figure:
        return Figure.of(self.items, width, height)


def ticks(low: float, high: float) -> list[float]:
    """Return up to six round numbers, evenly spaced, that take in both ends."""
    if math.isclose(low, high):
        reach = abs(low) / 4 or 1
        if low:
            low -= reach
        high += reach
    power = 10.0 ** math.floor(math.log10((high - low) / 4))
    step = next(step for step in (power, 2 * power, 5 * power, 10 * power) if (high - low) / step <= 4.001)
    return [n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def page(fonts: FontBook, title: str, subtitle: str, sections: list[ChartSection]) -> Figure:
    """Draw a whole chart: its title, and then each section's panels in rows under a heading."""
    width = _page_width(sections)
    parts: list[Figure | list[ChartPanel]] = [_title(fonts, title, subtitle, width)]
    for section in sections:
        is_named = section.title != title or len(sections) > 1
        parts.append(_heading(fonts, section, width, is_named))
        for row in row_slices([panel.width for panel in section.panels], width, _GAP):
            parts.append(section.panels[row])
    heights = [part.height if isinstance(part, Figure) else _row_height(part) + _GAP for part in parts]
    size = width + 2 * _MARGIN, sum(heights) - _GAP + 2 * _MARGIN
    canvas = Canvas(fonts)
    canvas.items.append(Shape(rectangle(Box(0, 0, *size).grown(2)), _PAPER))
    for part, top in zip(parts, offsets(heights), strict=True):
        if isinstance(part, Figure):
            canvas.items.append(part.at(_MARGIN, _MARGIN + top))
        else:
            _draw_row(canvas, part, _MARGIN + top)
    return canvas.drawing(*size)


def _page_width(sections: list[ChartSection]) -> float:
    """Return the room for up to three panels in a row, or for the widest panel. Four go two by two."""
    most = max([1, *(len(section.panels) for section in sections)])
    across = 2 if most == 4 else min(most, 3)
    row_width = across * (PANEL_WIDTH + 2 * _PADDING + _GAP) - _GAP
    return max([row_width, *(panel.width for section in sections for panel in section.panels)])


def _title(fonts: FontBook, title: str, subtitle: str, width: float) -> Figure:
    canvas = Canvas(fonts)
    canvas.text(title, 0, 10, 19, bold=True, width=width)
    below = label(fonts, subtitle, 9.5, width=width, colour=MUTED)
    canvas.items.append(placed(below, 0, 26))
    return canvas.drawing(width, 28 + below.bounds.height)


def _heading(fonts: FontBook, section: ChartSection, width: float, is_named: bool) -> Figure:
    canvas = Canvas(fonts)
    x = 0.0
    if is_named:
        x = 8 + canvas.text(section.title, 0, 18, 13, bold=True, width=0.6 * width)
    canvas.text(section.remark, x, 19, 9.5, MUTED, width=width - x)
    return canvas.drawing(width, 33)


def _row_height(panels: list[ChartPanel]) -> float:
    return max(panel.body.height for panel in panels) + 24 + 2 * _PADDING


def _draw_row(canvas: Canvas, panels: list[ChartPanel], top: float) -> None:
    """Draw panels side by side, all as high as the highest."""
    lefts = offsets([panel.width for panel in panels], _GAP)
    for panel, left in zip(panels, lefts, strict=True):
        _draw_panel(canvas, panel, Box(_MARGIN + left, top, panel.width, _row_height(panels)))


def _draw_panel(canvas: Canvas, panel: ChartPanel, box: Box) -> None:
    canvas.items.append(Shape(rectangle(box, 6), WHITE, Stroke(GRID, 0.8)))
    inner = box.grown(-_PADDING)
    used = canvas.text(panel.remark, inner.right, inner.y + 6, 9, MUTED, anchor=1, width=inner.width / 2)
    canvas.text(panel.title, inner.x, inner.y + 6, 11, bold=True, width=inner.width - used - 8)
    canvas.items.append(panel.body.at(inner.x, inner.y + 24))


def as_png(chart: Figure) -> bytes:
    return figure_as_png(chart, _PIXELS_PER_POINT, _MOST_PIXELS)
