"""Every distinct way that a slice of a setup can go, with its exact chance.

Each distinct state is a node of a graph and is played on from only once, so a loop that shuffles and tries
again closes into a cycle. Nodes are taken breadth first: no loop can hide the steps that follow it.
"""

import math
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from pnpgen.simulate.exact import markov
from pnpgen.simulate.exact.observations import Contradiction, MustDraw
from pnpgen.simulate.exact.stepper import Stepper
from pnpgen.simulate.exact.witness import SearchPath, Witness
from pnpgen.simulate.language.program import StepFailure
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.chance import Choices, ScriptedChance
from pnpgen.simulate.play.costs import OutOfBudget, SearchTooLarge
from pnpgen.simulate.play.inventory import exact_value
from pnpgen.simulate.play.table import State
from pnpgen.simulate.tally import Tally

ENDLESS = "endless"
"""The code of the failure of deals that go round a loop for ever."""
_MOST_NODES = 1_000_000
_START = -1


class _Waiting(NamedTuple):
    """A node that has yet to be played on from, and the steps that the first path to it took."""

    node: int
    instruction: int
    state: State
    steps: int


class Search:
    """The search of one slice. `tally` is set once it has finished, and `abandoned` if it never can."""

    def __init__(self, stepper: Stepper) -> None:
        self.meter = stepper.table.meter
        self.tally: Tally | None = None
        self.abandoned = False
        self._stepper = stepper
        self._start = stepper.table.state()
        self._clear()

    def _clear(self) -> None:
        self._edges: markov.Edges = [{}]
        self._paths = [SearchPath(None, (), _START)]
        self._nodes: dict[Hashable, int] = {}
        self._endings: dict[int, tuple[int, Any]] = {}
        """For each node where a deal ends: the instruction, and its failure or its measure's value."""
        self._waiting = deque([_Waiting(0, _START, self._start, 0)])
        self._script = ScriptedChance()

    def resume(self, allowed: int) -> None:
        """Go on until `meter` shows this many steps."""
        self.meter.allowed = allowed
        try:
            while not (self.tally or self.abandoned):
                self.meter.check()
                if self._waiting:
                    self._branch()
                else:
                    self._finish()
        except OutOfBudget:
            pass
        except SearchTooLarge:
            self.abandoned = True
            self._waiting.clear()

    def _finish(self) -> None:
        """Sum up the graph, or start again if the measured counter was capped below its least value."""
        tally = self._sum_up(markov.endings(self._edges, self.meter))
        counters = self._stepper.counters
        if counters.measured and (means := _means_of_capped_measures(tally)):
            # The least value is no more than the mean, so the next search lists it.
            counters.ceilings[counters.measured.name] = math.floor(max(means)) + counters.measured.listed
            self._clear()
        else:
            self.tally = tally
            self._edges, self._paths, self._nodes = [], [], {}

    @cached_property
    def failures_met(self) -> Tally:
        """The failures found so far, each with a lower bound on its chance.

        It is cached, so read it only when the search will not be resumed.
        """
        if self.tally:
            return self.tally
        end = self._stepper.program.end
        failed = any(index < end for index, _ in self._endings.values())
        weights = markov.endings(self._edges, None) if failed else {}
        return self._sum_up({node: weight for node, weight in weights.items() if node in self._endings})

    def _branch(self) -> None:
        """Play the first waiting node's instruction with the next sequence of choices."""
        waiting, table = self._waiting[0], self._stepper.table
        script = ScriptedChance(self._script.given, self._script.memo)
        table.restore(waiting.state)
        self.meter.spent += costs.SEARCH_BRANCH + table.work
        table.work = waiting.steps
        try:
            with suppress(Contradiction):
                ending = (
                    0 if waiting.instruction == _START else self._stepper.run(waiting.instruction, script)
                )
                self._arrive(waiting, script, ending)
        except MustDraw as error:
            table.must_draw |= error.instructions
            self._clear()
            return
        finally:
            self.meter.spent += table.work - waiting.steps + table.pools.work + len(script.made)
        if (following := script.next_script()) is None:
            self._waiting.popleft()
        self._script = following or ScriptedChance()

    def _arrive(self, source: _Waiting, script: ScriptedChance, ending: int | StepFailure) -> None:
        stepper, index, choices = self._stepper, source.instruction, tuple(script.made)
        table, end, chance = stepper.table, stepper.program.end, script.chance
        if isinstance(ending, StepFailure) and ending.too_long:
            raise SearchTooLarge  # undecided cards take more steps than real ones
        if isinstance(ending, StepFailure) or index > end:
            outcome = ending if isinstance(ending, StepFailure) else table.measured
            key = index, isinstance(ending, StepFailure) or (exact_value(outcome),)
            if node := self._link(source.node, key, chance, choices, index):
                self._endings[node] = index, outcome
            return
        steps, targets = table.work, stepper.targets(ending)
        state = table.state()
        for target in targets:
            if target == end:
                if node := self._link(source.node, end, chance, choices, end):
                    self._endings[node] = end, None
                continue
            if len(targets) > 1:
                work, pools_work = table.work, table.pools.work
                table.restore(state)
                table.work += work
                table.pools.work = pools_work
            excess = stepper.tidy(target)
            weight = markov.Rewarded(chance, chance * excess) if excess else chance
            if node := self._link(source.node, stepper.key(target), weight, choices, target):
                self._waiting.append(_Waiting(node, target, table.state(), steps))

    def _link(
        self, source: int, key: Hashable, weight: markov.Weight, choices: Choices, index: int
    ) -> int | None:
        """Add an edge to the node that has this key, and return that node if it is new."""
        size = len(self._edges)
        node = self._nodes.setdefault(key, size)
        out = self._edges[source]
        if node == size:
            if size > _MOST_NODES:
                raise SearchTooLarge
            self._edges.append({})
            self._paths.append(SearchPath(self._paths[source], choices, index))
        out[node] = out[node] + weight if node in out else weight
        return node if node == size else None

    def _sum_up(self, weights: dict[int, markov.Weight]) -> Tally:
        tally, end = Tally(), self._stepper.program.end
        counter = self._stepper.counters.measured
        for node, weight in sorted(weights.items()):
            path, chance = self._paths[node], markov.chance_of(weight)
            endless = StepFailure(path.instruction, ENDLESS, "this loop can never end", None)
            index, outcome = self._endings.get(node, (path.instruction, endless))
            deal = Witness(self._stepper, path)
            if index < end:
                tally.add_failure(outcome, chance, deal)
            elif index == end:
                tally.completed += chance
            else:
                tally.add_value(index, outcome, chance, deal)
                if counter and index in counter.measures and isinstance(outcome, int | float):
                    tally.excess[index] = tally.excess.get(index, Fraction(0)) + markov.reward_of(weight)
        return tally


def _means_of_capped_measures(tally: Tally) -> list[Fraction]:
    """Return the mean of each measure whose only listed value stands for that or more."""
    means = []
    for index, excess in tally.excess.items():
        numbers = [value for value in tally.values[index] if isinstance(value, int | Fraction)]
        if excess and len(numbers) == 1:
            means.append(numbers[0] + excess / tally.values[index][numbers[0]].weight)
    return means
