"""The differences between the cards on the table and the cards of today."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pnpgen.changes.pairing import pair
from pnpgen.model.record import Look, Printed

CardKey = tuple[str, str]
"""A card's component and id."""


@dataclass(eq=False)
class Change:
    """A card before and after, with the copies of it to print and the paper copies to pull out."""

    card: Printed
    """The card as it is now or, if it was removed, as it was."""
    old: Printed | None
    new: Printed | None
    to_print: int = 0
    to_pull: int = 0
    shown: tuple[str, ...] = ()
    """The changed cards whose faces it shows, each as `component/id`, if they were looked for."""

    @property
    def kind(self) -> Literal["added", "changed", "removed"]:
        if self.old is None:
            return "added"
        return "removed" if self.new is None else "changed"

    @property
    def fields(self) -> dict[str, tuple[str, str]]:
        """The old and new text of each edited field."""
        if self.old is None or self.new is None:
            return {}
        old, new = self.old.fields, self.new.fields
        texts = {name: (old.get(name, ""), new.get(name, "")) for name in (*new, *old)}
        return {name: both for name, both in texts.items() if both[0] != both[1]}

    @property
    def faces(self) -> list[str]:
        """The sides that look different."""
        if self.old is None or self.new is None:
            return []
        sides = zip(("front", "back"), self.old.look, self.new.look, strict=True)
        return [side for side, old, new in sides if old != new]

    @property
    def renamed(self) -> bool:
        """Whether an id that was written has become another."""
        old, new = self.old, self.new
        return bool(old and new and old.id_written and new.id_written and old.id != new.id)

    @property
    def copies(self) -> tuple[int, int]:
        """How many copies there were, and how many there are."""
        return self.old.count if self.old else 0, self.new.count if self.new else 0

    @property
    def on_paper(self) -> bool:
        """Whether the change alters a printed face or the number of copies."""
        return bool(self.faces) or self.copies[0] != self.copies[1]


def compare(old: Sequence[Printed], new: Sequence[Printed]) -> list[Change]:
    """List every difference, component by component in the order of `new`, with removed cards last."""
    components: dict[str, tuple[list[Printed], list[Printed]]] = defaultdict(lambda: ([], []))
    for side, cards in ((1, new), (0, old)):
        for card in cards:
            components[card.component][side].append(card)
    found = (change for both in components.values() for change in _matched(*both))
    changes = [change for change in found if change.on_paper or change.fields or change.renamed]
    _count_paper(changes)
    return changes


def name_shown_cards(changes: list[Change], shown: Mapping[CardKey, Collection[CardKey]]) -> list[Change]:
    """Give each change those of the cards that it shows which are new or look different."""
    redrawn = {(one.card.component, one.card.id) for one in changes if one.faces or one.old is None}
    for change in changes:
        keys = redrawn.intersection(shown.get((change.card.component, change.card.id), ()))
        change.shown = tuple(sorted(map("/".join, keys)))
    return changes


def _matched(old: Sequence[Printed], new: Sequence[Printed]) -> Iterator[Change]:
    """Yield each card of one component paired with what it was, whether or not it has changed."""
    pairs = pair(old, new)
    kept = set(pairs.values())
    yield from (Change(card, pairs.get(card), card) for card in new)
    yield from (Change(card, card, None) for card in old if card not in kept)


def _count_paper(changes: list[Change]) -> None:
    """Set how many copies each change prints and pulls out.

    A paper card that one change would pull out and another would print again stays where it is.
    """
    spare, wanted = Counter[Look](), Counter[Look]()
    for change in changes:
        before, after = change.copies
        kept = 0 if change.faces else min(before, after)
        change.to_pull, change.to_print = before - kept, after - kept
        spare[(change.old or change.card).look] += change.to_pull
        wanted[change.card.look] += change.to_print
    for change in changes:
        old_look = (change.old or change.card).look
        staying = min(change.to_pull, wanted[old_look])
        reused = min(change.to_print, spare[change.card.look])
        change.to_pull -= staying
        change.to_print -= reused
        wanted[old_look] -= staying
        spare[change.card.look] -= reused
