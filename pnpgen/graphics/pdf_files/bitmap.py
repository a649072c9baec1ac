"""A page of a PDF file that prints as a bitmap. PDFium renders it once the size that it needs is known."""

import io
from dataclasses import dataclass, field

from pnpgen.core import limits
from pnpgen.graphics.bitmaps.scalable import ScalableBitmap
from pnpgen.graphics.pdf_files.pages import PdfPage


@dataclass(frozen=True, kw_only=True)
class PdfBitmap(ScalableBitmap):
    """It is known by its look, so pages that are alike are rendered and stored once."""

    page: PdfPage = field(compare=False, repr=False)

    def render(self, width: int, height: int) -> bytes:
        page, file = self.page, io.BytesIO()
        image = page.file.draw(
            page.number - 1, page.area, (width, height), limits.PDF_SECONDS, on_white=self.opaque
        )
        (image.convert("RGB") if self.opaque else image).save(file, "PNG", compress_level=2)
        return file.getvalue()
