"""Bleed, cut marks, labels and rulers, as they print."""

import io

import pikepdf
import pytest
from pytest import approx

from pnpgen.core.values import Translated
from pnpgen.graphics.frames import WHITE, Frame, Shape
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.pieces import MAX_BLEED, Face, Piece
from tests.impose.proofs import deck, game_of, proof, squeezed

CUT, RULER = 0.35, 0.3  # line widths in points


def grey(picture, x, y):
    return picture.getpixel((int(x * 10), int(y * 10)))


def bleeds(picture, box):
    """How far dark colour reaches past the middle of the left, top, right and bottom sides."""
    x, y = box.x + box.width / 2, box.y + box.height / 2
    rays = (box.x, y, -1, 0), (x, box.y, 0, -1), (box.right, y, 1, 0), (x, box.bottom, 0, 1)
    return [
        next(
            n / 10
            for n in range(150)
            if grey(picture, x + dx * (n + 0.5) / 10, y + dy * (n + 0.5) / 10) > 128
        )
        for x, y, dx, dy in rays
    ]


def blank(component, like):
    """A piece that is white right through its bleed."""
    size = like.front.size
    face = Face(size, "card", Frame((Shape(rectangle(Box(0, 0, *size).grown(MAX_BLEED)), WHITE),)))
    return Piece(component, component, 1, face, face)


@pytest.mark.parametrize(("bleed", "reach"), [("0", 0), ("3mm", 3), (None, 2)])
def test_bleed_does_not_change_the_trim(bleed, reach):
    pdf = proof(deck("c", 1), bleed=bleed, marks="none").pdf
    for face in (*pdf.fronts, *pdf.backs):
        assert face.box[2:] == approx((63.5, 88.9), abs=0.01)
        assert bleeds(pdf.picture(face.page), face.box) == approx([reach] * 4, abs=0.15)


@pytest.mark.parametrize(
    ("settings", "gap"),
    [({}, 0), ({"gap": "3mm"}, 3), ({"bleed": "3mm"}, 6), ({"bleed": "3mm", "gap": "1mm"}, 1)],
)
def test_the_gap_between_cards(settings, gap):
    first, second = proof(deck("c", 2), **settings).pdf.fronts
    assert second.box.x - first.box.right == approx(gap, abs=0.01)


@pytest.mark.parametrize("size", ["poker", "88.9x63.5mm"])
@pytest.mark.parametrize("sides", ["duplex", "duplex-short"])
def test_a_card_bleeds_outwards_and_never_over_a_neighbour(size, sides):
    [dark] = deck("c", 1, size)
    pdf = proof([dark, *[blank("white", dark)] * 8], marks="none", sides=sides).pdf
    assert bleeds(pdf.picture(0), pdf.fronts[0].box) == approx([2, 2, 0, 0], abs=0.15)
    outwards = [0, 2, 2, 0] if sides == "duplex" else [2, 0, 0, 2]
    assert bleeds(pdf.picture(1), pdf.backs[0].box) == approx(outwards, abs=0.15)


@pytest.mark.parametrize(
    "settings",
    [
        {"paper": "letter"},
        {"paper": "letter", "marks": "lines", "sides": "duplex-short"},
        {"paper": "a4", "bleed": "10mm", "marks": "outlines"},
        {"paper": "a5", "sides": "fold"},
        {"paper": "a4", "margin": "15mm"},
    ],
)
def test_all_ink_stays_inside_the_margin(settings):
    pdf = proof(deck("c", 9) + deck("t", 9, "20mm", cut="hex"), contents=True, **settings).pdf
    margin = 15 if "margin" in settings else 6.35
    width, height = pdf.size()
    for page in range(len(pdf.pages)):
        ink = pdf.ink(page)
        assert min(ink.x, ink.y, width - ink.right, height - ink.bottom) > margin - 0.11


@pytest.mark.parametrize("paper", ["a4", "letter", "legal"])
@pytest.mark.parametrize("gap", ["0", "2mm", "5mm"])
def test_every_edge_is_marked_at_both_ends_and_no_mark_crosses_a_card(paper, gap):
    pdf = proof(deck("c", 11, backs=False), paper=paper, gap=gap).pdf
    marks = pdf.lines(0, CUT)
    for box in (face.box for face in pdf.fronts if face.page == 0):
        for x, y in box.corners():
            near = [m for m in marks if m[0] - 0.7 < x < m[2] + 0.7 and m[1] - 0.7 < y < m[3] + 0.7]
            assert any((x0, x1) == approx((x, x), abs=0.01) for x0, _, x1, _ in near)
            assert any((y0, y1) == approx((y, y), abs=0.01) for _, y0, _, y1 in near)
        inside = box.grown(-0.02)
        assert not [
            m
            for m in marks
            if m[2] > inside.x and m[0] < inside.right and m[3] > inside.y and m[1] < inside.bottom
        ]


def test_marks_show_on_dark_cards_but_never_lie_on_a_back():
    pdf = proof(deck("c", 9), paper="letter").pdf
    x, y = pdf.fronts[0].box.right, pdf.fronts[0].box.y
    assert (
        pdf.picture(0, 20).crop([int(20 * n) for n in (x - 1, y + 0.3, x + 1, y + 1)]).getextrema()[1] > 200
    )
    back = pdf.picture(1)
    block = Box.around(corner for face in pdf.backs for corner in face.box.corners()).grown(-0.2)
    assert (
        back.crop([int(10 * n) for n in (block.x, block.y, block.right, block.bottom)]).getextrema()[1] < 100
    )
    assert len(pdf.lines(1, CUT)) == 8


