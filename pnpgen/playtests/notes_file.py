"""The file of playtest notes: YAML that a person may edit too, and that is only ever changed by a splice."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pnpgen.core.diagnostics import Problem, Report, Span, closest, display_path
from pnpgen.core.tree import Map, Seq
from pnpgen.edit import FileChange, YamlDocument
from pnpgen.load.formats import decode, parse_yaml
from pnpgen.load.notes_path import notes_path
from pnpgen.model.game import Game
from pnpgen.model.record import Printed
from pnpgen.resources import read_bytes

FORMAT = 1
"""The newest format of notes that this version reads."""

_NEW_FILE = (
    f"# Playtest notes. You may edit them, and add your own with just `card` and `text`.\nformat: {FORMAT}\n"
)
_MEND = "correct it there; pnpgen has left the file as it is, and the game still builds"
_LINE = 110


@dataclass(frozen=True)
class Note:
    text: str
    date: str
    card: str
    """Its card as `deck/id` or, if a person wrote it, by id or title. Blank for a note on the game."""
    lang: str
    played: Printed | None
    """The card as it was on the table. A note written by hand has none."""
    latest: Printed | None
    """The card as it was last printed, from which it is followed."""
    reprinted: str = ""
    """The date on which a changed card was last recorded as printed."""
    removed: str = ""
    """The date on which its card left the table."""
    similar: Sequence[str] = ()
    """The ids of other cards, which were so like it that they would pass for an edit of it."""


def version_entry(card: Printed) -> dict[str, Any]:
    """Return a version of a card as the file holds it."""
    entry = {"id" if card.id_written else "made_id": card.id, "title": card.title, "count": card.count}
    return entry | {"look": "/".join(card.look), "fields": dict(card.fields)}


class NotesFile:
    """A game's notes as they are now. Making one raises `Problem` if the file is damaged or too new."""

    def __init__(self, game: Game) -> None:
        self.path = notes_path(game)
        self._name = display_path(self.path)
        self._data: bytes | None = None
        self.notes: list[Note] = []
        if os.path.lexists(self.path):
            self._real_path = game.resources.confine(self.path, self.path.name)
            self._data = read_bytes(self._real_path)
            self.notes = _read(self._data, self._name)
        else:
            self._real_path = self.path

    def with_note(self, entry: Mapping[str, Any]) -> FileChange:
        """Return the change that adds a note at the end."""
        document = YamlDocument(_NEW_FILE.encode() if self._data is None else self._data, self._name)
        if document.get(["format"]) is None:
            document = document.insert_key([], 0, "format", FORMAT)
        document = document.insert(["notes"], len(self.notes), dict(entry))
        document = document.rewrap(["notes", len(self.notes)], _LINE)
        return FileChange(self._real_path, self._data, document.data)

    def with_keys(self, updates: Mapping[int, Mapping[str, Any]]) -> FileChange:
        """Return the change that sets keys of the notes with these indexes. None removes a key."""
        document = YamlDocument(self._data or b"", self._name)
        for key in dict.fromkeys(key for keys in updates.values() for key in keys):
            values = {index: keys[key] for index, keys in updates.items() if key in keys}
            document = document.set_in_items(["notes"], key, values)
        return FileChange(self._real_path, self._data, document.data)


def _damaged(reason: str, at: Span | None) -> Problem:
    return Problem("playtest-notes", f"the playtest notes cannot be read: {reason}", _MEND, at)


def _read(data: bytes, name: str) -> list[Note]:
    report = Report()
    tree = parse_yaml(decode(data, name, report), name, report)
    if tree == "":
        return []
    if not isinstance(tree, Map):
        raise _damaged('it should hold "format" and "notes"', Span(name, 1))
    _check_format(tree)
    for found in report:
        if found.severity == "error" or found.code == "yaml":  # such a warning means that words are lost
            raise _damaged(found.message, Span(name, found.line))
    for key in tree.keys() - {"format", "notes"}:
        raise _damaged(f'it holds "{key}", and should hold only "format" and "notes"', tree.spans[key])
    entries = tree.get("notes") or Seq(tree.at)
    if not isinstance(entries, Seq):
        raise _damaged('"notes" should be a list, with "- " before each', tree.spans["notes"])
    return [_note(entry, at) for entry, at in zip(entries, entries.spans, strict=True)]


def _check_format(tree: Map) -> None:
    version = _whole_number(tree.get("format", "1"))
    if not version:
        raise _damaged('"format" should be a whole number from 1', tree.spans["format"])
    if version > FORMAT:
        message = f"these notes are in format {version}, and this pnpgen reads formats up to {FORMAT}"
        raise Problem("format", message, "upgrade pnpgen to use them", tree.spans["format"])


def _whole_number(value: object) -> int | None:
    return int(value) if isinstance(value, str) and value.isdecimal() and len(value) < 10 else None


def _note(entry: object, at: Span) -> Note:
    if not isinstance(entry, Map) or not _text(entry, "text"):
        raise _damaged('this note has no "text"', at)
    if "card" not in entry and (typo := closest("card", entry)):
        raise _damaged(f'this note has "{typo}", where "card" may be meant', entry.spans[typo])
    card = _text(entry, "card")
    similar = entry.get("similar") or []
    if not (isinstance(similar, list) and all(isinstance(one, str) for one in similar)):
        raise _damaged('"similar" should be a list of ids', entry.spans["similar"])
    played = _version(entry, "played", card)
    return Note(
        text=_text(entry, "text"),
        date=_text(entry, "date"),
        card=card,
        lang=_text(entry, "lang"),
        played=played,
        latest=_version(entry, "latest", card) or played,
        reprinted=_text(entry, "reprinted"),
        removed=_text(entry, "removed"),
        similar=similar,
    )


def _text(entry: Map, key: str) -> str:
    value = entry.get(key, "")
    if not isinstance(value, str):
        raise _damaged(f'"{key}" should be a text, in quotes if it starts with [ or {{', entry.spans[key])
    return value.strip()


def _version(note: Map, key: str, card: str) -> Printed | None:
    if not (card and (entry := note.get(key))):
        return None
    faulty = _damaged(f'"{key}" is not a card as pnpgen wrote it, and may be deleted', note.spans[key])
    if not isinstance(entry, Map):
        raise faulty
    fields, count = entry.get("fields") or {}, _whole_number(entry.get("count"))
    if (
        count is None
        or not isinstance(fields, dict)
        or not all(isinstance(one, str) for one in fields.values())
    ):
        raise faulty
    front, _, back = _text(entry, "look").partition("/")
    card_id, title = _text(entry, "id") or _text(entry, "made_id"), _text(entry, "title")
    component = card.partition("/")[0]
    return Printed(component, card_id, "id" in entry, count, title, title or card_id, fields, front, back)
