"""Starting a game: from the template, from another game, or from a spreadsheet or its address."""

import os
import posixpath
import re
import shutil
from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report, UsageError, display_path
from pnpgen.core.files import temporary_beside, write_failure
from pnpgen.load import as_file_name, load_game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.resources import GAME_FILE, find_game
from pnpgen.starter.from_card_file import from_address, from_card_file
from pnpgen.starter.new_files import Files, FilesAndGuide, from_game, from_template
from pnpgen.starter.schema import KINDS, schema_file

__all__ = ["NewGame", "start_game"]

_ADDRESS = re.compile(r"\s*([a-zA-Z][a-zA-Z0-9+.-]+://|docs\.google\.com/)")
_SCHEMAS = "schema"
_SCHEMA_COMMENT = re.compile(rb"# yaml-language-server: \$schema=.*\n")


@dataclass(frozen=True)
class NewGame:
    folder: Path
    files: list[str]
    guide: dict[str, str]
    """What the files to look at first are for."""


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
    elif (file := find_game(source)).name != GAME_FILE:
        made = from_card_file(file, title, options, report)
    else:
        game = load_game(file, report, options)
        made = from_game(game, report) if game and report.ok else None
    if made is None:
        return None
    files, guide = _with_schemas(made[0]), made[1]
    _make(folder, files)
    return NewGame(folder, sorted(files), guide)


def _free_folder(name: str) -> Path:
    usable = as_file_name(re.split(r"[/\\]", name.rstrip("/\\"))[-1]).lstrip("-") or "game"
    if usable != name:
        hint = f"give just a name, and the game is made in ./cards: pnpgen new {usable}"
        raise UsageError("usage", f'"{name}" cannot be the name of a game\'s folder', hint)
    folder = Path.cwd() / "cards" / name
    if os.path.lexists(folder) and (folder.is_symlink() or not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(
            "exists", f"{display_path(folder)} is there already, and is left as it is", "choose another name"
        )
    return folder


def _title(name: str) -> str:
    return " ".join(word[:1].upper() + word[1:] for word in re.split("[-_ ]+", name)).strip() or name


def _with_schemas(files: Files) -> Files:
    """Add the schemas, and give each game or layout file a first line that points editors there."""
    result = {f"{_SCHEMAS}/{kind}.json": schema_file(kind) for kind in KINDS}
    for name, content in files.items():
        is_layout = name.startswith("layouts/") and name.endswith((".yaml", ".yml"))
        if (is_layout or name == GAME_FILE) and b"\0" not in content:  # UTF-16 would not take the line
            kind = "layout" if is_layout else "game"
            path = posixpath.relpath(f"{_SCHEMAS}/{kind}.json", posixpath.dirname(name) or ".")
            rest = _SCHEMA_COMMENT.sub(b"", content.removeprefix(BOM_UTF8))
            content = f"# yaml-language-server: $schema={path}\n".encode() + rest
        result.setdefault(name, content)
    return result


def _make(folder: Path, files: Files) -> None:
    """Write into a temporary folder, and then rename it."""
    made_parent = not folder.parent.exists()
    temporary = temporary_beside(folder)
    try:
        for name, content in files.items():
            (temporary / name).parent.mkdir(parents=True, exist_ok=True)
            (temporary / name).write_bytes(content)
        if folder.exists():
            folder.rmdir()  # which fails unless it is empty
        temporary.rename(folder)
    except OSError as error:
        raise Problem("write", write_failure(folder, error).message) from error
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
        if made_parent:
            with suppress(OSError):
                folder.parent.rmdir()
