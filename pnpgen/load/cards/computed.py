"""A component's `computed` fields, which are evaluated once and then are fields like any other."""

from collections.abc import Iterator, Mapping
from typing import Any

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.values import Translated, Value, as_text, as_typed, in_language, read_value, written_as
from pnpgen.expressions import Expression
from pnpgen.expressions.operations import Budget
from pnpgen.load.cards.translations import ValueReader
from pnpgen.model.comparisons import ComparisonChecker, Suspicion
from pnpgen.model.game import Card, CardTable, Component, Game
from pnpgen.model.optional_fields import misspelt_fields
from pnpgen.reading import column_names
from pnpgen.reading.title import choose_title


class _InLanguage(Mapping[str, Any]):
    """A card's scope, or a table of cards in it, with every text in one language."""

    def __init__(self, values: Mapping[str, Any], lang: str) -> None:
        self._values, self._lang = values, lang

    def __getitem__(self, key: str) -> Any:
        value = self._values[key]
        return (
            _InLanguage(value, self._lang) if isinstance(value, CardTable) else in_language(value, self._lang)
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def add_computed_fields(game: Game, values: ValueReader, report: Report) -> None:
    """Evaluate the computed fields in order, so that each may use those above it, in any component."""
    budget = Budget()
    for component in game.components.values():
        spec = game.spec.components[component.id]
        for name, formula in spec.computed.items() if component.cards else ():
            at = spec.at("computed", name)
            if name.lower() in column_names.RESERVED or name in component.value_names:
                message = f'"{name}" cannot be computed, since the cards have it already'
                report.error(
                    "duplicate-key", message, at, hint="give it another name", component=component.id
                )
                continue
            checker = ComparisonChecker(game, [component], translated=True)
            suspicions = list(checker.in_expression(formula, is_condition=False))
            results: dict[Card, Value] = {}
            try:
                with budget:
                    for card in component.cards:
                        budget.check()
                        results[card] = _evaluate(formula, game, card, values)
            except Problem as problem:
                message = f'for card "{card.id}" ({card.at}), {problem.message}'
                hint = problem.hint or _blank_hint(formula, component, card)
                report.error(problem.code, message, at, hint=hint, component=component.id, card=card.id)
                component.complete = False
            else:
                suspicions += _not_yet_computed(formula, game, component)
                suspicions += misspelt_fields(formula, game, [component])
            for found in suspicions:
                if found.is_likely:
                    report.warning(found.code, found.message, at, hint=found.hint, component=component.id)
            for card in component.cards:
                card.fields[name] = results.get(card, "")
            component.field_names.append(name)
            component.title_field = component.title_field or choose_title(component, by_shape=False)


def _not_yet_computed(formula: Expression, game: Game, component: Component) -> Iterator[Suspicion]:
    """Yield each field that is read before it is computed, which `default` would take for a blank."""
    for name in game.spec.components[component.id].computed:
        if name in formula.names and name not in component.value_names and name not in game.shared:
            message = f'"{name}" has not been computed yet, so it is never defined here'
            yield Suspicion("unknown-field", message, "a computed field may use only those above it")


def _evaluate(formula: Expression, game: Game, card: Card, values: ValueReader) -> Value:
    scope = game.scope(card)
    results = {lang: _as_value(formula(_InLanguage(scope, lang)), values) for lang in game.languages or [""]}
    return _joined(results)


def _as_value(result: Any, values: ValueReader) -> Value:
    values.charge(1)
    if isinstance(result, list | tuple | range):
        return [_as_value(item, values) for item in result]
    if isinstance(result, Mapping):
        return {as_text(key): _as_value(item, values) for key, item in result.items()}
    if hasattr(result, "text"):  # a number as it was typed
        return result  # type: ignore[no-any-return]
    values.charge_text(len(text := as_text(result)))
    shown = read_value(text)
    return written_as(result, text) if isinstance(result, float) and not isinstance(shown, int) else shown


def _joined(results: dict[str, Any]) -> Value:
    """Return one value from those of each language.

    Where they are texts that differ, it is a translated one.
    """
    first, *others = results.values()
    if all(as_typed(other) == as_typed(first) for other in others):
        return first  # type: ignore[no-any-return]
    if all(isinstance(result, list) and len(result) == len(first) for result in results.values()):
        return [
            _joined(dict(zip(results, items, strict=True))) for items in zip(*results.values(), strict=True)
        ]
    return Translated({lang: as_text(result) for lang, result in results.items()})


def _blank_hint(formula: Expression, component: Component, card: Card) -> str | None:
    blank = [
        name for name in component.field_names if name in formula.names and component.value(card, name) == ""
    ]
    return f"its {blank[0]} is blank; to count that as 0, write ({blank[0]} | default(0))" if blank else None
