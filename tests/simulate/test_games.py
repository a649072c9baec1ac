"""The bundled games against figures that were worked out independently, whole and with broken decks."""

import math
from fractions import Fraction
from pathlib import Path

import pytest

from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.resources import BUNDLED
from pnpgen.simulate import SimulationRequest, check_setups, simulate
from pnpgen.simulate.replay import replay
from pnpgen.simulate.request import Effort

BRIEF = Effort(searching=120_000, sampling=30_000, runs=20)
RUNS = 2_500


def bundled(name):
    return load_game(BUNDLED / "cards" / name, Report())


def keep(game, component, most, wanted=lambda card: True):
    """Take cards out of the box until only `most` of those wanted are left."""
    for card in filter(wanted, game.components[component].cards):
        card.count = min(card.count, most)
        most -= card.count
    return game


def failures(game):
    """For each setup and player count that fails: the verdict, and the text of the step."""
    results = simulate(game, Report(), SimulationRequest(effort=BRIEF))
    assert results
    return {
        (result.setup, result.players): (result.verdict, step_at(result.failures[0].at))
        for result in results
        if result.failures
    }


def step_at(at):
    return Path(at.file).read_text(encoding="utf-8").splitlines()[at.line - 1].strip("- ")


def opening(**settings):
    request = SimulationRequest(players=[3], settings=settings, runs=RUNS, effort=Effort(0, 0, 0))
    [result] = simulate(bundled("archetype3"), Report(), request)
    assert result.verdict == "hazard"
    return result.measures


def near(rate):
    return pytest.approx(rate, abs=0.002 + 3 * math.sqrt(rate * (1 - rate) / RUNS))


def test_archetype3_opens_as_the_reference_figures_say():
    measures = opening()
    revealed = measures["events_revealed"].as_json()
    assert revealed["mean"] == pytest.approx(143869 / 21840, abs=0.18)
    assert revealed["min"] == 3
    assert revealed["max"] <= 18
    assert measures["lost_in_setup"].mean == near(0.039)
    assert measures["start_fallen"].mean == near(0.384)
    assert measures["archetypes_in_a_row"].mean == near(0.159)
    assert measures["archetype_unreachable"].mean <= measures["map_split"].mean < 0.1

    # The deals are the same ones, so the difference that the ruling makes shows clearly.
    ruled = opening(fall_replaces_anomaly="false")["lost_in_setup"].mean
    assert ruled == near(0.032)
    assert 0.002 < measures["lost_in_setup"].mean - ruled < 0.013


def test_archetype3_reveals_exactly_143869_events_in_21840_games(project):
    """The game's own steps, without the map and the tokens, which have no bearing on it."""
    file = project.copy_game("archetype3") / "game.yaml"
    text = file.read_text(encoding="utf-8")
    file.write_text(
        text[: text.index("      # The opening map")]
        + """
      - repeat_until: "count(found) >= 1 and distinct(shown, 'era') >= 3"
        steps:
          - move: {from: event_deck, to: shown, count: 1}
          - repeat_until: "count(top(event_deck, 1), type='archetype') == 0"
            steps: [move: {from: event_deck, to: found, count: 1}]
    measures: {events_revealed: count(shown)}
""",
        encoding="utf-8",
    )
    [result] = project.run("simulate", "archetype3", "--players", 2, "--json").json["results"]
    revealed = result["measures"]["events_revealed"]
    assert (revealed["mean_fraction"], revealed["min"], revealed["max"]) == ("143869/21840", 3, 18)


def test_archetype3_places_the_location_token_once_all_archetypes_are_out():
    game, placed = bundled("archetype3"), 0
    for seed in range(60):
        events = [shown for _, shown in replay(game, SimulationRequest(seed=seed), Report()).maps["map"]]
        sites = [event for event in events if "location_token" in [token.component for token in event.on]]
        assert [site.card.fields["era"] for site in sites] == [3] * (sum(len(e.under) for e in events) == 3)
        placed += len(sites)
    assert placed


def test_a_check_of_archetype3_gives_a_few_notes():
    report = Report()
    assert [result.verdict for result in check_setups(bundled("archetype3"), report)] == ["hazard"] * 3
    assert {(found.severity, found.code) for found in report} == {
        ("note", "setup-hazard"),
        ("note", "setup-sampled"),
    }
    assert len(list(report)) <= 5


