"""Tables in card text."""

import pytest

from pnpgen.graphics.units import MM
from pnpgen.text.printed import printed_words
from pnpgen.text.tables import tables_in
from tests.faces import STAR, Printed, check, compose

TABLES = {"text_style": {"tables": True}}
DIE = "Roll:\n| Die | Result |\n|:-:|---|\n| 1-2 | Miss |\n| 3-6 | Hit twice |\nThen stop."


def layout(width=50, height=70):
    return f'elements: [{{text: "{{{{ text }}}}", x: 5mm, y: 5mm, width: {width}mm, height: {height}mm}}]'


def face(project, text, layout, top=TABLES):
    return compose(project, layout, [{"id": "one", "text": text}], top=top)[0].front


def problems(project, text, layout, top=TABLES):
    return check(project, layout, [{"id": "one", "text": text}], top=top).json["diagnostics"]


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("a | b\n- | -\n1 | 2\nafter", [["a", "b"], ["1", "2"]]),
        ("|a|b|\r\n|-|-|\r\n|1|2|3|\r\n|4|", [["a", "b"], ["1", "2", "3"], ["4"]]),
        ("|1|x<br>y|<br>|2|a \\| b|", [["1", "x<br>y"], ["2", "a | b"]]),
        ("| | |\n|-|-|\n| |2|", [["", "2"]]),
        ("|a|1|\n| b\nc\nd |2|\nafter", [["a", "1"], ["b\nc\nd", "2"]]),
        ("|a|b\n|-|-\n|1|2\nafter", [["a", "b"], ["1", "2"]]),
        ("Fire | Water\nEarth | Air", []),
        ("|x| is 3, or |y|", []),
    ],
)
def test_rows_are_read_as_typed(text, cells):
    rows = [row for table in tables_in(text) for row in (table.headings, *(one.cells for one in table.body))]
    assert [*filter(None, rows)] == cells


def test_cells_stand_in_columns_between_the_paragraphs(project):
    printed = Printed(face(project, DIE, layout()))
    assert printed.lines == ["Roll:", "DieResult", "1-2Miss", "3-6Hit twice", "Then stop."]
    assert printed.char("M")["x0"] == pytest.approx(printed.char("H")["x0"])
    assert "Bold" in printed.char("D")["fontname"]
    assert printed.char("1")["x0"] > 6 * MM  # centred
    assert printed.box((0, 0, 0))[2] == pytest.approx(55, abs=0.2)  # the rule under the headings


def test_a_table_shrinks_with_its_text_and_then_overflows(project):
    [size] = {round(char["size"], 2) for char in Printed(face(project, DIE, layout(50, 20))).chars}
    assert 6 <= size < 9
    for small, reason in ((layout(50, 10), "too high"), (layout(9), "too wide")):
        [error] = problems(project, DIE, small)
        assert error["code"] == "overflow"
        assert reason in error["message"]


def test_cells_hold_icons_terms_quotes_and_hyphens(project):
    project.write("g/icons/star.svg", STAR.replace("<path", '<path fill="#f00"'))
    keys = dict.fromkeys(["tables", "smart_quotes", "hyphenate"], True)
    text = '|:star:|"{burn}"| |\n|2|Incomprehensibilities|extra|'
    made = face(project, text, layout(32), {"terms": {"burn": "Burn"}, "text_style": keys})
    assert printed_words(made).split() == ["“Burn”", "2", "Incomprehensibilities", "extra"]
    assert Printed(made).box((255, 0, 0))
    assert Printed(made).chars[0]["size"] == pytest.approx(9)


def test_cells_are_checked_like_any_text(project):
    pale = layout().replace("}]", ", color: '#eee'}]")
    assert [one["code"] for one in problems(project, "|a|b|\n|c|d|", pale)] == ["contrast"]
    assert [one["code"] for one in problems(project, "|a|:nope:|\n|c|d|", layout())] == ["unknown-icon"]


@pytest.mark.parametrize("text", ["| | |\n|-|-|", "|a|b|\n|-|-|", "|a|b|\n|-|-|\n|\n||", "|-|-|\n|-|-|"])
def test_a_table_may_have_next_to_nothing_in_it(project, text):
    assert not problems(project, text, layout())


def test_without_the_key_a_warning_names_it(project):
    [warning] = problems(project, DIE, layout(), {})
    assert warning["code"] == "markup"
    assert "text_style: {tables: true}" in warning["hint"]


def test_too_many_cells_are_refused(project):
    [error] = problems(project, "|a|b|\n" * 201, layout())
    assert error["code"] == "limit"


def test_a_table_goes_on_overleaf_between_rows_with_its_headings(project):
    rows = [f"| r{number} | Stop. Take t{number} |" for number in range(28)]
    cards = [{"id": "one", "name": "Omen", "text": "\n".join(["| Die | Result |", "|-|-|", *rows])}]
    [piece] = compose(project, "", cards, top=TABLES, front="classic", back="classic-continued")
    front, back = printed_words(piece.front), printed_words(piece.back)
    assert "Die\nResult\nr0\n" in front
    assert "Die\nResult\nr" in back
    assert "|" not in front + back
    assert all(f"{front}\n{back}\n".count(f"r{number}\nStop. Take t{number}\n") == 1 for number in range(28))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("| Roll | Result |\n|---|---|\n| 1 | {either} |", "has 3 cells, and the first row has 2"),
        ("| Bow | 3 |\n| -- | -- |", "second row is taken for the line"),
        ("| X | - |\n| - | - |\n| - | X |", "second row is taken for the line"),
    ],
)
def test_a_table_that_may_be_misread_is_a_warning(project, text, warning):
    [found] = problems(project, text, layout(), TABLES | {"terms": {"either": "Hit | Miss"}})
    assert (found["code"], warning in found["message"]) == ("markup", True)


def test_the_cures_for_a_misread_table_work(project):
    text, top = "| X | {either} |\n| – | – |", TABLES | {"terms": {"either": "Hit \\| Miss"}}
    assert problems(project, text, layout(), top) == []
    assert Printed(face(project, text, layout(), top)).lines == ["XHit | Miss", "––"]
