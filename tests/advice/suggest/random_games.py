"""Seeded small games that are mostly in need of mending, and what `check` says of each deck near them."""

import copy
import json
import random
from collections import Counter
from functools import cache
from itertools import product

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.rules import check_rules
from pnpgen.simulate import check_setups

NAMES = ["Ant", "Bat", "Cod", "Doe"]
CONDITIONS = [
    "count(hand[0], tier='Tier A') < 2",
    "count(hand, tier='Tier B') >= 1",
    "count(hand[0], name='Doe') == 0",
    "total(hand[0], 'weight') <= 0.3",
    "total(hand, 'weight') != 0.3",
    "distinct(hand[0], 'tier') == 1",
    "count(hand[0], tags='wet') == 0",
    "top(hand[0]).weight + 0.1 > 0.3",
    "deck['Bat'].weight > 0",
    "count(deck) >= count(coins)",
    "count(deck, tier='Tier C') >= 1",
    "players == 1",
]


def _cards(pick):
    one = pick.choice
    tiers = ["Tier A", "Tier A", one(["Tier A", "Tier B"]), one(["Tier A", "Tier B", "Tier C", "Teir A"])]
    pick.shuffle(tiers)
    return [
        {
            "name": name,
            "count": one([0, 0, 1, 1, 2, 3]),
            "tier": tier,
            "weight": one([0.1, 0.1, 0.2, 0.3]),
            "tags": one([["wet"], ["wet"], ["wet", "old"], ["dry"]]),
            "pay": one(["", "coin"]),
        }
        for name, tier in zip(NAMES, tiers, strict=True)
    ]


def _rules(pick, cards):
    number, one = pick.randint, pick.choice
    size = sum(card["count"] for card in cards)
    first_tier = sum(card["count"] for card in cards if card["tier"] == "Tier A")
    about_copies = [
        {"count": max(1, size + number(-1, 2))},
        {"count": {"max": size + number(0, 1)}},
        {"where": {"tier": "Tier A"}, "count": first_tier + number(0, 1)},
        {"where": {"tier": one(["Tier B", "Tier C"])}, "count": number(1, 2)},
        {"by": "tier", "count": {"Tier A": f"{number(0, 3)}-4", "Tier B": "0-2"}},
        {"by": "tags", "count": f"{number(1, 2)}-{number(2, 4)}"},
        {"where": "weight + 0.2 == 0.3", "count": number(1, 3)},
        {"where": "count >= 2", "count": {"max": number(0, 4)}},
        {"unique": one(["name", "weight"]), "where": {"tags": "wet"}},
        {"every": one(["count <= 2", "count != 1", "count * weight <= 0.3"])},
        {"field": "pay", "refers_to": "coins", "one_to_one": one([True, False])},
    ]
    # These mostly hold for the cards in the box, and bar some card that has no copies.
    boxed = [card for card in cards if card["count"]] or cards
    about_values = [
        {"field": "tier", "allowed": sorted({card["tier"] for card in boxed})},
        {"every": f"weight <= {max(card['weight'] for card in boxed)}"},
        {"required": "pay", "where": {"name": one(NAMES)}},
    ]
    rules = pick.sample(about_copies, number(0, 3)) + pick.sample(about_values, number(0, 1))
    pick.shuffle(rules)
    return [{"of": "deck", **rule} for rule in rules]


def _setup(pick):
    number, one = pick.randint, pick.choice
    moves = [
        {"move": {"from": "deck", "to": "box", "where": {"tier": "Tier B"}, "count": 1}},
        {"move": {"from": "deck", "to": "box", "where": "weight * 3 == 0.3"}},
        {"deal": {"from": "coins", "to": "purse"}},
    ]
    steps = pick.sample(moves, one([0, 0, 1]))
    if pick.random() < 0.8:
        steps.append({"shuffle": "deck"})
    steps.append({"deal": {"from": "deck", "to": "hand", "count": number(1, 2)}})
    steps += [{"require": {"that": that}} for that in pick.sample(CONDITIONS, one([0, 0, 1, 1, 2]))]
    setup = {"players": "1-2", "steps": steps}
    if pick.random() < 0.3:
        limit = one(["10%", "33.3%", "50%"])
        setup["hazards"] = {"risk": {"that": f"not ({one(CONDITIONS[:8])})", "limit": limit}}
    if pick.random() < 0.3:
        ratio = f"1 / count({one(['hand', 'deck'])}, tier='Tier A')"
        setup["measures"] = {"figure": one(["total(hand, 'weight')", ratio])}
    return setup


