"""Knowing a picture by its file's name."""

import re

BITMAP_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".gif", ".tif", ".tiff", ".avif", ".bmp"),
    *(".jfif", ".jpe", ".pjpeg", ".pjp", ".apng"),
)
IMAGE_SUFFIXES = (".svg", *BITMAP_SUFFIXES)
UNREADABLE_SUFFIXES = (".heic", ".heif", ".jxl", ".psd", ".xcf", ".kra", ".eps")
"""Pictures that have to be saved in another format first."""
WEB_ADDRESS = re.compile(r"(https?://|www\.)\S+", re.IGNORECASE)

_PDF_PAGE = re.compile(r"(.*\.pdf)#([0-9]{1,9})", re.IGNORECASE | re.DOTALL)


def is_pdf(name: object) -> bool:
    """Tell whether a name or a path is a PDF file's. Such a file is a picture only when named in full."""
    return str(name).lower().endswith(".pdf")


def file_and_page(name: str) -> tuple[str, int]:
    """Divide `cards.pdf#3` into a file's name and a page. Any other name means its file's first page."""
    match = _PDF_PAGE.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 1)
