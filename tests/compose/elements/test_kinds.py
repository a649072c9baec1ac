"""The table of element kinds agrees with the model and the manual, and no kind lacks a part."""

import inspect

import pytest

from pnpgen.compose.elements import ELEMENT_KINDS
from pnpgen.model.layout import KINDS, Element
from tests.faces import check


def test_each_kind_of_the_model_has_a_row_in_the_table():
    assert set(ELEMENT_KINDS) == set(KINDS)


@pytest.mark.parametrize("name", ELEMENT_KINDS)
def test_a_kind_has_every_part(name):
    node = ELEMENT_KINDS[name]
    assert not inspect.isabstract(node), f"{node.__name__} lacks {sorted(node.__abstractmethods__)}"


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_takes_only_keys_that_exist(name):
    assert set(KINDS[name].takes) <= set(Element.model_fields)


def test_a_kind_without_a_row_is_not_drawn_as_another(project, monkeypatch):
    monkeypatch.delitem(ELEMENT_KINDS, "column")
    with pytest.raises(KeyError, match="column"):
        check(project, "elements: [{column: [{text: Hello}], inset: 5mm}]")
