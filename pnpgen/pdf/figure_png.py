"""A figure as a PNG file."""

import io

from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.units import Size
from pnpgen.pdf.document import page_pixels


def figure_as_png(figure: Figure, pixels_per_point: float, longest_side: int) -> bytes:
    item, width, height = figure.scaled(
        min(pixels_per_point, longest_side / max(figure.width, figure.height))
    )
    file = io.BytesIO()
    page_pixels(Page(Size(int(width), int(height)), Frame((item,)))).save(file, "PNG")
    return file.getvalue()
