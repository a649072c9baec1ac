"""Editing and printing, in a real browser."""

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.preview.browser import box, open_card, press, save, tile, titles

DECK = b"name,count,text\r\nOgre,2,Big.\r\nImp,1,Small.\r\n"


@pytest.fixture
def deck(project):
    return project.write("deck.csv", DECK)


def large_front(page):
    return page.locator("#detail .picture[data-look]").first


def expect_saved(page):
    expect(page.locator("#save")).to_be_disabled()


def test_a_draft_is_drawn_and_checked_before_it_is_saved_and_then_looks_the_same(show, harbour):
    page, before = show(harbour), (harbour / "ships.yaml").read_bytes()
    open_card(page, "ships/hulk")
    first = large_front(page).get_attribute("data-look")
    box(page, "text").fill("Goes on and on. " * 30)
    expect(page.locator("#detail .problem").first).to_contain_text("error[overflow]")
    box(page, "Copies").fill("3")
    expect(page.locator("#detail-problems")).to_contain_text("the rules call for 5")
    box(page, "Copies").fill("")
    box(page, "text").fill("Rots: slowly")
    expect(page.locator("#detail .problem")).to_have_count(0)
    expect(large_front(page)).not_to_have_attribute("data-look", first)
    assert (harbour / "ships.yaml").read_bytes() == before
    with page.expect_response("**/draft") as drafted:
        box(page, "text").fill("Rots: fast")
    press(page, "Save")
    expect_saved(page)
    assert (harbour / "ships.yaml").read_bytes() == before.replace(b"Stays put.", b'"Rots: fast"')
    page.keyboard.press("Escape")
    look = drafted.value.json()["sides"][0]["look"]
    expect(tile(page, "ships/hulk").locator(".picture")).to_have_attribute("data-look", look)


def test_an_input_method_keeps_its_keys_and_its_text_through_a_save_elsewhere(show, harbour):
    page = show(harbour)
    open_card(page, "ships/hulk")
    box(page, "title 中文").fill("")
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "chen", "selectionStart": 4, "selectionEnd": 4})
    for key in ("Escape", "Enter"):
        method.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        )
    save(harbour / "game.yaml", "zh: 港口", "zh: 海港")
    expect(page.locator("#title")).to_have_text("海港")
    expect(page.locator("#status")).to_have_attribute("data-state", "live")
    method.send("Input.imeSetComposition", {"text": "chenchuan", "selectionStart": 9, "selectionEnd": 9})
    method.send("Input.insertText", {"text": "沉船"})
    expect(box(page, "title 中文")).to_have_value("沉船")
    page.keyboard.press("Control+s")
    expect(page.locator("#detail-title")).to_have_text("沉船")
    assert "{en: Hulk, zh: 沉船}" in (harbour / "ships.yaml").read_text(encoding="utf-8")


def test_a_refused_save_loses_nothing(show, deck):
    page = show(deck)
    open_card(page, "deck/Imp")
    box(page, "text").fill("Mine.")
    deck.write_bytes(theirs := DECK.replace(b"Small.", b"Theirs.").replace(b"Big.", b"Huge."))
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("save again")
    expect(page.locator("#form")).to_contain_text("The file now has: Theirs.")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    (lock := deck.with_name(".~lock.deck.csv#")).touch()
    expect(box(page, "text")).to_have_value("Mine.")
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("open in a spreadsheet")
    page.keyboard.press("Escape")
    expect(tile(page, "deck/Imp")).to_contain_text("unsaved")
    assert deck.read_bytes() == theirs
    lock.unlink()
    open_card(page, "deck/Imp")
    press(page, "Save")
    expect_saved(page)
    assert deck.read_bytes() == theirs.replace(b"Theirs.", b"Mine.")


