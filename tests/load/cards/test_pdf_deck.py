import io
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from pnpgen import pipeline
from pnpgen.compose import Composer
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.graphics.units import MM
from pnpgen.load import load_game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.pdf.raster import rasterise
from tests.faces import Printed, picture, print_card
from tests.preview.test_incremental import Followed
from tests.sharing import share_with_workers

POKER = (63.5, 88.9)
RED, BLUE, LIME, BLACK = (255, 0, 0), (0, 0, 255), (0, 255, 0), (0, 0, 0)


def pdf(words="A", size=POKER, bleed=0, margin=0, boxes=False, marks=False, names=(), change=None):
    """Blue cards with red bleed and a lime square at the top left, with a word on each. A space is blank."""
    file, edge = io.BytesIO(), bleed + margin
    width, height = (side + 2 * edge for side in size)
    canvas = Canvas(file, (width * MM, height * MM))
    for number, word in enumerate(words):
        canvas.scale(MM, MM)
        areas = [(RED, margin), (BLUE, edge)] if bleed else [(BLUE, edge)]
        for colour, inset in areas if word != " " else ():
            canvas.setFillColorRGB(*(channel / 255 for channel in colour))
            canvas.rect(inset, inset, width - 2 * inset, height - 2 * inset, stroke=0, fill=1)
        if word != " ":
            canvas.setFillColorRGB(0, 1, 0)
            canvas.rect(edge + 5, height - edge - 15, 10, 10, stroke=0, fill=1)
            canvas.setFont("Helvetica", 1.5)
            canvas.setFillColorRGB(1, 1, 1)
            canvas.drawString(edge + 20, edge + 20, word)
        canvas.setLineWidth(0.1)
        for x in (edge, width - edge) if marks else ():
            canvas.lines([(x, 0, x, margin - 1), (x, height, x, height - margin + 1)])
        for y in (edge, height - edge) if marks else ():
            canvas.lines([(0, y, margin - 1, y), (width, y, width - margin + 1, y)])
        if names:
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(names[number], str(number))
        canvas.showPage()
    canvas.save()
    with pikepdf.open(file) as document:
        for page in document.pages:
            for key, inset in (("/TrimBox", edge), ("/BleedBox", margin)) if boxes else ():
                page[key] = [length * MM for length in (inset, inset, width - inset, height - inset)]
        return saved(document, change)


def saved(document, change=None, **options):
    if change:
        change(document)
    file = io.BytesIO()
    document.save(file, object_stream_mode=pikepdf.ObjectStreamMode.generate, **options)
    return file.getvalue()


def read(project, data, **options):
    """The pieces of a lone PDF, its deck, and the codes of its warnings and errors."""
    project.write("cards.pdf", data)
    report = Report()
    game = load_game("cards.pdf", report, LoneOptions(**options))
    pieces = Composer(game).pieces(report) if game else []
    return pieces, game and game.components["cards"], [one.code for one in report if one.severity != "note"]


def in_units_of_two(document):
    for page in document.pages:
        page.UserUnit = 2
        page.contents_add(b"0.5 0 0 0.5 0 0 cm", prepend=True)
        for key in ("/MediaBox", "/TrimBox", "/BleedBox"):
            page[key] = [side / 2 for side in page[key]]


def cropped_to_the_cut(document):
    page = document.pages[0].obj
    page.CropBox = page.TrimBox


def without_bleed_box(document):
    del document.pages[0].obj["/BleedBox"]


@pytest.mark.parametrize(
    ("made", "options", "size", "rim"),
    [
        ({}, {}, POKER, BLUE),
        ({"bleed": 3.175}, {}, POKER, RED),
        ({"bleed": 3, "size": (63, 88)}, {}, (63, 88), RED),
        ({"bleed": 3, "size": (88.9, 57.15)}, {}, (88.9, 57.15), RED),
        ({"size": (50, 100)}, {}, (50, 100), BLUE),
        ({"bleed": 2, "margin": 8, "boxes": True, "marks": True, "size": (50, 70)}, {}, (50, 70), RED),
        ({"bleed": 3, "margin": 6, "marks": True}, {}, POKER, RED),
        ({"margin": 6, "marks": True}, {}, POKER, BLUE),
        ({"bleed": 3, "boxes": True, "change": in_units_of_two}, {}, POKER, RED),
        ({"bleed": 3, "margin": 5, "boxes": True, "change": cropped_to_the_cut}, {}, POKER, RED),
        ({"bleed": 3, "margin": 8, "boxes": True, "change": without_bleed_box}, {}, POKER, BLUE),
        ({"bleed": 5, "size": (50, 100)}, {"picture_bleed": "5mm"}, (50, 100), RED),
        ({"bleed": 5, "size": (50, 100)}, {"size": "50x100mm"}, (50, 100), RED),
    ],
)
def test_a_card_prints_at_its_size_with_its_bleed_outside_the_cut(project, made, options, size, rim):
    [piece], deck, codes = read(project, pdf(**made), **options)
    assert codes == []
    assert [side / MM for side in deck.size] == pytest.approx(size, abs=0.01)
    card = Printed(piece.front, rim=4)
    assert card.box(LIME) == pytest.approx((5, 5, 15, 15), abs=0.2)
    assert [card.at(x, 30) for x in (-2.8, -0.5, 0.5, size[0] - 0.5, size[0] + 1)] == [
        rim,
        rim,
        BLUE,
        BLUE,
        rim,
    ]


