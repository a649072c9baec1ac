import datetime
import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from pnpgen.load.workbook.date_formats import UnknownFormat
from pnpgen.load.workbook.number_formats import show_number, show_text
from tests.load.workbook.workbooks import xlsx


def formatted(value, code, heading="x"):
    return xlsx(
        lambda sheet: setattr(sheet["B2"], "number_format", code), One=[["name", heading], ["A", value]]
    )


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (10, "000", "010"),
        (1, "+0;-0;0", "+1"),
        (-2, "+0;-0;0", "-2"),
        (1.1, "0.00", "1.10"),
        (2.5, "0", "3"),
        (0.5, "0%", "50%"),
        (1200, '#,##0 "gold"', "1,200 gold"),
        (5, "[$€-407]0.0#", "€5.0"),
        (0.75, "# ?/?", "3/4"),
        (0.1 + 0.2, "General", "0.3"),
        (datetime.time(1, 30), "h:mm", "1:30"),
        (datetime.date(2024, 3, 4), "mm-dd-yy", "2024-03-04"),
        (datetime.date(2024, 1, 2), "m/d", "1/2"),
        (datetime.date(2024, 1, 2), "dd\\.mm;@", "02.01"),
        (datetime.date(2024, 1, 2), "d-mmm", "2-Jan"),
        (datetime.date(2024, 1, 2), 'm"月"d"日"', "1月2日"),
        (datetime.datetime(2024, 1, 2, 3, 4), "m/d h:mm", "1/2 3:04"),
        (3, '"+"General', "+3"),
        (-3, "+General;-General", "-3"),
        (0, '+0;-0;"—"', "—"),
        (0, '_(* #,##0_);_(* (#,##0);_(* "-"??_);_(@_)', "-"),
        (-1234.5, "#,##0 ;(#,##0)", "(1,235)"),
        (5, ";;;", ""),
        (-0.2, "0", "0"),
        (1, '[=1]0" coin";0" coins"', "1 coin"),
        (2, '[=1]0" coin";0" coins"', "2 coins"),
        (-5, '[>=100]"big";[<0]"neg";0', "neg"),
        (12000, '#,##0,"k"', "12k"),
        (1234567, '0.0,,"M"', "1.2M"),
        (0.5, "# ?/4", "2/4"),
        (1.5, "?/?", "3/2"),
        (2.213, "# ?/?", "2 1/5"),
        (0.5, "#.##", ".5"),
        (1001, '0"-"000', "1-001"),
        (12000, "0.00E+00", "1.20E+04"),
        (1 / 3, "General", "0.333333333"),
        (1e-5, "General", "0.00001"),
        (123456789012, "General", "123456789012"),
        (0.75, "h:mm AM/PM", "6:00 PM"),
        (1.0625, "[h]:mm:ss", "25:30:00"),
        (45659, "dddd, mmmm d, yyyy", "Thursday, January 2, 2025"),
        (45659, 'yyyy"年"m"月"d"日"', "2025年1月2日"),
        ("abc", '"<"@">"', "<abc>"),
        (True, "General", "TRUE"),
        ("010", "@", "010"),
        (CellRichText("a ", TextBlock(InlineFont(b=True), "b")), "General", "a b"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(load, value, code, shown):
    loaded = load("deck.xlsx", formatted(value, code))
    assert (loaded.cards[0][2]["x"], loaded.codes) == (shown, [])


@pytest.mark.parametrize("code", ["[DBNum1]General", "[$-407]mmmm", "[$-411]ggge", "[$-2000000]0", "aaaa"])
def test_a_format_that_is_not_understood_gives_the_number_and_a_warning(load, code):
    loaded = load("deck.xlsx", formatted(300, code))
    assert (loaded.cards[0][2]["x"], loaded.codes) == ("300", ["number-format"])


@pytest.mark.parametrize(("count", "code"), [(0, "#"), (0, '0;-0;"-"'), (3, '0" copies"'), (2, ";;;")])
def test_a_format_does_not_change_the_copies(load, count, code):
    assert load("deck.xlsx", formatted(count, code, "count")).cards[0][1] == count


def test_a_formatted_number_is_still_one_to_rules(project, load):
    project.write("deck.xlsx", formatted(3, 'General" gold"'))
    rules = "[{of: deck, every: x + 1 == 4}, {of: deck, where: {x: 3 gold}, count: 1}]"
    loaded = load("game.yaml", f"components: {{deck: {{cards: deck.xlsx}}}}\nrules: {rules}")
    assert project.run("check", "game.yaml", "--json").codes == []
    value = pickle.loads(pickle.dumps(loaded.deck.cards[0].fields["x"]))
    assert (str(value), value + 0) == ("3 gold", 3)


PARTS = [*"0#?.,%/@; -dhmsy4", "E+", "General", '"x"', "[<5]", "[h]", "AM/PM", "\\", "[", '"', "_"]


@given(
    st.lists(st.sampled_from(PARTS), max_size=12).map("".join),
    st.floats(allow_nan=False, allow_infinity=False),
)
def test_any_format_gives_text_or_is_unknown(code, number):
    with suppress(UnknownFormat):
        assert len(show_number(repr(number), code, False)[0]) < 5000
    assert "@" in code or code.count(";") > 2 or show_text("abc", code) == "abc"
