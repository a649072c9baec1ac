"""Breaking rows into pages of balanced columns, between the rows that span them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from typing import NamedTuple

from pnpgen.graphics.figures import Figure, offsets, side_by_side, stacked
from pnpgen.graphics.geometry import Box
from pnpgen.rulebook.rows import PageRow, draw_rows, height_of
from pnpgen.rulebook.text_area import TextArea

Column = list[PageRow]

_SQUEEZES = (1.0, 0.85, 0.7)  # of the room between blocks, where that saves a page
_STRETCH = 0.7  # how much that room may grow, to bring the feet of columns level
_NOTICEABLE = 0.1  # of a page, left empty
_PRECISION = 0.5  # points


class Band(NamedTuple):
    """Columns that stand side by side, or one that spans the page, with the room above them."""

    columns: list[Column]
    before: float = 0.0

    @property
    def height(self) -> float:
        return max(map(height_of, self.columns))


class _FilledPage(NamedTuple):
    bands: list[Band]
    taken: int
    """How many of the rows it holds."""
    room_left: float


def paginate_columns(rows: Sequence[PageRow], area: TextArea) -> list[list[Band]]:
    """Break rows into pages. The room between blocks shrinks a little if that saves a page."""
    tried = [[replace(row, before=share * row.before) for row in rows] for share in _SQUEEZES]
    return min(([*_pages(one, area)] for one in tried), key=len)


def draw_bands(bands: Sequence[Band], area: TextArea) -> Figure:
    figures = [
        side_by_side([draw_rows(column, area.column_width) for column in band.columns], area.gutter)
        for band in bands
    ]
    return stacked(figures, [band.before for band in bands[1:]])


def row_boxes(bands: Sequence[Band], area: TextArea) -> Iterator[tuple[PageRow, Box]]:
    """Yield each row of a page, and where `draw_bands` puts it."""
    tops = offsets([band.height for band in bands], [band.before for band in bands[1:]])
    for band, top in zip(bands, tops, strict=True):
        for index, column in enumerate(band.columns):
            x = index * (area.column_width + area.gutter)
            ys = offsets([row.height for row in column], [row.before for row in column[1:]])
            for row, y in zip(column, ys, strict=True):
                yield row, Box(x, top + y, area.box.width if row.spans else area.column_width, row.height)


def _pages(rows: Sequence[PageRow], area: TextArea) -> Iterator[list[Band]]:
    """Yield each page. A picture that would leave a gap shrinks, or else the text after it moves up."""
    while rows:
        page = _page(rows, area)
        page = _with_shrunk_picture(rows, page, area) or page
        placed, rest = rows[: page.taken], rows[page.taken :]
        if rest and page.room_left > _NOTICEABLE * area.box.height:
            picture, *after = rest
            fitting = _page([*placed, *_may_pass(picture, after)], area).taken - page.taken
            fuller = _page([*placed, *after[: _in_whole_sections(after, fitting)]], area)
            if (passed := fuller.taken - page.taken) > 0:
                page, rest = fuller, [picture, *after[passed:]]
        yield page.bands
        rows = rest


def _with_shrunk_picture(rows: Sequence[PageRow], page: _FilledPage, area: TextArea) -> _FilledPage | None:
    """End a page with the picture that is next, if that fits when it is a little smaller."""
    if page.taken == len(rows) or page.room_left <= _NOTICEABLE * area.box.height:
        return None
    picture = rows[page.taken]
    if picture.shortened is None or picture.starts_page:
        return None
    excess = picture.height + _band_gap(picture, area) - page.room_left + _PRECISION
    if excess <= 0 or (shorter := picture.shortened(excess)) is None:
        return None
    fuller = _page([*rows[: page.taken], replace(picture, items=shorter.items, height=shorter.height)], area)
    return fuller if fuller.taken > page.taken else None


def _band_gap(first: PageRow, area: TextArea) -> float:
    return max(first.before, 1.2 * area.text_size)


def _may_pass(picture: PageRow, after: Sequence[PageRow]) -> Iterable[PageRow]:
    """Return those of the rows after a picture that may come before it. Pictures keep their order."""
    if not picture.floats or picture.starts_page:
        return ()
    passes_headings = picture.floats == "anywhere"

    def passes(row: PageRow) -> bool:
        is_in_wide_table = row.spans and row.header  # the picture would come between its rows
        return not (row.floats or is_in_wide_table or (row.heading and not passes_headings))

    rows = [*takewhile(passes, after)]
    while rows and rows[-1].keep_with_next:
        rows.pop()
    return rows


def _in_whole_sections(rows: Sequence[PageRow], most: int) -> int:
    """Count the first rows, up to `most`, so that no section that starts among them goes on after them."""
    count = 0
    level = 0  # of the highest heading so far
    for index, row in enumerate(rows[: max(most, 0) + 1]):
        if not level or 0 < row.level <= level:
            count, level = index, row.level
    return most if most == len(rows) else count


def _page(rows: Sequence[PageRow], area: TextArea) -> _FilledPage:
    """Fill a page, leaving for the next a last band that must stay with what follows, such as a heading."""
    page = _filled(rows, area)
    if page.taken == len(rows) or rows[page.taken].starts_page:
        return page
    end = page.taken
    while end and rows[end - 1].keep_with_next:
        end -= 1
    if 0 < end < page.taken and height_of(rows[end : page.taken + 1]) <= area.box.height:
        return _filled(rows[:end], area)
    return page


def _filled(rows: Sequence[PageRow], area: TextArea) -> _FilledPage:
    bands: list[Band] = []
    start, room = 0, area.box.height
    while start < len(rows) and not (bands and rows[start].starts_page):
        first = rows[start]
        end = start + 1
        while end < len(rows) and rows[end].spans == first.spans and not rows[end].starts_page:
            end += 1
        before = _band_gap(first, area) if bands else 0.0
        count = 1 if first.spans else area.columns
        columns, taken = _columns(rows[start:end], count, room - before, area.box.height)
        if not taken:
            break
        bands.append(Band(_balanced(rows[start : start + taken], columns, count), before))
        room -= before + bands[-1].height
        start += taken
        if start < end:
            break
    return _FilledPage(bands, start, room)


def _columns(
    rows: Sequence[PageRow], count: int, room: float, page_height: float = float("inf")
) -> tuple[list[Column], int]:
    """Fill up to `count` columns in turn, and return them and how many rows they took.

    Rows that should stay together are divided only if they are too tall for any column of a page.
    """
    columns: list[Column] = []
    start = 0
    while start < len(rows) and len(columns) < count:
        header = rows[start].header
        top = [header] if header and height_of([header, rows[start]]) <= page_height else []
        taken = _fitting(top, rows[start:], room)
        if not taken and room >= page_height:
            taken = _fitting_anyhow(top, rows[start:], room)
        if not taken:
            break
        columns.append([*top, *rows[start : start + taken]])
        start += taken
    return columns, start


def _within(top: Column, rows: Sequence[PageRow], room: float) -> int:
    """Count the rows that fit a column, under a table's repeated headings."""
    used = height_of(top) if top else -rows[0].before
    bottoms = accumulate(row.before + row.height for row in rows)
    return next((index for index, bottom in enumerate(bottoms) if used + bottom > room), len(rows))


