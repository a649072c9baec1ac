import random
import re

import pdfplumber
import pikepdf
import pytest

from tests.faces import picture


def test_it_is_written_after_the_kit_and_not_with_only(book):
    assert book.run("Play.").json["games"][0]["files"] == ["out/g/g.pdf", "out/g/g-rules.pdf"]
    assert book.run("Play.", "build", "--only", "coins").json["games"][0]["files"] == ["out/g/g.pdf"]


@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("Hold {limit}; {burn 2} with {deck/fireball}.", "Hold 6; Burn 2 with Fireball."),
        ("{count deck} and {count deck cost=3}", "7 and 5"),
        ("{components}", "7 × Spells 1 12 × coins"),
        ("{glossary}", "Burn X Lose life."),
        ("_a_ __b__ `{c} *d*` \\{e} \\*f\\* &lt;u&gt; <Boss> :coin:", "a b {c} *d* {e} *f* <u> <Boss>"),
        ("one\ntwo<!-- not\nthis -->", "one two"),
        ("抽一张\n牌，**探测：**指定", "抽一张牌，探测：指定"),
        ("[Help](https://example.com/a)", "Help (https://example.com/a)"),
        ("3. a\n4. b\n   - c", "3. a 4. b • c"),
        ("| a | b |\n|---|--:|\n| c | d |", "a b c d"),
        ("```\n{x} *y*\n```", "{x} *y*"),
        ("![The *first*](card:deck/study)", "Study 1 The first"),
        ("![](back:deck)", "Embers Spells"),
    ],
)
def test_what_it_prints(book, markdown, printed):
    [page] = book.pages(markdown)
    assert page.endswith(f"{printed} Embers 1")


def test_a_setups_table_names_its_piles_after_terms_and_components(book):
    [page] = book.pages("![](setup:usual/3)")
    assert all(caption in page for caption in ("Spells (×1)", "Holding 1 (×2)", "Holding 3 (×2)"))


def test_bold_pairs_up_beside_hanzi(book):
    book.pages("甲**{limit}**乙。**{limit}**丙，**“丁”**戊 **a *b*** c")
    with pdfplumber.open("out/g/g-rules.pdf") as pdf:
        bold = "".join(char["text"] for char in pdf.pages[0].chars if "Bold" in char["fontname"])
    assert bold.replace(" ", "") == "66“丁”ab"


def test_each_players_piles_lie_together(book):
    book.edit("game.yaml", "count: 2}}]", "count: 2}}, {deal: {from: coins, to: purse}}]")
    [page] = book.pages("![](setup:usual/2)")
    assert re.findall(r"(?:Holding|Purse) \d(?: \(×\d\))?", page) == [
        "Holding 1 (×2)",
        "Purse 1",
        "Holding 2 (×2)",
        "Purse 2",
    ]


@pytest.mark.parametrize(
    "step",
    [
        "{deal: {from: coins, to: purse, count: player}}",
        '{for_each: player, steps: [{move: {from: coins, to: "purse[player]", count: player}}]}',
    ],
)
def test_piles_keep_their_players_when_the_first_gets_none(book, step):
    book.edit("game.yaml", "count: 2}}]", f"count: 2}}}}, {step}]")
    [page] = book.pages("![](setup:usual/2)")
    assert re.findall(r"(?:Holding|Purse) \d", page) == ["Holding 1", "Holding 2", "Purse 2"]


def test_a_picture_file_prints_at_its_width(book):
    book.project.write("g/map.png", picture((600, 300)))
    book.pages('![](map.png) ![](map.png "30mm")')
    with pdfplumber.open("out/g/g-rules.pdf") as pdf:
        assert [round(image["width"] / 72 * 25.4) for image in pdf.pages[0].images] == [51, 30]


def test_callouts_stand_level_with_their_elements(book):
    [words] = book.words("![](card:deck/fireball)\n\n7. [Name](element:name)\n8. [Cost](element:cost)")
    first = {word["text"]: word for word in reversed(words)}
    for number, element in (("7", "Fireball"), ("8", "3")):
        assert first[number]["top"] == pytest.approx(first[element]["top"], abs=3)
    assert (
        first["7"]["x0"] < first["Fireball"]["x0"] < first["3"]["x0"] < first["8"]["x0"] < first["Name"]["x0"]
    )


@pytest.mark.parametrize(
    ("markdown", "code", "said"),
    [
        ("{deck/firebal}", "unknown-card", '"fireball"'),
        ("![](card:deck/firebal)", "unknown-card", '"fireball"'),
        ("![](card:dekc/study)", "unknown-component", '"deck"'),
        ("![](back:coins)", "no-back", "card:coins"),
        ("{limt}", "unknown-term", '"limit"'),
        ("{count dek}", "unknown-component", '"deck"'),
        ("{count deck cost=9}", "unknown-value", "cost is 9"),
        (":coni:", "unknown-icon", '"coin"'),
        ("\ue000", "missing-glyph", "U+E000"),
        ("![](gone.png)", "missing-image", "gone.png"),
        ("![](../../secret.png)", "path", "outside"),
        ("![](setup:usal)", "unknown-name", '"usual"'),
    ],
)
def test_a_reference_that_leads_nowhere_stops_the_build_at_its_line(book, markdown, code, said):
    outcome = book.run(f"# Rules\n\n> - One line, and\n>   then {markdown}\n")
    [error] = (found for found in outcome.json["diagnostics"] if found["severity"] == "error")
    assert (error["code"], error["file"], error["line"]) == (code, "g/rules.md", 4)
    assert said in f"{error['message']} {error['hint']}"
    assert not (book.project.folder / "out").exists()


