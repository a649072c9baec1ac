"""The whole-number changes that keep the rules, smallest first, by branch and bound."""

import heapq
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from pnpgen.advice.suggest.copy_model import CopyModel, Point
from pnpgen.advice.suggest.simplex import Inequality, Infeasible, Number, smallest_change
from pnpgen.simulate.play import Meter

_Rows = dict[tuple[tuple[int, int], ...], Inequality]
"""The strictest row for each set of weights."""


class _Branch(NamedTuple):
    size: int
    """A lower bound on the size of its changes."""
    order: int
    rows: _Rows
    change: Mapping[int, Number] | None = None
    """Its smallest change in fractions, once that is known."""


def at_least(variables: Iterable[int], sign: int, total: int) -> Inequality:
    """Make the inequality which says that the variables' sum, times a sign, is at least `total`."""
    return Inequality(dict.fromkeys(variables, sign), total)


def moved(point: Point, by: Mapping[int, Number]) -> dict[int, int]:
    totals = {index: point.get(index, 0) + int(by.get(index, 0)) for index in sorted({*point, *by})}
    return {index: total for index, total in totals.items() if total}


class Candidates:
    """Finds candidate changes, smallest first.

    Each point that `take` gives stays a candidate until it is ruled out, along with others like it. Sizes are
    measured from `origin`. The `extra` rows, like the model's, are about gains over the real deck.
    """

    def __init__(
        self, model: CopyModel, meter: Meter, origin: Point | None = None, extra: Sequence[Inequality] = ()
    ) -> None:
        self._model = model
        self._meter = meter
        self._origin = origin or {}
        self._rows = list(map(self._shifted, (*model.rows, *extra)))
        self._order = count(0, -1)  # the newest first, so as to reach a whole change soon
        self._branches = [_Branch(0, next(self._order), {})]
        self.blamed: set[int] = set()
        """The rules that have closed a branch."""
        meter.spent += len(self._rows)

    def _shifted(self, row: Inequality) -> Inequality:
        return row._replace(least=int(row.least - row.total(self._origin))) if self._origin else row

    @property
    def least(self) -> float:
        """A lower bound on the size of the candidates that are left."""
        return self._branches[0].size if self._branches else math.inf

    def take(self, most: float = math.inf) -> Point | None:
        """Return the smallest candidate, unless none is left of size `most` or less.

        May raise `OutOfBudget`.
        """
        while self._branches and (branch := self._branches[0]).size <= most:
            self._meter.check()
            if branch.change is None:
                self._solve(branch)
            elif parts := [(index, value) for index, value in branch.change.items() if value % 1]:
                index, fraction = parts[0]
                below = math.floor(fraction) + self._origin.get(index, 0)
                self._split([[at_least([index], 1, below + 1)], [at_least([index], -1, -below)]])
            else:
                point = moved(self._origin, branch.change)
                options = self._model.unmet(point)
                if not options:
                    self._meter.spent += len(self._model.alternatives)
                    return point
                self._split(options)
        return None

    def _solve(self, branch: _Branch) -> None:
        try:
            change = smallest_change([*self._rows, *branch.rows.values()], self._meter)
        except Infeasible as found:
            self.blamed.update(row.rule for row in found.rows if row.rule is not None)
            heapq.heappop(self._branches)
        else:
            size = math.ceil(sum(max(part, -part) for part in change.values()))
            heapq.heapreplace(self._branches, branch._replace(size=size, change=change))

    def _split(self, options: Sequence[Sequence[Inequality]]) -> None:
        """Put a branch for each list of rows in place of the first branch."""
        branch = heapq.heappop(self._branches)
        for option in reversed(options):
            rows = dict(branch.rows)
            for row in map(self._shifted, option):
                key = tuple(row.weights.items())
                if key not in rows or rows[key].least < row.least:
                    rows[key] = row
            self._meter.spent += 2 + len(option) + len(rows) // 32
            heapq.heappush(self._branches, _Branch(branch.size, next(self._order), rows))

    def rule_out(self, point: Point, groups: list[list[int]]) -> None:
        """Drop the point just taken, and others of its branch with the same total in each group."""
        self._meter.spent += len(groups) ** 2  # charged first, since thousands of groups would take minutes
        self._meter.check()
        options = []
        same: list[Inequality] = []
        for group in groups:
            total = sum(point.get(index, 0) for index in group)
            options += [[*same, at_least(group, sign, sign * total + 1)] for sign in (1, -1)]
            same += [at_least(group, sign, sign * total) for sign in (1, -1)]
        self._split(options)

    def pass_over(self, point: Point) -> None:
        """Drop the point just taken, and keep all others of its size: each changes some variable less."""
        options = []
        same: list[Inequality] = []
        for index, change in point.items():
            sign = 1 if change > 0 else -1
            options.append([*same, at_least([index], -sign, 1 - abs(change))])
            same.append(at_least([index], sign, abs(change)))
        self._split(options)
