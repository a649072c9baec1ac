"""A code under `ignore` that does not exist gets a warning."""

import pytest

from pnpgen.core.codes import code_table
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from tests.conftest import ROOT

GAME = """
    ignore:
      - overlap
      - {game}
    components:
      deck:
        cards: deck.csv
        front: card
        ignore: {component}
    """
LAYOUT = """
    elements:
      - group:
          - text: "{{{{ name }}}}"
            ignore: [covered, {element}]
    """


def warnings(project, game="contrast", component="contrast", card="contrast", element="contrast"):
    project.write("cards/g/game.yaml", GAME.format(game=game, component=component))
    project.write("cards/g/deck.csv", f"name,ignore_warnings\nImp,\nOgre,{card}\nTroll,covered {card}\n")
    project.write("cards/g/layouts/card.yaml", LAYOUT.format(element=element))
    outcome = project.run("check", "g", "--json")
    assert outcome.status == 0
    return outcome.found("unknown-code")


@pytest.mark.parametrize(
    ("place", "file", "line"),
    [
        ("game", "game.yaml", 3),
        ("component", "game.yaml", 8),
        ("card", "deck.csv", 3),
        ("element", "layouts/card.yaml", 4),
    ],
)
def test_a_misspelt_code_gets_one_warning_at_its_line(project, place, file, line):
    [found] = warnings(project, **{place: "small_txt"})
    assert (found["severity"], found["file"], found["line"]) == ("warning", f"cards/g/{file}", line)
    assert found["message"].endswith('there is no code "small_txt" to silence')
    assert found["hint"] == 'did you mean "small-text"?'


def test_real_codes_get_none(project):
    assert warnings(project) == []


def test_a_code_that_is_no_longer_raised_gets_none(project, monkeypatch):
    monkeypatch.setitem(code_table(), "bygone", code_table()["overlap"]._replace(severities=[]))
    assert warnings(project, game="bygone") == []


def test_the_warning_can_itself_be_silenced(project):
    assert warnings(project, game="unknown-code", card="zzz", element="zzz") == []


def test_a_cell_of_prose_gets_few_warnings(project):
    found = warnings(project, card=" ".join(f"zz{number}" for number in range(500)))
    assert len(found) == 20
    assert found[0]["hint"] == "pnpgen explain lists the codes"


@pytest.mark.parametrize(
    "file",
    [
        *sorted(ROOT.glob("cards/*/game.yaml")),
        *sorted(ROOT.glob("tests/release/*/project/cards/*/game.yaml")),
    ],
    ids=lambda file: file.parent.name,
)
def test_bundled_and_released_games_get_none(project, file):
    report = Report()
    assert load_game(file.parent, report)
    assert [found for found in report if found.code == "unknown-code"] == []
