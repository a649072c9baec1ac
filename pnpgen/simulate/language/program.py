"""A compiled setup, and its interpreter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Span
from pnpgen.model.setup import Setup
from pnpgen.simulate.language.footprint import Footprint
from pnpgen.simulate.language.functions import FUNCTIONS, Group, Numbers
from pnpgen.simulate.language.symbols import SymbolTable
from pnpgen.simulate.play.inventory import Inventory
from pnpgen.simulate.play.table import Table, too_long

Action = Callable[[Table], Any]
"""Carries out one instruction. A true result goes on at its `jump`, and any other at its `next`."""


@dataclass(slots=True, eq=False)
class Instruction:
    act: Action
    at: Span
    cost: int
    footprint: Footprint
    guards: tuple[int, ...]
    """The instructions that decide whether it runs."""
    loops: tuple[int, ...]
    """Where each loop that it lies in starts, outermost first."""
    next: int
    jump: int = -1
    verb: str = ""
    """The step, where it is a `let`, a `pick`, a `roll`, a `require` or a `repeat_until`."""


class StepFailure(NamedTuple):
    """Why a setup could not go on, and the index of the instruction at which it stopped."""

    instruction: int
    code: str
    message: str
    hint: str | None

    @property
    def too_long(self) -> bool:
        return self.code == "limit"


@dataclass(eq=False)
class Program:
    """A compiled setup.

    The steps come before the instruction at `end`, which does nothing. The measures and hazards follow it.
    """

    name: str
    setup: Setup
    names: SymbolTable
    inventory: Inventory
    code: list[Instruction] = field(repr=False)
    end: int
    functions: frozenset[str]

    @property
    def measures(self) -> list[str]:
        return [*self.setup.measures, *self.setup.hazards]

    @property
    def measure_indices(self) -> range:
        return range(self.end + 1, len(self.code))

    def prepare(self, table: Table, options: Mapping[str, Any]) -> Table:
        """Give a fresh table the names that the steps use."""
        table.names = {name: partial(FUNCTIONS[name].run, table) for name in self.functions}
        table.names |= {"terms": self.names.terms} if self.names.terms else {}
        table.names |= {"players": table.players, **dict.fromkeys(self.names.per_player, Numbers())}
        table.names |= {name: options.get(name, default) for name, default in self.setup.options.items()}
        for name in self.inventory.piles:
            table.names[name] = table.pile(name)
        for name, (how, _) in self.names.made.items():
            grouped = self.names.types[name].category == "group"
            table.names[name] = Group(table, name, how in ("deal", "cut")) if grouped else table.pile(name)
            if how in ("deal", "cut"):
                table.sizes[name] = table.players if how == "deal" else 0
        return table

    def step(self, table: Table, index: int) -> int | StepFailure:
        """Carry out one instruction, and return the index of the next."""
        instruction = self.code[index]
        table.instruction, table.instruction_cost = index, instruction.cost
        table.work += instruction.cost
        try:
            if table.work > limits.SETUP_STEPS:
                raise too_long()
            return instruction.jump if instruction.act(table) else instruction.next
        except Problem as problem:
            return StepFailure(index, problem.code, problem.message, problem.hint)

    def play(
        self, table: Table, after: Callable[[Instruction], None] | None = None
    ) -> StepFailure | list[Any]:
        """Play a real deal, and return its failure or its measures. A measure's value may be a failure."""
        index, step, end = 0, self.step, self.end
        while index < end:
            if isinstance(following := step(table, index), StepFailure):
                return following
            if after:
                after(self.code[index])
            index = following
        values = []
        for index in self.measure_indices:
            if isinstance(ending := step(table, index), StepFailure) and ending.too_long:
                return ending
            values.append(ending if isinstance(ending, StepFailure) else table.measured)
        return values
