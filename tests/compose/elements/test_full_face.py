"""Pictures that fill a face: their own bleed, bleed that is made for them, and what they would lose."""

import io

import pytest
from PIL import Image, ImageDraw

from pnpgen.compose.elements.picture_bleed import fitting_size
from tests.faces import check, picture, print_card, write_game

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
INSIDE_THE_BORDER = pytest.approx((1, 1, 62.5, 87.9), abs=0.25)
NOTE = ["picture-bleed"]


def png(image):
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def finished(size, bleed=0, radius=0):
    """Green, in a red border 1 mm wide, in blue bleed of so many pixels."""
    image = Image.new("RGB", size, BLUE)
    border = round((min(size) - 2 * bleed) / 63.5)
    for inset, colour in ((bleed, RED), (bleed + border, GREEN)):
        image.paste(colour, (inset, inset, size[0] - inset, size[1] - inset))
    if radius:
        alpha = Image.new("L", size)
        ImageDraw.Draw(alpha).rounded_rectangle((0, 0, size[0] - 1, size[1] - 1), radius, 255)
        image = Image.composite(image.convert("RGBA"), Image.new("RGBA", size), alpha)
    return image


def printed(project, image, keys="", expect=NOTE, size="poker"):
    project.write("g/a.png", png(image))
    return print_card(project, f"elements: [{{image: a.png, {keys}}}]", rim=4, size=size, expect=expect)


@pytest.mark.parametrize("keys", ["", "bleed: true", "bleed: true, fit: cover, picture_bleed: auto"])
@pytest.mark.parametrize(
    ("size", "bleed"), [((822, 1122), 36), ((1650, 2250), 75), ((1100, 1500), 50), ((798, 1098), 24)]
)
def test_a_pictures_own_bleed_lies_outside_the_cut(project, size, bleed, keys):
    card = printed(project, finished(size, bleed), keys)
    assert card.box(GREEN) == INSIDE_THE_BORDER
    assert card.at(-1.5, 40) == BLUE
    assert not keys or card.at(-3.1, -3.1) == BLUE


@pytest.mark.parametrize(
    "fit", ["", "fit: contain, picture_bleed: auto", "fit: stretch, picture_bleed: auto"]
)
@pytest.mark.parametrize(("size", "radius"), [((750, 1050), 0), ((745, 1040), 0), ((1500, 2100), 20)])
def test_bleed_is_made_from_the_edge_and_the_card_is_not_enlarged(project, size, radius, fit):
    card = printed(project, finished(size, radius=radius), f"bleed: true, {fit}")
    assert card.box(GREEN) == INSIDE_THE_BORDER
    for area in ((10, 10, 705, 46), (10, 10, 46, 959), (669, 10, 705, 959), (10, 923, 705, 959)):
        assert {colour for _, colour in card.image.crop(area).getcolors()} == {RED}


def test_a_background_under_text_is_not_enlarged_either(project):
    project.write("g/a.png", png(finished((750, 1050))))
    layout = "elements: [{image: a.png, bleed: true}, {text: Hi, inset: 9mm}]"
    card = print_card(project, layout, rim=4, size="poker", expect=NOTE)
    assert (card.box(GREEN), card.at(-3, 40)) == (INSIDE_THE_BORDER, RED)


