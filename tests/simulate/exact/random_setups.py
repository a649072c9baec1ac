"""Invents small setups from every step and function that there is."""

import json
import random
import re

COMPONENTS = {
    "deck": [
        {
            "id": "a",
            "name": {"en": "Strike", "zh": "杀"},
            "suit": "sun",
            "cost": 1,
            "key": "c",
            "count": 2,
            "gates": {"top": "x", "left": "y"},
        },
        {
            "id": "b",
            "name": {"en": "Strike", "zh": "火杀"},
            "suit": "sun",
            "cost": 2,
            "key": "a",
            "gates": {"top": "y"},
        },
        {
            "id": "c",
            "name": {"en": "Dodge", "zh": "闪"},
            "suit": "moon",
            "cost": 2,
            "key": "d",
            "weight": 0.5,
            "gates": {"right": "x", "bottom": "x"},
        },
        {
            "id": "d",
            "name": {"en": "Peach", "zh": "桃"},
            "suit": "star",
            "cost": 0,
            "key": "d",
            "weight": -2,
            "gates": {"left": "z"},
        },
    ],
    "coins": [
        {
            "id": "penny",
            "name": {"en": "Penny", "zh": "分"},
            "suit": "moon",
            "cost": 1,
            "key": "b",
            "weight": 3,
            "gates": {"top": "z"},
        },
        {
            "id": "pound",
            "name": {"en": "Strike", "zh": "杀"},
            "suit": "star",
            "cost": 5,
            "key": "b",
            "gates": {},
        },
    ],
}
PILES = ("spare", "board")
GROUPS = {"hand": "dealt", "cuts": "cut", "suits": "split"}
NUMBERS = ("gold",)
WEIGHTS = [0.1, 0.1, 0.2, 0.2, 0.3, 0.7, -0.1, 1.1, 0.5, -2, 3]
MOSTLY_ONE = [0, *[1] * 15]

