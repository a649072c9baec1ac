"""Remakes the pictures of cards from the real output: python docs/images/games.py"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

from pnpgen import pipeline
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise

HERE = Path(__file__).resolve().parent
DPI, GAP, TABLE = 100, 18, "#e9e6df"
# For each game: the page of its English kit to show, then a row of Chinese faces and a row of English ones.
SHOWN = {
    "archetype3": (
        18,
        "known/astrologer known/firewall known/archetype-of-mind events/silk-road events/silk-road:back",
        "known/compass known/danger known/guide:back events/polar-flight events/mirror-city:back",
    ),
    "dark-forest": (
        26,
        "actions/droplet actions/light-sail civilisations/blue-planet identities/red-seed eras/1:back",
        "actions/dual-vector-foil actions/brain-in-a-vat actions/physicist identities/black-root eras/3",
    ),
}
RULEBOOK_PAGES = {"archetype3": (1, 2, 4, 6), "dark-forest": (1, 2, 4, 5)}


def card_image(pieces, name):
    key, _, side = name.partition(":")
    face = getattr(next(piece for piece in pieces if f"{piece.component}/{piece.id}" == key), side or "front")
    return picture(Page(face.size, face.frame), DPI)


def picture(page, dpi):
    return rasterise(render_pdf([page]), 0, 3 * dpi).reduce(3)


def lay(table, image, x, y):
    shadow = Image.new("L", table.size)
    ImageDraw.Draw(shadow).rectangle((x, y + 2, x + image.width, y + image.height + 2), fill=70)
    table.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(3)))
    table.paste(image, (x, y))


def games():
    for game, (page, *names) in SHOWN.items():
        rows = []
        for lang, row in zip(("zh", "en"), names, strict=True):
            request = pipeline.Request(game, {"lang": lang})
            examined = pipeline.examine(request, Report())
            rows.append([card_image(examined.pieces, name) for name in row.split()])
        width, height = rows[0][0].size
        sheet = pipeline.lay_out(examined, request, Report()).pages[page]
        paper = picture(sheet, (2 * height + GAP) * 72 / sheet.size.height)
        table = Image.new("RGB", (paper.width + 5 * (width + GAP) + 2 * GAP, 2 * height + 3 * GAP), TABLE)
        lay(table, paper, GAP, GAP)
        for down, row in enumerate(rows):
            for across, image in enumerate(row):
                lay(table, image, paper.width + 2 * GAP + across * (width + GAP), GAP + down * (height + GAP))
        table.save(HERE / f"{game}.jpg", quality=88, subsampling=0)


def rulebooks():
    for game, numbers in RULEBOOK_PAGES.items():
        kit = pipeline.examine(pipeline.Request(game, {"lang": "en"}), Report())
        book = pipeline.rulebook(kit.game, kit.settings, "en", kit.art, Report())
        pdf = render_pdf(book.pages)
        images = [rasterise(pdf, number - 1, 3 * 52).reduce(3) for number in numbers]
        in_a_row(images).save(HERE / f"{game}-rules.jpg", quality=88, subsampling=0)


def in_a_row(images):
    width, height = sum(image.width + GAP for image in images), max(image.height for image in images)
    table, x = Image.new("RGB", (width + GAP, height + 2 * GAP), TABLE), GAP
    for image in images:
        lay(table, image, x, GAP)
        x += image.width + GAP
    return table


if __name__ == "__main__":
    games()
    rulebooks()
