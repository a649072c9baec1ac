"""A workbook reads the same whether LibreOffice saves it as xlsx or as ods."""

import base64
import os
import re
import shutil
import subprocess

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from PIL import Image

from pnpgen.core.diagnostics import Report
from pnpgen.core.values import comparable
from pnpgen.load.workbook.reading import Workbook
from tests.faces import picture

pytestmark = [
    pytest.mark.skipif(not (shutil.which("soffice") or os.environ.get("CI")), reason="needs LibreOffice"),
    pytest.mark.parametrize("kind", ["xlsx", "ods"]),
]

RICH = CellRichText("Deal ", TextBlock(InlineFont(b=True), "3"), " damage")
TRUE, FALSE = comparable(True), comparable(False)
# What is in the cell, its format, what it prints as, and what it compares as.
VALUES = [
    (10, "000", "010", 10),
    (3, "+0;-0;0", "+3", 3),
    (-3, "0;(0)", "(3)", -3),
    (0, '0;-0;"-"', "-", 0),
    (2.54, "0.0", "2.5", 2.5),
    (3, '0" gold"', "3 gold", 3),
    (0.5, "0%", "50%", 0.5),
    (1200, "#,##0", "1,200", 1200),
    (12_000, '0,"k"', "12k", 12_000),
    (12_000, "0,", "12", 12_000),
    (1200, "0.00E+00", "1.20E+03", 1200),
    (2.5, "# ?/?", "2 1/2", 2.5),
    (1234.5, "$#,##0.00", "$1,234.50", 1234.5),
    (5, "0 [$€-407]", "5 €", 5),
    (8, "[$¥-804]0", "¥8", 8),
    (7, ";;;", "", ""),
    (1200, "[$-407]#,##0", "1.200", 1200),
    (2.54, "[$-407]0.0", "2,5", 2.5),
    (-2.5, "[$-407]0.0;-0.00", "-2,50", -2.5),
    (1.5, "[$-407]General", "1,5", 1.5),
    (0.125, "[$-410]0.0%", "12,5%", 0.125),
    (1234.5, "[$-40C]#,##0.00", "1\xa0234,50", 1234.5),
    (1234.5, "[$-807]#,##0.00", "1'234.50", 1234.5),
    (1234.5, "[$-416]#,##0.00", "1.234,50", 1234.5),
    (1234.5, "[$-80A]#,##0.00", "1,234.50", 1234.5),
    (45355, "yyyy-mm-dd", "2024-03-04", "2024-03-04"),
    (45355, "d mmmm yyyy", "4 March 2024", "4 March 2024"),
    (45355, "[$-407]dd.mm.yyyy", "04.03.2024", "04.03.2024"),
    (45355, '[$-804]m"月"d"日"', "3月4日", "3月4日"),
    (0.5625, "h:mm", "13:30", "13:30"),
    (1.0625, "[h]:mm", "25:30", "25:30"),
    (True, "General", "TRUE", TRUE),
    ("=1>2", "General", "FALSE", FALSE),
    (0, '"yes";"yes";"no"', "no", FALSE),
    ("=0.1+0.2", "General", "0.3", 0.3),
    ("=10/3", "General", "3.333333333", 3.333333333),
    ("=2*3", '0" gold"', "6 gold", 6),
    ('=""', "General", "", ""),
    ('="a"&CHAR(10)&"b"', "General", "a\nb", "a\nb"),
    ('=HYPERLINK("https://example.com","Rules")', "General", "Rules", "Rules"),
    (123456789012345, "General", "123456789012345", 123456789012345),
    ("010", "@", "010", 10),
    ("Orc", '"<"@">"', "<Orc>", "<Orc>"),
    (" one   two\n\n  three ", "General", "one   two\n\n  three", "one   two\n\n  three"),
    (RICH, "General", "Deal 3 damage", "Deal 3 damage"),
]
COPIES = [(4, "0E+00"), (2, '0" copies"'), (0, "#"), (3, ";;;"), (1000, "[$-407]#,##0"), (5, "[$-407]0.000")]


def add_sheet(book, name, rows):
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append(row)
    return sheet


