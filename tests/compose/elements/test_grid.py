"""Grids of squares and hexes, and the hexagon that fills a cell."""

import pytest

from tests.faces import check, compose, print_card

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SAY = "grid: [{text: '{{ cell.index }}:{{ cell.row }},{{ cell.column }}={{ cell.data }};'}]"


@pytest.mark.parametrize(
    ("keys", "shape", "whole", "marked"),
    [
        ("cells: square, width: 40mm", "rect", (5, 5, 45, 35), (15, 15, 25, 25)),
        ("cells: rect, width: 40mm, height: 60mm", "rect", (5, 5, 45, 65), (15, 25, 25, 45)),
        ("width: 50mm, height: 30mm", "rect", (10, 5, 50, 35), (20, 15, 30, 25)),
        ("cells: hex, width: 45mm", "hexagon", (5, 5, 50, 33.87), (20, 13.66, 30, 25.21)),
        ("cells: flat-hex, height: 35mm", "hexagon", (5, 5, 42.53, 40), (13.66, 20, 25.21, 30)),
    ],
)
def test_cells_are_regular_and_leave_no_gaps(project, keys, shape, whole, marked):
    fill = "{{ 'blue' if cell.row == 2 and cell.column == 2 else 'red' }}"
    grid = f'x: 5mm, y: 5mm, columns: 4, rows: 3, {keys}, grid: [{{shape: {shape}, fill: "{fill}"}}]'
    card = print_card(project, f"elements: [{{{grid}}}]")
    assert (card.box(RED), card.box(BLUE)) == (pytest.approx(whole, abs=0.2), pytest.approx(marked, abs=0.2))
    inside = [round(10 * (edge + step)) for edge, step in zip(whole, (6, 6, -6, -6), strict=True)]
    assert card.image.crop(inside).getextrema()[1][1] < 80  # smoothing lets a quarter of the paper through


@pytest.mark.parametrize(
    "keys",
    [
        "data: [[a, b], [c]]",
        'data: "a b\\nc"',
        "data: [a, b, c], columns: 2",
        "data: a b c, rows: 2",
        "data: '{{ letters }}', columns: 2, rows: 2",
    ],
)
def test_each_cell_knows_its_place_and_data(project, keys):
    card = print_card(project, f"elements: [{{inset: 5mm, {keys}, {SAY}}}]", {"letters": ["a", "b", "c"]})
    assert card.text == "1:1,1=a;2:1,2=b;3:2,1=c;4:2,2=;"


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("columns: 2", "layout"),
        ("columns: 2, rows: 1, data: [a, b, c]", "layout"),
        ("columns: 2.5, rows: 1", "type"),
        ("columns: 1000, rows: 1000", "limit"),
        ("columns: 2, rows: 2, repeat: 2", "layout"),
    ],
)
def test_a_grid_that_makes_no_sense_is_an_error(project, keys, code):
    outcome = check(project, f"elements: [{{inset: 5mm, {keys}, {SAY}}}]")
    assert (outcome.status, outcome.codes) == (1, [code])


def test_a_grid_in_a_column_takes_the_room_that_it_needs(project):
    column = (
        "[{columns: 5, rows: 2, grid: [{shape: rect, fill: red}]}, {shape: rect, height: 5mm, fill: blue}]"
    )
    card = print_card(project, f"elements: [{{inset: 5mm, column: {column}}}]")
    assert card.box(BLUE) == pytest.approx((5, 25, 55, 30), abs=0.15)


def test_its_size_shape_and_data_are_in_the_fingerprint(project):
    variants = ["data: a b", "data: a c", "data: a b, rows: 2", "data: a b, cells: hex"]
    faces = [compose(project, f"elements: [{{inset: 5mm, {keys}, {SAY}}}]")[0].front for keys in variants]
    assert len({face.fingerprint for face in faces}) == len(variants)


def test_a_board_of_many_cells_is_checked_to_its_last(project):
    cell = """[{shape: hexagon, fill: "{{ 'black' if cell.index == 780 else 'tan' }}"},
      {text: '{{ cell.index }}', align: center, valign: middle}]"""
    layout = f"elements: [{{inset: 9mm, cells: hex, columns: 26, rows: 30, grid: {cell}}}]"
    assert check(project, layout, size="420x420mm", shape="board").codes == ["contrast"]
