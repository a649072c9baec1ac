"""The verdicts on setups, as data and as diagnostics."""

from pnpgen.simulate.results.reporting import player_counts
from pnpgen.simulate.results.verdicts import (
    MeasureDistribution,
    Rate,
    SetupFinding,
    SetupResult,
    fraction,
    make_result,
    percent,
    short_fraction,
)

__all__ = [
    "MeasureDistribution",
    "Rate",
    "SetupFinding",
    "SetupResult",
    "fraction",
    "make_result",
    "percent",
    "player_counts",
    "short_fraction",
]
