"""The joint odds of totals, distinct values and the like in a few hands, without listing the hands.

Cards that give the same answers form a *batch*. The batches are dealt out one after another, and deals that
agree in every result so far are counted together, so it never matters which of two ranks made a pair.
"""

from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from itertools import product
from math import comb, prod
from typing import Any, NamedTuple

from pnpgen.simulate.exact.hand_results import (
    Answers,
    Batch,
    HandDeal,
    HandTerm,
    Partial,
    add_copies,
    grouped_fields,
    interchangeable,
    packed_sums,
    sorted_among,
)
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.costs import Meter, SearchTooLarge

_MOST_SPLITS = 50_000
_MOST_COUNTS = 1_000_000


class Odds(NamedTuple):
    """Of `total` deals, how many give each value of the last result, by the values of the others."""

    ways: dict[tuple[Any, ...], dict[Any, int]]
    total: int


class HandOdds:
    """Remembers each deal's odds, or how far the count had come when its budget ran out."""

    def __init__(self) -> None:
        self._bounded: dict[HandDeal, tuple[HandTerm, ...]] = {}
        self._finished: dict[HandDeal, Odds] = {}
        self._running: dict[HandDeal, Generator[int, None, Odds]] = {}

    def of(self, deal: HandDeal, meter: Meter) -> Odds:
        """Return a deal's odds, going on with any count that was stopped.

        Once a term is asked about with a greater known value than before, all its values are counted.
        """
        plain = deal._replace(terms=tuple(term._replace(known=None) for term in deal.terms))
        pairs = zip(self._bounded.get(plain, deal.terms), deal.terms, strict=True)
        self._bounded[plain] = tuple(
            old if None not in (old.known, new.known) and new.known <= old.known else old._replace(known=None)
            for old, new in pairs
        )
        deal = deal._replace(terms=self._bounded[plain])
        while (odds := self._finished.get(deal)) is None:
            if (counting := self._running.get(deal)) is None:
                counting = self._running[deal] = _Count(deal).run()
            try:
                while True:
                    meter.check()
                    meter.spent += next(counting)
            except StopIteration as end:
                self._finished[deal] = end.value
                del self._running[deal]
            except SearchTooLarge:
                del self._running[deal]
                raise
        return odds


def _arrangements(cards: int, taken: Sequence[int]) -> int:
    ways = 1
    for size in taken:
        ways, cards = ways * comb(cards, size), cards - size
    return ways


