"""Sheets for cutting machines: each cut file is laid over the real PDF."""

import random
import re

import numpy as np
import pytest
from PIL import Image

from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import silent
from pnpgen.export.cut_files import staged_cut_files
from pnpgen.graphics.cut_paths import CutPath, cut_svg
from pnpgen.graphics.dxf import cut_dxf
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.shared_edges import without_shared_edges
from tests.impose.cut_files import distances, length, mismatch, read_dxf, read_svg, shape_at
from tests.impose.proofs import behind, deck, printer, proof

WITHIN = 0.1  # millimetres
SIDES = ["single", "duplex", "duplex-short", "fold"]


def written(made, cutter, folder):
    with staged_cut_files(folder / "cut", {"kit": made.plan.cuts}, cutter, Report(), silent) as [paths]:
        pass
    return {path.name: path for path in paths}


def random_kit(seed, papers):
    chance = random.Random(seed)
    pieces = []
    for name in "abc"[: chance.randint(1, 3)]:
        cut = chance.choice(["card", "card", "round", "hex", "square", "board", "standee"])
        low, high = (35, 85) if cut in ("card", "board") else (12, 34)
        size = f"{chance.uniform(low, high):.2f}x{chance.uniform(low, high):.2f}mm"
        pieces += deck(name, chance.randint(1, 7), size, cut=cut, backs=chance.random() < 0.8)
    settings = {"paper": chance.choice(papers), "sides": SIDES[seed % 4], "mix": chance.random() < 0.8}
    settings |= chance.choice([{}, {}, {"gap": "4mm"}, {"bleed": "2mm"}, {"margin": "12mm"}])
    return pieces, settings


def faces_on(pdf, page, pieces, side):
    """The faces on a page, each with its cut. A standee's strip counts once, whatever its back."""
    cuts = {piece.id: piece.front.cut for piece in pieces}
    once = {seen.name: seen for seen in getattr(pdf, side) if seen.page == page}
    found = [(seen, cuts[name]) for name, seen in once.items()]
    return [(seen, cut) for seen, cut in found if side == "fronts" or cut != "standee"]


def lines_of(faces):
    shapes = [shape_at(*face) for face in faces]
    return [[line for shape in shapes for line in shape[part]] for part in (0, 1)]


def worst_mismatch(made, pieces, cutter, folder, scale=(1, 1)):
    """Lay the file that each sheet names over that sheet, as a printer of this scale would print it."""
    pdf, files = made.pdf, written(made, cutter, folder)
    paper = np.array(pdf.size())
    found, named = [], set()
    for page in sorted({seen.page for seen in pdf.fronts}):
        [name] = re.findall("cut-[0-9a-f]{6}", pdf.text(page))
        named.add(name)
        size, *drawn = read_svg(files[f"{name}.svg"].read_bytes())
        faces = faces_on(pdf, page, pieces, "fronts")
        if cutter == "silhouette":
            faces += faces_on(pdf, page, pieces, "backs")
        is_folded = cutter == "laser" and "Frontsandbacks" in pdf.text(page)
        assert np.prod(paper) / np.prod(size) == pytest.approx(2 if is_folded else 1, abs=1e-3)
        printed = [
            [(line - paper / 2) * scale + paper / 2 - (paper - size) for line in lines]
            for lines in lines_of(faces)
        ]
        found += map(mismatch, drawn, printed)
        if cutter == "silhouette":
            cuts, folds = read_dxf(files[f"{name}.dxf"].read_bytes(), paper[1])
            found += map(mismatch, (cuts, folds), printed)
            points = np.concatenate(cuts)
            assert len(cuts) == len(faces)
            assert points.min(axis=0) + points.max(axis=0) == pytest.approx(paper, abs=0.05)
    assert named == {path.stem for path in files.values()}
    return max(found)


def assert_backs_meet_fronts(pdf, pieces, sides):
    fronts = {seen.name: seen for seen in pdf.fronts}
    backed = {piece.id for piece in pieces if piece.back and piece.front.cut != "standee"}
    backs = [seen for seen in pdf.backs if seen.name in backed]
    assert len(backs) == (0 if sides == "single" else len(backed))
    for back in backs:
        front = fronts[back.name]
        if sides == "fold":
            sums = np.add(front.box.centre, back.box.centre) - pdf.size()
            differences = np.subtract(front.box.centre, back.box.centre)
            assert back.page == front.page
            assert min(abs(sums[axis]) + abs(differences[1 - axis]) for axis in (0, 1)) < 0.01
        else:
            assert behind(pdf, back, sides) == (front.page, pytest.approx(front.corners, abs=0.01))


