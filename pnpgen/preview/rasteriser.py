"""The page's pictures. Each is the PDF of a face or a sheet, rasterised, so it cannot differ from print."""

import io
import math
import threading
import time
from dataclasses import replace

from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.bitmaps.reading import checked_bytes
from pnpgen.graphics.frames import Frame, Picture, placed
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import ART_BLEED, Face, Page
from pnpgen.graphics.units import INCH, Size
from pnpgen.pdf.document import MAX_DPI, render_pdf
from pnpgen.pdf.raster import rasterise

BLEED = ART_BLEED
MAX_PIXELS = 24_000_000


def page_of(face: Face) -> Page:
    """Make a page of a face with its bleed all round, which the web page hides until it is asked for."""
    size = Size(face.size.width + 2 * BLEED, face.size.height + 2 * BLEED)
    return Page(size, placed(face.frame, BLEED, BLEED))


class Rasteriser:
    """Paints one picture at a time, since the fonts are shared."""

    def __init__(self) -> None:
        self.painting = threading.Lock()
        """The lock that any other painting with the same fonts must hold too."""
        self._last_done = 0.0
        self._finished = False

    def picture(self, drawn: Face | Page, dpi: float, kind: str = "png") -> bytes | None:
        """Paint a face or a sheet, and return the image file.

        Returns None if its art has been saved again since it was composed, as the picture would be wrong.
        """
        page = page_of(drawn) if isinstance(drawn, Face) else replace(drawn, links=())
        dpi = min(dpi, INCH * math.sqrt(MAX_PIXELS / (page.size.width * page.size.height)))
        with self.painting:
            try:
                if self._finished or not _art_is_unchanged(page.frame):
                    return None
                image = rasterise(render_pdf([page], max_dpi=min(2 * dpi, MAX_DPI)), 0, dpi)
            finally:
                self._last_done = time.monotonic()
        buffer = io.BytesIO()
        image.save(buffer, kind, compress_level=1)
        return buffer.getvalue()

    @property
    def busy(self) -> bool:
        """Whether somebody is waiting for pictures, or was a moment ago."""
        return self.painting.locked() or time.monotonic() - self._last_done < 0.05

    def finish(self) -> None:
        """Paint no more, since the rasteriser must not be at work when the program ends."""
        self._finished = True
        with self.painting:
            pass


def _art_is_unchanged(frame: Frame) -> bool:
    bitmaps = {leaf.bitmap for leaf, *_ in marks_of(frame) if isinstance(leaf, Picture)}
    try:
        for bitmap in bitmaps:
            checked_bytes(bitmap)
    except Problem:
        return False
    return True