class _Count:
    """Counts deals by the cards that each hand still lacks, and then by the state of the loose terms."""

    def __init__(self, deal: HandDeal) -> None:
        self._hands, batches, self._terms = deal
        self._fields = grouped_fields(deal)
        # Batches of one value go side by side, by the field that has the most values first, so that few wait.
        self._batches = sorted(
            batches, key=lambda batch: [max(batch.answers[t] or 0 for t in some) for some, _ in self._fields]
        )
        self._undealt: Counter[int] = Counter()
        for batch in batches:
            self._undealt[batch.pool] += batch.copies
        self._total = prod(
            _arrangements(size, [hand.size for hand in self._hands if hand.pool == pool])
            for pool, size in self._undealt.items()
        )
        self._slot_bytes = self._total.bit_length() // 8 + 1
        self._packed = packed_sums(deal, 8 * self._slot_bytes)
        packed = {term for one in self._packed for term in one.digits}
        self._loose = [term for term in range(len(self._terms)) if term not in packed]
        self._last_batch = {
            (term, batch.answers[term]): at for at, batch in enumerate(self._batches) for term in self._loose
        }
        start = tuple((self._terms[term].aggregate.start, ()) for term in self._loose)
        self._states: dict[tuple[Partial, ...], int] = {start: 0}
        """Each state's number, which is far quicker to look up than the state."""
        self._counts = {tuple(hand.size for hand in self._hands): {0: 1}}

    def run(self) -> Generator[int, None, Odds]:
        """Count the deals and return their odds, yielding the number of steps taken as it goes."""
        for at in range(len(self._batches)):
            yield from self._deal_out(at)
            if sum(map(len, self._counts.values())) > _MOST_COUNTS:
                raise SearchTooLarge
        odds, states, size = Odds({}, self._total), list(self._states), self._slot_bytes
        for state, count in self._counts.get((0,) * len(self._hands), {}).items():
            values: dict[int, Any] = {}
            for term, (value, _) in zip(self._loose, states[state], strict=True):
                values.setdefault(self._terms[term].result, value)
            data = count.to_bytes(count.bit_length() // 8 + 1, "little")
            for slot, start in enumerate(range(0, len(data), size)):
                if ways := int.from_bytes(data[start : start + size], "little"):
                    values |= {s.result: s.base + slot // s.place % s.radix * s.unit for s in self._packed}
                    *others, final = (values[result] for result in range(len(values)))
                    odds.ways.setdefault(tuple(others), {})[final] = ways
            yield 2 + len(data) // size
        return odds

    def _deal_out(self, at: int) -> Iterator[int]:
        """Share one batch among the hands in every way."""
        batch, loose = self._batches[at], self._loose
        self._undealt[batch.pool] -= batch.copies
        swaps = [
            (terms, some)
            for terms, values in self._fields[1:]  # the first field's values come one after another
            for some in interchangeable(self._batches[at + 1 :], terms, values)
        ]
        yield len(self._fields[1:]) * (len(self._batches) - at)
        before, states = self._counts, list(self._states)
        self._counts, self._states = {}, {}
        memos: dict[tuple[int, ...], dict[int, int | None]] = {}
        for lacking, counts in before.items():
            bits = sum(map(int.bit_length, counts.values()))
            splits = yield from self._splits(batch, lacking)
            for taken in splits:
                gained = [0] * len(self._terms)
                for hand, size in zip(self._hands, taken, strict=True):
                    for term in hand.terms:
                        gained[term] += size
                memo = memos.setdefault(tuple(gained[term] for term in loose), {})
                unseen = sorted(counts.keys() - memo.keys())
                for old in unseen:
                    memo[old] = self._next_state(states[old], at, gained, swaps)
                ways, shift = _arrangements(batch.copies, taken), self._shift(batch, gained)
                after = self._counts.setdefault(tuple(map(int.__sub__, lacking, taken)), {})
                for old, count in counts.items():
                    if (new := memo[old]) is not None:
                        after[new] = after.get(new, 0) + (count * ways << shift)
                yield (
                    3
                    + len(counts) // costs.EVALUATED
                    + len(unseen) * (len(loose) + len(swaps))
                    + bits // costs.BITS_ADDED
                    + ways.bit_length() // costs.BITS_MULTIPLIED
                )

    def _splits(self, batch: Batch, lacking: tuple[int, ...]) -> Generator[int, None, list[tuple[int, ...]]]:
        """List the numbers of a batch's cards that the hands can take, and still be filled from the rest."""
        room = [
            left if hand.pool == batch.pool else 0 for hand, left in zip(self._hands, lacking, strict=True)
        ]
        sizes = [range(min(left, batch.copies) + 1) for left in room]
        if (splits := prod(map(len, sizes))) > _MOST_SPLITS:
            raise SearchTooLarge
        yield 3 + splits // costs.EVALUATED
        fewest = sum(room) - self._undealt[batch.pool]
        return [taken for taken in product(*sizes) if fewest <= sum(taken) <= batch.copies]

    def _shift(self, batch: Batch, gained: list[int]) -> int:
        """Return how many bits a count moves along its slots, for the cards that each term has gained."""
        slots = sum(
            gained[term] * digits[batch.answers[term]] * one.place
            for one in self._packed
            for term, digits in one.digits.items()
            if gained[term]
        )
        return 8 * self._slot_bytes * slots

    def _next_state(
        self, state: tuple[Partial, ...], at: int, gained: list[int], swaps: list[tuple[list[int], Answers]]
    ) -> int | None:
        """Return the number of the next state, or None if a term then exceeds its known value."""
        answers, partials = self._batches[at].answers, dict[int, Partial]()
        for number, partial in zip(self._loose, state, strict=True):
            term, last = self._terms[number], self._last_batch[number, answers[number]] == at
            if (added := add_copies(term, partial, answers[number], gained[number], last)) is None:
                return None
            if number and self._terms[number - 1].result == term.result:  # only the sum of the two is kept
                first, waiting = partials[number - 1]
                partials[number - 1] = first + term.sign * added[0], waiting
                added = 0, added[1]
            partials[number] = added
        for terms, values in swaps:
            swapped = sorted_among(tuple([partials[term] for term in terms]), values)
            partials.update(zip(terms, swapped, strict=True))
        return self._states.setdefault(tuple(partials.values()), len(self._states))