# A word in capitals stands for any one of its choices.
WORDS = {
    "PILE": ["deck", "deck", "deck", "spare", "spare", "hand[0]", "hand[1]", "hand[0]", "coins", "RARE"],
    "RARE": ["slot", "slot", "on(CARD)", "under(CARD)", "suits['sun']", "hand[n % 2]"],
    "CARDS": [
        "PILE",
        "PILE",
        "PILE",
        "hand",
        "top(PILE, FEW)",
        "top(deck, 3)",
        "bottom(PILE, FEW)",
        "OTHERS",
    ],
    "OTHERS": ["board", "on(PILE)", "under(hand)", "suits", "cuts", "on(board)"],
    "CARD": [
        "top(deck)",
        "top(deck)",
        "first",
        "second",
        "third",
        "bottom(deck)",
        "nth(deck, 2)",
        "top(PILE)",
    ],
    "START": ["0", "1", "38", "40", "50", "1000", "-3", "0.7", "39.5", "80 / 2", "size", "size * 30"],
    "RISE": ["1", "1", "1", "2", "7", "50", "0", "0.1", "2.5"],
    "FEW": ["1", "1", "2", "size"],
    "FIELD": ["'cost'", "'cost'", "'weight'"],
    "ANYFIELD": ["FIELD", "'suit'", "'suit'", "'name'", "'id'"],
    "NUMBER": [
        "count(CARDS)",
        "count(CARDS, suit='sun')",
        "count(CARDS, cost=[0, 2])",
        "count(CARDS, name='火杀')",
        "count(CARDS, suit=CARD.suit, cost=FEW)",
        "total(CARDS, FIELD)",
        "total(CARDS, 'cost')",
        "distinct(CARDS, ANYFIELD)",
        "largest_group(CARDS, ANYFIELD)",
        "(least(CARDS, FIELD) | default(9))",
        "(greatest(CARDS, FIELD) | default(0))",
        "CARD.cost",
        "deck[CARD.key].cost",
        "islands(board)",
        "n",
        "tries",
        "gold[0]",
        "gold[1]",
        "players",
        "(NUMBER + NUMBER)",
        "(PAIR)",
        "min(tries, 2)",
        "(2 // CARD.cost)",
        "(CARD.weight | default(0.1))",
        "(NUMBER * 0.1)",
        "(NUMBER / 3)",
        "count(CARDS, weight=0.1 + 0.2)",
        "count(CARDS, suit='void')",
        "(NUMBER if TEST else 1)",
    ],
    "TEST": [
        "NUMBER > 1",
        "NUMBER != 2",
        "NUMBER < 4",
        "NUMBER <= NUMBER",
        "total(CARDS, 'weight') <= 0.3",
        "total(DEALT, 'weight') + 0.1 >= total(DEALT, 'weight')",
        "total(DEALT, FIELD) > total(DEALT, 'cost')",
        "total(DEALT, 'cost') - 1 == total(CARDS, 'cost') + size",
        "(count(DEALT, suit='sun') >= count(DEALT, cost=2) and PAIR > 1)",
        "(distinct(DEALT, ANYFIELD) != distinct(DEALT, 'suit') or PAIR < 0)",
        "(TEST or TEST)",
        "(TEST and TEST)",
        "CARD.name == 'Strike'",
        "CARD != CARD",
        "connected(CARD, CARD)",
        "tries >= size",
        "any(item in PILE, item.cost > NUMBER)",
        "all(item in CARDS2, item.suit != 'star')",
        "any(item in PILE, item == CARD)",
        "any(item in PILE, item.suit == CARD.suit)",
        "all(who in players, total(hand[who], 'cost') < 3)",
        "any(part in hand, count(part, cost=2) > 0)",
        "any(step in range(1, 3), count(top(deck, step), suit='moon') == step)",
    ],
    "PAIR": [
        "total(DEALT, 'cost') - total(DEALT, FIELD)",
        "total(DEALT, 'cost') + total(CARDS, 'cost')",
        "distinct(DEALT, 'suit') - distinct(DEALT, ANYFIELD)",
        "count(DEALT, cost=2) + count(DEALT, suit='sun')",
    ],
    "DEALT": ["hand[0]", "hand[1]", "top(deck, 2)", "bottom(deck, 2)", "hand"],
    "CARDS2": ["PILE", "top(deck, 2)", "board"],
    "SMALL": ["0", "1", "1", "1", "2", "size", "count(CARDS, cost=2)"],
    "WHERE": [
        {"suit": "sun"},
        {"cost": [0, 2]},
        {"name": "火杀"},
        {"weight": [0.1, 0.3]},
        "(weight | default(0)) * 3 <= 0.3",
        "cost != 2",
        "cost > n",
        "2 // cost > 1",
        "deck[key].cost == 2",
        "cost >= gold[0]",
    ],
}
STEPS = [
    {"shuffle": "PILE"},
    {"shuffle": "deck"},
    {"shuffle": "hand"},
    {"shuffle": {"pile": "PILE", "top": "WHERE"}},
    {"move": {"from": "PILE", "to": "PILE", "count": "SMALL"}},
    {"move": {"from": "deck", "to": "PILE", "count": "FEW"}},
    {"move": {"from": "deck", "to": "PILE", "count": "FEW", "take": "bottom"}},
    {"move": {"from": "PILE", "to": "PILE", "count": "SMALL", "put": "bottom"}},
    {"move": {"from": "PILE", "to": "PILE"}},
    {"move": {"from": "PILE", "to": "PILE", "where": "WHERE"}},
    {"move": {"from": "deck", "to": "RARE", "where": "WHERE"}},
    {"move": {"from": "PILE", "to": "PILE", "where": "WHERE", "count": 1}},
    {"move": {"from": "deck", "to": "PILE", "where": "WHERE", "count": 1, "take": "bottom"}},
    {"move": {"from": "hand", "to": "PILE"}},
    {"move": {"from": "hand", "to": "PILE", "where": "WHERE", "put": "bottom"}},
    {"move": {"from": "coins", "to": "RARE", "count": 1}},
    {"move": {"card": "CARD", "to": "PILE"}},
    {"move": {"card": "CARD", "to": "PILE", "put": "bottom"}},
    {"deal": {"from": "deck", "to": "hand", "count": 1}},
    {"deal": {"from": "deck", "to": "hand", "count": "count(hand[player], cost=2)"}},
    {"split": {"from": "PILE", "to": "suits", "by": "suit"}},
    [
        {"split": {"from": "deck", "to": "cuts", "piles": "FEW"}},
        {"move": {"from": "cuts[n % 2]", "to": "PILE"}},
    ],
    {"lay": {"from": "PILE", "to": "board", "match": "gates"}},
    {"repeat": 2, "steps": [{"lay": {"from": "deck", "to": "board", "match": "gates"}}]},
    {"require": {"that": "TEST"}},
    {"require": {"that": "TEST or TEST"}},
    {"let": {"n": "count(CARDS, suit='sun')"}},
    {"let": {"n": "total(CARDS, 'cost')"}},
    {"let": {"gold[n % 2]": "gold[0] + NUMBER"}},
    {"let": {"tries": "START"}},
    {"if": "TEST", "then": [{"let": {"tries": "START"}}]},
    {"let": {"third": "second", "second": "first", "first": "CARD"}},
    {"let": {"slot": "PILE"}},
    {"let": {"slot": "on(CARD)"}},
    {"roll": "n", "dice": "SMALL", "sides": "size + 1"},
    {"pick": "n", "in": [0, 1, 1], "random": True},
    {"pick": "n", "most": "total(hand[n], 'cost')", "random": True},
    {"pick": "first", "in": "PILE", "where": "WHERE"},
    {"pick": "second", "in": "deck", "random": True},
    {"pick": "first", "in": "PILE", "most": "first.cost"},
    {"pick": "slot", "in": "hand", "most": "count(slot, suit='sun')"},
    {"if": "TEST", "then": "STEPS", "else": "STEPS"},
    {"if": "TEST", "then": "STEPS"},
    {"repeat": "SMALL", "steps": "STEPS"},
    {"do": "routine"},
    {
        "repeat": 3,
        "steps": [
            {"require": {"that": "third.cost != 0"}},
            {"let": {"third": "second", "second": "first", "first": "top(deck)"}},
            {"move": {"from": "deck", "to": "deck", "count": 1, "put": "bottom"}},
        ],
    },
    {"for_each": "EACH", "in": "range(1, size + 1)", "steps": [{"let": {"n": "n + EACH"}}, "STEP"]},
    {"for_each": "EACH", "in": "PILE", "where": "WHERE", "steps": [{"move": {"card": "EACH", "to": "PILE"}}]},
    {
        "for_each": "EACH",
        "in": "top(deck, 2)",
        "where": "count(on(EACH)) == 0 and cost > 0",
        "steps": ["STEP", {"let": {"first": "EACH"}}],
    },
    {"for_each": "EACH", "in": "suits", "steps": [{"move": {"from": "EACH", "to": "PILE", "count": 1}}]},
    {
        "for_each": "EACH",
        "steps": [
            {
                "if": "total(hand[EACH], 'cost') > 1",
                "then": [{"move": {"from": "deck", "to": "hand[EACH]", "count": 1}}],
            }
        ],
    },
    {"for_each": "EACH", "steps": [{"let": {"gold[EACH]": "distinct(hand[EACH], 'suit') + NUMBER"}}, "STEP"]},
    {
        "for_each": "EACH",
        "where": "count(hand[EACH]) > 0",
        "steps": [{"shuffle": "hand[EACH]"}, {"move": {"from": "hand[EACH]", "to": "PILE", "count": 1}}],
    },
    {
        "repeat_until": "count(top(deck, 1), cost=2) == 0",
        "steps": [{"move": {"from": "deck", "to": "spare", "count": 1}}],
    },
    {"repeat_until": "TEST or tries > 1", "steps": ["STEP", {"let": {"tries": "tries + 1"}}]},
    {
        "repeat_until": "total(top(deck, 2), 'cost') >= 2",
        "steps": [{"shuffle": "deck"}, {"let": {"tries": "tries + 1"}}],
    },
    {"repeat_until": "n > 1", "steps": [{"roll": "n", "sides": 4}, {"let": {"tries": "1 + tries"}}]},
    {
        "repeat_until": "n > 0 or TEST",
        "steps": [
            {"let": {"tries": "tries + RISE"}},
            "STEP",
            {"pick": "n", "in": MOSTLY_ONE, "random": True},
        ],
    },
    {
        "repeat_until": "distinct(spare, 'suit') == 2 or TEST",
        "steps": [
            {"move": {"from": "spare", "to": "deck"}},
            {"shuffle": "deck"},
            {"move": {"from": "deck", "to": "spare", "count": 2}},
        ],
    },
]
REDO_LOOPS = [step for step in STEPS if "repeat_until" in step and "tries" in str(step["steps"])]
# The `if` never runs. It makes the names known, and lets the deck's fields be asked of every pile.
OPENING = [
    {
        "let": {
            "n": 0,
            "tries": 0,
            "first": "top(coins)",
            "second": "first",
            "third": "first",
            "slot": "spare",
        }
    },
    {
        "if": "size > 9",
        "then": [
            {"move": {"from": "deck", "to": "spare"}},
            {"move": {"from": "deck", "to": "coins"}},
            {"move": {"from": "deck", "to": "on(first)"}},
            {"move": {"from": "deck", "to": "under(first)"}},
            {"split": {"from": "deck", "to": "suits", "by": "suit"}},
            {"split": {"from": "deck", "to": "cuts", "piles": 2}},
            {"lay": {"from": "deck", "to": "board", "match": "gates"}},
            {"let": {"gold[0]": 1}},
        ],
    },
]


