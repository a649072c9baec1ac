"""What a card has that may be worth something: its numbers, kinds, terms and icons."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal

from pnpgen.advice.stats import ValuesByCard, icons_in, is_number, texts_in
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Problem, excerpt
from pnpgen.core.values import as_text, comparable, in_language
from pnpgen.model.game import Card, Component, Game
from pnpgen.reading.column_names import is_count_phrase, mentions_copies
from pnpgen.reading.columns import is_picture_name, is_sentence
from pnpgen.reading.role_headings import is_private
from pnpgen.reading.roles import FRAMING_FIELDS
from pnpgen.reading.summary import roles_of
from pnpgen.text.fonts import FontBook
from pnpgen.text.terms import Expander, without_styles

FEWEST_HOLDERS = 3
"""How many cards must have a thing for it to be weighed. Of two that disagree, either may be wrong."""

_SERIAL_HEADING = re.compile(r"(.*[ _])?(id|no\.?|nr\.?|#|number|index|serial)|.*(编号|編號|序号|序號|番号)")
_LONGEST_KIND = 40
_NO = comparable(False)


@dataclass(eq=False)
class Feature:
    name: str
    """Its name among the weights, such as `attack`, `type=spell`, `draw` or `:coin:`."""
    sort: Literal["number", "kind", "term", "icon"]
    source: str
    """The field, term or icon that it comes from."""
    amounts: dict[Card, float]
    """How much of it each card has, for the cards that have any."""
    words: dict[Card, str] = field(default_factory=dict)
    """The cards that have a word such as X in place of the number."""
    label: str = ""
    """A kind's value, or what a term prints for a value of 1."""
    beside: str = ""
    """The value that a kind is compared with, or what a term prints for a value of 2."""


class DeckFeatures:
    """Finds the features of those cards of a component that have a number in the `target` field."""

    def __init__(
        self,
        game: Game,
        component: Component,
        columns: dict[str, ValuesByCard],
        target: str,
        cards: Sequence[Card],
        lang: str,
    ) -> None:
        self._game = game
        self._component = component
        self._cards = cards
        self._lang = lang
        self._art = Art(game.resources, FontBook())
        self._columns = {
            name: {card: column[card] for card in cards if card in column}
            for name, column in columns.items()
            if name != target
        }
        roles = roles_of(game, component, component.by_shape)
        unplayed = {component.title_field, roles.field_of.get("flavour"), roles.field_of.get("art"), target}
        self._unplayed = {*unplayed, *FRAMING_FIELDS, *filter(is_private, component.field_names)}
        self._texts = [name for name in component.field_names if name not in self._unplayed]
        self._hidden = set(roles.hidden)
        self.is_cost = roles.field_of.get("cost") == target or "cost" in target.casefold()
        self.ignored: list[str] = []
        self.too_varied: list[str] = []

    def usual(self) -> list[Feature]:
        """Return every feature that may bear on a card's worth: numbers, terms, icons and then kinds."""
        spec = self._game.spec.components.get(self._component.id)
        computed = spec.computed if spec else {}
        numbers: list[Feature] = []
        kinds: list[list[Feature]] = []
        for name, column in self._columns.items():
            if name in self._unplayed or not column:
                continue
            is_copies = mentions_copies(name) or is_count_phrase(name)
            if name in computed or name in self._hidden or is_copies or is_serial(name, column):
                self.ignored.append(name)
            elif holds_numbers(column):
                numbers.append(_number(name, column))
            elif _holds_kinds(column) and not self._in_texts([name]):
                found = self._kinds(name, column)
                rare = {card for one in found if len(one.amounts) < FEWEST_HOLDERS for card in one.amounts}
                if 5 * len(rare) > max(10, len(self._cards)):
                    self.too_varied.append(name)
                else:
                    kinds.append(found)
        texts = [name for name in self._texts if name not in self._hidden]
        return numbers + self._in_texts(texts) + [one for found in sorted(kinds, key=len) for one in found]

    def names(self) -> list[str]:
        """Return all that `named` takes."""
        return [*self._columns, *(one.source for one in self._in_texts(self._texts))]

    def named(self, names: Sequence[str]) -> list[Feature]:
        """Return the features of some fields, terms and icons. A field of text gives its terms and icons."""
        fields = [name for name in names if name in self._columns]
        found = []
        texts = []
        for name in fields:
            column = self._columns[name]
            if holds_numbers(column):
                found.append(_number(name, column))
            elif self._in_texts([name]):
                texts.append(name)
            else:
                found += self._kinds(name, column)
        others = set(names).difference(fields)
        found += [one for one in self._in_texts(self._texts) if one.source in others]
        return found + [one for one in self._in_texts(texts) if one.source not in others]

    def _kinds(self, name: str, column: ValuesByCard) -> list[Feature]:
        """Make a feature of each value. Kinds that exclude each other are compared with the commonest."""
        holders: dict[Any, dict[Card, float]] = {}
        labels: dict[Any, str] = {}
        for card, values in column.items():
            for key, value in values.items():
                holders.setdefault(key, {})[card] = 1
                labels.setdefault(key, as_text(value))
        keys = sorted((key for key in holders if key != _NO), key=lambda key: -len(holders[key]))
        beside = ""
        blanks = dict.fromkeys((card for card in self._cards if card not in column), 1.0)
        is_exclusive = _NO not in holders and all(len(values) == 1 for values in column.values())
        if keys and is_exclusive and len(holders[keys[0]]) > len(blanks):
            beside = excerpt(labels[keys.pop(0)])
            if blanks:
                keys.append("")
                holders[""] = blanks
                labels[""] = ""
        return [
            Feature(f"{name}={labels[key]}", "kind", name, holders[key], {}, excerpt(labels[key]), beside)
            for key in keys
        ]

    def _in_texts(self, fields: Sequence[str]) -> list[Feature]:
        """Return the terms and icons that are typed in some fields. Those inside a term are part of it."""
        calls: dict[str, list[tuple[Card, str]]] = {}
        icons: dict[str, Counter[Card]] = {}
        for card in self._cards:
            typed = {**card.fields, **card.typed}
            for name, value in self._term_calls(card, fields):
                calls.setdefault(name, []).append((card, value))
            texts = in_language([typed.get(name, "") for name in fields], self._lang)
            for name in icons_in(texts, self._game, card, self._art):
                icons.setdefault(f":{name}:", Counter())[card] += 1
        found = [self._term(name, uses) for name, uses in calls.items()]
        found += [Feature(name, "icon", name, dict(uses)) for name, uses in icons.items()]
        return sorted(found, key=lambda one: (one.sort == "icon", -len(one.amounts)))

    def _term_calls(self, card: Card, fields: Sequence[str]) -> Iterator[tuple[str, str]]:
        for text in texts_in([card.typed[name] for name in fields if name in card.typed]):
            expander = Expander(self._game, self._lang, card)
            with suppress(Problem):  # loading has reported it
                expander.expand(text)
            yield from expander.calls

    def _term(self, name: str, uses: list[tuple[Card, str]]) -> Feature:
        """Make a term's feature. Its values are added up if they are numbers, and otherwise its uses."""
        feature = Feature(f"{{{name}}}" if name in self._component.field_names else name, "term", name, {})
        has_numbers = any(is_number(comparable(value)) for _, value in uses)
        for card, value in uses:
            amount = comparable(value) if has_numbers and value else 1
            if is_number(amount):
                feature.amounts[card] = feature.amounts.get(card, 0) + amount
            else:
                feature.words[card] = value
        feature.amounts = {card: amount for card, amount in feature.amounts.items() if amount}
        feature.label = self._printed(name, "1" if has_numbers else "")
        feature.beside = self._printed(name, "2") if has_numbers else ""
        return feature

    def _printed(self, name: str, value: str) -> str:
        """Return what a term prints, or how it is typed if that is long or says too little."""
        with suppress(Problem):
            text = without_styles(Expander(self._game, self._lang).term(name, value))
            text = re.split(r"\s*[*_]*[(（]", text)[0].replace("*", "").strip(" .。")
            if text and len(text) <= _LONGEST_KIND and not is_number(comparable(text)):
                return " ".join(text.split())
        return f"{{{name} {value}}}" if value else f"{{{name}}}"


