"""The charts of `stats`, of fits and of sweeps, as figures."""

from pnpgen.advice.charts.fit import fit_axis, fit_chart
from pnpgen.advice.charts.page import as_png
from pnpgen.advice.charts.stats import stats_chart
from pnpgen.advice.charts.sweep import sweep_chart

__all__ = ["as_png", "fit_axis", "fit_chart", "stats_chart", "sweep_chart"]
