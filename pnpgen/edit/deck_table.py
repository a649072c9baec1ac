"""A deck as a table of texts, whichever files its cards are in, and the edits to many cells at once."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import as_typed
from pnpgen.edit.card_editor import Edit, Loader
from pnpgen.edit.cells import TableColumn, cell_text, is_nested, table_columns, with_cell
from pnpgen.edit.rows_editor import RowsEditor
from pnpgen.edit.values import Values, as_read, without_removed
from pnpgen.model.game import Card, Component, Game

Texts = Mapping[TableColumn, str]


class _Place(NamedTuple):
    editor: RowsEditor
    row: int


class DeckTable:
    """Nothing here writes. Each kind of edit gives an `Edit` for each file, or raises `Problem`."""

    def __init__(self, game: Game, deck: Component, load: Loader) -> None:
        self.game, self.deck = game, deck
        spec = game.spec.components[deck.id]
        self._computed = {key: _computed(str(spec.at("computed", key))) for key in spec.computed}
        self._count_key = count_key(deck)
        self._places: dict[Card, _Place] = {}
        self._refusals: dict[Card, Problem] = {}
        for _, group in groupby(deck.cards, lambda card: card.at.file):
            cards = list(group)
            try:
                editor = RowsEditor(game, cards[-1], load)
                self._places |= {card: _Place(editor, index) for index, card in enumerate(editor.cards)}
            except Problem as problem:
                self._refusals |= dict.fromkeys(cards, problem)
        self._values = {card: self._values_of(card) for card in deck.cards}
        self.count_keys = {editor.count_key for editor, _ in self._places.values()}
        """The key of each file's copies, which no card need have yet."""
        keys = dict.fromkeys([*deck_keys(deck), *sorted(filter(None, self.count_keys))])
        self.columns = table_columns(keys, [*self._values.values()], game.languages)

    def _values_of(self, card: Card) -> Values:
        """Return a card's values as written or, where its file cannot be edited, as they were read."""
        if place := self._places.get(card):
            computed = {key: as_typed(card.fields.get(key, "")) for key in self._computed}
            return {**place.editor.rows[place.row], **computed}
        settings = {
            self._count_key: str(card.count),
            "front_layout": card.front_layout,
            "back_layout": card.back_layout,
            "ignore_warnings": " ".join(sorted(card.ignore)),
        }
        written = {key: settings.get(key, card.id if card.id_written else "") for key in card.spans}
        return {**written, **as_typed({**card.fields, **card.typed})}

    def text(self, card: Card, column: TableColumn) -> str:
        return cell_text(self._values[card], column)

    def holds(self, card: Card, column: TableColumn, text: str) -> bool:
        """Tell whether typing this text would leave a cell as it is."""
        now, place = self.text(card, column), self._places.get(card)
        if text == now or is_nested(self._values[card], column):
            return text == now
        typed = self._with_texts(self._values[card], {column: text}, bool(place and place.editor.is_table))
        return cell_text(without_removed(typed), column) == now

    def lock(self, card: Card, column: TableColumn) -> Problem | None:
        """Return why a cell cannot be changed here, if it cannot."""
        if problem := self._computed.get(column.key) or self._refusals.get(card):
            return problem
        editor, index = self._places[card]
        return editor.lock(index, column)

    def changed(self, changes: Mapping[Card, Texts], added: Sequence[Texts] = ()) -> list[Edit]:
        """Change cells, and add rows at the end of the deck's last file."""
        changed: dict[RowsEditor, dict[int, Values]] = {}
        for card, texts in changes.items():
            texts = {column: text for column, text in texts.items() if not self.holds(card, column, text)}
            for column in texts:
                if problem := self.lock(card, column):
                    raise problem
            if texts:
                editor, index = self._places[card]
                values = self._with_texts(editor.rows[index], texts, editor.is_table)
                changed.setdefault(editor, {})[index] = values
        new: dict[RowsEditor, list[Values]] = {}
        for texts in added:
            editor = self._place(self.deck.cards[-1]).editor
            filled = {column: text for column, text in texts.items() if text.strip()}
            for key in (column.key for column in filled if column.key in self._computed):
                raise self._computed[key]
            new.setdefault(editor, []).append(self._with_texts({}, filled, editor.is_table))
        editors = dict.fromkeys([*changed, *new])
        return [editor.with_rows(changed.get(editor, {}), new.get(editor, [])) for editor in editors]

    def removed(self, cards: Collection[Card]) -> list[Edit]:
        indexes: dict[RowsEditor, set[int]] = {}
        for editor, index in map(self._place, cards):
            indexes.setdefault(editor, set()).add(index)
        return [editor.without_rows(own) for editor, own in indexes.items()]

    def _place(self, card: Card) -> _Place:
        if card in self._refusals:
            raise self._refusals[card]
        return self._places[card]

    def _with_texts(self, values: Values, texts: Texts, in_table: bool) -> Values:
        for column, text in texts.items():
            values = with_cell(values, column, as_read(text, in_table), self.game.languages)
        return values


def deck_keys(deck: Component) -> list[str]:
    """List the deck's keys in the order of its files, and then the fields that are made for it."""
    written = dict.fromkeys(key for card in deck.cards for key in card.spans)
    return list(dict.fromkeys([*written, *deck.field_names]))


def count_key(deck: Component) -> str | None:
    """Return the key that the deck's copies were read from."""
    heading = (deck.count_heading or "").lower().split()
    return next((key for key in deck_keys(deck) if key.lower().split() == heading), None)


def _computed(place: str) -> Problem:
    return Problem("edit-elsewhere", "this field is computed", f"change it at {place}")
