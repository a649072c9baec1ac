"""Helpers that make reportlab's PDF objects."""

import zlib
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFStream


def dictionary(**entries: Any) -> Any:
    """Make a PDF dictionary. A string is written as it stands, so a name starts with its slash."""
    return PDFDictionary(
        {
            key: value.encode("ascii") if isinstance(value, str) else value  # reportlab's own codec is slow
            for key, value in entries.items()
            if value is not None
        }
    )


def stream(content: bytes, **entries: Any) -> Any:
    """Make a PDF stream, compressed here unless `entries` names the filter that it is already in."""
    if "Filter" not in entries:
        content = zlib.compress(content, 4)
        entries["Filter"] = "/FlateDecode"
    return PDFStream(dictionary(**entries), content)


def numbers(*values: float) -> str:
    return " ".join([f"{value:.6f}".rstrip("0").rstrip(".") for value in values])
