import pytest
from playwright.sync_api import expect

from tests.advice.planted import planted_cards, write_deck
from tests.preview.browser import press, save


@pytest.fixture
def game(project):
    cards = planted_cards(1, 24)
    cards[3] |= {"name": "<b>Bargain</b>", "cost": cards[3]["cost"] - 5}
    cards[4] |= {"name": "Thief", "text": "{steal}"}
    write_deck(project, cards)
    return project.folder / "cards" / "g"


def test_a_field_is_fitted_and_a_card_opened_and_the_fit_follows_a_save(show, game):
    page = show(game, read_only=True)
    press(page, "Counts")
    expect(page.locator(".fit option")).to_have_text(["Choose…", "cost", "attack", "health"])
    page.get_by_label("Field to fit").select_option("cost")
    expect(page.locator(".fit .worths")).to_contain_text("“Draw 1 card” adds about 2")
    expect(page.locator(".fit circle")).to_have_count(23)
    expect(page.locator(".fit .unjudged button")).to_have_text(["Thief"])
    expect(page.locator(".fit table button")).to_have_text(["<b>Bargain</b>"])
    for target in (".fit table button", ".fit circle.out"):
        page.locator(target).click()
        expect(page.locator("#detail-title")).to_contain_text("Bargain")
        press(page, "Counts")
    cost = planted_cards(1, 24)[3]["cost"]
    save(game / "deck.csv", f"</b>,{cost - 5},", f"</b>,{cost},")
    expect(page.locator(".fit .summary")).to_contain_text("No card is further off")
    page.reload()
    expect(page.locator(".fit circle")).to_have_count(23)


def test_the_fit_is_said_in_chinese_and_fits_a_phone(show, game):
    page = show(game, locale="zh-CN", width=390)
    page.locator("#tabs [data-view=counts]").click()
    page.get_by_label("要拟合的字段").select_option("cost")
    expect(page.locator(".fit .worths")).to_contain_text("每 1 点 attack 约加 1")
    assert page.locator(".fit").evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_the_fit_follows_the_edition(show, game, project):
    editions = "editions: {units: {where: {type: unit}}, spells: {where: {type: spell}}}\n"
    save(game / "game.yaml", "components:", editions + "components:")
    page = show(game)
    press(page, "Counts")
    page.get_by_label("Field to fit").select_option("cost")
    expect(page.locator(".fit circle")).to_have_count(23)
    page.locator("#edition").select_option("units")
    expect(page.locator(".fit circle")).to_have_count(15)
    [deck] = project.run("stats", "g", "--fit", "cost", "--edition", "units", "--json").json["components"]
    assert len(deck["fit"]["cards"]) == 15
