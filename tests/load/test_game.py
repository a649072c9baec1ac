import math
import pickle

import pytest

from pnpgen.graphics.units import MM


def test_one_faulty_part_hides_no_other(load):
    loaded = load(
        "game.yaml",
        """
        titel: Demo
        components:
          a: {cards: [{name: A}], size: pokr}
          b: {crads: b.yaml}
          c: {cards: nowhere.csv}
          d-e: {cards: [{name: D}]}
        rules:
          - {of: a, cuont: 1}
          - {of: a, count: 1}
        """,
    )
    assert sorted((found.line, found.code) for found in loaded.report) == [
        (1, "unknown-key"),
        (3, "size"),
        (4, "unknown-key"),
        (5, "missing-file"),
        (6, "id"),
        (8, "unknown-key"),
    ]
    assert [part.complete for part in loaded.game.components.values()] == [True, False, False, True]
    assert len(loaded.game.spec.rules) == 1


def test_a_faulty_procedure_is_not_also_reported_as_missing(project):
    project.write(
        "game.yaml",
        """
        components: {a: {cards: [{name: A}]}}
        procedures: {mix: {steps: [{shufle: a}]}}
        setups: {standard: {players: 2, steps: [{do: mix}]}}
        """,
    )
    assert project.run("check", "game.yaml", "--json").codes == ["unknown-key"]


def test_a_newer_format_is_the_only_thing_said(load):
    loaded = load("game.yaml", "format: 2\nnovelty: 1\n")
    assert (loaded.game, loaded.codes) == (None, ["format"])


def test_a_misspelt_card_file_gets_the_name_meant(project, load):
    project.write("spells.csv", "name\nA\n")
    assert load("game.yaml", "components: {a: {cards: spels.csv}}").error.hint == 'did you mean "spells.csv"?'


def test_ids_come_from_titles_or_content_and_repeats_are_numbered(load):
    text = "- {Title: A}\n- {Title: A}\n- {id: A-2, Title: B}\n- {Title: A}\n- {x: 1, y: 2}\n- {y: 2, x: 1}\n"
    cards = load("deck.yaml", text).deck.cards
    assert [card.id for card in cards] == ["A", "A-3", "A-2", "A-4", cards[4].id, f"{cards[4].id}-2"]
    assert [card.id_written for card in cards] == [False, False, True, False, False, False]
    assert load("deck.csv", "y,z,x\n2,,1\n").cards[0][0] == cards[4].id


def test_a_key_that_looks_like_a_mistake_is_warned_of(load):
    loaded = load(
        "deck.yaml", "- {name: A, text2: x, text: y}\n- {name: B, text: y, cuont: 2}\n- {nmae: C}\n"
    )
    assert [found.hint for found in loaded.report] == ['did you mean "count"?', 'did you mean "name"?']


@pytest.mark.parametrize(
    ("setting", "count", "fields"),
    [
        ("", 2, "name stock"),
        (", count_column: Stock", 5, "name qty"),
        (", count_column: none", 1, "name qty stock"),
    ],
)
def test_a_component_can_name_its_count_column(project, load, setting, count, fields):
    project.write("a.csv", "name,qty,stock\nA,2,5\n")
    deck = load("game.yaml", f"components: {{a: {{cards: a.csv{setting}}}}}").deck
    assert (deck.count, deck.field_names) == (count, fields.split())


def test_only_a_lone_yaml_file_has_its_count_guessed(load):
    assert load("a.yaml", "- {name: A, copies: 2}").deck.count == 2
    assert load("game.yaml", "components: {a: {cards: a.yaml}}").deck.count == 1


def test_combinations_become_cards_and_cross_with_listed_ones(load):
    cards = load("game.yaml", "components: {a: {combine: {x: [1, 2], y: [a, b]}}}").cards
    assert [card[0] for card in cards] == ["1-a", "1-b", "2-a", "2-b"]
    crossed = load("game.yaml", "components: {a: {cards: [{name: Ace, count: 2}], combine: {suit: [x, y]}}}")
    assert crossed.cards == [(f"Ace-{suit}", 2, {"name": "Ace", "suit": suit}) for suit in "xy"]


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ("shape: card", (63.5, 88.9)),
        ("shape: round", (20, 20)),
        ("shape: hex, size: 30mm", (30, 60 / math.sqrt(3))),
        ("shape: hex, size: 30x31mm", (30, 31)),
    ],
)
def test_sizes(load, keys, size):
    deck = load("game.yaml", f"components: {{a: {{cards: [{{name: A}}], {keys}}}}}").deck
    assert [side / MM for side in deck.size] == pytest.approx(size)


BOXED = """
title: Demo
components:
  box: {box: {holds: [small, large], thickness: 0.5mm}}
  small: {cards: [{name: A, count: 30}], size: 70x50mm}
  large: {cards: [{name: B, count: 10}], size: 60x90mm}
"""


def test_a_box_is_sized_from_what_it_holds(load):
    loaded = load("game.yaml", BOXED)
    box = loaded.deck.box
    assert [box.width / MM, box.height / MM, box.depth / MM] == pytest.approx([71.5, 91.5, 21.5])
    assert (loaded.deck.cut, loaded.deck.size) == ("box", (box.width, box.height))
    assert loaded.cards == [("box", 1, {"title": "Demo"})]
    assert load("game.yaml", BOXED.replace("[small", "[smal")).error.hint == 'did you mean "small"?'


@pytest.mark.parametrize(
    ("file", "name", "component"),
    [
        ("My deck-2.csv", "My deck-2", "My_deck_2"),
        ("...csv", "game", "cards"),
        ("1卡牌.csv", "1卡牌", "cards_1卡牌"),
    ],
)
def test_a_lone_file_names_its_game_safely(load, file, name, component):
    game = load(file, "name\nA\n").game
    assert (game.name, list(game.components), game.lone) == (name, [component], True)


def test_a_game_can_be_sent_to_another_process(load):
    deck = load("deck.csv", "Name,cost\nA,+1\n").deck
    card = pickle.loads(pickle.dumps(deck)).cards[0]
    assert (str(card.fields["cost"]), card.where("cost").cell) == ("+1", "row 2, column B")


def test_a_component_and_a_card_say_which_warnings_to_ignore(load, project):
    project.write("deck.csv", 'name,text,Ignore warnings\nA,x,"formula, small-text contrast"\nB,#REF!,\n')
    loaded = load(
        "game.yaml",
        """
        components:
          deck: {cards: deck.csv, ignore: total-row}
          more: {cards: [{name: C, ignore_warnings: [yaml, sheet]}], ignore: [markup, font]}
        """,
    )
    deck, more = loaded.game.components.values()
    assert (deck.ignore, more.ignore) == ({"total-row"}, {"markup", "font"})
    ignored = [card.ignore for card in deck.cards + more.cards]
    assert ignored == [{"formula", "small-text", "contrast"}, set(), {"yaml", "sheet"}]
    assert (deck.field_names, list(more.cards[0].fields)) == (["name", "text"], ["name"])
    assert [(found.code, found.component, found.card) for found in loaded.report] == [
        ("formula", "deck", "B")
    ]
