"""The cut files of `build --cutter`: where they go, and when they are replaced."""

import re

import numpy as np
import pytest

import pnpgen
from pnpgen.graphics.units import MM
from tests.impose.cut_files import distances, mismatch, read_dxf, read_svg, traced
from tests.impose.proofs import Pdf

GAME = """
title: Skyport
print: {contents: false}
components:
  routes:
    cards: [{id: wind, title: Wind, count: 8}, {id: storm, title: Storm, count: 2}]
  tuck: {box: {holds: [routes]}, extra: true}
editions:
  whole: {components: [routes, tuck]}
  demo: {where: {title: Wind}}
"""


@pytest.fixture
def out(project):
    project.write("cards/skyport/game.yaml", GAME)
    return project.folder / "out/skyport"


def names(folder):
    return {path.stem for path in folder.glob("[!.]*")}


def named_in(*pdfs):
    texts = (
        pdf.text(page) for path in pdfs for pdf in [Pdf(path.read_bytes())] for page in range(len(pdf.pages))
    )
    return set(re.findall("cut-[0-9a-f]{6}", " ".join(texts)))


def test_a_box_is_scored_along_its_printed_folds_which_end_on_its_cut(project, out):
    project.run("build", "skyport", "--only", "tuck", "--cutter", "silhouette", "--low-ink")
    page = Pdf((out / "skyport.pdf").read_bytes()).pages[0]

    def printed(shapes):
        paths = (shape["path"] for shape in shapes)
        return traced((verb, [(x / MM, y / MM) for x, y in xy]) for path in paths for verb, *xy in path)

    dashed = [line for line in page.lines if line["dash"] and line["dash"][0]]
    folds = printed({str(line["path"]): line for line in dashed}.values())
    [dxf], [svg] = (out.glob(f"cut/*.{ending}") for ending in ("dxf", "svg"))
    assert len(folds) == 8
    for cuts, scores in (read_dxf(dxf.read_bytes(), 210), read_svg(svg.read_bytes())[1:]):
        assert mismatch(scores, folds) < 0.1
        assert distances(np.concatenate([fold[[0, -1]] for fold in folds]), cuts).max() < 0.1


@pytest.mark.parametrize("cutter", ["silhouette", "laser"])
def test_a_box_bleeds_past_its_cut_and_has_no_cut_line(project, out, cutter):
    project.run("build", "skyport", "--only", "tuck", "--cutter", cutter)
    pdf = Pdf((out / "skyport.pdf").read_bytes())
    [svg] = out.glob("cut/*.svg")
    points = np.concatenate(read_svg(svg.read_bytes())[1])
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0)
    x, y = (left + right) / 2, (top + bottom) / 2
    picture = pdf.picture(0, 10)
    beyond = [(left - 1, y), (right + 1, y), (x, top - 1), (x, bottom + 1)]
    assert any(picture.getpixel((int(10 * x), int(10 * y))) < 250 for x, y in beyond)
    assert not any(curve["stroke"] and curve["width"] > 100 * MM for curve in pdf.pages[0].curves)


def test_each_build_replaces_its_own_cut_files_and_no_others(project, out):
    listed = project.run("build", "skyport", "--cutter", "silhouette", "--json").json["games"][0]["files"]
    assert {project.folder / name for name in listed[1:]} == set(out.glob("cut/cut-*"))
    assert len(listed) == 5
    first = names(out / "cut")
    project.run("build", "skyport", "--cutter", "laser", "--edition", "demo")
    project.run("build", "skyport", "--cutter", "laser", "--name", "demo")
    assert names(out / "cut") == first == named_in(out / "skyport.pdf")
    assert names(out / "cut-demo") == named_in(out / "skyport-demo.pdf") != set()
    assert names(out / "demo-cut") == named_in(out / "demo.pdf") != set()

    project.run("build", "skyport", "--cutter", "laser", "--only", "routes/storm")
    assert names(out / "cut") == named_in(out / "skyport.pdf") != first
    project.run("build", "skyport")
    assert not (out / "cut").exists()


def test_an_edited_cut_file_is_kept(project, out):
    project.run("build", "skyport", "--cutter", "laser")
    edited = min(out.glob("cut/*.svg"))
    edited.write_text("mine")
    before = (out / "skyport.pdf").read_bytes()
    assert project.run("build", "skyport", "--cutter", "laser", "--json").codes == ["in-the-way"]
    assert (out / "skyport.pdf").read_bytes() == before
    assert project.run("build", "skyport", "--json").codes == ["edited-file"]
    assert [path.read_text() for path in (out / "cut").iterdir()] == ["mine"]


def test_changed_cards_have_cut_files_too(project, out):
    project.run("printed", "skyport")
    project.write("cards/skyport/game.yaml", GAME.replace("Storm", "Gale"))
    project.run("build", "skyport", "--changed", "--cutter", "laser")
    assert names(out / "cut") == named_in(out / "skyport.pdf", out / "skyport-changed.pdf")
    assert len(names(out / "cut")) == 3
    project.run("build", "skyport", "--changed", "--cutter", "cricut")
    assert "skyport-changed-1-front-130.0mm" in names(out / "cut")


def test_the_game_file_may_name_the_machine(project, out):
    project.write("cards/skyport/game.yaml", GAME.replace("contents: false", "cutter: laser"))
    assert [path.suffix for path in pnpgen.build("skyport").files] == [".pdf", ".svg", ".svg"]
    assert [path.suffix for path in pnpgen.build("skyport", cutter="none").files] == [".pdf"]
    mistyped = project.run("build", "skyport", "--cutter", "circut")
    assert (mistyped.status, "cricut" in mistyped.err) == (2, True)


def test_low_ink_reaches_a_box_that_a_machine_cuts(project, out):
    project.write("cards/skyport/game.yaml", GAME.replace("extra: true", "extra: true, front: dark"))
    project.write("cards/skyport/layouts/dark.yaml", "background: navy")
    dark = []
    for options in ((), ("--low-ink",)):
        project.run("build", "skyport", "--only", "tuck", "--cutter", "laser", *options)
        dark.append((np.asarray(Pdf((out / "skyport.pdf").read_bytes()).picture(0, 2)) < 128).sum())
    assert dark[1] < dark[0] / 5


def test_an_edited_cut_file_in_the_way_leaves_the_pdf_as_it_was(project, out):
    project.run("build", "skyport", "--cutter", "laser")
    before = (out / "skyport.pdf").read_bytes()
    next((out / "cut").glob("*.svg")).write_text("edited", encoding="utf-8")
    project.write("cards/skyport/game.yaml", GAME.replace("Storm", "Calm"))
    assert project.run("build", "skyport", "--cutter", "laser", "--json").codes == ["in-the-way"]
    assert (out / "skyport.pdf").read_bytes() == before
