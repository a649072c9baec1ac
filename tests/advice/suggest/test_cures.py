"""The cures beside copies: which comes first, and what it says. test_claims.py holds that each is true."""

import json
import re

import pytest

from pnpgen.advice.suggest import CureTeller, find_cures, suggest
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game

DECK = "name,type,rank\nAnt,bug,1\nBee,bug,2\nCod,fish,3\nDab,fish,4\nEel,fish,5\n"
BY_TYPE = "rules: [{of: deck, by: type, count: {bug: 2, fish: 3}}]\n"


def dealing(count, players="2", more=""):
    steps = f"[{{shuffle: deck}}, {{deal: {{from: deck, to: hand, count: {count}}}}}]"
    return f"setups: {{usual: {{players: {players}, steps: {steps}, {more}}}}}\n"


@pytest.fixture
def ask(project):
    def run(game, deck=DECK, component=""):
        project.write("g/game.yaml", f"components: {{deck: {{cards: deck.csv, {component}}}}}\n{game}")
        project.write("g/deck.csv", deck)
        return project.run("suggest", "g", "--json").json["cures"]

    return run


def test_a_mistyped_value_comes_before_copies_and_before_the_rule(ask):
    value, copies, rule = ask(BY_TYPE, DECK.replace("Bee,bug", "Bee,fish"))
    assert value["changes"] == [
        {"change": "value", "component": "deck", "id": "Bee", "field": "type", "to": "bug"}
        | {"file": "g/deck.csv", "line": 3}
    ]
    assert sorted(other["id"] for other in value["others"]) == ["Cod", "Dab", "Eel"]
    assert copies["kind"] == "copies"
    assert [change["to"] for change in rule["changes"]] == ["1", "4"]


def test_without_evidence_no_one_card_is_named(ask):
    deck = "name,type\nCod,fish\nAnt,bug\nDab,fish\nEel,fish\nFly,fish\n"
    rules = BY_TYPE.replace("bug: 2, fish: 3", "bug: 3, fish: 3")
    assert "on one card: " in ask(rules, deck + "Gnat,bug\n")[0]["text"]


@pytest.mark.parametrize(
    ("game", "slip", "expected"),
    [
        (BY_TYPE, ("Dab,fish", "Dab,fihs"), 'type of Dab from "fihs" to "fish"'),
        (
            "rules: [{of: deck, field: type, allowed: [bug, fish]}]",
            ("Dab,fish", "Dab,fihs"),
            '"fihs" to "fish"',
        ),
        ("rules: [{of: deck, every: rank <= 5}]", ("fish,5", "fish,50"), 'rank of Eel from "50" to "5"'),
        ("rules: [{of: deck, unique: rank}]", ("fish,4", "fish,3"), 'from "3" to "4"'),
    ],
)
def test_each_kind_of_rule_points_to_a_value(ask, game, slip, expected):
    assert expected in ask(game, DECK.replace(*slip))[0]["text"]


def test_a_slip_in_a_rule_is_not_copied_to_the_cards(ask):
    assert ask("rules: [{of: deck, where: {type: fihs}, count: 3}]") == []


def test_a_value_is_tried_with_the_fields_that_are_computed_from_it(ask):
    game = "rules: [{of: deck, by: type, count: {bug: 2, fish: 3}}, {of: deck, every: score < 10}]"
    computed = """computed: {score: "rank * (4 if type == 'bug' else 1)"}"""
    value = ask(game, DECK.replace("Bee,bug", "Bee,fish"), computed)[0]
    assert (value["changes"][0]["id"], value["others"]) == ("Bee", [])


def test_new_cards_say_how_few_the_setups_need(ask):
    cure = ask(BY_TYPE + dealing(2), "name,type\nAnt,bug\nBee,bug\n")[0]
    assert cure["text"].startswith(
        'Write 3 new cards in deck, with type "fish". The setups themselves need at'
    )
    assert cure["enough"] == 2


