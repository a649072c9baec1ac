"""Count rules: what exists beside what the rules call for, group by group."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import SUGGEST_HINT, Problem, Span, did_you_mean, plural
from pnpgen.core.values import as_text, comparable, comparison_keys, items_of
from pnpgen.expressions import expression
from pnpgen.model.game import Card
from pnpgen.model.rules import Amount, Quota, Rule
from pnpgen.rules.rule_check import ERRORS_SHOWN, FAILED, RuleCheck, quoted, similar_spelling


@dataclass(eq=False)
class GroupCount:
    """The cards of one group. `expected` is None for a group that the rule does not list."""

    component: str
    """Its id or, for a rule over several, their ids joined by " + "."""
    components: list[str]
    where: str
    by: list[str]
    group: tuple[str, ...]
    expected: Amount | None
    at: Span
    rule: Rule
    cards: list[Card] = field(default_factory=list)
    implied_total: Amount | None = None
    """The sum of its rule's groups, if they share out the whole component."""
    dice: dict[str, int] = field(default_factory=dict)
    """How many dice there are in each of its components that is a set of them."""

    @property
    def counts_dice(self) -> bool:
        """Tell whether dice count whole. With a `by` or a `where`, the sides of one die are counted."""
        return bool(self.dice) and not (self.rule.by or self.where)

    @property
    def count(self) -> int:
        whole = self.dice if self.counts_dice else {}
        return sum(card.count for card in self.cards if card.component not in whole) + sum(whole.values())

    def in_words(self, number: int) -> str:
        if len(self.dice) < len(self.components):
            return plural(number, "card")
        return plural(number, "die", "dice") if self.counts_dice else plural(number, "side")

    @property
    def difference(self) -> int:
        return self.count if self.expected is None else self.expected.off_by(self.count)

    @property
    def finding(self) -> str:
        """Return the words that start its error, if it has one."""
        return f"{self.component} has {_described(self)}; the rules call for {self.expected or 'none'}"

    @property
    def values(self) -> str:
        return " and ".join(f"{by} {quoted(value)}" for by, value in zip(self.by, self.group, strict=True))


def is_simple(check: RuleCheck) -> bool:
    """Tell whether a rule counts by one field at most, so that an unlisted value is plain to see."""
    return len(check.rule.by) < 2 and all(by in check.component.value_names for by in check.rule.by)


def check_count(check: RuleCheck) -> list[GroupCount]:
    """Count a rule's groups and report those that are off. Cards that are not all known give no counts."""
    if not check.rule.count or not check.component.complete:
        return []
    counts = _count_groups(check, check.rule.count)
    if check.incomplete:
        return []
    short = [counted for counted in counts if counted.difference < 0]
    unlisted = [counted for counted in counts if counted.expected is None]
    explained = _covered(unlisted, check)
    went_to = {
        counted: extra
        for counted in short[:ERRORS_SHOWN]
        if (extra := _take_unlisted(counted, short, unlisted))
    }
    for extra in went_to.values():
        _mark_reported(extra, check)
    for counted in counts:
        if not (counted.expected and counted.difference) or _already_reported(counted, check):
            continue
        found = went_to.get(counted)
        if found is None or found not in explained or found.count != -counted.difference:
            hint = _unlisted_hint(counted, found) if found else _hint(counted, counts, check)
            check.error("count", counted.finding, counted.at, hint)
    for extra in unlisted:
        card = extra.cards[0]
        if extra not in explained:
            listed = (", ".join(counted.group) for counted in counts if counted.expected)
            hint = f"{_place(card, extra)} has {extra.values}"
            if check.shows_next_error and (meant := did_you_mean(", ".join(extra.group), listed)):
                hint += f"; {meant}"
            check.error("count", extra.finding, extra.at, hint, card)
            _mark_reported(extra, check)
    return counts


def _group_getter(check: RuleCheck, index: int) -> Callable[[Card], Any]:
    source, at = check.rule.by[index], check.rule.at("by", index)
    if source in check.component.value_names or source.replace(" ", "").isidentifier():
        try:
            check.field(source, at)
            return lambda card: check.value(card, source)
        except Problem:
            if {"if", "not", "and", "or", "in", "is"}.isdisjoint(source.split()):
                raise
    try:
        formula = expression(source)
    except Problem as problem:
        problem.at = at
        raise
    check.check_names(formula, at)
    return lambda card: check.evaluate(formula, card, at)


def _count_groups(check: RuleCheck, quotas: list[Quota]) -> list[GroupCount]:
    rule = check.rule
    getters = [_group_getter(check, index) for index in range(len(rule.by))]
    dice = {name: part.count for name, part in check.game.components.items() if part.dice and name in rule.of}

    def start(group: tuple[str, ...], amount: Amount | None, at: Span | None = None) -> GroupCount:
        where, at = str(rule.where or ""), at or rule.at("count")
        return GroupCount(check.component.id, rule.of, where, rule.by, group, amount, at, rule, dice=dice)

    for_each = quotas[0].amount if rule.by and not quotas[0].group else None
    counts = {} if for_each else {tuple(map(comparable, quota.group)): start(*quota) for quota in quotas}
    listed = [{key[index] for key in counts} for index in range(len(getters))]
    for card in check.cards:
        values = [items_of(read(card)) or [""] for read in getters]
        if math.prod(map(len, values)) > limits.GROUPS_OF_A_CARD:
            raise Problem("limit", f'card "{card.id}" falls into too many groups', at=rule.at("by"))
        for group in itertools.product(*values):
            if any(value is FAILED for value in group):
                continue
            key = tuple(map(_group_key, group, listed))
            if key not in counts:
                counts[key] = start(tuple(map(as_text, group)), for_each)
            counts[key].cards.append(card)
    placed = sum(len(counted.cards) for counted in counts.values())
    if not (for_each or rule.where or dice) and placed == len(check.cards):
        ceilings = [quota.amount.most for quota in quotas]
        most = None if None in ceilings else sum(filter(None, ceilings))
        next(iter(counts.values())).implied_total = Amount(sum(quota.amount.least for quota in quotas), most)
    return list(counts.values()) or [replace(start((), for_each), by=[])]


