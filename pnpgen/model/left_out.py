"""The rows of a table that are not cards."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pnpgen.core.diagnostics import listed

RowKind = Literal["above", "headings", "total", "section", "remark", "placeholder"]

_NAMES: dict[RowKind, tuple[str, str]] = {
    "above": ("above the headings", "above the headings"),
    "headings": ("more headings", "more headings"),
    "total": ("a total", "totals"),
    "section": ("a section's title", "sections' titles"),
    "remark": ("a remark", "remarks"),
    "placeholder": ("a placeholder with no title", "placeholders with no title"),
}
_ROWS_NAMED = 6
_TEXTS_QUOTED = 4


class LeftOutRow(NamedTuple):
    line: int
    number: int
    """Its row in a spreadsheet, which is less than its line after a cell of several lines."""
    kind: RowKind
    texts: tuple[str, ...]
    """Its first filled cell or, above the headings, all of them."""
    by_shape: bool = False
    """Whether `rows: all` would make it a card."""


def described(rows: Sequence[LeftOutRow]) -> str:
    """Name rows kind by kind, as in `rows 2 and 6 (sections' titles: "Weather", "Animals")`."""
    by_kind: dict[RowKind, list[LeftOutRow]] = {}
    for row in rows:
        by_kind.setdefault(row.kind, []).append(row)
    return "; ".join(_described_alike(kind, alike) for kind, alike in by_kind.items())


def _described_alike(kind: RowKind, rows: list[LeftOutRow]) -> str:
    numbers = [str(row.number) for row in rows[:_ROWS_NAMED]]
    if rest := rows[_ROWS_NAMED:]:
        numbers.append(f"{len(rest):,} more")
    what = _NAMES[kind][len(rows) > 1]
    if kind != "placeholder":
        texts = [f'"{" ".join(text.split())[:30]}"' for row in rows for text in row.texts]
        what += f": {', '.join(texts[:_TEXTS_QUOTED])}{'…' if texts[_TEXTS_QUOTED:] else ''}"
    return f"{'rows' if len(rows) > 1 else 'row'} {listed(numbers)} ({what})"
