"""Tests in layouts that cannot work, vars that nothing reads, and fields that seem meant for pnpgen."""

import pytest

DECK = "name,type,rare,cost\nSpark,fire,Y,3\nFrost,ice,N,-\n"


@pytest.fixture
def said(project, load):
    def run(layout, deck=DECK, more=""):
        project.write("deck.csv", deck)
        project.write("layouts/face.yaml", layout)
        loaded = load("game.yaml", f"components:\n  deck: {{cards: deck.csv, front: face}}\n{more}")
        return [(found.severity, found.code, found.hint) for found in loaded.report]

    return run


def drawn_if(test):
    return f'elements: [{{text: x, if: "{{{{ {test} }}}}"}}]'


@pytest.mark.parametrize(
    "test",
    [
        "type == 'Fire'",
        "'frie' != type",
        "type in ['ice', 'fier']",
        "cost and card['type'] == 'fires'",
        "deck[name].type == 'FIRE'",
        "type | lower == 'Fire'",
        "'Fire' in type",
    ],
)
def test_a_misspelt_value_is_warned_of(said, test):
    assert said(drawn_if(test)) == [("warning", "unknown-value", 'did you mean "fire"?')]


@pytest.mark.parametrize(
    "test", ["rare", "not rare", "cost and rare", "rare or cost", "1 if rare else 0", "rare == true"]
)
def test_y_and_n_as_a_condition_are_warned_of(said, test):
    [(severity, code, hint)] = said(drawn_if(test))
    assert (severity, code, "rare == 'Y'" in hint) == ("warning", "truth-value", True)


@pytest.mark.parametrize(
    "test",
    [
        "type == 'fire'",
        "type == 'water'",
        "type | upper == 'ICE'",
        "'ir' in type",
        "rare == 'Y'",
        "cost",
        "cost == 7",
    ],
)
def test_a_sound_test_is_not(said, test):
    assert said(drawn_if(test)) == []


def test_a_value_that_another_deck_has_is_no_typo(said):
    assert said(drawn_if("type == 'mice'"), more="  more: {cards: [{name: A, type: mice}]}") == []


def test_a_name_that_the_layout_defines_is_not_the_field(said):
    assert said("vars: {type: Fire}\n" + drawn_if("type == 'Fire'")) == []


def test_an_element_may_ignore_the_warning(said):
    assert said('elements: [{text: x, if: "{{ rare }}", ignore: truth-value}]') == []


def test_a_var_that_nothing_reads_is_warned_of(project, said):
    assert said("extends: default\nvars: {acent: red}") == [
        ("warning", "unused-var", 'did you mean "accent"?')
    ]
    assert "accent" in said("extends: default\nvars: {main_colour: red}")[0][2]
    project.write("layouts/base.yaml", "vars: {spare: 1}\nelements: [{use: part}]")
    project.write("layouts/part.yaml", "elements: [{text: '{{ word }}'}]")
    assert said("extends: base\nvars: {word: hello}") == []


NAME_ONLY = "elements: [{text: '{{ name }}'}]"


@pytest.mark.parametrize(
    ("heading", "value", "severity", "hint"),
    [
        ("back-layout", "boss", "warning", 'did you mean "back_layout"?'),
        ("BackLayout", "boss", "warning", 'did you mean "back_layout"?'),
        ("Card back", "plain", "warning", 'did you mean "back_layout"?'),
        ("template", "face", "warning", 'did you mean "front_layout"?'),
        ("ignore warning", "formula", "warning", 'did you mean "ignore_warnings"?'),
        ("back", "The answer", "note", "back:"),
        ("art", "a.png", "note", "image:"),
    ],
)
def test_a_column_that_seems_meant_for_pnpgen_is_mentioned_unless_it_is_read(
    said, heading, value, severity, hint
):
    deck = f"name,{heading}\nA,{value}\n"
    [found] = said(NAME_ONLY, deck)
    assert (found[:2], hint in found[2]) == ((severity, "unused-column"), True)
    assert said(f"elements: [{{text: \"{{{{ card['{heading}'] }}}}\"}}]", deck) == []


@pytest.mark.parametrize(
    ("heading", "values", "warned"),
    [
        ("Amount", [5, 2, 2, 2, 2, 1, 1, 1], True),
        ("Number", [5, 2], True),
        ("#", [3, 3, 3], True),
        ("Amount", [100, 500], False),
        ("Amount", ["+1", "+2", "+1"], False),
        ("Amount", [1, 1], False),
        ("No.", [1, 2, 3, 5], False),
        ("Number", [1, 2, 3, 4, 5] * 4, False),
    ],
)
def test_a_column_that_may_be_the_copies_is_judged_by_its_values(said, heading, values, warned):
    deck = f"name,{heading}\n" + "".join(f"c{index},{value}\n" for index, value in enumerate(values))
    assert [found[1] for found in said(NAME_ONLY, deck)] == ["count-column"] * warned
    assert said(NAME_ONLY, deck, f"rules: [{{of: deck, required: '{heading}'}}]") == []


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("depth", None),
        ("speed", None),
        ("bevel", None),
        ("where", None),
        ("colour", "color"),
        ("font_size", "size"),
        ("alignment", "align"),
        ("widht", "width"),
    ],
)
def test_an_unknown_key_gets_no_far_fetched_suggestion(said, key, hint):
    assert said(f"elements: [{{text: x, {key}: 1}}]") == [
        ("error", "unknown-key", hint and f'did you mean "{hint}"?')
    ]
