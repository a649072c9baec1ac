"""Random Markdown, slips included, against the text of the PDF."""

import itertools
import random
import re

import pdfplumber
import pypdfium2
import pytest

# W is a word and N a number, and both must print. C is a caption's word, which prints with its picture.
# S is a word of a comment, which must not print.
PHRASES = [
    *("W", "W W W", "N", "W, N.", "*W*", "**W W**", "***W***", "_W_", "__W W__", "_W **W** W_", "W_W_W"),
    *("N*N", "W*N*W", "N**N", "N * N", "*W", "W*", "_W", "W_", "N^N", "W ____ W", "N<N>N"),
    *("(W+N)*N W*(N+W)", "(W+N)*(W)*(N)", "W (*) W (*)", "*W (N+N)*N W.*"),
    *("`W`", "``W ` W``", "`W <!-- W`", "\\*W\\*", "W\\W", "\\<!-- W", "N\\.N"),
    *(
        "&amp; W",
        "&W;",
        "&#0; W",
        "<W>",
        "<b>W</b>",
        "<W W=W>",
        "<W:N>",
        "W<br>W",
        "<?W W?>",
        "<![CDATA[W]]>",
    ),
    *("[W]", "[W][W]", "[W] (W)", "[W](N)", "[W](W)", "[W](W W)", '[W](W "W")', "[W](javascript:W)", "W[^N]"),
    *("[W](https://W.org/W)", "<https://W.org/N>", "[W](mailto:W@W.org)", "[W](www.W.org)", "[W]()"),
    *("W <!-- S --> W", "W<!-- S S -->", "W | W", "W \\| W", "W #", "W: W"),
]
SLIPS = [
    *('[W](https://W.org "W")', "[W](W.md)", "[W](#W)", "W <!-- W", "**W", "<span W=W>W</span>", "W { W"),
    "~~W~~",
]
# The signs of these must print too.
PRODUCTS = ["(W+N)*N", "W*(N+W)", "(W+N)*(W)*(N)", "(W+N)*W", "N*(W)", "W(*)", 'W"*"', "W[*]", "N*N"]
SIGNED_LINES = [">=N", ">N:W", "- >N", "> >=N", "+ N", "- N\n+ N", "W=力量*等级*人数"]
PICTURES = [
    '![C C](card:deck "12mm")',
    '![C ![C](card:deck "9mm")](back:deck "9mm")',
    "![`C` [C](C)](card:deck)",
]
LINES = [
    *("[W]: N", "[W]: W", '[W]: W "W W"', "[^N]: W.", "[W]: https://W.org", "[W]:\nW", "[W]: W.md (W)"),
    *(">= N W", ">N: W", "+ N W\n- N W"),
    *("<div>", "<!-- S -->", "<!-- S\n\nS -->", "<!-- W", "===", "---", "* * *", "    W N", "\tW", "N) W"),
    *("W\n\nW --> W", "W\n\n`W --> W`"),  # in the paragraph of an open comment, an arrow would close it
    *("```\n```", "~~~ W ~~~\nW\n~~~", "``` W W\nW <!-- W\n```", "```\n\nW\n\n```"),
]


class RandomMarkdown:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def text(self, pictures=False):
        kinds = self.chance.choices(
            [PHRASES, SLIPS, PICTURES], [30, 1, pictures], k=self.chance.randint(1, 3)
        )
        return " ".join(map(self.chance.choice, kinds))

    def paragraph(self):
        ends = self.chance.choices(["\n", "  \n", "\\\n"], [4, 1, 1], k=self.chance.randint(0, 2))
        return "".join(self.text() + end for end in ends) + self.text(pictures=True)

    def heading(self):
        return self.chance.choice(["# ", "## ", "###### ", "####### ", "#"]) + self.text(pictures=True)

    def line(self):
        return self.chance.choice(LINES)

    def table(self):
        def row():
            cells = self.chance.choices(["W", "N*N", "`W`", "", "[W](N)", PICTURES[0]], k=3)
            return "| " + " | ".join(cells[: self.chance.choice([1, 2, 2, 2, 2, 3])]) + " |"

        rows = [self.chance.choice([row(), row(), row(), "<!-- | S | S | -->"]) for _ in range(4)]
        return "\n".join(["", "| W | W |", self.chance.choice(["|-|-|", "|:-|-:|", "|-|"]), *rows, ""])

    def nested(self, depth):
        first, later = self.chance.choice([("> ", "> "), ("> ", ""), ("- ", "  "), ("N. ", "      ")])
        items = (self.blocks(2, depth + 1).strip("\n").replace("\n", f"\n{later}") for _ in range(2))
        return "\n".join(first + item for item in items)

    def blocks(self, count, depth=0):
        kinds = [self.paragraph, self.paragraph, self.heading, self.line, self.line, self.table]
        kinds += [lambda: self.nested(depth)] * (depth < 2)
        return "".join(self.chance.choice(kinds)() + self.chance.choice(["\n", "\n\n"]) for _ in range(count))

    def document(self):
        numbers = itertools.count(1000)

        def filled(letter):
            return f"{letter[0].lower().replace('n', '')}{next(numbers)}"

        return re.sub(r"(?<![A-Z])[WNCS](?![A-Z])", filled, f"W\n\n{self.blocks(14)}")


