"""A page of a PDF file as a drawing."""

import re
from dataclasses import replace
from pathlib import Path

from pnpgen.compose.art.drawing import Drawing, FinishedPage
from pnpgen.core.diagnostics import Problem, display_path, listed, plural
from pnpgen.graphics.bitmaps.scalable import MAX_PIXELS, pixel_size
from pnpgen.graphics.frames import Picture
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pdf_files.bitmap import PdfBitmap
from pnpgen.graphics.pdf_files.file import PdfFile
from pnpgen.graphics.pdf_files.pages import PdfPage, look_of, read_pages

_STANDARD_FONT = re.compile(r"(Helvetica|Times|Courier)(-\w+)?|Symbol|ZapfDingbats")  # every reader has them


def read_pdf_page(path: Path, number: int) -> Drawing:
    """Read a page, counted from 1, as a drawing of what lies inside its cut."""
    pages = read_pages(PdfFile.at(path)).pages
    name = display_path(path)
    if not 1 <= number <= len(pages):
        message = f"{name} has {plural(len(pages), 'page')}, so there is no page {number}"
        raise Problem("missing-image", message, f"its first page is {path.name}#1")
    page = pages[number - 1]
    look = look_of(page)
    digest = f"{look.digest}{page.bleed or 0:.1f}"
    warnings = []
    if fonts := [font for font in look.missing_fonts if not _STANDARD_FONT.fullmatch(font)]:
        message = f"{name} lacks the font {listed(fonts[:3])}, so its text may print in another or not at all"
        warnings.append(Problem("pdf-font", message, "export it again with its fonts embedded"))
    finished = FinishedPage(
        _drawing(page, f"{digest}b", look.is_opaque), _drawing(page, f"{digest}w", True), page.bleed_round
    )
    return replace(_drawing(page.trimmed, digest, look.is_opaque), warnings=tuple(warnings), page=finished)


def _drawing(page: PdfPage, digest: str, opaque: bool) -> Drawing:
    bitmap = PdfBitmap(digest, *pixel_size(page.size, MAX_PIXELS), b"", opaque, page=page)
    picture = Picture(bitmap, Box(0, 0, *page.size))
    return Drawing(*page.size, digest, lambda ink, scale: picture)
