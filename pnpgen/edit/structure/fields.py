"""Adding, renaming and removing a field of a deck, or a key of the mapping that a field holds."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import is_translation
from pnpgen.edit.structure.consequences import Consequences, consequences, on_reading
from pnpgen.edit.structure.deck_file import DeckFile, FieldPath, card_paths
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.structure.mentions import Decks, Sought
from pnpgen.edit.structure.removal import without_checks, without_settings
from pnpgen.edit.structure.roles import keep_roles
from pnpgen.edit.structure.uses import FieldUses, Use
from pnpgen.edit.values import as_read
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.load import names_read
from pnpgen.model.game import Component, Game
from pnpgen.reading.column_names import RESERVED

_NOT_IN_A_NAME = re.compile(r'[{}"\\\x00-\x1f]|^[=+@<-]')


class Outcome(NamedTuple):
    uses: list[Use]
    consequences: Consequences


def keys_of(component: Component, field: str) -> list[str]:
    """List the keys of the mappings that a field holds. A text in several languages is no mapping."""
    values = (card.fields.get(field) for card in component.cards)
    return list(dict.fromkeys(key for value in values if isinstance(value, Mapping) for key in value))


def field_name(typed: str) -> str:
    """Return what was typed as the name of a field. Raises `Problem` if it cannot be one."""
    name = " ".join(as_read(typed, in_table=True).split())
    if not name or len(name) > limits.NAME_CHARACTERS or _NOT_IN_A_NAME.search(name):
        hint = f'start with a letter, and use up to {limits.NAME_CHARACTERS} characters but no {{ }} " \\'
        raise Problem("field-name", f'"{name[: limits.NAME_CHARACTERS]}" cannot be the name of a field', hint)
    return name


class FieldChange:
    """Makes one change to the fields of a deck, in a draft. Each method raises `Problem`.

    `path` holds a field, and perhaps one of its keys. A key may be changed on just the card `card`.
    """

    def __init__(
        self, draft: GameDraft, deck: str, card: str | None = None, also: Collection[str] = ()
    ) -> None:
        self._draft, self._game = draft, draft.game
        self._component = draft.component(deck)
        self._card = self._game.tables[deck].cards.get(card or "")
        if card and not self._card:
            raise Problem("no-card", "this card is no longer in its file")
        named = [self._component, *map(draft.component, also)]
        files = {path for part in named for path in card_paths(self._game, part)} - {draft.game_file}
        sharing = [part for part in self._game.components.values() if files & {*card_paths(self._game, part)}]
        self._parts = list(dict.fromkeys([*named, *sharing]))
        self._decks: Decks = frozenset(part.id for part in self._parts)

    def add(self, path: FieldPath, text: str, translated: bool) -> Outcome:
        name = self._new_name(path[-1], self._existing(path[:1])[0] if path[1:] else None)
        if self._game.spec.components[self._component.id].cards is None:
            at = self._component.at
            raise Problem("edit-elsewhere", "these pieces come from no card file", f"change them at {at}", at)
        in_table = self._in_table()
        for file, rows in self._files():
            new = (*self._existing(path[:1]), name) if path[1:] else (self._written(name, file, in_table),)
            if not (path[1:] and file.entries.is_table):
                languages = self._game.languages if translated else []
                file.add(new, as_read(text, file.entries.is_table), languages, rows)
        return Outcome([], on_reading(self._draft))

    def uses(self, path: FieldPath) -> list[Use]:
        return self._uses(self._existing(path), path[-1], renames=False)

    def rename(self, path: FieldPath, name: str) -> Outcome:
        path = self._existing(path)
        name = self._new_name(name, path[0] if path[1:] else None, old=path[-1])
        in_table = self._in_table() and not path[1:]
        read_as = name.lower() if in_table else name
        uses = [] if self._card else self._uses(path, name, renames=True)
        for file, rows in self._files() if self._is_in_files(path) else ():
            if not (path[1:] and file.entries.is_table):
                file.rename(path, self._written(name, file, in_table), rows)
        if not path[1:]:
            self._rename_in_game_file(path[0], name, read_as)
            keep_roles(self._draft, self._decks, path[0], read_as)
        relabel = None if path[1:] else partial(self._relabel, path[0], name)
        return Outcome(uses, self._consequences(path[0], relabel))

    def remove(self, path: FieldPath) -> Outcome:
        path = self._existing(path)
        uses = [] if self._card else self._uses(path, path[-1], renames=False)
        for file, rows in self._files() if self._is_in_files(path) else ():
            if not (path[1:] and file.entries.is_table):
                file.remove(path, rows)
        for part in self._parts if not (path[1:] or self._game.lone) else ():
            if path[0] in (self._game.spec.components[part.id].combine or ()):
                at = part.spans["combine"]
                raise Problem(
                    "edit-elsewhere", "combine makes cards from this field", f"change it at {at}", at
                )
            self._draft.change_game_file(partial(without_settings, deck=part.id, field=path[0]))
        if checks := [use.in_rule for use in uses if use.in_rule and not use.others]:
            self._draft.change_game_file(partial(without_checks, places=checks))
        return Outcome(uses, self._consequences(path[0]))

    def _files(self) -> Iterator[tuple[DeckFile, list[int] | None]]:
        """Yield each card file once, as it is by then, with the rows to change if that is not all."""
        done = set()
        for part in self._parts:
            for path in card_paths(self._game, part):
                identity = (path, part.id if path == self._draft.game_file else "")
                if identity not in done:
                    done.add(identity)
                    file = DeckFile(self._draft, part, path)
                    yield file, self._rows(part, file) if self._card else None

    def _rows(self, part: Component, file: DeckFile) -> list[int]:
        cards = [card for card in part.cards if card.at.file == file.name]
        if self._card in cards and len(cards) != len(file.entries.rows):
            raise Problem("edit-elsewhere", "this card is one of several that are made by combine")
        return [index for index, card in enumerate(cards) if card is self._card]

    def _is_in_files(self, path: FieldPath) -> bool:
        specs = [self._game.spec.components[deck] for deck in self._decks]
        return not all(path[0] in (*spec.computed, *(spec.combine or ())) for spec in specs)

    def _in_table(self) -> bool:
        paths = (path for part in self._parts for path in card_paths(self._game, part))
        return any(path.suffix.lower() not in (".yaml", ".yml", ".json", ".jsonl") for path in paths)

    @staticmethod
    def _written(name: str, file: DeckFile, in_table: bool) -> str:
        """Return a field's name for one file. Beside a table, it must be as the table's is read."""
        return name.lower() if in_table and not file.entries.is_table else name

    def _existing(self, path: FieldPath) -> FieldPath:
        """Return the path with its field's own name, which a heading may spell otherwise."""
        component, spec = self._component, self._game.spec.components[self._component.id]
        columns = filter(None, (component.count_heading, spec.id_column))
        names = [*component.field_names, *(name.lower() if self._in_table() else name for name in columns)]
        field = next((name for name in (path[0], path[0].lower()) if name in names), None)
        if field is None or (path[1:] and path[1] not in keys_of(component, field)):
            raise Problem("unknown-field", f'{component.id} has no field "{".".join(path)}"')
        return (field, *path[1:])

    def _new_name(self, typed: str, within: str | None, old: str | None = None) -> str:
        name = field_name(typed)
        if within is None:
            taken = [one for part in self._parts for one in (*part.value_names, part.count_heading or "")]
            taken = [one.lower() for one in taken if one.lower() != (old or "").lower()]
            is_taken = name.lower() in taken
            is_reserved = name.lower().replace(" ", "_") in (*RESERVED, "none")
            is_reserved |= "." in name and is_translation([name.rpartition(".")[2]], self._game.languages)
        else:
            own = self._card.fields.get(within) if self._card else keys_of(self._component, within)
            is_taken = isinstance(own, Mapping | list) and name in own
            is_reserved = is_translation([name], self._game.languages)
        if is_reserved:
            raise Problem("field-name", f'"{name}" has a meaning of its own to pnpgen', "choose another name")
        if is_taken:
            raise Problem("field-name", f'there is a "{name}" already', "choose another name")
        return name

    def _uses(self, path: FieldPath, new: str, renames: bool) -> list[Use]:
        field = path[0]
        aliases = (name for name in self._component.aliases if name.lower() == field.lower())
        spellings = {field, *aliases, *(part.heading(field) for part in self._parts)} - {*RESERVED}
        key = path[1] if path[1:] else None
        sought = Sought(self._game, field, frozenset(spellings), key, new, self._in_table() and not key)
        uses = FieldUses(self._draft, sought, self._decks, renames)
        if any(card.typed for part in self._parts for card in part.cards):
            for file, _ in self._files():
                uses.in_cards(file)
        return list(dict.fromkeys(uses.found))

    def _rename_in_game_file(self, old: str, name: str, read_as: str) -> None:
        for part in self._parts:
            spec, steps = self._game.spec.components[part.id], ("components", part.id)
            for key in ("computed", "combine"):
                if old in (getattr(spec, key) or ()):
                    rename = partial(YamlDocument.rename_key, path=(*steps, key, old), new=read_as)
                    self._draft.change_game_file(rename)
            if old.lower() == (part.count_heading or "").lower() and not spec.count_column:
                self._draft.change_game_file(
                    partial(YamlDocument.set, path=(*steps, "count_column"), value=name)
                )

    def _relabel(self, old: str, name: str, game: Game) -> None:
        for deck in self._decks:
            if old in game.components[deck].field_names:
                game.components[deck].headings[old] = name

    def _consequences(self, field: str, relabel: Callable[[Game], None] | None = None) -> Consequences:
        """Check the change. If it is to one card, the page shows what comes of it, as for any edit."""
        return (
            on_reading(self._draft)
            if self._card
            else consequences(self._draft, self._readers(field), relabel)
        )

    def _readers(self, field: str) -> set[str]:
        """List the components whose faces may change: these, and any that read the field's name."""
        game = self._game
        layouts = {
            part.id: {name for card in part.cards for name in part.layouts_of(card)} & game.layouts.keys()
            for part in game.components.values()
        }
        read = {name: names_read(game, layout) for name, layout in game.layouts.items()}
        fields = {field, *(part.heading(field) for part in self._parts)}
        readers = {deck for deck, names in layouts.items() if any(read[one] & fields for one in names)}
        return readers | self._decks | {deck for deck, spec in game.spec.components.items() if spec.computed}
