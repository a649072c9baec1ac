"""Setting plain fields of several cards of one file at once, including fields that the file lacks."""

from collections.abc import Mapping

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.card_editor import CardEditor, Edit
from pnpgen.edit.values import Values
from pnpgen.model.game import Card


class FieldSetter(CardEditor):
    def with_fields(self, texts: Mapping[Card, Mapping[str, str]]) -> Edit:
        """Give cards of this card's file a text for each named field, in every language that it has."""
        rows = self._rows()
        indexes = {card: index for index, card in enumerate(self._cards_of(self.game))}
        changed = {indexes[card]: self._with_texts(indexes[card], card, own) for card, own in texts.items()}
        source, document = self._source, self._document
        known = set(self._entries.keys)
        for index, values in changed.items() if self._entries.is_table else ():
            # A table takes one new column at a time.
            for key in [key for key in values if key not in known]:
                known.add(key)
                rows[index] = {**rows[index], key: values[key]}
                data = source.spliced(document.update(index, rows[index]))
                source, document = self._stored.parse(data, self._reread(data, len(rows))[0])
        splices = [splice for index, values in changed.items() for splice in document.update(index, values)]
        rows = [changed.get(index, values) for index, values in enumerate(rows)]
        return self._verified(source.spliced(splices), rows, self._index)

    def _with_texts(self, index: int, card: Card, texts: Mapping[str, str]) -> Values:
        values = dict(self._entries.rows[index].values)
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
