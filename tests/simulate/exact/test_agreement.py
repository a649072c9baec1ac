"""Random setups must come out as a brute-force interpreter says, however they are searched or sampled.

For a long run: python -m tests.simulate.test_agreement FIRST_SEED LAST_SEED
"""

import math
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.simulate import Effort, SimulationRequest, simulate
from pnpgen.simulate.exact import counters, hand_results, lazy_table
from pnpgen.simulate.exact.proof import Proof, Searches, prove
from pnpgen.simulate.exact.search import ENDLESS
from pnpgen.simulate.language.compiler import Source, compile_setup
from pnpgen.simulate.language.program import StepFailure
from pnpgen.simulate.odds import Draw
from pnpgen.simulate.play.costs import Meter, OutOfBudget
from pnpgen.simulate.play.inventory import exact_value
from pnpgen.simulate.play.table import Table
from pnpgen.simulate.results.verdicts import make_result
from pnpgen.simulate.sampling import chances_for, sample
from tests.simulate.exact import brute_force
from tests.simulate.exact.claims import assert_plausible, check_claims
from tests.simulate.exact.random_counters import random_counting_setup, random_reset_setup
from tests.simulate.exact.random_setups import (
    GROUPS,
    NUMBERS,
    PILES,
    as_yaml,
    random_components,
    random_setup,
)
from tests.simulate.exact.random_shortcuts import (
    random_dice_setup,
    random_hand_setup,
    random_order_setup,
    random_pattern_setup,
    random_ranks_and_suits,
)

PLAYERS = 2
RUNS = 60


class Way(NamedTuple):
    """One way to search: by slices alone or not, with its limits and its budget."""

    sliced: bool = False
    most_drawn: int = lazy_table.MOST_DRAWN_OUTCOMES
    most_listed: int = counters.MOST_LISTED
    most_packed: int = hand_results._MOST_PACKED_BITS
    steps: int = 40_000


KINDS = {
    "cards": (
        random_setup,
        [
            Way(),
            Way(most_drawn=1, most_listed=3),
            Way(sliced=True, most_listed=3),
            Way(sliced=True, most_drawn=1),
            Way(sliced=True, steps=2_500),
            Way(steps=900),
        ],
    ),
    "counters": (
        random_counting_setup,
        [Way(steps=20_000), Way(sliced=True, most_listed=3, steps=12_000), Way(steps=900)],
    ),
    "resets": (random_reset_setup, [Way(most_listed=3, steps=9_000)]),
    "hands": (random_hand_setup, [Way(most_drawn=1), Way(sliced=True, most_drawn=1)]),
    "orders": (random_order_setup, [Way(), Way(sliced=True)]),
    "patterns": (random_pattern_setup, [Way(most_drawn=1), Way(most_drawn=1, most_packed=0)]),
    "dice": (random_dice_setup, [Way(sliced=True)]),
}
OWN_COMPONENTS = {"patterns": random_ranks_and_suits}


def check_witnesses(proof):
    """Each outcome that a search found comes about in a real deal."""
    program = proof.program

    def played(deal):
        table = program.prepare(Table(program.inventory, PLAYERS), {})
        table.chance = next(chances_for(deal, 0, PLAYERS))
        ending = program.play(table)
        pieces = sorted(piece for pile in table.piles.values() for piece in pile)
        assert pieces == list(range(len(program.inventory.cards)))
        return ending

    for index, seen in proof.failures.failures.items() if proof.proved else ():
        if seen.outcome.code != ENDLESS:
            assert played(seen.deal).instruction == index
    for index, tally in proof.measures.items():
        for value, seen in list(tally.values.get(index, {}).items())[:4]:
            if isinstance(ending := played(seen.deal), StepFailure):
                assert tally is not proof.failures  # a step that has no bearing on the measure may fail
            else:
                found = ending[index - program.end - 1]
                if value is StepFailure:
                    assert isinstance(found, StepFailure)
                elif value is not None and tally.excess.get(index):
                    assert exact_value(found) >= value
                else:
                    assert exact_value(found) == value


