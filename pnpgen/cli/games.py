"""Going through several games, for the commands that take any number."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

import typer

from pnpgen.cli.output import finish, print_diagnostics, say
from pnpgen.core.diagnostics import Problem, Report, UsageError, display_path, plural
from pnpgen.resources import BUNDLED, find_game, games_in

Outcome = tuple[dict[str, Any], str]
"""What became of one game: its keys for the JSON, and its line for the terminal."""

_SAID_BY_A_READING = ("count-column", "title-rows", "pdf-pages")  # notes that its lines would repeat


def game_files(names: list[str] | None) -> list[Path]:
    """Return the games asked for or, with none named, every game under ./cards."""
    files = [find_game(name) for name in names] if names else games_in(Path.cwd())
    if not files:
        bundled = ", ".join(file.parent.name for file in games_in(BUNDLED))
        hint = f"name a game's folder, a card file, or a bundled game ({bundled})"
        raise UsageError("no-game", "there is no game under ./cards", hint)
    return list(dict.fromkeys(files))


def problem_counts(report: Report) -> str:
    """Sum a report up, as in "2 errors, 1 warning" or "no problems"."""
    counts = {kind: sum(found.severity == kind for found in report) for kind in ("error", "warning")}
    return ", ".join(plural(count, kind) for kind, count in counts.items() if count) or "no problems"


def for_each_game(
    files: list[Path], work: Callable[[Path, Report], Outcome], as_json: bool, strict: bool = False
) -> NoReturn:
    """Do `work` on every game, so that one game's errors do not hold the others up, and exit."""
    everything, games = Report(), []
    for file in files:
        report = Report(strict)
        try:
            keys, line = work(file, report)
        except UsageError:
            if not as_json:
                print_diagnostics(report)
            raise
        except Problem as problem:
            report.problem(problem)
            keys, line = {}, f"{display_path(file)}: {problem_counts(report)}"
        everything.extend(report)
        games.append({"file": display_path(file), "ok": report.ok, **keys})
        if not as_json:
            said = _SAID_BY_A_READING if "readings" in keys else ()
            print_diagnostics(one for one in report if one.severity != "note" or one.code not in said)
            say(line)
    if as_json:
        finish(everything, {"games": games})
    raise typer.Exit(int(not everything.ok))