class Inventor:
    """Fills in the words in capitals, from these `words` and `steps`."""

    def __init__(self, seed, words=WORDS, steps=STEPS):
        self.words, self.steps = words, steps
        self.choice = random.Random(seed).choice
        self.loops = 0

    def fill(self, part, each=None, depth=0):
        if part == "STEP":
            return self.fill(
                self.choice([s for s in self.steps if depth < 3 or not re.search("STEP|routine", str(s))]),
                None,
                depth,
            )
        if part == "STEPS":
            return self.fill(["STEP"] * self.choice([1, 1, 2]), None, depth)
        if isinstance(part, list):
            filled = [self.fill(item, each, depth + 1) for item in part]
            return [one for item in filled for one in (item if isinstance(item, list) else [item])]
        if isinstance(part, dict):
            if "for_each" in part:
                each, self.loops = f"each{self.loops}", self.loops + 1
            return {self.fill(key, each): self.fill(value, each, depth) for key, value in part.items()}
        if part == "WHERE":
            return self.choice(self.words[part])
        while isinstance(part, str) and (word := re.search(r"\b[A-Z]{3,}2?\b", part)):
            choices = [each] if word[0] == "EACH" else self.words[word[0]][: 3 if len(part) > 150 else None]
            part = part[: word.start()] + self.choice(choices) + part[word.end() :]
        return part


