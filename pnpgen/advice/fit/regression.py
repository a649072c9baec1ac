"""Least squares that a few wrong rows cannot bend. The tests hold it against numpy."""

import math
from collections.abc import Callable, Collection, Sequence
from statistics import NormalDist
from typing import NamedTuple

Row = dict[int, float]
"""The values of one row by column, without its zeros."""
Matrix = list[list[float]]

_RIDGE = 1e-11  # keeps the equations solvable when the rows that are kept do not settle every weight
_NEGLIGIBLE = 1e-9
_ROUNDS = 10
_UNSURE = 10.0  # a prediction's variance from which it can only show a row to be far off
_UNSETTLED = 1e8  # and from which the kept rows say nothing of the row at all
_EXTREME = 2.5  # times the upper quartile of a column


class Prediction(NamedTuple):
    """What the other rows say of one row."""

    value: float
    variance: float
    """How unsure the value is, as a multiple of one row's own variance. It is large for an unusual row."""
    score: float
    """How far the row is from the value, in standard errors."""


class Regression:
    """The least-squares fit of the rows that are `kept`, with a prediction for every row."""

    def __init__(
        self, rows: Sequence[Row], actual: Sequence[float], width: int, kept: Collection[int], floor: float
    ) -> None:
        """Fit the rows. The scatter is taken to be at least `floor`."""
        self.kept = frozenset(kept)
        self.freedom = len(kept) - width
        self._floor = floor
        order = sorted(kept)
        self._inverse, scales = _scaled_products([rows[index] for index in order], width)
        for column in range(width):
            self._inverse[column][column] += _RIDGE
            _sweep(self._inverse, column)
        for line, scale in zip(self._inverse, scales, strict=True):
            line[:] = [cell / (scale * other) for cell, other in zip(line, scales, strict=True)]
        totals = dict.fromkeys(range(width), 0.0)
        for index in order:
            for column, value in rows[index].items():
                totals[column] += value * actual[index]
        self.weights = [dot(totals, line) for line in self._inverse]
        self._squares = sum((actual[index] - dot(rows[index], self.weights)) ** 2 for index in order)
        self.scatter = self._scatter(self._squares, self.freedom)
        self.predictions = [
            self._predict(row, value, index in self.kept)
            for index, (row, value) in enumerate(zip(rows, actual, strict=True))
        ]

    def standard_error(self, column: int) -> float:
        return self.scatter * math.sqrt(abs(self._inverse[column][column]))

    def limit(self, chance: float) -> float:
        """Return the score that a sound row exceeds with this chance, by Fisher's series for Student's t."""
        z = NormalDist().inv_cdf(1 - chance / 2)
        freedom = max(1, self.freedom)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)

    def agrees(self, index: int) -> bool:
        """Tell whether a row is as near to its prediction as all the rows of nine sound decks in ten are."""
        return self.predictions[index].score <= self.limit(0.1 / len(self.predictions))

    def cannot_judge(self, index: int) -> bool:
        """Tell whether a row is too unlike the others to be judged, and is not plainly off even so."""
        return self.predictions[index].variance > _UNSURE and (index in self.kept or self.agrees(index))

    def _scatter(self, squares: float, freedom: int) -> float:
        return max(self._floor, math.sqrt(max(0, squares) / max(1, freedom)))

    def _predict(self, row: Row, actual: float, is_kept: bool) -> Prediction:
        """Predict a row. One that is kept is predicted as if it were not, which needs no second fit."""
        residual = actual - dot(row, self.weights)
        variance = abs(sum(value * dot(row, self._inverse[column]) for column, value in row.items()))
        scatter = self.scatter
        if is_kept:
            free = max(_NEGLIGIBLE, 1 - variance)
            scatter = self._scatter(self._squares - residual**2 / free, self.freedom - 1)
            residual /= free
            variance /= free
        return Prediction(actual - residual, variance, abs(residual) / (scatter * math.sqrt(1 + variance)))


def dot(row: Row, weights: Sequence[float]) -> float:
    return sum([value * weights[column] for column, value in row.items()])


