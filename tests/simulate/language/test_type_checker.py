"""Mistakes in a setup are found before it runs, even in steps that no deal would reach."""

import pytest


@pytest.mark.parametrize(
    ("step", "code", "said"),
    [
        ("shuffle: dekc", "unknown-name", 'did you mean "deck"?'),
        ("move: {from: deck, to: box, where: {siut: sun}}", "unknown-field", 'did you mean "suit"?'),
        ("move: {from: deck, to: box, where: {suit: mon}}", "unknown-value", 'did you mean "moon"?'),
        ("move: {from: deck, to: box, where: csot > 1}", "unknown-field", 'did you mean "cost"?'),
        ("move: {from: coins, to: box, where: {suit: sun}}", "unknown-field", "no card of coins"),
        ("require: {that: \"count(hand[0], suit='starr')\"}", "unknown-value", 'did you mean "star"?'),
        ("require: {that: \"top(hand[0]).suit in ['sun', 'mooon']\"}", "unknown-value", '"moon"'),
        ("require: {that: top(deck).cots}", "unknown-field", 'did you mean "cost"?'),
        ("require: {that: \"deck['sun'].cots\"}", "unknown-field", 'did you mean "cost"?'),
        ("require: {that: 'count(deck, suit=sun)'}", "unknown-name", "write 'sun'"),
        ("require: {that: short_gaem}", "unknown-name", 'did you mean "short_game"?'),
        ("require: {that: cuont(deck)}", "expression", 'did you mean "count"?'),
        ("require: {that: deck}", "expression", "count(deck) is how many"),
        ("require: {that: 'count(hand[player])'}", "unknown-name", "for_each: player"),
        ("require: {that: total(deck)}", "expression", "total(hand[0], 'cost')"),
        ("require: {that: sin(9)}", "expression", 'no function "sin"'),
        ("move: {from: deck, to: hand}", "expression", "hand[player]"),
        ("move: {from: deck, to: box, where: cost > count(deck)}", "expression", '"let"'),
        ("split: {from: deck, to: piles, by: sute}", "unknown-field", 'did you mean "suit"?'),
        ("do: brun", "unknown-name", 'did you mean "burn"?'),
        ("let: {deck: 1}", "setup-name", "already the name of a pile"),
        ("deal: {from: deck, to: coins}", "setup-name", "already the name of a pile"),
        ("deal: {from: deck, to: my hand}", "setup-name", "cannot be a name"),
        (
            "{for_each: cost, in: [1], steps: [shuffle: {pile: deck, top: cost == cost}]}",
            "setup-name",
            "both",
        ),
        ("{for_each: player, steps: [let: {player: 1}]}", "setup-name", "belongs to the loop"),
        ("require: {that: 'any(deck, 1)'}", "expression", "any(card in hand[0]"),
        ("require: {that: 'any(c in deck, c.cots)'}", "unknown-field", 'did you mean "cost"?'),
        ("require: {that: 'any(deck in players, 1)'}", "setup-name", "already the name of a pile"),
        ("{for_each: n, in: 3 + 1, steps: []}", "expression", "range(3)"),
        ("let: {'deck[0]': 1}", "setup-name", "already the name of a pile"),
        ("let: {'gold[0]': gold}", "expression", "gold[player]"),
        ("move: {from: deck, to: box, take: bottom}", "setup-step", 'needs a "count"'),
        ("shufle: deck", "unknown-key", 'did you mean "shuffle"?'),
        ("{shuffle: deck, if: true}", "setup-step", 'go under its "then"'),
        ("{repeat: 2}", "setup-step", 'needs "steps"'),
        ("move: {to: box}", "setup-step", 'either "from" or "card"'),
    ],
)
def test_a_mistake_is_named_at_its_line(play, step, code, said):
    played = play(
        f"""
        options: {{short_game: false}}
        steps:
          - deal: {{from: deck, to: hand}}
          - if: false
            then:
              - {step}
        """,
        procedures="burn: {steps: [shuffle: deck]}",
    )
    assert played.results == []
    assert (played.error.code, played.line(played.error)) == (code, f"- {step}")
    assert said in f"{played.error.message} {played.error.hint}"


def test_a_name_cannot_be_that_of_a_function_which_is_called(play):
    played = play("steps: [move: {from: deck, to: bottom}, let: {x: bottom(coins)}]")
    assert "calls the function bottom()" in played.error.message


def test_all_mistakes_come_at_once_and_none_twice(play):
    played = play(
        """
        steps:
          - let: {first: top(dekc)}
          - require: {that: first.cost > 1}
          - do: burn
          - do: burn
        measures: {left: count(coin)}
        """,
        procedures="burn:\n  steps:\n    - shuffle: pile",
    )
    lines = [played.line(error) for error in played.report.errors]
    assert lines == ["- let: {first: top(dekc)}", "- shuffle: pile", "measures: {left: count(coin)}"]


def test_a_value_that_is_merely_absent_is_a_warning_and_the_setup_still_runs(play):
    played = play("steps: [move: {from: deck, to: box, where: {suit: comet}, count: 1}]")
    assert [found.code for found in played.report] == ["unknown-value", "setup-impossible"]


def test_cards_sent_to_a_misspelt_pile_are_noticed(play):
    played = play(
        "steps: [move: {from: deck, to: discard}, move: {from: deck, to: dicsard}, shuffle: discard]"
    )
    assert [(found.severity, found.hint) for found in played.report] == [
        ("warning", 'did you mean "discard"?')
    ]


def test_a_faulty_procedure_is_not_also_called_missing(play):
    played = play("steps: [do: burn]", procedures="burn: {steps: [shufle: deck]}")
    assert (played.results, played.error.code) == ([], "unknown-key")


def test_a_setup_is_skipped_when_its_cards_could_not_be_read(play):
    played = play("steps: [deal: {from: deck, to: hand}]", components="deck: {cards: lost.yaml}")
    assert (played.results, played.error.code) == ([], "missing-file")


@pytest.mark.parametrize("players", ["0", "4-2", "few", "[]", "2.5"])
def test_players_must_be_counts(play, players):
    assert play("steps: []", players=players).error.code == "players"
