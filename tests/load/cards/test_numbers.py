"""Numbers in copies and computed fields."""

import pickle

import pytest

from pnpgen.core.values import read_value
from pnpgen.expressions import expression


@pytest.mark.parametrize(("typed", "copies"), [("4E+00", 4), ("1.20E+01", 12), ("4,00E+00", 4), ("3e+00", 3)])
def test_copies_may_be_in_scientific_notation(load, typed, copies):
    assert load("deck.csv", f'name,count\nA,"{typed}"\n').cards[0][1] == copies


@pytest.mark.parametrize(("typed", "code"), [("1.5E+00", "copies"), ("-4E+00", "copies"), ("1E+09", "limit")])
def test_scientific_copies_are_still_whole_and_within_the_limit(load, typed, code):
    assert load("deck.csv", f"name,count\nA,{typed}\n").error.code == code


def test_scientific_notation_is_a_number_only_as_a_spreadsheet_writes_it():
    assert [read_value(text) + 0 for text in ("1.20E+03", "-2.5E-01", "0.00E+00")] == [1200, -0.25, 0]
    assert str(read_value("1.20E+03")) == "1.20E+03"
    assert {type(read_value(text)) for text in ("1E5", "00E100", "10E-02", "0E-01")} == {str}


GAME = """\
components:
  deck:
    cards: [{name: A, cost: 1, a: 0.1, b: 0.2}]
    computed: {third: cost / 3, whole: third * 3, sum: a + b}
rules:
  - {of: deck, every: third * 3 == 1 and whole == 1 and sum == 0.3 and a + b <= 0.3}
  - {of: deck, by: a + b, count: {0.3: 1}}
  - {of: deck, field: third, allowed: [0.3333333333]}
"""


def test_computed_fields_and_rules_add_up_as_on_paper(load, project):
    loaded = load("game.yaml", GAME)
    assert [loaded.cards[0][2][name] for name in ("third", "whole", "sum")] == ["0.3333333333", "1", "0.3"]
    assert project.run("check", "game.yaml", "--json").json["diagnostics"] == []


def test_a_computed_field_stays_exact_in_another_process(load):
    third = pickle.loads(pickle.dumps(load("game.yaml", GAME).deck.cards[0].fields["third"]))
    assert str(third) == "0.3333333333"
    assert expression("third + third + third == 1")({"third": third})


@pytest.mark.parametrize(
    ("prices", "rule", "codes"),
    [
        (["1.200", "900"], "price <= 1000", ["ambiguous-number"]),
        (["1.200", "900"], "price * 2 != 0", ["ambiguous-number"]),
        (["1.200", "900"], "price and name", []),
        (["1.200", "9.000"], "price <= 1000", []),
        (["1.125", "9"], "price <= 1000", []),
        (["1.200", "0.5", "9"], "price <= 1000", []),
    ],
)
def test_a_point_that_may_mark_thousands_is_warned_of_where_it_counts(project, prices, rule, codes):
    project.write("deck.csv", "name;price\n" + "".join(f"card {price};{price}\n" for price in prices))
    project.write(
        "game.yaml", f"components: {{deck: {{cards: deck.csv}}}}\nrules: [{{of: deck, every: {rule}}}]"
    )
    assert project.run("check", "game.yaml", "--json").codes == codes
