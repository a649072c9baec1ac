"""Telling a table's cards from its sections' titles, remarks and placeholders, by the shape of its rows."""

import re
from collections.abc import Sequence
from functools import cached_property
from statistics import median

from pnpgen.core.lazy import lazy_pattern
from pnpgen.core.spelling import folded
from pnpgen.core.values import read_value
from pnpgen.load.formats.table_rows import TableRow
from pnpgen.model.left_out import RowKind
from pnpgen.reading import column_names
from pnpgen.reading.columns import Column, columns_of, is_number, is_picture_name, is_sentence, text_length
from pnpgen.reading.role_headings import usual_fields
from pnpgen.reading.title import title_among

_DECORATED = lazy_pattern(r"([-=#*~—/_])\1.*(\1|[^*])|(#|//|-) .*|.*[:：]|【.*】", re.DOTALL)
_FILLER = lazy_pattern(r"[-–—?/.]*|n/?a|tbd|todo|no|false|#\S+", re.IGNORECASE)


class TableShape:
    """A row of headings, and the rows under it."""

    def __init__(self, head: TableRow, body: list[TableRow], stated_titles: Sequence[str] = ()) -> None:
        self.head = head
        self.body = body
        self._stated = [folded(name) for name in stated_titles]

    @cached_property
    def columns(self) -> dict[int, Column]:
        """The columns of the fuller rows, which are surely cards."""
        places: dict[str, int] = {}
        for index, heading in enumerate(self.head.cells):
            places.setdefault(heading.lower(), index)
        places.pop("", None)
        most = sorted(row.filled for row in self.body)[len(self.body) * 9 // 10] if self.body else 0
        fuller = [row for row in self.body if 2 * row.filled > most]
        rows = [{name: row.cell(index) for name, index in places.items()} for row in fuller[:2000]]
        return {places[name]: column for name, column in columns_of(list(places), rows).items()}

    @cached_property
    def title(self) -> int | None:
        """The column of the titles."""
        places = {column.name: index for index, column in self.columns.items()}
        stated = (name for name in places if folded(name) in self._stated)
        name = next(stated, None) or title_among({one.name: one for one in self.columns.values()})
        return None if name is None or "none" in self._stated else places[name]

    @cached_property
    def count(self) -> int | None:
        """The column of the copies."""
        places = {column.name: index for index, column in self.columns.items()}
        return next((places[name] for name in column_names.count_names(places)), None)


class RowKinds:
    """`not_cards` has the kind of each row that is no card, by its number. `doubtful` rows stay cards."""

    def __init__(self, table: TableShape) -> None:
        self._table = table
        self._body = table.body
        self.not_cards: dict[int, RowKind] = {}
        self.doubtful: list[TableRow] = []
        sizes = [row.filled for row in self._body]
        if sizes and 2 * min(sizes) <= max(sizes):
            self._find_untitled()
            self._find_sections()

    def _find_untitled(self) -> None:
        """Find the rows that lack both the title that the cards have, and anything else that would print."""
        title = self._table.title
        if title is None or self._table.columns[title].share_filled < 0.6:
            return
        usual = median(row.filled for row in self._body if row.cell(title))
        for index, row in enumerate(self._body):
            if not row.cell(title) and (kind := self._untitled_kind(index, usual)):
                self.not_cards[row.number] = kind

    def _untitled_kind(self, index: int, usual: float) -> RowKind | None:
        row = self._body[index]
        cells = [
            (column, cell) for column, cell in enumerate(row.cells) if self._says_something(column, cell)
        ]
        if not cells:
            return "placeholder"
        if any(self._holds_rules(column) for column, _ in cells):
            return None
        _, text = cells[0]
        if row.filled == 1 and is_sentence(text):
            return "remark"
        if 2 * len(cells) > usual or not all(_is_label(cell) for _, cell in cells):
            return None
        starts_section = self._is_full(index + 1) and (index == 0 or self._is_full(index - 1))
        return "section" if row.filled == 1 and len(text.encode()) > 2 and starts_section else "placeholder"

    def _holds_rules(self, column: int) -> bool:
        shape = self._table.columns.get(column)
        return bool(shape and (shape.is_prose or usual_fields([shape.name], "rules")))

    def _says_something(self, column: int, cell: str) -> bool:
        """Tell whether a cell is more than what a spreadsheet is filled down with."""
        if _FILLER.fullmatch(cell) or read_value(cell) == 0:
            return False
        if column == self._table.count:
            return read_value(cell) != 1
        shape = self._table.columns.get(column)
        is_filled_down = shape and shape.kinds == 1 and cell == shape.texts[0]
        return not (is_filled_down or (shape and shape.is_serial and is_number(cell)))

    def _is_full(self, index: int) -> bool:
        if not 0 <= index < len(self._body):
            return False
        row, title = self._body[index], self._table.title
        return row.filled > 1 and (title is None or bool(row.cell(title)))

    def _find_sections(self) -> None:
        """Sort the rows that hold only a name. Several together, or one with no other sign, are cards."""
        column = self._table.title or 0
        names = self._table.columns.get(column)
        alone = [index for index, row in enumerate(self._body) if row.filled == 1 and row.cell(column)]
        if not (alone and names) or names.is_prose or names.is_pictures or not self._has_full_rows:
            return
        if 2 * len(alone) > len(self._body):  # such rows are what the cards here are like
            return
        plain = []
        for index in alone:
            if self._may_be_broken_line(index):
                continue
            if kind := self._marked_kind(index, names):
                self.not_cards[self._body[index].number] = kind
            else:
                plain.append(index)
        if self._table.title is None and names.is_numbers:  # a word among serial numbers
            plain = [index for index in plain if not is_number(self._body[index].first)]
            self.not_cards |= {self._body[index].number: "section" for index in plain}
        elif self._are_section_titles(plain, len(alone)):
            self.not_cards |= {self._body[index].number: "section" for index in plain}
        elif not {index + 1 for index in plain} & set(plain) and self._usual_size > 2:
            self.doubtful = [self._body[index] for index in plain]

    def _may_be_broken_line(self, index: int) -> bool:
        """Tell whether a line may be the rest of a text above that lacks its quotes, which has a warning."""
        row = self._body[index]
        follows_a_card = self._is_full(index - 1) and row.number == self._body[index - 1].number + 1
        return len(row.cells) == 1 and follows_a_card and is_sentence(row.first)

    @cached_property
    def _has_full_rows(self) -> bool:
        return sum(row.filled > 1 for row in self._body) > 1

    @cached_property
    def _usual_size(self) -> float:
        return median(row.filled for row in self._body)

    def _marked_kind(self, index: int, names: Column) -> RowKind | None:
        """Give the kind of a row that is typed as no card's name is."""
        text = self._body[index].first
        if is_sentence(text) and text_length(text) > 1.5 * max(map(text_length, names.texts), default=0):
            return "remark"
        if _DECORATED.fullmatch(text) and not any(map(_DECORATED.fullmatch, names.texts)):
            return "section"
        if not self._is_full(index + 1):
            return None
        row, below = self._body[index], self._body[index + 1]
        shouts = len(text) > 3 and text.isupper() and not any(map(str.isupper, names.texts))
        before = self._body[index - 1] if index else self._table.head
        stands_apart = row.number > before.number + 1 and self._blank_rows <= 2 * self._lone_rows
        kinds = [_singular(cell) for cell in below.cells if cell != below.cell(self._table.title or 0)]
        return "section" if shouts or stands_apart or _singular(text) in kinds else None

    @cached_property
    def _blank_rows(self) -> int:
        return sum(
            row.number > above.number + 1 for above, row in zip(self._body, self._body[1:], strict=False)
        )

    @cached_property
    def _lone_rows(self) -> int:
        return sum(row.filled == 1 for row in self._body)

    def _are_section_titles(self, plain: list[int], alone: int) -> bool:
        """Tell whether the table starts with such a row, and each has several fuller ones under it."""
        if alone < 2 or self._body[0].filled > 1 or not all(self._is_full(index + 1) for index in plain):
            return False
        cards_in_each = (len(self._body) - alone) / alone
        return cards_in_each >= (2 if self._usual_size > 2 else 3)


def _is_label(cell: str) -> bool:
    """Tell whether a cell is a short word. A number, a picture or a sentence would make a card by itself."""
    return isinstance(read_value(cell), str) and not is_sentence(cell) and not is_picture_name(cell)


def _singular(text: str) -> str:
    return folded(text).removesuffix("cards").removesuffix("s").removesuffix("牌").removesuffix("卡")
