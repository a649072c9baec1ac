"""Rules that a field holds the ids of another component's cards."""

from collections.abc import Iterator

from pnpgen.core.diagnostics import closest, plural
from pnpgen.core.values import as_text, comparable, is_blank, items_of
from pnpgen.model.game import Card
from pnpgen.rules.rule_check import RuleCheck, quoted


def check_references(check: RuleCheck) -> None:
    rule = check.rule
    if rule.refers_to is None or rule.field is None:
        return
    name = check.field(rule.field, rule.at("field"))
    in_play = check.game.in_play.components
    target = in_play.get(rule.refers_to) or check.component_named(rule.refers_to, rule.at("refers_to"))
    if not target.complete:
        return
    fitting = dict.fromkeys(check.pick(target, rule.refers_where, "refers_where"))
    check.check_filter(target, rule.refers_where, "refers_where")
    if check.incomplete:
        return
    by_id = {card.id: card for card in target.cards}
    by_value = {comparable(card.id): card for card in target.cards}
    users: dict[Card, list[Card]] = {}
    wrong: list[tuple[Card, str, Card | None]] = []
    for card in check.cards:
        for item in items_of(check.value(card, name)):
            if is_blank(item):
                continue
            found = by_id.get(as_text(item)) or by_value.get(comparable(item))
            if found and found in fitting:
                users.setdefault(found, []).append(card)
            elif not (found and rule.refers_where and check.reported.covers(found, rule.refers_where.names)):
                wrong.append((card, as_text(item), found))
    free = [card for card in fitting if card not in users] if rule.one_to_one else []
    spare = f"no card has {name} " + " or ".join(f'"{card.id}"' for card in free[:3]) if free else None

    for card, text, found in wrong:
        message = f'card "{card.id}" has {name} {quoted(text)}; the rules call for a card of {target.id}'
        hint = None
        if found is not None:
            absence = "is not in this edition" if check.game.outside_problem(found) else "has 0 copies"
            message += f" where {rule.refers_where}" if found.count else f", and that one {absence}"
        else:
            message += ", and none has that id"
            candidates = free if rule.one_to_one else fitting
            if check.shows_next_error and (meant := _meant(text, list(candidates), target.title_field)):
                hint = f'did you mean "{meant}"?'
        check.error("reference", message, card.where(name), hint or spare, card)
        check.reported.add(card, name)
    if rule.one_to_one and check.component.complete:
        faulty = sum(check.reported.covers(card, [name]) for card in check.cards)
        _check_one_to_one(check, name, users, free, faulty, spare)


def references_of(check: RuleCheck) -> Iterator[tuple[Card, str, Card]]:
    """Yield each card that a rule is about, with the rule's field and each card that this refers to."""
    rule = check.rule
    if rule.field is None or rule.refers_to not in check.game.components:
        return
    by_id = check.game.tables[rule.refers_to].cards
    by_value = {comparable(card.id): card for card in by_id.values()}
    for card in check.cards:
        for item in items_of(check.value(card, rule.field)):
            if not is_blank(item) and (found := by_id.get(as_text(item)) or by_value.get(comparable(item))):
                yield card, rule.field, found


def _meant(text: str, cards: list[Card], title_field: str | None) -> str | None:
    """Return the id of the card that has this title, or else the closest id."""
    titled = (card.id for card in cards if as_text(card.fields.get(title_field or "")) == text)
    return next(titled, None) or closest(text, (card.id for card in cards))


def _check_one_to_one(
    check: RuleCheck,
    name: str,
    users: dict[Card, list[Card]],
    free: list[Card],
    explained: int,
    spare: str | None,
) -> None:
    """Report the cards that are referred to too often, or not at all.

    Each wrong or doubled reference leaves one card free, which needs no error of its own.
    """
    for found, cards in users.items():
        uses = sum(card.count for card in cards)
        if uses == found.count:
            continue
        card = cards[-1]
        others = ", ".join(f'"{other.id}" at {other.where(name)}' for other in cards[:-1][:3])
        message = f'{plural(uses, "card has", "cards have")} {name} "{found.id}"'
        message += f' ({others} and "{card.id}")' if others else ""
        check.error(
            "one-to-one", f"{message}; the rules call for {found.count}", card.where(name), spare, card
        )
        explained += max(0, uses - found.count)
        for user in cards:
            check.reported.add(user, name)
    if len(free) > explained:
        for card in free:
            message = (
                f'no card of {check.component.id} has {name} "{card.id}"; the rules call for {card.count}'
            )
            check.error("one-to-one", message, card.at, card=card)