def test_cards_are_added_duplicated_left_out_removed_and_brought_back(show, deck):
    page = show(deck)
    press(page, "Add a card")
    expect(box(page, "name")).to_be_focused()
    page.keyboard.type("Bat")
    press(page, "Save")
    expect(page.locator("#detail-title")).to_have_text("Bat")
    press(page, "Duplicate")
    expect(page.locator("#detail-place")).to_have_text("deck.csv:5")
    box(page, "Copies").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("#detail-about")).to_contain_text("0 copies")
    page.keyboard.press("Escape")
    expect(page.locator(".left-out button")).to_have_text("Bat")
    open_card(page, "deck/Ogre")
    press(page, "Remove")
    expect(titles(page)).to_have_text(["Imp", "Bat"])
    assert deck.read_bytes() == b"name,count,text\r\nImp,1,Small.\r\nBat,,\r\nBat,0,\r\n"
    for shown in (
        ["Ogre", "Imp", "Bat"],
        ["Ogre", "Imp", "Bat", "Bat"],
        ["Ogre", "Imp", "Bat"],
        ["Ogre", "Imp", "New card"],
        ["Ogre", "Imp"],
    ):
        page.keyboard.press("Control+z")
        expect(titles(page)).to_have_text(shown)
    assert deck.read_bytes() == DECK
    press(page, "Redo")
    expect(titles(page)).to_have_count(3)


def test_what_was_typed_outlasts_its_card(show, deck):
    page = show(deck)
    open_card(page, "deck/Imp")
    box(page, "text").fill("Mine.")
    page.keyboard.press("Escape")
    save(deck, "Imp,1,Small.\n", "")
    expect(titles(page)).to_have_text(["Ogre"])
    press(page, "Imp")
    expect(box(page, "text")).to_have_value("Mine.")
    expect(page.locator("#save")).to_be_disabled()


def test_a_text_for_all_languages_is_translated(show, harbour):
    page = show(harbour)
    open_card(page, "ships/hulk")
    press(page, "Translate")
    box(page, "text 中文").fill("不动。")
    press(page, "Save")
    expect_saved(page)
    assert "text: {en: Stays put., zh: 不动。}" in (harbour / "ships.yaml").read_text("utf-8")


def test_a_card_that_cannot_be_changed_here_says_where(show, project):
    game = project.write("game.yaml", "components: {deck: {combine: {rank: [1, 2]}}}")
    page = show(game)
    open_card(page, "deck/1")
    expect(page.locator("#refusal")).to_contain_text("change it at game.yaml:1")
    expect(page.locator("#detail dt")).to_have_text(["id", "rank"])


def test_the_whole_loop_with_the_keyboard_alone(show, harbour):
    save(harbour / "game.yaml", "rules:", "terms: {burn: 'Burn {{ value }}'}\nrules:")
    save(harbour / "ships.yaml", "Stays put.", "Goes on and on. " * 30)
    page = show(harbour)
    keys = page.keyboard
    keys.type("/hulk")
    keys.press("ArrowDown")
    faces = tile(page, "ships/hulk").locator(".faces")
    expect(faces).to_be_focused()
    expect(faces).to_have_css("outline-style", "solid")
    keys.press("Enter")
    expect(page.locator("#inserts button")).to_have_text(["{burn}", "anchor"])
    for key in ("e", *["Tab"] * 5, "Control+a"):
        keys.press(key)
    keys.type("Drop :an\n to {b\n2")
    expect(box(page, "text")).to_have_value("Drop :anchor: to {burn 2}")
    keys.press("Control+Enter")
    expect_saved(page)
    keys.press("Escape")
    expect(faces).to_be_focused()
    assert 'text: "Drop :anchor: to {burn 2}"' in (harbour / "ships.yaml").read_text("utf-8")
    keys.press("p")
    expect(page.locator("#tally")).to_contain_text("Print 1 chosen")
    keys.type("/zeppelin")
    page.get_by_role("button", name="Show all cards").press("Enter")
    keys.press("ArrowRight")
    expect(tile(page, "ships/barge").locator(".faces")).to_be_focused()
    for name in ("ports", "中文"):
        (button := page.get_by_role("button", name=name)).press("Enter")
        expect(button).to_have_attribute("aria-pressed", "true")
        expect(button).to_be_focused()


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download PDF")
    with pdfplumber.open(download.value.path()) as pdf:
        return download.value.suggested_filename, round(pdf.pages[0].width), pdf.pages[0].extract_text()


