import pytest

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import read_value
from pnpgen.expressions import expression, template

TYPED = {
    "era": "+1",
    "code": "123",
    "flying": "no",
    "price": "1.10",
    "blank": "",
    "name": "Imp",
    "tags": "a, b",
    "费用": "３",
}
SCOPE = {name: read_value(text) for name, text in TYPED.items()} | {"table": {"1": "one", "items": 5}}


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("era == 1 and era == '+1' and era != 2", True),
        ("era + 费用", 4),
        ("era ~ price", "+11.10"),
        ("price == 1.1", True),
        ("flying == false and not flying", True),
        ("code[0] ~ code[-1] ~ code[:2] ~ code | length", "13123"),
        ("table[era] ~ table.items", "one5"),
        ("blank > 0 or blank <= 0", False),
        ("0 < era < 2", True),
        ("era in [1, 2] and 'mp' in name", True),
        ("missing | default('x') ~ blank | default('y') ~ 0 | default('z')", "xy0"),
        ("missing is defined or name is undefined", False),
        ("tags | split(',') | reverse | join('-') | upper", "B-A"),
        ("[{'n': 2}, {'n': 1}] | sort(attribute='n') | map(attribute='n')", [1, 2]),
        ("range(1, 4) | sum", 6),
        ("(7 / 2) | round(0, 'floor')", 3),
        ("[2.5 | round, -2.5 | round, 1.005 | round(2)]", [3, -3, 1.01]),
        ("[blank | int, price | int, name | int(7), 费用 | float]", [0, 1, 7, 3]),
        ("'★' * 费用", "★★★"),
        ("'x' if flying", ""),
        ("-era * 2 ** 3 // 3 % 4", 1),
        ("sin(30) + max(1, era)", 1.5),
    ],
)
def test_values(source, value):
    assert expression(source)(SCOPE) == value


def test_templates_join_text_and_pass_a_lone_value_through():
    assert template("{{ era }} / {{ 6 / 2 }} / {{ {'a': {'b': '}}'}}.a.b }}")(SCOPE) == "+1 / 3 / }}"
    assert template("{{ [era] }}")(SCOPE) == [1]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("nmae", 'did you mean "name"?'),
        ("era = 1", "write =="),
        ("name == “Imp”", "plain quotes"),
        ("{{ era }}", "leave out"),
        ("name + 1", '"Imp" is not a number'),
        ("blank - 1", "a blank value is not a number"),
        ("name > 1", '"Imp" is not a number'),
        ("name * 2", '"Imp" is not a number'),
        ("name | int", '"Imp" is not a number'),
        ("table[blank]", "is blank"),
        ("1 / 0", "division by zero"),
        ("name.upper()", "use a filter"),
        ("[] | first", "empty list"),
    ],
)
def test_mistakes_are_explained(source, said):
    with pytest.raises(Problem) as caught:
        expression(source)(SCOPE)
    assert said in f"{caught.value.message} {caught.value.hint}"


@pytest.mark.parametrize(
    "source",
    [
        "name.__class__",
        "name['__class__']",
        "table.keys",
        "era.text",
        "range.__globals__",
        "name | attr('__class__')",
        "[name] | map(attribute='__class__')",
        "[name, name] | sort(attribute='__class__.__name__')",
        "[name] | max(attribute='upper')",
        "'{0.__class__}'.format(name)",
        "'%s' % name",
        "open('game.yaml')",
        "self",
        "lipsum()",
    ],
)
def test_python_is_out_of_reach(source):
    with pytest.raises(Problem):
        expression(source)(SCOPE)


@pytest.mark.parametrize(
    "source",
    [
        "9 ** 99",
        "'#' * 10 ** 9",
        "[[0] * 999] * 999",
        "range(10 ** 9)",
        "('#' * 999) | replace('#', '!' * 999)",
        "range(999) | join('!' * 999)",
        "(" * 500 + "1" + ")" * 500,
        "1 + " * 999 + "1",
    ],
    ids=lambda source: source[:20],
)
def test_costly_expressions_are_refused(source):
    with pytest.raises(Problem) as caught:
        expression(source)(SCOPE)
    assert caught.value.code == "limit"


def test_a_negative_number_has_no_fractional_power():
    assert expression("(-8) ** 2")({}) == 64
    with pytest.raises(Problem, match="negative"):
        expression("(-8) ** 0.5")({})


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("range(1.5 * 2)", [0, 1, 2]),
        ("'★' * (4 / 2)", "★★"),
        ("[5, 6][0.5 * 2]", 6),
        ("7 | pad(6 / 2)", "007"),
    ],
)
def test_a_decimal_that_is_whole_serves_as_a_whole_number(source, value):
    assert expression(source)({}) == value


def test_a_range_needs_whole_numbers():
    with pytest.raises(Problem) as raised:
        expression("range(1.5)")({})
    assert raised.value.message == '"1.5" is not a whole number'
