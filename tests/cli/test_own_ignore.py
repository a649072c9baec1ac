"""An `ignore` silences the warnings of its own element or card, and of no other."""

import itertools

import pytest

from tests.faces import STAR, check, picture, write_game

FAULTY_ELEMENTS = {
    "layout": "shape: ellipse, fill: red, width: 5mm, height: 5mm, repeat: 3",
    "small-text": "text: Tiny, size: 4pt",
    "contrast": "text: Pale, color: white",
    "low-resolution": "image: a.png, width: 10mm",
    "cut-off": "shape: rect, fill: red, right: -30mm, width: 5mm, height: 5mm",
    "unknown-value": "text: Hi, if: \"{{ kind == 'beest' }}\"",
}
CARDS = [{"id": "one", "kind": "beast"}, {"id": "two", "kind": "beast"}]


@pytest.mark.parametrize("code", FAULTY_ELEMENTS)
@pytest.mark.parametrize("between", [", ", ",\n  "], ids=["one line", "two lines"])
def test_of_two_elements_both_must_ignore(project, code, between):
    project.write("g/a.png", picture((9, 9)))
    place = "" if code == "cut-off" else "x: 10mm, "
    for ignoring in itertools.product([False, True], repeat=2):
        elements = (
            f"{{id: e{n}, {place}y: {10 + 30 * n}mm, {FAULTY_ELEMENTS[code]}, ignore: [{code * ignores}]}}"
            for n, ignores in enumerate(ignoring)
        )
        outcome = check(project, f"elements: [{between.join(elements)}]", CARDS)
        assert set(outcome.codes) == (set() if all(ignoring) else {code}), ignoring


@pytest.mark.parametrize("code", ["small-text", "unknown-value"])
def test_a_layout_does_not_silence_the_one_that_it_extends(project, code):
    project.write("g/layouts/base.yaml", f"elements:\n- {{id: a, inset: 9mm, {FAULTY_ELEMENTS[code]}}}")
    child = f"extends: base\nelements: [{{id: a, ignore: {code}}}]"
    assert check(project, child, CARDS).codes == []
    assert check(project, child, [CARDS[0], {**CARDS[1], "front_layout": "base"}]).codes == [code]


def test_a_cover_that_is_meant_does_not_excuse_another(project):
    project.write("g/icons/star.svg", STAR)
    icon = "{icon: star, x: 9mm, y: 9mm, width: 9mm}"
    layout = f"elements: [{icon}, {{shape: rect, fill: red, ignore: covered}}%s]"
    assert check(project, layout % "").codes == []
    assert check(project, layout % ", {shape: rect, fill: blue}").codes == ["covered"]


@pytest.mark.parametrize(
    ("code", "faults"),
    [
        ("encoding", ["text: Itâ€™s", "text: Heâ€™s"]),
        ("rare-field", ["Kind: beast", "Kind: beast"]),
        ("rare-value", ["kind: Beast", "kind: Beast"]),
        ("rare-value", ["kind: Beast", "kind: BEAST"]),
        ("count-column", ["copies: 2", "copies: 3"]),
        ("unused-column", ["back_layuot: plain", "back_layuot: plain"]),
        ("missing-image", ["art: lost.gif", "art: gone.gif"]),
        ("yaml", ["text: [Tap]", "text: [Pay]"]),
    ],
)
@pytest.mark.parametrize("between", [", ", ",\n "], ids=["one line", "two lines"])
def test_of_two_cards_both_must_ignore(project, code, faults, between):
    write_game(project, "elements: []", front="default")
    for ignoring in itertools.product([False, True], repeat=2):
        cards = [
            f"{{name: F{n}, {fault}, ignore_warnings: '{code * ignores}'}}"
            for n, (fault, ignores) in enumerate(zip(faults, ignoring, strict=True))
        ]
        sound = ", ".join(f"{{name: S{n}, kind: beast}}" for n in range(3))
        project.write("g/cards.yaml", f"[{between.join(cards)},\n {sound}]")
        outcome = project.run("check", "g", "--json")
        assert set(outcome.codes) == (set() if all(ignoring) else {code}), ignoring
