"""Decimals add up in a setup as they do on paper, whether it is searched or sampled."""

import json
from fractions import Fraction

import pytest

from pnpgen.core.arithmetic import divide
from pnpgen.core.diagnostics import Report
from pnpgen.core.values import FormattedNumber
from pnpgen.load import load_game
from pnpgen.simulate import Effort, SimulationRequest, simulate
from pnpgen.simulate.odds import Draw, draw_from
from pnpgen.simulate.play.inventory import value_key

WEIGHTS = """
deck:
  cards:
    - {id: a, weight: 0.1, dust: 0.00001, fine: 0.0000000001}
    - {id: b, weight: 0.2, dust: 0.12345678912, fine: 0.0000000002}
"""


@pytest.fixture(params=["searched", "sampled"])
def run(request, write_game):
    def run(setup):
        write_game(setup, components=WEIGHTS)
        asked = (
            SimulationRequest(runs=20, effort=Effort(0, 0, 0))
            if request.param == "sampled"
            else SimulationRequest()
        )
        report = Report()
        [result] = simulate(load_game("demo", report), report, asked)
        assert report.ok, report.errors
        assert result.exact == (request.param == "searched")
        return result

    return run


@pytest.mark.parametrize(
    "condition",
    [
        "top(deck).weight + bottom(deck).weight <= 0.3",
        "total(deck, 'weight') == 0.3",
        "total(deck, 'fine') == 0.0000000003",
        "least(deck, 'fine') == 0.0000000001",
        "count(deck, weight=0.3 - 0.1) == 1",
        "count(deck, dust=0.00001) == 1",
        "count(deck, dust=0.12345678912) == 1",
        "share[0] * 3 == 1",
        "count(hand[0.3 + 0.7]) == 0",
    ],
)
def test_a_condition_that_holds_on_paper_never_fails(run, condition):
    result = run(
        f"""
        steps:
          - shuffle: deck
          - deal: {{from: deck, to: hand, count: 0}}
          - let: {{"share[0]": 1 / 3}}
          - require: {{that: "{condition}"}}
        """
    )
    assert result.verdict == "sound"


@pytest.mark.parametrize(
    ("formula", "value"),
    [("top(deck).weight + bottom(deck).weight", Fraction(3, 10)), ("count(deck) / 3", Fraction(2, 3))],
)
def test_a_measure_has_the_value_that_it_has_on_paper(run, formula, value):
    measure = run(f'steps: [shuffle: deck]\nmeasures: {{it: "{formula}"}}').measures["it"]
    assert (measure.shares, measure.mean) == ({value: 1}, value)
    assert json.loads(json.dumps(measure.as_json()))["histogram"] == [{"value": float(value), "rate": 1}]


def test_a_hazard_just_at_a_decimal_limit_is_within_it(play):
    played = play(
        "steps: [{roll: die, sides: 1000}]\nhazards: {rare: {that: die * 0.1 <= 0.3, limit: 0.3%}}",
    )
    assert played.mean("rare") == Fraction(3, 1000)


def test_odds_pick_cards_by_sums_of_decimals(write_game):
    write_game("steps: [shuffle: deck]", components=WEIGHTS)
    game = load_game("demo", Report())
    assert draw_from(game, "deck", "weight + 0.1 <= 0.3", None, Report()) == Draw("deck", 2, 2)


def test_numbers_that_are_written_alike_are_told_apart():
    assert value_key(divide(1, 3)) != value_key(0.3333333333333333)
    one, other = (FormattedNumber("3 gold", plain).value() for plain in ("2.6", "3.4"))
    assert value_key(one) != value_key(other)