def _fitting(top: Column, rows: Sequence[PageRow], room: float) -> int:
    """Count the rows that fit a column, up to the last place where they may be divided."""
    end = _within(top, rows, room)
    while 0 < end < len(rows) and rows[end - 1].keep_with_next:
        end -= 1
    return end


def _fitting_anyhow(top: Column, rows: Sequence[PageRow], room: float) -> int:
    """Count the rows for a column that they cannot all share. A heading still does not end it."""
    end = max(_within(top, rows, room), 1)
    return end - 1 if end > 1 and rows[end - 1].bookmark else end


def _balanced(rows: Sequence[PageRow], columns: list[Column], count: int) -> list[Column]:
    """Divide the rows of these columns again, so that the tallest is as short as it can be."""
    low, high = 0.0, max(map(height_of, columns))
    while count > 1 and high - low > _PRECISION:
        middle = (low + high) / 2
        shorter, taken = _columns(rows, count, middle)
        if taken == len(rows):
            columns, high = shorter, middle
        else:
            low = middle
    height = max(map(height_of, columns))
    return [_stretched(column, height) for column in columns]


def _stretched(column: Column, height: float) -> Column:
    """Widen the room between a column's blocks until it has this height, if a little will do."""
    lacking = height - height_of(column)
    gaps = sum(row.before for row in column[1:])
    if not 0 < lacking <= _STRETCH * gaps:
        return column
    return [replace(row, before=row.before * (1 + lacking / gaps)) for row in column]
