"""Curly quotes and apostrophes."""

import io
import random
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.text.markup import parse
from pnpgen.text.printed import printed_words
from pnpgen.text.quotes import curled, with_escapes_hidden
from tests.faces import Printed, check, compose

ROOT = Path(__file__).parents[2]
LAYOUT = 'elements: [{text: "{{ text }}", x: 5mm, y: 5mm, width: 50mm}]'
QUOTES = {"text_style": {"smart_quotes": True}}


def turned(markup, lang="en"):
    spans = curled(parse(with_escapes_hidden(markup), lambda name: name == "coin"), lang)
    return "".join("@" if span.icon else span.text for span in spans)


@pytest.mark.parametrize(
    "expected",
    [
        "“Run,” he said. “Don’t stop!”",
        "“She said ‘go’ twice”",
        "“‘Go,’ she said, ‘now.’”",
        "‘Tisane’ and the players’ cards",
        "’Tis the ’90s, rock ’n’ roll, so get ’em in the boys’ room",
        "the class of ’99",
        "‘10 gold’ or ‘6’",
        "“roll a 6”",
        '“roll a 6” to move 3"',
        '“Move 6" or 8" now”',
        '“6"” and “I am 5\'10"”',
        "6\" 5'10\" 2' x 3' 2'x3' 1½\" 6'' 12°30'",
        'Move X" or N" to “X” or “plan X”',
        "all 6’s and the 1990’s",
        "(“a”) [“b”] “c”/“d”—“e”",
        "“Wait—” he said. “...and then?”",
        "“+1” or “-1”",
        "“One.\n“Two.”",
        "said:“go” and “stop”",
        "the end.” Then “more”",
        "a lone \" and ' stay",
        "他说“你好”，又说“她喊‘快跑’了”。",
        "掷出“6”时获得“金币”",
        "玩家A“攻击”玩家B“防御”。",
        "掷出6“暴击”，再掷出1“失败”。",
        '移动6"后使用“冲锋”，再移动3"并攻击',
        "输入“”即可",
        "the ’ol ship: “James’ crew”",
        "“카드”를 뽑고 “금화”를",
    ],
)
def test_english_marks(expected):
    assert turned(expected.translate(str.maketrans("“”‘’", "\"\"''"))) == expected


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("", "“a ‘b’ c’d”"),
        ("de", "„a ‚b‘ c’d“"),
        ("de-AT", "„a ‚b‘ c’d“"),
        ("fr", "«\u00a0a «\u00a0b\u00a0» c’d\u00a0»"),
        ("es", "“a ‘b’ c’d”"),
        ("it", "«a “b” c’d»"),
        ("pl", "„a «b» c’d”"),
        ("ru", "«a „b“ c’d»"),
        ("sv", "”a ’b’ c’d”"),
        ("zh", "“a ‘b’ c’d”"),
        ("zh-TW", "「a 『b』 c’d」"),
        ("ja", "「a 『b』 c’d」"),
    ],
)
def test_each_language_has_its_marks_for_either_way_of_nesting(lang, expected):
    assert turned("\"a 'b' c'd\"", lang) == expected
    assert turned('"a "b" c\'d"', lang) == expected


def test_french_spaces_are_not_doubled():
    assert turned('Il dit " oui " et l\'"as"', "fr") == "Il dit «\u00a0oui\u00a0» et l’«\u00a0as\u00a0»"


@pytest.mark.parametrize(
    ("lang", "typed", "expected"),
    [
        ("fr", 'Dites " oui ".', "Dites « oui »."),
        ("fr", 'Criez " Terre ", puis " Mer "!', "Criez « Terre », puis « Mer »!"),
        ("fr", 'Annulez "L\'"orage"".', "Annulez « L’« orage » »."),
        ("zh", '使用""风暴"来袭"。', "使用“‘风暴’来袭”。"),
        ("de", "So 'ne Karte: \"Klaus' Schiff\"", "So ’ne Karte: „Klaus’ Schiff“"),
    ],
)
def test_marks_face_their_words_however_they_are_spaced(lang, typed, expected):
    assert turned(typed, lang).replace("\u00a0", " ") == expected


def test_quotes_reach_across_markup():
    assert turned('"**bold**" *"it"* ":coin:" **Bob**\'s :coin:\'s') == "“bold” “it” “@” Bob’s @’s"


def test_an_escaped_quote_stays_straight():
    assert turned(r"""\"a\" &quot;b&#34; it\'s "c" """) == """"a" "b" it's “c” """


def test_nothing_but_quotes_changes():
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(chance.choices("\"\"''a6 .(中", k=8))
        pairs = zip(text, turned(text), strict=True)
        assert all(new == old or new in {'"': "“”‘’", "'": "“”‘’"}[old] for old, new in pairs)


def test_quotes_print_round_terms_and_fields_in_the_cards_language(project):
    top = {"languages": ["en", "de"], "terms": {"burn": "Burn"}, **QUOTES}
    cards = [{"id": "one", "name": "Imp", "text": '"{burn}" "{name}"'}]
    assert Printed(compose(project, LAYOUT, cards, "de", top=top)[0].front).text == "„Burn“ „Imp“"
    off = LAYOUT.replace("}]", ", smart_quotes: false}]")
    assert Printed(compose(project, off, cards, "de", top=top)[0].front).text == '"Burn" "Imp"'


def test_a_line_may_break_after_a_german_closing_quote(project):
    cards = [{"id": "one", "text": '"Drachen" fliegen'}]
    [piece] = compose(project, LAYOUT.replace("50mm", "18mm"), cards, "de", top=QUOTES)
    assert Printed(piece.front).lines == ["„Drachen“", "fliegen"]


def test_a_font_that_lacks_the_mark_is_named(project):
    font = TTFont(next(ROOT.glob("fonts/NotoSans-Regular*")))
    for table in font["cmap"].tables:
        table.cmap.pop(ord("’"), None)
    font.save(file := io.BytesIO())
    project.write("g/fonts/Old.ttf", file.getvalue())
    top = {"fonts": {"default": {"regular": "Old.ttf"}}, **QUOTES}
    cards = [{"id": "one", "text": "Don't"}, {"id": "two", "text": '"Go"'}]
    [warning] = check(project, LAYOUT, cards, top=top).json["diagnostics"]
    assert (warning["code"], warning["card"]) == ("quote-font", "one")
    assert "Old.ttf lacks ’" in warning["message"]


def test_a_new_game_has_curly_quotes(project):
    project.run("new", "g")
    report = Report()
    pieces = Composer(load_game("g", report)).pieces(report)
    assert any("Fool’s Opal" in printed_words(piece.front) for piece in pieces)
