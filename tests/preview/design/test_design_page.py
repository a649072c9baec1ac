"""The Design tab in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.preview.browser import open_card, press, save
from tests.preview.design.conftest import LAYOUT

WORDS = {
    "en-GB": {"tab": "Design", "add": "Add: Text", "fixed": "Fixed words", "words": "Words", "size": "Size"},
    "zh-CN": {"tab": "设计", "add": "添加文字", "fixed": "固定文字", "words": "文字内容", "size": "字号"},
}


@pytest.fixture
def design(monsters, show):
    def design(locale="en-GB"):
        page = show(monsters, locale=locale, height=800)
        press(page, WORDS[locale]["tab"])
        expect(page.locator("#design-stage img")).to_be_visible()
        return page

    return design


def until(page, monsters, holds):
    """Return the layout's text once `holds` is true of it."""
    for _ in range(600):
        text = (monsters / "layouts/card.yaml").read_text(encoding="utf-8")
        if holds(text):
            return text
        page.wait_for_timeout(50)
    raise AssertionError(text)


def becomes(page, monsters, wanted):
    until(page, monsters, lambda text: text == wanted)


def at(page, x, y):
    """Return the place on the screen that is so many millimetres from the face's corner."""
    left, top, width = page.locator(".overlay").evaluate(
        "(svg) => { const box = svg.getBoundingClientRect(); return [box.left, box.top, box.width]; }"
    )
    return left + x * width / 60, top + y * width / 60


def drag(page, start, end):
    page.mouse.move(*at(page, *start))
    page.mouse.down()
    page.mouse.move(*at(page, *end), steps=4)


def control(page, label):
    return page.locator("#design-properties").get_by_label(label, exact=True)


def selected(page):
    return page.locator("#design-layers [aria-selected=true]")


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {target}")


def test_a_drag_snaps_shows_a_draft_and_is_one_step(monsters, design):
    page = design()
    picture = page.locator("#design-stage .picture")
    look = picture.get_attribute("data-look")
    drag(page, (25, 10), (30.4, 10))
    expect(picture).not_to_have_attribute("data-look", look)
    expect(page.locator(".overlay .guide")).not_to_have_count(0)
    becomes(page, monsters, LAYOUT)
    page.mouse.up()
    becomes(page, monsters, LAYOUT.replace("x: 10mm", "x: 15mm"))
    page.keyboard.press("Control+z")
    becomes(page, monsters, LAYOUT)
    expect(picture).to_have_attribute("data-look", look)


def test_a_turned_element_is_resized_about_its_far_side(monsters, design):
    turned = LAYOUT.replace("y: 4mm, width: 30mm", "y: 24mm, rotate: 90, width: 30mm")
    save(monsters / "layouts/card.yaml", LAYOUT, turned)
    page = design()
    page.get_by_role("treeitem", name="Band").click()
    drag(page, (25, 45), (25, 51))  # its right side is now at the bottom
    page.mouse.up()
    becomes(
        page, monsters, turned.replace("x: 10mm, y: 24mm", "x: 7mm, y: 27mm").replace("h: 30mm", "h: 36mm")
    )


def test_a_resize_shows_the_cards_that_it_breaks_and_escape_gives_it_up(monsters, design):
    page = design()
    expect(page.locator("#design-strain-tally")).to_have_text("All 3 cards fit")
    page.get_by_role("treeitem", name="Body").click()
    drag(page, (30, 70), (30, 49))
    expect(page.locator("#design-strain-tally")).to_have_text("1 of 3 has problems")
    expect(page.locator(".strained").first).to_contain_text("Colossus")
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(page.locator("#design-strain-tally")).to_have_text("All 3 cards fit")
    becomes(page, monsters, LAYOUT)


def test_a_second_click_goes_into_a_column_where_a_drag_reorders(monsters, design):
    page = design()
    for name in ("Body", "Type"):
        page.mouse.click(*at(page, 15, 42))
        expect(selected(page)).to_have_text(name)
    expect(page.locator("#design-properties")).to_contain_text("The column “Body” places it")
    drag(page, (15, 42), (15, 46))
    page.mouse.up()
    until(
        page, monsters, lambda text: text.endswith('# What it is.\n      - {id: type, text: "{{ type }}"}\n')
    )
    expect(selected(page)).to_have_text("Type")


def test_an_expression_is_shown_in_place_of_its_control_until_it_is_replaced(monsters, design):
    page = design()
    page.get_by_role("treeitem", name="Name").click()
    expect(page.locator("#design-properties")).to_contain_text("{{ 6 + cost }}pt")
    expect(control(page, "Size")).to_have_count(0)
    control(page, "Replace the formula of Size").click()
    expect(control(page, "Size")).to_have_value("9")
    becomes(page, monsters, LAYOUT.replace('"{{ 6 + cost }}pt"', "9pt"))