def test_a_rotated_page_is_read_as_it_is_seen(project):
    data = pdf(bleed=3, boxes=True, change=lambda document: document.pages[0].rotate(90, relative=False))
    [piece], deck, _ = read(project, data)
    assert str(deck.size) == "88.9 × 63.5 mm"
    assert Printed(piece.front).box(LIME) == pytest.approx((73.9, 5, 83.9, 15), abs=0.2)


def test_what_is_stated_wins_over_the_boxes(project):
    data = pdf(bleed=3, boxes=True)
    assert str(read(project, data, picture_bleed="0")[1].size) == "69.5 × 94.9 mm"
    [piece], _, codes = read(project, data, size="127x177.8mm")
    assert (Printed(piece.front).box(LIME), codes) == (pytest.approx((10, 10, 30, 30), abs=0.2), [])


def test_a_page_prints_at_600_dpi_without_loss_and_a_shared_back_is_stored_once(project):
    project.write("cards.pdf", pdf("AXBX", bleed=3.175))
    said = project.run("build", "cards.pdf", "--backs", "alternate").out
    assert "63.5 × 88.9 mm (poker) with 3.2 mm of bleed; each front is followed by its back" in said
    with pikepdf.open("out/cards/cards.pdf") as document:
        images = [one for one in document.objects if isinstance(one, pikepdf.Stream) and "/Width" in one]
        assert [(one.Width, one.Filter, "/SMask" in one) for one in images] == [
            (1650, "/FlateDecode", False)
        ] * 3


@pytest.mark.parametrize(
    ("backs", "pairs"),
    [
        ("none", [(1, None), (2, None), (3, None), (4, None)]),
        ("first", [(2, 1), (3, 1), (4, 1)]),
        ("last", [(1, 4), (2, 4), (3, 4)]),
        ("alternate", [(1, 2), (3, 4)]),
        ("second-half", [(1, 3), (2, 4)]),
    ],
)
def test_backs_says_which_pages_are_backs(project, backs, pairs):
    pieces, deck, codes = read(project, pdf("ABCD"), backs=backs)
    expected = [(f"Page {front}", back and f"cards.pdf#{back}") for front, back in pairs]
    assert ([(card.id, card.fields.get("back")) for card in deck.cards], codes) == (expected, [])
    assert all((piece.back is None) == (backs == "none") for piece in pieces)


@pytest.mark.parametrize(
    ("words", "options", "codes"),
    [
        ("AXBXCX", {}, ["pdf-backs"]),
        ("AXBXCYDY", {}, ["pdf-backs"]),
        ("XAXB", {}, ["pdf-backs"]),
        ("AXAX", {}, ["pdf-backs"]),
        ("ABCXXX", {}, ["pdf-backs"]),
        ("AXBXCX", {"backs": "none"}, []),
        ("AABBCC", {}, []),
        ("ABCDEXXX", {}, []),
        ("AB", {}, []),
        ("ABC", {"backs": "alternate"}, ["pdf-backs"]),
        ("A", {"backs": "last"}, ["pdf-backs"]),
        ("AB ", {}, ["pdf-pages"]),
        ("A B ", {"backs": "alternate"}, []),
    ],
)
def test_pages_that_may_not_be_cards_are_mentioned(project, words, options, codes):
    assert read(project, pdf(words), **options)[2] == codes


def test_bookmarks_name_the_cards(project):
    _, deck, codes = read(project, pdf("ABC", names=["Ogre", "Slide 2", "Back"]))
    assert ([card.id for card in deck.cards], codes) == (["Ogre", "Page 2", "Back"], ["pdf-backs"])


