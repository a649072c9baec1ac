"""The pages of a PDF file: where each is cut, how much bleed it holds, and what it looks like."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.graphics.bitmaps.scalable import pixel_size
from pnpgen.graphics.pdf_files.crop_marks import marked_cut
from pnpgen.graphics.pdf_files.file import Area, PdfFile
from pnpgen.graphics.pieces import MAX_BLEED
from pnpgen.graphics.units import INCH, LONGEST, MM, Size

SAME = 0.35 * MM
"""Programs round a page's sides, some of them to whole points."""

_WIDEST_PLAIN_MARGIN = 6.4 * MM  # round a TrimBox with no BleedBox; a wider one is there for marks
_EXAMINED_DPI, _MARKS_DPI = 150, 400
_MAX_TRIAL_PIXELS = 4_000_000
_EXAMINED_AT_ONCE = 50  # pages


class PdfPage(NamedTuple):
    file: PdfFile
    number: int
    """Counted from 1."""
    name: str
    """Its bookmark or else its label, if it has either."""
    area: Area
    """What prints: the card with its bleed, and without any marks round that."""
    bleed: float | None
    """In points, if its boxes or its crop marks show the cut."""
    unit: float
    is_sideways: bool

    @property
    def size(self) -> Size:
        """The size of `area` in points, as it is seen."""
        left, bottom, right, top = self.area
        sides = [(right - left) * self.unit, (top - bottom) * self.unit]
        return Size(*(sides[::-1] if self.is_sideways else sides))

    @property
    def trimmed(self) -> "PdfPage":
        """The same page without the bleed that it is known to have."""
        return (
            self._replace(area=_grown(self.area, -self.bleed / self.unit), bleed=0.0) if self.bleed else self
        )

    def bleed_round(self, card: Size) -> float | None:
        """Return the bleed that the page holds as a card of this size, or None if only its shape can tell."""
        if self.bleed is not None:
            return self.bleed * min(card) / min(self.trimmed.size)
        less, more = sorted((a - b) / 2 for a, b in zip(sorted(self.size), sorted(card), strict=True))
        if max(-less, more) <= SAME:
            return 0.0
        return (less + more) / 2 if MM <= less <= MAX_BLEED and more - less <= SAME else None


class PdfPages(NamedTuple):
    pages: tuple[PdfPage, ...]
    creator: str


class PageLook(NamedTuple):
    digest: str
    """Of its pixels, so that it follows neither the file's dates and ids nor its other pages."""
    is_opaque: bool
    is_blank: bool
    missing_fonts: list[str]


@lru_cache(maxsize=64)
def read_pages(file: PdfFile) -> PdfPages:
    """Read the boxes of a file's pages. Raises `Problem`."""
    found = file.ask("survey", most=limits.PDF_PAGES)
    if found["count"] > limits.PDF_PAGES:
        message = f"{display_path(file.path)} has {found['count']:,} pages; the limit is {limits.PDF_PAGES:,}"
        raise Problem("limit", message, "export it in parts")
    pages = [_page(file, number, boxes) for number, boxes in enumerate(found["pages"], 1)]
    first = pages[0]
    if first.bleed is None and (marked := _inside_marks(first)):
        pages = [
            page._replace(area=marked.area, bleed=marked.bleed)
            if (page.area, page.bleed) == (first.area, None)
            else page
            for page in pages
        ]
    return PdfPages(tuple(pages), found["creator"])


def look_of(page: PdfPage) -> PageLook:
    """Draw a page small, so that a fault shows when checking and not when printing. Raises `Problem`."""
    batch, index = divmod(page.number - 1, _EXAMINED_AT_ONCE)
    return _looks(page.file, batch)[index]


@lru_cache(maxsize=256)
def _looks(file: PdfFile, batch: int) -> list[PageLook]:
    pages = read_pages(file).pages[batch * _EXAMINED_AT_ONCE :][:_EXAMINED_AT_ONCE]
    views = [
        {"page": page.number - 1, "area": page.area, "pixels": _trial_pixels(page.size, _EXAMINED_DPI)}
        for page in pages
    ]
    return [PageLook(**look) for look in file.ask("examine", views=views)]


def _page(file: PdfFile, number: int, boxes: dict[str, Any]) -> PdfPage:
    unit, media = boxes["unit"], boxes["media"]
    area, bleed = tuple(boxes["visible"]), None
    trim = _within(boxes["trim"], media)
    outer = _within(boxes["bleed"], media)
    if trim and _margin(trim, media) * unit > SAME:
        bleed = max(_margin(trim, outer or area) * unit, 0.0)
        is_paper = not outer or _margin(outer, media) * unit <= SAME
        bleed = 0.0 if is_paper and bleed > _WIDEST_PLAIN_MARGIN else min(bleed, MAX_BLEED)
        area = _grown(trim, bleed / unit)
    elif outer:
        area = _within(outer, area) or area
    page = PdfPage(file, number, boxes["name"], area, bleed, unit, boxes["sideways"])
    if not all(MM <= side <= LONGEST for side in page.trimmed.size):
        message = f"page {number} of {display_path(file.path)} is {page.trimmed.size}"
        raise Problem("bad-pdf", message, "each side of a page is from 1 mm to 5 m")
    return page


def _inside_marks(page: PdfPage) -> PdfPage | None:
    """Return the part of a page that its crop marks show, if it has any."""
    size = page._replace(is_sideways=False).size
    pixels = _trial_pixels(size, _MARKS_DPI)
    image = page.file.draw(0, page.area, pixels, limits.PDF_TRIAL_SECONDS, on_white=True, unrotated=True)
    if (found := marked_cut(image, pixels[0] / size.width)) is None:
        return None
    cut, bleed = found
    x, y, width, height = (length / page.unit for length in cut.grown(bleed))
    left, top = page.area[0] + x, page.area[3] - y
    return page._replace(area=(left, top - height, left + width, top), bleed=bleed)


def _trial_pixels(size: Size, dpi: int) -> tuple[int, int]:
    width, height = (math.ceil(round(side / INCH * dpi, 1)) for side in size)
    return (width, height) if width * height <= _MAX_TRIAL_PIXELS else pixel_size(size, _MAX_TRIAL_PIXELS)


def _within(box: Area | None, outer: Area) -> Area | None:
    """Return the part of a box, whose corners may come in either order, that lies in another."""
    if box is None:
        return None
    (left, right), (bottom, top) = sorted(box[::2]), sorted(box[1::2])
    part = max(left, outer[0]), max(bottom, outer[1]), min(right, outer[2]), min(top, outer[3])
    return part if part[0] < part[2] and part[1] < part[3] else None


def _margin(inner: Area, outer: Area) -> float:
    """Return the narrowest of the four margins between two boxes."""
    return min(inner[0] - outer[0], inner[1] - outer[1], outer[2] - inner[2], outer[3] - inner[3])


def _grown(area: Area, by: float) -> Area:
    return area[0] - by, area[1] - by, area[2] + by, area[3] + by
