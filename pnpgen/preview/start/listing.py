"""The games that the start page lists. It can open these, and no others."""

import os
from contextlib import suppress
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.load import load_components
from pnpgen.resources import GAME_FILE, natural_order

_TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
_MAYBE_CARDS = (".yaml", ".yml", ".json", ".jsonl")
_LARGEST_TRIED = 1 << 20  # bytes


def games_here() -> list[Path]:
    """List the game files in the working folder, one folder down and under ./cards, and then lone files."""
    here = Path.cwd()
    entries = sorted(_visible(here), key=lambda path: natural_order(path.name))
    under_cards = sorted(_visible(here / "cards"), key=lambda path: natural_order(path.name))
    games = [folder / GAME_FILE for folder in (here, *under_cards, *entries)]
    lone = [] if os.path.isfile(here / GAME_FILE) else entries  # noqa: PTH113 - they are that game's files
    return [*filter(os.path.isfile, games), *filter(_is_card_file, lone)]


def _visible(folder: Path) -> list[Path]:
    with suppress(OSError):
        return [path for path in folder.iterdir() if not path.name.startswith((".", "~"))]
    return []


def _is_card_file(path: Path) -> bool:
    """Take any table for cards. YAML and JSON are often something else, so they have to read as cards."""
    if path.suffix.lower() in _TABLES:
        return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises without permission
    with suppress(Problem, OSError):
        if path.suffix.lower() in _MAYBE_CARDS and path.stat().st_size <= _LARGEST_TRIED:
            report = Report()
            return load_components(path, report) is not None and report.ok
    return False
