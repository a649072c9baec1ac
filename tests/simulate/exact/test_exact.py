"""Figures that must be exact, and setups that are easy to prove wrongly."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.simulate import THOROUGH, SimulationRequest, simulate
from pnpgen.simulate.exact import lazy_table
from pnpgen.simulate.exact.proof import Proof
from pnpgen.simulate.replay import replay

POKER = f"deck: {{combine: {{rank: {list(range(2, 15))}, suit: [s, h, d, c]}}}}"
BASICS = "deck: {cards: [{type: basic, count: 10}, {type: ace}, {type: other, count: 49}]}"
MULLIGAN = """
steps:
  - shuffle: deck
  - move: {from: deck, to: hand, count: 7}
  - let: {mulligans: 0}
  - repeat_until: "%s"
    steps:
      - move: {from: hand, to: deck}
      - shuffle: deck
      - move: {from: deck, to: hand, count: 7}
      - let: {mulligans: mulligans + 1}
"""


def exact(played, name):
    assert played.result.measures[name].runs == 0
    return played.mean(name)


@pytest.mark.parametrize(
    ("steps", "share"),
    [
        pytest.param(
            """
            - shuffle: deck
            - let: {previous: top(coins), current: top(coins)}
            - repeat: 3
              steps:
                - require: {that: "previous.id != 'star'"}
                - let: {previous: current, current: top(deck)}
                - move: {from: deck, to: row, count: 1}
            """,
            Fraction(1, 6),
            id="a card reaches a name through other names",
        ),
        pytest.param(
            """
            - let: {slot: on(top(deck))}
            - shuffle: deck
            - move: {from: coins, to: slot}
            - require: {that: count(on(top(deck))) == 4}
            """,
            Fraction(5, 6),
            id="a name holds the pile on a card that is then shuffled",
        ),
        pytest.param(
            """
            - shuffle: deck
            - move: {from: deck, to: hand, count: 1}
            - move: {from: hand, to: box, where: 1 / (5 - cost) > 0}
            """,
            Fraction(1, 6),
            id="a filter fails only on a card that is seldom drawn",
        ),
        pytest.param(
            """
            - {pick: first, in: deck, where: {suit: star}}
            - shuffle: deck
            - require: {that: top(deck) == first}
            """,
            Fraction(5, 6),
            id="a named card is shuffled",
        ),
        pytest.param(
            """
            - shuffle: deck
            - move: {from: deck, to: on(top(deck)), where: {suit: star}}
            - require: {that: count(on(deck)) == 1}
            """,
            Fraction(1, 6),
            id="cards are moved onto one that the same filter may take",
        ),
    ],
)
def test_a_failure_has_its_exact_chance_and_a_real_deal_that_shows_it(play, steps, share):
    played = play("            steps:" + steps)
    assert (played.result.proved, played.result.failure.share) == (True, share)
    assert (
        replay(load_game("demo", Report()), SimulationRequest(), Report(), failing=True).failure.at.line
        == played.error.line
    )


def test_cards_that_differ_only_in_a_translation_are_told_apart(play):
    played = play(
        """
        steps:
          - shuffle: deck
          - {for_each: card, in: "top(deck, 1)", where: {name: 火杀}, steps: [move: {card: card, to: box}]}
        measures: {picked: count(box), counted: "count(top(deck, 1), name='杀')"}
        """,
        components="deck: {cards: [{id: a, name: {en: Hit, zh: 杀}}, {id: b, name: {en: Hit, zh: 火杀}}]}",
    )
    assert (exact(played, "picked"), exact(played, "counted")) == (Fraction(1, 2), 1)


def test_mulligans_are_exact_and_so_is_their_number(play):
    played = play(
        MULLIGAN % "count(hand, type='basic') >= 1"
        + """  - move: {from: deck, to: prizes, count: 6}
measures:
  any_mulligan: mulligans >= 1
  number: mulligans
  ace_prized: "count(prizes, type='ace') == 1"
