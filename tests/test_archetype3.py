"""Archetype 3 can be played from print alone: its rulebook, and pieces that players can tell apart."""

import re
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

from pnpgen import pipeline
from pnpgen.advice.stats import deck_stats
from pnpgen.core.diagnostics import Report
from pnpgen.core.values import in_language
from pnpgen.graphics.frames import Text
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import MM
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise_pages
from pnpgen.simulate import SimulationRequest
from pnpgen.simulate.replay import replay

FOLDER = Path(__file__).parent.parent / "cards" / "archetype3"
pytestmark = pytest.mark.usefixtures("project")


@cache
def kit():
    return pipeline.examine(pipeline.Request(FOLDER, {"lang": "en"}), Report())


def game():
    return kit().game


def cards(component):
    return game().tables[component].cards


def fronts(component):
    return {piece.id: piece.front for piece in kit().pieces if piece.component == component}


def test_the_example_turn_is_legal_with_the_cards_as_they_are():
    known, events = (
        {name: card.fields for name, card in cards(component).items()} for component in ("known", "events")
    )
    laid = [events[spot["event"]] for spot in cards("example_maps")["after"].fields["laid"]]
    gets_anomaly, falls, solved, revealed = laid
    assert gets_anomaly["portals"]["right"] == falls["portals"]["left"]
    assert falls["portals"]["right"] == solved["portals"]["left"] == "ring"
    assert solved["portals"]["right"] == revealed["portals"]["top"] == "wave"
    assert {event["era"] for event in laid} == {1}
    assert [known[event["key"]]["type"] == "person" for event in laid] == [False, True, False, True]
    row = [known[name] for name in ("star-chart", "oracle-bones", "book-of-herbs")]
    assert solved["key"] == "oracle-bones"
    assert {card["type"] for card in row} == {"information"}
    assert [card["mark"] for card in row[1:]] == ["right", "right"]
    assert known["compass"]["type"] == "technology"


def test_each_archetype_on_the_map_has_a_marker():
    found = set()
    for seed in range(60):
        for _, event in replay(game(), SimulationRequest(seed=seed), Report()).maps["map"]:
            assert [token.component for token in event.on].count("archetype_markers") == len(event.under)
            found.add(len(event.under))
    assert found >= {0, 1, 2}


def test_a_fanned_hand_shows_the_era_of_each_key_card():
    faces = fronts("known")
    for event in cards("events").values():
        corner = [
            run.text.strip()
            for mark in marks_of(faces[event.fields["key"]].frame)
            if isinstance(mark[0], Text) and mark.visible().right < 15 * MM and mark.visible().y < 35 * MM
            for run in mark[0].runs
        ]
        assert str(event.fields["era"]) in corner, event.id


def without_red_and_green(colour):
    """Red and green made one, which is roughly what a red-green blind player is left with."""
    red, green, blue = colour
    return 0.3 * red + 0.7 * green, blue


@pytest.mark.parametrize(("component", "kinds"), [("anomaly_tokens", 3), ("scientist_tokens", 4)])
def test_pieces_differ_in_more_than_red_and_green(component, kinds):
    pages = [Page(face.size, face.frame) for face in fronts(component).values()]
    grounds = [image.convert("RGB").getpixel((2, 2)) for image in rasterise_pages(render_pdf(pages), 100)]
    assert len(grounds) == kinds
    for one, other in combinations(map(without_red_and_green, grounds), 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 50


def test_the_kit_takes_14_sheets_of_a4_after_its_contents():
    plan = pipeline.lay_out(kit(), pipeline.Request(FOLDER), Report())
    assert "on 15 sheets of A4 (1 for the contents)" in plan.summary


def test_an_archetype_in_the_hand_pays_for_no_effect():
    """A spent archetype returns to the hand, so a cost in hand cards must name a type, or ordinary cards."""
    costs = {
        name: cost[0]
        for name, card in cards("known").items()
        if (cost := re.search(r"消耗另?\d张[^，。]*手牌", in_language(card.fields["effect"], "zh")))
    }
    assert "weather-forecast" in costs
    assert [name for name, cost in costs.items() if not re.search("普通|类型", cost)] == ["field-nurse"]
    assert "与该牌同类型" in in_language(cards("known")["field-nurse"].fields["effect"], "zh")


@pytest.mark.parametrize(("lang", "words"), [("zh", "3或4位玩家"), ("en", "3 or 4 players")])
def test_the_danger_card_gives_our_ruling_on_two_players(lang, words):
    condition = in_language(cards("known")["danger"].fields["condition"], lang)
    assert words in condition
    assert "†" in condition


def test_the_counts_chart_nothing_that_only_places_a_drawing():
    charted = {part.id: [field.name for field in part.fields if field.telling] for part in deck_stats(game())}
    assert charted["example_maps"] == []
    assert charted["known"] == ["type", "timing", "mark"]


def test_the_example_of_a_fall_and_of_removing_one_fit_their_cards():
    known = {name: card.fields for name, card in cards("known").items()}
    assert known[cards("events")["night-at-troy"].fields["key"]]["type"] == "person"
    assert [known[name]["mark"] for name in ("radio", "sealed-letter")] == ["right", "between"]
    assert len({known[name]["type"] for name in ("guide", "radio", "sealed-letter")}) == 3
