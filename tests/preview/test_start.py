"""The start page's requests: listing, opening and making games, and the guards on them."""

import io
import json
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from pnpgen.model.lone_options import LoneOptions
from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.conftest import Client

LOOT = "name,count,text,notes\nSword,3,Cuts.,mine\nLamp,1,Shines.,yours\n"


def png(size=(750, 1050), colour="red"):
    Image.new("RGB", size, colour).save(buffer := io.BytesIO(), "png")
    return buffer.getvalue()


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


class StartClient(Client):
    def send(self, action, body, **headers):
        secret = json.loads(self.get("/start/session")[2])["secret"]
        status, kind, answer = self.get(
            f"/{action}", body, **{"Origin": self.url[:-1], "X_Secret": secret} | headers
        )
        return status, json.loads(answer) if kind["Content-Type"] == "application/json" else answer

    def ask(self, action, **data):
        return self.send(f"start/{action}", json.dumps(data))

    def ids(self):
        listed = self.ask("games")[1]
        return {game["title"]: game["id"] for game in listed["games"] + listed["bundled"]}

    def open(self, title):
        assert self.ask("open", game=self.ids()[title]) == (200, {})
        self.news = {"serial": 0}
        return self.until()

    def drop(self, name, files):
        sizes = [{"name": file, "size": len(data)} for file, data in files.items()]
        batch = self.ask("upload", files=sizes)[1]["batch"]
        for index, data in enumerate(files.values()):
            assert self.send(f"start/upload/{batch}/{index}", data)[0] == 200
        return self.ask("new", name=name, source="files", batch=batch)


@pytest.fixture
def start(project):
    with ExitStack() as running:
        yield lambda request=None, **options: StartClient(
            running.enter_context(Preview(request, **options)).url
        )


def test_the_list_has_games_and_lone_files_and_nothing_else(project, harbour, start):
    project.write("near/game.yaml", "components: {deck: {cards: a.csv}}")
    project.write("far/below/game.yaml", "components: {}")
    project.write("loot.csv", LOOT)
    project.write("spells.yaml", "- {name: Spark}")
    for name in ("package.json", ".hidden.csv", "~$loot.xlsx", "notes.txt"):
        project.write(name, '{"name": "x", "version": "1"}')
    client = start()
    places = [game["place"] for game in client.ask("games")[1]["games"]]
    assert places == ["cards/harbour", "near", "loot.csv", "spells.yaml"]
    cover = client.ask("cover", game=client.ids()["harbour"], lang="zh")[1]
    assert (cover["title"], cover["pieces"], len(cover["pictures"])) == ("港口", 8, 3)
    assert client.ask("cover", game=client.ids()["near"])[1]["pictures"] == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_blank_deck_is_sound_and_a_new_card_does_not_block_it(project, start, lang):
    client = start()
    assert client.ask("new", name="龙 与 dice: two?", source="blank", lang=lang) == (200, {})
    assert client.until()["cards"]["title"] == "龙 与 dice: two?"
    assert client.news["problems"]["list"] == []
    with (project.folder / "cards/龙 与 dice_ two_/cards.csv").open("a", encoding="utf-8") as cards:
        cards.write("New,4,,,,\n")
    assert project.run("build", "龙 与 dice_ two_", "--strict").status == 0


@pytest.mark.parametrize("source", ["example", "copy", "files"])
def test_the_page_makes_what_the_command_makes(project, start, source):
    client = start()
    project.write("loot.csv", LOOT)
    if source == "files":
        assert client.drop("Mine", {"loot.csv": LOOT.encode()}) == (200, {})
    else:
        assert client.ask("new", name="Mine", source=source, game=client.ids()["dark-forest"]) == (200, {})
    by_page = files_in(Path("cards/Mine").rename("by-page"))
    options = {"example": [], "copy": ["--from", "dark-forest"], "files": ["--from", "loot.csv"]}[source]
    assert project.run("new", "Mine", *options).status == 0
    assert by_page == files_in(Path("cards/Mine"))


