"""Each sentence of `suggest`, read as a designer would read it, against trying the decks that it is about.

A sentence that this file cannot read fails the test. Set PNPGEN_GAMES to try more games.
"""

import json
import os
import re
from itertools import combinations_with_replacement, product

import pytest

from pnpgen.advice.suggest import CureTeller, find_cures, suggest
from pnpgen.advice.suggest.rule_words import rule_words
from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from tests.advice.suggest.cure_reader import CureReader
from tests.advice.suggest.random_games import Decks, cards_of, random_game, slipped_game

GAMES = int(os.environ.get("PNPGEN_GAMES", "40"))
REACH = 2
"""How many copies are changed in search of a deck that is said not to exist."""

CHOICE = re.compile(r"(add|remove) (\d+) (each of |of )?(.+?)(?: \(up to (\d+) of each\))?")
RULES = r"the rules? ([\d, and]+?)"
"""Once `Reader.numbered` has put each rule's index in place of its words."""


class Reader:
    """Holds sentences against the decks of one game. Cards are known by their place in `cards_of`."""

    def __init__(self, project, game):
        file = project.write("game.yaml", json.dumps(game, indent=1))
        self.loaded = load_game(file, Report())
        self.decks = Decks(game, project.folder / "game.yaml")
        self._cards = cards_of(game)

    def _named(self, words):
        names = [card["name"] for card in self._cards]
        return [names.index(name) for name in re.split(", | or | and ", words)]

    def _meant(self, words, component, mentioned):
        own = [place for place, card in enumerate(self.loaded.cards) if card.component == component]
        if words == "any card":
            return own
        if words == "any other card":
            return [place for place in own if place not in mentioned]
        if found := re.fullmatch("any card but (.+)", words):
            return [place for place in own if place not in self._named(found[1])]
        if found := re.fullmatch('any card of (.+) "(.+)"', words):
            return [place for place in own if found[2] in str(self._cards[place][found[1]])]
        return self._named(words)

    def _choices(self, text):
        mentioned = set()
        for clause in text.split("; "):
            component, changes = re.fullmatch(r"in (\w+), (.+)", clause).groups()
            for change in re.split(r"(?:, and |, | and )(?=add |remove )", changes):
                verb, copies, joiner, words, cap = CHOICE.fullmatch(change).groups()
                places = self._meant(words, component, mentioned)
                for some in [[place] for place in places] if joiner == "each of " else [places]:
                    mentioned.update(some if len(some) == 1 else [])
                    yield some, int(copies), 1 if verb == "add" else -1, int(cap or 99)

    def allowed_by(self, text):
        """Every deck that a change in words allows."""
        choices, decks = list(self._choices(text)), set()
        for picks in product(*(combinations_with_replacement(some, copies) for some, copies, *_ in choices)):
            deck, allowed = list(self.decks.start), True
            for (_, _, step, cap), places in zip(choices, picks, strict=True):
                for place in places:
                    deck[place] += step
                    allowed = allowed and 0 <= deck[place] <= cap
            if allowed:
                decks.add(tuple(deck))
        assert decks, text
        return decks

    def numbered(self, text):
        for index, rule in enumerate(self.loaded.spec.rules):
            text = text.replace(f"“{rule_words(rule, Wording('cures', 'en'))}”", str(index))
        return text

    def rules_at(self, indexes):
        return set(map(int, re.findall(r"\d+", indexes)))

    def example(self, suggestion):
        return tuple(suggestion.copies.get(card, card.count) for card in self.loaded.cards)

    def hold_change(self, text, suggestion, rules):
        decks = self.allowed_by(text)
        assert self.example(suggestion) in decks, text
        for deck in decks:
            assert self.decks.passes(deck, rules), (text, deck)
            assert self.decks.distance(deck) == suggestion.size, (text, deck)
        if suggestion.minimal:
            self.hold_none_passes(rules, suggestion.size)

    def hold_none_passes(self, rules, fewer_than=REACH + 1):
        for deck in self.decks.within(min(fewer_than - 1, REACH)):
            assert not self.decks.passes(deck, rules), deck

    def hold_suggestions(self, advice):
        *changes, size, verdict = advice.sentences()
        for sentence, suggestion in zip(changes, advice.suggestions, strict=True):
            self.hold_change(re.sub(r"^(In|Or, in)(.*)\.$", r"in\2", sentence), suggestion, self.decks.rules)
            assert size.startswith(f"That changes {suggestion.size} cop")
            assert size.endswith("no smaller change works (proved).") == suggestion.minimal
        if floor := re.search(r"none of fewer than (\d+) does", size):
            self.hold_none_passes(self.decks.rules, int(floor[1]))
        assert re.fullmatch(r"The changed cards pass the checks.*(\(proved\)|and not proved)\.", verdict)

    def hold_error(self, error, advice):
        for clause in re.split("; |: ", self.numbered(error.message)):
            self._hold_clause(clause, error, advice)
        if found := re.match(rf"either .*?{RULES} must give", self.numbered(error.hint)):
            self.hold_none_passes(self.rules_at(found[1]))

    def _hold_clause(self, clause, error, advice):
        every_rule = self.decks.rules
        if re.fullmatch("copies cannot mend (this|these)|no deck both keeps the rules and passes.*", clause):
            self.hold_none_passes(every_rule)
        elif re.fullmatch("no change of copies (can mend this|lets the setups pass)", clause):
            self.hold_none_passes(())
        elif found := re.fullmatch(rf"no change of copies keeps {RULES}( together)?", clause):
            for deck in self.decks.within(REACH):
                assert not self.decks.keeps(deck, self.rules_at(found[1])), deck
        elif found := re.fullmatch(r"no change was found within the budget(?:.* than (\d+) .*)?", clause):
            self.hold_none_passes(every_rule, int(found[1] or 1))
        elif found := re.fullmatch(rf"{RULES} must give", clause):
            for rule in self.rules_at(found[1]):
                self.hold_none_passes({rule})
            self._hold_instead(self.rules_at(found[1]), error.hint, advice.conflict.instead)
        elif found := re.fullmatch(rf"one (?:does|is found) if {RULES} gives?", clause):
            self._hold_instead(self.rules_at(found[1]), error.hint, advice.conflict.instead)
        else:
            assert re.fullmatch("no change of copies was sought|a card's value, a rule or a step .*", clause)
            assert not self.decks.passes(self.decks.start, every_rule)

    def _hold_instead(self, given_up, hint, instead):
        text, *results = hint.partition(": ")[2].split(". Then")
        if text == "change no copies":
            assert self.decks.passes(self.decks.start, self.decks.rules - given_up)
            decks = {self.decks.start}
        else:
            self.hold_change(text, instead, self.decks.rules - given_up)
            decks = self.allowed_by(text)
        for result in results:
            message = result.removeprefix(", for example,")
            said = [
                message.strip() in [e.message for e in self.decks.rule_errors(d, given_up)] for d in decks
            ]
            assert all(said) if message == result else any(said), result


