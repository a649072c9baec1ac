"""A sweep as a picture: a panel for the failures and for each measure, with a line for each player count."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import NamedTuple

from pnpgen.advice.charts.page import (
    ALERT,
    GRID,
    MUTED,
    PANEL_WIDTH,
    SERIES,
    Canvas,
    ChartPanel,
    ChartSection,
    page,
    ticks,
)
from pnpgen.advice.sweep import Series, Sweep
from pnpgen.core.catalogue import Wording
from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text, in_language, read_value
from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import WHITE, Colour, Shape, Stroke
from pnpgen.graphics.geometry import Box, ellipse
from pnpgen.model.game import Game
from pnpgen.simulate import SetupResult
from pnpgen.simulate.results import percent, player_counts
from pnpgen.text.fonts import FontBook

_TOP = 8.0
_BASE = 128.0


class _Point(NamedTuple):
    value: float
    low: float
    high: float
    exact: bool


def _failure(result: SetupResult) -> _Point:
    return _Point(float(result.failure.share), *result.failure.interval, result.proved)


def _measure(name: str, result: SetupResult) -> _Point | None:
    measure = result.measures.get(name)
    return _Point(float(measure.mean), *measure.interval, not measure.runs) if measure else None


def sweep_chart(swept: Sweep, game: Game, lang: str, fonts: FontBook) -> Figure:
    drawer = _SweepDrawer(swept, game, lang, fonts)
    sections = [drawer.section(setup) for setup in swept.setups]
    title = drawer.wording("sweep-title", game=plain_title(game.title, lang), swept=drawer.across)
    return page(fonts, title, " ".join(map(drawer.wording, sorted(drawer.remarks))), sections)


class _SweepDrawer:
    def __init__(self, swept: Sweep, game: Game, lang: str, fonts: FontBook) -> None:
        self._swept = swept
        self._game = game
        self._fonts = fonts
        self.wording = Wording("charts", lang)
        self.remarks: set[str] = set()
        self.across = swept.name
        if card := swept.card:
            title = card.fields.get(game.components[card.component].title_field or "") or card.id
            self.across = self.wording("copies-of", title=as_text(in_language(title, lang)))
        numbers = [value for value in map(read_value, swept.values) if not isinstance(value, str)]
        self._numeric = len(numbers) == len(swept.values)
        self._places = list(map(float, numbers if self._numeric else range(len(swept.values))))

    def section(self, setup: str) -> ChartSection:
        wording = self.wording
        hazards = self._game.spec.setups[setup].hazards
        results = [result for some in self._swept.results for result in some if result.setup == setup]
        remark = self._players(sorted({result.players for result in results}))
        panels = []
        if any(result.failures for result in results) or not self._swept.measures(setup):
            panels.append(
                ChartPanel(wording("setup-fails"), wording("share-of-games"), self._plot(setup, _failure))
            )
        elif all(result.proved for result in results):
            remark += wording("never-fails")
        else:
            remark += wording("not-seen-to-fail")
        for name in self._swept.measures(setup):
            shares = all(result.measures[name].yes_or_no for result in results if name in result.measures)
            limit = hazards[name].limit if name in hazards else None
            plot = self._plot(setup, partial(_measure, name), shares, limit)
            unit = wording("share-of-games" if shares else "mean")
            covers = min(result.measures[name].covers for result in results if name in result.measures)
            if covers < 1:
                unit = wording("covers", share=percent(covers))
            panels.append(ChartPanel(name, unit, plot))
        return ChartSection(setup, remark, panels)

    def _players(self, counts: list[int]) -> str:
        listed = player_counts(counts).rpartition(" ")[0].replace(" or ", self.wording("or"))
        return self.wording("players", n=1 if counts == [1] else listed)

    def _series(self, setup: str, read: Callable[[SetupResult], _Point | None]) -> list[Series]:
        """Return the series to draw.

        If there are more than colours, some evenly spread ones are picked, with the first and the last.
        """
        series = self._swept.series(setup, read)
        last = len(SERIES) - 1
        if len(series) > len(SERIES):
            series = [series[index * (len(series) - 1) // last] for index in range(len(SERIES))]
            self.remarks.add("players-left-out")
        return series

    def _plot(
        self,
        setup: str,
        read: Callable[[SetupResult], _Point | None],
        shares: bool = True,
        limit: Fraction | None = None,
    ) -> Figure:
        canvas = Canvas(self._fonts)
        series = self._series(setup, read)
        lines = [[read(result) if result else None for result in one.results] for one in series]
        points = [point for line in lines for point in line if point]
        ends = [end for point in points for end in (point.low, point.high)]
        if shares:
            ends.append(float(limit or 0))
        marks = ticks(0, max(ends) or 0.04) if shares else ticks(min(ends), max(ends))
        labels = _tick_labels([mark * (100 if shares else 1) for mark in marks], "%" if shares else "")
        left = max(canvas.width_of(text, 8) for text in labels) + 6

        def y(value: float) -> float:
            return _BASE - (_BASE - _TOP) * (value - marks[0]) / (marks[-1] - marks[0])

        for mark, text in zip(marks, labels, strict=True):
            canvas.line([(left, y(mark)), (PANEL_WIDTH, y(mark))], MUTED if mark == marks[0] else GRID)
            canvas.text(text, left - 5, y(mark), 8, MUTED, anchor=1)
        xs = self._axis(canvas, left)
        if limit is not None:
            canvas.line([(left, y(float(limit))), (PANEL_WIDTH, y(float(limit)))], ALERT, 1, dashed=True)
        for index, line in enumerate(lines):
            shift = (index - (len(lines) - 1) / 2) * min(4, 40 / len(xs))  # so that none hides another
            self._draw_line(canvas, [x + shift for x in xs], y, line, SERIES[index])
        keys = [(self._players(one.players), colour) for one, colour in zip(series, SERIES, strict=False)]
        if len(lines) <= 1:
            keys.clear()
        if limit is not None:
            keys.append((self.wording("limit", share=f"{float(limit * 100):g}%"), ALERT))
        return canvas.drawing(PANEL_WIDTH, _legend(canvas, keys, _BASE + 28))

    def _axis(self, canvas: Canvas, left: float) -> list[float]:
        """Label the values that there is room for, and give the place of each."""
        least = min(self._places)
        most = max(self._places)
        room = PANEL_WIDTH - left
        inset = max(14, room / len(self._places) / 2)
        xs = [
            left + inset + (room - 2 * inset) * (place - least) / (most - least or 1)
            for place in self._places
        ]
        last = -math.inf
        most_width = 80 if self._numeric else max(30, room / len(xs) - 4)
        width = min(most_width, max(map(canvas.width_of, self._swept.values)) + 1)
        for x, text in sorted(zip(xs, self._swept.values, strict=True)):
            if x - last >= width + 3:
                canvas.line([(x, _BASE), (x, _BASE + 3)], MUTED)
                canvas.text(text, x, _BASE + 10, anchor=0.5, width=width)
                last = x
        canvas.text(self.across, left + room / 2, _BASE + 23, 8, MUTED, anchor=0.5, width=room)
        return xs

    def _draw_line(
        self,
        canvas: Canvas,
        xs: list[float],
        y: Callable[[float], float],
        points: list[_Point | None],
        colour: Colour,
    ) -> None:
        ordered = sorted(zip(xs, points, strict=True), key=lambda pair: pair[0])
        for _, run in groupby(ordered if self._numeric else [], lambda pair: pair[1] is None):
            if len(path := [(x, y(point.value)) for x, point in run if point]) > 1:
                canvas.line(path, colour, 1.5)
        radius = 2.8 if len(xs) < 30 else 1.4
        for x, point in ((x, point) for x, point in ordered if point):
            if point.exact:
                self.remarks.add("filled-points")
            else:
                self.remarks.add("hollow-points")
                canvas.line([(x, y(point.low)), (x, y(point.high))], colour, 1)
                for end in (point.low, point.high):
                    canvas.line([(x - radius, y(end)), (x + radius, y(end))], colour, 1)
            dot = ellipse(Box(x, y(point.value), 0, 0).grown(radius - 0.5))
            canvas.items.append(Shape(dot, colour if point.exact else WHITE, Stroke(colour, 1.1)))


def _tick_labels(marks: list[float], unit: str) -> list[str]:
    places = max(0, -math.floor(math.log10(marks[1] - marks[0]) + 1e-6))
    return [f"{mark:,.{places}f}{unit}" for mark in marks]


def _legend(canvas: Canvas, keys: list[tuple[str, Colour]], top: float) -> float:
    """Draw the keys in rows, and give where they end."""
    x = PANEL_WIDTH
    bottom = top
    for text, colour in keys:
        if x + 18 + canvas.width_of(text, 8.5) > PANEL_WIDTH:
            x = 0
            bottom = bottom + 14
        canvas.line([(x, bottom - 4), (x + 14, bottom - 4)], colour, 1.8, dashed=colour == ALERT)
        x += 30 + canvas.text(text, x + 18, bottom - 4, 8.5, width=PANEL_WIDTH - 18)
    return bottom
