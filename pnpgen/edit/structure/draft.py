"""A game's files as they would be after a change."""

from collections.abc import Callable
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report, display_path
from pnpgen.edit.card_editor import Loader
from pnpgen.edit.file_changes import FileChange
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.load import load_layouts
from pnpgen.load.cards import read_card_bytes
from pnpgen.model.game import Component, Game


class GameDraft:
    """Gathers new contents for a game's files. Making one raises `Problem` if the game cannot be read."""

    def __init__(self, load: Loader) -> None:
        self._load = load
        self._before: dict[Path, bytes | None] = {}
        self._after: dict[Path, bytes] = {}
        self.game = self.loaded(Report(), changed=False)
        """The game before any change."""
        self.game_file = self.game.file.resolve()

    def loaded(self, report: Report, changed: bool = True) -> Game:
        """Read the game and its layouts anew, with the changes or without."""
        game = self._load(dict(self._after) if changed else {}, report)
        if game is None:
            reason = report.errors[0].message if report.errors else "mend its files first"
            raise Problem("no-game", "the game could not be read", reason)
        game.layouts = load_layouts(game, report)
        return game

    def component(self, name: str) -> Component:
        if name not in self.game.components:
            raise Problem("unknown-component", f'there is no component "{name}"')
        return self.game.components[name]

    def read(self, path: Path) -> bytes:
        if path not in self._after:
            self._before[path] = self._after[path] = read_card_bytes(path)
        return self._after[path]

    def write(self, path: Path, data: bytes) -> None:
        """Give a file new content. One that has not been read is a new file."""
        self._before.setdefault(path, None)
        self._after[path] = data

    def document(self, path: Path) -> YamlDocument:
        return YamlDocument(self.read(path), display_path(path))

    def change_game_file(self, edit: Callable[[YamlDocument], YamlDocument]) -> None:
        if self.game.lone:
            hint = f'make one with: pnpgen new NAME --from "{display_path(self.game.file)}"'
            raise Problem("needs-game", "this change needs a game, and this is a lone card file", hint)
        self.write(self.game_file, edit(self.document(self.game_file)).data)

    @property
    def changes(self) -> list[FileChange]:
        """List the files that change. The game file comes last, after any new file that it names."""
        changes = (FileChange(path, self._before[path], data) for path, data in self._after.items())
        changed = [change for change in changes if change.before != change.after]
        return sorted(changed, key=lambda change: change.path == self.game_file)
