"""`--to tts`: the saved object is read back as Tabletop Simulator's reference describes."""

import json
from functools import cache
from itertools import combinations
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image

from tests.export.games import (
    GREEN,
    GREY,
    KOREAN,
    RED,
    back_of,
    cards,
    code,
    colours,
    export,
    front_of,
    images,
    picture,
    write_game,
    write_korean_game,
)

# The fields of the reference's classes, by the key under which each class is found.
OBJECT = "GUID Name Nickname Description Transform ColorDiffuse Hands HideWhenFaceDown"
OBJECT += " CardID SidewaysCard DeckIDs Locked"
FIELDS = {
    "ObjectStates": f"{OBJECT} CustomDeck CustomImage ContainedObjects",
    "ContainedObjects": f"{OBJECT} CustomDeck CustomImage",
    "Transform": "posX posY posZ rotX rotY rotZ scaleX scaleY scaleZ",
    "ColorDiffuse": "r g b",
    "sheet": "FaceURL BackURL NumWidth NumHeight BackIsHidden UniqueBack",
    "CustomImage": "ImageURL ImageSecondaryURL WidthScale CustomTile CustomDice",
    "CustomDice": "Type",
    "CustomTile": "Type Thickness Stackable Stretch",
}


def table(project, *options):
    outcome = export(project, "tts", *options)
    return json.loads((outcome.folder / "demo.json").read_bytes())["ObjectStates"]


def local(url):
    assert url.startswith("file:///")
    return picture(Path("/", url.removeprefix("file:///")))


def dealt(deck):
    """The colours of each card's face and back, cut from the sheets by its id."""
    load = cache(local)

    def cell(url, sheet, slot):
        image, columns, rows = load(url), sheet["NumWidth"], sheet["NumHeight"]
        assert image.mode == "RGB" and max(image.size) <= 4096
        assert (columns, rows) == (1, 1) or (
            2 <= columns <= 10 and 2 <= rows <= 7 and slot < columns * rows - 1
        )
        assert image.width % columns == image.height % rows == 0
        width, height = image.width // columns, image.height // rows
        left, top = slot % columns * width, slot // columns * height
        return image.crop((left, top, left + width, top + height))

    faces = []
    for card in deck.get("ContainedObjects", [deck]):
        key, slot = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(key)]
        assert (card["Name"], card["CustomDeck"], sheet["BackIsHidden"]) == ("Card", {str(key): sheet}, True)
        front = cell(sheet["FaceURL"], sheet, slot)
        back = cell(sheet["BackURL"], sheet, slot) if sheet["UniqueBack"] else load(sheet["BackURL"])
        assert front.size == back.size
        faces.append((*colours(front), *colours(back)))
    return faces