def proved(program, steps):
    budget = Meter()
    budget.allowed = steps
    searches = Searches(program, {}, budget)
    proof = Proof(searches, PLAYERS)
    with suppress(OutOfBudget):  # another player count must share only the searches that it may
        Proof(searches, PLAYERS + 1).advance(steps // 10)
    prove([proof], budget, lambda done, total: None)
    return proof


def compare(kind, seed, folder, most_work):
    """Return whether every long search finished, or None if there was too much for brute force."""
    invent, ways = KINDS[kind]
    setup, components = invent(seed), OWN_COMPONENTS.get(kind, random_components)(seed)
    (folder / "game.yaml").write_text(as_yaml(setup, PLAYERS, components), encoding="utf-8")
    report = Report()
    program, _ = compile_setup(Source.of(load_game(folder, report), "usual"), report)
    assert report.ok, report.errors
    try:
        truth = brute_force.Game(components, setup, PLAYERS, PILES, GROUPS, NUMBERS, most_work)
    except brute_force.TooMuchWork:
        return None
    measures = {name: truth.measure(**measure) for name, measure in setup["measures"].items()}
    measures["test"] = truth.measure(setup["hazards"]["test"]["that"])
    sampled = sample(program, PLAYERS, {}, seed, range(RUNS), 1 if truth.endless else None)
    if not truth.endless:
        assert {program.code[index].at.line for index in sampled.failures} <= truth.failures.keys()
        assert_plausible(sampled.failed, RUNS, sum(truth.failures.values()))
    check_claims(make_result(proved(program, 0), sampled, {}), truth, measures)
    finished = True
    for way in ways:
        with (
            patch.object(lazy_table, "MOST_DRAWN_OUTCOMES", way.most_drawn),
            patch.object(counters, "MOST_LISTED", way.most_listed),
            patch.object(hand_results, "_MOST_PACKED_BITS", way.most_packed),
            patch.object(Proof, "_search_whole", (lambda *_: None) if way.sliced else Proof._search_whole),
        ):
            proof = proved(program, way.steps)
            check_claims(make_result(proof, None if proof.complete else sampled, {}), truth, measures)
            if not truth.endless:
                check_witnesses(proof)
        finished = finished and (proof.complete or way.steps < 10_000)
    return finished


@pytest.mark.parametrize(
    ("kind", "first"),
    [*((kind, 0) for kind in KINDS), ("cards", 20), ("cards", 40)],
)
def test_random_setups_agree_with_brute_force(kind, first, tmp_path):
    finished = [compare(kind, seed, tmp_path, 6_000) for seed in range(first, first + 20)]
    assert finished.count(True) >= 12


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    wanted=st.integers(1, 25), others=st.integers(12, 60), draws=st.integers(1, 6), least=st.integers(1, 3)
)
def test_search_sampling_and_the_formula_agree_on_a_draw(write_game, wanted, others, draws, least):
    write_game(
        f"""
        steps:
          - shuffle: deck
          - deal: {{from: deck, to: hand, count: {draws}}}
          - require: {{that: "count(hand[1], good='yes') >= {least}"}}
        """,
        components=f"deck: {{cards: [{{good: yes, count: {wanted}}}, {{good: no, count: {others}}}]}}",
    )
    game, runs = load_game("demo", Report()), 500
    formula = 1 - Draw("deck", wanted + others, wanted).chance(draws, least)
    assert simulate(game, Report(), SimulationRequest())[0].failure.share == formula
    [sampled] = simulate(game, Report(), SimulationRequest(runs=runs, effort=Effort(0, 0, 0)))
    assert sampled.failure.runs == runs
    assert runs * abs(sampled.failure.share - formula) <= 1 + 4.5 * math.sqrt(runs * formula * (1 - formula))


if __name__ == "__main__":
    outcomes = Counter()
    words = {True: "exact", False: "partly sampled", None: "too large for brute force"}
    with tempfile.TemporaryDirectory() as temporary:
        for number, name in product(range(int(sys.argv[1]), int(sys.argv[2]) + 1), KINDS):
            try:
                outcomes[name, words[compare(name, number, Path(temporary), 20_000)]] += 1
            except Exception as error:
                outcomes[name, "wrong"] += 1
                print(f"{name}, seed {number}: {error!r}"[:300], flush=True)
    for (name, outcome), setups in sorted(outcomes.items()):
        print(f"{name}: {setups} {outcome}")
