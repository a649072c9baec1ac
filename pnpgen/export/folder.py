"""An export's folder, replaced as a whole. A manifest records which of its files are pnpgen's own."""

import hashlib
import itertools
import json
import os
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, display_path, plural
from pnpgen.core.files import MANIFEST, Content, write_content, write_failure

_FORMAT = 1
_STAGING = ".pnpgen-export-{}.part"
_ABANDONED_AFTER = 24 * 3600  # seconds after which a staging folder must be from a killed run


class StagedFile(NamedTuple):
    """A finished file that waits to be moved into place."""

    path: Path
    digest: str


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class ExportFolder:
    """Collects files in a staging folder, and changes the real folder only in `commit`."""

    def __init__(self, path: Path, report: Report) -> None:
        self.path = path
        self._report = report
        self._staging = path.with_name(_STAGING.format(uuid.uuid4().hex[:12]))
        self._numbers = itertools.count()
        self._files: dict[str, StagedFile] = {}
        self._moves: list[tuple[Path, Path]] = []
        self._manifest = self._read_manifest()

    def __enter__(self) -> Self:
        try:
            self._staging.mkdir(parents=True)
            self._remove_abandoned()
        except BaseException as error:  # such as Ctrl-C, after which Python would not call `__exit__`
            self.__exit__(type(error), error, None)
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)
        if isinstance(error, OSError):
            raise write_failure(self.path, error) from error

    def _remove_abandoned(self) -> None:
        for other in self.path.parent.glob(_STAGING.format("[0-9a-f]" * 12)):
            with suppress(OSError):
                if time.time() - other.lstat().st_mtime > _ABANDONED_AFTER:
                    shutil.rmtree(other)

    def temporary_path(self) -> Path:
        """Return a new path in the staging folder. `add` gives the file written there its final name."""
        return self._staging / str(next(self._numbers))

    def add(self, name: str, file: StagedFile) -> None:
        self._files[name] = file

    def write(self, name: str, content: Content) -> None:
        self.add(name, self._stage(content))

    def _stage(self, content: Content) -> StagedFile:
        path = self.temporary_path()
        with path.open("wb") as file:
            write_content(file, content)
        return StagedFile(path, digest_of(path))

    def commit(self) -> list[Path]:
        """Replace the last export's files with the new ones. On any failure, roll back."""
        listed = {name: file.digest for name, file in sorted(self._files.items())}
        manifest = self._stage(json.dumps({"format": _FORMAT, "files": listed}, indent=1).encode())
        try:
            self._remove_stale()
            self._place_files()
            if os.path.lexists(self.path / MANIFEST):
                self._move(self.path / MANIFEST, self.temporary_path())
            if self._files:
                self._move(manifest.path, self.path / MANIFEST)
        except BaseException:
            for source, target in reversed(self._moves):
                with suppress(OSError):
                    if not os.path.lexists(source):
                        target.replace(source)
            raise
        finally:
            self._prune()
        return [self.path / name for name in self._files]

    def _remove_stale(self) -> None:
        for name in sorted(self._manifest.keys() - self._files.keys()):
            path = self._path_of(name)
            if path is None or not path.is_file():
                continue
            if digest_of(path) == self._manifest[name]:
                self._move(path, self.temporary_path())
            else:
                message = f"{display_path(path)} is no longer exported, but was kept since it has been edited"
                self._report.warning("edited-file", message, hint="delete it if you do not need it")

    def check_targets(self) -> list[str]:
        """Raise if what is not pnpgen's stands where a file must go. Returns the files still to place."""
        blocked, due = [], []
        # Where the file system ignores case, a name may lead to the last export's file in another case.
        own = {(name.casefold(), digest) for name, digest in self._manifest.items()}
        for name, file in self._files.items():
            path = self._path_of(name)
            if path and not path.exists():
                due.append(name)
                continue
            there = digest_of(path) if path and path.is_file() else ""
            if there == file.digest:
                continue
            if (name.casefold(), there) in own:
                due.append(name)
            else:
                blocked.append(self.path / name)
        if blocked:
            others = f" and {plural(len(blocked) - 1, 'other file')}" if blocked[1:] else ""
            reason = "what is there is edited, linked or not pnpgen's"
            raise Problem(
                "in-the-way",
                f"cannot write {display_path(blocked[0])}{others}: {reason}",
                "move or delete it, or write elsewhere with --out",
            )
        return due

    def _place_files(self) -> None:
        placed: dict[Path, Path] = {}
        for name in self.check_targets():
            path, file = self.path / name, self._files[name]
            if path.exists():
                self._move(path, self.temporary_path())
            source = file.path
            if source in placed:  # a face that two cards share was drawn once
                source = shutil.copyfile(placed[source], self.temporary_path())
            self._move(source, path)
            placed[file.path] = path

    def _move(self, source: Path, target: Path) -> None:
        self._moves.append((source, target))
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
        except OSError as error:
            raise write_failure(target if source.parent == self._staging else source, error) from error

    def _prune(self) -> None:
        """Remove the folders that the moves have left empty."""
        parents = {parent for move in self._moves for path in move for parent in path.parents}
        folders = [folder for folder in parents if folder.is_relative_to(self.path)]
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()

    def _path_of(self, name: str) -> Path | None:
        """Return the path of a name in the manifest, or None if it leaves the folder or follows a link."""
        path = self.path
        for part in name.split("/"):
            if not part.strip(". ") or not part.isprintable() or "\\" in part or ":" in part:
                return None
            path /= part
            try:
                if path.is_symlink() or not path.resolve().is_relative_to(self.path.resolve()):
                    return None
            except OSError:
                return None
        return path

    def _read_manifest(self) -> dict[str, str]:
        path = self.path / MANIFEST
        if not os.path.lexists(path):
            return {}
        if path.is_dir() and not path.is_symlink():
            raise Problem("in-the-way", f"{display_path(path)} is a folder", "move it, or use --out")
        manifest = None
        with suppress(OSError, ValueError, RecursionError):
            if not path.is_symlink() and path.is_file() and path.stat().st_size < limits.ASSET_FILE_BYTES:
                manifest = json.loads(path.read_bytes())
        match manifest:
            case {"format": int(version)} if version > _FORMAT:
                message = f"{display_path(self.path)} was written by a newer pnpgen (format {version})"
                raise Problem("format", message, "update pnpgen, delete that folder, or use --out")
            case {"format": int(), "files": dict(files)}:
                return {name: digest for name, digest in files.items() if digest and isinstance(digest, str)}
        message = f"{display_path(path)} is damaged, so the files of earlier exports are not removed"
        self._report.warning("manifest", message, hint="delete the folder to start afresh")
        return {}
