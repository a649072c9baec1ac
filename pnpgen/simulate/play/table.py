"""The table during a real deal: which piece lies where."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import as_text
from pnpgen.expressions.operations import UnknownName
from pnpgen.model.game import Component
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.aggregates import Question
from pnpgen.simulate.play.chance import RandomChance
from pnpgen.simulate.play.inventory import CardQuery, Fields, Inventory, fields_of
from pnpgen.simulate.play.maps import CardMap

Pieces = tuple[int, ...]

SIDES = ("on", "under")
"""The two piles that every card has."""


class Failure(Problem):
    """The players could not go on with the setup."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__("setup-fails", message, hint)


def too_long() -> Problem:
    hint = "see that every loop can end; a step that looks through many cards counts as several"
    return Problem("limit", f"the setup has not ended after {limits.SETUP_STEPS:,} steps", hint)


class Subscriptable:
    """A base class for objects in which expressions may look things up, as in a mapping."""

    __slots__ = ()


Mapping.register(Subscriptable)


class Pile:
    """Names a pile: one that stands alone, or the one of a group that has this `key`."""

    __slots__ = ("group", "key", "number")

    def __init__(self, group: str, key: Any, number: int) -> None:
        self.group = group
        self.key = key
        self.number = number

    def __str__(self) -> str:
        if self.group in SIDES:
            return f"the pile {self.group} a card"
        return self.group if self.key is None else f"{self.group}[{self.key}]"


class ComponentPile(Pile, Subscriptable):
    """The pile that a component starts as. With an id, it gives that card's fields wherever the card lies."""

    __slots__ = ("_component", "_fields")

    def __init__(self, component: Component, number: int) -> None:
        super().__init__(component.id, None, number)
        self._component = component
        self._fields: dict[str, Fields] = {}

    def __getitem__(self, key: Any) -> Fields:
        if not self._fields:
            cards = (card for card in self._component.cards if card.count)
            self._fields = {card.id: fields_of(self._component, card) for card in cards}
        name = key if type(key) is str else as_text(key)
        if (fields := self._fields.get(name)) is None:
            raise UnknownName("unknown-card", f'{self} has no card with the id "{name}"')
        return fields


class CardRef(Subscriptable):
    """A reference to one card in an expression."""

    __slots__ = ("piece", "table")

    def __init__(self, table: "Table", piece: int) -> None:
        self.table = table
        self.piece = piece

    def __getitem__(self, field: str) -> Any:
        return self.table.field(self.piece, field)


State = tuple[Any, ...]
"""Everything about a table that the steps change."""


