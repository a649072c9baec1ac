"""Expressions give what they would on paper."""

import math
import pickle
import random
from fractions import Fraction

import pytest

from pnpgen.core import arithmetic
from pnpgen.core.values import as_text, read_value
from pnpgen.expressions import expression


@pytest.mark.parametrize(
    "claim",
    [
        "0.1 + 0.2 == 0.3",
        "a + b == 0.3 and a + b <= 0.3 and a + b in [0.3]",
        "0.3 - a - b == 0",
        "1.1 * 3 == 3.3",
        "0.3 / a == 3 and 0.3 // a == 3 and 0.3 % a == 0 and 0.3 is divisibleby(a)",
        "1 / 49 * 49 == 1 and 1 / 3 + 1 / 3 + 1 / 3 == 1",
        "-(1 / 3) * 3 == -1 and abs(-1 / 3) * 3 == 1 and (1 / 3) | float * 3 == 1",
        "1.1 ** 2 == 1.21 and 10 ** -1 == a and 0.001 ** (1 / 3) == a",
        "([a] * 10) | sum == 1",
        "(4.35 * 100) | int == 435",
        "1.005 | round(2) == 1.01 and 2.675 | round(2) == 2.68 and 0.29 | round(2, 'floor') == 0.29",
    ],
)
def test_a_claim_that_holds_on_paper(claim):
    assert expression(claim)({"a": read_value("0.1"), "b": read_value("0.20")}) is True


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("0.3 - 0.1 - 0.2", "0"),
        ("1 / 3", "0.3333333333"),
        ("0.001 * 0.01", "0.00001"),
        ("0.5 * 100000000000", "50000000000"),
        ("123456789.01 + 0.01", "123456789.02"),
        ("0 * -1.5", "0"),
    ],
)
def test_how_a_result_prints(source, printed):
    assert as_text(expression(source)({})) == printed


def random_formula(rng, depth):
    """A formula, and its value as a fraction."""
    if not depth:
        text = f"{rng.randint(1, 30)}.{rng.randint(0, 99)}" if rng.random() < 0.7 else str(rng.randint(1, 9))
        return text, Fraction(text)
    (left, a), (right, b) = (random_formula(rng, rng.randrange(depth)) for _ in "ab")
    results = {"+": a + b, "-": a - b, "*": a * b}
    if b:
        results |= {"/": a / b, "//": Fraction(math.floor(a / b)), "%": a % b}
    sign = rng.choice(list(results))
    return f"({left} {sign} {right})", results[sign]


def test_random_formulas_agree_with_fractions():
    rng = random.Random(1)
    for _ in range(500):
        source, value = random_formula(rng, 4)
        assert expression(source)({}) == float(value), source


def test_a_third_stays_a_third_in_another_process():
    third = pickle.loads(pickle.dumps(expression("1 / 3")({})))
    assert expression("third * 3")({"third": third}) == 1


def test_in_rules_layouts_and_computed_fields(project):
    project.write(
        "g/game.yaml",
        """
        components:
          deck:
            front: face
            cards: [{id: x, a: 0.1, b: 0.2}]
            computed: {total: a + b, third: a / 3, whole: third * 3}
        rules: [{of: deck, every: total == 0.3 and a + b <= 0.3 and whole == 0.1}]
        """,
    )
    project.write(
        "g/layouts/face.yaml", "elements: [{inset: 5mm, text: '{{ 1 if a + b == 0.3 else wrong }}'}]"
    )
    assert project.run("check", "g", "--json").codes == []


def test_quotients_that_are_equal_floats_keep_their_own_fractions():
    third, nearly = arithmetic.divide(1, 3), arithmetic.divide(10**20 + 1, 3 * 10**20)
    assert third == nearly
    assert arithmetic.subtract(third, third) == 0
    assert arithmetic.subtract(nearly, third) > 0
