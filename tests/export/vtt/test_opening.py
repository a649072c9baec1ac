"""What the table takes from a setup."""

import pytest

from tests.export.games import cards, write_game
from tests.export.vtt.tables import add_keys, exported

SHUFFLE = {"shuffle": "deck"}


def deal(count="2", source="deck"):
    return {"deal": {"from": source, "to": "hand", "count": count}}


def move(**keys):
    return {"move": {"from": "deck", "to": "aside", **keys}}


def table_for(project, steps, *options):
    deck = [*cards(1, count=20, kind="plain"), *cards(2, count=2, kind="bomb")[1:]]
    write_game(project, deck={"back": "green", "cards": deck}, coins={"shape": "round", "cards": cards(1)})
    setup = {"players": "2-3", "options": {"short": False}, "steps": steps}
    add_keys(project, terms={"size": 4}, setups={"usual": setup}, procedures={"mix": {"steps": [SHUFFLE]}})
    table = exported(project, *options)
    table.check()
    [note] = table.outcome.found("table-setup")
    return table, note["message"]


@pytest.mark.parametrize(
    ("steps", "count"),
    [
        ([SHUFFLE, deal()], 2),
        ([{"do": "mix"}, deal("terms.size + 1")], 5),
        ([move(), {"shuffle": "aside"}, deal(source="aside")], 2),
        ([SHUFFLE, {"if": "short", "then": [deal("1")], "else": [deal("3")]}], 3),
        ([SHUFFLE, deal(), move(count=1)], 2),
    ],
)
def test_a_plain_deal_gets_a_button(project, steps, count):
    table, note = table_for(project, steps)
    [step] = table.buttons("Deal hands")[0]["clickRoutine"]
    assert (step["count"], step["to"]) == (count, [seat["id"] for seat in table.all("seat")])
    assert len(table.stacks()[step["from"]]) == 22
    assert note == f"the table for usual has 3 seats, and opening hands of {count} from deck"


def test_a_hand_may_depend_on_the_number_of_players(project):
    table, note = table_for(project, [SHUFFLE, deal("7 - players")])
    branches = [step for step in table.buttons("Deal hands")[0]["clickRoutine"] if step["func"] == "IF"]
    assert {step["operand2"]: step["thenRoutine"][0]["count"] for step in branches} == {1: 5, 2: 5, 3: 4}
    assert "5 or 4 from deck" in note


def test_cards_that_are_taken_out_before_the_deal_start_beside_the_deck(project):
    back_in = {"move": {"from": "aside", "to": "deck"}}
    table, note = table_for(project, [move(where={"kind": "bomb"}, count=2), SHUFFLE, deal(), back_in])
    [step] = table.buttons("Deal hands")[0]["clickRoutine"]
    stacks = table.stacks()
    assert len(stacks.pop(step["from"])) == 20
    assert sorted(map(len, stacks.values())) == [1, 2]
    assert "2 from deck (with 2 set aside)" in note


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([deal()], "it is not shuffled"),
        ([SHUFFLE, deal("player + 1")], "the number depends on the player"),
        ([SHUFFLE, {"roll": "n"}, deal("n")], "or on earlier steps"),
        ([SHUFFLE, {"if": "players == 2", "then": [deal()]}], "inside an if"),
        ([move(where={"kind": "bomb"}, count=1), SHUFFLE, deal()], "earlier steps decide"),
        ([{"move": {"from": "coins", "to": "deck"}}, SHUFFLE, deal()], "earlier steps decide"),
        ([{"if": "players == 2", "then": [move(count=1)]}, SHUFFLE, deal()], "earlier steps decide"),
    ],
)
def test_a_deal_that_is_not_plain_is_left_to_the_players(project, steps, reason):
    table, note = table_for(project, steps)
    assert not table.buttons("Deal hands") and table.buttons("Deal 1")
    assert "no opening hands" in note and reason in note


def test_a_deck_that_is_not_chosen_is_not_dealt(project):
    table, note = table_for(project, [SHUFFLE, deal()], "--only", "coins")
    assert not table.buttons("Deal hands") and "not among the decks" in note
