"""Where a random walk over a graph ends, exactly. Cycles are summed in closed form, as geometric series."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pnpgen.simulate.play import costs
from pnpgen.simulate.play.costs import Meter


@dataclass(frozen=True, slots=True)
class Rewarded:
    """A chance, and that chance times an amount that is gained on the way. Amounts add up along a path."""

    chance: Fraction
    reward: Fraction

    def __add__(self, other: "Weight | int") -> "Rewarded":
        return Rewarded(self.chance + chance_of(other), self.reward + reward_of(other))

    def __mul__(self, other: "Weight | int") -> "Rewarded":
        chance = chance_of(other)
        return Rewarded(self.chance * chance, self.reward * chance + self.chance * reward_of(other))

    __radd__, __rmul__ = __add__, __mul__


Weight = Fraction | Rewarded
Edges = list[dict[int, Any]]
"""For each node, the `Weight` of the step to each other. The walk starts at node 0."""


def chance_of(weight: Weight | int) -> Any:
    return weight.chance if isinstance(weight, Rewarded) else weight


def reward_of(weight: Weight | int) -> Any:
    return weight.reward if isinstance(weight, Rewarded) else 0


def _repeated(weight: Weight) -> Weight:
    """Return the sum of 1, `weight`, its square, and so on."""
    rounds: Fraction = 1 / (1 - chance_of(weight))
    return Rewarded(rounds, weight.reward * rounds**2) if isinstance(weight, Rewarded) else rounds


def _reverse_postorder(edges: Edges) -> list[int]:
    """Order the nodes so that only the steps that close a cycle lead backwards."""
    order, seen, stack = [], {0}, [(0, iter(edges[0]))]
    while stack:
        node, targets = stack[-1]
        if (target := next((one for one in targets if one not in seen), None)) is None:
            order.append(node)
            stack.pop()
        else:
            seen.add(target)
            stack.append((target, iter(edges[target])))
    return order[::-1]


def endings(edges: Edges, meter: Meter | None) -> dict[int, Any]:
    """Return the weight with which the walk ends at each node that has no exit or is a closed cycle.

    With no `meter` to count the work, walks that go round a cycle are left out, which gives lower bounds.
    """
    order = _reverse_postorder(edges)
    rank = {node: place for place, node in enumerate(order)}
    edges = list(edges)
    returning: dict[int, dict[int, None]] = {}
    for node in order if meter else ():
        for target in edges[node]:
            if rank[target] < rank[node]:
                returning.setdefault(target, {})[node] = None
                edges[node] = dict(edges[node])
    arrived: dict[int, Any] = {0: Fraction(1)}
    ends = []
    for node in order:
        out = edges[node]
        if not out or (meter and node in out and chance_of(out[node]) == 1):
            ends.append(node)
            continue
        if meter and node in out:
            rounds = _repeated(out[node])
            out = {target: weight * rounds for target, weight in out.items() if target != node}
        here = arrived.pop(node, 0)
        for target, weight in out.items():
            arrived[target] = arrived[target] + here * weight if target in arrived else here * weight
        for source in returning.pop(node, ()):  # eliminate this node from the later ones that lead back to it
            assert meter is not None
            through = edges[source].pop(node)
            size = chance_of(through).denominator.bit_length()
            meter.spent += len(out) * (3 + size // costs.BITS_MULTIPLIED)
            meter.check()
            for target, weight in out.items():
                edges[source][target] = edges[source].get(target, 0) + through * weight
                if rank[node] < rank[target] < rank[source]:
                    returning.setdefault(target, {})[source] = None
    return {node: arrived[node] for node in ends if node in arrived}