@pytest.mark.parametrize("cutter", ["silhouette", "laser"])
@pytest.mark.parametrize("seed", [*range(12), 25, 30, 35])
def test_each_cut_file_lies_on_its_sheet(seed, cutter, tmp_path):
    pieces, settings = random_kit(seed, ["a4", "letter", "a3", "legal", "310x250mm"])
    made = proof(pieces, cutter=cutter, **settings)
    assert {seen.name for seen in made.pdf.fronts} == {piece.id for piece in pieces}
    assert worst_mismatch(made, pieces, cutter, tmp_path) < WITHIN
    assert_backs_meet_fronts(made.pdf, pieces, settings["sides"])


@pytest.mark.parametrize("cutter", ["silhouette", "laser"])
def test_cuts_are_true_on_the_paper_of_a_measured_printer(cutter, tmp_path):
    pieces = deck("a", 8)
    measured = printer(scale=[99, 101.5], offset={"duplex": [1.5, -2]})
    made = proof(pieces, cutter=cutter, paper="letter", printer=measured)
    assert (made.plan.sheets, made.pdf.size()) == (1, pytest.approx((215.9, 279.4), abs=0.01))
    assert worst_mismatch(made, pieces, cutter, tmp_path, scale=(0.99, 1.015)) < WITHIN
    assert worst_mismatch(made, pieces, cutter, tmp_path) > WITHIN


@pytest.mark.parametrize(
    ("target", "fault"),
    [
        ("pnpgen.graphics.pieces.CARD_CORNER", 3.4 * MM),
        ("pnpgen.graphics.dxf._bulge", lambda *points: 0.0),
        ("pnpgen.graphics.cut_paths._number", lambda n: f"{n + 0.15 * (n % 1 > 0.01):.3f}"),
        ("pnpgen.graphics.cut_paths.CutPath.fold_outline", ()),
    ],
    ids=["wider corners", "no arcs", "0.15 mm aside", "no folds"],
)
def test_the_overlay_notices_a_fault(target, fault, monkeypatch, tmp_path):
    pieces = deck("a", 2) + deck("b", 1, "20x30mm", cut="standee")
    monkeypatch.setattr(target, fault)
    made = proof(pieces, cutter="silhouette")
    assert worst_mismatch(made, pieces, "silhouette", tmp_path) > WITHIN


def sampled(image, points, size):
    """The values of an image at points in millimetres, between its pixels."""
    pixels = np.pad(np.asarray(image), 8)
    x, y = (points * image.size / size - 0.5 + 8).T
    (across, left), (down, top) = np.modf(x), np.modf(y)
    return sum(
        pixels[top.astype(int) + j, left.astype(int) + i]
        * (across if i else 1 - across)
        * (down if j else 1 - down)
        for i in (0, 1)
        for j in (0, 1)
    )


def either_side(line, distance):
    """Points this far to the left and to the right of a line, away from its sharp corners."""
    line = line[np.append(True, np.linalg.norm(np.diff(line, axis=0), axis=1) > 1e-6)]
    steps = np.diff(line, axis=0)
    normals = steps[:, ::-1] * (1, -1) / np.linalg.norm(steps, axis=1)[:, None]
    middles = line[:-1] + steps / 2
    return middles + distance * normals, middles - distance * normals


@pytest.mark.parametrize(
    ("cutter", "cut"), [("silhouette", "round"), ("silhouette", "hex"), ("laser", "board")]
)
def test_with_no_bleed_a_cut_follows_the_edge_of_the_rendered_ink(cutter, cut):
    made = proof(
        deck("a", 5, "31.3x26.7mm", cut=cut), cutter=cutter, paper="a5", bleed="0", gap="2mm", marks="none"
    )
    [sheet] = made.plan.cuts
    size, lines, _ = read_svg(cut_svg(sheet.size, sheet.paths))
    if cutter == "silhouette":
        lines, _ = read_dxf(cut_dxf(sheet.size, sheet.paths), size[1])
    picture = made.pdf.picture(0, 20)

    def follows(line):
        left, right = (sampled(picture, at, np.array(size)) < 140 for at in either_side(line, WITHIN))
        return (left != right).all()

    assert [follows(line) for line in lines] == [True] * 5
    assert not any(follows(line + 2 * WITHIN) for line in lines)


