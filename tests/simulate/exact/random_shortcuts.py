"""Invents short setups that each lean on one shortcut of the search, as long random ones seldom do."""

import random
from collections import Counter
from itertools import product

from tests.simulate.exact.random_setups import WORDS, Inventor

HAND_WORDS = WORDS | {
    "PILE": ["deck", "hand[0]", "hand[0]", "hand[1]"],
    "CARD": ["top(PILE)", "bottom(PILE)", "first"],
    "SOME": ["hand[0]", "hand[0]", "hand[1]", "top(deck, 2)"],
    "FIGURE": ["total(SOME, 'cost')", "total(SOME, 'weight')", "distinct(SOME, 'suit')", "PAIR"],
    "NUMBER": ["FIGURE", "CARD.cost", "count(PILE, suit='sun')", "total(PILE, 'cost')"],
    "WHERE": [{"suit": "sun"}, {"cost": 2}, "cost > 0"],
}
GATHER = {"move": {"from": "hand[0]", "to": "deck"}}
HAND_STEPS = [
    {"shuffle": "PILE"},
    [GATHER, {"shuffle": "deck"}, {"move": {"from": "deck", "to": "hand[0]", "count": 2}}],
    [GATHER, {"move": {"from": "deck", "to": "hand[0]", "where": "WHERE"}}],
    [{"move": {"from": "hand[1]", "to": "hand[0]"}}, {"shuffle": "hand[0]"}],
    [{"move": {"from": "hand[0]", "to": "deck", "count": 1}}, {"shuffle": "deck"}],
    {"move": {"from": "PILE", "to": "PILE", "where": "WHERE"}},
    {"move": {"from": "PILE", "to": "PILE", "count": 1}},
    [{"let": {"first": "top(PILE)"}}, {"shuffle": "PILE"}],
    {
        "for_each": "EACH",
        "steps": [
            {"if": "count(hand[EACH], cost=2) > 0", "then": [{"let": {"n": "n + 10"}}]},
            {"if": "count(hand[EACH], suit='sun') > 0", "then": [{"let": {"n": "n + 100"}}]},
        ],
    },
]
ORDER_WORDS = WORDS | {
    "PILE": ["hand[0]", "hand[1]", "hand[0]", "hand[1]", "hand[luck - 1]", "slot"],
    "CARD": ["top(PILE)", "bottom(PILE)"],
    "TEST": ["luck == 1", "luck == 1", "CARD.cost == 2"],
}
REORDERINGS = [
    {"move": {"from": "hand[0]", "to": "hand[0]", "count": 1, "put": "bottom"}},
    {"move": {"from": "hand[1]", "to": "hand[1]", "count": 1, "take": "bottom"}},
    {"move": {"from": "PILE", "to": "PILE", "count": 1}},
    {"move": {"from": "PILE", "to": "PILE", "where": {"suit": "sun"}, "put": "bottom"}},
    {"move": {"card": "CARD", "to": "PILE"}},
    {"let": {"slot": "PILE"}},
    {"shuffle": "PILE"},
    {"shuffle": "hand"},
]
CUT_AND_GATHER = [
    {"split": {"from": "hand[0]", "to": "cuts", "piles": "luck"}},
    {"move": {"from": "cuts", "to": "hand[0]"}},
]
RANK_WEIGHTS = [(0, 0.2, 0.5), (-2, 0.25, 0.2), (3, -0.1, -2), (0.7, -0.5, 0.1), (1, -1, 2)]
"""Some are below zero, so that a total can fall, and some differ by halves, quarters and fifths."""
PATTERN_WORDS = {
    "HELD": ["hand[0]", "hand[0]", "hand[0]", "hand[0]", "hand[1]", "hand"],
    "GROUPED": ["distinct", "largest_group"],
    "SUMMED": ["total", "total", "least", "greatest"],
    "FIGURE": ["GROUPED(HELD, 'cost')", "GROUPED(HELD, 'suit')", "SUMMED(HELD, 'weight')"],
}
DICE_WORDS = {
    "DIE": ["one", "two", "three", "four"],
    "TEST": ["DIE + DIE > 2", "DIE <= DIE", "DIE > 1", "DIE + players < 5"],
}


