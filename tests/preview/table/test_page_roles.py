"""The roles above the table, in a browser."""

from playwright.sync_api import expect

from tests.preview.browser import press, save


def test_a_lone_files_cards_follow_its_roles(show, talia):
    page = show(talia, read_only=True)
    expect(page.locator("#readings")).to_contain_text("Title “Karta”")
    expect(page.locator("#readings")).to_contain_text("the copies could be “Sztuk”")
    press(page, "Check it in the table")
    notes = page.locator("#table-notes")
    expect(notes).to_contain_text("row 6, a placeholder with no title")
    expect(notes).to_contain_text("The layout “default” knows only these roles")
    press(page, "Use “Sztuk”: 8 cards")
    expect(page.locator("#table-tally")).to_have_text("4 rows · 8 to print")
    picture = page.locator("#table-strip .picture").first
    expect(picture.locator("img")).to_be_visible()
    before = picture.get_attribute("data-look")
    page.get_by_label("Role of Nr").select_option("hidden")
    expect(picture).not_to_have_attribute("data-look", before)
    page.get_by_label("Print every row").check()
    expect(page.locator("#table-tally")).to_have_text("5 rows · 9 to print")
    command = "pnpgen build talia.csv --count-column Sztuk --role hidden=Nr --rows all"
    expect(notes.locator("code")).to_have_text(command)
    press(page, "Forget my choices")
    expect(page.locator("#table-tally")).to_have_text("4 rows · 4 to print")


def test_a_choice_can_be_forgotten_after_its_column_has_left_the_file(show, talia):
    page = show(talia)
    press(page, "Table")
    press(page, "Use “Sztuk”: 8 cards")
    expect(page.locator("#table-tally")).to_have_text("4 rows · 8 to print")
    save(talia, "Sztuk", "Razy")
    expect(page.locator("#banner")).to_contain_text('there is no column "Sztuk"')
    page.reload()
    press(page, "Forget my choices")
    expect(page.locator("#table-notes")).to_contain_text("Use “Razy”: 8 cards")


def test_a_hint_about_the_reading_names_the_tab(show, project):
    page = show(project.write("loot.csv", "name,qty\nSword,2\nLamp,1\n"))
    page.locator("#problem-bar").click()
    expect(page.locator("#problem-list")).to_contain_text("if it is not, rename it, or say so in “Table”")


def test_a_refused_role_goes_back_and_a_layout_without_roles_is_named(show, harbour):
    page = show(harbour, locale="zh-CN")
    press(page, "表格")
    expect(page.locator("#table-notes")).to_contain_text("版式“ship”按字段名排印")
    menu = page.get_by_label("“kind”的用途")
    menu.select_option("copies")
    expect(page.locator("#toast")).to_contain_text('"fast" is not a number of copies')
    expect(menu).to_have_value("type")


def test_a_dies_count_is_called_its_sides(show, project):
    project.write("g/game.yaml", "components: {dice: {shape: die, cards: [{name: Hit, count: 6}]}}")
    page = show(project.folder / "g")
    press(page, "Table")
    expect(page.locator("select[data-role=copies] option:checked")).to_have_text("Sides that show it")
