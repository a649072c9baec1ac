"""What `simulate` and `odds` share: reading a game for its cards alone, and showing chances."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from pnpgen.cli.output import console, printable, say
from pnpgen.core.diagnostics import Report, display_path
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

if TYPE_CHECKING:
    from pnpgen.model.game import Game
    from pnpgen.simulate.results import MeasureDistribution, SetupResult

_ABOUT_PRINTING = ("translation", "language", "layout", "unknown-layout")
_MOST_BARS = 24


def load_cards(
    target: str, report: Report, lone: LoneOptions = NO_OPTIONS, edition: str | None = None
) -> "Game | None":
    """Load a game, leaving out of the report whatever only matters to how its cards look."""
    from pnpgen.load import load_game

    everything = Report()
    game = load_game(target, everything, lone, edition)
    found = [one for one in everything if game is None or one.code not in _ABOUT_PRINTING]
    if game and all(component.complete for component in game.components.values()):
        files = {display_path(game.file), *(card.at.file for card in game.whole_game.cards)}
        found = [one for one in found if one.file in files]
    report.extend(found)
    return game


def print_table(headings: list[str], rows: Iterable[list[str]], right: Iterable[str] = ()) -> None:
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(printable(heading), justify="right" if heading in right else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    screen = console()
    with screen.capture() as captured:
        screen.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def bars() -> str:
    """Return the characters of a bar chart, from empty to full height."""
    return " .:-=+*#@" if console().options.ascii_only else " ▁▂▃▄▅▆▇█"


def players_cell(counts: list[int]) -> str:
    """Write player counts as in "2-4", for a column that is headed Players."""
    from pnpgen.simulate.results import player_counts

    return player_counts(counts).rpartition(" ")[0]


def print_results(results: list["SetupResult"]) -> None:
    """Print the verdicts, merging the player counts that have the same one, and then the measures."""
    verdicts: dict[tuple[str, str, str], list[int]] = {}
    measures: dict[tuple[str, str], dict[tuple[int, tuple[str, ...]], list[int]]] = {}
    for result in results:
        verdicts.setdefault((result.setup, result.verdict, result.assurance), []).append(result.players)
        for name, measure in result.measures.items():
            alike = result.players if measure.runs else 0, measure_figures(measure)
            measures.setdefault((result.setup, name), {}).setdefault(alike, []).append(result.players)
    print_table(
        ["Setup", "Players", "Verdict", "How sure"],
        (
            [setup, players_cell(counts), verdict.replace("-", " "), sure]
            for (setup, verdict, sure), counts in verdicts.items()
        ),
    )
    for setup in dict.fromkeys(setup for setup, _ in measures):
        say()
        rows = [
            [name if number == 0 else "", players_cell(counts), *figures]
            for (of, name), cases in measures.items()
            if of == setup
            for number, ((_, figures), counts) in enumerate(cases.items())
        ]
        print_table([f"Measures of {setup}", "Players", "Mean", "95% interval", "Spread"], rows, ["Mean"])


def _number(value: float | Fraction) -> str:
    return f"{float(value):,.0f}" if abs(float(value)) >= 1000 else f"{float(value):.4g}"


def measure_figures(measure: "MeasureDistribution") -> tuple[str, ...]:
    from pnpgen.simulate.results import percent, short_fraction

    written = percent if measure.yes_or_no else _number
    sureness = " ".join(filter(None, ["exact", short_fraction(measure.mean)]))
    if measure.runs:
        sureness = " to ".join(map(written, measure.interval))
    if measure.covers < 1:
        covered = f"covers only {percent(measure.covers)} of games"
        sureness = f"{sureness}; {covered}" if measure.runs else covered
    return written(measure.mean), sureness, "" if measure.yes_or_no else _histogram(measure)


def _histogram(measure: "MeasureDistribution") -> str:
    """Draw a bar for each whole value or, where those are too many, for each of several equal spans."""
    least, most = min(measure.shares), max(measure.shares)
    if least == most:
        return ""
    whole = all(value == int(value) for value in measure.shares)
    span = (most - least) // _MOST_BARS + 1 if whole else (most - least) / (_MOST_BARS - 1)
    heights = [Fraction(0)] * (int((most - least) // span) + 1)
    for value, share in measure.shares.items():
        heights[int((value - least) // span)] += share
    marks = bars()
    drawn = "".join(marks[math.ceil(height * (len(marks) - 1) / max(heights))] for height in heights)
    or_more = "+" if measure.excess else ""
    return f"{_number(least)} {drawn} {_number(most)}{or_more}"
