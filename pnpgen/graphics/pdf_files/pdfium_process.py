"""A script that does one job on a PDF file: JSON on standard input, and JSON or pixels on standard output.

A hostile file can crash PDFium or keep it busy for hours. In a process of its own it does neither to pnpgen,
and several can run at once. No form environment is made, so no script or action in the file is ever run.
"""

import ctypes
import faulthandler
import hashlib
import io
import json
import re
import sys
from typing import Any

_USER_UNIT = re.compile(rb"/UserUnit\s+([0-9]*\.?[0-9]+)")
_EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)
_MAX_NAME = 100  # characters
_MAX_BOOKMARKS = 10_000


def survey(document: Any, job: dict[str, Any]) -> dict[str, Any]:
    """List each page's boxes and name. With more than `most` pages, only count them."""
    if len(document) > job["most"]:
        return {"count": len(document)}
    bookmarks = _bookmarks(document)
    has_units = _user_unit(document) is not None
    pages = []
    for index, page in enumerate(document):
        found = {"visible": page.get_bbox(), "trim": page.get_trimbox(False)}
        found |= {"bleed": page.get_bleedbox(False), "sideways": page.get_rotation() % 180 != 0}
        page.set_cropbox(*_EVERYWHERE)  # PDFium gives an inherited MediaBox in no other way
        found["media"] = page.get_bbox()
        found["unit"] = (has_units and _user_unit(_alone(document, index))) or 1.0
        name = bookmarks.get(index) or document.get_page_label(index)
        found["name"] = " ".join(name.split())[:_MAX_NAME]
        pages.append(found)
        page.close()
    return {"count": len(pages), "pages": pages, "creator": document.get_metadata_value("Creator")}


def _bookmarks(document: Any) -> dict[int, str]:
    """Give the title of the last bookmark to each page, which is a card's and not its section's."""
    titles = {}
    for _, bookmark in zip(range(_MAX_BOOKMARKS), document.get_toc(), strict=False):
        if (place := bookmark.get_dest()) is not None:
            titles[place.get_index()] = bookmark.get_title()
    return titles


def _user_unit(document: Any) -> float | None:
    """Find a UserUnit. PDFium has no call for it, but writes every dictionary out as plain text."""
    copy = io.BytesIO()
    document.save(copy)
    match = _USER_UNIT.search(copy.getbuffer())
    return float(match[1]) if match else None


def _alone(document: Any, index: int) -> Any:
    single = type(document).new()
    single.import_pages(document, [index])
    return single


def examine(document: Any, job: dict[str, Any]) -> list[dict[str, Any]]:
    """Draw some pages, and say what each looks like. The time limit is for each page."""
    found = []
    for view in job["views"]:
        faulthandler.dump_traceback_later(job["seconds"], exit=True)
        page = document[view["page"]]
        pixels = _pixels(page, view)
        count = len(pixels) // 4
        blue, green, red, alpha = (pixels[channel::4].count(255) == count for channel in range(4))
        look = {"digest": hashlib.sha256(pixels).hexdigest()[:20], "missing_fonts": _missing_fonts(page)}
        found.append(look | {"is_opaque": alpha, "is_blank": red and green and blue})
        page.close()
    return found


def _missing_fonts(page: Any) -> list[str]:
    from pypdfium2 import raw

    names = set()
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        font = raw.FPDFTextObj_GetFont(text)
        if not raw.FPDFFont_GetIsEmbedded(font):
            name = ctypes.create_string_buffer(_MAX_NAME)
            raw.FPDFFont_GetBaseFontName(font, name, _MAX_NAME)
            names.add(name.value.decode(errors="replace"))
    return sorted(names - {""})  # a Type 3 font has no name, and is drawn by the file itself


def _pixels(page: Any, view: dict[str, Any]) -> bytes:
    """Draw an area of a page as it prints, in BGRA."""
    from pypdfium2 import PdfBitmap, raw

    width, height = view["pixels"]
    page.set_cropbox(*view["area"])
    if view.get("unrotated"):
        page.set_rotation(0)
    bitmap = PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRA)
    bitmap.fill_rect((255, 255, 255, 255 if view.get("on_white") else 0), 0, 0, width, height)
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_ANNOT | raw.FPDF_PRINTING)
    return bytes(bitmap.buffer)


def main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    faulthandler.dump_traceback_later(job["seconds"], exit=True)
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if not 0 <= soft <= job["memory"]:
            resource.setrlimit(resource.RLIMIT_AS, (job["memory"], hard))
    sys.path.append(job["library"])
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(job["file"])
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        sys.exit("locked" if locked else "damaged" if error.err_code else "empty")
    if job["do"] == "render":
        sys.stdout.buffer.write(_pixels(document[job["page"]], job))
    else:
        json.dump({"survey": survey, "examine": examine}[job["do"]](document, job), sys.stdout)


if __name__ == "__main__":
    main()
