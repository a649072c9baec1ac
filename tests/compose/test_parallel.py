"""A large deck is composed on several cores, and nothing that comes of it depends on how many."""

import pickle
import random
from dataclasses import fields, replace
from pathlib import Path

import pytest
from PIL import Image

from pnpgen import pipeline
from pnpgen.compose import parallel
from pnpgen.compose.composer import Composer
from pnpgen.core import limits, workers
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.frames import BLACK, Frame, Mask, Origin, Shape
from pnpgen.graphics.geometry import Box, rectangle, translation
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Page
from pnpgen.load import load_game
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.painter import Painter

EXAMPLE = Path(__file__).parents[2] / "docs" / "example"
FORKS = [False, True] if workers.can_fork() else [False]


@pytest.fixture
def composed_here(monkeypatch):
    """Small decks are shared out too. Lists the cards that this process composes."""
    monkeypatch.setattr(parallel, "_CARDS_TO_A_WORKER", 10)
    monkeypatch.setattr(parallel, "_BATCH", 7)
    cards, compose = [], Composer.compose
    monkeypatch.setattr(Composer, "compose", lambda self, card: cards.append(card) or compose(self, card))
    return cards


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
def test_the_pdf_and_the_problems_are_the_same_on_any_number_of_cores(
    project, monkeypatch, composed_here, fork
):
    monkeypatch.setattr(workers, "can_fork", lambda: fork)
    write_deck(project)
    alone = build("deck", 1)
    assert len(composed_here) == 60 and {"overflow", "low-resolution"} <= {one.code for one in alone[1]}
    composed_here.clear()
    assert build("deck", 3) == alone
    assert 0 < len(composed_here) < 60


@pytest.mark.parametrize("settings", [{}, {"low_ink": True}, {"stamp": True}, {"sides": "single"}])
def test_a_whole_box_is_the_same_on_two_cores(project, monkeypatch, composed_here, settings):
    monkeypatch.setattr(parallel, "_CARDS_TO_A_WORKER", 1)
    monkeypatch.setattr(parallel, "_BATCH", 2)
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


def test_the_limit_on_a_whole_games_expressions_stops_at_the_same_card(project, composed_here):
    project.write("deck/cards.csv", "name\n" + "\n".join(f"Card {n}" for n in range(300)))
    project.write("deck/game.yaml", "components: {cards: {cards: cards.csv, front: heavy}}")
    size = limits.EXPRESSION_WORK // 200
    project.write("deck/layouts/heavy.yaml", f'elements: [{{text: "{{{{ ([name] * {size}) | length }}}}"}}]')
    alone = build("deck", 1)
    assert "limit" in [one.code for one in alone[1]]
    assert build("deck", 3) == alone


def test_a_small_deck_starts_no_process(project, monkeypatch):
    monkeypatch.setattr(workers.WorkerPool, "_start", lambda *arguments: pytest.fail("it started one"))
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
