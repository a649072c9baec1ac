import io
from fractions import Fraction
from math import comb

import pdfplumber
import pytest
from PIL import Image

from pnpgen.advice.charts.sweep import sweep_chart
from pnpgen.advice.sweep import sweep
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.load import load_game
from pnpgen.pdf.document import render_pdf
from pnpgen.simulate import Effort, SimulationRequest
from pnpgen.text.fonts import FontBook

GAME = """
components:
  deck:
    cards:
      - {id: coin, name: Coin, count: 10}
      - {id: curse, name: Curse, count: 2}
    computed: {weight: count * 2}
setups:
  usual:
    players: 2-3
    options: {size: 3, shuffled: true}
    steps:
      - {if: shuffled, then: [shuffle: deck]}
      - deal: {from: deck, to: hand, count: size}
    measures: {weight: "total(deck, 'weight') + total(hand, 'weight')"}
    hazards:
      cursed: {that: "count(hand[0], id='curse') > 0", limit: 50%}
  other:
    players: 1
    steps: [shuffle: deck]
"""


@pytest.fixture
def run(project):
    project.write("cards/g/game.yaml", GAME)
    return lambda *options: project.run("simulate", "g", *options)


def test_each_number_of_copies_has_its_exact_odds(run):
    outcome = run("--sweep", "deck/curse=0-4", "--setup", "usual", "--players", 2, "--json")
    results = outcome.json["results"]
    assert (outcome.status, [result["swept"] for result in results]) == (
        0,
        [{"deck/curse": n} for n in range(5)],
    )
    for curses, result in enumerate(results):
        assert Fraction(result["measures"]["cursed"]["mean_fraction"]) == 1 - Fraction(
            comb(10, 3), comb(10 + curses, 3)
        )
        assert result["measures"]["weight"]["mean"] == 200 + 2 * curses**2


def test_an_option_is_swept_in_the_setups_that_have_it_and_a_failure_is_a_result(run):
    outcome = run("--sweep", "size=4-5,7", "--json")
    found = [
        (r["swept"]["size"], r["players"]) for r in outcome.json["results"] if r["verdict"] == "impossible"
    ]
    assert (outcome.status, found) == (0, [(5, 3), (7, 2), (7, 3)])
    assert {result["setup"] for result in outcome.json["results"]} == {"usual"}


def test_yes_and_no(run):
    results = run("--sweep", "shuffled=true,false", "--players", 2, "--json").json["results"]
    assert [(r["swept"], r["verdict"]) for r in results] == [
        ({"shuffled": True}, "hazard"),
        ({"shuffled": False}, "sound"),
    ]


def test_the_table_merges_what_is_alike_and_marks_limits(run):
    lines = [" ".join(line.split()) for line in run("--sweep", "size=1-4").out.splitlines()]
    assert {"usual 2-3 1-3 hazard never fails (proved)", "4 57.6% exact 19/33 over the limit"} <= set(lines)


def sampled(asked):
    game = load_game("g", Report())
    return game, sweep(
        game, Report(), SimulationRequest("usual", [2], runs=150, effort=Effort(0, 0, 0)), asked
    )


def test_every_value_is_played_on_the_same_shuffles(run):
    """One more coin can then only push a curse out of the hand, which so few runs would not else show."""
    game, swept = sampled("deck/coin=30-45")
    rates = [result.measures["cursed"].mean for [result] in swept.results]
    assert rates == sorted(rates, reverse=True)
    assert rates[0] > rates[-1]
    assert game.components["deck"].count == 12


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--sweep", "size"], "gives no values"),
        (["--sweep", "size=8-3"], "cannot read"),
        (["--sweep", "size=1-999999999"], "100 values at most"),
        (["--sweep", "size=1,many"], "should be a number"),
        (["--sweep", "szie=1-2"], 'did you mean "size"?'),
        (["--sweep", "Curse=1-2"], 'did you mean "deck/curse"?'),
        (["--sweep", "deck/cruse=1-2"], 'did you mean "deck/curse"?'),
        (["--sweep", "deck/curse=-1-2"], "not a number of copies"),
        (["--sweep", "deck/curse=1,20000"], "not a number of copies"),
        (["--sweep", "size=1-2", "--set", "size=3"], "both"),
        (["--sweep", "size=1-2", "--sweep", "deck/curse=1-2"], "one thing at a time"),
        (["--sweep", "size=1-2", "--replay"], "--replay"),
        (["--chart", "a.png"], "--sweep"),
        (["--sweep", "size=1-2", "--chart", "a.pdf"], "PNG"),
    ],
)
def test_a_wrong_sweep_is_explained(run, options, said):
    outcome = run(*options)
    assert (outcome.status, outcome.out) == (2, "")
    assert said in outcome.err


def test_a_faulty_setup_is_reported_once(run, project):
    project.write("cards/g/game.yaml", GAME.replace("from: deck", "from: dekc"))
    outcome = run("--sweep", "size=1-3", "--chart", "a.png", "--json")
    assert (outcome.status, outcome.codes) == (1, ["unknown-name"])


def test_a_fault_at_some_values_names_them(run, project):
    project.write("cards/g/game.yaml", GAME.replace("measures: {", "measures: {share: 1 / size, "))
    [error] = run("--sweep", "size=0-2", "--players", 2, "--json").found("setup-measure")
    assert error["message"].startswith("with size=0: ")


@pytest.mark.parametrize("asked", ["size=3", "size=1-7", "shuffled=true,false", "deck/curse=0,1,50"])
def test_the_chart_is_written(run, project, asked):
    assert run("--sweep", asked, "--chart", "a.png", "--json").json["chart"] == "a.png"
    assert Image.open(io.BytesIO((project.folder / "a.png").read_bytes())).width > 600


@pytest.mark.parametrize(("lang", "said"), [("en", "copiesofCurse"), ("zh", "“Curse”的数量")])
def test_the_chart_draws_each_interval_to_scale(run, lang, said):
    game, swept = sampled("deck/curse=1,2,9")
    chart = sweep_chart(swept, game, lang, FontBook())
    with pdfplumber.open(io.BytesIO(render_pdf([Page(Size(chart.width, chart.height), chart.item)]))) as pdf:
        page = pdf.pages[0]
        drawn = [line["height"] for line in page.lines if line["height"] > 4]
        assert said in "".join(page.extract_text().split())
    widths = [high - low for [result] in swept.results for low, high in [result.measures["cursed"].interval]]
    assert [height / drawn[0] for height in drawn] == pytest.approx(
        [width / widths[0] for width in widths], rel=0.01
    )


def test_swept_decimals_add_up_as_on_paper(project):
    project.write(
        "g/game.yaml",
        """
        components: {deck: {cards: [{name: Ant, weight: 0.1}]}}
        setups:
          usual:
            players: 1
            options: {extra: 0.5}
            steps: [{require: {that: "total(deck, 'weight') + extra == 0.3"}}]
        """,
    )
    results = project.run("simulate", "g", "--sweep", "extra=0.1,0.2", "--json").json["results"]
    assert [(one["swept"]["extra"], one["verdict"]) for one in results] == [
        (0.1, "impossible"),
        (0.2, "sound"),
    ]