def printed_words(text=None):
    if text is None:
        with pypdfium2.PdfDocument("out/g/g-rules.pdf") as pdf:
            text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    return list(dict.fromkeys(re.findall(r"[wcs]?\d{4,}", text)))  # a table repeats its headings


@pytest.mark.parametrize("seed", range(25))
def test_every_word_and_number_prints_in_order_or_its_line_is_named(book, seed):
    source = RandomMarkdown(seed).document()
    outcome = book.run(source)
    assert outcome.status == 0, outcome.out
    assert_no_word_is_lost(source, outcome, printed_words())


def assert_no_word_is_lost(source, outcome, printed):
    named = {found["line"] for found in outcome.json["diagnostics"] if found["file"] == "g/rules.md"}
    lines = [line for number, line in enumerate(source.split("\n"), 1) if number not in named]
    owed = re.findall(r"(?<![s\d])[wc]?\d{4}", "\n".join(lines))
    assert len(owed) > len(re.findall(r"\d{4}", source)) / 3, "the warnings excuse too much"
    assert [word for word in owed if word not in printed] == [], source
    in_order = [word for word in owed if word[0] != "c"]
    assert [word for word in printed if word in in_order] == in_order, source
    if "```" not in source and "~~~" not in source:
        assert [word for word in printed if word[0] == "s"] == [], source


class RandomDesign(RandomMarkdown):
    """Longer documents, with long paragraphs and tables, spans, page breaks and pictures that may move."""

    def blocks(self, count, depth=0):
        if depth:
            return super().blocks(count, depth)
        parts = []
        for _ in range(2 * count):
            asked = self.chance.choices(["", "{wide}", "{narrow}", "{new_page}"], [14, 4, 1, 1])[0]
            extra = self.chance.choice(
                [
                    "W " * self.chance.randint(5, 90),
                    "| W | W |\n|-|-|\n" + "| W | W W |\n" * self.chance.randint(1, 25),
                    '![C](card:deck "70mm")',
                    "## W",
                ]
            )
            parts.append(self.chance.choice([super().blocks(1), f"{asked}\n\n{extra}"]))
        return "\n\n".join([*parts, "W\n"])


