"""What holds for any pieces on any paper, measured on the PDF."""

from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from pnpgen.graphics.geometry import Box, extent, transformed
from pnpgen.graphics.units import MM
from tests.impose.proofs import behind, deck, proof

sizes = st.sampled_from(["poker", "mini", "tarot", "square"]) | st.builds(
    "{}x{}mm".format, st.integers(15, 95), st.integers(15, 95)
)
decks = st.tuples(st.integers(1, 14), sizes, st.sampled_from(["card", "card", "round", "hex"]), st.booleans())
kits = st.lists(decks, min_size=1, max_size=4).map(
    lambda found: [
        piece
        for name, (cards, size, cut, backs) in zip("abcd", found, strict=False)
        for piece in deck(name, cards, size, cut=cut, backs=backs)
    ]
)
choices = st.fixed_dictionaries(
    {
        "paper": st.sampled_from(["a4", "letter", "legal", "a3", "297x210mm", "260mm"]),
        "sides": st.sampled_from(["duplex", "duplex-short", "fold"]),
        "margin": st.sampled_from(["6.35mm", "0", "11mm"]),
        "gap": st.sampled_from([None, None, "0", "3mm"]),
        "bleed": st.sampled_from([None, None, "0", "3mm"]),
        "marks": st.sampled_from(["corners", "lines"]),
        "tokens_apart": st.booleans(),
    }
)


def apart(one, other):
    return max(one.x - other.right, other.x - one.right, one.y - other.bottom, other.y - one.bottom)


def cuts_apart(boxes):
    """Whether straight cuts from edge to edge can separate every box from the rest."""
    for start, end in (("x", "right"), ("y", "bottom")):
        for at in {getattr(box, end) for box in boxes}:
            before = [box for box in boxes if getattr(box, end) < at + 0.01]
            after = [box for box in boxes if getattr(box, start) > at - 0.01]
            if before and after and len(before) + len(after) == len(boxes):
                return cuts_apart(before) and cuts_apart(after)
    return len(boxes) <= 1


def test_the_cut_check_refuses_a_pinwheel():
    assert not cuts_apart([Box(0, 0, 2, 1), Box(2, 0, 1, 2), Box(1, 2, 2, 1), Box(0, 1, 1, 2)])


@given(kits, choices)
def test_every_piece_prints_once_true_to_size_with_its_back_behind_it(kit, settings):
    pdf = proof(kit, **settings).pdf
    fronts = {face.name: face for face in pdf.fronts}
    assert Counter(face.name for face in pdf.fronts) == Counter(piece.id for piece in kit)
    assert Counter(face.name for face in pdf.backs) == Counter(piece.id for piece in kit if piece.back)
    for piece in kit:
        assert sorted(fronts[piece.id].box[2:]) == approx(sorted(n / MM for n in piece.front.size), abs=0.01)
    for back in pdf.backs:
        page, corners = behind(pdf, back, settings["sides"])
        assert (page, corners) == (fronts[back.name].page, approx(fronts[back.name].corners, abs=0.01))
    for name in "abcd":
        numbers = [int(face.name[1:]) for face in pdf.fronts if face.name[0] == name]
        assert numbers == sorted(numbers)
    gap = float((settings["gap"] or "0").removesuffix("mm"))
    for page in range(len(pdf.pages)):
        boxes = [face.box for face in pdf.fronts if face.page == page]
        assert all(apart(*pair) > gap - 0.01 for pair in combinations(boxes, 2))
        assert cuts_apart(boxes)
        boxes += [face.box for face in pdf.backs if face.page == page]
        marks = [Box(x0, y0, x1 - x0, y1 - y0) for x0, y0, x1, y1 in pdf.lines(page, 0.35)]
        assert all(apart(mark, box) > -0.01 for mark in marks for box in boxes)


@given(kits, choices)
def test_bleed_covers_no_other_piece_and_keeps_inside_the_margin(kit, settings):
    faces = {face.frame: face for piece in kit for face in (piece.front, piece.back) if face}
    margin = float(settings["margin"].removesuffix("mm")) * MM
    for page in proof(kit, **settings).plan.pages:
        placed = [item for item in page.frame.items if getattr(item, "clip", None) and item.items[0] in faces]
        clips = [extent(transformed(item.clip, item.transform)) for item in placed]
        trims = [item.transform.box(Box(0, 0, *faces[item.items[0]].size)) for item in placed]
        for clip, own in zip(clips, trims, strict=True):
            assert (
                min(own.x - clip.x, own.y - clip.y, clip.right - own.right, clip.bottom - own.bottom) > -0.01
            )
            assert all(apart(clip, trim) > -0.01 for trim in trims if trim is not own)
            width, height = page.size
            assert min(clip.x, clip.y, width - clip.right, height - clip.bottom) > margin - 0.01


@given(kits, choices)
def test_mixing_never_costs_a_sheet(kit, settings):
    assert proof(kit, **settings).plan.sheets <= proof(kit, mix=False, **settings).plan.sheets
