"""The arithmetic of `stats --fit`, held against numpy."""

import numpy as np
import pytest

from pnpgen.advice.fit.regression import Regression, dependent_columns, robust_fit


def sample(seed, count=40, width=5):
    chance = np.random.default_rng(seed)
    table = np.column_stack([np.ones(count), chance.integers(0, 6, (count, width - 1))])
    weights = chance.uniform(0.5, 2, width)
    return table, table @ weights + chance.normal(0, 0.5, count)


def sparse(table):
    return [{column: float(value) for column, value in enumerate(row) if value} for row in table]


def solved(table, actual):
    return np.linalg.lstsq(table, actual, rcond=None)[0]


@pytest.mark.parametrize("seed", range(5))
def test_weights_errors_and_predictions_are_those_of_a_fit_without_the_row(seed):
    table, actual = sample(seed)
    table[:, 2] *= 1000
    kept = list(range(3, 40))
    fit = Regression(sparse(table), list(actual), 5, kept, floor=0.01)
    assert fit.weights == pytest.approx(solved(table[kept], actual[kept]), rel=1e-5)
    errors = fit.scatter * np.sqrt(np.diag(np.linalg.inv(table[kept].T @ table[kept])))
    assert [fit.standard_error(column) for column in range(5)] == pytest.approx(errors, rel=1e-5)
    for index, row in enumerate(table):
        others = [other for other in kept if other != index]
        weights = solved(table[others], actual[others])
        variance = row @ np.linalg.inv(table[others].T @ table[others]) @ row
        scatter = np.sqrt(np.sum((actual[others] - table[others] @ weights) ** 2) / (len(others) - 5))
        score = abs(actual[index] - row @ weights) / (scatter * np.sqrt(1 + variance))
        assert fit.predictions[index] == pytest.approx((row @ weights, variance, score), abs=1e-5)


@pytest.mark.parametrize("extreme", [0, 20, 999, 10**9])
@pytest.mark.parametrize("bargains", [1, 2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_bargains_have_no_part_in_the_weights(seed, bargains, extreme):
    table, actual = sample(seed)
    if extreme:
        table[:bargains, 1:3] = extreme
    else:
        actual[:bargains] -= 5
    fit = robust_fit(sparse(table), list(actual), 5, floor=0.01)
    assert fit.kept.isdisjoint(range(bargains))
    assert len(fit.kept) >= 39 - bargains
    kept = sorted(fit.kept)
    assert fit.weights == pytest.approx(solved(table[kept], actual[kept]), abs=1e-5)


@pytest.mark.parametrize("count", [15, 40, 120])
def test_few_sound_decks_have_a_row_set_aside(count):
    samples = (sample(seed, count) for seed in range(60))
    fits = (robust_fit(sparse(table), list(actual), 5, floor=0.01) for table, actual in samples)
    assert sum(len(fit.kept) < count for fit in fits) <= 12


def test_dependent_columns_leave_numpys_rank():
    table, _ = sample(0)
    table[0, 1:3] = 10**6
    table = np.column_stack([table, 2 * table[:, 1], table[:, 2] + table[:, 3], 7 * table[:, 0]])
    assert dependent_columns(sparse(table), 8) == {5: [1], 6: [2, 3], 7: [0]}
    assert np.linalg.matrix_rank(table) == 5
