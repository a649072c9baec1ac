"""Playing a setup many times. Each run has its own seed, so it does not matter which process plays it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any

from pnpgen.core.diagnostics import Report
from pnpgen.core.workers import WorkerPool
from pnpgen.simulate.language.compiler import Source, compile_setup
from pnpgen.simulate.language.program import Program, StepFailure
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.chance import RandomChance
from pnpgen.simulate.play.costs import OutOfBudget, SearchTooLarge
from pnpgen.simulate.play.table import Table
from pnpgen.simulate.tally import DealRef, Tally

_DEALS_FOR_A_PATH = 50
_BATCH_WORK = 150_000
_WORTH_SHARING = 1_000_000
"""The least work that is shared out. Any less is finished before other processes could start."""


def sample(
    program: Program,
    players: int,
    options: Mapping[str, Any],
    seed: int,
    runs: range,
    budget: int | None = None,
) -> Tally:
    """Play these runs, stopping early once the budget is spent or a run passes the limit on steps."""
    table = program.prepare(Table(program.inventory, players), options)
    start, tally = table.state(), Tally()
    for run in runs:
        table.restore(start)
        table.chance = RandomChance(seed, players, run)
        if isinstance(ending := program.play(table), StepFailure):
            tally.add_failure(ending, 1, run)
        else:
            tally.completed += 1
            for index, value in zip(program.measure_indices, ending, strict=True):
                tally.add_value(index, value, 1, run)
        tally.work += costs.SAMPLED_DEAL + table.work
        if (budget is not None and tally.work >= budget) or (
            isinstance(ending, StepFailure) and ending.too_long
        ):
            break
    return tally


def chances_for(deal: DealRef, seed: int, players: int) -> Iterator[RandomChance]:
    """Yield the shuffles of a sampled deal or, for a search's path, of some real deals that follow it.

    Those differ in the shuffles that the search left out. There are none if no cards could be fitted to it.
    """
    if isinstance(deal, int):
        yield RandomChance(seed, players, deal)
        return
    try:
        outcomes = deal.outcomes()
    except (OutOfBudget, SearchTooLarge):
        return
    for run in range(_DEALS_FOR_A_PATH):
        yield RandomChance(seed, players, run, outcomes)


_sources: dict[str, Source] = {}  # set only in a worker


def _start_worker(sources: list[Source]) -> None:
    _sources.update({source.name: source for source in sources})


@cache
def _program(name: str) -> Any:
    return compile_setup(_sources[name], Report())[0]


def _work(name: str, players: int, options: Mapping[str, Any], seed: int, runs: range) -> Tally:
    return sample(_program(name), players, options, seed, runs)


class Sampler:
    """Samples in batches, on up to `workers` processes when there is enough to do."""

    def __init__(self, sources: list[Source], seed: int, workers: int) -> None:
        self._seed = seed
        self.pool = WorkerPool(workers, "playing the setup", initializer=partial(_start_worker, sources))

    def run(
        self,
        program: Program,
        players: int,
        options: Mapping[str, Any],
        runs: int,
        budget: int | None,
        advance: Callable[[int, int], None],
    ) -> Tally:
        """Play `runs` deals, or about as many as the budget allows."""
        first_batch = min(budget or _BATCH_WORK, _BATCH_WORK)
        tally = sample(program, players, options, self._seed, range(runs), first_batch)
        done = int(tally.weight)
        if budget is not None:
            affordable = done * budget // tally.work
            runs = min(runs, affordable - affordable % 10 ** (len(str(affordable)) - 1))  # a round number
        if tally.ran_too_long or done >= runs:
            return tally
        starts = range(done, runs, done)
        batches = (range(at, min(at + done, runs)) for at in starts)
        if (self.pool.started or len(starts) * _BATCH_WORK >= _WORTH_SHARING) and self.pool.start():
            results = self.pool.map(partial(_work, program.name, players, options, self._seed), batches)
        else:
            results = (sample(program, players, options, self._seed, batch) for batch in batches)
        for result in results:
            tally.merge(result)
            advance(int(tally.weight), runs)
            if result.ran_too_long or (budget is not None and tally.work > 2 * budget):
                break
        return tally