def test_the_kit_the_chosen_cards_and_the_changes_are_printed(show, deck, project):
    page = show(deck)
    tile(page, "deck/Imp").get_by_role("checkbox").check()
    press(page, "Print 1 chosen")
    page.get_by_label("Paper").select_option("letter")
    name, width, text = downloaded(page)
    assert (name, width, "Imp" in text, "Ogre" in text) == ("deck-chosen.pdf", 612, True, False)
    page.get_by_label("Changed since last printed").check()
    expect(page.locator("#pages")).to_contain_text("Nothing is marked as printed")
    page.get_by_label("The whole game").check()
    assert downloaded(page)[2].count("Ogre") == 2
    save(deck, "Big.", "Large.")
    expect(page.locator("#outcome")).to_contain_text("has changed since this download")
    assert "Large." in downloaded(page)[2]
    press(page, "Mark as printed")
    expect(page.locator("#outcome")).to_have_text("Recorded: 3 pieces on the table.")

    save(deck, "Small.", "Tiny.")
    page.get_by_label("Changed since last printed").check()
    expect(page.locator("#outcome li")).to_have_text(["1 × Imp"])
    name, _, text = downloaded(page)
    assert (name, "Tiny." in text, "Ogre" in text) == ("deck-changed.pdf", True, False)
    press(page, "Mark as printed")
    expect(page.locator("#pages")).to_have_text("No card needs printing.")
    assert "nothing has changed" in project.run("diff", deck).out


def test_an_error_stops_a_download_and_chinese_names_the_paper_and_the_fold(show, harbour):
    page = show(harbour, locale="zh-CN")
    press(page, "打印")
    page.get_by_label("单双面").select_option("fold")
    expect(page.locator("#summary")).to_contain_text("A4 纸，单面打印后对折")
    press(page, "下载 PDF")
    expect(page.locator("#outcome .problem")).to_contain_text("error[setup")
    expect(page.locator("#outcome a")).to_have_count(0)


def test_a_character_that_the_file_cannot_hold_is_reported_once(show, project):
    page = show(project.write("deck.csv", "name,text\nCafé,Crème brûlée.\n".encode("cp1252")))
    open_card(page, "deck/Café")
    box(page, "text").fill("Go → there.")
    expect(page.locator("#detail .problem.error")).to_have_count(1)
    press(page, "Save")
    expect(page.locator("#refusal")).to_contain_text("→")
    expect(page.locator("#detail .problem.error")).to_have_count(1)


def test_a_new_cards_id_follows_its_first_title_unless_it_is_typed_or_referred_to(show, project):
    deck = project.write("deck.csv", "id,name,text\nogre,Ogre,Big.\nwitchs-hat,Hat,Tall.\n")
    page = show(deck)

    def add_card():
        page.keyboard.press("Escape")
        press(page, "Add a card")
        expect(box(page, "name")).to_be_focused()

    def name_and_save(title):
        box(page, "name").fill("")
        page.keyboard.type(title)
        press(page, "Save")
        expect(page.locator("#detail-title")).to_have_text(title)
        expect_saved(page)
        return deck.read_text(encoding="utf-8").splitlines()[-1]

    add_card()
    assert name_and_save("Witch's Hat") == "witchs-hat-2,Witch's Hat,"
    assert name_and_save("Broom") == "witchs-hat-2,Broom,"
    add_card()
    box(page, "id").fill("mine")
    assert name_and_save("Bat") == "mine,Bat,"
    add_card()
    with page.expect_response("**/form"):
        save(deck, "Big.", "card")
    page.evaluate(
        """import("/shared/state.js").then(async ({ everyCard }) => {
          const names = ({ fields }) => fields.some(([, text]) => text === "card");
          for (let tries = 0; tries < 1500 && !everyCard().some(names); tries += 1) {
            await new Promise((wake) => setTimeout(wake, 20));
          }
        })"""
    )
    assert name_and_save("Cat") == "card,Cat,"
