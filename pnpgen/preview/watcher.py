"""Watching a game's folders. Editors save by renaming, so it is folders that are watched and not files."""

import os
import re
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

import watchfiles

from pnpgen.reprinting import GAME_SUFFIXES
from pnpgen.resources import GAME_FILE, Resources, game_folder

MAX_FOLDERS = 300
"""The most folders that are watched just in case. Those in which a file was looked for are all watched."""

_IGNORED = re.compile(r"[.#~].*|out|node_modules|__pycache__")


def folders_of(file: Path) -> set[Path]:
    """Return the folders in which a game's files are likely to be, whether or not they exist yet.

    A lone card file may lie anywhere, so beside it only `layouts`, `fonts` and `icons` are entered.
    """
    resources = Resources(game_folder(file))
    waiting = [root / name for name in ("layouts", "fonts", "icons") for root in resources.roots]
    folders = {*resources.roots, *waiting}
    if file.name == GAME_FILE:
        waiting.append(resources.folder)
    for folder in waiting:
        inside = [path for path in _subfolders(folder) if path not in folders][: MAX_FOLDERS - len(folders)]
        folders.update(inside)
        waiting += inside
    return folders


def _subfolders(folder: Path) -> list[Path]:
    try:
        with os.scandir(folder) as entries:
            found = [Path(entry.path) for entry in entries if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return sorted(path for path in found if matters(path))


def matters(path: Path) -> bool:
    """Tell whether a game could use this file or folder, unlike an editor's lock, swap or backup file."""
    return not _IGNORED.fullmatch(path.name) and (path.suffix.lower() in GAME_SUFFIXES or path.is_dir())


class Watcher:
    """Calls `saved` with the paths that changed, or with None when something may have gone unseen."""

    def __init__(self, saved: Callable[[set[Path] | None], None]) -> None:
        self._saved = saved
        self._folders: frozenset[Path] = frozenset()
        self._files: frozenset[Path] = frozenset()
        self._polling: bool | None = None
        self._stop = threading.Event()

    def watch(self, folders: Iterable[Path], files: Iterable[Path]) -> None:
        """Watch these folders and files from now on.

        A change to one of the `files` is reported whatever its name. So is a change inside one that is a
        folder.
        """
        self._files = frozenset(files)
        self._folders = frozenset([*folders, *(file.parent for file in self._files)])

    def run(self) -> None:
        while not self._stop.is_set():
            try:
                self._follow(self._existing())
            except FileNotFoundError:
                self._stop.wait(0.05)
            except (OSError, RuntimeError):  # the system has no watches left, or none for this drive
                self._stop.wait(1.0 if self._polling else 0.0)
                self._polling = True

    def stop(self) -> None:
        self._stop.set()

    def _counts(self, path: Path) -> bool:
        in_named_folder = path.parent in self._files and not _IGNORED.fullmatch(path.name)
        return path in self._files or in_named_folder or matters(path)

    def _existing(self) -> set[Path]:
        return set(filter(os.path.isdir, self._folders))

    def _follow(self, folders: set[Path]) -> None:
        """Report saves until other folders have to be watched."""
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=150,
            step=8,
            stop_event=self._stop,
            rust_timeout=250,
            yield_on_timeout=True,
            recursive=False,
            force_polling=self._polling,
            poll_delay_ms=100,
            ignore_permission_denied=True,
        )
        for number, batch in enumerate(batches):
            paths = {Path(path) for _, path in batch}
            if not number:
                self._saved(None)
            elif changed := {path for path in paths if self._counts(path)}:
                self._saved(changed)
            gone = any(
                change == watchfiles.Change.deleted and Path(path) in folders for change, path in batch
            )
            if gone or self._existing() != folders:
                return
