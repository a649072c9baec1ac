"""What Markdown parsers drop, swallow or choke on."""

import pdfplumber
import pytest

TABLE = "| a | b |\n|-|-|\n"


@pytest.mark.parametrize(
    ("markdown", "printed"),
    [
        ("Roll 2d6*10, or 1d6*5; score 2*3*4.", "Roll 2d6*10, or 1d6*5; score 2*3*4."),
        ("*one\\\ntwo* **three  \nfour**", "one two three four"),
        ("`**a**` \\*\\*b (____) (____)", "**a** **b (____) (____)"),
        ("[Attack]: 3\n[Defend]: Free\n\n[Attack]", "[Attack]: 3 [Defend]: Free [Attack]"),
        ("End.[^1]\n\n[^1]: Optional.", "End.[^1] [^1]: Optional."),
        ("[Site]: https://example.com", "[Site]: https://example.com"),
        ("[Help][h]\n\n[h]: https://a.org\n[h]: https://b.org", "Help (https://a.org) [h]: https://b.org"),
        ("![][p]\n\n[p]: card:deck/study\n\n[//]: # (a note)", "Study 1"),
        ("[Attack](3) <cost:3> [x]()", "[Attack](3) <cost:3> [x]()"),
        ("<https://a.org/a%20b> <me@a.org>", "https://a.org/a%20b me@a.org"),
        ("[Write](mailto:me@a.org) [me@a.org](mailto:me@a.org)", "Write (mailto:me@a.org) me@a.org"),
        ("[https://a.org](https://a.org)", "https://a.org"),
        ("## Your turn!\n\nSee [turns](#your-turn).", "Your turn! See turns."),
        ("2. a\n4. b\n4. c", "2. a 4. b 4. c"),
        ("1. a\n1. b\n1. c", "1. a 2. b 3. c"),
        ("a\n\n```\n```", "a"),
        ("```yaml\na <!-- b --> c\n```\n<!-- d -->", "a <!-- b --> c"),
        ("Type `<!--` here.\n\nAnd `-->` there.", "Type <!-- here. And --> there."),
        ("- a ` b\n- c <!-- d -->\n- e ` f", "• a ` b • c • e ` f"),
        ("<!-- a\n\nb -->\nc", "c"),
        (f"{TABLE}| 1 | x |\n<!-- | 2 |\n\nold | -->\n| 3 | y |", "a b 1 x 3 y"),
        (f"{TABLE}<!-- c -->\n{TABLE}", "a b a b"),
        (f"{TABLE}| 1 | 2\\|3 | |", "a b 1 2|3"),
        (f"{TABLE}| ![Caption](card:deck/study) | c |", "a b Study 1 Caption c"),
        ("&#0; &#99999999;", "&#0; &#99999999;"),
        (">= 5: hit\n\n>6: hit\n\n- >3 cards\n\n1. >=2", ">= 5: hit >6: hit • >3 cards 1. >=2"),
        ("> Roll.\n>6: hit\n> >= 5\n\n>Box\n\n> 3 cards", "Roll. >6: hit >= 5 Box 3 cards"),
        ("```\n>6\n```", ">6"),
        ("- 40 cards\n- 16 coins\n\nOr\n\n- 1 die", "• 40 cards • 16 coins Or • 1 die"),
        ("+ 40 cards\n+ 16 coins\n  - 2 red\n\nOr\n\n+ Dice", "• 40 cards • 16 coins • 2 red Or • Dice"),
        ("+2 a set,\n-1 a curse, `~~a~~` \\~~b~~", "+2 a set, -1 a curse, ~~a~~ ~~b~~"),
        ("---\nNote: a\n\nb\n\n---", "Note: a b"),
    ],
)
def test_it_prints_with_no_warning(book, markdown, printed):
    assert book.pages(markdown) == [f"{printed} Embers 1"]


@pytest.mark.parametrize(
    ("markdown", "line", "said"),
    [
        (f"{TABLE}| 1 | a |\n<!-- b -->\n| 2 | Pay 2|3 gold |", 5, '"3 gold" does not print'),
        ("> - | a |\n>   |-|\n>   | 1 | two |", 3, '"two" does not print'),
        ("a\nb <!-- c\n\nd <!-- e -->", 2, "is not closed"),
        ("<!-- to do\n\nMove a --> b.", 1, "is not closed"),
        ('a `b\nc` d\n[e](https://a.org "Title")', 3, '"Title" does not print'),
        ('[e]\n\n[e]: https://a.org "Title"', 3, '"Title" does not print'),
        ("![a\nb](card:deck)\n[c](faq.md)", 3, '"faq.md" does not print'),
        ("![[a](element:name)](card:deck)", 1, "in a caption"),
        ("# Setup\n\n[a](#set-out)", 3, "leads to no heading"),
        ("a\n\n~~~ Part two ~~~\nb\n~~~", 3, '"Part two ~~~" does not print'),
        ("a\n\n```\n{limit}", 3, "is not closed"),
        (f"{TABLE}| [a](element:name) | b |", 3, "no card's picture"),
        ("a\n\n+ 2 for each set", 3, '"+" before 2'),
        ("* Score\n- **1** for each curse", 2, '"-" before 1'),
        ("1. a\n2. - 1 for each curse", 2, '"-" before 1'),
        ("a\nPay ~~two~~ three.", 2, '"~~two~~" prints as typed'),
        ("---\ntitle: Night Ferry\nauthor: Jo\n---\n# Rules", 1, "front matter"),
        ("a\n得分=力量*等级*人数", 2, '"*等级*" make italics'),
    ],
)
def test_what_does_not_print_is_named_at_its_line(book, markdown, line, said):
    [warning] = book.run(markdown).json["diagnostics"]
    assert (warning["severity"], warning["file"], warning["line"]) == ("warning", "g/rules.md", line)
    assert said in warning["message"]