""",
        components=BASICS,
    )
    again = Fraction(comb(50, 7), comb(60, 7))
    assert exact(played, "any_mulligan") == again == Fraction(75670, 292581)
    assert exact(played, "ace_prized") == Fraction(11602221, 114962830)
    assert exact(played, "number") == again / (1 - again)
    number = played.result.measures["number"]
    assert (number.shares[2], number.as_json()["max_or_more"]) == (again**2 * (1 - again), True)


@pytest.mark.parametrize(
    ("measure", "mean"),
    [
        ("n > 2", Fraction(1, 8)),
        ("3 == n", Fraction(1, 16)),
        ("n > players", Fraction(1, 8)),
        ("min(n, 2)", Fraction(3, 4)),
    ],
)
def test_a_counter_is_exact_up_to_all_that_it_is_compared_with(play, measure, mean):
    played = play(
        f"""
        steps:
          - let: {{n: 0}}
          - {{roll: coin, sides: 2}}
          - {{repeat_until: coin == 1, steps: [let: {{n: n + 1}}, {{roll: coin, sides: 2}}]}}
        measures: {{it: "{measure}"}}
        """
    )
    assert exact(played, "it") == mean


def test_a_measure_in_its_own_slice_is_still_of_only_the_deals_that_complete(play, monkeypatch):
    monkeypatch.setattr(Proof, "_search_whole", lambda *_: None)
    played = play(
        "steps: [shuffle: deck, require: {that: bottom(deck).cost < 5}]\nmeasures: {it: top(deck).cost == 5}"
    )
    assert played.result.measures["it"].as_json()["mean_fraction"] == "1/5"


def test_a_mulligan_on_a_total_is_exact(play):
    played = play(
        MULLIGAN % "total(hand, 'rank') >= 95" + "measures: {sum: \"total(hand, 'rank')\"}", components=POKER
    )
    # Only the best hand, of four aces and three kings, comes to 95.
    assert played.result.exact
    assert (min(played.result.measures["sum"].shares), exact(played, "sum")) == (95, 95)


def test_a_loop_does_not_hide_a_rare_failure_after_it(play):
    played = play(
        MULLIGAN % "count(hand, type='basic') >= 1"
        + """  - require: {that: "count(hand, type='basic') < 7"}""",
        components=BASICS,
    )
    assert played.result.proved
    assert played.result.failure.share == Fraction(comb(10, 7), comb(60, 7) - comb(50, 7))


def test_a_loop_that_only_some_deals_never_leave_can_fail(play):
    played = play(
        """
        steps:
          - shuffle: deck
          - move: {from: deck, to: box, count: 1}
          - {repeat_until: top(deck).cost == 5, steps: [shuffle: deck]}
        """
    )
    assert (played.result.verdict, played.result.failure.share) == ("can-fail", Fraction(1, 6))


def test_a_round_that_only_brings_a_card_to_the_top_has_changed_something(write_game):
    write_game(
        """
        steps:
          - repeat_until: count(box) == 1
            steps:
              - {if: top(deck).cost == 2, then: [move: {from: deck, to: box, count: 1}]}
              - {if: count(box) == 0, then: [shuffle: {pile: deck, top: {cost: 2}}]}
        """,
        components="deck: {cards: [{cost: 1}, {cost: 2}]}",
    )
    assert replay(load_game("demo", Report()), SimulationRequest(), Report()).failure is None


def test_lines_have_no_exact_shares_while_an_earlier_step_is_unproved(write_game):
    write_game(
        """
        steps:
          - {roll: many, dice: 200, sides: 6}
          - require: {that: many > 200}
          - {roll: coin, sides: 2}
          - require: {that: coin == 1}
          - require: {that: coin == 2}
        """
    )
    [result] = simulate(load_game("demo", Report()), Report(), SimulationRequest(runs=20))
    assert result.verdict == "impossible"
    assert [str(found.rate) for found in result.failures] == ["at least 50.0% of games"] * 2


def test_poker_hands_are_exact_together(play):
    played = play(
        """
        steps: [shuffle: deck, deal: {from: deck, to: hand, count: 5}]
        measures:
          flush: "distinct(hand[0], 'suit') == 1"
          one_pair: "distinct(hand[0], 'rank') == 4"
          royal: "distinct(hand[0], 'suit') == 1 and total(hand[0], 'rank') == 60"
          full_house: "distinct(hand[1], 'rank') == 2 and largest_group(hand[1], 'rank') == 3"
        """,
        components=POKER,
    )
    means = [exact(played, name) for name in played.result.measures]
    assert means == [Fraction(33, 16660), Fraction(352, 833), Fraction(1, 649740), Fraction(6, 4165)]


def test_the_total_of_half_a_deck_is_exact(play):
    played = play(
        "steps: [shuffle: deck, deal: {from: deck, to: hand, count: 26}]\n"
        "measures: {sum: \"total(hand[0], 'rank')\"}",
        components=POKER,
    )
    assert exact(played, "sum") == 208
    assert played.result.measures["sum"].shares[4 * sum(range(2, 8)) + 16] == Fraction(6, comb(52, 26))


def test_a_setup_that_completes_only_with_a_royal_flush_is_not_impossible(play):
    played = play(
        """
        steps:
          - shuffle: deck
          - move: {from: deck, to: hand, count: 5}
          - require: {that: "distinct(hand, 'rank') == 5"}
          - require: {that: "distinct(hand, 'suit') == 1 and total(hand, 'rank') == 60"}
        """,
        components=POKER,
    )
    assert (played.result.verdict, 1 - played.result.failure.share) == ("can-fail", Fraction(1, 649740))


FIGURES = {
    "distinct(HAND, 'suit')": lambda ranks, suits: len(set(suits)),
    "largest_group(HAND, 'suit')": lambda ranks, suits: max(Counter(suits).values()),
    "largest_group(HAND, 'rank')": lambda ranks, suits: max(Counter(ranks).values()),
    "total(HAND, 'rank')": lambda ranks, suits: sum(ranks),
}


def assert_odds_as_listed(write_game, cards, formula, value_of):
    """`value_of` works the formula out from two hands of three, each as its ranks and its suits."""
    write_game(
        f'steps: [shuffle: deck, deal: {{from: deck, to: hand, count: 3}}]\nmeasures: {{all: "{formula}"}}',
        components=f"deck: {{cards: {[{'id': f'{s}{r}', 'rank': r, 'suit': s} for r, s in cards]}}}",
    )
    listed = Counter()
    for first in combinations(cards, 3):
        for second in combinations([card for card in cards if card not in first], 3):
            listed[value_of(*(list(zip(*hand, strict=True)) for hand in (first, second)))] += 1
    [result] = simulate(load_game("demo", Report()), Report(), SimulationRequest(effort=THOROUGH))
    assert result.measures["all"].shares == {
        value: Fraction(n, listed.total()) for value, n in listed.items()
    }


@pytest.mark.parametrize(("missing", "asked"), [(0, (0, 2)), (0, (2, 1)), (2, (1, 2)), (4, (3, 0))])
def test_two_hands_have_the_joint_odds_that_listing_them_gives(write_game, monkeypatch, missing, asked):
    monkeypatch.setattr(lazy_table, "MOST_DRAWN_OUTCOMES", 1)
    cards = [(rank, suit) for rank in (1, 2, 3, 7) for suit in "abc"][missing:]
    digits = list(enumerate((list(FIGURES)[number], player) for number in asked for player in (0, 1)))
    formula = " + ".join(
        f"{part.replace('HAND', f'hand[{player}]')} * {100**n}" for n, (part, player) in digits
    )

    def value_of(*hands):
        return sum(FIGURES[part](*hands[player]) * 100**n for n, (part, player) in digits)

    assert_odds_as_listed(write_game, cards, formula, value_of)


@pytest.mark.parametrize("first", range(3))
@pytest.mark.parametrize("signs", ["+-", "--", "-+"])
def test_sums_and_differences_of_two_hands_have_the_odds_that_listing_them_gives(write_game, first, signs):
    figures = {
        "total(HAND, 'rank')": lambda ranks, suits: sum(ranks),
        "count(HAND, suit='a')": lambda ranks, suits: suits.count("a"),
        "distinct(HAND, 'rank')": lambda ranks, suits: len(set(ranks)),
        "distinct(HAND, 'suit')": lambda ranks, suits: len(set(suits)),
    }
    asked = list(zip((list(figures)[first], list(figures)[first + 1]), signs, (1, 100), strict=True))
    cards = [(rank, suit) for rank in (1, 2, 4, 9) for suit in "abc"][1:]
    formula = " + ".join(
        f"({part.replace('HAND', 'hand[0]')} + 1 {sign} {part.replace('HAND', 'hand[1]')}) * {place}"
        for part, sign, place in asked
    )
    parts = [(figures[part], 1 if sign == "+" else -1, place) for part, sign, place in asked]

    def value_of(a, b):
        return sum((of(*a) + 1 + sign * of(*b)) * place for of, sign, place in parts)

    assert_odds_as_listed(write_game, cards, formula, value_of)


def test_two_hands_compared_in_two_ways_are_exact_within_the_budget_of_check(write_game):
    write_game(
        """
        steps: [shuffle: deck, deal: {from: deck, to: hand, count: 5}]
        measures:
          ahead: >-
            total(hand[0], 'rank') > total(hand[1], 'rank')
            and distinct(hand[0], 'rank') > distinct(hand[1], 'rank')
        """,
        components=POKER,
    )
    [result] = simulate(load_game("demo", Report()), Report(), SimulationRequest())
    assert result.measures["ahead"].mean == Fraction(11207552176, 83055127155)


def test_sums_of_calls_within_sums_of_calls_are_compiled_and_searched_once(write_game):
    formula = "0"
    for _ in range(20):
        formula = f"count(top(deck, {formula})) + count(top(deck, 1))"
    write_game(f'steps: [shuffle: deck]\nmeasures: {{depth: "{formula}"}}', components=POKER)
    [result] = simulate(load_game("demo", Report()), Report(), SimulationRequest())
    assert (result.exact, result.measures["depth"].mean) == (True, 20)


def test_totals_that_differ_in_the_tenth_decimal_place_are_not_equal(write_game, monkeypatch):
    monkeypatch.setattr(lazy_table, "MOST_DRAWN_OUTCOMES", 1)
    write_game(
        """
        steps: [shuffle: deck, deal: {from: deck, to: hand, count: 2}]
        measures: {level: "total(hand[0], 'weight') == total(hand[1], 'weight')"}
        """,
        components="deck: {cards: [{weight: 1, count: 3}, {weight: 1.0000000001}]}",
    )
    [result] = simulate(load_game("demo", Report()), Report(), SimulationRequest())
    assert (result.exact, result.measures["level"].mean) == (True, 0)


def test_an_easy_measure_is_exact_beside_a_hard_one_and_a_larger_budget_finishes_both(write_game):
    write_game(
        """
        steps: [shuffle: deck]
        measures:
          easy: "top(deck).suit == 's'"
          hard: "top(deck).rank * nth(deck, 2).rank > nth(deck, 3).rank"
        """,
        components=POKER,
    )
    game, small = load_game("demo", Report()), THOROUGH._replace(searching=20_000, sampling=5_000)
    [result] = simulate(game, Report(), SimulationRequest(effort=small))
    fractions = {name: measure["mean_fraction"] for name, measure in result.as_json()["measures"].items()}
    assert (result.proved, result.exact, fractions) == (True, False, {"easy": "1/4", "hard": None})
    assert simulate(game, Report(), SimulationRequest(effort=small.searching_longer(50)))[0].exact
