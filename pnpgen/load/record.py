"""The print record's file: JSON with one card on each line, sorted, to suit version control."""

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Span, display_path
from pnpgen.load.names import as_file_name
from pnpgen.model.game import Game
from pnpgen.model.record import FORMAT, Printed, Record
from pnpgen.resources import game_folder, read_bytes

RECORD_FILE = "printed.json"

_KINDS = {
    "component": str,
    "id": str,
    "id_written": bool,
    "count": int,
    "title": str,
    "label": str,
    "fields": dict,
    "front": str,
    "back": str,
    "old_stamp": str,
}
_DEFAULTS = {"id_written": True, "title": "", "back": "", "old_stamp": ""}
_FINGERPRINT = re.compile("[0-9a-f]*")
_STAMP = re.compile("([0-9A-Z]{4})?")
_TERMS = TypeAdapter(dict[str, dict[str, list[str]]], config={"defer_build": True})
_MEND = "restore it from version control, or delete it and record the cards again with pnpgen printed"


def record_path(game: Game) -> Path:
    """Beside the game file. A lone card file's record is named after it, and after its sheet."""
    if game.edition:
        return game_folder(game.file) / f"{game.edition}.{RECORD_FILE}"
    if not game.lone or game.file.is_dir():
        return game_folder(game.file) / RECORD_FILE
    first, *other_tabs = game.spec.components.values()
    sheets = [] if other_tabs else [as_file_name(sheet) for sheet in first.sheet]
    return game.file.with_name(".".join([game.name, *sheets, RECORD_FILE]))


def keeps_earlier_reading(game: Game) -> bool:
    """Tell whether a lone file was recorded as printed by a release that went by headings alone.

    It is then read as it was, so that it needs no reprint.
    """
    with suppress(Problem):
        record = read_record(game)
        return bool(record.tables) and not record.by_shape
    return False


def read_record(game: Game) -> Record:
    """Return the record, empty if there is none.

    A faulty one raises a `Problem`, so it is never overwritten.
    """
    path = record_path(game)
    if not os.path.lexists(path):
        return Record()
    data = read_bytes(game.resources.confine(path, path.name), limits.ASSET_FILE_BYTES)
    try:
        record = _record(json.loads(data), Span(display_path(path)))
    except (ValueError, RecursionError) as error:
        line, reason = getattr(error, "lineno", None), "it is not whole JSON"
        if re.search(b"^<{7} ", data, re.MULTILINE):
            reason = "it holds a merge conflict"
        raise _damaged(reason, Span(display_path(path), line)) from None
    if game.languages and "" in record.tables:  # it was printed before the game named its languages
        record.tables.setdefault(game.languages[0], record.tables.pop(""))
        if "" in record.rulebooks:
            record.rulebooks.setdefault(game.languages[0], record.rulebooks.pop(""))
        if "" in record.terms:
            record.terms.setdefault(game.languages[0], record.terms.pop(""))
    return record


def _record(content: Any, at: Span) -> Record:
    version = content.get("format") if isinstance(content, dict) else None
    if type(version) is not int or version < 1:
        raise _damaged("it names no format", at)
    if version > FORMAT:
        message = f"this print record is in format {version}, and this pnpgen reads formats up to {FORMAT}"
        raise Problem("format", message, "upgrade pnpgen to use it", at)
    tables = content.get("printed")
    if not isinstance(tables, dict) or not all(isinstance(cards, list) for cards in tables.values()):
        raise _damaged("it has no list of cards", at)
    read = {
        lang: [_card(entry, number, at) for number, entry in enumerate(cards, 1)]
        for lang, cards in tables.items()
    }
    if version > 1:
        rulebooks = content.get("rulebooks", {})
        if not (isinstance(rulebooks, dict) and all(isinstance(one, str) for one in rulebooks.values())):
            raise _damaged('it has no proper "rulebooks"', at)
        return Record(read, rulebooks, by_shape=content.get("by_shape") is True, terms=_terms(content, at))
    stamped = {lang: [replace(card, old_stamp=card.stamp) for card in cards] for lang, cards in read.items()}
    return Record(stamped, outdated=True)


def _terms(content: dict[str, Any], at: Span) -> dict[str, dict[str, list[str]]]:
    try:
        return _TERMS.validate_python(content.get("terms", {}), strict=True)
    except ValidationError:
        raise _damaged('it has no proper "terms"', at) from None


def _card(entry: Any, number: int, at: Span) -> Printed:
    if not isinstance(entry, dict):
        raise _damaged(f"its entry {number} is not a card", at)
    values = {**_DEFAULTS, "label": entry.get("title", ""), **entry}
    faulty = [key for key, kind in _KINDS.items() if type(values.get(key)) is not kind] or [
        *["count"] * (not 0 < values["count"] <= limits.COPIES_OF_A_CARD),
        *["fields"] * (not all(isinstance(text, str) for text in values["fields"].values())),
        *["old_stamp"] * (not _STAMP.fullmatch(values["old_stamp"])),
        *(side for side in ("front", "back") if not _FINGERPRINT.fullmatch(values[side])),
    ]
    if faulty:
        raise _damaged(f'its card {number} has no proper "{faulty[0]}"', at)
    return Printed(**{key: values[key] for key in _KINDS})


def _damaged(reason: str, at: Span) -> Problem:
    return Problem("record", f"the print record cannot be read: {reason}", _MEND, at)


def record_file(record: Record) -> bytes:
    """Return the content of the file, which the order of cards and of their fields has no effect on."""
    tables = (
        f"{json.dumps(lang)}: [\n" + ",\n".join(sorted(map(_line, record.tables[lang]))) + "\n]"
        for lang in sorted(record.tables)
    )
    body = ",\n".join(tables)
    rulebooks = f', "rulebooks": {json.dumps(record.rulebooks, sort_keys=True)}' if record.rulebooks else ""
    terms = (
        f', "terms": {json.dumps(record.terms, sort_keys=True, ensure_ascii=False)}' if record.terms else ""
    )
    by_shape = ', "by_shape": true' if record.by_shape else ""
    text = f'{{"format": {FORMAT}{by_shape}, "printed": {{\n{body}\n}}{rulebooks}{terms}}}\n'
    return text.encode(errors="backslashreplace")


def _line(card: Printed) -> str:
    entry = {key: getattr(card, key) for key in _KINDS} | {"fields": dict(sorted(card.fields.items()))}
    defaults = {**_DEFAULTS, "label": card.title}
    written = {key: value for key, value in entry.items() if key not in defaults or defaults[key] != value}
    return json.dumps(written, ensure_ascii=False)
