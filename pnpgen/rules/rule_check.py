"""The state of checking one rule: its cards, their values, and the errors found."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pnpgen.core.diagnostics import Problem, Report, Span, did_you_mean, plural
from pnpgen.core.values import as_text, comparable, comparison_keys, is_blank, items_of
from pnpgen.expressions import Expression
from pnpgen.expressions.operations import FUNCTIONS, Budget
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.rules import Rule

FAILED = object()
ERRORS_SHOWN = 10


class ReportedErrors:
    """The fields that earlier rules found wrong, so that later rules do not report them again."""

    def __init__(self) -> None:
        self._fields: dict[Card, set[str]] = {}
        self.budget = Budget()
        self.miscounted: set[tuple[str, tuple[tuple[str, Any], ...]]] = set()

    def add(self, card: Card, field: str) -> None:
        self._fields.setdefault(card, set()).add(field)

    def covers(self, card: Card, fields: Iterable[str]) -> bool:
        return card in self._fields and not self._fields[card].isdisjoint(fields)

    def covers_lookup(self, source: str) -> bool:
        """Tell whether an expression reads a field of a component in which that field has an error."""
        words = set(re.findall(r"\w+", source))
        return any(card.component in words and fields & words for card, fields in self._fields.items())


def quoted(value: Any) -> str:
    text = as_text(value)
    return "blank" if is_blank(value) else f'"{text if len(text) <= 60 else text[:59] + "…"}"'


def similar_spelling(text: str, choices: Iterable[str]) -> str | None:
    """Find the choice that `text` is spelt very like.

    Texts that differ only in their digits are not typos.
    """
    by_fold = {choice.casefold(): choice for choice in choices if _letters(choice) != _letters(text)}
    found = get_close_matches(text.casefold(), by_fold, n=1, cutoff=0.7)
    return by_fold[found[0]] if found else None


def _letters(text: str) -> str:
    return "".join(char for char in text if not char.isdigit())


def _joined(components: list[Component]) -> Component:
    """Join several components into one, with the cards and the fields of all."""
    if len(components) == 1:
        return components[0]
    return replace(
        components[0],
        id=" + ".join(part.id for part in components),
        cards=[card for part in components for card in part.cards],
        field_names=list(
            dict.fromkeys(["component", *(name for part in components for name in part.value_names)])
        ),
        headings={name: typed for part in components for name, typed in part.headings.items()},
        complete=all(part.complete for part in components),
    )


class RuleCheck:
    """Holds one rule's cards and errors while it is checked.

    The constructor raises `Problem` if the rule names something that is not there.
    """

    def __init__(self, rule: Rule, game: Game, reported: ReportedErrors) -> None:
        self.rule, self.game, self.reported = rule, game, reported
        self.report = Report()
        self.incomplete = False
        """Whether an expression failed on some card, so that counting the rest would mislead."""
        self._errors = 0
        self._failed: set[str] = set()
        self.components = [self.component_named(name, rule.at("of", i)) for i, name in enumerate(rule.of)]
        self.component = _joined(self.components)
        self.about = rule.of[0] if len(rule.of) == 1 else None
        """The component that a diagnostic about the whole rule names."""
        self.cards = self.pick(self.component, rule.where, "where")

    def component_named(self, name: str, at: Span) -> Component:
        if name not in self.game.components:
            hint = did_you_mean(name, self.game.components)
            if name in self.game.whole_game.components:
                hint = "the whole game has it, but this edition has none of its cards"
            raise Problem("unknown-component", f'there is no component "{name}"', hint, at)
        return self.game.components[name]

    def field(self, name: str, at: Span, component: Component | None = None) -> str:
        """Return `name`, provided that some card has such a field."""
        component = component or self.component
        if name not in component.value_names and component.cards:
            hint = did_you_mean(name, component.value_names)
            raise Problem("unknown-field", f'no card of {component.id} has a field "{name}"', hint, at)
        return name

    def check_names(self, formula: Expression, at: Span, component: Component | None = None) -> None:
        """Find a misspelt field even in a part of the expression that no card gets as far as."""
        if not formula.may_be_undefined:
            for name in sorted(formula.names - self.game.shared.keys() - FUNCTIONS.keys()):
                try:
                    self.field(name, at, component)
                except Problem as problem:
                    names = [*(component or self.component).value_names, *self.game.shared]
                    problem.hint = did_you_mean(name, names) or problem.hint
                    raise

    def value(self, card: Card, field: str) -> Any:
        if field in card.fields:
            return card.fields[field]
        return self.scope(card).get(field, "")

    def scope(self, card: Card) -> dict[str, Any]:
        """Return the names that the rule's expressions see for a card.

        Among several components, a card also has its `component`, and the others' fields, blank.
        """
        is_own = card.component in self.game.components
        scope = (self.game if is_own else self.game.whole_game).scope(card)
        if self.about is not None or card.component not in self.rule.of:
            return scope
        own = self.game.components[card.component].values(card)
        blanks = dict.fromkeys(self.component.value_names, "") | {"component": card.component}
        lowered = {typed: own[name] for name, typed in self.component.headings.items() if name in own}
        return scope | blanks | lowered | own

    def pick(self, component: Component, where: CardFilter | None, key: str) -> list[Card]:
        """Return the cards in the box that a filter picks."""
        cards = [card for card in component.cards if card.count]
        if where is None:
            return cards
        if where.condition:
            self.check_names(where.condition, self.rule.at(key), component)
        for name in where.wanted:
            self.field(name, self.rule.at(key, name), component)
        picked = ((card, self.evaluate(where, card, self.rule.at(key))) for card in cards)
        return [card for card, result in picked if result is True]

    def find_typo(self, component: Component, where: CardFilter | None) -> tuple[str, str, list[Card]] | None:
        """Find cards whose value is spelt nearly like one that a filter asks for.

        Returns the field, the value that is asked for, and those cards.
        """
        for name, wanted in where.wanted.items() if where else ():
            keys = set(map(comparable, wanted))
            others: dict[str, list[Card]] = {}
            for card in component.cards:
                for item in items_of(self.value(card, name)):
                    if keys.isdisjoint(comparison_keys(item)):
                        others.setdefault(as_text(item), []).append(card)
            for text in wanted:
                if found := similar_spelling(text, others):
                    return name, text, others[found]
        return None

    def check_filter(self, component: Component, where: CardFilter | None, key: str) -> None:
        """Raise if a filter asks for a value that no card has, and some have one spelt nearly the same."""
        for name, wanted in where.wanted.items() if where and component.complete else ():
            cards = [card for card in component.cards if not self.reported.covers(card, [name])]
            items = [item for card in cards for item in items_of(self.value(card, name))]
            present = {spelling for item in items for spelling in comparison_keys(item)}
            for text in wanted:
                if comparable(text) not in present and (
                    meant := similar_spelling(text, set(map(as_text, items)))
                ):
                    message = f'no card of {component.id} has {name} "{text}"'
                    raise Problem(
                        "unknown-value", message, f'did you mean "{meant}"?', self.rule.at(key, name)
                    )

    def evaluate(self, formula: Expression | CardFilter, card: Card, at: Span) -> Any:
        """Evaluate a formula for a card, or return `FAILED`.

        Only the first card that it fails on is reported.
        """
        if str(at) in self._failed:
            return FAILED
        try:
            self.reported.budget.check()
            return formula(self.scope(card))
        except Problem as problem:
            self.incomplete = True
            names, parts = formula.names, self.game.components
            if self.reported.covers(card, names) or any(not parts[n].complete for n in names if n in parts):
                return FAILED
            self._failed.add(str(at))
            message = f'for card "{card.id}" ({card.at}), {problem.message}'
            self.report.error(
                problem.code, message, at, hint=problem.hint, component=card.component, card=card.id
            )
            return FAILED

    def error(
        self, code: str, message: str, at: Span, hint: str | None = None, card: Card | None = None
    ) -> None:
        """Report that the rule is broken, with the rulebook's reason."""
        self._errors += 1
        if self._errors > ERRORS_SHOWN:
            return
        if self.rule.reason:
            message += f" ({self.rule.reason.strip()})"
        if card and not hint:
            hint = f"the rule is at {self.rule.at()}"
        component = card.component if card else self.about
        self.report.error(code, message, at, hint=hint, component=component, card=card.id if card else None)

    @property
    def shows_next_error(self) -> bool:
        """Tell whether the next error will be shown, and so is worth the search for a hint."""
        return self._errors < ERRORS_SHOWN

    def close(self) -> None:
        if self._errors > ERRORS_SHOWN:
            message = f"this rule is broken {plural(self._errors - ERRORS_SHOWN, 'more time')}"
            self.report.note("more", message, self.rule.at(), component=self.about)
