"""Playtest notes, in a real browser."""

from playwright.sync_api import expect

from tests.preview.browser import open_card, press, save, tile, titles


def test_a_note_is_added_shown_filtered_by_and_undone(show, harbour):
    page, file = show(harbour), harbour / "playtests.yaml"
    open_card(page, "ships/sloop")
    box = page.get_by_label("What was said of this card?")
    box.fill("<b>Too fast</b>")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.locator("#next").click()
    expect(box).to_have_value("")
    page.locator("#previous").click()
    expect(box).to_have_value("<b>Too fast</b>")
    assert not file.exists()
    box.press("Enter")
    expect(page.locator("#detail .playtest-note p")).to_have_text(["<b>Too fast</b>"])
    save(harbour / "ships.yaml", "twice", "once")
    expect(page.locator("#detail .playtest-change ins")).to_have_text("once")
    page.locator("#close").click()
    expect(tile(page, "ships/sloop").get_by_title("1 playtest note")).to_have_text("1")
    press(page, "With notes")
    expect(titles(page)).to_have_text(["Sloop"])
    page.locator("#undo").click()
    expect(titles(page)).to_have_count(0)
    assert not file.exists()


def test_a_lone_file_takes_a_note_on_the_game_in_chinese(show, project):
    page = show(project.write("deck.csv", "name,text\n火球,造成伤害。\n"), locale="zh-CN")
    press(page, "试玩笔记")
    page.get_by_label("大家怎么评价这个游戏？").fill("太长了")
    page.locator("#playtests").get_by_role("button", name="添加笔记").click()
    expect(page.locator("#playtests .playtest-note p")).to_have_text(["太长了"])
    assert project.run("note", "deck.csv", "--json").json["notes"][0]["text"] == "太长了"


def test_read_only_shows_notes_and_their_faults_and_adds_none(serve, visit, harbour, project):
    project.run("note", "harbour", "east", "Dull")
    save(harbour / "ports.yaml", "- {id: east", "# {id: east")
    client = serve(harbour, read_only=True)
    page = visit(client.url)
    press(page, "Playtest notes")
    expect(page.locator("#playtests")).to_contain_text("EastNot in the game nowDull")
    expect(page.locator(".playtest-box:visible")).to_have_count(0)
    assert client.post("add-note", text="No")[0] != 200
    save(harbour / "playtests.yaml", "format: 1", "format: 9")
    expect(page.locator("#playtests .remark")).to_contain_text("format 9")
