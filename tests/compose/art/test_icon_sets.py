"""Iconify sets: what they draw, what they credit, and what is said of a bad one."""

import json
from pathlib import Path

import pdfplumber
import pytest

from pnpgen.compose.art.svg import document
from pnpgen.core import limits
from tests.faces import check, compose, print_card, write_game

RED = (255, 0, 0)
CORNER = '<path fill="currentColor" d="M0 0H10V5H0Z"/>'
INFO = {"name": "Test Arms", "author": {"name": "Ann Smith"}, "license": {"title": "CC BY 4.0"}}
ICON = 'elements: [{icon: "{{ art }}", color: "#f00", x: 10mm, y: 10mm, width: 40mm, height: 40mm}]'
TEXT = 'elements: [{text: "{{ text }}", color: "#f00", inset: 5mm}]'


def write_set(project, name="arms", **changes):
    content = {"info": INFO, "width": 40, "height": 20, "icons": {"corner": {"body": CORNER}}} | changes
    project.write(f"g/icons/{name}.json", json.dumps(content))


def found(result):
    return result.json["diagnostics"]


def pdf_text(file):
    with pdfplumber.open(file) as pdf:
        return " ".join(" ".join(page.extract_text() for page in pdf.pages).split())


@pytest.mark.parametrize(
    ("alias", "box"),
    [
        ({}, (10, 20, 20, 25)),
        ({"hFlip": True}, (40, 20, 50, 25)),
        ({"vFlip": True}, (10, 35, 20, 40)),
        ({"rotate": 1}, (35, 10, 40, 20)),
        ({"rotate": 2}, (40, 35, 50, 40)),
        ({"rotate": -1}, (20, 40, 25, 50)),
        ({"rotate": 1, "hFlip": True}, (35, 40, 40, 50)),
        ({"width": 20}, (10, 10, 30, 20)),
        ({"left": -10, "top": -5, "hFlip": True}, (30, 25, 40, 30)),
        ({"parent": "mirrored", "hFlip": True}, (10, 20, 20, 25)),
    ],
)
def test_an_alias_is_sized_flipped_and_turned(project, alias, box):
    aliases = {"mirrored": {"parent": "corner", "hFlip": True}, "mine": {"parent": "corner", **alias}}
    write_set(project, aliases=aliases)
    assert print_card(project, ICON, {"art": "arms/mine"}).box(RED) == pytest.approx(box, abs=0.2)


def test_a_set_without_sizes_is_16_square(project):
    project.write("g/icons/arms.json", json.dumps({"info": INFO, "icons": {"3d": {"body": CORNER}}}))
    box = print_card(project, ICON, {"art": "arms/3d"}).box(RED)
    assert box == pytest.approx((10, 10, 35, 22.5), abs=0.2)


def test_an_icon_in_text_takes_its_colour(project):
    write_set(project)
    card = print_card(project, TEXT, {"text": ":arms/corner:"})
    assert card.text == "" and card.box(RED)


@pytest.mark.parametrize("text", ["this and/or: that", "Say:yes/no:", "https://a.example/b:c/d:e", "1:2/3:4"])
def test_slashes_and_colons_in_text_print_as_typed(project, text):
    write_set(project)
    assert print_card(project, TEXT, {"text": text}).text == text


def test_an_icon_of_a_missing_set_prints_as_typed_with_a_warning(project):
    [warning] = found(check(project, TEXT, [{"text": "Gain :arms/corner:."}]))
    assert (warning["severity"], warning["code"]) == ("warning", "markup")
    assert "icons/arms.json" in warning["hint"]


def test_an_unknown_icon_gets_a_suggestion(project):
    write_set(project)
    [error] = found(check(project, TEXT, [{"text": ":arms/cornr:"}]))
    assert (error["code"], error["hint"]) == ("unknown-icon", 'did you mean "arms/corner"?')


def test_only_the_icons_in_use_are_parsed(project, monkeypatch):
    parsed = []
    parse = document.parse_document
    monkeypatch.setattr(document, "parse_document", lambda *given: parsed.append(given[1]) or parse(*given))
    write_set(project, icons={f"n{n}": {"body": CORNER} for n in range(500)} | {"bad": {"body": "<"}})
    compose(project, ICON, [{"id": str(n), "art": f"arms/n{n % 3}"} for n in range(9)])
    assert len(parsed) == 3


