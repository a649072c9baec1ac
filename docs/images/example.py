"""Remakes example.jpg from the real output: python docs/images/example.py"""

import tempfile

from games import GAP, HERE, TABLE, lay, picture
from PIL import Image

import pnpgen
from pnpgen import pipeline
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Page
from pnpgen.pdf.raster import rasterise

GAME = str(HERE.parent / "example")
WIDTH = 1400


def lay_rows(rows):
    """Each row's pictures get one height, at which they fill the width."""
    heights = [
        (WIDTH - GAP * (len(row) + 1)) / sum(image.width / image.height for image in row) for row in rows
    ]
    table, y = Image.new("RGB", (WIDTH, round(sum(heights)) + GAP * (len(rows) + 1)), TABLE), GAP
    for row, height in zip(rows, heights, strict=True):
        x = GAP
        for image in row:
            width = image.width * height / image.height
            lay(table, image.resize((round(width), round(height)), Image.LANCZOS), round(x), round(y))
            x += width + GAP
        y += height + GAP
    return table


def faces(pieces, component, dpi):
    fronts = [piece.front for piece in pieces if piece.component == component]
    return [picture(Page(face.size, face.frame), dpi) for face in fronts]


def example():
    pieces = pipeline.examine(pipeline.Request(GAME), Report()).pieces
    with tempfile.TemporaryDirectory() as out:
        kit, rules = (file.read_bytes() for file in pnpgen.build(GAME, out=out, sides="single").files)
    standees, first_page = rasterise(kit, 4, 100), rasterise(rules, 0, 100)
    top = [*faces(pieces, "sell_sheet", 70), *faces(pieces, "garden", 50), standees, first_page]
    lay_rows([top, faces(pieces, "moves", 80)]).save(HERE / "example.jpg", quality=82)


if __name__ == "__main__":
    example()
