"""Choosing an edition on the page."""

import json

from playwright.sync_api import expect

from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.browser import box, front, open_card, press, save, titles
from tests.preview.test_page_printing import download, mark
from tests.test_editions import DECK, harbour

BOX = "rules:\n  -", "  box: {box: {holds: [deck], thickness: 1mm}}\nrules:\n  -"


def choose(page, title):
    page.locator("#edition").select_option(label=title)


def tab(page, view):
    page.locator(f"#tabs [data-view={view}]").click()


def test_cards_counts_and_setups_follow_the_edition(project, show):
    harbour(project, "hand: 3", "hand: 4", "count: 12", "count: 13", *BOX)
    page = show("harbour")
    expect(titles(page)).to_have_text(["Storm", "Sloop", "Barge", "Coin", "Harbour"])
    whole_box = front(page, "box/box").bounding_box()
    choose(page, "Base game")
    expect(titles(page)).to_have_text(["Sloop", "Barge", "Coin", "Harbour"])
    assert front(page, "box/box").bounding_box()["width"] < whole_box["width"]
    tab(page, "counts")
    expect(page.locator("#count-list tr.main").first.locator("td")).to_have_text(["12", "13", "−1"])
    expect(page.locator("#count-list .problem")).to_contain_text('edition "base": deck has 12 cards')
    tab(page, "setups")
    expect(page.locator("#setup-list .verdicts .pill.error")).to_have_count(1)
    expect(page.locator("#setup-list .problem").first).to_contain_text('edition "base" alone: usual is')
    choose(page, "tides")
    expect(page.locator("#setup-list .verdicts .pill.sound")).to_have_count(3)
    page.reload()
    expect(page.locator("#edition")).to_have_value("tides")


def test_each_edition_has_its_own_download_and_record(project, show):
    harbour(project)
    page = show("harbour")
    choose(page, "Base game")
    tab(page, "sheets")
    expect(page.locator("#summary")).to_contain_text("12 cards")
    name, text = download(page)
    assert (name, "Barge" in text, "Storm" in text) == ("harbour-base.pdf", True, False)
    choose(page, "tides")
    expect(page.locator("#summary")).to_contain_text("4 cards")
    expect(page.locator("#outcome")).not_to_contain_text("harbour-base.pdf")
    assert download(page)[0] == "harbour-tides.pdf"
    choose(page, "Base game")
    expect(page.locator("#outcome")).to_contain_text("harbour-base.pdf")
    mark(page)
    [record] = (project.folder / "cards/harbour").glob("*printed.json")
    assert record.name == "base.printed.json"
    assert {card["id"] for card in json.loads(record.read_text())["printed"][""]} == {
        "sloop",
        "barge",
        "Coin",
    }


def test_editing_while_an_edition_is_shown_keeps_the_other_cards(project, visit):
    harbour(project)
    deck = project.folder / "cards/harbour/deck.csv"
    with Preview(Request("harbour", edition="base")) as preview:
        page = visit(preview.url, locale="en-GB")
        expect(titles(page)).to_have_text(["Sloop", "Barge", "Coin"])
        open_card(page, "deck/barge")
        box(page, "set").fill("tides")
        press(page, "Save")
        expect(page.locator("#decks .tile[data-key='deck/barge']")).to_have_count(0)
        expect(page.locator("#detail-title")).to_have_text("Barge")
        assert deck.read_text() == DECK.replace("Barge,base", "Barge,tides")
        page.keyboard.press("Escape")
        save(deck, "Sink a", "Sink one")
        page.locator("#toast").get_by_role("button", name="Show").click()
        expect(page.locator("#edition")).to_have_value("")
        expect(titles(page)).to_have_count(4)


def test_the_chooser_is_in_chinese_and_only_there_with_editions(project, show):
    harbour(project)
    page = show("harbour", locale="zh-CN")
    expect(page.get_by_label("版本", exact=True).locator("option")).to_have_text(
        ["整套游戏", "Base game", "tides"]
    )
    choose(page, "tides")
    game = project.folder / "cards/harbour/game.yaml"
    save(game, "editions:" + game.read_text().partition("editions:")[2], "")
    expect(page.locator("#edition")).to_be_hidden()
    expect(titles(page)).to_have_count(4)


def test_a_new_card_joins_the_edition_that_is_shown(project, show):
    harbour(project)
    page = show("harbour")
    choose(page, "tides")
    page.locator("#decks .deck button.add").click()
    expect(box(page, "set")).to_have_value("tides")
    page.keyboard.press("Escape")
    expect(titles(page)).to_have_text(["Storm", "New card"])