def test_a_page_of_another_size_is_mentioned(project):
    small = pikepdf.open(io.BytesIO(pdf(size=(44.45, 63.5))))
    _, deck, codes = read(
        project, pdf("AB", change=lambda document: document.pages.insert(0, small.pages[0]))
    )
    assert (str(deck.size), codes[0]) == ("63.5 × 88.9 mm", "pdf-pages")


def test_whole_sheets_are_refused(project):
    project.write("a4.pdf", pdf(size=(210, 297)))
    project.write("one.csv", "name\nOgre\n")
    assert project.run("build", "one.csv", "--paper", "a5").status == 0
    for file, hint in (("a4.pdf", "one card on each page"), ("out/one/one.pdf", "pnpgen made it")):
        [found] = project.run("build", file, "--json").json["diagnostics"]
        assert (found["severity"], found["code"], hint in found["hint"]) == ("error", "pdf-sheets", True)
    shrunk = project.run("check", "a4.pdf", "--size", "poker", "--json")
    assert (shrunk.status, shrunk.codes[0]) == (0, "pdf-sheets")
    project.write("g/game.yaml", "components: {map: {cards: a4.pdf, shape: board, backs: none}}")
    project.write("g/a4.pdf", pdf(size=(210, 297)))
    assert project.run("check", "g", "--strict").status == 0


def test_an_export_of_one_card_a_page_is_read_back(project):
    project.write("one.csv", "name\nOgre\nElf\n")
    assert project.run("export", "one.csv", "--to", "pdf", "--size", "tarot").status == 0
    _, deck, codes = read(project, next(project.folder.glob("out/one/pdf/*.pdf")).read_bytes())
    assert ([card.id for card in deck.cards], str(deck.size), codes) == (
        ["Ogre", "Elf"],
        "69.85 × 120.65 mm",
        [],
    )


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b"", "is an empty file"),
        (lambda: b"name\nOgre\n", "is not a PDF file"),
        (lambda: pdf("AB")[:-200], "its end is missing"),
        (lambda: b"%PDF-1.4\nnothing\n%%EOF", "is damaged"),
        (lambda: saved(pikepdf.new()), "has no pages"),
        (lambda: saved(pikepdf.open(io.BytesIO(pdf())), encryption=pikepdf.Encryption("a", "b")), "password"),
        (lambda: pdf(size=(9000, 60)), "is 9000 × 60 mm"),
        (lambda: pdf(" " * (limits.PDF_PAGES + 1)), "has 2,001 pages"),
    ],
)
def test_an_unusable_file_gets_one_clear_error(project, make, said):
    project.write("cards.pdf", make())
    [found] = project.run("build", "cards.pdf", "--json").json["diagnostics"]
    assert (found["severity"], said in found["message"]) == ("error", True), found


def test_a_page_that_never_ends_is_stopped(project, monkeypatch):
    def nest(document):
        page, content, resources = document.pages[0], b"0 0 99 99 re f", {}
        for _ in range(12):
            form = document.make_stream(
                content, Subtype=pikepdf.Name.Form, BBox=[0, 0, 99, 99], Resources=resources
            )
            content, resources = b"/X Do " * 10, {"/XObject": {"/X": form}}
        page.Resources, page.Contents = resources, document.make_stream(content)

    monkeypatch.setattr(limits, "PDF_TRIAL_SECONDS", 1)
    assert read(project, pdf(change=nest))[2] == ["limit"]


def test_scripts_and_links_do_not_reach_the_output(project):
    def add(document):
        document.Root.OpenAction = {"/S": pikepdf.Name.JavaScript, "/JS": "app.alert(1)"}
        action = {"/S": pikepdf.Name.Launch, "/F": "other.txt"}
        document.pages[0].Annots = [{"/Subtype": pikepdf.Name.Link, "/Rect": [0, 0, 99, 99], "/A": action}]

    project.write("cards.pdf", pdf(change=add))
    assert project.run("build", "cards.pdf", "--strict").status == 0
    with pikepdf.open("out/cards/cards.pdf") as document:
        assert "/OpenAction" not in document.Root and "/Annots" not in document.pages[0]


def test_a_font_that_the_file_lacks_is_mentioned(project):
    def rename(document):
        document.pages[0].Resources.Font.F1.BaseFont = pikepdf.Name("/Blackletter")

    assert read(project, pdf(change=rename))[2] == ["pdf-font"]


