"""A game's files as they were at a commit, read from git's objects so that the work tree is left alone."""

import hashlib
import os
import re
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pnpgen.changes.git import INSTEAD, run_git
from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, UsageError, did_you_mean, display_path
from pnpgen.model.game import Game
from pnpgen.resources import Resources, read_bytes

_LINK = b"120000"
_LFS_POINTER = re.compile(rb"version \S*git-lfs\S*\noid sha256:([0-9a-f]{64})\n")
_BATCH = 64 * limits.MEGABYTE


@contextmanager
def game_at(game: Game, ref: str, suffixes: Collection[str]) -> Iterator[tuple[Path, Path]]:
    """Copy a game as it was at a commit, and yield its game file and the temporary folder of its project.

    Only files with one of `suffixes`, or like those in use, are read. `game` must have been composed.
    """
    folder = game.resources.folder
    project = next(root for root in reversed(game.resources.roots) if folder.is_relative_to(root))
    top = _repository(folder)
    commit = _commit(top, ref)
    versioned = project if project.is_relative_to(top) else top
    suffixes = {*suffixes, *(path.suffix.lower() for path in (game.file, *game.resources.used))}
    with tempfile.TemporaryDirectory(prefix="pnpgen-", ignore_cleanup_errors=True) as temporary:
        copy = Path(temporary).resolve() / (project.name or "project")
        _extract(versioned, commit, copy / versioned.relative_to(project), suffixes, game.resources)
        file = copy / folder.relative_to(project) / ("" if game.file.is_dir() else game.file.name)
        if not file.exists():
            hint = f"name a later commit; git log -- {display_path(game.file)} lists those that have it"
            raise UsageError("git", f'{display_path(game.file)} did not exist at "{ref}"', hint)
        for path in _unversioned(top, [path for path in game.resources.used if path.is_relative_to(project)]):
            _put(copy, path.relative_to(project), read_bytes(path, limits.ASSET_FILE_BYTES))
        yield file, copy


def _repository(folder: Path) -> Path:
    done = run_git(folder, "rev-parse", "--show-toplevel")
    if "not a git repository" in done.complaint:
        raise UsageError(
            "git", f"{display_path(folder)} is not in a git repository", f"commit it to one, {INSTEAD}"
        )
    top = Path(os.fsdecode(done.checked().rstrip(b"\r\n"))).resolve()
    if not folder.is_relative_to(top):
        raise Problem("git", f"the repository of {display_path(folder)} says that its files are elsewhere")
    return top


def _commit(top: Path, ref: str) -> str:
    if ref and not ref.startswith("-") and "\0" not in ref:  # git would take a dash for an option
        done = run_git(top, "rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}")
        if not done.failed and done.output.strip().isalnum():
            return done.output.decode().strip()
    names = run_git(top, "for-each-ref", "--format=%(refname:short)").output.decode(errors="replace").split()
    hint = did_you_mean(ref, [*names, "HEAD"]) if names else "commit the game first"
    raise UsageError("git", f'git knows no commit, branch or tag "{ref}"', hint)


def _batches(source: Path, commit: str, suffixes: Collection[str]) -> list[list[tuple[bytes, bytes, Path]]]:
    """List the mode, digest and path of each file to read, in groups that fit in memory."""
    batches: list[list[tuple[bytes, bytes, Path]]] = [[]]
    files = batch_bytes = all_bytes = 0
    for entry in filter(None, run_git(source, "ls-tree", "-r", "-l", "-z", commit).checked().split(b"\0")):
        about, _, name = entry.partition(b"\t")
        mode, kind, digest, size = about.split()
        path = Path(os.fsdecode(name))
        if kind != b"blob" or (mode != _LINK and path.suffix.lower() not in suffixes):
            continue
        if not size.isdigit():
            raise _lost(path)
        if int(size) > limits.ASSET_FILE_BYTES:
            continue
        files += 1
        all_bytes += int(size)
        if files > limits.FILES_AT_A_COMMIT or all_bytes > limits.BYTES_AT_A_COMMIT:
            most = f"{limits.FILES_AT_A_COMMIT:,} files or {limits.BYTES_AT_A_COMMIT // limits.MEGABYTE:,} MB"
            raise Problem("limit", f"at that commit, the game's project passes the limit of {most}")
        if batch_bytes + int(size) > _BATCH:
            batches.append([])
            batch_bytes = 0
        batch_bytes += int(size)
        batches[-1].append((mode, digest, path))
    return batches


def _lost(path: Path) -> Problem:
    hint = "pnpgen lets git fetch nothing; if this is a partial clone, fetch that commit's files first"
    return Problem("git", f"the repository has no copy of {path.as_posix()} at that commit", hint)


def _extract(
    source: Path, commit: str, target: Path, suffixes: Collection[str], resources: Resources
) -> None:
    """Write what the commit holds under `source` into `target`."""
    links = {}
    for batch in filter(None, _batches(source, commit, suffixes)):
        asked = b"".join(digest + b"\n" for _, digest, _ in batch)
        most = _BATCH + limits.ASSET_FILE_BYTES
        stream = run_git(source, "cat-file", "--batch", given=asked, most=most).checked()
        start = 0
        for mode, _, path in batch:
            body = stream.index(b"\n", start) + 1
            if not (size := stream[start:body].split()[-1]).isdigit():
                raise _lost(path)
            data = stream[body : body + int(size)]
            start = body + int(size) + 1
            if mode == _LINK:
                links[path] = os.fsdecode(data)
            else:
                _put(target, path, _without_lfs(data, source / path, resources))
    for path, leads_to in links.items():  # last, so that nothing is written through one
        _put(target, path, leads_to)


def _put(root: Path, name: Path, content: bytes | str) -> None:
    """Make a file or, from a string, a link, unless it is there already or lies outside `root`."""
    path = root / name
    if path.resolve().is_relative_to(root) and not os.path.lexists(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            with suppress(OSError, ValueError):  # Windows allows few users to make links
                path.symlink_to(content)


def _without_lfs(data: bytes, today: Path, resources: Resources) -> bytes:
    """Replace a Git LFS pointer with today's content of the file, if that is what it points to.

    If it is not, the file has changed anyway, and the pointer is kept.
    """
    if pointer := _LFS_POINTER.match(data):
        with suppress(Problem):
            content = read_bytes(resources.confine(today, today.name), limits.ASSET_FILE_BYTES)
            if hashlib.sha256(content).hexdigest() == pointer[1].decode():
                return content
    return data


def _unversioned(top: Path, paths: list[Path]) -> list[Path]:
    """List the files that have no history, being ignored by git or outside it.

    They are taken as they are now.
    """
    inside = b"".join(os.fsencode(path) + b"\0" for path in paths if path.is_relative_to(top))
    ignored = run_git(top, "check-ignore", "-z", "--stdin", given=inside).output.split(b"\0")
    outside = [path for path in paths if not path.is_relative_to(top)]
    return outside + [Path(os.fsdecode(name)) for name in ignored if name]
