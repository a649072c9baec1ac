"""Cards' values as the cells of a table, and a cell's text as a value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pnpgen.core.values import as_text, is_translation
from pnpgen.edit.values import Values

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
