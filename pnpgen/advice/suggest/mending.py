"""Searching for a change of copies with which some rules hold and every setup passes.

Candidates are tried smallest first, and each failure rules out all that its step cannot tell from it. If the
budget runs out, a walk in growing strides finds some change that works, and then trims it.
"""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress

from pnpgen.advice.copies import Copies, computes_from_count, with_copies
from pnpgen.advice.suggest.candidates import Candidates, at_least
from pnpgen.advice.suggest.copy_model import CopyModel, Point
from pnpgen.advice.suggest.rule_bounds import RuleBounds, rule_errors
from pnpgen.advice.suggest.simplex import Inequality
from pnpgen.advice.suggest.trials import Groups, Key, Rejection, Trials
from pnpgen.core.diagnostics import Report, Span
from pnpgen.core.progress import Progress
from pnpgen.model.game import Game
from pnpgen.simulate import QUICK, SimulationRequest, simulate
from pnpgen.simulate.play import Meter, OutOfBudget

Move = list[tuple[list[int], int]]
"""Some groups of variables, each with the sign of the way that its total goes."""

_STRIDES = [2**power for power in range(11)]
_EXACT_CHECK_COST = 5_000


class SearchContext:
    """What the searches of one game share: the rules' bounds, the trials so far, and the budget."""

    def __init__(self, game: Game, bounds: RuleBounds, budget: int, progress: Progress) -> None:
        self.game = game
        self.bounds = bounds
        self.budget = budget
        self._progress = progress
        self._checked: dict[Key, bool] = {}
        self._computes_from_count = computes_from_count(game)
        self.meter = Meter()
        self.trials = Trials(game, self.meter)
        self.each_card = Groups([[card] for card in game.cards])

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """Run a block until it has had this part of the budget."""
        self.meter.allowed = self.meter.spent + int(part * self.budget)
        with suppress(OutOfBudget):
            yield

    def advance(self) -> None:
        self._progress("Trying changes", min(self.meter.spent, self.budget), self.budget)
        self.meter.check()

    def model(self, rules: Collection[int]) -> CopyModel:
        self.meter.spent += 8 * len(self.each_card.cards)
        return CopyModel(
            self.game, self.bounds, rules, (setup.groups for setup in self.trials.setups.values())
        )

    def can_be_read(self, copies: Copies) -> bool:
        """Return whether every computed field still has a value with these copies."""
        if not self._computes_from_count:
            return True
        self.meter.spent += 50 + len(self.each_card.cards)
        return all(component.complete for component in with_copies(self.game, copies).components.values())

    def keeps(self, copies: Copies, rules: Collection[int]) -> bool:
        self.meter.spent += len(rules) * (50 + len(self.each_card.cards))
        asked = [self.game.spec.rules[index] for index in sorted(rules)]
        return not (asked and rule_errors(with_copies(self.game, copies), asked))

    def passes_check(self, copies: Copies, rules: Collection[int]) -> bool:
        """Run the rules and setups on the changed deck, just as `check` would."""
        if not self.keeps(copies, rules):
            return False
        key = self.each_card.key(copies)
        if key not in self._checked:
            report = Report()
            results = simulate(with_copies(self.game, copies), report, SimulationRequest(), self._progress)
            exact = all(result.exact for result in results)
            self.meter.spent += (
                _EXACT_CHECK_COST * len(results) if exact else QUICK.searching + QUICK.sampling
            )
            self._checked[key] = report.ok
        return self._checked[key]


