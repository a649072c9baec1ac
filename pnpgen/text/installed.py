"""The fonts that are installed on this computer. They are listed only when one is asked for."""

import os
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pnpgen.text.breaks import is_hangul
from pnpgen.text.faces import FontFace, read_faces

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")


def font_folders() -> list[Path]:
    """Return where the system keeps fonts, the user's own first."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home may raise
    setting = os.environ.get
    platform: str = sys.platform
    if platform == "win32":
        local = Path(setting("LOCALAPPDATA") or home / "AppData/Local")
        return [local / "Microsoft/Windows/Fonts", Path(setting("WINDIR") or "C:/Windows") / "Fonts"]
    if platform == "darwin":
        downloaded = sorted(Path("/System/Library").glob("Assets*/com_apple_MobileAsset_Font*"))
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts"), *downloaded]
    own = Path(setting("XDG_DATA_HOME") or home / ".local/share")
    # fontconfig looks in the last two whatever XDG_DATA_DIRS says.
    shared = [*setting("XDG_DATA_DIRS", "").split(":"), "/usr/local/share", "/usr/share"]
    return [own / "fonts", home / ".fonts", *(Path(folder) / "fonts" for folder in shared if folder)]


def _font_files() -> Iterator[Path]:
    """Yield the font files of each font folder. Links are followed, and no folder is read twice."""
    seen = set()
    for top in font_folders():
        files = []
        for folder, inner, names in os.walk(top, followlinks=True):
            real = os.path.realpath(folder)
            if real in seen:
                inner.clear()
                continue
            seen.add(real)
            inner.sort()
            files += [Path(folder, name) for name in names]
        yield from (path for path in sorted(files) if path.suffix.lower() in _SUFFIXES)


class InstalledFonts:
    @cached_property
    def _blobs(self) -> dict[Path, Any]:
        """Each font file, mapped into memory, so that only its names and character map get read."""
        import uharfbuzz

        blobs = {}
        for path in _font_files():
            if os.access(path, os.R_OK):
                with suppress(uharfbuzz.HarfBuzzError, UnicodeError):
                    blobs[path] = uharfbuzz.Blob.from_file_path(path)
        return blobs

    @cached_property
    def faces(self) -> list[FontFace]:
        return [face for path, blob in self._blobs.items() for face in read_faces(path, blob)]

    @cached_property
    def _candidates(self) -> list[tuple[FontFace, Any]]:
        """A HarfBuzz font for each family that could be printed, the plainest first."""
        import uharfbuzz

        def plainness(face: FontFace) -> tuple[Any, ...]:
            return face.italic, abs(face.weight - 400), "Sans" not in face.family, len(face.family)

        families: dict[str, tuple[FontFace, Any]] = {}
        for face in sorted(self.faces, key=plainness):
            # macOS hides the fonts whose names start with a dot, and its LastResort has a box for everything.
            if face.family not in families and not face.family.startswith((".", "LastResort")):
                opened = uharfbuzz.Face(self._blobs[face.path], face.number)
                if not (opened.has_color_png or opened.has_color_layers or opened.has_color_paint):
                    families[face.family] = face, uharfbuzz.Font(opened)
        return list(families.values())

    def having(self, chars: Sequence[str]) -> FontFace | None:
        """Find the font that has the first of these characters and most of the others.

        One that is named for their script is preferred.
        """
        if not (chars := [char for char in chars if unicodedata.category(char)[0] != "C"]):
            return None
        script = "KR" if is_hangul(chars[0]) else unicodedata.name(chars[0], "?").split()[0].title()
        scores = {
            face: (sum(bool(font.get_nominal_glyph(ord(char))) for char in chars), script in face.family)
            for face, font in self._candidates
            if font.get_nominal_glyph(ord(chars[0]))
        }
        return max(scores, key=scores.__getitem__, default=None)
