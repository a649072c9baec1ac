import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.graphics.frames import Colour, Frame, Shape
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.load import load_game
from pnpgen.rules import check_backs, check_rules

DECK = """\
id,name,Type,cost,key
a,Ant,unit,1,red
b,Bee,unit,02,blue
c,Cat,spell,2,
d,Dog,spell,3,green
"""
GAME = """\
components:
  deck: {cards: deck.csv}
  keys: {cards: [{id: red, metal: yes}, {id: blue, metal: yes}, {id: green, metal: no}]}
rules:
"""


@pytest.fixture
def game(project):
    def make(rules, deck=DECK):
        project.write("deck.csv", deck)
        project.write("game.yaml", GAME + "".join(f"  - {{of: deck, {rule}}}\n" for rule in rules))
        return load_game("game.yaml", report := Report()), report

    return make


@pytest.fixture
def check(game):
    def run(*rules, deck=DECK):
        loaded, report = game(rules, deck)
        check_rules(loaded, report)
        return list(map(str, report))

    return run


@pytest.mark.parametrize(
    "rule",
    [
        "count: 4",
        "count: 2-4",
        "count: {min: 4}",
        "by: type, count: {unit: 2, spell: 2, trap: 0}",
        "by: Type, count: 2",
        "by: cost, count: {1: 1, 2: 2, 3: {max: 1}}",
        "by: [type, 'cost > 1'], count: {unit: {true: 1, false: 1}, spell: {true: 2}}",
        "where: {cost: [1, 2]}, count: 3",
        "where: {type: unit, cost: 2}, count: 1",
        "where: key, by: 'keys[key].metal', count: {yes: 2, no: 1}",
        "field: cost, allowed: [1, 2, 3]",
        "field: key, refers_to: keys, one_to_one: true",
        "where: {type: unit}, field: key, refers_to: keys, refers_where: metal, one_to_one: true",
        "unique: [type, cost]",
        "required: [name, cost]",
        "every: 'cost <= 3 and keys | length == 3'",
    ],
)
def test_a_rule_that_holds_says_nothing(check, rule):
    assert check(rule) == []


@pytest.mark.parametrize(
    ("rule", "place", "said"),
    [
        ("count: 5", "game.yaml:5: error[count]", "deck has 4 cards; the rules call for 5"),
        ("count: 1-3", "game.yaml:5: error[count]", "the rules call for 1 to 3"),
        ("count: {min: 9}, reason: Nine play.", "game.yaml:5: error[count]", "at least 9 (Nine play.)"),
        (
            "by: type, count: {unit: 2}",
            "game.yaml:5: error[count]",
            '2 cards of type "spell"; the rules call for none',
        ),
        (
            "by: type, count: {units: 2, spell: 2}",
            "game.yaml:5: error[count]",
            'did you mean "unit" in the rule?',
        ),
        ("where: {type: unti}, count: 2", "game.yaml:5: error[count]", 'did you mean "unit"?'),
        (
            "field: cost, allowed: [1, 2]",
            "deck.csv:5: error[allowed]",
            'card "d" has cost "3"; the rules allow 1, 2',
        ),
        (
            "field: key, refers_to: keys, refers_where: metal",
            "deck.csv:5: error[reference]",
            "keys where metal",
        ),
        (
            "where: {type: unit}, field: key, refers_to: keys, one_to_one: true",
            "game.yaml:3: error[one-to-one]",
            'no card of deck has key "green"',
        ),
        ("unique: cost", "deck.csv:4: error[unique]", 'as "b" does at deck.csv:3'),
        ("required: key", "deck.csv:4: error[required]", 'card "c" has no key'),
        ("every: cost < 3", "deck.csv:5: error[every]", 'has cost "3"; the rules call for cost < 3'),
        ("every: 'keys[key].metal is string'", "game.yaml:5: error[unknown-value]", 'for card "c"'),
        ("required: nmae", "game.yaml:5: error[unknown-field]", 'did you mean "name"?'),
        ("by: tpye, count: 2", "game.yaml:5: error[unknown-field]", "did you mean"),
        ("every: cost or cots", "game.yaml:5: error[unknown-field]", 'did you mean "cost"?'),
        ("where: {cots: 1}, count: 1", "game.yaml:5: error[unknown-field]", 'did you mean "cost"?'),
        ("where: {type: unti}, required: key", "game.yaml:5: error[unknown-value]", 'did you mean "unit"?'),
        ("where: {type: unti}, count: 0", "game.yaml:5: warning[unknown-value]", 'did you mean "unit"?'),
        ("where: cost > 9, required: key", "game.yaml:5: warning[idle-rule]", "checks nothing"),
        ("field: key, refers_to: kyes", "game.yaml:5: error[unknown-component]", 'did you mean "keys"?'),
        ("allowed: [1]", "game.yaml:5: error[missing-key]", 'also needs "field"'),
        ("reason: Why not", "game.yaml:5: error[missing-key]", "checks nothing"),
        ("count: {unit: 2}", "game.yaml:5: error[unknown-key]", "name the field under by"),
        ("count: 4-2", "game.yaml:5: error[value]", "at least 4 and at most 2"),
    ],
)
def test_a_broken_rule_is_one_message(check, rule, place, said):
    (message,) = check(rule)
    assert message.startswith(place)
    assert said in message