def test_a_fingerprint_follows_the_icons_own_body(project):
    def fingerprint(own, other):
        write_set(project, icons={"other": {"body": other}, "corner": {"body": own}})
        return compose(project, ICON, [{"art": "arms/corner"}])[0].front.fingerprint

    redrawn = CORNER.replace("10", "12")
    assert fingerprint(CORNER, CORNER) == fingerprint(CORNER, redrawn) != fingerprint(redrawn, CORNER)


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        ('{"icons":\n{"a": }}', "bad-icon-set", "not valid JSON"),
        (b"\xff\xfe\xfd", "bad-icon-set", "not valid JSON"),
        ("[" * 100_000, "bad-icon-set", "not valid JSON"),
        ("[]", "bad-icon-set", "not a JSON object"),
        ('{"icons": []}', "bad-icon-set", '"icons"'),
        ('{"icons": {"a": 3}}', "bad-icon-set", "leads to no icon"),
        ('{"icons": {"a": {}}}', "bad-icon-set", "no body"),
        ('{"icons": {}, "aliases": {"a": {"parent": "a"}}}', "bad-icon-set", "leads to no icon"),
        ('{"icons": {}, "aliases": {"a": {"parent": []}}}', "bad-icon-set", "leads to no icon"),
        ('{"icons": {"a": {"body": "", "width": NaN}}}', "bad-icon-set", "width"),
        ('{"icons": {"a": {"body": "<path"}}}', "bad-image", '"a" in g/icons/arms.json'),
        ('{"icons": {"a": {"body": "<path/>", "width": 0}}}', "bad-image", '"a" in g/icons/arms.json'),
        ('{"icons": {"a": {"body": "<image href=\'/etc/x.png\'/>"}}}', "path", "outside the game"),
        ('{"icons": [' + "{}," * limits.ICONS_IN_A_SET + "{}]}", "limit", "200,000"),
    ],
    ids=range(14),
)
def test_a_bad_set_is_one_clear_error(project, content, code, said):
    project.write("g/icons/arms.json", content)
    [error] = found(check(project, ICON, [{"art": "arms/a"}]))
    assert error["code"] == code and said in error["message"]


def test_a_damaged_set_is_reported_once_at_its_own_line(project):
    project.write("g/icons/arms.json", '{"icons":\n{"a": }}')
    [error] = found(check(project, ICON, [{"id": name, "art": f"arms/{name}"} for name in "abc"]))
    assert (error["file"], error["line"]) == ("g/icons/arms.json", 2)


def test_an_unknown_licence_is_one_warning_until_the_info_is_there(project):
    write_set(project, info=None, aliases={"same": {"parent": "corner"}})
    cards = [{"id": "a", "art": "arms/corner"}, {"id": "b", "art": "arms/same"}]
    assert [one["code"] for one in found(check(project, ICON, cards))] == ["icon-licence"]
    project.write("g/icons/arms.info.json", json.dumps(INFO))
    assert found(check(project, ICON, cards)) == []


def test_the_contents_page_and_the_rulebook_credit_only_their_own_sets(project):
    for name in ("arms", "book", "idle"):
        write_set(project, name, info=INFO | {"name": f"Set {name}"})
    project.write("g/rules.md", "# Rules\n\nTake a :book/corner:.\n")
    write_game(project, TEXT, [{"text": ":arms/corner:"}], top={"rulebook": "rules.md", "credits": "By me"})
    assert project.run("build", "g").status == 0
    kit, rules = pdf_text("out/g/g.pdf"), pdf_text(next(Path("out/g").glob("*rules*.pdf")))
    assert "By me Icons: Set arms · Ann Smith · CC BY 4.0" in kit
    assert "Icons: Set book · Ann Smith · CC BY 4.0" in rules
    assert "Set idle" not in kit + rules and "Set book" not in kit and "Set arms" not in rules


def test_a_new_game_takes_the_set_and_its_info_along(project):
    project.write("icons/arms.json", json.dumps({"icons": {"corner": {"body": CORNER}}}))
    project.write("icons/arms.info.json", json.dumps(INFO))
    project.write("deck.csv", "name,art\nSpear,arms/corner\n")
    [note] = found(project.run("build", "deck.csv", "--layout", "classic", "--json"))
    assert note["code"] == "icon-licence" and "Ann Smith" in note["message"]
    assert project.run("new", "mine", "--from", "deck.csv", "--layout", "classic").status == 0
    assert project.run("build", "mine").status == 0
    text = pdf_text("out/mine/mine.pdf")
    assert "Ann Smith" in text and "arms/corner" not in text
