"""The game in docs/example, as its PDFs come out."""

import pdfplumber
import pikepdf
import zxingcpp

from pnpgen.pdf.raster import rasterise
from tests.conftest import ROOT

EXAMPLE = ROOT / "docs" / "example"


def build(project, game):
    outcome = project.run("build", game, "--strict", "--json")
    assert (outcome.status, outcome.codes) == (0, []), outcome.out
    return outcome.json["games"][0]["files"]


def words(page):
    return " ".join(word["text"] for word in page.extract_words(use_text_flow=True))


def test_the_kit_has_the_font_the_keywords_and_the_whole_track(project):
    kit, _ = build(project, EXAMPLE)
    with pikepdf.open(kit) as pdf:
        fonts = [one for one in pdf.objects if isinstance(one, pikepdf.Dictionary) and "/FontName" in one]
        [display] = (font for font in fonts if "Grandstander" in str(font.FontName))
        assert display.FontFile2.read_bytes()
    with pdfplumber.open(kit) as pdf:
        keywords = pdf.pages[2].filter(lambda one: "Grandstander" in one.get("fontname", ""))
        assert words(keywords).count("Munch 1") == 6
        left, right = (words(page).split() for page in pdf.pages[-4::2])
    assert "Tile A1" in " ".join(left) and "Start" in left
    assert "Tile A2" in " ".join(right) and "Finish" in right
    assert {str(number) for number in range(1, 39)} <= {*left, *right}


def test_a_copy_keeps_the_fonts_licence_and_its_rulebook_follows_a_renamed_card(project):
    assert project.run("new", "my-race", "--from", EXAMPLE).status == 0
    game = project.folder / "cards" / "my-race"
    assert (game / "fonts" / "OFL.txt").read_bytes() == (EXAMPLE / "fonts" / "OFL.txt").read_bytes()
    cards = game / "moves.csv"
    cards.write_bytes(cards.read_bytes().replace(b"Strawberry", b"Gooseberry"))
    _, rules = build(project, "my-race")
    with pdfplumber.open(rules) as pdf:
        text = " ".join(map(words, pdf.pages))
    assert "Gerald plays Gooseberry" in text and "Strawberry" not in text
    assert "Slide Move forward to the next puddle" in text


def test_the_sell_sheet_is_one_page_with_live_cards_and_a_code_that_scans(project):
    assert project.run("build", EXAMPLE, "--only", "sell_sheet", "--paper", "letter", "--strict").status == 0
    sheet = project.folder / "out" / "example" / "example.pdf"
    with pdfplumber.open(sheet) as pdf:
        [page] = pdf.pages
        assert "Roller Skate" in "".join(char["text"] for char in page.chars)
    [code] = zxingcpp.read_barcodes(rasterise(sheet.read_bytes(), 0, 100))
    assert code.text == "https://example.com/"