def values_workbook():
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, heading, cells in (("Values", "x", VALUES), ("Copies", "count", COPIES)):
        rows = ([f"card {number}", cell[0], "Play it."] for number, cell in enumerate(cells))
        sheet = add_sheet(book, name, [["name", heading, "text"], *rows])
        for number, cell in enumerate(cells, 2):
            sheet.cell(number, 2).number_format = cell[1]
    add_sheet(book, "Errors", [["name", "x"], ["A", "=1/0"], ["B", 1], ["C", "=NA()"], ["D", "=SQRT(-1)"]])
    sheet = add_sheet(
        book, "Marked", [["name", "type", "cost"], ["A", "spell", 1], ["B", None, 2], ["C", "unit", 3]]
    )
    sheet.merge_cells("B2:B3")
    sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions["C"].hidden = True
    sheet["A2"].comment = Comment("Too strong?", "Ann")
    sheet["A4"].hyperlink = "https://example.com/"
    add_sheet(book, "Old", [["name", "cost"], ["A", 9]]).sheet_state = "hidden"
    return book


def cell(text="", inside="", more=""):
    paragraph = f"<text:p>{text}</text:p>" if text else ""
    typed = "" if "value-type" in more or not text else 'office:value-type="string"'
    return f"<table:table-cell {typed} {more}>{inside}{paragraph}</table:table-cell>"


def row(*cells, more=""):
    return f'<table:table-row table:style-name="row" {more}>{"".join(cells)}</table:table-row>'


def frame(colour, x=2, y=2, size=10, more="", file=None):
    """Write a picture at so many millimetres from its anchor. Rows are 20 high, and columns 30 wide."""
    data = base64.b64encode(picture((40, 40), colour)).decode()
    image = f"<draw:image><office:binary-data>{data}</office:binary-data></draw:image>"
    if file:
        image = f'<draw:image xlink:href="{file.as_uri()}" xlink:type="simple"/>'
    box = f'svg:x="{x}mm" svg:y="{y}mm" svg:width="{size}mm" svg:height="{size}mm"'
    return f"<draw:frame {box} {more}>{image}</draw:frame>"


def ends_at(address, y):
    return f'table:end-cell-address="Art.{address}" table:end-x="20mm" table:end-y="{y}mm"'


def table(name, rows, shapes=""):
    columns = '<table:table-column table:style-name="column" table:number-columns-repeated="4"/>'
    return (
        f'<table:table table:name="{name}"><table:shapes>{shapes}</table:shapes>{columns}{rows}</table:table>'
    )


def drawings_workbook(outside):
    """Write, as flat OpenDocument, what openpyxl cannot."""
    dot = '<draw:ellipse svg:x="14mm" svg:y="2mm" svg:width="3mm" svg:height="3mm"/>'
    art = {
        "to cell": frame("red"),
        "resized with cell": frame("lime", more=ends_at("B3", 15)),
        "to page": "",
        "to page, across rows": "",
        "hyperlink": f'<draw:a xlink:href="https://example.com/">{frame("yellow")}</draw:a>',
        "grouped with a shape": f"<draw:g>{frame('cyan')}{dot}</draw:g>",
        "two grouped": f"<draw:g>{frame('red')}{frame('blue', x=14)}</draw:g>",
        "linked to a file": frame("red", file=outside),
        "a sliver over": frame("magenta", more=ends_at("B11", 0.5)),
        "resized across rows": frame("red", more=ends_at("B12", 10)),
        "overhanging": frame("white", size=25),
    }
    pictures = "".join(row(cell(name), cell(inside=shapes)) for name, shapes in art.items())
    on_page = frame("blue", x=32, y=62) + frame("red", x=32, y=92, size=16)
    covered = (
        '<table:covered-table-cell office:value-type="string"><text:p>old</text:p></table:covered-table-cell>'
    )
    german_no = 'table:style-name="truth" office:value-type="boolean" office:boolean-value="false"'
    rows = [
        row(*map(cell, ("name", "a", "b"))),
        row(
            cell("Wall"),
            cell("x", more='table:number-columns-repeated="2"'),
            more='table:number-rows-repeated="2"',
        ),
        row(cell("Wide"), cell("both", more='table:number-columns-spanned="2"'), covered),
        row(cell("Flag"), cell("FALSCH", more=german_no), cell("z")),
    ]
    names = {name: name for name in ("office", "table", "text", "style")}
    names |= {"draw": "drawing", "svg": "svg-compatible", "number": "datastyle"}
    spaces = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names.items()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {spaces} xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.2"
  office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:automatic-styles>
  <style:style style:name="row" style:family="table-row">
    <style:table-row-properties style:row-height="20mm" style:use-optimal-row-height="false"/></style:style>
  <style:style style:name="column" style:family="table-column">
    <style:table-column-properties style:column-width="30mm"/></style:style>
  <number:boolean-style style:name="german" number:language="de" number:country="DE"><number:boolean/>
  </number:boolean-style>
  <style:style style:name="truth" style:family="table-cell" style:data-style-name="german"/>
