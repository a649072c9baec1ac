"""The outcomes of many deals: counts of sampled ones, or exact chances."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Protocol

from pnpgen.simulate.language.program import StepFailure
from pnpgen.simulate.play.chance import Outcomes
from pnpgen.simulate.play.inventory import exact_value


class FoundDeal(Protocol):
    """A deal that the exact search found."""

    def outcomes(self) -> Outcomes:
        """Return the shuffles and rolls with which a real deal goes the same way."""


Weight = int | Fraction
DealRef = int | FoundDeal
"""One deal: the number of a sampled run, or a path that a search found."""


class Occurrence(NamedTuple):
    """The count or chance of an outcome, and the first deal that showed it."""

    weight: Weight
    deal: DealRef
    outcome: Any


@dataclass
class Tally:
    """The outcomes of many deals. Failures and measures are kept by the index of their instruction."""

    completed: Weight = 0
    failures: dict[int, Occurrence] = field(default_factory=dict)
    values: dict[int, dict[Any, Occurrence]] = field(default_factory=dict)
    """Each measure's exact values. None is for deals that fail its condition, `StepFailure` for errors."""
    excess: dict[int, Fraction] = field(default_factory=dict)
    """For a measure whose last value stands for that or more: how much more, times its chance."""
    work: int = 0

    @property
    def failed(self) -> Weight:
        return sum(seen.weight for seen in self.failures.values())

    @property
    def weight(self) -> Weight:
        return self.completed + self.failed

    @property
    def ran_too_long(self) -> bool:
        return any(seen.outcome.too_long for seen in self.failures.values())

    def add_failure(self, failure: StepFailure, weight: Weight, deal: DealRef) -> None:
        _add(self.failures, failure.instruction, Occurrence(weight, deal, failure))

    def add_value(self, measure: int, value: Any, weight: Weight, deal: DealRef) -> None:
        key = StepFailure if isinstance(value, StepFailure) else exact_value(value)
        _add(self.values.setdefault(measure, {}), key, Occurrence(weight, deal, value))

    def merge(self, later: "Tally") -> None:
        for weight, deal, failure in later.failures.values():
            self.add_failure(failure, weight, deal)
        for measure, values in later.values.items():
            for weight, deal, value in values.values():
                self.add_value(measure, value, weight, deal)
        self.completed += later.completed
        self.work += later.work


def _add(found: dict[Any, Occurrence], key: Any, new: Occurrence) -> None:
    first = found.get(key)
    found[key] = Occurrence(first.weight + new.weight, first.deal, first.outcome) if first else new
