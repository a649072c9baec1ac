"""Telling a workbook's tabs of cards from its notes, sums and settings."""

import re

from pnpgen.load.formats.table_rows import TableRow
from pnpgen.load.table.headings import heading_index
from pnpgen.load.table.row_shapes import TableShape
from pnpgen.reading.column_names import is_usual
from pnpgen.reading.columns import is_number, is_sentence

_OTHER_TAB = re.compile(
    r"(read ?me|notes?|to ?do|change ?log|rules?|instructions?|stat(istic)?s|summary|settings|config|legend)"
    r"|(.* )?(play ?tests?|log)( .*)?"
    r"|(说明|規則|规则|备注|统计|更新日志|更新记录)",
    re.IGNORECASE,
)


def holds_cards(name: str, rows: list[TableRow]) -> bool:
    """Tell whether a tab is one table, under short headings, with a column of titles or of long texts."""
    start = heading_index(rows)
    head, body = rows[start], rows[start + 1 :]
    if not body or any(map(is_sentence, head.cells)) or sum(map(is_number, head.cells)) * 2 > head.filled:
        return False
    table = TableShape(head, body)
    if _OTHER_TAB.fullmatch(name.strip()) and table.count is None:
        return False
    if table.count is not None or any(map(is_usual, head.cells)):
        return True
    has_texts = any(column.is_names or column.is_prose for column in table.columns.values())
    return head.filled > 1 and (has_texts or table.title is not None)
