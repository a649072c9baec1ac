"""Rasterising PDF pages. Every preview and exported image comes from here, so it matches the print."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import pypdfium2
from PIL import Image

_PDFIUM = threading.RLock()  # the library is not thread-safe


def rasterise(pdf: bytes, page_index: int, dpi: float) -> Image.Image:
    [image] = rasterise_pages(pdf, dpi, [page_index])
    return image


def rasterise_pages(pdf: bytes, dpi: float, pages: Iterable[int] | None = None) -> Iterator[Image.Image]:
    """Yield RGB images of some pages, or of all. A size in pixels is rounded up."""
    with _PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for index in range(count) if pages is None else pages:
            with _PDFIUM:
                page = document[index]
                bitmap = page.render(scale=dpi / 72, rev_byteorder=True)
                image = bitmap.to_pil().convert("RGB")
                bitmap.close()
                page.close()
            yield image
    finally:
        with _PDFIUM:
            document.close()


def metadata(path: Path, key: str) -> str:
    """Return an entry of a PDF file's information dictionary; blank if it has none, or cannot be read."""
    with _PDFIUM, suppress(OSError, pypdfium2.PdfiumError), closing(pypdfium2.PdfDocument(path)) as document:
        return str(document.get_metadata_value(key))
    return ""
