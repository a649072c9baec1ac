"""Recording which files were looked for and what was found, to tell what to watch and what has changed."""

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.load import load_layouts
from pnpgen.model.game import Game
from pnpgen.resources import Resources, file_version, game_folder


class RecordingResources(Resources):
    """Remembers each look-up with its answer, "no such file" included, so that it can be made again."""

    def __init__(self, game_file: Path, embedded: dict[str, Path]) -> None:
        super().__init__(game_folder(game_file))
        self.embedded = embedded
        self.searched: set[Path] = set()
        """The folders in which a new file would be found."""
        self.sought: set[Path] = set()
        """The paths that were asked for, whether or not they are there."""
        self._plain = Resources(game_folder(game_file))
        self._answers: dict[Hashable, tuple[Callable[[], object], object]] = {}

    def find(self, name: str, folders: Sequence[str] = ("",), suffixes: Sequence[str] = ("",)) -> Path | None:
        self._remember((name, *folders, None, *suffixes), partial(self._plain.find, name, folders, suffixes))
        for root in self.roots:
            for folder in folders:
                path = Path(os.path.normpath(root / folder / name.replace("\\", "/")))
                if path.parent.is_relative_to(root):
                    self.searched.add(path.parent)
                    self.sought.add(path)
        return super().find(name, folders, suffixes)

    def names(self, folders: Sequence[str], suffixes: Iterable[str], beside: str = "") -> list[str]:
        wanted = tuple(suffixes)
        ask = partial(self._plain.names, folders, wanted, beside)
        self._remember((tuple(folders), wanted, Path(beside).parent), ask)
        return ask()

    def confine(self, path: Path, name: str) -> Path:
        """Record the version of a file. Each passes through here before it is read, even an SVG's links."""
        self._remember(path, partial(_version, path))
        real = super().confine(path, name)
        self.sought.add(real)
        if os.path.isdir(real):  # noqa: PTH112
            self.searched.add(real)
        return real

    def changed(self) -> bool:
        """Tell whether any look-up would now end otherwise, or any file that was found has been written."""
        return any(_answer(ask) != answer for ask, answer in self._answers.values())

    def _remember(self, question: Hashable, ask: Callable[[], object]) -> None:
        if question not in self._answers:
            self._answers[question] = ask, _answer(ask)


def record_lookups(game: Game, is_broken: bool) -> RecordingResources:
    """Give a game resources that record. Loading used its own, so its look-ups are made again."""
    resources = RecordingResources(game.file, game.resources.embedded)
    resources.used = game.resources.used
    game.resources = resources
    for part in game.spec.components.values():
        for name in part.files:
            with suppress(Problem):
                resources.find(name)
    if is_broken:
        load_layouts(game, Report())
    return resources


def _version(path: Path) -> object:
    """Return a file's version. A folder has none, since it changes with every save in it."""
    return os.path.isdir(path) or file_version(path)  # noqa: PTH112 - Path raises on a long name


def _answer(ask: Callable[[], object]) -> object:
    try:
        return ask()
    except (Problem, OSError) as problem:
        return str(problem)
