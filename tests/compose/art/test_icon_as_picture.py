"""An emoji or an icon in place of a picture, and a card's own framing of its picture."""

import io

import pytest
from PIL import Image

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.load import load_game
from pnpgen.model.lone_options import LoneOptions
from tests.faces import STAR, Printed, check, compose, print_card

RED, BLUE = (255, 0, 0), (0, 0, 255)
IMAGE = 'elements: [{image: "{{ art }}", color: "#f00", x: 10mm, y: 10mm, width: 40mm, height: 40mm}]'
STATED = {"roles": {"art": "art"}}


def built_in(project, layout, card, **more):
    return print_card(project, f"extends: {layout}", {"name": "Fox", **card}, **more)


@pytest.mark.parametrize("art", ["🦊", "☀️", "🧙‍♀️", "👍🏽", "♞", "1️⃣", "block", ":block:"])
def test_an_image_takes_an_emoji_or_an_icon(project, art):
    project.write("g/icons/block.svg", STAR)
    card = print_card(project, IMAGE, {"art": art})
    left, top, right, bottom = card.box(RED)
    assert card.text == ""
    assert max(right - left, bottom - top) == pytest.approx(40, abs=1.5)
    assert (left + right) / 2 == pytest.approx(30, abs=1)


@pytest.mark.parametrize("art", ["fox", "狐", "🦊 fox", "🦊🦊🦊🦊", "—", "1"])
def test_other_words_are_still_a_missing_image(project, art):
    assert [one["code"] for one in check(project, IMAGE, [{"art": art}]).json["diagnostics"]] == [
        "missing-image"
    ]


@pytest.mark.parametrize("layout", ["classic", "party"])
@pytest.mark.parametrize("size", ["poker", "88x63mm", "35x35mm"])
def test_the_art_field_is_drawn_large_once_its_role_is_stated(project, layout, size):
    project.write("g/icons/block.svg", STAR.replace("<path", '<path fill="blue"'))
    assert "block" in built_in(project, layout, {"art": "block"}, size=size, expect=["column-role"]).text
    card = built_in(project, layout, {"art": "block"}, size=size, **STATED)
    left, _, right, _ = card.box(BLUE)
    assert "block" not in card.text
    assert right - left > (8 if size == "35x35mm" else 20)


@pytest.mark.parametrize("heading", ["art", "Emoji"])
def test_a_lone_file_needs_no_role(project, heading):
    project.write("deck.csv", f"name,{heading},art_zoom\nFox,🦊,150%\n")
    game = load_game("deck.csv", report := Report(), LoneOptions(layout="classic"))
    [piece] = Composer(game).pieces(report)
    assert Printed(piece.front).text == "Fox" and not list(report)


def test_an_icon_among_pictures_is_no_missing_picture(project):
    project.write("g/art/a.svg", STAR)
    compose(
        project, "extends: classic", [{"name": "A", "art": "a.svg"}, {"name": "B", "art": "🦊"}], **STATED
    )


@pytest.mark.parametrize("layout", ["classic", "party"])
def test_focus_and_zoom_frame_the_picture_and_are_not_printed(project, layout):
    picture = Image.new("RGB", (2400, 2400), "blue")
    picture.paste("red", (0, 0, 1200, 1200))
    picture.save(buffer := io.BytesIO(), "PNG")
    project.write("g/art/a.png", buffer.getvalue())
    framed = {"art": "a.png", "art_focus": "0% 0%", "art_zoom": "250%"}
    card = built_in(project, layout, framed, **STATED)
    assert card.text == "Fox" and card.box(RED) and not card.box(BLUE)
    as_before = built_in(project, layout, framed)
    assert "250%" in as_before.text and as_before.box(BLUE)


def test_framing_one_card_changes_no_other(project):
    project.write("g/art/a.svg", STAR)
    cards = [{"name": "A", "art": "a.svg"}, {"name": "B", "art": "a.svg"}]
    before = compose(project, "extends: classic", cards)
    after = compose(project, "extends: classic", [cards[0], cards[1] | {"art_zoom": "2"}], **STATED)
    assert [old.fingerprints == new.fingerprints for old, new in zip(before, after, strict=True)] == [
        True,
        False,
    ]
