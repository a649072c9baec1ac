"""Following each card from save to save, through new ids, to say what has changed since the preview began."""

import itertools
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from types import MappingProxyType
from typing import Any, NamedTuple

from pnpgen.changes.pairing import pair
from pnpgen.compose import ComposedCard
from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text, as_typed
from pnpgen.graphics.description import digest
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.record import Printed
from pnpgen.preview.card_views import card_key, look_of

_ALIKE = 0.7  # the share of letters in common from which one text is a rewording of another
_LETTERS_COMPARED = 200
_READINGS_KEPT = 200  # one before and one after each step that can be undone


class _Reading(NamedTuple):
    """A card as it was read once."""

    card: Card
    content: dict[str, Any]
    title: str
    signature: str
    """Equal for cards that cannot be told apart."""
    digests: tuple[str, str]
    """Of its fields, and of its title if it has one. By these the page finds it again after a restart."""


@dataclass(eq=False)
class _Tracked:
    origin: str
    """The key that it had when it was first seen, which stays its name on the page."""
    latest: _Reading
    first: tuple[int, dict[str, Any]] | None
    """The card's count and content when the preview began; None if it was added later."""
    first_looks: dict[str, object] = field(default_factory=dict)
    typed_in: int = 0
    opened: int = 0
    """When the page last typed in the card and last opened it, by the tracker's own counter."""


class CardTracker:
    def __init__(self) -> None:
        self._tracked: dict[str, _Tracked] = {}  # by origin, with those that are gone
        self._present: dict[str, list[_Tracked]] = {}  # by component, as it was read last by anybody
        self._shown: dict[str, dict[_Tracked, _Reading]] = {}  # by component, as `follow` saw it last
        self._at_start: set[str] | None = None  # the components of the first reading
        self._clock = itertools.count(1)
        self._remembered: deque[tuple[int, list[_Tracked]]] = deque(maxlen=_READINGS_KEPT)

    def follow(self, game: Game, broken: Collection[str]) -> None:
        """Match the cards of a new reading of the game, except in its `broken` components.

        `changes` then describes this reading.
        """
        if self._at_start is None:
            self._at_start = set(game.components)
        for name in self._shown.keys() - game.components.keys():
            del self._shown[name]
        for name, component in game.components.items():
            if name not in broken:
                self.origins(component)
                self._shown[name] = {one: one.latest for one in self._present[name]}

    def origins(
        self, component: Component, known: Mapping[Card, str | None] = MappingProxyType({})
    ) -> dict[Card, str]:
        """Match the cards of a new reading of one component, and return the origin of each of its cards.

        The page's own edits need no guessing: `known` gives those cards' origins, or None for a new card.
        """
        name = component.id
        is_first = name not in self._present and (self._at_start is None or name in self._at_start)
        readings = [_reading(component, card) for card in component.cards]
        found = {card: self._tracked[origin] for card, origin in known.items() if origin}
        if not known and (same := self._recall(name, readings)):
            found = dict(zip(component.cards, same, strict=True))
        taken, present = set(found.values()), self._present.get(name, [])
        gone = self._absent(present, name)
        for pool, is_in_order in ((present, True), (gone, False)):
            old = [one for one in pool if one not in taken]
            new = [one for one in readings if one.card not in found and one.card not in known]
            found |= _paired(component, old, new, is_in_order)
        self._present[name] = []
        for reading in readings:
            one = found.get(reading.card) or self._begin(reading, is_first)
            one.latest = reading
            self._present[name].append(one)
        return {one.latest.card: one.origin for one in self._present[name]}

    def remember(self, component: str) -> None:
        """Keep who is who in a component's last reading, for when an undo or a redo brings that back."""
        present = self._present[component]
        self._remembered.appendleft((_hash_of(component, [one.latest for one in present]), present))

    def _recall(self, component: str, readings: Sequence[_Reading]) -> list[_Tracked]:
        """Return the remembered cards of these readings, unless they are those of the last reading too."""
        wanted = _hash_of(component, readings)
        if wanted == _hash_of(component, [one.latest for one in self._present.get(component, [])]):
            return []
        return next((cards for own, cards in self._remembered if own == wanted), [])

    def note_use(self, origin: str, is_typed_in: bool) -> None:
        """Remember that the page has a card open.

        If some of several identical neighbours leave the file, that card is taken to have stayed.
        """
        one = self._tracked[origin]
        one.opened = next(self._clock)
        if is_typed_in:
            one.typed_in = one.opened

    def _absent(self, present: Iterable[_Tracked], component: str | None = None) -> list[_Tracked]:
        here = set(present)
        absent = (one for one in self._tracked.values() if one not in here)
        return [one for one in absent if component in (None, one.latest.card.component)]

    def _begin(self, reading: _Reading, is_first: bool) -> _Tracked:
        names = (card_key(reading.card) + "'" * primes for primes in itertools.count())
        origin = next(name for name in names if name not in self._tracked)
        first = (reading.card.count, reading.content) if is_first else None
        self._tracked[origin] = _Tracked(origin, reading, first)
        return self._tracked[origin]

    def changes(self, lang: str, composed: Mapping[Card, ComposedCard], is_whole: bool) -> dict[str, Any]:
        """Return the cards' origins and digests, and which have been added, changed or removed.

        Unless the game `is_whole`, a faulty face may be another file's fault, and so is not compared.
        """
        origins, marks = {}, {}
        shown = {one: reading for part in self._shown.values() for one, reading in part.items()}
        for one, reading in shown.items():
            key, made = card_key(reading.card), composed.get(reading.card)
            if one.origin != key:
                origins[key] = one.origin
            looks_changed = False
            if made and (is_whole or not made.faulty):
                looks = look_of(made.piece.front), look_of(made.piece.back)
                looks_changed = one.first_looks.setdefault(lang, looks) != looks
            if one.first is None:
                marks[key] = "added"
            elif looks_changed or one.first != (reading.card.count, reading.content):
                marks[key] = "changed"
        removed = [plain_title(one.latest.title, lang) for one in self._absent(shown) if one.first]
        digests = {card_key(reading.card): reading.digests for reading in shown.values()}
        return {"origins": origins, "marks": marks, "removed": removed, "digests": digests}


