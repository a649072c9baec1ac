"""Matching today's cards to the printed cards that they used to be."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import islice, pairwise
from typing import NamedTuple

from pnpgen.changes.word_diff import tokens
from pnpgen.graphics.description import digest
from pnpgen.model.record import Printed

_MIN_SIMILARITY = 0.5  # the share of words in common from which one card is an edit of another
_VOTES = 200  # how many shared keys are counted for each new card
_CANDIDATES = 8  # how many old cards it is then compared with


def _content(card: Printed) -> Hashable:
    return frozenset(card.fields.items())


# Cards are paired when one of these is equal, surest first; None pairs nothing. An unchanged card comes
# before an equal id, so that renumbering cards reprints none of them.
_KEYS: tuple[Callable[[Printed], Hashable], ...] = (
    lambda card: (card.id, card.look, _content(card)) if card.id_written else None,
    lambda card: (card.look, _content(card), card.count),
    lambda card: (card.look, _content(card)),
    lambda card: card.id if card.id_written else None,
    lambda card: (_content(card), card.count),
    _content,
    lambda card: None if card.id_written else card.look,
)


def pair(old: Iterable[Printed], new: Iterable[Printed]) -> dict[Printed, Printed]:
    """Match each new card to the old card that it was, if there is one. All are of one component."""
    # An order of their own keeps the order in the file from deciding anything.
    before, after = (dict.fromkeys(sorted(cards, key=_order)) for cards in (old, new))
    pairs = {}
    for key in _KEYS:
        waiting: dict[Hashable, deque[Printed]] = defaultdict(deque)
        for card in before:
            if (value := key(card)) is not None:
                waiting[value].append(card)
        for card in list(after):
            if queue := waiting.get(key(card)):
                pairs[card] = queue.popleft()
                del before[pairs[card]], after[card]
    if before and after and not all(card.id_written for card in (*before, *after)):
        pairs |= _FuzzyMatcher(before, after).pairs()
    return pairs


def _order(card: Printed) -> tuple[object, ...]:
    return sorted(card.fields.items()), card.count, card.look, card.id


class _Features(NamedTuple):
    words: set[str]
    with_bigrams: set[str]
    """The words, with the title's pairs of letters, which outlast a change in its spelling."""
    strong_keys: set[str]
    """The title, and all the fields but one. To share any of these is enough."""
    keys: set[str]
    """What a card is indexed by: all of the above, and each pair of words."""


class _FuzzyMatcher:
    """Pairs edited cards. Each is compared only with the few that share most of its rarest keys."""

    def __init__(self, old: Collection[Printed], new: Collection[Printed]) -> None:
        self._new = new
        self._features = {card: _features(card) for card in (*old, *new)}
        self._index: dict[str, dict[Printed, None]] = defaultdict(dict)
        for card in old:
            for key in self._features[card].keys:
                self._index[key][card] = None

    def pairs(self) -> dict[Printed, Printed]:
        """Match new cards to old ones, the surest first. A card whose best match is taken looks again."""
        pairs, taken = {}, set[Printed]()
        matches = {card: self._best(card) for card in self._new}
        for card, (_, best) in sorted(matches.items(), key=lambda found: -found[1][0]):
            match = self._best(card)[1] if best in taken else best
            if match:
                pairs[card] = match
                taken.add(match)
                for key in self._features[match].keys:
                    del self._index[key][match]
        return pairs

    def _best(self, card: Printed) -> tuple[float, Printed | None]:
        shared = ((len(cards), key) for key in self._features[card].keys if (cards := self._index.get(key)))
        votes, left = Counter[Printed](), _VOTES
        for count, key in sorted(shared):
            votes.update(islice(self._index[key], left))
            left -= count
            if left <= 0:
                break
        scores = ((self._score(card, other), other) for other, _ in votes.most_common(_CANDIDATES))
        score, match = max(scores, key=lambda scored: scored[0], default=(0.0, None))
        return (score, match) if score >= _MIN_SIMILARITY else (0.0, None)

    def _score(self, card: Printed, other: Printed) -> float:
        if card.id_written and other.id_written:
            return 0.0
        mine, theirs = self._features[card], self._features[other]
        alike = max(
            _similarity(mine.words, theirs.words), _similarity(mine.with_bigrams, theirs.with_bigrams)
        )
        return alike + _MIN_SIMILARITY * min(len(mine.strong_keys & theirs.strong_keys), 2)


def _similarity(mine: set[str], theirs: set[str]) -> float:
    return 2 * len(mine & theirs) / max(len(mine) + len(theirs), 1)


def _features(card: Printed) -> _Features:
    texts = (card.fields[name].casefold() for name in sorted(card.fields))
    tokenised = [word for text in texts for word in tokens(text) if word.isalnum()]
    fields = [f"{name}={text}" for name, text in sorted(card.fields.items())]
    words = {*tokenised, *fields}
    title = card.title or ("".join(card.fields.values())[:60] if len(fields) == 1 else "")
    with_bigrams = words | {f"~{first}{second}" for first, second in pairwise(f" {title.casefold()} ")}
    # A sum of hashes stands for a set of fields, so that leaving each one out takes linear time.
    hashes = [int(digest(field), 16) for field in fields]
    total = sum(hashes)
    strong_keys = {f"\0{total - one}" for one in (*hashes, 0) if total != one}
    strong_keys |= {f"#{card.title}"} if card.title else set()
    return _Features(
        words, with_bigrams, strong_keys, {*with_bigrams, *strong_keys, *map(" ".join, pairwise(tokenised))}
    )
