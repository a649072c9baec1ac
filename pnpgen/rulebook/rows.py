"""Rows, the smallest parts of a rulebook that a page break cannot divide, and breaking them into pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pnpgen.graphics.figures import Figure, offsets, stacked
from pnpgen.graphics.frames import Colour, Frame, Item, Shape, placed
from pnpgen.graphics.geometry import Box, rectangle
from pnpgen.graphics.units import MM


class BoxBackground(NamedTuple):
    """The background of a boxed example, which may run on over a page break."""

    line: int
    x: float
    width: float
    fill: Colour | None
    edge: Colour


class ContentsEntry(NamedTuple):
    heading: int
    """The line of the heading that it leads to."""
    right: float
    """Where its page number ends."""


@dataclass(frozen=True)
class PageRow:
    """A strip of a page, drawn from the origin down. The room `before` it is dropped at a page's top."""

    items: tuple[Item, ...]
    height: float
    line: int
    before: float = 0.0
    keep_with_next: bool = False
    starts_page: bool = False
    bookmark: str = ""
    panels: tuple[BoxBackground, ...] = ()
    header: "PageRow | None" = None
    """The headings of its table, to be repeated if it starts a page."""
    spans: bool = False
    """Whether it is as wide as all the columns."""
    floats: Literal["", "in its section", "anywhere"] = ""
    """How far later rows may come before it, to fill a page that has no room for it."""
    shortened: "Callable[[float], PageRow | None] | None" = None
    """Sets a floating picture again, shorter by so many points, unless it would be too small."""
    heading: int = 0
    """The line of the heading that it starts."""
    level: int = 0
    """The level of that heading."""
    entry: ContentsEntry | None = None

    def indented(self, by: float) -> "PageRow":
        return replace(
            self,
            items=(placed(Frame(self.items), by, 0.0),),
            panels=tuple(panel._replace(x=panel.x + by) for panel in self.panels),
            header=self.header and self.header.indented(by),
            entry=self.entry and self.entry._replace(right=self.entry.right + by),
        )


def spaced(rows: list[PageRow], before: float) -> list[PageRow]:
    """Return the rows, with at least this much room above the first."""
    return [replace(rows[0], before=max(before, rows[0].before)), *rows[1:]] if rows else []


def kept(rows: list[PageRow]) -> list[PageRow]:
    return [replace(row, keep_with_next=True) for row in rows]


def undivided(rows: list[PageRow]) -> list[PageRow]:
    """Return the rows, to be moved together to the next column or page rather than divided."""
    return [*kept(rows[:-1]), *rows[-1:]]


def height_of(rows: Sequence[PageRow]) -> float:
    return sum(row.before + row.height for row in rows) - rows[0].before if rows else 0.0


def paginate(rows: Sequence[PageRow], height: float) -> list[list[PageRow]]:
    """Fill each page, then move the rows that must stay with the next one over with it."""
    pages: list[list[PageRow]] = [[]]
    used = 0.0
    for row in rows:
        page = pages[-1]
        if page and (row.starts_page or used + row.before + row.height > height):
            start = _first_to_move(page, row, height)
            moved = page[start:]
            del page[start:]
            header = (moved[0] if moved else row).header
            if header and height_of([header, *moved, row]) <= height:
                moved.insert(0, header)
            page = moved
            pages.append(page)
            used = height_of(page)
        used += row.height + (row.before if page else 0.0)
        page.append(row)
    return pages


def _first_to_move(page: list[PageRow], row: PageRow, height: float) -> int:
    """Return the index from which a full page's rows go over to the next page, to stay with `row`."""
    start = len(page)
    while start and page[start - 1].keep_with_next and not row.starts_page:
        start -= 1
    if start and height_of([*page[start:], row]) <= height:
        return start
    # They cannot all stay together, but a heading still does not end a page.
    ends_in_heading = len(page) > 1 and bool(page[-1].bookmark)
    return len(page) - 1 if ends_in_heading else len(page)


def draw_rows(rows: Sequence[PageRow], width: float) -> Figure:
    """Draw the rows one under another, on their panels."""
    gaps = [row.before for row in rows[1:]]
    column = stacked([Figure.of(row.items, width, row.height) for row in rows], gaps)
    tops: dict[BoxBackground, float] = {}
    bottoms: dict[BoxBackground, float] = {}
    for row, top in zip(rows, offsets([row.height for row in rows], gaps), strict=True):
        for panel in row.panels:
            tops.setdefault(panel, top)
            bottoms[panel] = top + row.height
    backgrounds = []
    for panel, top in tops.items():
        box = Box(panel.x, top, panel.width, bottoms[panel] - top)
        backgrounds.append(Shape(rectangle(box), panel.fill))
        backgrounds.append(Shape(rectangle(box._replace(width=0.8 * MM)), panel.edge))
    return Figure.of((*backgrounds, column.item), width, column.height)
