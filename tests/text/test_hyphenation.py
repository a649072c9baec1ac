"""Hyphenation, as it prints and as it copies out of the PDF."""

import pickle
import shutil
import subprocess

import pypdfium2
import pytest
import yaml

from pnpgen.core.diagnostics import Report
from pnpgen.model.lone_options import LoneOptions
from pnpgen.starter.from_card_file import from_lone_file
from pnpgen.text.hyphenation import hyphenation_points
from pnpgen.text.printed import printed_words
from tests.faces import Printed, check, compose

LONG = "Donaudampfschifffahrtsgesellschaftskapitän"
GERMAN = f"Der {LONG}, sagt man, verteidigt sämtliche Gegenstände gegen feindliche Zaubersprüche."
ENGLISH = "Whenever another creature becomes exhausted, immediately discard everything underneath it."
HYPHENATE = {"text_style": {"hyphenate": True}}


def layout(width=30, height=70, **keys):
    more = "".join(f", {key}: {value}" for key, value in keys.items())
    return (
        f'elements: [{{text: "{{{{ text }}}}", x: 5mm, y: 5mm, width: {width}mm, height: {height}mm{more}}}]'
    )


def face(project, text, layout, lang="en", **more):
    return compose(project, layout, [{"id": "one", "text": text}], lang, **more)[0].front


def parted(text, lang):
    points = set(hyphenation_points(text, lang))
    return "".join(f"-{char}" if index in points else char for index, char in enumerate(text))


def hyphens(printed):
    """The hyphens that were added, each of which stands for the rest of its word."""
    return [char["text"] for char in printed.chars if len(char["text"]) > 2]


def size(printed):
    return round(printed.chars[0]["size"], 2)


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("Zaubersprüche", "de", "Zau-ber-sprü-che"),
        ("Zaubersprüche", "de-LU", "Zau-ber-sprü-che"),
        ("Gärtnerglück", "de", "Gärt-ner-glück"),
        ("Prämienentzugs", "de-AT", "Prä-mi-en-ent-zugs"),
        ("POPFARBE", "de-CH", "POP-FARBE"),
        ("hyphenation", "", "hyphen-ation"),
        ("again ability quickly", "en", "again abil-ity quickly"),
        ("заклинание", "ru", "закли-на-ние"),
        ("www.hyphenation.com hyphenation@example.com hyphenation2", "en", None),
        ("hyphenation\u00adpatterns", "en", None),
        ("hyphenation", "zh", None),
    ],
)
def test_words_part_by_their_language_and_leave_no_stub(text, lang, expected):
    assert parted(text, lang) == (expected or text)


def test_a_long_word_is_refused_with_a_hint_and_fits_with_the_key(project):
    cards = [{"id": "one", "text": GERMAN}]
    [error] = check(project, layout(), cards).json["diagnostics"]
    assert error["code"] == "overflow"
    assert "text_style: {hyphenate: true}" in error["hint"]
    printed = Printed(face(project, GERMAN, layout(hyphenate="true"), "de"))
    assert size(printed) == 9
    assert printed.box((0, 0, 0))[2] <= 35.1


def test_text_that_fits_is_not_hyphenated(project):
    plain = Printed(face(project, ENGLISH, layout()))
    assert Printed(face(project, ENGLISH, layout(), top=HYPHENATE)).image == plain.image


@pytest.mark.parametrize(
    "tight",
    [
        layout(30, 23),
        'elements: [{x: 5mm, y: 5mm, width: 30mm, height: 23mm, column: [{text: "{{ text }}"}]}]',
    ],
)
def test_hyphens_are_tried_before_the_text_shrinks(project, tight):
    assert size(Printed(face(project, ENGLISH, tight))) < 9
    printed = Printed(face(project, ENGLISH, tight, top=HYPHENATE))
    assert size(printed) == 9
    assert 1 <= len(hyphens(printed)) <= 2


def test_a_hyphenated_word_looks_like_one_with_a_typed_hyphen(project):
    keys = {"tracking": 0.05, "min_size": "9pt"}
    typed = Printed(face(project, "Stadt-burg, ja", layout(14, **keys), "de"))
    found = Printed(face(project, "Stadtburg, ja", layout(14, **keys), "de", top=HYPHENATE))
    assert hyphens(found) == ["burg,"]
    places = [[(char["x0"], char["x1"]) for char in one.chars] for one in (found, typed)]
    assert sum(places[0], ()) == pytest.approx(sum(places[1], ()), abs=0.5)