def robust_fit(rows: Sequence[Row], actual: Sequence[float], width: int, floor: float) -> Regression:
    """Fit all the rows but those that are clearly off.

    The most unusual rows are set aside first, since a few of them could pull the fit to themselves, and then
    those that fit worst. Each time, the rows that agree with the rest are taken back.
    """
    everything = frozenset(range(len(rows)))
    most = min(len(rows) // 5, (len(rows) - width) // 3)

    def set_aside(fit: Regression, measure: Callable[[Prediction], float], least: float) -> Regression:
        room = most
        for _ in range(_ROUNDS):
            sizes = {index: measure(fit.predictions[index]) for index in sorted(fit.kept)}
            bar = max(least, 0.7 * max(sizes.values()))
            worst = sorted((index for index in sizes if sizes[index] >= bar), key=lambda index: -sizes[index])
            worst = worst[: max(0, min(room, fit.freedom - 3, 1 + len(rows) // 40))]
            if not worst:
                break
            room -= len(worst)
            fit = Regression(rows, actual, width, fit.kept.difference(worst), floor)
        return fit

    def take_back(fit: Regression) -> Regression:
        while True:
            agreeing = {
                index
                for index in everything - fit.kept
                if fit.agrees(index) and not _UNSURE < fit.predictions[index].variance < _UNSETTLED
            }
            if not agreeing:
                return fit
            fit = Regression(rows, actual, width, fit.kept | agreeing, floor)

    fit = Regression(rows, actual, width, everything.difference(_extreme_rows(rows, width)[:most]), floor)
    fit = take_back(set_aside(fit, lambda one: one.variance, 2.5 * width / len(rows)))
    return take_back(set_aside(fit, lambda one: one.score, 2))


def _extreme_rows(rows: Sequence[Row], width: int) -> list[int]:
    """Return the rows with a value far beyond the usual ones of its column, the furthest first."""
    columns = [sorted(abs(row[column]) for row in rows if column in row) for column in range(width)]
    usual = [sizes[3 * (len(sizes) - 1) // 4] for sizes in columns]
    reach = [max(abs(value) / usual[column] for column, value in row.items()) for row in rows]
    return sorted(
        (index for index, far in enumerate(reach) if far > _EXTREME), key=lambda index: -reach[index]
    )


def dependent_columns(rows: Sequence[Row], width: int) -> dict[int, list[int]]:
    """Find each column that follows exactly from earlier ones, and those that it follows from."""
    sizes = [max(map(abs, row.values())) for row in rows]  # so that one huge row does not hide the others
    even = [{column: row[column] / size for column in row} for row, size in zip(rows, sizes, strict=True)]
    matrix, _ = _scaled_products(even, width)
    found: dict[int, list[int]] = {}
    for column in range(width):
        if matrix[column][column] > _NEGLIGIBLE:
            _sweep(matrix, column)
        else:
            earlier = (other for other in range(column) if other not in found)
            found[column] = [other for other in earlier if abs(matrix[other][column]) > 1e-5]
    return found


def _scaled_products(rows: Sequence[Row], width: int) -> tuple[Matrix, list[float]]:
    """Return the columns' products with each other, as if each had length 1, and their real lengths."""
    matrix = [[0.0] * width for _ in range(width)]
    for row in rows:
        for column, value in row.items():
            line = matrix[column]
            for other, other_value in row.items():
                line[other] += value * other_value
    scales = [math.sqrt(matrix[column][column]) or 1 for column in range(width)]
    for line, scale in zip(matrix, scales, strict=True):
        line[:] = [cell / (scale * other) for cell, other in zip(line, scales, strict=True)]
    return matrix, scales


def _sweep(matrix: Matrix, column: int) -> None:
    """Take one step of Gauss-Jordan elimination in place. A step for every column leaves the inverse."""
    pivot = max(matrix[column][column], _RIDGE)
    matrix[column][column] = 1
    top = matrix[column] = [cell / pivot for cell in matrix[column]]
    for line in matrix:
        if line is not top and (factor := line[column]):
            line[column] = 0
            line[:] = [cell - factor * above for cell, above in zip(line, top, strict=True)]
