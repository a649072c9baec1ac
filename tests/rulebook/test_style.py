"""A rulebook's cover, page, colours, contents and setup pictures."""

import pdfplumber
import pikepdf
import pypdfium2
import pytest

from pnpgen.graphics.units import MM

PDF = "out/g/g-rules.pdf"
COVER = """
    background: navy
    elements: [{text: '{{ title }}/{{ credits }}/{{ edition }}', inset: 20%, color: white}]
    """
NUMBERED = "elements: [{text: 'p{{ page_number }}{{ page_side }}', x: 10%, bottom: 8mm}]"
NIGHT = "background: '#101828'"
EVERYTHING = """# Title

{contents}

## One

Text :coin:, and a list:

- item

> A box.

| a | b |
|-|-|
| c | d |

![Caption](card:deck)

1. [Name](element:name)
"""


def pixel(page, across, down):
    with pypdfium2.PdfDocument(PDF) as pdf:
        image = pdf[page].render(0.3).to_pil().convert("RGB")
    return image.getpixel((int(across * image.width), int(down * image.height)))


def lightness_of(word):
    with pdfplumber.open(PDF) as pdf:
        words = pdf.pages[0].extract_words(extra_attrs=["non_stroking_color"])
    colour = next(one["non_stroking_color"] for one in words if one["text"] == word)
    return sum(colour) / len(colour)


def test_the_cover_and_page_read_the_game_and_the_page(book):
    book.style("cover: cover, page: numbered", cover=COVER, numbered=NUMBERED)
    book.edit("game.yaml", "title: Embers", "title: Embers\ncredits: Ada\neditions: {demo: {title: Demo}}")
    assert book.pages("One\n\n{new_page}\n\nTwo") == ["Embers/Ada/", "p2left One", "p3right Two"]
    assert book.run("One", "build", "--edition", "demo").status == 0
    with pdfplumber.open("out/g/g-demo-rules.pdf") as pdf:
        assert pdf.pages[0].extract_text() == "Embers: Demo/Ada/Demo"


def test_a_cover_shows_a_card_and_follows_it(book):
    book.style("cover: cover", cover="elements: [{image: 'card:deck/study', inset: 20%}]")
    assert book.pages("Play.")[0] == "Study 1"
    book.project.run("printed", "g")
    assert book.project.run("diff", "g", "--json").json["rulebook"] is None
    book.edit("cards.csv", "Study", "Ponder")
    assert book.project.run("diff", "g", "--json").json["rulebook"] == "changed"


@pytest.mark.parametrize(
    ("file", "old", "new", "change"),
    [
        ("layouts/night.yaml", "101828", "101830", "changed"),
        ("game.yaml", "columns: 2", "columns: 1", "changed"),
        ("rules.md", "| a |", "{wide}\n\n| a |", "changed"),
        ("game.yaml", "title: Embers", "title: Embers\nprint: {paper: letter, booklet: true}", None),
    ],
)
def test_diff_follows_the_design_but_not_the_paper(book, file, old, new, change):
    book.style("columns: 2, page: night", night=NIGHT)
    book.run(EVERYTHING, "printed")
    book.edit(file, old, new)
    assert book.project.run("diff", "g", "--json").json["rulebook"] == change


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("game.yaml", "Holding", "Reserve"),
        ("game.yaml", "back: plain", "back: face"),
        ("game.yaml", "title: Embers", "title: Ashes"),
        ("cards.csv", "Fireball", "Frost"),
    ],
)
def test_diff_follows_a_setups_picture_and_the_footer(book, file, old, new):
    book.style("")
    book.edit("game.yaml", "players: 2-3,", "players: 2-3, face_up: hand,")
    book.run("![](setup:usual)", "printed")
    book.edit(file, old, new)
    assert book.project.run("diff", "g", "--json").json["rulebook"] == "changed"


@pytest.mark.parametrize(("ink", "codes"), [("black", ["contrast"]), ("currentColor", [])])
def test_a_drawing_that_is_lost_on_its_page_is_a_warning(book, ink, codes):
    book.style("page: night", night=NIGHT)
    book.project.write("g/a.svg", f'<svg viewBox="0 0 90 30"><path d="M5 5L85 15L5 25Z" fill="{ink}"/></svg>')
    assert book.run("Pass cards:\n\n![](a.svg)").codes == codes


def test_in_a_booklet_no_colour_crosses_the_fold(book):
    book.style("cover: cover, page: red", cover=COVER, red="background: red")
    assert book.run("Play.", "build", "--booklet").status == 0
    assert [pixel(0, across, 0.9) for across in (0.49, 0.51)] == [(255, 0, 0), (0, 0, 128)]
    assert pixel(1, 0.75, 0.5) == (255, 0, 0)


