"""The table of diagnostic codes, which says what each means. Its rows are in `catalogue/codes.toml`."""

from functools import cache
from typing import NamedTuple

from pnpgen.core.catalogue import Wording, entries
from pnpgen.core.diagnostics import Severity, closest


class CodeRow(NamedTuple):
    """One code's row, with texts keyed by "en" and "zh". A code that is no longer raised has no severity."""

    severities: list[Severity]
    summary: dict[str, str]
    explanation: dict[str, str]


@cache
def code_table() -> dict[str, CodeRow]:
    """Return every code's row, sorted by code. The file is read on first use."""
    return {code: CodeRow(**row) for code, row in entries("codes").items()}


def severities_in_words(row: CodeRow, lang: str) -> str:
    """Return a row's severities as a phrase, such as "error or warning"."""
    wording = Wording("terminal", lang)
    return wording("or").join(map(wording, row.severities)) or wording("no-longer-raised")


def unknown_code_hint(typed: str) -> str:
    """Return a hint that names the code that `typed` is nearest to, or says where the codes are listed."""
    if meant := closest(typed[:80], code_table()):
        return f'did you mean "{meant}"?'
    return "pnpgen explain lists the codes"
