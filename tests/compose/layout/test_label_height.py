"""A label with no height, whose fill runs on below its words."""

import pytest

from tests.faces import STAR, check, print_card

LAYOUT = "elements: [{image: hill.svg, fit: cover, color: green}, {%s, padding: 1mm}]"


@pytest.fixture(autouse=True)
def hill(project):
    project.write("g/hill.svg", STAR)


@pytest.mark.parametrize(
    "label",
    [
        "text: Free, x: 9mm, y: 25mm, width: fit, fill: beige",
        "text: Free, x: 9mm, y: 25mm, width: 30mm, fill: beige",
        'text: "Free\\nfor all", x: 9mm, y: 40mm, width: fit, fill: beige',
        "row: [{text: Free}], x: 9mm, y: 25mm, width: fit, fill: beige",
    ],
)
def test_it_is_a_warning_whose_advice_works(project, label):
    [warning] = check(project, LAYOUT % label).found("layout")
    assert warning["severity"] == "warning" and "height: fit" in warning["hint"]
    assert print_card(project, LAYOUT % f"{label}, height: fit").at(10, 60) == (0, 128, 0)


@pytest.mark.parametrize(
    "panel",
    [
        "text: Draw a card., x: 5mm, y: 50mm, fill: beige",
        "text: Draw a card., inset: 5mm, fill: beige",
        "text: Free, x: 9mm, y: 25mm, bottom: 0mm, width: fit, fill: beige",
        "text: Free, x: 9mm, y: 25mm, width: fit, valign: middle, fill: beige",
        "x: 9mm, y: 9mm, height: 9mm, group: [{text: Free, width: fit, fill: beige}]",
        "x: 9mm, y: 9mm, column: [{text: Free, width: fit, fill: beige}]",
    ],
)
def test_a_panel_is_not(project, panel):
    assert check(project, LAYOUT % panel).codes == []
