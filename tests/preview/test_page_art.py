"""Dropping, choosing and framing pictures, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.faces import STAR, picture
from tests.preview.browser import box, open_card, press, tile

DECK = "name,text\nSnow Fox,Swift.\nÉpée,Sharp.\n火龙,Hot.\nImp,Small.\n"


@pytest.fixture
def game(project):
    project.write("g/game.yaml", "components:\n  deck: {cards: deck.csv, front: classic}\n")
    project.write("g/deck.csv", DECK)
    icons = {name: {"body": '<path d="M0 0H9V9Z"/>'} for name in ("dragon-head", "spear", "spear-head")}
    project.write("g/icons/arms.json", json.dumps({"icons": icons, "info": {"license": {"title": "CC0"}}}))
    return project.folder / "g"


def drop(page, target, *paths, coming_from=None):
    """Drop files as the system does, on the middle of an element."""
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    browser, before = page.context.new_cdp_session(page), coming_from or target
    for kind, element in (("dragEnter", before), ("dragOver", before), ("drop", target)):
        place = element.bounding_box()
        at = {"x": place["x"] + place["width"] / 2, "y": place["y"] + place["height"] / 2, "data": data}
        browser.send("Input.dispatchDragEvent", {"type": kind, **at})


def rows(game):
    return (game / "deck.csv").read_text(encoding="utf-8").splitlines()


def test_a_picture_dropped_on_a_tile_is_that_cards_until_undone(project, show, game):
    page = show(game)
    drop(page, tile(page, "deck/Imp"), project.write("IMG 01.png", picture((900, 900))))
    expect(page.locator("#toast")).to_contain_text("Changed the picture of “Imp”")
    assert rows(game)[-1] == "Imp,Small.,art/IMG 01.png"
    page.locator("#toast button").click()
    expect(page.locator("#toast")).to_contain_text("Undone")
    assert rows(game) == DECK.splitlines() and not (game / "art").exists()


def test_a_drop_is_taken_by_an_element_that_has_only_just_come_under_the_pointer(project, show, game):
    page, file = show(game), project.write("a.png", picture((900, 900)))
    drop(page, tile(page, "deck/Imp"), file, coming_from=page.locator("#tally"))
    expect(page.locator("#toast")).to_contain_text("Changed the picture of “Imp”")


def test_many_files_find_their_cards_and_nothing_is_written_until_agreed(project, show, game):
    page = show(game)
    names = ["SNOW_fox.png", "epee.png", "火龙.png", "stray.png"]
    for shade, name in enumerate(names):
        project.write(f"drop/{name}", picture((900, 900), (shade, 0, 0)))
    project.write("drop/Gold Coin.svg", STAR)
    project.write("drop/notes.txt", "hello")
    drop(page, page.locator("#tally"), project.folder / "drop")
    dialog = page.get_by_role("dialog", name="Add 6 files to the game")
    expect(dialog).to_contain_text("3 pictures found their cards")
    expect(dialog).to_contain_text("2 pictures found no card")
    assert not (game / "art").exists()
    dialog.get_by_label("stray.png").focus()
    dialog.get_by_label("stray.png").select_option(label="Épée")
    press(page, "Add")
    expect(dialog).to_contain_text("Two pictures are meant for “Épée”")
    dialog.get_by_label("stray.png").select_option(label="Imp")
    press(page, "Add")
    expect(page.locator("#toast")).to_contain_text("Added 5 files")
    assert [row.rpartition("/")[2] for row in rows(game)[1:]] == names
    assert (game / "icons/gold-coin.svg").exists()


def test_a_row_says_which_picture_it_would_replace(project, show, game):
    project.write("g/deck.csv", "name,art\nImp,art/final.png\nFox,🦊\nOwl,\n")
    for name in ("g/art/final.png", "drop/imp.png", "drop/stray.png"):
        project.write(name, picture((900, 900)))
    page = show(game)
    drop(page, page.locator("#tally"), project.folder / "drop")
    imp, stray = (page.locator("dialog li", has_text=name) for name in ("imp.png", "stray.png"))
    expect(imp).to_contain_text("Replaces this card's picture, art/final.png")
    expect(stray).not_to_contain_text("Replaces")
    page.get_by_label("stray.png").focus()
    page.get_by_label("stray.png").select_option(label="Fox")
    expect(stray).to_contain_text("Replaces this card's picture, 🦊")
    page.get_by_label("stray.png").select_option(label="Owl")
    expect(stray).not_to_contain_text("Replaces")


def test_a_file_that_is_no_picture_is_refused_in_the_picker(project, show, game):
    page = show(game)
    open_card(page, "deck/Imp")
    press(page, "Picture…")
    with page.expect_file_chooser() as chooser:
        press(page, "Add a file…")
    chooser.value.set_files(project.write("fake.png", "words"))
    expect(page.locator(".picker")).to_contain_text("fake.png is damaged")
    with page.expect_file_chooser() as chooser:
        press(page, "Add a file…")
    chooser.value.set_files(project.write("real.png", picture((900, 900))))
    expect(page.locator(".art-window")).to_be_visible()
    assert rows(game)[-1] == "Imp,Small.,art/real.png"


def test_icons_are_inserted_and_chosen_by_keyboard(show, game):
    page = show(game)
    open_card(page, "deck/Imp")
    box(page, "text").focus()
    page.keyboard.press("End")
    page.get_by_role("button", name="Icon…").press("Enter")
    page.keyboard.type("spear")
    expect(page.locator(".result")).to_have_count(2)
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(box(page, "text")).to_have_value("Small.:arms/spear-head:")
    expect(box(page, "text")).to_be_focused()
    page.get_by_role("button", name="Picture…").press("Enter")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Picture…")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type("fox")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("Changed the picture")
    press(page, "Save")
    expect(page.locator("#save")).to_be_disabled()
    assert rows(game)[-1] == "Imp,Small.:arms/spear-head:,🦊"


def test_a_search_is_typed_with_an_input_method(show, game):
    page = show(game, locale="zh-CN")
    open_card(page, "deck/火龙")
    press(page, "图片…")
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "long", "selectionStart": 4, "selectionEnd": 4})
    for key in ("Escape", "Enter"):
        method.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        )
    method.send("Input.insertText", {"text": "龙"})
    expect(page.locator(".result").first).to_have_text("龙")
    page.locator(".result", has_text="dragon-head").click()
    expect(page.locator("#toast")).to_contain_text("更换了“火龙”的图片")
    assert rows(game)[3] == "火龙,Hot.,arms/dragon-head"


def test_a_picture_is_zoomed_and_dragged(project, show, game):
    project.write("g/deck.csv", "name,art\nImp,a.png\n")
    project.write("g/a.png", picture((2400, 2400)))
    page = show(game)
    open_card(page, "deck/Imp")
    page.get_by_label("Zoom the picture").fill("200")
    expect(box(page, "art_zoom")).to_have_value("200%")
    window = page.locator(".art-window")
    place = window.bounding_box()
    window.hover()
    page.mouse.down()
    page.mouse.move(place["x"] + 0.7 * place["width"], place["y"] + place["height"] / 2, steps=3)
    page.mouse.up()
    side = max(place["width"], place["height"])
    expect(box(page, "art_focus")).to_have_value(f"{0.5 - 0.2 * place['width'] / (2 * side):.0%} 50%")
    page.mouse.wheel(0, -100)
    expect(box(page, "art_zoom")).to_have_value("232%")
    window.press("ArrowUp")
    expect(box(page, "art_focus")).not_to_have_value(box(page, "art_focus").input_value())
    window.press("0")
    expect(box(page, "art_zoom")).to_have_value("")
    assert rows(game)[1] == "Imp,a.png,,"


def test_read_only_takes_no_drop(project, show, game):
    page = show(game, read_only=True)
    drop(page, tile(page, "deck/Imp"), project.write("a.png", picture((900, 900))))
    open_card(page, "deck/Imp")
    expect(page.locator("#detail-title")).to_have_text("Imp")
    expect(page.locator(".art-button:visible")).to_have_count(0)
    assert not (game / "art").exists()


def test_a_lone_file_becomes_a_game_to_take_a_picture(project, show):
    page = show(project.write("loot.csv", DECK))
    drop(page, tile(page, "loot/Imp"), project.write("drop/a.png", picture((900, 900))))
    press(page, "Make the game")
    expect(page.locator("#toast")).to_contain_text("Changed the picture of “Imp”")
    assert (project.folder / "cards/loot/art/a.png").exists()
    assert (project.folder / "cards/loot/loot.csv").read_text(encoding="utf-8").endswith("Small.,art/a.png\n")
    assert (project.folder / "loot.csv").read_text(encoding="utf-8") == DECK
