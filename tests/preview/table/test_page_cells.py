"""Editing a deck as a table, in a browser."""

import openpyxl
import pytest
from playwright.sync_api import expect

from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.browser import press, save

LOOT = """\
name,count,cost,text
Sword,3,10,Hits hard.
Lamp,1,9,Shows the way.
Rope,2,-1,Ties things.
"""


@pytest.fixture
def loot(project):
    return project.write("loot.csv", LOOT)


@pytest.fixture
def page(show, loot):
    return open_table(show(loot, height=800))


def open_table(page, tab="Table"):
    press(page, tab)
    expect(cell(page, 0, 0)).to_be_visible()
    return page


def cell(page, row, column):
    return page.locator(f'#table-body tr[data-row="{row}"] td[data-column="{column}"]')


def column(page, index):
    return page.locator(f'#table-body td[data-column="{index}"]')


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def saved(page, file):
    """The file's text, once the page has nothing left to save."""
    expect(page.locator("#table-body .saving")).to_have_count(0)
    return file.read_text(encoding="utf-8")


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    keys(page, "Control+v")


def test_the_keys_work_as_in_a_spreadsheet(page, loot):
    cell(page, 0, 0).click()
    keys(page, *"Axe", "Tab", "4", "Enter")  # Enter goes back to the column where the tabs began
    keys(page, "F2", "ArrowLeft")
    page.keyboard.type("m")
    keys(page, "Enter", "End")
    page.keyboard.type("One,")
    keys(page, "Alt+Enter")
    page.keyboard.type("two\n")
    page.keyboard.type("never")
    keys(page, "Escape", "ArrowLeft", "Shift+ArrowUp", "Delete")
    assert (
        saved(page, loot)
        == 'name,count,cost,text\nAxe,4,10,Hits hard.\nLammp,1,,Shows the way.\nRope,2,,"One,\ntwo"\n'
    )
    expect(page.locator("#table-strip figcaption").first).to_contain_text("Rope")
    keys(page, "Control+z")
    expect(column(page, 2)).to_have_text(["10", "9", "-1"])
    keys(page, "Escape", "Tab")
    expect(page.locator("#table-cell")).not_to_be_focused()


def test_a_paste_adds_rows_and_is_one_step(page, loot):
    cell(page, 2, 0).click()
    paste(page, 'Cord\t5\t1\t"Ties\r\n""all"" things."\r\nMap\t1\t2\t"Run," he said\r\nKey\t\t\t"Open"\r\n')
    expect(page.locator("#toast")).to_contain_text("Changed 3 rows")
    rows = 'Cord,5,1,"Ties\n""all"" things."\nMap,1,2,"""Run,"" he said"\nKey,,,"""Open"""\n'
    assert saved(page, loot) == LOOT.replace("Rope,2,-1,Ties things.\n", rows)
    keys(page, "Control+c")
    assert page.evaluate("navigator.clipboard.readText()").startswith(
        'Cord\t5\t1\t"Ties\n""all"" things."\nMap'
    )
    paste(page, "a\tb\tc\td\te")
    expect(page.locator("#toast")).to_contain_text("Nothing was pasted")
    keys(page, "Control+z")
    expect(column(page, 0)).to_have_text(["Sword", "Lamp", "Rope"])
    assert saved(page, loot) == LOOT


def test_sorting_moves_only_the_view_and_typing_stays_with_its_card(page, loot):
    press(page, "cost")
    expect(column(page, 2)).to_have_text(["-1", "9", "10"])
    cell(page, 0, 2).click()
    page.keyboard.type("99\n")
    keys(page, "Shift+ArrowDown")
    page.keyboard.type("7")
    keys(page, "Control+Enter")
    expect(column(page, 2)).to_have_text(["99", "7", "7"])
    cell(page, 0, 3).click()
    page.keyboard.type("Knots.")
    press(page, "name")
    expect(column(page, 0)).to_have_text(["Lamp", "Rope", "Sword"])
    assert (
        saved(page, loot)
        == "name,count,cost,text\nSword,3,7,Hits hard.\nLamp,1,7,Shows the way.\nRope,2,99,Knots.\n"
    )


