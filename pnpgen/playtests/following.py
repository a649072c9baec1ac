"""Following a note from the version of its card that was played to a later version."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pnpgen.changes.compare import Change
from pnpgen.changes.pairing import pair
from pnpgen.model.record import Printed
from pnpgen.playtests.card_names import cards_named, key_of
from pnpgen.playtests.notes_file import Note

_MOST_SIMILAR = 4  # among so many cards that are alike, likeness says nothing


@dataclass(frozen=True)
class FollowedNote:
    """A note with its card, as it was played and as it is now. A note on the game has neither."""

    note: Note
    played: Printed | None = None
    now: Printed | None = None

    @property
    def card(self) -> Printed | None:
        """Return the card as it is now or, if it was removed, as it last was."""
        return self.now or self.note.latest or self.played

    @property
    def is_removed(self) -> bool:
        return bool(self.note.card) and self.now is None

    @property
    def change(self) -> Change | None:
        """Return how the card differs from the one that was played, if that shows on paper."""
        if self.played and self.now and (change := Change(self.now, self.played, self.now)).on_paper:
            return change
        return None


class Follower:
    """Finds what has become of the cards on the `table`, and of notes' cards, among the later `cards`."""

    def __init__(self, table: Sequence[Printed], cards: Sequence[Printed]) -> None:
        self.table, self.cards = table, cards
        self._decks = _by_component(cards)

    @cached_property
    def later(self) -> dict[Printed, Printed]:
        """Map each card on the table to what it has become, unless it was removed."""
        decks = _by_component(self.table).items()
        return {old: new for name, deck in decks for old, new in _paired(deck, self._decks[name]).items()}

    def on_table(self, card: Printed) -> Printed | None:
        return next((old for old, new in self.later.items() if new is card), None)

    def follow(self, note: Note) -> FollowedNote:
        latest = note.latest
        if latest is None or key_of(latest) != note.card:  # a person wrote the name, or has changed it
            return self._by_name(note)
        deck = self._decks[latest.component]
        if note.removed:
            back = [card for card in deck if card.id == latest.id and card.title == latest.title]
            return FollowedNote(note, note.played, next(iter(back), None))
        for old in self.table:
            if key_of(old) == note.card and old.look == latest.look and self._decks[old.component]:
                return FollowedNote(note, note.played, self.later.get(old))
        if not deck:  # the component has another name
            same = [card for card in self.cards if (card.id, card.title) == (latest.id, latest.title)]
            return FollowedNote(note, note.played, same[0] if len(same) == 1 else None)
        if len(note.similar) >= _MOST_SIMILAR:
            candidates = [card for card in deck if card.id == latest.id or card.fields == latest.fields]
        else:
            candidates = deck
        others = [card for card in candidates if card.id not in note.similar]
        return FollowedNote(note, note.played, _paired([latest], others).get(latest))

    def _by_name(self, note: Note) -> FollowedNote:
        """Follow a note that names its card by hand. It is about the card on the table, if there is one."""
        if len(named := cards_named(note.card, self.cards)) == 1:
            return FollowedNote(note, note.played or self.on_table(named[0]) or named[0], named[0])
        if len(named := cards_named(note.card, self.table)) == 1:
            return FollowedNote(note, note.played or named[0], self.later.get(named[0]))
        return FollowedNote(replace(note, latest=None))


def similar_ids(card: Printed, cards: Sequence[Printed]) -> list[str]:
    """List a few of the other cards that would pass for an edit of this one, if it were removed."""
    others = [other for other in cards if other.component == card.component and other.id != card.id]
    ids: list[str] = []
    while len(ids) < _MOST_SIMILAR and (match := _paired([card], others).get(card)):
        ids.append(match.id)
        others.remove(match)
    return ids


def _by_component(cards: Sequence[Printed]) -> dict[str, list[Printed]]:
    decks = defaultdict(list)
    for card in cards:
        decks[card.component].append(card)
    return decks


def _paired(old: Sequence[Printed], new: Sequence[Printed]) -> dict[Printed, Printed]:
    """Map old cards to new ones as `diff` does, and then by title: a card's id and text may both change."""
    earlier = pair(old, new)
    later = {before: after for after, before in earlier.items()}
    by_title = {card.title: card for card in new if card.title and card not in earlier}
    for card in old:
        if card not in later and card.title in by_title:
            later[card] = by_title.pop(card.title)
    return later
