"""The verdict on one setup at one player count, with its rates and measures."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from pnpgen.core.diagnostics import Span
from pnpgen.simulate.exact.proof import Proof
from pnpgen.simulate.language.program import StepFailure
from pnpgen.simulate.tally import DealRef, Tally

Verdict = Literal["impossible", "can-fail", "hazard", "unknown", "sound"]

_Z = 1.959963984540054  # the normal deviate that leaves 2.5% on each side


def percent(share: float | Fraction) -> str:
    """Write a share as a percentage with two figures or more, never rounded to 0% or 100%."""
    if share in (0, 1):
        return f"{int(share) * 100}%"
    nearest = float(min(share, 1 - share)) * 100
    if nearest < 1e-9:
        return "under 0.000000001%" if share < 0.5 else "over 99.999999999%"
    return f"{float(share) * 100:.{max(1, 1 - math.floor(math.log10(nearest)))}f}%"


def fraction(share: Fraction) -> str:
    return f"{share.numerator}/{share.denominator}"


def short_fraction(share: Fraction) -> str | None:
    """Write a share as a fraction, or return None if that is too long to read or is a whole number."""
    return fraction(share) if 1 < share.denominator < 10**12 else None


class Rate(NamedTuple):
    """How often something happens: exactly when `runs` is 0, and otherwise as seen in that many runs."""

    share: Fraction
    runs: int = 0
    at_least: bool = False
    """True for a lower bound, from a search that covered only some of the deals or steps."""

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        share, runs = float(self.share), self.runs
        if not runs:
            return share, 1.0 if self.at_least else share
        centre, scale = share + _Z * _Z / (2 * runs), 1 + _Z * _Z / runs
        spread = _Z * math.sqrt(share * (1 - share) / runs + _Z * _Z / (4 * runs * runs))
        return (centre - spread) / scale if share else 0.0, (centre + spread) / scale if share < 1 else 1.0

    def __str__(self) -> str:
        if self.runs and self.at_least:
            return f"at least {percent(self.share)} of {self.runs:,} runs"
        if self.runs:
            if self.share == 1:
                return f"all {self.runs:,} runs" if self.runs > 1 else "the one run"
            low, high = map(percent, self.interval)
            return f"{percent(self.share)} of {self.runs:,} runs (95% interval {low} to {high})"
        if self.at_least:
            rare = (
                f" (1 in {round(1 / self.share):,})"
                if Fraction(1, 10**12) < self.share < Fraction(1, 100)
                else ""
            )
            return f"at least {percent(self.share)} of games{rare}"
        if self.share == 1:
            return "every game"
        exactly = short_fraction(self.share)
        return f"{percent(self.share)} of games (exactly{f' {exactly}' if exactly else ''})"


class SetupFinding(NamedTuple):
    """A way that a setup or a measure fails, or a hazard that is met, and one deal that shows it."""

    at: Span
    rate: Rate
    deal: DealRef
    failure: StepFailure | None = None
    hazard: str = ""
    """The name of the hazard, or of the measure that could not be worked out."""


@dataclass(frozen=True)
class MeasureDistribution:
    """How a measure's values are spread over the completed setups. `runs` is 0 when that is exact."""

    shares: dict[Any, Fraction]
    """The share of each value, from the least value. A decimal is a `Fraction`."""
    runs: int
    excess: Fraction = Fraction(0)
    """If not 0, the greatest value stands for that or more, and this much of the mean lies beyond it."""
    covers: Fraction = Fraction(1)
    """The share of the deals in which it could be worked out. The others are left out of its figures."""

    @property
    def bounds(self) -> tuple[Fraction, Fraction]:
        """A condition's least and greatest share of all deals, with those left out for it and against it."""
        least = self.mean * self.covers
        return least, least + 1 - self.covers

    @property
    def yes_or_no(self) -> bool:
        return all(isinstance(value, bool) for value in self.shares)

    @property
    def mean(self) -> Fraction:
        return sum((value * share for value, share in self.shares.items()), self.excess)

    @property
    def interval(self) -> tuple[float, float]:
        if self.yes_or_no:
            return Rate(self.mean, self.runs).interval
        mean = float(self.mean)
        variance = math.fsum(float(share) * (value - mean) ** 2 for value, share in self.shares.items())
        spread = _Z * math.sqrt(variance / (self.runs - 1)) if self.runs > 1 else 0.0
        floor = 0.0 if min(self.shares) >= 0 else -math.inf  # a count has no negative mean
        return max(mean - spread, floor), mean + spread

    def as_json(self) -> dict[str, Any]:
        low, high = self.interval
        return {
            "mean": float(self.mean),
            "ci_low": low,
            "ci_high": high,
            "min": _json_number(min(self.shares)),
            "max": _json_number(max(self.shares)),
            "max_or_more": bool(self.excess),
            "runs": self.runs,
            "covers": float(self.covers),
            "mean_fraction": None if self.runs else _storable(self.mean),
            "histogram": [
                {"value": _json_number(value), "rate": float(share)} for value, share in self.shares.items()
            ],
        }


