"""Pages as a PDF document. The same pages always give the same bytes."""

import io
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

from reportlab.pdfbase.pdfdoc import PDFArray, PDFObjectReference, PDFString

from pnpgen.core.progress import Progress, silent
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import INCH
from pnpgen.pdf import MAX_DPI as MAX_DPI
from pnpgen.pdf.file import StreamedDocument
from pnpgen.pdf.needs import joined
from pnpgen.pdf.objects import dictionary, numbers, stream
from pnpgen.pdf.painter import Painter
from pnpgen.pdf.resources import DocumentResources

if TYPE_CHECKING:
    from PIL.Image import Image

_DUPLEX = {None: "/Simplex", "long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}


def render_pdf(pages: Sequence[Page], **options: Any) -> bytes:
    """Write a small document in memory. It takes the options of `write_pdf`."""
    file = io.BytesIO()
    write_pdf(pages, file, **options)
    return file.getvalue()


def page_pixels(page: Page, max_dpi: float = MAX_DPI) -> "Image":
    """Rasterise a page, with one pixel to each point."""
    from pnpgen.pdf.raster import rasterise

    return rasterise(render_pdf([page], max_dpi=max_dpi), 0, INCH)


def write_pdf(
    pages: Sequence[Page],
    file: BinaryIO,
    *,
    title: str = "",
    lang: str = "",
    duplex: Literal["long", "short"] | None = None,
    max_dpi: float = MAX_DPI,
    jpeg_quality: int | None = None,
    info: Mapping[str, str] = {},
    progress: Progress = silent,
) -> None:
    """Write pages to a file as a PDF document.

    Pictures are scaled down to `max_dpi`, and stored as JPEGs of `jpeg_quality` where that is smaller. `info`
    is more metadata.
    """
    document = StreamedDocument(file)
    painter = Painter()
    painted = []
    for page in pages:
        painted.append(painter.paint(page.frame))
        progress("Drawing pages", len(painted), len(pages))
    resources = DocumentResources(document, joined(*painted))
    tree = document.Reference(document.Pages)
    bookmarks = []
    page_entries = []
    for page, drawing in zip(pages, painted, strict=True):
        operators, names = resources.content(
            joined(f"1 0 0 -1 0 {numbers(page.size.height)} cm 4 M\n", drawing)
        )
        contents = stream(operators)
        document.updateSignature(contents.content)
        entry = dictionary(
            Type="/Page",
            Parent=tree,
            MediaBox=f"[0 0 {numbers(*page.size)}]",
            TrimBox=_box(page.trim_box, page),
            BleedBox=_box(page.bleed_box, page),
            Resources=names,
            Contents=contents,
        )
        document.Pages.addPage(entry)
        page_entries.append(entry)
        bookmarks += [(name, document.Reference(entry)) for name in page.bookmarks]
    for page, entry in zip(pages, page_entries, strict=True):
        if page.links:
            links = [_link(box, page, document.Reference(page_entries[index])) for box, index in page.links]
            entry["Annots"] = PDFArray(links)
    resources.finish(max_dpi, jpeg_quality, page_pixels, progress)

    catalog = document.Catalog
    catalog.Outlines = _outline(document, bookmarks) if bookmarks else None
    catalog.Lang = PDFString(lang) if lang else None
    catalog.ViewerPreferences = dictionary(
        PrintScaling="/None", Duplex=_DUPLEX[duplex], PickTrayByPDFSize="true", DisplayDocTitle="true"
    )
    entries = {"Title": _encodable(title), "Creator": "pnpgen", **info}
    document.info = dictionary(**{key: PDFString(text) for key, text in entries.items()})
    document.finish()


def _encodable(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def _box(box: Box | None, page: Page) -> str | None:
    height = page.size.height
    return box and f"[{numbers(box.x, height - box.bottom, box.right, height - box.y)}]"


def _link(box: Box, page: Page, target: Any) -> Any:
    destination = PDFArray([target, "/Fit"])
    return dictionary(
        Type="/Annot", Subtype="/Link", Rect=_box(box, page), Border="[0 0 0]", Dest=destination
    )


def _outline(document: Any, bookmarks: list[tuple[str, Any]]) -> Any:
    links = [PDFObjectReference(f"Bookmark{index}") for index in range(len(bookmarks))]
    root = dictionary(Type="/Outlines", First=links[0], Last=links[-1], Count=len(links))
    for index, (name, page) in enumerate(bookmarks):
        entry = dictionary(
            Title=PDFString(_encodable(name)),
            Parent=document.Reference(root),
            Dest=PDFArray([page, "/Fit"]),
            Prev=links[index - 1] if index else None,
            Next=links[index + 1] if index + 1 < len(links) else None,
        )
        document.Reference(entry, links[index].name)
    return root
