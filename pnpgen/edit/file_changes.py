"""Changing several files, whole or not at all."""

import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Span, display_path
from pnpgen.core.files import temporary_beside

_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class FileChange(NamedTuple):
    """A file's content before and after a change. None means that there is no such file."""

    path: Path
    before: bytes | None
    after: bytes | None

    def reversed(self) -> "FileChange":
        return FileChange(self.path, self.after, self.before)


def file_changed(path: Path) -> Problem:
    return Problem("file-changed", "the file has been changed elsewhere since", at=Span(display_path(path)))


def apply_changes(changes: Sequence[FileChange]) -> None:
    """Make the changes in order, provided that each file still holds what it did before.

    Raises `Problem`, having put back any file that it had changed. Each new content is first written beside
    its file, and then takes its place.
    """
    temporaries = [temporary_beside(change.path) for change in changes]
    done: list[FileChange] = []
    try:
        for change, temporary in zip(changes, temporaries, strict=True):
            with _failures_named(change.path):
                _prepare(change, temporary)
        for change, temporary in zip(changes, temporaries, strict=True):
            with _failures_named(change.path):
                _commit(change, temporary)
            done.append(change)
    except BaseException:
        for change in reversed(done):
            with suppress(Problem):
                apply_changes([change.reversed()])
        raise
    finally:
        for change, temporary in zip(changes, temporaries, strict=True):
            with suppress(OSError):
                temporary.unlink(missing_ok=True)
                if None in (change.before, change.after):
                    change.path.parent.rmdir()  # only if the file was all that it held


def _prepare(change: FileChange, temporary: Path) -> None:
    path = change.path
    _refuse_stale(change)
    if change.before is not None:
        _refuse_locked(path)
    if change.after is None:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with temporary.open("xb") as file:
        if change.before is not None:
            _copy_permissions(path, temporary)
        file.write(change.after)
        file.flush()
        os.fsync(file.fileno())


def _commit(change: FileChange, temporary: Path) -> None:
    _refuse_stale(change)
    if change.after is None:
        change.path.unlink()
    else:
        temporary.replace(change.path)


def _refuse_stale(change: FileChange) -> None:
    now = change.path.read_bytes() if os.path.lexists(change.path) else None
    if now != change.before:
        raise file_changed(change.path)


def _refuse_locked(path: Path) -> None:
    for lock in (f".~lock.{path.name}#", f"~${path.name}"):
        if os.path.lexists(path.with_name(lock)):
            hint = f'close it there, and save again; if it is not open, delete the hidden file "{lock}"'
            raise Problem("file-locked", "the file is open in a spreadsheet", hint, Span(display_path(path)))
    if not (os.access(path, os.W_OK) and path.stat().st_mode & _WRITABLE):
        raise PermissionError


def _copy_permissions(path: Path, temporary: Path) -> None:
    shutil.copymode(path, temporary)
    if hasattr(os, "chown"):
        status = path.stat()
        with suppress(OSError):
            os.chown(temporary, status.st_uid, status.st_gid)


@contextmanager
def _failures_named(path: Path) -> Iterator[None]:
    at = Span(display_path(path))
    try:
        yield
    except FileNotFoundError:
        raise file_changed(path) from None
    except PermissionError:
        hint = "if it is open in another program, close it there, and save again"
        raise Problem("file-locked", "the file is locked or read-only", hint, at) from None
    except OSError as error:
        raise Problem("write", f"the file cannot be written: {error.strerror}", at=at) from None