def test_everything_turns_light_on_a_dark_page_and_dark_again_for_low_ink(book):
    book.style("columns: 2, page: night", night=NIGHT)
    words = ["Title", "Text", "•", "box.", "a", "c", "Caption", "Embers"]
    book.words(EVERYTHING)
    assert min(map(lightness_of, words)) > 0.55
    assert "Fireball" in book.pages(EVERYTHING, "--low-ink")[0]
    assert max(map(lightness_of, words)) < 0.45
    assert pixel(0, 0.02, 0.5) == (255, 255, 255)


def test_margins_mirror_and_the_text_takes_its_size_and_colour(book):
    book.style("margin: 30mm 10mm 20mm 40mm, size: 14pt, color: '#404040'")
    first, second = book.words("One\n\n{new_page}\n\nTwo")
    assert [page[0]["x0"] / MM for page in (first, second)] == pytest.approx([40, 10], abs=0.1)
    assert (first[0]["top"] / MM, first[0]["height"]) == pytest.approx((31, 14), abs=1)
    assert lightness_of("One") == pytest.approx(0.25, abs=0.01)


def test_text_keeps_the_printers_margin(book):
    book.style("margin: 0, page: edge", edge="elements: [{text: Edge, x: 4mm, bottom: 50%}]")
    assert [found["file"] for found in book.run("One").found("safe-zone")] == ["g/layouts/edge.yaml"]
    with pdfplumber.open(PDF) as pdf:
        assert pdf.pages[0].search("One")[0]["x0"] / MM == pytest.approx(6.35, abs=0.1)


@pytest.mark.parametrize(("ground", "codes"), [("#373e4b", ["contrast"]), ("#9aa3b2", [])])
def test_the_rules_need_more_contrast_than_a_card(book, ground, codes):
    shade = f"elements: [{{shape: rect, x: 0, y: 30%, width: 100%, height: 20%, fill: '{ground}'}}]"
    book.style("page: shade", shade=shade)
    assert book.run("Text\n\n" * 30).codes == codes


def test_text_that_is_lost_on_its_page_is_reported_once_at_its_line(book):
    blot = "elements: [{shape: rect, x: 0, y: 30%, width: 100%, height: 20%, fill: '#1a1c21'}]"
    book.style("page: blot", blot=blot)
    (found,) = book.run("Text\n\n" * 120).json["diagnostics"]
    assert (found["code"], found["file"]) == ("contrast", "g/rules.md")
    assert 17 <= found["line"] <= 23
    assert "more lines" in found["message"]


def test_text_over_the_pages_own_is_reported_at_its_line(book):
    book.style("page: head, margin: 20mm", head="elements: [{text: Running head, x: 20mm, y: 20mm}]")
    (found,) = book.run("<!-- A comment. -->\nFirst line\n\nSecond").json["diagnostics"]
    assert (found["code"], found["file"], found["line"]) == ("overlap", "g/rules.md", 2)


def test_a_fault_in_the_page_is_reported_once(book):
    book.style("page: bad", bad="elements: [{text: '{{ page_nmber }}'}]")
    outcome = book.run("One\n\n{new_page}\n\nTwo")
    (found,) = outcome.json["diagnostics"]
    assert (outcome.status, found["file"]) == (1, "g/layouts/bad.yaml")
    assert "page_number" in found["hint"]


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("colums: 2", "unknown-key"),
        ("columns: 3", "value"),
        ("cover: nothing", "unknown-layout"),
        ("page: nothing", "unknown-layout"),
        ("margin: 1mm 2mm 3mm", "length"),
        ("margin: 49%", "paper-too-small"),
        ("font: No Such Font", "unknown-font"),
    ],
)
def test_a_mistake_in_the_style_is_reported_once_at_its_line(book, keys, code):
    book.style(keys)
    found = book.run("# One\n\nTwo\n\nThree").json["diagnostics"]
    assert [(one["code"], one["file"], one["line"]) for one in found] == [(code, "g/game.yaml", 3)]


@pytest.mark.parametrize(
    ("keys", "of_game", "printed"),
    [
        ("smart_quotes: true", "false", "“Ada’s”"),
        ("", "true", "“Ada’s”"),
        ("smart_quotes: false", "true", '"Ada\'s"'),
    ],
)
def test_smart_quotes(book, keys, of_game, printed):
    book.style(keys)
    book.edit("game.yaml", "terms:", f"text_style: {{smart_quotes: {of_game}}}\nterms:")
    assert book.pages('"Ada\'s"')[0].startswith(printed)


