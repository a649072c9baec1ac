import json

import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from tests.faces import Printed, check, compose, print_card, write_game

TEXT = 'elements: [{text: "{{ text }}", inset: 5mm}]'
TOP = {
    "styles": {"keyword": {"bold": True, "color": "red"}},
    "terms": {
        "limit": 6,
        "burn": {"text": "Burn {{ value }}", "style": "keyword"},
        "draw": "Draw {{ value }} {{ 'card' if value == 1 else 'cards' }}",
        "twice": "{burn {{ value * 2 }}} up to {{ terms.limit + 1 }}",
        "maybe": "Heal {{ value | default(1) }}",
    },
}


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("Hold {limit}.", "Hold 6."),
        ("{burn 2}, {burn X}, {burn {damage}}", "Burn 2, Burn X, Burn 3"),
        ("{draw 1}; {draw 2}", "Draw 1 card; Draw 2 cards"),
        ("{hit}", "Deal 3 damage"),
        ("{twice 2}", "Burn 4 up to 7"),
        ("{maybe}, {maybe 4}", "Heal 1, Heal 4"),
        ("{deck/one} and {hit points}", "Imp 6 and 9"),
        (r"\{limit} and [Tap]{limit}}", "{limit} and [Tap]6}"),
        ("{draw 7*7}", "Draw 7*7 cards"),
    ],
)
def test_braces_print_what_they_name(project, text, printed):
    card = {"name": "Imp {limit}", "damage": 3, "hit points": 9, "text": text}
    top = {**TOP, "terms": {**TOP["terms"], "hit": "Deal {damage} damage"}}
    assert print_card(project, TEXT, card, top=top).text == printed


def test_a_term_takes_its_style(project):
    face = print_card(project, TEXT, {"text": "a {burn 2}"}, top=TOP)
    assert [face.char(char)["non_stroking_color"] for char in "aB"] == [(0, 0, 0), (1, 0, 0)]
    assert "Bold" in face.char("2")["fontname"]


def test_a_game_with_no_terms_or_styles_prints_braces_as_typed(project):
    assert print_card(project, TEXT, {"text": r"{limit} \{ [a]{b}"}).text == r"{limit} \{ [a]{b}"


def test_one_text_serves_every_language(project):
    top = {"languages": ["en", "zh"], "terms": {"fly": {"en": "Flying", "zh": "飞行"}}}
    faces = [compose(project, TEXT, [{"text": "{fly}!"}], lang, top=top)[0].front for lang in ("en", "zh")]
    assert [Printed(face).text for face in faces] == ["Flying!", "飞行!"]
    top["terms"]["fly"].pop("zh")
    assert check(project, TEXT, [{"text": "{fly}"}], top=top).codes == ["translation"]


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("{brun 2}", "unknown-term", 'did you mean "burn"?'),
        ("{count deck}", "unknown-term", "{{ deck | length }} counts the different cards"),
        ("{damge}", "unknown-term", 'did you mean "damage"?'),
        ("{burn}", "term", "needs a value"),
        ("{limit 2}", "term", "takes no value"),
        ("{note}", "term", "blank"),
        ("{text}", "term", "text → text"),
        ("{deck/tow}", "unknown-card", 'did you mean "two"?'),
        ("{dekc/two}", "unknown-term", 'did you mean "deck/two"?'),
        ("[a]{keywrod}", "unknown-style", 'did you mean "keyword"?'),
        ("{keyword}", "unknown-term", "[some words]{keyword}"),
        ("{twice X}", "expression", "not a number"),
        ("{burn 2", "markup", "no closing brace"),
    ],
)
def test_a_slip_is_reported_at_the_cards_row(project, text, code, said):
    cards = [{"id": "one", "text": "Fine", "note": "a"}, {"id": "two", "damage": 1, "text": text}]
    [found] = check(project, TEXT, cards, top=TOP).json["diagnostics"]
    assert (found["code"], found["file"], found["line"], found["card"]) == (code, "g/cards.yaml", 6, "two")
    assert said in f"{found['message']} {found['hint']}"


