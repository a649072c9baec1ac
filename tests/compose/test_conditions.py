"""What an element's `if` takes for true."""

import pytest

from tests.faces import check


def warned_of(project, condition, layout_keys=""):
    layout = f'{layout_keys}\nelements: [{{text: Rare, inset: 9mm, if: "{{{{ {condition} }}}}"}}]'
    cards = [{"id": "plain", "rare": "no"}, {"id": "foil", "rare": "yes"}]
    return [(one["code"], one["card"]) for one in check(project, layout, cards).json["diagnostics"]]


@pytest.mark.parametrize("condition", ["rare | lower", "rare | trim", "show"])
def test_a_no_that_an_expression_makes_is_a_warning(project, condition):
    keys = "vars: {show: \"{{ 'yes' if rare else 'no' }}\"}" if condition == "show" else ""
    assert warned_of(project, condition, keys) == [("truth-value", "plain")]


@pytest.mark.parametrize("condition", ["rare", "rare | lower != 'no'", "rare | default(false)"])
def test_a_field_and_the_cures_raise_none(project, condition):
    assert warned_of(project, condition) == []
