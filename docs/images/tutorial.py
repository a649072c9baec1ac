"""Follows tutorial.md on the real page, and remakes its pictures and the files that it shows.

Run python docs/images/tutorial.py. It needs the `test` extra and a Chromium on PATH.
"""

import contextlib
import io
import re
import sys
import tempfile
from pathlib import Path

from games import GAP, HERE, TABLE, lay, picture
from PIL import Image
from playwright.sync_api import expect

from pnpgen import pipeline
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.preview import Preview

sys.path.insert(0, str(HERE.parents[1]))

from tests.preview.browser import box, chromium, press
from tests.preview.test_page_art import drop

TUTORIAL = HERE.parent / "tutorial.md"
GAME = "Night Market"
NIGHT, GOLD, RED, GREEN, VIOLET = "#14102e", "#f6c662", "#b5352c", "#0f6b68", "#4a3a94"
SHOWN = ["Noodle Bar", "Hungry Fox", "Moon Bridge", "River Dragon"]


def card_rows():
    return re.search(r"```tsv\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL)[1]


def save(image, name):
    image.save(HERE / f"tutorial-{name}.webp", quality=90, method=6)


def settle(page):
    page.wait_for_timeout(500)
    page.wait_for_selector("#status[data-state=live]")


def screenshot(page, name, top=0, bottom=None):
    page.mouse.move(0, 0)
    page.wait_for_selector("#toast", state="hidden")
    page.wait_for_timeout(3000)
    image = Image.open(io.BytesIO(page.screenshot()))
    save(image.crop((0, top, image.width, bottom or image.height)), name)


class DesignTab:
    """The Design tab's controls, by the names that the tutorial gives them."""

    def __init__(self, page):
        self.page = page
        self.panel = page.get_by_role("group", name="Properties")

    @contextlib.contextmanager
    def edit(self):
        """Wait until the edit that is made within has been written."""
        with self.page.expect_response("**/design-edit") as answer:
            yield
        assert answer.value.ok, answer.value.text()
        settle(self.page)

    def select(self, layer):
        self.page.get_by_role("treeitem", name=layer, exact=True).click()

    def press(self, *buttons):
        for button in buttons:
            with self.edit():
                press(self.page, button)

    def set(self, **settings):
        for name, value in settings.items():
            label = re.compile(f"^{name.replace('_', ' ')}(: name or code)?$")
            control = self.panel.get_by_role("textbox", name=label).last
            if control.input_value() != str(value):
                with self.edit():
                    control.fill(str(value))
                    control.blur()

    def place(self, left, top, width, height, **settings):
        self.set(Width=width, Height=height, Left=left, Top=top, **settings)

    def follow_type(self, colour):
        with self.edit():
            self.panel.get_by_label(f"{colour}: follow a field").select_option(label="type")

    def add_shape(self, shape):
        press(self.page, "Add: Shape")
        with self.edit():
            self.page.get_by_role("menuitem", name=shape).click()

    def send_behind(self, layer):
        with self.edit():
            self.panel.get_by_label("Put it behind…").select_option(label=layer)


def start_deck(page):
    page.get_by_text("A blank deck").wait_for()
    screenshot(page, "start", top=50, bottom=490)
    page.get_by_text("A blank deck").click()
    page.get_by_role("textbox", name="Name", exact=True).fill(GAME)
    press(page, "Make the game")
    page.get_by_role("button", name="Fox", exact=True).wait_for()


def put_in_cards(page):
    press(page, "Table")
    page.locator("td", has_text="Fox").click()
    page.evaluate("rows => navigator.clipboard.writeText(rows)", card_rows())
    page.keyboard.press("ControlOrMeta+v")
    page.get_by_text("12 rows ·").wait_for()
    press(page, "Add a field")
    page.get_by_role("textbox", name="Name", exact=True).fill("fame")
    page.keyboard.press("Enter")
    page.get_by_text("Added “fame”").wait_for()
    settle(page)
    page.locator("tr", has_text="Dumpling Cart").locator("td").nth(6).click()
    for fame in "122311241112":
        page.keyboard.type(fame)
        page.keyboard.press("Enter")
        settle(page)
    page.locator("td", has_text="River Dragon").click()
    screenshot(page, "table", bottom=560)


def give_pictures(page):
    press(page, "Cards")
    press(page, "Lucky Catch")
    press(page, "Picture…")
    page.get_by_role("dialog").get_by_role("searchbox").fill("carp")
    press(page, "carp streamer")
    settle(page)
    press(page, "Close")
    card = page.get_by_role("button", name="Moon Bridge", exact=True)
    card.scroll_into_view_if_needed()
    drop(page, card, HERE / "bridge.svg")
    page.get_by_text("Changed the picture of “Moon Bridge”").wait_for()
    settle(page)


def design_front(page):
    design = DesignTab(page)
    press(page, "Design")
    page.get_by_role("combobox", name="Card", exact=True).select_option(label="River Dragon")
    settle(page)
    design.press("Start from a blank face")
    screenshot(page, "blank")

    design.set(Background="navy")
    design.follow_type("Background")
    design.set(Stall=RED, Guest=GREEN, Event=VIOLET)
    design.select("Band")
    design.set(Height=60, Fill=f"{NIGHT} to none")

    design.add_shape("Circle or oval")
    design.place(7.75, 13, 48, 48, Fill=GOLD, Opacity=15)
    design.send_behind("Name")
    design.add_shape("Circle or oval")
    design.place(12.25, 17.5, 39, 39, Fill=f"cornsilk to {GOLD}")
    design.send_behind("Name")
    design.add_shape("Rectangle")
    design.place(4, 58, 55.5, 27, Fill="cornsilk", Outline=GOLD, Thickness=1.5, Corners=3)
    design.send_behind("Name")

    design.select("Art")
    design.place(18.25, 23, 27, 27)
    design.follow_type("Icon colour")
    design.select("Cost")
    design.place(49.5, 4, 10, 10, Fill=GOLD, Colour=NIGHT, Corners=5)
    design.press("Centre")
    design.select("Type")
    design.place(21.75, 55, 20, 6, Fill=NIGHT, Colour=GOLD, Corners=3)
    design.press("Centre", "Align to the middle")
    design.select("Text")
    design.place(7, 63, 49.5, 15)
    design.press("Centre", "Align to the middle")
    design.select("Fame")
    design.place(7, 77.5, 49.5, 6, Words="{{ '★' * (fame or 0) }}", Size=12)
    design.press("Centre")
    design.follow_type("Colour")
    design.select("Art")
    screenshot(page, "design")


def design_back(page):
    design = DesignTab(page)
    press(page, "Back")
    settle(page)
    design.select("Whole face")
    design.press("Start from a blank face")
    design.set(Background=NIGHT)
    design.select("Border")
    design.set(Fill=f"{NIGHT} to {VIOLET} to {RED}", Outline=GOLD, Thickness=1.5)
    design.select("Title")
    design.place(7, 64, 49.5, 14, Colour="cornsilk")
    design.add_shape("Circle or oval")
    design.place(7.75, 12, 48, 48, Fill=GOLD, Opacity=15)
    design.add_shape("Circle or oval")
    design.place(12.25, 16.5, 39, 39, Fill=f"cornsilk to {GOLD}")
    press(page, "Add: Icon")
    page.get_by_role("dialog").get_by_role("searchbox").fill("paper lantern")
    design.press("red paper lantern")
    design.place(17.25, 21.5, 29, 29, Icon_colour=RED)


def add_coins(page):
    press(page, "Cards")
    press(page, "Add a deck")
    page.get_by_role("textbox", name="Name", exact=True).fill("Coins")
    page.get_by_role("combobox", name="Kind").select_option(label="Round tokens")
    press(page, "Add")
    page.get_by_role("dialog", name="Token").wait_for()
    box(page, "name").fill("1 coin")
    box(page, "Copies").fill("20")
    press(page, "Save")
    settle(page)
    press(page, "Edit the design")
    settle(page)
    design = DesignTab(page)
    design.press("Accent: use one colour")
    design.set(Accent=GOLD)
    press(page, "Back")
    settle(page)
    design.set(Accent=RED)
    press(page, "Cards")
    page.get_by_role("slider", name="Zoom").fill("50")
    screenshot(page, "cards")


def print_game(page):
    expect(page.get_by_role("contentinfo")).to_contain_text("No problems")
    press(page, "Print")
    page.get_by_text("Page 3").evaluate("label => label.scrollIntoView({block: 'end'})")
    screenshot(page, "print")
    with page.expect_download():
        press(page, "Download PDF")


def picture_deck():
    pieces = pipeline.examine(pipeline.Request(GAME), Report()).pieces
    names = [row.split("\t")[0] for row in card_rows().splitlines()]
    faces = [pieces[names.index(name)].front for name in SHOWN] + [pieces[0].back]
    images = [picture(Page(face.size, face.frame), 150) for face in faces]
    width, height = images[0].size
    table = Image.new("RGB", (len(images) * (width + GAP) + GAP, height + 2 * GAP), TABLE)
    for across, image in enumerate(images):
        lay(table, image, GAP + across * (width + GAP), GAP)
    save(table, "deck")


def show_files():
    """Put the files that the page wrote into the tutorial's blocks that name them."""

    def filled(block):
        return f"{block[1]}{Path(block[2]).read_text(encoding='utf-8-sig')}```"

    text = TUTORIAL.read_text(encoding="utf-8")
    text = re.sub(r'(```\w+ file="([^"]+)"\n).*?```', filled, text, flags=re.DOTALL)
    TUTORIAL.write_text(text, encoding="utf-8", newline="\n")


def tutorial():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        with chromium() as browser, Preview(None) as preview:
            page = browser.new_page(
                viewport={"width": 1400, "height": 860}, locale="en-GB", permissions=["clipboard-write"]
            )
            page.set_default_timeout(60_000)
            page.goto(preview.url)
            start_deck(page)
            put_in_cards(page)
            give_pictures(page)
            design_front(page)
            design_back(page)
            add_coins(page)
            print_game(page)
        picture_deck()
        show_files()


if __name__ == "__main__":
    tutorial()
