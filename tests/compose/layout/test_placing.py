"""Where elements land, measured on the rendered PDF."""

import pytest

from pnpgen.graphics.units import MM
from tests.faces import STAR, check, print_card

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def near(*edges):
    return pytest.approx(edges, abs=0.21)


@pytest.mark.parametrize(
    ("keys", "edges"),
    [
        ("x: 5mm, y: 1cm, width: 1in, height: 72pt", (5, 10, 30.4, 35.4)),
        ("right: 5mm, bottom: 10mm, width: 50%, height: 25%", (25, 50, 55, 70)),
        ("inset: 4mm", (4, 4, 56, 76)),
        ("inset: 4mm, bottom: 6mm, height: 10mm", (4, 64, 56, 74)),
        ("x: 10mm, y: 10mm, width: 100% - 30mm, bottom: 50%", (10, 10, 40, 40)),
        ("anchor: center, width: 10mm, height: 20mm", (25, 30, 35, 50)),
        ("anchor: center, x: 10mm, bottom: 10mm, width: 10mm, height: 4mm", (5, 68, 15, 72)),
        ("anchor: center, width: 10mm, height: 20mm, rotate: 90", (20, 35, 40, 45)),
        ("x: '{{ 2 + 3 }}mm', y: 5mm, width: '{{ face_width / 2 }}mm', height: 5mm", (5, 5, 35, 10)),
    ],
)
def test_boxes(project, keys, edges):
    assert print_card(project, f"elements: [{{shape: rect, fill: red, {keys}}}]").box(RED) == near(*edges)


@pytest.mark.parametrize(
    ("keys", "inside", "outside"),
    [
        ("shape: ellipse", (30, 21), (12, 22)),
        ("shape: rect, radius: 10mm", (30, 21), (11, 21)),
        ("shape: polygon, sides: 3", (16, 49), (16, 30)),
        ("shape: star, sides: 4, inner: 0.2", (30, 25), (37, 33)),
        ("shape: path, path: M0 0 H100 L0 100 Z", (15, 25), (45, 55)),
    ],
)
def test_shapes(project, keys, inside, outside):
    card = print_card(
        project, f"elements: [{{{keys}, fill: red, x: 10mm, y: 20mm, width: 40mm, height: 40mm}}]"
    )
    assert (card.at(*inside), card.at(*outside)) == (RED, WHITE)


def test_tints_blends_and_opacity(project):
    card = print_card(
        project,
        """
        elements:
          - {shape: rect, height: 10mm, fill: black 20%}
          - {shape: rect, y: 10mm, height: 10mm, fill: "#0000ff80"}
          - group: [{shape: rect, fill: blue}, {shape: rect, fill: red}]
            y: 20mm
            height: 10mm
            opacity: 0.5
          - {shape: rect, y: 40mm, height: 20mm, fill: red to blue}
        """,
    )
    seen = [channel for y in (5, 15, 25, 40.1, 50, 59.9) for channel in card.at(30, y)]
    wanted = [204, 204, 204, 127, 127, 255, 255, 127, 127, 255, 0, 0, 127, 0, 127, 0, 0, 255]
    assert seen == pytest.approx(wanted, abs=4)


def test_a_blend_can_fade(project):
    layout = "{background: red, elements: [{shape: rect, fill: '#0000ff00 to #0000ff'}]}"
    card = print_card(project, layout)
    seen = [channel for y in (0.1, 40, 79.9) for channel in card.at(30, y)]
    assert seen == pytest.approx([255, 0, 0, 127, 0, 127, 0, 0, 255], abs=4)


def test_a_line_with_no_height_is_level(project):
    layout = "elements: [{shape: line, inset: 5mm, y: 50mm, stroke: red, stroke_width: 1mm}]"
    assert print_card(project, layout).box(RED) == near(5, 49.5, 55, 50.5)


def test_pips_repeat_in_a_row_without_typed_positions(project):
    layout = """
        elements:
          - inset: 10mm
            height: 10mm
            gap: 2mm
            align: right
            row:
              - shape: rect
                repeat: "{{ pips }}"
                width: 4mm
                height: 4mm
                fill: "{{ 'blue' if item == 1 else 'red' }}"
    """
    card = print_card(project, layout, {"pips": 3})
    assert (card.box(BLUE), card.box(RED)) == (near(34, 13, 38, 17), near(40, 13, 50, 17))


def test_spare_room_goes_to_what_grows(project):
    layout = """
        elements:
          - inset: 10mm
            padding: 1mm 2mm
            gap: 2mm
            column:
              - {shape: rect, height: 10mm, fill: blue}
              - {shape: rect, grow: 3, fill: red}
              - {group: [], grow: 1}
    """
    card = print_card(project, layout)
    assert (card.box(BLUE), card.box(RED)) == (near(12, 11, 48, 21), near(12, 23, 48, 56))


