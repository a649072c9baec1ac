"""Faces on which everything fits, and yet something cannot be read."""

import pytest
from PIL import Image

from tests.faces import STAR, check, picture

LINE = "{text: Deal two damage now, x: 5mm, y: 10mm"
FRAME = STAR.replace('d="M0 0H10V10H0Z"', 'fill-rule="evenodd" d="M0 0H10V10H0ZM.3 .3H9.7V9.7H.3Z"')


@pytest.mark.parametrize(
    ("elements", "codes"),
    [
        ("LINE}, {text: two, x: 7mm, y: 11mm}", ["overlap"]),
        ("{group: [LINE}, {text: two, x: 7mm, y: 11mm}]}", ["overlap"]),
        ("{text: '{{ item }}', repeat: [a, b], inset: 5mm}", ["overlap"]),
        ("LINE, color: gainsboro}, {text: two, x: 7mm, y: 11mm}", []),
        ("LINE}, {shape: ellipse, x: 30mm, y: 7mm, width: 9mm, height: 9mm, fill: gold}", ["covered"]),
        ("LINE}, {shape: ellipse, x: 32mm, y: 12mm, width: 25mm, height: 25mm, fill: gold}", []),
        ("LINE}, {shape: rect, y: 12mm, fill: white}", ["covered"]),
        ("LINE}, {shape: rect, fill: gold, opacity: 0.3}", []),
        ("LINE}, {shape: line, y: 12mm}", []),
        ("LINE}, {icon: star, x: 9mm, y: 9mm, width: 5mm}", ["covered"]),
        ("LINE}, {image: photo.png, width: 20mm, height: 20mm}", ["covered"]),
        ("LINE}, {image: clear.png, width: 20mm, height: 20mm}", []),
        ("LINE}, {image: frame.svg, fit: stretch}", []),
        ("LINE, color: white}", ["contrast"]),
        ("LINE, color: white, halo: black}", []),
        ("{shape: rect, fill: '#111'}, LINE}", ["contrast"]),
        ("{shape: rect, width: 20mm, fill: navy}, LINE, color: white}", ["contrast"]),
        ("{shape: rect, width: 50mm, fill: navy}, LINE, color: white}", []),
        ("{shape: polygon, sides: 4, inset: -40mm, fill: navy}, LINE, color: white}", []),
        ("{image: photo.png, width: 45mm, height: 20mm}, LINE, color: white}", []),
        ("{text: 'Gain :snow:', inset: 5mm}", ["contrast"]),
        ("{icon: star, x: 58mm, y: 9mm, width: 5mm}", ["cut-off"]),
        ("{icon: star, x: 58mm, y: 9mm, width: 5mm, bleed: true}", []),
        (
            "{shape: ellipse, repeat: '{{ cost }}', x: '{{ 8 * item }}mm', width: 6mm, height: 6mm}",
            ["cut-off"],
        ),
        ("{shape: ellipse, repeat: 9, x: '{{ 8 * item }}mm', width: 6mm, height: 6mm}", []),
        ("LINE}, {shape: rect, x: 5mm, y: 9mm, stroke: black, stroke_width: 10mm}", ["covered"]),
        ("LINE}, {shape: line, y: 11mm, stroke_width: 1.5pt}", []),
        ("{shape: line, y: 12mm, stroke_width: 8mm}, LINE, color: white}", []),
        ("{shape: line, y: 12mm, stroke_width: 8mm}, LINE}", ["contrast"]),
        ("{icon: star, x: 5mm, y: 5mm, width: 8mm}, {shape: rect, fill: red, height: 20mm}", ["covered"]),
        ("{icon: star, x: 5mm, y: 5mm, width: 8mm}, {shape: rect, fill: red, height: 7mm}", []),
        ("{icon: star, x: 5mm, y: 5mm, width: 8mm, color: white}", ["contrast"]),
        ("{icon: star, x: 5mm, y: 5mm, width: 40mm, color: whitesmoke}", []),
        ("{image: photo.png, x: 200mm, width: 40mm}", ["cut-off"]),
        ("{image: photo.png, x: 40mm, width: 40mm}", []),
        ("{shape: line, y: 90mm}", ["cut-off"]),
        ("{icon: star, repeat: 3, x: 9mm, y: 9mm, width: 5mm}", ["layout"]),
    ],
)
def test_what_cannot_be_read_is_a_warning(project, elements, codes):
    project.write("g/icons/star.svg", STAR)
    project.write("g/icons/snow.svg", STAR.replace("<path", '<path fill="white"'))
    project.write("g/frame.svg", FRAME)
    project.write("g/photo.png", picture((600, 600)))
    Image.new("RGBA", (600, 600)).save(project.folder / "g/clear.png")
    outcome = check(project, f"elements: [{elements.replace('LINE', LINE)}]", [{"id": "a", "cost": 9}])
    assert (outcome.status, outcome.codes) == (0, codes)


def test_only_the_card_whose_text_reaches_the_badge_is_named(project):
    layout = """
        elements:
          - {text: "{{ text }}", inset: 5mm}
          - {text: "3", right: 4mm, bottom: 4mm, width: 9mm, height: 9mm, fill: gold}
    """
    outcome = check(project, layout, [{"id": "short", "text": "Draw."}, {"id": "long", "text": "word " * 96}])
    assert [(found["card"], found["line"]) for found in outcome.found("covered")] == [("long", 4)]