def _json_number(value: int | Fraction) -> float:
    return float(value) if isinstance(value, Fraction) else int(value)


def _storable(share: Fraction) -> str | None:
    """Write a fraction as text, unless it has more digits than Python will write."""
    return fraction(share) if share.denominator.bit_length() < 10_000 else None


@dataclass(frozen=True)
class SetupResult:
    """One setup at one player count. `runs` is 0 when every figure is exact, and no deal was sampled."""

    setup: str
    players: int
    runs: int
    failure: Rate
    failures: list[SetupFinding]
    """The ways in which it fails, likeliest first."""
    hazards: list[SetupFinding]
    measures: dict[str, MeasureDistribution]
    """The measures and the hazards, except any to which no deal gave a value."""
    measure_errors: list[SetupFinding]
    unproved: list[Span]
    """The steps of which it is not known for certain whether they can fail."""
    open_hazards: list[SetupFinding] = field(default_factory=list)
    """Those of `measure_errors` that are of hazards."""

    @property
    def exact(self) -> bool:
        return not self.runs

    @property
    def proved(self) -> bool:
        """Whether `failure` is exact. Each measure and hazard has its own `runs`."""
        return not (self.failure.runs or self.failure.at_least)

    @property
    def verdict(self) -> Verdict:
        if self.failures:
            return "impossible" if self.proved and self.failure.share == 1 else "can-fail"
        if self.hazards:
            return "hazard"
        return "unknown" if self.open_hazards else "sound"

    @property
    def assurance(self) -> str:
        """How sure it is that the setup completes, or how often it does not."""
        if self.failures:
            return f"fails in {self.failure}"
        if self.proved:
            return "never fails (proved)"
        bound = percent(1 - 0.05 ** (1 / self.runs))
        return f"not seen to fail in {self.runs:,} runs (so under {bound} do, with 95% confidence)"

    def as_json(self) -> dict[str, Any]:
        return {
            "setup": self.setup,
            "players": self.players,
            "verdict": self.verdict,
            "exact": self.exact,
            "proved": self.proved,
            "runs": self.runs,
            "failure_rate": float(self.failure.share),
            "failure_fraction": _storable(self.failure.share) if self.proved else None,
            "measures": {name: measure.as_json() for name, measure in self.measures.items()},
        }


