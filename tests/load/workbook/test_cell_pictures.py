import io
import zipfile

import pytest
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, OneCellAnchor, TwoCellAnchor

from pnpgen.pdf.raster import rasterise
from tests.faces import picture
from tests.load.workbook.workbooks import cell, edited, ods, row, xlsx, zipped

RED, BLUE = picture((900, 900), "red"), picture((900, 900), "blue")
ROWS = [["name", "art"], ["A", "first"], ["B", "second"]]


def links(*pairs):
    each = (f'<Relationship Id="{name}" Type="x/{name}" Target="{to}"/>' for name, to in pairs)
    return "".join(each).encode()


def with_parts(data, cells, book_links, parts):
    """The workbook with these in place of its two cells of art, and with more parts."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        old = {name: archive.read(name) for name in archive.namelist()}
    sheet = old["xl/worksheets/sheet1.xml"].decode()
    for place, new in zip(("B2", "B3"), cells, strict=True):
        start = sheet.index(f'<c r="{place}"')
        sheet = f'{sheet[:start]}<c r="{place}" {new}{sheet[sheet.index("</c>", start) :]}'
    listing = old["xl/_rels/workbook.xml.rels"].replace(b"</Rel", links(*book_links) + b"</Rel")
    new = {"xl/worksheets/sheet1.xml": sheet, "xl/_rels/workbook.xml.rels": listing}
    return zipped(old | new | {"xl/media/red.png": RED, "xl/media/blue.png": BLUE} | parts)


PICTURE_LINKS = b"<a>" + links(("r1", "/xl/media/blue.png"), ("r2", "/xl/media/red.png")) + b"</a>"


def excel():
    """Each step from a cell to its picture is in another order, so that none can be skipped."""
    metadata = (
        '<a><metadataTypes><t name="XLDAPR"/><t name="XLRICHVALUE"/></metadataTypes>'
        '<futureMetadata name="XLRICHVALUE"><bk><rvb i="1"/></bk><bk><rvb i="0"/></bk></futureMetadata>'
        '<valueMetadata><bk><rc t="2" v="1"/></bk><bk><rc t="2" v="0"/></bk></valueMetadata></a>'
    )
    parts = {
        "xl/sheetMetadata.xml": metadata,
        "xl/rdRichValue.xml": '<a><rv s="0"><v>5</v><v>0</v></rv><rv s="0"><v>5</v><v>1</v></rv></a>',
        "xl/rdRichValueStructure.xml": '<a><s><k n="Origin"/><k n="_rvRel:LocalImageIdentifier"/></s></a>',
        "xl/richValueRel.xml": '<a><rel id="r1"/><rel id="r2"/></a>',
    }
    book_links = [(name[3:-4], name[3:]) for name in parts]
    cells = [f't="e" vm="{number}"><v>#VALUE!</v>' for number in (2, 1)]
    return with_parts(
        xlsx(One=ROWS), cells, book_links, parts | {"xl/_rels/richValueRel.xml.rels": PICTURE_LINKS}
    )


def wps(first="ID_RED"):
    pictures = '<pic><cNvPr name="ID_BLUE"/><blip embed="r1"/></pic>'
    pictures += '<pic><cNvPr name="ID_RED"/><blip embed="r2"/></pic>'
    cells = [
        f't="str"><f>_xlfn.DISPIMG("{name}",1)</f><v>=DISPIMG("{name}",1)</v>' for name in (first, "ID_BLUE")
    ]
    parts = {"xl/cellimages.xml": f"<a>{pictures}</a>", "xl/_rels/cellimages.xml.rels": PICTURE_LINKS}
    return with_parts(xlsx(One=ROWS), cells, [], parts)


def floating(anchors=("B2", "B3")):
    def add(sheet):
        for data, anchor in zip((RED, BLUE), anchors, strict=True):
            sheet.add_image(Image(io.BytesIO(data)), anchor)

    return xlsx(add, One=[["name", "art"], ["A"], ["B"]])


def libreoffice():
    frames = (
        f'<table:table-cell><frame><image href="{name}.png"/></frame></table:table-cell>' for name in "rb"
    )
    rows = row(cell("name"), cell("art")) + "".join(map(row, (cell("A"), cell("B")), frames))
    with zipfile.ZipFile(io.BytesIO(ods(rows))) as archive:
        return zipped({"content.xml": archive.read("content.xml"), "r.png": RED, "b.png": BLUE})


@pytest.mark.parametrize("make", [excel, wps, floating, libreoffice])
def test_a_picture_in_a_cell_prints_as_its_cards_art(project, make):
    project.write("deck.xlsx", make())
    for card, colour, other in (("A", (255, 0, 0), (0, 0, 255)), ("B", (0, 0, 255), (255, 0, 0))):
        assert project.run("build", "deck.xlsx", "--only", card, "--json").json["diagnostics"] == []
        page = rasterise((project.folder / "out/deck/deck.pdf").read_bytes(), 0, 20).convert("RGB")
        areas = {shade: area for area, shade in page.getcolors(1 << 20)}
        assert (areas[colour] > 500, other in areas) == (True, False)


@pytest.mark.parametrize("kind", ["avif", "bmp"])
def test_a_picture_in_a_cell_may_be_of_any_kind_that_prints(project, kind):
    frame = f'<table:table-cell><frame><image href="art.{kind}"/></frame></table:table-cell>'
    with zipfile.ZipFile(io.BytesIO(ods(row(cell("name"), cell("art")) + row(cell("A"), frame)))) as archive:
        parts = {"content.xml": archive.read("content.xml"), f"art.{kind}": picture((900, 900), kind=kind)}
    project.write("deck.ods", zipped(parts))
    assert project.run("build", "deck.ods", "--json").json["diagnostics"] == []


def test_a_picture_that_is_not_in_the_workbook_is_warned_of(load):
    loaded = load("deck.xlsx", wps("ID_GONE"))
    assert (loaded.codes, loaded.cards[0][2]["art"]) == (["cell-picture"], "")


def test_a_picture_that_is_only_linked_to_is_warned_of(load):
    loaded = load("deck.xlsx", edited(floating(), b':embed="rId1"', b':link="rId1"'))
    assert (loaded.codes, loaded.cards[0][2]["art"]) == (["cell-picture"], "")
    assert "row 2, column B: this cell's picture is not saved" in loaded.said


LOW_IN_ROW = OneCellAnchor(_from=AnchorMarker(col=1, row=1, rowOff=180_000))
ACROSS_ROWS = TwoCellAnchor(_from=AnchorMarker(col=1, row=1), to=AnchorMarker(col=2, row=2, rowOff=200_000))


@pytest.mark.parametrize("anchor", ["A2", "F2", "B9", "B1", ACROSS_ROWS, LOW_IN_ROW])
def test_a_picture_that_is_in_no_empty_cell_is_left_out_with_a_warning(load, anchor):
    loaded = load("deck.xlsx", floating((anchor, "B3")))
    assert (loaded.codes, [bool(card[2]["art"]) for card in loaded.cards]) == (
        ["cell-picture"],
        [False, True],
    )


def test_a_new_game_keeps_the_pictures_in_its_workbook(project):
    project.write("deck.xlsx", excel())
    made = project.run("new", "demo", "--from", "deck.xlsx", "--json").json["files"]
    assert not [name for name in made if name.endswith(".png")]
    assert project.run("check", "demo", "--json").json["diagnostics"] == []
