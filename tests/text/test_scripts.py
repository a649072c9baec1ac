"""Shaping, held against Chromium; and the PDF's text, held against four readers."""

import base64
import io
import re
import shutil
import subprocess
from pathlib import Path
from unicodedata import normalize

import pypdfium2
import pytest
import uharfbuzz
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageFilter

from pnpgen.graphics.units import MM
from pnpgen.resources import BUNDLED
from pnpgen.text.fonts import FontBook
from tests.faces import STAR, check, print_card
from tests.preview.browser import TEST_CHROMIUM, chromium
from tests.text.made_fonts import block_font, builder, saved

BODY = "elements: [{id: body, text: '{{ text }}', inset: 5mm, size: 10pt}]"
SYSTEM = Path("/usr/share/fonts")
OWN = {"fonts": {"default": {"regular": "own.ttf"}}}
DEJAVU, NOTO = BUNDLED / "fonts/DejaVuSans.ttf", BUNDLED / "fonts/NotoSans-Regular.ttf"
SAMPLES = {
    "latin": (NOTO, "AVATAR To official x̂q̣"),
    "garamond": (SYSTEM / "opentype/ebgaramond/EBGaramond12-Regular.otf", "The Office of AVATAR +1"),
    "variable": (SYSTEM / "truetype/inter-vf/Inter.var.ttf", "Type AVA -> 3x4"),
    "korean": (SYSTEM / "opentype/noto/NotoSansCJK-Regular.ttc", "대한민국 3장"),
    "arabic": (SYSTEM / "truetype/noto/NotoNaskhArabic-Regular.ttf", "السَّلَامُ عَلَيْكُمْ يا لاعب"),
    "mixed": (DEJAVU, "اسحب 12 (لا) ثم Go 3!"),
    "hebrew": (DEJAVU, "שָׁלוֹם עולם"),
    "hindi": (SYSTEM / "truetype/noto/NotoSansDevanagari-Regular.ttf", "किसी को क्षति श्रेष्ठ कार्ड"),
    "tamil": (SYSTEM / "truetype/noto/NotoSansTamil-Regular.ttf", "கொடு கௌரவம்"),
    "thai": (SYSTEM / "truetype/noto/NotoSansThai-Regular.ttf", "น้ำที่ผู้เล่นทำ ญี่ปุ่น"),
    "emoji": (BUNDLED / "fonts/NotoEmoji-Regular.ttf", "👩\u200d🚀🇫🇷👍🏽"),
}


def printed(project, text, layout=BODY, **more):
    return print_card(project, layout, {"text": text}, **more)


def sample(project, name):
    font, text = SAMPLES[name]
    if not font.exists():
        pytest.skip(f"needs {font.name}")
    project.write("g/fonts/own.ttf", font.read_bytes())
    return printed(project, text, top=OWN), font, text


def ink(image):
    """What is dark in a picture, without the paper round it."""
    dark = image.convert("L").point(lambda grey: 255 * (grey < 128))
    return dark.crop(dark.getbbox())


def stray_ink(one, other):
    """The pixels of either picture's ink that lie more than two pixels from the other's."""
    size = max(one.width, other.width), max(one.height, other.height)
    one, other = one.crop((0, 0, *size)), other.crop((0, 0, *size))
    strays = (
        ImageChops.subtract(a, b.filter(ImageFilter.MaxFilter(5))) for a, b in ((one, other), (other, one))
    )
    return sum(stray.histogram()[255] for stray in strays)


def rendered(card):
    return ink(pypdfium2.PdfDocument(card.pdf)[0].render(scale=8).to_pil())


def web_font(path, text):
    """The file or, since a whole collection is too large for a page, what its first face has of the text."""
    if path.suffix != ".ttc":
        return path.read_bytes()
    request = uharfbuzz.SubsetInput()
    request.unicode_set.update(set(map(ord, text)))
    return request.subset(uharfbuzz.Face(path.read_bytes())).blob.data


@pytest.fixture(scope="module")
def browser():
    if not TEST_CHROMIUM:
        pytest.skip("needs Chromium")
    with chromium(TEST_CHROMIUM) as opened:
        yield opened.new_page(viewport={"width": 1400, "height": 240})


