import pytest

DECK = """\
Name,Count,Cost,Type,Text
Ant,4,10,Tier 10,A text that is too long for a column of the table.
Bee,1,,tier 2,
Cat,1,9,Tier 10,
Dog,2,X,tier 2,
Eel,1,09,tier 2,
"""


def listed(project, *options):
    project.write("deck.csv", DECK)
    return project.run("list", "deck.csv", *options)


def rows(outcome):
    return [line.split() for line in outcome.out.splitlines() if "──" not in line]


@pytest.mark.parametrize(
    ("options", "order"),
    [
        (["--sort", "cost"], "Cat Eel Ant Dog Bee"),
        (["--sort=-cost"], "Ant Cat Eel Dog Bee"),
        (["--sort", "type,-Cost"], "Eel Dog Bee Ant Cat"),
        (["--sort=-count", "--sort=-name"], "Ant Dog Eel Cat Bee"),
        (["--only", "cost=9,10", "--sort", "cost"], "Cat Eel Ant"),
        (["--only", "Eel,Bee"], "Bee Eel"),
    ],
)
def test_cards_are_picked_and_sorted(project, options, order):
    assert [card["id"] for card in listed(project, *options, "--json").json["cards"]] == order.split()
    assert [row[0] for row in rows(listed(project, *options, "--fields", "name"))[2:]] == order.split()


def test_fields_are_the_columns_and_the_keys(project):
    table = rows(listed(project, "--only", "Dog", "--fields", "cost,count"))
    assert table == [["deck:", "2", "of", "9", "cards"], ["id", "Cost", "count"], ["Dog", "X", "2"]]
    assert listed(project, "--fields", "cost", "--json").json["cards"][0]["fields"] == {"cost": "10"}


def test_long_texts_are_shown_only_when_asked_for(project):
    table = listed(project, "--sort", "cost").out
    assert "too long" not in table
    assert "which --fields shows: text" in table
    assert "too long" in listed(project, "--fields", "text").out


@pytest.mark.parametrize("option", ["--sort=cots", "--sort=-cots", "--fields=name,cots", "--only=cots > 1"])
def test_an_unknown_field_gets_a_hint(project, option):
    outcome = listed(project, option)
    assert outcome.status == 2
    assert 'did you mean "cost"' in outcome.err.lower()


def test_keys_of_a_mapping_are_fields_and_a_component_may_lack_a_field(project):
    project.write(
        "cards/g/game.yaml",
        "components:\n"
        "  huts: {cards: [{id: a, price: {wood: 10}}, {id: b, price: {wood: 2}}]}\n"
        "  coins: {cards: [{id: c, text: One}]}\n",
    )
    outcome = project.run("list", "g", "--sort", "price.wood", "--fields", "price.wood")
    assert rows(outcome)[1:4] == [["id", "price.wood"], ["b", "2"], ["a", "10"]]
    assert "It has no price.wood." in outcome.out
