"""What a factory asks for in order to quote: a table of the components, as a CSV file and as a PDF."""

from collections.abc import Sequence
from functools import partial

from pnpgen.core.catalogue import Wording
from pnpgen.core.entities import plain_title
from pnpgen.export.component_list import Entry, components_csv, in_mm, list_components, with_id
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import ExportJob
from pnpgen.graphics.figures import Figure, row_slices, stacked
from pnpgen.graphics.frames import BLACK, Colour, Item, Text, placed
from pnpgen.graphics.pieces import Page
from pnpgen.graphics.tables import TableGrid, row_rule
from pnpgen.graphics.units import MM, PAPER_SIZES
from pnpgen.pdf.document import write_pdf
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_MARGIN = 15 * MM
_PALE = Colour(0.78, 0.78, 0.8)
_GUTTER = 2 * MM
_NOTE_LINES = 40  # so that a row fits on a page
_COLUMNS = {
    "quote-component": 0.25,
    "quote-shape": 0.11,
    "quote-quantity": 0.1,
    "quote-fronts": 0.11,
    "quote-backs": 0.11,
    "quote-size": 0.23,
    "quote-sides": 0.09,
}
"""The wording of each heading in the PDF, and its column's share of the width."""
_SHAPES = {
    "card": "shape-card",
    "round": "shape-round",
    "square": "shape-square",
    "hex": "shape-hex",
    "box": "shape-box",
    "board": "shape-board",
    "standee": "shape-standee",
    "die": "shape-die",
    "rulebook": "shape-rulebook",
}


def write_quote(job: ExportJob, rules: list[Page], folder: ExportFolder) -> None:
    entries = list_components(job, [job.options.bleed] * len(job.decks), rules)
    folder.write("quote/components.csv", components_csv(entries))
    title = plain_title(job.game.title, job.lang)
    pages = _pages(job, title, entries)
    folder.write("quote/components.pdf", partial(write_pdf, pages, title=title, lang=job.lang))


def _pages(job: ExportJob, title: str, entries: list[Entry]) -> list[Page]:
    """Set the table on as many pages as it takes, each with the title, the headings and the notes."""
    fonts, wording, paper = job.art.fonts, Wording("paper", job.lang), PAPER_SIZES["a4"]
    width = paper.width - 2 * _MARGIN
    grid = TableGrid([share * width - _GUTTER for share in _COLUMNS.values()], _GUTTER, 1.5 * MM)
    heading = _figure(label(fonts, wording("quote", title=title), 16, width=width, lines=2, bold=True))
    headings = _row(fonts, grid, [wording(key) for key in _COLUMNS], 0)
    notes = _figure(label(fonts, wording("quote-notes", bleed=in_mm(job.options.bleed)), 9, width=width))
    rows = [
        _row(fonts, grid, _cells(entry, wording), index, entry.note)
        for index, entry in enumerate(entries, start=1)
    ]
    gap = 5 * MM
    room = paper.height - 2 * (_MARGIN + gap) - heading.height - headings.height - notes.height
    tables = (stacked([headings, *rows[part]]) for part in row_slices([row.height for row in rows], room, 0))
    return [Page(paper, stacked([heading, table, notes], gap).at(_MARGIN, _MARGIN)) for table in tables]


def _cells(entry: Entry, wording: Wording) -> list[str]:
    name = with_id(entry.title, entry.component)
    counts = entry.quantity, entry.different_fronts, entry.different_backs
    size = " × ".join(filter(None, (entry.width_mm, entry.height_mm, entry.depth_mm)))
    return [name, wording(_SHAPES[entry.shape]), *map(str, counts), size, str(entry.printed_sides)]


def _row(fonts: FontBook, grid: TableGrid, cells: Sequence[str], index: int, note: str = "") -> Figure:
    """Set a row of the table, with any note under the cells that follow its first."""
    texts = [
        label(fonts, cell, 9, width=wide, lines=4, bold=not index)
        for cell, wide in zip(cells, grid.widths, strict=True)
    ]
    width = grid.lefts[-1] + grid.widths[-1]
    height = grid.row_height(text.bounds.height for text in texts)
    items: list[Item] = [placed(text, x, grid.padding) for text, x in zip(texts, grid.lefts, strict=True)]
    if note:
        words = label(fonts, note, 8, width=width - grid.lefts[1], lines=_NOTE_LINES)
        items.append(placed(words, grid.lefts[1], height))
        height += words.bounds.height + grid.padding
    return Figure.of([*items, row_rule(index, 0.0, height, width, BLACK, _PALE)], width, height)


def _figure(text: Text) -> Figure:
    return Figure(text, text.bounds.width, text.bounds.height)
