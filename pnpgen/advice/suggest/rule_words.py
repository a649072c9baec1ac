"""A rule in words, so that it need not be named by its line."""

from pnpgen.core.catalogue import Wording
from pnpgen.model.rules import Amount, Rule


def joined(words: list[str], wording: Wording, either: bool = False) -> str:
    """List some words as "a, b and c", or with `either` as "a, b or c"."""
    if len(words) == 1:
        return words[0]
    return wording("or" if either else "and", first=wording("comma").join(words[:-1]), last=words[-1])


def amount_words(amount: Amount, wording: Wording) -> str:
    least, most = amount
    if most is None:
        return wording("at-least", n=least)
    if least == most:
        return str(least)
    return wording("from-to", least=least, most=most) if least else wording("at-most", n=most)


def _subject(rule: Rule, wording: Wording) -> str:
    decks = " + ".join(rule.of)
    return wording("where", deck=decks, condition=rule.where) if rule.where else decks


def count_words(rule: Rule, group: tuple[str, ...], amount: Amount, wording: Wording) -> str:
    """Put in words what a count rule asks of one group, or of each if `group` is empty."""
    deck, cards = _subject(rule, wording), amount_words(amount, wording)
    n = amount.least if amount.most is None else amount.most
    if group:
        values = [wording("value", field=by, value=text) for by, text in zip(rule.by, group, strict=True)]
        return wording("rule-group", deck=deck, amount=cards, n=n, values=joined(values, wording))
    if rule.by:
        return wording("rule-each", deck=deck, amount=cards, n=n, fields=joined(rule.by, wording))
    return wording("rule-count", deck=deck, amount=cards, n=n)


def rule_words(rule: Rule, wording: Wording) -> str:
    """Put all that a rule asks in words."""
    deck = _subject(rule, wording)
    parts = []
    if rule.count and rule.count[0].group:
        parts.append(wording("rule-groups", deck=deck, fields=joined(rule.by, wording)))
    elif rule.count:
        parts.append(count_words(rule, (), rule.count[0].amount, wording))
    if rule.allowed:
        values = joined(rule.allowed, wording, either=True)
        parts.append(wording("rule-allowed", deck=deck, field=rule.field, values=values))
    if rule.refers_to:
        about = {"deck": deck, "field": rule.field, "target": rule.refers_to}
        parts.append(wording("rule-one-to-one" if rule.one_to_one else "rule-refers", **about))
    if rule.unique:
        parts.append(wording("rule-unique", deck=deck, fields=joined(rule.unique, wording)))
    if rule.required:
        parts.append(wording("rule-required", deck=deck, fields=joined(rule.required, wording)))
    if rule.every:
        parts.append(wording("rule-every", deck=deck, condition=rule.every.source.strip()))
    if rule.same_back:
        parts.append(wording("rule-same-back", deck=deck))
    return wording("comma").join(parts) or deck
