"""Rules about each card's own fields: required, allowed, unique and every."""

from collections import Counter
from typing import Any

from pnpgen.core.diagnostics import closest
from pnpgen.core.values import comparable, comparison_keys, in_language, is_blank, items_of
from pnpgen.model.game import Card
from pnpgen.rules.rule_check import FAILED, RuleCheck, quoted


def check_required(check: RuleCheck) -> None:
    if not check.rule.required:
        return
    uses = Counter(key for card in check.component.cards for key in card.fields)
    for index, name in enumerate(check.rule.required):
        check.field(name, check.rule.at("required", index))
        for card in check.cards:
            if is_blank(check.value(card, name)):
                typo = closest(name, (key for key in card.fields if key != name and uses[key] == 1))
                hint = f'it has "{typo}"; did you mean "{name}"?' if typo else None
                message = f'card "{card.id}" has no {name}; the rules call for one'
                check.error("required", message, card.where(typo or name), hint, card)
                check.reported.add(card, name)


def check_allowed(check: RuleCheck) -> None:
    rule = check.rule
    if rule.allowed is None or rule.field is None:
        return
    name = check.field(rule.field, rule.at("field"))
    allowed = set(map(comparable, rule.allowed))
    listed = ", ".join(rule.allowed[:20])
    if len(rule.allowed) > 20:
        listed += ", …"
    for card in check.cards:
        for item in items_of(check.value(card, name)):
            if not is_blank(item) and allowed.isdisjoint(comparison_keys(item)):
                message = f'card "{card.id}" has {name} {quoted(item)}; the rules allow {listed}'
                meant = check.shows_next_error and closest(item, rule.allowed)
                hint = f'did you mean "{meant}"?' if meant else None
                check.error("allowed", message, card.where(name), hint, card)
                check.reported.add(card, name)


def check_unique(check: RuleCheck) -> None:
    """Report cards that agree in all the rule's `unique` fields.

    Copies of one card are alike too. Texts must differ in every language.
    """
    names = [
        check.field(name, check.rule.at("unique", index)) for index, name in enumerate(check.rule.unique)
    ]
    first: dict[Any, Card] = {}
    for card in check.cards if names else ():
        values = [check.value(card, name) for name in names]
        if all(map(is_blank, values)):
            continue
        for lang in check.game.languages or [""]:
            seen = in_language(values, lang)
            other = first.setdefault((lang, comparable(seen)), card)
            if other is card and card.count == 1:
                continue
            what = " and ".join(f"{name} {quoted(value)}" for name, value in zip(names, seen, strict=True))
            if other is card:
                message = f'card "{card.id}" has {card.count} copies, each with {what}'
                at = card.where("count")
            else:
                message = f'card "{card.id}" has {what}, as "{other.id}" does at {other.where(names[0])}'
                at = card.where(names[0])
            check.error("unique", f"{message}; the rules call for no two alike", at, card=card)
            break


def check_every(check: RuleCheck) -> None:
    if (formula := check.rule.every) is None:
        return
    at = check.rule.at("every")
    check.check_names(formula, at)
    names = [name for name in check.component.value_names if name in formula.names]
    for card in check.cards:
        result = check.evaluate(formula, card, at)
        if result is not FAILED and not result and not check.reported.covers(card, names):
            has = " and ".join(f"{name} {quoted(check.value(card, name))}" for name in names)
            found = f"has {has}" if has else "fails"
            message = f'card "{card.id}" {found}; the rules call for {formula.source.strip()}'
            check.error("every", message, card.where(names[0]) if len(names) == 1 else card.at, card=card)
