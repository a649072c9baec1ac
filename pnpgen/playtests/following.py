"""Following a note from the version of its card that was played to a later version."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pnpgen.changes.compare import Change
from pnpgen.changes.pairing import pair
from pnpgen.model.record import Printed
from pnpgen.playtests.card_names import cards_named, key_of
from pnpgen.playtests.notes_file import Note

_MOST_SIMILAR = 4  # among so many cards that are alike, only a closer likeness counts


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
    """Finds what has become of the cards on the `table`, and of notes' cards, among the later `cards`.

    If the table is an edition's, `elsewhere` has the keys of the cards that are not in that edition.
    """

    def __init__(
        self, table: Sequence[Printed], cards: Sequence[Printed], elsewhere: Collection[str] = ()
    ) -> None:
        self.table, self.cards = table, cards
        self._elsewhere = elsewhere
        self._decks = _by_component(cards)

    @cached_property
    def later(self) -> dict[Printed, Printed]:
        """Map each card on the table to what it has become, unless it was removed."""
        later: dict[Printed, Printed] = {}
        for name, deck in _by_component(self.table).items():
            later |= _paired(deck, [one for one in self._decks[name] if key_of(one) not in self._elsewhere])
            others = {one.title or one.id: one for one in self._decks[name] if key_of(one) in self._elsewhere}
            by_id = {one.id: one for one in others.values() if one.id_written}
            for old in deck:
                moved = by_id.get(old.id) or others.get(old.title or old.id)
                if old not in later and moved and is_same_card(old, moved):
                    later[old] = moved
        return later

    def holds(self, note: Note) -> bool:
        """Tell whether a note's card is on this table, in the version from which it is followed."""
        if note.latest is None or key_of(note.latest) != note.card:
            named = cards_named(note.card, self.cards)
            return any(map(self.on_table, named)) if named else bool(cards_named(note.card, self.table))
        return is_on_table(note, self.table)

    def on_table(self, card: Printed) -> Printed | None:
        return next((old for old, new in self.later.items() if new is card), None)

    def follow(self, note: Note) -> FollowedNote:
        latest = note.latest
        if latest is None or key_of(latest) != note.card:  # a person wrote the name, or has changed it
            return self._by_name(note)
        deck = self._decks[latest.component]
        if note.removed:
            back = [card for card in deck if card.id == latest.id and card.title == latest.title]
            back = [card for card in back if is_same_card(latest, card)]
            return FollowedNote(note, note.played, next(iter(back), None))
        for old in self.table:
            if key_of(old) == note.card and old.look == latest.look and self._decks[old.component]:
                return FollowedNote(note, note.played, self.later.get(old))
        if not deck:  # the component has another name
            same = [card for card in self.cards if (card.id, card.title) == (latest.id, latest.title)]
            return FollowedNote(note, note.played, same[0] if len(same) == 1 else None)
        return FollowedNote(note, note.played, _likeliest(latest, deck, note.similar))

    def _by_name(self, note: Note) -> FollowedNote:
        """Follow a note that names its card by hand. It is about the card on the table, if there is one."""
        if len(named := cards_named(note.card, self.cards)) == 1:
            return FollowedNote(note, note.played or self.on_table(named[0]) or named[0], named[0])
        if len(named := cards_named(note.card, self.table)) == 1:
            return FollowedNote(note, note.played or named[0], self.later.get(named[0]))
        return FollowedNote(replace(note, latest=None))


def is_on_table(note: Note, table: Sequence[Printed]) -> bool:
    """Tell whether a table has the version of a card that a note is followed from."""
    latest = note.latest
    return latest is not None and any(key_of(one) == note.card and one.look == latest.look for one in table)


def is_same_card(old: Printed, new: Printed) -> bool:
    """Tell a card that has moved to another edition, or has come back, from a namesake."""
    if old.id_written and new.id_written:
        return old.id == new.id
    return 2 * _fields_edited(old, new) <= len(old.fields)


def _likeliest(old: Printed, deck: Sequence[Printed], similar: Sequence[str]) -> Printed | None:
    """Find what a card has become with no table to go by. `similar` names other cards."""
    # An id that was made from a title passes to a namesake when the first of them is removed.
    unedited = [card for card in deck if not card.id_written and card.fields == old.fields]
    others = [card for card in deck if card.id not in similar or card in unedited]
    if len(similar) < _MOST_SIMILAR:
        return _paired([old], others).get(old)
    same = [card for card in others if card.id == old.id or card.fields == old.fields]
    if found := _paired([old], same).get(old):
        return found
    # The list was cut short, so it takes a card that is closer than any on it.
    close = [card for card in deck if _fields_edited(old, card) == 1]
    return close[0] if len(close) == 1 and close[0] in others else None


def _fields_edited(old: Printed, new: Printed) -> int:
    return sum(old.fields.get(name) != new.fields.get(name) for name in {*old.fields, *new.fields})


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