def pages_in_reading_order(is_booklet):
    """The text of each page, in the order drawn, and without what lies outside the page."""
    with pdfplumber.open("out/g/g-rules.pdf") as pdf:
        halves = [
            " ".join(
                word["text"]
                for word in side.extract_words(use_text_flow=True)
                if left < word["x0"]
                and word["x1"] < right
                and word["top"] > 0
                and word["bottom"] < side.height
            )
            for side in pdf.pages
            for left, right in itertools.pairwise([0, *[side.width / 2] * is_booklet, side.width])
        ]
    if not is_booklet:
        return halves
    early = [halves[2 * side + 1 - side % 2] for side in range(len(halves) // 2)]
    late = [halves[2 * side + side % 2] for side in range(len(halves) // 2)]
    return early + late[::-1]


@pytest.mark.parametrize("seed", range(8))
def test_no_word_is_lost_in_columns_with_a_cover_and_contents(book, seed):
    columns, is_booklet = 1 if seed == 7 else 2, bool(seed % 2)
    book.style(f"columns: {columns}, cover: cover", cover="elements: [{text: '{{ title }}', inset: 20%}]")
    source = RandomDesign(seed).document().replace("\n\n", "\n\n{contents}\n\n{new_page}\n\n", 1)
    outcome = book.run(source, "build", *(["--booklet"] if is_booklet else ["--paper", "a5"]))
    assert outcome.status == 0, outcome.out
    cover, contents, *pages = pages_in_reading_order(is_booklet)
    assert cover == "Embers"
    assert_no_word_is_lost(source, outcome, printed_words(" ".join([source.split()[0], *pages])))
    entries = re.findall(r"(w\d{4})\S* (\d{1,2})(?= |$)", contents.removesuffix(" Embers 2"))
    assert entries
    for word, number in entries:
        assert word in pages[int(number) - 3]


@pytest.mark.parametrize("seed", range(5))
def test_every_sign_prints_or_its_line_is_named(book, seed):
    chance, numbers = random.Random(seed), itertools.count(1000)

    def paragraph():
        if chance.random() < 0.3:
            return chance.choice(SIGNED_LINES)
        products = " ".join(chance.choices([*PRODUCTS, "*W*"], k=chance.randint(1, 4)))
        frames = ["{}", "{} W*.", "**W {} W**", *["*W {} W.*"] * ("*W*" not in products)]
        return chance.choice(frames).format(products)

    shapes = "\n\nW\n\n".join(paragraph() for _ in range(30))
    source = re.sub("[WN]", lambda letter: f"{'w' * (letter[0] == 'W')}{next(numbers)}", shapes)
    named = {found["line"] for found in book.run(source).found("markup")}
    with pypdfium2.PdfDocument("out/g/g-rules.pdf") as pdf:
        printed = "".join("".join(page.get_textpage().get_text_range().split()) for page in pdf)
    for number, (shape, line) in enumerate(zip(shapes.split("\n"), source.split("\n"), strict=True), 1):
        for word_shape, word in zip(shape.split(), line.split(), strict=True):
            if word_shape in PRODUCTS or re.match(">[=N]", word_shape):
                assert word in printed, line
        assert (number in named) == bool(re.match("[-+] N|W=", shape)), line


PIECES = [
    *("a", "Roll", "2d6", "10", "3", "抽牌", "，", " ", " ", " ", ".", ",", "(", ")", '"', "-", "+", "x_y"),
    *("*", "*", "*", "**", "**", "***", "****", "\\*", "\\:", "\\[", "\\]", "\\{", "\\d", "[", "]", "[x](3)"),
    *("<b>", "</b>", "<i>", "</i>", "<u>", "</u>", "<sup>", "</sup>", "<Boss>", "<cost:3>", "<br>", "<", ">"),
    *("&amp;", "&lt;", "&#42;", "&#0;", "&#99999999;", "&nbsp;", "&no;", "&", "~~", "10:30:45"),
    *(" :coin: ", "{limit}", "{burn 2}", "{deck/study}", "[Burn]{loud}", "[*a* b]{loud}"),
]


def marked_letters(path):
    """Between each `§` and `¶`: the characters, each with its weight, slant and colour."""
    with pdfplumber.open(path) as pdf:
        chars = [char for page in pdf.pages for char in page.chars if char["text"].strip()]
    texts = []
    for char in chars:
        if char["text"] == "§":
            texts.append([])
        if texts and "¶" not in (letter for letter, *_ in texts[-1]):
            is_red = tuple(char["non_stroking_color"]) == (1, 0, 0)
            texts[-1].append((char["text"], char["fontname"].split("+")[-1], char["matrix"][2] != 0, is_red))
    return texts


@pytest.mark.parametrize("seed", range(3))
def test_a_text_prints_alike_on_a_card_and_in_the_rulebook(book, seed):
    chance = random.Random(seed)
    texts = [f"§ {''.join(chance.choices(PIECES, k=chance.randint(2, 14)))} ¶" for _ in range(60)]
    cells = "".join('"{}"\n'.format(text.replace('"', '""')) for text in texts)
    book.project.write("g/texts.csv", f"text\n{cells}")
    book.project.write("g/layouts/words.yaml", "elements: [{text: '{{ text }}', x: 5mm, y: 5mm, right: 5mm}]")
    book.edit("game.yaml", "components:", "styles: {loud: {color: red}}\ncomponents:")
    book.edit("game.yaml", "components:", "components:\n  texts: {cards: texts.csv, front: words}")
    outcome = book.run("\n\n".join(texts), "build", "--no-contents")
    assert outcome.status == 0, outcome.out
    on_cards, in_rules = marked_letters("out/g/g.pdf"), marked_letters("out/g/g-rules.pdf")
    assert len(on_cards) == len(in_rules) == len(texts)
    for text, on_card, in_rule in zip(texts, on_cards, in_rules, strict=True):
        assert in_rule == on_card, text