def test_a_wrapping_row_goes_on_below(project):
    bars = "{shape: rect, repeat: 5, width: 12mm, height: 5mm, fill: red}"
    layout = f"elements: [{{inset: 10mm, gap: 1mm, wrap: true, row: [{bars}]}}]"
    card = print_card(project, layout)
    assert card.box(RED) == near(10, 10, 48, 21)
    assert (card.at(25, 18), card.at(40, 18)) == (RED, WHITE)


def test_text_beside_an_icon_wraps_in_the_room_left(project):
    project.write("g/icons/star.svg", STAR)
    row = "[{icon: star, width: 8mm, color: red}, {text: '{{ text }}'}]"
    layout = f"elements: [{{inset: 5mm, height: fit, gap: 2mm, row: {row}}}]"
    card = print_card(project, layout, {"text": "word " * 20})
    left, top, right, bottom = card.box(RED)
    assert (left, right, bottom - top) == near(5, 13, 8)
    assert min(char["x0"] for char in card.chars) == pytest.approx(15 * MM, abs=0.02)
    assert 47 * MM < max(char["x1"] for char in card.chars) <= 55 * MM


COLUMN = """
    elements:
      - inset: 5mm
        height: 30mm
        column:
          - {text: Title, size: 20pt, min_size: 18pt}
          - {text: "{{ text }}", size: 12pt, min_size: 7pt}
"""


def test_a_column_shrinks_its_texts_together_each_to_its_own_floor(project):
    card = print_card(project, COLUMN, {"text": "word " * 35})
    assert card.char("T")["size"] == pytest.approx(18)
    assert 7 < card.char("w")["size"] < 10
    assert max(char["bottom"] for char in card.chars) <= 35 * MM


def test_a_column_that_cannot_fit_is_an_error_at_the_longest_field(project):
    [error] = check(project, COLUMN, [{"id": "long", "name": "x", "text": "word " * 99}]).found("overflow")
    assert (error["card"], error["file"], error["line"]) == ("long", "g/cards.yaml", 3)


def test_too_many_pips_are_an_error(project):
    layout = "elements: [{inset: 5mm, row: [{shape: ellipse, repeat: '{{ n }}', width: 6mm}]}]"
    outcome = check(project, layout, [{"id": "fits", "n": 8}, {"id": "over", "n": 9}])
    assert [error["card"] for error in outcome.found("overflow")] == ["over"]


def test_clip_hides_what_reaches_out(project):
    layout = "elements: [{inset: 20mm, clip: true, group: [{shape: ellipse, inset: -15mm, fill: red}]}]"
    assert print_card(project, layout).box(RED) == near(20, 20, 40, 60)


def test_flat_colour_at_the_edge_bleeds_and_outlines_do_not(project):
    layout = """
        background: blue
        elements:
          - {shape: rect, height: 10mm, fill: red}
          - {shape: rect, y: 30mm, height: 9mm, fill: lime, bleed: false}
    """
    card = print_card(project, layout, rim=5)
    assert card.box(RED) == near(-5, -5, 65, 10)
    assert card.box((0, 255, 0)) == near(0, 30, 60, 39)
    assert card.at(-4, 84) == BLUE


@pytest.mark.parametrize(
    ("elements", "more", "codes"),
    [
        ("{text: Hi, x: 3mm, y: 3mm}", {}, []),
        ("{text: Hi, x: 2.8mm, y: 3mm}", {}, ["safe-zone"]),
        ("{text: Hi, x: 5mm, bottom: 1mm}", {}, ["safe-zone"]),
        ("{text: Hi, x: -1mm, y: 5mm}", {}, ["overflow"]),
        (
            "{text: A rather long label, x: 5mm, y: 5mm, width: fit, height: fit, rotate: 90}",
            {},
            ["overflow"],
        ),
        ("{inset: 9mm, clip: true, group: [{text: Hi, x: -2mm}]}", {}, ["overflow"]),
        ("{text: Hi, inset: 5mm, size: 5pt}", {}, ["small-text"]),
        ("{text: Hi, x: 2mm, y: 2mm}", {"shape": "square", "size": "20mm"}, []),
        ("{text: Hi, x: 2mm, y: 2mm}", {"shape": "round", "size": "20mm"}, ["overflow"]),
        ("{text: Hi, x: 2mm, y: 2mm}", {"shape": "hex", "size": "20mm"}, ["overflow"]),
        ("{text: one two three four five, inset: 5mm, width: 15mm, lines: 1}", {}, ["overflow"]),
    ],
)
def test_text_in_the_wrong_place(project, elements, more, codes):
    assert check(project, f"elements: [{elements}]", **more).codes == codes
