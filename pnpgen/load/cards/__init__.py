"""Making a component's cards from its files: copies, ids, translations, terms and computed fields."""

from typing import TYPE_CHECKING

from pnpgen.core.lazy import lazy_names
from pnpgen.load.cards.card_file import (
    SUFFIXES,
    TEXT_SUFFIXES,
    ZIP_START,
    CardFile,
    is_web_page,
    open_workbook,
    read_card_bytes,
)
from pnpgen.load.cards.key_columns import guess_count_key, named_key
from pnpgen.load.cards.translations import ValueReader
from pnpgen.load.entries import Entries, entries_of_list
from pnpgen.load.table.options import TableOptions

if TYPE_CHECKING:
    from pnpgen.load.cards.computed import add_computed_fields
    from pnpgen.load.cards.terms import TermReader
else:
    __getattr__ = lazy_names(__name__, computed=("add_computed_fields",), terms=("TermReader",))

__all__ = [
    "SUFFIXES",
    "TEXT_SUFFIXES",
    "ZIP_START",
    "CardFile",
    "Entries",
    "TableOptions",
    "TermReader",
    "ValueReader",
    "add_computed_fields",
    "entries_of_list",
    "guess_count_key",
    "is_web_page",
    "named_key",
    "open_workbook",
    "read_card_bytes",
]
