"""From a rulebook's rows to its pages: a cover, and numbered pages of text on their background."""

from collections.abc import Callable

from pnpgen.compose.finish import LowInk
from pnpgen.core.diagnostics import Problem
from pnpgen.core.entities import plain_title
from pnpgen.graphics.frames import Frame, Item, placed
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.pieces import Face, Page, Piece
from pnpgen.graphics.units import MM
from pnpgen.model.printing import PrintSettings
from pnpgen.rulebook.columns import Band, draw_bands, paginate_columns, row_boxes
from pnpgen.rulebook.contents import with_page_number
from pnpgen.rulebook.legibility import check_pages
from pnpgen.rulebook.own_marks import with_cards, without_cards
from pnpgen.rulebook.page_layouts import PageLayouts
from pnpgen.rulebook.rows import PageRow, draw_rows, paginate
from pnpgen.rulebook.text_area import FOOTER, TextArea
from pnpgen.rulebook.writer import Writer
from pnpgen.text.label import label

_NOTHING = Frame(())
_MOST_SETTINGS = 5  # of a text whose links' page numbers keep moving their headings


class PageMaker:
    def __init__(self, writer: Writer, layouts: PageLayouts, area: TextArea, settings: PrintSettings) -> None:
        self._writer = writer
        self._layouts = layouts
        self._area = area
        self._settings = settings

    def pages(self, rows: list[PageRow], set_again: Callable[[], list[PageRow]]) -> tuple[list[Page], int]:
        """Make the pages, and count those that are not blank. Blank ones fill a booklet's last sheet."""
        writer, area = self._writer, self._area
        cover = self._layouts.cover()
        writer.credits.update(cover.credits if cover else ())
        first = 2 if cover else 1
        for number in (first, first + 1):
            writer.credits.update(face.credits if (face := self._layouts.background(number)) else ())
        numbered = self._settled(rows, first, set_again)
        page_of = _heading_pages(numbered)
        pages = [Page(area.page, self._on_layout(cover))] if cover else []
        checked = []
        for number, bands in numbered.items():
            text = self._text(number, bands, page_of)
            background = self._layouts.background(number)
            bookmarks = tuple(row.bookmark for row in _rows_in(bands) if row.bookmark)
            links = self._links(number, bands, page_of)
            pages.append(Page(area.page, self._on_layout(background, text), bookmarks, links=links))
            checked.append((background.frame if background else _NOTHING, text))
        if self._writer.is_styled:
            check_pages(checked, writer.file, writer.report)
        count = len(pages)
        while self._settings.booklet and len(pages) % 4:
            pages.append(Page(area.page, self._on_layout(self._layouts.blank_page(len(pages) + 1))))
        return pages, count

    def _settled(
        self, rows: list[PageRow], first: int, set_again: Callable[[], list[PageRow]]
    ) -> dict[int, list[Band]]:
        """Break rows into numbered pages, and set them again until each link gives its heading's page."""
        writer = self._writer
        said = len(writer.said)
        for _ in range(_MOST_SETTINGS):
            broken = self._broken([*rows, *writer.credit_rows(self._area.column_width)])
            numbered = dict(enumerate(broken, first))
            page_of = _heading_pages(numbered)
            moved = [line for line, page in writer.linked_pages.items() if page != page_of.get(line)]
            if not moved:
                return numbered
            writer.linked_pages.update({line: page_of.get(line) for line in moved})
            rows = set_again()
            del writer.said[said:]  # the fingerprint does not depend on the paper
        message = "links to this heading give the wrong page, since their numbers move it"
        writer.add("warning", Problem("markup", message, "put {new_page} before it"), moved[0])
        return numbered

    def _broken(self, rows: list[PageRow]) -> list[list[Band]]:
        height = self._area.box.height
        for row in rows:
            if row.height > height:
                hint = "shorten it, or divide it"
                self._writer.error(
                    "overflow", "this is taller than a page, and cannot be split", row.line, hint
                )
        if self._writer.is_styled:
            return paginate_columns(rows, self._area)
        return [[Band([page])] for page in paginate(rows, height)]

    def _text(self, number: int, bands: list[Band], page_of: dict[int, int]) -> Frame:
        """Draw a page's text in its place, with its footer."""
        writer, box = self._writer, self._area.on_page(number)
        for column in (column for band in bands for column in band.columns):
            column[:] = [with_page_number(row, page_of, writer) for row in column]
        text = (
            draw_bands(bands, self._area) if self._writer.is_styled else draw_rows(_rows_in(bands), box.width)
        )
        return Frame((text.at(box.x, box.y), *(() if self._layouts.prints_number else self._footer(number))))

    def _links(self, number: int, bands: list[Band], page_of: dict[int, int]) -> tuple[tuple[Box, int], ...]:
        """Link each entry of a table of contents to its page."""
        left, top, *_ = self._area.on_page(number)
        return tuple(
            (box._replace(x=left + box.x, y=top + box.y), page_of[row.entry.heading] - 1)
            for row, box in row_boxes(bands, self._area)
            if row.entry and row.entry.heading in page_of
        )

    def _footer(self, number: int) -> list[Item]:
        writer, box = self._writer, self._area.on_page(number)
        title = plain_title(writer.game.title, writer.lang)
        fonts, grey = writer.art.fonts, writer.palette.grey
        is_mirrored = self._writer.is_styled and not number % 2
        sides = ("right", "left") if is_mirrored else ("left", "right")
        texts = (
            label(fonts, title, 8, width=0.8 * box.width, lines=1, colour=grey, align=sides[0]),
            label(fonts, str(number), 8, width=box.width, colour=grey, align=sides[1]),
        )
        lefts = box.x + 0.2 * box.width * is_mirrored, box.x
        y = box.bottom + FOOTER - 3 * MM
        return [
            item
            for text, x in zip(texts, lefts, strict=True)
            for item in writer.marked((placed(text, x, y),), 1, "the footer")
        ]

    def _on_layout(self, face: Face | None, text: Frame = _NOTHING) -> Frame:
        """Draw text on a layout's face, which is cut at the page's edge.

        For low ink the two are redrawn together, so that what was light on a dark page turns dark.
        """
        if face is None:
            return text
        background = Frame((face.frame,), clip=rectangle(Box(0, 0, *face.size)))
        if not self._settings.low_ink:
            return Frame((background, text))
        cards: list[Frame] = []  # these have been redrawn already
        whole = Face(face.size, face.cut, Frame((background, without_cards(text, self._writer.file, cards))))
        return with_cards(LowInk().piece(Piece("", "", 1, whole)).front.frame, iter(cards))


def _heading_pages(numbered: dict[int, list[Band]]) -> dict[int, int]:
    """Return the page of each heading, by its line."""
    return {row.heading: number for number, bands in numbered.items() for row in _rows_in(bands)}


def _rows_in(bands: list[Band]) -> list[PageRow]:
    return [row for band in bands for column in band.columns for row in column]