def random_game(seed):
    pick = random.Random(seed)
    deck = {"cards": _cards(pick)}
    if pick.random() < 0.1 and all(card["count"] != 2 for card in deck["cards"]):
        deck["computed"] = {"odds": "1 / (count - 2)"}
    coins = {"cards": [{"name": "coin", "count": pick.randint(0, 3)}]}
    game = {"components": {"deck": deck, "coins": coins}, "rules": _rules(pick, deck["cards"])}
    if pick.random() < 0.8:
        game["setups"] = {"usual": _setup(pick)}
    return game


def cards_of(game):
    return [card for component in game["components"].values() for card in component["cards"]]


class Decks:
    """Checks a game with other copies by writing it out and reading it again. A deck is a tuple of counts."""

    def __init__(self, game, file):
        self._game, self._file = copy.deepcopy(game), file
        self.start = tuple(card["count"] for card in cards_of(game))
        self.rules = frozenset(range(len(game["rules"])))
        self._read = cache(self._read)
        self._sets_up = cache(self._sets_up)

    def _read(self, deck):
        for card, count in zip(cards_of(self._game), deck, strict=True):
            card["count"] = count
        self._file.write_text(json.dumps(self._game), encoding="utf-8")
        game = load_game(self._file, report := Report())
        return game if report.ok else None

    def _sets_up(self, deck):
        check_setups(self._read(deck), report := Report())
        return report.ok

    def rule_errors(self, deck, rules):
        game, report = self._read(deck), Report()
        every_rule = list(game.spec.rules)
        game.spec.rules[:] = [every_rule[index] for index in sorted(rules)]
        check_rules(game, report)
        game.spec.rules[:] = every_rule
        return report.errors

    def keeps(self, deck, rules):
        return self._read(deck) is not None and not self.rule_errors(deck, rules)

    def passes(self, deck, rules):
        return self.keeps(deck, rules) and self._sets_up(deck)

    def distance(self, deck):
        return sum(abs(count - start) for count, start in zip(deck, self.start, strict=True))

    def within(self, reach):
        """Every deck that differs by at most so many copies."""
        counts = (range(max(0, count - reach), count + reach + 1) for count in self.start)
        return [deck for deck in product(*counts) if self.distance(deck) <= reach]


def slipped_game(seed):
    """Make a random game whose hand is a term, an option or a number, and whose cards may be single."""
    game, pick = random_game(seed), random.Random(-seed)
    cards = game["components"]["deck"]["cards"]
    game["components"]["deck"].pop("computed", None)
    if pick.random() < 0.6:
        for card in cards:
            card["count"] = 1
        tiers = Counter(card["tier"] for card in cards)
        game["rules"] = [{"of": "deck", "by": "tier", "count": dict(tiers)}]
        match pick.randrange(4):
            case 0:
                pick.choice(cards)["tier"] = pick.choice(["Tier A", "Tier B", "Tier Z"])
            case 1:
                del cards[pick.randint(1, 3) :]
            case 2:
                game["rules"].append({"of": "deck", "unique": "name", "count": 4})
    for setup in game.get("setups", {}).values():
        deal = next(step["deal"] for step in setup["steps"] if step.get("deal", {}).get("to") == "hand")
        size = pick.randint(1, 4)
        setup["players"] = pick.choice(["1-2", "1-3", 3])
        deal["count"] = pick.choice([size, "terms.size", "size"])
        game["terms"], setup["options"] = {"size": size}, {"size": size}
    return game
