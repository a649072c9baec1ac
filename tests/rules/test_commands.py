import pytest

GAME = """
languages: [zh, en]
components:
  deck:
    title: {zh: 牌堆, en: Deck}
    cards:
      - {id: a, type: unit, count: 3, bonus: +1, name: {zh: 蚁, en: Ant}}
      - {id: b, type: spell}
  coins: {cards: [{name: Coin, count: 5}], shape: round}
  aids: {cards: [{name: Aid}]}
rules:
  - {of: deck, by: type, count: {unit: 3, spell: 2}}
  - {of: coins, count: {min: 4}}
"""


@pytest.fixture(autouse=True)
def game(project):
    project.write("demo/game.yaml", GAME)


def test_count_shows_each_group_with_its_difference(project):
    run = project.run("count", "demo", "--lang", "en")
    rows = [" ".join(line.split()) for line in run.out.splitlines()]
    assert rows[2:] == [
        *("deck Deck 4 5 -1", "by type", "unit 3 3 ok", "spell 1 2 -1"),
        *("coins 5 at least 4 ok", "aids 1 -", "In all 10"),
    ]
    assert run.status == 1
    assert "demo/game.yaml:11: error[count]" in run.err


def test_count_as_json(project):
    parts = project.run("count", "demo", "--json").json["components"]
    assert [(part["id"], part["count"], part["expected"]) for part in parts] == [
        ("deck", 4, 5),
        ("coins", 5, {"min": 4, "max": None}),
        ("aids", 1, None),
    ]
    assert parts[0]["groups"][1] == {
        "where": None,
        "by": {"type": "spell"},
        "count": 1,
        "expected": 2,
        "difference": -1,
    }


def test_list_gives_fields_as_typed_or_in_one_language(project):
    card = project.run("list", "demo", "--json").json["cards"][0]
    assert (card["component"], card["id"], card["count"]) == ("deck", "a", 3)
    assert card["fields"] == {"type": "unit", "bonus": "+1", "name": {"zh": "蚁", "en": "Ant"}}
    assert project.run("list", "demo", "--json", "--lang", "en").json["cards"][0]["fields"]["name"] == "Ant"
    assert "  a  ×3\n    type: unit\n    bonus: +1\n    name: 蚁\n" in project.run("list", "demo").out


@pytest.mark.parametrize("command", ["count", "list"])
def test_exit_statuses(project, command):
    project.write("deck.csv", "name\nОгненный шар\n".encode("koi8-r"))
    assert project.run(command, "deck.csv", "--encoding", "koi8-r").status == 0
    unread = project.run(command, "deck.csv", "--encoding", "utf-8", "--json")
    assert (unread.status, unread.codes) == (1, ["encoding"])
    assert project.run(command, "demo", "--lang", "fr").status == 2
    assert project.run(command, "demo", "--sheet", "One").status == 2


def test_a_rule_over_several_components_is_counted_as_one(project):
    project.write(
        "game.yaml",
        """
        components:
          deck: {cards: [{name: A, count: 3, cost: 1}]}
          events: {cards: [{name: B}, {name: A}]}
        rules:
          - {of: [deck, events], count: 6}
          - {of: [deck, events], by: component, count: {deck: 3, events: 2}}
          - {of: [deck, events], where: not cost, count: 2}
          - {of: [events, deck], where: {component: events}, unique: name}
        """,
    )
    outcome = project.run("count", ".", "--json")
    [both] = outcome.json["together"]
    assert (both["of"], both["count"], both["difference"]) == (["deck", "events"], 5, -1)
    assert [group["count"] for group in both["groups"]] == [3, 2, 2]
    assert "deck + events" in project.run("count", ".").out
    [found] = project.run("check", ".", "--json").json["diagnostics"]
    assert (found["line"], found["message"]) == (5, "deck + events has 5 cards; the rules call for 6")


@pytest.mark.parametrize(
    ("only", "status", "hint"),
    [
        ("type=fire,iec", 0, 'did you mean "ice"?'),
        ("type=fire,z", 0, "the choices are fire, ice"),
        ("type != 'Ice'", 0, 'did you mean "ice"?'),
        ("type=frie", 2, 'did you mean "fire"?'),
    ],
)
def test_a_value_in_only_that_no_card_has_is_named(project, only, status, hint):
    project.write("deck.csv", "name,type\nSpark,fire\nFrost,ice\n")
    outcome = project.run("build", "deck.csv", "--only", only, "--json")
    assert (outcome.status, [found["hint"] for found in outcome.json["diagnostics"]]) == (status, [hint])