def make_result(proof: Proof, sampled: Tally | None, reasons: Mapping[int, StepFailure]) -> SetupResult:
    """Make a result from what is proved, with the sample's figures for the rest.

    `reasons` replace the failures that a search gave for those instructions.
    """
    program, runs = proof.program, int(sampled.weight) if sampled else 0
    failure, failures = _failures(proof, sampled, reasons)
    measures, hazards, errors = {}, [], []
    completes = sampled.completed if sampled and not proof.proved else failure.share < 1
    for index, name in zip(program.measure_indices, program.measures, strict=True) if completes else ():
        tally, at = proof.measures.get(index, sampled), program.code[index].at
        if tally is None or not (values := dict(tally.values.get(index, {}))):
            continue
        values.pop(None, None)
        asked = sum(seen.weight for seen in values.values())
        is_sampled = tally is sampled
        asked_runs = int(asked) if is_sampled else 0
        if error := values.pop(StepFailure, None):
            rate = Rate(Fraction(error.weight) / asked, asked_runs)
            errors.append(SetupFinding(at, rate, error.deal, error.outcome, name))
        if weight := sum(seen.weight for seen in values.values()):
            shares = {value: Fraction(values[value].weight) / weight for value in sorted(values)}
            excess = tally.excess.get(index, Fraction(0)) / weight
            measure = MeasureDistribution(
                shares, int(weight) if is_sampled else 0, excess, Fraction(weight) / asked
            )
            measures[name] = measure
            if name in program.setup.hazards and True in shares:
                rate = Rate(measure.bounds[0], asked_runs, at_least=bool(error))
                hazards.append(SetupFinding(at, rate, values[True].deal, hazard=name))
    unproved = list(dict.fromkeys(program.code[index].at for index in sorted(proof.open_steps)))
    open_hazards = [found for found in errors if found.hazard in program.setup.hazards]
    return SetupResult(
        program.name,
        proof.players,
        runs,
        failure,
        _by_line(failures),
        hazards,
        measures,
        errors,
        unproved,
        open_hazards,
    )


def _failures(
    proof: Proof, sampled: Tally | None, reasons: Mapping[int, StepFailure]
) -> tuple[Rate, list[SetupFinding]]:
    """Return the chance that the setup fails, and the ways in which it does."""
    bounds = proof.lower_bounds()
    best = max(bounds, key=lambda tally: tally.failed, default=Tally())
    found: dict[int, SetupFinding] = {}

    def add(tally: Tally, whole: Rate) -> None:
        for index, (weight, deal, failure) in tally.failures.items():
            failure = failure if tally is sampled else reasons.get(index, failure)
            rate = whole._replace(share=Fraction(weight) / (whole.runs or 1))
            found.setdefault(
                index, SetupFinding(proof.program.code[failure.instruction].at, rate, deal, failure)
            )

    # A search of all the deals for some steps knows their rate better than a sample does.
    covers_sample = sampled is None or sampled.failures.keys() <= best.failures.keys()
    if best is proof.failures and covers_sample and (proof.proved or best.failed):
        # An unproved step may fail first, so each line's share is then only a bound on the whole.
        one_certain_line = best.failed == 1 and len(best.failures) == 1
        add(best, Rate(Fraction(0), at_least=not (proof.proved or one_certain_line)))
        rate = Rate(Fraction(best.failed), at_least=not proof.proved and best.failed < 1)
        return rate, list(found.values())
    assert sampled is not None
    rate = Rate(Fraction(sampled.failed) / sampled.weight, int(sampled.weight))
    add(sampled, rate)
    always_fails = rate.share == 1 and best.failed == 1
    if not always_fails:
        for tally in (best, *bounds):
            add(tally, Rate(Fraction(0), at_least=True))
    if best.failed == 1 or (best.failed and not rate.share):
        rate = Rate(Fraction(best.failed), at_least=best.failed < 1)
    return rate, list(found.values())


def _by_line(failures: list[SetupFinding]) -> list[SetupFinding]:
    """Merge the failures of each line, and sort them likeliest first.

    A procedure's step is thus counted once, however many steps `do` it.
    """
    merged: dict[Span, SetupFinding] = {}
    for found in sorted(failures, key=lambda found: (found.rate.at_least, -found.rate.share)):
        first = merged.setdefault(found.at, found)
        if first is not found and not found.rate.at_least:
            share = first.rate.share + found.rate.share
            merged[found.at] = first._replace(rate=first.rate._replace(share=share))
    return list(merged.values())
