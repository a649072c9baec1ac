"""Answers as many of a setup's questions exactly as a budget allows.

One search tries everything at once. Beside it, each step that might fail and each measure is searched in a
slice of its own. All go on in rounds with growing allowances, so that no hard question holds up an easy one.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from pnpgen.simulate.exact.hand_odds import HandOdds
from pnpgen.simulate.exact.lazy_table import LazyTable
from pnpgen.simulate.exact.search import Search
from pnpgen.simulate.exact.slicing import Slice, make_slice
from pnpgen.simulate.exact.stepper import Stepper
from pnpgen.simulate.language.program import Program
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.costs import Meter, OutOfBudget, SearchTooLarge
from pnpgen.simulate.play.inventory import Inventory
from pnpgen.simulate.tally import Tally

_FIRST_ALLOWANCE = 3_000
_HEAD_START = 20_000
"""The search of everything is this far ahead of the others, since it is all that most setups need."""


class Searches:
    """One setup's searches. Player counts share any whose slice does not depend on the count."""

    def __init__(self, program: Program, options: Mapping[str, Any], budget: Meter) -> None:
        self.program = program
        self.budget = budget
        self._options = options
        self._hand_odds = HandOdds()
        self._slices: dict[frozenset[int], Slice | None] = {}
        self._inventories: dict[frozenset[str], Inventory] = {}
        self._searches: dict[tuple[frozenset[int], int], Search] = {}

    def slice(self, questions: Iterable[int]) -> Slice | None:
        self.budget.check()
        self.budget.spent += 1
        if (key := frozenset(questions)) not in self._slices:
            self._slices[key] = None
            with suppress(SearchTooLarge):
                self._slices[key] = make_slice(self.program, key, self.budget)
        return self._slices[key]

    def search(self, part: Slice, players: int) -> Search:
        footprints = [self.program.code[index].footprint for index in part.kept]
        key = part.kept, players if any(footprint.uses_players for footprint in footprints) else 0
        self.budget.spent += len(footprints) // costs.SCANNED
        if key not in self._searches:
            fields = frozenset(field for footprint in footprints for field in footprint.fields)
            if fields not in self._inventories:
                self._inventories[fields] = Inventory(self.program.inventory.components.values(), fields)
                self.budget.spent += len(self.program.inventory.kind_fields) * (3 + len(fields))
            table = LazyTable(self._inventories[fields], players, self._hand_odds, Meter())
            self._searches[key] = Search(Stepper(self.program, part, table, self._options))
            self.budget.spent += costs.PLAYER_COUNT + len(footprints)
        return self._searches[key]


