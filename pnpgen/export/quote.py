"""What a factory asks for in order to quote: a table of the components, as a CSV file and as a PDF."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from pnpgen.core.catalogue import Wording
from pnpgen.core.values import as_text, in_language
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.spreadsheet import csv_file, text_cell
from pnpgen.graphics.figures import Figure, row_slices, stacked
from pnpgen.graphics.frames import BLACK, Colour, Item, Text, placed
from pnpgen.graphics.pieces import Face, Page
from pnpgen.graphics.tables import TableGrid, row_rule
from pnpgen.graphics.units import MM, PAPER_SIZES
from pnpgen.pdf.document import write_pdf
from pnpgen.text.fonts import FontBook
from pnpgen.text.label import label

_MARGIN = 15 * MM
_PALE = Colour(0.78, 0.78, 0.8)
_GUTTER = 2 * MM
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
}


class _Entry(NamedTuple):
    """One component. The fields are the columns of the CSV file."""

    component: str
    title: str
    shape: str
    quantity: int
    different_fronts: int
    different_backs: int
    printed_sides: int
    width_mm: str
    height_mm: str
    depth_mm: str
    """Blank for a flat piece. A box is measured inside, once it is folded."""
    bleed_mm: str


def write_quote(job: ExportJob, folder: ExportFolder) -> None:
    entries = [_entry(deck, job.options.bleed) for deck in job.decks]
    rows = [(text_cell(entry.component), text_cell(entry.title), *entry[2:]) for entry in entries]
    folder.write("quote/components.csv", csv_file([_Entry._fields, *rows]))
    title = as_text(in_language(job.game.title, job.lang))
    pages = _pages(job, title, entries)
    folder.write("quote/components.pdf", partial(write_pdf, pages, title=title, lang=job.lang))


def _entry(deck: Deck, bleed: float) -> _Entry:
    part = deck.component
    shape: str = part.cut
    sides = 2 if deck.is_two_sided else 1
    lengths: tuple[float, ...] = part.size
    if part.box:
        lengths = part.box.width, part.box.height, part.box.depth
    elif part.dice:
        shape, sides, lengths = "die", part.dice.sides, (part.dice.size,) * 3
    width, height, depth, *_ = *map(_in_mm, lengths), ""
    fronts = _different(piece.front for piece in deck.pieces)
    backs = _different(piece.back for piece in deck.pieces)
    return _Entry(
        part.id, deck.title, shape, deck.count, fronts, backs, sides, width, height, depth, _in_mm(bleed)
    )


def _different(faces: Iterable[Face | None]) -> int:
    return len({face.fingerprint for face in faces if face})


def _in_mm(length: float) -> str:
    return f"{round(length / MM, 3):g}"


def _pages(job: ExportJob, title: str, entries: list[_Entry]) -> list[Page]:
    """Set the table on as many pages as it takes, each with the title, the headings and the notes."""
    fonts, wording, paper = job.art.fonts, Wording("paper", job.lang), PAPER_SIZES["a4"]
    width = paper.width - 2 * _MARGIN
    grid = TableGrid([share * width - _GUTTER for share in _COLUMNS.values()], _GUTTER, 1.5 * MM)
    heading = _figure(label(fonts, wording("quote", title=title), 16, width=width, lines=2, bold=True))
    headings = _row(fonts, grid, [wording(key) for key in _COLUMNS], 0)
    notes = _figure(label(fonts, wording("quote-notes", bleed=entries[0].bleed_mm), 9, width=width))
    rows = [_row(fonts, grid, _cells(entry, wording), index) for index, entry in enumerate(entries, start=1)]
    gap = 5 * MM
    room = paper.height - 2 * (_MARGIN + gap) - heading.height - headings.height - notes.height
    tables = (stacked([headings, *rows[part]]) for part in row_slices([row.height for row in rows], room, 0))
    return [Page(paper, stacked([heading, table, notes], gap).at(_MARGIN, _MARGIN)) for table in tables]


def _cells(entry: _Entry, wording: Wording) -> list[str]:
    name = entry.title if entry.title == entry.component else f"{entry.title} ({entry.component})"
    counts = entry.quantity, entry.different_fronts, entry.different_backs
    size = " × ".join(filter(None, (entry.width_mm, entry.height_mm, entry.depth_mm)))
    return [name, wording(_SHAPES[entry.shape]), *map(str, counts), size, str(entry.printed_sides)]


def _row(fonts: FontBook, grid: TableGrid, cells: Sequence[str], index: int) -> Figure:
    texts = [
        label(fonts, cell, 9, width=wide, lines=4, bold=not index)
        for cell, wide in zip(cells, grid.widths, strict=True)
    ]
    width = grid.lefts[-1] + grid.widths[-1]
    height = grid.row_height(text.bounds.height for text in texts)
    items: list[Item] = [placed(text, x, grid.padding) for text, x in zip(texts, grid.lefts, strict=True)]
    return Figure.of([*items, row_rule(index, 0.0, height, width, BLACK, _PALE)], width, height)


def _figure(text: Text) -> Figure:
    return Figure(text, text.bounds.width, text.bounds.height)
