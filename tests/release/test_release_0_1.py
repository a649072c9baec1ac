"""The games, saved printers and exports of release 0.1.0 keep working. See `interface.py`."""

import shutil
from pathlib import Path

import pdfplumber
import pytest

import pnpgen
from pnpgen.graphics.units import MM
from tests.export.games import contents

HERE = Path(__file__).parent / "0.1.0"


@pytest.fixture(autouse=True)
def games(project):
    shutil.copytree(HERE / "project", project.folder, dirs_exist_ok=True)


def test_the_python_interface_gives_what_it_gave():
    built = pnpgen.build("ferry", out="there", only=["orders"], lang="zh", low_ink=True)
    assert built.ok and built.files == (Path("there/ferry/ferry.pdf"),)
    faulty = pnpgen.check("faulty.yaml")
    assert not faulty.ok and ("copies", 1) in [(found.code, found.line) for found in faulty.diagnostics]
    assert isinstance(pnpgen.__version__, str)
    with pytest.raises(ValueError, match="nothing"):
        pnpgen.check("nothing")


@pytest.mark.parametrize(
    ("lang", "copies"),
    [
        ("en", {"Gaintwo": 3, "Feedthecrew.": 2, "BringTea": 1, "BringRope": 2}),
        ("zh", {"获得两个": 3, "喂饱船员。": 2, "运来茶叶": 1, "运来绳索": 2}),
    ],
)
def test_a_game_prints_every_copy_in_each_language(project, lang, copies):
    assert project.run("build", "ferry", "--lang", lang, "--no-contents").status == 0
    with pdfplumber.open("out/ferry/ferry.pdf") as pdf:
        assert {tuple(sorted((page.width, page.height))) for page in pdf.pages} == {(612, 792)}
        text = "".join(char["text"] for page in pdf.pages for char in page.chars).replace(" ", "")
    assert {words: text.count(words) for words in copies} == copies


def first_letters(project, *options):
    """Where the first letter of the first front and of the first back lie, in millimetres."""
    options = ("--only", "cargo", "--paper", "a4", *options)
    assert project.run("build", "ferry", *options).status == 0
    with pdfplumber.open("out/ferry/ferry.pdf") as pdf:
        letters = [max(page.chars, key=lambda char: char["size"]) for page in pdf.pages]
    return [letter[side] / MM for letter in letters for side in ("x0", "top")]


@pytest.mark.parametrize(("sides", "offset"), [("duplex", [1.5, -0.5]), ("duplex-short", [-2, 1])])
def test_a_saved_printer_still_moves_the_backs(project, tmp_path, sides, offset):
    shutil.copytree(HERE / "config", tmp_path / "config")
    assert project.run("calibrate", "--printer", "true", "--offset", 0, 0).status == 0
    plain, moved = (
        first_letters(project, "--sides", sides, "--printer", name) for name in ("true", "office")
    )
    shift = [after - before for before, after in zip(plain, moved, strict=True)]
    assert shift == pytest.approx([0, 0, *offset], abs=0.01)


def test_an_old_export_is_known_as_pnpgens_own(project):
    folder = shutil.copytree(HERE / "exported", project.folder / "out/birds/png")
    project.write("out/birds/png/notes.txt", "mine")
    project.write("birds.csv", "Name,Text\nHeron,Wait two turns.\n")
    before = contents(folder)
    assert project.run("export", "birds.csv", "--to", "png", "--dpi", 10, "--json").codes == []
    after = contents(folder)
    assert before.keys() - after.keys() == {"birds/Otter-front.png"}
    assert after["birds/Heron-front.png"] != before["birds/Heron-front.png"]
