"""What one instruction reads and changes. The search leaves out whatever cannot affect its question."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from pnpgen.expressions import Expression
from pnpgen.simulate.language.symbols import Type


class Detail(IntEnum):
    """How much of a pile matters. Anything else is read in full or not at all."""

    NOTHING = 0
    SIZE = 1
    CONTENTS = 2
    ORDER = 3


TOGETHER = -1


class Place(NamedTuple):
    """A variable, all the piles of one name, or what `layout_of` or `size_of` names."""

    name: str
    scope: int | None = None
    """`TOGETHER` for a group as one heap, or a loop over the players for the current player's pile."""


def layout_of(map_name: str) -> str:
    return f"layout of {map_name}"


def size_of(group: str) -> str:
    """Return the name that stands for the number of piles that a cut has made."""
    return f"size of {group}"


class Transfer(NamedTuple):
    """A move of cards that are chosen by their `fields` alone, by their `position`, or as a named `card`."""

    source: Type
    target: frozenset[str]
    by: Literal["fields", "position", "card"]


@dataclass(slots=True)
class Footprint:
    reads: list[tuple[Place, Detail]] = field(default_factory=list)
    """All that decides whether it fails or jumps, what it assigns, and how many cards it moves where."""
    fields: set[str] = field(default_factory=set)
    formulas: list[Expression] = field(default_factory=list)
    uses_players: bool = False
    can_fail: bool = True
    assigns: str | None = None
    updates: str | None = None
    """Something other than a pile, of which it changes a part."""
    moves: Transfer | None = None
    shuffles: frozenset[str] = frozenset()
    shuffles_all: bool = False
    """Whether it surely shuffles every pile of that name."""
    rolls: bool = False
    rolled: Type | None = None
    """The pile or group whose dice it rolls."""
    rolls_all: bool = False
    """Whether it surely rolls all that lies in every pile of that name, and those dice are alike."""
