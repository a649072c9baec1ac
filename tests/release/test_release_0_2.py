"""The games, print records and `pulled.json` of release 0.2.0 keep working. See `interface.py`."""

import re
import shutil
from pathlib import Path

import pytest

from pnpgen.starter import pull

HERE = Path(__file__).parent / "0.2.0"


@pytest.fixture(autouse=True)
def games(project):
    shutil.copytree(HERE / "project", project.folder, dirs_exist_ok=True)


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("game", ["snails", "kiln", "river.csv --layout classic", "tiles", "notes"])
def test_a_game_builds_with_no_warning_and_needs_no_reprint(project, game):
    outcome = project.run("build", *game.split(), "--changed", "--strict")
    assert outcome.status == 0, outcome.err
    assert "Nothing has changed since it was printed." in outcome.out and "rulebook has" not in outcome.out


def test_the_record_still_finds_a_change(project):
    edit("cards/kiln/pots.csv", "draw a card", "draw two cards")
    found = project.run("diff", "kiln", "--json").json
    assert [(card["id"], card["print"], card["pull"]) for card in found["changed"]] == [("bowl", 4, 4)]
    edit("cards/kiln/rules.en.md", "A line break", "A break")
    assert "the rulebook changed" in project.run("diff", "kiln").out


@pytest.mark.parametrize("edited", [False, True])
def test_pulled_json_still_tells_whether_a_card_file_was_edited(project, monkeypatch, edited):
    sheet = Path("cards/kiln/pots.csv").read_bytes().replace(b"Vase", b"Urn")
    monkeypatch.setattr(pull, "download", lambda address, announce: sheet)
    if edited:
        edit("cards/kiln/pots.csv", "Bowl", "Dish")
    assert project.run("pull", "kiln", "--json").codes == (["local-edits"] if edited else [])
    assert (Path("cards/kiln/pots.csv").read_bytes() == sheet) != edited


@pytest.mark.parametrize("line", (HERE / "element-ids.txt").read_text(encoding="utf-8").splitlines())
def test_a_built_in_layout_takes_no_id_that_a_game_may_have_used(line):
    name, *released = line.split()
    text = (HERE.parents[2] / f"layouts/{name}.yaml").read_text(encoding="utf-8")
    ids = set(re.findall(r"\bid: (\w+)", text))
    assert {one for one in ids if not one.startswith(f"{name.partition('-')[0]}_")} == set(released)
