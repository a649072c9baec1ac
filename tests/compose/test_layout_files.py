"""Layouts as users write them: values, extending, the built-in ones, and their mistakes."""

import pytest

from tests.faces import Printed, check, compose, picture, print_card

BASE = """
    vars: {greeting: Hello, who: world}
    elements:
      - id: body
        inset: 5mm
        column:
          - {id: first, text: "{{ greeting }} {{ who }}"}
          - {id: second, text: second}
          - {id: third, text: third}
"""


def says(expression):
    return f'elements: [{{inset: 5mm, text: "{expression}"}}]'


def test_extending_merges_by_id_at_any_depth(project):
    project.write("g/layouts/base.yaml", BASE)
    layout = """
        extends: base
        vars: {who: you}
        elements:
          - {id: second, remove: true}
          - {id: third, size: 14pt}
          - {text: inserted, before: third}
          - {id: body, column: [{text: added}]}
    """
    card = print_card(project, layout)
    assert card.lines == ["Hello you", "inserted", "third", "added"]
    assert card.char("h")["size"] == pytest.approx(14)


def test_a_used_layout_takes_the_elements_vars(project):
    project.write("g/layouts/base.yaml", BASE)
    layout = (
        "elements: [{use: base, repeat: [Ann, Bo], y: '{{ 30 * loop.index0 }}mm', vars: {who: '{{ item }}'}}]"
    )
    assert print_card(project, layout).lines[::3] == ["Hello Ann", "Hello Bo"]


def test_a_card_can_choose_its_own_layout(project):
    project.write("g/layouts/base.yaml", BASE)
    pieces = compose(
        project, says("usual"), [{"id": "a"}, {"id": "b", "front_layout": "base", "back_layout": "face"}]
    )
    assert [Printed(piece.front).lines[0] for piece in pieces] == ["usual", "Hello world"]
    assert (pieces[0].back, Printed(pieces[1].back).text) == (None, "usual")


def test_cards_that_are_equal_as_numbers_still_print_as_typed(project):
    values = ["1", "+1", "01", "1.0", "1", "yes", "true"]
    cards = [{"id": f"c{index}", "n": value} for index, value in enumerate(values)]
    pieces = compose(project, says("{{ n }}"), cards)
    assert [Printed(piece.front).text for piece in pieces] == values
    assert pieces[0].front is pieces[4].front


def test_a_large_deck_keeps_every_card_its_own(project):
    cards = [{"id": f"c{n}", "n": n, "kind": n % 2} for n in range(700)]
    layout = "elements: [{inset: 5mm, column: [{text: '{{ n }}'}, {text: 'kind {{ kind }}'}]}]"
    pieces = compose(project, layout, cards)
    for n in (0, 299, 302, 699):
        assert Printed(pieces[n].front).lines == [str(n), f"kind {n % 2}"]


def test_a_field_that_only_other_cards_have_is_blank(project):
    pieces = compose(project, says("[{{ note }}] {{ items }}"), [{"note": "x", "items": 2}, {"items": 3}])
    assert [Printed(piece.front).text for piece in pieces] == ["[x] 2", "[] 3"]


def test_a_card_quotes_another_in_the_language_printed(project):
    cards = [
        {"id": "a", "name": {"zh": "甲", "en": "A"}, "key": "b"},
        {"id": "b", "name": {"zh": "乙", "en": "B"}, "key": "a"},
    ]
    layout = "vars: {word: {zh: 钥匙, en: Key}}\n" + says("{{ word }} {{ deck[key].name }}")
    top = {"languages": ["zh", "en"]}
    assert [
        Printed(compose(project, layout, cards, lang, top=top)[0].front).text for lang in ("zh", "en")
    ] == ["钥匙 乙", "Key B"]


def test_layouts_tell_translations_from_tables_as_card_files_do(project):
    top = {"languages": ["it", "tr"]}
    layout = "vars: {word: {it: Ciao, tr: Selam}, stats: {de: 2, at: 3}}\n" + says(
        "{{ word }} {{ stats.at }}"
    )
    assert Printed(compose(project, layout, lang="tr", top=top)[0].front).text == "Selam 3"
    [error] = check(project, "elements: [{inset: 5mm, text: {it: Ciao}}]", top=top).json["diagnostics"]
    assert error["code"] == "translation"
    assert 'no "tr" translation' in error["message"]


def test_check_finds_overflow_in_the_other_language(project):
    cards = [{"id": "a", "type": "person", "text": {"zh": "短", "en": "long " * 400}}]
    outcome = check(project, says("{{ type }} {{ text }}"), cards, top={"languages": ["zh", "en"]})
    [error] = outcome.found("overflow")
    assert error["message"].startswith('card "a" (en)')
    assert error["line"] == 3


def test_a_fault_of_the_layout_is_reported_once(project):
    outcome = check(project, "elements:\n- inset: 5mm\n  text: '{{ nmae }}'", [{"name": n} for n in "abc"])
    [error] = outcome.json["diagnostics"]
    assert (error["code"], error["file"], error["line"], error["card"]) == (
        "unknown-field",
        "g/layouts/face.yaml",
        3,
        "a",
    )
    assert (error["message"], error["hint"]) == (
        'card "a" and 2 others: there is no field "nmae"',
        'did you mean "name"?',
    )