@pytest.mark.parametrize(
    ("elf", "places"),
    [("elf.png", {"art/ogre.png", "art/elf.png"}), ("img/elf.png", {"ogre.png", "img/elf.png"})],
)
def test_a_spreadsheet_finds_the_pictures_that_came_with_it(project, start, elf, places):
    table = f"name,art\nOgre,ogre.png\nElf,{elf}\n".encode()
    client = start()
    pictures = {"ogre.png": png(), "elf.png": png(colour="blue"), "spare.png": png()}
    assert client.drop("Mine", {"deck.csv": table, **pictures}) == (200, {})
    assert {*places, "art/spare.png"} <= files_in(Path("cards/Mine")).keys()
    assert client.until()["problems"]["list"] == []


def test_a_card_cannot_send_a_dropped_picture_elsewhere(project, start):
    table = b"name,art\nA,../../a.png\nB,.git/a.png\nC,/tmp/a.png\nD,deck.csv/a.png\n"
    start().drop("Mine", {"deck.csv": table, "a.png": png()})
    assert [path.as_posix() for path in Path().rglob("a.png")] == ["cards/Mine/art/a.png"]


def test_pictures_alone_are_the_cards(project, start):
    client = start()
    assert client.drop("Mine", {"Ogre x3.png": png(), "back.png": png(colour="blue")}) == (200, {})
    [card] = client.until()["cards"]["components"][0]["cards"]
    assert (card["count"], len(card["sides"])) == (3, 2)


def test_a_pdf_has_a_card_on_each_page(project, start):
    first, second = (Image.new("RGB", (750, 1050), colour) for colour in ("red", "blue"))
    first.save(buffer := io.BytesIO(), "pdf", resolution=300, save_all=True, append_images=[second])
    client = start()
    assert client.drop("Mine", {"cards.pdf": buffer.getvalue()}) == (200, {})
    assert len(client.until()["cards"]["components"][0]["cards"]) == 2


def test_an_option_for_a_game_needs_one(project):
    assert project.run("preview", "--layout", "classic").status == 2


def test_a_file_that_cannot_be_read_gives_its_rows_and_makes_nothing(project, start):
    status, answer = start().drop("Mine", {"deck.csv": b"name,count\nA,1\nB,-2\nC,2\n"})
    assert (status, [(one["file"], one["line"]) for one in answer["problems"]]) == (200, [("deck.csv", 3)])
    assert not Path("cards").exists()


@pytest.mark.parametrize(
    "files", [{"a.csv": b"name\nA\n", "b.csv": b"name\nB\n"}, {"game.yaml": b"title: x"}, {"a.png": b"text"}]
)
def test_files_that_make_no_game_are_refused(project, start, files):
    assert start().drop("Mine", files)[0] == 409
    assert not Path("cards").exists()


def test_nothing_is_overwritten_and_a_name_is_no_path(project, harbour, start):
    before, client = files_in(harbour), start()
    assert client.ask("new", name="harbour", source="blank")[1]["code"] == "exists"
    assert client.ask("place", name="harbour")[1]["free"] == "harbour 2"
    assert client.ask("new", name=" \n", source="blank")[0] == 400
    assert client.ask("new", name="../../up", source="blank")[0] == 200
    assert sorted(path.name for path in Path("cards").iterdir()) == ["_.._up", "harbour"]
    assert files_in(harbour) == before


def test_only_the_start_page_can_ask_and_only_for_listed_games(project, harbour, start):
    client = start()
    game_secret = client.open("harbour")["session"]["secret"]
    body = json.dumps({"name": "x", "source": "blank"})
    for headers in (
        {"X_Secret": ""},
        {"X_Secret": game_secret},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
    ):
        assert client.send("start/new", body, **headers)[0] == 403
    assert client.send("undo", "{}")[0] == 403
    assert client.get("/start/session", Sec_Fetch_Site="cross-site")[0] == 403
    for game in ("cards/harbour", str(harbour / "game.yaml")):
        assert client.ask("open", game=game)[1]["code"] == "no-game"
        assert client.ask("new", name="x", source="copy", game=game)[1]["code"] == "no-game"


