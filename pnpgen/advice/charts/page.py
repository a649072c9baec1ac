"""What every chart shares: its colours, scales and page. Lengths are points."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import WHITE, Colour, Frame, Item, Shape, Stroke, Text, placed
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
"""Told apart by colour-blind readers too."""

PANEL_WIDTH = 300.0
"""The room inside a panel."""
_PAPER = Colour(0.955, 0.96, 0.97)
_PADDING = 14.0
_GAP = 12.0
_MARGIN = 22.0
_PIXELS_PER_POINT = 2
_MOST_PIXELS = 12_000


class Panel(NamedTuple):
    title: str
    remark: str
    body: Figure


class Section(NamedTuple):
    title: str
    remark: str
    panels: list[Panel]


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
        """One line whose middle is at `y`, and `anchor` of the way along which is `x`. Gives its width."""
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
        self.items.append(Shape(polyline(points), stroke=Stroke(colour, width, (3, 2.5) * dashed, join=1)))

    def drawing(self, width: float, height: float) -> Figure:
        return Figure(Frame(tuple(self.items)), width, height)


def ticks(low: float, high: float) -> list[float]:
    """Up to six round numbers, evenly spaced, that take in both ends."""
    if math.isclose(low, high):
        reach = abs(low) / 4 or 1
        low, high = low - reach * bool(low), high + reach
    power = 10.0 ** math.floor(math.log10((high - low) / 4))
    step = next(step for step in (power, 2 * power, 5 * power, 10 * power) if (high - low) / step <= 4.001)
    return [n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]


def page(fonts: FontBook, title: str, subtitle: str, sections: list[Section]) -> Figure:
    """Each section's panels in rows, under a heading."""
    most = max([1, *(len(section.panels) for section in sections)])
    across = 2 if most == 4 else min(most, 3)
    width = max(
        [
            across * (PANEL_WIDTH + 2 * _PADDING + _GAP) - _GAP,
            *(panel.body.width + 2 * _PADDING for section in sections for panel in section.panels),
        ]
    )
    canvas = Canvas(fonts)
    canvas.text(title, _MARGIN, _MARGIN + 10, 19, bold=True, width=width)
    below = label(fonts, subtitle, 9.5, width=width, colour=MUTED)
    canvas.items.append(placed(below, _MARGIN, _MARGIN + 26))
    y = _MARGIN + 28 + below.bounds.height
    for section in sections:
        x = _MARGIN
        if section.title != title or len(sections) > 1:
            x += 8 + canvas.text(section.title, x, y + 18, 13, bold=True, width=0.6 * width)
        canvas.text(section.remark, x, y + 19, 9.5, MUTED, width=_MARGIN + width - x)
        y += 33
        for row in _rows(section.panels, width):
            height, x = max(panel.body.height for panel in row) + 24 + 2 * _PADDING, _MARGIN
            for panel in row:
                _draw_panel(canvas, panel, Box(x, y, panel.body.width + 2 * _PADDING, height))
                x += panel.body.width + 2 * _PADDING + _GAP
            y += height + _GAP
    size = width + 2 * _MARGIN, y - _GAP + _MARGIN
    canvas.items.insert(0, Shape(rectangle(Box(0, 0, *size).grown(2)), _PAPER))
    return canvas.drawing(*size)


def _rows(panels: list[Panel], width: float) -> list[list[Panel]]:
    rows: list[list[Panel]] = []
    left = 0.0
    for panel in panels:
        if panel.body.width + 2 * _PADDING > left + 0.01:
            rows.append([])
            left = width
        rows[-1].append(panel)
        left -= panel.body.width + 2 * _PADDING + _GAP
    return rows


def _draw_panel(canvas: Canvas, panel: Panel, box: Box) -> None:
    canvas.items.append(Shape(rectangle(box, 6), WHITE, Stroke(GRID, 0.8)))
    inner = box.grown(-_PADDING)
    used = canvas.text(panel.remark, inner.right, inner.y + 6, 9, MUTED, anchor=1, width=inner.width / 2)
    canvas.text(panel.title, inner.x, inner.y + 6, 11, bold=True, width=inner.width - used - 8)
    canvas.items.append(placed(panel.body.item, inner.x, inner.y + 24))


def as_png(chart: Figure) -> bytes:
    return figure_as_png(chart, _PIXELS_PER_POINT, _MOST_PIXELS)
