"""A grid whose cells run round its edge, and `loop.first` and `loop.last`."""

import pytest

from tests.faces import check, print_card

RED = (255, 0, 0)


def track(columns, rows, cell, more=""):
    return (
        f"elements: [{{inset: 5mm, cells: track, columns: {columns}, rows: {rows}, grid: [{cell}], {more}}}]"
    )


@pytest.mark.parametrize(
    ("index", "box"),
    [
        (1, (5, 5, 15, 19)),
        (5, (45, 5, 55, 19)),
        (6, (45, 19, 55, 33)),
        (10, (35, 61, 45, 75)),
        (16, (5, 19, 15, 33)),
    ],
)
def test_the_cells_run_clockwise_round_the_box(project, index, box):
    card = print_card(
        project, track(5, 5, f'{{shape: rect, fill: red, if: "{{{{ cell.index == {index} }}}}"}}')
    )
    assert card.box(RED) == pytest.approx(box, abs=0.2)


def test_the_middle_stays_free(project):
    card = print_card(project, track(5, 5, "{shape: rect, fill: red}"))
    assert card.box(RED) == pytest.approx((5, 5, 55, 75), abs=0.2)
    assert {card.at(x, y) for x in (16, 30, 44) for y in (20, 40, 60)} == {(255, 255, 255)}


@pytest.mark.parametrize(
    ("columns", "rows", "text"),
    [(3, 3, "t*atbr*crb*bl*l"), (2, 2, "t*ar*bb*cl*"), (3, 1, "t*atbb*c"), (1, 3, "r*arbl*c")],
)
def test_a_cell_knows_its_side_its_corner_and_its_data(project, columns, rows, text):
    cell = """{text: "{{ cell.side[0] }}{{ '+' if cell.corner else '' }}{{ cell.data }}"}"""
    assert print_card(project, track(columns, rows, cell, "data: a b c")).text == text.replace("*", "+")


@pytest.mark.parametrize("keys", ["columns: 4", "columns: 2, rows: 2, data: a b c d e"])
def test_a_track_of_no_size_or_with_too_much_data_is_an_error(project, keys):
    checked = check(project, f"elements: [{{cells: track, grid: [], {keys}}}]")
    assert (checked.status, checked.codes) == (1, ["layout"])


ENDS = """{text: "{{ 'F' if loop.first else 'L' if loop.last else 'm' }}"}"""


@pytest.mark.parametrize(
    ("element", "text"),
    [
        (f"row: [{{repeat: 4, column: [{ENDS}]}}]", "FmmL"),
        (f"columns: 2, rows: 2, grid: [{ENDS}]", "FmmL"),
        (f"columns: 3, rows: 2, cells: track, grid: [{ENDS}]", "FmmmmL"),
        (f"columns: 2, rows: 1, grid: [{{columns: 3, rows: 1, grid: [{ENDS}]}}]", "FmLFmL"),
        (f"column: [{{repeat: 2, group: [{{columns: 3, rows: 1, height: 9mm, grid: [{ENDS}]}}]}}]", "FFFLLL"),
    ],
)
def test_a_loop_knows_its_ends(project, element, text):
    assert print_card(project, f"elements: [{{inset: 5mm, {element}}}]").text == text


def test_a_grid_does_not_hide_a_field_named_loop(project):
    layout = 'elements: [{inset: 5mm, columns: 2, rows: 1, grid: [{text: "{{ loop }}"}]}]'
    assert print_card(project, layout, {"loop": "Ab"}).text == "AbAb"


def test_a_grids_loop_counts_its_cells(project):
    layout = (
        'elements: [{inset: 5mm, columns: 2, rows: 1, grid: [{text: "{{ loop.index }}/{{ loop.length }}"}]}]'
    )
    assert print_card(project, layout, {}).text == "1/22/2"


@pytest.mark.parametrize(("data", "codes"), [("places", ["layout"]), ('"{{ places }}"', []), ("farms", [])])
def test_a_components_bare_id_as_data_is_a_warning(project, data, codes):
    game = "components: {places: {cards: [{name: Mill}]}, board: {shape: board, size: 90x90mm, front: track}}"
    cell = """{text: "{{ cell.data.name | default('Free') }}"}"""
    project.write("cards/g/game.yaml", game)
    project.write("cards/g/layouts/track.yaml", f"elements: [{{inset: 9mm, data: {data}, grid: [{cell}]}}]")
    assert project.run("check", "g", "--json").codes == codes
