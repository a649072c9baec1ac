import pdfplumber
import pytest

from pnpgen.graphics.units import MM
from pnpgen.resources import BUNDLED


@pytest.fixture(autouse=True)
def files(project):
    project.write("sheets/deck.csv", "Name,Amount\nScout,3\nSmith,2\n")
    project.write("elsewhere/mine.yaml", "elements: [{text: 'Is {{ name }}', inset: 5mm}]")
    project.write("elsewhere/Own.ttf", (BUNDLED / "fonts/DejaVuSans.ttf").read_bytes())


OPTIONS = ["--layout", "elsewhere/mine.yaml", "--size", "40x50mm", "--font", "elsewhere/Own.ttf"]
OPTIONS += ["--count-column", "Amount"]


def printed(path):
    with pdfplumber.open(path) as pdf:
        words = pdf.pages[-1].extract_words(extra_attrs=["fontname"])
    starts = [word for word in words if word["text"] == "Is"]
    return len(starts), round((starts[1]["x0"] - starts[0]["x0"]) / MM, 1), "DejaVu" in starts[0]["fontname"]


def test_the_options_reach_the_paper(project):
    assert project.run("build", "sheets/deck.csv", *OPTIONS, "--json").json["diagnostics"] == []
    assert printed("out/deck/deck.pdf") == (5, 40, True)


def test_a_new_game_keeps_them(project):
    assert project.run("new", "demo", "--from", "sheets/deck.csv", *OPTIONS).status == 0
    assert project.run("build", "demo", "--json").json["diagnostics"] == []
    assert printed("out/demo/demo.pdf") == (5, 40, True)


@pytest.mark.parametrize("option", [OPTIONS[index : index + 2] for index in range(0, 8, 2)])
def test_a_game_says_these_in_its_own_file(project, option):
    outcome = project.run("check", "archetype3", *option)
    assert (outcome.status, "game.yaml" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("option", "value", "meant"),
    [
        ("--size", "pocker", "poker"),
        ("--layout", "defualt", "default"),
        ("--count-column", "Amuont", "Amount"),
    ],
)
def test_a_misspelt_value_gets_the_one_meant(project, option, value, meant):
    outcome = project.run("check", "sheets/deck.csv", option, value)
    assert (outcome.status > 0, f'did you mean "{meant}"' in outcome.err) == (True, True)


def test_a_language_that_the_file_lacks_is_warned_of(project):
    assert project.run("check", "sheets/deck.csv", *OPTIONS, "--lang", "fr", "--json").codes == ["language"]
