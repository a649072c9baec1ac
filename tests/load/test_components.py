"""Components from several files, with an id column, or with computed fields."""

import pytest

from tests.load.workbook.workbooks import xlsx


@pytest.fixture
def game(project, load):
    project.write("base.csv", "Name,Qty,Attack,Defence\nOrc,3,2,1\nElf,1,1,\n")
    project.write("more.yaml", "- {name: Orc, attack: 5, defence: 2, set: two}\n")
    return lambda keys, top="": load("game.yaml", f"components:\n  deck: {{{keys}}}\n{top}")


def test_files_follow_one_another_each_with_its_own_headings(game):
    loaded = game("cards: [base.csv, more.yaml]")
    assert [(card.id, card.count, card.at.file) for card in loaded.deck.cards] == [
        ("Orc", 3, "base.csv"),
        ("Elf", 1, "base.csv"),
        ("Orc-2", 1, "more.yaml"),
    ]
    assert (loaded.deck.field_names, loaded.codes) == (["name", "attack", "defence", "set"], [])


def test_sheets_follow_in_the_order_listed(project, game):
    project.write("a.xlsx", xlsx(Base=[["name"], ["A"]], Notes=[["x"]], More=[["name", "count"], ["B", 2]]))
    assert [card[:2] for card in game("cards: a.xlsx, sheet: [more, Base]").cards] == [("B", 2), ("A", 1)]
    assert game("cards: [a.xlsx, more.yaml], sheet: Base").deck.count == 2


@pytest.mark.parametrize(
    ("keys", "code", "said"),
    [
        ("cards: [base.csv, mroe.yaml]", "missing-file", 'did you mean "more.yaml"'),
        ("cards: [base.csv, ./base.csv]", "duplicate-key", "twice"),
        ("cards: [base.csv, more.yaml], sheet: One", "sheet", "not a workbook"),
        ("cards: [base.csv, more.yaml], id_column: name", "duplicate-id", "base.csv:2"),
        ("cards: base.csv, id_column: nmae", "id-column", 'did you mean "Name"'),
        ("cards: [base.csv, more.yaml], source: 'https://localhost/a'", "source", "one card file"),
        ("cards: base.csv, computed: {attack: '1'}", "duplicate-key", "another name"),
        ("cards: base.csv, computed: {power: atack}", "unknown-field", 'did you mean "Attack"'),
        ("cards: base.csv, computed: {power: attack + defence}", "expression", "defence | default(0)"),
        ("cards: base.csv, computed: {a: b, b: '1'}", "unknown-field", '"b"'),
    ],
)
def test_a_mistake_is_one_error(game, keys, code, said):
    error = game(keys).error
    assert (error.code, said in str(error)) == (code, True)


@pytest.mark.parametrize(("headings", "meant"), [("name,defense", "Defence"), ("title,attack", "Name")])
def test_a_later_file_that_heads_a_column_differently_is_warned_of(project, game, headings, meant):
    project.write("more.csv", f"{headings}\nImp,1\n")
    [found] = [one for one in game("cards: [base.csv, more.csv]").report if one.severity == "warning"]
    assert (found.file, found.hint) == ("more.csv", f'did you mean "{meant}"?')


def test_a_count_column_need_not_be_in_every_file(game):
    assert game("cards: [base.csv, more.yaml], count_column: Qty").deck.count == 5


def test_any_column_or_none_may_be_the_id(project, game):
    project.write("a.csv", "ID,Code,name\n7,x1,A\n7,x2,B\n")
    assert game("cards: a.csv, id_column: none").cards[1] == ("B", 1, {"id": "7", "code": "x2", "name": "B"})
    loaded = game("cards: a.csv, id_column: code")
    assert loaded.cards[1] == ("x2", 1, {"id": "7", "name": "B"})
    assert loaded.deck.values(loaded.deck.cards[1])["Code"] == "x2"


def test_a_computed_field_is_seen_by_layouts_rules_setups_and_list(project, game):
    project.write("layouts/face.yaml", "elements: [{text: '{{ 10 // (power - 1) }}', inset: 5mm}]")
    computed = "{power: attack + (defence | default(0)), strong: power > 2}"
    top = """rules: [{of: deck, by: strong, count: {yes: 3, no: 1}}]
setups: {s: {players: 1, steps: [{require: {that: "count(deck, power=3) == 3"}}]}}
"""
    game(f"cards: base.csv, front: face, computed: {computed}", top)
    fields = [card["fields"] for card in project.run("list", ".", "--json").json["cards"]]
    assert [(card["power"], card["strong"]) for card in fields] == [("3", "true"), ("1", "false")]
    outcome = project.run("check", ".", "--json")
    assert (outcome.codes, outcome.found("expression")[0]["card"]) == (["expression"], "Elf")


def test_a_computed_text_is_translated_and_may_read_another_component(load):
    loaded = load(
        "game.yaml",
        """
        languages: [en, zh]
        components:
          keys: {cards: [{id: k, name: {en: Key, zh: 钥匙}}]}
          deck:
            cards: [{name: {en: Door, zh: 门}, key: k, cost: "+1"}]
            computed: {label: "name ~ '/' ~ keys[key].name", again: cost, both: "[name, cost + 1]"}
        """,
    )
    assert loaded.report.ok
    fields = loaded.game.components["deck"].cards[0].fields
    assert fields["label"].texts == {"en": "Door/Key", "zh": "门/钥匙"}
    assert (str(fields["again"]), fields["both"][0].texts["zh"], fields["both"][1]) == ("+1", "门", 2)
