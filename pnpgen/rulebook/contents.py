"""A rulebook's table of contents. Its page numbers are added once the rows have been broken into pages."""

from dataclasses import replace
from itertools import pairwise

from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.frames import Frame, Item, Shape, Stroke
from pnpgen.graphics.geometry import polyline
from pnpgen.graphics.marks import marks_of
from pnpgen.rulebook.blocks import MarkdownBlock, SourceLine
from pnpgen.rulebook.rows import ContentsEntry, PageRow, kept, spaced
from pnpgen.rulebook.writer import Writer

_DEEPEST = 3  # the level of a heading
_NUMBER = 2.6  # the room for a page number, in text sizes


def listed_headings(blocks: list[MarkdownBlock]) -> list[MarkdownBlock]:
    """Choose the headings of the top two levels, without the rulebook's title or that of its contents."""
    headings = [
        block
        for block in blocks
        if block.kind == "heading" and (block.number or 1) <= _DEEPEST
        if any(line.markup.strip() for line in block.text)
    ]
    if [one.number for one in headings].count(1) == 1 and headings[0].number == 1:
        del headings[0]
    own = [before for before, block in pairwise(blocks) if block.kind == "contents"]
    headings = [one for one in headings if one not in own]
    levels = sorted({one.number or 1 for one in headings})[:2]
    return [one for one in headings if one.number in levels]


def with_contents_heading(blocks: list[MarkdownBlock], writer: Writer) -> list[MarkdownBlock]:
    """Put a heading before the table of contents, unless it follows one other than the rulebook's title."""
    index = next((index for index, block in enumerate(blocks) if block.kind == "contents"), None)
    if index is None:
        return blocks
    before, line = blocks[max(index - 1, 0)], blocks[index].line
    if before.kind == "heading" and (index > 1 or before.number != 1):
        return blocks
    words = Wording("paper", writer.lang)("contents")
    cure = "write a heading of your own, starting with ##, just before {contents}"
    writer.note_untranslated(f'the heading "{words}"', cure, line)
    heading = MarkdownBlock("heading", line, [SourceLine(line, words)], number=2)
    return [*blocks[:index], heading, *blocks[index:]]


def contents_rows(headings: list[MarkdownBlock], line: int, width: float, writer: Writer) -> list[PageRow]:
    """Set an entry for each heading, with dots that lead to the place for its page number."""
    if not headings:
        problem = Problem(
            "markup", "the table of contents is empty", "start each section with ## and its name"
        )
        writer.add("warning", problem, line)
    em = writer.body.size
    top_level = min((one.number or 1 for one in headings), default=1)
    has_two_levels = any(one.number != top_level for one in headings)
    rows = []
    for heading in headings:
        is_top = heading.number == top_level
        indent = 0.0 if is_top else em
        text = writer.paragraph(heading.text, writer.style(bold=is_top and has_two_levels))
        lines = [row.indented(indent) for row in writer.rows(text, width - indent - _NUMBER * em)]
        if not lines:
            continue
        *earlier, last = lines
        start = max((mark.bounds.right for mark in marks_of(Frame(last.items))), default=0.0) + em / 2
        dots = _dots(width - (_NUMBER - 1) * em, start, last.height - 0.42 * em, writer)
        last = replace(last, items=(*last.items, *dots), entry=ContentsEntry(heading.line, width))
        rows += spaced([*kept(earlier), last], (0.35 if is_top else 0.05) * em)
    return rows


def _dots(right: float, left: float, y: float, writer: Writer) -> list[Item]:
    """Draw dots from the right, so that those of all entries line up."""
    stroke = Stroke(writer.palette.grey, 0.8, dash=(0.0, 0.35 * writer.body.size), cap=1)
    return [Shape(polyline([(right, y), (left, y)]), stroke=stroke)] if left < right else []


def with_page_number(row: PageRow, pages: dict[int, int], writer: Writer) -> PageRow:
    """Add its number to a row that is an entry. `pages` gives the page of the heading on each line."""
    if row.entry is None or row.entry.heading not in pages:
        return row
    number = writer.own_words(str(pages[row.entry.heading]), row.line, writer.body)
    return replace(row, items=(*row.items, *writer.rows(number, row.entry.right, "right")[0].items))