def random_setup(seed):
    inventor = Inventor(seed)
    choice = inventor.choice
    steps = [
        *OPENING,
        *choice([[], [], [{"let": {"tries": "START"}}]]),
        *choice([[], [], [], [{"let": {"first": "top(deck)", "slot": "on(bottom(deck))"}}]]),
        {"shuffle": "deck"},
        {"deal": {"from": "deck", "to": "hand", "count": choice([0, 1, 1, "2 - player"])}},
        *["STEP"] * choice([0, 1, 2]),
        *choice([[], [{"require": {"that": "total(top(deck, 2), 'cost') != 3"}}], [choice(REDO_LOOPS)]]),
        *["STEP"] * choice([1, 2, 3]),
    ]
    measures = {
        "number": {"value": "NUMBER"},
        "given": {"value": choice(["NUMBER", "tries", "tries > size", "min(tries, 2)"]), "given": "TEST"},
    }
    setup = {"options": {"size": choice([1, 2])}, "steps": steps, "measures": measures}
    return inventor.fill({**setup, "hazards": {"test": {"that": "TEST"}}}) | {
        "routine": inventor.fill("STEPS", depth=3)
    }


def random_components(seed):
    """Return `COMPONENTS` with other weights, and with cards that have no copies."""
    chooser, components = random.Random(f"components {seed}"), {}
    for name, cards in COMPONENTS.items():
        cards = [
            card | {"weight": chooser.choice(WEIGHTS)} if chooser.random() < 0.7 else card for card in cards
        ]
        absent = cards[0] | {"id": "absent", "suit": "void", "cost": 9, "weight": 0.3, "count": 0}
        if chooser.random() < 0.2:
            dropped = chooser.randrange(len(cards))
            cards[dropped] = cards[dropped] | {"count": 0}
        cards.insert(chooser.randint(0, len(cards)), absent)
        components[name] = cards
    return components


def as_yaml(setup, players, components=COMPONENTS):
    """The game file. Each step is put on a line of its own, and is given that line's number as "line"."""
    components = {name: {"size": "50x50mm", "cards": cards} for name, cards in components.items()}
    lines = [
        "{languages: [en, zh],",
        f"components: {dumped(components)},",
        f"setups: {{usual: {{players: {players},",
    ]

    def write(steps):
        for step in steps:
            inner = {key: step[key] for key in ("steps", "then", "else") if key in step}
            lines.append(dumped({key: value for key, value in step.items() if key not in inner})[:-1])
            step["line"] = len(lines)
            for key, some in inner.items():
                lines[-1] += f", {key}: ["
                write(some)
                lines[-1] += "]"
            lines[-1] += "},"

    lines[-1] += f" options: {dumped(setup['options'])}, steps: ["
    write(setup["steps"])
    lines.append(f"], measures: {dumped(setup['measures'])}, hazards: {dumped(setup['hazards'])}}}}},")
    lines.append("procedures: {routine: {steps: [")
    write(setup["routine"])
    return "\n ".join([*lines, "]}}}\n"])


def dumped(value):
    return json.dumps(value, ensure_ascii=False)
