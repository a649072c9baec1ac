"""The smallest change that meets some linear inequalities, in exact fractions, by the dual simplex method.

A change costs the sum of its sizes, so "change nothing" is a starting point for the dual method. An
inequality joins the tableau only once it is broken, which keeps that as small as the fault.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from pnpgen.simulate.play import Meter

Number = int | Fraction
_ENTRIES_TO_A_STEP = 4


class Inequality(NamedTuple):
    """Says that the sum of each weight times its variable is at least `least`."""

    weights: Mapping[int, int]
    least: int
    rule: int | None = None
    """The index of the rule that asks for it."""

    def total(self, values: Mapping[int, Number]) -> Number:
        """Return the weighted sum of `values`. Variables that it leaves out are 0."""
        weights = self.weights
        return sum([weights[variable] * value for variable, value in values.items() if variable in weights])


class Infeasible(Exception):
    """These rows cannot all be met."""

    def __init__(self, rows: list[Inequality]) -> None:
        self.rows = rows


# Column 2v is how much variable v gains, 2v + 1 how much it loses, and ~r is the slack of row r.
_CONSTANT = -(1 << 60)
_Sum = dict[int, Number]


def smallest_change(rows: Sequence[Inequality], meter: Meter) -> dict[int, Number]:
    """Find the smallest change that meets the rows, as the variables that are not 0.

    Raises `Infeasible` or `OutOfBudget`.
    """
    basis: dict[int, _Sum] = {}
    costs: _Sum = {}
    while True:
        meter.check()
        if negative := [column for column, terms in basis.items() if terms.get(_CONSTANT, 0) < 0]:
            leaving = min(negative)  # Bland's rule, which cannot cycle
            meter.spent += 4 + _pivot(basis, costs, leaving, rows) // _ENTRIES_TO_A_STEP
            continue
        change: dict[int, Number] = {}
        for column, terms in basis.items():
            if column >= 0:
                _add(change, {column // 2: terms.get(_CONSTANT, 0)}, -1 if column % 2 else 1)
        meter.spent += 2 + len(rows) * (3 + len(change)) // (3 * _ENTRIES_TO_A_STEP)
        broken = [index for index, row in enumerate(rows) if row.total(change) < row.least]
        if not broken:
            return change
        for index in broken:
            slack: _Sum = {_CONSTANT: -rows[index].least}
            for variable, weight in rows[index].weights.items():
                _add(slack, basis.get(2 * variable, {2 * variable: 1}), weight)
                _add(slack, basis.get(2 * variable + 1, {2 * variable + 1: 1}), -weight)
            basis[~index] = slack
            meter.spent += len(rows[index].weights)


def _pivot(basis: dict[int, _Sum], costs: _Sum, leaving: int, rows: Sequence[Inequality]) -> int:
    """Swap a column whose value is negative for the cheapest that can raise it.

    Returns how many entries were changed.
    """
    terms = basis.pop(leaving)

    def cost(column: int) -> Number:
        return costs.get(column, 0) + (column >= 0)

    raising = [(_divided(cost(c), weight), c) for c, weight in terms.items() if weight > 0 and c != _CONSTANT]
    if not raising:
        raise Infeasible([rows[~column] for column in (leaving, *terms) if _CONSTANT < column < 0])
    entering = min(raising)[1]
    weight = terms.pop(entering)
    solved = {column: _divided(-other, weight) for column, other in terms.items()}
    solved[leaving] = _divided(1, weight)
    # `costs` holds each column's reduced cost less its first cost, so that untouched columns take no room.
    _add(costs, solved, cost(entering))
    _add(costs, {leaving: leaving >= 0}, -1)
    costs.pop(entering, None)
    changed = [other for other in basis.values() if entering in other]
    for other in changed:
        _add(other, solved, other.pop(entering))
    basis[entering] = solved
    return len(basis) + len(solved) * (3 + len(changed))


def _add(total: _Sum, terms: Mapping[int, Number], times: Number) -> None:
    for column, weight in terms.items():
        if value := total.get(column, 0) + weight * times:
            total[column] = value
        else:
            total.pop(column, None)


def _divided(number: Number, by: Number) -> Number:
    """Divide exactly. The result is nearly always an int, which is far quicker than a fraction."""
    return Fraction(number) / by if number % by else number // by
