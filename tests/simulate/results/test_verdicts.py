from collections import Counter
from fractions import Fraction

import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.simulate import SimulationRequest, sampling, simulate
from pnpgen.simulate.play.chance import RandomChance
from pnpgen.simulate.replay import replay
from pnpgen.simulate.request import Effort
from pnpgen.simulate.results.verdicts import Rate, percent

HUNDRED = f"deck: {{combine: {{number: {list(range(97))}}}}}\ncurses: {{cards: [{{cursed: yes, count: 3}}]}}"
CURSED_HAND = """
steps:
  - move: {from: curses, to: deck}
  - shuffle: deck
  - deal: {from: deck, to: hand, count: 3}
  - require: {that: "count(hand[0], cursed=true) < 3", message: the hand is all cursed}
"""
# Reading every card's number makes too many cases to search.
BEYOND_SEARCH = """  - let: {sum: 0}
  - {for_each: one, in: "top(deck, 8)", steps: [let: {sum: "sum * 7 + one.number | default(0)"}]}
measures: {sum: sum}
"""


def test_a_failure_in_one_deal_of_161700_is_found_exactly_and_replayed(play, project):
    played = play(CURSED_HAND, components=HUNDRED)
    assert played.result.as_json()["failure_fraction"] == "1/161700"
    assert played.error.code == "setup-can-fail"
    assert "the hand is all cursed" in played.error.message
    assert "0.00062% of games (exactly 1/161700)" in played.error.message
    replay = project.run(*played.error.hint.rpartition("pnpgen ")[2].split(), "--json")
    assert (replay.status, replay.json["replay"]["failed"]) == (1, True)
    assert replay.json["replay"]["steps"][2]["text"].endswith("×3 from deck to hand[0]")


def test_a_rare_failure_is_kept_when_the_search_gives_out_later(play):
    played = play(CURSED_HAND + BEYOND_SEARCH, components=HUNDRED)
    assert (played.result.verdict, played.result.exact) == ("can-fail", False)
    assert "at least 0.00062% of games" in played.error.message


def test_a_sound_setup_says_how_sure_that_is(play):
    assert play("steps: [shuffle: deck]").result.assurance == "never fails (proved)"
    sampled = play("steps:\n  - shuffle: deck\n" + BEYOND_SEARCH, components=HUNDRED).result
    assert (sampled.verdict, sampled.runs, sampled.as_json()["failure_fraction"]) == ("sound", 2000, None)
    assert "not seen to fail in 2,000 runs (so under 0.15% do" in sampled.assurance


def test_player_counts_that_fail_alike_share_one_error(play):
    played = play("steps: [deal: {from: deck, to: hand, count: 2}]", players="[2, 4-6, 9]")
    assert (
        "usual is impossible with 4-6 or 9 players: with 4 players, deck has only 6" in played.error.message
    )


@pytest.mark.parametrize(
    ("limit", "severity"), [("", "note"), ("limit: 50%", "note"), ("limit: 49.9%", "error")]
)
def test_a_hazard_is_a_note_until_it_passes_its_limit(play, limit, severity):
    played = play(
        f"""
        steps: [shuffle: deck]
        hazards:
          never: {{that: count(deck) == 0}}
          glare:
            that: "top(deck).suit == 'sun'"
            message: the game opens in glare
            {limit}
        """,
        players="2-4",
    )
    [found] = played.report
    assert {result.verdict for result in played.results} == {"hazard"}
    assert (found.severity, found.code, played.line(found)) == (severity, "setup-hazard", "glare:")
    assert "2-4 players: the game opens in glare (glare), in 50.0% of games (exactly 1/2)" in found.message


def sampled(seed=0, workers=1, runs=300):
    report = Report()
    request = SimulationRequest(
        seed=seed, runs=runs, effort=Effort(0, 0, 0), workers=workers, assurance=False
    )
    return [result.as_json() for result in simulate(load_game("demo", report), report, request)], report


def test_a_sample_that_cannot_tell_whether_a_limit_is_passed_only_warns(write_game):
    setup = 'steps: [shuffle: deck]\nhazards: {glare: {that: "top(deck).cost == 1", limit: %s%%}}'
    write_game(setup % 100)
    rate = sampled()[0][0]["measures"]["glare"]["mean"] * 100
    for limit, severity in ((rate + 1, "note"), (rate - 1, "warning"), (rate - 10, "error")):
        write_game(setup % round(limit))
        assert [found.severity for found in sampled()[1]] == [severity]


def test_a_seed_gives_the_same_deals_on_any_machine():
    labels = [bytes([number]) for number in range(8)]
    assert RandomChance(7, 2, 3).order(0, range(8), labels) == (3, 1, 0, 5, 7, 6, 4, 2)
    assert [RandomChance(7, 2, run).roll(0, 2, 6) for run in range(4)] == [11, 8, 7, 7]


def test_shuffles_and_dice_are_even():
    chances = [RandomChance(0, 2, run) for run in range(6_000)]
    for outcomes in (
        [c.order(0, range(3), [b"a", b"b", b"c"]) for c in chances],
        [c.roll(1, 1, 6) for c in chances],
    ):
        assert sorted(Counter(outcomes).values()) == pytest.approx([1_000] * 6, abs=110)


