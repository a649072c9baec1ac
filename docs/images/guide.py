"""Follows each guide on the real page, in its language, and remakes its pictures.

Run python docs/images/guide.py [en|zh]. It needs the `test` extra and a Chromium on PATH.
"""

import contextlib
import io
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from games import HERE, in_a_row, picture
from PIL import Image

from pnpgen import pipeline
from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.preview import Preview

sys.path.insert(0, str(HERE.parents[1]))

from tests.preview.browser import box, chromium, open_card, press, save, tile
from tests.preview.test_page_art import drop
from tests.test_docs import blocks, options_of, write_block

NIGHT, GOLD, RED, GREEN, VIOLET = "#14102e", "#f6c662", "#b5352c", "#0f6b68", "#4a3a94"
NOODLES, FOX, DRAGON, CATCH, BRIDGE = 1, 3, 5, 6, 7  # rows of the guide's spreadsheet
NAME, COST, TYPE, TEXT, ART, SET = 0, 2, 3, 4, 5, 6  # its columns


@dataclass(frozen=True)
class Guide:
    """One guide's file, and what its prose tells the reader to type or pick."""

    file: str
    title: str
    deck: str
    carp: tuple[str, str]
    lantern: tuple[str, str]
    coins: str
    coin: str
    note: str


GUIDES = {
    "en": Guide(
        file="guide.md",
        title="Night Market",
        deck="Market cards",
        carp=("carp", "carp streamer"),
        lantern=("paper lantern", "red paper lantern"),
        coins="Coins",
        coin="1 coin",
        note="Whoever drew it won",
    ),
    "zh": Guide(
        file="guide.zh.md",
        title="夜市",
        deck="夜市牌",
        carp=("鲤鱼", "鲤鱼旗"),
        lantern=("灯笼", "红灯笼"),
        coins="铜钱",
        coin="1文",
        note="谁抽到谁赢",
    ),
}


class Reader:
    """Someone with a guide and the page open. Controls are named by their keys in the page's catalogue."""

    def __init__(self, page, lang):
        self.page, self.lang, self.guide = page, lang, GUIDES[lang]
        self.word = Wording("page", lang)
        found = [(options_of(info), body) for info, body in blocks(HERE.parent / self.guide.file)]
        self.files = [(options, body) for options, body in found if options.keys() & {"file", "append"}]
        self.headings, *self.rows = (line.split(",") for line in self.files[0][1].splitlines())

    def write_next_block(self):
        write_block(*self.files.pop(0))

    def card(self, row):
        return f"deck/{self.rows[row][NAME]}"

    def settle(self):
        self.page.wait_for_timeout(500)
        self.page.wait_for_selector("#status[data-state=live]")

    def press(self, *keys, **values):
        for key in keys:
            press(self.page, self.word(key, **values))
            self.settle()

    def control(self, role, key, **values):
        return self.page.get_by_role(role, name=self.word(key, **values), exact=True)

    def see(self, key, **values):
        self.page.get_by_text(self.word(key, **values)).locator("visible=true").first.wait_for()

    def download(self, key):
        with self.page.expect_download():
            self.press(key)

    def pick_emoji(self, search, name):
        self.page.get_by_role("dialog").get_by_role("searchbox").fill(search)
        press(self.page, name)
        self.settle()

    def save_picture(self, image, name):
        image.save(HERE / "guide" / f"{self.lang}-{name}.webp", quality=80, method=6)

    def screenshot(self, name, bottom=None):
        self.page.mouse.move(0, 0)
        self.page.wait_for_selector("#toast", state="hidden")
        self.page.wait_for_timeout(3000)
        image = Image.open(io.BytesIO(self.page.screenshot()))
        self.save_picture(image.crop((0, 0, image.width, bottom or image.height)), name)


