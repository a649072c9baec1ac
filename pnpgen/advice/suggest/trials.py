"""Trying the setups with other numbers of copies, and remembering what each failure rules out."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from pnpgen.advice.copies import Copies, with_copies
from pnpgen.advice.suggest.card_groups import card_groups
from pnpgen.advice.suggest.measures import may_lack_value
from pnpgen.core.diagnostics import Report, Span
from pnpgen.model.game import Card, Game
from pnpgen.simulate import QUICK, SetupResult, sample
from pnpgen.simulate.exact import Proof, Searches, prove
from pnpgen.simulate.language import Program, Source, StepFailure, compile_setup
from pnpgen.simulate.play import Inventory, Meter
from pnpgen.simulate.results import SetupFinding, make_result

_BRIEF = 8
"""A deck gets this fraction of `check`'s budget first, which is enough to reject most."""
_TRIAL_COST = 60

Key = frozenset[tuple[int, int]]


class Groups:
    """Cards by the totals that decide some question."""

    def __init__(self, groups: list[list[Card]]) -> None:
        self.cards = groups
        self.index = {card: index for index, group in enumerate(groups) for card in group}

    def key(self, copies: Copies) -> Key:
        """Return a key that is equal for decks with the same total in each group."""
        changes = Counter[int]()
        for card, count in copies.items():
            if card in self.index:
                changes[self.index[card]] += count - card.count
        return frozenset(change for change in changes.items() if change[1])


class Rejection(NamedTuple):
    """Why a deck fails. So does any other with the same total in each of the `groups`."""

    groups: Groups
    at: Span
    certain: bool
    """False where a sample put a hazard over its limit, or a limit on work stopped the deal."""
    progress: tuple[int | Fraction, ...] = ()
    """Greater for a deck that fails later, or less often."""


