"""Pieces that are none of a shop's cards arrive too, each with a cut path that lies over its image."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from pytest import approx

from pnpgen.core import limits
from pnpgen.pdf.raster import rasterise_pages
from tests.export.games import (
    GREEN,
    RED,
    cards,
    code,
    colours,
    export,
    front_of,
    picture,
    quantities,
    write_game,
    write_layout,
)


def cut_mask(folder, image, name="cut.svg"):
    """Fill the SVG's red path on the image's pixels, after checking that the two are the same size."""
    svg = ElementTree.parse(folder / name).getroot()
    size = [float(svg.get(side).removesuffix("mm")) for side in ("width", "height")]
    per_mm = round(image.info["dpi"][0]) / 25.4
    assert size == approx(
        [side / per_mm for side in image.size], abs=0.005 if name == "cut.svg" else 1 / per_mm
    )
    assert [float(n) for n in svg.get("viewBox").split()] == [0, 0, *size]
    [path] = [one for one in svg.iter() if one.get("stroke") == "#ff0000"]
    points = []
    for verb, words in re.findall(r"([MLC])([^A-Z]*)", path.get("d")):
        numbers = [float(word) * per_mm for word in words.split()]
        ends = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if verb == "C":
            a, b, c, d = points[-1], *ends
            steps = (n / 16 for n in range(1, 17))
            ends = [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in steps]
        points += ends
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).polygon([(at.real, at.imag) for at in points], fill=255)
    return mask


def where(image, colour):
    unlike = ImageChops.difference(image, Image.new("RGB", image.size, colour)).convert("L")
    return unlike.point(lambda level: 255 * (level < 40))


@pytest.mark.parametrize(
    ("shape", "size", "drawn"),
    [
        ("round", "17.3mm", {"shape": "ellipse"}),
        ("hex", "21mm", {"shape": "hexagon"}),
        ("square", "19.1x11mm", {"shape": "rect"}),
        ("standee", "21x33mm", {"shape": "rect"}),
        ("board", "70.7x30mm", {"shape": "rect"}),
        ("card", "24x15mm", {"shape": "rect", "radius": "3mm"}),
    ],
)
def test_the_cut_path_lies_over_the_image_to_a_pixel(project, shape, size, drawn):
    write_game(project, part={"shape": shape, "size": size, "front": "own", "back": "own", "cards": cards(1)})
    write_layout(project, "own", {**drawn, "fill": code(RED), "bleed": False}, background=code(GREEN))
    folder = export(project, "tgc").folder / "part"
    for name in ("c0-front.png", "back.png"):
        image = picture(folder / name)
        mask = cut_mask(folder, image)
        apart = ImageChops.difference(mask, where(image, RED))
        assert apart.filter(ImageFilter.MinFilter(3)).getbbox() is None
        assert mask.getbbox() == approx(where(image, RED).getbbox(), abs=1)
        assert mask.getbbox()[:2] == approx((37.5, 37.5), abs=1.5)
        assert image.getpixel((0, 0)) == image.getpixel((image.width - 1, image.height - 1)) == GREEN


def first_face(project, target, name, card):
    """Export with bleed, and return a piece's front, the mask of its cut path, and the text of that file."""
    folder = export(project, target, *(["--bleed", "0.125in"] if target == "png" else [])).folder
    if target == "pdf":
        image = next(rasterise_pages((folder / f"{name}.pdf").read_bytes(), 300))
        image.info["dpi"] = 300, 300
        cut = f"cut/{name}.svg"
    else:
        folder, cut = folder / name, "cut.svg"
        image = picture(folder / f"{card}-front.png")
    return image, cut_mask(folder, image, cut), (folder / cut).read_text()


@pytest.mark.parametrize("target", ["pdf", "png"])
def test_a_token_with_bleed_has_a_cut_path_in_every_export(project, target):
    write_game(project, part={"shape": "hex", "size": "21mm", "front": "own", "cards": cards(1)})
    hexagon = {"shape": "hexagon", "fill": code(RED), "bleed": False}
    write_layout(project, "own", hexagon, background=code(GREEN))
    image, mask, _ = first_face(project, target, "part", "c0")
    assert mask.getbbox() == approx(where(image, RED).getbbox(), abs=1)
    assert ImageChops.difference(mask, where(image, RED)).filter(ImageFilter.MinFilter(3)).getbbox() is None


@pytest.mark.parametrize("target", ["mpc", "pdf", "png"])
def test_a_box_has_bleed_and_folds_and_no_printed_lines(project, target):
    box = {"box": {"holds": ["deck"]}, "front": "green", "back": "green"}
    write_game(project, deck={"size": "mini", "cards": cards(1)}, box=box)
    image, mask, svg = first_face(project, target, "box", "box")
    assert svg.count("#0000ff") == 1
    edge = ImageChops.difference(mask.filter(ImageFilter.MaxFilter(3)), mask.filter(ImageFilter.MinFilter(3)))
    darkest, _ = Image.composite(image, Image.new("RGB", image.size, GREEN), edge).split()[1].getextrema()
    assert darkest > 200
    x = where(image, GREEN).getbbox()[0] + 60  # the front's top edge is a cut
    column = x, 0, x + 1, image.height
    assert mask.crop(column).getbbox()[1] - where(image, GREEN).crop(column).getbbox()[1] == approx(
        37.5, abs=1.5
    )


def test_every_piece_arrives(project):
    write_game(
        project,
        deck={"back": "green", "cards": cards(1, count=2)},
        odd={"size": "japanese", "back": "green", "cards": cards(1, count=3)},
        coins={"shape": "round", "cards": cards(2, count=6)},
        dice={"shape": "die", "copies": 2, "cards": cards(2, count=3)},
        spare={"shape": "round", "extra": True, "cards": cards(1)},
    )
    outcome = export(project, "tgc")
    rows = quantities(outcome.folder)
    assert [(row["component"], row["count"], row["cut"]) for row in rows] == [
        ("deck", "2", ""),
        ("odd", "3", "odd/cut.svg"),
        *[("coins", "6", "coins/cut.svg")] * 2,
        *[("dice", "6", "dice/cut.svg")] * 2,
    ]
    for row in rows:
        assert colours(picture(outcome.folder / row["front"])) == {front_of(int(row["id"][1]))}
    size, *notes = outcome.found("shop-size")
    assert [one["severity"] for one in (size, *notes)] == ["warning", "note"]
    assert notes[0]["message"].endswith(": coins (12 tokens) and dice (2 dice)")
    assert "the nearest is bridge" in size["hint"] and "--nearest-size lays it out" in size["hint"]
    assert '"size"' in (project.folder / size["file"]).read_text().splitlines()[size["line"] - 1]
    [extras] = outcome.found("left-out")
    assert extras["hint"].endswith('--only "count > 0" --only spare')
    whole = export(project, "tgc", "--only", "count > 0", "--only", "spare")
    assert quantities(whole.folder)[:-1] == rows and "left-out" not in whole.codes


def test_a_board_past_the_limit_gets_a_lower_dpi(project, monkeypatch):
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 100_000)
    write_game(project, map={"shape": "board", "size": "100mm", "front": "green"})
    outcome = export(project, "mpc")
    image = picture(outcome.folder / "map/map-front.png")
    assert "low-resolution" in outcome.codes and 95_000 < image.width * image.height <= 100_000
    left, _, right, _ = cut_mask(outcome.folder / "map", image).getbbox()
    assert (right - left) / image.info["dpi"][0] * 25.4 == approx(100, abs=0.5)