@pytest.mark.parametrize(("marks", "length"), [("none", 0), ("outlines", 4 * 3 * (63.5 + 88.9))])
def test_outlines_and_no_marks(marks, length):
    pdf = proof(deck("c", 9), marks=marks).pdf
    assert sum(x1 - x0 + y1 - y0 for x0, y0, x1, y1 in pdf.lines(0, CUT)) == approx(length, abs=0.1)
    assert pdf.lines(1, CUT) == []


def test_full_lines_run_from_margin_to_margin():
    pdf = proof(deck("c", 9), marks="lines").pdf
    cut = [
        line for line in pdf.lines(0, CUT) if line[1] == line[3] == approx(pdf.fronts[0].box.bottom, abs=0.01)
    ]
    assert sum(x1 - x0 for x0, _, x1, _ in cut) == approx(210 - 2 * 6.35, abs=0.01)


@pytest.mark.parametrize(("cut", "corners"), [("round", 4), ("square", 4), ("hex", 6)])
def test_tokens_have_bleed_and_an_outline_on_the_front_only(cut, corners):
    pdf = proof(deck("t", 1, "20mm", cut=cut)).pdf
    outlines = [[path for path in page.curves + page.rects if not path["fill"]] for page in pdf.pages]
    assert outlines[1] == []
    outline, box = outlines[0][-1], pdf.fronts[0].box
    assert [outline[key] * 25.4 / 72 for key in ("x0", "top", "width", "height")] == approx(box, abs=0.01)
    assert len(set(outline["pts"])) == corners
    assert any(step[0] == "c" for step in outline["path"]) == (cut == "round")
    assert bleeds(pdf.picture(1), pdf.backs[0].box) == approx([1.5] * 4, abs=0.3)


def test_a_box_gets_no_marks_but_its_own():
    pdf = proof(deck("box", 1, "180x150mm", cut="box", backs=False), bleed="0").pdf
    assert pdf.lines(0, CUT) == []
    assert min(bleeds(pdf.picture(0), pdf.fronts[0].box)) > 0.4


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_every_page_has_a_true_ruler_and_a_label_clear_of_the_cards(paper):
    pdf = proof(deck("heroes", 9) + deck("maps", 1), paper=paper).pdf
    total = len(pdf.pages) // 2
    for page in range(2 * total):
        assert max(x1 - x0 + y1 - y0 for x0, y0, x1, y1 in pdf.lines(page, RULER)) == approx(50, abs=0.01)
        assert f"Sheet{page // 2 + 1}of{total}|{'Back' if page % 2 else 'Front'}|Skyport|" in pdf.text(page)
        for face in (face for face in pdf.fronts + pdf.backs if face.page == page):
            assert face.name.rstrip("0123456789").title() in pdf.text(page)
            x, y, right, bottom = (n * 72 / 25.4 for n in (*face.box[:2], face.box.right, face.box.bottom))
            assert pdf.pages[page].crop((x, y, right, bottom)).chars == []


@pytest.mark.parametrize(
    ("lang", "label"),
    [
        ("zh", "第 1 张，共 1 张 | 正面 | 天港"),
        ("zh-TW", "正面"),
        ("fr", "Sheet 1 of 1 | Front | Port du ciel"),
    ],
)
def test_labels_are_in_the_builds_language(lang, label):
    cards = deck("c", 1)
    game = game_of(cards, title=Translated({"en": "Skyport", "zh": "天港", "fr": "Port du ciel"}))
    assert squeezed(label) in proof(cards, game=game, lang=lang).pdf.text(0)


def test_a_long_title_is_cut_short_before_the_ruler():
    cards = deck("c", 1, backs=False)
    pdf = proof(cards, game=game_of(cards, title="Long " * 80)).pdf
    [ellipsis] = [char for char in pdf.pages[0].chars if char["text"] == "…"]
    assert ellipsis["x1"] * 25.4 / 72 < min(line[0] for line in pdf.lines(0, RULER)) - 10


def test_bookmarks_lead_to_each_components_first_front():
    made = proof(deck("a", 10) + deck("b", 9) + deck("c", 1), contents=True, sides="duplex-short")
    with pikepdf.open(io.BytesIO(made.pdf.data)) as pdf, pdf.open_outline() as outline:
        found = [(item.title, pikepdf.Page(item.destination[0]).index) for item in outline.root]
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
    assert found == [("Contents", 0), ("A", 2), ("B", 4), ("C", 6)]


def test_marks_and_rulers_are_stored_once():
    def drawings(copies):
        with pikepdf.open(io.BytesIO(proof(deck("c", 1, copies=copies)).pdf.data)) as pdf:
            forms = sum(
                isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Form" for item in pdf.objects
            )
            return forms, max(page.Contents.read_bytes().count(b" m ") for page in pdf.pages)

    forms, paths_on_a_page = drawings(180)
    assert forms == drawings(18)[0]
    assert paths_on_a_page <= 9 * 3  # each card's clip, wash and triangle