class _SetupTrials:
    """One setup, compiled once, with only the hazards and measures for which `check` could reject a deck."""

    def __init__(self, game: Game, name: str, meter: Meter) -> None:
        self._game = game
        self._meter = meter
        setup = game.spec.setups[name]
        hazards = {
            key: hazard
            for key, hazard in setup.hazards.items()
            if hazard.limit is not None or may_lack_value(hazard.that, game)
        }
        measures = {
            key: measure
            for key, measure in setup.measures.items()
            if may_lack_value(measure.value, game) or may_lack_value(measure.given, game)
        }
        self._place = list(game.spec.setups).index(name)
        self._players = setup.players[::-1]  # the most players run short of cards first
        brief = {name: setup.model_copy(update={"measures": measures, "hazards": hazards})}
        source = Source.of(replace(game, spec=game.spec.model_copy(update={"setups": brief})), name)
        program, _ = compile_setup(source, Report())
        assert program is not None, "the whole setup has been compiled already"
        self._program = program
        steps = [index for index in range(program.end) if program.code[index].footprint.can_fail]
        self.groups = Groups(card_groups(game, program, [*steps, *program.measure_indices], meter))
        self._questions: dict[int, Groups] = {}
        self._outcomes: dict[Key, Rejection | bool] = {}

    def question(self, index: int) -> Groups:
        if index not in self._questions:
            self._questions[index] = Groups(card_groups(self._game, self._program, [index], self._meter))
        return self._questions[index]

    def _with(self, copies: Copies) -> Program:
        components = with_copies(self._game, copies).in_play.components
        inventory = Inventory(components[name] for name in self._program.inventory.components)
        self._meter.spent += _TRIAL_COST + 4 * len(inventory.kind_fields) + len(inventory.cards) // 2
        return replace(self._program, inventory=inventory)

    def _failed(self, players: int, failure: StepFailure, share: Fraction) -> Rejection:
        index = failure.instruction
        groups = self.groups if failure.too_long else self.question(index)
        progress = self._place, -players, index, -share
        return Rejection(groups, self._program.code[index].at, not failure.too_long, progress)

    def deal(self, copies: Copies) -> Rejection | None:
        """Play one real deal at each player count, which is the quickest way to see that cards run out."""
        if self.groups.key(copies) in self._outcomes:
            return None
        program = self._with(copies)
        for players in self._players:
            tally = sample(program, players, {}, 0, range(1))
            self._meter.spent += _TRIAL_COST + tally.work
            for seen in tally.failures.values():
                return self._failed(players, seen.outcome, Fraction(1))
        return None

    def outcome(self, copies: Copies) -> Rejection | bool:
        """Return why a deck is rejected or, if it passes, whether that is proved."""
        key = self.groups.key(copies)
        if key not in self._outcomes:
            program = self._with(copies)
            self._outcomes[key] = self._run(program, _BRIEF) or self._run(program, 1)
        return self._outcomes[key]

    def _run(self, program: Program, fraction: int) -> Rejection | bool:
        budget = Meter()
        searching = QUICK.searching // fraction
        proved = True
        searches = Searches(program, {}, budget)
        for players in self._players:
            spent = budget.spent
            proof = Proof(searches, players)
            sampled = None
            budget.allowed = searching if players == self._players[-1] else (searching + spent) // 2
            prove([proof], budget, lambda done, total: None)
            if not proof.complete:
                share = QUICK.sampling // fraction // len(self._players)
                sampled = sample(program, players, {}, 0, range(QUICK.runs), share)
            self._meter.spent += _TRIAL_COST + budget.spent - spent + (sampled.work if sampled else 0)
            if rejection := self._judged(make_result(proof, sampled, {}), clearly=fraction > 1):
                return rejection
            proved = proved and proof.complete
        return proved

    def _judged(self, result: SetupResult, clearly: bool) -> Rejection | None:
        if failures := [found.failure for found in result.failures if found.failure]:
            first = min(failures, key=lambda failure: failure.instruction)
            share = sum(
                (found.rate.share for found in result.failures if found.failure == first), Fraction(0)
            )
            return self._failed(result.players, first, share)
        for found in result.measure_errors:
            if found.rate.share == 1 and not found.rate.runs:
                return self._rejected_by(found, result.players)
        for found in result.hazards:
            limit = self._program.setup.hazards[found.hazard].limit
            rate = found.rate
            if limit is not None and (rate.interval[0] if clearly and rate.runs else rate.share) > limit:
                return self._rejected_by(found, result.players)
        for found in result.open_hazards:  # the deals in which it has no value count against it
            limit = self._program.setup.hazards[found.hazard].limit
            measure = result.measures.get(found.hazard)
            if limit is not None and measure and measure.bounds[1] > limit and not (clearly and measure.runs):
                rate = found.rate._replace(share=measure.bounds[1])
                return self._rejected_by(found._replace(rate=rate), result.players)
        return None

    def _rejected_by(self, found: SetupFinding, players: int) -> Rejection:
        """Make the rejection for a hazard that is over its limit, or a measure that never has a value."""
        index = self._program.measure_indices[self._program.measures.index(found.hazard)]
        progress = self._place, -players, index, -found.rate.share
        return Rejection(self.question(index), found.at, not found.rate.runs, progress)


class Trials:
    def __init__(self, game: Game, meter: Meter) -> None:
        self.setups = {name: _SetupTrials(game, name, meter) for name in game.spec.setups}
        self._meter = meter
        self._rejected: dict[Groups, dict[Key, Rejection]] = {}

    def rejection(self, copies: Copies) -> Rejection | None:
        """Return a reason against a deck, or None.

        Of the reasons known already, it is the one that rules out most other decks.
        """
        self._meter.spent += len(self._rejected) * (2 + len(copies))
        known = [found for groups, seen in self._rejected.items() if (found := seen.get(groups.key(copies)))]
        if known:
            return min(known, key=lambda found: (not found.certain, len(found.groups.cards)))
        dealt = (setup.deal(copies) for setup in self.setups.values())
        if found := next(filter(None, dealt), None) or self.first_rejection(copies):
            self._rejected.setdefault(found.groups, {})[found.groups.key(copies)] = found
        return found

    def first_rejection(self, copies: Copies) -> Rejection | None:
        """Return the first reason against a deck.

        The order is fixed, so that its `progress` can be compared with another deck's.
        """
        outcomes = (setup.outcome(copies) for setup in self.setups.values())
        return next((found for found in outcomes if isinstance(found, Rejection)), None)

    def sampled(self, copies: Copies) -> list[str]:
        """Return the setups that a deck passes only as far as a sample shows."""
        return [name for name, setup in self.setups.items() if setup.outcome(copies) is False]