def test_other_cards_keep_their_order_when_one_gains_a_copy(write_game):
    write_game("steps: [shuffle: coins, shuffle: deck]")
    game = load_game("demo", Report())

    def order(seed):
        cards = replay(game, SimulationRequest(seed=seed), Report()).piles["deck"]
        return [shown.card.id for shown in cards if shown.card.id != "sun"]

    before = [order(seed) for seed in range(10)]
    game.components["deck"].cards[0].count += 1
    game.components["coins"].cards[0].count += 1
    assert [order(seed) for seed in range(10)] == before != before[:1] * 10


def test_a_sample_in_which_every_deal_fails_does_not_make_a_setup_impossible(write_game):
    write_game("steps: [shuffle: deck, require: {that: count(deck) == 0}]")
    [result], report = sampled()
    assert (result["verdict"], result["proved"], report.errors[0].code) == (
        "can-fail",
        False,
        "setup-can-fail",
    )


def test_check_says_which_setups_were_proved_and_which_only_sampled(write_game, project):
    file = write_game("steps:\n  - shuffle: deck\n" + BEYOND_SEARCH, components=HUNDRED)
    file.write_text(
        file.read_text(encoding="utf-8") + "  quick: {players: 1-3, steps: []}\n", encoding="utf-8"
    )
    run = project.run("check", "demo", "--json")
    assert run.codes == []
    assert run.found("setup-proved")[0]["message"] == "proved never to fail: quick with 1-3 players"
    assert run.found("setup-sampled")[0]["message"].startswith("usual with 2 players was only sampled")


@pytest.mark.parametrize(
    ("divisor", "severity"), [("count(top(deck, 3), cost=1)", "warning"), ("0", "error")]
)
def test_a_measure_that_cannot_be_worked_out_does_not_fail_the_setup(play, divisor, severity):
    played = play(f'steps: [shuffle: deck]\nmeasures:\n  ratio: "6 / {divisor}"\n  other: count(deck)')
    [found] = played.report
    assert (played.result.verdict, played.result.measures["other"].mean) == ("sound", 6)
    assert (found.severity, found.code, played.line(found)[:6]) == (severity, "setup-measure", "ratio:")
    assert ("exactly 1/20" if severity == "warning" else "every game") in found.message


def test_results_depend_on_the_seed_and_not_on_the_number_of_processes(write_game, monkeypatch):
    write_game("steps: [shuffle: deck]\nmeasures: {cost: \"total(top(deck, 3), 'cost')\"}")
    alone = sampled(seed=5)[0]
    monkeypatch.setattr(sampling, "_BATCH_WORK", 500)
    monkeypatch.setattr(sampling, "_WORTH_SHARING", 0)
    assert sampled(seed=5, workers=2)[0] == alone != sampled(seed=6)[0]


def test_intervals_are_wilsons():
    assert Rate(Fraction(81, 263), 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Rate(Fraction(0), 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_share_is_never_rounded_to_none_or_all():
    shares = (0, 1e-7, 0.0394, 0.9996, 1)
    assert list(map(percent, shares)) == ["0%", "0.000010%", "3.9%", "99.960%", "100%"]


PRICES = "deck: {cards: [{id: a, price: 1, count: 7}, {id: b, price: 9}, {id: c, price: $7.50, count: 2}]}"


@pytest.mark.parametrize(
    ("above", "limit", "verdict", "severity", "said"),
    [
        (10, "10%", "unknown", "warning", "it is met in 0% of games, or 20.0% counting"),
        (10, "20%", "unknown", None, None),
        (5, "5%", "hazard", "error", "in at least 10.0% of games"),
        (5, "10%", "hazard", "warning", "it is met in 10.0% of games, or 30.0% counting"),
        (5, "29%", "hazard", "warning", "may be over its limit of 29%"),
        (5, "30%", "hazard", "note", "in at least 10.0% of games"),
    ],
)
def test_deals_in_which_a_hazard_has_no_value_count_against_it(
    play, project, above, limit, verdict, severity, said
):
    hazard = f"{{that: \"total(top(deck, 1), 'price') > {above}\", limit: {limit}}}"
    played = play(f"steps: [shuffle: deck]\nhazards: {{dear: {hazard}}}", components=PRICES)
    assert played.result.verdict == verdict
    found = [(one.severity, said in one.message) for one in played.report if one.code == "setup-hazard"]
    assert found == ([(severity, True)] if severity else [])
    assert played.result.as_json()["measures"]["dear"]["covers"] == 0.8
    [row] = [line for line in project.run("simulate", "demo").out.splitlines() if line.startswith("dear")]
    assert "covers only 80.0% of games" in row
    assert "exact" not in row


@pytest.mark.parametrize(("limit", "codes"), [("10%", ["no-suggestion"]), ("5%", [])])
def test_suggest_does_not_hide_a_hazard_among_deals_with_no_value(write_game, project, limit, codes):
    hazard = f"{{that: \"total(top(deck, 1), 'price') > 5\", limit: {limit}}}"
    write_game(f"steps: [shuffle: deck]\nhazards: {{dear: {hazard}}}", components=PRICES)
    outcome = project.run("suggest", "demo", "--json")
    assert [code for code in outcome.codes if code == "no-suggestion"] == codes
    changes = [one["changes"] for one in outcome.json["suggestions"]]
    assert [{change["id"]: change["copies"] for change in some} for some in changes] == (
        [] if codes else [{"b": -1, "c": -2}]
    )
