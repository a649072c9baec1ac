"""The table of `pnpgen list`: chosen cards, in a chosen order, with chosen fields."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from pnpgen.cli.options import split_names
from pnpgen.cli.output import say
from pnpgen.cli.setups import print_table
from pnpgen.core.diagnostics import UsageError, did_you_mean, plural
from pnpgen.core.values import as_text, comparable, in_language, is_blank

if TYPE_CHECKING:
    from pnpgen.model.game import Card, Component, Game

_LONGEST_UNASKED = 30
_DIGITS = re.compile(r"([0-9]{1,30})")


class CardListing:
    """Holds what `--sort` and `--fields` ask for. Making one refuses a field that no card has."""

    def __init__(self, game: "Game", lang: str, sort: list[str] | None, fields: list[str] | None) -> None:
        self._lang = lang
        known = [name for component in game.components.values() for name in _names(component)]
        folded = {name.casefold() for name in known}
        self._fields = split_names(fields, folded)
        self._keys: list[tuple[str, bool]] = []  # each field, and whether it is sorted downwards
        for key in split_names(sort, folded | {f"-{name}" for name in folded}):
            downwards = key.startswith("-") and key.casefold() not in folded
            self._keys.append((key[1:] if downwards else key, downwards))
        if all(component.complete for component in game.components.values()):
            for name in [*self._fields, *(name for name, _ in self._keys)]:
                if name.casefold() not in folded:
                    hint = did_you_mean(name, known)
                    raise UsageError("unknown-field", f'no card has a field "{name}"', hint)

    def fields_of(self, component: "Component") -> list[str] | None:
        """Return those of `--fields` that a component has, or None if none were asked for."""
        return _spelt(component, self._fields) if self._fields else None

    def in_order(self, component: "Component", cards: Sequence["Card"]) -> list["Card"]:
        """Sort cards by each field of `--sort`, of which the first decides."""
        ordered = list(cards)
        for asked, downwards in reversed(self._keys):
            for name in _spelt(component, [asked]):
                values = {card: self._value(component, card, name) for card in ordered}
                ordered = _sorted(values, downwards)
        return ordered

    def show(self, component: "Component", cards: Sequence["Card"]) -> None:
        """Print the cards' table. Unless `--fields` names the columns, long texts are left out."""
        count = sum(card.count for card in cards)
        some = plural(count, "side") if component.dice else f"{count:,}"
        part = "" if count == component.total_count else f"{some} of "
        say(f"{component.id}: {part}{component.count_in_words}")
        names = self.fields_of(component)
        if names == []:
            say(f"  It has no {' or '.join(self._fields)}.")
            return
        sorted_by = _spelt(component, [name for name, _ in self._keys])
        wanted = ["id", *(names or ["count", *component.field_names]), *sorted_by]
        columns = {name: [self._cell(component, card, name) for card in cards] for name in wanted}
        long = []
        for name in [] if names else [name for name in component.field_names if name not in sorted_by]:
            if max(map(len, columns[name]), default=0) > _LONGEST_UNASKED:
                long.append(name)
            if name in long or not any(columns[name]):
                del columns[name]
        if component.title_field and columns.get(component.title_field) == columns["id"]:
            del columns["id"]
        numeric = [component.heading(name) for name, cells in columns.items() if any(map(_is_number, cells))]
        print_table(
            list(map(component.heading, columns)), map(list, zip(*columns.values(), strict=True)), numeric
        )
        if long:
            say(f"Longer fields, which --fields shows: {', '.join(long)}")

    def _value(self, component: "Component", card: "Card", name: str) -> Any:
        if name in component.value_names:
            return in_language(component.value(card, name), self._lang)
        field, _, key = name.partition(".")
        mapping = card.fields.get(field)
        return in_language(mapping.get(key, ""), self._lang) if isinstance(mapping, dict) else ""

    def _cell(self, component: "Component", card: "Card", name: str) -> str:
        from pnpgen.text.terms import without_styles

        text = as_text(self._value(component, card, name))
        return " ".join((without_styles(text) if name in card.typed else text).split())


def _names(component: "Component") -> list[str]:
    """Return a component's fields. Each key of a mapping is one too, as `price.wood` is."""
    mappings = ((name, value) for card in component.cards for name, value in card.fields.items())
    keys = [f"{name}.{key}" for name, value in mappings if isinstance(value, dict) for key in value]
    return list(dict.fromkeys([*component.field_names, "id", "count", *component.aliases, *keys]))


def _spelt(component: "Component", asked: Sequence[str]) -> list[str]:
    """Return those of the `asked` fields that a component has, as it spells them."""
    own = _names(component)
    folded = {name.casefold(): name for name in own}
    return [name if name in own else folded[name.casefold()] for name in asked if name.casefold() in folded]


def _sorted(values: dict["Card", Any], downwards: bool) -> list["Card"]:
    """Sort cards by value. Either way, numbers come first and blanks last, and ties keep their order."""
    numbers = [card for card, value in values.items() if _is_number(value)]
    words = [card for card, value in values.items() if not (_is_number(value) or is_blank(value))]
    blanks = [card for card, value in values.items() if is_blank(value)]
    numbers.sort(key=lambda card: comparable(values[card]), reverse=downwards)
    words.sort(key=lambda card: _word_order(values[card]), reverse=downwards)
    return numbers + words + blanks


def _is_number(value: Any) -> bool:
    return isinstance(comparable(value), int | float)


def _word_order(value: Any) -> list[str | int]:
    """Return a key that ignores letter case, and puts "Tier 2" before "Tier 10"."""
    parts = _DIGITS.split(as_text(value).casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]