def _reading(component: Component, card: Card) -> _Reading:
    content = {name: typed for name, value in card.fields.items() if (typed := as_typed(value))}
    title = as_text(card.fields.get(component.title_field or "") or "")
    fields = repr(sorted(content.items()))
    signature = f"{card.id_written and card.id!r} {card.count} {fields}"
    digests = digest(f"{component.id}/{fields}"), title and digest(f"{component.id}/title/{title}")
    return _Reading(card, content, title or card.id, signature, digests)


def _hash_of(component: str, readings: Iterable[_Reading]) -> int:
    return hash((component, *(reading.signature for reading in readings)))


def _paired(
    component: Component, old: Sequence[_Tracked], new: Sequence[_Reading], is_in_order: bool
) -> dict[Card, _Tracked]:
    """Match new cards to the old cards that they were: first the unchanged, and then the edited."""
    if not (old and new):
        return {}
    found = _unchanged(old, new)
    taken = set(found.values())
    left = [one for one in old if one not in taken]
    found |= _edited(component, left, [reading for reading in new if reading.card not in found])
    if is_in_order and len(old) == len(new):  # such as a card whose id and text have changed together
        taken = set(found.values())
        for one, reading in zip(old, new, strict=True):
            if one not in taken and reading.card not in found and _is_edit(component, one.latest, reading):
                found[reading.card] = one
    if is_in_order:
        _keep_those_in_use(old, new, found)
    return found


def _unchanged(old: Sequence[_Tracked], new: Sequence[_Reading]) -> dict[Card, _Tracked]:
    """Pair equal cards. Those before and after all the changes go first, which tells identical ones apart."""
    found: dict[Card, _Tracked] = {}
    olds, news = deque(old), deque(new)
    while olds and news and olds[0].latest.signature == news[0].signature:
        found[news.popleft().card] = olds.popleft()
    while olds and news and olds[-1].latest.signature == news[-1].signature:
        found[news.pop().card] = olds.pop()
    waiting: dict[str, deque[_Tracked]] = defaultdict(deque)
    for one in olds:
        waiting[one.latest.signature].append(one)
    for reading in news:
        if equals := waiting[reading.signature]:
            found[reading.card] = equals.popleft()
    return found


def _keep_those_in_use(old: Sequence[_Tracked], new: Sequence[_Reading], found: dict[Card, _Tracked]) -> None:
    """Keep the most recently used of identical neighbours when some of them have been removed.

    The file cannot say which ones went.
    """
    cards = {found[reading.card]: reading.card for reading in new if reading.card in found}
    for _, group in itertools.groupby(old, lambda one: one.latest.signature):
        twins = list(group)
        places = [cards[one] for one in twins if one in cards]
        if len(places) < len(twins):
            ranked = sorted(twins, key=lambda one: (one.typed_in, one.opened, one in cards), reverse=True)
            kept = set(ranked[: len(places)])
            found.update(zip(places, (one for one in twins if one in kept), strict=True))


def _edited(component: Component, old: Iterable[_Tracked], new: Iterable[_Reading]) -> dict[Card, _Tracked]:
    """Pair cards as `diff` does, but by their fields in every language, and only where `_is_edit` agrees."""

    def printed(reading: _Reading) -> Printed:
        card = reading.card
        fields = {name: as_text(typed) for name, typed in reading.content.items()}
        title = fields.get(component.title_field or "", "")
        return Printed(
            card.component, card.id, card.id_written, card.count, title, "", fields, repr(fields), ""
        )

    olds = {printed(one.latest): one for one in old}
    news = {printed(reading): reading for reading in new} if olds else {}
    pairs = ((olds[before], news[after]) for after, before in pair(olds, news).items())
    return {reading.card: one for one, reading in pairs if _is_edit(component, one.latest, reading)}


def _is_edit(component: Component, old: _Reading, new: _Reading) -> bool:
    """Tell whether a new card is an edit of an old one.

    They must have more in common than a type or a cost, which unrelated cards may share.
    """
    if (old.card.id_written and old.card.id == new.card.id) or _alike(old.title, new.title):
        return True
    names = {*old.content, *new.content} - {component.title_field or ""}
    texts = [(as_text(old.content.get(name)), as_text(new.content.get(name))) for name in names]
    if all(before == after for before, after in texts):  # it has only been renamed
        return True
    is_phrase = [len(before.split()) > 2 or (len(before) > 4 and not before.isascii()) for before, _ in texts]
    return any(_alike(*both) for both in itertools.compress(texts, is_phrase))


def _alike(old: str, new: str) -> bool:
    matcher = SequenceMatcher(None, old[:_LETTERS_COMPARED], new[:_LETTERS_COMPARED], autojunk=False)
    return old == new or matcher.ratio() >= _ALIKE
