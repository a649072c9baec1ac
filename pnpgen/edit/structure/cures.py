"""Making the changes of a cure that `suggest` found, in the card files and the game file."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import as_typed
from pnpgen.edit.card_editor import Loader
from pnpgen.edit.file_changes import FileChange, file_changed
from pnpgen.edit.rows_editor import RowsEditor
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.values import Values
from pnpgen.graphics.bitmaps.reading import digest_of
from pnpgen.model.game import Card, Game


class CardChange(NamedTuple):
    component: str
    id: str
    field: str | None
    """None for its copies."""
    text: str


def game_version(game: Game) -> str:
    """Return a digest of the game file and the cards, which is all that a cure is worked out from."""
    cards = [[card.component, card.id, card.count, as_typed(card.fields)] for card in game.cards]
    return digest_of(json.dumps([game.spec.written, cards], default=str).encode())


def cure_changes(
    load: Loader,
    version: str,
    cards: Sequence[CardChange],
    settings: Mapping[tuple[str | int, ...], Any],
) -> list[FileChange]:
    """Work out the files' new contents. Raises `Problem` if the game is no longer that `version`."""
    draft = GameDraft(load)
    if game_version(draft.game) != version:
        hint = "look at what would mend it now"
        raise Problem("file-changed", "the game has changed since this cure was worked out", hint)
    files: dict[tuple[str, str], list[tuple[Card, CardChange]]] = {}
    for change in cards:
        card = next((card for card in draft.component(change.component).cards if card.id == change.id), None)
        if card is None:
            raise Problem("no-card", f'{change.component} has no card "{change.id}"')
        files.setdefault((card.component, card.at.file), []).append((card, change))
    for own in files.values():
        _change_cards(draft, load, own)
    if settings:
        document = draft.document(draft.game_file)
        for path, new in settings.items():
            if document.get(path) is None:
                raise Problem("file-changed", "the game file has no such setting")
            document = document.set(path, new)
        draft.write(draft.game_file, document.data)
    return draft.changes


def _change_cards(draft: GameDraft, load: Loader, changes: list[tuple[Card, CardChange]]) -> None:
    """Change some cards of one component that share a file."""
    first = changes[0][0]
    editor = RowsEditor(draft.game, first, load)
    if any(change.path == editor.path for change in draft.changes):
        message = "this cure changes two components in one file, which cannot be done in one step"
        raise Problem("edit-elsewhere", message, f"change it at {first.at}")
    rows: dict[int, Values] = {}
    for card, change in changes:
        key = change.field or editor.count_key
        if key is None:
            raise Problem(
                "edit-elsewhere", "these cards have no copies", f"change it at {editor.component.at}"
            )
        index = editor.cards.index(card)
        rows[index] = {**rows.get(index, editor.rows[index]), key: change.text}
    edit = editor.with_rows(rows)
    if draft.read(edit.path) != edit.before:
        raise file_changed(edit.path)
    draft.write(edit.path, edit.after)
