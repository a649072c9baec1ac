"""Changing a game's fields, decks, terms and count rules, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.preview.browser import box, open_card, press, save, tile


@pytest.fixture
def starter(project):
    assert project.run("new", "brew").status == 0
    return next(project.folder.rglob("game.yaml")).parent


def dialog(page):
    return page.locator(".game-dialog").last


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def by_keyboard(page, name):
    page.get_by_role("button", name=name, exact=True).last.focus()
    page.keyboard.press("Enter")


def type_in_turn(page, first, second):
    page.keyboard.type(first)
    page.keyboard.press("Tab")
    page.keyboard.type(second)


def test_a_card_that_breaks_a_count_rule_is_one_click_from_printing(show, starter, project):
    save(starter / "game.yaml", "{herb: {min: 7}, crystal: {min: 5}}", "{herb: 7, crystal: 5}")
    page = show(starter)
    press(page, "Add a card")
    box(page, "text").fill("Spend it.")
    press(page, "Save")
    page.locator("#problem-fix").get_by_role("button", name="Change the rule to 6").click()
    expect(page.locator("#problem-bar")).to_contain_text("No problems")
    assert "count: {herb: 7, crystal: 6}}" in (starter / "game.yaml").read_text()
    assert project.run("build", starter).status == 0
    page.locator("#toast").get_by_role("button", name="Undo").click()
    press(page, "Counts")
    page.locator("#counts td").get_by_role("button", name="Change the rule to 6").click()
    expect(page.locator("#counts .pill.error")).to_have_count(0)


def test_a_field_is_added_renamed_and_removed_by_keyboard_and_all_is_undone(show, starter):
    page, before = show(starter), files(starter)
    open_card(page, "potions/Second Sight")
    expect(box(page, "text")).to_be_visible()
    by_keyboard(page, "Add a field")
    page.keyboard.type("stars\n")
    expect(dialog(page)).to_contain_text('there is a "stars" already')
    dialog(page).get_by_label("Name").fill("")
    type_in_turn(page, "taste", "bitter\n")
    expect(box(page, "taste")).to_have_value("bitter")

    by_keyboard(page, "Change the fields…")
    by_keyboard(page, "Rename “text”")
    dialog(page).get_by_label("Rename it in Ingredients too").uncheck()
    dialog(page).get_by_label("New name").fill("effect")
    page.keyboard.press("Enter")
    expect(dialog(page)).to_contain_text("It also reads the field of that name in Ingredients.")
    expect(dialog(page)).to_contain_text("3 cards would print differently")
    assert "effect" not in (starter / "potions.yaml").read_text()
    dialog(page).get_by_label("Rename it in Ingredients too").check()
    by_keyboard(page, "Rename")
    expect(box(page, "effect")).to_be_visible()
    assert "{{ effect }}" in (starter / "layouts/card.yaml").read_text()

    by_keyboard(page, "Remove “stars”")
    expect(dialog(page).locator(".uses")).to_contain_text("stars is defined and stars > 0")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Remove “stars”")).to_be_focused()
    by_keyboard(page, "Remove “taste”")
    expect(dialog(page)).to_contain_text("Nothing else depends on it.")
    by_keyboard(page, "Remove")
    expect(box(page, "taste")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#detail")).to_be_visible()
    for step in ("Removed", "Renamed", "Added"):
        page.locator(f'#undo[title*="{step}"]').click()
    expect(page.locator("#undo")).to_be_disabled()
    assert files(starter) == before


def test_unsaved_text_stops_the_rename_of_its_field(show, starter):
    page = show(starter)
    open_card(page, "potions/Second Sight")
    box(page, "stars").fill("5")
    press(page, "Change the fields…")
    press(page, "Rename “stars”")
    dialog(page).get_by_label("New name").fill("points")
    page.keyboard.press("Enter")
    expect(dialog(page)).to_contain_text("“Second Sight” has unsaved text in this field")


def test_in_chinese_enter_while_composing_adds_nothing_and_then_a_deck_is_added(show, harbour):
    page, before = show(harbour, locale="zh-CN"), files(harbour)
    press(page, "添加牌组")
    dialog(page).get_by_label("名称 English").fill("Loot")
    name = dialog(page).get_by_label("名称 中文")
    name.focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "baowu", "selectionStart": 5, "selectionEnd": 5})
    asked = []
    page.on("request", lambda request: request.url.endswith("/deck") and asked.append(request))
    for key, code in (("Enter", 13), ("Enter", 229), ("Escape", 27)):
        event = {"type": "keyDown", "key": key, "windowsVirtualKeyCode": code}
        keyboard.send("Input.dispatchKeyEvent", event | ({"text": "\r"} if key == "Enter" else {}))
    keyboard.send("Input.insertText", {"text": "宝物"})
    expect(name).to_have_value("宝物")
    assert (asked, files(harbour)) == ([], before)
    dialog(page).get_by_label("尺寸").first.select_option("mini")
    name.press("Enter")
    expect(page.locator("#detail-about")).to_contain_text("Loot")
    assert "title: {en: Loot, zh: 宝物}" in (harbour / "game.yaml").read_text(encoding="utf-8")
    assert (harbour / "loot.csv").read_text(encoding="utf-8-sig").startswith("name.en,name.zh,count,")


def test_titles_a_size_and_a_term_are_changed(show, starter):
    page = show(starter)
    press(page, "Change the game’s title")
    dialog(page).get_by_label("Title").fill("<b>Cauldron")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text("<b>Cauldron")
    press(page, "Change…")
    dialog(page).get_by_label("Size").first.select_option("tarot")
    by_keyboard(page, "Save")
    expect(page.locator(".deck > header").first).to_contain_text("120.")

    press(page, "Terms")
    by_keyboard(page, "Add a term")
    type_in_turn(page, "brew", "Brew")
    page.keyboard.press("Control+Enter")
    expect(dialog(page).locator(".entry")).to_contain_text("{brew}")
    press(page, "Done")
    open_card(page, "potions/Second Sight")
    box(page, "text").fill("{brew} it")
    press(page, "Save")
    expect(page.locator("#save")).to_be_disabled()
    page.keyboard.press("Escape")
    press(page, "Terms")
    press(page, "Edit “brew”")
    dialog(page).get_by_label("What it prints").fill("Stir")
    by_keyboard(page, "Save")
    expect(dialog(page).locator(".entry")).to_contain_text("Stir")
    press(page, "Remove “brew”")
    expect(dialog(page)).to_contain_text("1 card would print differently: Second Sight")
    by_keyboard(page, "Remove")
    expect(dialog(page)).to_contain_text("This game has no terms yet.")


def test_a_card_gets_a_key_that_others_have(show, project):
    game = project.write("g/game.yaml", "components:\n  deck: {cards: a.yaml}\n")
    cards = project.write("g/a.yaml", "- {name: A, doors: {top: x}}\n- {name: B, doors: {left: y}}\n")
    page = show(game.parent)
    open_card(page, "deck/A")
    press(page, "Change the fields…")
    press(page, "Add a key to “doors”")
    page.keyboard.type("left")
    dialog(page).get_by_label("Value").fill("z")
    page.keyboard.press("Enter")
    expect(box(page, "doors left")).to_have_value("z")
    assert cards.read_text() == "- {name: A, doors: {top: x, left: z}}\n- {name: B, doors: {left: y}}\n"


def test_a_read_only_page_offers_none_of_it(show, starter):
    (starter / "potions.yaml").write_text("- {name: One, type: potion, stars: 1, text: Go}\n")
    page = show(starter, read_only=True)
    expect(tile(page, "potions/One")).to_be_visible()
    press(page, "Counts")
    expect(page.locator("#counts .problem")).to_contain_text("the rules call for 6")
    expect(page.locator(".fix, .deck-settings, :is(.game-tools, .retitle):not([hidden])")).to_have_count(0)


def test_dice_are_added_and_counted_as_dice(show, starter):
    page = show(starter)
    press(page, "Add a deck")
    expect(dialog(page).get_by_label("Number of dice")).to_be_hidden()
    dialog(page).get_by_label("Name").fill("Luck")
    dialog(page).locator("select").first.select_option("die")
    dialog(page).get_by_label("Number of dice").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator("#detail-about")).to_have_text("Luck · on 1 side")
    expect(page.locator("#form").get_by_label("Sides that show it")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".deck").last).to_contain_text("5 dice of 6 sides · 16 mm")
    page.locator(".deck-settings").last.click()
    expect(dialog(page).get_by_label("Number of dice")).to_have_value("5")
    dialog(page).get_by_label("Number of dice").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".deck").last).to_contain_text("2 dice of 6 sides · 16 mm")
