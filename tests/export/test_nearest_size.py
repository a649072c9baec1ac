"""`--nearest-size`."""

import io

import pytest
from PIL import Image
from pytest import approx

from tests.export.games import (
    BLUE,
    RED,
    cards,
    code,
    contents,
    export,
    picture,
    write_game,
    write_layout,
)
from tests.export.test_shops import inked


def nearest(project, *options, status=0):
    outcome = export(project, "mpc", "--nearest-size", *options, status=status)
    outcome.resized = {one["component"]: one for one in outcome.json["games"][0]["resized"]}
    return outcome


@pytest.mark.parametrize(("own", "shops"), [("japanese", "bridge"), ("86x59mm", "3.5x2.25in")])
def test_it_writes_what_the_shops_size_would_box_and_all(project, own, shops):
    def write(size):
        deck = [{"title": "Frog", "cost": 2, "text": "An old pond, and the sound of water. " * 3}]
        parts = {"size": size, "front": "classic", "back": "plain", "cards": deck}
        write_game(project, deck=parts, box={"box": {"holds": ["deck"]}, "front": "green"})

    write(shops)
    expected = contents(export(project, "mpc").folder)
    write(own)
    outcome = nearest(project)
    assert contents(outcome.folder) == expected
    assert list(outcome.resized) == ["deck", "box"]
    assert [sorted(outcome.resized["deck"][key]) for key in ("old_mm", "new_mm")] == [[59, 86], [57.15, 88.9]]
    assert {one["severity"] for one in outcome.json["diagnostics"]} == {"note"}
    assert list(nearest(project, "--only", "box").resized) == ["deck", "box"]
    assert list(nearest(project, "--only", "deck").resized) == ["deck"]


def test_a_far_size_a_fitting_one_tiles_and_unchosen_decks_are_kept(project):
    write_game(
        project,
        far={"size": "20x30mm", "back": "green", "cards": cards(1)},
        fits={"size": "70x120mm", "back": "green", "cards": cards(1)},
        tiles={"shape": "square", "size": "40x60mm", "cards": cards(1)},
        other={"size": "euro", "cards": cards(1)},
    )
    outcome = nearest(project, "--only", "far,fits,tiles")
    assert outcome.resized == {}
    assert "too far off" in outcome.found("shop-size")[0]["hint"]
    assert (outcome.folder / "far/cut.svg").is_file()


def write_line(project, size, **style):
    """A line that fits 59 mm at 20pt, and not 57.15 mm."""
    write_game(project, deck={"size": size, "front": "line", "back": "green", "cards": cards(1)})
    line = {"text": "M" * 3, "inset": "19.5mm", "lines": 1, "size": "20pt", **style}
    write_layout(project, "line", line)


def test_text_that_shrinks_is_named(project):
    write_line(project, "japanese", min_size="8pt")
    outcome = nearest(project)
    [shrunk] = outcome.resized["deck"]["shrunk"]
    assert (shrunk["card"], shrunk["side"], shrunk["old_size"]) == ("c0", "front", 20)
    assert 17 < shrunk["new_size"] < 20
    assert f"from 20pt to {shrunk['new_size']:g}pt" in outcome.found("shop-size")[0]["message"]


def test_only_an_overflow_at_the_shops_size_stops_it(project):
    write_line(project, "japanese", min_size="20pt")
    export(project, "mpc")
    [found] = nearest(project, status=1).found("overflow")
    assert found["hint"].startswith("--nearest-size made deck 57.15 × 88.9 mm")
    write_line(project, "61x88mm", min_size="20pt", inset="21.5mm")
    export(project, "mpc", status=1)
    assert "overflow" not in nearest(project).codes


@pytest.mark.parametrize(
    ("place", "fault"),
    [
        ({"height": "86mm"}, "stops 2.9 mm short of the bottom edge"),
        ({"x": "50mm", "width": "8mm"}, "runs 0.85 mm over the right edge"),
        ({"y": "33mm", "height": "20mm"}, "is 1.45 mm off centre"),
        ({"x": "{{ 15 * item }}mm", "repeat": 3, "width": "11mm"}, "is 1.15 mm from the right edge"),
        ({"y": "80mm", "height": "3mm"}, "is 5.9 mm from the bottom edge, where it was 3 mm"),
        ({"inset": "5mm"}, None),
        ({"x": "5mm", "y": "5mm", "width": "9mm", "height": "9mm"}, None),
        ({"height": "86mm", "ignore": ["shop-size"]}, None),
    ],
)
def test_an_element_that_does_not_follow_the_size_is_pointed_out(project, place, fault):
    write_game(project, deck={"size": "japanese", "front": "fixed", "back": "green", "cards": cards(2)})
    write_layout(project, "fixed", {"shape": "rect", "fill": code(RED), **place})
    _, *warnings = nearest(project).found("shop-size")
    assert [(fault in one["message"], one["file"]) for one in warnings] == [
        (True, "cards/demo/layouts/fixed.yaml")
    ] * bool(fault)


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_a_finished_card_keeps_its_bleed_outside_the_cut_and_warns_of_cropping(project, kind):
    art = Image.new("RGB", (772, 1091), BLUE)  # 59 × 86 mm, with an eighth of an inch of bleed
    art.paste(RED, (38, 38, 735, 1054))
    art.save(buffer := io.BytesIO(), kind, resolution=300, quality=100, subsampling=0)
    project.write(f"cards/demo/art.{kind}", buffer.getvalue())
    deck = "art.pdf" if kind == "pdf" else [{"id": "a", "picture": "art.png"}]
    write_game(project, deck={"size": "japanese", "front": "picture", "back": "green", "cards": deck})
    assert "cropped" not in export(project, "mpc").codes
    outcome = nearest(project)
    assert outcome.found("cropped")[0]["hint"].startswith("--nearest-size")
    [file] = outcome.folder.glob("deck/*-front.png")
    _, top, _, bottom = inked(picture(file), RED)
    assert (top, bottom) == approx((36, 1086), abs=2)


def test_an_edition_and_a_lone_file_are_resized(project):
    project.write(
        "g/game.yaml",
        """
        components:
          deck: {size: euro, back: plain, cards: [{name: A, set: one}, {name: B, set: two}]}
          box: {box: {holds: [deck]}}
        editions: {one: {where: set == "one"}, two: {where: set == "two"}}
        """,
    )
    project.write("lone.csv", "name\nA\n")
    options = "--to", "mpc", "--nearest-size", "--json"
    [game] = project.run("export", "g", "--edition", "two", *options).json["games"]
    assert [one["new_mm"] for one in game["resized"]] == [[57.15, 88.9], [58.65, 90.4]]
    assert picture(project.folder / "out/g/mpc-two/deck/B-front.png").size == (747, 1122)
    assert project.run("export", "lone.csv", "--size", "euro", *options).json["games"][0]["resized"]
