"""Adding pictures, icons and fonts from the page, and searching them, as the server does it."""

import json

import pytest

from pnpgen.resources import BUNDLED
from tests.faces import STAR, picture

GAME = "components:\n  deck:\n    cards: {cards}\n    front: classic  # as it comes\n"
CSV = "name,text\r\nOgre,Big.\r\nImp,Small.\r\n"
YAML = "- name: Ogre  # the first\n  text: Big.\n- {name: Imp, text: Small.}\n"
RED, BLUE = picture((900, 900)), picture((900, 900), "blue")
SET = {
    "prefix": "arms",
    "icons": {"long-spear": {"body": '<path d="M0 0H9V9Z"/>'}, "dragon-head": {"body": "<g/>"}},
}
INFO = {"prefix": "arms", "author": {"name": "Ann"}, "license": {"title": "CC0"}}


@pytest.fixture
def game(project):
    project.write("g/game.yaml", GAME.format(cards="deck.csv"))
    project.write("g/deck.csv", CSV.encode())
    return project.folder / "g"


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


def add(client, *files):
    """Send files, each a name, its bytes, its use and perhaps a card's id, and give the status and answer."""
    status, begun = client.post(
        "upload", files=[{"name": name, "size": len(data)} for name, data, *_ in files]
    )
    assert status == 200, begun
    own = {"Origin": client.url[:-1], "X-Secret": client.news["session"]["secret"]}
    for index, (_, data, *_) in enumerate(files):
        assert client.get(f"/upload/{begun['batch']}/{index}", data, **own)[0] == 200
    uses = [{"use": use, "card": {"key": f"deck/{card[0]}"} if card else None} for _, _, use, *card in files]
    return client.post("art-files", batch=begun["batch"], uses=uses)


def search(client, query, **more):
    return [item["name"] for item in client.post("art-search", query=query, **more)[1]["items"]]


def test_pictures_their_field_and_its_role_are_one_step(serve, game):
    client, before = serve(game), contents(game)
    status, answer = add(client, ("Ogre.PNG", RED, "picture", "Ogre"), ("imp.png", BLUE, "picture", "Imp"))
    assert (status, answer["isPrinted"]) == (200, True)
    assert contents(game) == {
        "art/Ogre.png": RED,
        "art/imp.png": BLUE,
        "deck.csv": b"name,text,art\r\nOgre,Big.,art/Ogre.png\r\nImp,Small.,art/imp.png\r\n",
        "game.yaml": before["game.yaml"] + b"    roles: {art: art}\n",
    }
    assert client.post("undo")[0] == 200
    assert contents(game) == before and not (game / "art").exists()


@pytest.mark.parametrize("inline", [False, True])
def test_a_yaml_deck_keeps_its_comments_and_its_other_cards(project, serve, inline):
    listed = "".join(f"\n      {line}" for line in YAML.splitlines())
    project.write("g/game.yaml", GAME.format(cards=listed if inline else "deck.yaml").encode())
    file = project.folder / "g/game.yaml" if inline else project.write("g/deck.yaml", YAML)
    client = serve(project.folder / "g")
    assert add(client, ("a.png", RED, "picture", "Imp"))[0] == 200
    assert client.post("art-frame", key="deck/Imp", focus=[0.3, 0.2], zoom=1.5)[0] == 200
    text = file.read_text(encoding="utf-8")
    assert "- name: Ogre  # the first\n" in text
    assert "text: Small., art: art/a.png, art_focus: 30% 20%, art_zoom: 150%}" in text
    assert client.post("art-picture", key="deck/Imp", name="🦊")[0] == 200
    assert "art_" not in file.read_text(encoding="utf-8")
    assert project.run("check", "g", "--json").json["diagnostics"] == []


def test_no_file_is_overwritten_and_the_same_bytes_are_reused(project, serve, game):
    project.write("g/art/ogre.png", RED)
    client = serve(game)
    assert add(client, ("OGRE.png", BLUE, "picture"))[1]["names"] == ["art/OGRE-2.png"]
    _, again = add(client, ("../../other.png", RED, "picture"))
    assert (again["names"], again["step"]) == (["art/ogre.png"], None)
    assert contents(game / "art") == {"ogre.png": RED, "OGRE-2.png": BLUE}


def test_a_picture_joins_the_folder_that_its_deck_leaves_out(project, serve, game):
    project.write("g/deck.csv", "name,art\nOgre,ogre.png\nImp,\n")
    project.write("g/images/ogre.png", RED)
    assert add(serve(game), ("imp.png", BLUE, "picture", "Imp"))[1]["names"] == ["images/imp.png"]
    assert (game / "deck.csv").read_text(encoding="utf-8").endswith("Imp,imp.png\n")
    assert project.run("check", "g", "--json").json["diagnostics"] == []


@pytest.mark.parametrize(
    ("name", "data", "use", "code"),
    [
        ("a.png", RED[:-200], "picture", "bad-image"),
        (
            "a.svg",
            b'<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H9V9Z"/></svg>',
            "icon",
            "bad-image",
        ),
        ("a.svg", STAR.replace("<path", '<image href="../x.png"/><path').encode(), "picture", "path"),
        ("a.ttf", RED, "font", "font"),
        ("a.png", RED, "game-font", "upload"),
        ("a.csv", b"name\nx\n", "picture", "upload"),
        ("a.json", b'{"cards": []}', "icon-set", "bad-icon-set"),
    ],
    ids=range(7),
)
def test_one_bad_file_leaves_the_game_as_it_was(serve, game, name, data, use, code):
    before = contents(game)
    status, refusal = add(serve(game), ("good.png", BLUE, "picture", "Ogre"), (name, data, use))
    assert (status, refusal["code"]) == (409, code)
    assert name in refusal["message"] and "pnpgen-" not in refusal["message"]
    assert contents(game) == before


