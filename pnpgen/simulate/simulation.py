"""Playing a game's setups, to show that the cards in the box can be set up as the rules say."""

from dataclasses import replace
from functools import partial

from pnpgen.core import limits
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress, silent
from pnpgen.model.game import Game
from pnpgen.simulate.exact.proof import Proof, Searches, prove
from pnpgen.simulate.exact.search import ENDLESS
from pnpgen.simulate.language.compiler import Source, compile_setup
from pnpgen.simulate.language.program import Program, StepFailure
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.table import Table
from pnpgen.simulate.request import SimulationRequest
from pnpgen.simulate.results.reporting import player_counts, report_assurance, report_setup
from pnpgen.simulate.results.verdicts import SetupResult, make_result
from pnpgen.simulate.sampling import Sampler, chances_for


def check_setups(game: Game, report: Report, assurance: bool = True) -> list[SetupResult]:
    """Try every setup at every player count, in a second or so, and report what fails and the hazards."""
    return simulate(game, report, SimulationRequest(assurance=assurance))


def simulate(
    game: Game, report: Report, request: SimulationRequest, progress: Progress = silent
) -> list[SetupResult]:
    """Return a result for each setup and player count asked for, except setups that cannot be read."""
    cases = request.cases(game)
    if not cases:
        return []
    scheduler = _Scheduler(game, request, report)
    programs = [program for name in cases if (program := scheduler.compile(name))]
    proofs = scheduler.prove([(program, cases[program.name]) for program in programs], progress)
    results = scheduler.sample(proofs, progress)
    for program in programs:
        options = {name: text for name, text in request.settings.items() if name in program.setup.options}
        own = [result for result in results if result.setup == program.name]
        report_setup(program.setup, own, replace(request, settings=options).command(game), report)
    if request.assurance:
        report_assurance(game, results, request.command(game), report)
    return results


class _Scheduler:
    """Shares a request's budgets among its cases."""

    def __init__(self, game: Game, request: SimulationRequest, report: Report) -> None:
        self._game = game
        self._request = request
        self._report = report
        self._overrun_left = limits.OVERRUN_STEPS
        self._budget = costs.Meter()
        self._budget.allowed = request.effort.searching

    def _may_go_on(self) -> bool:
        if self._overrun_left < 0:
            message = (
                f"the setups pass the limit of {limits.OVERRUN_STEPS:,} steps in all, so some were not tried"
            )
            hint = "shorten their loops, or have fewer setups or player counts"
            self._report.error("limit", message, self._game.spec.at("setups"), hint=hint)
        return self._overrun_left >= 0

    def compile(self, name: str) -> Program | None:
        if not self._may_go_on():
            return None
        program, work = compile_setup(Source.of(self._game, name), self._report)
        self._overrun_left -= work
        return program

    def prove(self, programs: list[tuple[Program, list[int]]], progress: Progress) -> list[Proof]:
        proofs = []
        for program, counts in programs:
            searches = Searches(program, self._request.options, self._budget)
            for players in counts:
                if self._may_go_on():
                    proofs.append(Proof(searches, players))
                    self._overrun_left -= costs.PLAYER_COUNT
        prove(proofs, self._budget, partial(progress, "searching"))
        return proofs

    def sample(self, proofs: list[Proof], progress: Progress) -> list[SetupResult]:
        request, results = self._request, []
        left = max(0, self._budget.allowed - self._budget.spent)
        share = 1 + (request.effort.sampling + left) // max(1, sum(not proof.complete for proof in proofs))
        runs, budget = (request.runs, None) if request.runs else (request.effort.runs, share)
        sources = [Source.of(self._game, name) for name in {proof.program.name for proof in proofs}]
        sampler = Sampler(sources, request.seed, request.workers)
        with sampler.pool:
            for proof in proofs:
                program, players, sampled = proof.program, proof.players, None
                if not proof.complete:
                    if not self._may_go_on():
                        continue
                    advance = partial(progress, f"{program.name}, {player_counts([players])}")
                    sampled = sampler.run(program, players, request.options, runs, budget, advance)
                    overrun = max(0, sampled.work - 2 * budget) if budget else 0
                    stopped = limits.OVERRUN_STEPS // 3 if sampled.ran_too_long else 0
                    self._overrun_left -= costs.PLAYER_COUNT + max(overrun, stopped)
                results.append(make_result(proof, sampled, self._endless_reasons(proof)))
        return results

    def _endless_reasons(self, proof: Proof) -> dict[int, StepFailure]:
        """Play a real deal into each loop that the search found to be endless, and return how it fails."""
        if not proof.failures:
            return {}
        program, reasons = proof.program, {}
        for index, (_, deal, failure) in proof.failures.failures.items():
            if failure.code == ENDLESS and self._overrun_left > 0:
                table = program.prepare(Table(program.inventory, proof.players), self._request.options)
                if chance := next(chances_for(deal, self._request.seed, proof.players), None):
                    table.chance = chance
                    if isinstance(ending := program.play(table), StepFailure):
                        reasons[index] = ending
                self._overrun_left -= table.work
        return reasons
