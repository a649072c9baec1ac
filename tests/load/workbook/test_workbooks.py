import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.load.workbook.reading import Workbook
from tests.load.workbook.workbooks import cell, edited, ods, row, xlsx, zipped

ROWS = [["Name", "Qty", "Cost"], ["火球", 3, 1.5], ["Wall", None, 4.0]]
CARDS = [("火球", 3, {"name": "火球", "cost": "1.5"}), ("Wall", 1, {"name": "Wall", "cost": "4"})]


def test_a_workbook_is_read_whatever_it_is_called(load):
    assert load("deck.xlsx", xlsx(One=ROWS, Empty=[])).cards == CARDS
    assert load("deck.csv", xlsx(One=[["My game"], [], *([None, *row] for row in ROWS)])).cards == CARDS


def test_garbled_text_is_placed_by_its_cell(load):
    loaded = load("deck.xlsx", xlsx(One=[["name", "text"], ["A", "Itâ€™s"], ["B"]]))
    assert loaded.codes == ["encoding"]
    assert "row 2, column B" in loaded.said


def test_a_formula_gives_its_saved_value_or_an_error_at_its_cell(load):
    unsaved = xlsx(One=[["name", "cost"], ["A", "=1+2"]])
    assert 'sheet "One", row 2, column B: this formula has no saved' in load("a.xlsx", unsaved).error.message
    assert load("b.xlsx", edited(unsaved, b"<v></v>", b"<v>3</v>")).cards[0][2]["cost"] == "3"
    assert "#REF!" in load("c.xlsx", xlsx(One=[["name", "cost"], ["A", "#REF!"]])).error.message


def test_shared_strings_are_read_without_their_phonetic_guides(load):
    def links(**targets):
        each = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    parts = {
        "_rels/.rels": links(officeDocument="xl/book.xml"),
        "xl/_rels/book.xml.rels": links(worksheet="one.xml", sharedStrings="/xl/texts.xml"),
        "xl/book.xml": '<workbook><sheet name="One" id="worksheet"/></workbook>',
        "xl/texts.xml": "<sst><si><t>name</t></si><si><t>火_x000D_\n球</t><rPh><t>ひ</t></rPh></si></sst>",
        "xl/one.xml": '<a><row><c t="s"><v>0</v></c></row><row><c t="s"><v>1</v></c></row></a>',
    }
    assert load("deck.xlsx", zipped(parts)).cards == [("火 球", 1, {"name": "火\n球"})]


def test_a_cell_merged_down_serves_each_of_its_rows(load):
    data = xlsx(
        lambda sheet: sheet.merge_cells("B2:B3"), One=[["name", "type"], ["A", "spell"], ["B"], ["C"]]
    )
    assert [card[2]["type"] for card in load("deck.xlsx", data).cards] == ["spell", "spell", ""]


def test_a_sheet_is_chosen_by_name(load):
    assert load("deck.xlsx", xlsx(Notes=[["Read me"]], Spells=ROWS)).cards == CARDS
    assert [*load("deck.xlsx", xlsx(Units=ROWS[:2], Spells=ROWS)).game.components] == ["units", "spells"]
    assert "Units, Spells" in load("game.yaml", "components: {all: {cards: deck.xlsx}}").error.message
    assert load("deck.xlsx", sheet="spells").cards == CARDS
    assert load("deck.xlsx", sheet="Spels").error.hint == 'did you mean "Spells"?'
    by_id = load("game.yaml", "components: {spells: {cards: deck.xlsx}}")
    assert by_id.cards == CARDS
    assert "not Units" in by_id.said


def test_ods_is_read_as_it_is_shown(load):
    padding = cell("", 'table:number-columns-repeated="16000"')
    data = ods(
        row(cell("name"), cell("a"), cell("b"), padding)
        + row(padding, times=2)
        + row(
            cell('x<text:s text:c="2"/><text:span>y</text:span></text:p><text:p>z'),
            cell("1.10", 'office:value="1.1" table:number-columns-repeated="2"'),
        )
        + row(padding, times=1_000_000)
    )
    loaded = load("deck.ods", data)
    assert loaded.cards == [("x y z", 1, {"name": "x  y\nz", "a": "1.10", "b": "1.10"})]
    assert loaded.deck.cards[0].where("b").cell == 'sheet "Cards", row 4, column C'