@pytest.mark.parametrize("reference", ["{deck/study}", "![](card:deck/study)"])
def test_a_card_with_no_copies_counts_as_removed(book, reference):
    book.edit("cards.csv", "1,2", "1,0")
    book.edit("cards.csv", "3,5", "3,7")
    assert [found["severity"] for found in book.run(reference).found("unknown-card")] == ["error"]


def test_a_callout_needs_its_element(book):
    [error] = book.run("![](card:deck)\n\n1. [Name](element:nmae)").found("callout")
    assert (error["line"], error["hint"]) == (3, 'did you mean "name"?')
    assert book.run("1. [Name](element:name)").codes == ["callout"]


def test_a_callout_is_not_blamed_for_a_faulty_layout(book):
    book.edit("layouts/face.yaml", "height:", "hieght:")
    assert book.run("![](card:deck)\n\n1. [Name](element:name)").codes == ["unknown-key"]


def test_check_reads_every_language(book):
    book.edit("game.yaml", "rulebook: rules.md", "languages: [en, zh]\nrulebook: {en: rules.md, zh: zh.md}")
    book.project.write("g/zh.md", "{deck/gone}")
    assert book.run("Play.").codes == []
    assert [found["file"] for found in book.run("Play.", "check").found("unknown-card")] == ["g/zh.md"]


def test_diff_says_when_it_has_changed(book):
    text = "Play {deck/fireball}."
    book.run(text, "printed")
    book.edit("cards.csv", "Study", "Ponder")
    book.edit("game.yaml", "title: Embers", "title: Embers\nprint: {paper: letter, booklet: true}")
    assert book.run(f"<!-- A note. -->\n{text}", "diff").json["rulebook"] is None
    book.edit("cards.csv", "Fireball", "Flare")
    assert book.run(text, "diff").json["rulebook"] == "changed"
    assert "the rulebook changed" in book.project.run("diff", "g").out


@pytest.mark.parametrize("seed", range(4))
def test_no_word_is_lost_and_no_heading_ends_a_page(book, seed):
    chance, numbers = random.Random(seed), iter(range(10**6))

    def words(most, letter="w"):
        return " ".join(f"{letter}{next(numbers)}" for _ in range(chance.randint(1, most)))

    kinds = [
        lambda: f"{'#' * chance.randint(1, 4)} {words(12, 'h')}\n\n{words(60)}",
        lambda: words(150),
        lambda: "\n".join(f"- {words(30)}" for _ in range(chance.randint(1, 9))),
        lambda: f"> {words(200)}\n>\n> 1. {words(20)}",
        lambda: "| Top | Row |\n|-|-|\n" + "\n".join(f"| {words(2)} | {words(25)} |" for _ in range(12)),
        lambda: f"![](card:deck) {words(200)}",
    ]
    text = "\n\n".join(chance.choice(kinds)() for _ in range(25))
    pages = book.words(text, "--paper", "a5")
    printed = [[word for word in page if re.fullmatch(r"[wh]\d+", word["text"])] for page in pages]
    assert [word["text"] for page in printed for word in page] == re.findall(r"[wh]\d+", text)
    assert len(pages) > 3 and not any(page[-1]["text"].startswith("h") for page in printed)
    assert [page[-1]["text"] for page in pages] == [str(number + 1) for number in range(len(pages))]
    assert all(word["bottom"] < page[-1]["top"] for page in pages for word in page[:-2])


def test_a_row_taller_than_a_page_is_an_error(book):
    [error] = book.run(f"| a |\n|-|\n| {'word<br>' * 90} |").found("overflow")
    assert error["line"] == 3


def test_a_booklet_folds_into_order_with_its_bookmarks(book):
    text = "\n\n{new_page}\n\n".join(f"# P{number}" for number in range(1, 7))
    sides = [re.findall(r"P(\d)", side) for side in book.pages(text, "--booklet")]
    assert sides == [["1"], ["2"], ["6", "3"], ["4", "5"]]
    with pikepdf.open("out/g/g-rules.pdf") as pdf, pdf.open_outline() as outline:
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipShortEdge"
        assert sorted(item.title for item in outline.root) == [f"P{number}" for number in range(1, 7)]
    first, second, *_ = book.words(text, "--booklet")
    assert first[0]["x0"] > 420 > second[0]["x0"]


def test_headings_take_the_font_and_colour_of_the_style_called_heading(book):
    style = "styles: {heading: {font: DejaVuSans.ttf, color: red}}"
    book.edit("game.yaml", "rulebook:", f"{style}\nrulebook:")
    assert book.run("# Q\n\nX").codes == []
    with pdfplumber.open("out/g/g-rules.pdf") as pdf:
        heading, body = pdf.pages[0].chars[:2]
    assert "DejaVu" in heading["fontname"] and tuple(heading["non_stroking_color"]) == (1, 0, 0)
    assert "DejaVu" not in body["fontname"]