class Mender:
    """The search under one set of rules."""

    def __init__(self, context: SearchContext, rules: Collection[int]) -> None:
        self._context = context
        self.model = context.model(rules)
        self.candidates = Candidates(self.model, context.meter)
        self.best: Point | None = None
        self.last_failure: Span | None = None
        self._least_doubtful = math.inf

    @property
    def least(self) -> float:
        """The size below which it is proved that no change works. Infinite if none does."""
        return min(self.model.size({}) + self.candidates.least, self._least_doubtful)

    def solve(self, part: float) -> None:
        """Set `best`, if it can be done with this part of the budget."""
        with self._context.share(0.6 * part):
            self.best = self.next_smallest()
            return
        with self._context.share(0.25 * part):
            self._walk()
        if self.best is not None:
            with self._context.share(0.15 * part):
                self._trim(self.best)
            found = self.best
            self.best = None
            if self._context.passes_check(self.model.copies(found), self.model.rules):
                self.best = found

    def _rejection(self, point: Point, graded: bool = False) -> Rejection | None:
        context = self._context
        copies = self.model.copies(point)
        context.advance()
        context.meter.spent += 10 + sum(len(self.model.variables[index].cards) for index in point)
        context.meter.spent += self.model.size(point) // 2
        if not context.can_be_read(copies):
            return Rejection(context.each_card, context.game.spec.at("components"), True)
        for rule in sorted(context.bounds.unbounded.intersection(self.model.rules)):
            if not context.keeps(copies, [rule]):
                self.candidates.blamed.add(rule)
                return Rejection(context.each_card, context.game.spec.rules[rule].at(), True)
        return context.trials.first_rejection(copies) if graded else context.trials.rejection(copies)

    def works(self, point: Point) -> bool:
        self._context.meter.spent += len(self.model.rows) // 4
        self._context.advance()
        return self.model.allows(point) and not self._rejection(point)

    def next_smallest(
        self, most: float = math.inf, known: Callable[[Point], bool] = lambda point: False
    ) -> Point | None:
        """Return the smallest change that works, is not `known` and has `most` copies at most."""
        context = self._context
        model = self.model
        while (point := self.candidates.take(most - model.size({}))) is not None:
            if known(point):
                self.candidates.pass_over(point)
                continue
            if (rejection := self._rejection(point)) is None:
                if context.passes_check(model.copies(point), model.rules):
                    return point
                rejection = Rejection(context.each_card, context.game.spec.at(), False)
            if not rejection.certain:
                self._least_doubtful = min(self._least_doubtful, model.size(point))
            self.last_failure = rejection.at
            self.candidates.rule_out(point, model.variables_of(rejection.groups))
        return None

    def _nearest(self, origin: Point, rows: list[Inequality]) -> Point | None:
        return Candidates(self.model, self._context.meter, origin, rows).take()

    def _stride(self, point: Point, move: Move, length: int) -> Point | None:
        """Return the nearest point within the rules where the groups' totals have moved this far in all."""
        each = math.ceil(length / max(1, len(move)))
        totals = [(group, sign, sum(point.get(index, 0) for index in group)) for group, sign in move]
        return self._nearest(
            point, [at_least(group, sign, sign * total + each) for group, sign, total in totals]
        )

    def _progress_at(self, point: Point | None) -> tuple[float, ...]:
        if point is None:
            return (-math.inf,)
        rejection = self._rejection(point, graded=True)
        return tuple(map(float, rejection.progress)) if rejection else (math.inf,)

    def _walk(self) -> None:
        point = self._nearest({}, [])
        while point is not None and (rejection := self._rejection(point, graded=True)):
            point = self._better(point, self.model.variables_of(rejection.groups))
        self.best = point

    def _better(self, point: Point, groups: list[list[int]]) -> Point | None:
        """Take the best of the shortest strides that help, lengthened for as long as that helps."""
        moves = [[(group, sign)] for group in groups for sign in (1, -1)] + [[(group, 1) for group in groups]]
        now = self._progress_at(point)
        too_short = 0

        def helping(moves: list[Move], length: int) -> list[tuple[tuple[float, ...], Move]]:
            reached = ((self._progress_at(self._stride(point, move, length)), move) for move in moves)
            return [(progress, move) for progress, move in reached if progress > now]

        for length in _STRIDES:
            if found := helping(moves, length):
                break
            too_short = length
        else:
            return None
        while (middle := (too_short + length) // 2) > too_short:
            if nearer := helping([move for _, move in found], middle):
                found = nearer
                length = middle
            else:
                too_short = middle
        now, move = max(found, key=lambda pair: pair[0])
        while now != (math.inf,) and (further := helping([move], 2 * length)):
            now = further[0][0]
            length = 2 * length
        return self._stride(point, move, length)

    def _trim(self, point: Point) -> None:
        """Take back as much of each variable's change as will go, and put each smaller change in `best`."""
        for length in reversed(_STRIDES):
            trimmed = True
            while trimmed:
                trimmed = False
                for index in [index for index in point if abs(point[index]) >= length]:
                    sign = 1 if point.get(index, 0) > 0 else -1
                    rows = [at_least([index], -sign, length - abs(point.get(index, 0)))]
                    for other in range(len(self.model.variables)):
                        change = point.get(other, 0)
                        rows += [at_least([other], 1, min(change, 0)), at_least([other], -1, -max(change, 0))]
                    if (smaller := self._nearest(point, rows)) is not None and not self._rejection(smaller):
                        self.best = point = smaller
                        trimmed = True
