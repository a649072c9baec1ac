"""Pictures that lie in a folder with no usual name."""

import pytest

from tests.faces import STAR
from tests.reading.test_reading import looks, printed


@pytest.fixture(autouse=True)
def _deck(project):
    project.write("deck.csv", "name,image,text\nFern,fern.svg,Draw a card.\n")
    project.write("svg/fern.svg", STAR)


def test_a_lone_file_finds_them_and_its_game_has_a_copy(project):
    assert "fern.svg" not in printed(project, "deck.csv", "--layout", "classic")
    assert project.run("new", "g", "--from", "deck.csv", "--layout", "classic").status == 0
    assert (project.folder / "cards/g/svg/fern.svg").is_file()
    assert project.run("check", "g", "--json").codes == []
    assert looks(project, "g") == looks(project, "deck.csv", "--layout", "classic")


def test_a_game_without_roles_keeps_its_look_and_is_told_the_folder(project):
    project.write("game.yaml", "components: {deck: {cards: deck.csv, front: classic}}")
    [warning] = project.run("check", ".", "--json").found("missing-image")
    assert warning["hint"] == 'did you mean "svg/fern.svg"?'
    assert "fern.svg" in printed(project, ".")


def test_of_two_folders_neither_is_guessed(project):
    project.write("old/fern.svg", STAR)
    project.write("out/fern.svg", STAR)
    [warning] = project.run("check", "deck.csv", "--json").found("missing-image")
    assert warning["hint"] == 'did you mean "old/fern.svg" or "svg/fern.svg"?'
