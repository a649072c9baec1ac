"""Sources of chance: seeded shuffles for real deals, and scripted choices for the exact search."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from hashlib import blake2s
from typing import Any

Choices = tuple[int, ...]
Outcomes = Mapping[int, Sequence[Any]]
"""For some instructions, what came of each shuffle (the pieces in order) or roll (the sum) in turn."""


class RandomChance:
    """The shuffles and rolls of one real deal. Any `fixed` outcomes are used first.

    A shuffle sorts the cards by a hash of the seed, the step and the card. So when a deck gains or loses a
    card, the others come in the same order as before, and other steps are not affected at all.
    """

    def __init__(self, seed: int, players: int, run: int, fixed: Outcomes | None = None) -> None:
        self._deal = b"%d %d %d" % (seed, players, run)
        self._fixed = fixed or {}
        self._turns: dict[int, int] = {}

    def _next(self, instruction: int) -> tuple[bytes, Any]:
        turn = self._turns[instruction] = self._turns.get(instruction, -1) + 1
        fixed = self._fixed.get(instruction, ())
        return b"%s %d %d " % (self._deal, instruction, turn), fixed[turn] if turn < len(fixed) else None

    def order(self, instruction: int, pieces: Sequence[int], labels: Sequence[bytes]) -> tuple[int, ...]:
        salt, fixed = self._next(instruction)
        if fixed is not None:
            if sorted(fixed) != sorted(pieces):
                raise AssertionError("the search shuffled other cards than the real deal does")
            return tuple(fixed)
        return tuple(sorted(pieces, key=lambda piece: blake2s(salt + labels[piece]).digest()))

    def roll(self, instruction: int, dice: int, sides: int) -> int:
        salt, fixed = self._next(instruction)
        if fixed is not None:
            return int(fixed)
        return sum(1 + int.from_bytes(blake2s(b"%s%d" % (salt, die)).digest()) % sides for die in range(dice))


class ScriptedChance:
    """Makes the choices that it is given and, after those, always the first."""

    def __init__(self, given: Choices = (), memo: dict[Any, Any] | None = None) -> None:
        self.given = given
        self.memo = {} if memo is None else memo
        """A cache shared by all the scripts for one step from one state, which repeat one another's work."""
        self.made: list[int] = []
        self._options: list[int] = []
        self._numerator = self._denominator = 1

    @property
    def chance(self) -> Fraction:
        """How likely the choices made so far are."""
        return Fraction(self._numerator, self._denominator)

    def scale(self, numerator: int, denominator: int) -> None:
        self._numerator *= numerator
        self._denominator *= denominator

    def choose(self, options: int) -> int:
        """Return the index of one of so many options. The caller must `scale` by its chance."""
        if options == 1:
            return 0
        turn = len(self.made)
        self.made.append(self.given[turn] if turn < len(self.given) else 0)
        self._options.append(options)
        return self.made[-1]

    def next_script(self) -> "ScriptedChance | None":
        """Return the script for the next sequence of choices, in lexicographic order."""
        for turn in reversed(range(len(self.made))):
            if self.made[turn] + 1 < self._options[turn]:
                return ScriptedChance((*self.made[:turn], self.made[turn] + 1), self.memo)
        return None
