"""All the cards of one file as rows, and the file's new bytes when many of them change at once."""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.card_editor import CardEditor, Edit, Loader
from pnpgen.edit.cells import TableColumn, cell_steps, is_nested
from pnpgen.edit.values import Values, meaning
from pnpgen.model.game import Card, Game


class RowsEditor(CardEditor):
    """Works out the edits to the file of `card`. A row is known by its index among that file's cards."""

    def __init__(self, game: Game, card: Card, load: Loader) -> None:
        super().__init__(game, card, load)
        self.cards = self._cards_of(game)
        self.rows = self._rows()
        self.is_table = self._entries.is_table

    def lock(self, index: int, column: TableColumn) -> Problem | None:
        """Return why a cell cannot be changed in the table, if it cannot."""
        if self.is_table:
            return None
        values, at = self.rows[index], self.cards[index].where(column.key)
        if self._document.is_shared(index, cell_steps(values, column)):
            return self._elsewhere("a YAML alias shares this value with other places", at)
        if is_nested(values, column):
            return Problem("edit-elsewhere", "this value has several parts", "open the card to change them")
        return None

    def with_rows(self, changed: Mapping[int, Values], added: Sequence[Values] = ()) -> Edit:
        """Give some rows new values, and add others at the end. Those get ids if the last card has one."""
        if not all(map(meaning, changed.values())):
            raise Problem("empty-card", "a card cannot be left with nothing in it", "remove its row instead")
        if added:
            self._refuse_shared()
        added = [*self._with_ids(added, changed)]
        rows = [*(changed.get(index, values) for index, values in enumerate(self.rows)), *added]
        document = self._document
        updates = [document.update(index, self._with_columns_only(changed[index])) for index in changed]
        appends = [document.append(self._with_columns_only(values)) for values in added]
        data = self._source.spliced(itertools.chain(*updates, *appends))
        return self._verified(self._with_new_columns(data, rows), rows, None)

    def without_rows(self, indexes: Collection[int]) -> Edit:
        for index in indexes:
            if self._document.is_shared(index, ()):
                raise self._elsewhere("a YAML alias shares this card with other places", self.cards[index].at)
        self._refuse_needed(*indexes)
        rows = [values for index, values in enumerate(self.rows) if index not in indexes]
        if not rows:
            raise self._elsewhere("this would leave the file with no cards")
        return self._verified(self._source.spliced(self._document.remove(*indexes)), rows, None)

    def _with_columns_only(self, values: Values) -> Values:
        """Leave out the keys for which a table has no column yet."""
        return {key: value for key, value in values.items() if key in self._entries.keys or not self.is_table}

    def _with_new_columns(self, data: bytes, rows: list[Values]) -> bytes:
        """Add each column that a table lacks by way of one row, and then fill it in the others."""
        keys = dict.fromkeys(key for values in rows for key in values if key not in self._entries.keys)
        for key in keys if self.is_table else ():
            holders = [index for index, values in enumerate(rows) if values.get(key)]
            for indexes in filter(None, (holders[:1], holders[1:])):
                entries = self._reread(data, len(rows))[0]
                source, document = self._stored.parse(data, entries)
                updates = (
                    document.update(index, {**entries.rows[index].values, key: rows[index][key]})
                    for index in indexes
                )
                data = source.spliced(itertools.chain(*updates))
        return data

    def _with_ids(self, added: Sequence[Values], changed: Mapping[int, Values]) -> Iterator[Values]:
        key = self.id_key
        typed = {str(values[key]) for values in (*added, *changed.values()) if values.get(key)}
        names = self._free_ids("card", typed)
        for values in added:
            needs_id = self.card.id_written and key in self._values and not values.get(key)
            whole = {**values, key: next(names)} if needs_id else values
            yield {
                name: whole[name] for name in dict.fromkeys([*self._entries.keys, *whole]) if name in whole
            }
