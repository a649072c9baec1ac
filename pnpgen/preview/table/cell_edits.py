"""What the Table view asks in order to edit. Each request is one step of Undo, made whole or not at all."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from pydantic import BaseModel

from pnpgen.core.diagnostics import Problem
from pnpgen.edit import Edit, FileChange
from pnpgen.edit.cells import TableColumn
from pnpgen.edit.deck_table import Texts
from pnpgen.edit.structure.fields import field_name
from pnpgen.model.game import Card
from pnpgen.preview.card_views import Data
from pnpgen.preview.context import PageContext
from pnpgen.preview.game_changes import StepLabel
from pnpgen.preview.server import Action
from pnpgen.preview.table.deck_view import describe, open_deck


class Cell(BaseModel):
    key: str
    part: str | None = None
    was: str = ""
    """The text that the page showed."""
    text: str = ""
    adds_field: bool = False
    """Whether `key` is a pasted heading, which becomes a field if the deck lacks it."""


class Row(BaseModel):
    origin: str | None = None
    """None for a row that is to be added."""
    cells: list[Cell]


class RowsAsked(BaseModel):
    component: str
    rows: list[Row]
    title: str = ""
    """What the history calls these cards."""


def actions(page: PageContext) -> dict[str, Action]:
    return {
        "cells": page.action(RowsAsked, partial(_change_cells, page)),
        "remove-rows": page.action(RowsAsked, partial(_remove_rows, page)),
    }


class _OpenDeck:
    """A deck as its files hold it now, in which the page's rows and columns are looked up."""

    def __init__(self, page: PageContext, component: str) -> None:
        page.changes.refuse_bundled()
        self._page, self._tracker = page, page.rebuilder.tracker
        self.table = open_deck(page, component)
        self.origins = self._tracker.origins(self.table.deck)
        self._cards = {origin: card for card, origin in self.origins.items()}
        self._columns = {(column.key, column.part): column for column in self.table.columns}

    def card(self, row: Row) -> Card:
        if card := self._cards.get(row.origin or ""):
            return card
        raise Problem("no-card", "one of these cards is no longer in its file")

    def column(self, cell: Cell) -> TableColumn:
        if column := self._columns.get((cell.key, cell.part)):
            return column
        if cell.adds_field:
            return TableColumn(field_name(cell.key).lower())
        name = " ".join(filter(None, (cell.key, cell.part)))
        raise Problem("unknown-field", f'these cards have no "{name}" any more')

    def texts(self, row: Row) -> Texts:
        return {self.column(cell): cell.text for cell in row.cells}

    def has_changed(self, row: Row, cell: Cell) -> bool:
        """Tell whether the file holds another text than the page showed."""
        return not self.table.holds(self.card(row), self.column(cell), cell.was)

    def edits(self, rows: Sequence[Row]) -> list[Edit]:
        changed = {self.card(row): self.texts(row) for row in rows if row.origin is not None}
        return self.table.changed(changed, [self.texts(row) for row in rows if row.origin is None])

    def with_cell_named(self, refusal: Problem, rows: Sequence[Row]) -> Problem:
        """Find the first cell at which these rows are refused, and return its refusal with its place."""
        title = self.table.deck.title_field
        # A new row is a card only once it has its title, so that comes first.
        cells = [
            (index, cell)
            for index, row in enumerate(rows)
            for cell in sorted(row.cells, key=lambda cell: cell.key != title)
        ]

        def refusal_up_to(last: int) -> Problem | None:
            begun = [Row(origin=row.origin, cells=[]) for row in rows[: cells[last][0] + 1]]
            for index, cell in cells[: last + 1]:
                begun[index].cells.append(cell)
            try:
                self.edits(begun)
            except Problem as problem:
                return problem
            return None

        if len(cells) < 2:
            return refusal
        first = bisect_left(range(len(cells) - 1), True, key=lambda last: bool(refusal_up_to(last)))
        found = refusal_up_to(first)
        if not found or refusal.code not in (found.code, "edit-elsewhere"):
            return refusal
        index, cell = cells[first]
        cards = self.table.deck.cards
        if rows[index].origin is None:
            number = len(cards) + sum(row.origin is None for row in rows[: index + 1])
        else:
            number = cards.index(self.card(rows[index])) + 1
        place = f'row {number}, column "{self.table.deck.heading(cell.key)}"'
        return Problem(found.code, f"{place}: {found.message}", found.hint, found.at)

    def write(self, edits: Sequence[Edit], label: StepLabel, after: Sequence[str | None]) -> Data:
        """Write the edits, and describe the deck. `after` has its cards' origins, with None for a new one."""
        name = self.table.deck.id
        self._tracker.remember(name)
        step = self._page.changes.write([FileChange(one.path, one.before, one.after) for one in edits], label)
        table = open_deck(self._page, name)
        is_as_written = len(table.deck.cards) == len(after)  # another program may have been quicker
        known = dict(zip(table.deck.cards, after, strict=True)) if is_as_written else {}
        origins = self._tracker.origins(table.deck, known)
        self._tracker.remember(name)
        added = [origins[card] for card, origin in known.items() if origin is None]
        return {"step": step, "added": added, "deck": describe(self._page, table, origins)}


def _change_cells(page: PageContext, asked: RowsAsked) -> Data:
    """Write the cells and the new rows. If any of them has changed in the file, only say what it holds."""
    deck = _OpenDeck(page, asked.component)
    rows = [row for row in asked.rows if row.origin is not None]
    added = [row for row in asked.rows if row.origin is None]
    conflicts = [
        {"origin": row.origin, "key": cell.key, "part": cell.part, "now": deck.table.text(card, column)}
        for row, card in ((row, deck.card(row)) for row in rows)
        for cell, column in ((cell, deck.column(cell)) for cell in row.cells)
        if deck.has_changed(row, cell) and not deck.table.holds(card, column, cell.text)
    ]
    if conflicts:
        return {"conflicts": conflicts}
    try:
        edits = deck.edits(asked.rows)
    except Problem as refusal:
        raise deck.with_cell_named(refusal, asked.rows) from None
    label = StepLabel("stepCells" if rows else "stepAddRows", asked.title)
    return deck.write(edits, label, [*deck.origins.values(), *(None for _ in added)])


def _remove_rows(page: PageContext, asked: RowsAsked) -> Data:
    """Remove cards, provided that the page has shown all that they hold."""
    deck = _OpenDeck(page, asked.component)
    for row in asked.rows:
        card, shown = deck.card(row), {deck.column(cell): cell.was for cell in row.cells}
        if any(deck.table.text(card, column) != shown.get(column, "") for column in deck.table.columns):
            raise Problem("file-changed", f'"{card.id}" has just been changed in the file', at=card.at)
    gone = set(map(deck.card, asked.rows))
    kept = [origin for card, origin in deck.origins.items() if card not in gone]
    return deck.write(deck.table.removed(gone), StepLabel("stepRemoveRows", asked.title), kept)