def test_a_term_that_another_is_worked_out_from_is_lowered(ask):
    terms = 'terms: {half: 4, size: "{{ 2 * terms.half }}"}\nrules: [{of: deck, count: 5}]\n'
    assert ask(terms + dealing("terms.size"))[0]["text"].startswith("Lower the term half from 4 to 1,")


def test_an_option_is_switched(ask):
    game = BY_TYPE + dealing("3 if long else 2", more="options: {long: true}")
    assert ask(game)[0]["text"] == "Change the option long of usual from true to false."


def test_a_number_in_a_step_new_cards_and_players_are_the_alternatives(ask):
    step, cards, players = ask(BY_TYPE + dealing(2, "2-3"))
    assert step["changes"][0]["path"] == ["setups", "usual", "steps", 1, "deal", "count"]
    assert 'A rule must give: “deck has 3 cards of type "fish"” becomes 4.' in cards["text"]
    assert players["text"].startswith("Play usual with at most 2 players")


def test_a_game_with_nothing_to_mend_has_no_cures(ask):
    assert ask(BY_TYPE + dealing(2)) == []


def test_the_work_is_bounded_by_steps(ask):
    ask(BY_TYPE + dealing(30))
    game = load_game("g", Report())
    advice = suggest(game, Report())
    assert find_cures(game, advice)[0].kind == "step"
    assert "step" not in [cure.kind for cure in find_cures(game, advice, budget=10_000)]


def test_the_terminal_gives_each_cure_with_its_place(ask, project):
    ask(BY_TYPE + dealing(2, "2-3"))
    outcome = project.run("suggest", "g")
    assert outcome.out.count("Or else:") == 2
    assert "The rules and setups then pass (proved).\nWhere: g/game.yaml:3" in outcome.out
    assert (outcome.status, "make one of the changes above" in outcome.err) == (1, True)


ROWS = {
    "a wrong type": (
        ("archetype3", "known.yaml", "type: person", "type: technology", 1),
        ['In known, change the type of Guide from "technology" to "person".'],
    ),
    "a 4 typed as 3": (
        ("dark-forest", "civilisations.yaml", "  progress: 4", "  progress: 3", 1),
        ['In civilisations, change the progress of Dyson Federation from "3" to "4".'],
    ),
    "13 events deleted": (
        ("archetype3", "events.yaml", r"- id: \S+\n  era: 2\n(?:  .*\n)+", "", 13),
        ['Write 13 new cards in events, with era "2".', "The setups themselves need at least 1 of them."],
    ),
    "deathmatch for nine": (
        ("dark-forest", "game.yaml", "players: 2-8", "players: 2-9", 1),
        ['Write 1 new card in eras, with number "9".', "Play deathmatch with at most 8 players"],
    ),
    "a hand of 14": (
        ("archetype3", "game.yaml", "starting_hand: 6", "starting_hand: 14", 1),
        ["Lower the term starting_hand from 14 to 13, the highest that works."],
    ),
    "a hazard over its limit": (
        ("archetype3", "game.yaml", "(before the first turn\n)", r"\1        limit: 1%\n", 1),
        ["In fall_tokens, have 9 copies of Fall in place of 6.", "“fall_tokens has 6 cards” becomes 9"],
    ),
}


@pytest.mark.parametrize("row", ROWS)
def test_a_bundled_game_gets_the_cure_that_its_designer_would_take(project, row):
    (name, file, pattern, replacement, times), expected = ROWS[row]
    path = project.copy_game(name) / file
    path.write_text(re.sub(pattern, replacement, path.read_text(encoding="utf-8"), count=times), "utf-8")
    game = load_game(name, Report())
    advice = suggest(game, Report(), budget=500_000 if "nine" in row else 20_000)
    teller = CureTeller(game, "en")
    cures = find_cures(game, advice, budget=1_000_000)
    texts = list(map(teller.text, cures))
    assert expected[0] in texts[0]
    assert all(words in " ".join(texts) for words in expected)
    assert "danger" not in json.dumps(list(map(teller.as_json, cures)))
