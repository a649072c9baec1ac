"""Adding a deck, tokens or dice, and changing a component's size and title, and the game's title."""

import csv
import io
import itertools
import os
import re
from collections.abc import Mapping

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.yaml_document import KeyPath, YamlDocument
from pnpgen.graphics.units import parse_size
from pnpgen.load import as_file_name, tab_id
from pnpgen.model.game import Game

Texts = Mapping[str, str]
"""A text by language. A game that names no languages has one, under the empty string."""

_CARD_FIELDS = ("type", "cost", "text", "art")
_TRANSLATED = ("name", "text")


def with_texts(document: YamlDocument, path: KeyPath, texts: Texts) -> YamlDocument:
    """Set a text, for each language if they differ or already had their own. A blank one is removed."""
    texts = {lang: text.strip() for lang, text in texts.items()}
    first = next(filter(None, texts.values()), "")
    old = document.get(path)
    if not first:
        return document.remove(path)
    if isinstance(old, dict):
        new = {lang: _like(old.get(lang), text or first) for lang, text in texts.items() if lang}
        return document.set(path, {**old, **new} if new else first)
    if {*texts.values()} <= {first, ""}:
        return document.set(path, _like(old, first))
    return document.set(path, {lang: text or first for lang, text in texts.items()})


def _like(old: object, text: str) -> str:
    """Return the old text if only the space round it differs, as after a `|`."""
    return old if isinstance(old, str) and old.strip() == text else text


def set_game_title(draft: GameDraft, title: Texts) -> None:
    draft.change_game_file(lambda document: with_texts(document, ("title",), title))


def change_deck(draft: GameDraft, deck: str, title: Texts, size: str | None) -> None:
    """Change a component's title and, unless that is None, its size."""
    steps = ("components", draft.component(deck).id)
    draft.change_game_file(lambda document: with_texts(document, (*steps, "title"), title))
    if size is not None:
        parse_size(size)
        draft.change_game_file(lambda document: document.set((*steps, "size"), size.strip()))


def set_copies(draft: GameDraft, dice: str, copies: int) -> None:
    draft.change_game_file(lambda document: document.set(("components", dice, "copies"), str(copies)))


def add_deck(draft: GameDraft, title: Texts, shape: str, size: str, first_card: str) -> str:
    """Add a component with a table of its own that holds one card, or six faces, and return its id."""
    game = draft.game
    parse_size(size)
    name = next(filter(None, map(str.strip, (title.get("en", ""), *title.values()))), "")
    if not name:
        raise Problem("value", "the deck needs a name")
    deck = tab_id(name[:40], _taken_names(game))
    stem = as_file_name(deck)
    files = itertools.chain([f"{stem}.csv"], (f"{stem}-{number}.csv" for number in itertools.count(2)))
    file = next(file for file in files if not os.path.lexists(game.resources.folder / file))
    entry = {
        "title": name,
        "cards": file,
        "roles": {"art": "art"},
        **({} if shape == "card" else {"shape": shape}),
    }
    entry["size"] = size.strip()
    if shape != "die":
        entry |= {"front": "classic", "back": "classic-back"}
    draft.change_game_file(lambda document: document.set(("components", deck), entry))
    draft.change_game_file(lambda document: with_texts(document, ("components", deck, "title"), title))
    fields = ("name", "count", *(_CARD_FIELDS if shape == "card" else ("art",)))
    names = list("123456") if shape == "die" else [first_card]
    draft.write(game.resources.folder / file, _table(fields, names, game.spec.languages))
    return deck


def _taken_names(game: Game) -> list[str]:
    """List the names that a new component's id would clash with, or give another meaning."""
    tree: Mapping[str, object] = game.spec.written or {}
    in_setups = re.findall(r"\w+", repr([tree.get("setups"), tree.get("procedures")]))
    fields = [name for part in game.components.values() for name in part.value_names]
    return [*game.components, *fields, *in_setups, *_CARD_FIELDS, "name", "terms", "card", "lang", "players"]


def _table(fields: tuple[str, ...], names: list[str], languages: list[str]) -> bytes:
    """Write a table of these cards. It has a byte order mark, by which a spreadsheet knows UTF-8."""
    columns = {}
    for field in fields:
        is_translated = field in _TRANSLATED and len(languages) > 1
        for heading in [f"{field}.{lang}" for lang in languages] if is_translated else [field]:
            columns[heading] = field
    rows = [[{"name": name, "count": "1"}.get(field, "") for field in columns.values()] for name in names]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([list(columns), *rows])
    return text.getvalue().encode("utf-8-sig")
