"""Choosing the blocks that span a rulebook's columns."""

from collections.abc import Callable
from itertools import pairwise

from pnpgen.graphics.units import MM, Size
from pnpgen.rulebook.blocks import MarkdownBlock, is_only_pictures, leads_in
from pnpgen.rulebook.pictures import Pictures
from pnpgen.rulebook.rows import PageRow, height_of
from pnpgen.rulebook.tables import least_table_width
from pnpgen.rulebook.text_area import TextArea
from pnpgen.rulebook.writer import Writer

SetBlock = Callable[[MarkdownBlock, float], list[PageRow]]

_CRAMPED_ROW = 4.8  # text sizes: the mean height of a table's rows when they have over three lines
_UNDIVIDED_LINES = 3  # such a paragraph would leave the second column empty
_LEAST_SCALE = 0.7  # how far a picture with no stated width may shrink to stay in a column


def spanning_blocks(
    blocks: list[MarkdownBlock], area: TextArea, writer: Writer, pictures: Pictures, set_block: SetBlock
) -> set[int]:
    """Return the `id` of each block that spans: as asked, or because it would not be legible in a column.

    So does a heading or a lead-in straight before one, and a short paragraph between two.
    """

    def tried(block: MarkdownBlock, width: float) -> tuple[int, float]:
        """Return how many errors a block has at this width, and the mean height of its rows but the first."""
        with writer.trial() as found:
            rows = set_block(block, width)
        too_tall = sum(row.height > area.box.height for row in rows)
        return len(found.errors) + too_tall, height_of(rows[1:]) / max(len(rows[1:]), 1)

    def needs_room(block: MarkdownBlock) -> bool:
        if block.kind == "components" or (block.kind == "heading" and block.number == 1):
            return True
        if any(image.target.startswith("setup:") for image in block.images):
            return True
        if is_only_pictures(block):
            with writer.trial():
                return _are_wide(block, area, pictures)
        if block.kind == "table" and least_table_width(block, writer, pictures) > area.column_width:
            return True
        errors, row_height = tried(block, area.column_width)
        is_cramped = block.kind == "table" and row_height > _CRAMPED_ROW * area.text_size
        if not (errors or is_cramped):
            return False
        wide_errors, wide_height = tried(block, area.box.width)
        return wide_errors < errors or (is_cramped and wide_height < 0.7 * row_height)

    def is_short_text(block: MarkdownBlock) -> bool:
        with writer.trial():
            is_text = block.kind == "paragraph" and not block.images
            return is_text and len(set_block(block, area.column_width)) <= _UNDIVIDED_LINES

    spanning = {id(one) for one in blocks if one.width == "wide" or (not one.width and needs_room(one))}
    for after, block in pairwise(reversed(blocks)):
        if id(after) in spanning and (block.kind == "heading" or (leads_in(block) and not block.width)):
            spanning.add(id(block))
    for before, block, after in zip(blocks, blocks[1:], blocks[2:], strict=False):
        if {id(before), id(after)} <= spanning and not block.width and is_short_text(block):
            spanning.add(id(block))
    return spanning


def _are_wide(block: MarkdownBlock, area: TextArea, pictures: Pictures) -> bool:
    """Tell whether a paragraph's pictures, side by side, are too wide for a column."""
    if any("%" in image.width for image in block.images):
        return False
    room = Size(1.9 * area.column_width, area.box.height)  # a drawing is half as wide as its room
    widths = [
        figure.width * (1.0 if image.width or block.images[1:] else _LEAST_SCALE)
        for image in block.images
        if (figure := pictures.figure(image, room))
    ]
    return sum(widths) + MM * (len(widths) - 1) > area.column_width
