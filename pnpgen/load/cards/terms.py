"""Checking a game's terms, and expanding the braces in its cards' fields."""

from collections.abc import Callable, Mapping
from typing import Any

from pnpgen.core.diagnostics import Problem, Report, Severity, did_you_mean
from pnpgen.core.values import Translated, Value, as_text, in_language, read_value
from pnpgen.load.cards.translations import ValueReader
from pnpgen.model.game import Card, Game
from pnpgen.text.terms import Expander, NeedsCard, NeedsValue, TermCircle, as_plain

_ANY_VALUE = "X"


class TermReader:
    """Making one checks each term, and fills `game.terms`."""

    def __init__(self, game: Game, values: ValueReader, report: Report) -> None:
        self._game = game
        self._values = values
        self._report = report
        errors = len(report.errors)
        for spec in game.spec.terms.values():
            spec.text, spec.meaning = values.text(spec.text), values.text(spec.meaning)
        circles: set[str] = set()
        for name in game.spec.terms:
            self._check_term(name, circles)
        self._terms_are_sound = len(report.errors) == errors

    def _check_term(self, name: str, circles: set[str]) -> None:
        game, spec = self._game, self._game.spec.terms[name]
        at = game.spec.at("terms", name)
        if spec.style and spec.style not in game.spec.styles:
            hint = did_you_mean(spec.style, game.spec.styles) or "add it under styles"
            self._report.error(
                "unknown-style", f'there is no style "{spec.style}"', spec.at("style"), hint=hint
            )
        texts = {}
        for lang in game.languages or [""]:
            if any(
                isinstance(one, Translated) and not one.texts.get(lang) for one in (spec.text, spec.meaning)
            ):
                self._report.error("translation", f'the term "{name}" has no "{lang}" translation', at)
            try:
                texts[lang] = self._without_card(name, lang)
            except NeedsCard:
                continue
            except TermCircle as circle:
                if circles.isdisjoint(circle.names):
                    self._report.problem(circle, at)
                circles.update(circle.names)
            except Problem as problem:
                self._report.error(
                    problem.code, f'the term "{name}": {problem.message}', at, hint=problem.hint
                )
        if texts and None not in texts.values():
            game.terms[name] = _joined({lang: as_text(text) for lang, text in texts.items()})

    def _without_card(self, name: str, lang: str) -> str | None:
        """Return a term with no value or else, if it needs one, with X. None if it needs a number."""
        try:
            return Expander(self._game, lang).term(name)
        except NeedsValue as needs:
            if needs.name != name:
                raise
        Expander(self._game, lang).term(name, "2")  # what fails with this is the term's own fault
        try:
            return Expander(self._game, lang).term(name, _ANY_VALUE)
        except Problem:
            return None

    def expand_cards(self, *, final: bool) -> None:
        """Until it is `final`, a field that fails is left for later, since it may read a computed field."""
        for component in self._game.components.values():
            for card in component.cards:
                self.expand_card(card, final=final)

    def expand_card(self, card: Card, *, final: bool) -> None:
        for key, value in card.fields.items():
            if key not in card.typed and _has_braces(value):
                self._expand_field(card, key, final)

    def _expand_field(self, card: Card, key: str, final: bool) -> None:
        expanders = {lang: Expander(self._game, lang, card) for lang in self._game.languages or [""]}
        try:
            value = _expanded(card.fields[key], {lang: one.expand for lang, one in expanders.items()})
            self._values.charge(sum(expander.steps for expander in expanders.values()))
        except Problem as problem:
            if not final:
                return
            if self._terms_are_sound:  # otherwise it may well be a term's fault, which has been reported
                self._add_problem("error", problem, card, key)
            value = _expanded(card.fields[key], dict.fromkeys(expanders, as_plain))
        for warning in (one for expander in expanders.values() for one in expander.warnings):
            self._add_problem("warning", warning, card, key)
        card.typed = {**card.typed, key: card.fields[key]}
        card.fields[key] = value
        card.terms += tuple(next(iter(expanders.values())).terms)

    def _add_problem(self, severity: Severity, problem: Problem, card: Card, key: str) -> None:
        message, at = f'card "{card.id}": {problem.message}', card.where(key)
        self._report.add(
            severity, problem.code, message, at, hint=problem.hint, component=card.component, card=card.id
        )


def _has_braces(value: Any) -> bool:
    if isinstance(value, str):
        return (
            any("{" in text for text in value.texts.values()) if type(value) is Translated else "{" in value
        )
    if isinstance(value, dict):
        return any(map(_has_braces, value.values()))
    return isinstance(value, list) and any(map(_has_braces, value))


def _expanded(value: Any, expanders: Mapping[str, Callable[[str], str]]) -> Any:
    if isinstance(value, list):
        return [_expanded(item, expanders) for item in value]
    if isinstance(value, dict):
        return {key: _expanded(item, expanders) for key, item in value.items()}
    if not _has_braces(value):
        return value
    return _joined({lang: expand(in_language(value, lang)) for lang, expand in expanders.items()})


def _joined(texts: dict[str, str]) -> Value:
    first, *others = texts.values()
    return read_value(first) if all(other == first for other in others) else Translated(texts)
