"""Runs a slice of a setup on a lazy table, one instruction at a time."""

from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from pnpgen.expressions.compiler import Arguments, sum_of
from pnpgen.simulate.exact.counters import find_counters
from pnpgen.simulate.exact.lazy_table import LazyTable
from pnpgen.simulate.exact.slicing import Slice
from pnpgen.simulate.exact.state_key import Need, needs_by_name, state_key
from pnpgen.simulate.language.footprint import Detail, layout_of
from pnpgen.simulate.language.functions import QUESTIONS
from pnpgen.simulate.language.program import Program, StepFailure
from pnpgen.simulate.play.chance import ScriptedChance

_MORE_THAN_COUNTS = {"total", "distinct", "largest_group", "least", "greatest"}


def _observe_sum(table: LazyTable, name: str, sign: int, first: Arguments, second: Arguments) -> int | None:
    one, other = (QUESTIONS[name](table, *args, **named) for args, named in (first, second))
    return table.observe_sum(one, other._replace(sign=sign))


class Stepper:
    def __init__(self, program: Program, part: Slice, table: LazyTable, options: Mapping[str, Any]) -> None:
        self.program = program
        self.part = part
        self.table = table
        self.options = options
        program.prepare(table, options)
        table.names |= {sum_of(name): partial(_observe_sum, table, name) for name in QUESTIONS}
        self._asking_more = {
            index
            for index in part.kept
            if any(one.names & _MORE_THAN_COUNTS for one in program.code[index].footprint.formulas)
        }
        self.counters = find_counters(program, part, table.names)
        self._measures = sorted(index for index in part.kept if index > program.end)
        self._variables = sorted({program.code[index].footprint.assigns or "" for index in part.kept} - {""})
        self._variables += sorted(program.names.per_player)
        self._needs: dict[int, dict[str, Need]] = {}

    def targets(self, index: int) -> list[int]:
        """Return the next kept instruction from `index` on or, past the steps, the end and each measure."""
        code, end = self.program.code, self.program.end
        while index < end and index not in self.part.kept:
            index = code[index].next if code[index].jump < 0 else code[index].jump
        return [index] if index < end else [end, *self._measures]

    def run(self, index: int, script: ScriptedChance) -> int | StepFailure:
        table = self.table
        table.script, table.random = script, index in self.part.random
        table.dice_in_order = index in self.part.ordered
        table.asks_more_than_counts = index in self._asking_more
        ending = self.program.step(table, index)
        table.reweigh()
        return ending

    def _needs_at(self, index: int) -> dict[str, Need]:
        if index not in self._needs:
            loops = self.program.code[index].loops
            self._needs[index] = needs_by_name(self.part.needs[index], loops[0] if loops else None)
        return self._needs[index]

    def tidy(self, index: int) -> Fraction | int:
        """Remove all that cannot matter from `index` on, and return what the measured counter loses."""
        table, needs = self.table, self._needs_at(index)
        table.piles = {pile: pieces for pile, pieces in table.piles.items() if pieces and pile.group in needs}
        table.layouts = {name: layout for name, layout in table.layouts.items() if layout_of(name) in needs}
        for name in self._variables:
            if name not in needs:
                table.names.pop(name, None)
        return self.counters.cap(table.names, index)

    def key(self, index: int) -> Hashable:
        """Return the key of a tidied table. Observations are dropped if no card will be looked at again."""
        table, needs, loops = self.table, self._needs_at(index), self.program.code[index].loops
        table.forget_pinned()
        if table.observations and not table.tracked():
            piles = (need for name, need in needs.items() if name not in self._variables)
            if all(max(need) <= Detail.SIZE for need in piles):
                table.observations, table.likelihood = (), (1, 1)
        # The player whose turn it is may have steps to come; at the head of the loop that turn is over.
        first_waiting = 0
        if loops and table.loops and isinstance(table.loops[0], range):
            first_waiting = table.players - len(table.loops[0])
            if index != loops[0]:
                first_waiting -= 1
        return index, state_key(table, needs, self._variables, first_waiting)
