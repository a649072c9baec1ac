"""Writing edits to their files, and taking them back."""

import itertools
import os
import shutil
import stat
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Span, display_path
from pnpgen.core.files import temporary_beside
from pnpgen.edit.card_editor import Edit

_STEPS_KEPT = 100


class SavedEdit(NamedTuple):
    edit: Edit
    action: str
    title: str
    number: int


class History:
    """Saves edits, and undoes and redoes them.

    Each method raises `Problem`, and leaves the file alone, if the file has changed or is locked.
    """

    def __init__(self) -> None:
        self.done: deque[SavedEdit] = deque(maxlen=_STEPS_KEPT)
        self.undone: list[SavedEdit] = []
        self._numbers = itertools.count(time.time_ns() // 1000)  # so that no two runs have one in common

    def save(self, edit: Edit, action: str, title: str) -> SavedEdit | None:
        """Write an edit, and return its step, or None if it changes nothing."""
        if edit.after == edit.before:
            return None
        _replace(edit.path, edit.before, edit.after)
        self.done.append(SavedEdit(edit, action, title, next(self._numbers)))
        self.undone.clear()
        return self.done[-1]

    def undo(self) -> SavedEdit:
        if not self.done:
            raise Problem("undo", "there is nothing to undo")
        edit = self.done[-1].edit
        _replace(edit.path, edit.after, edit.before)
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> SavedEdit:
        if not self.undone:
            raise Problem("undo", "there is nothing to redo")
        edit = self.undone[-1].edit
        _replace(edit.path, edit.before, edit.after)
        self.done.append(self.undone.pop())
        return self.done[-1]


def file_changed(path: Path) -> Problem:
    return Problem("file-changed", "the file has been changed elsewhere since", at=Span(display_path(path)))


def _replace(path: Path, old: bytes, new: bytes) -> None:
    """Replace a file's content with `new`, provided that it still holds `old`. Raises `Problem`.

    The new file is written beside the old one, and then takes its place.
    """
    at, temporary = Span(display_path(path)), temporary_beside(path)
    for lock in (f".~lock.{path.name}#", f"~${path.name}"):
        if os.path.lexists(path.with_name(lock)):
            hint = f'close it there, and save again; if it is not open, delete the hidden file "{lock}"'
            raise Problem("file-locked", "the file is open in a spreadsheet", hint, at)
    try:
        status = path.stat()
        if not (os.access(path, os.W_OK) and status.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)):
            raise PermissionError
        with temporary.open("xb") as file:
            shutil.copymode(path, temporary)
            file.write(new)
            file.flush()
            os.fsync(file.fileno())
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(temporary, status.st_uid, status.st_gid)
        if path.read_bytes() != old:
            raise file_changed(path)
        temporary.replace(path)
    except FileNotFoundError:
        raise file_changed(path) from None
    except PermissionError:
        hint = "if it is open in another program, close it there, and save again"
        raise Problem("file-locked", "the file is locked or read-only", hint, at) from None
    except OSError as error:
        raise Problem("write", f"the file cannot be written: {error.strerror}", at=at) from None
    finally:
        with suppress(OSError):
            temporary.unlink()
