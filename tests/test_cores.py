"""Cards and setups are shared among the cores, and nothing that comes of it depends on how many."""

import multiprocessing
import os
import pickle
import random
import signal
import sys
import time
from dataclasses import fields, replace
from pathlib import Path

import pytest
from PIL import Image

from pnpgen import pipeline
from pnpgen.compose.composer import Composer
from pnpgen.core import limits, workers
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.graphics.frames import BLACK, Frame, Mask, Origin, Shape
from pnpgen.graphics.geometry import Box, rectangle, translation
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Page
from pnpgen.load import load_game
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.painter import Painter
from pnpgen.pipeline import fresh
from tests.sharing import share_with_workers

EXAMPLE = Path(__file__).parents[1] / "docs" / "example"
FORKS = [False, True] if sys.platform == "linux" else [False]
# The test runner has a thread of its own, which no worker uses.
pytestmark = pytest.mark.filterwarnings("ignore:.*is multi-threaded:DeprecationWarning")


needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="the worker is a fork")


@pytest.fixture
def done_here(monkeypatch):
    """Small games are shared out too. Lists the jobs that this process does."""
    return share_with_workers(monkeypatch)


def check(game, cores):
    pipeline.check(pipeline.Request(game, cores=cores), report := Report())
    return list(report)


def build(game, cores, **settings):
    report = Report()
    request = pipeline.Request(game, settings, draft=True, cores=cores)
    built = pipeline.build(request, Path(f"out{cores}"), report)
    return [file.read_bytes() for file in built.all_files], list(report)


def write_deck(project):
    rng = random.Random(3)
    words = ["Draw", "**two**", "cards", "抽一张牌。", "*then*", "discard"]
    for name, colour in enumerate(["red", "navy", "gold"]):
        Image.new("RGB", (60 + 600 * name, 400), colour).save(project.write(f"deck/{name}.png", b""))
    texts = [" ".join(rng.choices(words, k=rng.choice([2, 9, 9, 20, 300]))) for _ in range(60)]
    rows = [f"Card {n},{'AB'[n % 2]},{text},{n % 3}.png" for n, text in enumerate(texts)]
    project.write("deck/cards.csv", "\n".join(["name,type,text,art", *rows]))
    project.write("deck/game.yaml", "components: {cards: {cards: cards.csv, front: classic, back: plain}}")


@pytest.mark.parametrize("fork", FORKS)
def test_the_pdf_and_the_problems_are_the_same_on_any_number_of_cores(project, monkeypatch, done_here, fork):
    monkeypatch.setattr(workers, "can_fork", lambda: fork)
    write_deck(project)
    alone = build("deck", 1)
    assert len(done_here) == 15 and {"overflow", "low-resolution"} <= {one.code for one in alone[1]}
    done_here.clear()
    assert build("deck", 3) == alone
    assert len(done_here) == 1


@pytest.mark.parametrize("settings", [{}, {"low_ink": True}, {"stamp": True}, {"sides": "single"}])
def test_a_whole_box_is_the_same_on_two_cores(project, monkeypatch, done_here, settings):
    monkeypatch.setattr(workers, "can_fork", lambda: FORKS[-1])
    fronts, impose = [], pipeline.paper.impose
    alone = build(EXAMPLE, 1, **settings)
    monkeypatch.setattr(
        pipeline.paper, "impose", lambda *a, **k: fronts.extend(p.front for p in a[1]) or impose(*a, **k)
    )
    assert build(EXAMPLE, 2, **settings) == alone
    assert fronts and all(any(marks_of(front.frame)) for front in fronts)


@pytest.mark.parametrize("game", ["archetype3", "dark-forest"])
def test_a_game_and_its_faces_can_pass_between_processes(game):
    def sent(value):
        return pickle.loads(pickle.dumps(value))

    def faces(loaded):
        composer = Composer(loaded, "en")
        return [composer.compose(part.cards[0]).piece.front for part in loaded.components.values()]

    def drawn(faces):
        return render_pdf([Page(face.size, face.frame) for face in faces])

    loaded = load_game(game, Report())
    assert drawn(sent(faces(sent(loaded)))) == drawn(faces(loaded))


@pytest.fixture
def low_limit(monkeypatch):
    """Lower the limit on a game's expressions. Only a fork sees that."""
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    monkeypatch.setattr(limits, "EXPRESSION_WORK", 120_000)


@needs_fork
def test_the_limit_on_a_whole_games_expressions_stops_at_the_same_card(project, done_here, low_limit):
    project.write("deck/cards.csv", "name\n" + "\n".join(f"Card {n}" for n in range(300)))
    project.write("deck/game.yaml", "components: {cards: {cards: cards.csv, front: heavy}}")
    size = limits.EXPRESSION_WORK // 200
    project.write(
        "deck/layouts/heavy.yaml", f'elements: [{{text: "{{{{ ([card_number] * {size}) | length }}}}"}}]'
    )
    alone = build("deck", 1)
    assert any("the expressions make more than" in one.message for one in alone[1])
    assert build("deck", 3) == alone


