"""Changing a deck's reading from the page."""

import json
import shlex

import openpyxl
import pytest

GAME = """\
# My game
components:
  deck:
    cards: talia.csv  # the cards
    front: classic
    roles: {title: Karta}
"""


def roles(client, component):
    status, table = client.post("table", component=component)
    assert status == 200, table
    return {column["heading"]: column["role"] for column in table["columns"]}


def give(client, component, key, role):
    status, answer = client.post("role", component=component, key=key, role=role)
    assert status == 200, answer


def cards(news):
    return [(card["title"], card["count"]) for card in news["cards"]["components"][0]["cards"]]


@pytest.fixture
def game(project, talia):
    project.write("g/game.yaml", GAME)
    project.write("g/talia.csv", talia.read_text(encoding="utf-8"))
    return project.folder / "g"


def test_the_table_says_how_it_was_read(serve, talia):
    _, table = serve(talia).post("table", component="talia")
    assert [(one["heading"], one["role"], one["evidence"], one["total"]) for one in table["columns"]] == [
        ("Nr", "none", None, None),
        ("Rodzaj", "type", "shape", None),
        ("Karta", "title", "shape", None),
        ("Sztuk", "none", None, 8),
        ("Działanie", "rules", "shape", None),
    ]
    assert table["rows"][0]["cells"] == ["1", "Las", "Stary Dąb", "3", "Dobierz dwie karty z talii."]
    assert [(row["number"], row["kind"]) for row in table["leftOut"]] == [(6, "placeholder")]
    assert table["rolesInLayout"] == ["title", "art", "hidden"]


def test_a_lone_files_download_is_what_its_command_builds(project, serve, talia):
    before = talia.read_bytes()
    client = serve(talia, read_only=True)
    assert client.post("reading", component="talia", change="classic")[0] == 200
    give(client, "talia", "sztuk", "copies")
    give(client, "talia", "nr", "hidden")
    give(client, "talia", "rodzaj", "none")
    client.until(lambda news: [count for _, count in cards(news)] == [3, 2, 1, 2])
    command = shlex.split(client.post("table", component="talia")[1]["command"])
    assert " ".join(command[3:]) == "--layout classic --count-column Sztuk --role hidden=Nr --role type=none"
    [(_, address)] = client.post("download", what="all")[1]["files"]
    assert [path.name for path in project.folder.iterdir() if path.is_file()] == ["talia.csv"]
    assert talia.read_bytes() == before
    assert project.run(*command[1:]).status == 0
    assert client.get(address)[2] == (project.folder / "out/talia/talia.pdf").read_bytes()


def test_the_card_editor_and_the_record_follow_a_lone_files_options(serve, talia):
    client = serve(talia)
    give(client, "talia", "sztuk", "copies")
    client.until(lambda news: cards(news)[0] == ("Stary Dąb", 3))
    fields = client.post("form", key="talia/Stary Dąb")[1]["fields"]
    assert [field["heading"] for field in fields if field["isCount"]] == ["Sztuk"]
    assert client.post("printed", what="all", confirmed=True)[1]["count"] == 8
    assert "Stary Dąb" in json.dumps(
        json.loads(talia.with_name("talia.printed.json").read_bytes()), ensure_ascii=False
    )


@pytest.mark.parametrize("is_lone", [True, False])
def test_each_column_gets_the_role_that_is_asked_for(serve, talia, game, is_lone):
    client, deck = (serve(talia), "talia") if is_lone else (serve(game), "deck")
    for heading in ("Sztuk", "Karta"):
        for role in (
            "footer",
            "title",
            "none",
            "hidden",
            "rules",
            *["copies"] * (heading == "Sztuk"),
            "none",
        ):
            give(client, deck, heading.lower(), role)
            assert roles(client, deck)[heading] == role


def test_a_game_gets_the_smallest_edit_and_undo_takes_it_back(serve, game):
    client = serve(game)
    give(client, "deck", "nr", "hidden")
    give(client, "deck", "sztuk", "copies")
    assert client.post("reading", component="deck", change="card-rows")[0] == 200
    expected = GAME.replace("Karta}", "Karta, hidden: [Nr]}") + "    count_column: Sztuk\n    rows: cards\n"
    assert (game / "game.yaml").read_text(encoding="utf-8") == expected
    client.until(lambda news: [count for _, count in cards(news)] == [3, 2, 1, 2])
    for _ in range(3):
        assert client.post("undo")[0] == 200
    assert (game / "game.yaml").read_text(encoding="utf-8") == GAME


def test_texts_cannot_be_the_copies_and_a_read_only_game_keeps_its_roles(serve, game):
    status, refusal = serve(game).post("role", component="deck", key="rodzaj", role="copies")
    assert (status, refusal["message"]) == (409, 'row 2, column B: "Las" is not a number of copies')
    assert serve(game, read_only=True).post("role", component="deck", key="nr", role="hidden")[0] == 403
    assert (game / "game.yaml").read_text(encoding="utf-8") == GAME


def test_the_tabs_of_a_workbook_keep_their_own_roles(project, serve):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for tab, headings in (("Beasts", ["Name", "Alias", "Many"]), ("Places", ["Title", "Motto", "Lots"])):
        sheet = book.create_sheet(tab)
        for row in (headings, [f"{tab} one", "Red Fox", 2], [f"{tab} two", "Old Owl", 3]):
            sheet.append(row)
    book.save(project.folder / "book.xlsx")
    client = serve(project.folder / "book.xlsx")
    give(client, "beasts", "alias", "title")
    give(client, "places", "motto", "title")
    give(client, "beasts", "many", "copies")
    status, refusal = client.post("role", component="places", key="lots", role="copies")
    assert (status, refusal["code"]) == (409, "needs-game")
    assert roles(client, "beasts").items() >= {"Alias": "title", "Many": "copies"}.items()
    assert roles(client, "places").items() >= {"Motto": "title", "Lots": "none"}.items()
