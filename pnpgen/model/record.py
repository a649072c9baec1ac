"""The print record: the cards that are on the table, as they were when they were printed."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

FORMAT = 2
"""The newest record format that this version reads."""

_STAMP_LETTERS = "34679ACDEFHJKLMNPRTUVWXY"  # none that is taken for another in small print
_STAMP_LENGTH = 4

Look = tuple[str, str]
"""The fingerprints of a card's front and back. Cards with equal looks are the same on paper."""


@dataclass(frozen=True, slots=True, eq=False)
class Printed:
    """One card in one language. `fields` holds the text of those that are filled."""

    component: str
    id: str
    id_written: bool
    count: int
    title: str
    label: str
    """How to know it among the paper cards: its title, and what tells it from others with that title."""
    fields: Mapping[str, str]
    front: str
    back: str
    old_stamp: str = ""
    """The code on its paper, where that was made from fingerprints of format 1."""

    @property
    def look(self) -> Look:
        return self.front, self.back

    @property
    def stamp(self) -> str:
        return self.old_stamp or stamp_code(self.look)


@dataclass(frozen=True)
class Record:
    tables: dict[str, list[Printed]] = field(default_factory=dict)
    """The cards on the table, by the language that they were printed in; "" for a game that names none."""
    rulebooks: dict[str, str] = field(default_factory=dict)
    """The fingerprint of the rulebook on the table, by language."""
    outdated: bool = False
    """Whether it is in format 1, whose fingerprints cannot be compared with today's."""
    by_shape: bool = False
    """Whether it is of a lone file whose columns and rows were read by their shape."""
    terms: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """The wordings of each term on the table, by language. Earlier records hold none."""


def old_stamps(table: Iterable[Printed]) -> dict[Look, str]:
    """Return the codes that cards keep for as long as they look the same."""
    return {card.look: card.old_stamp for card in table if card.old_stamp}


def stamp_code(look: Look) -> str:
    """Return the short code that is stamped on cards with this look."""
    number = int.from_bytes(hashlib.sha256("/".join(look).encode()).digest()[:8])
    base = len(_STAMP_LETTERS)
    return "".join(_STAMP_LETTERS[number // base**place % base] for place in range(_STAMP_LENGTH))
