"""The cards and tokens that a setup uses. Every physical piece is a number, and has a *kind*.

In a real deal each entry of a card file is a kind of its own. A search merges those that look the same.
A die has a number for each of its faces, and one for before it is rolled. Just one of those is in a pile.
"""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any

from pnpgen.core.arithmetic import as_fraction
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import Translated, TypedFloat, as_text, items_of
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Card, Component

Fields = dict[Any, Any]

SIZE = object()
"""The key of a card's size among its fields, which no designer's field can have."""


def fields_of(component: Component, card: Card) -> Fields:
    """Return the fields that a setup can read of a card."""
    return {"component": component.id, **component.values(card), SIZE: component.size}


def exact_value(value: Any) -> Any:
    """Return a decimal as the fraction that it stands for, and any other value as it is."""
    return as_fraction(value) if isinstance(value, float) and math.isfinite(value) else value


def value_key(value: Any) -> tuple[Any, ...]:
    """Return a key that is equal only for values that no expression can tell apart.

    `==` would confuse 1, 1.0, "01" and true.
    """
    if isinstance(value, Translated):
        return Translated, tuple(value.texts.items())
    if isinstance(value, list):
        return list, *map(value_key, value)
    if isinstance(value, dict):
        return dict, *[(key, value_key(item)) for key, item in value.items()]
    if isinstance(value, int | float):  # different numbers may be written alike, as a workbook rounds them
        return type(value), repr(value), exact_value(value)
    return type(value), repr(value) if isinstance(value, str) else value


def _in_full(value: Any) -> str:
    """Write a value as a designer would type it, with every digit of a decimal."""
    if isinstance(value, float) and not isinstance(value, TypedFloat):
        return f"{Decimal(repr(value)):f}"
    return as_text(value)


class _AllFields(Fields):
    def __missing__(self, name: str) -> str:
        return ""


class _ComparedFields(Fields):
    def __missing__(self, name: str) -> str:
        raise AssertionError(f'cards that may differ in "{name}" were merged, and then it was read')


class _UnrolledFields(Fields):
    def __init__(self, dice: Component) -> None:
        super().__init__({"component": dice.id, SIZE: dice.size})
        self._dice = dice

    def __missing__(self, name: str) -> str:
        if name not in self._dice.value_names:
            return ""
        message = f"a die of {self._dice.id} has not been rolled, so it shows no {name}"
        raise Problem("expression", message, f"roll its pile first, as in roll: {self._dice.id}")


class CardQuery(dict[int, Any]):
    """One question about a card, with the answer for each kind worked out when first asked."""

    def __init__(self, name: Hashable, answer: Callable[[int], Any]) -> None:
        self.name = name
        self._answer = answer
        self._keys: dict[int, Hashable] = {}

    def __missing__(self, kind: int) -> Any:
        answer = self[kind] = self._answer(kind)
        return answer

    def attempt(self, kind: int) -> Any:
        """Return the answer, or the `Problem` it raises, which matters only if such a card is drawn."""
        try:
            return self[kind]
        except Problem as problem:
            return problem

    def key(self, kind: int) -> Hashable:
        if kind not in self._keys:
            answer = self.attempt(kind)
            self._keys[kind] = (Problem, answer.message) if isinstance(answer, Problem) else value_key(answer)
        return self._keys[kind]


class Inventory:
    """Numbers the pieces of some components, and gives each a kind.

    If `compared` is given, a component's cards that agree in those fields are of one kind, and have no other
    fields.
    """

    def __init__(self, components: Iterable[Component], compared: Iterable[str] | None = None) -> None:
        self.components = {component.id: component for component in components}
        self.cards: list[Card] = []
        self.kinds: list[int] = []
        self.kind_fields: list[Fields] = []
        self.piles: dict[str, tuple[int, ...]] = {}
        self.sides: dict[int, tuple[int, ...]] = {}
        """For each piece that is a die, the piece that it becomes on each of its sides."""
        self._queries: dict[Hashable, CardQuery] = {}
        for component in self.components.values():
            self._add(component, None if compared is None else [*sorted(compared), SIZE])

    def _add(self, component: Component, compared: list[Any] | None) -> None:
        kinds: dict[Hashable, int] = {}
        kind_of: dict[Card, int] = {}
        for card in component.cards:
            if card.count:
                fields: Fields = _AllFields(fields_of(component, card))
                kind = len(self.kind_fields)
                if compared is not None:
                    fields = _ComparedFields({name: fields[name] for name in compared})
                    kind = kinds.setdefault(value_key(fields), kind)
                if kind == len(self.kind_fields):
                    self.kind_fields.append(fields)
                kind_of[card] = kind
        if component.dice:
            self._add_dice(component, kind_of)
            return
        start = len(self.cards)
        for card, kind in kind_of.items():
            self.cards += [card] * card.count
            self.kinds += [kind] * card.count
        self.piles[component.id] = tuple(range(start, len(self.cards)))

    def _add_dice(self, component: Component, kind_of: Mapping[Card, int]) -> None:
        unrolled = len(self.kind_fields)
        self.kind_fields.append(_UnrolledFields(component))
        dice = []
        for _ in range(component.count):
            die = len(self.cards)
            dice.append(die)
            self.cards += [next(iter(kind_of)), *kind_of]
            self.kinds += [unrolled, *kind_of.values()]
            pieces = {card: piece for piece, card in enumerate(kind_of, die + 1)}
            sides = tuple(pieces[card] for card in component.sides)
            self.sides |= dict.fromkeys(range(die, len(self.cards)), sides)
        self.piles[component.id] = tuple(dice)

    def is_unrolled(self, piece: int) -> bool:
        return piece in self.sides and piece not in self.sides[piece]

    @cached_property
    def labels(self) -> list[bytes]:
        """A name for each piece that stays the same when other cards are added or removed."""
        copies: Counter[str] = Counter()
        labels = []
        for card in self.cards:
            name = f"{card.component}/{card.id}"
            copies[name] += 1
            labels.append(f"{name}/{copies[name]}".encode(errors="replace"))
        return labels

    def query(self, name: Hashable, ask: Callable[[Fields], Any]) -> CardQuery:
        """Return a cached question about a card's fields. Questions of one `name` are the same question."""
        if (query := self._queries.get(name)) is None:
            if len(self._queries) > 500:
                self._queries.clear()
            query = self._queries[name] = CardQuery(name, lambda kind: ask(self.kind_fields[kind]))
        return query

    def field(self, name: str) -> CardQuery:
        """Return the query for one field, which is blank on a card that lacks it."""
        return self.query(("field", name), lambda fields: fields[name])

    def matching(self, wanted: Mapping[str, Any]) -> CardQuery:
        """Return the query for whether each field has the value wanted, or one of a list of them."""
        name = repr(wanted)
        if (query := self._queries.get(name)) is not None:
            return query
        picks = CardFilter({field: list(map(_in_full, items_of(value))) for field, value in wanted.items()})
        return self.query(name, picks)
