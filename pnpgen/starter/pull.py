"""Replacing card files with their sources, once each download has been read as cards."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report, Span, UsageError, display_path
from pnpgen.core.files import write_together
from pnpgen.core.values import as_typed, is_blank
from pnpgen.load import load_components
from pnpgen.load.cards import ZIP_START, read_card_bytes
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.ignored import IgnoredWarnings
from pnpgen.resources import GAME_FILE, find_game, read_bytes
from pnpgen.starter.download import FORMATS, download, export_address

PULL_RECORD = "pulled.json"
_FORMAT = 1
_FORCE = "to replace it all the same, add --force"


@dataclass
class DownloadChanges:
    """What a download changed in one component, by card id."""

    component: str
    file: str
    added: list[str]
    removed: list[str]
    changed: dict[str, list[str]]
    """The keys that differ, for each card."""


def pull(
    target: str, report: Report, announce: Callable[[str], None], force: bool = False
) -> list[DownloadChanges]:
    """Download every source of a game. One that fails leaves its file as it was, and the others go on."""
    file, found = find_game(target), Report()
    game = load_components(file, found) if file.name == GAME_FILE else None
    files = _files_to_pull(game, report) if game else {}
    if game is None or not files:
        if not (found.ok and report.ok):
            report.extend(found.errors if report.ok else ())
            return []
        hint = f"write source: and the sheet's address beside a component's cards: in {GAME_FILE}"
        raise UsageError("no-source", f"{display_path(file)} names no source to pull", hint)
    record_path = game.resources.folder / PULL_RECORD
    digests = _read_record(game.resources.confine(record_path, PULL_RECORD))
    pulled = []
    for path, names in files.items():
        spec = game.spec.components[names[0]]
        name = path.relative_to(game.resources.folder).as_posix()
        try:
            data = download(_address(spec.source, path), announce)
            new = _read_download(file, path, data, names, report)
            changes = [_compare(game.components[part.id], part, display_path(path)) for part in new]
            old = read_card_bytes(path) if path.exists() else None
            if old is not None and not force:
                edited = digest(old) not in (digests.get(name), digest(data))
                _check_replaceable(game, new, changes, edited)
            record = record_file(digests | {name: digest(data)})
            write_together({record_path: record} if old == data else {path: data, record_path: record})
            digests[name] = digest(data)
            pulled += changes
        except Problem as problem:
            if problem.code != "write" and path.exists():
                problem.message += f"; {display_path(path)} is left as it was"
            report.problem(problem, spec.at("source"), component=names[0])
    return pulled


def _files_to_pull(game: Game, report: Report) -> dict[Path, list[str]]:
    """Map each card file that has a source to the components that read it. The first names the source."""
    folder, specs = game.resources.folder, game.spec.components
    files: dict[Path, list[str]] = {}
    for name, spec in specs.items():
        if not spec.source:
            continue
        try:
            if len(spec.files) != 1 or Path(spec.files[0]).suffix[1:].lower() not in FORMATS:
                hint = f"write cards: {name}.csv beside it; it may also be .tsv, .xlsx or .ods"
                raise Problem("source", "a source needs one spreadsheet file to be saved in", hint)
            path = game.resources.confine(folder / spec.files[0].replace("\\", "/"), spec.files[0])
            if not path.is_relative_to(folder):
                raise Problem(
                    "path", f'"{spec.files[0]}" is not in the game\'s own folder', "name a file there"
                )
            if path.suffix[1:].lower() not in FORMATS:
                message = f'"{spec.files[0]}" is a link to {display_path(path)}, which is not a spreadsheet'
                raise Problem("path", message, "remove that link")
            if path in files and _address(specs[files[path][0]].source, path) != _address(spec.source, path):
                raise Problem(
                    "source", f"{spec.files[0]} has two sources", "give each source a file of its own"
                )
            readers = (other for other in specs if spec.files[0] in specs[other].files)
            files[path] = list(dict.fromkeys([*files.get(path, [name]), *readers]))
        except Problem as problem:
            report.problem(problem, spec.at("source"), component=name)
    return files


def _address(source: str | None, path: Path) -> str:
    return export_address(str(source), path.suffix[1:].lower())


def _read_download(file: Path, path: Path, data: bytes, names: list[str], report: Report) -> list[Component]:
    """Read the components as they would be with the download in place. Raises `Problem`."""
    found = Report()
    game = load_components(file, found, contents={path: data})
    about = [one for one in found if one.file == display_path(path) or one.component in names]
    parts = [game.components[name] for name in names] if game else []
    errors = [one for one in about if one.severity == "error"]
    if errors or not parts or not all(part.complete for part in parts):
        report.extend(errors or found.errors)
        raise Problem("download", "the download cannot be read as cards", "mend the sheet, and pull again")
    assert game is not None
    ignored = IgnoredWarnings(game)
    report.extend(one for one in about if one.severity == "warning" and not ignored(one))
    return parts


def _check_replaceable(
    game: Game, new: list[Component], changes: list[DownloadChanges], edited: bool
) -> None:
    old = [game.components[part.id] for part in new]
    differs = any(change.added or change.removed or change.changed for change in changes)
    if edited and (differs or not all(part.complete for part in old)):
        message = "the card file has edits that did not come from its source"
        raise Problem("local-edits", message, f"make those edits in the sheet; or, {_FORCE}")
    for before, after in zip(old, new, strict=True):
        if before.field_spans and before.field_spans.keys().isdisjoint(after.field_spans):
            message = f"the download has none of the columns that {before.id} has now"
            raise Problem("download", message, f"check that the address is of the right tab; {_FORCE}")


def _compare(old: Component, new: Component, file: str) -> DownloadChanges:
    before, after = ({card.id: _content(card) for card in part.cards} for part in (old, new))
    changed = {}
    for card_id, now in after.items():
        was = before.get(card_id, now)
        if keys := [key for key in now | was if was.get(key) != now.get(key)]:
            changed[card_id] = keys
    added = [card_id for card_id in after if card_id not in before]
    removed = [card_id for card_id in before if card_id not in after]
    return DownloadChanges(new.id, file, added, removed, changed)


def _content(card: Card) -> dict[str, object]:
    settings = {"count": card.count, "front_layout": card.front_layout, "back_layout": card.back_layout}
    values = card.fields | settings | {"ignore_warnings": sorted(card.ignore)}
    return {key: as_typed(value) for key, value in values.items() if not is_blank(value)}


def digest(data: bytes) -> str:
    """Hash a card file. Line ends do not count in a text file, since git may change them."""
    return hashlib.sha256(data if data.startswith(ZIP_START) else data.replace(b"\r\n", b"\n")).hexdigest()


def record_file(digests: dict[str, str]) -> bytes:
    """Write out what each card file held when it was last pulled, by which local edits are noticed."""
    return f"{json.dumps({'format': _FORMAT, 'files': digests}, indent=2, sort_keys=True)}\n".encode()


def _read_record(path: Path) -> dict[str, str]:
    if not path.exists():
        return {}
    try:
        record = json.loads(read_bytes(path))
        if record["format"] == _FORMAT:
            return {str(name): str(value) for name, value in record["files"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    hint = "delete it, and pull again; if a newer pnpgen wrote it, upgrade"
    raise Problem("format", "this record of what was pulled cannot be read", hint, Span(display_path(path)))