def hold_every_claim(project, game, budget):
    reader = Reader(project, game)
    advice = suggest(reader.loaded, report := Report(), budget=budget)
    assert bool(advice.problems) != reader.decks.passes(reader.decks.start, reader.decks.rules)
    assert report.ok == bool(advice.suggestions or not advice.problems)
    if advice.suggestions:
        reader.hold_suggestions(advice)
    elif advice.problems:
        reader.hold_error(report.errors[-1], advice)
    if advice.least:
        reader.hold_none_passes(reader.decks.rules, advice.least)
    if advice.conflict and advice.conflict.proved:
        reader.hold_none_passes(reader.decks.rules)
    hold_cures(project, game, reader.loaded, advice)


def hold_cures(project, game, loaded, advice):
    teller = CureTeller(loaded, "")
    for cure in find_cures(loaded, advice, budget=100_000):
        CureReader(game, project.folder / "game.yaml").hold(teller.sentences(cure), teller.assurance(cure))


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_sentence_is_true(project, seed):
    hold_every_claim(project, random_game(seed), 5_000 if seed % 4 == 3 else 60_000)


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_sentence_of_a_cure_is_true(project, seed):
    game = slipped_game(seed)
    loaded = load_game(project.write("game.yaml", json.dumps(game, indent=1)), Report())
    hold_cures(project, game, loaded, suggest(loaded, Report(), budget=20_000))


def game_of(cards, rules=(), steps=(), computed=None, **setup):
    """A game of one deck, whose cards are each a name, a count and other fields."""
    deck = {"cards": [{"name": name, "count": count, **fields} for name, count, fields in cards]}
    game = {"components": {"deck": deck}, "rules": [{"of": "deck", **rule} for rule in rules]}
    if computed:
        deck["computed"] = computed
    if steps:
        game["setups"] = {"usual": {"players": 2, "steps": steps, **setup}}
    return game


def dealing(count, *conditions):
    deal = {"deal": {"from": "deck", "to": "hand", "count": count}}
    return [{"shuffle": "deck"}, deal, *({"require": {"that": that}} for that in conditions)]


