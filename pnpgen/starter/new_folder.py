"""A new game's folder: choosing it, and writing it whole or not at all."""

import os
import posixpath
import re
import shutil
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pnpgen.core.diagnostics import Problem, UsageError, display_path
from pnpgen.core.files import temporary_beside, write_failure
from pnpgen.load import as_file_name
from pnpgen.resources import GAME_FILE
from pnpgen.starter.new_files import Files, FilesAndGuide
from pnpgen.starter.schema import KINDS, schema_file

_SCHEMAS = "schema"
_SCHEMA_COMMENT = re.compile(rb"# yaml-language-server: \$schema=.*\n")


@dataclass(frozen=True)
class NewGame:
    folder: Path
    files: list[str]
    guide: dict[str, str]
    """What the files to look at first are for."""


def folder_for(name: str) -> Path:
    """Return the folder under ./cards for a game of any name. What no file's name may hold is replaced."""
    return Path.cwd() / "cards" / as_file_name(name.lstrip("-. "))


def is_taken(folder: Path) -> bool:
    return os.path.lexists(folder) and (folder.is_symlink() or not folder.is_dir() or any(folder.iterdir()))


def require_free(folder: Path) -> None:
    if is_taken(folder):
        message = f"{display_path(folder)} is there already, and is left as it is"
        raise UsageError("exists", message, "choose another name")


def write_game(folder: Path, made: FilesAndGuide) -> NewGame:
    """Write a game's files and the schemas, whole or not at all, and never over anything."""
    files = _with_schemas(made[0])
    _make(folder, files)
    return NewGame(folder, sorted(files), made[1])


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
