"""One card in its file: the texts that can be changed, and the file's new bytes for each kind of edit.

Nothing here writes. An `Edit` is made only after the loader has read its bytes, and found just that change.
"""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Problem, Report, Span
from pnpgen.core.values import is_translation, read_value
from pnpgen.edit.stored_cards import StoredCards
from pnpgen.edit.values import Changes, Steps, Values, as_read, meaning, texts_in, with_text, without_removed
from pnpgen.graphics.bitmaps.reading import digest_of
from pnpgen.load.cards import (
    SUFFIXES,
    Entries,
    TermReader,
    ValueReader,
    guess_count_key,
    named_key,
    open_workbook,
    read_card_bytes,
)
from pnpgen.model.game import Card, Game

_WORD = re.compile(r"[\w.+-]{1,20}", re.ASCII)

Loader = Callable[[Mapping[Path, bytes], Report], Game | None]
"""Reads the game with these contents in place of its files'."""


class Field(NamedTuple):
    steps: Steps
    text: str
    locked: Problem | None = None
    """Why it cannot be changed here, and where it can."""


class Excerpt(NamedTuple):
    """A card's part of its file, and what is read from that."""

    text: str
    values: Values


class Edit(NamedTuple):
    path: Path
    before: bytes
    after: bytes
    card: Card | None
    """The card as it will be read; None if it is removed."""
    removed: Excerpt | None = None