def random_hand_setup(seed):
    """Return a setup that asks for a hand's total or the like, and then moves or shuffles its cards."""
    inventor = Inventor(seed, HAND_WORDS, HAND_STEPS)
    steps = [
        {"shuffle": "deck"},
        {"deal": {"from": "deck", "to": "hand", "count": "2 - player"}},
        {"let": {"first": "top(deck)", "n": "FIGURE"}},
        *["STEP"] * inventor.choice([1, 2]),
    ]
    measures = {"number": {"value": "n + 1000 * NUMBER"}}
    hazards = {"test": {"that": "first == top(deck) or n > NUMBER"}}
    setup = {"options": {}, "steps": steps, "measures": measures, "hazards": hazards}
    return inventor.fill(setup) | {"routine": []}


def random_order_setup(seed):
    """Return a setup that may reorder some piles of a group, shuffles one, and then looks at their order."""
    inventor = Inventor(seed, ORDER_WORDS, REORDERINGS)
    steps = [
        *inventor.choice([[], [], [{"shuffle": "deck"}]]),
        {"deal": {"from": "deck", "to": "hand", "count": "3 - player"}},
        {"let": {"slot": "hand[1]"}},
        {"roll": "luck", "sides": 2},
        {"if": "TEST", "then": CUT_AND_GATHER},
        {"if": "TEST", "then": ["STEP", inventor.choice(REORDERINGS[:2])]},
        *["STEP"] * inventor.choice([0, 1]),
        {"shuffle": "PILE"},
        *["STEP"] * inventor.choice([0, 0, 1]),
    ]
    measures = {
        "number": {"value": "top(hand[0]).cost + 10 * top(hand[1]).cost"},
        "was_cut": {"value": "any(part in cuts, count(part) == 0)"},
    }
    hazards = {"test": {"that": "CARD.suit == CARD.suit"}}
    setup = {"options": {}, "steps": steps, "measures": measures, "hazards": hazards}
    return inventor.fill(setup) | {"routine": []}


def random_pattern_setup(seed):
    """Return a setup that asks several things at once of the ranks and suits in a hand or two."""
    inventor = Inventor(seed, PATTERN_WORDS, [])
    steps = [
        {"shuffle": "deck"},
        {
            "deal": {
                "from": "deck",
                "to": "hand",
                "count": inventor.choice([2, "3 - player", "3 - 2 * player"]),
            }
        },
    ]
    measures = {
        "both": {"value": "GROUPED(hand[0], 'cost') + 10 * GROUPED(hand[0], 'suit')"},
        "sum": {"value": "total(hand[0], 'weight') + 100 * FIGURE"},
        "given": {"value": "FIGURE + 10 * FIGURE", "given": "GROUPED(HELD, 'suit') > 1"},
    }
    hazards = {"test": {"that": "SUMMED(HELD, 'weight') >= SUMMED(HELD, 'weight')"}}
    setup = {"options": {}, "steps": steps, "measures": measures, "hazards": hazards}
    return inventor.fill(setup) | {"routine": []}


def random_ranks_and_suits(seed):
    """Return a deck of three ranks in two suits, in which a card has no copies, or one, or several."""
    chooser, grid = random.Random(f"ranks {seed}"), list(product(range(3), ["sun", "moon"]))
    copies = Counter(chooser.sample(grid, 4))
    copies.update(chooser.choices(list(copies), k=chooser.choice([1, 1, 2])))
    weights = chooser.sample(chooser.choice(RANK_WEIGHTS), 3)
    return {
        "deck": [
            {"id": f"{suit}{rank}", "cost": rank, "suit": suit, "weight": weights[rank]}
            | {"count": copies[rank, suit]}
            for rank, suit in grid
        ]
    }


def random_dice_setup(seed):
    """Return a setup whose failing steps and measures share some of their rolls, directly or in a chain."""
    inventor = Inventor(seed, DICE_WORDS, [{"require": {"that": "TEST"}}])
    steps = [*({"roll": die, "sides": 2} for die in DICE_WORDS["DIE"]), *["STEP"] * 3]
    measures = {die: {"value": die} for die in DICE_WORDS["DIE"]}
    setup = {"options": {}, "steps": steps, "measures": measures, "hazards": {"test": {"that": "TEST"}}}
    return inventor.fill(setup) | {"routine": []}
