import pytest

from pnpgen.core.diagnostics import Problem
from pnpgen.expressions import expression
from tests.faces import Printed, compose, write_game
from tests.preview.test_incremental import Followed

NUMBERED = "elements: [{inset: 5mm, column: [{text: '{{ card_number | pad(2) }}/{{ card_total }}'}]}]"


def test_cards_are_numbered_in_file_order_whatever_their_copies(project):
    cards = [{"id": "z", "count": 3}, {"id": "y", "count": 0}, {"id": "x"}]
    assert [Printed(piece.front).text for piece in compose(project, NUMBERED, cards)] == ["01/3", "03/3"]


def test_a_field_hides_the_number(project):
    [piece] = compose(project, NUMBERED, [{"id": "a", "card_number": 7, "card_total": "many"}])
    assert Printed(piece.front).text == "07/many"


@pytest.mark.parametrize(
    ("source", "padded"),
    [
        ("7 | pad(3)", "007"),
        ("1234 | pad(3)", "1234"),
        ("'' | pad(3)", ""),
        ("'X' | pad(3)", "X"),
        ("7 | pad(120 | length)", "007"),
    ],
)
def test_pad(source, padded):
    assert expression(source)({}) == padded


@pytest.mark.parametrize("width", ["'wide'", "10 ** 9", "2.5"])
def test_pad_refuses_a_width_that_is_none(width):
    with pytest.raises(Problem):
        expression(f"7 | pad({width})")({})


def test_the_preview_composes_just_the_cards_whose_numbers_changed(project):
    layouts = {"a": "number", "b": "total", "c": "number", "d": "face"}
    cards = [{"id": name, "front_layout": layout} for name, layout in layouts.items()]
    write_game(project, "elements: [{text: '{{ id }}', inset: 5mm}]", cards, top={"languages": ["en", "zh"]})
    for name in ("number", "total"):
        project.write(f"g/layouts/{name}.yaml", f"elements: [{{text: '{{{{ card_{name} }}}}', inset: 5mm}}]")
    game = Followed(project.folder / "g")
    assert game.edit("cards.yaml", "- id: c", "- id: new\n  front_layout: face\n- id: c") == ["b", "c", "new"]
    game.assert_fresh()
    assert game.edit("cards.yaml", "id: new", "id: renamed") == ["renamed"]
    game.assert_as_check()