def test_the_hands_of_archetype3_are_checked_exactly_though_its_map_is_sampled(project):
    file = project.copy_game("archetype3") / "game.yaml"
    rare = "count(hand[0], type='person') == 6 and count(hand[0], mark='right') == 1"
    added = f"""
      - require: {{that: "not ({rare})"}}
    measures:
      people: "count(hand[0], type='person')"
"""
    file.write_text(file.read_text(encoding="utf-8").replace("\n    measures:\n", added), encoding="utf-8")
    report = Report()
    results = check_setups(load_game(file, report), report)
    [error] = report.errors
    assert error.code == "setup-can-fail"
    assert "1 in 5,435" in error.message
    for result in results:
        assert result.failure.share == Fraction(6 * math.comb(12, 5), math.comb(54, 6))
        assert (result.proved, result.measures["people"].runs) == (False, 0)
        assert result.measures["events_revealed"].runs
    replayed = replay(load_game(file, Report()), SimulationRequest(players=[2]), Report(), line=error.line)
    assert replayed.failure.at.line == error.line
    assert [shown.card.fields["type"] for shown in replayed.piles["hand[0]"]] == ["person"] * 6


def test_dark_forest_is_proved_sound_by_a_plain_check():
    report = Report()
    results = check_setups(bundled("dark-forest"), report)
    [note] = report
    assert (note.severity, note.code) == ("note", "setup-proved")
    assert "standard with 6 or 8 players; deathmatch with 2-8 players" in note.message
    assert [(result.verdict, result.exact) for result in results] == [("sound", True)] * 29
    dealt = {
        (result.setup, result.players): result.measures["action_cards_dealt"].shares for result in results
    }
    for case, cards in {("standard", 6): 20, ("standard", 8): 26, ("deathmatch", 8): 33}.items():
        assert dealt[case] == {cards: 1}
    assert (dealt["wasteland", 27], dealt["competitive", 8]) == ({54: 1}, {25: 1})
    assert dealt["deathmatch", 7] == {28: Fraction(3, 8), 29: Fraction(3, 8), 30: Fraction(2, 8)}


def test_six_players_fail_in_13_games_of_28_without_the_trim(project):
    run = project.run(
        "simulate", "dark-forest", "--setup", "standard", "--set", "trim_civilisations=false", "--json"
    )
    assert [result["failure_fraction"] for result in run.json["results"]] == ["13/28", "0/1"]
    assert (run.status, run.codes) == (1, ["setup-can-fail"])


@pytest.mark.parametrize(("cards", "share"), [(31, Fraction(1, 4)), (32, 0)])
def test_seven_in_a_deathmatch_need_32_action_cards(cards, share):
    game = keep(bundled("dark-forest"), "actions", cards)
    [result] = simulate(game, Report(), SimulationRequest("deathmatch", [7]))
    assert (result.exact, result.failure.share) == (True, share)


def at_every_count(step):
    return {("standard", players): ("impossible", step) for players in (2, 3, 4)}


def test_an_era_with_five_events():
    game = keep(bundled("archetype3"), "events", 5, lambda card: card.fields["era"] == 2)
    assert failures(game) == at_every_count(
        'move: {from: "by_era[age]", to: event_deck, count: terms.events_per_era}'
    )


def test_no_archetypes():
    game = bundled("archetype3")
    known = game.components["known"]
    known.cards = [card for card in known.cards if card.fields["type"] != "archetype"]
    step = "move: {from: known, to: event_deck, where: {type: archetype}, count: 3}"
    assert failures(game) == at_every_count(step)


def test_23_ordinary_known_cards():
    game = bundled("archetype3")
    ordinary = [
        card for card in game.components["known"].cards if card.fields["type"] not in ("archetype", "danger")
    ]
    for card in ordinary[:31]:
        game.components["known"].cards.remove(card)
    assert failures(game) == {
        ("standard", 4): ("impossible", "deal: {from: known, to: hand, count: terms.starting_hand}")
    }


def test_26_coordinates():
    game = keep(bundled("dark-forest"), "coordinates", 26)
    assert failures(game) == {("wasteland", 27): ("impossible", "deal: {from: coordinates, to: coordinate}")}


def test_a_single_progress_4_civilisation():
    game = bundled("dark-forest")
    next(card for card in game.components["civilisations"].cards if card.fields["progress"] == 4).fields[
        "progress"
    ] = 3
    found = failures(game)
    assert "where: {progress: 4}" in found.pop(("competitive", 8))[1]
    assert found == {("standard", players): ("impossible", "require:") for players in (6, 8)}


def test_55_action_cards():
    game = keep(bundled("dark-forest"), "actions", 55)
    report = Report()
    assert [(r.setup, r.players) for r in check_setups(game, report) if r.failures] == [("wasteland", 27)]
    assert "the first player must be able to draw 2" in report.errors[0].message
