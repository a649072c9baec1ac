"""The places in a text that name a field, and what each becomes when that is renamed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pnpgen.core.diagnostics import Span
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS
from pnpgen.model.game import Game

_BRACES = re.compile(r"\\[][{}]|(\]?)\{\s*([^{}]*?)\s*\}")

Decks = frozenset[str]
"""The ids of some components."""


class Mention(NamedTuple):
    start: int
    end: int
    new: str | None
    """What takes its place, or None if the new name cannot be written here."""
    decks: Decks
    """The components whose cards it may be read from."""
    var: Span | None = None
    """Where a layout's var of the field's name is written, if it is that var that is read here."""


@dataclass(frozen=True)
class Sought:
    """A field, or a key of the mapping that it holds, and the name that it is to have."""

    game: Game
    field: str
    spellings: frozenset[str]
    """The field's name, and its headings: a table's column goes by both."""
    key: str | None
    new: str
    in_table: bool

    def respelt(self, old: str) -> str:
        """Return the new name as it is written in place of `old`. A table's fields go by lower case too."""
        return self.new.lower() if self.in_table and old == old.lower() else self.new

    def in_name(self, text: str, decks: Decks, any_case: bool = False) -> list[Mention]:
        """Find it in a text that is just the name of a field."""
        is_named = text in self.spellings or (any_case and text.lower() == self.field.lower())
        return [Mention(0, len(text), self.respelt(text), decks)] if is_named and not self.key else []

    def in_braces(self, text: str, decks: Decks, offset: int = 0) -> list[Mention]:
        """Find each `{field}` in card text."""
        spec = self.game.spec
        mentions = []
        for found in _BRACES.finditer(text) if spec.reads_braces and not self.key else ():
            name, new = found[2], self.respelt(found[2] or "")
            is_style = bool(found[1]) and name in spec.styles
            if name in self.spellings and name not in spec.terms and not is_style:
                is_free = new not in spec.terms and new.split()[0] not in spec.terms
                start, end = found.span(2)
                mentions.append(Mention(offset + start, offset + end, new if is_free else None, decks))
        return mentions


def is_plain(name: str) -> bool:
    """Return whether an expression can hold a name as it stands."""
    return name.isidentifier() and name.lower() not in WORDS_OF_EXPRESSIONS


def shifted(mentions: Iterable[Mention], offset: int) -> list[Mention]:
    return [one._replace(start=one.start + offset, end=one.end + offset) for one in mentions]


def rewritten(text: str, mentions: Iterable[Mention]) -> str:
    for one in sorted(mentions, key=lambda one: -one.start):
        text = text[: one.start] + (one.new or text[one.start : one.end]) + text[one.end :]
    return text
