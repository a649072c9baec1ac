"""A rulebook's tables."""

from dataclasses import replace

from pnpgen.graphics.figures import Figure
from pnpgen.graphics.frames import Colour, Item, Shape, Stroke
from pnpgen.graphics.geometry import polyline
from pnpgen.graphics.units import MM, Size
from pnpgen.rulebook.blocks import MarkdownBlock
from pnpgen.rulebook.callouts import STRAY_CALLOUT
from pnpgen.rulebook.pictures import Pictures
from pnpgen.rulebook.rows import PageRow, draw_rows, height_of
from pnpgen.rulebook.writer import PALE, Paragraph, Writer

_PADDING = 1.1 * MM
_GUTTER = 3.5 * MM
_PICTURE = Size(30 * MM, 20 * MM)  # the most that a picture in a cell takes


def table_rows(
    table: MarkdownBlock, width: float, writer: Writer, pictures: Pictures, accent: Colour
) -> list[PageRow]:
    styles = [writer.style(0.92, bold=True, colour=accent), *[writer.style(0.92)] * len(table.children)]
    texts = [
        [writer.paragraph(cell.text, style) for cell in row.children]
        for row, style in zip(table.children, styles, strict=False)
    ]
    figures = [[_pictures_in(cell, writer, pictures) for cell in row.children] for row in table.children]
    columns = range(len(texts[0]))

    def width_of(column: int, room: float) -> float:
        shown = [one for row in figures for one in row[column]]
        words = [row[column] for row in texts] + [caption for _, caption in shown if caption]
        return max([text.width(room) + 0.1 for text in words] + [figure.width for figure, _ in shown])

    least = [width_of(column, 1.0) for column in columns]
    most = [width_of(column, float("inf")) for column in columns]
    widths = _column_widths(least, most, width - _GUTTER * (len(columns) - 1))
    rows: list[PageRow] = []
    for index, row in enumerate(table.children):
        items: list[Item] = []
        x = height = 0.0
        for cell, text, shown, wide in zip(row.children, texts[index], figures[index], widths, strict=True):
            for callout in cell.callouts:
                writer.add("warning", STRAY_CALLOUT, callout.line)
            lines = []
            for figure, caption in shown:
                lines.append(PageRow((figure.item,), figure.height, row.line))
                lines += writer.rows(caption, wide) if caption else []
            lines += writer.rows(text, wide, cell.align)
            items.append(draw_rows(lines, wide).at(x, _PADDING))
            x = x + wide + _GUTTER
            height = max(height, height_of(lines) + 2 * _PADDING)
        rule = Stroke(PALE, 0.4) if index else Stroke(accent, 0.8)
        items.append(Shape(polyline([(0.0, height), (width, height)]), stroke=rule))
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


def _column_widths(least: list[float], most: list[float], room: float) -> list[float]:
    """Choose the widths. Columns that fit an equal share get all they ask, and others the rest."""
    if sum(most) <= room or sum(least) >= room:
        asked = most if sum(most) <= room else least
        return [one * room / sum(asked) for one in asked]
    modest = [high if high <= room / len(most) else low for low, high in zip(least, most, strict=True)]
    least = modest if sum(modest) < room else least
    share = (room - sum(least)) / (sum(most) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]
