"""Changing the fields of all the cards in one file."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pnpgen.core.diagnostics import Problem, Report, Span, display_path
from pnpgen.edit.source_text import SourceText, Splice
from pnpgen.edit.stored_cards import StoredCards
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.table_document import TableDocument
from pnpgen.edit.tree_document import TreeDocument
from pnpgen.edit.values import Values, meaning
from pnpgen.load.cards import open_workbook
from pnpgen.model.game import Component, Game

FieldPath = tuple[str, ...]
"""A field's name, and perhaps a key of the mapping that it holds."""


def card_paths(game: Game, component: Component) -> list[Path]:
    """List the files that hold a component's cards. Inline cards are in the game file."""
    spec = game.spec.components[component.id]
    if game.lone or (spec.cards is not None and not spec.files):
        return [game.file.resolve()]
    return [game.resources.find(name) or game.resources.folder / name for name in spec.files]


class DeckFile:
    """One card file in a draft. Each change is read back, and raises `Problem` if it is not what was meant.

    `rows` names the entries to change, by their indexes; left out, it is all of them.
    """

    def __init__(self, draft: GameDraft, component: Component, path: Path) -> None:
        self.path, self.name = path, display_path(path)
        self._draft = draft
        self._stored = StoredCards(draft.game, component.id, path, Span(self.name))
        if source := draft.game.spec.components[component.id].source:
            message = "these cards are downloaded, and the next pull would replace them"
            raise Problem("edit-elsewhere", message, f"change them at {source}")
        if not component.complete:
            raise self._elsewhere("some of these cards cannot be read, which has to be mended first")
        if path.is_dir():
            raise self._elsewhere("these cards are a folder of pictures")
        if open_workbook(path, draft.read(path)):
            raise self._elsewhere("these cards are in a workbook, which only a spreadsheet can change safely")
        self.entries = self._stored.read(draft.read(path), Report())[0]
        if not self.entries.is_plain:
            raise self._elsewhere("this file is not one table or one list of cards")

    def add(self, path: FieldPath, text: str, languages: Sequence[str], rows: Iterable[int] | None) -> None:
        """Add a field or a key to the cards that lack it, with a text for each of `languages` if any."""
        source, document = self._parse()
        value: Any = dict.fromkeys(languages, text) if languages else text
        meant = self._rows()
        splices: list[Splice] = []
        if isinstance(document, TableDocument):
            splices += document.add_columns([f"{path[0]}.{lang}" for lang in languages] or path, text)
            meant = [{**row, path[0].lower(): value} for row in meant]
        else:
            for index in self._chosen(rows):
                holder = (meant[index].get(path[0]) or {}) if path[1:] else meant[index]
                if isinstance(holder, Mapping) and path[-1] not in holder and (holder or rows is not None):
                    splices += document.add_key(index, path, value)
                    meant[index] = _edited(meant[index], path, lambda keys: {**keys, path[-1]: value})
        self._write(source.spliced(splices), meant)

    def rename(self, path: FieldPath, name: str, rows: Iterable[int] | None) -> None:
        source, document = self._parse()
        read_as = name.lower() if self.entries.is_table else name
        meant = self._rows()
        splices: list[Splice] = []
        if isinstance(document, TableDocument):
            splices += document.rename_columns(path[0], name)
        for index in self._having(path, rows):
            if isinstance(document, TreeDocument):
                splices += document.rename_key(index, path, name)
            meant[index] = _edited(meant[index], path, lambda keys: _renamed(keys, path[-1], read_as))
        self._write(source.spliced(splices), meant)

    def remove(self, path: FieldPath, rows: Iterable[int] | None) -> None:
        source, document = self._parse()
        meant = self._rows()
        splices: list[Splice] = []
        if isinstance(document, TableDocument) and path[0] in self.entries.keys:
            splices += document.remove_columns(path[0])
        for index in self._having(path, rows):
            if isinstance(document, TreeDocument):
                splices += document.remove_key(index, path)
            meant[index] = _edited(meant[index], path, lambda keys: _renamed(keys, path[-1], None))
            if not meaning(meant[index]):
                raise self._elsewhere("this would leave a card empty", self.entries.rows[index].at)
        self._write(source.spliced(splices), meant)

    def reword(self, reworded: Callable[[str], str]) -> None:
        """Pass every text of every card through `reworded`."""
        source, document = self._parse()
        meant = [_with_texts(row, reworded) for row in self._rows()]
        changed = (index for index, row in enumerate(self._rows()) if row != meant[index])
        splices = [splice for index in changed for splice in document.update(index, meant[index])]
        self._write(source.spliced(splices), meant)

    def _rows(self) -> list[Values]:
        return [row.values for row in self.entries.rows]

    def _chosen(self, rows: Iterable[int] | None) -> Iterable[int]:
        return range(len(self.entries.rows)) if rows is None else rows

    def _having(self, path: FieldPath, rows: Iterable[int] | None) -> Iterator[int]:
        for index in self._chosen(rows):
            values = self.entries.rows[index].values
            holder = values.get(path[0]) if path[1:] else values
            if isinstance(holder, Mapping) and path[-1] in holder:
                yield index

    def _parse(self) -> tuple[SourceText, TableDocument | TreeDocument]:
        return self._stored.parse(self._draft.read(self.path), self.entries)

    def _write(self, data: bytes, meant: list[Values]) -> None:
        reason = "the file would not read back with just this change"
        try:
            entries, rest = self._stored.read(data, Report())
        except Problem:
            raise self._elsewhere(reason) from None
        _, old_rest = self._stored.read(self._draft.read(self.path), Report())
        if len(entries.rows) != len(meant) or rest != old_rest:
            raise self._elsewhere(reason)
        for row, values, old in zip(entries.rows, meant, self.entries.rows, strict=True):
            if meaning(row.values) != meaning(values):
                raise self._elsewhere(reason, old.at)
        self._draft.write(self.path, data)
        self.entries = entries

    def _elsewhere(self, reason: str, at: Span | None = None) -> Problem:
        return Problem("edit-elsewhere", reason, f"change it in {self.name}", at or Span(self.name))


def _edited(row: Values, path: FieldPath, edit: Callable[[Values], Values]) -> Values:
    """Return a card's values, with `edit` made to the mapping that holds the last part of `path`."""
    return {**row, path[0]: edit(row.get(path[0]) or {})} if path[1:] else edit(row)


def _renamed(keys: Values, old: str, new: str | None) -> Values:
    rest = {key: value for key, value in keys.items() if key != old}
    return rest if new is None else {**rest, new: keys[old]}


def _with_texts(value: Any, reworded: Callable[[str], str]) -> Any:
    if isinstance(value, Mapping):
        return {key: _with_texts(item, reworded) for key, item in value.items()}
    return reworded(value) if isinstance(value, str) else [_with_texts(item, reworded) for item in value]