def write_faulty_game(project):
    """Write a game with faults in its setups, its second language, an edition and its rulebook."""
    Image.new("RGB", (900, 900)).save(project.write("private/far.png", b""))
    rows = [f"c{n},{'ab'[n % 2]},Card {n},Karte {n}," for n in range(20)]
    rows.append(f"last,a,Last,{'Wort ' * 400},private/far.png")
    project.write("cards/g/deck.csv", "\n".join(["id,set,text.en,text.de,art", *rows]))
    project.write("cards/g/rules.md", "# Rules\n\n![](card:deck/last)\n\n![](card:deck/lost)\n")
    project.write(
        "cards/g/game.yaml",
        """languages: [en, de]
rulebook: rules.md
components: {deck: {cards: deck.csv}}
editions: {small: {where: {set: a}}}
setups:
  standard:
    players: 2
    steps: [{shuffle: deck}, {deal: {from: deck, to: hand, count: 6}}]
""",
    )


@pytest.mark.parametrize("fork", FORKS)
def test_a_check_finds_the_same_in_the_same_order_on_any_number_of_cores(
    project, monkeypatch, done_here, fork
):
    monkeypatch.setattr(workers, "can_fork", lambda: fork)
    write_faulty_game(project)
    alone = check("g", 1)
    assert {"setup-impossible", "overflow", "outside-file", "unknown-card"} <= {one.code for one in alone}
    done_here.clear()
    assert check("g", 3) == alone
    assert len(done_here) == 1


@needs_fork
def test_no_file_counts_as_used_that_lies_past_a_limit(project, monkeypatch, low_limit):
    share_with_workers(monkeypatch, last_here=74)  # the worker composes just the last card
    Image.new("RGB", (900, 900)).save(project.write("private/far.png", b""))
    rows = [*(f"Card {n},{limits.EXPRESSION_WORK // 200}," for n in range(300)), "Last,1,private/far.png"]
    project.write("cards/g/cards.csv", "\n".join(["name,size,art", *rows]))
    project.write("cards/g/game.yaml", "components: {cards: {cards: cards.csv, front: heavy}}")
    layout = (
        """elements: [{text: "{{ ([card_number] * size) | length }}", inset: 5mm}, {image: "{{ art }}"}]"""
    )
    project.write("cards/g/layouts/heavy.yaml", layout)
    alone = check("g", 1)
    assert {one.code for one in alone} == {"limit"}
    assert check("g", 2) == alone


def in_workers(monkeypatch, action):
    """Have forked workers do this in place of each job."""
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    monkeypatch.setattr(fresh._JobRunner, "do_in_worker", lambda *_: action())


@needs_fork
@pytest.mark.parametrize("action", [lambda: 1 / 0, lambda: lambda: "cannot be sent"])
def test_what_fails_only_in_a_worker_is_done_again(project, monkeypatch, done_here, action):
    write_faulty_game(project)
    in_workers(monkeypatch, action)
    assert check("g", 2) == check("g", 1)


@needs_fork
def test_a_killed_worker_is_an_error_and_nothing_is_written(project, monkeypatch, done_here):
    write_deck(project)
    in_workers(monkeypatch, lambda: os.kill(os.getpid(), signal.SIGKILL))
    with pytest.raises(Problem, match="stopped from outside"):
        build("deck", 2)
    assert not Path("out2").exists()


def test_an_interrupt_ends_a_busy_worker():
    def interrupt(job):
        assert len(multiprocessing.active_children()) == 1
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        workers.WorkerPool(2, "testing").share([3600, 3600], interrupt, time.sleep, lambda _: None)
    assert not multiprocessing.active_children()


@needs_fork
def test_processes_that_share_jobs_share_the_cores_too(monkeypatch, done_here):
    monkeypatch.setattr(workers, "can_fork", lambda: True)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8))
    here, begun = [], []
    pool = workers.WorkerPool(3, "testing")
    theirs = pool.share(
        "abc", lambda _: here.append(workers.cores()), lambda _: workers.cores(), begun.append
    )
    assert (here, theirs, begun, workers.cores()) == ([6], [1, 1], [3], 8)


def test_a_rulebook_composes_no_card_again(project, monkeypatch):
    write_faulty_game(project)
    examined = pipeline.examine(pipeline.Request("g"), Report())
    monkeypatch.setattr(Composer, "compose", lambda *_: pytest.fail("it composed one"))
    book = pipeline.rulebook_of(examined, Report())
    assert any(mark for mark in marks_of(book.pages[0].frame))


def test_a_small_deck_starts_no_process(project, monkeypatch):
    monkeypatch.setattr(workers, "_starting_processes", lambda: pytest.fail("it started one"))
    write_deck(project)
    assert build("deck", 8)[0][0].startswith(b"%PDF")


@pytest.mark.parametrize("name", [field.name for field in fields(Frame)])
def test_no_part_of_a_frame_is_lost_between_processes_or_in_painting(name):
    box = Box(0, 0, 9, 9)
    shape = Shape(rectangle(box), BLACK)
    values = {
        "items": (shape, shape),
        "transform": translation(1, 2),
        "clip": rectangle(box),
        "opacity": 0.5,
        "origin": Origin("text"),
        "mask": Mask(Frame((shape,)), box),
    }
    plain = Frame((shape,))
    other = replace(plain, **{name: values[name]})
    assert repr(pickle.loads(pickle.dumps(other))) == repr(other)
    assert (Painter().paint(plain) == Painter().paint(other)) == (name == "origin")