def test_rows_are_added_and_removed(page, loot):
    press(page, "Add a row")
    keys(page, *"Map", "Tab", "2", "Enter")
    assert saved(page, loot) == LOOT + "Map,2,,\n"
    page.locator("#table-body .row-number").nth(0).click()
    page.locator("#table-body .row-number").nth(1).click(modifiers=["Shift"])
    press(page, "Remove 2 rows")
    expect(column(page, 0)).to_have_text(["Rope", "Map"])
    page.locator("#toast button").click()
    expect(column(page, 0)).to_have_text(["Sword", "Lamp", "Rope", "Map"])


def test_a_cell_that_changed_in_the_file_is_shown_before_it_is_replaced(page, loot):
    cell(page, 1, 3).click()
    page.keyboard.type("Mine")
    save(
        loot,
        "Sword,3,10,Hits hard.\nLamp,1,9,Shows the way.",
        "Bow,1,1,Shoots.\nSword,3,10,Hits hard.\nLamp,1,9,Theirs",
    )
    expect(cell(page, 0, 0)).to_have_text("Bow")
    page.keyboard.type(".\n")
    expect(page.locator("#table-unsaved li")).to_have_text(
        "Lamp · textYou typed: Mine.The file now has: Theirs"
    )
    assert "Theirs" in saved(page, loot)
    press(page, "Save mine instead")
    assert "\nLamp,1,9,Mine.\n" in saved(page, loot)


def test_a_refused_paste_outlasts_a_reload_and_is_saved_whole_once_it_is_corrected(page, loot):
    page.on("dialog", lambda dialog: dialog.accept())
    cell(page, 2, 0).click()
    paste(page, "Cord\t5\nMap\tmany\n")
    expect(page.locator("#table-unsaved")).to_contain_text('"many" is not a number of copies')
    expect(page.locator("#table-unsaved")).to_contain_text('row 4, column "count": ')
    page.reload()
    expect(page.locator("#table-body .refused")).to_have_text(["Cord", "5", "Map", "many"])
    assert saved(page, loot) == LOOT
    cell(page, 3, 1).click()
    page.keyboard.type("6\n")
    expect(page.locator("#table-body .refused")).to_have_count(0)
    assert saved(page, loot) == LOOT.replace("Rope,2", "Cord,5") + "Map,6,,\n"


def test_text_stays_in_sight_when_its_card_leaves_the_file(page, loot):
    cell(page, 1, 3).click()
    page.keyboard.type("Half a thought")
    save(loot, "Lamp,1,9,Shows the way.\n", "")
    expect(page.locator("#table-unsaved")).to_contain_text("You typed: Half a thought")
    assert saved(page, loot) == LOOT.replace("Lamp,1,9,Shows the way.\n", "")


def test_text_finds_its_card_after_a_reload_and_a_restart(visit, loot):
    with Preview(Request(loot)) as preview:
        page = open_table(visit(preview.url))
        page.on("dialog", lambda dialog: dialog.accept())
        cell(page, 1, 0).click()
        held = []  # so that the next cell is typed in while the file still has the old name
        page.route("**/cells", lambda route: held.append(route), times=1)
        keys(page, *"Lantern", "Tab", "Tab", "Tab", *"Half")
        while not held:
            page.wait_for_timeout(20)
        held[0].continue_()
        assert "Lantern" in saved(page, loot)
        page.reload()
        expect(cell(page, 1, 3)).to_have_text("Half")
    save(loot, "Sword", "Lamp,1,1,Another.\nSword")
    with Preview(Request(loot)):
        expect(cell(page, 2, 3)).to_have_text("Half")
        press(page, "Try again")
        assert saved(page, loot).splitlines()[1:4:2] == ["Lamp,1,1,Another.", "Lantern,1,9,Half"]


def test_an_input_method_starts_on_a_selected_cell_and_keeps_its_enter(show, harbour):
    page = open_table(show(harbour, locale="zh-CN"), "表格")
    ships = harbour / "ships.yaml"
    before = ships.read_text(encoding="utf-8")
    expect(cell(page, 0, 3)).to_have_text("单桅船")
    cell(page, 0, 3).click()
    session = page.context.new_cdp_session(page)
    for text in ("f", "fan"):
        session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
    save(ships, "Stays put.", "Rots.")
    expect(cell(page, 3, 4)).to_have_text("Rots.")
    for key in ("ArrowDown", "Escape", "Enter"):
        session.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229}
        )
    expect(page.locator("#table-cell.typing")).to_have_value("fan")
    session.send("Input.insertText", {"text": "帆船"})
    keys(page, "Enter")
    assert saved(page, ships) == before.replace("单桅船", "帆船").replace("Stays put.", "Rots.")