class Table:
    """Holds the piles and variables of one deal.

    A pile is a tuple of pieces, top first. Steps see cards only through `look` and the methods below it.
    """

    def __init__(self, inventory: Inventory, players: int) -> None:
        self.inventory = inventory
        self.players = players
        self._piles: dict[tuple[str, Any], Pile] = {
            (name, None): ComponentPile(inventory.components[name], number)
            for number, name in enumerate(inventory.piles)
        }
        self._card_refs: dict[int, CardRef] = {}
        self.piles = {self.pile(name): pieces for name, pieces in inventory.piles.items()}
        self.names: dict[str, Any] = {}
        """What expressions see."""
        self.loops: tuple[Sequence[Any], ...] = ()
        """What each loop that is under way has still to go through, innermost last."""
        self.sizes: dict[str, int] = {}
        """How many piles each numbered group has."""
        self.layouts: dict[str, CardMap] = {}
        self.idle = 0
        """A bit for each `repeat_until` that has seen nothing change since it last looked."""
        self.measured: Any = None
        """What the last measure came to."""
        self.chance = RandomChance(0, players, 0)
        self.instruction = 0
        self.instruction_cost = 0
        self.work = 0

    def state(self) -> State:
        """Return the present state. It is safe to keep once the table has been restored to any state."""
        return self.piles, self.names, self.sizes, self.layouts, self.loops

    def restore(self, state: State) -> None:
        piles, names, sizes, layouts, self.loops = state
        self.piles = piles.copy()
        self.names = names.copy()
        self.sizes = sizes.copy()
        self.layouts = layouts.copy()
        self.idle = 0
        self.work = 2 + 2 * (len(piles) + len(names)) // costs.COPIED

    def spend(self, steps: int) -> None:
        self.work += steps
        if self.work > limits.SETUP_STEPS:
            raise too_long()

    def pile(self, group: str, key: Any = None) -> Pile:
        if (pile := self._piles.get((group, key))) is None:
            pile = self._piles[group, key] = Pile(group, key, len(self._piles))
        return pile

    def card_ref(self, piece: int) -> CardRef:
        if (card := self._card_refs.get(piece)) is None:
            card = self._card_refs[piece] = CardRef(self, piece)
        return card

    def attached(self, side: str, piece: int) -> Pile:
        """Return the pile on or under a card."""
        return self.pile(side, piece)

    def members(self, group: str) -> list[Pile]:
        """List a numbered group's piles, or any other group's piles that hold something, in order."""
        self.work += 1 + (len(self.piles) + self.sizes.get(group, 0)) // costs.BUILT
        if group in self.sizes:
            return [self.pile(group, number) for number in range(self.sizes[group])]
        found = [pile for pile, pieces in self.piles.items() if pile.group == group and pieces]
        return sorted(found, key=lambda pile: (isinstance(pile.key, str), pile.key))

    def shift(self, source: Pile, target: Pile, taken: Pieces, left: Pieces, beneath: bool = False) -> None:
        """Add `taken` to `target`, leaving `left`. No piece changes piles in any other way."""
        piles = self.piles
        if len(taken) + len(left) != len(piles.get(source, ())):
            raise AssertionError("a step made or lost a piece")
        if taken:
            piles[source] = left
            there = piles.get(target, ())
            piles[target] = grown = there + taken if beneath else taken + there
            self.idle = 0
            self.work += (len(left) + len(grown)) // costs.COPIED

    def reorder(self, pile: Pile, pieces: Pieces) -> None:
        if len(pieces) != len(self.piles.get(pile, ())):
            raise AssertionError("a step made or lost a piece")
        if self.idle and pieces != self.piles.get(pile, ()):
            self.idle = 0
        self.piles[pile] = pieces

    def look(self, piece: int, query: CardQuery) -> Any:
        return query[self.inventory.kinds[piece]]

    def field(self, piece: int, name: str) -> Any:
        return self.inventory.kind_fields[self.inventory.kinds[piece]][name]

    def holds(self, card: CardRef, condition: Callable[["Table", CardRef], Any]) -> bool:
        return bool(condition(self, card))

    def aggregate(self, question: Question) -> Any:
        pieces, query, aggregate, _ = question
        self.spend(len(pieces) // costs.SCANNED)
        kinds = self.inventory.kinds
        return aggregate.of([query[kinds[piece]] for piece in pieces])

    def partition(self, pieces: Pieces, query: CardQuery) -> dict[Any, Pieces]:
        """Group the pieces by their answers, each group in its old order.

        The caller must separate the groups.
        """
        self.work += len(pieces) // costs.SCANNED
        groups: dict[Any, list[int]] = {}
        for piece in pieces:
            groups.setdefault(self.look(piece, query), []).append(piece)
        return {answer: tuple(group) for answer, group in groups.items()}

    def shuffled(self, pieces: Pieces) -> Pieces:
        self.work += 3 * len(pieces) // costs.SCANNED
        if len(pieces) < 2:
            return pieces
        self.idle = 0
        return self._shuffle(pieces)

    def _shuffle(self, pieces: Pieces) -> Pieces:
        return self.chance.order(self.instruction, pieces, self.inventory.labels)

    def roll(self, dice: int, sides: int) -> int:
        """Roll some dice, each numbered from 1, and return their sum."""
        self.spend(dice)
        if dice == 0 or sides == 1:
            return dice
        self.idle = 0
        return self._roll(dice, sides)

    def roll_dice(self, pile: Pile, dice: Sequence[int]) -> None:
        """Roll some of a pile's dice. Each keeps its place, as the piece for the face that it now shows."""
        self.spend(len(dice))
        if dice:
            sides = self.inventory.sides
            shown = {
                die: sides[die][side - 1] for die, side in zip(dice, self._roll_sides(dice), strict=True)
            }
            self.piles[pile] = tuple([shown.get(piece, piece) for piece in self.piles[pile]])
            self.idle = 0

    def _roll_sides(self, dice: Sequence[int]) -> list[int]:
        """Return the side, counted from 1, on which each die lands."""
        return [self._roll(1, len(self.inventory.sides[die])) for die in dice]

    def _roll(self, dice: int, sides: int) -> int:
        return self.chance.roll(self.instruction, dice, sides)
