"""`--to tgc` and `--to mpc`."""

import io

import pytest
from PIL import Image, ImageChops
from pytest import approx

from tests.export.games import (
    BLUE,
    RED,
    WHITE,
    cards,
    code,
    colours,
    export,
    front_of,
    picture,
    write_game,
    write_layout,
)

UPLOADS = {
    "tgc": {
        "poker": (825, 1125),
        "euro-poker": (825, 1125),
        "bridge": (750, 1125),
        "mini": (600, 825),
        "tarot": (900, 1500),
        "square": (900, 900),
        "jumbo": (1125, 1725),
    },
    "mpc": {"poker": (822, 1122), "63x88mm": (816, 1110), "bridge": (747, 1122), "70x120mm": (897, 1497)},
}


def inked(image, colour):
    """The box round the pixels of one colour."""
    unlike = ImageChops.difference(image, Image.new("RGB", image.size, colour)).convert("L")
    return unlike.point(lambda level: 255 * (level < 8)).getbbox()


def write_art(project, size, **keys):
    Image.new("RGB", (900, 1200), RED).save(buffer := io.BytesIO(), "PNG")
    write_game(project, deck={"front": "art", "back": "green", "size": size, "cards": cards(2)})
    write_layout(project, "art", {"image": "art.png", **keys})
    project.write("cards/demo/art.png", buffer.getvalue())


@pytest.mark.parametrize("shop", UPLOADS)
def test_images_have_the_shops_pixels_and_colour_to_their_edges(project, shop):
    sizes = UPLOADS[shop]
    write_game(project, **{f"d{n}": {"size": size, "cards": cards(1)} for n, size in enumerate(sizes)})
    folder = export(project, shop).folder
    for number, pixels in enumerate(sizes.values()):
        image = picture(folder / f"d{number}/c0-front.png")
        assert (image.size, image.mode, colours(image)) == (pixels, "RGB", {front_of(0)})
        assert image.info["dpi"] == approx((300, 300), abs=0.02)


@pytest.mark.parametrize(("shop", "bleed"), [("tgc", 37.5), ("mpc", 36)])
def test_the_card_is_centred_and_not_scaled(project, shop, bleed):
    write_game(project, deck={"front": "panel", "cards": cards(1)})
    write_layout(project, "panel", {"shape": "rect", "inset": "0.5in", "fill": code(RED)})
    image = picture(export(project, shop).folder / "deck/c0-front.png")
    assert inked(image, RED) == approx([bleed + n for n in (150, 150, 600, 900)], abs=1.01)


@pytest.mark.parametrize("size", ["poker", "euro-poker", "88x63mm"])
def test_a_bleeding_picture_fills_even_a_padded_size(project, size):
    write_art(project, size, bleed=True, fit="stretch")
    outcome = export(project, "tgc")
    assert colours(picture(outcome.folder / "deck/c0-front.png")) == {RED}
    assert "no-bleed" not in outcome.codes


def test_a_picture_that_stops_at_the_cut_is_pointed_out(project):
    write_art(project, "poker")
    outcome = export(project, "mpc")
    assert picture(outcome.folder / "deck/c0-front.png").getpixel((20, 500)) == WHITE
    [found] = outcome.found("no-bleed")
    assert found["message"].startswith('card "c0" and 1 other')
    assert export(project, "pdf").codes == ["no-bleed"]
    assert export(project, "png", "--dpi", "20").codes == []


def test_a_sideways_card_is_stood_up_with_both_tops_on_one_edge(project):
    write_game(project, deck={"size": "3.5x2.5in", "front": "top", "back": "top", "cards": cards(1)})
    write_layout(project, "top", {"shape": "rect", "height": "0.5in", "fill": code(BLUE)})
    folder = export(project, "mpc").folder
    assert inked(picture(folder / "deck/c0-front.png"), BLUE) == approx((636, 0, 822, 1122), abs=1)
    assert inked(picture(folder / "deck/back.png"), BLUE) == approx((0, 0, 186, 1122), abs=1)


def near_the_edge(project, **place):
    write_game(project, deck={"front": "words", "back": "green", "cards": "deck.yaml"})
    project.write(
        "cards/demo/deck.yaml", "- id: fine\n  note: ''\n- id: close\n  cost: 1\n  note: Too near\n"
    )
    write_layout(
        project, "words", {"text": "{{ note }}", "width": "30mm", "height": "6mm", **place}, safe="1mm"
    )


def test_each_shop_has_its_own_safe_zone(project):
    near_the_edge(project, x="3.1mm", y="20mm")
    assert export(project, "mpc").codes == []
    [found] = export(project, "tgc").found("safe-zone")
    assert (found["file"], found["line"], found["card"]) == ("cards/demo/deck.yaml", 5, "close")
    assert '"Too near" is 3.1 mm from the left edge' in found["message"]
    near_the_edge(project, x="3.175mm", y="20mm")
    assert export(project, "tgc").codes == []


def test_turned_text_is_checked_where_it_lands(project):
    near_the_edge(project, x="10mm", y="14mm")
    assert export(project, "tgc").codes == []
    near_the_edge(project, x="10mm", y="14mm", rotate=90)
    assert "2 mm from the top edge" in export(project, "tgc").found("safe-zone")[0]["message"]


@pytest.mark.parametrize(
    ("shape", "size", "pixels"),
    [("card", "2.5x2.5in", (825, 825)), ("round", "3.5in", (1125, 1125)), ("hex", "3.25in", (1200, 1050))],
)
def test_the_game_crafters_other_shapes_with_the_names_that_it_pairs(project, shape, size, pixels):
    deck = f"{{shape: {shape}, size: {size}, back: plain, cards: [{{name: Imp}}]}}"
    project.write("g/game.yaml", f"components: {{deck: {deck}}}")
    assert project.run("export", "g", "--to", "tgc", "--paired-names", "--json").codes == []
    for side in ("face", "back"):
        with Image.open(f"out/g/tgc/deck/Imp[{side}].png") as image:
            assert image.size == pixels
    assert project.run("export", "g", "--to", "mpc", "--paired-names").status == 2


def test_a_round_cards_safe_zone_is_round(project):
    project.write("g/layouts/l.yaml", "elements: [{text: Hi, x: 14.5mm, y: 14.5mm}]")
    project.write(
        "g/game.yaml", "components: {deck: {shape: round, size: 3.5in, front: l, cards: [{id: a}]}}"
    )
    assert project.run("export", "g", "--to", "tgc", "--json").codes == ["safe-zone"]
