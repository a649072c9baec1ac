"""The figures of a counter in a loop that has no bound."""

from fractions import Fraction

import pytest


def rolling_for_a_six(play, start, rise=1, before="[]", players=2):
    played = play(
        f"""
        options: {{purse: 50}}
        steps:
          - let: {{gold: {start}, die: 0}}
          - {{if: players == 3, then: {before}}}
          - {{repeat_until: die == 6, steps: [roll: die, let: {{gold: gold + {rise}}}]}}
        measures: {{gold: gold}}
        """,
        players=players,
    )
    assert played.result.exact
    return played.result.measures["gold"]


@pytest.mark.parametrize(("players", "start"), [(2, 50), (3, 30)])
def test_a_reset_takes_back_all_that_the_counter_held(play, players, start):
    gold = rolling_for_a_six(play, 50, before="[let: {gold: 30}]", players=players)
    assert (gold.mean, gold.as_json()["min"]) == (start + 6, start + 1)


@pytest.mark.parametrize(
    ("start", "rise", "first"),
    [(39, 1, 39), (1_000_000, 1, 1_000_000), ("purse", 1, 50), (0, 50, 0), (-3, 7, -3), (0.2, 0.1, "0.2")],
)
def test_the_least_value_and_those_listed_are_real_ones(play, start, rise, first):
    gold, first, rise = rolling_for_a_six(play, start, rise), Fraction(first), Fraction(str(rise))
    *listed, last = gold.shares.items()
    assert listed
    assert listed == [(first + rise * (n + 1), Fraction(5**n, 6 ** (n + 1))) for n in range(len(listed))]
    assert last[1] == Fraction(5, 6) ** len(listed)
    assert (gold.mean, gold.as_json()["max_or_more"]) == (first + 6 * rise, True)


def test_a_measure_of_only_the_long_games_has_their_least_value(play):
    played = play(
        """
        steps:
          - let: {gold: 0, die: 0}
          - {roll: luck, sides: 2}
          - {if: luck == 2, then: [let: {gold: 60}]}
          - {repeat_until: die == 2, steps: [{roll: die, sides: 2}, let: {gold: gold + 1}]}
        measures: {gold: gold, lucky: {value: gold, given: luck == 2}}
        """
    )
    figures = played.result.as_json()["measures"].values()
    assert [(one["min"], one["mean_fraction"]) for one in figures] == [(1, "32/1"), (61, "62/1")]


@pytest.mark.parametrize(("start", "mean"), [("80 / 2", 41), ("purse", 51)])
def test_a_loop_that_may_not_run_at_all_keeps_its_mean(play, start, mean):
    played = play(
        f"""
        options: {{purse: 50}}
        steps:
          - let: {{gold: {start}}}
          - {{roll: die, sides: 2}}
          - {{repeat_until: die == 1, steps: [{{roll: die, sides: 2}}, let: {{gold: gold + 1}}]}}
        measures: {{gold: gold}}
        """
    )
    gold = played.result.measures["gold"]
    assert (gold.runs, gold.mean, gold.shares[mean - 1]) == (0, mean, Fraction(1, 2))


def test_a_counter_that_may_be_reset_after_its_loop_is_sampled(play):
    played = play(
        """
        steps:
          - let: {gold: 50, die: 0}
          - {repeat_until: die == 6, steps: [roll: die, let: {gold: gold + 1}]}
          - {roll: thief, sides: 2}
          - {if: thief == 1, then: [let: {gold: 0}]}
        measures: {gold: gold}
        """
    )
    gold = played.result.measures["gold"]
    assert gold.runs
    assert float(gold.mean) == pytest.approx(28, abs=3)
