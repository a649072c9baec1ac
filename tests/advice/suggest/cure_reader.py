"""Making a cure by hand, from its English alone, in a game that is written out and checked as a file."""

import copy
import json
import re
from itertools import combinations, groupby

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.rules import check_rules
from pnpgen.simulate import check_setups

VALUE = re.compile(r'(\w+) "([^"]*)"')
RULE = re.compile(
    r"“(\w+)(?: \(where (.+?)\))? has (.+?) cards?(?: of (.+?))?” becomes ((?:at \w+ )?\d+(?: to \d+)?)"
)


def names_in(words):
    return re.split(", | or | and ", words)


def amount(words):
    numbers = re.findall(r"\d+", words)
    if words.startswith("at "):
        return {"min" if "least" in words else "max": numbers[0]}
    return "-".join(numbers)


def ends(count):
    if isinstance(count, dict):
        return int(count.get("min", 0)), int(count.get("max", 10**9))
    least, _, most = str(count).partition("-")
    return int(least), int(most or least)


def where_words(where):
    return " and ".join(f"{k} is {v}" for k, v in where.items()) if isinstance(where, dict) else where


class CureReader:
    """Holds the sentences of one cure against the game. A sentence that it cannot read fails the test."""

    def __init__(self, game, file):
        self._start, self._file = game, file
        self._game = copy.deepcopy(game)
        self._variants = []
        self._new = []
        self._claims = []
        self._value = None

    def hold(self, sentences, assurance):
        change = r"In \w+, change the (?P<field>\w+)"
        values = r'from "(?P<old>.*)" to "(?P<new>.*)"'
        rules = r"(?:A rule must give|Rules must give|If the cards are right, .*? call for)"
        players = r"(?:Play \w+ with at most \d+ players?: change its players|Change the players of \w+)"
        numbers = r"from (?P<old>\w+) to (?P<new>\w+)(?P<nearest>, the \w+ that works)?"
        readers = {
            rf"{change} of (?P<cards>.+) {values}": self._set,
            rf"{change} {values} on one card: (?P<cards>.+)": self._set,
            r"The same change to (?P<cards>.+) would do too": self._also,
            r"That puts the cards of each (?P<field>\w+) together in their file": self._together,
            r"On (?P<n>\d+) more cards? it keeps the rules, but the setups were not run": self._untried,
            r"In \w+, have (?P<changes>.+)": self._copies,
            r"Write (?P<n>\d+) new cards? in (?P<deck>\w+)(?:, with (?P<values>.+))?": self._write,
            r"Give one to each (?P<field>\w+): (?P<values>.+)": self._one_each,
            r"Of these, write (?P<kinds>.+)": self._kinds,
            r"For the check, the other values were taken from (?P<cards>.+)": self._like,
            r"The setups themselves need (?P<least>at least) (?P<n>\d+) of them": self._enough,
            r"For the setups themselves, (?P<n>\d+) of them can be enough": self._enough,
            rf"{rules}: (?P<rules>.+)": self._rules,
            rf"{players} from .+ to (?P<new>.+)": self._players,
            rf"(?:Lower|Raise|Change) (?P<what>.+) {numbers}": self._number,
        }
        for sentence in sentences:
            matches = ((re.fullmatch(rf"{form}\.", sentence), read) for form, read in readers.items())
            found, read = next((pair for pair in matches if pair[0]), (None, None))
            assert found, sentence
            read(**found.groupdict())
        for game in self._variants or [self._with(self._new)]:
            assert self._keeps(game), (sentences, game)
            results = self._results(game)
            assert results is not None, (sentences, game)
            assert assurance.endswith("(proved).") == all(result.proved for result in results)
        for claim in self._claims:
            assert claim(), sentences

    def _load(self, game):
        self._file.write_text(json.dumps(game), encoding="utf-8")
        loaded = load_game(self._file, report := Report())
        return loaded if report.ok else None

    def _keeps(self, game):
        loaded, report = self._load(game), Report()
        if loaded:
            check_rules(loaded, report)
        return bool(loaded) and report.ok

    def _results(self, game):
        results = check_setups(self._load(game), report := Report())
        return results if report.ok else None

    def _card(self, game, name):
        cards = (card for part in game["components"].values() for card in part["cards"])
        return next(card for card in cards if card["name"] == name)

    def _set(self, field, cards, old, new):
        self._value = field, old, new
        self._also(cards)

    def _changed(self, name):
        field, old, new = self._value
        game = copy.deepcopy(self._start)
        card = self._card(game, name)
        if str(card[field]) != old:
            return None
        card[field] = new
        return game

    def _also(self, cards):
        self._variants += [self._changed(name) for name in names_in(cards)]
        assert None not in self._variants

    def _together(self, field):
        texts = [str(card[field]) for card in self._variants[0]["components"]["deck"]["cards"]]
        assert len(list(groupby(texts))) == len(set(texts))

    def _untried(self, n):
        games = [self._changed(card["name"]) for card in self._start["components"]["deck"]["cards"]]
        assert sum(self._keeps(game) for game in games if game and game not in self._variants) >= int(n)

    def _copies(self, changes):
        for words in names_in(changes):
            new, name, old = re.fullmatch(r"(\d+) cop(?:y|ies) of (.+) in place of (\d+)", words).groups()
            card = self._card(self._game, name)
            assert card["count"] == int(old)
            card["count"] = int(new)

    def _write(self, n, deck, values):
        shared = dict(VALUE.findall(values or ""))
        self._batch = [{"name": f"{deck} {number}", "count": 1, **shared} for number in range(int(n))]
        self._new += [(deck, card) for card in self._batch]

    def _one_each(self, field, values):
        for card, value in zip(self._batch, names_in(values), strict=True):
            card[field] = value

    def _kinds(self, kinds):
        cards = iter(self._batch)
        for kind in kinds.split("; "):
            for _ in range(int(kind.split()[0])):
                next(cards).update(VALUE.findall(kind))

    def _like(self, cards):
        names = names_in(cards)
        for card, name in zip(self._batch, names if names[1:] else names * len(self._batch), strict=True):
            card.update(self._card(self._start, name) | card)

    def _with(self, new):
        game = copy.deepcopy(self._game)
        for deck, card in new:
            game["components"][deck]["cards"].append(card)
        return game

    def _enough(self, n, least=None):
        def some_pass(size):
            return any(self._results(self._with(some)) is not None for some in combinations(self._new, size))

        self._claims.append(lambda: some_pass(int(n)))
        if least:
            self._claims.append(lambda: not any(map(some_pass, range(int(n)))))

    def _rules(self, rules):
        changes = RULE.findall(rules)
        assert len(changes) == rules.count("“")
        for deck, where, old, group, new in changes:
            values = VALUE.findall(group)
            by = values[0][0] if values else group.removeprefix("each ")
            holders = [
                (rule["count"], values[0][1]) if values else (rule, "count")
                for rule in self._game["rules"]
                if (rule["of"], where_words(rule.get("where", "")), rule.get("by", "")) == (deck, where, by)
                and "count" in rule
            ]
            holder, key = next(one for one in holders if ends(one[0][one[1]]) == ends(amount(old)))
            holder[key] = amount(new)

    def _players(self, new):
        self._game["setups"]["usual"]["players"] = new.split(", ")

    def _holder(self, game, what):
        setup = game["setups"]["usual"]
        if found := re.fullmatch(r"the term (\w+)", what):
            return game["terms"], found[1]
        if found := re.fullmatch(r"the option (\w+) of usual", what):
            return setup["options"], found[1]
        verb, *piles = re.fullmatch(
            r"the cards that usual (\w+)s from (\w+) to (?:each )?(\w+)", what
        ).groups()
        steps = [step[verb] for step in setup["steps"] if verb in step]
        return next(step for step in steps if [step["from"], step["to"]] == piles), "count"

    def _number(self, what, old, new, nearest):
        holder, key = self._holder(self._game, what)
        assert str(holder[key]).lower() == old
        for between in range(min(int(old), int(new)) + 1, max(int(old), int(new))) if nearest else ():
            holder[key] = between
            assert not self._keeps(self._game) or self._results(self._game) is None
        holder[key] = new