def test_read_only_lists_and_opens(project, start):
    project.write("loot.csv", LOOT)
    client = start(read_only=True)
    assert client.ask("new", name="x", source="blank")[0] == 403
    assert client.ask("upload", files=[{"name": "a.csv", "size": 1}])[0] == 403
    assert client.open("loot")["cards"]["title"] == "loot"
    assert client.post("own-copy", name="x")[0] == 403


def test_a_preview_of_one_game_lists_no_others(harbour, start):
    client = start(Request(harbour))
    assert [client.get(path)[0] for path in ("/start", "/start/session", "/start/index.html")] == [404] * 3
    assert client.post("start/games")[0] == 403


def test_a_bundled_game_that_is_opened_cannot_be_changed(project, start):
    client = start()
    key = client.open("dark-forest")["cards"]["components"][0]["cards"][0]["key"]
    assert client.post("form", key=key)[1]["code"] == "bundled-game"


def test_switching_stops_the_old_game_and_its_secret(project, harbour, start):
    project.write("loot.csv", LOOT)
    client = start()
    old_secret = client.open("harbour")["session"]["secret"]
    assert client.open("harbour")["session"]["secret"] == old_secret
    old_threads = [one for one in threading.enumerate() if one.name.endswith(("(_work)", "(run)"))]
    client.open("loot")
    assert len(old_threads) == 2 and not any(thread.is_alive() for thread in old_threads)
    assert client.post("undo", {"X-Secret": old_secret})[0] == 403
    assert "otherGame" in json.loads(client.get(f"/news?game={client.ids()['harbour']}")[2])


def write_workbook(path, tabs):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for tab in tabs:
        sheet = book.create_sheet(tab)
        for row in LOOT.splitlines():
            sheet.append(row.split(","))
    book.save(path)


@pytest.mark.parametrize(
    ("file", "options"),
    [
        ("my loot.csv", LoneOptions()),
        ("my loot.csv", LoneOptions(layout="classic", size="tarot", role=["hidden=notes", "title=text"])),
        ("tabs.xlsx", LoneOptions(layout="classic")),
        ("tabs.xlsx", LoneOptions(sheet="Spells")),
        ("pictures", LoneOptions()),
    ],
)
def test_a_lone_file_becomes_a_game_that_needs_no_reprint(project, start, file, options):
    project.write("my loot.csv", LOOT)
    write_workbook("tabs.xlsx", ["Items", "Spells"])
    Path("pictures").mkdir()
    for name in ("Ogre x2.png", "back.png"):
        Path("pictures", name).write_bytes(png())
    assert project.run("printed", file, *(part for flag in options.flags for part in flag)).status == 0
    client, originals = start(Request(file, lone=options)), files_in(project.folder)

    def looks():
        parts = client.until()["cards"]["components"]
        return {
            card["key"]: [side["look"] for side in card["sides"]] for part in parts for card in part["cards"]
        }

    before = looks()
    assert client.post("own-copy", name="Mine")[0] == 200
    client.news = {"serial": 0}
    assert looks() == before
    assert client.news["session"]["place"] == "cards/Mine/game.yaml"
    assert originals.items() <= files_in(project.folder).items()
    compared = project.run("diff", "Mine", "--json").json
    changes = [change for kind in ("added", "changed", "removed") for change in compared[kind]]
    assert [change for change in changes if change["print"] or change["pull"]] == []


def test_a_layout_that_was_chosen_on_the_page_comes_along(project, start):
    project.write("loot.csv", LOOT)
    client = start(Request("loot.csv"))
    assert client.post("reading", component="loot", change="classic")[0] == 200
    assert client.post("own-copy", name="Mine")[0] == 200
    assert "front: classic\n" in Path("cards/Mine/game.yaml").read_text(encoding="utf-8")
