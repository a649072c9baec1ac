"""Variables that only count upwards, such as the number of mulligans.

Once such a counter has passed every number that it is compared with, its value makes no difference. The
search caps it there, so that a loop which could go on for ever comes back to a state that it has seen.
"""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from jinja2 import nodes

from pnpgen.core.arithmetic import as_fraction
from pnpgen.simulate.exact.slicing import Slice
from pnpgen.simulate.language.program import Program
from pnpgen.simulate.play.inventory import exact_value

MOST_LISTED = 40
"""The lowest ceiling of a counter that is itself a measure. Its mean is still exact."""
_LARGEST_INCREMENT = 10**6


class MeasuredCounter(NamedTuple):
    """A counter that some measures report. Its excess over its ceiling is added to their means."""

    name: str
    measures: list[int]
    last_reset: int
    """It is capped only after this instruction, since a reset would not take back the excess."""
    listed: int
    """How far its values are listed, from 0 or from their mean."""


class Counters(NamedTuple):
    ceilings: dict[str, int]
    measured: MeasuredCounter | None

    def cap(self, names: dict[str, Any], index: int) -> Fraction | int:
        """Lower each counter to its ceiling before an instruction, and return what the measured one loses."""
        excess: Fraction | int = 0
        for name, ceiling in self.ceilings.items():
            value = names.get(name)
            if not isinstance(value, int | float) or exact_value(value) <= ceiling:
                continue
            if self.measured and name == self.measured.name:
                if index <= self.measured.last_reset:
                    continue
                excess = exact_value(value) - ceiling
            names[name] = ceiling
        return excess


def find_counters(program: Program, part: Slice, names: Mapping[str, Any]) -> Counters:
    """Find the counters of a slice that can be capped. `names` are those of a fresh table."""
    code, kept = program.code, sorted(part.kept)
    fields = {field for index in kept for field in code[index].footprint.fields}
    # In a filter, a field may hide one of the names.
    constants = {name: value for name, value in names.items() if name not in fields}
    increments: dict[str, dict[int, float]] = {}
    for index in kept:
        footprint = code[index].footprint
        if not footprint.assigns or code[index].verb != "let":
            continue
        if (amount := _increment(footprint.formulas[0].tree, footprint.assigns)) is not None:
            increments.setdefault(footprint.assigns, {})[index] = amount
    ceilings: dict[str, int] = {}
    measured = None
    for name, own in increments.items():
        if not any(_in_random_loop(program, part, index) for index in own):
            continue
        bare = [i for i in kept if _measures_just(program, i, name)]
        # The first formula of a bare measure only reports the counter, and compares it with nothing.
        trees = [
            formula.tree
            for index in kept
            if index not in own
            for formula in code[index].footprint.formulas[1 if index in bare else 0 :]
            if name in formula.names
        ]
        bounds = [bound for tree in trees for bound in _bounds(tree, name, constants)]
        if math.inf in bounds:
            continue
        ceiling = math.floor(max(bounds, default=-1)) + 1
        if bare:
            resets = [i for i in kept if code[i].footprint.assigns == name and i not in own]
            if measured or any(code[index].loops or index > min(own) for index in resets):
                continue
            largest_step = as_fraction(max(own.values()) or 1)
            listed = MOST_LISTED if largest_step >= 1 else math.ceil(MOST_LISTED * largest_step)
            measured = MeasuredCounter(name, bare, max(resets, default=-1), listed)
            ceiling = max(ceiling, listed)
        ceilings[name] = ceiling
    return Counters(ceilings, measured)


def _measures_just(program: Program, index: int, name: str) -> bool:
    is_measure = program.end < index <= program.end + len(program.setup.measures)
    return is_measure and program.code[index].footprint.formulas[0].source.strip() == name


def _in_random_loop(program: Program, part: Slice, index: int) -> bool:
    """Tell whether an instruction lies in a `repeat_until` that chance may keep going."""
    loops = {head for head in program.code[index].loops if program.code[head].verb == "repeat_until"}
    return any(not loops.isdisjoint(program.code[other].loops) for other in part.random)


def _increment(tree: nodes.Node, name: str) -> float | None:
    """Return what a formula adds to the variable, if all it does is to add a number of 0 or more."""
    match tree:
        case (
            nodes.Add(left=nodes.Name(name=read), right=nodes.Const(value=int(step) | float(step)))
            | nodes.Add(left=nodes.Const(value=int(step) | float(step)), right=nodes.Name(name=read))
        ):
            return step if read == name and 0 <= step <= _LARGEST_INCREMENT else None
    return None


def _bounds(node: nodes.Node, name: str, constants: Mapping[str, Any]) -> Iterator[float]:
    """Yield, for each use of a variable, a number above which all its values have the same effect."""
    pair: tuple[nodes.Node, nodes.Node]
    match node:
        case nodes.Name():
            if node.name == name:
                yield math.inf
            return
        case nodes.Compare(expr=one, ops=[nodes.Operand(op=op, expr=other)]) if op not in ("in", "notin"):
            pair = one, other
        case nodes.Call(node=nodes.Name(name="min"), args=[one, other], kwargs=[]):
            pair = one, other
        case _:
            pair = node, node
    for variable, limit in (pair, pair[::-1]):
        if isinstance(variable, nodes.Name) and variable.name == name:
            value = (
                constants.get(limit.name) if isinstance(limit, nodes.Name) else getattr(limit, "value", None)
            )
            yield value if isinstance(value, int | float) else math.inf
            if isinstance(limit, nodes.Name | nodes.Const):
                return
    for child in node.iter_child_nodes():
        yield from _bounds(child, name, constants)
