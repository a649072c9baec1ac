from copy import deepcopy

import pytest

from pnpgen.core.diagnostics import Report, Span
from pnpgen.core.snapshot import snapshot
from pnpgen.core.tree import Map
from pnpgen.core.values import Flag, FormattedNumber, Translated, read_value
from pnpgen.load import load_game


def written(value, line):
    tree = Map(Span("game.yaml", 1))
    tree.put("key", value, Span("game.yaml", line))
    return tree


def test_values_that_can_be_told_apart_have_different_snapshots():
    values = [
        *(1, 1.0, True, "1", "\ud800", read_value("1"), read_value("01"), "yes", Flag("yes")),
        *(FormattedNumber("heavy", plain).value() for plain in ("1", "2")),
        *(Translated({"en": "a", "zh": text}) for text in ("甲", "乙")),
        *([1, 2], [2, 1], [[1], 2], (1, 2), {1, 2}, {1: 2}, {"a": 1, "b": 2}, {"b": 2, "a": 1}),
        *(written("a", 1), written("a", 2), written("b", 1)),
    ]
    assert len({*map(snapshot, values)}) == len(values)
    assert [*map(snapshot, deepcopy(values))] == [*map(snapshot, values)]


def test_it_does_not_matter_which_equal_parts_are_one_object():
    assert snapshot([["a"]] * 2) == snapshot([["a"], ["a"]])


@pytest.mark.parametrize("name", ["archetype3", "dark-forest"])
def test_two_readings_of_a_game_have_one_snapshot(name):
    first, second = (load_game(name, Report()) for _ in range(2))
    assert snapshot((first.spec, first.components)) == snapshot((second.spec, second.components))
