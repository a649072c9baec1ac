"""Several files change whole or not at all, within the game, and can be put back."""

from pathlib import Path

import pytest

from pnpgen.core.diagnostics import Problem
from pnpgen.edit import FileChange
from pnpgen.preview.game_changes import GameChanges, StepLabel
from pnpgen.preview.state import PreviewState

LABEL = StepLabel("stepSave")


def files(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def game(project):
    project.write("g/old.csv", b"old")
    return GameChanges(project.write("g/game.yaml", b"one"), PreviewState(), bundled=False)


def three(folder):
    return [
        FileChange(folder / "art/new.png", None, b"new"),
        FileChange(folder / "old.csv", b"old", None),
        FileChange(folder / "game.yaml", b"one", b"two"),
    ]


def test_a_change_of_several_files_is_one_step(game):
    before = files(game.folder)
    game.write(three(game.folder), LABEL)
    after = files(game.folder)
    assert after == {"art": False, str(Path("art/new.png")): b"new", "game.yaml": b"two"}
    game.history.undo()
    assert files(game.folder) == before
    game.history.redo()
    assert files(game.folder) == after


@pytest.mark.parametrize("name", ["art/new.png", "old.csv", "game.yaml"])
def test_nothing_is_written_if_any_file_is_not_as_it_was(game, project, name):
    project.write(f"g/{name}", b"theirs")
    before = files(game.folder)
    with pytest.raises(Problem, match="changed elsewhere"):
        game.write(three(game.folder), LABEL)
    assert files(game.folder) == before and not game.history.done


def test_a_failure_at_the_last_file_puts_the_others_back(game, monkeypatch):
    before, replace = files(game.folder), Path.replace

    def failing(source, target):
        if target.name == "game.yaml":
            raise PermissionError
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(Problem, match="locked"):
        game.write(three(game.folder), LABEL)
    assert files(game.folder) == before


@pytest.mark.parametrize("name", ["../other.yaml", "link/other.yaml", ".git/config", "."])
def test_only_the_games_own_files_are_written(game, project, name):
    project.link("g/link", project.folder)
    with pytest.raises(Problem, match="not one of this game's own files"):
        game.write([FileChange(game.folder / name, None, b"x")], LABEL)


def test_a_lone_file_changes_only_itself(project):
    lone = GameChanges(file := project.write("deck.csv", b"a"), PreviewState(), bundled=False)
    assert lone.write([FileChange(file, b"a", b"b")], LABEL)
    with pytest.raises(Problem, match="needs a game"):
        lone.write([FileChange(project.folder / "art/a.png", None, b"x")], LABEL)
