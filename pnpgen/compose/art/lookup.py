"""Finding a game's icons and images, and reading each once."""

import posixpath
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.art.name_hints import NameHints
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.picture_files import BITMAP_SUFFIXES, IMAGE_SUFFIXES
from pnpgen.resources import Resources
from pnpgen.text.fonts import FontBook

if TYPE_CHECKING:
    from pnpgen.compose.art.bitmap_reader import BitmapReader


Folders = tuple[str, ...]
"""A layout's own folders, which are searched along with the game's."""


class Art:
    def __init__(self, resources: Resources, fonts: FontBook) -> None:
        self.resources = resources
        self.fonts = fonts
        self._paths: dict[tuple[str, Folders], Path | None] = {}
        self._hints: dict[tuple[Folders, str, bool], NameHints] = {}
        self._drawings: dict[Path, Drawing | Problem] = {}

    def has_icon(self, folders: Folders, name: str) -> bool:
        return self._find(name, icon_folders(folders)) is not None

    def has_image(self, folders: Folders, name: str) -> bool:
        try:
            return self._find(name, ("", *folders)) is not None
        except Problem:
            return False

    def icon(self, folders: Folders, name: str) -> Drawing:
        places = icon_folders(folders)
        if path := self._find(name, places):
            return self._read(path)
        hint = self._hint(name, places, keep_endings=False)
        hint = hint or f"add icons/{name}.svg to the game, or write \\: for a plain colon"
        raise Problem("unknown-icon", f'there is no icon "{name}"', hint)

    def image(self, folders: Folders, name: str) -> Drawing:
        places = ("", *folders)
        if path := self._find(name, places):
            return self._read(path)
        hint = self._hint(name, places, keep_endings=True) or "name it from the game's folder"
        raise Problem("missing-image", f'there is no image "{name}"', hint)

    def _hint(self, name: str, places: Folders, keep_endings: bool) -> str | None:
        key = places, posixpath.dirname(name.replace("\\", "/")), keep_endings
        if key not in self._hints:
            files = self.resources.names(places, IMAGE_SUFFIXES, name)
            names = (file if keep_endings else posixpath.splitext(file)[0] for file in files)
            self._hints[key] = NameHints(names, IMAGE_SUFFIXES)
        return self._hints[key].hint(name)

    def _find(self, name: str, places: Folders) -> Path | None:
        if (name, places) not in self._paths:
            whole = name.lower().endswith(IMAGE_SUFFIXES)
            # Windows hides endings, so a file that was named ogre.png is often ogre.png.png.
            found = self.resources.find(name, places) if whole else None
            self._paths[name, places] = found or self.resources.find(name, places, (*IMAGE_SUFFIXES, ""))
        return self._paths[name, places]

    def _read(self, path: Path) -> Drawing:
        if path not in self._drawings:
            try:
                self._drawings[path] = self.open_drawing(path)
            except Problem as problem:
                self._drawings[path] = problem
        found = self._drawings[path]
        if isinstance(found, Problem):
            raise Problem(found.code, found.message, found.hint)
        return found

    def open_drawing(self, path: Path) -> Drawing:
        if path.suffix.lower() == ".svg":
            from pnpgen.compose.art.svg import read_svg

            return read_svg(path, self.resources)
        return Drawing.of_bitmap(self._bitmap_reader.read(path))

    @cached_property
    def _bitmap_reader(self) -> "BitmapReader":
        from pnpgen.compose.art.bitmap_reader import BitmapReader

        return BitmapReader(BITMAP_SUFFIXES)


def icon_folders(folders: Folders) -> Folders:
    return ("icons", *[f"{folder}/icons" for folder in folders], "layouts/icons")