def _pdfium(file):
    with pypdfium2.PdfDocument(file) as document:
        return document[0].get_textpage().get_text_range()


def _program(*words):
    def read(file):
        if not shutil.which(words[0]):
            pytest.skip(f"{words[0]} is not installed")
        command = [word.format(file) for word in words]
        return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout

    return read


@pytest.mark.parametrize(
    "read", [_pdfium, _program("pdftotext", "-raw", "{}", "-"), _program("mutool", "draw", "-F", "txt", "{}")]
)
@pytest.mark.parametrize("width", [16, 22, 40])
def test_words_copy_out_whole(project, tmp_path, read, width):
    text = GERMAN.replace("sämtliche", "**sämtliche**").replace("Gegenstände", "Gegen&shy;stände")
    made = face(project, text, layout(width, align="justify"), "de", top=HYPHENATE)
    printed = Printed(pickle.loads(pickle.dumps(made)))
    assert hyphens(printed)
    (tmp_path / "card.pdf").write_bytes(printed.pdf)
    assert read(tmp_path / "card.pdf").split() == GERMAN.split()
    assert printed_words(made) == GERMAN


def test_a_language_without_patterns_is_named_unless_it_never_hyphenates(project):
    cards = [{"id": "one", "text": "Kortti"}, {"id": "two", "text": "Pakka"}]
    [warning] = check(project, layout(), cards, top={"languages": ["fi"], **HYPHENATE}).json["diagnostics"]
    assert warning["code"] == "hyphenation"
    assert '"fi"' in warning["message"]
    assert not check(project, layout(), cards, top={"languages": ["zh"], **HYPHENATE}).json["diagnostics"]


def test_the_keys_reprint_only_the_cards_that_they_may_change(project):
    texts = ["Draw a card", "Draw another card", "Don't draw", "|a|b|\n|-|-|\n|1|2|"]
    cards = [{"id": f"c{index}", "text": text} for index, text in enumerate(texts)]
    before = compose(project, layout(), cards, expect=["markup"])
    after = compose(project, layout(hyphenate="true", smart_quotes="true", tables="true"), cards)
    same = [one.front.fingerprint == two.front.fingerprint for one, two in zip(before, after, strict=True)]
    assert same == [True, False, False, False]


def test_a_lone_file_is_offered_the_option_and_keeps_it_as_a_game(project):
    file = project.write("deck.csv", f"name,text\nSchiff,Der {LONG}{LONG.lower()}\n")
    [error] = project.run("check", "deck.csv", "--json").found("overflow")
    assert "--text-style hyphenate" in error["hint"]
    command = ["check", "--lang", "de"]
    assert not project.run(*command, "deck.csv", "--text-style", "hyphenate", "--json").json["diagnostics"]
    files, _ = from_lone_file(file, LoneOptions(text_style=["hyphenate"], command=command), Report())
    game = yaml.safe_load(files["game.yaml"])
    assert (game["languages"], game["text_style"]) == (["de"], {"hyphenate": True})


IN_A_COLUMN = 'elements: [{x: 5mm, y: 5mm, width: 30mm, height: 40mm, column: [{text: "{{ text }}"}]}]'


@pytest.mark.parametrize("room", [layout(), IN_A_COLUMN])
def test_a_title_shrinks_before_it_is_hyphenated(project, room):
    title = "Der Abenteurerglücksbringer"
    plain = Printed(face(project, title, room, "de"))
    assert size(plain) < 9
    assert Printed(face(project, title, room, "de", top=HYPHENATE)).image == plain.image
    sentence = Printed(face(project, f"{title} liegt hier für alle", room, "de", top=HYPHENATE))
    too_long = Printed(face(project, LONG, room, "de", top=HYPHENATE))
    assert hyphens(sentence) and hyphens(too_long)
    assert size(sentence) == size(too_long) == 9


def test_a_title_is_hyphenated_where_its_column_would_be_too_high(project):
    room = IN_A_COLUMN.replace("30mm", "20mm").replace("40mm", "5.4mm")
    title = "Sage Zaubersprüche gegen Drachen"
    assert check(project, room, [{"id": "one", "text": title}]).codes == ["overflow"]
    assert hyphens(Printed(face(project, title, room, "de", top=HYPHENATE)))
