from fractions import Fraction

import pytest


def measured(play, steps, measure, **parts):
    listed = "".join(f"\n  - {step}" for step in steps) or " []"
    return play(f'steps:{listed}\nmeasures: {{it: "{measure}"}}', **parts).mean("it")


@pytest.mark.parametrize(
    ("steps", "measure", "mean"),
    [
        (["move: {from: deck, to: aside}"], "count(aside) * 10 + count(deck)", 60),
        (["move: {from: deck, to: aside, count: 4}"], "top(aside).cost * 10 + top(deck).cost", 12),
        (["move: {from: deck, to: aside, where: {suit: [moon, star]}}"], "total(aside, 'cost')", 9),
        (['move: {from: deck, to: aside, where: "cost >= players", count: 2}'], "total(aside, 'cost')", 4),
        (["move: {from: deck, to: deck, where: {suit: star}}"], "top(deck).cost", 5),
        (["shuffle: deck"], "top(deck).cost", 2),
        (['shuffle: {pile: deck, top: "cost > 1"}'], "top(deck).cost", 3),
        (["shuffle: {pile: deck, top: {suit: star}}"], "total(top(deck, 2), 'cost')", Fraction(32, 5)),
        (["deal: {from: deck, to: hand, count: 3}"], "total(hand[1], 'cost')", 9),
        (['deal: {from: deck, to: hand, count: "player + 1"}'], "count(hand[0]) * 10 + count(hand[1])", 12),
        (["deal: {from: deck, to: hand}", "move: {from: hand, to: box}"], "count(box)", 2),
        (["split: {from: deck, to: suits, by: suit}"], "count(suits['moon']) * 10 + count(deck)", 20),
        (["split: {from: deck, to: cut, piles: 4}"], "count(cut[1]) * 10 + count(cut[2])", 21),
        (["move: {from: coins, to: on(top(deck)), count: 3}"], "count(on(deck), component='coins')", 3),
        (
            ["shuffle: deck", "let: {first: top(deck)}", "split: {from: deck, to: s, by: suit}"],
            "first.cost",
            2,
        ),
        (["let: {first: top(deck)}", "shuffle: coins", "shuffle: deck"], "first.cost", 1),
        (
            [
                "shuffle: deck",
                "{repeat: 2, steps: [let: {x: top(deck).cost}, move: {from: deck, to: box, count: 1}]}",
            ],
            "top(box).cost",
            2,
        ),
        (["let: {c: top(coins)}", "move: {card: c, to: under(top(deck))}"], "count(under(top(deck)))", 1),
        (["{repeat: players + 1, steps: [move: {from: deck, to: box, count: 1}]}"], "count(box)", 3),
        (["{if: players == 3, then: [let: {x: 1}], else: [let: {x: 2}]}"], "x", 2),
        (["{pick: best, in: deck, where: cost < 5, most: best.cost}"], "best.cost", 2),
        (
            ["deal: {from: deck, to: hand, count: 3}", "{pick: rich, most: \"total(hand[rich], 'cost')\"}"],
            "rich",
            1,
        ),
        (["let: {n: 0}", "{for_each: v, in: [2, 3], steps: [let: {n: n * 10 + v}]}"], "n", 23),
        (
            ["let: {n: 0}", "{for_each: c, in: deck, where: {suit: moon}, steps: [let: {n: n + c.cost}]}"],
            "n",
            4,
        ),
        ([], "bottom(deck).cost * 100 + nth(deck, 4).cost * 10 + total(bottom(deck, 2), 'cost')", 527),
        (["move: {from: deck, to: box, count: 2, take: bottom}"], "top(box).cost * 10 + count(deck)", 24),
        (
            ["move: {from: deck, to: deck, count: 4, put: bottom}"],
            "top(deck).cost * 10 + bottom(deck).cost",
            22,
        ),
        (["move: {card: top(deck), to: deck, put: bottom}"], "bottom(deck).cost", 1),
        ([], "largest_group(deck, 'suit') * 100 + least(deck, 'cost') * 10 + greatest(deck, 'cost')", 315),
        (["move: {from: deck, to: box}"], "greatest(deck, 'cost') | default(7)", 7),
        (["shuffle: deck"], "any(card in top(deck, 2), card.cost > 2)", Fraction(1, 3)),
        (
            ["shuffle: deck", "deal: {from: deck, to: hand}"],
            "all(p in players, top(hand[p]).cost == 1)",
            Fraction(1, 5),
        ),
        (["{roll: x}"], "x", Fraction(7, 2)),
        (["{roll: x, dice: players + 1, sides: 4}"], "x == 4", Fraction(3, 64)),
        (["{pick: x, in: [0, 0, 9], random: true}"], "x", 3),
        (["{pick: x, in: deck, where: cost > 1, random: true}"], "x.cost", 3),
        (["{pick: x, in: range(4), most: 'x // 2', random: true}"], "x", Fraction(5, 2)),
        (
            ["let: {n: 0}", "{for_each: i, in: 'range(1, players + 2)', steps: [let: {n: n * 10 + i}]}"],
            "n",
            123,
        ),
        (["{for_each: p, steps: [let: {'gold[p]': 'gold[p] + 3 * p + 1'}]}"], "gold[0] * 10 + gold[1]", 14),
        (["let: {any: 1, range: 2}", "move: {from: deck, to: bottom}"], "any + range + count(bottom)", 9),
        (["shuffle: deck"], "deck['star'].cost + distinct(deck, 'suit')", 8),
        (
            [
                "shuffle: deck",
                "{repeat_until: top(deck).cost == 5, steps: [move: {from: deck, to: box, count: 1}]}",
            ],
            "count(box)",
            Fraction(5, 2),
        ),
    ],
)
def test_a_step_does_what_it_says(play, steps, measure, mean):
    assert measured(play, steps, measure) == mean


