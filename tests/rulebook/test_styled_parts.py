"""What a style changes in links, the glossary, the component list, blank pages and the table's picture."""

import pdfplumber
import pytest

PDF = "out/g/g-rules.pdf"
LINKED = (
    "See [it](#setup), [that](#setup-1), [this](#deep) and [up](#top).\n\n{new_page}\n\n## Setup\n\nx\n\n"
    "{new_page}\n\n## Setup\n\n#### Deep\n\nx"
)


@pytest.mark.parametrize(
    ("lang", "printed"),
    [
        (None, "See it, that, this and up."),
        ("en", "See it (page 2), that (page 3), this (page 3) and up."),
        ("zh", "See it（第 2 页）, that（第 3 页）, this（第 3 页） and up."),
        ("de", "See it (→ 2), that (→ 3), this (→ 3) and up."),
    ],
)
def test_a_link_to_a_heading_prints_its_page(book, lang, printed):
    if lang:
        book.style("")
        book.edit("game.yaml", "terms:", f"languages: [{lang}]\nterms:")
    assert "".join(book.pages(LINKED)[0].split()).startswith("".join(printed.split()))


def test_a_links_page_follows_the_paper_and_is_no_change(book):
    book.style("")
    text = "See [it](#end).\n\n" + "Line.\n\n" * 90 + "## End\n\nx"
    numbers = []
    for paper in ("a4", "a3"):
        pages = book.pages(text, "--paper", paper)
        assert "End" in pages[-1]
        assert " ".join(pages[0].split()).startswith(f"See it (page {len(pages)}).")
        numbers.append(len(pages))
    assert numbers[0] != numbers[1]
    book.run(text, "printed")
    book.edit("game.yaml", "terms:", "print: {paper: a3}\nterms:")
    assert book.run(text, "diff").json["rulebook"] is None


@pytest.mark.parametrize(("lang", "order"), [(None, "Burn Zap Élan ache"), ("en", "ache Burn Élan Zap")])
def test_the_glossary_is_in_alphabetical_order(book, lang, order):
    more = "".join(
        f"  t{n}: {{text: '{text}', meaning: m}}\n" for n, text in enumerate(["Zap", "*Élan*", ":coin: ache"])
    )
    book.edit("game.yaml", "components:", f"{more}components:")
    if lang:
        book.style("")
    assert [word for word in book.pages("{glossary}")[0].split() if word in order.split()] == order.split()


def test_a_token_is_listed_narrower_than_a_card(book):
    book.style("")
    book.words("{components}")
    with pdfplumber.open(PDF) as pdf:
        page = pdf.pages[0]
        widths = [
            max(shape["width"] for shape in page.curves if (shape["x0"] > page.width / 3) == is_token)
            for is_token in (False, True)
        ]
    assert widths[1] < widths[0]


def test_a_booklets_blank_pages_have_no_number(book):
    book.style("page: numbered", numbered='elements: [{text: "No{{ page_number }}.", x: 9mm, bottom: 8mm}]')
    outside, inside = book.pages("Play.", "--booklet")
    assert [word for word in f"{outside} {inside}".split() if "No" in word] == ["No.", "No1.", "No.", "No."]


def test_a_map_shows_what_lies_under_and_on_a_card_and_hides_no_name(book):
    book.style("")
    steps = (
        "[{lay: {from: tiles, to: map, match: edges}}, {let: {tile: top(map)}},"
        " {lay: {from: tiles, to: map, match: edges}}, {move: {from: deck, to: under(tile), count: 1}},"
        " {move: {from: coins, to: on(tile), count: 9}}]"
    )
    tiles = "  tiles: {front: face, cards: [{name: Tile, cost: 7, count: 2, edges: {top: a}}]}\n  coins:"
    book.edit("game.yaml", "  coins:", tiles)
    book.edit("game.yaml", "[{shuffle: deck}, {deal: {from: deck, to: hand, count: 2}}]", steps)
    book.edit("game.yaml", "players: 2-3,", "players: 2, face_down: [deck, coins],")
    book.words("![](setup:usual)")
    with pdfplumber.open(PDF) as pdf:
        page = pdf.pages[0]
        under, first, second = [one for one in page.curves if one["stroke"] and one["height"] > 60][:3]
        coins = [one for one in page.curves if one["stroke"] and one["height"] < 60]
    on_first = [one for one in coins if first["x0"] < one["x0"] < first["x1"] and one["top"] > first["top"]]
    on_first = [one for one in on_first if one["bottom"] < first["bottom"]]
    assert under["top"] == pytest.approx(first["top"], abs=1)  # the second tile lies at the first's top
    assert under["x1"] > max(first["x1"], second["x1"]) + 10
    assert len(on_first) == 9
    assert max(one["bottom"] for one in on_first) - min(one["top"] for one in on_first) < first["height"] / 2