@pytest.mark.parametrize("name", SAMPLES)
def test_text_looks_as_it_does_in_chromium(project, browser, name):
    card, font, text = sample(project, name)
    source = f"url(data:;base64,{base64.b64encode(web_font(font, text)).decode()})"
    browser.set_content(
        f"<style>@font-face {{font-family: Own; src: {source}}}</style>"
        f"<p dir=auto style='font: 80px Own; margin: 50px; text-rendering: geometricPrecision'>{text}"
    )
    browser.evaluate("document.fonts.ready")
    ours, theirs = rendered(card), ink(Image.open(io.BytesIO(browser.screenshot())))
    assert ours.size == pytest.approx(theirs.size, abs=3)
    assert stray_ink(ours, theirs) < 20


READERS = {
    "pdftoppm": ["-r", "576", "-png", "-singlefile", "a.pdf", "page"],
    "mutool": ["draw", "-q", "-r", "576", "-o", "page.png", "a.pdf"],
    "gs": [
        "-q",
        "-dPDFSTOPONERROR",
        "-dTextAlphaBits=4",
        "-sDEVICE=pnggray",
        "-r576",
        "-o",
        "page.png",
        "a.pdf",
    ],
}


def run(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    done = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")
    assert re.sub("warning: ICC support.*\n", "", done.stderr) == ""
    return done.stdout


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("name", ["garamond", "variable", "mixed", "hindi"])
def test_every_reader_draws_the_same_without_complaint(project, name, reader):
    card, _, _ = sample(project, name)
    project.write("a.pdf", card.pdf)
    assert run(reader, *READERS[reader]) == ""
    with Image.open("page.png") as page:
        assert stray_ink(ink(page), rendered(card)) < 20


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "mixed"])
def test_text_copies_out_as_typed(project, name):
    card, _, text = sample(project, name)
    from_pdfium = pypdfium2.PdfDocument(card.pdf)[0].get_textpage().get_text_range()
    assert normalize("NFD", from_pdfium) == normalize("NFD", text)  # it swaps two marks on one Arabic letter
    project.write("a.pdf", card.pdf)
    assert re.sub("[\u202a-\u202c]", "", run("pdftotext", "a.pdf", "-")).strip() == text
    if name not in ("arabic", "hebrew"):  # which MuPDF gives from left to right
        assert run("mutool", "draw", "-q", "-F", "txt", "a.pdf").strip() == text


def test_the_same_text_gives_the_same_bytes(project):
    text = "office مرحبا لا 👩\u200d🚀 字"
    assert printed(project, text).pdf == printed(project, text).pdf


WORD_FONTS = [
    stack.fonts[stack.keys[65]] for stack in (FontBook().stack(), FontBook().stack(features=(("frac", 1),)))
]


@given(st.lists(st.sampled_from([*"AVTYafil1/.,-’é", " ", " ", "  "]), min_size=1, max_size=30).map("".join))
def test_shaping_word_by_word_gives_what_shaping_the_whole_does(text):
    for font in WORD_FONTS:
        assert list(font.shape_simple(text)) == font.shape(text, 0, len(text))


def test_a_rule_that_reaches_across_a_space_is_applied(project):
    font = builder("a")
    font.setupCharacterMap({ord("a"): "block", ord(" "): "layer"})
    font.addOpenTypeFeatures("feature kern { pos block' -500 layer block; } kern;")
    project.write("g/fonts/own.ttf", saved(font))
    starts = [char["x0"] - 5 * MM for char in printed(project, "a a a", top=OWN).chars]
    assert starts == pytest.approx([0, 15, 35, 50, 70], abs=0.02)


def left_to_right(card):
    return "".join(char["text"] for char in sorted(card.chars, key=lambda char: char["x0"]))


def test_numbers_latin_and_icons_take_their_places_among_hebrew(project):
    project.write("g/icons/star.svg", STAR.replace("<path", '<path fill="red"'))
    card = printed(project, "אב 12 :star: **גד** Go on!")
    assert left_to_right(card) == "!Go on דג  12 בא"
    left, _, right, _ = card.box((255, 0, 0))
    assert card.char("ג")["x1"] < left * MM < right * MM < card.char("1")["x0"]


@pytest.mark.parametrize(
    ("align", "sides"),
    [("", "RRLR"), ("align: justify,", "RRLR"), ("align: left,", "LLLL"), ("align: right,", "RRRR")],
)
def test_right_to_left_paragraphs_keep_to_the_right_unless_told_otherwise(project, align, sides):
    card = printed(project, "א\n3\nb\nג", BODY.replace("inset", f"{align} inset"))
    edges = {"L": ("x0", 5 * MM), "R": ("x1", 55 * MM)}
    assert [char[edges[side][0]] for char, side in zip(card.chars, sides, strict=True)] == pytest.approx(
        [edges[side][1] for side in sides], abs=0.02
    )


