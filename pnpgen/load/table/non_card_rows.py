"""Finding the rows of a table that are never cards: totals and repeated headings."""

import math
import re

from pnpgen.core.diagnostics import Report
from pnpgen.core.lazy import lazy_pattern
from pnpgen.core.values import read_value
from pnpgen.load.formats.table_rows import TableRow, TableSource, number_columns
from pnpgen.load.table.options import TableOptions
from pnpgen.model.left_out import RowKind
from pnpgen.reading import column_names
from pnpgen.reading.columns import is_number

_HANZI = "[合总總共小][计計]|[总總][张張]?[数數]|[总總一]共"
_PARTS = ("otal", "OTAL", "sum", "Sum", "SUM", *"计計总總共")  # every word for a total has one of these
_MENTION = lazy_pattern("|".join(_PARTS))
_THINGS = "(cards?|copies|count|qty|quantity|deck)"
_PLAIN_TOTAL = lazy_pattern(
    rf"(grand |sub[- ]?|{_THINGS} )totals?|totals? (number of |no\.? of |of )?{_THINGS}"
    f"|(卡牌)?({_HANZI})(张数|数量)?",
    re.IGNORECASE,
)
_LAST_TOTAL = lazy_pattern(r"totals?|sum|summe|共", re.IGNORECASE)  # further up, these may be a card's name
_ANY_TOTAL = lazy_pattern(rf"\b((sub)?totals?|sum|summe)\b|{_HANZI}", re.IGNORECASE)
_AMOUNT = lazy_pattern(r"(?<![\d\s])[\s:：]{0,3}(\d{1,6} ?(张|張|cards)?)?$")
_SUMS_TRIED = 200  # each goes through all the rows above it


def totals_and_headings(
    head: TableRow, body: list[TableRow], source: TableSource, options: TableOptions, report: Report
) -> dict[int, RowKind]:
    """Give the kind of each such row, by its number."""
    found: dict[int, RowKind] = {}
    cards: list[TableRow] = []
    section = tried = 0  # `section` is where the cards after the latest total start
    if body and body[0].cells != head.cells and _second_headings(head, body, source, options, report):
        found[body[0].number] = "headings"
        body = body[1:]
    starts = "\n".join([row.cells[0] for row in body])
    mentioned = any(part in starts for part in _PARTS)
    for row in body:
        cells, last = row.cells, row is body[-1]
        if cells == head.cells and len(cells) > 1:
            found[row.number] = "headings"
            continue
        if cells[0]:
            likely = bool(mentioned and _MENTION.search(cells[0]))
        else:
            likely = bool(_MENTION.search(row.first)) or is_number(row.first)
        total = _is_total(row, last) if cards and (last or likely) else False
        if total is None and (last or (tried := tried + 1) < _SUMS_TRIED):
            stands_out = bool(_words(row)) or all(map(_words, cards))
            total = stands_out and (_adds_up(row, cards) or _adds_up(row, cards[section:]))
        if total:
            message = f'the row that starts "{row.first[:40]}" is taken for a total and left out'
            hint = "remove the row; or, if it is a card, give it a name and a text, or move it to the top"
            report.warning("total-row", message, source.at(row.line, row.number), hint=hint)
            found[row.number] = "total"
            section = len(cards)
        else:
            cards.append(row)
    return found


def _words(row: TableRow) -> list[str]:
    return [cell for cell in row.cells if cell and not is_number(cell.removesuffix("张"))]


def _is_total(row: TableRow, last: bool) -> bool | None:
    """Tell by its label whether a row is a total. Returns None if its numbers must be added up."""
    words = _words(row)
    if len(words) != 1:
        return False if words else None
    label = _AMOUNT.sub("", words[0][:60])
    if _PLAIN_TOTAL.fullmatch(label) or (last and _LAST_TOTAL.fullmatch(label)):
        return True
    return None if _ANY_TOTAL.search(label) else False


def _adds_up(row: TableRow, above: list[TableRow]) -> bool:
    """Tell whether a cell is the sum of its column, in which a blank may stand for one copy."""
    for index, cell in enumerate(row.cells):
        if not isinstance(total := read_value(cell), str):
            column = [read_value(card.cell(index)) for card in above]
            numbers = [value for value in column if not isinstance(value, str)]
            rest = total - sum(numbers)
            if (
                total
                and len(numbers) > 1
                and any(math.isclose(rest, n, abs_tol=1e-6) for n in (0, column.count("")))
            ):
                return True
    return False


def _second_headings(
    head: TableRow, body: list[TableRow], source: TableSource, options: TableOptions, report: Report
) -> bool:
    """Tell whether the first row is surely more headings.

    One that only may be stays a card, with a warning.
    """
    row = body[0]
    filled = list(filter(None, row.cells))
    if len(body) < 2 or len(filled) < 2 or any(is_number(cell) or len(cell) > 30 for cell in filled):
        return False
    at, usual = source.at(row.line, row.number), sum(map(column_names.is_usual, set(filled)))
    start = f'the row that starts "{row.first}"'
    if usual > 1 and usual * 2 >= len(filled):
        message = f"{start} is taken for a second row of headings and left out"
        report.warning("headings", message, at, hint="remove the row; or, if it is a card, move it down")
        return True
    numbers = [row.cell(index) for index in number_columns(body[1:])]
    if not numbers or not all(len(cell.encode()) > 2 and cell[0].isalpha() for cell in numbers):
        return False
    other_script = "".join(head.cells).isascii() and not any(map(str.isascii, filled))
    other_script |= "".join(filled).isascii() and not any(map(str.isascii, filter(None, head.cells)))
    if len(set(numbers)) > 1 or usual or (other_script and all(len(cell.encode()) <= 15 for cell in filled)):
        if options.rows == "cards" and (len(numbers) > 1 or other_script):
            return True
        message = f'{start} is taken for a card, but has "{numbers[0]}" where the others have numbers'
        hint = "if it is a second row of headings, remove it; if it is a card, move it down"
        report.warning("headings", message, at, hint=hint)
    return False
