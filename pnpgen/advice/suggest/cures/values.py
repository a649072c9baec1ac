"""Cures that change one value on one card."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from pnpgen.advice.suggest.cures.changes import Cure, NewValue
from pnpgen.advice.suggest.cures.checking import Checker, words_in
from pnpgen.advice.suggest.rule_bounds import rule_errors
from pnpgen.core.diagnostics import Report
from pnpgen.core.values import Translated, as_text, comparable
from pnpgen.load import editions_of
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.rules import Rule
from pnpgen.rules import count_cards
from pnpgen.rules.rule_check import similar_spelling

_MOST_CURES = 2
_MOST_CARDS = 4
_MOST_KINDS = 12
_MOST_CANDIDATES = 2_000


def text_of(card: Card, name: str) -> str:
    return as_text(card.fields.get(name, ""))


def plain_fields(game: Game, component: Component) -> list[str]:
    """Return the fields that are typed as one word or number, and are not the cards' names."""
    computed = game.spec.components[component.id].computed
    return [
        name
        for name in component.field_names
        if name not in computed
        and not any(
            name in card.typed or isinstance(card.fields.get(name), Translated | list | dict)
            for card in component.cards
        )
        and (name != component.title_field or _numbers(component, name))
    ]


def _numbers(component: Component, name: str) -> list[int]:
    """Return a field's values, if they all are whole numbers."""
    values = [card.fields[name] for card in component.cards if card.fields.get(name, "") != ""]
    numbers = [int(value) for value in values if isinstance(value, int)]
    return numbers if len(numbers) == len(values) else []


def usual_values(component: Component, name: str) -> list[str]:
    """Return the values that a field has, and then any whole numbers that come next after them."""
    held = [text_of(card, name) for card in component.cards]
    following = [str(number + 1) for number in sorted(_numbers(component, name))]
    return list(dict.fromkeys(filter(None, [*held, *following])))


def value_cures(checker: Checker) -> Iterator[Cure]:
    """Yield the likeliest changes of one value, each with the other cards on which it works too."""
    game = checker.game
    if checker.broken:
        # The one change must mend every broken rule, so the rule with the fewest suspects is enough.
        suspects = [found for rule in checker.broken if (found := _suspects(game, rule))]
        candidates = min(suspects, key=len, default=[])
    else:
        candidates = _setup_suspects(checker)
    candidates = [*_left_out(game), *candidates]
    alike: dict[tuple[str, ...], list[NewValue]] = {}
    for change in candidates[:_MOST_CANDIDATES]:
        key = change.card.component, change.field, text_of(change.card, change.field), change.text
        alike.setdefault(key, []).append(change)
    cures = 0
    for changes in sorted(alike.values(), key=lambda changes: not _is_respelling(changes[0])):
        if _is_rules_slip(game, changes):
            continue
        if cure := _cure(checker, changes):
            yield cure
            cures += 1
            if cure.evidence or cures == _MOST_CURES:
                return


def _left_out(game: Game) -> list[NewValue]:
    """List the changes that would bring into an edition a card that is in none."""
    where = game.spec.editions[game.edition].where if game.edition else None
    if where is None:
        return []
    whole = game.whole_game
    taken = {card for edition in editions_of(whole).values() for card in edition.cards}
    return [
        change
        for part in whole.components.values()
        for name in plain_fields(whole, part)
        for change in _changes(
            (card for card in part.cards if card not in taken), name, where.wanted.get(name, ())
        )
    ]


def _is_respelling(change: NewValue) -> bool:
    return bool(similar_spelling(text_of(change.card, change.field), [change.text]))


def _is_rules_slip(game: Game, changes: list[NewValue]) -> bool:
    """Tell whether several copies agree on a spelling and none has the new one, so that the rule is amiss."""
    card, name, text = changes[0]
    is_held = any(text_of(other, name) == text for other in game.whole_game.components[card.component].cards)
    return not is_held and sum(change.card.count for change in changes) > 1 and _is_respelling(changes[0])


