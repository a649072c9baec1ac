"""The page says what each problem's code means, in its own language."""

import pytest
from playwright.sync_api import expect

from pnpgen.core.codes import code_table
from tests.preview.browser import open_card, save

LANGUAGES = pytest.mark.parametrize(("locale", "lang"), [("en-GB", "en"), ("zh-CN", "zh")])


def tops(problem, *parts):
    """Measure a problem's parts at one moment, since an answer from the server may move or replace it."""
    measure = """(one, parts) =>
        one.isConnected && parts.map((part) => one.querySelector(part).getBoundingClientRect().y)"""
    return problem.evaluate(measure, list(parts)) or tops(problem, *parts)


def check_explained(problem, code, lang):
    """The summary stands above the message, and the keyboard opens and closes the explanation."""
    row, explanation = code_table()[code], problem.locator(".explanation")
    expect(problem.locator(".summary strong")).to_have_text(row.summary[lang])
    summary, message = tops(problem, ".summary", ".message")
    assert summary < message
    expect(explanation).to_be_hidden()
    toggle = problem.get_by_role("button", name={"en": "Explain", "zh": "说明"}[lang], expanded=False)
    toggle.press("Enter")
    expect(explanation).to_have_text(row.explanation[lang].replace("`", ""))
    expect(explanation).to_be_in_viewport()
    problem.get_by_role("button", expanded=True).press("Space")
    expect(explanation).to_be_hidden()


@LANGUAGES
def test_problems_are_explained_wherever_they_are_shown_in_full(show, harbour, locale, lang):
    save(harbour / "ships.yaml", "Sails twice.", "Sails twice. " * 80)
    save(harbour / "game.yaml", "count: 5", "count: 6")
    page = show(harbour, locale=locale)
    page.locator("#problem-bar").click()
    check_explained(page.locator("#problem-list .problem", has_text="[overflow]").first, "overflow", lang)
    page.locator("#problem-bar").click()
    page.locator("#tabs [data-view=counts]").click()
    check_explained(page.locator(".panel .problem:visible", has_text="[count]"), "count", lang)
    page.locator("#tabs [data-view=cards]").click()
    open_card(page, "ships/sloop")
    check_explained(page.locator("#detail-problems .problem").first, "overflow", lang)
    save(harbour / "game.yaml", "components:", "components: [")
    check_explained(page.locator("#banner .problem").first, "yaml", lang)


def test_an_explanation_stays_open_and_focused_when_the_list_changes(show, harbour):
    save(harbour / "game.yaml", "count: 5", "count: 6")
    page = show(harbour)
    page.locator("#problem-bar").click()
    problem = page.locator("#problem-list .problem", has_text="[count]")
    problem.get_by_role("button", name="Explain").press("Enter")
    save(harbour / "game.yaml", "count: 6", "count: 7")
    expect(problem).to_contain_text(["the rules call for 7"])
    expect(problem).to_have_count(1)
    expect(problem.locator(".explanation code").first).to_have_text("count")
    expect(problem.get_by_role("button", expanded=True)).to_be_focused()
