"""Text that is printed whole, as lines that may run on to another page."""

from bisect import bisect_right
from collections.abc import Iterator

from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import Colour, Text
from pnpgen.graphics.geometry import Box
from pnpgen.impose.marks import INK
from pnpgen.text.fonts import FontBook
from pnpgen.text.lines import FIRST_LINE, TOLERANCE, Spacing, TextBlock, TextLine, fit, wrap
from pnpgen.text.markup import TextSpan
from pnpgen.text.placement import place
from pnpgen.text.shaped import ShapedText
from pnpgen.text.shaping import shape

_MIN_SCALE = 0.8


def wrapped(
    fonts: FontBook,
    text: str,
    size: float,
    width: float,
    *,
    lines: int | None = None,
    bold: bool = False,
    colour: Colour = INK,
) -> list[Figure]:
    """Set text as one figure for each line. It shrinks a little to keep to `lines`, and then takes more."""
    shaped = shape([TextSpan(text, bold)], fonts)
    spacing = Spacing()
    if lines:
        size = fit(shaped, size, size * _MIN_SCALE, spacing, width, max_lines=lines).size
    parts = [part for line in wrap(shaped, width / size) for part in _broken(shaped, line, width / size)]
    figures = []
    for line in parts:
        block = TextBlock([line], size, (line.indent + line.width) * size, FIRST_LINE * size, True)
        runs = place(shaped, block, spacing, 0.0, 0.0, width, "left").runs
        advance = spacing.line + (spacing.paragraph if line.ends_paragraph else 0.0)
        height = block.height if line is parts[-1] else advance * size
        set_line = Text(runs, colour, Box(0.0, 0.0, block.width, block.height))
        figures.append(Figure.of((set_line,), block.width, height))
    return figures


def _broken(shaped: ShapedText, line: TextLine, room: float) -> Iterator[TextLine]:
    """Break a word that is longer than its line, such as a web address, between two letters."""
    room -= line.indent
    while line.width > room + TOLERANCE:
        furthest = bisect_right(shaped.edges, line.left + room, line.start, line.end) - 1
        end = next((at for at in range(furthest, line.start, -1) if shaped.clusters[at].text), None)
        if end is None:
            break
        taken = shaped.edges[end] - line.left
        yield line._replace(end=end, width=taken, ends_paragraph=False)
        line = line._replace(start=end, left=shaped.edges[end], width=line.width - taken)
    yield line
