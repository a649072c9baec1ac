"""What `--only` leaves out for want of a field is named."""

import pytest

GAME = """
components:
  deck: {cards: [{name: A, set: base}, {name: B, set: exp}]}
  coins: {shape: round, cards: [{name: Gold, count: 6}, {name: Tin}]}
  spare: {extra: true, cards: [{name: Blank}]}
"""


@pytest.fixture(autouse=True)
def game(project):
    project.write("g/game.yaml", GAME)


@pytest.mark.parametrize(
    "command",
    [["build"], ["build", "--changed"], ["export", "--to", "pdf"], ["export", "--to", "html"]],
    ids=" ".join,
)
def test_the_summary_names_it(project, command):
    assert project.run("printed", "g").status == 0
    project.write("g/game.yaml", GAME.replace("name: A", "name: C"))
    outcome = project.run(*command, "g", "--only", "set != 'exp'")
    assert outcome.status == 0
    assert "left out for want of a field: coins" in outcome.out and "spare" not in outcome.out


def test_printed_names_it(project):
    outcome = project.run("printed", "g", "--only", "set != 'exp'")
    assert outcome.status == 0 and "leaves out coins" in outcome.err


@pytest.mark.parametrize(
    ("only", "said"),
    [
        (["set=base"], "leaves out coins"),
        (["name == 'Tin' or set == 'base'"], "leaves out 6 of coins"),
        (["set=base", "Gold"], "leaves out 1 of coins"),
        (["set=base", "coins"], None),
        (["component == 'deck' and set == 'base'"], None),
        (["name != 'Gold'"], None),
        (["deck"], None),
    ],
    ids=str,
)
def test_only_cards_that_could_not_be_tested_are_named(project, only, said):
    outcome = project.run("build", "g", "--json", *(f"--only={text}" for text in only))
    assert (outcome.status, outcome.codes) == (0, [])
    assert [said in note["message"] for note in outcome.found("only")] == ([True] if said else [])
