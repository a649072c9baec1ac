"""A fit as a picture: each card's value against its fitted value, and what each thing is worth."""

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
    ticks,
)
from pnpgen.advice.fit import Fit, about, in_words
from pnpgen.advice.stats import figure
from pnpgen.core.catalogue import Wording
from pnpgen.core.entities import plain_title
from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import Shape, placed
from pnpgen.graphics.geometry import Box, ellipse
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_PLOT = Box(40, 8, PANEL_WIDTH - 48, PANEL_WIDTH - 48)


def fit_chart(fits: list[Fit], title: str, lang: str, fonts: FontBook) -> Figure:
    """Draw the chart of `stats --fit`."""
    wording = Wording("charts", lang)
    sections = []
    for fit in fits:
        words = in_words(fit, lang)
        text = _paragraphs(Canvas(fonts), words.worths, words.summary + words.notes)
        panels = [ChartPanel(wording("fit-worths"), "", text)]
        if fit.cards:
            plot = _plot(Canvas(fonts), fit, wording)
            panels.insert(
                0, ChartPanel(wording("fit-cards"), wording("fit-sides") if fit.is_cost else "", plot)
            )
        sections.append(ChartSection(plain_title(fit.component.title, lang), "", panels))
    return page(fonts, title, wording("fit-title", field=fits[0].heading), sections)


def fit_axis(fit: Fit) -> list[float]:
    """Return the marks of both axes. A fitted value far beyond all the actual ones is drawn at the edge."""
    low = min(one.actual for one in fit.cards)
    high = max(one.actual for one in fit.cards)
    reach = (high - low) / 2
    near = [one.fitted for one in fit.cards if low - reach <= one.fitted <= high + reach]
    # A little beyond the ends is not worth a further mark.
    return ticks(
        min([low, *(one + reach / 5 for one in near)]), max([high, *(one - reach / 5 for one in near)])
    )


def _paragraphs(canvas: Canvas, worths: list[str], remarks: list[str]) -> Figure:
    y = 0.0
    for texts, size, colour in ((worths, 9.5, INK), (remarks, 8.5, MUTED)):
        for text in texts:
            lines = label(canvas.fonts, text, size, width=PANEL_WIDTH, colour=colour)
            canvas.items.append(placed(lines, 0, y))
            y += lines.bounds.height + 4
        y += 6
    return canvas.drawing(PANEL_WIDTH, y - 10)


def _plot(canvas: Canvas, fit: Fit, wording: Wording) -> Figure:
    marks = fit_axis(fit)

    def point(fitted: float, actual: float) -> tuple[float, float]:
        across, up = (min(1, max(0, (one - marks[0]) / (marks[-1] - marks[0]))) for one in (fitted, actual))
        return _PLOT.x + across * _PLOT.width, _PLOT.bottom - up * _PLOT.height

    for mark in marks:
        x, y = point(mark, mark)
        canvas.line([(x, _PLOT.y), (x, _PLOT.bottom)], GRID)
        canvas.line([(_PLOT.x, y), (_PLOT.right, y)], GRID)
        canvas.text(figure(mark), x, _PLOT.bottom + 10, 8, MUTED, anchor=0.5)
        canvas.text(figure(mark), _PLOT.x - 7, y, 8, MUTED, anchor=1, width=_PLOT.x)
    canvas.line([(_PLOT.x, _PLOT.bottom), (_PLOT.right, _PLOT.y)], GREY, 1, dashed=True)
    canvas.text(fit.heading, _PLOT.x + 5, _PLOT.y + 8, 9, MUTED, bold=True, width=_PLOT.width / 2)
    across_title = wording("fit-fitted", field=fit.heading)
    canvas.text(across_title, _PLOT.x + _PLOT.width / 2, _PLOT.bottom + 24, 9, MUTED, anchor=0.5, bold=True)
    for one in reversed(fit.cards):
        x, y = point(one.fitted, one.actual)
        colour = ALERT if one.stands_out else SERIES[0]._replace(alpha=0.5)
        canvas.items.append(Shape(ellipse(Box(x, y, 0, 0).grown(3)), colour))
    taken: list[Box] = []
    for one in sorted(fit.furthest(-1) + fit.furthest(1), key=lambda one: -abs(one.gap)):
        x, y = point(one.fitted, one.actual)
        name = (
            one.title
            if marks[0] <= one.fitted <= marks[-1]
            else f"{one.title} ({about(one.fitted, fit.scatter)})"
        )
        width = min(90, canvas.width_of(name, 8) + 1)
        is_right = x + 6 + width < _PLOT.right if one.gap < 0 else x - 6 - width < _PLOT.x
        box = Box(x + 6 if is_right else x - 6 - width, y - 5, width, 10)
        if not any(_overlap(box, other) for other in taken):
            canvas.text(name, box.x, y, 8, ALERT if one.stands_out else INK, width=width)
            taken.append(box)
    return canvas.drawing(PANEL_WIDTH, _PLOT.bottom + 30)


def _overlap(one: Box, other: Box) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom
