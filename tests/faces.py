"""Building one layout through the command line, and measuring the card that comes out."""

import io
import textwrap

import pdfplumber
import yaml
from PIL import Image

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.graphics.frames import placed
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import MM, Size
from pnpgen.load import load_game
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise

STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0H10V10H0Z"/></svg>'


def write_game(project, layout, cards=({"id": "one"},), top=None, **component):
    """A game called g with one deck of 60 × 80 mm cards, each of them on lines of its own in cards.yaml."""
    deck = {"cards": "cards.yaml", "size": "60x80mm", "front": "face", **component}
    project.write("g/game.yaml", yaml.safe_dump({**(top or {}), "components": {"deck": deck}}))
    project.write("g/cards.yaml", yaml.safe_dump(list(cards), allow_unicode=True, sort_keys=False).encode())
    project.write("g/layouts/face.yaml", textwrap.dedent(layout))


def check(project, layout, cards=({"id": "one"},), **more):
    write_game(project, layout, cards, **more)
    return project.run("check", "g", "--json")


def picture(size, colour="red", kind="PNG", **options):
    buffer = io.BytesIO()
    Image.new("RGB", size, colour).save(buffer, kind, **options)
    return buffer.getvalue()


class Printed:
    """One face on a PDF page of its own, with `rim` millimetres of paper round it."""

    def __init__(self, face, rim=0):
        self.rim = rim
        size = Size(face.size.width + 2 * rim * MM, face.size.height + 2 * rim * MM)
        self.pdf = render_pdf([Page(size, placed(face.frame, rim * MM, rim * MM))])
        with pdfplumber.open(io.BytesIO(self.pdf)) as document:
            self.chars = document.pages[0].chars
        self.image = rasterise(self.pdf, 0, 254)

    @property
    def text(self):
        return "".join(char["text"] for char in self.chars)

    @property
    def lines(self):
        lines = {}
        for char in self.chars:
            baseline = round(char["matrix"][5], 1)
            lines[baseline] = lines.get(baseline, "") + char["text"]
        return list(lines.values())

    def char(self, text):
        return next(char for char in self.chars if char["text"] == text)

    def at(self, x, y):
        """The colour so many millimetres from the trim's top left corner."""
        return self.image.getpixel((int((x + self.rim) * 10), int((y + self.rim) * 10)))

    def box(self, colour):
        """The left, top, right and bottom of everything in one colour, in millimetres."""
        bands = [
            band.point(lambda v, c=c: 255 * (abs(v - c) < 8))
            for band, c in zip(self.image.split(), colour, strict=True)
        ]
        found = Image.composite(
            bands[0],
            Image.new("L", self.image.size),
            Image.composite(bands[1], Image.new("L", self.image.size), bands[2]),
        )
        return found.getbbox() and tuple(edge / 10 - self.rim for edge in found.getbbox())


def compose(project, layout, cards=({"id": "one"},), lang="", expect=(), **more):
    """The pieces of a game, having checked that it gives just the diagnostics expected."""
    write_game(project, layout, cards, **more)
    report = Report()
    game = load_game("g", report)
    pieces = Composer(game, lang).pieces(report)
    assert [found.code for found in report] == list(expect), [str(found) for found in report]
    return pieces


def print_card(project, layout, card=None, rim=0, **more):
    return Printed(compose(project, layout, [{"id": "one", **(card or {})}], **more)[0].front, rim)
