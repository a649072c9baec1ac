"""The raw rows or list items of a card file, before they become cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Report, Span
from pnpgen.core.tree import Map, Seq
from pnpgen.load.formats.yaml_hints import syntax_hint
from pnpgen.model.left_out import LeftOutRow
from pnpgen.reading.column_names import RESERVED


class Entry(NamedTuple):
    """One row or list item, with its values as typed."""

    values: Mapping[str, Any]
    at: Span
    spans: Mapping[str, Span]


@dataclass
class Entries:
    rows: list[Entry]
    keys: dict[str, Span]
    """Every key that any row has, and where it was first written."""
    complete: bool = True
    is_table: bool = False
    headings: dict[str, str] = field(default_factory=dict)
    columns: dict[str, int | dict[str, int]] = field(default_factory=dict)
    """In a table, the column of each key, or of each of its languages."""
    separator: str = ""
    is_plain: bool = True
    """Whether the file is one table or one list. Of several tables, `columns` are those of the first."""
    left_out: list[LeftOutRow] = field(default_factory=list)

    def heading(self, key: str) -> str:
        """Return a key as it was typed."""
        return self.headings.get(key, key)


def entries_of_list(items: Seq, report: Report) -> Entries:
    """Return the cards of a YAML or JSON list."""
    entries = Entries([], {})
    spelling: dict[str, str] = {}
    for item, at in zip(items, items.spans, strict=True):
        if not item:
            report.warning("empty-card", "this card is empty, and is left out", at)
        elif not isinstance(item, Map):
            hint = syntax_hint(item) if isinstance(item, str) else None
            message = "a card should be keys with values"
            report.error("type", message, at, hint=hint or 'write it like "- name: Fireball"')
            entries.complete = False
        else:
            for key in item:
                if key not in spelling:
                    name = key.strip()
                    spelling[key] = name.lower() if name.lower() in RESERVED else name
                    entries.keys.setdefault(spelling[key], item.spans[key])
            if any(spelling[key] != key for key in item):
                item = _with_keys_renamed(item, spelling, report)
            entries.rows.append(Entry(item, at, item.spans))
    return entries


def _with_keys_renamed(card: Map, spelling: dict[str, str], report: Report) -> Map:
    renamed = Map(card.at)
    for key, value in card.items():
        renamed.put_once(spelling[key], value, card.spans[key], report)
    return renamed