@pytest.mark.parametrize("back", ["green", "rear"])
@pytest.mark.parametrize("count", [1, 2, 3, 69, 70, 71, 140])
def test_every_card_is_there_with_the_right_face_and_back(project, count, back):
    write_game(project, deck={"back": back, "cards": cards(count)})
    [deck] = table(project, "--dpi", "15")
    assert dealt(deck) == [(front_of(n), GREEN if back == "green" else back_of(n)) for n in range(count)]
    assert len(deck["CustomDeck"]) == -(-count // 69)
    assert {sheet["UniqueBack"] for sheet in deck["CustomDeck"].values()} == {back == "rear" and count > 1}
    assert deck["Name"] == ("Card" if count == 1 else "Deck")
    if count > 1:
        assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
        assert [card["Nickname"] for card in deck["ContainedObjects"]] == [f"Card {n}" for n in range(count)]


def test_copies_share_a_slot_and_a_missing_back_is_grey(project):
    mixed = cards(3, count=2)
    mixed[1]["back_layout"] = "rear"
    write_game(project, mixed={"cards": mixed}, same={"back": "green", "cards": cards(1, count=3)})
    first, second = table(project, "--dpi", "15")
    assert first["DeckIDs"] == [100, 100, 101, 101, 102, 102]
    assert dealt(first)[::2] == [(front_of(0), GREY), (front_of(1), back_of(1)), (front_of(2), GREY)]
    assert (second["DeckIDs"], dealt(second)) == ([200] * 3, [(front_of(0), GREEN)] * 3)
    [found] = export(project, "tts", "--dpi", "15").found("no-back")
    assert 'mixed has no back for card "c0" and 1 other' in found["message"]


def test_large_cards_are_split_over_sheets_that_stay_within_4096_pixels(project):
    write_game(project, deck={"size": "30x300mm", "back": "rear", "cards": cards(21)})
    [deck] = table(project)
    assert dealt(deck) == [(front_of(n), back_of(n)) for n in range(21)]
    assert len(deck["CustomDeck"]) == 2
    assert deck["Transform"]["scaleZ"] == pytest.approx(300 / 88.9, abs=0.001)


@pytest.fixture
def mixed_game(project):
    write_game(
        project,
        deck={"back": "green", "cards": cards(2)},
        coins={"shape": "round", "cards": cards(1, count=3)},
        tiles={"shape": "square", "back": "rear", "cards": cards(1)},
        cells={"shape": "hex", "back": "green", "cards": cards(1)},
        box={"front": "default", "box": {"holds": ["deck"]}},
    )


def test_tokens_are_tiles_of_their_shape_with_both_sides(project, mixed_game):
    _, bag, square, hexagon = table(project, "--dpi", "15")
    assert (bag["Name"], len(bag["ContainedObjects"])) == ("Bag", 3)
    for tile, kind, bottom, name in [
        (bag["ContainedObjects"][2], 2, front_of(0), "Card 0"),
        (square, 0, back_of(0), "tiles"),
        (hexagon, 1, GREEN, "cells"),
    ]:
        image = tile["CustomImage"]
        assert (tile["Name"], tile["Nickname"], image["CustomTile"]["Type"]) == ("Custom_Tile", name, kind)
        top = local(image["ImageURL"])
        assert top.width == top.height >= 256
        assert (colours(top), colours(local(image["ImageSecondaryURL"]))) == ({front_of(0)}, {bottom})


def test_objects_use_only_known_fields_and_lie_apart(project, mixed_game):
    guids = []

    def check(key, value):
        if isinstance(value, list):
            for item in value:
                check(key, item)
        elif key == "CustomDeck":
            check("sheet", list(value.values()))
        elif isinstance(value, dict):
            assert set(value) <= set(FIELDS[key].split())
            guids.extend([value["GUID"]] if "Name" in value else [])
            for name, item in value.items():
                check(name, item)

    objects = table(project, "--dpi", "15")
    check("ObjectStates", objects)
    assert len(set(guids)) == len(guids) == 9
    for one, other in combinations([each["Transform"] for each in objects], 2):
        assert abs(one["posX"] - other["posX"]) > 1


def test_a_box_is_left_out(project, mixed_game):
    outcome = export(project, "tts", "--dpi", "15", "--only", "deck,box")
    assert [found["component"] for found in outcome.found("left-out")] == ["box"]


@pytest.mark.parametrize("base", ["https://example.com/my-game", "https://example.com/my-game/"])
def test_a_base_url_leads_to_every_image(project, base):
    write_game(project, 牌={"back": "green", "cards": cards(2)})
    [deck] = table(project, "--dpi", "15", "--base-url", base)
    urls = [deck["CustomDeck"]["1"][key] for key in ("BackURL", "FaceURL")]
    assert all(url.isascii() for url in urls)
    names = images(project.folder / "out/demo/tts")
    assert [unquote(url) for url in urls] == [f"https://example.com/my-game/{name}" for name in names]


def test_only_a_changed_image_gets_a_new_address(project):
    write_game(project, deck={"back": "green", "cards": cards(2)})
    before = table(project, "--dpi", "15")
    assert table(project, "--dpi", "15") == before
    write_game(project, deck={"back": "green", "cards": cards(2, ink=code(RED))})
    old, new = before[0]["CustomDeck"]["1"], table(project, "--dpi", "15")[0]["CustomDeck"]["1"]
    assert old["BackURL"] == new["BackURL"] and old["FaceURL"] != new["FaceURL"]
    assert len(images(project.folder / "out/demo/tts")) == 2


def test_boards_and_standees_are_not_cards_and_cards_carry_their_words(project):
    text = "Deal **two** damage to every creature that your opponents control. " + "对目标造成伤害" * 3
    project.write(
        "g/game.yaml",
        f"""
        components:
          board: {{shape: board, size: 600x300mm, title: Map}}
          crew: {{shape: standee, back: plain, cards: [{{name: Cook, count: 2}}]}}
          deck: {{back: plain, cards: [{{name: Spark, text: "{text}"}}]}}
        """,
    )
    assert project.run("export", "g", "--to", "tts", "--dpi", "20", "--json").codes == []
    objects = json.loads(Path("out/g/tts/g.json").read_bytes())["ObjectStates"]
    board, cook, _, card = objects
    assert [one["Name"] for one in objects] == ["Custom_Board", "Figurine_Custom", "Figurine_Custom", "Card"]
    assert (board["Nickname"], board["CustomImage"]["WidthScale"]) == ("Map", 2)
    assert cook["CustomImage"]["ImageURL"] != cook["CustomImage"]["ImageSecondaryURL"]
    assert all(words in card["Description"] for words in ("Deal two damage to every", "对目标造成伤害" * 3))
    assert text.replace("*", "").partition(".")[0] in card["Description"]


def test_only_a_board_is_locked_and_an_oblong_tile_keeps_its_shape(project):
    project.write(
        "g/game.yaml",
        """
        components:
          board: {shape: board, size: 300x300mm, title: Map}
          domino: {shape: square, size: 40x20mm, back: plain, cards: [{name: A}]}
          tile: {shape: square, size: 20mm, back: plain, cards: [{name: B}]}
        """,
    )
    assert project.run("export", "g", "--to", "tts", "--dpi", "20").status == 0
    board, domino, tile = json.loads(Path("out/g/tts/g.json").read_bytes())["ObjectStates"]
    assert [one.get("Locked", False) for one in (board, domino, tile)] == [True, False, False]
    assert [one["CustomImage"]["CustomTile"]["Stretch"] for one in (domino, tile)] == [False, True]
    image = local(domino["CustomImage"]["ImageURL"])
    assert image.width / image.height == pytest.approx(2, abs=0.02)


def test_korean_keeps_the_spaces_at_which_its_lines_break(project):
    game = write_korean_game(project)
    assert project.run("export", game, "--to", "tts", "--dpi", "20").status == 0
    [card] = json.loads(Path("out/g/tts/g.json").read_bytes())["ObjectStates"]
    assert KOREAN in card["Description"]


def test_dice_are_dice_with_their_sides_where_the_template_has_them(project):
    inks = ["#ff0000", "#00ff00", "#0000ff", "#ffff00", "#ff00ff", "#00ffff"]
    faces = ", ".join(f"{{name: F{number}, ink: '{ink}'}}" for number, ink in enumerate(inks, 1))
    project.write("cards/demo/layouts/flat.yaml", "background: '{{ ink }}'\nelements: []")
    project.write(
        "cards/demo/game.yaml",
        f"""
        components:
          cubes: {{shape: die, copies: 2, front: flat, cards: [{faces}]}}
          plain: {{shape: die, sides: 20}}
          fate: {{shape: die, sides: 4, cards: [{{name: Win}}, {{name: Lose, count: 3}}]}}
          odd: {{shape: die, sides: 7}}
        """,
    )
    outcome = project.run("export", "demo", "--to", "tts", "--json")
    assert [found["component"] for found in outcome.found("left-out")] == ["fate", "odd"]
    objects = json.loads(Path("out/demo/tts/demo.json").read_bytes())["ObjectStates"]
    assert [one["Name"] for one in objects] == ["Custom_Dice", "Custom_Dice", "Die_20", "Die_4"]
    assert objects[-1]["Description"] == "1: Win\n2: Lose\n3: Lose\n4: Lose"
    [file] = Path("out/demo/tts").glob("*.png")
    assert objects[0]["CustomImage"]["ImageURL"].endswith(file.name)
    with Image.open(file) as image:
        cells = image.convert("RGB").resize((3, 3), Image.Resampling.NEAREST)
    seen = [cells.getpixel((column, row)) for row in (1, 2) for column in range(3)]
    assert [inks.index("#" + bytes(colour).hex()) + 1 for colour in seen] == [2, 4, 5, 1, 3, 6]