class DesignTab:
    """The Design tab's controls. Each edit waits until it has been written."""

    def __init__(self, reader):
        self.reader, self.page, self.word = reader, reader.page, reader.word
        self.panel = reader.control("group", "properties")

    @contextlib.contextmanager
    def edit(self):
        with self.page.expect_response("**/design-edit") as answer:
            yield
        assert answer.value.ok, answer.value.text()
        self.reader.settle()

    def layer(self, column):
        return self.reader.headings[column].capitalize()

    def select(self, layer):
        self.page.get_by_role("treeitem", name=layer, exact=True).click()

    def press(self, *keys):
        for key in keys:
            with self.edit():
                press(self.page, self.word(key))

    def type_in(self, label, value):
        name = re.compile(f"^({label}|{self.word('codeOf', label=label)})$")
        control = self.panel.get_by_role("textbox", name=name).last
        if control.input_value() != str(value):
            with self.edit():
                control.fill(str(value))
                control.blur()

    def set(self, **settings):
        for key, value in settings.items():
            self.type_in(self.word(key), value)

    def place(self, left, top, width, height, **settings):
        self.set(boxWidth=width, boxHeight=height, boxX=left, boxY=top, **settings)

    def follow_type(self, key):
        menu = self.panel.get_by_label(self.word("followOf", label=self.word(key)))
        with self.edit():
            menu.select_option(label=self.reader.headings[TYPE])

    def add_shape(self, key):
        self.reader.press("addKind", kind=self.word("kindShape"))
        with self.edit():
            self.reader.control("menuitem", key).click()

    def send_behind_name(self):
        with self.edit():
            self.panel.get_by_label(self.word("putBehind")).select_option(label=self.layer(NAME))


def drop_spreadsheet(reader):
    reader.write_next_block()
    reader.see("startDrop")
    drop(reader.page, reader.page.locator("#start-drop"), Path("market.csv").resolve())
    reader.press("startMake", "table", "useClassic")
    reader.control("combobox", "roleOf", heading=reader.headings[SET]).select_option("hidden")
    reader.settle()
    reader.page.locator("td", has_text=reader.rows[DRAGON][NAME]).click()
    reader.screenshot("table", bottom=520)


def give_titles(reader):
    reader.press("cards")
    for key, title in {"renameGame": reader.guide.title, "deckSettings": reader.guide.deck}.items():
        reader.press(key)
        reader.page.get_by_role("dialog").get_by_role("textbox").first.fill(title)
        reader.press("save")


def add_pictures(reader):
    open_card(reader.page, reader.card(CATCH))
    reader.press("artPicture")
    reader.pick_emoji(*reader.guide.carp)
    reader.press("close")
    bridge = tile(reader.page, reader.card(BRIDGE))
    bridge.scroll_into_view_if_needed()
    drop(reader.page, bridge, HERE / "bridge.svg")
    reader.see("stepPicture", title=reader.rows[BRIDGE][NAME])


def design_front(reader):
    design = DesignTab(reader)
    reader.press("design")
    reader.control("combobox", "designCard").select_option(label=reader.rows[DRAGON][NAME])
    reader.settle()
    design.press("blankFace")
    design.set(background="navy")
    design.follow_type("background")
    for row, colour in {NOODLES: RED, FOX: GREEN, BRIDGE: VIOLET}.items():
        design.type_in(reader.rows[row][TYPE], colour)
    design.select("Band")
    design.set(boxHeight=60, fill=f"{NIGHT} to none")

    design.add_shape("shapeEllipse")
    design.place(7.75, 13, 48, 48, fill=GOLD, opacity=15)
    design.send_behind_name()
    design.add_shape("shapeEllipse")
    design.place(12.25, 17.5, 39, 39, fill=f"cornsilk to {GOLD}")
    design.send_behind_name()
    design.add_shape("shapeRect")
    design.place(4, 58, 55.5, 27, fill="cornsilk", outline=GOLD, thickness=1.5, corners=3)
    design.send_behind_name()

    design.select(design.layer(ART))
    design.place(18.25, 23, 27, 27)
    design.follow_type("iconColour")
    design.select(design.layer(COST))
    design.place(49.5, 4, 10, 10, fill=GOLD, colour=NIGHT, corners=5)
    design.press("alignCentre")
    design.select(design.layer(TYPE))
    design.place(21.75, 55, 20, 6, fill=NIGHT, colour=GOLD, corners=3)
    design.press("alignCentre", "alignMiddle")
    design.select(design.layer(TEXT))
    design.place(7, 63, 49.5, 19)
    design.press("alignCentre", "alignMiddle")
    design.select(design.layer(ART))
    reader.screenshot("design")


