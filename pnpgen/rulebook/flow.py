"""From a rulebook's blocks to rows."""

from collections import deque
from dataclasses import replace
from functools import partial
from itertools import pairwise

from pnpgen.core.diagnostics import did_you_mean
from pnpgen.graphics.figures import Figure, offsets, row_slices
from pnpgen.graphics.frames import Frame, Item, Shape, Stroke, placed
from pnpgen.graphics.geometry import polyline
from pnpgen.graphics.units import MM, Size
from pnpgen.rulebook.blocks import ImageLink, MarkdownBlock, is_legend, is_only_pictures, leads_in
from pnpgen.rulebook.callouts import DISC, MARGIN, STRAY_CALLOUT, disc, with_callouts
from pnpgen.rulebook.contents import contents_rows, listed_headings, with_contents_heading
from pnpgen.rulebook.directives import DIRECTIVES, DirectiveReader
from pnpgen.rulebook.generated import component_rows, glossary_rows
from pnpgen.rulebook.pictures import Pictures, element_boxes
from pnpgen.rulebook.rows import BoxBackground, PageRow, draw_rows, height_of, kept, spaced, undivided
from pnpgen.rulebook.spanning import spanning_blocks
from pnpgen.rulebook.tables import table_rows
from pnpgen.rulebook.text_area import TextArea
from pnpgen.rulebook.writer import Paragraph, Writer

_HEADINGS = {1: (2.5, 1.6), 2: (1.5, 1.7), 3: (1.12, 1.1)}  # the size, and the room above, in text sizes
_GAP = 4 * MM
_NARROWEST = 25 * MM
_MOST_SHRINKING = 0.25  # of a picture's height, to fit what is left of a page
_SHORT_LIST = 12  # text sizes, which is about eight lines
_SHORT_ITEM = 8  # likewise, about five lines
_UNDIVIDED = 0.75  # of a page's height: the tallest contents, or picture with callouts, that stay whole