class Proof:
    """What is known exactly of one setup at one player count."""

    def __init__(self, searches: Searches, players: int) -> None:
        self.program = program = searches.program
        self.players = players
        self.open_steps = {index for index in range(program.end) if program.code[index].footprint.can_fail}
        """The steps that are not yet known either to fail in some deal or to fail in none."""
        self.measures: dict[int, Tally] = {}
        self.failures: Tally | None = Tally(completed=1)
        """The exact failures of all the steps that are known to fail, if that is known."""
        self._searches = searches
        self._steps = sorted(self.open_steps)
        self._failing: set[int] = set()
        self._started: dict[Search, None] = {}
        self._whole: Search | None = None
        self._unfinished = True

    @property
    def proved(self) -> bool:
        """Whether the chance that it fails is known exactly."""
        return not self.open_steps and self.failures is not None

    @property
    def complete(self) -> bool:
        if self.failures is None or self.open_steps:
            return False
        return not self.failures.completed or len(self.measures) == len(self.program.measures)

    def lower_bounds(self) -> list[Tally]:
        """List the failures that the searches met.

        The setup fails at least as often as any one tally says.
        """
        if self.proved and self.failures:
            return [self.failures]
        return [*filter(None, [self.failures]), *(search.failures_met for search in self._started)]

    def advance(self, allowance: int) -> bool:
        """Give each search up to so many steps in all. Returns whether more steps could help."""
        if self._unfinished:
            self._unfinished = False
            self._search_whole(allowance)
            if not self.complete and (allowance > _FIRST_ALLOWANCE or not self._unfinished):
                allowance = max(allowance // 8, allowance - _HEAD_START)
                self._search_steps(allowance)
                self._search_measures(allowance)
            self._unfinished = self._unfinished and not self.complete
        return self._unfinished

    def _search(self, part: Slice | None, allowance: int) -> Search | None:
        if part is None:
            return None
        search, budget = self._searches.search(part, self.players), self._searches.budget
        self._started[search] = None
        before = search.meter.spent
        search.resume(min(allowance, before + budget.allowed - budget.spent))
        budget.spent += search.meter.spent - before
        self._unfinished = self._unfinished or not (search.tally or search.abandoned)
        return search

    def _tally(self, questions: Iterable[int], allowance: int) -> Tally | None:
        search = self._search(self._searches.slice(questions), allowance)
        return search.tally if search else None

    def _search_whole(self, allowance: int) -> None:
        """Go on with the search of all the steps and measures at once.

        It gets as many steps as the other searches together. It is skipped if one of those will answer all
        that is left, and gets fewer steps while one is stuck on a step.
        """
        measures = self.program.measure_indices
        if self._whole and self.proved and len(self.measures) + 1 >= len(measures):
            return
        others = sum(search.meter.spent for search in self._started if search is not self._whole)
        if self.open_steps and allowance > 2 * _HEAD_START:
            allowance, others = 2 * _HEAD_START + allowance // 8, 0
        self._whole = self._search(self._searches.slice([*self._steps, *measures]), max(allowance, others))
        if self._whole and (tally := self._whole.tally):
            self.open_steps = set()
            self.failures = tally
            self.measures = dict.fromkeys(measures, tally)

    def _search_steps(self, allowance: int) -> None:
        stalled: set[int] = set()
        for step in self._steps:
            if step not in self.open_steps or (part := self._searches.slice([step])) is None:
                continue
            # A slice that holds an unfinished one cannot finish either, but it may still meet a failure.
            if stalled.isdisjoint(part.kept) or self.program.code[step].verb == "require":
                if tally := self._tally([step], allowance):
                    if not self._failing.issuperset(tally.failures):
                        self._failing.update(tally.failures)
                        self.failures = None
                    self.open_steps -= part.kept
                else:
                    stalled.add(step)
        if self.failures is None:
            self.failures = self._tally(self._failing, allowance)

    def _search_measures(self, allowance: int) -> None:
        for measure in self.program.measure_indices:
            steps = None if measure in self.measures else self._conditions(measure)
            if steps is not None and (tally := self._tally([measure, *steps], allowance)):
                self.measures[measure] = tally

    def _conditions(self, measure: int) -> set[int] | None:
        """Return the failing steps that a measure depends on, or None while those are not known.

        A measure covers only the deals that complete, so failing steps affect it. A step that shares no
        shuffle or roll with it makes no difference.
        """
        sources = {}
        for question in [measure, *sorted(self._failing | self.open_steps)]:
            if (part := self._searches.slice([question])) is None:
                return None
            sources[question] = part.random
        shared, steps = sources.pop(measure), set[int]()
        while more := {step for step, random in sources.items() if not shared.isdisjoint(random)}:
            shared = shared.union(*map(sources.pop, more))
            steps |= more
        return steps if steps.isdisjoint(self.open_steps) else None


def prove(proofs: list[Proof], budget: Meter, progress: Callable[[int, int], None]) -> None:
    allowance = _FIRST_ALLOWANCE
    with suppress(OutOfBudget):
        while proofs:
            unfinished = []
            for proof in proofs:
                if proof.advance(allowance):
                    unfinished.append(proof)
                progress(min(budget.spent, budget.allowed), budget.allowed)
            proofs, allowance = unfinished, allowance * 3 // 2
