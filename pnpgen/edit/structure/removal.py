"""Taking a removed field out of the game file, where it would leave errors that the page cannot mend."""

from collections.abc import Iterable
from contextlib import suppress

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.structure.places import Steps, texts_of
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.model.rules import CHECKS

_GOES_WITH = {
    "by": ("by", "count"),
    "field": ("field", "allowed", "refers_to", "refers_where", "one_to_one"),
    "refers_where": ("field", "allowed", "refers_to", "refers_where", "one_to_one"),
    "where": CHECKS,
}
"""The keys of a rule that mean nothing once this one has gone."""


def without_settings(document: YamlDocument, deck: str, field: str) -> YamlDocument:
    """Take a field out of its component's `computed`, `roles`, `count_column` and `id_column`."""
    steps = ("components", deck)
    document = document.remove((*steps, "computed", field))
    for key in ("roles", "count_column", "id_column"):
        for inner, text in reversed(list(texts_of(document.get((*steps, key)), (*steps, key)))):
            if text.lower() == field.lower():
                document = document.remove(inner)
    for key in ("computed", "roles"):
        if document.get((*steps, key)) == {}:
            document = document.remove((*steps, key))
    return document


def without_checks(document: YamlDocument, places: Iterable[Steps]) -> YamlDocument:
    """Remove the checks that these places in the rules belong to, and any rule that is left with none.

    A rule that an alias shares stays as it is, and so has an error.
    """
    by_rule: dict[int, list[Steps]] = {}
    for steps in places:
        by_rule.setdefault(int(steps[1]), []).append(steps[2:])
    for index in sorted(by_rule, reverse=True):
        rule = dict(document.get(("rules", index)))
        gone = {key for steps in by_rule[index] for key in _GOES_WITH.get(str(steps[0]), steps[:1])}
        required = rule.get("required")
        kept = {key: value for key, value in rule.items() if key not in gone}
        if isinstance(required, list) and all(steps[0] != "where" for steps in by_rule[index]):
            names = [name for at, name in enumerate(required) if ("required", at) not in by_rule[index]]
            kept |= {"required": names} if names else {}
        with suppress(Problem):
            is_idle = kept.keys().isdisjoint(CHECKS)
            document = document.remove(("rules", index)) if is_idle else document.set(("rules", index), kept)
    return document