@pytest.mark.parametrize("seed", range(4))
def test_a_cricuts_pictures_are_clear_outside_each_piece(seed, tmp_path):
    pieces, settings = random_kit(seed + 4, ["a4", "letter"])
    made = proof(pieces, cutter="cricut", **settings)
    pdf, files = made.pdf, written(made, "cricut", tmp_path)
    area = {"a4": (182.88, 269.75), "letter": (188.98, 252.48)}[settings["paper"]]
    pages = sorted({seen.page for seen in pdf.fronts + pdf.backs})
    for page, (name, path) in zip(pages, files.items(), strict=True):
        faces = faces_on(pdf, page, pieces, "fronts") + faces_on(pdf, page, pieces, "backs")
        outlines, _ = lines_of(faces)
        points = np.concatenate(outlines)
        corner, size = points.min(axis=0), np.ptp(points, axis=0)
        image = Image.open(path)
        on_paper = np.array(image.size) * 25.4 / 300
        assert f"Sheet{int(name.split('-')[1])}of" in pdf.text(page)
        assert float(name.split("-")[3].removesuffix("mm.png")) == pytest.approx(size[0], abs=0.06)
        assert on_paper == pytest.approx(size, abs=0.05)
        assert (size < area).all()
        alpha = image.getchannel("A")
        for index, line in enumerate(outlines):
            left, right = (sampled(alpha, at - corner, size) > 127 for at in either_side(line, WITHIN))
            assert (left != right).all()
            others = outlines[:index] + outlines[index + 1 :]
            assert not others or distances(line, others).min() == 1
        for seen, _ in faces:  # each face's triangle has a colour of its own
            inside = np.average(seen[2:], axis=0)[None]
            in_pdf = sampled(pdf.picture(page, 2), inside, np.array(pdf.size()))
            at = tuple(((inside - corner) * image.size / size)[0])
            assert image.crop((*at, at[0] + 1, at[1] + 1)).convert("L").getpixel((0, 0)) == pytest.approx(
                in_pdf[0], abs=2
            )
    assert_backs_meet_fronts(pdf, pieces, settings["sides"])
    assert ("loose-backs" in made.codes) == any(re.search("-(back|both)-", name) for name in files)


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_a_silhouette_sheet_has_eight_poker_cards_with_bleed_and_its_marks(paper, size):
    made = proof(deck("a", 16), cutter="silhouette", paper=paper)
    pdf = made.pdf
    assert (made.plan.sheets, len(made.plan.cuts), pdf.size()) == (2, 1, pytest.approx(size, abs=0.01))
    assert f"2 sheets of {paper.title()}," in made.plan.summary
    assert "Type1,length5mm,thickness1mm,inset10mm" in pdf.text(0)
    picture = pdf.picture(0)
    for seen in pdf.fronts[:8]:
        assert (sampled(picture, np.array(seen.box.grown(0.5).corners()), np.array(size)) < 60).all()
    reach = 150 + {"a4": 38, "letter": 26}[paper]  # in tenths of a millimetre: the square ends at 150
    assert (np.asarray(picture)[:reach, :reach] < 128).sum() < 52**2


@pytest.mark.parametrize("seed", range(6))
def test_a_silhouettes_marks_have_blank_paper_round_them(seed):
    _, settings = random_kit(seed, ["a4", "letter", "a5"])
    pieces = deck("a", 1, "14mm", cut="square", copies=300) if seed % 2 else deck("a", 1, "mini", copies=30)
    made = proof(pieces, cutter="silhouette", **settings)
    made.plan.pages[1:] = []
    inset = 125 if "margin" in settings else 100  # in tenths of a millimetre, like the pixels
    assert f"inset{inset / 10:g}mm" in made.pdf.text(0)
    dark = np.asarray(made.pdf.picture(0)) < 128
    square, arms = np.zeros((2, inset + 73, inset + 73), dtype=bool)
    square[inset : inset + 50, inset : inset + 50] = True
    arms[inset - 5 : inset + 50, inset - 5 : inset + 5] = True
    arms |= arms.T
    for corner, mark in ((dark, square), (dark[:, ::-1], arms), (dark[::-1], arms)):
        wrong = corner[: inset + 73, : inset + 73] != mark
        assert not (wrong[1:, 1:] & wrong[:-1, :-1] & wrong[1:, :-1]).any()  # an edge may be one pixel out


