"""Writing edits to their files, and taking them back."""

import itertools
import time
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.card_editor import Edit
from pnpgen.edit.file_changes import FileChange, apply_changes

_STEPS_KEPT = 100


class SavedEdit(NamedTuple):
    files: Sequence[FileChange]
    edit: Edit | None
    """Set if the step is the edit of one card."""
    action: str
    title: str
    number: int


class History:
    """Saves edits, and undoes and redoes them.

    Each method raises `Problem`, and leaves every file alone, if one has changed or is locked.
    """

    def __init__(self) -> None:
        self.done: deque[SavedEdit] = deque(maxlen=_STEPS_KEPT)
        self.undone: list[SavedEdit] = []
        self._numbers = itertools.count(time.time_ns() // 1000)  # so that no two runs have one in common

    def save(self, edit: Edit, action: str, title: str) -> SavedEdit | None:
        """Write the edit of a card, and return its step, or None if it changes nothing."""
        return self.save_files([FileChange(edit.path, edit.before, edit.after)], action, title, edit)

    def save_files(
        self, files: Sequence[FileChange], action: str, title: str, edit: Edit | None = None
    ) -> SavedEdit | None:
        """Write several files as one step, and return that, or None if it changes nothing."""
        files = [file for file in files if file.before != file.after]
        if not files:
            return None
        apply_changes(files)
        self.done.append(SavedEdit(files, edit, action, title, next(self._numbers)))
        self.undone.clear()
        return self.done[-1]

    def join_latest(self) -> None:
        """Make the last two steps one, which keeps the name of the first and the number of the second."""
        second, first = self.done.pop(), self.done.pop()
        files = {file.path: file for file in first.files}
        for file in second.files:
            files[file.path] = files.get(file.path, file)._replace(after=file.after)
        self.done.append(first._replace(files=[*files.values()], number=second.number))

    def undo(self) -> SavedEdit:
        if not self.done:
            raise Problem("undo", "there is nothing to undo")
        apply_changes([file.reversed() for file in reversed(self.done[-1].files)])
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> SavedEdit:
        if not self.undone:
            raise Problem("undo", "there is nothing to redo")
        apply_changes(self.undone[-1].files)
        self.done.append(self.undone.pop())
        return self.done[-1]
