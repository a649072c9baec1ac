"""`order`, by which a layout rearranges the elements that it inherits."""

import pytest

from tests.faces import check, print_card

PARENT = """
elements:
  - {id: body, inset: 5mm, column: [{id: a, text: A}, {id: b, text: B}, {id: c, text: C}]}
  - {id: foot, text: D, inset: 5mm, y: 60mm}
"""


@pytest.mark.parametrize(
    ("layout", "painted"),
    [
        ("elements: [{id: body, order: [b, a]}]", "CBAD"),
        ("order: [foot, body]", "DABC"),
        ("order: [a]\nelements: [{id: a, x: 5mm, y: 40mm}]", "BCDA"),
        ("order: [a]\nelements: [{id: a, x: 5mm, y: 40mm}, {id: body, remove: true}]", "DA"),
    ],
)
def test_the_named_elements_move_to_the_end(project, layout, painted):
    project.write("g/layouts/parent.yaml", PARENT)
    assert print_card(project, f"extends: parent\n{layout}").text == painted


def test_an_order_is_not_applied_again_in_a_layout_that_extends_it(project):
    project.write("g/layouts/base.yaml", PARENT)
    project.write("g/layouts/parent.yaml", "extends: base\nelements: [{id: body, order: [b, a]}]")
    assert print_card(project, "extends: parent\nelements: [{text: X, before: a}]").text == "CBXAD"


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("order: [bodie]", 'there is no element "bodie"'),
        ("elements: [{id: body, order: [body]}]", "into itself"),
        ("elements: [{id: foot, order: [a]}]", "holds no others"),
        ("order: [a]\nelements: [{id: a, remove: true}]", 'there is no element "a"'),
    ],
)
def test_an_order_that_cannot_be_followed_is_an_error_on_its_line(project, layout, message):
    project.write("g/layouts/parent.yaml", PARENT)
    (found,) = check(project, f"extends: parent\n{layout}").found("layout")
    assert message in found["message"]
    assert (found["file"], found["line"]) == ("g/layouts/face.yaml", 2)