def test_a_problem_shows_on_its_cell_and_beside_the_face(page):
    cell(page, 1, 3).click()
    paste(page, "A very long text. " * 150)
    expect(cell(page, 1, 3)).to_have_attribute("data-severity", "error")
    expect(page.locator("#table-body .dot.error")).to_have_count(1)
    expect(page.locator("#table-strip .problem")).to_contain_text("overflow")


def test_a_workbooks_cells_say_why_they_are_read_only(show, project):
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["Sword", "Hits hard."]):
        book.active.append(row)
    book.save(project.folder / "book.xlsx")
    page = open_table(show(project.folder / "book.xlsx"))
    cell(page, 0, 1).click()
    page.keyboard.type("no")
    keys(page, "Delete")
    expect(page.locator("#toast")).to_contain_text("in a workbook")
    expect(page.locator("#table-hint")).to_contain_text("Read-onlythis card is in a workbook")
    expect(cell(page, 0, 1)).to_have_text("Hits hard.")
    expect(page.locator("#table-add")).to_be_hidden()


def test_the_headings_add_rename_and_remove_fields(show, project):
    project.write("g/game.yaml", "components:\n  deck: {cards: loot.csv}\n")
    file = project.write("g/loot.csv", "name,Cost\nSword,3\n")
    page = open_table(show(project.folder / "g"))
    headings = page.locator("#table-head .sorter .name")
    page.locator("#table-head").get_by_label("Add a field").click()
    keys(page, *"text", "Enter")
    expect(headings).to_have_text(["name", "Cost", "text", "count"])
    page.get_by_role("button", name="Cost", exact=True).focus()
    keys(page, "Tab", "Enter")
    expect(page.locator(".game-dialog input")).to_have_value("Cost")
    keys(page, *"Price", "Enter")
    expect(headings).to_have_text(["name", "Price", "text", "count"])
    headings.nth(2).hover()
    press(page, "Remove “text”")
    page.locator(".game-dialog .danger[aria-disabled=false]").click()
    expect(headings).to_have_text(["name", "Price", "count"])
    assert saved(page, file) == "name,Price\nSword,3\n"


def test_a_large_deck_draws_only_the_rows_in_sight(show, project):
    file = project.write("big.csv", "name,cost\n" + "".join(f"Card {n},{n % 7}\n" for n in range(1000)))
    page = open_table(show(file, height=800))
    cell(page, 0, 0).click()
    keys(page, "Control+ArrowDown")
    expect(cell(page, 999, 0)).to_be_in_viewport()
    assert page.locator("#table-body tr").count() < 60
    keys(page, "ArrowRight", "Control+Shift+ArrowUp", "Control+d")
    assert saved(page, file) == "name,cost\n" + "".join(f"Card {n},5\n" for n in range(1000))


def test_a_paste_with_headings_finds_its_columns_and_adds_fields_in_one_step(page, loot):
    cell(page, 2, 1).click()
    paste(page, "Text\tFame\tCard name\tQty\nBinds.\t2\tCord\t5\nFolds.\t\tMap\t1\nOpens.\t3\tKey\t2\n")
    expect(column(page, 4)).to_have_text(["", "", "2", "", "3"])
    lines = saved(page, loot).splitlines()
    assert lines[0] == "name,count,cost,text,fame"
    assert [line.rstrip(",") for line in lines[3:]] == [
        "Cord,5,-1,Binds.,2",
        "Map,1,,Folds.",
        "Key,2,,Opens.,3",
    ]
    keys(page, "Control+z")
    expect(column(page, 0)).to_have_text(["Sword", "Lamp", "Rope"])
    assert saved(page, loot) == LOOT
    paste(page, "name\tcost\tCost\nA\t1\t2")
    expect(page.locator("#toast")).to_contain_text("two of its columns are headed “Cost”")
    paste(page, "name\tcost\nA\t1\t2")
    expect(page.locator("#toast")).to_contain_text("column 3 has none")
    assert saved(page, loot) == LOOT


def test_the_page_has_a_font_for_emoji_where_the_computer_has_none(page):
    assert "Emoji" in cell(page, 0, 0).evaluate("cell => getComputedStyle(cell).fontFamily").split(", ")
    assert page.evaluate("async () => (await document.fonts.load('14px Emoji', '🦊')).length") == 1
