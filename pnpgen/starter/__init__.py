"""Starting a game: from a template, from another game, or from a spreadsheet or its address."""

import re
from collections.abc import Callable
from pathlib import Path

from pnpgen.core.diagnostics import Report, UsageError
from pnpgen.load import as_file_name, load_game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.resources import GAME_FILE, find_game
from pnpgen.starter.from_card_file import from_address, from_card_file
from pnpgen.starter.new_files import FilesAndGuide, from_game, from_template
from pnpgen.starter.new_folder import NewGame, folder_for, require_free, write_game

__all__ = ["NewGame", "from_path", "start_game"]

_ADDRESS = re.compile(r"\s*([a-zA-Z][a-zA-Z0-9+.-]+://|docs\.google\.com/)")


def start_game(
    name: str, source: str | None, options: LoneOptions, report: Report, announce: Callable[[str], None]
) -> NewGame | None:
    """Make ./cards/NAME, whole or not at all. Returns None if the `source` cannot be read.

    `announce` is told each address that is fetched, if the source is one.
    """
    folder, title = _free_folder(name), _title(name)
    made: FilesAndGuide | None
    if source is None:
        for flag, _ in options.flags[:1]:
            raise UsageError("usage", f"{flag} is for --from with a card file")
        made = from_template(title)
    elif _ADDRESS.match(source):
        made = from_address(source, title, options, report, announce)
    else:
        made = from_path(find_game(source), title, options, report)
    return write_game(folder, made) if made else None


def from_path(file: Path, title: str, options: LoneOptions, report: Report) -> FilesAndGuide | None:
    """Give the files of a copy of a game, or of a game made from a card file or a folder of pictures."""
    if file.name != GAME_FILE:
        return from_card_file(file, title, options, report)
    game = load_game(file, report, options)
    return from_game(game, report) if game and report.ok else None


def _free_folder(name: str) -> Path:
    usable = as_file_name(re.split(r"[/\\]", name.rstrip("/\\"))[-1]).lstrip("-") or "game"
    if usable != name:
        hint = f"give just a name, and the game is made in ./cards: pnpgen new {usable}"
        raise UsageError("usage", f'"{name}" cannot be the name of a game\'s folder', hint)
    folder = folder_for(name)
    require_free(folder)
    return folder


def _title(name: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in re.split("[-_ ]+", name)).strip() or name