def test_a_laser_has_the_usual_sheets_and_cuts_a_shared_edge_once():
    pieces = deck("a", 9)
    made = proof(pieces, cutter="laser")
    assert made.pdf.fronts == proof(pieces).pdf.fronts
    [sheet] = made.plan.cuts
    _, cuts, _ = read_svg(cut_svg(sheet.size, sheet.paths))
    assert length(cuts) == pytest.approx(12 * (63.5 - 6) + 12 * (88.9 - 6) + 9 * 6 * np.pi, abs=0.1)


def test_an_edge_that_is_partly_shared_is_cut_once():
    boxes = [Box(0, 10, 10, 10), Box(0, 25, 10, 10), Box(10, 0, 10, 30)]
    paths = [CutPath(rectangle(Box(*(MM * n for n in box)))) for box in boxes]
    whole, once = (read_svg(cut_svg(Size(99, 99), some))[1] for some in (paths, without_shared_edges(paths)))
    assert mismatch(whole, once) < 0.001
    assert length(once) == pytest.approx(40 + 40 + 80 - 10 - 5)


def test_a_cards_dxf_has_four_sides_and_four_quarter_circles():
    [card] = deck("a", 1)
    tags = cut_dxf(card.front.size, [card.front.cut_path]).decode().split("LWPOLYLINE")[1]
    assert re.findall(r"^ 42\n(.*)", tags, re.MULTILINE) == ["0.00000", "-0.41421"] * 4


@pytest.mark.parametrize("cutter", ["silhouette", "cricut"])
def test_what_is_too_large_for_the_machine_is_printed_to_cut_by_hand(cutter):
    large = deck("aid", 1, "192x265mm", backs=False) + deck("map", 1, "300x200mm", cut="board", backs=False)
    made = proof(deck("a", 2, backs=False) + large, cutter=cutter, contents=True)
    assert [(found.severity, found.code) for found in made.report] == [("note", "cut-by-hand")]
    assert next(iter(made.report)).message.endswith("aid, map")
    assert ["Cutbyhand" in made.pdf.text(page) for page in (1, 2, 3, 4)] == [False, True, True, True]
    assert "(2–4)arecutbyhand" in made.pdf.text(0)
    assert [len(sheet.paths) for sheet in made.plan.cuts] == [2]
    assert "; 3 sheets to cut by hand" in made.plan.summary
    assert [found.severity for found in proof(large, cutter=cutter).report] == ["warning"]


@pytest.mark.parametrize("cutter", ["silhouette", "laser"])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_shortest_label_still_names_its_cut_file(cutter, lang):
    made = proof(
        deck("a", 1, "30mm", copies=150), cutter=cutter, paper="102x130mm", lang=lang, sides="single"
    )
    assert made.plan.cuts[-1].name in made.pdf.text(-1)


@pytest.mark.parametrize(
    ("settings", "severity"),
    [
        ({"cutter": "cricut", "paper": "a3"}, "error"),
        ({"cutter": "cricut", "bleed": "2mm"}, "warning"),
        ({"cutter": "cricut", "gap": "0"}, "warning"),
        ({"cutter": "silhouette", "marks": "lines"}, "warning"),
    ],
)
def test_a_setting_that_the_machine_cannot_follow_is_reported(settings, severity):
    made = proof(deck("a", 1, backs=False), **settings)
    assert [(found.severity, found.code) for found in made.report] == [(severity, "cutter")]


def test_a_cricuts_summary_counts_pictures_and_a_printer_is_noted():
    pieces = deck("a", 9) + deck("aid", 1, "192x265mm", backs=False)
    made = proof(pieces, cutter="cricut", paper="a4", printer=printer(offset={"duplex": [0.5, 0]}))
    assert made.plan.summary == (
        "10 cards on 4 pictures for a Cricut to print on A4, with the backs cut apart from their fronts; "
        "1 sheet to cut by hand, from the PDF"
    )
    assert any(found.code == "printer" and "only to the PDF" in found.message for found in made.report)