@pytest.mark.parametrize(
    ("terms", "code", "said"),
    [
        ({"a": "{b}", "b": "{c}", "c": "{{ terms.a }}"}, "term", "a → b → c → a"),
        ({"a": "{nothing}"}, "unknown-term", "nothing"),
        ({"a": "{{ valeu }}"}, "unknown-field", "valeu"),
        ({"a": {"text": "A", "style": "bold"}}, "unknown-style", "bold"),
        (
            {"z": "", **{"a" * n: f"{{{'a' * (n - 1) or 'z'}}}" * 30 for n in range(1, 3)}},
            "limit",
            "terms at most",
        ),
    ],
)
def test_a_faulty_term_is_reported_once_in_the_game_file_even_if_unused(project, terms, code, said):
    for text in ("Plain", "{a}"):
        [found] = check(project, TEXT, [{"text": text}], top={"terms": terms}).json["diagnostics"]
        assert (found["code"], found["file"]) == (code, "g/game.yaml")
        assert said in found["message"]


def test_layouts_rules_and_computed_fields_read_terms(project):
    layout = TEXT.replace("{{", "{{ terms.limit + 1 }} {burn {{ cost }}} {{ terms.burn }} {{")
    card = {"cost": "{limit}", "text": "{spare}"}
    more = {"computed": {"spare": "terms.limit * 2 - cost"}}
    assert print_card(project, layout, card, top=TOP, **more).text == "7 Burn 6 Burn X 6"
    for test, codes in (("<=", []), ("<", ["every"])):
        top = {**TOP, "rules": [{"of": "deck", "every": f"cost {test} terms.limit"}]}
        assert check(project, TEXT, [card], top=top, **more).codes == codes


def test_changing_a_term_changes_just_the_cards_that_use_it(project):
    cards = [{"id": "hot", "text": "Then {burn 2}."}, {"id": "cold", "text": "Hold {limit}."}]
    check(project, TEXT, cards, top=TOP)
    project.run("printed", "g")
    renamed = {**TOP["terms"], "burn": {"text": "Scorch {{ value }}", "style": "keyword"}}
    check(project, TEXT, cards, top={**TOP, "terms": renamed})
    assert [card["id"] for card in project.run("diff", "g", "--json").json["changed"]] == ["hot"]
    assert "text: Then [-Burn-]{+Scorch+} 2." in project.run("diff", "g").out
    assert project.run("list", "g", "--json").json["cards"][0]["fields"] == {"text": "Then {burn 2}."}


def test_a_mapping_with_one_blank_value_is_not_taken_for_a_term(project):
    card = {"text": "Plain", "cost": {"wood": ""}}
    assert check(project, TEXT, [card], top=TOP).codes == []


def test_a_term_that_lacks_its_quotes_is_reported(project):
    write_game(project, TEXT, top=TOP)
    project.write("g/cards.yaml", "- name: Imp\n  text: {burn 2}\n")
    [found] = project.run("check", "g", "--json").json["diagnostics"]
    assert (found["code"], found["line"]) == ("yaml", 2) and "goes in quotes" in found["hint"]


def test_a_third_stays_exact_on_its_way_to_a_term(project):
    terms = {"thrice": "{{ value * 3 }}", "double": "{thrice {{ value * 2 }}}", "part": "{{ 1 / 3 }}"}
    terms["whole"] = "{{ terms.part * 3 }}"
    cards = [{"text": "{third}, {thrice {third}}, {double {third}}, {thrice {part}}, {whole}, {thrice 0.33}"}]
    game = {"terms": terms, "components": {"deck": {"cards": cards, "computed": {"third": "1 / 3"}}}}
    project.write("g/game.yaml", json.dumps(game))
    [card] = load_game("g", Report()).cards
    assert card.fields["text"] == "0.3333333333, 1, 2, 1, 1, 0.99"
