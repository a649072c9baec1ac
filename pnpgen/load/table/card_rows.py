"""Deciding which rows of a file or sheet are cards, and saying so where that may come as a surprise."""

from itertools import pairwise

from pnpgen.core.diagnostics import Report, plural
from pnpgen.load.formats.table_rows import TableRow, TableSource
from pnpgen.load.table.headings import report_unheaded, split_headings
from pnpgen.load.table.later_tables import later_headings
from pnpgen.load.table.non_card_rows import totals_and_headings
from pnpgen.load.table.options import TableOptions
from pnpgen.load.table.row_shapes import RowKinds, TableShape
from pnpgen.load.table.row_warnings import warn_of_short_rows, warn_of_split_texts, warn_of_stray_quotes
from pnpgen.model.left_out import LeftOutRow, RowKind, described
from pnpgen.model.lone_options import how_to_set

_MOST_TABLES = 50  # more rows than this that look like headings are something else


def card_tables(
    rows: list[TableRow], source: TableSource, options: TableOptions, report: Report
) -> tuple[list[TableShape], list[LeftOutRow]]:
    """Return each table with just its cards, and the rows that were left out."""
    above, head, body = split_headings(rows, source, options, report)
    left_out = [_left_out(row, "above") for row in above]
    starts, doubtful = later_headings(head, body) if options.rows != "all" else ([], [])
    if options.rows != "cards" or len(starts) > _MOST_TABLES:
        _warn_of_later_tables([body[at] for at in starts], _both_ways(options), source, report)
        starts = []
    hint = "if it is, put that table in a file or sheet of its own; if not, delete the blank row above it"
    _warn_of_later_tables([body[at] for at in doubtful], hint, source, report)
    tables = []
    for start, end in pairwise([-1, *starts, len(body)]):
        own_head, own_body = head if start < 0 else body[start], body[start + 1 : end]
        if start >= 0:
            left_out.append(_left_out(own_head, "headings", by_shape=True))
        if end < len(body) and _ends_in_a_title(own_body, bool(above)):
            left_out.append(_left_out(own_body.pop(), "section", by_shape=True))
        cards, others = _cards_of(own_head, own_body, source, options, report)
        tables.append(TableShape(own_head, cards, options.titles))
        left_out += others
    for table in tables[1:] if tables[0].count is not None else ():
        if table.count is None and any(column.is_numbers for column in table.columns.values()):
            message = "no column of this table is taken as the number of copies, so each card prints once"
            hint = f'if one is, head it "{head.cells[tables[0].count or 0]}", as in the first table'
            report.warning("count-column", message, source.at(table.head.line, table.head.number), hint=hint)
    left_out.sort()
    if left_out:
        _note_left_out(left_out, source, options, report)
    return tables, left_out


def _ends_in_a_title(body: list[TableRow], first_has_title: bool) -> bool:
    """Tell whether the last row before another table is that table's title."""
    if len(body) < 2 or body[-1].filled > 1:
        return False
    return first_has_title or body[-1].number > body[-2].number + 1


def _cards_of(
    head: TableRow, body: list[TableRow], source: TableSource, options: TableOptions, report: Report
) -> tuple[list[TableRow], list[LeftOutRow]]:
    report_unheaded(head, body, source, options.forgiving, report)
    never = totals_and_headings(head, body, source, options, report)
    left_out = [_left_out(row, never[row.number]) for row in body if row.number in never]
    cards = [row for row in body if row.number not in never]
    kinds = RowKinds(TableShape(head, [] if options.rows == "all" else cards, options.titles))
    by_shape = [
        _left_out(row, kinds.not_cards[row.number], by_shape=True)
        for row in cards
        if row.number in kinds.not_cards
    ]
    if options.rows == "cards":
        left_out += by_shape
        cards = [row for row in cards if row.number not in kinds.not_cards]
    elif by_shape:
        message = f"these are printed, but do not look like cards: {described(by_shape)}"
        places = [source.at(row.line, row.number) for row in by_shape]
        report.add_merged("warning", "not-a-card", message, places, hint=_both_ways(options))
    short = []
    if source.sheet is None:
        warn_of_stray_quotes(head, cards, source, report)
        short = warn_of_short_rows(head, cards, source, report)
        warn_of_split_texts(head, cards, source, report)
    if kinds.doubtful and not any(len(row.cells) == 1 for row in short):
        _note_lone_cells(kinds.doubtful, source, report)
    return cards, left_out


def _left_out(row: TableRow, kind: RowKind, by_shape: bool = False) -> LeftOutRow:
    texts = tuple(str(cell) for cell in row.cells if cell)
    return LeftOutRow(row.line, row.number, kind, texts if kind == "above" else texts[:1], by_shape)


def _both_ways(options: TableOptions) -> str:
    leave, keep = (how_to_set("rows", value, options.lone) for value in ("cards", "all"))
    return f"to leave out what is not a card, {leave}; to print every row, {keep}"


def _note_left_out(
    rows: list[LeftOutRow], source: TableSource, options: TableOptions, report: Report
) -> None:
    unsaid = [row for row in rows if row.kind != "total"]  # a total has a warning of its own
    by_shape = any(row.by_shape for row in unsaid)
    hint = f"to print every row, {how_to_set('rows', 'all', options.lone)}" if by_shape else None
    if unsaid:
        at = source.at(unsaid[0].line, unsaid[0].number)
        report.note("title-rows", f"left out: {described(unsaid)}", at, hint=hint)


def _warn_of_later_tables(heads: list[TableRow], hint: str, source: TableSource, report: Report) -> None:
    for row in heads:
        words = ", ".join([cell for cell in row.cells if cell][:4])
        message = f'"{words}" is taken for a card, but looks like the headings of another table'
        report.warning("second-table", message, source.at(row.line, row.number), hint=hint)


def _note_lone_cells(rows: list[TableRow], source: TableSource, report: Report) -> None:
    """Note the rows with a single cell among full ones, which may be titles or remarks after all."""
    message = f'this row holds only "{rows[0].first[:40]}", and is taken for a card'
    if more := len(rows) - 1:
        message += f", like {plural(more, 'more row')}"
    hint = "if it is a remark or a title, end it with a colon, delete it, or give it a count of 0"
    places = [source.at(row.line, row.number) for row in rows]
    report.add_merged("note", "lone-cell", message, places, hint=hint)
