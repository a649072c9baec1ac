"""What the table takes from a setup."""

from pathlib import Path

import pytest

from tests.export.games import cards, write_game
from tests.export.vtt.tables import add_keys, exported

SHUFFLE = {"shuffle": "deck"}


def deal(count="2", source="deck", to="hand"):
    return {"deal": {"from": source, "to": to, "count": count}}


def move(**keys):
    return {"move": {"from": "deck", "to": "aside", **keys}}


def table_for(project, steps, *options, **keys):
    deck = [*cards(1, count=20, kind="plain"), *cards(2, count=2, kind="bomb")[1:]]
    write_game(project, deck={"back": "green", "cards": deck}, coins={"shape": "round", "cards": cards(1)})
    setup = {"players": "2-3", "options": {"short": False}, "steps": steps, **keys}
    add_keys(project, terms={"size": 4}, setups={"usual": setup}, procedures={"mix": {"steps": [SHUFFLE]}})
    table = exported(project, *options)
    table.check()
    [note] = table.outcome.found("table-setup")
    return table, "; ".join(filter(None, (note["message"], note["hint"])))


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
    shuffle, step = table.buttons("Deal hands")[0]["clickRoutine"]
    assert shuffle == {"func": "SHUFFLE", "holder": step["from"]}
    assert (step["count"], step["to"]) == (count, [seat["id"] for seat in table.all("seat")])
    assert len(table.stacks()[step["from"]]) == 22
    assert note.split(";")[0] == f"the table for usual has 3 seats, and opening hands of {count} from deck"


def test_a_hand_may_depend_on_the_number_of_players(project):
    table, note = table_for(project, [SHUFFLE, deal("7 - players")])
    branches = [step for step in table.buttons("Deal hands")[0]["clickRoutine"] if step["func"] == "IF"]
    assert {step["operand2"]: step["thenRoutine"][0]["count"] for step in branches} == {1: 5, 2: 5, 3: 4}
    assert "5 or 4 from deck" in note


def test_cards_that_are_taken_out_before_the_deal_start_beside_the_deck(project):
    back_in = {"move": {"from": "aside", "to": "deck"}}
    table, note = table_for(project, [move(where={"kind": "bomb"}, count=2), SHUFFLE, deal(), back_in])
    _, step = table.buttons("Deal hands")[0]["clickRoutine"]
    stacks = table.stacks()
    assert len(stacks.pop(step["from"])) == 20
    assert sorted(map(len, stacks.values())) == [1, 2]
    assert "2 from deck (with 2 set aside)" in note


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([deal()], "dealing hand (not shuffled)"),
        ([SHUFFLE, deal("player + 1")], "the number varies"),
        ([SHUFFLE, {"roll": "n"}, deal("n")], "(the number varies); rolling dice"),
        ([SHUFFLE, {"if": "players == 2", "then": [deal()]}], "in an if"),
        ([SHUFFLE, deal(), {"move": {"from": "hand", "to": "box"}}], "hand (its cards move on)"),
        ([SHUFFLE, deal(to="draft"), {"move": {"from": "draft[0]", "to": "box", "count": 1}}], "move on"),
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
    assert not table.buttons("Deal hands") and "not on the table" in note


@pytest.mark.parametrize("side", ["down", "up"])
def test_a_group_that_lies_on_the_table_is_not_dealt_into_hands(project, side):
    market = {"move": {"from": "deck", "to": "market", "count": 1}}
    steps = [SHUFFLE, deal(), deal("4", to="prizes"), market]
    table, note = table_for(project, steps, **{f"face_{side}": ["prizes"]})
    assert [step.get("count") for step in table.buttons("Deal hands")[0]["clickRoutine"]] == [None, 2]
    assert note.endswith(f"left to the players: dealing prizes (face {side}); moving pieces to market")


def test_a_face_down_pile_that_is_set_aside_starts_face_down_and_is_shuffled(project):
    table, _ = table_for(project, [move(where={"kind": "bomb"}), SHUFFLE, deal()], face_down=["aside"])
    [(holder, aside)] = [(holder, stack) for holder, stack in table.stacks().items() if len(stack) == 2]
    assert [card["activeFace"] for card in aside] == [0, 0]
    [button] = table.buttons("Put all back")
    for routine in ("gameStartRoutine", "clickRoutine"):
        assert {"func": "SHUFFLE", "holder": holder} in button[routine]


def test_cards_in_a_hand_hardly_overlap(project):
    table, _ = table_for(project, [SHUFFLE, deal("4")])
    assert table.widgets["hand"]["stackOffsetX"] > 0.9 * table.all("deck")[0]["cardDefaults"]["width"]


def test_a_box_and_a_rulebook_are_only_noted(project):
    write_game(
        project, deck={"back": "green", "cards": cards(3)}, box={"box": {"holds": "deck"}, "front": "green"}
    )
    add_keys(project, rulebook="rules.md")
    next(Path("cards").iterdir()).joinpath("rules.md").write_text("# Rules\n", encoding="utf-8")
    found = exported(project, "--strict").outcome.found("left-out")
    assert [one["severity"] for one in found] == ["note", "note"] and "its PDF" in found[1]["hint"]
