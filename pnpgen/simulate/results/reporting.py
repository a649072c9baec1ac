"""Results as diagnostics, with the player counts that say the same thing merged."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from pnpgen.core.diagnostics import SUGGEST_HINT, Report, Severity, listed, plural
from pnpgen.model.game import Game
from pnpgen.model.setup import Setup
from pnpgen.simulate.results.verdicts import Rate, SetupFinding, SetupResult, percent

Case = tuple[int, SetupFinding]


_MOST_LINES = 20


def player_counts(counts: Sequence[int]) -> str:
    """Write player counts, such as `1 player`, `2-4 players` or `6 or 8 players`."""
    if len(counts) == 1:
        return plural(counts[0], "player")
    runs = [[count for _, count in run] for _, run in groupby(enumerate(counts), lambda p: p[1] - p[0])]
    words = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return f"{listed(words, 'or')} players"


def quoted(argument: str) -> str:
    return argument if re.fullmatch(r"[\w./:=@+-]+", argument) else f'"{argument}"'


def report_setup(setup: Setup, results: list[SetupResult], command: str, report: Report) -> None:
    """Report one setup's failures and hazards. `command` is the one that would give these results."""
    failing: dict[object, list[Case]] = {}
    for result in results:
        for found in result.failures:
            assert found.failure is not None
            alike = found.at, result.verdict, found.rate.share == 1, found.failure.code
            failing.setdefault(alike, []).append((result.players, found))
    for cases in failing.values():
        verdict = next(result.verdict for result in results if result.players == cases[0][0])
        _report_failure(results[0].setup, verdict, cases, command, report)
    for name in (*setup.measures, *setup.hazards):
        cases = [(r.players, found) for r in results for found in r.measure_errors if found.hazard == name]
        if cases:
            _report_measure_error(results[0].setup, name in setup.measures, cases, command, report)
    for name in setup.hazards:
        undecided = [r for r in results if _is_undecided(r, name, setup.hazards[name].limit)]
        if undecided:
            _report_undecided(setup, name, undecided, report)
        decided = [r for r in results if r not in undecided]
        cases = [(r.players, found) for r in decided for found in r.hazards if found.hazard == name]
        if cases:
            # A sample that happened to miss the hazard still counts towards its rate.
            missed = [r for r in decided if (m := r.measures.get(name)) and m.runs and not m.mean]
            for result in missed:
                measure = result.measures[name]
                rate = Rate(Fraction(0), int(measure.runs / measure.covers), at_least=measure.covers < 1)
                cases.append((result.players, cases[0][1]._replace(rate=rate)))
            _report_hazard(results[0].setup, setup, sorted(cases, key=lambda case: case[0]), command, report)


def _is_undecided(result: SetupResult, hazard: str, limit: Fraction | None) -> bool:
    """Return whether the deals in which a hazard has no value decide if it is within its limit."""
    if limit is None or hazard not in result.measures:
        return False
    least, most = result.measures[hazard].bounds
    return least <= limit < most


def _report_undecided(setup: Setup, hazard: str, results: list[SetupResult], report: Report) -> None:
    limit = setup.hazards[hazard].limit
    assert limit is not None
    worst = max(results, key=lambda result: result.measures[hazard].bounds[1])
    measure = worst.measures[hazard]
    least, most = map(percent, measure.bounds)
    counts = player_counts([result.players for result in results])
    example = f"with {plural(worst.players, 'player')}, " if len(results) > 1 else ""
    message = (
        f"{worst.setup} with {counts}: {hazard} may be over its limit of {float(limit * 100):g}%; "
        f"{example}it is met in {least} of {'runs' if measure.runs else 'games'}, "
        f"or {most} counting those in which it has no value"
    )
    at = next(found.at for found in worst.open_hazards if found.hazard == hazard)
    report.warning(
        "setup-hazard",
        message,
        at,
        hint="correct its expression or the cards, so that it has a value in every deal",
    )


def _replay(command: str, name: str, case: Case) -> str:
    players, found = case
    return f"{command} --setup {quoted(name)} --players {players} --replay --line {found.at.line}"


def _report_failure(name: str, verdict: str, cases: list[Case], command: str, report: Report) -> None:
    players, found = cases[0]
    assert found.failure is not None
    counts = player_counts([count for count, _ in cases])
    code = "setup-impossible" if verdict == "impossible" else "setup-can-fail"
    outcome = "is impossible" if verdict == "impossible" else "can fail"
    alike = len({(other.rate, other.failure) for _, other in cases}) == 1
    example = "" if alike else f"with {plural(players, 'player')}, "
    rate = f"{'it fails' if found.rate.at_least else 'this happens'} in {found.rate}"
    if found.failure.too_long:
        code = "limit"
        outcome, rate = "was stopped", "no more deals were tried" if found.rate.runs else rate
    message = f"{name} {outcome} with {counts}: {example}{found.failure.message}; {rate}"
    hint = f"to see one such deal: {_replay(command, name, cases[0])}"
    advice = found.failure.hint or (SUGGEST_HINT if found.failure.code == "setup-fails" else None)
    report.error(code, message, found.at, hint="; ".join(filter(None, [advice, hint])))


