import textwrap
from dataclasses import dataclass

import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.simulate import SimulationRequest, simulate

DECK = """
deck:
  cards:
    - {id: sun, suit: sun, cost: 1, count: 3}
    - {id: moon, suit: moon, cost: 2, count: 2}
    - {id: star, suit: star, cost: 5}
coins:
  shape: round
  cards: [{id: coin, count: 4}]
"""


def block(text, depth):
    return textwrap.indent(textwrap.dedent(text).strip("\n"), " " * depth) + "\n"


@dataclass
class Played:
    results: list
    report: Report
    lines: list

    @property
    def result(self):
        [only] = self.results
        return only

    @property
    def error(self):
        [only] = self.report.errors
        return only

    def mean(self, name):
        assert self.report.ok, self.report.errors
        return self.result.measures[name].mean

    def line(self, found):
        """The text of the line that a diagnostic points at."""
        return self.lines[found.line - 1].strip()


@pytest.fixture
def write_game(project):
    def write(setup, *, players=2, components=DECK, procedures=""):
        text = (
            f"components:\n{block(components, 2)}setups:\n  usual:\n    players: {players}\n{block(setup, 4)}"
        )
        if procedures:
            text += f"procedures:\n{block(procedures, 2)}"
        return project.write("cards/demo/game.yaml", text)

    return write


@pytest.fixture
def play(write_game):
    """Check a game that has one setup, given as the YAML of its steps and measures."""

    def run(setup, **parts):
        file, report = write_game(setup, **parts), Report()
        results = simulate(load_game("demo", report), report, SimulationRequest(assurance=False))
        return Played(results, report, file.read_text(encoding="utf-8").splitlines())

    return run
