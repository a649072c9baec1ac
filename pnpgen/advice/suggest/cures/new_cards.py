"""Cures that add to the box: cards that the rules call for, and cards or pieces that the setups need."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, product

from pnpgen.advice.copies import Copies
from pnpgen.advice.suggest.cures.changes import Change, Cure, NewCard, NewCount, NewSetting
from pnpgen.advice.suggest.cures.checking import Checker, hazards_over_limit, words_in
from pnpgen.advice.suggest.cures.values import plain_fields, text_of, usual_values
from pnpgen.core.values import as_text, comparable, items_of, read_value
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.rules import Rule
from pnpgen.rules.rule_check import ReportedErrors, RuleCheck, similar_spelling

_MOST_CARDS = 60
_MOST_CHOICES = 60
_MOST_COMBINATIONS = 2_000
_MOST_DESIGNS = 3
_MORE_PIECES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32)


def _rules_of(game: Game, component: Component) -> list[Rule]:
    return [rule for rule in game.spec.rules if component.id in rule.of]


def _new_card(game: Game, like: Card, needed: Mapping[str, str]) -> NewCard:
    """Make a card like another, with the needed values, and with its own wherever no two may be alike."""
    component = game.components[like.component]
    taken = {card.id for card in component.cards}
    name = next(name for number in range(len(taken) + 1) if (name := f"new-{number + 1}") not in taken)
    needed = dict(needed)
    stand_ins = [component.title_field] if component.title_field else []
    plain = plain_fields(game, component)
    for rule in _rules_of(game, component):
        free = [key for key in rule.unique if key not in needed and key in component.field_names]
        if set(free) <= set(plain):
            needed |= _unused_values(component, rule.unique, free, needed)
        stand_ins += free
    fields = {**like.fields, **dict.fromkeys(stand_ins, name)}
    fields |= {key: read_value(text) for key, text in needed.items() if key != "id"}
    typed = {key: text for key, text in like.typed.items() if key not in (*stand_ins, *needed)}
    card = replace(like, id=needed.get("id", name), count=1, fields=fields, typed=typed)
    return NewCard(card, like, needed)


def _unused_values(
    component: Component, unique: list[str], free: list[str], needed: Mapping[str, str]
) -> dict[str, str]:
    """Choose values for the `free` fields that no card has together, from the usual ones if that can be."""
    taken = {tuple(text_of(card, name) for name in unique) for card in component.cards if card.count}
    held = [list(dict.fromkeys(text_of(card, name) for card in component.cards)) for name in free]
    for choices in (held, [usual_values(component, name) for name in free]):
        for texts in islice(product(*choices), _MOST_COMBINATIONS):
            values = dict(zip(free, texts, strict=True))
            if tuple({**needed, **values}.get(name) for name in unique) not in taken:
                return values
    return {}


def missing_cards(checker: Checker) -> Iterator[Cure]:
    """Yield the new cards that fill every group which is short, if with them all passes."""
    added: list[NewCard] = []
    while len(added) <= _MOST_CARDS and (card := _next_card(checker, added)):
        added.append(card)
    if added and (outcome := checker.outcome(added)).passes:
        cure = Cure("new-cards", [*added], list(outcome.sampled))
        yield cure
        _count_enough(checker, cure, added)


def _next_card(checker: Checker, added: list[NewCard]) -> NewCard | None:
    game = checker.changed(added)
    short = [counted for counted in checker.counts(game) if counted.difference < 0]
    if not short or not (component := game.components[short[0].components[0]]).cards:
        return None
    short = [counted for counted in short if component.id in counted.components]
    plain = plain_fields(game, component)
    needed: dict[str, str] = {}
    for counted in sorted(short, key=lambda counted: -len(counted.by)):
        wanted = counted.rule.where.wanted if counted.rule.where else {}
        values = {name: texts[0] for name, texts in wanted.items() if texts}
        values |= dict(zip(counted.by, counted.group, strict=True))
        values = {name: text for name, text in values.items() if name in plain}
        if all(comparable(needed.get(name, text)) == comparable(text) for name, text in values.items()):
            needed = values | needed
    for name, text in needed.items():
        held = {text_of(card, name) for card in component.cards}
        if text not in held and similar_spelling(text, held):
            return None  # the value is misspelt, in the rule or on the cards
    originals = checker.game.components[component.id].cards
    like = max(
        originals,
        key=lambda card: (
            sum(text_of(card, name) == text for name, text in needed.items()),
            sum(card in counted.cards for counted in short),
        ),
    )
    choices = [_new_card(game, like, needed | links) for links in _links(game, component)]
    if len(choices) == 1:
        return choices[0]
    return min(choices, key=lambda card: _miscount(checker, [*added, card]))


def _miscount(checker: Checker, added: list[NewCard]) -> int:
    return sum(abs(counted.difference) for counted in checker.counts(checker.changed(added)))


def _links(game: Game, component: Component) -> list[dict[str, str]]:
    """List the ways in which a new card could take an id that is asked for, or name a card that none does."""
    choices: dict[str, list[str]] = {}
    for rule in game.spec.rules:
        if rule.field is None or rule.refers_to not in game.components:
            continue
        if component.id not in (*rule.of, rule.refers_to):
            continue
        check = RuleCheck(rule, game, ReportedErrors())
        used = [as_text(item) for card in check.cards for item in items_of(check.value(card, rule.field))]
        target = game.components[rule.refers_to]
        if target is component:
            ids = {card.id for card in target.cards}
            choices["id"] = [text for text in used if text and text not in ids]
        elif rule.one_to_one:
            targets = check.pick(target, rule.refers_where, "refers_where")
            choices[rule.field] = [card.id for card in targets if card.id not in used]
    choices = {name: texts for name, texts in choices.items() if texts}
    ways = islice(product(*choices.values()), _MOST_CHOICES)
    return [dict(zip(choices, texts, strict=True)) for texts in ways]


def _count_enough(checker: Checker, cure: Cure, added: list[NewCard]) -> None:
    """Find how few of the new cards let the setups pass."""
    if not checker.failing:
        return
    read = sorted(checker.setup_words)
    kinds = {(new.card.component, *(text_of(new.card, name) for name in read)) for new in added}
    certain = any(result.failures or result.exact for result in checker.failing)
    for size in range(1, len(added) + 1):
        outcome = checker.setups_outcome(added[:size])
        if outcome.passes:
            cure.enough = size
            cure.fewer_fail = certain and (size == 1 or len(kinds) == 1)
            cure.sampled = list(dict.fromkeys([*cure.sampled, *outcome.sampled]))
            return
        certain = certain and outcome.certain


def larger_box(checker: Checker, copies: Copies) -> Iterator[Cure]:
    """Yield a cure that adds as many cards as `copies` does, and raises the count rules to match.

    Where a deck's cards all differ, they are new cards and not copies. Its commonest kind is tried first.
    """
    game = checker.game
    if not copies or any(count < card.count for card, count in copies.items()):
        return
    for commonest in (True, False):
        changes: list[Change] = []
        for card, count in copies.items():
            component = game.components[card.component]
            if not _is_all_different(game, component):
                changes.append(NewCount(card, count))
                continue
            counted = _counted_fields(game, component)
            like = _commonest(component, counted) if commonest else card
            for _ in range(min(count - card.count, _MOST_CARDS)):
                needed = {name: text_of(like, name) for name in counted}
                changes.append(_new_card(checker.changed(changes), like, needed))
        if cure := _with_rules_giving(checker, changes):
            yield cure
            return


def _is_all_different(game: Game, component: Component) -> bool:
    is_single = len(component.cards) > 1 and all(card.count <= 1 for card in component.cards)
    return is_single or any(rule.unique for rule in _rules_of(game, component))


def has_single_copies(game: Game, cure: Cure) -> bool:
    """Tell whether a cure's new cards go into decks whose cards all differ."""
    names = {change.card.component for change in cure.changes if isinstance(change, NewCard)}
    return all(_is_all_different(game, game.components[name]) for name in names)


