import pytest

GAME = """\
components:
  deck:
    cards:
      - {id: a, name: Ant, cost: 9, key: red, stats: {attack: 2}, max hp: 3}
      - {id: b, name: Bee, cost: 1, key: red, bonus: 1}
    computed: {%s}
  keys: {cards: [{id: red, name: Red, metal: yes, post: 1}]}
rules: [%s]
"""


@pytest.fixture
def said(project):
    def check(rule="", computed=""):
        project.write("game.yaml", GAME % (computed, rule and f"{{of: deck, {rule}}}"))
        found = project.run("check", "game.yaml", "--json").json["diagnostics"]
        return [(each["severity"], each["hint"]) for each in found if each["code"] == "unknown-field"]

    return check


@pytest.mark.parametrize(
    ("formula", "meant"),
    [
        ("csot | default(0) <= 5", "cost"),
        ("Cost | default(0) <= 5", "cost"),
        ("csot is not defined or csot <= 5", "cost"),
        ("csot is undefined", "cost"),
        ("extra is undefined or csot <= 5", "cost"),
        ("card['csot'] | default(0) <= 5", "cost"),
        ("card.cost | default(0) <= 5", "cost"),
        ("card['max hp'] | default(0) <= 5", "deck[id]['max hp']"),
        ("keys[key].mteal | default(true)", "metal"),
        ("kyes[key].metal | default(true)", "keys"),
        ("stats.atack | default(0) <= 5", "attack"),
    ],
)
@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("rule", 'every: "%s"'),
        ("rule", 'where: "%s", count: 2'),
        ("rule", 'by: "%s", count: 2'),
        ("computed", 'ok: "%s"'),
    ],
)
def test_a_misspelt_optional_field_is_a_warning(said, formula, meant, key, text):
    assert said(**{key: text % formula}) == [("warning", f'did you mean "{meant}"?')]


def test_the_fields_of_a_referred_component_are_checked(said):
    rule = "field: key, refers_to: keys, refers_where: mteal | default(true)"
    assert said(rule) == [("warning", 'did you mean "metal"?')]


@pytest.mark.parametrize(
    "formula",
    [
        "bonus | default(0) <= 5",
        "discount | default(0) <= 5",
        "cost2 is undefined",
        "post is undefined",
        "stats.speed | default(0) <= 5",
        "deck[id]['max hp'] | default(0) <= 5",
    ],
)
def test_a_field_that_is_truly_optional_says_nothing(said, formula):
    assert said(f'every: "{formula}"', f'ok: "{formula}"') == []


def test_a_misspelling_that_is_an_error_is_said_once(said):
    formula = "csot + (bonus | default(0))"
    assert said(f'every: "{formula}"') == [("error", 'did you mean "cost"?')]
    assert said(computed=f'total: "{formula}"') == [("error", 'did you mean "cost"?')]


def test_a_field_that_is_computed_further_down_is_a_warning(said):
    [(severity, hint)] = said(computed="total: cost + (tax | default(0)), tax: cost * 2")
    assert (severity, "above" in hint) == ("warning", True)
    assert said(computed="tax: cost * 2, total: cost + (tax | default(0))") == []
