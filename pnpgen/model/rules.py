"""Rules, as a game file states them: what the rulebook says that the box holds."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import Field, PlainValidator, ValidationInfo, WithJsonSchema

from pnpgen.core.diagnostics import Problem, Span, did_you_mean
from pnpgen.core.tree import Map
from pnpgen.model.card_filter import Where
from pnpgen.model.spec import Formula, Scalars, Spec, Translatable, validation_error

CHECKS = ("count", "allowed", "refers_to", "unique", "required", "every", "same_back")
_NEEDS = {
    "by": ("count",),
    "allowed": ("field",),
    "refers_to": ("field",),
    "field": ("allowed", "refers_to"),
    "refers_where": ("refers_to",),
    "one_to_one": ("refers_to",),
}
_AMOUNT = re.compile(r"([0-9]{1,9})(?:\s*[-–~]\s*([0-9]{1,9}))?")
_FORMS = "write a number, a range such as 2-4, or {min: 2, max: 4}"


class Amount(NamedTuple):
    """How many cards the rules call for."""

    least: int
    most: int | None

    def off_by(self, count: int) -> int:
        """Return how many too many `count` is; negative for too few."""
        if count < self.least:
            return count - self.least
        return 0 if self.most is None else max(0, count - self.most)

    def __str__(self) -> str:
        if self.most is None:
            return f"at least {self.least}"
        if self.least == self.most:
            return str(self.least)
        return f"{self.least} to {self.most}" if self.least else f"at most {self.most}"


class Quota(NamedTuple):
    """The amount for one group, named by its value for each `by`. With no values, it is for every group."""

    group: tuple[str, ...]
    amount: Amount
    at: Span | None


def _ends(raw: Any, at: Span | None) -> tuple[int, int]:
    match = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", raw)) if isinstance(raw, str) else None
    if match is None:
        what = f'"{raw}"' if isinstance(raw, str) else "this"
        raise Problem("type", f"{what} is not a number of cards", _FORMS, at)
    return int(match[1]), int(match[2] or match[1])


def _amount(raw: Any, at: Span | None) -> Amount:
    if isinstance(raw, dict) and raw:
        for key in raw:
            if key not in ("min", "max"):
                hint = f"to count group by group, name the field under by; or else {_FORMS}"
                if len(key) <= 7 and key.lower().startswith("m"):
                    hint = did_you_mean(key, ("min", "max")) or hint
                raise Problem("unknown-key", f'a count has no key "{key}"', hint, at)
        amount = Amount(_ends(raw.get("min", "0"), at)[0], _ends(raw["max"], at)[1] if "max" in raw else None)
    else:
        amount = Amount(*_ends(raw, at))
    if amount.most is not None and amount.most < amount.least:
        raise Problem("value", f"no count is at least {amount.least} and at most {amount.most}", _FORMS, at)
    return amount


def _quotas(raw: Any, by: list[str], group: tuple[str, ...], at: Span | None) -> Iterator[Quota]:
    if len(group) == len(by):
        yield Quota(group, _amount(raw, at), at)
    elif not isinstance(raw, dict) or not raw:
        hint = "write each value with its count, as in {red: 4, black: 4}"
        raise Problem("type", f"this should give a count for each {by[len(group)]}", hint, at)
    else:
        for value, inner in raw.items():
            yield from _quotas(inner, by, (*group, value), raw.spans[value] if isinstance(raw, Map) else at)


def _count(raw: Any, info: ValidationInfo) -> list[Quota]:
    if "by" not in info.data:  # it is faulty, and has its own error
        return []
    for_every_group = not isinstance(raw, dict) or raw.keys() <= {"min", "max"}
    try:
        return list(_quotas(raw, [] if for_every_group else info.data["by"], (), None))
    except Problem as problem:
        raise validation_error(problem) from None


Count = Annotated[
    list[Quota], PlainValidator(_count), WithJsonSchema({"type": ["integer", "string", "object"]})
]


class Rule(Spec):
    """Something that the rulebook says of a component's cards."""

    of: Scalars = Field(description="The component that the rule is about, or a list taken together.")
    where: Where | None = Field(None, description="Only the cards that this filter picks.")
    by: Scalars = Field(
        [], description="The fields or expressions that split the cards into groups, for `count`."
    )
    count: Count | None = Field(
        None,
        description="How many cards there are, copies included: `18`, `2-4`, `{min: 2}`, `{max: 4}` or both; "
        "or one of these for each group. Of dice, how many dice; with `where` or `by`, how many "
        "sides of one.",
    )
    field: str | None = Field(
        None,
        description="The field that `allowed` or `refers_to` is about. A blank passes, and each item of a "
        "list is checked.",
    )
    allowed: Scalars | None = Field(None, description="The values that the field may have.")
    refers_to: str | None = Field(None, description="The component whose card ids the field holds.")
    refers_where: Where | None = Field(None, description="Only these cards may be referred to.")
    one_to_one: bool = Field(
        False, description="Every card that may be referred to is referred to, once for each of its copies."
    )
    unique: Scalars = Field(
        [],
        description="A field, or fields taken together, in which no two cards agree in any language. Copies "
        "of one card agree; blanks do not.",
    )
    required: Scalars = Field([], description="Fields that no card leaves blank.")
    every: Formula | None = Field(None, description="A condition that every card meets.")
    same_back: bool = Field(
        False,
        description="No card can be told from the others by its back. The backs are compared as they are "
        "drawn.",
    )
    reason: Translatable = Field("", description="Why the rulebook says so; shown when the rule is broken.")

    def _check_keys(self) -> None:
        given = self.model_fields_set
        if not self.of or len(set(self.of)) < len(self.of):
            raise Problem("value", '"of" should name each component once', at=self.at("of"))
        for key, needed in _NEEDS.items():
            if key in given and given.isdisjoint(needed):
                message = f'a rule with "{key}" also needs "' + '" or "'.join(needed) + '"'
                raise Problem("missing-key", message, at=self.at(key))
        if given.isdisjoint(CHECKS):
            raise Problem("missing-key", "this rule checks nothing", f"add one of {', '.join(CHECKS)}")