def test_a_folder_that_links_out_of_the_game_is_not_written(project, serve, game):
    (project.folder / "elsewhere").mkdir()
    project.link(game / "art", project.folder / "elsewhere")
    assert add(serve(game), ("a.png", RED, "picture"))[0] == 409
    assert contents(project.folder / "elsewhere") == {}


def test_read_only_offers_none_of_it(serve, game):
    client = serve(game, read_only=True)
    assert not [name for name in client.until()["session"]["actions"] if name.startswith("art-")]
    assert client.post("art-picture", key="deck/Imp", name="🦊")[0] == 403


def test_a_lone_file_takes_an_emoji_but_no_upload(project, serve):
    deck = project.write("deck.csv", CSV.encode())
    client = serve(deck)
    assert client.post("art-picture", key="deck/Imp", name="👹")[0] == 200
    assert deck.read_bytes() == "name,text,art\r\nOgre,Big.,\r\nImp,Small.,👹\r\n".encode()
    assert add(client, ("a.png", RED, "picture", "Imp"))[1]["code"] == "needs-game"


def test_dropped_fonts_become_the_games_family(project, serve, game):
    styles = ("Bold", "Regular", "Italic")
    fonts = [
        (f"My-{one}.ttf", (BUNDLED / f"fonts/NotoSans-{one}.ttf").read_bytes(), "game-font") for one in styles
    ]
    client = serve(game)
    assert add(client, *fonts, ("a.png", RED, "picture", "Imp"))[0] == 200
    text = " ".join((game / "game.yaml").read_text(encoding="utf-8").split())
    assert "art: art" in text
    assert all(f"{one.lower()}: My-{one}.ttf" in text for one in styles)
    assert project.run("check", "g", "--json").json["diagnostics"] == []
    offered = client.post("art-fonts")[1]["items"]
    assert [one["name"] for one in offered] == ["", "My-Bold.ttf", "My-Italic.ttf", "My-Regular.ttf"]


def test_a_set_and_an_icon_get_names_that_a_text_can_use_and_are_found(serve, game):
    client = serve(game)
    files = [
        ("icons.json", json.dumps(SET).encode(), "icon-set"),
        ("info.json", json.dumps(INFO).encode(), "icon-set"),
    ]
    assert add(client, *files, ("2 Spear (old).svg", STAR.encode(), "icon"))[0] == 200
    assert sorted(contents(game / "icons")) == ["arms.info.json", "arms.json", "icon-2-spear-old.svg"]
    assert search(client, "SPEAR")[:2] == ["arms/long-spear", "icon-2-spear-old"]
    assert search(client, "spear", source="arms") == ["arms/long-spear"]
    assert search(client, "dragon")[0] == search(client, "龙")[0] == "🐉"
    assert "arms/dragon-head" in search(client, "龙")


def test_every_emoji_that_is_offered_can_be_a_picture():
    from pnpgen.compose.art.emoji import emoji_drawing
    from pnpgen.preview.art.search import _emoji

    assert len(_emoji()) > 1400
    assert [item.name for item in _emoji() if not emoji_drawing(item.name)] == []


def test_the_page_follows_a_set_that_comes_and_changes(project, serve, game):
    project.write("g/deck.csv", "name,text\nOgre,Take :arms/long-spear:\n")
    client = serve(game)

    def codes(news):
        return [one["code"] for one in news["problems"]["list"]]

    assert codes(client.until()) == ["markup"]
    project.write("g/icons/arms.json", json.dumps(SET))
    client.until(lambda news: codes(news) == ["icon-licence"])
    project.write("g/icons/arms.info.json", json.dumps(INFO))
    client.until(lambda news: codes(news) == [])
    project.write("g/icons/arms.json", json.dumps(SET).replace("long-", "short-"))
    client.until(lambda news: codes(news) == ["unknown-icon"])


@pytest.mark.parametrize(("layout", "has_window"), [("classic", True), ("party", True), ("default", False)])
@pytest.mark.parametrize("art", ["a.png", "a.svg"])
def test_framing_is_offered_where_the_layout_honours_it(project, serve, game, layout, has_window, art):
    project.write("g/game.yaml", GAME.format(cards="deck.csv").replace("classic", layout))
    project.write("g/deck.csv", f"name,art\nOgre,{art}\n")
    project.write(f"g/{art}", RED if art == "a.png" else STAR)
    _, framing = serve(game).post("art-framing", key="deck/Ogre")
    assert framing["hasPicture"] and ("window" in framing) == has_window
    if has_window:
        fit = max if (layout, art) == ("classic", "a.png") else min
        side = fit(framing["window"]["width"], framing["window"]["height"])
        assert framing["size"] == pytest.approx({"width": side, "height": side})


def test_fonts_that_are_chosen_together_are_one_family(project, serve, game):
    def font(name):
        return f"My-{name}.ttf", (BUNDLED / f"fonts/{name}.ttf").read_bytes(), "font-family"

    client = serve(game)
    assert "several fonts" in add(client, font("NotoSans-Bold"), font("DejaVuSans"))[1]["message"]
    assert add(client, font("NotoSans-Bold"), font("NotoSans-Regular"))[1]["names"] == ["noto-sans"] * 2
    text = " ".join((game / "game.yaml").read_text(encoding="utf-8").split())
    assert "noto-sans:" in text and "default" not in text
    assert "regular: My-NotoSans-Regular.ttf" in text and "bold: My-NotoSans-Bold.ttf" in text
    assert project.run("check", "g").status == 0