@pytest.mark.parametrize("words", ["AXC", "XABC"])
def test_exporting_again_reprints_only_the_card_that_is_new(project, words):
    project.write("cards.pdf", pdf("ABC"))
    assert project.run("printed", "cards.pdf").status == 0
    project.write("cards.pdf", pdf(words, change=lambda document: document.docinfo.update({"/Title": "New"})))
    assert ": 1 card on 1 sheet" in project.run("build", "cards.pdf", "--changed").out


def test_a_file_that_changes_after_its_check_is_not_printed(project):
    [piece], _, _ = read(project, pdf("U"))
    project.write("cards.pdf", pdf("Z"))
    with pytest.raises(Problem, match="was changed or removed"):
        Printed(piece.front)


def test_new_makes_a_game_that_prints_the_same(project):
    before, _, _ = read(project, pdf("ABX", bleed=3), backs="last")
    assert project.run("new", "g", "--from", "cards.pdf", "--backs", "last").status == 0
    after = Composer(load_game("g", Report())).pieces(Report())
    assert [one.fingerprints for one in before] == [one.fingerprints for one in after] and len(after) == 2
    assert project.run("check", "g", "--strict").status == 0


def test_the_preview_follows_the_file(project):
    path = project.write("g/cards.pdf", pdf("AB"))
    project.write("g/game.yaml", "components: {deck: {cards: cards.pdf}}")
    game = Followed(project.folder / "g")
    before = game.looks("")
    project.write("g/cards.pdf", pdf("AX"))
    game.refresh({path})
    assert [card for card, look in game.looks("").items() if look != before[card]] == [("deck", "Page 2")]


def test_a_lone_file_has_no_columns_to_show_on_the_page(project):
    game = Followed(project.write("cards.pdf", pdf()))
    assert game.news("")["readings"] == []


def test_exports_and_low_ink_draw_the_page(project):
    project.write("cards.pdf", pdf(bleed=3))
    assert project.run("export", "cards.pdf", "--to", "png").status == 0
    with Image.open(next(project.folder.glob("out/cards/png/**/*.png"))) as image:
        assert image.convert("RGB").getpixel((image.width // 2, image.height // 2)) == BLUE
    assert project.run("build", "cards.pdf", "--low-ink").status == 0
    sheet = rasterise((project.folder / "out/cards/cards.pdf").read_bytes(), 0, 50)
    assert BLUE not in {colour for _, colour in sheet.getcolors(1 << 20)}


def test_workers_make_the_same_file(project, monkeypatch):
    share_with_workers(monkeypatch)
    file = project.write("cards.pdf", pdf("ABCDEF", size=(20, 20)))
    one, two = (
        pipeline.build(pipeline.Request(file, cores=cores), Path(f"out{cores}"), Report()) for cores in (1, 2)
    )
    assert one.all_files[0].read_bytes() == two.all_files[0].read_bytes()


def test_a_table_gives_copies_of_pages(project):
    project.write("cards.pdf", pdf("AB", bleed=3))
    project.write("deck.csv", "name,image,count\nOgre,cards.pdf#1,3\nElf,cards.pdf#2,2\n")
    assert ": 5 cards" in project.run("build", "deck.csv", "--layout", "picture", "--strict").out


def test_backs_is_only_for_a_pdf(project):
    project.write("g/game.yaml", "components: {deck: {cards: [{name: Ogre}], backs: last}}")
    project.write("deck.csv", "name\nOgre\n")
    project.write("cards.pdf", pdf())
    assert project.run("check", "g", "--json").codes == ["value"]
    assert project.run("check", "deck.csv", "--backs", "last", "--json").codes == ["usage"]
    assert project.run("check", "cards.pdf", "--backs", "odd", "--json").codes == ["usage"]


def test_an_image_is_the_named_page_inside_its_cut(project):
    project.write("g/art.pdf", pdf(" A", size=(20, 20), bleed=3, boxes=True))
    layout = "background: black\nelements: [{image: 'art.pdf%s', x: 10mm, y: 10mm, width: 40mm}]"
    card = print_card(project, layout % "#2")
    assert (card.box(BLUE), card.box(RED)) == (pytest.approx((10, 10, 50, 50), abs=0.2), None)
    assert print_card(project, layout % "").at(30, 30) == BLACK
    print_card(project, layout % "#3", expect=["missing-image"])


def test_a_pdf_that_is_not_named_in_full_is_no_picture(project):
    project.write("g/ogre.pdf", pdf())
    project.write("g/ogre.png", picture((600, 600), RED))
    project.write("g/elf.pdf", pdf())
    assert print_card(project, "elements: [{image: ogre, width: 20mm}]").at(10, 10) == RED
    print_card(project, "elements: [{image: elf, width: 20mm}]", expect=["missing-image"])
