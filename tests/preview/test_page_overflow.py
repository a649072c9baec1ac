"""The page gives the commands with which a lone file fits."""

from playwright.sync_api import expect


def test_the_commands_are_listed_once(show, project):
    notes = "Secret thoughts about this card that are unfit to print. " * 40
    page = show(project.write("deck.csv", f"name,text,notes\nOgre,Big.,{notes}\nImp,Small.,{notes}\n"))
    offered = page.locator("#problem-list .hint", has_text="pnpgen build deck.csv --role hidden=notes")
    expect(offered).to_have_count(1)
    expect(page.locator("#problem-list .hint")).to_have_count(2)
