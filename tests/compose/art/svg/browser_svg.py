"""SVG files as pnpgen prints them, beside what Chromium draws.

To try any files: python -m tests.compose.art.svg.browser_svg FILE_OR_FOLDER...
For a long run on random drawings: python -m tests.compose.art.svg.browser_svg --random 2000
"""

import base64
import io
import sys
import tempfile
from collections import Counter
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from pnpgen.compose.art.svg import read_svg
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import BLACK, Colour, Frame, Picture, Shape
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise
from pnpgen.resources import Resources
from tests.compose.art.svg.random_svg import random_drawing
from tests.preview.browser import chromium

SIDE = 300  # pixels
PAPER = (204, 221, 238)  # not white, so that white paint shows
WRONG = 0.002  # of the pixels


class Comparison(NamedTuple):
    path: Path
    is_vector: bool
    warnings: list[str]
    ours: Image.Image
    theirs: Image.Image

    @property
    def difference(self):
        """The share of pixels in areas that differ, allowing for edges that lie a pixel apart."""
        beyond = Image.new("RGB", self.ours.size)
        for one, other in ((self.ours, self.theirs), (self.theirs, self.ours)):
            above = ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(3)))
            below = ImageChops.subtract(other.filter(ImageFilter.MinFilter(3)), one)
            beyond = ImageChops.lighter(beyond, ImageChops.lighter(above, below))
        levels = reduce(ImageChops.lighter, beyond.split())
        strong = levels.point(lambda level: 255 * (level > 96))
        broad = levels.point(lambda level: 255 * (level > 10)).filter(ImageFilter.MinFilter(3))
        return ImageChops.lighter(strong, broad).histogram()[255] / (levels.width * levels.height)


def compare(page, path):
    drawing = read_svg(path.resolve(), Resources(path.parent))
    width, height = (
        max(1, round(SIDE * side / max(drawing.width, drawing.height)))
        for side in (drawing.width, drawing.height)
    )
    box = Box(0, 0, width * 72 / 300, height * 72 / 300)
    item = drawing.over(box, BLACK)
    paper = Shape(rectangle(box.grown(9)), Colour(*(level / 255 for level in PAPER)))
    pdf = render_pdf([Page(Size(box.width - 1e-4, box.height - 1e-4), Frame((paper, item)))])
    source = f"data:image/svg+xml;base64,{base64.b64encode(path.read_bytes()).decode()}"
    shot = page.evaluate(
        """async ([source, width, height, paper]) => {
            const image = Object.assign(new Image(), {src: source});
            const canvas = Object.assign(document.createElement("canvas"), {width, height});
            const context = canvas.getContext("2d");
            context.fillStyle = `rgb(${paper})`;
            context.fillRect(0, 0, width, height);
            await image.decode().then(() => context.drawImage(image, 0, 0, width, height), () => {});
            return canvas.toDataURL();
        }""",
        [source, width, height, PAPER],
    )
    theirs = Image.open(io.BytesIO(base64.b64decode(shot.partition(",")[2]))).convert("RGB")
    warnings = [warning.message for warning in drawing.warnings]
    return Comparison(path, not isinstance(item, Picture), warnings, rasterise(pdf, 0, 300), theirs)


def write_random(folder, seeds):
    paths = [folder / f"{seed}.svg" for seed in seeds]
    for seed, path in zip(seeds, paths, strict=True):
        path.write_text(random_drawing(seed))
    return paths


def main(arguments):
    """Print each file that differs, and save its two pictures side by side."""
    folder, counts = Path(tempfile.mkdtemp()), Counter()
    if arguments[0] == "--random":
        paths = write_random(folder, range(int(arguments[1])))
    else:
        paths = [path for given in map(Path, arguments) for path in sorted(given.rglob("*.svg")) or [given]]
    with chromium() as browser:
        page = browser.new_page()
        for number, path in enumerate(paths):
            try:
                found = compare(page, path)
            except Problem as problem:
                counts["refused"] += 1
                print(problem)
                continue
            verdict = "right" if found.difference <= WRONG else "WRONG"
            kind = (
                f"{verdict}, {'vector' if found.is_vector else 'bitmap'}{', warned' * bool(found.warnings)}"
            )
            counts[kind] += 1
            if verdict != "right" or found.warnings:
                print(f"{path}: {kind}, {found.difference:.1%}", *found.warnings)
            if verdict != "right":
                pair = Image.new("RGB", (2 * SIDE, SIDE))
                pair.paste(found.ours), pair.paste(found.theirs, (SIDE, 0))
                pair.save(folder / f"{number}-{path.stem}.png")
    print(
        *(f"{kind}: {count}" for kind, count in sorted(counts.items())), f"Pictures are in {folder}", sep="\n"
    )


if __name__ == "__main__":
    main(sys.argv[1:])
