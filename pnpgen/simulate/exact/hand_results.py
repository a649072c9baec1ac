"""What is asked of a few hands, and two ways to keep the answers while the cards are dealt out.

Sums are *packed*: the count of deals is a polynomial in them, held in one long integer with a slot for each
power. Any other term is *loose*: deals are counted apart for each of its results so far.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import gcd, lcm
from typing import Any, NamedTuple

from pnpgen.simulate.play.aggregates import SUM, Aggregate

_MOST_PACKED_BITS = 4_000_000


class Hand(NamedTuple):
    """So many cards drawn from one pool, and the terms that they count towards."""

    pool: int
    size: int
    terms: tuple[int, ...]


class Batch(NamedTuple):
    """Cards of one pool, and their answer for each term. An answer of None is passed over."""

    pool: int
    copies: int
    answers: tuple[Any, ...]


class HandTerm(NamedTuple):
    """One question. Two of one `result` stand side by side, and the second is added times its `sign`.

    Given `known`, the deals in which it is greater may be left out.
    """

    aggregate: Aggregate
    query: Any
    """The query's name, which is equal for terms that ask the same of a card."""
    result: int
    sign: int
    known: Any


class HandDeal(NamedTuple):
    hands: tuple[Hand, ...]
    batches: tuple[Batch, ...]
    terms: tuple[HandTerm, ...]


class PackedSum(NamedTuple):
    """A result as one digit of a slot's number: it is `base` plus the digit times `unit`."""

    result: int
    digits: dict[int, dict[Any, int]]
    """For each of its terms, what a card with each answer adds to the digit."""
    unit: Any
    base: Any
    radix: int
    place: int


def packed_sums(deal: HandDeal, slot_bits: int) -> list[PackedSum]:
    """Pack the sums whose values lie close enough together to have a slot each."""
    packed, place = [], 1
    for result, numbered in groupby(enumerate(deal.terms), lambda pair: pair[1].result):
        signs = {number: term.sign for number, term in numbered if term.aggregate is SUM}
        answers = {term: {batch.answers[term] for batch in deal.batches} - {None} for term in signs}
        if not (signs and all(answers.values())):
            continue
        least = {term: min(signs[term] * one for one in answers[term]) for term in signs}
        above = {term: {one: signs[term] * one - least[term] for one in answers[term]} for term in signs}
        amounts = [amount for term in signs for amount in above[term].values()]
        scale = lcm(*(amount.denominator for amount in amounts))
        steps = gcd(*(int(amount * scale) for amount in amounts)) or 1
        unit = steps if scale == 1 else Fraction(steps, scale)
        digits = {term: {one: amount // unit for one, amount in above[term].items()} for term in signs}
        cards = {term: sum(hand.size for hand in deal.hands if term in hand.terms) for term in signs}
        radix = 1 + sum(cards[term] * max(digits[term].values()) for term in signs)
        if place * radix * slot_bits <= _MOST_PACKED_BITS:
            base = sum(cards[term] * least[term] for term in signs)
            packed.append(PackedSum(result, digits, unit, base, radix, place))
            place *= radix
    return packed


def grouped_fields(deal: HandDeal) -> list[tuple[list[int], set[int]]]:
    """List the terms and the values' numbers of each field that cards are grouped by.

    The field with the most values comes first.
    """
    fields: dict[Any, tuple[list[int], set[int]]] = {}
    for number, term in enumerate(deal.terms):
        if term.aggregate.copies_counted:
            terms, values = fields.setdefault(term.query, ([], set()))
            terms.append(number)
            values |= {batch.answers[number] for batch in deal.batches} - {None}
    return sorted(fields.values(), key=lambda field: -len(field[1]))


Answers = tuple[int, ...]
Partial = tuple[Any, tuple[tuple[Any, int], ...]]
"""A loose term's result so far, and the copies held of each answer that later batches also give."""


def add_copies(term: HandTerm, partial: Partial, answer: Any, copies: int, last: bool) -> Partial | None:
    """Add some copies of a batch to a term's result. Returns None if it then exceeds its known value."""
    aggregate, (result, waiting) = term.aggregate, partial
    if answer is None:
        return partial
    if not aggregate.copies_counted:
        result = aggregate.fold(result, answer, copies) if copies else result
    else:
        held = dict(waiting)
        copies = int(min(copies + held.pop(answer, 0), aggregate.copies_counted))
        if copies and last:
            result = aggregate.fold(result, answer, copies)
        elif copies:
            held[answer] = copies
        waiting = tuple(sorted(held.items()))
    if term.known is not None:
        least = result
        for pair in waiting:
            least = aggregate.fold(least, *pair)
        if least > term.known:
            return None
    return result, waiting


def interchangeable(later: Sequence[Batch], terms: Sequence[int], answers: set[int]) -> list[Answers]:
    """Find sets of answers to some terms that the later batches treat alike, such as a deck's suits."""
    futures: dict[int, Counter[Any]] = {answer: Counter() for answer in sorted(answers)}
    for pool, copies, given in later:
        for answer in answers.intersection(given[term] for term in terms):
            others = tuple(one is None if term in terms else one for term, one in enumerate(given))
            futures[answer][pool, copies, others] += 1
    alike: dict[Any, list[int]] = {}
    for answer, future in futures.items():
        alike.setdefault(frozenset(future.items()), []).append(answer)
    return [tuple(some) for future, some in alike.items() if future and len(some) > 1]


@lru_cache(maxsize=4096)
def sorted_among(partials: tuple[Partial, ...], answers: Answers) -> list[Partial]:
    """Return one form for all the results of some terms that differ only by a swap of these answers."""
    held = [dict(waiting) for _, waiting in partials]
    columns = sorted([one.pop(answer, 0) for one in held] for answer in answers)
    for answer, column in zip(answers, columns, strict=True):
        for one, copies in zip(held, column, strict=True):
            if copies:
                one[answer] = copies
    return [(result, tuple(sorted(one.items()))) for (result, _), one in zip(partials, held, strict=True)]