class RulebookFlow:
    """Turns blocks into rows."""

    def __init__(self, writer: Writer, pictures: Pictures, area: TextArea) -> None:
        self._writer = writer
        self._pictures = pictures
        self._area = area
        self._accent = writer.palette.accent
        self._picture_height = 0.75 * area.box.height
        self._em = writer.body.size
        self._headings: list[MarkdownBlock] = []
        self._spanning: set[int] = set()
        """The `id` of each block that spans the columns."""

    def book(self, blocks: list[MarkdownBlock]) -> list[PageRow]:
        """Set a whole rulebook, each block as wide as a column or as all of them."""
        blocks = DirectiveReader(self._writer).read(blocks)
        self._headings = listed_headings(blocks)
        blocks = with_contents_heading(blocks, self._writer)
        if self._area.columns > 1:
            self._spanning = spanning_blocks(blocks, self._area, self._writer, self._pictures, self._block)
        return self.rows(blocks, self._area.column_width)

    def rows(self, blocks: list[MarkdownBlock], width: float, gap: float = 0.6) -> list[PageRow]:
        """Set blocks as rows. `gap` is the room between blocks, in text sizes."""
        rows: list[PageRow] = []
        waiting = deque(enumerate(blocks))
        new_page = False
        while waiting:
            index, block = waiting.popleft()
            element = block.callouts[-1].element if block.callouts else ""
            # Fingerprints know a directive as the paragraph that it is typed in.
            kind = "paragraph" if block.kind in DIRECTIVES else block.kind
            self._writer.said.append(f"{kind} {block.number} {element}{block.width}")
            if block.kind == "new_page":
                new_page = True
                continue
            spans = id(block) in self._spanning
            room = self._area.box.width if spans else width
            if block.images and waiting and is_legend(blocks[index + 1]):
                more = self._annotated(block, waiting.popleft()[1], room)
            else:
                more = self._block(block, room)
                if is_only_pictures(block) and len(more) == 1 and room == self._area.box.width:
                    more = [self._floating(block, more[0])]
                    spans = True
            if more:
                if rows and block.kind in ("list", "table") and leads_in(blocks[index - 1]):
                    rows[-1] = replace(rows[-1], keep_with_next=True)
                more[0] = replace(more[0], starts_page=new_page or more[0].starts_page)
                new_page = False
                after_block = bool(rows and (rows[-1].panels or rows[-1].header))
                more = [replace(row, spans=True) for row in more] if spans else more
                rows += spaced(more, (1.0 if after_block else gap) * self._em)
        return rows

    def _floating(self, block: MarkdownBlock, row: PageRow) -> PageRow:
        """Let a row of wide pictures go to the next page, or shrink unless a width is given as a length."""
        has_caption = any(image.caption for image in block.images)
        may_shrink = all("%" in image.width or not image.width for image in block.images)
        shortened = partial(self._shortened, block) if may_shrink else None
        return replace(row, floats="anywhere" if has_caption else "in its section", shortened=shortened)

    def _shortened(self, block: MarkdownBlock, by: float) -> PageRow | None:
        room = Size(self._area.box.width, self._picture_height)
        with self._writer.trial() as found:
            figures = [self._pictures.figure(image, room) for image in block.images]
            height = max(figure.height for figure in figures if figure)
            if by > _MOST_SHRINKING * height:
                return None
            rows = self._figures(block, room.width, height - by)
        return rows[0] if found.ok and len(rows) == 1 else None

    def _is_column(self, width: float) -> bool:
        return self._area.columns > 1 and width <= self._area.column_width

    def _is_short(self, rows: list[PageRow], width: float) -> bool:
        """Tell whether a box or table is better moved whole than divided."""
        return height_of(rows) < (17 if self._is_column(width) else 12) * self._em

    def _whole(self, rows: list[PageRow], most: float) -> list[PageRow]:
        """Keep rows together in a rulebook with a style, if they are no taller than `most`."""
        return undivided(rows) if self._writer.is_styled and height_of(rows) <= most else rows

    def _block(self, block: MarkdownBlock, width: float) -> list[PageRow]:
        writer = self._writer
        if width < _NARROWEST:
            writer.error("overflow", "this is nested too deeply to fit the page", block.line)
            return []
        for callout in block.callouts:
            writer.add("error", STRAY_CALLOUT, callout.line)
        match block.kind:
            case "components":
                return component_rows(block.line, width, writer, self._pictures)
            case "glossary":
                return glossary_rows(block.line, width, writer)
            case "contents":
                rows = contents_rows(self._headings, block.line, width, writer)
                return self._whole(rows, _UNDIVIDED * self._area.box.height)
            case "heading":
                return self._heading(block, width)
            case "list":
                return self._whole(self._list(block, width), _SHORT_LIST * self._em)
            case "box":
                return self._box(block.children, block.line, width)
            case "code":
                return self._box([replace(block, kind="paragraph")], block.line, width)
            case "table":
                rows = table_rows(block, width, writer, self._pictures)
                if self._is_column(width) and self._is_short(rows, width):
                    rows = undivided(rows)
                return spaced(rows, 0.8 * self._em)
            case "rule":
                line = Shape(
                    polyline([(0.0, self._em / 2), (width, self._em / 2)]),
                    stroke=Stroke(writer.palette.pale, 0.6),
                )
                return [PageRow((line,), self._em, block.line)]
        if block.images:
            return self._illustrated(block, width)
        return writer.rows(writer.paragraph(block.text, writer.body), width)

    def _heading(self, block: MarkdownBlock, width: float) -> list[PageRow]:
        level = block.number or 1
        writer = self._writer
        scale, above = _HEADINGS.get(level, (1.0, 0.9))
        text = writer.paragraph(block.text, writer.heading_style(scale))
        rows = [*self._figures(block, width), *writer.rows(text, width)]
        if rows and level <= 2:
            y = rows[-1].height + 0.25 * self._em
            rule = Shape(
                polyline([(0.0, y), (width, y)]), stroke=Stroke(self._accent, 1.6 if level == 1 else 0.6)
            )
            rows[-1] = replace(rows[-1], items=(*rows[-1].items, rule), height=y + 0.15 * self._em)
        if rows:
            bookmark = text.plain if level <= 3 else ""
            rows[0] = replace(rows[0], bookmark=bookmark, heading=block.line, level=level)
        return spaced(kept(rows), above * self._em)

    def _list(self, block: MarkdownBlock, width: float, discs: bool = False) -> list[PageRow]:
        writer = self._writer
        rows = []
        numbers = block.item_numbers or [0] * len(block.children)
        indent = self._em * (1.3 if block.number is None else 0.6 * len(str(max(numbers))) + 1.1)
        if discs:
            indent = DISC + 0.6 * self._em
        for number, item in zip(numbers, block.children, strict=True):
            children = [replace(child, callouts=[]) for child in item.children] if discs else item.children
            inner = self.rows(children, width - indent, 0.3) or [PageRow((), 1.4 * self._em, item.line)]
            if discs:
                marker: Item = placed(
                    disc(writer.art.fonts, number, writer.palette), 0.0, (1.4 * self._em - DISC) / 2
                )
            else:
                text = "•" if block.number is None else f"{number}."
                style = writer.style(bold=True, colour=self._accent)
                marker = Frame(writer.rows(writer.phrase(text, item.line, style), indent)[0].items)
            inner = self._whole([row.indented(indent) for row in inner], _SHORT_ITEM * self._em)
            rows += [replace(inner[0], items=(marker, *inner[0].items)), *inner[1:]]
        return rows

    def _box(self, blocks: list[MarkdownBlock], line: int, width: float) -> list[PageRow]:
        padding = PageRow((), 0.55 * self._em, line, keep_with_next=True)
        inner = [row.indented(_GAP) for row in self.rows(blocks, width - 2 * _GAP, 0.4)]
        if not inner:
            return []
        inner[0], inner[-1] = replace(inner[0], before=0.0), replace(inner[-1], keep_with_next=True)
        rows = [
            padding,
            *(kept(inner) if self._is_short(inner, width) else inner),
            PageRow((), padding.height, line),
        ]
        panel = BoxBackground(line, 0.0, width, self._writer.palette.tint, self._accent)
        return spaced([replace(row, panels=(panel, *row.panels)) for row in rows], self._em)

    def _figures(self, block: MarkdownBlock, width: float, tallest: float | None = None) -> list[PageRow]:
        """Set the block's pictures side by side, in as many rows as they need, each with its caption."""
        room = Size(width, tallest or self._picture_height)
        figures = []
        for image in block.images:
            if figure := self._pictures.figure(image, room):
                figures.append(self._captioned(figure, image, width))
        widths = [figure.width for figure in figures]
        gap = _GAP
        if self._is_column(width) and widths[1:] and sum(widths) + MM * len(widths[1:]) <= width:
            gap = min(_GAP, (width - sum(widths)) / len(widths[1:]))
        rows = []
        for part in row_slices(widths, width, gap):
            lefts = offsets(widths[part], gap)
            indent = (width - lefts[-1] - widths[part][-1]) / 2
            items = [figure.at(indent + left, 0.0) for figure, left in zip(figures[part], lefts, strict=True)]
            height = max(figure.height for figure in figures[part]) + 0.3 * self._em
            rows.append(PageRow(tuple(items), height, block.line, self._em))
        return rows

    def _captioned(self, figure: Figure, image: ImageLink, room: float) -> Figure:
        if not image.caption:
            return figure
        text = self._writer.caption(image)
        width = min(room, max(figure.width, text.width(_NARROWEST) + 0.1))
        caption = draw_rows(self._writer.rows(text, width, "center"), width)
        top = figure.height + MM
        items = figure.at((width - figure.width) / 2, 0.0), caption.at(0.0, top)
        return Figure.of(items, width, top + caption.height)

    def _illustrated(self, block: MarkdownBlock, width: float) -> list[PageRow]:
        """Set a paragraph that has pictures. A lone picture stands beside the text, and several above it."""
        if is_only_pictures(block):
            return self._figures(block, width)
        text = self._writer.paragraph(block.text, self._writer.body)
        image, *others = block.images
        if others:
            return [*self._figures(block, width), *spaced(self._writer.rows(text, width), 0.6 * self._em)]
        if (figure := self._pictures.figure(image, Size(width / 2, self._picture_height))) is None:
            return []
        figure = self._captioned(figure, image, width / 2)
        beside = width - figure.width - _GAP
        if self._is_column(width) and not self._sits_well(text, beside, figure):
            return self._above(figure, self._writer.rows(text, width), width, block.line)
        return self._beside(figure, self._writer.rows(text, beside), width, block.line)

    def _sits_well(self, text: Paragraph, width: float, figure: Figure) -> bool:
        """Tell whether text of this width is wide enough to read, and ends about level with a picture."""
        with self._writer.trial() as found:
            height = height_of(self._writer.rows(text, width))
        return found.ok and width >= _NARROWEST and height <= figure.height + 3 * self._em

    def _above(self, figure: Figure, rows: list[PageRow], width: float, line: int) -> list[PageRow]:
        """Centre a picture above the rows that go with it."""
        item = figure.at((width - figure.width) / 2, 0.0)
        picture = PageRow((item,), figure.height, line, self._em, keep_with_next=bool(rows))
        return [picture, *spaced(rows, 0.7 * self._em)]

    def _beside(self, figure: Figure, rows: list[PageRow], width: float, line: int) -> list[PageRow]:
        """Join a picture and the rows beside it into one row. Any further rows follow, as far indented."""
        count = next((n for n in range(len(rows)) if height_of(rows[:n]) >= figure.height), len(rows))
        x = figure.width + _GAP
        text = draw_rows(rows[:count], width - x)
        first = PageRow((figure.item, text.at(x, 0.0)), max(figure.height, text.height), line, self._em)
        return [first, *(row.indented(x) for row in rows[count:])]

    def _annotated(self, block: MarkdownBlock, legend: MarkdownBlock, width: float) -> list[PageRow]:
        """Set a card's picture with numbered callouts, and beside or under it the list that explains them."""
        image = block.images[-1]
        writer = self._writer
        rest = self._block(replace(block, images=block.images[:-1]), width)
        share = 1.0 if self._is_column(width) else 0.58
        figure = self._pictures.figure(image, Size(share * width - 2 * MARGIN, self._picture_height))
        if figure is None:
            return rest
        if (shown := self._pictures.card_face(image)) is None:
            return [*self._block(block, width), *self._block(legend, width)]
        face, faulty = shown
        drawn = dict(reversed([*element_boxes(face.frame)]))
        boxes = []
        for number, item in zip(legend.item_numbers, legend.children, strict=True):
            callouts = [callout for child in item.children for callout in child.callouts]
            if callouts and callouts[-1].element in drawn:
                boxes.append((number, drawn[callouts[-1].element]))
            for line, element in callouts:
                if element not in drawn and not faulty:
                    message = f'this card shows no element with the id "{element}"'
                    hint = did_you_mean(element, drawn) or "give the element an id in the card's layout"
                    writer.error("callout", message, line, hint)
        if any(later != earlier + 1 for earlier, later in pairwise(legend.item_numbers)):
            writer.said.append(str(legend.item_numbers))
        figure = with_callouts(figure, face.size, boxes, drawn.values(), writer.art.fonts, writer.palette)
        figure = self._captioned(figure, image, figure.width)
        if self._is_column(width):
            rows = self._above(figure, self._list(legend, width, discs=True), width, block.line)
        else:
            explained = self._list(legend, width - figure.width - _GAP, discs=True)
            rows = self._beside(figure, explained, width, block.line)
        return [*rest, *self._whole(rows, _UNDIVIDED * self._area.box.height)]
