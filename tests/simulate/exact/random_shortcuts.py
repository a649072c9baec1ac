"""Invents short setups that each lean on one shortcut of the search, as long random ones seldom do."""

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


def random_dice_setup(seed):
    """Return a setup whose failing steps and measures share some of their rolls, directly or in a chain."""
    inventor = Inventor(seed, DICE_WORDS, [{"require": {"that": "TEST"}}])
    steps = [*({"roll": die, "sides": 2} for die in DICE_WORDS["DIE"]), *["STEP"] * 3]
    measures = {die: {"value": die} for die in DICE_WORDS["DIE"]}
    setup = {"options": {}, "steps": steps, "measures": measures, "hazards": {"test": {"that": "TEST"}}}
    return inventor.fill(setup) | {"routine": []}