def test_a_measure_may_be_of_only_some_deals(play):
    played = play(
        """
        steps: [shuffle: deck]
        measures:
          dear: {value: top(deck).cost, given: top(deck).cost > 1}
          never: {value: 1, given: count(deck) == 0}
        """
    )
    assert (played.mean("dear"), list(played.result.measures)) == (3, ["dear"])


def test_a_setup_reads_the_terms_of_its_game(write_game, project):
    file = write_game(
        "steps: [move: {from: deck, to: box, where: cost < terms.dear}]\n"
        "measures: {n: count(box) * terms.dear}"
    )
    text = file.read_text(encoding="utf-8")
    file.write_text(f"{text}terms: {{dear: 2}}\n", encoding="utf-8")
    assert project.run("simulate", "demo", "--json").json["results"][0]["measures"]["n"]["mean"] == 6
    file.write_text(f"{text}terms: {{deer: 2}}\n", encoding="utf-8")
    assert 'did you mean "deer"?' in project.run("simulate", "demo").err


def test_a_procedure_is_shared_and_sees_the_setups_names(play):
    procedures = "burn: {steps: [move: {from: deck, to: box, count: n}]}"
    steps = ["let: {n: 1}", "do: burn", "let: {n: 3}", "do: burn"]
    assert measured(play, steps, "count(box)", procedures=procedures) == 4


def test_the_first_example_of_the_design_runs_as_written(play):
    played = play(
        """
        steps:
          - move: {from: known, to: aside, where: {type: [archetype, danger]}}
          - shuffle: known
          - deal: {from: known, to: hand, count: 6}
          - require: {that: "count(hand[0], type='danger') == 0", message: The danger card was dealt}
        """,
        players="2-4",
        components="known: {cards: [{type: person, count: 23}, {type: archetype}, {type: danger}]}",
    )
    assert [result.verdict for result in played.results] == ["sound", "sound", "impossible"]
    assert played.line(played.error).startswith("- deal")
    assert "known has only 23 cards, and dealing 6 to each player takes 24" in played.error.message


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("move: {from: deck, to: box, count: 7}", "deck has only 6 cards, and box needs 7"),
        ("move: {from: deck, to: box, where: {suit: star}, count: 2}", "only 1 card where suit is star"),
        ("shuffle: {pile: deck, top: cost > 9}", "no shuffle can put one on top"),
        ('deal: {from: deck, to: hand, count: "4 - player"}', "only 2 cards left, and hand[1] needs 3"),
        ("split: {from: deck, to: cut, piles: 7}", "too few to cut into 7 piles"),
        ("{pick: one, in: deck, where: cost > 9}", "nothing where cost > 9 to pick"),
        ("move: {from: deck, to: box, count: 3 / 2}", '"1.5" is not a whole number'),
        ("move: {from: deck, to: box, count: -1}", '"-1" is not a whole number of 0 or more'),
        ("let: {x: \"deck['comet'].cost\"}", 'deck has no card with the id "comet"'),
        ("let: {x: \"total(deck, 'suit')\"}", "cannot be added up"),
        ("let: {x: 'nth(deck, 7)'}", "deck has 6 cards, so it has no card 7"),
        ("let: {x: \"least(deck, 'suit')\"}", "cannot be compared"),
        ("{roll: x, sides: 0}", "not a whole number of 1 or more"),
        ("let: {'gold[0]': top(deck).suit}", "which is not a number"),
        ("let: {x: 1 / 0}", "division by zero"),
        ("{repeat: 1, steps: [deal: {from: deck, to: hand}, shuffle: 'hand[2]']}", "there is no hand[2]"),
        ("{repeat: 1, steps: [move: {from: deck, to: box}, let: {x: top(deck)}]}", "deck is empty"),
        ("{repeat_until: count(deck) == 0, steps: [move: {from: coins, to: box}]}", "can never end"),
    ],
)
def test_a_step_that_cannot_be_done_says_why(play, step, said):
    played = play(f"steps:\n  - shuffle: coins\n  - {step}")
    assert (played.result.verdict, played.result.exact) == ("impossible", True)
    assert played.line(played.error) == f"- {step}"
    assert said in played.error.message
