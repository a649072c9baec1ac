"""Two columns, measured in the PDF; and breaking random rows into them."""

import random
from itertools import pairwise

import pdfplumber
import pytest

from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import Size
from pnpgen.rulebook.columns import paginate_columns, row_boxes
from pnpgen.rulebook.rows import PageRow, height_of
from pnpgen.rulebook.text_area import TextArea

MIDDLE = 595.3 / 2
TEXT = " ".join(["word"] * 150)


def place(pages, text):
    return next(
        word | {"page": n} for n, page in enumerate(pages, 1) for word in page if word["text"] == text
    )


def feet(words):
    """How far down the left and the right column reach."""
    return [max(one["bottom"] for one in words if (one["x0"] > MIDDLE) == right) for right in (False, True)]


@pytest.fixture
def book(book):
    book.style("columns: 2")
    return book


def test_columns_are_balanced_above_a_span_and_at_the_end(book):
    (page,) = book.words(f"{TEXT}\n\n{{wide}}\n\n{'across ' * 30}\n\n{TEXT.replace('word', 'more')}")
    for name in ("word", "more"):
        words = [one for one in page if one["text"] == name]
        left, right = feet(words)
        assert len(words) == 150
        assert 0 <= left - right < 15
        assert not [one for one in words if one["x0"] < MIDDLE < one["x1"]]
    across = [one for one in page if one["text"] == "across"]
    assert max(one["x1"] for one in across if one["top"] == across[0]["top"]) > 1.7 * MIDDLE


WORDY = "| a | b | c | last |\n|-|-|-|-:|\n" + f"| x | y | {'many words ' * 12} | z |\n" * 3
SMALL = "| a | last |\n|-|-:|\n| x | y |\n"


@pytest.mark.parametrize(
    ("markdown", "spans"),
    [
        (SMALL, False),
        (f"{{wide}}\n\n{SMALL}", True),
        (WORDY, True),
        (f"{{narrow}}\n\n{WORDY}", False),
        ('![last](card:deck "40mm")', False),
        ('![last](card:deck "100%")', False),
        ('![last](card:deck "100mm")', True),
        ('![](card:deck "40mm") ![](card:deck "40mm") ![last](card:deck "40mm")', True),
        ("![last](setup:usual)", True),
        (f"{'m' * 45} last", True),
    ],
)
def test_what_spans(book, markdown, spans):
    last = place(book.words(markdown), "last")
    assert (last["x1"] > MIDDLE) == spans


def test_a_picture_that_does_not_fit_leaves_no_gap(book):
    before, after = "\n\n".join([TEXT] * 4), "\n\n".join([TEXT.replace("word", "more")] * 6)
    pages = book.words(f'{before}\n\n![Caption](card:deck "120mm")\n\n{after}')
    assert place(pages, "Caption")["page"] == 2
    assert min(feet([one for one in pages[0] if one["text"] in ("word", "more")])) > 720


@pytest.mark.parametrize(("width", "page"), [("50%", 1), ("88mm", 2), ("100%", 2)])
def test_a_picture_shrinks_a_little_to_stay_on_its_page(book, width, page):
    before = "\n\n".join(["{wide}\n\nLine."] * 20)
    pages = book.words(f'{before}\n\n{{wide}}\n\n![Caption](card:deck "{width}")')
    caption = place(pages, "Caption")
    assert caption["page"] == page
    assert caption["bottom"] < 842 - 70
    assert caption["height"] == pytest.approx(0.85 * 9.75, abs=0.01)


def test_a_picture_with_no_caption_stays_in_its_section(book):
    before = "\n\n".join([TEXT] * 4)
    pages = book.words(f'{before}\n\n![](card:deck "120mm")\n\nStill.\n\n## Next\n\n{TEXT}')
    assert [place(pages, word)["page"] for word in ("Still.", "Fireball", "Next")] == [1, 2, 2]


@pytest.mark.parametrize(("later", "page"), [("Short.", 1), ("\n\n".join([TEXT] * 4), 2)])
def test_a_picture_passes_only_whole_sections(book, later, page):
    before = "\n\n".join([TEXT] * 4)
    sections = f"## Next\n\nFirst.\n\n### Part\n\n{later}\n\n## Last\n\n{before}"
    pages = book.words(f'{before}\n\n![Caption](card:deck "120mm")\n\n{sections}')
    assert [place(pages, word)["page"] for word in ("Next", "Part", "Caption")] == [page, page, 2]


