"""`suggest` against trying every small change, on seeded random games. Set PNPGEN_GAMES to try more."""

import json
import os
import random
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from pnpgen.advice.suggest.advising import suggest
from pnpgen.advice.suggest.simplex import Inequality, Infeasible, smallest_change
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.rules import check_rules
from pnpgen.simulate import check_setups
from pnpgen.simulate.play.costs import Meter

REACH = 3
GAMES = int(os.environ.get("PNPGEN_GAMES", "30"))


def random_game(seed):
    pick = random.Random(seed)
    number, one = pick.randint, pick.choice
    suits = ["sun", "moon", one(["sun", "moon", "comet"]), one(["sun", "moon", "comet"])]
    pick.shuffle(suits)
    deck = [
        {
            "id": name,
            "suit": suit,
            "cost": number(1, 3),
            "count": one([0, 1, 1, 2, 2, 3]),
            "pay": one(["", "coin"]),
        }
        for name, suit in zip("abcd", suits, strict=True)
    ]
    size = sum(card["count"] for card in deck)
    rules = [
        {"count": max(1, size + number(-1, 2))},
        {"count": {"max": size + number(0, 2)}},
        {"by": "suit", "count": {"sun": f"{number(0, 2)}-3", "moon": {"min": number(1, 3)}, "comet": "0-2"}},
        {"by": "suit", "count": f"{number(1, 2)}-{number(2, 4)}"},
        {"where": f"cost >= {number(2, 3)}", "count": number(1, 3)},
        {"where": "count >= 2", "count": {"max": number(2, 4)}},
        {"where": {"suit": "sun"}, "unique": one(["id", "cost"])},
        {"every": one(["count <= 2", "count != 2", "count * cost <= 6"])},
        {"field": "pay", "refers_to": "coins", "one_to_one": one([True, False])},
    ]
    conditions = [
        "count(hand[0], suit='sun') < 2",
        "count(hand, suit='moon') >= 1",
        "count(hand[0], id='a') == 0",
        f"total(hand[0], 'cost') <= {number(2, 4)}",
        "distinct(hand[0], 'suit') == 2",
        "top(deck).cost > 1",
        "deck['b'].cost > 0",
        "top(deck).suit != 'sun'",
        "bottom(hand[0]).count < 3",
        f"count(deck) >= count(coins) + {number(0, 1)}",
    ]
    steps = [
        *pick.sample(
            [
                {"move": {"from": "deck", "to": "box", "where": {"suit": "moon"}, "count": number(1, 2)}},
                {"move": {"from": "deck", "to": "box", "count": 1}},
                {"move": {"from": "deck", "to": "box", "where": "cost == 3"}},
                {"deal": {"from": "coins", "to": "purse"}},
            ],
            number(0, 2),
        ),
        *[{"shuffle": "deck"}] * (pick.random() < 0.7),
        {"deal": {"from": "deck", "to": "hand", "count": number(1, 2)}},
        *[{"require": {"that": one(conditions)}}] * (pick.random() < 0.5),
    ]
    hazards = {"risk": {"that": f"not ({one(conditions[:5])})", "limit": f"{one([10, 30, 50])}%"}}
    return {
        "components": {"deck": {"cards": deck}, "coins": {"cards": [{"id": "coin", "count": number(1, 3)}]}},
        "rules": [{"of": "deck", **rule} for rule in pick.sample(rules, number(0, 3))],
        "setups": {"usual": {"players": "1-2", "steps": steps, "hazards": one([hazards, {}])}},
    }


def passes(game, changes):
    """Whether the checks pass with these changes, which are made in the loaded cards and then undone."""
    if any(card.count + change < 0 for card, change in changes.items()):
        return False
    for card, change in changes.items():
        card.count += change
    check_rules(game, report := Report())
    if report.ok:
        check_setups(game, report)
    for card, change in changes.items():
        card.count -= change
    return report.ok


def fewest(game, most):
    cards = [card for component in game.components.values() for card in component.cards]
    vectors = sorted(product(range(-most, most + 1), repeat=len(cards)), key=lambda v: sum(map(abs, v)))
    for vector in vectors:
        if (size := sum(map(abs, vector))) <= most and passes(game, dict(zip(cards, vector, strict=True))):
            return size
    return None


def ways(suggestion):
    """Every deck that a suggestion's words allow."""
    for picks in product(
        *(combinations_with_replacement(c.cards, abs(c.copies)) for c in suggestion.choices)
    ):
        changes, allowed = Counter(), True
        for choice, cards in zip(suggestion.choices, picks, strict=True):
            for card in cards:
                changes[card] += 1 if choice.copies > 0 else -1
                allowed &= 0 <= card.count + changes[card] <= (choice.cap or 99)
        if allowed:
            yield changes


@pytest.mark.parametrize("seed", range(GAMES))
def test_no_smaller_change_passes_than_is_claimed(project, seed):
    project.write("game.yaml", json.dumps(random_game(seed), indent=1))
    game, report = load_game("game.yaml", Report()), Report()
    advice = suggest(game, report, budget=150_000)
    assert bool(advice.problems) != passes(game, {})
    for suggestion in advice.suggestions:
        assert passes(game, {card: count - card.count for card, count in suggestion.copies.items()})
        assert all(passes(game, changes) for changes in ways(suggestion))
        assert suggestion.size == sum(abs(count - card.count) for card, count in suggestion.copies.items())
        assert suggestion.minimal == (suggestion.size == advice.least)
    if advice.least:
        assert fewest(game, min(advice.least - 1, REACH)) is None
    elif advice.conflict and advice.conflict.proved:
        assert fewest(game, REACH) is None
    assert report.ok == bool(advice.suggestions or not advice.problems)
    if not report.ok and not any(error.code in ("count", "every") for error in report.errors):
        assert fewest(game, REACH) is None


@pytest.mark.parametrize("seed", range(25))
def test_the_simplex_method_is_no_worse_than_any_point_of_a_fine_grid(seed):
    pick = random.Random(seed)
    rows = [
        Inequality({v: pick.choice([-2, -1, 1, 2]) for v in pick.sample(range(3), 2)}, pick.randint(-2, 2))
        for _ in range(4)
    ]
    grid = (dict(enumerate(point)) for point in product([n / 2 for n in range(-8, 9)], repeat=3))
    sizes = [sum(map(abs, p.values())) for p in grid if all(row.total(p) >= row.least for row in rows)]
    meter = Meter()
    meter.allowed = 10**6
    try:
        change = smallest_change(rows, meter)
    except Infeasible as found:
        assert not sizes
        with pytest.raises(Infeasible):
            smallest_change(found.rows, meter)
    else:
        assert all(row.total(change) >= row.least for row in rows)
        assert sum(map(abs, change.values())) <= min(sizes, default=99)
