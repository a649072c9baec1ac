"""Simulating the setups beside the other work, and again only when something that they read has changed."""

import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from pnpgen.core.diagnostics import Report
from pnpgen.core.snapshot import snapshot
from pnpgen.model.game import Game
from pnpgen.preview.withheld import NeededParts, Withheld

if TYPE_CHECKING:
    from pnpgen.simulate import SetupResult


class _Cancelled(Exception):
    """Stops a simulation whose results are no longer wanted."""


class _Simulation:
    """The setups of one reading of a game, played on a thread of their own."""

    def __init__(self, game: Game, needed: NeededParts) -> None:
        self.outcome: Future[tuple[list[SetupResult], Report]] = Future()
        self.cancelled = False
        self._game = game
        self._needed = needed
        threading.Thread(target=self._run, daemon=True).start()

    def holds_for(self, game: Game) -> bool:
        """Tell whether another reading agrees with this one in all that the simulation has been given."""
        if self.outcome.done() and self.outcome.exception():
            return False
        needed = self._needed.copy()
        return snapshot(needed.of(game)) == snapshot(needed.of(self._game))

    def _run(self) -> None:
        try:
            self.outcome.set_result(self._simulate())
        except Exception as error:  # raised again in whoever asks for the result
            self.outcome.set_exception(error)

    def _simulate(self) -> tuple[list["SetupResult"], Report]:
        """Play the setups, starting again whenever they need a withheld part.

        Little work is lost, since that happens while they are compiled.
        """
        from pnpgen.simulate import SimulationRequest, simulate

        while True:
            report = Report()
            with suppress(Withheld):
                return simulate(
                    self._needed.of(self._game), report, SimulationRequest(), self._stop_if_cancelled
                ), report

    def _stop_if_cancelled(self, task: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _Cancelled


class SetupRunner:
    """Keeps a simulation of the whole game, and one of each edition."""

    def __init__(self) -> None:
        self._runners: dict[str, _Runner] = defaultdict(_Runner)

    def cancel(self) -> None:
        for runner in self._runners.values():
            runner.cancel()

    def run(self, game: Game, report: Report, checkpoint: Callable[[], None]) -> list["SetupResult"]:
        """Return the setups' results. If `checkpoint` raises, the simulation goes on for the next call."""
        played = replace(game.in_play, whole=None)  # or else any edit to the whole game would start it again
        return self._runners[game.edition].run(played, report, checkpoint)


class _Runner:
    def __init__(self) -> None:
        self._simulation: _Simulation | None = None
        self._needed = NeededParts()

    def cancel(self) -> None:
        if self._simulation:
            self._simulation.cancelled = True
        self._simulation = None

    def run(self, game: Game, report: Report, checkpoint: Callable[[], None]) -> list["SetupResult"]:
        earlier = self._simulation
        if earlier and not earlier.outcome.done() and earlier.holds_for(game):
            _wait_for(earlier, checkpoint)  # it may yet need more, so it is compared again
        if not (self._simulation and self._simulation.holds_for(game)):
            self.cancel()
            self._needed = self._needed.copy()  # the cancelled one may still add to its own
            self._simulation = _Simulation(game, self._needed)
        _wait_for(self._simulation, checkpoint)
        results, found = self._simulation.outcome.result()
        report.extend(found)
        return results


def _wait_for(simulation: _Simulation, checkpoint: Callable[[], None]) -> None:
    while not wait([simulation.outcome], timeout=0.005).done:
        checkpoint()
