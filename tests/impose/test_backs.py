"""Each back lies behind its own front, however the sheet is flipped or folded."""

import pytest
from pytest import approx

from pnpgen.graphics.pieces import Piece
from pnpgen.pdf.document import render_pdf
from tests.impose.proofs import Pdf, behind, deck, printer, proof, squeezed

PORTRAIT, LANDSCAPE = "210x297mm", "297x210mm"


def assert_backed(pdf, sides, names):
    fronts = {front.name: front for front in pdf.fronts}
    assert sorted(back.name for back in pdf.backs) == sorted(names)
    for back in pdf.backs:
        page, corners = behind(pdf, back, sides)
        assert page == fronts[back.name].page
        assert corners == approx(fronts[back.name].corners, abs=0.01)


def heading(face):
    """Which way the top of a face points on its page."""
    (x0, y0), (x1, y1) = face.bottom_left, face.top_left
    return ("up" if y1 < y0 else "down") if abs(x1 - x0) < 0.01 else ("left" if x1 < x0 else "right")


def test_the_back_row_reads_backwards():
    pdf = proof(deck("c", 3)).pdf
    assert [face.name for face in sorted(pdf.fronts, key=lambda face: face.box.x)] == ["c0", "c1", "c2"]
    assert [face.name for face in sorted(pdf.backs, key=lambda face: face.box.x)] == ["c2", "c1", "c0"]


@pytest.mark.parametrize("sides", ["duplex", "duplex-short", "fold"])
def test_one_back_among_cards_without(sides):
    assert_backed(proof(deck("bare", 4, backs=False) + deck("c", 1), sides=sides).pdf, sides, ["c0"])


def test_backs_mirror_about_the_page_when_the_margins_are_uneven():
    pdf = proof(deck("c", 11), paper="letter").pdf
    left, right = pdf.fronts[0].box.x, 215.9 - pdf.fronts[2].box.right
    assert abs(left - right) > 2
    assert [face.page for face in pdf.backs[-2:]] == [3, 3]
    assert pdf.backs[-2].box.right == approx(215.9 - left, abs=0.01)
    assert_backed(pdf, "duplex", [f"c{n}" for n in range(11)])


@pytest.mark.parametrize(
    ("paper", "sides", "size", "front", "back"),
    [
        (PORTRAIT, "duplex", "poker", "up", "up"),
        (PORTRAIT, "duplex-short", "poker", "up", "down"),
        (LANDSCAPE, "duplex", "88.9x63.5mm", "up", "down"),
        (LANDSCAPE, "duplex-short", "88.9x63.5mm", "up", "up"),
        (PORTRAIT, "duplex", "88.9x63.5mm", "left", "right"),
        (PORTRAIT, "duplex-short", "88.9x63.5mm", "left", "left"),
        (LANDSCAPE, "duplex", "poker", "left", "left"),
        (LANDSCAPE, "duplex-short", "poker", "left", "right"),
        (PORTRAIT, "fold", "88.9x63.5mm", "up", "up"),
        (PORTRAIT, "fold", "poker", "left", "right"),
        (PORTRAIT, "fold", "190x32mm", "up", "down"),
        (PORTRAIT, "fold", "32x190mm", "left", "left"),
        (LANDSCAPE, "fold", "poker", "up", "up"),
        (LANDSCAPE, "fold", "270x24mm", "up", "down"),
    ],
)
def test_both_arrows_point_the_same_way_once_cut_out(paper, sides, size, front, back):
    cards = deck("c", 4 if sides == "fold" else 9, size)
    made = proof(cards, paper=paper, sides=sides)
    assert made.plan.sheets == 1
    assert {heading(face) for face in made.pdf.fronts} == {front}
    assert {heading(face) for face in made.pdf.backs} == {back}
    assert_backed(made.pdf, sides, [card.id for card in cards])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_sheet_folds_edge_to_edge_and_holds_four_poker_cards(paper):
    made = proof(deck("c", 8), paper=paper, sides="fold")
    [(x0, _, x1, _)] = made.pdf.lines(0, 0.5)
    assert (x0, x1) == approx((made.pdf.size()[0] / 2,) * 2, abs=0.01)
    assert (len(made.pdf.pages), made.plan.duplex) == (2, None)