def test_a_value_that_a_table_lacks_is_the_cards_fault(project):
    layout = "vars: {inks: {fire: red, water: blue}}\nelements: [{shape: rect, fill: '{{ inks[type] }}'}]"
    [error] = check(project, layout, [{"id": "a", "type": "fire"}, {"id": "b", "type": "watr"}]).json[
        "diagnostics"
    ]
    assert (error["file"], error["line"], error["card"]) == ("g/cards.yaml", 4, "b")
    assert 'did you mean "water"?' in error["hint"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("- {text: a, widht: 5mm}", 'did you mean "width"?'),
        ("- {txet: a}", 'did you mean "text"?'),
        ("- {text: a, x: 5}", "has no unit"),
        ("- {text: a, color: bleu}", 'did you mean "blue"?'),
        ("- {text: a, align: centre}", 'did you mean "center"?'),
        ("- {shape: circle}", "ellipse"),
        ("- {shape: path, path: nonsense}", "not SVG path data"),
        ("- {shape: rect, color: red}", "fill and stroke"),
        ("- {text: a, shape: rect}", "both text and shape"),
        ("- {text: a, if: cost > 1}", '"{{ cost > 1 }}"'),
        ("- text: {{ id }}", "quotes"),
        ("- {text: '{{ name'}", "not closed"),
        ("- {text: '{% if a %}'}", "if or repeat"),
        ("- {text: '{{ id | uper }}'}", 'did you mean "upper"?'),
        ("- {text: a, font: Comic}", 'no font "Comic"'),
        ("- {text: a, repeat: many}", "neither a whole number nor a list"),
        ("- {use: defualt}", 'did you mean "default"?'),
        ("- {use: back.png}", "is a picture"),
        ("- {use: back.bmp}", "is a picture"),
        ("- {use: face}", "uses itself"),
        ("- {id: frist, size: 9pt}", 'did you mean "first"?'),
        ("- {column: [{text: a, x: 5mm}]}", "in a column"),
    ],
)
def test_mistakes_name_their_line(project, line, said):
    project.write("g/layouts/base.yaml", BASE)
    outcome = check(project, f"extends: base\nelements:\n{line}\n")
    [error] = [found for found in outcome.json["diagnostics"] if found["severity"] == "error"]
    assert (outcome.status, error["file"], error["line"]) == (1, "g/layouts/face.yaml", 3)
    assert said in f"{error['message']} {error['hint']}"


@pytest.mark.parametrize(
    ("layout", "said"),
    [
        ("extends: face", "extends itself"),
        ("format: 2", "upgrade pnpgen"),
        ("- a list", "should be a mapping"),
        ("", "should be a mapping"),
        ("vars: {a: '{{ b }}', b: '{{ a }}'}\n" + says("{{ a }}"), "depend on each other"),
        ("elements:\n- {id: a, text: x}\n- {id: a, text: y}", "also on line 2"),
    ],
)
def test_broken_layout_files(project, layout, said):
    outcome = check(project, layout)
    assert outcome.status == 1
    assert said in " ".join(f"{found['message']} {found['hint']}" for found in outcome.json["diagnostics"])


def test_default_prints_the_title_and_every_filled_field(project):
    project.write("g/cat.png", picture((900, 900)))
    card = {
        "cost": 0,
        "Name": "Cat",
        "blank": "",
        "rules": "Draw two cards, then purr.",
        "tags": ["a", "b"],
        "art": "cat.png",
    }
    printed = print_card(project, "extends: default", card)
    assert printed.lines[0] == "Cat"
    assert printed.text == "Catcost0tagsa, brulesDraw two cards, then purr."
    assert printed.box((255, 0, 0))


@pytest.mark.parametrize(
    "component",
    [{"size": "mini"}, {"size": "tarot"}, {"size": "88x63mm"}, {"size": "190x260mm"}]
    + [{"shape": shape, "size": size} for shape in ("round", "square", "hex") for size in ("20mm", "40mm")],
)
def test_the_built_in_layouts_suit_any_piece(project, component):
    outcome = check(project, "extends: default", [{"name": "Gold", "value": 5}], back="plain", **component)
    assert outcome.codes == []


def test_default_reports_a_picture_that_has_gone_missing(project):
    project.write("imp.png", picture((900, 900)))
    project.write("deck.csv", "name,art,text\nA,imp.png,x\nB,ogre.png,a longer field than that\n")
    [error] = project.run("check", "deck.csv", "--json").found("missing-image")
    assert (error["card"], error["line"]) == ("B", 3)
    assert "column B" in error["message"]


def test_one_overflow_is_one_error_with_a_cure_within_reach(project):
    project.write("deck.csv", f"name,text,more\nA,{'word ' * 500},{'word ' * 9}\n")
    [error] = project.run("check", "deck.csv", "--json").json["diagnostics"]
    assert error["code"] == "overflow"
    assert error["hint"].endswith("pnpgen check deck.csv --json --size jumbo")


def test_a_misspelt_font_is_reported_once_in_the_layout(project):
    layout = 'elements: [{inset: 5mm, text: "{{ name }}", font: Titel}]'
    [error] = check(project, layout, [{"name": "Ant"}, {"name": "Bee"}]).found("unknown-font")
    assert error["file"].startswith("g/layouts/")


def test_a_failing_background_blames_the_field_that_it_reads(project):
    project.write("deck.csv", "name,type,text\nAnt,bug,Some words that are longer than the type.\n")
    layout = """
        vars: {colours: {Bug: pink}, colour: "{{ colours[type] }}"}
        background: "{{ colour }}"
        elements: [{inset: 5mm, text: "{{ text }}"}]
    """
    project.write("face.yaml", layout)
    [error] = project.run("check", "deck.csv", "--layout", "face.yaml", "--json").found("unknown-value")
    assert error["message"].startswith("row 2, column B")
