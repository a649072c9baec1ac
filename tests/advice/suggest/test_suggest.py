import re

import pytest

from pnpgen.advice.suggest.advising import suggest
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.resources import BUNDLED
from tests.rules.test_bundled_games import MISTAKES

DECK = """\
name,count,type,cost
Copper,7,coin,0
Curse,4,curse,0
Silver,5,coin,3
Smithy,4,action,4
"""
DEAL = "shuffle: deck, deal: {from: deck, to: hand, count: %d}"
NO_CURSED_HAND = DEAL % 3 + """, require: {that: "count(hand[0], name='Curse') < 3"}"""


@pytest.fixture
def write(project):
    def run(*rules, steps="", hazard="", deck=DECK):
        text = "components: {deck: {cards: deck.csv}}\nrules:" + ("\n" if rules else " []\n")
        text += "".join(f"  - {{of: deck, {rule}}}\n" for rule in rules)
        if steps:
            text += f"setups:\n  usual:\n    players: 2-4\n    steps: [{steps}]\n"
            text += f"    hazards: {{risk: {{{hazard}}}}}\n" * bool(hazard)
        project.write("g/game.yaml", text)
        project.write("g/deck.csv", deck)

    return run


@pytest.fixture
def ask(write, project):
    return lambda *rules, **parts: write(*rules, **parts) or project.run("suggest", "g", "--json")


def texts(outcome):
    assert outcome.status == 0, outcome.out
    assert all(one["minimal"] and not one["sampled"] for one in outcome.json["suggestions"])
    return [one["text"].removeprefix("in deck, ") for one in outcome.json["suggestions"]]


def test_cards_that_make_no_difference_are_one_choice_and_nothing_is_written(ask, project):
    outcome = ask("count: 20", steps=NO_CURSED_HAND)
    assert texts(outcome) == ["remove 2 Curse and add 2 of any other card"]
    [suggestion] = outcome.json["suggestions"]
    assert {"component": "deck", "id": "Curse", "copies": -2} in suggestion["changes"]
    assert sum(change["copies"] for change in suggestion["changes"]) == 0
    assert sorted(path.name for path in project.folder.rglob("*")) == ["deck.csv", "g", "game.yaml"]
    assert (project.folder / "g/deck.csv").read_text(encoding="utf-8") == DECK


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (["count: 20"], []),
        (["count: 23"], ["add 3 of any card"]),
        (
            ["by: name, count: {Copper: 7, Curse: 5, Silver: 5, Smithy: 5}"],
            ["add 1 each of Curse and Smithy"],
        ),
        (["count: 9000"], ["add 8,980 of any card"]),
        (
            ["count: 23", "by: type, count: {coin: {min: 5}, curse: 4, action: {min: 1}}"],
            ["add 3 of any card but Curse"],
        ),
        (["by: type, count: {coin: 10, curse: 4, action: 4}"], ["remove 2 of Copper or Silver"]),
        (
            ["count: 20", "every: count <= 5"],
            ["remove 2 Copper and add 2 of Curse or Smithy (up to 5 of each)"],
        ),
        (["where: cost > 0, count: 10", "where: {type: coin}, count: 13"], ["add 1 Silver"]),
    ],
)
def test_count_rules(ask, rules, expected):
    assert texts(ask(*rules)) == expected


def test_a_hazard_is_brought_within_its_limit(ask):
    """A first card is a curse in 4 games of 20, and in 3 of 20 at the most with one swapped."""
    outcome = ask("count: 20", steps=DEAL % 1, hazard="""that: "top(hand[0]).type == 'curse'", limit: 15%""")
    assert texts(outcome) == ["remove 1 Curse and add 1 of any other card"]


def test_the_errors_that_it_could_mend_point_to_it(write, project):
    write("count: 21", steps=NO_CURSED_HAND, hazard="that: count(deck) > 0, limit: 5%")
    errors = [
        one for one in project.run("check", "g", "--json").json["diagnostics"] if one["severity"] == "error"
    ]
    assert {error["code"] for error in errors} == {"count", "setup-can-fail", "setup-hazard"}
    assert all("suggest" in error["hint"] for error in errors)


def test_a_large_shortage_is_proved(ask):
    assert texts(ask(steps=DEAL % 40)) == ["add 140 of any card"]


def test_a_card_with_no_copies_is_added_only_if_it_keeps_the_rules(ask):
    deck = DECK + "Gold,0,relic,6\nDraft,0,relic,\n"
    assert texts(ask("where: {type: relic}, count: 2", "required: cost", deck=deck)) == ["add 2 Gold"]


def test_the_rule_that_must_give_is_named(ask):
    outcome = ask("where: {type: curse}, count: 4", "count: 20", "required: name", steps=DEAL % 6)
    [error], conflict = outcome.found("rule-conflict"), outcome.json["conflict"]
    assert (outcome.status, outcome.json["suggestions"], error["line"]) == (1, [], 4)
    assert (conflict["proved"], conflict["rules"]) == (True, [{"file": "g/game.yaml", "line": 4}])
    assert conflict["instead"]["text"] == "in deck, add 4 of any card but Curse"
    assert "deck has 24 cards; the rules call for 20" in error["hint"]


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        (["count: 20", "required: name", "by: type, count: {coin: 13, curse: 4, action: 4}"], [3, 5]),
        (["count: 20", "where: {type: trap}, count: 1"], [4]),
        (["count: 20", "every: count <= 4"], [3, 4]),
    ],
)
def test_rules_that_no_copies_keep(ask, rules, lines):
    outcome = ask(*rules)
    assert (outcome.codes, [rule["line"] for rule in outcome.json["conflict"]["rules"]]) == (
        ["rule-conflict"],
        lines,
    )


