"""A change of copies as a designer would make it, with cards that make no difference as one choice."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from pnpgen.advice.copies import Copies
from pnpgen.advice.suggest.copy_model import Point
from pnpgen.advice.suggest.mending import Mender
from pnpgen.core.diagnostics import listed
from pnpgen.core.values import as_text, comparable, in_language, items_of
from pnpgen.model.game import Card, Component

_MOST_MIXTURES = 400
_MOST_NAMED = 6
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Choice:
    """So many copies to add or, if negative, to remove, in any mixture of these cards."""

    component: Component
    cards: list[Card]
    copies: int
    cap: int | None = None
    """The most copies that a card may end up with, where one could be given more."""

    def described(self, lang: str, changed: set[Card], alike: Sequence["Choice"] = ()) -> str:
        """Put it in words. `changed` has the cards named singly so far; `alike` do the same to one each."""
        verb = f"{'add' if self.copies > 0 else 'remove'} {abs(self.copies):,}"
        if alike:
            cards = [card for choice in (self, *alike) for card in choice.cards]
            return f"{verb} each of {self._names(cards, lang, 'and')}"
        if len(self.cards) == 1:
            return f"{verb} {self._names(self.cards, lang)}"
        cap = f" (up to {self.cap} of each)" if self.cap else ""
        return f"{verb} of {self._which(lang, changed)}{cap}"

    def _which(self, lang: str, changed: set[Card]) -> str:
        own = set(self.cards)
        # A card with no copies is one that could be added, though none of it could be removed.
        reached = [card for card in self.component.cards if card.count or self.copies > 0]
        others = [card for card in reached if card not in own]
        if not others:
            return "any card"
        if changed.issuperset(others) and changed.isdisjoint(own):
            return "any other card"
        for name in self.component.field_names if len(own) > 2 else ():
            value, *differing = {as_text(in_language(card.fields.get(name, ""), lang)) for card in own}
            if differing or not 0 < len(value) <= _LONGEST_NAME:
                continue
            rest = [in_language(card.fields.get(name, ""), lang) for card in others]
            taken = {comparable(as_text(item)) for held in rest for item in (held, *items_of(held))}
            if comparable(value) not in taken:
                return f'any card of {name} "{value}"'
        if len(others) < min(len(own), _MOST_NAMED) and len(own) > 2:
            return f"any card but {self._names(others, lang)}"
        return self._names(self.cards, lang)

    def _names(self, cards: list[Card], lang: str, joiner: str = "or") -> str:
        field = self.component.title_field or ""
        titles = {
            card: as_text(in_language(card.fields.get(field, ""), lang)) for card in self.component.cards
        }
        uses = Counter(titles.values())
        uses.update(card.id for card, title in titles.items() if card.id != title)
        names = []
        for card in cards:
            title = titles[card]
            is_usable = uses[title] == 1 and 0 < len(title) <= _LONGEST_NAME
            names.append(title if is_usable else card.id)
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
        return listed(names, joiner)


class _SharedChange(NamedTuple):
    variables: list[int]
    change: int


class Mixtures:
    """A change that works, and the others that put the same numbers of copies on other cards and work too."""

    def __init__(self, mender: Mender, point: Point) -> None:
        self._mender = mender
        self._model = mender.model
        self._parts = [_SharedChange([index], change) for index, change in point.items()]
        self.points = [point]

    def widen(self) -> None:
        """Add each variable with which every mixture passes.

        May raise `OutOfBudget`; what has been added by then still holds.
        """
        variables = self._model.variables
        for index, variable in enumerate(variables):
            for place, part in enumerate(self._parts):
                first = variables[part.variables[0]]
                if (first.cards[0].component, first.cap) != (variable.cards[0].component, variable.cap):
                    continue
                if self._room(index, part.change) and not any(index in one.variables for one in self._parts):
                    parts = self._parts.copy()
                    parts[place] = _SharedChange([*part.variables, index], part.change)
                    self._try(parts, index)

    def _room(self, index: int, change: int) -> int:
        variable = self._model.variables[index]
        return variable.cap * len(variable.cards) - variable.start if change > 0 else variable.start

    def _try(self, parts: list[_SharedChange], added: int) -> None:
        sizes = (math.comb(len(part.variables) + abs(part.change) - 1, abs(part.change)) for part in parts)
        if math.prod(sizes) > _MOST_MIXTURES:
            return
        points = []
        for mixture in product(*map(self._mixtures, parts)):
            point = {index: change for some in mixture for index, change in some.items()}
            if added in point:
                if not self._mender.works(point):
                    return
                points.append(point)
        self._parts = parts
        self.points += points

    def _mixtures(self, part: _SharedChange) -> Iterator[Point]:
        for picked in map(Counter, combinations_with_replacement(part.variables, abs(part.change))):
            if all(copies <= self._room(index, part.change) for index, copies in picked.items()):
                yield {index: copies if part.change > 0 else -copies for index, copies in picked.items()}

    def choices(self, components: dict[str, Component]) -> list[Choice]:
        """Return the choices by component, with removals first."""
        capped = self._model.capped
        found = [Choice(components[card.component], [card], cap - card.count) for card, cap in capped.items()]
        for indices, change in self._parts:
            variables = [self._model.variables[index] for index in indices]
            cap = variables[0].cap
            component = components[variables[0].cards[0].component]
            own = {card for variable in variables for card in variable.cards}
            cards = [c for c in component.cards if c in own and (c.count < cap if change > 0 else c.count)]
            binding = change > 0 and any(card.count + change > cap for card in cards)
            found.append(Choice(component, cards, change, cap if binding else None))
        return _in_order(found, components)


def single_cards(copies: Copies, components: dict[str, Component]) -> list[Choice]:
    """Return the choices that allow these new counts and no others."""
    found = [Choice(components[card.component], [card], count - card.count) for card, count in copies.items()]
    return _in_order(found, components)


def _in_order(choices: list[Choice], components: dict[str, Component]) -> list[Choice]:
    order = list(components.values())
    return sorted(choices, key=lambda choice: (order.index(choice.component), choice.copies > 0))
