"""Unsaved text while other things happen, and the keys and clicks round it, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.preview.browser import box, open_card, press, save, tile, titles

DECK = "name,text\nOgre,Eats an Imp.\nImp,Small.\nImp,Small.\n"
KEEP_MESSAGES = (
    "() => { const set = setTimeout; window.setTimeout = (work, time) => time < 5000 && set(work, time) }"
)


@pytest.fixture
def deck(project):
    return project.write("deck.csv", DECK)


def save_card(page):
    press(page, "Save")
    expect(page.locator("#save")).to_be_disabled()


def test_typing_goes_on_in_its_item_while_the_list_changes_in_the_file(show, project):
    deck = project.write("deck.yaml", "- name: Imp\n  tags: [red, small]\n")
    page = show(deck)
    open_card(page, "deck/Imp")
    box(page, "tags 2").fill("ti")
    save(deck, "[red, small]", "[small, new, red]")
    expect(page.locator("#form")).to_contain_text("The file now has: small · new · red")
    page.keyboard.type("ny")
    save_card(page)
    assert deck.read_text() == "- name: Imp\n  tags: [tiny, new, red]\n"
    expect(box(page, "tags 3")).to_have_value("red")


def test_text_stays_with_its_card_and_a_messages_undo_with_its_change(show, deck):
    page = show(deck)
    page.evaluate(KEEP_MESSAGES)
    open_card(page, "deck/Imp-2")
    box(page, "text").fill("Mine.")
    press(page, "Previous card")
    press(page, "Remove")
    expect(titles(page)).to_have_text(["Ogre", "Imp"])
    expect(tile(page, "deck/Imp")).to_contain_text("unsaved")
    expect(tile(page, "deck/Imp").locator(".faces")).to_be_focused()
    page.get_by_role("button", name="Add a card").dblclick()
    expect(box(page, "name")).to_have_value("New card")
    page.locator("#toast").get_by_role("button", name="Undo").click()
    page.keyboard.press("Escape")
    expect(titles(page)).to_have_text(["Ogre", "Imp", "Imp", "New card"])
    open_card(page, "deck/Ogre")
    press(page, "Duplicate")
    expect(page.locator("#detail-place")).to_have_text("deck.csv:3")
    expect(page.locator("#duplicate")).to_be_focused()
    page.keyboard.press("Escape")
    open_card(page, "deck/Imp-2")
    save_card(page)
    assert (
        deck.read_text() == "name,text\n" + "Ogre,Eats an Imp.\n" * 2 + "Imp,Small.\nImp,Mine.\nNew card,\n"
    )


def test_a_double_click_does_not_overrule_a_conflict_and_a_replaced_card_keeps_its_text(show, deck):
    page = show(deck)
    open_card(page, "deck/Ogre")
    box(page, "text").fill("Mine.")
    save(deck, "Eats an Imp.", "Theirs.")
    page.locator("#save").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("#refusal")).to_contain_text("save again")
    save(deck, "Ogre,Theirs.", "Dragon,Burns.")
    expect(page.locator("#detail-gone")).to_be_visible()
    expect(box(page, "text")).to_have_value("Mine.")
    expect(page.locator("#save")).to_be_disabled()


def test_search_undo_and_back_act_on_what_is_in_sight(show, deck):
    page = show(deck, height=420)
    keys = page.keyboard
    keys.type("/ogre\n")
    expect(page.locator("#detail-place")).to_be_in_viewport(ratio=1)
    box(page, "text").fill("Eats an Imp or two.")
    save_card(page)
    page.go_back()
    expect(page.locator("#detail")).to_be_hidden()
    keys.type("/imp\n")
    expect(page.locator("#detail-title")).to_have_text("Imp")
    box(page, "text").fill("Mine.")
    keys.press("Escape")
    keys.press("Control+z")
    expect(box(page, "text")).to_have_value("Small.")
    keys.press("Control+Shift+z")
    expect(box(page, "text")).to_have_value("Mine.")
    page.go_back()
    expect(tile(page, "deck/Imp")).to_contain_text("unsaved")
    assert deck.read_text() == DECK.replace("an Imp.", "an Imp or two.")