@pytest.mark.parametrize(
    ("old", "new"),
    [("fill:", 'radius: "{{ cost }}mm", fill:'), ("id: band", "id: strip"), ("x: 10mm", "x: 11mm")],
    ids=["formula", "renamed", "moved"],
)
def test_typing_that_a_change_of_the_file_interrupts_is_shown_and_later_keys_write_nothing(
    monsters, design, old, new
):
    page = design()
    page.get_by_role("treeitem", name="Band").click()
    control(page, "Corners").fill("14")
    save(monsters / "layouts/card.yaml", old, new)
    notice = page.locator("#design-properties").get_by_role("alert")
    expect(notice).to_contain_text("“14” was not saved in Corners")
    for key in ("Backspace", "4", "Enter", "Space"):
        page.keyboard.press(key)
    expect(notice).to_be_focused()
    page.get_by_role("treeitem", name="Name").click()
    expect(notice).to_have_count(0)
    control(page, "Corners").fill("2")
    page.keyboard.press("Enter")
    becomes(
        page, monsters, LAYOUT.replace(old, new).replace("height: 8mm\n", "height: 8mm\n    radius: 2mm\n")
    )


def test_a_formula_of_the_layouts_style_is_shown_until_it_is_replaced(monsters, design):
    styled = LAYOUT.replace("vars:", 'style: {color: "black {{ 97 + cost }}%"}\nvars:')
    save(monsters / "layouts/card.yaml", LAYOUT, styled)
    page = design()
    page.get_by_role("treeitem", name="Name").click()
    expect(page.locator("#design-properties")).to_contain_text("From “Whole face”")
    expect(control(page, "Colour: name or code")).to_have_count(0)
    control(page, "Replace the formula of Colour").click()
    becomes(page, monsters, styled.replace('cost }}pt"\n', 'cost }}pt"\n    color: "#000000"\n'))


def test_a_box_that_becomes_a_formula_does_not_pass_the_focus_to_replace(monsters, design):
    page = design()
    page.get_by_role("treeitem", name="Band").click()
    control(page, "Corners").focus()
    save(monsters / "layouts/card.yaml", "fill:", 'radius: "{{ cost }}mm", fill:')
    expect(control(page, "Replace the formula of Corners")).to_be_visible()
    expect(page.locator(".property:focus")).to_contain_text("Corners")


def test_a_redraw_passes_the_focus_only_to_a_button_of_the_same_name(design):
    focused = design().evaluate("""async () => {
        const { fill, make } = await import("/shared/dom.js");
        const holder = document.body.appendChild(make("div"));
        const draw = (...names) => fill(holder, names.map((name) => make("button", name)));
        draw("Copy", "Discard");
        holder.firstChild.focus();
        draw("Discard", "Copy");
        const moved = document.activeElement.textContent;
        draw("Save mine", "Discard");
        return [moved, document.activeElement === holder];
    }""")
    assert focused == ["Copy", True]


def test_typing_stays_with_its_element_when_another_is_clicked(monsters, design):
    page = design()
    page.get_by_role("treeitem", name="Band").click()
    control(page, "Corners").fill("2")
    page.mouse.click(*at(page, 15, 24))
    expect(selected(page)).to_have_text("Name")
    becomes(page, monsters, LAYOUT.replace("12mm, fill", "12mm, radius: 2mm, fill"))


def test_a_drag_that_outlasts_a_change_of_the_file_lands_on_nothing(monsters, design):
    page = design()
    drag(page, (25, 10), (33, 12))
    save(monsters / "layouts/card.yaml", "elements:\n", "elements:\n  - {id: new, shape: star, inset: 9mm}\n")
    expect(page.get_by_role("treeitem", name="New")).to_be_visible()
    page.mouse.up()
    expect(page.locator("#toast")).to_contain_text("changed elsewhere")
    becomes(
        page, monsters, LAYOUT.replace("elements:\n", "elements:\n  - {id: new, shape: star, inset: 9mm}\n")
    )


def test_a_layout_of_both_sides_says_so_and_one_side_can_leave_it(monsters, design):
    save(monsters / "game.yaml", "front: card", "front: card\n    back: card")
    page = design()
    shared = page.locator("#design-shared")
    expect(shared).to_have_text("Changes here also apply to this deck's back")
    page.locator("#design-sides").get_by_role("button", name="Back").click()
    expect(shared).to_have_text("Changes here also apply to this deck's front")
    press(page, "Change only this side")
    expect(shared).to_be_hidden()
    page.get_by_role("treeitem", name="Band").click()
    page.keyboard.press("Delete")
    expect(page.get_by_role("treeitem", name="Band")).to_have_count(0)
    becomes(page, monsters, LAYOUT)


