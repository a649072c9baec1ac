"""A finding on a face of a built-in layout is placed in the field that holds the text at fault."""

import pytest

from tests.faces import picture

LONG = "This is by far the longest text of the whole card."
CELLS = {
    "name": "Toad",
    "type": "Beast",
    "wood": "3",
    "trade": "Two wood for one clay",
    "text": LONG,
    "artist": "Ann",
    "edition": "First printing",
}


@pytest.mark.parametrize("layout", ["classic", "party", "default"])
@pytest.mark.parametrize(("column", "field"), [*zip("ABCDEFG", CELLS, strict=True)])
def test_a_missing_glyph_is_in_its_own_column(project, layout, column, field):
    cells = CELLS | {field: CELLS[field] + "\ue123"}
    project.write("deck.csv", f"{','.join(cells)}\n{','.join(cells.values())}\n")
    [error] = project.run("check", "deck.csv", "--layout", layout, "--json").found("missing-glyph")
    assert error["message"].startswith(f"row 2, column {column}:")


def test_a_broken_picture_in_a_folder_is_in_its_own_column(project):
    project.write("art/toad.png", picture((900, 900))[:60])
    project.write("deck.csv", f"name,image,text\nToad,toad.png,{LONG}\n")
    [error] = project.run("check", "deck.csv", "--layout", "classic", "--json").json["diagnostics"]
    assert error["message"].startswith("row 2, column B:")


def test_a_hidden_column_is_not_blamed_for_an_overflow(project):
    project.write("deck.csv", f"name,notes,text\nToad,{'note ' * 900},{'word ' * 500}\n")
    [error] = project.run("check", "deck.csv", "--role", "hidden=notes", "--json").found("overflow")
    assert error["message"].startswith("row 2, column C:")
