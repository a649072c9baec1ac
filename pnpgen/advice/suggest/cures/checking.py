"""Running the rules and setups on a changed game, within a budget of steps."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from pnpgen.advice.suggest.cures.changes import Change, NewSetting, texts_in, with_changes
from pnpgen.advice.suggest.rule_bounds import rule_errors
from pnpgen.advice.sweep import VERDICT_CODES
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress
from pnpgen.load import edition_of
from pnpgen.model.game import Game
from pnpgen.model.rules import Rule
from pnpgen.rules import GroupCount, count_cards, count_fixes, written_fix
from pnpgen.simulate import QUICK, SetupResult, SimulationRequest, simulate
from pnpgen.simulate.play import Meter, OutOfBudget
from pnpgen.simulate.results import Rate

_FEW_DEALS = QUICK._replace(searching=1_000, sampling=4_000, runs=12)
_FIRST_SAMPLE = QUICK._replace(searching=5_000, sampling=100_000, runs=300)
_SECOND_SAMPLE = QUICK._replace(searching=5_000, sampling=900_000)
_RUN_COST = 2_000


class Outcome(NamedTuple):
    passes: bool
    certain: bool = True
    """For a failure, false if it rests on a sampled rate."""
    sampled: tuple[str, ...] = ()


def hazards_over_limit(game: Game, result: SetupResult) -> list[str]:
    """Return the hazards of a result that were met more often than their limits allow."""
    hazards = game.spec.setups[result.setup].hazards
    return [
        found.hazard
        for found in result.hazards
        if (limit := hazards[found.hazard].limit) is not None and found.rate.share > limit
    ]


class Checker:
    """Knows what is wrong with a game, and tries changes to it. Each trial may raise `OutOfBudget`."""

    def __init__(self, game: Game, results: list[SetupResult], budget: int, progress: Progress) -> None:
        self.game = game
        self.broken = [rule for rule in game.spec.rules if rule_errors(game, [rule])]
        self.failing = [result for result in results if result.failures or hazards_over_limit(game, result)]
        self._budget = budget
        self._progress = progress
        self._meter = Meter()

    @contextmanager
    def share(self, part: float) -> Iterator[None]:
        """Run a block until it has had this part of the budget."""
        self._meter.allowed = self._meter.spent + int(part * self._budget)
        with suppress(OutOfBudget):
            yield

    def _charge(self, steps: int) -> None:
        self._progress("Trying other cures", min(self._meter.spent, self._budget), self._budget)
        self._meter.check()
        self._meter.spent += steps

    @cached_property
    def failing_parts(self) -> dict[tuple[str, str], Any]:
        """Return the failing setups and the procedures that they call, as written, by their key paths."""
        written: dict[str, Any] = self.game.spec.written or {}
        parts = {("setups", one.setup): written["setups"][one.setup] for one in self.failing}
        while called := {
            ("procedures", name): written["procedures"][name]
            for name in self.game.spec.procedures
            if ("procedures", name) not in parts and name in texts_in(list(parts.values()))
        }:
            parts |= called
        return parts

    @cached_property
    def setup_words(self) -> set[str]:
        """Return every word in the failing setups."""
        return words_in(list(self.failing_parts.values()))

    def changed(self, changes: Sequence[Change]) -> Game:
        self._charge(50 + 4 * len(self.game.cards))
        whole = with_changes(self.game.whole_game, changes)
        if not self.game.edition:
            return whole
        # A change may take a card out of the edition, or leave it with none.
        unread = {name: replace(part, complete=False) for name, part in self.game.components.items()}
        return edition_of(whole, self.game.edition) or replace(self.game, components=unread)

    def counts(self, game: Game) -> list[GroupCount]:
        self._charge(self._cost_of(game, game.spec.rules) // 2)
        return count_cards(game, Report())

    def _cost_of(self, game: Game, rules: list[Rule]) -> int:
        parts = [game.components[name] for rule in rules for name in rule.of if name in game.components]
        return sum(20 + 3 * len(part.cards) for part in parts)

    def keeps(self, game: Game, rules: list[Rule] | None = None) -> bool:
        """Tell whether a game keeps these rules, or else all of its own."""
        rules = game.spec.rules if rules is None else rules
        self._charge(self._cost_of(game, rules))
        return all(part.complete for part in game.components.values()) and not rule_errors(game, rules)

    def rules_giving(self, changes: Sequence[Change]) -> list[NewSetting] | None:
        """Return the numbers that the count rules need after some changes.

        Returns None if some card is in a group that its rule does not list, or a group would be left empty.
        """
        game = self.changed(changes)
        fixes = count_fixes(game, self.counts(game))
        if any(counted.expected is None or not counted.count for counted in fixes):
            return None
        settings = {}
        for counted, fix in fixes.items():
            path, new = written_fix(game.spec.written, fix, game.edition)
            at = game.spec.at(*path)
            settings[path] = NewSetting(path, counted.expected, new, at, counted.rule, fix.group)
        return list(settings.values())

    def outcome(self, changes: Sequence[Change]) -> Outcome:
        """Run the rules and the setups after some changes."""
        game = self.changed(changes)
        if self.broken and not self.keeps(game):
            return Outcome(False)
        if not (first := self._screen(game)).passes:
            return first
        if not self.broken and not self.keeps(game):
            return Outcome(False)
        return self._run_setups(game)

    def setups_outcome(self, changes: Sequence[Change]) -> Outcome:
        """Run the setups alone after some changes."""
        game = self.changed(changes)
        first = self._screen(game)
        return self._run_setups(game) if first.passes else first

    def _screen(self, game: Game) -> Outcome:
        """Deal the worst case a few times, which is enough to reject most changes."""
        cases = [one for one in self.failing if one.players in game.spec.setups[one.setup].players]
        if not cases:
            return Outcome(True)
        case = cases[-1]
        effort = _FEW_DEALS if case.failures or case.exact else _FIRST_SAMPLE
        results, _ = self._simulate(game, SimulationRequest(case.setup, [case.players], effort=effort))
        if any(result.failures for result in results):
            return _failure(results)
        is_over = effort is _FIRST_SAMPLE and any(hazards_over_limit(game, result) for result in results)
        return Outcome(not is_over, certain=False)

    def _run_setups(self, game: Game) -> Outcome:
        results, passes = self._simulate(game, SimulationRequest())
        if not passes:
            return _failure(results, game)
        sampled = []
        for name, setup in game.spec.setups.items():
            own = [result for result in results if result.setup == name]
            limited = [key for key, hazard in setup.hazards.items() if hazard.limit is not None]
            estimated = [
                key
                for key in limited
                if any(one.runs and (key not in one.measures or one.measures[key].runs) for one in own)
            ]
            if estimated and not self._is_confirmed(game, name, estimated):
                return Outcome(False, certain=False)
            if estimated or not all(result.proved for result in own):
                sampled.append(name)
        return Outcome(True, sampled=tuple(sampled))

    def _is_confirmed(self, game: Game, setup: str, hazards: list[str]) -> bool:
        """Tell whether a larger sample, of other deals, puts these hazards clearly within their limits.

        Among many changes, one would otherwise pass a small sample by luck.
        """
        results, passes = self._simulate(game, SimulationRequest(setup, seed=1, effort=_SECOND_SAMPLE))
        runs = sum(result.runs for result in results)
        for name in hazards if passes else ():
            rates = [found.rate for result in results for found in result.hazards if found.hazard == name]
            met = sum((rate.share * rate.runs for rate in rates), Fraction(0))
            limit = game.spec.setups[setup].hazards[name].limit or 0
            if met and Rate(met / runs, runs).interval[1] > limit:
                return False
        return passes

    def _simulate(self, game: Game, request: SimulationRequest) -> tuple[list[SetupResult], bool]:
        self._charge(_RUN_COST)
        searched = 0

        def advance(task: str, done: int, total: int) -> None:
            nonlocal searched
            searched = done if task == "searching" else searched

        report = Report()
        results = simulate(game, report, replace(request, assurance=False), advance)
        effort = request.effort
        is_exact = all(result.exact for result in results)
        self._meter.spent += searched if is_exact else effort.searching + effort.sampling
        doubts = [one for one in report if one.severity == "warning" and one.code in VERDICT_CODES]
        return results, report.ok and not doubts


def _failure(results: list[SetupResult], game: Game | None = None) -> Outcome:
    """Make the outcome of a failure. It is certain if a deal fails, or an exact rate is over its limit."""
    fails = any(found.failure and not found.failure.too_long for one in results for found in one.failures)
    return Outcome(
        False, fails or any(one.exact and hazards_over_limit(game, one) for one in results if game)
    )


def words_in(part: Any) -> set[str]:
    """Return every word in a part of a file, which may be the name of a field, a term or a component."""
    return {word for text in texts_in(part) for word in (text, *re.findall(r"\w+", text))}
