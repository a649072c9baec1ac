"""Pieces whose place can be read back from the real PDF.

Each face is a wash of colour that reaches far past its trim, under a right-angled triangle. The triangle's
corners are the trim's top left, top right and bottom left, and its colour says which face it is.
"""

import io
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import pdfplumber
from PIL import ImageChops

from pnpgen.core.diagnostics import Report, Span
from pnpgen.graphics.frames import Colour, Frame, Shape
from pnpgen.graphics.geometry import Box, polygon, rectangle
from pnpgen.graphics.pieces import MAX_BLEED, Face, Piece
from pnpgen.graphics.units import MM, parse_size
from pnpgen.impose import Plan, impose
from pnpgen.model.game import Component, Game
from pnpgen.model.game_file import GameFile
from pnpgen.model.printer import Measurements, Printer
from pnpgen.model.printing import PrintSettings
from pnpgen.pdf.document import render_pdf
from pnpgen.pdf.raster import rasterise
from pnpgen.resources import Resources
from pnpgen.text.fonts import FontBook

FRONT, BACK = 0.25, 0.5  # the blue of a triangle
WASH = Colour(0.2, 0.1, 0.1)
NAMES = []
fonts = cache(FontBook)


@cache
def face(name, side, size, cut):
    if name not in NAMES:
        NAMES.append(name)
    high, low = divmod(NAMES.index(name), 25)
    width, height = size
    wash = Shape(rectangle(Box(0, 0, width, height).grown(MAX_BLEED)), WASH)
    triangle = Shape(polygon([(0, 0), (width, 0), (0, height)]), Colour(high / 100, low / 100, side))
    return Face(size, cut, Frame((wash, triangle)))


def deck(component, cards, size="poker", *, cut="card", backs=True, copies=1):
    """Pieces called component0, component1 and so on."""
    size = parse_size(size)
    return [
        Piece(
            component,
            name,
            copies,
            face(name, FRONT, size, cut),
            face(name, BACK, size, cut) if backs else None,
        )
        for name in (f"{component}{index}" for index in range(cards))
    ]


def game_of(pieces, *, title="Skyport", credits="", lone=False):
    components = {}
    for line, (name, piece) in enumerate({piece.component: piece for piece in pieces}.items(), start=10):
        size, cut, at = piece.front.size, piece.front.cut, Span("game.yaml", line)
        components[name] = Component(name, name.title(), [], [], None, size, cut, "default", None, at)
    spec = GameFile.model_construct(credits=credits)
    return Game("skyport", Path("game.yaml"), title, [], components, spec, Resources(Path()), lone)


def printer(**readings):
    return Printer("office", Measurements.model_validate(readings))


class Seen(NamedTuple):
    """A face on a page, with three corners of its trim in millimetres from the page's top left."""

    name: str
    page: int
    top_left: tuple
    top_right: tuple
    bottom_left: tuple

    @property
    def corners(self):
        return [*self.top_left, *self.top_right, *self.bottom_left]

    @property
    def box(self):
        return Box.around(self[2:])

    @property
    def bottom_right(self):
        return tuple(b + c - a for a, b, c in zip(*self[2:], strict=True))


class Pdf:
    def __init__(self, data):
        self.data = data
        self.pages = pdfplumber.open(io.BytesIO(data)).pages

    def faces(self, side):
        return [
            Seen(NAMES[round(colour[0] * 100) * 25 + round(colour[1] * 100)], index, *points[:3])
            for index, page in enumerate(self.pages)
            for curve in page.curves
            if curve["fill"] and (colour := curve["non_stroking_color"])[2] == side
            for points in [[(x / MM, y / MM) for x, y in curve["pts"]]]
        ]

    @cached_property
    def fronts(self):
        return self.faces(FRONT)

    @cached_property
    def backs(self):
        return self.faces(BACK)

    def size(self, page=0):
        return self.pages[page].width / MM, self.pages[page].height / MM

    def lines(self, page, width):
        """The straight strokes of one width in points, as x0, y0, x1, y1 in millimetres."""
        return [
            tuple(line[key] / MM for key in ("x0", "top", "x1", "bottom"))
            for line in self.pages[page].lines
            if abs(line["linewidth"] - width) < 0.02
        ]

    def text(self, page):
        """A page's characters in the order drawn, without spaces."""
        return squeezed("".join(char["text"] for char in self.pages[page].chars))

    def picture(self, page, dots_per_mm=10):
        return rasterise(self.data, page, 25.4 * dots_per_mm).convert("L")

    def ink(self, page):
        """The box round everything that prints on a page."""
        left, top, right, bottom = (dots / 10 for dots in ImageChops.invert(self.picture(page)).getbbox())
        return Box(left, top, right - left, bottom - top)


def squeezed(text):
    return "".join(text.split())


@dataclass
class Proof:
    plan: Plan | None
    report: Report

    @cached_property
    def pdf(self):
        return Pdf(render_pdf(self.plan.pages, duplex=self.plan.duplex))

    @property
    def codes(self):
        return [found.code for found in self.report]


def proof(pieces, *, game=None, lang="", printer=None, contents=False, section=(), **settings):
    report, settings = Report(), PrintSettings.model_validate(dict(section, **settings))
    options = {"lang": lang, "fonts": fonts(), "printer": printer, "contents": contents}
    return Proof(impose(game or game_of(pieces), pieces, settings, report, **options), report)


def through_the_paper(point, size, sides):
    """Where a point of a back page lies when seen from the front of the sheet."""
    (x, y), (width, height) = point, size
    return {
        (True, "duplex"): (width - x, y),
        (True, "duplex-short"): (x, height - y),
        (False, "duplex"): (x, height - y),
        (False, "duplex-short"): (width - x, y),
    }[width <= height, sides]


def behind(pdf, back, sides):
    """A back's page and corners once the sheet is printed or folded, in the order of its front's corners.

    A card that is turned over like a page shows its back upright: top left lies behind top right.
    """
    corners = back.top_right, back.top_left, back.bottom_right
    if sides != "fold":
        return back.page - 1, [n for point in corners for n in through_the_paper(point, pdf.size(), sides)]
    [(x0, y0, x1, _)] = pdf.lines(back.page, 0.5)
    return back.page, [n for x, y in corners for n in ((2 * x0 - x, y) if x0 == x1 else (x, 2 * y0 - y))]
