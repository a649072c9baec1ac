"""Cards' values as the cells of a table, and a cell's text as a value."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pnpgen.core.values import as_text, is_translation
from pnpgen.edit.values import Steps, Values

_MOST_PARTS = 6  # a mapping with more keys than this stays in one cell


class TableColumn(NamedTuple):
    key: str
    part: str | None = None
    """The language or the key of a mapping, where a field is spread over several columns."""
    is_language: bool = False
    is_list: bool = False
    """Whether each line of a cell is an item."""


def table_columns(keys: Iterable[str], rows: Sequence[Values], languages: Sequence[str]) -> list[TableColumn]:
    """Give a column for each key, or for each of its languages or parts."""
    return [column for key in keys for column in _columns_of(key, rows, languages)]


def _columns_of(key: str, rows: Sequence[Values], languages: Sequence[str]) -> list[TableColumn]:
    values = [value for row in rows if (value := row.get(key))]
    mappings = [value for value in values if isinstance(value, Mapping)]
    parts = list(dict.fromkeys(part for mapping in mappings for part in mapping))
    if parts and all(is_translation(mapping, languages) for mapping in mappings):
        return [TableColumn(key, lang, is_language=True) for lang in dict.fromkeys([*languages, *parts])]
    if 0 < len(parts) <= _MOST_PARTS and len(mappings) == len(values):
        return [TableColumn(key, part) for part in parts]
    return [TableColumn(key, is_list=any(isinstance(value, list) for value in values))]


def _value_at(values: Values, column: TableColumn) -> Any:
    """Return a cell's value. One text that serves every language is the value of each."""
    value = values.get(column.key) or ""
    return value.get(column.part) or "" if column.part and isinstance(value, Mapping) else value


def cell_text(values: Values, column: TableColumn) -> str:
    value = _value_at(values, column)
    if isinstance(value, list):
        return "\n".join(map(as_text, value))
    return as_text(value).strip(" \t\n")


def is_nested(values: Values, column: TableColumn) -> bool:
    """Tell whether a cell holds more than a text or a list of lines, so that its text cannot stand for it."""
    value = _value_at(values, column)
    if isinstance(value, list):
        return not all(isinstance(item, str) and len(_lines(item)) == 1 for item in value)
    return not isinstance(value, str)


def cell_steps(values: Values, column: TableColumn) -> Steps:
    """Return the keys that lead to what is written for a cell."""
    if column.part and isinstance(values.get(column.key), Mapping):
        return column.key, column.part
    return (column.key,)


def with_cell(values: Values, column: TableColumn, text: str, languages: Sequence[str]) -> Values:
    """Return the values with a cell changed. A text that served every language stays that of the others."""
    old = _value_at(values, column)
    new: Any = text
    if isinstance(old, list):
        new = _with_items(old, _lines(text))
    elif column.is_list and "\n" not in old and ("\n" in text or not old):
        new = _lines(text)
    if column.part:
        whole = values.get(column.key) or {}
        parts = whole if isinstance(whole, Mapping) else dict.fromkeys(languages, whole)
        new = {**parts, column.part: new}
    return {**values, column.key: new}


def _lines(text: str) -> list[str]:
    return [item for line in text.split("\n") if (item := line.strip(" \t"))]


def _with_items(old: list[str], new: list[str]) -> list[str | None]:
    """Give the new items, with None in the place of each old one that has gone, so that the rest stay put."""
    old = [item.strip(" \t\n") for item in old]
    spare, waiting = len(old) - len(new), deque(new)
    items: list[str | None] = []
    for item in old:
        if spare > 0 and (not waiting or waiting[0] != item):
            items.append(None)
            spare -= 1
        else:
            items.append(waiting.popleft())
    return [*items, *waiting]