def test_a_run_of_the_colour_picker_is_one_step(monsters, design):
    page = design()
    page.get_by_role("treeitem", name="Band").click()
    control(page, "Fill").evaluate("""(input) => {
        for (input.value of ["#ffeeee", "#ffdddd", "#ffcccc"]) input.dispatchEvent(new Event("input"));
        input.dispatchEvent(new Event("change"));
    }""")
    becomes(page, monsters, LAYOUT.replace("#ddeeff", "#ffcccc"))
    press(page, "Undo")
    becomes(page, monsters, LAYOUT)


@pytest.mark.parametrize("locale", WORDS)
def test_by_keyboard_alone_and_with_an_input_method(monsters, show, locale):
    words, page = WORDS[locale], show(monsters, locale=locale, height=800)
    keys = page.keyboard
    tab_to(page, page.get_by_role("button", name=words["tab"], exact=True))
    keys.press("Enter")
    expect(page.locator("#design-stage img")).to_be_visible()
    tab_to(page, selected(page))
    for key in ("ArrowDown", "Enter", "ArrowRight", "ArrowRight"):
        keys.press(key)
    becomes(page, monsters, LAYOUT.replace("x: 10mm", "x: 11mm"))
    keys.press("Shift+ArrowRight")
    becomes(page, monsters, LAYOUT.replace("x: 10mm", "x: 16mm"))
    keys.press("Control+z")
    becomes(page, monsters, LAYOUT)

    tab_to(page, page.get_by_role("button", name=words["add"]))
    keys.press("Enter")
    tab_to(page, page.get_by_role("menuitem", name=words["fixed"]))
    keys.press("Enter")
    expect(control(page, words["words"])).to_be_focused()
    added = until(page, monsters, lambda text: "id: label" in text)
    session = page.context.new_cdp_session(page)
    session.send("Input.imeSetComposition", {"text": "xiyou", "selectionStart": 5, "selectionEnd": 5})
    session.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    save(
        monsters / "monsters.csv", "Drake,Fire,3", "Drake,Fire,4"
    )  # news that come meanwhile redraw the panel
    expect(page.locator("#status")).to_have_attribute("data-state", "live")
    page.wait_for_timeout(500)
    becomes(page, monsters, added)
    session.send("Input.insertText", {"text": "稀有"})
    tab_to(page, control(page, words["size"]))
    keys.type("10")
    keys.press("Enter")
    until(page, monsters, lambda text: "text: 稀有" in text and "size: 10pt" in text)

    tab_to(page, page.locator("#design-stage"))
    keys.press("Delete")
    becomes(page, monsters, LAYOUT)


def test_an_open_card_leads_to_its_design_where_a_back_can_be_added(monsters, show):
    page = show(monsters, height=800)
    open_card(page, "monsters/Naga")
    press(page, "Edit the design")
    expect(page.locator("#design-card")).to_have_value("monsters/Naga")
    page.locator("#design-sides").get_by_text("Back").click()
    press(page, "Add a back")
    expect(page.locator("#design-stage img")).to_have_attribute("alt", "Naga, Back")
    assert "    back: monsters-back\n" in (monsters / "game.yaml").read_text(encoding="utf-8")


def test_layers_are_reordered_by_dragging_them(monsters, design):
    page = design()
    page.get_by_role("treeitem", name="Band").drag_to(page.get_by_role("treeitem", name="Body"))
    band = next(line for line in LAYOUT.splitlines(keepends=True) if "id: band" in line)
    becomes(page, monsters, LAYOUT.replace(band, "") + band)


