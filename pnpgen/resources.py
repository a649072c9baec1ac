"""Finding games and the files they name, and keeping every path inside the game and its project."""

import os
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path

from pnpgen.core import limits
from pnpgen.core.diagnostics import (
    Problem,
    Report,
    Span,
    UsageError,
    did_you_mean,
    display_path,
    listed,
    plural,
)
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES

GAME_FILE = "game.yaml"
OUTSIDE_FILE = "outside-file"
_MOST_NAMED = 5
_MOST_SUBFOLDERS = 50  # that are searched for a picture
_SHARED_FOLDERS = ("cards", "layouts", "fonts", "icons")  # what the games of a project have in common

_PACKAGE = Path(__file__).resolve().parent
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
"""The folder that holds the bundled `cards`, `layouts` and `fonts`."""


def games_in(project: Path) -> list[Path]:
    """Return the game files under a project's `cards` folder."""
    return sorted(project.glob(f"cards/*/{GAME_FILE}"))


def find_game(name: str | os.PathLike[str]) -> Path:
    """Return the `game.yaml`, lone card file or folder of pictures that a GAME argument means."""
    path = Path(name)
    for candidate in (
        path / GAME_FILE,
        path,
        "cards" / path / GAME_FILE,
        BUNDLED / "cards" / path / GAME_FILE,
    ):
        if os.path.isfile(candidate):  # noqa: PTH113 - Path.is_file raises on a name that is too long
            return Path(os.path.abspath(candidate))  # noqa: PTH100 - a symlink keeps its own name
    if os.path.isdir(path):  # noqa: PTH112
        if any(file.suffix.lower() in IMAGE_SUFFIXES for file in path.glob("[!.]*")):
            return Path(os.path.abspath(path))  # noqa: PTH100
        raise no_game_file(path)
    known = [file.parent.name for file in games_in(Path.cwd()) + games_in(BUNDLED)]
    if path.suffix:
        known = [str(file) for file in path.parent.glob("*.*")]
    raise UsageError("no-game", f'there is no game or card file "{name}"', did_you_mean(name, known))


def no_game_file(folder: Path) -> UsageError:
    hint = f"name a card file in it, or start a game with: pnpgen new {folder.name or 'NAME'}"
    return UsageError("no-game", f"the folder {folder} has no {GAME_FILE}", hint)


def game_folder(file: Path) -> Path:
    """Return the folder that holds a game's files, given what `find_game` found."""
    return file if file.is_dir() else file.parent


def is_built_in(layout_file: str) -> bool:
    """Return whether a layout is one of pnpgen's own, which a hint cannot ask anybody to edit."""
    return Path(layout_file).absolute().parent == BUNDLED / "layouts"


def bundled_encoding(path: Path) -> str | None:
    """Return "utf-8" for one of pnpgen's own files, which need no detection, and None for any other."""
    own = (BUNDLED / "cards", BUNDLED / "layouts")
    return "utf-8" if any(path.is_relative_to(folder) for folder in own) else None


def given_name(file: Path) -> str:
    """Return a game's name: that of its folder or, for a lone card file, of that file."""
    return game_folder(file).name if file.name == GAME_FILE or file.is_dir() else file.stem


def read_bytes(path: Path, limit: int = limits.DATA_FILE_BYTES) -> bytes:
    """Return a file's content, or raise a `Problem` that names it."""
    try:
        if not path.is_file():
            raise Problem("missing-file", f"there is no file {display_path(path)}")
        if path.stat().st_size > limit:
            raise Problem(
                "limit", f"{display_path(path)} is larger than the limit of {limit // limits.MEGABYTE} MB"
            )
        return path.read_bytes()
    except OSError as error:
        raise Problem("unreadable", f"{display_path(path)} cannot be read: {error.strerror}") from error


def file_version(path: Path) -> tuple[int, ...] | None:
    """Return a value that differs once a file has been written or replaced, or None if it is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def natural_order(name: str) -> list[str | int]:
    """Return a sort key by which 2.png comes before 10.png."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", name.casefold()))]


def _spellings(name: str) -> list[str]:
    """List a name as it was typed, and with its accents joined to their letters or apart from them.

    macOS may store an accent apart from its letter, which other systems then take for another name.
    """
    folder, slash, file = name.rpartition("/")
    forms = (
        [part, *(unicodedata.normalize(form, part) for form in ("NFC", "NFD"))] for part in (folder, file)
    )
    return list(dict.fromkeys(map(slash.join, product(*forms))))


