"""The note that one long value has taken a role from its column."""

import pytest

DECK = 'name,Price,text\nTea,2,Sell it.\nSilk,7.5,Keep it.\nIdol,"$1,200.00",Win.\n'


def notes(project, *arguments):
    return project.run("check", *arguments, "--json").found("column-role")


def test_the_note_names_the_card_the_field_and_the_role(project):
    project.write("deck.csv", DECK)
    [note] = notes(project, "deck.csv", "--layout", "classic")
    assert (note["severity"], note["card"], note["line"]) == ("note", "Idol", 4)
    assert '"$1,200.00" is too long for the role cost, so "Price" has lost' in note["message"]
    options = note["hint"].split()[-2:]
    stated = project.run("check", "deck.csv", "--layout", "classic", *options, "--json").json
    assert stated["diagnostics"] == []
    assert stated["games"][0]["readings"][0]["roles"]["cost"] == "Price"


def test_a_game_is_told_what_to_write(project):
    project.write("deck.csv", DECK)
    project.write("game.yaml", "components: {deck: {cards: deck.csv, front: party}}")
    [note] = notes(project, ".")
    assert "roles: {cost: Price}" in note["hint"]


@pytest.mark.parametrize(
    ("deck", "options"),
    [
        (DECK, []),
        (DECK, ["--layout", "classic", "--role", "cost=none"]),
        ("name,attack\nFox,Bite them twice.\nOwl,Swoop from above.\nElk,Ram\n", ["--layout", "classic"]),
        ('name,cost,price\nTea,1,2\nIdol,2,"$1,200.00"\n', ["--layout", "classic"]),
    ],
)
def test_nothing_is_said_where_no_role_was_lost(project, deck, options):
    project.write("deck.csv", deck)
    assert notes(project, "deck.csv", *options) == []
