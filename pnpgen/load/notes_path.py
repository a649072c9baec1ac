"""Where a game's playtest notes are kept, so that nothing takes that file for cards or copies it."""

import re
from contextlib import suppress
from pathlib import Path

from pnpgen.core.diagnostics import Problem, UsageError
from pnpgen.load.names import as_file_name
from pnpgen.model.game import Game
from pnpgen.resources import game_folder, read_bytes

NOTES_FILE = "playtests.yaml"

_NOTES_KEY = re.compile(rb"^(\xef\xbb\xbf)?notes:", re.MULTILINE)
_FORMAT_KEY = re.compile(rb"^(\xef\xbb\xbf)?format:", re.MULTILINE)


def notes_path(game: Game) -> Path:
    """Return the path beside the game file. A lone card file's is named after it, and after its sheet."""
    if not game.lone or game.file.is_dir():
        return game_folder(game.file) / NOTES_FILE
    first, *other_tabs = game.spec.components.values()
    sheets = [] if other_tabs else [as_file_name(sheet) for sheet in first.sheet]
    return game.file.with_name(".".join([game.name, *sheets, NOTES_FILE]))


def is_named_as_notes(path: Path) -> bool:
    return f".{path.name.lower()}".endswith(f".{NOTES_FILE}")


def refuse_notes(file: Path) -> None:
    """Raise `UsageError` if a lone file holds playtest notes. Cards in a file of that name still print."""
    data = b""
    if is_named_as_notes(file):
        with suppress(Problem):
            data = read_bytes(file)
    if _NOTES_KEY.search(data) or _FORMAT_KEY.search(data):
        hint = "name the game or the card file that they are about"
        raise UsageError("no-game", f"{file.name} holds playtest notes, and no cards", hint)
