"""A box that holds both upright and sideways decks."""

import pytest

from tests.export.games import cards, export, quantities, write_game


def write(project, size="80x52mm", **box):
    decks = {"crew": {"cards": cards(1)}, "orders": {"size": size, "cards": cards(1)}}
    write_game(project, **decks, tuck={"box": {"holds": ["orders", "crew"], **box}, "front": "green"})


def inside(outcome, name):
    row = quantities(outcome.folder, name)[-1]
    return row["width_mm"], row["height_mm"]


@pytest.mark.parametrize(
    ("size", "box", "expected", "notes"),
    [
        ("80x52mm", {}, ("81.5", "90.4"), 1),
        ("80x52mm", {"turn": False}, ("81.5", "90.4"), 0),
        ("80x52mm", {"turn": True}, ("65", "90.4"), 0),
        ("120x70mm", {"turn": True}, ("121.5", "71.5"), 0),
        ("60x40mm", {}, ("65", "90.4"), 0),
    ],
)
def test_a_box_keeps_its_size_until_it_is_told_to_turn_its_decks(project, size, box, expected, notes):
    write(project, size, **box)
    outcome = export(project, "pdf")
    assert inside(outcome, "quote/components.csv") == expected
    assert ["65 × 90.4 mm" in note["message"] for note in outcome.found("box-size")] == [True] * notes


@pytest.mark.parametrize(("box", "width"), [({}, "65"), ({"turn": False}, "90.4")])
def test_a_box_that_is_made_again_for_a_shop_turns_its_decks(project, box, width):
    write(project, **box)
    assert inside(export(project, "mpc", "--nearest-size"), "components.csv") == (width, "90.4")
