"""Plain text that pnpgen itself puts on paper: sheet labels, the contents page, stamps."""

import math

from pnpgen.graphics.frames import BLACK, Colour, Text
from pnpgen.graphics.geometry import Box
from pnpgen.text.fonts import FontBook
from pnpgen.text.lines import Spacing, TextBlock, fit
from pnpgen.text.markup import TextSpan
from pnpgen.text.placement import ALIGNMENT, place
from pnpgen.text.shaped import ShapedText
from pnpgen.text.shaping import shape

_MIN_SCALE = 0.8  # how far a label shrinks before it is truncated


def label(
    fonts: FontBook,
    text: str,
    size: float,
    *,
    width: float | None = None,
    lines: int | None = None,
    bold: bool = False,
    colour: Colour = BLACK,
    align: str = "left",
) -> Text:
    """Set text with its top left at 0, 0.

    To keep to `width` and `lines` it shrinks, then ends in an ellipsis.
    """
    spacing = Spacing()

    def set_text(words: str) -> tuple[ShapedText, TextBlock]:
        shaped = shape([TextSpan(words, bold)], fonts)
        room = math.inf if width is None else width
        return shaped, fit(shaped, size, size * _MIN_SCALE, spacing, room, max_lines=lines or math.inf)

    shaped, block = set_text(text)
    low = 0
    high = 0 if block.fits else len(text)
    while high - low > 1:
        middle = (low + high) // 2
        _, shortened = set_text(f"{text[:middle].rstrip()}…")
        if shortened.fits:
            low = middle
        else:
            high = middle
    if not block.fits:
        shaped, block = set_text(f"{text[:low].rstrip()}…")
    room = block.width if width is None else width
    runs = place(shaped, block, spacing, 0.0, 0.0, room, align).runs
    return Text(runs, colour, Box((room - block.width) * ALIGNMENT[align], 0.0, block.width, block.height))
