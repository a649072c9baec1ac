"""Setting plain fields of several cards of one file at once, including fields that the file lacks."""

from collections.abc import Mapping

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.card_editor import Edit
from pnpgen.edit.rows_editor import RowsEditor
from pnpgen.edit.tree_document import TreeDocument
from pnpgen.edit.values import Values
from pnpgen.model.game import Card


class FieldSetter(RowsEditor):
    def with_fields(self, texts: Mapping[Card, Mapping[str, str]]) -> Edit:
        """Give cards of this card's file a text for each named field, in every language that it has.

        A blank text empties a table's cell, and removes any other file's key.
        """
        indexes = {card: index for index, card in enumerate(self.cards)}
        changed = {indexes[card]: self._with_texts(indexes[card], card, own) for card, own in texts.items()}
        edit = self.with_rows(changed)
        if self.is_table:
            return edit
        data = edit.after
        for card, own in texts.items():
            for key in (key for key in own if changed[indexes[card]].get(key) == ""):
                data = self._without_key(data, indexes[card], key)
        return self._verified(data, [changed.get(index, row) for index, row in enumerate(self.rows)], None)

    def _without_key(self, data: bytes, index: int, key: str) -> bytes:
        source, document = self._stored.parse(data, self._reread(data, len(self.rows))[0])
        assert isinstance(document, TreeDocument)
        return source.spliced(document.remove_key(index, (key,)))

    def _with_texts(self, index: int, card: Card, texts: Mapping[str, str]) -> Values:
        values = dict(self.rows[index])
        for key, text in texts.items():
            if key in self._spec.computed:
                hint = f"change it at {self._spec.at('computed', key)}"
                raise Problem("edit-elsewhere", f'the field "{key}" is computed', hint)
            if text == (values.get(key) or ""):
                continue
            if self._document.is_shared(index, (key,)):
                raise self._elsewhere("a YAML alias shares this value with other places", card.where(key))
            languages = self._entries.columns.get(key, values.get(key))
            values[key] = dict.fromkeys(languages, text) if isinstance(languages, Mapping) else text
        return values