@pytest.mark.parametrize(
    ("given", "codes"),
    [
        (
            {
                "rule": "by: type, count: {coin: 12, curse: 4, action: 4}",
                "deck": DECK.replace("5,coin", "5,coins"),
            },
            ["count"],
        ),
        ({"rule": "where: {type: actoin}, count: 4"}, ["count"]),
        ({"rule": "field: type, allowed: [coin, curse]"}, ["allowed"]),
        ({"rule": "every: cost < 4"}, ["every"]),
        ({"steps": "shuffle: dekc"}, ["unknown-name"]),
        ({"steps": "require: {that: players < 4}"}, []),
        (
            {"steps": """let: {sum: "total(deck, 'cost')"}""", "deck": DECK.replace("n,3", "n,X")},
            ["setup-impossible"],
        ),
    ],
)
def test_what_copies_cannot_mend(ask, given, codes):
    given = dict(given)
    outcome = ask(given.pop("rule", "count: {min: 1}"), **given)
    assert (outcome.status, outcome.json["suggestions"], outcome.codes) == (1, [], [*codes, "no-suggestion"])


MANY = "name,count,cost\n" + "".join(f"c{cost},4,{cost}\n" for cost in range(8))


def short_of_budget(write, steps, budget):
    write(steps=steps, deck=MANY)
    return suggest(load_game("g", Report()), report := Report(), budget=budget), report


def test_a_change_too_large_to_prove_is_found_and_not_called_smallest(write):
    advice, _ = short_of_budget(
        write, """shuffle: deck, require: {that: "total(deck, 'cost') >= 252"}""", 300_000
    )
    [suggestion] = advice.suggestions
    assert suggestion.size == 20
    assert sum(card.fields["cost"] * (count - card.count) for card, count in suggestion.copies.items()) >= 140
    assert 1 < advice.least < 20 and not suggestion.minimal
    assert "not proved smallest" in advice.sentences()[1]


def test_a_search_that_finds_nothing_says_how_far_it_got(write):
    advice, report = short_of_budget(
        write, """shuffle: deck, require: {that: "total(deck, 'cost') < 0"}""", 60_000
    )
    [error] = report.errors
    assert (advice.suggestions, error.code) == ([], "no-suggestion")
    assert f"none of fewer than {advice.least} copies works" in error.message


def test_the_rules_in_the_way_are_named_even_if_nothing_is_found_without_them(write):
    write("required: name", "count: 20", steps="require: {that: count(deck) < 0}")
    advice = suggest(load_game("g", Report()), report := Report(), budget=30_000)
    assert ([at.line for at in advice.conflict.rules], advice.conflict.instead) == ([4], None)
    assert [(error.code, error.line) for error in report] == [("rule-conflict", 8)]


def test_the_work_can_be_cancelled(write):
    write(steps=DEAL % 40)
    calls = []

    def progress(task, done, total):
        calls.append(task)
        if len(calls) == 20:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        suggest(load_game("g", Report()), Report(), progress)


def broken(name, component, most, wanted=lambda card: True):
    game = load_game(BUNDLED / "cards" / name, Report())
    for card in filter(wanted, game.components[component].cards):
        card.count = min(card.count, most)
        most -= card.count
    return game


@pytest.mark.parametrize(
    ("component", "most", "expected"),
    [
        ("actions", 31, "in actions, add 25 of any card"),
        ("coordinates", 26, "in coordinates, add 1 3-3-3"),
    ],
)
def test_dark_forest_with_cards_missing(component, most, expected):
    [suggestion] = suggest(broken("dark-forest", component, most), Report()).suggestions
    assert (suggestion.described(), suggestion.minimal, suggestion.sampled) == (expected, True, [])


def test_a_sampled_check_is_said_to_be_sampled():
    advice = suggest(broken("archetype3", "fall_tokens", 4), Report())
    [suggestion] = advice.suggestions
    assert (suggestion.described("en"), suggestion.sampled) == ("in fall_tokens, add 2 Fall", ["standard"])
    assert "sampled" in advice.sentences()[-1]


@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_mistake_in_archetype3_is_mended_or_explained(project, mistake):
    (name, pattern, replacement), _ = MISTAKES[mistake]
    file = project.copy_game("archetype3") / name
    file.write_text(re.sub(pattern, replacement, file.read_text(encoding="utf-8"), count=1), encoding="utf-8")
    game = load_game("archetype3", Report())
    game.spec.setups.clear()
    advice = suggest(game, report := Report())
    if mistake == "an event added":
        assert [{card.id: count for card, count in one.copies.items()} for one in advice.suggestions] == [
            {"new": 0}
        ]
    else:
        assert report.errors[-1].code == ("rule-conflict" if "another era" in mistake else "no-suggestion")
