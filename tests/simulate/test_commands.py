import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image, ImageChops

from pnpgen.core.workers import cores

SETUP = """
options: {cards_each: 2, quick: false}
steps:
  - shuffle: deck
  - deal: {from: deck, to: hand, count: cards_each}
measures: {cost: "total(hand[0], 'cost')"}
hazards:
  starry: {that: "count(hand[0], suit='star')"}
"""


@pytest.fixture
def demo(write_game, project):
    write_game(SETUP, players="2-3")
    return project


def test_the_table_gives_verdicts_measures_and_histograms(demo):
    run = demo.run("simulate", "demo")
    rows = [" ".join(line.split()) for line in run.out.splitlines()]
    assert run.status == 0
    assert "usual 2-3 hazard never fails (proved)" in rows
    assert "cost 2-3 4 exact 2 ▄█▂ ▄▃ 7" in rows
    assert "starry 2-3 33.3% exact 1/3" in rows


def test_json_has_the_fixed_keys(demo):
    [result] = demo.run("simulate", "demo", "--players", 3, "--set", "cards_each=1", "--json").json["results"]
    cost = result.pop("measures")["cost"]
    assert result == {
        "setup": "usual",
        "players": 3,
        "verdict": "hazard",
        "exact": True,
        "proved": True,
        "runs": 0,
        "failure_rate": 0,
        "failure_fraction": "0/1",
    }
    assert [cost[key] for key in ("mean", "ci_low", "ci_high", "min", "max")] == [2, 2, 2, 1, 5]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--setup usal", 'did you mean "usual"?'),
        ("--players 5", "usual is for 2-3 players"),
        ("--players many", "not a number of players"),
        ("--set card_each=1", 'did you mean "cards_each"?'),
        ("--set cards_each=few", "should be a number"),
        ("--set quick=perhaps", "should be true or false"),
        ("--set quick", "gives no value"),
        ("--set cards_each=1 --set cards_each=2", "--sweep cards_each=1,2"),
        ("--line 3", "add --replay"),
        ("--replay --line 3", "no deal was found"),
    ],
)
def test_a_wrong_request_is_a_usage_error(demo, arguments, said):
    run = demo.run("simulate", "demo", *arguments.split())
    assert run.status == 2
    assert said in run.err


def test_a_game_without_setups_is_told_so(project):
    project.write("deck.csv", "name\nA\n")
    assert project.run("simulate", "deck.csv", "--json").codes == ["no-setups"]


def test_faults_of_layout_translation_and_count_stop_neither_command(project):
    project.write(
        "demo/game.yaml",
        """
        languages: [en, zh]
        components:
          deck: {front: nowhere, cards: [{name: {en: Sun}, cost: 1}, {name: Moon, cost: 2}]}
        rules: [{of: deck, count: 9}]
        setups: {usual: {players: 2, steps: [deal: {from: deck, to: hand}]}}
        """,
    )
    assert set(project.run("check", "demo", "--json").codes) == {"unknown-layout", "translation", "count"}
    assert project.run("simulate", "demo").status == 0
    assert project.run("odds", "demo", "--where", "cost=1").status == 0


def test_an_impossible_setup_stops_a_build(write_game, project):
    write_game("steps: [deal: {from: deck, to: hand, count: 4}]")
    run = project.run("build", "demo", "--json")
    assert (run.status, run.codes) == (1, ["setup-impossible"])
    assert not (project.folder / "out").exists()


def test_a_replay_shows_the_hazard_asked_for(demo):
    line = demo.run("simulate", "demo", "--json").found("setup-hazard")[0]["line"]
    run = demo.run("simulate", "demo", "--replay", "--line", line)
    assert "star" in next(replayed for replayed in run.out.splitlines() if replayed.endswith("to hand[0]"))
    assert "starry: true" in run.out


def test_a_seed_picks_the_deal_that_is_replayed(demo):
    def replayed(seed):
        return demo.run("simulate", "demo", "--replay", "--seed", seed, "--json").json["replay"]["steps"]

    assert replayed(1) == replayed(1) != replayed(2)


