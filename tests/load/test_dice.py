import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.graphics.units import MM
from pnpgen.load import load_game

FACES = "cards: [{name: Hit, count: 3}, {name: Star}, {name: Miss, count: 2}]"


def load(project, keys, more=""):
    project.write("cards/g/game.yaml", f"components:\n  dice: {{{keys}}}\n{more}")
    report = Report()
    return load_game("g", report), report


def test_dice_are_counted_as_dice_and_list_their_sides_in_order(project):
    game, report = load(project, f"shape: die, copies: 5, {FACES}")
    dice = game.components["dice"]
    assert not list(report)
    assert (dice.count, dice.total_count) == (5, 6)
    assert [card.id for card in dice.sides] == ["Hit", "Hit", "Hit", "Star", "Miss", "Miss"]
    assert [dice.printed_copies(card) for card in dice.cards] == [15, 5, 10]
    assert (dice.dice.size, dice.size.width) == pytest.approx((16 * MM, 14 * MM))


def test_a_die_with_no_cards_is_numbered(project):
    game, report = load(project, "shape: die, sides: 8")
    assert not list(report)
    assert [card.fields["number"] for card in game.components["dice"].sides] == [*range(1, 9)]


@pytest.mark.parametrize(
    ("keys", "code", "words"),
    [
        ("shape: die, cards: [{name: A, count: 5}]", "die-sides", "cover 5 sides, but the die has 6"),
        ("shape: die, cards: [{name: A, count: 25}, {name: B, count: 5}]", "die-sides", "as copies:"),
        (f"shape: die, sides: 8, {FACES}", "die-sides", "or write sides: 6"),
        ("shape: die, back: plain", "value", "a die has no back"),
        ("shape: die, cards: [{name: A, count: 6, back_layout: plain}]", "value", "a die has no back"),
        ("shape: die, size: 16x20mm", "size", "one length"),
        ("shape: die, sides: 8, print_as: cube", "value", "a cube has 6 sides"),
        ("shape: die, sides: 1", "value", "from 2 to 100"),
        ("shape: die, copies: many", "value", "whole number"),
        (f"copies: 2, {FACES}", "value", '"copies" is for dice'),
    ],
)
def test_a_faulty_die_is_an_error_at_its_line(project, keys, code, words):
    (error,) = load(project, keys)[1].errors
    assert (error.code, error.line) == (code, 2)
    assert words in f"{error.message} {error.hint}"


def test_an_edition_takes_a_die_whole_or_not_at_all(project):
    (error,) = load(project, f"shape: die, {FACES}", "editions:\n  base: {where: {name: Hit}}")[1].errors
    assert (error.code, error.line) == ("die-sides", 4)
    assert "with 3 of its 6 sides" in error.message


def test_a_tuck_box_holds_no_dice(project):
    (error,) = load(project, "shape: die", "  box: {box: {holds: dice}}")[1].errors
    assert (error.code, error.line) == ("value", 3)


@pytest.mark.parametrize(
    ("table", "codes"),
    [
        ("resource,amount\nWood,1\nWood,2\nStone,1\nStone,2\nGold,1\nGold,2\n", []),
        ("Side,Symbol\n1,Sword\n2,Sword\n3,Shield\n4,Star\n5,Skull\n6,Skull\n", []),
        ("resource,amount\nWood,3\nStone,1\nGold,2\n", ["count-column", "die-sides"]),
    ],
)
def test_columns_are_doubted_only_if_the_faces_come_out_wrong(project, table, codes):
    project.write("g/game.yaml", "components: {dice: {shape: die, cards: faces.csv}}")
    project.write("g/faces.csv", table)
    assert sorted(project.run("check", "g", "--json").codes) == codes
