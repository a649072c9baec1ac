"""A hand from a deck with uneven copies has the joint odds that listing every hand gives."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from pnpgen.simulate.exact import lazy_table

FIGURES = {
    "distinct(hand, 'rank')": lambda ranks, suits: len(set(ranks)),
    "largest_group(hand, 'rank')": lambda ranks, suits: max(Counter(ranks).values()),
    "total(hand, 'rank')": lambda ranks, suits: sum(ranks),
    "least(hand, 'rank')": lambda ranks, suits: min(ranks),
    "distinct(hand, 'suit')": lambda ranks, suits: len(set(suits)),
    "largest_group(hand, 'suit')": lambda ranks, suits: max(Counter(suits).values()),
}


@pytest.mark.parametrize("seed", range(8))
def test_two_figures_of_a_hand_have_the_odds_that_listing_gives(play, monkeypatch, seed):
    monkeypatch.setattr(lazy_table, "MOST_DRAWN_OUTCOMES", 1)
    chooser = random.Random(seed)
    cards = [
        {"id": f"{suit}{rank}", "rank": rank, "suit": suit, "count": chooser.choice([0, 1, 1, 1, 2, 2, 3])}
        for rank in ("0.1", "0.2", "0.3", "0.7")
        for suit in "abc"
    ]
    first, second = list(FIGURES)[seed % 4], list(FIGURES)[4 + seed // 4]
    played = play(
        "steps: [shuffle: deck, move: {from: deck, to: hand, count: 3}]\n"
        f'measures: {{both: "{first} + 10 * {second}"}}',
        components=f"deck: {{cards: {cards}}}".replace("'", ""),
    )
    deck = [(Fraction(card["rank"]), card["suit"]) for card in cards for _ in range(card["count"])]
    hands = [list(zip(*hand, strict=True)) for hand in combinations(deck, 3)]
    listed = Counter(FIGURES[first](*hand) + 10 * FIGURES[second](*hand) for hand in hands)
    assert played.result.measures["both"].shares == {
        value: Fraction(ways, len(hands)) for value, ways in listed.items()
    }
