import pytest

from pnpgen.core.number_hint import number_hint


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("$7.50", "write 7.50,"),
        ("-$2", "write -2,"),
        ("50%", "write 0.50,"),
        ("1,200", "write 1200,"),
        ("12 €", "write 12,"),
        ("1.200,5", "write only digits"),
        ("0,125", "write only digits"),
    ],
)
def test_the_hint_says_how_to_write_the_number(text, cure):
    assert cure in number_hint(text)


@pytest.mark.parametrize("value", ["", "X", "2d6", "$", 3, ["5%"]])
def test_other_values_get_no_hint(value):
    assert number_hint(value) is None


SETUP = 'setups: {s: {players: 1, steps: [shuffle: deck], measures: {m: "FORMULA"}}}'


@pytest.mark.parametrize(
    ("game", "element"),
    [
        ("rules: [{of: deck, every: price > 1}]", "text: a"),
        ("rules: [{of: deck, every: price | int > 1}]", "text: a"),
        ("", "text: '{{ price * 2 }}'"),
        ("", "text: a, opacity: '{{ price }}'"),
        (SETUP.replace("FORMULA", "total(deck, 'price')"), "text: a"),
        (SETUP.replace("FORMULA", "top(deck).price"), "text: a"),
    ],
)
def test_rules_layouts_and_setups_give_the_hint(project, game, element):
    project.write("g/deck.csv", "name,price\nSilk,$7.50\n")
    project.write("g/layouts/face.yaml", f"elements: [{{inset: 5mm, {element}}}]")
    project.write("g/game.yaml", f"components: {{deck: {{cards: deck.csv, front: face}}}}\n{game}")
    [error] = [
        one for one in project.run("check", "g", "--json").json["diagnostics"] if one["severity"] == "error"
    ]
    assert 'holds "$7.50" as text; write 7.50' in error["hint"]
