"""Setups that roll a game's own dice, held against listing every roll."""

from fractions import Fraction
from itertools import product

import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.simulate.language.compiler import Source, compile_setup
from pnpgen.simulate.play.chance import RandomChance
from pnpgen.simulate.play.table import Table

DICE = """
red:
  shape: die
  copies: 3
  cards: [{name: Hit, harm: 1, count: 3}, {name: Crit, harm: 4}, {name: Miss, harm: 0, count: 2}]
blue: {shape: die, sides: 4, copies: 2}
deck: {cards: [{name: Card, harm: 10, count: 2}]}
"""
RED = (1, 1, 1, 4, 0, 0)
BLUE = (1, 2, 3, 4)

# The steps, a measure, the dice that they may roll, and the measure's value for each way that those land.
CASES = [
    ("{roll: red}", "total(red, 'harm') >= 5", [RED] * 3, lambda *r: sum(r) >= 5),
    ("{roll: red}", "largest_group(red, 'name')", [RED] * 3, lambda *r: max(map(r.count, r))),
    ("{roll: red}", "top(red).harm > bottom(red).harm", [RED] * 3, lambda a, b, c: a > c),
    (
        "{roll: red}, {roll: red, where: {name: Miss}}",
        "least(red, 'harm')",
        [RED] * 6,
        lambda *r: min(r[i] or r[i + 3] for i in range(3)),
    ),
    (
        "{roll: red}, {move: {from: red, to: kept, where: 'harm > 1'}}, {roll: red}",
        "total(kept, 'harm') * total(red, 'harm')",
        [RED] * 6,
        lambda *r: 4 * r[:3].count(4) * sum(r[i + 3] for i in range(3) if r[i] < 4),
    ),
    (
        "{roll: blue}, {let: {first: top(blue)}}, {roll: blue}",
        "first.number > greatest(blue, 'number')",
        [BLUE] * 3,
        lambda first, a, b: first > max(a, b),
    ),
    (
        "{deal: {from: blue, to: hand}}, {for_each: player, steps: [{roll: 'hand[player]'}]}",
        "total(hand[0], 'number') > total(hand[1], 'number')",
        [BLUE] * 2,
        lambda a, b: a > b,
    ),
    (
        "{shuffle: deck}, {move: {from: deck, to: cup, count: 1}}, {move: {from: red, to: cup, count: 2}},"
        " {move: {from: blue, to: cup, count: 1}}, {roll: cup}",
        "total(cup, 'harm') * total(cup, 'number')",
        [RED, RED, BLUE],
        lambda a, b, c: (10 + a + b) * c,
    ),
    (
        "{roll: red}, {move: {from: red, to: kept, count: 1}}",
        "total(kept, 'harm') * count(red, name='Miss')",
        [RED] * 3,
        lambda a, *rest: a * rest.count(0),
    ),
]


@pytest.mark.parametrize(("steps", "measure", "dice", "value"), CASES)
def test_the_search_and_real_deals_agree_with_every_roll(play, steps, measure, dice, value):
    values = [value(*roll) for roll in product(*dice)]
    mean = Fraction(sum(values), len(values))
    played = play(f'steps: [{steps}]\nmeasures: {{it: "{measure}"}}', components=DICE)
    assert played.result.measures["it"].runs == 0
    assert played.mean("it") == pytest.approx(float(mean), abs=1e-12)

    program, _ = compile_setup(Source.of(load_game("demo", Report()), "usual"), Report())
    dealt = []
    for run in range(1000):
        table = program.prepare(Table(program.inventory, 2), {})
        table.chance = RandomChance(0, 2, run)
        dealt += program.play(table)
    error = (sum((one - float(mean)) ** 2 for one in values) / len(values) / len(dealt)) ** 0.5
    assert sum(dealt) / len(dealt) == pytest.approx(float(mean), abs=4 * error)


def test_rolling_until_all_hit_is_summed_exactly(play):
    setup = """
    steps:
      - roll: blue
      - {repeat_until: "least(blue, 'number') >= 3", steps: [{roll: blue}]}
    measures: {sum: "total(blue, 'number')"}
    """
    assert play(setup, components=DICE).mean("sum") == 7


def test_a_rare_failure_is_replayed_with_its_faces(project, write_game):
    steps = "{roll: red}, {roll: red, where: 'harm > 1'}, {require: {that: \"total(red, 'harm') < 12\"}}"
    write_game(f"steps: [{steps}]", components=DICE)
    outcome = project.run("simulate", "demo", "--replay", "--json")
    assert outcome.json["replay"]["failed"]
    assert [step["text"] for step in outcome.json["replay"]["steps"]][:2] == [
        "roll 3 dice in red: Crit, Crit, Crit"
    ] * 2


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("{shuffle: red}", "write roll: red"),
        ("{move: {from: red, to: deck}}, {shuffle: deck}", "cannot be shuffled"),
        ("{deal: {from: red, to: hand}}, {require: {that: \"count(hand, name='Hit')\"}}", "not been rolled"),
        ("{roll: red, where: {name: Miss}}", "not been rolled"),
        ("{move: {card: top(red), to: box}}", "moved by name"),
        ("{roll: deck}", "no dice reach"),
        ("{roll: red, dice: 2}", "move them to a pile"),
        ("{roll: rde, where: {name: Miss}}", 'did you mean "red"'),
    ],
)
def test_dice_are_never_taken_for_cards(play, steps, words):
    error = play(f"steps: [{steps}]", components=DICE).error
    assert words in f"{error.message} {error.hint}"


def test_a_misspelt_roll_is_warned_of(play):
    [warning] = play("steps: [{roll: bluee}]", components=DICE).report
    assert warning.hint.startswith('did you mean "blue"?')


def test_odds_are_of_independent_dice(project, write_game):
    write_game("steps: [{roll: red}]", components=DICE)
    odds = project.run("odds", "demo", "--of", "red", "--where", "name=Miss", "--at-least", 2, "--json").json
    assert (odds["dice"], [row["draws"] for row in odds["odds"]]) == (3, [1, 2, 3])
    assert [row["chance"] for row in odds["odds"]] == pytest.approx([0, 1 / 9, 7 / 27])


def test_suggest_and_sweeps_leave_the_faces_alone(project, write_game):
    file = write_game(
        "steps: [{move: {from: red, to: cup}}, {move: {from: deck, to: cup, count: 3}}]", components=DICE
    )
    file.write_text(file.read_text(encoding="utf-8") + "rules: [{of: red, count: 3}]\n", encoding="utf-8")
    outcome = project.run("suggest", "demo")
    assert "Card" in outcome.out
    assert not any(face in outcome.out for face in ("Hit", "Crit", "Miss"))
    assert "set of dice" in project.run("simulate", "demo", "--sweep", "red/Hit=1-4").err