def test_an_icon_is_added_from_the_picker(monsters, design):
    page = design()
    press(page, "Add: Icon")
    expect(page.locator("dialog[open]").get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("crown")
    page.locator("dialog[open]").get_by_text("crown", exact=True).click()
    added = "  - {id: icon, icon: 👑, x: 24mm, y: 34mm, width: 12mm, height: 12mm}\n"
    becomes(page, monsters, LAYOUT + added)


def test_read_only_has_no_design_tab(monsters, show):
    page = show(monsters, read_only=True)
    expect(page.locator("#tabs [data-view=cards]")).to_be_visible()
    expect(page.locator("#design-tab")).to_be_hidden()


def test_an_element_is_shown_only_when_a_field_is_filled(monsters, design):
    save(monsters / "monsters.csv", "Drake,Fire,3", "Drake,,3")
    save(monsters / "layouts/card.yaml", "{id: band,", '{id: band, if: "{{ cost > 1 or cost < 0 }}",')
    before = (monsters / "layouts/card.yaml").read_text(encoding="utf-8")
    page = design()
    page.get_by_role("treeitem", name="Band").click()
    control(page, "Only when").select_option(label="type is filled")
    until(page, monsters, lambda text: "{{ (cost > 1 or cost < 0) and type != '' }}" in text)
    expect(page.locator("#design-properties")).to_contain_text("This card does not show it.")
    control(page, "Only when").select_option(label="No other condition")
    until(page, monsters, lambda text: "".join(text.split()).replace(",}", "}") == "".join(before.split()))
    page.get_by_role("treeitem", name="Body").click()
    control(page, "Only when").select_option(label="text is filled")
    until(page, monsters, lambda text: "{{ text != '' }}" in text)
    expect(control(page, "Only when")).to_have_value("text")
    control(page, "Only when").select_option(label="Always shown")
    until(page, monsters, lambda text: text.count("if:") == 1)


def test_an_element_is_centred_renamed_recoloured_and_put_behind_another(monsters, design):
    page = design()
    page.get_by_role("treeitem", name="Band").click()
    page.keyboard.press("t")
    assert "trim" not in (page.locator("body").get_attribute("class") or "")
    press(page, "Centre across the card")
    until(page, monsters, lambda text: "x: 15mm, y: 4mm" in text)
    control(page, "Layer").fill("Name plate")
    page.keyboard.press("Enter")
    expect(selected(page)).to_have_text("Name plate")
    control(page, "Fill: use navy").click()
    until(page, monsters, lambda text: "fill: navy" in text.replace('"', ""))
    expect(control(page, "Fill: follow a field").locator("option")).to_have_text(["Follow a field", "type"])
    control(page, "Fill: follow a field").select_option("type")
    control(page, "Fire: name or code").fill("aa2200")
    page.keyboard.press("Enter")
    until(page, monsters, lambda text: 'Fire: "#aa2200"' in text)
    page.get_by_role("treeitem", name="Body").click()
    control(page, "Put it behind…").select_option(label="Name plate")
    until(page, monsters, lambda text: text.index("id: body") < text.index("id: name_plate"))


def test_a_fault_of_the_shared_back_is_shown_once(project, show):
    project.write("g/game.yaml", "components:\n  deck: {cards: a.csv, front: classic, back: back}\n")
    project.write("g/a.csv", "name\nOne\nTwo\nThree\n")
    project.write("g/layouts/back.yaml", "background: black\nelements: [{text: Hello, inset: 9mm}]\n")
    page = show(project.folder / "g")
    expect(page.locator(".tile.shared .problem")).to_contain_text("can hardly be told")
    expect(page.locator(".tile .problem")).to_have_count(1)


def test_a_text_takes_curly_quotes_hyphens_and_tables(monsters, design):
    page = design()
    page.get_by_role("treeitem", name="Name").click()
    labels = {
        "smart_quotes": "Curly quotes",
        "hyphenate": "Hyphenate long words",
        "tables": "Set rows between bars as a table",
    }
    for key, label in labels.items():
        control(page, label).click()
        until(page, monsters, lambda text, key=key: f"{key}: true" in text)
        expect(control(page, label)).to_have_attribute("aria-pressed", "true")


def test_a_qr_code_is_added_and_given_its_address(monsters, design):
    page = design()
    press(page, "Add: QR code")
    added = "x: 20mm, y: 30mm, width: 20mm, height: 20mm}\n"
    until(page, monsters, lambda text: "id: qr_code" in text and text.endswith(added))
    expect(control(page, "QR code")).to_be_focused()
    page.keyboard.type("https://example.com/rules")
    control(page, "QR code").blur()
    until(page, monsters, lambda text: "https://example.com/rules" in text)


def test_a_shown_card_and_a_track_can_be_selected_and_moved(monsters, design):
    more = (
        "  - {id: track, cells: track, columns: 6, rows: 8, grid: [{shape: rect, stroke: gray}]}\n"
        "  - {id: boss, image: card:bosses/Naga, x: 20mm, y: 50mm, width: 15mm}\n"
    )
    (monsters / "layouts/card.yaml").write_text(LAYOUT + more, encoding="utf-8")
    page = design()
    page.get_by_role("treeitem", name="Track").click()
    expect(selected(page)).to_contain_text("Track")
    page.get_by_role("treeitem", name="Boss").click()
    drag(page, (27, 60), (37, 60))
    page.mouse.up()
    until(page, monsters, lambda text: "card:bosses/Naga" in text and "x: 20mm, y: 50mm" not in text)
