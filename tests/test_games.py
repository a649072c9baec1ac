"""The two bundled games, as the kits that people print."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageStat

from pnpgen import pipeline
from pnpgen.core.diagnostics import Report
from pnpgen.core.values import in_language
from pnpgen.graphics.frames import Text
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Page
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise_pages

ROOT = Path(__file__).parent.parent
COUNTS = {
    "archetype3": {
        "known": 58,
        "events": 54,
        "scientist_tokens": 4,
        "known_tokens": 10,
        "location_token": 1,
        "anomaly_tokens": 36,
        "fall_tokens": 6,
    },
    "dark-forest": {
        "coordinates": 27,
        "identities": 8,
        "civilisations": 8,
        "helpers": 9,
        "eras": 8,
        "actions": 108,
    },
}
CREDITS = {
    ("archetype3", "zh"): "Howard.L.",
    ("archetype3", "en"): "Howard.L.",
    ("dark-forest", "zh"): "没有写明设计者",
    ("dark-forest", "en"): "donotnametheirdesigner",
}
every_kit = pytest.mark.parametrize(("name", "lang"), CREDITS)
pytestmark = pytest.mark.usefixtures("project")


@cache
def examined(name, lang):
    report = Report()
    return pipeline.examine(pipeline.Request(ROOT / "cards" / name, {"lang": lang}), report), report


def plan(name, lang, only=(), **settings):
    kit, report = examined(name, lang)[0], Report()
    asked = type(kit.settings).model_validate(settings)
    made = pipeline.lay_out(replace(kit, settings=asked), pipeline.Request(name, only=only), report)
    assert list(report) == []
    return made


def runs(face):
    return [run for leaf, *_ in marks_of(face.frame) if isinstance(leaf, Text) for run in leaf.runs]


def letters(text):
    """Text without its markup and spaces, which is what survives line breaking."""
    return re.sub(r":[a-z-]+:|<br>|[\s*]", "", text)


def on(face):
    return letters("".join(run.text for run in runs(face)))


def cards_of(name, lang, component):
    kit = examined(name, lang)[0]
    pieces = {piece.id: piece for piece in kit.pieces if piece.component == component}
    return [
        (in_language(card.fields, lang), pieces[card.id]) for card in kit.game.components[component].cards
    ]


@every_kit
def test_the_kit_is_whole_and_has_no_warnings(name, lang):
    kit, report = examined(name, lang)
    assert [str(found) for found in report if found.severity != "note"] == []
    assert {part: kit.game.components[part].count for part in COUNTS[name]} == COUNTS[name]


@every_kit
def test_the_contents_page_gives_the_credit(name, lang):
    pdf = pypdfium2.PdfDocument(render_pdf(plan(name, lang).pages[:1]))
    text = letters(pdf[0].get_textpage().get_text_bounded())
    assert CREDITS[name, lang] in text
    assert {"zh": "模型撰写", "en": "model-written"}[lang] in text.replace("\x02", "-")


def rulebook_pages(name, lang, paper, booklet):
    """Return the text of each page in reading order, and that of its lowest two fifths."""
    kit, report = examined(name, lang)[0], Report()
    settings = type(kit.settings).model_validate({"paper": paper, "booklet": booklet})
    book = pipeline.rulebook_of(replace(kit, settings=settings), report)
    assert list(report) == []
    pdf = pypdfium2.PdfDocument(render_pdf(book.pages))
    pages = {}
    for index, side in enumerate(pdf):
        numbers = [index]
        if booklet:
            numbers = sorted([index, 2 * len(pdf) - 1 - index], reverse=index % 2 == 0)
        width, height = side.get_width() / len(numbers), side.get_height()
        text = side.get_textpage()
        for place, number in enumerate(numbers):
            left, right = place * width, (place + 1) * width
            pages[number] = [text.get_text_bounded(left, 0, right, top) for top in (height, 0.4 * height)]
    return [pages[number] for number in sorted(pages)]


@every_kit
@pytest.mark.parametrize("booklet", [False, True])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_rulebook_has_a_cover_and_no_half_empty_page(name, lang, paper, booklet):
    pages = rulebook_pages(name, lang, paper, booklet)
    assert len(pages) == (12 if booklet else 8)
    (cover, _), (first, _) = pages[:2]
    assert {"zh": "规则书", "en": "RULEBOOK"}[lang] in letters(cover)
    assert {"zh": "目录", "en": "Contents"}[lang] in first
    assert name != "archetype3" or "Howard.L." in cover
    # A booklet's back may hold only the running title and its number.
    if booklet and len(letters(pages[-1][0])) < 20:
        pages.pop()
    assert [number for number, (_, lower) in enumerate(pages, 1) if not lower.strip()] == []


@pytest.mark.parametrize("lang", ["zh", "en"])
@pytest.mark.parametrize(
    ("name", "component", "fields"),
    [
        ("archetype3", "known", ["name", "timing", "condition", "effect"]),
        ("archetype3", "aids", ["title", "text"]),
        ("dark-forest", "actions", ["name", "timing", "effect"]),
        ("dark-forest", "identities", ["name", "alias", "text"]),
        ("dark-forest", "aids", ["title", "text"]),
    ],
)
def test_faces_show_their_text_at_8_points_or_more(name, lang, component, fields):
    for card, piece in cards_of(name, lang, component):
        large = letters("".join(run.text for run in runs(piece.front) if run.size >= 8))
        assert [field for field in fields if letters(card.get(field, "")) not in large] == [], piece.id


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_both_sides_of_an_event_name_its_key_card(lang):
    names = {piece.id: letters(card["name"]) for card, piece in cards_of("archetype3", lang, "known")}
    for card, piece in cards_of("archetype3", lang, "events"):
        assert names[card["key"]] in on(piece.front)
        assert names[card["key"]] in on(piece.back)
        assert on(piece.front) != on(piece.back)


@every_kit
def test_no_face_mixes_the_languages_up(name, lang):
    stray = (
        re.compile("[一-鿿]") if lang == "en" else re.compile("(?<!H)[a-z]{5}")
    )  # the designer's name stays
    faces = [face for piece in examined(name, lang)[0].pieces for face in (piece.front, piece.back) if face]
    assert [on(face) for face in set(faces) if stray.search(on(face))] == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("name", "boxes"), [("archetype3", "known_box,event_box"), ("dark-forest", "action_box,setup_box")]
)
def test_the_boxes_fit_both_papers(name, boxes, paper):
    assert plan(name, "zh", [boxes], paper=paper).summary.startswith("2 boxes on 2 sheets")


@pytest.mark.parametrize("name", COUNTS)
def test_low_ink_uses_at_most_half_the_ink(name):
    def ink(**settings):
        pages = rasterise_pages(render_pdf(plan(name, "zh", **settings).pages), 150)
        return sum(255 - ImageStat.Stat(page.convert("L")).mean[0] for page in pages)

    assert ink(low_ink=True) <= ink() / 2


@pytest.mark.parametrize(
    ("name", "decks"),
    [("archetype3", ["known", "events"]), ("dark-forest", [*COUNTS["dark-forest"], "aids"])],
)
def test_backs_that_share_sheets_with_hidden_cards_forgive_a_millimetre_of_drift(name, decks):
    backs = {piece.back for piece in examined(name, "zh")[0].pieces if piece.component in decks}
    pages = [Page(back.size, back.frame) for back in backs]
    for image in rasterise_pages(render_pdf(pages), 127):
        image.paste("white", (5, 5, image.width - 6, image.height - 6))  # all but the outer millimetre
        assert image.convert("L").getextrema() == (255, 255)


def test_the_engine_knows_neither_game():
    words = re.compile("archetype|anomal|portal|dark.forest|civilisation|oracle|原型|黑暗森林", re.IGNORECASE)
    sources = [path for path in (ROOT / "pnpgen").rglob("*.*") if path.is_file() and path.suffix != ".pyc"]
    assert len(sources) > 100
    assert [path.name for path in sources if words.search(path.read_text(encoding="utf-8"))] == []