A, B = {"tier": "Tier A"}, {"tier": "Tier B"}
PITFALLS = {
    "a card with no copies fails the setup": (
        game_of(
            [("Ant", 2, {}), ("Bat", 1, {}), ("Cod", 0, {})], steps=dealing(2, "count(hand, name='Cod') == 0")
        ),
        "add 1 of Ant or Bat",
    ),
    "a card with no copies breaks a rule by its value": (
        game_of([("Ant", 1, A), ("Bat", 1, A), ("Cod", 0, B)], [{"count": 3}, {"every": "tier == 'Tier A'"}]),
        "add 1 of Ant or Bat",
    ),
    "another card has the value among others": (
        game_of(
            [
                *((name, 1, {"tags": ["wet"]}) for name in ("Ant", "Bat", "Cod")),
                ("Doe", 1, {"tags": ["wet", "old"]}),
            ],
            [{"count": 5}, {"where": {"tags": "old"}, "count": 1}],
        ),
        "add 1 of any card but Doe",
    ),
    "a card is both over its cap and one of a choice": (
        game_of(
            [("Ant", 3, A), ("Bat", 2, A), ("Cod", 3, B)], [{"every": "count <= 2"}, {"where": A, "count": 3}]
        ),
        "remove 1 each of Ant and Cod and remove 1 of Ant or Bat",
    ),
    "the card that is not removed may not be added": (
        game_of(
            [("Ant", 1, A), ("Bat", 1, A), ("Cod", 0, B), ("Doe", 0, B)],
            [{"count": 2}, {"where": B, "count": 1}],
        ),
        "remove 1 of any card and add 1 of Cod or Doe",
    ),
    "a value only looks like a slip": (
        game_of([("Ant", 3, A), ("Bat", 2, A), ("Cod", 1, B)], [{"where": A, "count": 6}]),
        "add 1 of Ant or Bat",
    ),
    "a card with a slip could be removed": (
        game_of([("Ant", 1, A), ("Bat", 1, B)], [{"field": "tier", "allowed": ["Tier A"]}]),
        "no change of copies was sought",
    ),
    "the only card that would do is barred by another rule": (
        game_of([("Ant", 1, A), ("Bat", 0, B)], [{"where": B, "count": 1}, {"every": "name != 'Bat'"}]),
        "keeps the rules “deck (where tier is Tier B) has 1 card” and “every card of deck meets name",
    ),
    "the only card that sets up is barred by a rule": (
        game_of(
            [("Ant", 2, A), ("Bat", 0, B)],
            [{"every": "name != 'Bat'"}],
            [{"require": {"that": "count(deck, name='Bat') > 0"}}],
        ),
        "add 1 Bat",
    ),
    "either of two rules could give": (
        game_of(
            [("Ant", 2, A), ("Bat", 1, B)], [{"where": A, "count": 2}, {"where": B, "count": 1}], dealing(2)
        ),
        "one does if the rule “deck (where tier is Tier",
    ),
    "one mixture leaves a measure with no value": (
        game_of(
            [("Ant", 1, A), ("Bat", 2, B)],
            [{"count": 2}],
            dealing(1),
            measures={"ratio": "1 / count(hand, tier='Tier A')"},
        ),
        "remove 1 Bat",
    ),
    "one mixture leaves a computed field with no value": (
        game_of([("Ant", 1, {}), ("Bat", 2, {})], [{"count": 2}], computed={"share": "1 / count"}),
        "remove 1 Bat",
    ),
    "decimals add up to the limit": (
        game_of(
            [("Ant", 1, {"weight": 0.1}), ("Bat", 0, {"weight": 0.2}), ("Cod", 0, {"weight": 0.3})],
            [{"every": "count * weight <= 0.3"}, {"where": "weight + 0.2 == 0.3", "count": 3}],
        ),
        "add 2 Ant",
    ),
}


@pytest.mark.parametrize("pitfall", PITFALLS)
def test_what_is_said_of_a_known_pitfall_is_true(project, pitfall):
    game, expected = PITFALLS[pitfall]
    project.write("g/game.yaml", json.dumps(game, indent=1))
    said = project.run("suggest", "g", "--json").json
    hold_every_claim(project, game, 200_000)
    assert expected in json.dumps([said["suggestions"], said["diagnostics"]], ensure_ascii=False)


def test_a_value_that_may_be_a_slip_is_noted_beside_the_suggestion(project):
    project.write("g/game.yaml", json.dumps(PITFALLS["a value only looks like a slip"][0], indent=1))
    outcome = project.run("suggest", "g", "--json")
    [note] = outcome.found("count")
    assert (outcome.status, note["severity"], note["card"]) == (0, "note", "Cod")
    assert outcome.json["suggestions"][0]["choices"][0]["ids"] == ["Ant", "Bat"]


def test_it_says_that_backs_were_not_compared(project):
    project.write("g/game.yaml", json.dumps(game_of([("Ant", 1, {})], [{"same_back": True}])))
    assert "backs were not compared" in project.run("suggest", "g").out