class CardEditor:
    """Works out the edits to one card's file.

    Making one raises `Problem` if the card has to be changed elsewhere, and so does each kind of edit.
    """

    def __init__(self, game: Game, card: Card, load: Loader) -> None:
        self.game, self.card, self._load = game, card, load
        self.component = game.components[card.component]
        self._spec = game.spec.components[card.component]
        self.path = self._editable_file()
        self._stored = StoredCards(game, card.component, self.path, card.at)
        self.data = read_card_bytes(self.path)
        if open_workbook(self.path, self.data):
            raise self._elsewhere("this card is in a workbook, which only a spreadsheet can change safely")
        self.version = digest_of(self.data)
        self._index = self._cards_of(game).index(card)
        self._entries, self._rest = self._stored.read(self.data, Report())
        if len(self._entries.rows) != len(self._cards_of(game)):
            raise self._elsewhere("this card's file changed while it was being read")
        if not self._entries.is_plain:
            raise self._elsewhere("this card's file is not one table or one list of cards")
        self._source, self._document = self._stored.parse(self.data, self._entries)
        self._values = self._entries.rows[self._index].values
        self.count_key = self._count_key()
        self.id_key = named_key(self._entries, self._spec.id_column) or "id"

    def _editable_file(self) -> Path:
        spec, path = self._spec, Path(self.card.at.file).resolve()
        if not self.component.complete:
            raise self._elsewhere(
                "some of this component's cards cannot be read, which has to be mended first"
            )
        if spec.source:
            message = "this card's file is downloaded, and the next pull would replace it"
            raise Problem("edit-elsewhere", message, f"change it at {spec.source}, and run pnpgen pull")
        if spec.combine:
            raise self._elsewhere("this card is one of several that are made by combine")
        is_own = path == self.game.file.resolve() or path in self.game.resources.used
        if spec.cards is None or not is_own or path.suffix.lower() not in SUFFIXES:
            raise self._elsewhere("this piece does not come from a card file")
        return path

    def _elsewhere(self, reason: str, at: Span | None = None) -> Problem:
        return Problem("edit-elsewhere", reason, f"change it at {at or self.card.at}")

    def _cards_of(self, game: Game) -> list[Card]:
        part = game.components.get(self.component.id)
        return [card for card in part.cards if card.at.file == self.card.at.file] if part else []

    def _count_key(self) -> str | None:
        if (self._spec.count_column or "").lower() == "none":
            return None
        named = named_key(self._entries, self._spec.count_column)
        return named or guess_count_key(self._entries, self.game.lone, Report(), self.component.by_shape)

    def heading(self, key: str) -> str:
        return self._entries.heading(key)

    def fields(self) -> list[Field]:
        """List the card's texts, with a blank for each that only others have, and one after each list."""
        found = []
        for key in dict.fromkeys([*self._entries.keys, *filter(None, [self.count_key])]):
            for steps, text in self._texts(self._values.get(key) or self._blank_like_others(key), (key,)):
                locked = None
                if self._document.is_shared(self._index, steps):
                    reason = "a YAML alias shares this value with other places"
                    locked = self._elsewhere(reason, self.card.where(key))
                found.append(Field(steps, text, locked))
        for key in self._spec.computed:
            locked = self._elsewhere("this field is computed", self._spec.at("computed", key))
            found.append(Field((key,), str(self.card.fields.get(key, "")), locked))
        return found

    def _texts(self, value: Any, steps: Steps) -> Iterator[tuple[Steps, str]]:
        if isinstance(value, Mapping):
            is_texts = is_translation(value, self.game.languages) and _all_texts(value.values())
            missing = self.game.languages if is_texts and not self._entries.is_table else ()
            for key in dict.fromkeys([*value, *missing]):
                yield from self._texts(value.get(key, ""), (*steps, key))
        elif isinstance(value, list):
            for index, item in enumerate([*value, ""] if _all_texts(value) else value):
                yield from self._texts(item, (*steps, index))
        else:
            yield from texts_in(value, steps)

    def _blank_like_others(self, key: str) -> Any:
        other = next((value for row in self._entries.rows if (value := row.values.get(key))), "")
        if isinstance(other, Mapping):
            return dict.fromkeys(other, "") if _all_texts(other.values()) else ""
        return [] if isinstance(other, list) and _all_texts(other) else ""

    def can_translate(self, field: Field) -> bool:
        """Return whether one text serves every language, and could become one for each."""
        is_plain = len(field.steps) == 1 and field.steps[0] in self.component.field_names and bool(field.text)
        return is_plain and len(self.game.languages) > 1 and not (self._entries.is_table or field.locked)

    def is_short(self, key: str) -> bool:
        """Return whether the cards have only single words here, such as ids, numbers or types."""
        values = [value for row in self._entries.rows if (value := row.values.get(key))]
        return bool(values) and all(isinstance(value, str) and _WORD.fullmatch(value) for value in values)

    def with_fields_changed(self, changes: Changes) -> Card | None:
        """Return the card with the changes made, without reading the game again.

        Returns None if more than these fields would change.
        """
        keys = {str(steps[0]) for steps in changes}
        if not keys or not keys <= {*self.component.field_names} or self._spec.computed:
            return None
        values, reader = self._changed_values(changes), ValueReader(self.game.spec.languages)
        fields = {
            **self.card.fields,
            **self.card.typed,
            **{key: reader.value(without_removed(values.get(key, ""))) for key in keys},
        }
        card = replace(self.card, fields=fields, typed={})
        if self.game.spec.reads_braces:
            TermReader(self.game, reader, Report()).expand_card(card, final=True)
        return card

    def drafted(self, changes: Changes, report: Report) -> tuple[Game, Card]:
        """Return the game and the card with the changes made.

        It is quicker than `changed`, since it checks less.
        """
        data = self._updated(self._changed_values(changes))
        game = self._loaded(data, len(self._entries.rows), report)
        return game, self._cards_of(game)[self._index]

    def changed(self, changes: Changes) -> Edit:
        new, rows = self._changed_values(changes), self._rows()
        rows[self._index] = new
        return self._verified(self._updated(new), rows, self._index)

    def _updated(self, values: Values) -> bytes:
        return self._source.spliced(self._document.update(self._index, values))

    def duplicated(self) -> Edit:
        self._refuse_shared()
        index = self._index + 1
        copy = {**self._values, **self._new_id(self.card.id)}
        rows = self._rows()
        rows.insert(index, copy)
        data = self._source.spliced(self._document.insert(index, self._document.excerpt(self._index)))
        source, document = self._stored.parse(data, self._reread(data, len(rows))[0])
        return self._verified(source.spliced(document.update(index, copy)), rows, index)

    def added(self, title: str) -> Edit:
        """Add a card at the end of this card's file: a title, and an id and a type if this card has them."""
        self._refuse_shared()
        own = (key for key in self._entries.keys if key in self.component.field_names)
        key = named_key(self._entries, self.component.title_field) or next(own, None)
        values: dict[str, Any] = self._new_id("card")
        if key and key not in values:
            like = self._blank_like_others(key)
            values[key] = dict.fromkeys(like, title) if like else title
        values = {
            name: text
            for name in self._entries.keys
            if (text := values.get(name) or (self._values[name] if self._is_kind(name) else ""))
        }
        rows = [*self._rows(), values]
        return self._verified(self._source.spliced(self._document.append(values)), rows, len(rows) - 1)

    def removed(self) -> Edit:
        self._refuse_shared()
        self._refuse_needed(self._index)
        rows = self._rows()
        del rows[self._index]
        if not rows:
            raise self._elsewhere("this is the only card in its file")
        edit = self._verified(self._source.spliced(self._document.remove(self._index)), rows, None)
        return edit._replace(removed=Excerpt(self._document.excerpt(self._index), self._values))

    def restored(self, card: Excerpt, index: int) -> Edit:
        """Put a card that was removed back into this card's file, as its entry `index`."""
        rows = self._rows()
        rows.insert(index, card.values)
        return self._verified(self._source.spliced(self._document.insert(index, card.text)), rows, index)

    def _is_kind(self, key: str) -> bool:
        """Return whether other cards have this card's word at `key` too, such as a type or an edition."""
        word = self._values.get(key)
        if any(one.where and key in one.where.names for one in self.game.spec.editions.values()):
            return bool(word) and key != "id"  # a new card joins this card's editions
        is_word = isinstance(word, str) and word[:1].isalpha() and type(read_value(word)) is str
        shared = sum(row.get(key) == word for row in self._rows()) > 1
        return is_word and shared and self.is_short(key) and key != "ignore_warnings"

    def _refuse_shared(self) -> None:
        if self._document.is_shared(self._index, ()):
            raise self._elsewhere("a YAML alias shares this card with other places")

    def _refuse_needed(self, *indexes: int) -> None:
        if (index := self._document.needed_by_others(*indexes)) is not None:
            at = self._cards_of(self.game)[index].at
            message = "other cards take a value from this card, by a YAML alias"
            raise Problem("edit-elsewhere", message, f"move the value that is marked with & at {at} first")

    def _rows(self) -> list[Values]:
        return [row.values for row in self._entries.rows]

    def _new_id(self, stem: str) -> dict[str, str]:
        key = self.id_key
        if not self.card.id_written or key not in self._values:
            return {}
        return {key: next(self._free_ids(stem))}

    def _free_ids(self, stem: str, others: Iterable[str] = ()) -> Iterator[str]:
        """Yield ids that neither the cards nor `others` have: the next numbers, if they all are numbers."""
        taken = {*(card.id for card in self.component.cards), *others}
        if all(name.isdecimal() for name in taken):
            numbers = itertools.count(max(map(int, taken)) + 1)
            return (str(number).zfill(len(self.card.id)) for number in numbers)
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        return (name for name in names if name not in taken)

    def _changed_values(self, changes: Changes) -> Values:
        fields = {field.steps: field for field in self.fields()}
        values = self._values
        for field in filter(self.can_translate, list(fields.values())):
            each = [Field((*field.steps, lang), field.text) for lang in self.game.languages]
            if any(one.steps in changes for one in each):
                values = {**values, str(field.steps[0]): dict.fromkeys(self.game.languages, field.text)}
                fields |= {one.steps: one for one in each}
                del fields[field.steps]
        for steps in changes:  # a list may gain several items, where `fields` has a blank for one
            if isinstance(last := steps[-1], int) and (before := fields.get((*steps[:-1], last - 1))):
                fields.setdefault(steps, before._replace(steps=steps, text=""))
        if unknown := changes.keys() - fields.keys():
            raise self._elsewhere(f'this card has no "{" ".join(map(str, unknown.pop()))}" any more')
        for steps, field in fields.items():
            if steps in changes and (text := as_read(changes[steps], self._entries.is_table)) != field.text:
                if field.locked:
                    raise field.locked
                values = with_text(values, steps, text)
        return values

    def _verified(self, data: bytes, rows: list[Values], index: int | None) -> Edit:
        entries, rest = self._reread(data, len(rows))
        pairs = zip(entries.rows, rows, strict=True)
        same = all(read.values == meant or meaning(read.values) == meaning(meant) for read, meant in pairs)
        if not same or rest != self._rest:
            raise self._elsewhere("the file would not read back with just this change")
        cards = self._cards_of(self._loaded(data, len(rows), Report()))
        counts = {
            id(row): card.count for row, card in zip(self._rows(), self._cards_of(self.game), strict=True)
        }
        if any(counts.get(id(row), card.count) != card.count for row, card in zip(rows, cards, strict=True)):
            raise self._elsewhere("this would change how many copies other cards have")
        return Edit(self.path, self.data, data, None if index is None else cards[index])

    def _reread(self, data: bytes, count: int) -> tuple[Entries, object]:
        report = Report()
        try:
            entries, rest = self._stored.read(data, report)
        except Problem as problem:
            raise self._elsewhere(f"the file could not be read after this change: {problem}") from None
        if len(entries.rows) != count:
            raise self._unreadable(report)
        return entries, rest

    def _loaded(self, data: bytes, count: int, report: Report) -> Game:
        game = self._load({self.path: data}, report)
        if not game or len(self._cards_of(game)) != count or not game.components[self.component.id].complete:
            raise self._unreadable(report)
        return game

    def _unreadable(self, report: Report) -> Problem:
        own = [found for found in report if found.file == self.card.at.file or found.card]
        own.sort(key=lambda found: (found.severity != "error", found.line != self.card.at.line))
        for found in own:
            if found.severity != "note":
                return Problem(found.code, found.message, found.hint)
        return self._elsewhere("after this change, it would not be read as a card")


def _all_texts(values: Iterable[Any]) -> bool:
    return all(isinstance(value, str) for value in values)
