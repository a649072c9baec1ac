"""Making a cure from the page, and taking it back."""

import pytest
from playwright.sync_api import expect

DECK = "name,type,count\nAnt,bug,1\nBee,bug,1\nCod,fish,1\nDab,fish,1\nEel,fish,1\n"
GAME = """\
terms:
  size: 2  # a hand
components:
  deck: {cards: deck.csv}
  coins: {cards: [{name: Coin, count: 4}]}
rules:
  - {of: deck, by: type, count: {bug: 2, fish: 3}}
  - {of: coins, count: 4}
setups:
  usual:
    players: 1-2
    options: {paid: 2}
    steps:
      - shuffle: deck
      - deal: {from: deck, to: hand, count: terms.size}
      - deal: {from: coins, to: purse, count: 1}
      - move: {from: coins, to: pot, count: paid}
"""
HAZARD = "    hazards: {broke: {that: count(coins) == 0, limit: 1%}}\n"
MISTYPED = DECK.replace("Bee,bug", "Bee,fish")


def write(project, game=GAME, deck=DECK):
    project.write("cards/pond/deck.csv", deck)
    project.write("cards/pond/game.yaml", game)
    return project.folder / "cards" / "pond"


def files(folder):
    return tuple((folder / name).read_text(encoding="utf-8") for name in ("game.yaml", "deck.csv"))


def edit_of(client, kind, edition=""):
    client.until()
    status, answer = client.post("suggest", edition=edition)
    if answer.get("code") == "outdated":  # the game is read once more as the watcher starts
        return edit_of(client, kind, edition)
    assert status == 200, answer
    cure = next(cure for cure in answer["cures"] if cure["kind"] == kind)
    return {**cure["edits"][0], "version": answer["version"]}


CURES = {
    "value": ((GAME, MISTYPED), (GAME, DECK)),
    "copies": ((GAME, DECK.replace("Ant,bug,1", "Ant,bug,0").replace("Bee,bug,1\n", "Bee,bug,0\n")), None),
    "rule": ((GAME, MISTYPED), (GAME.replace("bug: 2, fish: 3", "bug: 1, fish: 4"), MISTYPED)),
    "term": ((GAME.replace("size: 2", "size: 4"), DECK), (GAME, DECK)),
    "option": ((GAME.replace("paid: 2", "paid: 3"), DECK), (GAME, DECK)),
    "step": ((GAME.replace("purse, count: 1", "purse, count: 3"), DECK), (GAME, DECK)),
    "players": ((GAME.replace("1-2", "1-4"), DECK), (GAME, DECK)),
    "more-pieces": ((GAME + HAZARD, DECK), (GAME.replace("count: 4", "count: 5") + HAZARD, DECK)),
}


@pytest.mark.parametrize("kind", CURES)
def test_a_cure_is_made_and_undone_as_one_step(serve, project, kind):
    before, after = CURES[kind]
    folder = write(project, *before)
    client = serve(folder)
    status, answer = client.post("cure", **edit_of(client, kind))
    assert status == 200, answer
    assert files(folder) == after if after else files(folder)[0] == GAME
    assert project.run("suggest", "pond", "--json").json["problems"] == []
    assert client.post("undo", step=answer["step"])[0] == 200
    assert files(folder) == before


@pytest.mark.parametrize("since", [(GAME.replace("1-2", "1"), MISTYPED), (GAME, MISTYPED + "Fly,bug,1\n")])
def test_a_cure_is_refused_once_any_part_of_the_game_has_changed(serve, project, since):
    client = serve(write(project, deck=MISTYPED))
    edit = edit_of(client, "value")
    folder = write(project, *since)
    status, answer = client.post("cure", **edit)
    assert (status, answer["code"], files(folder)) == (409, "file-changed", since)


def test_an_edition_has_its_own_cures(serve, project):
    editions = "editions: {sea: {where: {type: fish}}, land: {where: {type: bug}, setups: []}}\n"
    folder = write(project, GAME + editions)
    cures = project.run("suggest", "pond", "--edition", "sea", "--json").json["cures"]
    assert [(cure["kind"], bool(cure["errors_left"])) for cure in cures][::2] == [
        ("term", False),
        ("copies", True),
    ]
    assert "the edition sea" in project.run("suggest", "pond", "--edition", "sea").out
    client = serve(folder)
    assert client.post("cure", **edit_of(client, "term", "sea"))[0] == 200
    assert files(folder) == (GAME.replace("size: 2", "size: 1") + editions, DECK)


def test_a_mistyped_value_is_corrected_with_one_click(show, project):
    folder = write(project, deck=MISTYPED)
    page = show(folder)
    page.get_by_role("button", name="Counts", exact=True).click()
    expect(page.locator(".cure").first).to_contain_text('change the type of Bee from "fish" to "bug"')
    page.get_by_role("button", name="Change Bee").click()
    expect(page.locator("#toast")).to_contain_text("Made the suggested change to Bee")
    assert files(folder) == (GAME, DECK)
    expect(page.locator(".advice")).to_have_count(0)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("button", name="Change Bee")).to_be_visible()
    assert files(folder) == (GAME, MISTYPED)


def test_a_hazard_over_its_limit_is_cured_in_chinese(show, project):
    folder = write(project, GAME + HAZARD)
    page = show(folder, locale="zh-CN")
    page.get_by_role("button", name="开局", exact=True).click()
    expect(page.locator(".cure").first).to_contain_text("“coins 有 4 张”改为 5")
    page.get_by_role("button", name="照此修改").first.click()
    expect(page.locator(".advice")).to_have_count(0)
    assert files(folder) == CURES["more-pieces"][1]


def test_a_page_that_only_reads_says_where_to_make_the_change(show, project):
    page = show(write(project, deck=MISTYPED), read_only=True)
    page.get_by_role("button", name="Counts", exact=True).click()
    expect(page.locator(".cure code").first).to_contain_text("deck.csv:3")
    expect(page.locator(".cure .action")).to_have_count(0)
