"""The checks of what can be seen, held against the pixels of random faces."""

import random
from collections import Counter

import yaml
from PIL import Image, ImageChops, ImageDraw

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.load import load_game
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise_pages
from tests.faces import write_game

FACES = 160
COLOURS = ["white", "white", "black", "red", "royalblue"]
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="4" {}/></svg>'


def write_pictures(project):
    project.write("g/icons/disc.svg", SVG.format(""))
    project.write("g/icons/ring.svg", SVG.format('fill="none" stroke="currentColor"'))
    for colour in COLOURS:
        Image.new("RGB", (600, 600), colour).save(project.folder / f"g/{colour}.png")
        ring = Image.new("RGBA", (600, 600))
        ImageDraw.Draw(ring).ellipse((0, 0, 599, 599), outline=colour, width=150)
        ring.save(project.folder / f"g/icons/{colour}.png")


def box(rng, least, most, spread):
    place = {axis: f"{30 + rng.uniform(-spread, spread):.1f}mm" for axis in "xy"}
    return {
        "anchor": "center",
        **place,
        **{side: f"{rng.randint(least, most)}mm" for side in ("width", "height")},
    }


def subject(rng):
    colour = rng.choice(COLOURS)
    kinds = {
        "text": {"text": "Two", "size": "12pt", "color": colour, "align": "center", "valign": "middle"},
        "vector icon": {"icon": rng.choice(["disc", "ring"]), "color": colour},
        "bitmap icon": {"icon": colour},
        "picture": {"image": f"{colour}.png"},
    }
    kind = rng.choice([*kinds])
    off_face = {"x": "90mm"} if rng.random() < 0.05 else {}
    return kind, {"id": "subject", **box(rng, 9, 12, 3), **kinds[kind], **off_face}


def other(rng):
    colour = rng.choice(COLOURS)
    stroke = {"stroke": colour, "stroke_width": f"{rng.choice([0.2, 3, 14, 25])}mm"}
    kinds = [
        {"shape": rng.choice(["rect", "ellipse", "star"]), "fill": colour},
        {"shape": rng.choice(["rect", "ellipse", "line"]), **stroke},
        {"shape": rng.choice(["rect", "ellipse"]), **stroke},
        {
            "shape": "rect",
            "fill": f"{colour} at 60% to {rng.choice(['none', 'gold'])}",
            "angle": rng.randrange(360),
        },
        {
            "image": f"{colour}.png",
            "mask": rng.choice(["none", "ellipse", "icons/red.png", "icons/ring.svg"]),
        },
        {"icon": rng.choice([colour, "disc"]), "color": colour},
    ]
    return {**box(rng, 12, 40, 9), **rng.choice(kinds), "rotate": rng.choice([0, 0, 30])}


def pixels_apart(one, two, levels):
    red, green, blue = ImageChops.difference(one, two).split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[levels:])


def test_what_vanishes_is_reported_and_what_shows_whole_is_not(project):
    rng, cards, subjects = random.Random(1), [], []
    write_pictures(project)
    for number in range(FACES):
        (kind, element), under, over = (
            subject(rng),
            *([other(rng) for _ in range(rng.randrange(n))] for n in (3, 2)),
        )
        versions = {
            "with": {"elements": [*under, element, *over]},
            "without": {"elements": [*under, *over]},
            "alone": {"background": "lime", "elements": [{**element, "x": "30mm"}]},
        }
        subjects.append(kind)
        for name, layout in versions.items():
            project.write(f"g/layouts/{name}{number}.yaml", yaml.safe_dump(layout))
            cards.append({"id": f"{name}{number}", "front_layout": f"{name}{number}"})
    write_game(project, "elements: []", cards, size="60x60mm")
    composed = Composer(load_game("g", Report())).compose_all(Report()).values()
    pdf = render_pdf([Page(card.piece.front.size, card.piece.front.frame) for card in composed], max_dpi=100)
    pages, seen, wrong = rasterise_pages(pdf, 100), Counter(), []
    for kind, card in zip(subjects, [*composed][::3], strict=True):
        shown, absent, alone = next(pages), next(pages), next(pages)
        ink = pixels_apart(alone, Image.new("RGB", alone.size, "lime"), 128)
        reported = any('"subject"' in finding.message.split(" under ")[0] for finding in card.findings[0])
        vanishes, whole = (
            pixels_apart(shown, absent, 20) < 0.02 * ink,
            pixels_apart(shown, absent, 100) > 0.99 * ink,
        )
        seen[kind, vanishes, whole] += 1
        if reported != vanishes and (vanishes or whole):
            wrong.append((card.piece.id, kind, vanishes))
    assert wrong == []
    assert min(seen[kind, *state] for kind in subjects for state in ((True, False), (False, True))) >= 4
