"""The start page in a browser, and making a game of the file that is open."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from pnpgen.model.lone_options import LoneOptions
from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.browser import box, open_card, press, titles

LOOT = "name,count,text\nSword,3,Cuts.\nLamp,1,Shines.\n"
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "loot.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
AS_GAME = """() => {
  import("/shared/edits.js").then(async ({ change }) => {
    const made = await change.asGame();
    const { ask } = await import("/shared/server.js");
    const form = await ask("form", { key: "loot/Sword" });
    document.body.dataset.outcome = `${made} ${form.key}`;
  });
}"""


@pytest.fixture
def url(project):
    with Preview(None) as preview:
        yield preview.url


def start_tile(page, name):
    return page.locator(".start-tile", has_text=name)


def test_from_an_empty_folder_to_a_deck_by_keyboard_and_back(url, visit):
    page = visit(url)
    expect(start_tile(page, "A blank deck").locator("img")).to_have_count(3)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("Fox Run")
    expect(page.locator("#name-place")).to_contain_text(str(Path("cards", "Fox Run")))
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_text(["Fox", "Spark", "Old Key"])
    page.get_by_role("link", name="All games").click()
    expect(start_tile(page, "Fox Run")).to_contain_text("5 pieces")


def test_a_name_is_composed_in_chinese(url, visit):
    page = visit(url, locale="zh-CN")
    start_tile(page, "空白牌组").click()
    expect(page.get_by_label("名称", exact=True)).to_be_focused()
    keys = page.context.new_cdp_session(page)
    keys.send("Input.imeSetComposition", {"text": "long", "selectionStart": 4, "selectionEnd": 4})
    for key in ("Enter", "Escape"):
        keys.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229})
    keys.send("Input.insertText", {"text": "龙 之 谷"})
    expect(page.locator("#name-place")).to_contain_text("龙 之 谷")
    page.keyboard.press("Enter")
    expect(titles(page)).to_have_text(["狐狸", "火花", "旧钥匙"])
    assert [path.name for path in Path("cards").iterdir()] == ["龙 之 谷"]


def test_a_dropped_file_shows_its_faulty_row_and_a_chosen_one_opens(project, url, visit):
    page = visit(url)
    expect(page.locator("#start-drop")).to_be_visible()
    page.evaluate(DROP, LOOT.replace("1", "-1"))
    press(page, "Make the game")
    expect(page.locator("#name-dialog .problem")).to_contain_text("loot.csv:3")
    press(page, "Cancel")
    with page.expect_file_chooser() as chooser:
        page.locator("#start-drop").click()
    chooser.value.set_files([{"name": "loot.csv", "mimeType": "text/csv", "buffer": LOOT.encode()}])
    press(page, "Make the game")
    expect(titles(page)).to_have_text(["Sword", "Lamp"])


def test_a_tab_on_the_old_game_is_told_and_writes_nothing(project, url, visit):
    for name in ("one", "two"):
        project.write(f"cards/{name}/game.yaml", "components: {deck: {cards: loot.csv, front: default}}")
        project.write(f"cards/{name}/loot.csv", LOOT)
    first, second = visit(url), visit(url)
    start_tile(first, "cards/one").click()
    open_card(first, "deck/Sword")
    box(first, "text").fill("Slices.")
    start_tile(second, "cards/two").click()
    expect(first.locator("#banner")).to_contain_text("no longer shows this game")
    press(first, "Save")
    expect(first.locator("#refusal")).to_contain_text("no longer shows this game")
    assert {path.read_text(encoding="utf-8") for path in Path("cards").glob("*/loot.csv")} == {LOOT}
    first.on("dialog", lambda dialog: dialog.accept())
    first.get_by_role("link", name="Show the open game").click()
    open_card(first, "deck/Sword")
    expect(box(first, "text")).to_have_value("Cuts.")
    first.get_by_role("link", name="All games").click()
    start_tile(first, "cards/one").click()
    expect(box(first, "text")).to_have_value("Slices.")


def test_a_lone_file_becomes_a_game_with_consent_and_the_typing_stays(project, show):
    project.write("loot.csv", LOOT)
    page = show("loot.csv")
    open_card(page, "loot/Sword")
    box(page, "text").fill("Slices.")
    page.evaluate(AS_GAME)
    expect(page.locator("#name-dialog")).to_contain_text("loot.csv is copied there and stays untouched")
    page.keyboard.press("Escape")
    expect(page.locator("body")).to_have_attribute("data-outcome", "false loot/Sword")
    assert not Path("cards").exists()
    page.evaluate(AS_GAME)
    press(page, "Make the game")
    expect(page.locator("body")).to_have_attribute("data-outcome", "true loot/Sword")
    expect(page.locator("#detail-place")).to_contain_text("cards/loot/loot.csv")
    expect(box(page, "text")).to_have_value("Slices.")
    press(page, "Save")
    expect(page.locator("#detail-unsaved")).to_be_hidden()
    assert Path("cards/loot/loot.csv").read_text(encoding="utf-8") == LOOT.replace("Cuts", "Slices")
    assert Path("loot.csv").read_text(encoding="utf-8") == LOOT


@pytest.mark.parametrize("layout", [None, "classic"])
def test_the_edit_that_needed_a_game_is_made_in_it(project, visit, layout):
    project.write("loot.csv", LOOT)
    with Preview(Request("loot.csv", lone=LoneOptions(layout=layout))) as preview:
        page = visit(preview.url)
        page.locator("#design-tab").click()
        page.locator("#design-layers [role=treeitem]").last.click()
        page.keyboard.press("Delete")
        press(page, "Make the game")
        expect(page.locator("#undo")).to_have_attribute("aria-disabled", "false")
        expect(page.locator("#design")).to_be_visible()
    [written] = Path("cards/loot/layouts").iterdir()
    assert "remove: true" in written.read_text(encoding="utf-8")


def test_a_bundled_game_offers_a_copy_in_which_the_open_card_can_be_edited(project, show):
    page = show("archetype3")
    page.locator(".tile[data-key] .faces").first.click()
    page.locator("#refusal").get_by_role("button", name="Make my own copy").click()
    page.locator("#name-dialog .primary").click()
    expect(page.locator("#form textarea").first).to_be_editable()
    expect(page.locator("#own-copy")).to_be_hidden()
    assert len(list(Path("cards").glob("*/game.yaml"))) == 1
