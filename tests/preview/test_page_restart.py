"""Text and ticks stay with their cards when the file is changed while the preview is stopped."""

import csv
import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.browser import box, open_card, press, save, tile

WALLS = "name,text,note\nWall,Red bricks.,\nWall,Blue stones.,\nWall,Green hedge.,\n"


class Restartable:
    def __init__(self, deck, visit, running):
        self.deck, self.running = deck, running
        self.page = visit(running.enter_context(Preview(Request(deck))).url)
        self.page.on("dialog", lambda dialog: dialog.accept())

    def stop(self):
        self.running.close()
        expect(self.page.locator("#status")).to_have_attribute("data-state", "offline")

    def start(self):
        self.running.enter_context(Preview(Request(self.deck)))
        expect(self.page.locator("#status:is([data-state=live], [data-state=broken])")).to_be_visible()


@pytest.fixture
def preview_of(visit):
    with ExitStack() as running:
        yield lambda deck: Restartable(deck, visit, running)


def write(deck, texts, is_numbered):
    rows = [f"{number},Wall,{text}," if is_numbered else f"Wall,{text}," for number, text in enumerate(texts)]
    deck.write_text("\n".join(["id,name,text,note" if is_numbered else "name,text,note", *rows, ""]))


@pytest.mark.parametrize("seed", range(4))
def test_text_and_ticks_stay_with_their_cards_or_with_none(project, preview_of, seed):
    chance, is_numbered = random.Random(seed), seed % 2 == 1
    texts = [f"Colour {letter}" for letter in "ABCDE"]
    write(deck := project.folder / "deck.csv", texts, is_numbered)
    preview = preview_of(deck)
    page, tiles = preview.page, preview.page.locator(".tile[data-key]")
    used = chance.sample(texts, 3)
    for text in used:
        tiles.nth(texts.index(text)).locator(".faces").click()
        box(page, "note").fill(f"for {text}")
        page.locator("#detail-chosen").check()
        page.keyboard.press("Escape")
    for gone in (used[0], texts[-1]):
        preview.stop()
        texts = [*(text for text in texts if text != gone), f"After {gone}"]
        chance.shuffle(texts)
        write(deck, texts, is_numbered)
        preview.start()
        if seed >= 2:
            page.reload()
            expect(tiles).to_have_count(len(texts))
        ticks = page.locator(".tile[data-key] .tick-box").evaluate_all("all => all.map((one) => one.checked)")
        assert ticks == [text in used for text in texts]
    for text in sorted({*used} & {*texts}):
        tiles.nth(texts.index(text)).locator(".faces").click()
        expect(page.locator("#duplicate")).to_be_visible()
        expect(box(page, "text")).to_have_value(text)
        press(page, "Save")
        expect(page.locator("#save")).to_be_disabled()
        page.keyboard.press("Escape")
    notes = [row["note"] for row in csv.DictReader(deck.read_text().splitlines())]
    assert notes == [f"for {text}" if text in used else "" for text in texts]
    expect(page.locator("#decks > .left-out button")).to_have_count(len({*used} - {*texts}))


def test_the_open_card_is_found_once_its_file_can_be_read_again(project, preview_of):
    cards = "- {name: Imp, text: Small.}\n- {name: Ogre, text: Big.}\n"
    preview = preview_of(deck := project.write("deck.yaml", cards))
    open_card(page := preview.page, "deck/Ogre")
    box(page, "text").fill("Mine.")
    preview.stop()
    save(deck, "Big.}", "Big., cost: 2")
    preview.start()
    save(deck, "cost: 2", "cost: 2}")
    expect(box(page, "cost")).to_have_value("2")
    press(page, "Save")
    expect(page.locator("#save")).to_be_disabled()
    assert deck.read_text() == cards.replace("Big.", "Mine., cost: 2")


def test_text_that_was_undone_before_a_restart_is_not_redone_on_another_card(project, preview_of):
    preview = preview_of(deck := project.write("deck.csv", WALLS))
    open_card(page := preview.page, "deck/Wall-2")
    box(page, "note").fill("for Blue")
    press(page, "Discard")
    preview.stop()
    save(deck, "Wall,Red bricks.,\n", "")
    preview.start()
    page.keyboard.press("Control+Shift+z")
    expect(box(page, "text")).to_have_value("Blue stones.")
    expect(tile(page, "deck/Wall-2")).not_to_contain_text("unsaved")