@pytest.mark.parametrize(
    "markdown",
    [
        "## Setup\n\n1. first\n2. two\n3. three\n4. four\n5. last",
        f"- first {'word ' * 28} last\n- {'m ' * 8}\n- {'word ' * 8}\n- m\n- m",
        f'![](card:deck "30mm")\n\n1. [first](element:name) {"word " * 60}\n2. [last](element:cost)',
        "{contents}\n\n{new_page}\n\n"
        + "".join(f"## {name}\n\nx\n\n" for name in ("first", *"abcdef", "last")),
    ],
)
def test_what_is_short_stays_in_one_column(book, markdown):
    pages = book.words(markdown)
    assert max(place(pages, word)["x1"] for word in ("first", "last")) < MIDDLE


def test_a_long_list_is_divided(book):
    assert place(book.words("- item\n" * 20 + "- last"), "last")["x0"] > MIDDLE


@pytest.mark.parametrize("count", [4, 7])
def test_a_table_is_set_wider_or_smaller_before_its_headings_are_hyphenated(book, count):
    book.edit("game.yaml", "columns: 2", "columns: 2, hyphenate: true")
    table = f"{'| 2 representations ' * count}|\n{'|-' * count}|\n{'| x ' * count}|"
    assert book.run(table).codes == []
    with pdfplumber.open("out/g/g-rules.pdf") as pdf:
        letters = [char for char in pdf.pages[0].chars if char["text"] in "pn"]
    assert len({round(char["top"]) for char in letters}) == 1
    assert (letters[0]["size"] < 8.9) == (count == 7)


def test_a_picture_does_not_come_between_the_rows_of_a_wide_table(book):
    before = "\n\n".join([TEXT] * 4)
    table = "| Head | b |\n|-|-|\n| top | y |\n" + "| x | y |\n" * 20 + "| foot | y |\n"
    pages = book.words(f'{before}\n\n![Caption](card:deck "120mm")\n\n{{wide}}\n\n{table}')
    assert [place(pages, word)["page"] for word in ("Caption", "Head", "top")] == [2, 2, 2]


def test_a_page_too_narrow_for_two_columns_gets_one(book):
    book.edit("game.yaml", "cards: cards.csv,", "cards: cards.csv, size: 30x40mm,")
    book.edit("game.yaml", "  box: {box: {holds: deck}, extra: true}\n", "")
    page = book.words(TEXT, "--paper", "a6", "--no-contents")[0]
    tops = [one["top"] for one in page if one["text"] == "word"]
    assert tops == sorted(tops)


@pytest.mark.parametrize("markdown", ["Text.\n\n{wide}", "Text.\n\n> {wide}\n>\n> Boxed."])
def test_a_width_that_does_nothing_is_named(book, markdown):
    assert [found["line"] for found in book.run(markdown).found("markup")] == [3]


def test_a_term_keeps_the_name_of_a_newer_directive(book):
    book.edit("game.yaml", "limit: 6", "wide: Broad\n  contents: Inside")
    assert book.pages("{wide}\n\n{contents}")[0].startswith("Broad Inside")


def random_rows(chance):
    rows = []
    for _ in range(chance.randint(1, 60)):
        spans = chance.random() < 0.25
        kind = chance.choice(["heading", "text", "text", "picture"])
        if kind == "picture":
            floats = "anywhere" if spans else ""
            rows.append(PageRow((), chance.uniform(20, 200), len(rows), 10, spans=spans, floats=floats))
            continue
        if kind == "heading":
            rows.append(
                PageRow((), 20, len(rows), 16, keep_with_next=True, bookmark="A", heading=1, spans=spans)
            )
            spans = spans and chance.random() < 0.5
        lines = chance.randint(1, 14)
        for line in range(lines):
            keep = lines > 1 and line in (0, lines - 2)
            rows.append(PageRow((), 14, len(rows), 6 * (line == 0), keep_with_next=keep, spans=spans))
    return rows


@pytest.mark.parametrize("seed", range(150))
def test_random_rows_lie_once_each_on_the_page_and_stay_with_what_they_must(seed):
    rows = random_rows(random.Random(seed))
    area = TextArea(Size(400, 500), Box(0, 0, 400, 400), 2, 10)
    pages = paginate_columns(rows, area)
    placed = [row for page in pages for row, _ in row_boxes(page, area)]
    assert sorted(row.line for row in placed) == list(range(len(rows)))
    for floats in (False, True):
        order = [row.line for row in placed if bool(row.floats) == floats]
        assert order == sorted(order)
    for page in pages:
        assert all(box.bottom < 400.01 for _, box in row_boxes(page, area))
        assert not page[-1].columns[-1][-1].keep_with_next
        for band in page:
            for left, right in pairwise(band.columns):
                assert not left[-1].keep_with_next
                assert abs(height_of(left) - height_of(right)) <= 216  # the tallest that cannot be divided
