"""Reading the cards of one file as the loader does, and finding where they are written."""

from pathlib import Path
from typing import Any

import yaml

from pnpgen.core.diagnostics import Problem, Report, Span
from pnpgen.edit.source_text import SourceText
from pnpgen.edit.table_document import TableDocument
from pnpgen.edit.tree_document import TreeDocument
from pnpgen.load.cards import CardFile, Entries, TableOptions, entries_of_list
from pnpgen.load.formats import decode, parse_yaml
from pnpgen.model.game import Game


class StoredCards:
    """A component's cards in one of its files, or in the game file. Each method is given the content."""

    def __init__(self, game: Game, component: str, path: Path, at: Span) -> None:
        """`at` is where to send the user if the cards cannot be changed here."""
        self._game, self._component, self._path, self._at = game, component, path, at
        self._spec = game.spec.components[component]
        self._is_inline = not game.lone and not self._spec.files

    def read(self, data: bytes, report: Report) -> tuple[Entries, object]:
        """Return the cards as the loader reads them, and whatever else is in their file."""
        game, name = self._game, self._at.file
        if self._is_inline:
            rest: Any = parse_yaml(decode(data, name, report), name, report)
            return entries_of_list(rest["components"][self._component].pop("cards"), report), rest
        options = TableOptions.of(self._spec, game.languages if game.spec.languages else [], game.lone)
        file = CardFile(self._path, data, self._component, options)
        return file.read(None, self._spec.encoding, report), None

    def parse(self, data: bytes, entries: Entries) -> tuple[SourceText, TableDocument | TreeDocument]:
        source = SourceText(data, self._at.file, None if self._is_inline else self._spec.encoding)
        if entries.is_table:
            return source, TableDocument(source, entries)
        if source.text.lstrip().startswith("```"):
            raise self._elsewhere("this file has ``` round its cards")
        inside = ("components", self._component, "cards") if self._is_inline else ()
        is_json = self._path.suffix.lower().startswith(".json")
        try:
            return source, TreeDocument(source, entries, is_json, inside)
        except yaml.YAMLError:
            raise self._elsewhere("this file's values cannot be located safely") from None

    def _elsewhere(self, reason: str) -> Problem:
        return Problem("edit-elsewhere", reason, f"change it at {self._at}")
