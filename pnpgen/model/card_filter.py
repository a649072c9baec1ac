"""Picking cards: by the values of their fields, or by an expression."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import WithJsonSchema

from pnpgen.core.values import comparable, comparison_keys, items_of
from pnpgen.expressions import Expression, expression
from pnpgen.expressions.operations import lookup
from pnpgen.model.spec import SCALARS_SCHEMA, parsed, scalar, scalars

_FIELD_AND_VALUES = re.compile(r"([^=!<>(|\[]+)=([^=]*)")


class CardFilter:
    """A `where`: a mapping from fields to the value or values that each may have, or an expression.

    Call it with a card's scope (`Game.scope`). Making one and calling one may raise `Problem`.
    """

    def __init__(self, raw: Any) -> None:
        self.wanted: dict[str, list[str]] = {}
        """The values asked of each field, as typed."""
        self.condition: Expression | None = None
        if isinstance(raw, dict):
            self.wanted = {name: scalars(values) for name, values in raw.items()}
        else:
            self.condition = expression(scalar(raw))
        self._keys = {name: frozenset(map(comparable, values)) for name, values in self.wanted.items()}

    @classmethod
    def from_option(cls, text: str) -> "CardFilter":
        """Parse a filter as the command line takes it: `suit=sun,moon`, or an expression."""
        if short := _FIELD_AND_VALUES.fullmatch(text):
            return cls({short[1].strip(): [value.strip(" '\"") for value in short[2].split(",")]})
        return cls(text)

    @property
    def names(self) -> frozenset[str]:
        """Return the fields, and any other names, that it reads."""
        return self.condition.names if self.condition else frozenset(self.wanted)

    def __call__(self, scope: Mapping[str, Any]) -> bool:
        """Tell whether the card is picked. A field that is a list needs only one item with a wanted value."""
        if self.condition:
            return bool(self.condition(scope))
        return all(
            any(not keys.isdisjoint(comparison_keys(item)) for item in items_of(lookup(scope, name)))
            for name, keys in self._keys.items()
        )

    def __str__(self) -> str:
        if self.condition:
            return self.condition.source.strip()
        return " and ".join(
            f"{name} is {' or '.join(value or 'blank' for value in values)}"
            for name, values in self.wanted.items()
        )


Where = Annotated[
    CardFilter,
    parsed(CardFilter),
    WithJsonSchema(
        {"anyOf": [{"type": "string"}, {"type": "object", "additionalProperties": SCALARS_SCHEMA}]}
    ),
]
"""A `CardFilter` as a field of a `Spec`."""
