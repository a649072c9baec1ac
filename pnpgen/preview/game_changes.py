"""The one way in which the page changes a game's files, other than by editing a card."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.edit import FileChange, History
from pnpgen.load.notes_path import is_named_as_notes
from pnpgen.preview.state import PreviewState, Section
from pnpgen.resources import GAME_FILE, game_folder


class StepLabel(NamedTuple):
    """How the page names a step of its history: a key of its words, and the value of their {title}."""

    word: str
    title: str = ""


class GameChanges:
    """Writes only within the game's own folder, and keeps each write as one step that can be undone."""

    def __init__(self, game_file: Path, state: PreviewState, bundled: bool) -> None:
        self.history = History()
        self.folder = game_folder(game_file).resolve()
        self._file = game_file
        self._state = state
        self._bundled = bundled

    def refuse_bundled(self) -> None:
        if self._bundled:
            name = self.folder.name
            hint = f"make a copy of your own, and change that: pnpgen new my-{name} --from {name}"
            raise Problem("bundled-game", f"{name} is part of pnpgen", hint)

    def require_game(self) -> None:
        """Raise `Problem` unless there is a game file of the user's own to change."""
        self.refuse_bundled()
        if self._file.name != GAME_FILE:
            hint = f'make one with: pnpgen new NAME --from "{display_path(self._file)}"'
            raise Problem("needs-game", "this change needs a game, and this is a lone card file", hint)

    def write(self, changes: Sequence[FileChange], label: StepLabel) -> int | None:
        """Write the files whole or not at all, and return the step's number, or None if nothing changes.

        A lone card file may change only itself and its playtest notes. Raises `Problem`.
        """
        self.refuse_bundled()
        others = [change.path for change in changes if change.path.resolve() != self._file.resolve()]
        if not all(map(is_named_as_notes, others)):
            self.require_game()
        confined = [change._replace(path=self._confined(change.path)) for change in changes]
        step = self.history.save_files(confined, label.word, label.title)
        self.publish_history()
        return step.number if step else None

    def _confined(self, path: Path) -> Path:
        real = Path(os.path.realpath(path))
        inside = real.relative_to(self.folder).parts if real.is_relative_to(self.folder) else ()
        if not inside or any(part.startswith(".") for part in inside):
            message = f"{display_path(path)} is not one of this game's own files"
            raise Problem("edit-elsewhere", message, "change it in its own file, or copy it into the game")
        return real

    def publish_history(self) -> None:
        """Tell the page the name and the title of what undo and redo would each do."""
        stacks = {"undo": self.history.done, "redo": self.history.undone}
        latest = {name: [steps[-1].action, steps[-1].title] for name, steps in stacks.items() if steps}
        self._state.publish(Section("history", None, latest))
