"""Finding a game's icons and images, and reading each once."""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.art.name_hints import NameHints
from pnpgen.core.diagnostics import Problem, Span, did_you_mean, listed
from pnpgen.graphics.picture_files import BITMAP_SUFFIXES, IMAGE_SUFFIXES, file_and_page, is_pdf
from pnpgen.resources import Resources
from pnpgen.text.fonts import FontBook

if TYPE_CHECKING:
    from pnpgen.compose.art.bitmap_reader import BitmapReader
    from pnpgen.compose.art.icon_sets import IconSet

T = TypeVar("T")

Folders = tuple[str, ...]
"""A layout's own folders, which are searched along with the game's."""


class Art:
    def __init__(self, resources: Resources, fonts: FontBook) -> None:
        self.resources = resources
        self.fonts = fonts
        self._paths: dict[tuple[str, Folders], Path | None] = {}
        self._hints: dict[tuple[Folders, str, bool], NameHints] = {}
        self._set_paths: dict[tuple[str, Folders], Path | None] = {}
        self._opened: dict[object, Any] = {}
        """Drawings and icon sets, or the problem that reading one raised."""
        self.has_credits = False
        """Whether any drawing so far has a credit."""

    def has_icon(self, folders: Folders, name: str) -> bool:
        """Tell whether a name is that of an icon's file, or starts with that of an icon set."""
        places = icon_folders(folders)
        return self._find(name, places) is not None or self._find_set(name, places) is not None

    def icon_name(self, text: str) -> str:
        """Return the icon or emoji that a field's whole text names, with or without colons, or a blank."""
        name = _without_colons(text.strip())
        try:
            return name if name and (_emoji(name) or self.has_icon((), name)) else ""
        except Problem:
            return ""

    def icon_like(self, name: str) -> str | None:
        """Return the icon that a misspelt name most likely means."""
        return self._names(name, icon_folders(()), keep_endings=False).likeliest(name)

    def has_image(self, folders: Folders, name: str) -> bool:
        try:
            return self._find(name, ("", *folders)) is not None
        except Problem:
            return False

    def image_path(self, folders: Folders, name: str) -> Path | None:
        return self._find(name, ("", *folders))

    def icon(self, folders: Folders, name: str) -> Drawing:
        places = icon_folders(folders)
        if drawing := self._icon(name, places):
            return drawing
        hint = self._hint(name, places, keep_endings=False)
        hint = hint or f"add icons/{name}.svg to the game, or write \\: for a plain colon"
        raise Problem("unknown-icon", f'there is no icon "{name}"', hint)

    def image(self, folders: Folders, name: str) -> Drawing:
        """Read the picture of this name or, if there is none, the icon or emoji."""
        places = ("", *folders)
        if path := self._find(name, places):
            return self._read(path, name)
        if drawing := self._icon(_without_colons(name), icon_folders(folders)):
            return drawing
        paths = [f'"{folder}/{posixpath.basename(name)}"' for folder in self.folders_holding(name)[:3]]
        hint = (
            f"did you mean {listed(paths, 'or')}?" if paths else self._hint(name, places, keep_endings=True)
        )
        hint = hint or "name it from the game's folder"
        raise Problem("missing-image", f'there is no image "{name}"', hint)

    def _icon(self, name: str, places: Folders) -> Drawing | None:
        if path := self._find(name, places):
            return self._read(path, name)
        if path := self._find_set(name, places):
            return self._once((path, name), partial(self._icon_of_set, path, name, places))
        return _emoji(name)

    def _find_set(self, name: str, places: Folders) -> Path | None:
        """Find the file of the set that a name such as `game-icons/broadsword` starts with."""
        prefix, slash, _ = name.partition("/")
        if not (prefix and slash) or name.lower().endswith(IMAGE_SUFFIXES):
            return None
        if (prefix, places) not in self._set_paths:
            self._set_paths[prefix, places] = self.resources.find(prefix, places, (".json",))
        return self._set_paths[prefix, places]

    def _icon_of_set(self, path: Path, name: str, places: Folders) -> Drawing:
        from pnpgen.compose.art.icon_sets import INFO_SUFFIX, read_icon_set
        from pnpgen.compose.art.svg import svg_drawing
        from pnpgen.compose.art.svg.document import parse_document

        prefix, _, icon = name.partition("/")
        icon_set: IconSet = self._once(
            (path, ""), lambda: read_icon_set(path, self.resources.find(prefix, places, (INFO_SUFFIX,)))
        )
        if icon not in icon_set:
            hint = icon_set.hint(prefix, icon) or "search the set's icons in pnpgen preview"
            raise Problem("unknown-icon", f'{icon_set.file} has no icon "{icon}"', hint)
        document = parse_document(icon_set.svg(icon), f'"{icon}" in {icon_set.file}', path, self.resources)
        drawing = svg_drawing(document, self.resources)
        warnings = drawing.warnings
        if not icon_set.licence:
            message = f"no licence is known for the icons of {icon_set.file}"
            hint = f"save the set's info.json beside it, as {prefix}{INFO_SUFFIX}"
            warnings += (Problem("icon-licence", message, hint, Span(icon_set.file)),)
        self.has_credits |= bool(icon_set.credit)
        return replace(drawing, warnings=warnings, credit=icon_set.credit)

    def folders_holding(self, name: str) -> list[str]:
        """List the folders directly inside the game's own that hold a picture of this file name."""
        return self._in_subfolders.get(posixpath.basename(name), [])

    @cached_property
    def _in_subfolders(self) -> dict[str, list[str]]:
        return self.resources.pictures_in_subfolders()

    def _hint(self, name: str, places: Folders, keep_endings: bool) -> str | None:
        file, _ = file_and_page(name)
        if is_pdf(file):
            return did_you_mean(file, self.resources.names(places, [".pdf"], file))
        return self._names(name, places, keep_endings).hint(name)

    def _names(self, name: str, places: Folders, keep_endings: bool) -> NameHints:
        """Return the pictures in the folder that a name leads to."""
        key = places, posixpath.dirname(name.replace("\\", "/")), keep_endings
        if key not in self._hints:
            files = self.resources.names(places, IMAGE_SUFFIXES, name)
            names = (file if keep_endings else posixpath.splitext(file)[0] for file in files)
            self._hints[key] = NameHints(names, IMAGE_SUFFIXES)
        return self._hints[key]

    def _find(self, name: str, places: Folders) -> Path | None:
        if (name, places) not in self._paths:
            whole = name.lower().endswith(IMAGE_SUFFIXES)
            # Windows hides endings, so a file that was named ogre.png is often ogre.png.png.
            found = self.resources.find(name, places) if whole else None
            found = found or self.resources.find(name, places, (*IMAGE_SUFFIXES, ""))
            file, _ = file_and_page(name)
            self._paths[name, places] = found or (self.resources.find(file, places) if file != name else None)
        return self._paths[name, places]

    def _read(self, path: Path, name: str) -> Drawing:
        if is_pdf(path):
            from pnpgen.compose.art.pdf_page import read_pdf_page

            _, page = file_and_page(name)
            return self._once((path, page), partial(read_pdf_page, path, page))
        return self._once(path, partial(self.open_drawing, path))

    def _once(self, key: object, read: Callable[[], T]) -> T:
        """Return what `read` gave the first time for this key, or raise its problem again."""
        if key not in self._opened:
            try:
                self._opened[key] = read()
            except Problem as problem:
                self._opened[key] = problem
        found: T | Problem = self._opened[key]
        if isinstance(found, Problem):
            raise Problem(found.code, found.message, found.hint, found.at)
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


def _emoji(name: str) -> Drawing | None:
    if name.isascii():
        return None
    from pnpgen.compose.art.emoji import emoji_drawing

    return emoji_drawing(name)


def _without_colons(name: str) -> str:
    return name[1:-1] if len(name) > 2 and name[0] == name[-1] == ":" else name


def icon_folders(folders: Folders) -> Folders:
    return ("icons", *[f"{folder}/icons" for folder in folders], "layouts/icons")
