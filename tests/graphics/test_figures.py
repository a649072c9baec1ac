"""Arranging figures, measured by where their marks end up."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnpgen.graphics.figures import Figure, blank, in_rows, on_background, row_slices, side_by_side, stacked
from pnpgen.graphics.frames import BLACK, WHITE, Frame, Shape
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.marks import marks_of


def tile(width, height):
    return Figure(Shape(rectangle(Box(0, 0, width, height)), BLACK), width, height)


def boxes(figure):
    return [Box(*box) for _, box, *_ in marks_of(Frame((figure.item,)))]


def size(figure):
    return figure.width, figure.height


def test_a_column_has_gaps_only_between_its_figures():
    column = stacked([tile(10, 5), tile(30, 7), tile(20, 1)], 2)
    assert boxes(column) == [(0, 0, 10, 5), (0, 7, 30, 7), (0, 16, 20, 1)]
    assert size(column) == (30, 17)


def test_each_gap_may_have_its_own_length():
    column = stacked([tile(10, 5), blank(4), tile(10, 5)], [1, 3])
    assert boxes(column) == [(0, 0, 10, 5), (0, 13, 10, 5)]
    with pytest.raises(ValueError, match="shorter"):
        stacked([tile(1, 1)] * 3, [1])


def test_a_row_is_as_high_as_its_highest_figure():
    row = side_by_side([tile(10, 5), tile(30, 7)], 2)
    assert boxes(row) == [(0, 0, 10, 5), (12, 0, 30, 7)]
    assert size(row) == (42, 7)


def test_nothing_takes_no_room():
    assert size(stacked([], 5)) == size(side_by_side([], 5)) == size(in_rows([], 100, 5)) == (0, 0)


def test_rows_break_before_the_figure_that_does_not_fit():
    rows = in_rows([tile(10, 5), tile(10, 8), tile(50, 2), tile(4, 4)], 22, 2)
    assert boxes(rows) == [(0, 0, 10, 5), (12, 0, 10, 8), (0, 10, 50, 2), (0, 14, 4, 4)]
    assert size(rows) == (50, 18)


def test_rounding_does_not_break_an_exact_fit():
    assert row_slices([0.1, 0.1, 0.1], 0.3, 0) == [slice(0, 3)]


def test_a_background_lies_under_the_figure_and_round_it():
    framed = on_background(tile(10, 5), 3, WHITE)
    assert boxes(framed) == [(0, 0, 16, 11), (3, 3, 10, 5)]
    assert size(framed) == (16, 11)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 40), st.integers(1, 40)), min_size=1, max_size=8), st.integers(0, 5))
def test_rows_hold_every_figure_in_order_with_no_overlap(sizes, gap):
    rows = in_rows([tile(*one) for one in sizes], 60, gap)
    drawn = boxes(rows)
    assert [(box.width, box.height) for box in drawn] == sizes
    assert drawn == sorted(drawn, key=lambda box: (box.y, box.x))
    assert all(one.right <= other.x or one.bottom <= other.y for one, other in combinations(drawn, 2))
    assert Box.union(drawn) == (0, 0, rows.width, rows.height)
    assert rows.width <= 60