def _counted_fields(game: Game, component: Component) -> list[str]:
    rules = [rule for rule in _rules_of(game, component) if rule.count]
    names = {name for rule in rules for name in (*rule.by, *(rule.where.names if rule.where else ()))}
    return [name for name in plain_fields(game, component) if name in names]


def _commonest(component: Component, names: list[str]) -> Card:
    kinds = {card: tuple(text_of(card, name) for name in names) for card in component.cards}
    sizes = Counter(kinds.values())
    return max(kinds, key=lambda card: sizes[kinds[card]])


def _with_rules_giving(checker: Checker, changes: list[Change]) -> Cure | None:
    giving = checker.rules_giving(changes)
    if giving is None or any(map(_swells_a_kind, giving)):
        return None
    outcome = checker.outcome([*changes, *giving])
    has_new = any(isinstance(change, NewCard) for change in changes)
    cure = Cure("new-cards" if has_new else "more-pieces", [*changes, *giving], list(outcome.sampled))
    return cure if outcome.passes else None


def _swells_a_kind(setting: NewSetting) -> bool:
    """Tell whether one kind of card would be doubled, as a deck's one joker would be just to fill it up."""
    is_number = isinstance(setting.new, str) and setting.new.isdecimal()
    return bool(setting.group) and is_number and int(setting.new) >= 2 * setting.old.most


def more_pieces(checker: Checker) -> Iterator[Cure]:
    """Yield a cure that adds copies of a piece which a hazard counts, and raises its rule to match."""
    game = checker.game
    words: set[str] = set()
    for result in checker.failing:
        hazards = game.spec.setups[result.setup].hazards
        words |= words_in([hazards[name].that.source for name in hazards_over_limit(game, result)])
    parts = [part for part in game.components.values() if len(part.cards) <= _MOST_DESIGNS]
    named = [part for part in parts if part.id in words]
    used = [part for part in parts if words and part.id in checker.setup_words]
    for more in _MORE_PIECES:
        for card in (card for part in named or used for card in part.cards if card.count):
            if cure := _with_rules_giving(checker, [NewCount(card, card.count + more)]):
                yield cure
                return
