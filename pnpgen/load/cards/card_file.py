"""Reading a card file of any kind into entries."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, display_path
from pnpgen.load.cards.card_trees import entries_of_tree
from pnpgen.load.entries import Entries
from pnpgen.load.formats.csv_file import parse_csv
from pnpgen.load.formats.encoding import decode
from pnpgen.load.formats.yaml_file import parse_yaml
from pnpgen.load.table.options import TableOptions
from pnpgen.load.table.reading import entries_of_table
from pnpgen.load.table.row_warnings import may_hold_formulas, warn_of_formulas
from pnpgen.resources import bundled_encoding, read_bytes

if TYPE_CHECKING:
    from pnpgen.load.workbook.reading import Workbook

ZIP_START = b"PK\x03\x04"
_YAML, _JSON = (".yaml", ".yml"), (".json", ".jsonl")
_TEXT_TABLES = (".csv", ".tsv", ".tab", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
TEXT_SUFFIXES = (*_YAML, *_JSON, *_TEXT_TABLES)
SUFFIXES = (*TEXT_SUFFIXES, *_WORKBOOKS)
_FENCED = re.compile(r"(\s*+```\w*+\n)(.*\n)```\s*+", re.DOTALL)

_yaml_trees: dict[str, tuple[str, Any]] = {}


def read_card_bytes(path: Path) -> bytes:
    """Read a card file. A workbook or a PDF may be larger than the others, for the sake of its pictures."""
    has_pictures = path.suffix.lower() in (*_WORKBOOKS, ".pdf")
    return read_bytes(path, limits.ASSET_FILE_BYTES if has_pictures else limits.DATA_FILE_BYTES)


def open_workbook(path: Path, data: bytes) -> "Workbook | None":
    """Open a file as a workbook, if it is one.

    A workbook is known by its content, and other files by their extension. Raises `Problem`.
    """
    file, suffix = display_path(path), path.suffix.lower()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        hint = "save it as .xlsx or .csv, with no password"
        raise Problem("workbook", "this is an old .xls workbook, or one with a password", hint, Span(file))
    if data.startswith(ZIP_START) or (suffix in _WORKBOOKS and (b"\0" in data or suffix != ".xls")):
        from pnpgen.load.workbook.reading import Workbook

        return Workbook(data, file)
    return None


def is_web_page(text: str) -> bool:
    return bool(re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE))


class CardFile:
    """One of a component's card files. Making one, and reading it, may raise `Problem`."""

    def __init__(
        self, path: Path, data: bytes, component: str, options: TableOptions, opened: "Workbook | None" = None
    ) -> None:
        self.name = display_path(path)
        self.workbook = opened or open_workbook(path, data)
        self._data, self._suffix = data, path.suffix.lower()
        self._known_encoding = bundled_encoding(path)
        self._component, self._options = component, options
        if not self.workbook and self._suffix not in SUFFIXES:
            hint = "a card file's name ends in .yaml, .json, .csv, .tsv, .xlsx, .ods or .pdf"
            raise Problem("card-file", f"{path.name} is not a kind of file that cards are read from", hint)
        if not self.workbook and len(data) > limits.DATA_FILE_BYTES:
            most = limits.DATA_FILE_BYTES // limits.MEGABYTE
            raise Problem("limit", f"{self.name} is larger than the limit of {most} MB")

    def read(self, sheet: str | None, encoding: str | None, report: Report) -> Entries:
        if self.workbook:
            sheet = self.workbook.choose_sheet(sheet, self._component, self._options.lone, report)
            return entries_of_table(*self.workbook.read(sheet, report), self._options, report)
        text = decode(self._data, self.name, report, encoding or self._known_encoding)
        if fenced := _FENCED.fullmatch(text):  # pasted from a chat or a wiki; the lines keep their numbers
            text = "\n" * fenced[1].count("\n") + fenced[2]
        if self._suffix in _YAML:
            return entries_of_tree(_yaml_tree(text, self.name, report), self.name, report)
        if self._suffix in _JSON:
            from pnpgen.load.formats.json_file import parse_json

            return entries_of_tree(parse_json(text, self.name, report), self.name, report)
        if is_web_page(text):
            hint = "download or save the sheet again, as CSV or xlsx"
            raise Problem("card-file", "this is a web page or XML, not a table", hint, Span(self.name))
        rows, source = parse_csv(text, self.name)
        if may_hold_formulas(text):
            warn_of_formulas(rows, source, report)
        return entries_of_table(rows, source, self._options, report)


def _yaml_tree(text: str, file: str, report: Report) -> Any:
    """Parse a YAML card file.

    The preview reads every file at each keystroke, so the last tree of each is kept, if it was sound.
    """
    if (last := _yaml_trees.get(file)) and last[0] == text:
        return last[1]
    own = Report()
    try:
        tree = parse_yaml(text, file, own)
    finally:
        report.extend(own)
    if not [*own]:
        _yaml_trees[file] = text, tree
    return tree