def _group_key(value: Any, listed: set[Any]) -> Any:
    """Return the spelling of a value that the rule lists, or its usual one if the rule lists none."""
    return next((spelling for spelling in comparison_keys(value) if spelling in listed), comparable(value))


def _described(counted: GroupCount) -> str:
    group = f" of {counted.values}" if counted.by else ""
    return counted.in_words(counted.count) + group + (f" where {counted.where}" if counted.where else "")


def _already_reported(counted: GroupCount, check: RuleCheck) -> bool:
    """Tell whether a group that holds this one has been reported, as `person` is for `person, left`."""
    path = tuple(zip(counted.by, map(comparable, counted.group), strict=True))
    miscounted = check.reported.miscounted
    if not counted.where:
        miscounted.add((counted.component, path))
    return any((counted.component, path[:depth]) in miscounted for depth in range(1, len(path)))


def _place(card: Card, counted: GroupCount) -> Span:
    return card.where(counted.by[-1])


def _mark_reported(counted: GroupCount, check: RuleCheck) -> None:
    for card in counted.cards:
        for name in counted.by:
            check.reported.add(card, name)


def _covered(unlisted: list[GroupCount], check: RuleCheck) -> set[GroupCount]:
    """Find the unlisted groups whose cards are there through a value that has an error already."""
    reported, by = check.reported, check.rule.by
    if any(map(reported.covers_lookup, by)):
        return set(unlisted)
    return {extra for extra in unlisted if all(reported.covers(card, by) for card in extra.cards)}


def _take_unlisted(
    counted: GroupCount, short: list[GroupCount], unlisted: list[GroupCount]
) -> GroupCount | None:
    """Find the unlisted group that a short group's cards went to, and remove it from `unlisted`.

    It then needs no error of its own.
    """
    by_name = {", ".join(extra.group): extra for extra in unlisted[:1000]}
    name = similar_spelling(", ".join(counted.group), by_name)
    if name is None and len(short) == len(unlisted) == 1 and unlisted[0].count == -counted.difference:
        name = next(iter(by_name))
    return None if name is None else unlisted.pop(unlisted.index(by_name[name]))


def _unlisted_hint(counted: GroupCount, extra: GroupCount) -> str:
    meant, name = ", ".join(counted.group), ", ".join(extra.group)
    if not counted.cards and len(extra.cards) > 1:
        return f'{extra.component} has {_described(extra)}; did you mean "{name}" in the rule?'
    return f'{_place(extra.cards[0], extra)} has {extra.values}; did you mean "{meant}"?'


def _hint(counted: GroupCount, counts: list[GroupCount], check: RuleCheck) -> str | None:
    if not check.shows_next_error:
        return None
    if counted.difference < 0 and (miss := check.find_typo(check.component, check.rule.where)):
        name, wanted, cards = miss
        typed = check.value(cards[0], name)
        if len(cards) <= -counted.difference and (counted.cards or len(cards) == 1):
            return f'{cards[0].where(name)} has {name} {quoted(typed)}; did you mean "{wanted}"?'
        if not counted.cards:
            return f'no card has {name} "{wanted}"; did you mean {quoted(typed)}?'
    if counted.by and (moved := _out_of_place(counted, counts, check.cards)):
        return moved
    if counted.dice:
        return "copies: gives the number of dice, and a face's count is how many sides show it"
    cards = counted.cards or check.component.cards
    if counted.difference > 0:
        last = f'the last is "{cards[-1].id}", at {cards[-1].at}'
        return f"{plural(counted.difference, 'card')} too many; {last}; {SUGGEST_HINT}"
    files = f"; its cards are in {cards[0].at.file}" if cards else ""
    return f"{plural(-counted.difference, 'card')} too few{files}; {SUGGEST_HINT}"


def _out_of_place(counted: GroupCount, counts: list[GroupCount], cards: list[Card]) -> str | None:
    """Make a hint that names a surplus card which lies amid the cards of a short group.

    Card files mostly keep a group together, so that card is the likely mistake.
    """
    group_of = {card: other for other in counts for card in other.cards}
    found = []
    for index, card in enumerate(cards):
        around = {group_of[near] for near in cards[max(0, index - 1) : index + 2] if near is not card}
        own = group_of[card]
        if len(around) == 1 and own.difference > 0:
            (other,) = around
            if other.difference < 0 and counted in (own, other):
                found.append(
                    f'{_place(card, own)}: "{card.id}" has {own.values}, amid cards of {other.values}'
                )
    return found[0] if 0 < len(found) <= abs(counted.difference) else None


def expected_total(counts: list[GroupCount]) -> Amount | None:
    """Return what one component's rules call for in all: their totals, or the sum of one rule's groups."""
    totals = [
        counted.expected for counted in counts if counted.expected and not (counted.by or counted.where)
    ]
    if totals:
        ceilings = [amount.most for amount in totals if amount.most is not None]
        return Amount(max(amount.least for amount in totals), min(ceilings, default=None))
    return next((counted.implied_total for counted in counts if counted.implied_total), None)
