"""Users' print records hold these values. If one changes, their cards are reprinted for nothing."""

import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.description import describe
from pnpgen.load import load_game
from pnpgen.resources import BUNDLED
from tests.faces import STAR, compose, picture

PINNED = {
    "sloop": ("773812eab08db256", "0879b7b5997c9536"),
    "West": ("b49dc233e6ceb32c", "9ce1c3880e07d64a"),
    "guide": ("16d42bfc06f04292", ""),
    "red": ("f20d587f4dce08b6", ""),
    "box": ("9144362ff86ec7b8", ""),
}


def test_the_values_are_pinned():
    game = load_game(Path(__file__).with_name("format1"), Report())
    pieces = Composer(game, "en").pieces(Report())
    assert {piece.id: piece.fingerprints for piece in pieces if piece.id in PINNED} == PINNED


def test_a_field_with_a_default_can_be_added():
    class Before(NamedTuple):
        size: float

    class After(NamedTuple):
        size: float
        outline: bool = False

    assert describe(Before(9.0)) == describe(After(9.0)) != describe(After(9.0, True))


def fingerprint(project, element, **more):
    project.write("g/icons/coin.svg", STAR)
    project.write("g/icons/copy.svg", STAR)
    project.write("g/icons/other.svg", STAR.replace("H10", "H9"))
    for name, colour in (("a", "red"), ("copy", "red"), ("other", "blue")):
        project.write(f"g/{name}.png", picture((700, 900), colour))
    for name, file in (("a", "DejaVuSans"), ("copy", "DejaVuSans"), ("other", "NotoSans-Bold")):
        shutil.copy(BUNDLED / "fonts" / f"{file}.ttf", project.folder / "g" / f"{name}.ttf")
    layout = f"elements: [{{inset: 5mm, {element}}}]"
    return compose(project, layout, [{"id": "one", "word": "Hi"}], **more)[0].front.fingerprint


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("text: Hi", 'text: "{{ word }}", id: named, ignore: contrast'),
        ("text: Hi", "text: Hi, size: 9pt, color: black, opacity: 1, rotate: 0, bold: false"),
        ("text: Hi, width: 1in, color: red", 'text: Hi, width: 25.4mm, color: "#f00"'),
        ('text: "a<br>b"', 'text: "a\\nb"'),
        ('text: "1 :coin:"', 'text: "1 :copy:"'),
        ("image: a.png", "image: copy.png"),
        ("text: Hi, font: a.ttf", "text: Hi, font: copy.ttf"),
        ("size: 12pt, group: [{text: Hi}]", "group: [{text: Hi, size: 12pt}, {text: Ho, if: false}]"),
    ],
)
def test_saying_the_same_in_other_words_changes_nothing(project, one, other):
    assert fingerprint(project, one) == fingerprint(project, other)


def test_whatever_is_said_otherwise_changes_it(project):
    elements = [
        *(f"text: {text}" for text in ("Hi", "Ho", '"**Hi**"', '"*Hi*"', '"Hi :coin:"', '"Hi :other:"')),
        *(f"text: Hi, {key}" for key in ("size: 10pt", "color: red", "x: 6mm", "x: 20%", "align: right")),
        *(
            f"text: Hi, {key}"
            for key in ("font: a.ttf", "font: other.ttf", "halo: red", "fill: white to gold")
        ),
        *("image: a.png", "image: other.png", "image: a.png, fit: contain", "icon: coin", "icon: other"),
        *(
            "icon: coin, color: red",
            "shape: rect",
            "shape: ellipse",
            "row: [{text: Hi}]",
            "column: [{text: Hi}]",
        ),
    ]
    found = [fingerprint(project, element) for element in elements]
    found += [fingerprint(project, "text: Hi", size="mini")]
    found += [
        fingerprint(project, "text: Hi", top={"fonts": {"default": {"regular": "a.ttf"}}}, size="tarot")
    ]
    assert len(set(found)) == len(found)
