"""Text as it stands in the PDF."""

from dataclasses import replace

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pnpgen.graphics.units import MM
from pnpgen.text.fonts import FontBook
from pnpgen.text.lines import Spacing, fit
from pnpgen.text.markup import TextSpan
from pnpgen.text.placement import place
from pnpgen.text.shaping import shape
from tests.faces import STAR, check, print_card

FONTS = FontBook()
BODY = "elements: [{id: body, text: '{{ text }}', inset: 5mm, size: 10pt, min_size: 7pt}]"


def printed(project, text, layout=BODY, **more):
    return print_card(project, layout, {"text": text}, **more)


@pytest.mark.parametrize(
    "text", ["你好，世界！“测试”——……", "łąę", "🔥★⚔龘", "Ωμέγα Привет", "{x} <Boss> 2*3*4"]
)
def test_text_copies_out_as_typed(project, text):
    card = printed(project, text)
    assert card.text == text
    assert pypdfium2.PdfDocument(card.pdf)[0].get_textpage().get_text_bounded() == text


def test_bold_and_italic_use_their_own_fonts(project):
    card = printed(project, "a **b** *c* ***d*** **字**")
    assert [card.char(letter)["fontname"].partition("+")[2] for letter in "abcd字"] == [
        "NotoSans-Regular", "NotoSans-Bold", "NotoSans-Italic", "NotoSans-BoldItalic", "PnPSansSC-Bold",
    ]  # fmt: skip


def test_italic_hanzi_lean_to_the_right(project):
    assert printed(project, "*字*").char("字")["matrix"][2] == pytest.approx(0.2)


def test_runs_of_full_width_punctuation_are_tightened(project):
    card = printed(project, "一）。二，三")
    assert card.char("二")["x0"] - card.char("一")["x0"] == pytest.approx(25, abs=0.02)
    assert card.char("三")["x0"] - card.char("二")["x0"] == pytest.approx(20, abs=0.02)


def test_a_thin_gap_parts_hanzi_from_letters_and_digits(project):
    card = printed(project, "抽3张x，y")
    gaps = [after["x0"] - before["x1"] for before, after in zip(card.chars, card.chars[1:], strict=False)]
    assert gaps == pytest.approx([1.25, 1.25, 1.25, 0, 0], abs=0.02)


def test_quotes_take_their_font_from_the_text_round_them(project):
    assert printed(project, "说“Go”").char("”")["width"] == pytest.approx(10)
    assert printed(project, "say “Go”").char("”")["width"] < 5
    assert printed(project, "用it’s").char("’")["width"] < 5


def test_justified_lines_end_flush(project):
    card = printed(project, "抽3张牌然后HP加一" * 6, BODY.replace("inset", "align: justify, inset"))
    assert card.chars[len(card.lines[0]) - 1]["x1"] == pytest.approx(55 * MM, abs=0.05)


def test_text_that_is_one_icon_is_laid_out_like_a_character(project):
    project.write("g/icons/star.svg", STAR)
    left, top, right, bottom = printed(project, ":star:").box((0, 0, 0))
    assert (left, top, right - left, bottom - top) == pytest.approx((5.2, 5, 3.88, 3.88), abs=0.2)


def test_an_icon_at_the_wrap_point_moves_down_with_its_full_stop(project):
    project.write("g/icons/star.svg", STAR.replace("<path", '<path fill="red"'))
    card = printed(project, "字" * 13 + ":star:。")
    assert card.lines == ["字" * 13, "。"]
    assert card.box((255, 0, 0))[:2] == pytest.approx((5.2, 9.8), abs=0.2)


def test_text_shrinks_no_further_than_it_must(project):
    layout = BODY.replace("inset: 5mm", "inset: 5mm, height: 48pt, line_height: 1, paragraph_gap: 0")
    sizes = [printed(project, "\n".join("x" * count), layout).chars[0]["size"] for count in (4, 5, 6)]
    assert sizes == pytest.approx([10, 9.25, 7.75])


def test_twelve_lines_in_a_four_line_box_is_an_error_naming_the_card(project):
    cards = [{"id": "fine", "text": "x"}, {"id": "wordy", "text": "\n".join("x" * 12)}]
    outcome = check(project, BODY.replace("inset: 5mm", "inset: 5mm, height: 20mm"), cards)
    [error] = outcome.found("overflow")
    assert (outcome.status, error["card"], error["file"], error["line"]) == (1, "wordy", "g/cards.yaml", 4)
    assert "even at 7pt" in error["message"]


def test_a_word_wider_than_its_box_is_named(project):
    [error] = check(project, BODY, [{"text": "a " + "m" * 30}]).found("overflow")
    assert f'"{"m" * 30}" is' in error["message"]


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("한", "missing-glyph", "U+D55C"),
        ("a\x07", "missing-glyph", "U+0007"),
        (":stra:", "unknown-icon", 'did you mean "star"?'),
    ],
)
def test_what_cannot_be_set_is_reported_against_the_card(project, text, code, said):
    project.write("g/icons/star.svg", STAR)
    outcome = check(project, BODY, [{"id": "odd", "text": text}])
    assert outcome.codes == [code]
    [found] = outcome.found(code)
    assert (found["card"], found["line"]) == ("odd", 2)
    assert said in f"{found['message']} {found['hint']}"


WORDS = [*"字。（）“”3a ", "  ", "fi ", "AVA", "\n", "\n• ", "\u200b"]


@given(
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=30).map("".join),
    st.sampled_from(["start", "center"]),
)
def test_the_quick_way_of_placing_plain_text_agrees_with_the_general_one(text, align):
    shaped = shape([TextSpan(text)], FONTS)
    block = fit(shaped, 10, 10, Spacing(), 70)
    quick = place(shaped, block, Spacing(), 5, 5, 70, align)
    general = place(replace(shaped, plain=False), block, Spacing(), 5, 5, 70, align)
    assert [run[2:] for run in quick.runs] == [run[2:] for run in general.runs]
    for ours, theirs in zip(
        (*quick.runs, *quick.line_boxes), (*general.runs, *general.line_boxes), strict=True
    ):
        assert ours[:2] == pytest.approx(theirs[:2])
