"""A rulebook's tables."""

from dataclasses import replace
from typing import NamedTuple

from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import Item
from pnpgen.graphics.tables import TableGrid, row_rule
from pnpgen.graphics.units import MM, Size
from pnpgen.rulebook.blocks import MarkdownBlock
from pnpgen.rulebook.callouts import STRAY_CALLOUT
from pnpgen.rulebook.pictures import Pictures
from pnpgen.rulebook.rows import PageRow, draw_rows, height_of
from pnpgen.rulebook.writer import Paragraph, Writer

_PADDING = 1.1 * MM
_GUTTER = 3.5 * MM
_SCALES = (0.95, 0.9, 0.85, 0.8)
_SMALLEST_TEXT = 6.5  # points
_PICTURE = Size(30 * MM, 20 * MM)  # the most that a picture in a cell takes


class _Cells(NamedTuple):
    """What a table's cells hold, row by row."""

    texts: list[list[Paragraph]]
    figures: list[list[list[tuple[Figure, Paragraph | None]]]]
    gutter: float = _GUTTER

    def width_of(self, column: int, room: float) -> float:
        shown = [one for row in self.figures for one in row[column]]
        words = [row[column] for row in self.texts] + [caption for _, caption in shown if caption]
        return max([text.width(room) + 0.1 for text in words] + [figure.width for figure, _ in shown])

    @property
    def least_width(self) -> float:
        """The width of the table in which no word is divided."""
        columns = len(self.texts[0])
        return sum(self.width_of(column, 1.0) for column in range(columns)) + self.gutter * (columns - 1)

    def shrunk_into(self, width: float) -> "_Cells":
        """Make the text and the gutters smaller, while the text is legible, until no word is divided."""
        cells = self
        style = self.texts[0][0].style
        for scale in _SCALES:
            size = scale * style.size
            if size < _SMALLEST_TEXT or cells.least_width <= width:
                break
            texts = [
                [text._replace(style=text.style._replace(size=size, min_size=size)) for text in row]
                for row in self.texts
            ]
            cells = _Cells(texts, self.figures, scale**2 * _GUTTER)
        return cells


def _cells(table: MarkdownBlock, writer: Writer, pictures: Pictures) -> _Cells:
    heading = writer.style(0.92, bold=True, colour=writer.palette.accent)
    styles = [heading, *[writer.style(0.92)] * len(table.children)]
    texts = [
        [writer.paragraph(cell.text, style) for cell in row.children]
        for row, style in zip(table.children, styles, strict=False)
    ]
    figures = [[_pictures_in(cell, writer, pictures) for cell in row.children] for row in table.children]
    return _Cells(texts, figures)


def least_table_width(table: MarkdownBlock, writer: Writer, pictures: Pictures) -> float:
    """Measure the width that a table needs to keep its words whole at their usual size."""
    with writer.trial():
        return _cells(table, writer, pictures).least_width


def table_rows(table: MarkdownBlock, width: float, writer: Writer, pictures: Pictures) -> list[PageRow]:
    accent = writer.palette.accent
    content = _cells(table, writer, pictures)
    if writer.is_styled:
        content = content.shrunk_into(width)
    texts, figures, gutter = content
    grid = TableGrid.fitted(len(texts[0]), content.width_of, width, gutter, _PADDING)
    rows: list[PageRow] = []
    for index, row in enumerate(table.children):
        items: list[Item] = []
        heights = []
        cells = zip(row.children, texts[index], figures[index], grid.lefts, grid.widths, strict=True)
        for cell, text, shown, x, wide in cells:
            for callout in cell.callouts:
                writer.add("warning", STRAY_CALLOUT, callout.line)
            lines = []
            for figure, caption in shown:
                lines.append(PageRow((figure.item,), figure.height, row.line))
                lines += writer.rows(caption, wide) if caption else []
            lines += writer.rows(text, wide, cell.align, is_prose=not writer.is_styled)
            items.append(draw_rows(lines, wide).at(x, _PADDING))
            heights.append(height_of(lines))
        height = grid.row_height(heights)
        items.append(row_rule(index, 0.0, height, width, accent, writer.palette.pale))
        keep = index in (0, 1, len(table.children) - 2) and index < len(table.children) - 1
        rows.append(PageRow(tuple(items), height, row.line, keep_with_next=keep))
    return [rows[0], *(replace(row, header=rows[0]) for row in rows[1:])]


def _pictures_in(
    cell: MarkdownBlock, writer: Writer, pictures: Pictures
) -> list[tuple[Figure, Paragraph | None]]:
    """Return a cell's pictures, each with its caption."""
    return [
        (figure, writer.caption(image) if image.caption else None)
        for image in cell.images
        if (figure := pictures.figure(image, _PICTURE))
    ]