class Resources:
    """Looks a name up in a game's folder, then in the project round it, then among the bundled files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        project = [up.parent for up in (folder.absolute(), folder.absolute().parent) if up.name == "cards"]
        own = [self.folder, *(root.resolve() for root in project[:1])]
        self.roots = list(dict.fromkeys([*own, BUNDLED]))
        self._allowed = [*own, BUNDLED / "layouts", BUNDLED / "fonts"]
        shared = [root / name for root in self.roots[1:] for name in _SHARED_FOLDERS]
        self._usual = [self.folder, *shared, BUNDLED / "layouts", BUNDLED / "fonts"]
        self.used: set[Path] = set()
        """Every file that a look-up has found."""
        self.contents: Mapping[Path, bytes] = {}
        """What to read in place of these files, which need not exist, to try a change before writing it."""
        self.embedded: dict[str, Path] = {}
        """Pictures that were unpacked from a card file, by the name that their field holds."""

    def confine(self, path: Path, name: str) -> Path:
        """Return `path` with its links followed. Raises `Problem` if it leaves the game and its project."""
        try:
            real = path.resolve()
        except (OSError, RuntimeError, ValueError) as error:
            raise Problem("path", f'"{name}" is not a usable file name') from error
        root = next((root for root in self._allowed if real.is_relative_to(root)), None)
        if root is None:
            hint = "copy the file into the game's folder, and name it from there"
            raise Problem("path", f'"{name}" leads outside the game and its project', hint)
        if any(part.casefold() == ".git" for part in real.parts[len(root.parts) :]):
            raise Problem("path", f'"{name}" leads into a .git folder', "name a file of the game's own")
        return real

    @property
    def outside_files(self) -> set[Path]:
        """The files in use that are neither the game's own nor in a folder that games share.

        A game that is unpacked into any folder called `cards` has all that lies beside it for its project.
        """
        usual = tuple(f"{folder}{os.sep}" for folder in self._usual)
        return {path for path in self.used if not str(path).startswith(usual)} - set(self.embedded.values())

    def warn_of_outside_files(self, report: Report, game_file: Path) -> None:
        """Warn of each outside file. The pictures of one folder share a warning."""
        groups: dict[Path, list[str]] = {}
        for path in sorted(self.outside_files):
            is_picture = path.suffix.lower() in IMAGE_SUFFIXES
            groups.setdefault(path.parent if is_picture else path, []).append(display_path(path))
        for names in groups.values():
            others = [plural(len(names) - _MOST_NAMED, "other file")] if names[_MOST_NAMED:] else []
            message = f"the game uses {listed([*names[:_MOST_NAMED], *others])}, from outside its own folder"
            hint = (
                "if that is meant, move it into the game's folder; if not, share nothing that is made from it"
            )
            report.warning(OUTSIDE_FILE, message, Span(display_path(game_file)), hint=hint)

    def find(self, name: str, folders: Sequence[str] = ("",), suffixes: Sequence[str] = ("",)) -> Path | None:
        """Find the first file called `name` plus one of `suffixes`, in `folders` of each root in turn."""
        if name in self.embedded:
            return self.embedded[name]
        relative = name.replace("\\", "/")
        if relative.startswith("/") or relative[1:2] == ":":
            hint = "put the file in the game's folder, and name it from there"
            raise Problem("path", f'"{name}" is an absolute path', hint)
        spellings = _spellings(relative)
        for root in self.roots:
            for folder in folders:
                if root == BUNDLED and not folder and root not in self._allowed:
                    continue
                if not os.path.isdir(place := root / folder):  # noqa: PTH112
                    continue
                for suffix, spelling in product(suffixes, spellings):
                    if os.path.isfile(path := f"{place}/{spelling}{suffix}"):  # noqa: PTH113
                        self.used.add(real := self.confine(Path(path), name))
                        return real
        self.confine(self.folder / folders[0] / relative, name)
        return None

    def pictures_in_subfolders(self) -> dict[str, list[str]]:
        """List, by each picture's name, the folders directly inside the game's own that hold one so named."""
        holders: dict[str, list[str]] = {}
        inside = sorted(path.name for path in self.folder.glob("[!.]*") if os.path.isdir(path))  # noqa: PTH112
        for folder in [name for name in inside if name != "out"][:_MOST_SUBFOLDERS]:
            with suppress(OSError):
                for name in self.names([folder], IMAGE_SUFFIXES):
                    holders.setdefault(name, []).append(folder)
        return holders

    def names(self, folders: Sequence[str], suffixes: Iterable[str], beside: str = "") -> list[str]:
        """List the names that `find` accepts in the same subfolder as `beside`, as choices for a hint."""
        parent = Path(beside.replace("\\", "/")).parent
        wanted = tuple(suffixes)
        places = (root / folder / parent for root in self.roots for folder in folders)
        return sorted(
            {
                (parent / file.name).as_posix()
                for place in places
                if os.path.isdir(place) and any(place.resolve().is_relative_to(up) for up in self._allowed)  # noqa: PTH112
                for file in place.iterdir()
                if file.suffix.lower() in wanted
            }
        )