@pytest.mark.parametrize(
    "markdown",
    [
        "*a " * 1000 + "b* " * 1000,
        "_a " * 1000 + "b_ " * 1000,
        "[a " * 1000 + "b] " * 1000,
        "[a " * 1000 + "b](3) " * 1000,
    ],
    ids=["stars", "underscores", "brackets", "links"],
)
def test_deeply_nested_marks_print(book, markdown):
    printed = "".join(book.pages(markdown)).replace("Embers", "")
    assert (printed.count("a"), printed.count("b")) == (1000, 1000)


@pytest.mark.parametrize(
    "markdown", ["> " * 1000 + "a", "- " * 1000 + "a", "a <!--" * 20_000], ids=["boxes", "lists", "comments"]
)
def test_what_is_past_a_limit_is_an_error_at_its_line(book, markdown):
    [error] = book.run(f"a\n\n{markdown}").found("limit")
    assert (error["file"], error["line"]) == ("g/rules.md", 3)


def test_every_callout_of_an_item_is_checked(book):
    text = "![](card:deck)\n\n1. See\n   [Bad](element:nothing) and\n   [Name](element:name)"
    [error] = book.run(text).found("callout")
    assert (error["severity"], error["line"]) == ("error", 4)


def test_callouts_keep_the_numbers_that_are_typed(book):
    [page] = book.pages("![](card:deck)\n\n7. [Name](element:name)\n1000. [Cost](element:cost)")
    assert page == "Fireball 3 7 1000 7 Name 1000 Cost Embers 1"


@pytest.mark.parametrize(
    ("text", "headword"),
    [
        ("**Drift** *(It cannot be blocked.)*", "Drift"),
        ("Drift [(Nobody may block it.)]{small}", "Drift"),
        ("[Drift (it cannot be blocked)]{small}", "Drift"),
        ("Drift<br><i>It cannot be blocked.</i>", "Drift"),
        ("**Drift:** It cannot be blocked.", "Drift:"),
        ("Drift（*不能被阻挡。*）", "Drift"),
        ("Drift (air)", "Drift (air)"),
        ("(Drift!)", "(Drift!)"),
    ],
)
def test_the_glossary_gives_the_headword_without_its_reminder(book, text, headword):
    book.edit("game.yaml", "Burn {{ value }}", text)
    book.edit("game.yaml", "Lose life.", "It cannot be blocked.")
    book.edit("game.yaml", "terms:", "styles: {small: {size: 85%}}\nterms:")
    assert book.pages("{glossary}") == [f"{headword} It cannot be blocked. Embers 1"]


@pytest.mark.parametrize("size", [(380, 270), (380, 60), (900, 600), (70, 120)])
def test_a_setups_large_piece_is_drawn_to_scale_with_the_cards(book, size):
    book.project.write("g/layouts/mat.yaml", "elements: [{text: Mat, x: 5mm, y: 5mm, height: 10mm}]")
    mat = "mat: {{shape: board, size: {}x{}mm, front: mat}}".format(*size)
    book.edit("game.yaml", "components:", f"components:\n  {mat}")
    book.edit("game.yaml", "count: 2}}]", "count: 2}}, {move: {from: mat, to: table}}]")
    book.pages("![](setup:usual)")
    with pdfplumber.open("out/g/g-rules.pdf") as pdf:
        scales = {char["text"]: char["height"] for char in pdf.pages[0].chars}
    assert scales["M"] == pytest.approx(scales["F"])  # of Mat and Fireball, which are set in one size


def test_each_of_mixed_bullets_before_a_number_is_named(book):
    outcome = book.run("Scoring:\n+ 2 for each set\n- 1 for each curse")
    assert [found["line"] for found in outcome.found("markup")] == [2, 3]


def test_each_footnote_has_its_own_line(book):
    [words] = book.words("Roll[^1] and\npay[^2].\n\n[^1]: One die.\n[^2]: One\ncoin.")
    tops = {word["text"]: word["top"] for word in words}
    assert tops["Roll[^1]"] == tops["pay[^2]."] < tops["[^1]:"] < tops["[^2]:"] == tops["coin."]


@pytest.mark.parametrize("mark", ["> ", "- "])
def test_nesting_past_25_is_past_the_limit(book, mark):
    assert book.run(f"{mark * 26}x").codes == ["limit"]
    assert set(book.run(f"{'> ' * 25}x").codes) == {"overflow"}
