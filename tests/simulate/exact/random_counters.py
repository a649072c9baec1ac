"""Invents setups whose loops have no bound, with counters that start high, are reset or hold decimals.

They shuffle few cards, so that brute force can follow each loop for many rounds.
"""

from tests.simulate.exact.random_setups import MOSTLY_ONE, WORDS, Inventor

COUNTER_WORDS = WORDS | {
    "COUNTER": ["tries", "tries", "tries", "score"],
    "BOUND": ["1", "2", "3", "0.3", "2.5", "40", "41", "52", "size", "players"],
    "TEST": [
        "COUNTER > BOUND",
        "COUNTER >= BOUND",
        "COUNTER <= BOUND",
        "BOUND < COUNTER",
        "COUNTER != BOUND",
        "COUNTER == BOUND",
        "players == 2",
        "players == 3",
        "luck == 1",
        "luck > 1",
        "top(coins).cost == 1",
        "gold[0] * 3 >= 1",
        "(TEST or TEST)",
    ],
    "NUMBER": [
        "COUNTER",
        "COUNTER",
        "min(COUNTER, BOUND)",
        "min(BOUND, COUNTER) / 3",
        "gold[0]",
        "luck * 0.1 + total(spare, 'weight')",
        "1 / (luck - 1)",
    ],
}
RISES = [
    {"let": {"tries": "tries + RISE"}},
    {"let": {"tries": "RISE + tries"}},
    {"let": {"score": "score + RISE"}},
]
AGAIN = {"pick": "n", "in": MOSTLY_ONE[:6], "random": True}
LOOPS = [
    [{"let": {"n": 0}}, {"repeat_until": "n > 0", "steps": [AGAIN, RISES[0]]}],
    [AGAIN, {"repeat_until": "n > 0", "steps": [RISES[1], AGAIN]}],
    [{"let": {"n": 0}}, {"repeat_until": "n > 0 or TEST", "steps": [RISES[0], AGAIN, RISES[2]]}],
    [{"let": {"n": 0}}, {"repeat_until": "n > 0", "steps": ["STEP", AGAIN, RISES[0]]}],
    [{"let": {"n": 1}}, {"repeat_until": "n > 1 and TEST", "steps": [{"roll": "n", "sides": 4}, RISES[0]]}],
    [{"repeat_until": "top(coins).cost == 5 or count(coins) < 2", "steps": [{"shuffle": "coins"}, RISES[0]]}],
]
RESETS = [{"let": {"tries": "START"}}, {"if": "luck == 2", "then": [{"let": {"tries": "START"}}]}]
COUNTER_STEPS = [
    *RISES,
    {"let": {"tries": "START"}},
    {"let": {"score": "START"}},
    {"let": {"tries": "min(tries, BOUND)"}},
    {"let": {"tries": "tries - 2"}},
    {"let": {"score": "tries"}},
    {"let": {"gold[0]": "luck / 3"}},
    {"let": {"gold[0]": "gold[0] + 0.1"}},
    {"pick": "tries", "in": [0, 0.1, 45], "random": True},
    {"roll": "luck", "sides": 3},
    {"shuffle": "coins"},
    {"move": {"from": "deck", "to": "spare", "count": 1}},
    {"require": {"that": "TEST or TEST"}},
    {"if": "TEST", "then": [{"let": {"tries": "START"}}]},
    {"if": "TEST", "then": "STEPS", "else": "STEPS"},
    {"if": "luck == 1", "then": LOOPS[1]},
    {"repeat": 2, "steps": "STEPS"},
    {"for_each": "EACH", "steps": "STEPS"},
    {"do": "routine"},
]


def random_counting_setup(seed):
    inventor = Inventor(seed, COUNTER_WORDS, COUNTER_STEPS)
    choice = inventor.choice
    steps = [
        {"let": {"tries": "START", "score": choice(["0", "START"]), "gold[0]": 0}},
        {"move": {"from": "deck", "to": "spare", "count": 1}},
        {"roll": "luck", "sides": 2},
        *choice([[], [{"if": "TEST", "then": [{"let": {"tries": "START"}}]}]]),
        *["STEP"] * choice([0, 1, 2]),
        *choice(LOOPS),
        *["STEP"] * choice([0, 0, 1]),
    ]
    measures = {
        "number": {"value": "NUMBER"},
        "tries": {"value": "tries"},
        "given": {"value": "NUMBER", "given": "TEST"},
    }
    setup = {"options": {"size": choice([2, 0.3, 45])}, "steps": steps, "measures": measures}
    return inventor.fill({**setup, "hazards": {"test": {"that": "TEST"}}}) | {
        "routine": inventor.fill("STEPS", depth=3)
    }


def random_reset_setup(seed):
    """Return a setup that measures a counter, and may reset it before, between or after its loops."""
    inventor = Inventor(seed, COUNTER_WORDS | {"START": [*WORDS["START"], "1 / 3"]}, RESETS)
    choice = inventor.choice
    counting = [*["STEP"] * choice([0, 1, 1]), *choice(LOOPS[:2])]
    steps = [
        {"let": {"tries": "START"}},
        {"roll": "luck", "sides": 2},
        *choice([counting, [{"repeat": "luck", "steps": counting}], [{"repeat": 2, "steps": counting}]]),
        *["STEP"] * choice([0, 0, 0, 1]),
    ]
    measures = {"tries": {"value": "tries"}}
    hazards = {"test": {"that": "tries > 2.5"}}
    setup = {"options": {"size": choice([2, 0.3])}, "steps": steps, "measures": measures, "hazards": hazards}
    return inventor.fill(setup) | {"routine": []}
