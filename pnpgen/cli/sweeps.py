"""A sweep as tables. Neighbouring values with the same figures share a row."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from pnpgen.cli.output import say
from pnpgen.cli.setups import measure_figures, players_cell, print_table

if TYPE_CHECKING:
    from pnpgen.advice.sweep import Sweep
    from pnpgen.model.game import Game
    from pnpgen.model.setup import Setup
    from pnpgen.simulate import SetupResult


def print_sweep(swept: "Sweep", game: "Game") -> None:
    for number, name in enumerate(swept.setups):
        setup = game.spec.setups[name]
        if number:
            say()
        verdicts = _rows(swept, name, partial(_verdict, setup), name)
        print_table(["Setup", "Players", swept.name, "Verdict", "How sure"], verdicts)
        rows = [
            row for of in swept.measures(name) for row in _rows(swept, name, partial(_figures, setup, of), of)
        ]
        if rows:
            say()
            headings = [f"Measures of {name}", "Players", swept.name, "Mean", "95% interval", "Spread"]
            print_table(headings, rows, ["Mean"])


def _rows(
    swept: "Sweep", setup: str, cells: Callable[["SetupResult"], tuple[str, ...]], title: str
) -> list[list[str]]:
    rows = []
    for series in swept.series(setup, cells):
        players = players_cell(series.players)
        shown = [cells(result) if result else ("-",) for result in series.results]
        for alike, pairs in groupby(zip(swept.values, shown, strict=True), lambda pair: pair[1]):
            rows.append([title, players, _listed([value for value, _ in pairs]), *alike])
            title = players = ""
    return rows


def _listed(values: list[str]) -> str:
    if len(values) > 2 and values[0].isdecimal():
        first = int(values[0][:9])
        if values == [str(first + step) for step in range(len(values))]:
            return f"{values[0]}-{values[-1]}"
    return ", ".join(values)


def _over_limit(setup: "Setup", name: str, result: "SetupResult") -> str:
    limit = setup.hazards[name].limit if name in setup.hazards else None
    measure = result.measures.get(name)
    if limit is None or measure is None or measure.bounds[1] <= limit:
        return ""
    if measure.covers < 1:
        is_certain = measure.bounds[0] > limit and not measure.runs
        return "over the limit" if is_certain else "perhaps over the limit"
    return "perhaps over the limit" if measure.runs and measure.interval[0] <= limit else "over the limit"


def _verdict(setup: "Setup", result: "SetupResult") -> tuple[str, ...]:
    over = {_over_limit(setup, name, result) for name in setup.hazards if not result.failures} - {""}
    return ", ".join([result.verdict.replace("-", " "), *sorted(over)[:1]]), result.assurance


def _figures(setup: "Setup", name: str, result: "SetupResult") -> tuple[str, ...]:
    if name not in result.measures:
        return ("-",)
    mean, sureness, spread = measure_figures(result.measures[name])
    return mean, sureness, spread or _over_limit(setup, name, result)