def test_a_vector_card_is_mirrored(project):
    shapes = '<rect width="50" height="70" fill="red"/><rect x="5" y="5" width="40" height="60" fill="lime"/>'
    project.write("g/a.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 70">{shapes}</svg>')
    card = print_card(project, "elements: [{image: a.svg, bleed: true}]", rim=4, size="poker", expect=NOTE)
    assert card.box(GREEN) == pytest.approx((6.35, 6.35, 57.15, 82.55), abs=0.2)
    assert {colour for _, colour in card.image.crop((10, 10, 705, 90)).getcolors()} == {RED}


def test_the_guess_can_be_overruled(project):
    card = printed(project, finished((825, 1125), 37), "picture_bleed: 0, fit: stretch", expect=[])
    assert card.at(1, 40) == BLUE
    card = printed(project, finished((870, 1170), 60), "picture_bleed: 5.08mm", expect=[])
    assert card.box(GREEN) == INSIDE_THE_BORDER


@pytest.mark.parametrize(
    ("pixels", "keys", "edge"),
    [(900, "", RED), (1000, "", BLUE), (1000, "bleed: true", RED), (827, "bleed: true", BLUE)],
)
def test_only_its_pixels_tell_whether_a_square_has_bleed(project, pixels, keys, edge):
    assert printed(project, finished((pixels, pixels), pixels // 24), keys, size="square").at(0.5, 9) == edge


def test_rounded_corners_are_filled_and_other_transparency_is_kept(project):
    image = finished((750, 1050), radius=30)
    image.paste((0, 0, 0, 0), (300, 300, 450, 450))
    card = printed(project, image)
    assert [card.at(0.2, 0.2), card.at(63.3, 88.7), card.at(32, 32), card.at(-1, 9)] == [
        RED,
        RED,
        WHITE,
        WHITE,
    ]
    emblem = Image.new("RGBA", (750, 1050))
    emblem.paste(RED, (40, 40, 710, 1010))
    assert printed(project, emblem, "bleed: true").box(RED) == pytest.approx((3.4, 3.4, 60.1, 85.5), abs=0.2)


@pytest.mark.parametrize(("way", "top"), [("right", (60, 44)), ("left", (3, 44))])
def test_only_a_sideways_picture_is_turned(project, way, top):
    for size, at in (((1050, 750), top), ((750, 1050), (32, 3))):
        image = finished(size)
        image.paste(BLUE, (100, 20, size[0] - 100, 60))
        card = printed(project, image, f"turn: {way}, bleed: true")
        assert (card.box(GREEN), card.at(*at), card.at(-3, -3)) == (INSIDE_THE_BORDER, BLUE, RED)


def test_what_was_assumed_is_summed_up_and_what_is_lost_is_named(project):
    sizes = [(822, 1122)] * 3 + [(750, 1050)] * 2 + [(825, 1425), (1050, 750)]
    for number, size in enumerate(sizes):
        project.write(f"g/{number}.png", picture(size, (number, 0, 0)))
    cards = [{"id": f"c{number}", "art": f"{number}.png"} for number in range(len(sizes))]
    outcome = check(project, "elements: [{image: '{{ art }}'}]", cards, size="poker")
    assert [found["message"] for found in outcome.found("picture-bleed")] == [
        'card "c0" and 2 others: the picture is taken to hold 3.0 mm of bleed, which lies outside the cut',
        'card "c3" and 1 other: the picture is taken to end at the cut',
    ]
    tarot, sideways = outcome.found("cropped")
    assert (tarot["card"], tarot["line"]) == ("c5", 12)
    assert "10.4 mm at its top and bottom" in tarot["message"] and "size: tarot" in tarot["hint"]
    assert "size: 88.9x63.5mm" in sideways["hint"] and "turn: right" in sideways["hint"]


@pytest.mark.parametrize(
    "elements",
    [
        "{image: a.png}, {text: Hi, inset: 9mm}",
        "{image: a.png, bleed: true}, {text: Hi, inset: 9mm}",
        "{image: a.png, fit: cover}",
        "{image: a.png, focus: 50% 10%}",
        "{image: a.png, inset: 1mm}",
    ],
)
def test_art_that_is_meant_to_be_cropped_is_left_in_peace(project, elements):
    project.write("g/a.png", picture((1200, 1200)))
    assert check(project, f"elements: [{elements}]", size="poker").json["diagnostics"] == []


@pytest.mark.parametrize(
    ("pixels", "size"),
    [
        ((900, 1500), "tarot"),
        ((675, 1050), "bridge"),
        ((1125, 1725), "jumbo"),
        ((745, 1040), "euro-poker"),
        ((1000, 1400), "poker"),
        ((2000, 2000), "square"),
        ((2000, 1000), "127x63.5mm"),
    ],
)
def test_the_size_that_fits(pixels, size):
    assert fitting_size(*pixels) == size


def test_a_shops_hint_leads_to_bleed_round_the_whole_card(project):
    project.write("g/a.png", png(finished((750, 1050))))
    for keys, codes in (("", ["no-bleed"]), ("bleed: true", [])):
        write_game(project, f"elements: [{{image: a.png, {keys}}}]", size="poker", back="face")
        assert set(project.run("export", "g", "--to", "mpc", "--json").codes) == set(codes)
    with Image.open(next(project.folder.glob("out/g/**/one-front.png"))) as image:
        row = [image.convert("RGB").getpixel((x, 500)) for x in (0, 35, 36, 46, 50)]
    assert row == [RED, RED, RED, RED, GREEN]
