"""Checks every figure of a result, as `--json` gives it, against brute force."""

import math
from collections import Counter
from fractions import Fraction

import pytest

ROUNDING = 1e-10
"""Brute force has exact values, but its chances are floats."""
LARGEST_UNSEEN = 5_000
"""No measure is this much greater in the rounds that brute force leaves unplayed."""


def shares_of(weights):
    whole = sum(weights.values())
    return {value: weight / whole for value, weight in weights.items()}


def assert_same_chances(claimed, true, slack):
    for key in {*claimed, *true}:
        assert float(claimed.get(key, 0)) == pytest.approx(true.get(key, 0), abs=slack), key


def check_failures(result, truth):
    failure, slack = sum(truth.failures.values()) + truth.endless, ROUNDING + truth.unplayed
    if result.proved:
        assert float(result.failure.share) == pytest.approx(failure, abs=slack)
        assert bool(result.failures) == bool(result.failure.share)
        assert result.failures or not failure
        assert (result.verdict == "impossible") == (not truth.completed) or truth.unplayed
    elif result.failure.at_least:
        assert 0 < result.failure.share <= failure + slack
    exact = Counter()
    for found in result.failures:
        if found.rate.at_least:
            assert 0 < found.rate.share <= failure + slack
        elif not found.rate.runs:
            exact[found.at.line] += found.rate.share
    if exact and not truth.endless and (not result.unproved or len(exact) > 1):
        assert_same_chances(exact, truth.failures, slack)


def check_exact_measure(measure, values, slack):
    figures, least, most = measure.as_json(), min(measure.shares), max(measure.shares)
    listed = Counter()
    for value, share in values.items():
        listed[min(value, most) if figures["max_or_more"] else value] += share
    assert listed.keys() <= measure.shares.keys()
    assert all(measure.shares.values())
    assert_same_chances(measure.shares, listed, slack)
    assert figures["histogram"] == [
        {"value": float(value), "rate": float(measure.shares[value])} for value in sorted(measure.shares)
    ]
    assert (figures["min"], figures["max"]) == (float(least), float(most))
    assert least == min(values) or measure.shares[least] <= slack
    if figures["max_or_more"]:
        assert least < most
        assert max(values) > most or slack > ROUNDING
    else:
        assert measure.mean == sum(Fraction(value) * share for value, share in measure.shares.items())
    mean = sum(float(value) * share for value, share in values.items())
    reach = LARGEST_UNSEEN + max(map(abs, values))
    assert (
        figures["ci_low"] == figures["mean"] == figures["ci_high"] == pytest.approx(mean, abs=slack * reach)
    )
    assert figures["mean_fraction"] is None or Fraction(figures["mean_fraction"]) == measure.mean


def check_sampled_measure(measure, values):
    figures = measure.as_json()
    assert measure.shares.keys() <= values.keys()
    assert (figures["mean_fraction"], figures["max_or_more"]) == (None, False)
    assert figures["min"] <= figures["mean"] <= figures["max"]
    assert figures["ci_low"] <= figures["mean"] <= figures["ci_high"]
    for value, share in values.items():
        assert_plausible(measure.shares.get(value, 0) * measure.runs, measure.runs, share)


def assert_plausible(seen, runs, chance):
    chance = min(1, chance)
    assert abs(seen - runs * chance) <= 4 + 5 * math.sqrt(runs * chance * (1 - chance))


def check_claims(result, truth, measures):
    """Assert that whatever is said to be exact is right, and that whatever is said to happen does."""
    check_failures(result, truth)
    for name, weights in measures.items():
        numbers = {value: weight for value, weight in weights.items() if value != "error"}
        measure = result.measures.get(name)
        if result.exact and weights:
            errors = sum(found.rate.share for found in result.measure_errors if found.hazard == name)
            slack = ROUNDING + 2 * truth.unplayed / sum(weights.values())
            assert float(errors) == pytest.approx(shares_of(weights).get("error", 0), abs=slack)
            assert measure is None or measure.covers == 1 - errors
        if not numbers:
            assert measure is None or (truth.unplayed and not measure.runs)
        elif measure is None:
            assert not result.exact
        elif measure.runs:
            check_sampled_measure(measure, shares_of(numbers))
        else:
            slack = ROUNDING + 2 * truth.unplayed / sum(numbers.values())
            check_exact_measure(measure, shares_of(numbers), slack)
    met = [found.rate.share for found in result.hazards]
    hazard = result.measures.get("test")
    assert met == ([hazard.mean * hazard.covers] if hazard and hazard.mean else [])