</office:automatic-styles>
<office:body><office:spreadsheet>
{table("Art", row(cell("name"), cell("art")) + pictures, on_page)}{table("Rows", "".join(rows))}
</office:spreadsheet></office:body></office:document>"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Return the folder in which LibreOffice has saved both workbooks in both forms."""
    folder = tmp_path_factory.mktemp("libreoffice")
    values_workbook().save(folder / "values.xlsx")
    (folder / "outside.png").write_bytes(picture((40, 40), "red"))
    (folder / "drawings.fods").write_text(drawings_workbook(folder / "outside.png"), encoding="utf-8")
    soffice = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for kind in ("xlsx", "ods"):
        subprocess.run(
            [*soffice, "--convert-to", kind, "--outdir", "saved", "values.xlsx", "drawings.fods"],
            cwd=folder,
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            check=True,
            capture_output=True,
            timeout=300,
        )
    return folder / "saved"


@pytest.fixture
def read(load, saved, kind):
    return lambda name, sheet: load(f"{name}.{kind}", (saved / f"{name}.{kind}").read_bytes(), sheet=sheet)


def test_each_cell_prints_as_shown_and_compares_as_its_value(read):
    loaded = read("values", "Values")
    values = [card.fields["x"] for card in loaded.deck.cards]
    assert [(str(value), comparable(value)) for value in values] == [cell[2:] for cell in VALUES]
    assert loaded.codes == []


def test_filters_pick_by_the_value_or_by_what_is_shown(read, project, kind):
    read("values", "Values")
    counts = {
        "'x is number and x > 1199 and x < 1201'": 3,
        "{x: 3 gold}": 1,
        "{x: '1.200'}": 1,
        "x == 1.2": 0,
    }
    rules = "".join(f"\n- {{of: deck, where: {where}, count: {count}}}" for where, count in counts.items())
    project.write(
        "game.yaml", f"components: {{deck: {{cards: values.{kind}, sheet: Values}}}}\nrules:{rules}"
    )
    found = project.run("check", "game.yaml", "--json").json["diagnostics"]
    assert [each for each in found if each["severity"] == "error"] == []


def test_a_format_does_not_change_the_copies(read):
    assert [card[1] for card in read("values", "Copies").cards] == [count for count, _ in COPIES]


def test_each_broken_formula_is_an_error_at_its_row(read):
    errors = read("values", "Errors").report.errors
    assert [(error.code, error.line) for error in errors] == [("formula", 2), ("formula", 4), ("formula", 5)]


def test_merged_hidden_commented_and_linked_cells_are_read(read):
    rows = [list(card[2].values()) for card in read("values", "Marked").cards]
    assert rows == [["A", "spell", "1"], ["B", "spell", "2"], ["C", "unit", "3"]]


def test_a_hidden_sheet_is_read_only_by_name(read, saved, kind):
    book = Workbook((saved / f"values.{kind}").read_bytes(), "values")
    assert book.tabs_of_cards() == ["Values", "Copies", "Errors", "Marked"]
    assert read("values", "Old").cards == [("A", 1, {"name": "A", "cost": "9"})]


def test_repeated_covered_and_translated_cells_are_read(read):
    rows = [list(card[2].values()) for card in read("drawings", "Rows").cards]
    assert rows == [["Wall", "x", "x"], ["Wall", "x", "x"], ["Wide", "both", ""], ["Flag", "FALSE", "z"]]


def test_each_picture_is_its_cards_art_or_is_reported(saved, kind):
    book = Workbook((saved / f"drawings.{kind}").read_bytes(), "drawings")
    rows, _ = book.read("Art", report := Report())
    art = {}
    for name, *files in (row.cells for row in rows[1:] if row.cell(1)):
        with Image.open(book.pictures[files[0]]) as image:
            art[name] = image.convert("RGB").getpixel((0, 0))
    # LibreOffice copies a linked file into an xlsx workbook. An ods one only names it, which is reported.
    linked = art.pop("linked to a file", None)
    assert linked == ((255, 0, 0) if kind == "xlsx" else None)
    assert art == {
        "to cell": (255, 0, 0),
        "resized with cell": (0, 255, 0),
        "to page": (0, 0, 255),
        "hyperlink": (255, 255, 0),
        "grouped with a shape": (0, 255, 255),
        "a sliver over": (255, 0, 255),
        "overhanging": (255, 255, 255),
    }
    said = [re.search(r"\d pictures|row 9.* not saved", found.message)[0][:5] for found in report]
    assert said == (["4 pic"] if linked else ["4 pic", "row 9"])