def test_hyphens_save_lines_and_words_still_copy_whole(book):
    text = "Nine hundred incomprehensibilities and a representation. " * 24
    book.style("columns: 2, hyphenate: false")
    whole = book.words(text)[0][:-2]
    book.edit("game.yaml", "hyphenate: false", "hyphenate: true")
    hyphenated = book.words(text)[0][:-2]
    assert [word["text"] for word in hyphenated] == text.split()
    assert max(word["top"] for word in hyphenated) < max(word["top"] for word in whole)


@pytest.mark.parametrize(("lang", "title"), [("en", "Contents"), ("zh", "目录")])
def test_contents_give_and_link_to_each_headings_page(book, lang, title):
    book.edit("game.yaml", "terms:", f"languages: [{lang}]\nterms:")
    text = (
        "# Book\n\n{contents}\n\n## A\n\nx\n\n{new_page}\n\n### B\n\n#### C\n\nx\n\n{new_page}\n\n## A\n\nx"
    )
    assert book.pages(text)[0].startswith(f"Book {title} A 1 B 2 A 3 A x")
    with pikepdf.open(PDF) as pdf:
        links = pdf.pages[0].Annots
        assert [pikepdf.Page(link.Dest[0]).index for link in links] == [0, 1, 2]
        left, bottom, right, top = map(float, links[1].Rect)
    with pdfplumber.open(PDF) as pdf:
        page = pdf.pages[0]
        assert (
            page.crop((left, page.height - top + 3, right, page.height - bottom - 3)).extract_text() == "B 2"
        )


def test_contents_under_a_heading_take_no_other(book):
    assert book.pages("## Inside\n\n{contents}\n\n## A\n\nx")[0].startswith("Inside A 1 A x")


def test_only_one_table_of_contents_prints(book):
    (found,) = book.run("{contents}\n\n{contents}\n\n## A\n\nx").json["diagnostics"]
    assert (found["code"], found["line"]) == ("markup", 3)


def names_shown(book):
    page = book.pages("![](setup:usual)")[0].replace(" ", "")
    return page.count("Fireball") + page.count("Study")


@pytest.mark.parametrize(
    ("style", "faces", "steps", "shown"),
    [
        (False, "", "", 7),
        (True, "", "", 0),
        (False, "face_up: hand,", "", 4),
        (True, "", ", {move: {from: deck, to: market, count: 2}}", 2),
        (True, "face_down: market,", ", {move: {from: deck, to: market, count: 2}}", 0),
        (True, "", ", {move: {from: deck, to: stock}}", 0),
    ],
)
def test_face_down_piles_do_not_show_their_cards(book, style, faces, steps, shown):
    if style:
        book.style("")
    book.edit("game.yaml", "players: 2-3,", f"players: 2, {faces}")
    book.edit("game.yaml", "count: 2}}]", f"count: 2}}}}{steps}]")
    if steps:
        pile = "market" if "market" in steps else "stock"
        book.edit("game.yaml", "players: 2,", f"players: 2, measures: {{size: count({pile})}},")
    assert names_shown(book) == shown


def test_a_card_with_no_back_lies_face_down_as_a_blank(book):
    book.style("")
    book.edit("game.yaml", ", back: plain", "")
    assert names_shown(book) == 0


def test_a_misspelt_pile_is_refused(book):
    book.edit("game.yaml", "players: 2-3,", "players: 2-3, face_up: hnad,")
    (found,) = book.run("Play.").found("unknown-name")
    assert found["hint"] == 'did you mean "hand"?'


def test_a_card_under_another_on_a_map_shows_once(book):
    steps = (
        "[{lay: {from: tiles, to: map, match: edges}}, {let: {tile: top(map)}},"
        " {move: {from: deck, to: under(tile), count: 1}}, {move: {from: deck, to: rest}}]"
    )
    book.edit("game.yaml", "  coins:", "  tiles: {cards: [{name: Tile, edges: {top: a}}]}\n  coins:")
    book.edit("game.yaml", "[{shuffle: deck}, {deal: {from: deck, to: hand, count: 2}}]", steps)
    book.edit("game.yaml", "players: 2-3,", "players: 2, measures: {size: count(rest)}, face_down: rest,")
    book.words("![](setup:usual)")
    with pdfplumber.open(PDF) as pdf:
        text = "".join(char["text"] for char in pdf.pages[0].chars)
    assert (text.count("Fireball"), text.count("↓")) == (1, 0)