def test_right_to_left_lines_break_in_reading_order_and_justify(project):
    card = printed(project, "אא " * 16 + "בב", BODY.replace("inset: 5mm", "inset: 6mm, align: justify"))
    first = [char for char in card.chars if char["top"] == card.chars[0]["top"]]
    assert (min(c["x0"] for c in first), max(c["x1"] for c in first)) == pytest.approx(
        (6 * MM, 54 * MM), abs=0.05
    )
    assert "ב" in card.lines[-1] and "ב" not in card.lines[0]


@pytest.mark.parametrize("text", ["ببب", "ب<u>ب</u>ب", "بب\u00adب"])
def test_arabic_letters_stay_joined_across_styles_and_tracking(project, text):
    plain = printed(project, "ببب")
    other = printed(project, text, BODY.replace("inset", "tracking: 0.3, inset"))
    assert sorted(char["x0"] for char in other.chars) == pytest.approx(
        [char["x0"] for char in plain.chars], abs=0.02
    )


def test_a_font_without_rules_for_its_script_is_reported(project):
    project.write("g/fonts/own.ttf", block_font("कि"))
    outcome = check(project, BODY, [{"text": "कि"}], top=OWN)
    assert (outcome.status, outcome.codes) == (0, ["unsupported-script"])


def korean(project, text, more):
    project.write("g/fonts/own.ttf", block_font("가나다", em=2000))
    return printed(
        project, text, BODY.replace("inset", f"width: 52pt, min_size: 10pt, {more} inset"), top=OWN
    )


def test_korean_breaks_at_spaces_unless_it_then_does_not_fit(project):
    assert korean(project, "가나다 가나다 가나다", "").lines == ["가나다"] * 3
    assert korean(project, "가나다 가나다 가나", "lines: 2,").lines == ["가나다 가", "나다 가나"]


def test_korean_has_no_gap_before_a_digit(project):
    card = korean(project, "3가", "")
    assert card.char("가")["x0"] == pytest.approx(card.char("3")["x1"], abs=0.02)


@pytest.mark.parametrize(
    "emoji", ["👩\u200d🚀", "👍🏽", "🇫🇷", "1\ufe0f\u20e3", "👨\u200d👩\u200d👧\u200d👦", "🏳\ufe0f\u200d🌈"]
)
def test_combined_emoji_print_as_one(project, emoji):
    card = printed(project, f"a {emoji}b")
    assert card.text == f"a {emoji}b"
    assert card.char("b")["x0"] - card.char(" ")["x1"] == pytest.approx(12, abs=1)


def test_emoji_that_no_font_combines_are_reported(project):
    assert check(project, BODY, [{"text": "🔥\u200d🚀"}]).codes == ["emoji-sequence"]


def test_a_soft_hyphen_shows_only_where_the_line_breaks(project):
    word = "Donau|dampf|schiff|fahrts|gesell|schafts|kapitäns".replace("|", "\u00ad")
    card = printed(project, f"Die {word} a\u00adb", BODY.replace("inset", "width: 105pt, inset"))
    assert "".join(card.lines).replace("-", "") == "Die Donaudampfschifffahrtsgesellschaftskapitäns ab"
    assert [line[-1] for line in card.lines] == ["-", "-", "b"]
    assert max(char["x1"] for char in card.chars) <= 5 * MM + 105.01


def test_no_ligature_reaches_across_a_soft_hyphen(project):
    assert [char["text"] for char in printed(project, "f\u00adl fl").chars] == ["f", "l", " ", "fl"]


@pytest.mark.parametrize(
    ("between", "lines"), [("\u00ad", ["-בבבבב", "גגגגג"]), (" \u200f", ["בבבבב", "גגגגג"])]
)
def test_right_to_left_text_breaks_beside_unseen_characters(project, between, lines):
    card = printed(project, f"בבבבב{between}גגגגג", BODY.replace("inset", "width: 40pt, inset"))
    rows = sorted(card.chars, key=lambda char: (round(char["top"]), char["x0"]))
    assert "".join(char["text"] for char in rows) == "".join(lines)
    assert len(card.lines) == 2