def test_pieces_without_backs_are_not_folded():
    made = proof(
        deck("c", 4) + deck("bare", 9, backs=False) + deck("map", 1, "190x260mm", backs=False), sides="fold"
    )
    assert [len(made.pdf.lines(page, 0.5)) for page in range(len(made.pdf.pages))] == [1, 0, 0]


def test_a_sheet_without_backs_keeps_the_later_ones_paired():
    pdf = proof(deck("bare", 9, backs=False) + deck("c", 1)).pdf
    assert "Back,leftblank" in pdf.text(1)
    assert [(face.name, face.page) for face in pdf.backs] == [("c0", 3)]


@pytest.mark.parametrize("paper", [PORTRAIT, LANDSCAPE])
@pytest.mark.parametrize("sides", ["duplex", "duplex-short"])
def test_an_offset_moves_only_the_backs_and_by_that_much_on_the_paper(paper, sides):
    true = proof(deck("c", 10), paper=PORTRAIT, sides=sides).pdf
    moved = proof(deck("c", 10), paper=paper, sides=sides, printer=printer(offset={sides: (3, -1)})).pdf
    assert moved.size() == approx((210, 297), abs=0.01)
    assert moved.fronts == true.fronts
    assert len(moved.backs) == 10
    for before, after in zip(true.backs, moved.backs, strict=True):
        assert [b - a for a, b in zip(before.corners, after.corners, strict=True)] == approx(
            [3, -1] * 3, abs=0.01
        )


def test_an_offset_leaves_a_fold_alone():
    moved = proof(deck("c", 2), sides="fold", printer=printer(offset={"duplex": (3, -1)}))
    assert_backed(moved.pdf, "fold", ["c0", "c1"])
    assert moved.codes == []


def test_an_offset_for_the_other_flip_is_not_used():
    made = proof(deck("c", 2), sides="duplex-short", printer=printer(offset={"duplex": (3, -1)}))
    assert made.codes == ["printer-not-calibrated"]
    assert_backed(made.pdf, "duplex-short", ["c0", "c1"])


def test_an_offset_never_crops_a_card():
    made = proof(deck("c", 9), paper="letter", printer=printer(offset={"duplex": (0, 7)}))
    assert (made.plan, made.codes) == (None, ["off-the-paper"])


@pytest.mark.parametrize("contents", [False, True])
def test_separate_files_pair_page_for_page(contents):
    plan = proof(deck("bare", 9, backs=False) + deck("c", 10), split="true", contents=contents).plan
    fronts, backs = Pdf(render_pdf(plan.fronts)), Pdf(render_pdf(plan.backs))
    assert len(fronts.pages) == len(backs.pages) == plan.sheets == 3 + contents
    on_page = {face.name: face.page for face in fronts.fronts if face.name.startswith("c")}
    assert {face.name: face.page for face in backs.backs} == on_page
    assert backs.fronts == []
    assert not contents or squeezed("then print the backs") in fronts.text(0)


def test_a_game_without_backs_prints_on_one_side():
    made = proof(deck("c", 10, backs=False), sides="duplex", split="true")
    assert (len(made.pdf.pages), made.plan.duplex, made.plan.backs) == (2, None, [])
    assert made.codes == ["nothing-to-split"]


def test_single_sided_printing_says_which_backs_it_leaves_out():
    shared = deck("hidden", 2)
    shared[1] = Piece("hidden", "hidden1", 1, shared[1].front, shared[0].back)
    twins = [Piece("chip", card.id, 1, card.front, card.front) for card in deck("chip", 2)]
    made = proof(deck("events", 2) + shared + twins, sides="single")
    warning, note = made.report
    assert (warning.severity, warning.code, warning.line) == ("warning", "backs-not-printed", 10)
    assert "events" in warning.message
    assert (note.severity, note.message.endswith("hidden, chip")) == ("note", True)
    assert (len(made.pdf.pages), len(made.pdf.fronts)) == (1, 6)