def _cure(checker: Checker, changes: list[NewValue]) -> Cure | None:
    if not checker.broken and not checker.outcome(changes[:1]).passes:
        return None
    component = checker.game.whole_game.components[changes[0].card.component]
    runs = {}
    for change in changes:
        changed = checker.changed([change])
        if checker.keeps(changed, checker.broken[:1]) and checker.keeps(changed):
            runs[change] = _runs(component, change)
    fitting = sorted(runs, key=lambda change: runs[change])
    outcomes = {change: checker.outcome([change]) for change in fitting[:_MOST_CARDS]}
    passing = [change for change, outcome in outcomes.items() if outcome.passes]
    if not passing:
        return None
    first, *others = passing
    sampled = list(dict.fromkeys(name for change in passing for name in outcomes[change].sampled))
    cure = Cure("value", [first], sampled, others, len(fitting[_MOST_CARDS:]))
    rivals = [*others, *fitting[_MOST_CARDS:]]
    kinds = {first.text if card is first.card else text_of(card, first.field) for card in component.cards}
    if not rivals and _is_respelling(first):
        cure.evidence = "spelling"
    elif rivals and runs[first] == len(kinds) and all(runs[rival] > runs[first] for rival in rivals):
        cure.evidence = "order"
    return cure


def _runs(component: Component, change: NewValue) -> int:
    """Count the stretches of cards with one value that the file would have. Most keep kinds together."""
    texts = (change.text if card is change.card else text_of(card, change.field) for card in component.cards)
    return len(list(groupby(texts)))


def _changes(cards: Iterable[Card], name: str, texts: Iterable[str]) -> list[NewValue]:
    values = list(dict.fromkeys(texts))[:_MOST_CANDIDATES]
    changes: list[NewValue] = []
    for card in cards:
        if card.count and len(changes) < _MOST_CANDIDATES:
            old = comparable(text_of(card, name))
            changes += [NewValue(card, name, text) for text in values if text and comparable(text) != old]
    return changes


def _suspects(game: Game, rule: Rule) -> list[NewValue]:
    """List the changes that might mend a broken rule."""
    alone = game.spec.model_copy(update={"rules": [rule]})
    errors = rule_errors(game, [rule])
    counts = [counted for counted in count_cards(replace(game, spec=alone), Report()) if counted.difference]
    over = [card for counted in counts if counted.difference > 0 for card in counted.cards]
    short = [counted for counted in counts if counted.difference < 0]
    words = words_in({key: value for key, value in (rule.written or {}).items() if key != "reason"})
    found = []
    for component in (game.components[name] for name in rule.of if name in game.components):
        named = {error.card for error in errors if error.component == component.id}
        for name in plain_fields(game, component):
            if name not in words and component.heading(name) not in words:
                continue
            if counts:
                cards = [card for card in over or component.cards if card.component == component.id]
            else:
                cards = [card for card in component.cards if card.id in named]
            if not counts and (name in rule.unique or rule.one_to_one):
                doubled = {text_of(card, name) for card in cards}
                cards = [card for card in component.cards if text_of(card, name) in doubled]
            if short and name in rule.by:
                texts = [counted.group[rule.by.index(name)] for counted in short]
            elif short and rule.where and name in rule.where.wanted:
                texts = rule.where.wanted[name]
            elif name == rule.field and rule.allowed:
                texts = rule.allowed
            elif name == rule.field and rule.refers_to in game.components:
                taken = {text_of(card, name) for card in component.cards if rule.one_to_one}
                texts = [card.id for card in game.components[rule.refers_to].cards if card.id not in taken]
            elif name in rule.required or (rule.where and name in rule.where.names and not counts):
                continue  # any value would do, or would only take the card out of the rule's reach
            else:
                texts = usual_values(component, name)
            found += _changes(cards, name, texts)
    return sorted(found, key=_distance)


def _distance(change: NewValue) -> float:
    old, new = change.card.fields.get(change.field), comparable(change.text)
    return abs(old - new) if isinstance(old, int | float) and isinstance(new, int | float) else 0


def _setup_suspects(checker: Checker) -> list[NewValue]:
    """List the changes of a kind that a failing step reads, unless only a hazard is amiss."""
    found = []
    for component in checker.game.components.values():
        if component.id not in checker.setup_words or not any(one.failures for one in checker.failing):
            continue
        for name in plain_fields(checker.game, component):
            texts = {text_of(card, name): None for card in component.cards}
            if name in checker.setup_words and len(texts) <= _MOST_KINDS:
                found += _changes(component.cards, name, texts)
    return sorted(found, key=_distance)
