"""Times the setup validator. Run it with: python tests/bench/setups.py"""

import statistics
import tempfile
import time
from pathlib import Path

from pnpgen.core.diagnostics import Report
from pnpgen.core.workers import cores
from pnpgen.load import load_game
from pnpgen.resources import BUNDLED, games_in
from pnpgen.simulate import THOROUGH, Effort, SimulationRequest, check_setups, simulate

RUNS_A_CORE = 10_000
TOTAL, SPADES = "total(hand[%d], 'rank')", "count(hand[%d], suit='s')"
HAND_QUESTIONS = [
    (5, "distinct(hand[0], 'rank') == 2 and largest_group(hand[0], 'rank') == 3"),
    (5, "distinct(hand[0], 'suit') == 1 and total(hand[0], 'rank') == 60"),
    (26, "total(hand[0], 'rank')"),
    (5, "total(hand[0], 'rank') > total(hand[1], 'rank')"),
    (13, "distinct(hand[0], 'rank') == distinct(hand[1], 'rank')"),
    (13, "total(hand[0], 'rank') > total(hand[1], 'rank')"),
    (13, f"{TOTAL % 0} > {TOTAL % 1} and {SPADES % 0} > {SPADES % 1}"),
    (13, "total(hand[0], 'rank') > 100 and total(hand[1], 'rank') > 100"),
    (13, " and ".join(f"distinct(hand[0], '{by}') > distinct(hand[1], '{by}')" for by in ("rank", "suit"))),
]
POKER = """
components:
  deck: {combine: {rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], suit: [s, h, d, c]}}
setups:
  hands: {players: 2, steps: [shuffle: deck, deal: {from: deck, to: hand, count: %d}], measures: {it: "%s"}}
"""


def seconds(repeats, work, *arguments):
    """The best and the median time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return min(times), statistics.median(times)


def main():
    games = {file.parent.name: load_game(file, Report()) for file in games_in(BUNDLED)}
    print("Time that the validator adds to check, on one core")
    for name, game in games.items():
        best, median = seconds(5, check_setups, game, Report())
        print(f"  {name:12} best {best:.2f} s, median {median:.2f} s")

    print("Exact answers about two hands from 52 cards")
    with tempfile.TemporaryDirectory() as folder:
        for cards, question in HAND_QUESTIONS:
            Path(folder, "game.yaml").write_text(POKER % (cards, question), encoding="utf-8")
            arguments = load_game(folder, Report()), Report(), SimulationRequest(effort=THOROUGH)
            assert simulate(*arguments)[0].exact
            print(f"  {cards:2} cards, best {seconds(2, simulate, *arguments)[0]:.2f} s: {question}")

    print("Archetype 3 setups a second with 4 players, map included, starting the processes too")
    for workers in sorted({1, cores()}):
        runs = RUNS_A_CORE * workers
        request = SimulationRequest(players=[4], runs=runs, effort=Effort(0, 0, 0), workers=workers)
        best, median = seconds(3, simulate, games["archetype3"], Report(), request)
        print(f"  cores: {workers:<5} best {runs / best:,.0f}, median {runs / median:,.0f}")


if __name__ == "__main__":
    main()
