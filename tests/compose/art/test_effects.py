"""Zoom, focus, flip, masks, gradients, shadows and tints, as they print."""

import shutil
import subprocess
from statistics import NormalDist

import pytest
from PIL import Image, ImageChops, ImageFilter

from pnpgen.compose.finish.low_ink import LowInk
from pnpgen.graphics.drawing_digest import drawing_digest
from tests.faces import Printed, check, compose, print_card

RED, GREEN, BLUE, GOLD = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 215, 0)
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
BOX = "x: 10mm, y: 10mm, width: 40mm, height: 40mm"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


@pytest.fixture(autouse=True)
def pictures(project):
    """Red and green above blue and gold; and, in three kinds of file, a mask that shows the left half."""
    project.write("g/left.svg", SVG.format('<rect width="5" height="10" fill="navy"/>'))
    project.write(
        "g/icons/vector.svg",
        SVG.format('<path fill="maroon" d="M0 0H9V5H0Z"/><path fill="#fff" d="M0 5H9V9H0Z"/>'),
    )
    for name, mode, size, base, parts in (
        ("art", "RGB", 1000, RED, {GREEN: (1, 0, 2, 1), BLUE: (0, 1, 1, 2), GOLD: (1, 1, 2, 2)}),
        ("left", "RGBA", 500, 0, {BLACK: (0, 0, 1, 2)}),
        ("light", "RGB", 500, BLACK, {WHITE: (0, 0, 1, 2)}),
        ("icons/dark", "RGBA", 500, 0, {(40, 40, 40): (0, 0, 2, 1), WHITE: (0, 1, 1, 2)}),
        ("icons/white", "RGBA", 500, 0, {WHITE: (0, 0, 2, 1)}),
    ):
        image = Image.new(mode, (size, size), base)
        for colour, halves in parts.items():
            image.paste(colour, [half * size // 2 for half in halves])
        image.save(project.folder / f"g/{name}.png")


def one(project, element, box=BOX, **more):
    return print_card(project, f"elements: [{{{box}, {element}}}]", **more)


def near(colour, within=6):
    return pytest.approx(colour, abs=within)


@pytest.mark.parametrize(
    ("keys", "red"),
    [
        ("zoom: 2", (10, 10, 30, 30)),
        ("zoom: 50%", (20, 20, 30, 30)),
        ("zoom: 2, focus: 40% 30%", (10, 10, 38, 46)),
        ("zoom: 2, focus: 0% 0%", (10, 10, 50, 50)),
        ("flip: horizontal", (30, 10, 50, 30)),
        ("flip: vertical", (10, 30, 30, 50)),
        ("flip: both, zoom: 2, focus: 40% 30%", (22, 14, 50, 50)),
        ("zoom: '', focus: '', flip: '', mask: '', tint: '', shadow: ''", (10, 10, 30, 30)),
    ],
)
def test_zoom_focus_and_flip(project, keys, red):
    card = one(project, f"image: art.png, {keys}")
    assert card.box(RED) == near(red, 0.25)
    assert card.at(9, 30) == card.at(30, 51) == WHITE


def test_resolution_is_judged_after_zooming(project):
    [warning] = check(project, f"elements: [{{{BOX}, image: art.png, zoom: 5}}]").found("low-resolution")
    assert "127 dpi" in warning["message"]


@pytest.mark.parametrize("mask", ["left.svg", "left.png", "light.png", "path, path: M0 0H50V100H0Z"])
@pytest.mark.parametrize("element", ["image: art.png", "shape: rect, fill: red", "group: [{image: art.png}]"])
def test_a_mask_hides_the_rest(project, element, mask):
    card = one(project, f"{element}, mask: {mask}")
    assert [card.at(11, 11), card.at(29, 11), card.at(31, 11), card.at(49, 49)] == [RED, RED, WHITE, WHITE]


def test_a_stroke_follows_a_mask_that_is_a_shape(project):
    card = one(project, "image: art.png, mask: ellipse, stroke: black, stroke_width: 2mm")
    assert [card.at(11, 11), card.at(15.9, 15.9), card.at(9.5, 30), card.at(20, 20)] == [
        WHITE,
        BLACK,
        BLACK,
        RED,
    ]


@pytest.mark.parametrize(
    ("keys", "colours"),
    [
        ("fill: red to blue", {(30, 10): RED, (11, 30): (127, 0, 127), (30, 49.9): BLUE}),
        ("fill: red to blue, angle: 90", {(10, 30): RED, (40, 11): (64, 0, 191)}),
        ("fill: red to blue, angle: 45", {(10, 49.9): RED, (11, 11): (127, 0, 127), (49.9, 10): BLUE}),
        ("fill: red to lime at 25% to blue", {(30, 20): GREEN, (30, 35): (0, 127, 127)}),
        ("fill: red at 50% to blue at 50%", {(30, 29): RED, (30, 31): BLUE}),
        ("fill: red at 50% to lime to blue", {(30, 25): RED, (30, 40): GREEN}),
        ("fill: none to blue", {(30, 10): WHITE, (30, 30): (127, 127, 255)}),
        ("fill: red to blue, radial: true", {(30, 30): RED, (40, 30): (127, 0, 127), (11, 11): BLUE}),
        ("fill: red to none, radial: true, focus: 0% 0%", {(10, 10): RED, (10, 30): (255, 127, 127)}),
    ],
)
def test_gradients(project, keys, colours):
    card = one(project, f"shape: rect, {keys}")
    assert [card.at(*at) for at in colours] == [*map(near, colours.values())]


def test_a_sharp_shadow_falls_the_same_way_when_its_shape_is_rotated(project):
    card = one(project, "shape: rect, fill: red, rotate: 90, shadow: blue, shadow_offset: 3mm -2mm")
    assert (card.box(RED), card.box(BLUE)) == (near((10, 10, 50, 50), 0.15), near((13, 8, 53, 48), 0.15))


def test_a_soft_shadow_fades_as_a_browsers_does(project):
    card = one(project, "shape: rect, fill: red, shadow: black, shadow_offset: 4mm, shadow_blur: 2mm")
    xs = [51, 52.5, 53.5, 54, 55, 56, 58]
    assert [card.at(x, 30)[0] for x in xs] == near([255 * NormalDist(54, 1).cdf(x + 0.05) for x in xs], 12)


@pytest.mark.parametrize("blur", ["0", "0.1mm"])
def test_shadowed_text_copies_out_once_and_its_shadow_has_its_shape(project, blur):
    card = one(
        project,
        f"text: Ågy, size: 40pt, color: red, shadow: blue, shadow_offset: 0 20mm, shadow_blur: {blur}",
    )
    left, top, right, bottom = card.box(RED)
    assert card.text == "Ågy"
    assert card.box(BLUE) == near((left, top + 20, right, bottom + 20), 0.35)


@pytest.mark.parametrize("words", ["*永* <u>f</u>", "**★**ñ q̃"])
def test_a_sharp_shadow_lies_exactly_under_its_letters(project, words):
    keys = f"text: '{words}', size: 24pt, tracking: 0.1, shadow: black, shadow_offset: 0 20mm"
    grey = one(project, keys).image.convert("L")
    letters, shadow = (grey.crop((0, top, 600, top + 200)) for top in (50, 250))
    apart = ImageChops.difference(letters, shadow).filter(ImageFilter.MinFilter(3))
    assert letters.getextrema()[0] == 0
    assert apart.getextrema()[1] < 40


@pytest.mark.parametrize(("icon", "below"), [("dark", WHITE), ("white", GOLD), ("vector", WHITE)])
def test_a_tint_colours_what_is_dark_or_else_everything(project, icon, below):
    card = print_card(project, f"{{background: gold, elements: [{{{BOX}, icon: {icon}, tint: blue}}]}}")
    assert [card.at(20, 20), card.at(20, 40), card.at(49, 49)] == [near(BLUE), near(below), GOLD]


@pytest.mark.parametrize(
    ("elements", "codes"),
    [
        ("{text: Two, x: 35mm, y: 20mm}, {BOX, image: art.png, mask: left.png}", []),
        ("{text: Two, x: 15mm, y: 20mm}, {BOX, image: art.png, mask: left.png}", ["covered"]),
        ("{text: Two, x: 9mm, y: 10mm}, {BOX, image: art.png, mask: ellipse}", []),
        ("{text: Two, x: 15mm, y: 20mm}, {BOX, image: art.png, mask: ellipse}", ["covered"]),
        ("{BOX, mask: ellipse, group: [{text: Two}]}", ["cut-off"]),
        ("{BOX, mask: left.svg, text: Two, align: right}", ["cut-off"]),
        ("{BOX, mask: left.svg, text: Two}", []),
        ("{BOX, fill: white to navy, text: Two, color: white}", ["contrast"]),
        ("{BOX, fill: white to navy, text: Two, color: white, angle: 0}", []),
        ("{BOX, fill: navy to none at 50%, text: Two, color: white, valign: bottom}", ["contrast"]),
        ("{BOX, fill: white to navy, radial: true, text: Two, valign: middle, align: center}", []),
        ("{BOX, fill: white to navy, radial: true, text: Two}", ["contrast"]),
        ("{BOX, text: Two, color: white, shadow: black}", []),
        ("{text: One, x: 10mm, y: 20mm}, {BOX, text: Two, shadow: black, shadow_offset: 0 10mm}", []),
        ("{BOX, icon: white, tint: white}", ["contrast"]),
        ("{BOX, icon: white, tint: red}", []),
        ("{BOX, image: art.png, mask: elipse}", ["value"]),
        ("{BOX, image: art.png, mask: gone.png}", ["missing-image"]),
        ("{BOX, image: art.png, focus: 10mm}", ["value"]),
        ("{BOX, shape: rect, fill: red at 60% to blue at 20%}", ["colour"]),
        ("{BOX, shape: rect, shadow_blur: 1mm}", ["layout"]),
        ("{BOX, text: Two, angle: 90}", ["layout"]),
    ],
)
def test_the_checks_understand_them(project, elements, codes):
    assert check(project, f"elements: [{elements.replace('BOX', BOX)}]").codes == codes


def test_each_key_changes_the_fingerprint_and_the_drawing(project):
    keys = "flip: none; zoom: 2; zoom: 2, focus: 0% 0%; flip: both; tint: red; mask: ellipse; mask: left.png"
    keys += "; mask: light.png; shadow: red; shadow: red, shadow_blur: 1mm; shadow: red, shadow_offset: 1mm"
    keys += "; turn: left; fill: red to tan; fill: red to tan, angle: 9; fill: red to tan, radial: true"
    keys += "; fill: red to tan at 9%"
    layouts = [
        f"elements: [{{image: wide.png, width: 9mm, height: 12mm, {key}}}]" for key in keys.split("; ")
    ]
    Image.new("RGB", (600, 400)).save(project.folder / "g/wide.png")
    faces = [compose(project, layout)[0].front for layout in layouts]
    assert len({face.fingerprint for face in faces}) == len({*map(drawing_digest, faces)}) == len(faces)
    assert (
        compose(project, layouts[0].replace("flip: none", "zoom: 1, mask: ''"))[0].front.fingerprint
        == faces[0].fingerprint
    )
    shutil.copy(project.folder / "g/light.png", project.folder / "g/left.png")
    assert compose(project, layouts[6])[0].front.fingerprint == faces[7].fingerprint


ALL = """
    elements:
      - {image: art.png, height: 30mm, zoom: 1.2, flip: both, mask: left.svg, opacity: 0.9}
      - {shape: rect, x: 32mm, y: 3mm, height: 20mm, fill: navy to none, angle: 70, mask: left.png}
      - {shape: star, x: 3mm, y: 33mm, width: 2cm, height: 2cm, fill: red to navy, radial: true, shadow: gray}
      - {text: Hi, x: 30mm, y: 35mm, size: 30pt, shadow: red, shadow_offset: 0 10mm, shadow_blur: 1mm}
      - {icon: dark, x: 5mm, y: 60mm, width: 6mm, tint: blue}
      - {shape: rect, x: 30mm, y: 60mm, width: 20mm, height: 15mm, fill: green, mask: light.png}
"""


@pytest.mark.parametrize(
    "command",
    [
        "pdftoppm -r 254 -png -singlefile card.pdf card",
        "mutool draw -r 254 -o card.png card.pdf",
        "gs -q -sDEVICE=png16m -r254 -o card.png card.pdf",
    ],
    ids=lambda command: command.split()[0],
)
def test_other_viewers_draw_them_alike(project, command):
    if not shutil.which(command.split()[0]):
        pytest.skip("not installed")
    card = print_card(project, ALL)
    project.write("card.pdf", card.pdf)
    subprocess.run(command.split(), check=True, capture_output=True)
    ours, theirs = (one.convert("RGB").crop((0, 0, 600, 800)) for one in (card.image, Image.open("card.png")))
    apart = ImageChops.difference(ours, theirs).filter(ImageFilter.MinFilter(3))  # edges may be a pixel off
    assert max(most for _, most in apart.getextrema()) < 24


def test_low_ink_drops_shadows_and_keeps_what_masks_and_tints_say(project):
    [piece] = compose(project, ALL)
    full, low = Printed(piece.front), Printed(LowInk().piece(piece).front)
    assert full.image.crop((290, 450, 450, 560)).getextrema() != ((255, 255),) * 3
    assert low.image.crop((290, 460, 450, 560)).getextrema() == ((255, 255),) * 3
    assert (low.text, low.at(8, 61), low.at(45, 65), low.at(45, 26)) == ("Hi", near(BLUE), WHITE, WHITE)
    assert 150 < min(low.at(35, 65)) < 235 and min(low.at(10, 5)) > 220


@pytest.mark.parametrize("icon", ["white", "vector", "snow"])
def test_low_ink_turns_an_icons_halo_white_with_its_texts(project, icon):
    project.write("g/icons/snow.svg", SVG.format('<circle cx="5" cy="5" r="5" fill="white"/>'))
    [piece] = compose(project, f"elements: [{{{BOX}, text: 'A :{icon}:', size: 16pt, halo: lime}}]")
    assert Printed(piece.front).box(GREEN)[2] > 20
    low = Printed(LowInk().piece(piece).front).image
    assert ImageChops.subtract(low.getchannel("G"), low.getchannel("R")).getextrema()[1] < 9
    assert low.crop((160, 100, 220, 170)).getextrema()[1][0] < 240
