"""A rulebook's tables."""

from dataclasses import replace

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
_PICTURE = Size(30 * MM, 20 * MM)  # the most that a picture in a cell takes


def table_rows(table: MarkdownBlock, width: float, writer: Writer, pictures: Pictures) -> list[PageRow]:
    accent = writer.palette.accent
    styles = [writer.style(0.92, bold=True, colour=accent), *[writer.style(0.92)] * len(table.children)]
    texts = [
        [writer.paragraph(cell.text, style) for cell in row.children]
        for row, style in zip(table.children, styles, strict=False)
    ]
    figures = [[_pictures_in(cell, writer, pictures) for cell in row.children] for row in table.children]

    def width_of(column: int, room: float) -> float:
        shown = [one for row in figures for one in row[column]]
        words = [row[column] for row in texts] + [caption for _, caption in shown if caption]
        return max([text.width(room) + 0.1 for text in words] + [figure.width for figure, _ in shown])

    grid = TableGrid.fitted(len(texts[0]), width_of, width, _GUTTER, _PADDING)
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
            lines += writer.rows(text, wide, cell.align)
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
