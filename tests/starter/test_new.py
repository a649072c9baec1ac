import re
from pathlib import Path

import openpyxl
import pytest

from pnpgen.changes.snapshot import snapshot
from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.resources import BUNDLED
from tests.load.workbook.workbooks import xlsx


def everything(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def looks(target):
    report = Report()
    game = load_game(target, report)
    lang = game.language(None)
    cards = snapshot(game, Composer(game, lang).pieces(report), lang)
    assert report.errors == []
    return [(card.id, card.count, card.look) for card in cards], game


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("potion-market", "Potion Market"),
        ("我的游戏", "我的游戏"),
        ("no", "No"),
        ("a #1 [x] $y's", "A #1 [x] $y's"),
    ],
)
def test_a_new_game_builds_with_nothing_to_say(project, name, title):
    assert project.run("new", name).status == 0
    outcome = project.run("build", name, "--json")
    assert (outcome.status, outcome.json["diagnostics"]) == (0, [])
    assert looks(name)[1].title == title


def test_its_rules_and_setup_can_fail(project):
    project.run("new", "demo")
    cards = project.folder / "cards/demo/ingredients.yaml"
    cards.write_text(cards.read_text().replace("count: 5", "count: 4"))
    outcome = project.run("check", "demo", "--json")
    assert "count" in outcome.codes
    assert "draw in the first round" in outcome.out


def test_it_never_overwrites(project):
    project.write("cards/demo/notes.txt", "mine")
    project.write("cards/file", "mine")
    before = everything(project.folder)
    for name in ("demo", "file"):
        outcome = project.run("new", name, "--json")
        assert (outcome.status, outcome.codes) == (2, ["exists"])
    assert everything(project.folder) == before


@pytest.mark.parametrize(
    "name", ["", "..", "../up", "cards/demo", "a\\b", ".hidden", "con", "what?", "x" * 300]
)
def test_an_unusable_name(project, name):
    assert project.run("new", name).status == 2
    assert everything(project.folder) == {}


def test_a_failure_leaves_nothing(project, monkeypatch):
    write = Path.write_bytes

    def fill_the_disk(path, data):
        if path.suffix == ".svg":
            raise OSError(28, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    outcome = project.run("new", "demo")
    assert (outcome.status, everything(project.folder)) == (1, {})
    assert "the disk is full" in outcome.err


def test_a_source_that_cannot_be_read_leaves_nothing(project):
    project.write("deck.csv", "name,count\nSword,lots\n")
    assert project.run("new", "demo", "--from", "deck.csv").status == 1
    assert project.run("new", "demo", "--from", "dark-forrest").status == 2
    assert not (project.folder / "cards").exists()


@pytest.mark.parametrize("name", ["archetype3", "dark-forest"])
def test_a_copy_of_a_bundled_game_stands_alone(project, name):
    assert project.run("new", "mine", "--from", name).status == 0
    copied, game = looks("mine")
    assert copied == looks(name)[0]
    outside = {path for path in game.resources.used if not path.is_relative_to(game.resources.folder)}
    assert outside <= {BUNDLED / "layouts/default.yaml", BUNDLED / "layouts/plain.yaml"}


def test_a_copy_of_ones_own_game_takes_its_projects_files_but_no_record(project):
    project.run("new", "first")
    (project.folder / "cards/first/layouts").rename(project.folder / "layouts")
    project.run("printed", "first")
    project.run("new", "second", "--from", "first")
    folder = project.folder / "cards/second"
    assert (folder / "layouts/card.yaml").read_text().count("yaml-language-server") == 1
    assert not (folder / "printed.json").exists()
    assert looks("second")[0] == looks("first")[0]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("my cards.csv", "Name,Qty,Picture\nSword,3,art/dot.svg\nLamp,1,\n"),
        ("卡牌.csv", "名字,数量,效果\n火花,2,抽两张牌，然后弃一张牌\n".encode("gbk")),
        ("loot.yaml", "- {name: {en: Sword, zh: 剑}, copies: 3}"),
    ],
)
def test_a_wrapped_card_file_prints_as_it_did(project, file, content):
    project.write(f"sheets/{file}", content)
    project.write(
        "sheets/art/dot.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>',
    )
    assert project.run("new", "demo", "--from", f"sheets/{file}").status == 0
    assert looks("demo")[0] == looks(f"sheets/{file}")[0]


def test_a_wrapped_workbook_keeps_its_sheet(project):
    book = openpyxl.Workbook()
    for sheet, card in ((book.active, "Sword"), (book.create_sheet("Spells"), "Spark")):
        sheet.append(["name"])
        sheet.append([card])
    book.save("book.xlsx")
    project.run("new", "demo", "--from", "book.xlsx", "--sheet", "Spells")
    assert [card["id"] for card in project.run("list", "demo", "--json").json["cards"]] == ["Spark"]


def test_the_examples_in_a_wrappers_comments_work(project):
    project.write("deck.csv", "name,count\nSword,52\n")
    project.run("new", "demo", "--from", "deck.csv")
    for file in ("game.yaml", "layouts/default.yaml"):
        path = project.folder / "cards/demo" / file
        path.write_text(re.sub(r"(?m)^( *)# (?= |\w+:)", r"\1", path.read_text()))
    outcome = project.run("check", "demo", "--json")
    game = looks("demo")[1]
    assert (outcome.codes, len(game.spec.rules), list(game.spec.setups)) == ([], 2, ["standard"])


def test_each_tab_of_a_workbook_becomes_a_component(project):
    tabs = {
        "Read me": [["Notes"], ["Print it twice"]],
        "Action Cards": [["Name", "Qty", "ID"], ["Run", 3, 1], ["Hide", 2, 1]],
        "事件": [["事", "分"], ["雨", 1]],
        "if": [["name"], ["Maybe"]],
    }
    project.write("book.xlsx", xlsx(**tabs))
    assert "left out: Read me" in project.run("new", "demo", "--from", "book.xlsx").err
    counted = project.run("count", "demo", "--json").json["components"]
    assert [(part["id"], part["title"], part["count"]) for part in counted] == [
        ("action_cards", "Action Cards", 5),
        ("事件", "事件", 1),
        ("if_cards", "if", 1),
    ]
    assert project.run("check", "demo", "--json").codes == []


@pytest.mark.parametrize("kind", ["herb", "crystal"])
def test_the_starter_game_takes_another_ingredient(project, kind):
    project.run("new", "demo")
    file = next(project.folder.rglob("ingredients.yaml"))
    file.write_text(f"{file.read_text()}\n- {{name: Another, type: {kind}, text: Spend it.}}\n")
    assert project.run("check", "demo").status == 0