def design_back(reader):
    design = DesignTab(reader)
    reader.press("back", "addBack")
    design.select(reader.word("wholeFace"))
    design.press("blankFace")
    design.set(background=NIGHT)
    design.select("Border")
    design.set(fill=f"{NIGHT} to {VIOLET} to {RED}", outline=GOLD, thickness=1.5)
    design.select("Title")
    design.place(7, 64, 49.5, 14, colour="cornsilk")
    design.add_shape("shapeEllipse")
    design.place(7.75, 12, 48, 48, fill=GOLD, opacity=15)
    design.add_shape("shapeEllipse")
    design.place(12.25, 16.5, 39, 39, fill=f"cornsilk to {GOLD}")
    reader.press("addKind", kind=reader.word("kindIcon"))
    with design.edit():
        reader.pick_emoji(*reader.guide.lantern)
    design.place(17.25, 21.5, 29, 29, iconColour=RED)


def picture_deck(reader):
    pieces = pipeline.examine(pipeline.Request("market"), Report()).pieces
    faces = [pieces[row].front for row in (NOODLES, FOX, BRIDGE, DRAGON)] + [pieces[0].back]
    reader.save_picture(in_a_row([picture(Page(face.size, face.frame), 120) for face in faces]), "deck")


def add_tokens_and_board(reader):
    reader.press("cards", "addDeck")
    reader.control("textbox", "deckName").fill(reader.guide.coins)
    reader.control("combobox", "deckShape").select_option(label=reader.word("shapeRound"))
    reader.press("addVerb")
    reader.control("dialog", "newToken").wait_for()
    reader.page.locator("#form").get_by_role("textbox").first.fill(reader.guide.coin)
    box(reader.page, reader.word("copiesField")).fill("20")
    reader.press("save", "close")
    reader.write_next_block()
    reader.press("design")
    reader.control("combobox", "designDeck").select_option("street")
    reader.press("front")
    design = DesignTab(reader)
    design.select(reader.word("wholeFace"))
    design.press("ownLayout")


def count_and_deal(reader):
    reader.write_next_block()
    reader.write_next_block()
    reader.press("setups")
    reader.see("hazard")
    game, deal = Path("cards/market/game.yaml"), "\n      - deal: {from: deck, to: hand, count: "
    save(game, f"{deal}3", f"{deal}5")
    reader.see("impossible")
    reader.see("applyCure")
    save(game, f"{deal}5", f"{deal}3")
    reader.see("noProblems")


def print_game(reader):
    reader.write_next_block()
    reader.write_next_block()
    reader.press("sheets")
    reader.control("radio", "rulebook").check()
    reader.download("download")
    reader.control("radio", "wholeGame").check()
    reader.control("combobox", "cutter").select_option(label=reader.word("laser"))
    reader.download("download")
    reader.control("combobox", "cutter").select_option(label=reader.word("byHand"))
    reader.download("download")
    label = reader.page.get_by_text(reader.word("page", n=3))
    label.evaluate("label => label.scrollIntoView({block: 'end'})")
    reader.see("noProblems")
    reader.screenshot("print")
    reader.press("markPrinted")


def note_and_reprint(reader):
    reader.press("cards")
    open_card(reader.page, reader.card(DRAGON))
    reader.control("textbox", "cardNoteAsk").fill(reader.guide.note)
    reader.press("addNote")
    box(reader.page, reader.headings[COST]).fill("6")
    reader.press("save")
    reader.see("noteCardChanged")
    reader.press("close")
    reader.write_next_block()
    reader.press("sheets")
    reader.control("radio", "changedCards").check()
    reader.download("download")
    reader.see("pullOut")
    reader.press("markPrinted")


def add_expansion_and_export(reader):
    reader.write_next_block()
    reader.control("combobox", "edition").wait_for()
    for target in ("vtt", "tgc"):
        reader.control("combobox", "exportTo").select_option(target)
        reader.download("exportButton")


def mend_an_error(reader):
    reader.write_next_block()
    reader.press("counts")
    reader.see("suggestion")
    reader.screenshot("problem")
    reader.press("changeRuleTo", amount=7)
    reader.see("noProblems")


STEPS = [
    drop_spreadsheet,
    give_titles,
    add_pictures,
    design_front,
    design_back,
    picture_deck,
    add_tokens_and_board,
    count_and_deal,
    print_game,
    note_and_reprint,
    add_expansion_and_export,
    mend_an_error,
]


def follow(browser, lang):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), Preview(None) as preview:
        page = browser.new_page(viewport={"width": 1400, "height": 860}, locale=lang)
        page.set_default_timeout(60_000)
        page.goto(preview.url)
        reader = Reader(page, lang)
        for step in STEPS:
            step(reader)
        page.close()


if __name__ == "__main__":
    with chromium() as browser:
        for lang in sys.argv[1:] or GUIDES:
            follow(browser, lang)
