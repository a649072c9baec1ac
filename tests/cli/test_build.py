"""The command line round `build` and `check`: finding games, options, exit status and output."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest

import pnpgen
from pnpgen.cli import output

GAME = """
    components:
      beasts:
        back: plain
        cards:
          - {id: imp, name: Imp, era: 1, count: 3}
          - {id: ogre, name: Ogre, era: 2}
      places:
        cards: [{id: cave, name: Cave}, {id: imp, name: Impasse}]
"""


def printed(path, names=("Imp", "Ogre", "Cave", "Impasse", "ERROR")):
    """How often each name is on the sheets."""
    with pdfplumber.open(path) as pdf:
        letters = "".join(char["text"] for page in pdf.pages for char in page.chars)
    counts = {name: len(re.findall(f"{name}(?!asse)", letters)) for name in names}
    return {name: count for name, count in counts.items() if count}


@pytest.mark.parametrize(
    ("only", "names"),
    [
        (["places"], {"Cave": 1, "Impasse": 1}),
        (["ogre,cave"], {"Ogre": 1, "Cave": 1}),
        (["ogre", "places/imp"], {"Ogre": 1, "Impasse": 1}),
        (["beasts/imp"], {"Imp": 3}),
        (["beasts/imp:1"], {"Imp": 1}),
        (["era == 2"], {"Ogre": 1}),
        (["era = 1, '2'"], {"Imp": 3, "Ogre": 1}),
        (["era=1,2"], {"Imp": 3, "Ogre": 1}),
        (["component == 'places' and 'Imp' in name"], {"Impasse": 1}),
    ],
)
def test_only(project, only, names):
    project.write("cards/g/game.yaml", GAME)
    assert project.run("build", *(word for text in only for word in ("--only", text))).status == 0
    assert printed("out/g/g.pdf") == names


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["g", "--only", "orge"], 'did you mean "ogre"?'),
        (["g", "--only", "are == 1"], "era"),
        (["g", "--only", "era == 7"], "no card"),
        (["g", "--paper", "leter"], 'did you mean "letter"?'),
        (["g", "--sides", "duplx"], 'did you mean "duplex"?'),
        (["g", "--margin", "5"], "no unit"),
        (["archetyp3"], 'did you mean "archetype3"?'),
        (["g", "--bogus"], "--bogus"),
        (["cards"], "has no game.yaml"),
        (["g", "g.csv"], "would both be written"),
    ],
)
def test_wrong_usage_exits_2_and_writes_nothing(project, arguments, said):
    project.write("cards/g/game.yaml", GAME)
    project.write("g.csv", "name\na\n")
    outcome = project.run("build", *arguments)
    assert (outcome.status, Path("out").exists()) == (2, False)
    assert said in outcome.err
    assert project.run("build", *arguments, "--json").json["ok"] is False


def test_names_that_become_one_file_name_are_refused(project):
    for name in ("deck.csv", "deck .csv"):
        project.write(name, "name\na\n")
    outcome = project.run("build", "deck.csv", "deck .csv")
    assert (outcome.status, Path("out").exists()) == (2, False)
    assert "would both be written to deck.pdf" in outcome.err


def test_one_games_errors_do_not_hold_the_others_up(project):
    project.write("cards/bad/game.yaml", GAME + "    rules: [{of: beasts, count: 5}]")
    project.write("cards/good/game.yaml", GAME)
    outcome = project.run("build", "--json")
    assert (outcome.status, outcome.err, outcome.codes) == (1, "", ["count"])
    assert [game["files"] for game in outcome.json["games"]] == [[], ["out/good/good.pdf"]]


def test_check_writes_nothing(project):
    project.write("cards/g/game.yaml", GAME)
    assert project.run("check").out == "g: 6 pieces checked, no problems\n"
    assert [path.name for path in project.folder.iterdir()] == ["cards"]


def test_a_draft_marks_just_the_faulty_cards_and_still_exits_1(project):
    project.write("cards/g/game.yaml", GAME.replace("name: Ogre", "name: Ogre 한"))
    outcome = project.run("build", "--draft", "--no-contents")
    assert outcome.status == 1
    assert printed("out/g/g.pdf", ["Imp", "Ogre", "ERROR"]) == {"Imp": 3, "Ogre": 1, "ERROR": 1}


def test_the_game_file_sets_defaults_and_options_override_them(project):
    project.write("cards/g/game.yaml", GAME + "    print: {paper: letter, sides: single}")
    assert "Letter (1 for the contents), printed on one side" in project.run("build").out
    assert "A5, printed on one side" in project.run("build", "--paper", "a5", "--no-contents").out


def test_split_files_never_outlive_their_build(project):
    project.write("cards/g/game.yaml", GAME)
    project.run("build", "--split")
    assert sorted(path.name for path in Path("out/g").iterdir()) == ["g-backs.pdf", "g-fronts.pdf", "g.pdf"]
    project.write("out/g/g-backs.pdf", "someone else's")
    project.run("build")
    assert sorted(path.name for path in Path("out/g").iterdir()) == ["g-backs.pdf", "g.pdf"]


def test_long_work_shows_progress(project, monkeypatch):
    project.write("cards/g/game.yaml", GAME)
    assert project.run("build").err == ""
    monkeypatch.setattr(output, "_LOG_EVERY", 0)
    assert "Composing cards: 4/4\nLaying out sheets: 1/1\nDrawing pages: 1/4" in project.run("build").err


def test_a_terminal_gets_a_bar_for_long_work_alone(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with output.progress_line() as progress:
        progress("Short", 1, 4)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(output, "_PROGRESS_DELAY", 0)
    with output.progress_line() as progress:
        progress("[red]setup", 2, 4)
        print("result")
    shown = capsys.readouterr()
    assert "[red]setup" in shown.err
    assert "2/4" in shown.err
    assert shown.out == "result\n"


def test_a_card_cannot_drive_the_terminal(project):
    project.write("deck.yaml", '- {id: "a\\e[2Jb", name: 한}')
    assert "\x1b" not in project.run("check", "deck.yaml").err


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
@pytest.mark.parametrize("command", [["build"], ["count"], ["list", "--json"]], ids=" ".join)
def test_output_survives_a_console_that_is_not_utf8(project, encoding, command):
    project.write("卡牌.csv", "名字,效果\n火🔥,抽牌\n")
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    done = subprocess.run(
        [sys.executable, "-m", "pnpgen", *command, "卡牌.csv"], env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode(encoding)


def imported_by(*arguments):
    """Run a command and list its modules. `-X importtime` would miss those that `import_module` loads."""
    listing = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    command = [sys.executable, "-c", f"{listing}; from pnpgen.__main__ import main; main()", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    return set(done.stderr.splitlines()[-1].split())


@pytest.mark.parametrize("arguments", [["--help"], ["--version"]], ids=" ".join)
def test_help_loads_no_heavy_library(arguments):
    loaded = imported_by(*arguments)
    assert "typer" in loaded
    assert loaded.isdisjoint({"reportlab", "pydantic", "jinja2", "pnpgen.model.game"})


def test_check_does_not_load_the_pdf_writer(project):
    project.write("deck.csv", "name,count\nImp,2\n")
    loaded = imported_by("check", "deck.csv")
    assert "pnpgen.impose" in loaded
    assert loaded.isdisjoint({"reportlab", "pnpgen.pdf.document"})


def test_a_plain_card_file_loads_nothing_that_only_other_games_need(project):
    project.write("deck.csv", "name,count\nImp,2\n")
    loaded = {name.removeprefix("pnpgen.") for name in imported_by("build", "deck.csv")}
    unused = """load.game_file load.cards.picture_folder load.workbook load.lone_workbook
        load.cards.computed load.cards.terms load.formats.json_file
        model.comparisons model.edition_spec model.rulebook_style model.setup model.setup_steps model.terms
        compose.finish.draft compose.finish.low_ink compose.inspection graphics.bitmaps.derived
        impose.boards impose.contents impose.printer_correction impose.standees
        compose.art.effects compose.art.svg compose.text.tabled simulate rulebook"""
    assert all(importlib.util.find_spec(f"pnpgen.{name}") for name in unused.split())
    assert "load.formats.csv_file" in loaded
    assert loaded.isdisjoint(unused.split())
    assert loaded.isdisjoint("emoji fontTools lxml markdown_it pyphen pypdfium2 resvg_py rich".split())


@pytest.mark.parametrize("command", [[], ["build"], ["preview"]], ids=" ".join)
def test_help_shows_no_value_beside_a_switch(project, command):
    shown = project.run(*command, "--help").out
    assert "Show this message" in shown and "<bool>" not in shown and "[[GAME]" not in shown


def test_the_python_interface(project):
    project.write("cards/g/game.yaml", GAME)
    result = pnpgen.build("g", out="elsewhere", paper="letter", low_ink=True, only=["ogre"])
    assert (result.ok, result.files) == (True, (Path("elsewhere/g/g.pdf"),))
    assert printed(result.files[0]) == {"Ogre": 1}

    project.write("cards/g/game.yaml", GAME + "    rules: [{of: beasts, count: 5}]")
    [found] = pnpgen.check("g").diagnostics
    assert isinstance(found, pnpgen.Diagnostic)
    assert (found.code, found.file, found.line) == ("count", "cards/g/game.yaml", 9)
    assert pnpgen.build("g").files == ()
    with pytest.raises(ValueError, match="did you mean"):
        pnpgen.build("g", papr="a4")


def test_a_named_build_leaves_the_usual_file_alone(project):
    project.write("deck.csv", "name\nImp\nOgre\n")
    project.run("build", "deck.csv")
    usual = (project.folder / "out/deck/deck.pdf").read_bytes()
    for name in ("spare", "spare.pdf"):
        outcome = project.run("build", "deck.csv", "--only", "Imp", "--name", name, "--json")
        assert outcome.json["games"][0]["files"] == ["out/deck/spare.pdf"]
    assert (project.folder / "out/deck/deck.pdf").read_bytes() == usual
    assert [project.run("build", "deck.csv", "--name", name).status for name in ("", "../up", "a/b")] == [
        2
    ] * 3


@pytest.mark.parametrize(
    ("name", "is_taken"),
    [("g-fronts", True), ("G-Base", True), ("g-base-rules", True), ("g", False), ("g-v2", False)],
)
def test_a_name_that_other_builds_use_is_a_warning(project, name, is_taken):
    game = "components: {deck: {cards: [{name: Imp}]}}\neditions: {base: {components: [deck]}}"
    project.write("cards/g/game.yaml", game)
    outcome = project.run("build", "g", "--name", name, "--json")
    assert (outcome.status, outcome.codes) == (0, ["name-taken"] * is_taken)