def test_the_picture_shows_real_faces_turned_as_laid_with_their_tokens(write_game, project):
    for name, colour in {"red": "#ff0000", "blue": "#0000ff", "green": "#00ff00"}.items():
        shape = f"{{shape: outline, fill: '{colour}'}}"
        project.write(f"layouts/{name}.yaml", f"elements: [{shape}]")
    write_game(
        """
        steps:
          - {repeat: 2, steps: [lay: {from: tiles, to: board, match: gates}]}
          - move: {from: coins, to: on(top(board))}
        """,
        components="""
        tiles:
          cards:
            - {gates: {right: a}, front_layout: red}
            - {gates: {top: a}, front_layout: blue}
        coins: {shape: round, front: green, cards: [{id: coin}]}
        """,
    )
    run = project.run("simulate", "demo", "--replay", "--json")
    assert (run.codes, run.json["replay"]["picture"]) == ([], "out/demo/demo-replay.png")
    with Image.open(project.folder / "out/demo/demo-replay.png") as picture:
        bands = [band.point(lambda level: 255 * (level > 250)) for band in picture.split()]
    pure = [ImageChops.subtract(bands[n], ImageChops.lighter(bands[n - 1], bands[n - 2])) for n in range(3)]
    red, green, blue = (band.getbbox() for band in pure)
    assert (red[2] - red[0]) / (red[3] - red[1]) == pytest.approx(63.5 / 88.9, abs=0.02)
    assert (blue[2] - blue[0]) / (blue[3] - blue[1]) == pytest.approx(88.9 / 63.5, abs=0.03)
    assert blue[0] == pytest.approx(red[2], abs=5)
    assert red[0] < green[0] < green[2] < red[2]


def odds(project, *arguments):
    run = project.run("odds", "demo", *arguments, "--json")
    return [row["fraction"] for row in run.json["odds"]]


@pytest.mark.parametrize(
    ("arguments", "fractions"),
    [
        (["--where", "suit=sun"], ["1/2", "4/5", "19/20", "1/1", "1/1", "1/1"]),
        (["--where", "suit=moon,star", "--draws", "2-3", "--at-least", 2], ["1/5", "1/2"]),
        (["--where", "cost >= 2", "--draws", 2, "--at-most", 0], ["1/5"]),
        (["--where", "cost == 2", "--draws", 2, "--at-least", 1, "--at-most", 1], ["8/15"]),
        (["--where", "suit=star", "--among", "cost > 1", "--draws", 1], ["1/3"]),
        (["--of", "coins", "--where", "id=coin", "--draws", 4, "--at-least", 4], ["1/1"]),
    ],
)
def test_odds_are_exact(demo, arguments, fractions):
    assert odds(demo, *arguments) == fractions


def test_odds_of_a_lone_card_file_are_a_table(project):
    project.write("deck.csv", "name,class,count\nLance,weapon,2\nShield,armour,8\n")
    out = " ".join(project.run("odds", "deck.csv", "--where", "class=weapon", "--draws", 3).out.split())
    assert "2 of 10 cards match" in out
    assert "3 53.3% 8/15" in out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--where suit=mon", 'did you mean "moon"?'),
        ("--where siut=sun --of deck", 'did you mean "suit"?'),
        ("--where siut=sun", 'did you mean "suit"?'),
        ("--where suit=sun --of dekc", 'did you mean "deck"?'),
        ("--where id=sun", "add --of and one of deck, coins"),
        ("--where suit=sun --draws 7", "cannot be drawn from 6 cards"),
        ("--where suit=sun --draws 3-1", "not a number of cards"),
        ("--where suit=sun --at-least 2 --at-most 1", "no number is"),
    ],
)
def test_a_wrong_question_about_odds_is_a_usage_error(demo, arguments, said):
    run = demo.run("odds", "demo", *arguments.split())
    assert run.status == 2
    assert said in run.err


def running(group):
    """How many processes of a group have not ended."""
    listed = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat="], capture_output=True, encoding="utf-8", check=True
    )
    rows = map(str.split, listed.stdout.splitlines())
    return sum(int(pgid) == group and not state.startswith("Z") for pgid, state in rows)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
    return condition()


@pytest.mark.skipif(
    cores() < 2 or os.name != "posix" or not shutil.which("ps"), reason="needs two cores and ps"
)
def test_the_workers_of_a_long_run_end_when_it_is_terminated(project):
    # The workers start only after the search for an exact answer, which would take several seconds.
    no_search = "import pnpgen.simulate as s; s.THOROUGH = s.THOROUGH._replace(searching=0)"
    program = [sys.executable, "-c", f"{no_search}; from pnpgen.__main__ import main; main()"]
    command = [*program, "simulate", "archetype3", "--players=2", "--runs=100000000"]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as parent:
        try:
            assert wait_until(
                lambda: running(parent.pid) >= 4
            )  # itself, the resource tracker and two workers
            parent.terminate()
            assert wait_until(lambda: running(parent.pid) == 0)
        finally:
            if running(parent.pid):
                os.killpg(parent.pid, signal.SIGKILL)
