"""A game's fonts and art, kept from save to save until their files or the game's settings change."""

import os
from dataclasses import replace
from pathlib import Path

from pnpgen.compose import settings_of
from pnpgen.compose.art import Art, Drawing
from pnpgen.core.diagnostics import Report
from pnpgen.core.snapshot import snapshot
from pnpgen.model.game import Game
from pnpgen.preview.lookups import RecordingResources
from pnpgen.resources import Resources, file_version
from pnpgen.text.fonts import FontBook
from pnpgen.text.installed import font_folders

Version = tuple[int, ...] | None
Bitmaps = dict[Path, tuple[Version, Drawing]]


class _CachingArt(Art):
    """Reuses the unchanged pictures of earlier art, since checking a large picture takes long."""

    def __init__(self, resources: Resources, fonts: FontBook, bitmaps: Bitmaps) -> None:
        super().__init__(resources, fonts)
        self._bitmaps = bitmaps

    def open_drawing(self, path: Path) -> Drawing:
        now = file_version(path)
        if (known := self._bitmaps.get(path)) and known[0] == now:
            return known[1]
        drawing = super().open_drawing(path)
        if drawing.bitmap:
            self._bitmaps[path] = now, drawing
        return drawing


class Assets:
    """A game's fonts and art. What was composed with them is valid while `renewed` returns them."""

    def __init__(self, game: Game, bitmaps: Bitmaps | None = None) -> None:
        settings = settings_of(game)
        self._settings = snapshot(settings)
        self._installed = _installed_fonts()
        self._bitmaps = bitmaps or {}
        self.resources = RecordingResources(game.file, game.resources.embedded)
        fonts = FontBook.of(replace(settings, resources=self.resources), Report())
        self.art = _CachingArt(self.resources, fonts, self._bitmaps)

    def suit(self, game: Game) -> bool:
        """Tell whether a reading of the game would make the same assets, if no file of theirs has changed."""
        same_pictures = self.resources.embedded == game.resources.embedded
        return same_pictures and snapshot(settings_of(game)) == self._settings

    def renewed(self, game: Game) -> "Assets":
        # A warning names each outside file in use, and only new assets can tell that one no longer is.
        is_stale = self.resources.changed() or self.resources.outside_files
        if self.suit(game) and not is_stale and _installed_fonts() == self._installed:
            return self
        return Assets(game, self._bitmaps)


def _installed_fonts() -> list[Version]:
    """List the versions of the system's font folders, which change when a font comes or goes."""
    return [file_version(Path(folder)) for top in font_folders() for folder, _, _ in os.walk(top)]