def test_a_misspelt_value_is_one_error_that_points_at_its_card(check):
    rules = ("by: type, count: {unit: 2, spell: 2}", "every: \"type in ['unit', 'spell']\"")
    assert check(*rules, deck=DECK.replace("Bee,unit", "Bee,unti")) == [
        'game.yaml:5: error[count]: deck has 1 card of type "unit"; the rules call for 2\n'
        '  hint: deck.csv:3 (row 3, column C) has type "unti"; did you mean "unit"?'
    ]


def test_a_doubled_reference_names_the_card_left_out(check):
    (message,) = check("field: key, refers_to: keys, one_to_one: true", deck=DECK.replace("green", "red"))
    assert '2 cards have key "red"' in message
    assert 'no card has key "green"' in message


def test_copies_count_and_a_card_with_none_is_not_in_the_box(check):
    deck = "name,count,cost\nA,3,1\nB,0,\n"
    assert check("count: 3", "required: cost", deck=deck) == []
    assert "has 3 copies" in check("unique: name", deck=deck)[0]


def test_cards_that_could_not_be_read_are_not_counted(check):
    (message,) = check("count: 4", "required: name", deck='name\n"open\n')
    assert "error[csv]" in message


def test_one_fault_on_every_card_does_not_fill_the_screen(check):
    messages = check("required: text", deck="name,text\n" + "A,\n" * 500)
    assert len(messages) == 11
    assert "490 more times" in messages[-1]


@pytest.mark.parametrize(
    ("backs", "cards"),
    [([1, 1, 1, 1], []), ([1, 1, 0.5, 1], ["c"]), ([None, 1, 1, 1], ["a"]), ([0.1, 0.2, 0.3, 0.4], [None])],
)
def test_same_back_compares_what_is_drawn(game, backs, cards):
    loaded, report = game(["same_back: true"])
    size = loaded.components["deck"].size
    ink = Shape(rectangle(Box(0, 0, *size)), Colour(0, 0, 0))
    faces = [opacity and Face(size, "card", Frame((ink,), opacity=opacity)) for opacity in backs]
    front = Face(size, "card", Frame(()))
    check_backs(
        loaded, [Piece("deck", id, 1, front, back) for id, back in zip("abcd", faces, strict=True)], report
    )
    assert [(found.code, found.card) for found in report] == [("same-back", card) for card in cards]


@pytest.mark.parametrize(
    "rule",
    [
        "every: \"type != 'Spell' or cost <= 2\"",
        "where: \"type in ['unit', 'spel']\", required: name",
        "by: \"type == 'sepll'\", count: 4",
    ],
)
def test_a_misspelt_value_in_an_expression_is_warned_of(check, rule):
    [found] = check(rule)
    assert "game.yaml:5: warning[unknown-value]" in found
    assert 'did you mean "spell"?' in found


def test_a_value_like_no_cards_is_only_noted(check):
    [found] = check("every: \"type != 'curse'\"")
    assert "note[unknown-value]" in found


def test_a_value_that_only_a_translation_has_is_warned_of(check):
    [found] = check("every: \"type != 'spell'\"", deck="id,type.zh,type.en\na,法术,spell\n")
    assert 'write it in "zh"' in found


@pytest.mark.parametrize(
    ("of", "code"), [("[deck, kyes]", "unknown-component"), ("[deck, deck]", "value"), ("[]", "value")]
)
def test_a_faulty_list_of_components(project, of, code):
    project.write("deck.csv", DECK)
    project.write("game.yaml", f"{GAME}  - {{of: {of}, count: 7}}\n")
    assert project.run("count", ".", "--json").codes == [code]
