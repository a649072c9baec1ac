"""Checking bitmaps on every core. Cards ask one at a time, so the other files of a folder are read ahead."""

import os
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.core.workers import cores
from pnpgen.graphics.bitmaps.reading import read_bitmap
from pnpgen.graphics.frames import Bitmap
from pnpgen.resources import file_version, natural_order, read_bytes

_FIRST = 4  # bitmaps from one folder, after which more are expected
_MAX_BYTES, _MAX_PIXELS = 32 * limits.MEGABYTE, 16_000_000  # a larger file is read only when it is asked for
_MAX_THREADS = 16


class BitmapReader:
    def __init__(self, suffixes: tuple[str, ...]) -> None:
        self._suffixes = suffixes
        self._threads = min(cores(), _MAX_THREADS)
        self._pool = ThreadPoolExecutor(self._threads)  # its threads start when needed, and end with it
        self._asked: Counter[Path] = Counter()
        self._unread: dict[Path, Iterator[Path]] = {}
        self._seen: set[Path] = set()
        self._ahead: dict[Path, Future[tuple[object, Bitmap] | None]] = {}
        self._running: list[Future[tuple[object, Bitmap] | None]] = []

    def read(self, path: Path) -> Bitmap:
        """Read a bitmap.

        `path` must have no links in it, so that the files beside it are confined as it is.
        """
        self._seen.add(path)
        self._asked[path.parent] += 1
        if self._threads > 1 and self._asked[path.parent] >= _FIRST:
            self._read_ahead(path.parent)
        future = self._ahead.pop(path, None)
        if future and (found := future.result()) and found[0] == file_version(path):
            return found[1]
        return read_bitmap(read_bytes(path, limits.ASSET_FILE_BYTES), display_path(path), path)

    def _read_ahead(self, folder: Path) -> None:
        """Start reading the folder's next files.

        Only a few are queued at a time, so little is wasted if no card asks for the rest.
        """
        if folder not in self._unread:
            self._unread[folder] = iter(self._files_in(folder))
        self._running = [future for future in self._running if not future.done()]
        while len(self._running) < 2 * self._threads and (path := next(self._unread[folder], None)):
            if path not in self._seen:
                self._ahead[path] = self._pool.submit(_try_reading, path)
                self._running.append(self._ahead[path])

    def _files_in(self, folder: Path) -> list[Path]:
        with suppress(OSError), os.scandir(folder) as entries:
            names = [entry.name for entry in entries if entry.is_file(follow_symlinks=False)]
            return [
                folder / name
                for name in sorted(names, key=natural_order)
                if name.lower().endswith(self._suffixes)
            ]
        return []


def _try_reading(path: Path) -> tuple[object, Bitmap] | None:
    """Read a bitmap ahead of need.

    Returns None for any fault, which is reported if a card asks for the file.
    """
    with suppress(Problem, MemoryError):
        return file_version(path), read_bitmap(read_bytes(path, _MAX_BYTES), "", path, _MAX_PIXELS)
    return None
