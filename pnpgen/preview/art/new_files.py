"""Finding a place in the game for each uploaded file. None takes the place of a file that is there."""

import itertools
import os
import posixpath
import re
from collections.abc import Collection
from pathlib import Path

from pnpgen.compose.art import Art
from pnpgen.compose.art.icon_sets import INFO_SUFFIX, IconSet, parse_object
from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.core.spelling import folded
from pnpgen.edit import FileChange
from pnpgen.graphics import font_file
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.model.game import Game
from pnpgen.preview.art.card_pictures import PICTURES_FOLDER
from pnpgen.preview.art.search import icon_places
from pnpgen.resources import Resources
from pnpgen.text.faces import read_faces
from pnpgen.text.fonts import FontBook

_LONGEST_ICON_NAME = 50  # characters, which leaves room for a number within what a card's text can name


class NewFiles:
    """Each `add_` method checks a file, adds it to `changes`, and returns its name in the game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._resources = Resources(game.resources.folder)
        self.changes: list[FileChange] = []

    def add_picture(self, path: Path, folder: str = PICTURES_FOLDER) -> str:
        _check_picture(path)
        return f"{folder}/{self._place(path, folder, path.stem, path.suffix.lower())}"

    def add_icon(self, path: Path) -> str:
        _check_picture(path)
        file = self._place(path, "icons", _icon_name(path.stem), path.suffix.lower(), icon_places(self._game))
        return posixpath.splitext(file)[0]

    def add_font(self, path: Path) -> str:
        _check_kind(path, font_file.SUFFIXES, "a font")
        try:
            read_faces(path)[0].open()
        except Problem as problem:
            raise _by_own_name(problem, path) from None
        return self._place(path, "fonts", path.stem.replace("#", "-"), path.suffix.lower(), ["fonts"])

    def add_icon_sets(self, paths: list[Path]) -> dict[Path, str]:
        """Add sets and their info files under their prefixes, since Iconify calls every set icons.json."""
        names: dict[Path, str] = {}
        infos: dict[Path, str] = {}
        stored_as: dict[str, str] = {}
        for path in paths:
            _check_kind(path, [".json"], "an icon set")
            content = parse_object(path.read_bytes(), path.name)
            prefix = content.get("prefix")
            prefix = _icon_name(prefix if isinstance(prefix, str) and prefix else path.name.partition(".")[0])
            if "icons" not in content and ("license" in content or "author" in content):
                infos[path] = prefix
            else:
                IconSet(path.read_bytes(), path.name)
                file = self._place(path, "icons", prefix, ".json", icon_places(self._game))
                names[path] = stored_as[prefix] = file.removesuffix(".json")
        for path, prefix in infos.items():
            names[path] = self._add_info(path, stored_as.get(prefix, prefix))
        return names

    def _add_info(self, path: Path, prefix: str) -> str:
        target = self._resources.folder / "icons" / f"{prefix}{INFO_SUFFIX}"
        if os.path.lexists(target) or any(change.path == target for change in self.changes):
            if self._same_file(path.read_bytes(), target.parent, INFO_SUFFIX) != target.name:
                message = f"{display_path(target)} is there already, and says something else"
                raise Problem("upload", message, "delete that file first, or leave this one out")
        else:
            self.changes.append(FileChange(target, None, path.read_bytes()))
        return prefix

    def _place(self, path: Path, folder: str, stem: str, suffix: str, places: Collection[str] = ()) -> str:
        """Return the name of a file in `folder` that has these bytes, adding one if there is none.

        A name may be used without its ending, so a new one differs from all in `folder` and in `places`.
        """
        data, home = path.read_bytes(), self._resources.folder / folder
        if same := self._same_file(data, home, suffix):
            return same
        homes = [home, *(root / place for root in self._resources.roots for place in places)]
        files = [file for one in homes if one.is_dir() for file in one.iterdir()]
        files += [change.path for change in self.changes if change.path.parent == home]
        taken = {folded(file.stem) for file in files}
        stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        name = next(one for one in stems if folded(one) not in taken) + suffix
        self.changes.append(FileChange(home / name, None, data))
        return name

    def _same_file(self, data: bytes, home: Path, suffix: str) -> str | None:
        for change in self.changes:
            if change.path.parent == home and change.path.name.endswith(suffix) and change.after == data:
                return change.path.name
        for file in sorted(home.iterdir()) if home.is_dir() else ():
            is_plain = file.name.lower().endswith(suffix) and file.is_file() and not file.is_symlink()
            if (
                is_plain
                and file.name[0] != "."
                and file.stat().st_size == len(data)
                and file.read_bytes() == data
            ):
                return file.name
        return None


def _icon_name(text: str) -> str:
    """Make a name that a card's text can put between colons."""
    name = re.sub(r"[^\w-]+", "-", text.lower()).strip("-_")[:_LONGEST_ICON_NAME]
    return name if name[:1].isalpha() else f"icon-{name}".rstrip("-")


def _check_kind(path: Path, suffixes: Collection[str], what: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise Problem("upload", f"{path.name} is not {what}")


def _check_picture(path: Path) -> None:
    """Raise `Problem` unless a picture can be drawn. A bitmap was read to its end when it arrived."""
    _check_kind(path, IMAGE_SUFFIXES, "a picture")
    if path.suffix.lower() == ".svg":
        try:
            Art(Resources(path.parent), FontBook()).open_drawing(path.resolve())
        except Problem as problem:
            raise _by_own_name(problem, path.resolve()) from None


def _by_own_name(problem: Problem, path: Path) -> Problem:
    """Leave the temporary folder out of a message."""
    folder = display_path(path).removesuffix(path.name)
    return Problem(problem.code, problem.message.replace(folder, ""), problem.hint)