def _report_measure_error(name: str, plain: bool, cases: list[Case], command: str, report: Report) -> None:
    """Report a measure that has no value in some deals. It is an error only if it never has one."""
    worst = max(cases, key=lambda case: case[1].rate.share)
    players, found = worst
    assert found.failure is not None
    message = f"{name} with {plural(players, 'player')}: {found.hazard} has no value in {found.rate}"
    advice = 'those deals are left out of it; say which deals it is for with "given"' if plain else None
    hints = [found.failure.hint, advice, f"to see one such deal: {_replay(command, name, worst)}"]
    severity: Severity = "error" if found.rate.share == 1 and not found.rate.runs else "warning"
    report.add(
        severity,
        "setup-measure",
        f"{message}: {found.failure.message}",
        found.at,
        hint="; ".join(filter(None, hints)),
    )


def report_assurance(game: Game, results: list[SetupResult], command: str, report: Report) -> None:
    """Note which of the setups that did not fail were proved, and which only sampled."""
    proved = []
    for name, setup in game.spec.setups.items():
        own = [result for result in results if result.setup == name and not result.failures]
        if counts := [result.players for result in own if result.proved]:
            proved.append(f"{name} with {player_counts(counts)}")
        if sampled := [result for result in own if not result.proved]:
            runs = sum(result.runs for result in sampled)
            message = f"{name} with {player_counts([result.players for result in sampled])} was only sampled"
            message += f", and did not fail in {plural(runs, 'run')}"
            lines = sorted({at.line or 0 for result in sampled for at in result.unproved})
            if 0 < len(lines) <= _MOST_LINES:
                noun = "lines" if len(lines) > 1 else "line"
                where = f"{noun} {', '.join(map(str, lines))}"
                message += f"; every step is proved but for {where}"
            hint = f"for a longer search and more runs: {command} --setup {quoted(name)}"
            report.note("setup-sampled", message, setup.at(), hint=hint)
    if proved:
        report.note("setup-proved", f"proved never to fail: {'; '.join(proved)}", game.spec.at("setups"))


def _rates(cases: list[Case], worst: Case) -> str:
    """Write one rate for several player counts, unless they differ by more than chance."""
    rates = [found.rate for _, found in cases]
    if len(set(rates)) == 1 and not rates[0].runs:
        return f"in {rates[0]}"
    overlap = max(rate.interval[0] for rate in rates) <= min(rate.interval[1] for rate in rates)
    if overlap and all(rate.runs for rate in rates):
        runs = sum(rate.runs for rate in rates)
        share = sum((rate.share * rate.runs for rate in rates), Fraction(0)) / runs
        return f"in {Rate(share, runs, any(rate.at_least for rate in rates))}"
    least = percent(min(rate.share for rate in rates))
    return f"from {least} of games up to, with {plural(worst[0], 'player')}, {worst[1].rate}"


def _report_hazard(name: str, setup: Setup, cases: list[Case], command: str, report: Report) -> None:
    hazard = setup.hazards[cases[0][1].hazard]

    def severity(case: Case) -> Severity:
        rate = case[1].rate
        if hazard.limit is None or rate.share <= hazard.limit:
            return "note"
        return "error" if not rate.runs or rate.interval[0] > hazard.limit else "warning"

    for level in dict.fromkeys(map(severity, cases)):
        some = [case for case in cases if severity(case) == level]
        worst = max(some, key=lambda case: case[1].rate.share)
        found = worst[1]
        if not found.rate.share:
            continue
        rate = _rates(some, worst)
        what = f"{hazard.message.rstrip('.。')} ({found.hazard})" if hazard.message else found.hazard
        message = f"{name} with {player_counts([count for count, _ in some])}: {what}, {rate}"
        hint = None
        if hazard.limit is not None and level != "note":
            message += f"; the limit is {float(hazard.limit * 100):g}%"
            hint = f"{SUGGEST_HINT}; to see one such deal: {_replay(command, name, worst)}"
            if level == "warning":
                hint = f"more runs would tell: {command} --setup {quoted(name)} --runs {20 * found.rate.runs}"
        report.add(level, "setup-hazard", message, found.at, hint=hint)