def test_a_stray_cell_in_the_far_corner_is_named(load):
    data = xlsx(lambda sheet: sheet.cell(1_048_576, 16_384, "oops"), One=ROWS)
    assert "row 1048576, column XFD" in load("deck.xlsx", data).said


@pytest.mark.parametrize(
    "rows",
    [
        row(cell("x", 'table:number-columns-repeated="16000"'), times=1_000_000),
        row(cell("x", 'table:number-columns-repeated="9999999999"')),
        row(cell('x<text:s text:c="9999999999"/>')),
        row(cell("x" * 100_000), times=100_000),
        row(cell("<text:span>" * 5000 + "</text:span>" * 5000)),
    ],
    ids=["rows", "columns", "spaces", "text", "nesting"],
)
def test_a_sheet_that_swells_is_refused(load, rows):
    assert load("deck.ods", ods(rows)).error.code == "limit"


def test_an_archive_that_swells_is_refused(load, monkeypatch):
    monkeypatch.setattr("pnpgen.core.limits.UNPACKED_WORKBOOK_BYTES", 1 << 20)
    assert load("deck.xlsx", zipped({"xl/workbook.xml": b" " * (2 << 20)})).error.code == "limit"


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"name,cost\n",
        xlsx(One=ROWS)[:900],
        zipped({"word/document.xml": "<a/>"}),
        zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    ],
    ids=["empty", "text", "cut short", "not a workbook", "entities", "xls"],
)
def test_a_damaged_workbook_is_named(load, data):
    error = load("deck.xlsx", data).error
    assert (error.code, error.file) == ("workbook", "deck.xlsx")


WHOLE = xlsx(One=ROWS)


@given(st.integers(0, len(WHOLE) - 1), st.integers(1, 255))
def test_a_changed_byte_gives_the_same_rows_or_a_refusal(place, change):
    data = WHOLE[:place] + bytes([WHOLE[place] ^ change]) + WHOLE[place + 1 :]
    try:
        rows, _ = Workbook(data, "deck.xlsx").read("One", Report())
    except Problem as problem:
        assert problem.code in ("workbook", "limit")
    else:
        assert [row.cells for row in rows] == [
            ["Name", "Qty", "Cost"],
            ["火球", "3", "1.5"],
            ["Wall", "", "4"],
        ]


@given(
    st.lists(st.lists(st.text("ab 火🔥<&\n", max_size=5) | st.integers(-999, 999), max_size=4), max_size=4)
)
def test_cells_agree_with_another_reader(rows):
    data = xlsx(One=rows)
    theirs = (
        CalamineWorkbook.from_filelike(io.BytesIO(data))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python(skip_empty_area=False)
    )
    expected = {
        (number, column): text
        for number, values in enumerate(theirs, 1)
        for column, value in enumerate(values)
        if (text := f"{value:g}" if isinstance(value, float) else value.strip())
    }
    ours, _ = Workbook(data, "deck.xlsx").read("One", Report())
    assert {(row.number, i): text for row in ours for i, text in enumerate(row.cells) if text} == expected


def test_a_formula_that_was_never_calculated_is_an_error(load):
    unsaved = xlsx(One=[["name", "cost"], ["A", "=1+2"]])
    placeholder = edited(unsaved, b"<v></v>", b"<v>0</v>")
    assert "recalculate" in load("a.xlsx", placeholder).error.hint
    assert load("b.xlsx", edited(placeholder, b'fullCalcOnLoad="1"', b"")).cards[0][2]["cost"] == "0"


def test_a_blank_style_is_the_first(load):
    assert load("deck.xlsx", edited(xlsx(One=ROWS), b'<c r="C2"', b'<c r="C2" s=""')).cards == CARDS