def number_in(values: dict[Any, Any]) -> float | None:
    """Return a card's value in a field, if that is one number."""
    keys = list(values)
    return keys[0] if len(keys) == 1 and is_number(keys[0]) else None


def holds_numbers(column: ValuesByCard) -> bool:
    return 2 * sum(number_in(values) is not None for values in column.values()) >= max(1, len(column))


def _number(name: str, column: ValuesByCard) -> Feature:
    """Make the feature of a field of numbers. A blank or a dash counts as 0."""
    feature = Feature(name, "number", name, {})
    for card, values in column.items():
        number = number_in(values)
        text = as_text(list(values.values()))
        if number:
            feature.amounts[card] = number
        elif number is None and text.strip("-–—/"):
            feature.words[card] = excerpt(text)
    return feature


def is_serial(name: str, column: ValuesByCard) -> bool:
    """Tell whether a field numbers the cards: by its heading, by counting upwards, or by filling a range."""
    if not holds_numbers(column):
        return False
    numbers = [number for number in map(number_in, column.values()) if number is not None]
    is_distinct = len(set(numbers)) == len(numbers)
    if _SERIAL_HEADING.fullmatch(name.casefold()) and 2 * len(set(numbers)) > len(numbers):
        return True
    if len(numbers) < 7 or any(number != int(number) for number in numbers):
        return False
    steps = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    if is_distinct:
        return 2 * steps >= len(numbers) or max(numbers) - min(numbers) < 1.1 * len(numbers)
    return steps >= 0.7 * len(numbers) and len(set(numbers)) > 10


def _holds_kinds(column: ValuesByCard) -> bool:
    """Tell whether a field's values are short names that cards share, rather than texts or pictures."""
    texts = [as_text(value) for values in column.values() for value in values.values()]
    different = set(texts)
    if any(len(text) > _LONGEST_KIND or is_picture_name(text) for text in different):
        return False
    is_text = 2 * sum(is_sentence(text) or text.count(":") > 1 for text in different) > len(different)
    return not is_text and len(different) <= max(2, len(texts) / 2)
