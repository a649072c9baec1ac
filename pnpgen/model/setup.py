"""Setups, as a game file states them."""

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import Value, read_value
from pnpgen.model.setup_steps import Step
from pnpgen.model.spec import SCALAR_SCHEMA, Formula, Scalars, Spec, Translatable, parsed, scalar, short_for

_PLAYERS = re.compile(r"(\d{1,30})(?:\s*(?:-|–|~|to)\s*(\d{1,30}))?")
_PERCENTAGE = re.compile(r"(\d{1,3}(?:\.\d{1,20})?)\s*%|0")


def read_players(raw: Any) -> list[int]:
    """Read the player counts that `4`, `2-4` or `[6, 8]` means."""
    counts: set[int] = set()
    hint = "write it like 4, 2-4 or [6, 8]"
    for item in raw if isinstance(raw, list) and raw else [raw or ""]:
        match = _PLAYERS.fullmatch(scalar(item).strip())
        if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]):
            raise Problem("players", f'"{item}" is not a number of players', hint)
        most = int(match[2] or match[1])
        if most > limits.PLAYERS:
            raise Problem("limit", f"a setup may have {limits.PLAYERS} players at most")
        counts.update(range(int(match[1]), most + 1))
    return sorted(counts)


def _rate(raw: Any) -> Fraction:
    match = _PERCENTAGE.fullmatch(scalar(raw).strip())
    if match is None or Fraction(match[1] or 0) > 100:
        raise Problem("type", f'"{raw}" is not a share of games', "write it like 5% or 0.1%")
    return Fraction(match[1] or 0) / 100


_COUNT_SCHEMA = {"type": ["integer", "string"]}
Players = Annotated[
    list[int],
    parsed(read_players),
    WithJsonSchema({"anyOf": [_COUNT_SCHEMA, {"type": "array", "items": _COUNT_SCHEMA}]}),
]
Rate = Annotated[Fraction, parsed(_rate), WithJsonSchema({"type": ["string", "integer"]})]
OptionValue = Annotated[Value, parsed(lambda raw: read_value(scalar(raw))), WithJsonSchema(SCALAR_SCHEMA)]


class Procedure(Spec):
    """Steps that are named once, and carried out wherever a setup says `do`."""

    steps: list[Step] = Field(description="What the players do, in order.")


class Measure(Spec):
    """A number or condition to read off the finished table."""

    value: Formula = Field(description="The number or condition.")
    given: Formula | None = Field(None, description="Count only the deals in which this holds.")


class Hazard(Spec):
    """Something that a finished setup may be, and that the designer should know the rate of."""

    that: Formula = Field(description="The condition, read once the setup is complete.")
    message: Translatable | None = Field(None, description="What it means for the players.")
    limit: Rate | None = Field(
        None, description="The share of games, such as `5%`, above which it is an error."
    )


class Setup(Spec):
    """One way to set the game up."""

    players: Players = Field(description="The player counts that it is for: `4`, `2-4` or `[6, 8]`.")
    options: dict[str, OptionValue] = Field(
        {},
        description="Named values with their defaults. Expressions use them by name, and `--set name=value` "
        "changes one.",
    )
    steps: list[Step] = Field(description="What the players do, in order.")
    measures: dict[str, Annotated[Measure, short_for("value", Formula | Measure)]] = Field(
        {}, description="A name for each number or condition to read off the finished table."
    )
    hazards: dict[str, Hazard] = Field(
        {}, description="A name for each outcome that `check` gives the rate of. A hazard is also a measure."
    )
    face_up: Scalars = Field(
        [], description="The piles, maps or groups of piles that the rulebook's picture shows face up."
    )
    face_down: Scalars = Field([], description="Those that it shows face down.")
