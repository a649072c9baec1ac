"""Turns a path that the search found into real shuffles and rolls, so that a real deal can follow it.

The path is played again, keeping the table as it was before each shuffle. Then, from the last of these tables
to the first, every undecided card is given a kind that agrees with what the later tables showed.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from pnpgen.simulate.exact.hand_odds import HandOdds
from pnpgen.simulate.exact.lazy_shuffle import Pool, Pools
from pnpgen.simulate.exact.lazy_table import LazyTable
from pnpgen.simulate.exact.observations import observed_in
from pnpgen.simulate.exact.stepper import Stepper
from pnpgen.simulate.language.program import StepFailure
from pnpgen.simulate.play.chance import Choices, Outcomes, ScriptedChance
from pnpgen.simulate.play.costs import Meter, SearchTooLarge
from pnpgen.simulate.play.table import Pieces, State

_ATTEMPTS = 500
_MOST_WORK = 50_000_000


class SearchPath(NamedTuple):
    """The choices that were made at the end of the path `before`, and the instruction that they led to."""

    before: "SearchPath | None"
    choices: Choices
    instruction: int


class _Shuffle(NamedTuple):
    instruction: int
    before: State
    mixed: Sequence[int]
    order: Pieces


class _RecordingTable(LazyTable):
    def __init__(self, like: LazyTable) -> None:
        super().__init__(like.inventory, like.players, HandOdds(), Meter())
        self.must_draw, self.meter.allowed = like.must_draw, _MOST_WORK
        self.shuffles: list[_Shuffle] = []
        self.rolls: dict[int, list[int]] = {}
        self._before: tuple[State, Sequence[int]] = (), ()

    def _mix_shuffled(self, pieces: Sequence[int]) -> None:
        common, identities, pools, *observed = self.state()
        self._before = (common, identities.copy(), pools.copy(), *observed), tuple(pieces)
        super()._mix_shuffled(pieces)

    def _shuffle(self, pieces: Pieces) -> Pieces:
        order = super()._shuffle(pieces)
        if self.random:
            self.shuffles.append(_Shuffle(self.instruction, *self._before, order))
        return order

    def _roll(self, dice: int, sides: int) -> int:
        rolled = super()._roll(dice, sides)
        if self.random:
            self.rolls.setdefault(self.instruction, []).append(rolled)
        return rolled

    def _roll_sides(self, dice: Sequence[int]) -> list[int]:
        sides = super()._roll_sides(dice)
        if self.random:
            self.rolls.setdefault(self.instruction, []).extend(sides)
        return sides


class Witness(NamedTuple):
    stepper: Stepper
    path: SearchPath

    def outcomes(self) -> Outcomes:
        """Return the shuffles and rolls with which a real deal follows the path.

        Raises `SearchTooLarge` or `OutOfBudget` if the cards cannot be fitted with reasonable work.
        """
        table = self._played()
        chooser = random.Random(0)
        kinds = [_decided(table, table.state(), {}, chooser)]
        for shuffle in reversed(table.shuffles):
            mixed = set(shuffle.mixed)
            fixed = {piece: kind for piece, kind in enumerate(kinds[-1]) if piece not in mixed}
            kinds.append(_decided(table, shuffle.before, fixed, chooser))
        kinds.reverse()
        outcomes: dict[int, list[object]] = {index: list(rolls) for index, rolls in table.rolls.items()}
        real = list(range(len(kinds[0])))  # the real piece that each of the search's pieces stands for
        for shuffle, before, after in zip(table.shuffles, kinds, kinds[1:], strict=False):
            by_kind: dict[int, list[int]] = {}
            for piece in sorted(shuffle.mixed, key=lambda _: chooser.random()):
                by_kind.setdefault(before[piece], []).append(real[piece])
            for piece in shuffle.mixed:
                real[piece] = by_kind[after[piece]].pop()
            outcomes.setdefault(shuffle.instruction, []).append([real[piece] for piece in shuffle.order])
        return outcomes

    def _played(self) -> _RecordingTable:
        path: SearchPath | None = self.path
        steps = []
        while path is not None:
            steps.append(path)
            path = path.before
        steps.reverse()
        table = _RecordingTable(self.stepper.table)
        stepper = Stepper(self.stepper.program, self.stepper.part, table, self.stepper.options)
        for here, there in pairwise(steps[1:]):
            table.restore(table.state())
            stepper.tidy(here.instruction)
            if isinstance(stepper.run(here.instruction, ScriptedChance(there.choices)), StepFailure):
                break
        return table


def _decided(table: LazyTable, state: State, fixed: Mapping[int, int], chooser: random.Random) -> list[int]:
    """Choose a kind for every piece, as `fixed` and the observations require. Retry after a bad guess."""
    for _ in range(_ATTEMPTS):
        table.restore(state)
        observed = observed_in(table.observations)
        pieces = sorted(
            range(len(table.identities)), key=lambda piece: (piece not in fixed, piece not in observed)
        )
        if all(_decide(table, piece, fixed.get(piece), piece in observed, chooser) for piece in pieces):
            return table.identities
    raise SearchTooLarge


def _decide(table: LazyTable, piece: int, kind: int | None, observed: bool, chooser: random.Random) -> bool:
    identity, contents = table.identities[piece], table.pools.contents
    for route in _routes(contents, identity, chooser):
        if kind in (None, route[-1]):
            taken = contents.copy()
            for pool, member in pairwise(route):
                left = {**taken[pool], member: taken[pool][member] - 1}
                taken[pool] = Pool({one: copies for one, copies in left.items() if copies})
            table.identities[piece], table.pools = route[-1], Pools(taken)
            if kind is not None or not observed or identity >= 0:
                return True
            state, table.script = table.state(), ScriptedChance()
            table.identities, table.pools = table.identities.copy(), Pools(taken)
            possible = table.chance_of_observations()[0]
            table.restore(state)
            if possible:
                return True
    return False


def _routes(
    contents: Mapping[int, Mapping[int, int]], identity: int, chooser: random.Random
) -> Iterator[list[int]]:
    """Yield each route through the pools from an identity to a kind.

    The order is random, and likelier routes tend to come first.
    """
    if identity >= 0:
        yield [identity]
        return
    members = contents[identity]
    for member in sorted(members, key=lambda member: -(chooser.random() ** (1 / members[member]))):
        for route in _routes(contents, member, chooser):
            yield [identity, *route]
