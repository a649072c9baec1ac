"""The make-up of the decks as a picture: curves, kinds, a cross-table, terms and icons."""

from functools import partial
from itertools import pairwise

from pnpgen.advice.charts.page import (
    ALERT,
    GREY,
    GRID,
    INK,
    MUTED,
    PANEL_WIDTH,
    SERIES,
    Canvas,
    ChartPanel,
    ChartSection,
    page,
)
from pnpgen.advice.stats import MOST_BARS, Bar, ComponentStats, CrossTable, FieldStats, figure, shortened
from pnpgen.core.catalogue import Wording
from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import WHITE, Colour, Shape
from pnpgen.graphics.geometry import Box, polygon
from pnpgen.text.fonts import FontBook

_ROW = 18.0
_TOP = 12.0
_BASE = 100.0
"""Where a curve's tallest column starts and ends."""


def stats_chart(stats: list[ComponentStats], title: str, lang: str, fonts: FontBook) -> Figure:
    """Draw the chart of `stats`. A component with nothing to chart is left out, unless none has anything."""
    wording = Wording("charts", lang)
    others = partial(_others, wording)
    sections = []
    for component in stats:
        fields = sorted((field for field in component.fields if field.telling), key=lambda f: f.mean is None)
        panels = [_field_panel(Canvas(fonts), field, wording) for field in fields]
        if component.cross:
            table = component.cross.shortened(others, wording("blank"))
            panels.append(ChartPanel(" × ".join(table.by), "", _cross_table(Canvas(fonts), table)))
        for name, uses in ((wording("terms"), component.terms), (wording("icons"), component.icons)):
            if uses:
                bars = shortened([Bar(use.name, use.uses) for use in uses], MOST_BARS, others)
                panels.append(ChartPanel(name, wording("times-used"), _rows(Canvas(fonts), bars, SERIES[3])))
        size = wording("cards", n=component.count)
        if component.sides:
            size = wording("dice", n=component.count, sides=component.sides)
        elif component.designs != component.count:
            size = wording("designs", cards=size, n=component.designs)
        sections.append(ChartSection(component.title, size, panels))
    subtitle = wording("stats-subtitle")
    return page(fonts, title, subtitle, [section for section in sections if section.panels] or sections)


def _others(wording: Wording, count: int) -> str:
    return wording("others", n=count)


def _field_panel(canvas: Canvas, field: FieldStats, wording: Wording) -> ChartPanel:
    bars = field.bars(partial(_others, wording))
    blank = wording("blank-cards", n=field.blank) if field.blank else ""
    if (mean := field.mean) is None:
        return ChartPanel(field.name, blank, _rows(canvas, bars, SERIES[2]))
    return ChartPanel(
        field.name, blank, _columns(canvas, bars, float(mean), wording("mean-of", mean=figure(mean)))
    )


def _rows(canvas: Canvas, bars: list[Bar], colour: Colour) -> Figure:
    most = max(bar.cards for bar in bars)
    left = min(PANEL_WIDTH * 0.45, max(canvas.width_of(bar.label) for bar in bars) + 1) + 8
    room = PANEL_WIDTH - left - canvas.width_of(f"{most:,}", bold=True) - 6
    for index, bar in enumerate(bars):
        y = (index + 0.5) * _ROW
        length = max(1, room * bar.cards / most)
        canvas.text(bar.label, left - 8, y, anchor=1, width=left - 8)
        canvas.box(Box(left, y - 6, length, 12), colour)
        canvas.text(f"{bar.cards:,}", left + length + 5, y, bold=True)
    return canvas.drawing(PANEL_WIDTH, len(bars) * _ROW)


def _columns(canvas: Canvas, bars: list[Bar], mean: float, remark: str) -> Figure:
    """Draw a curve, with a pointer under it at the mean."""
    most = max(bar.cards for bar in bars)
    slot = min(56, PANEL_WIDTH / len(bars))
    middles = [PANEL_WIDTH / 2 + (index - (len(bars) - 1) / 2) * slot for index in range(len(bars))]
    size = 9 if slot > 24 else 7.5
    every = 1 + int(min(70, max(canvas.width_of(bar.label, size) for bar in bars) + 4) // slot)
    for index, (bar, x) in enumerate(zip(bars, middles, strict=True)):
        if bar.cards:
            height = max(1, (_BASE - _TOP) * bar.cards / most)
            column = Box(x - 0.39 * slot, _BASE - height, 0.78 * slot, height)
            canvas.box(column, SERIES[0] if bar.span else GREY)
            canvas.text(f"{bar.cards:,}", x, column.y - 7, size, anchor=0.5, bold=True, width=slot + 4)
        if index % every == 0:
            canvas.text(bar.label, x, _BASE + 9, size, anchor=0.5, width=every * slot - 2)
    canvas.line([(0, _BASE), (PANEL_WIDTH, _BASE)], MUTED)
    marks = [(sum(bar.span) / 2, x) for bar, x in zip(bars, middles, strict=True) if bar.span]
    at = marks[0][1] if mean <= marks[0][0] else marks[-1][1]
    for (low, left), (high, right) in pairwise(marks):
        if low <= mean <= high:
            at = left + (right - left) * (mean - low) / (high - low)
    canvas.items.append(Shape(polygon([(at, _BASE + 17), (at + 4, _BASE + 23), (at - 4, _BASE + 23)]), ALERT))
    half = canvas.width_of(remark, bold=True) / 2
    canvas.text(remark, min(max(at, half), PANEL_WIDTH - half), _BASE + 31, 9, ALERT, anchor=0.5, bold=True)
    return canvas.drawing(PANEL_WIDTH, _BASE + 34)


def _cross_table(canvas: Canvas, table: CrossTable) -> Figure:
    """Draw a cross-table. The more cards a cell has, the deeper its colour."""
    most = max(map(max, table.cells))
    left = min(110, max(map(canvas.width_of, table.rows)) + 1) + 8
    widest = max(map(canvas.width_of, [*table.columns, f"{most:,}"]))
    slot = max(min(72, widest + 8), (PANEL_WIDTH - left) / len(table.columns))
    height = 22
    for index, name in enumerate(table.columns):
        canvas.text(name, left + (index + 0.5) * slot, 6, anchor=0.5, width=slot - 3)
    for down, (name, row) in enumerate(zip(table.rows, table.cells, strict=True)):
        y = 16 + down * height
        canvas.text(name, left - 8, y + height / 2, anchor=1, width=left - 8)
        for across, cards in enumerate(row):
            cell = Box(left + across * slot, y, slot, height)
            depth = 0.1 + 0.9 * cards / most
            shade = SERIES[0]._replace(alpha=depth) if cards else GRID._replace(alpha=0.4)
            canvas.box(cell.grown(-1), shade, 2)
            if cards:
                ink = WHITE if depth > 0.72 else INK
                canvas.text(f"{cards:,}", cell.x + slot / 2, y + height / 2, 9, ink, anchor=0.5, bold=True)
    return canvas.drawing(left + slot * len(table.columns), 16 + height * len(table.rows))
