"""Output shared by the commands: diagnostics, JSON, progress and the exit status."""

import json
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from pnpgen.cli.code_help import introduce
from pnpgen.core.diagnostics import Diagnostic, Report
from pnpgen.core.progress import Progress

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress as Bar

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PROGRESS_DELAY = 1.0  # seconds before a progress line appears
_REDRAW_EVERY = 0.1  # seconds
_LOG_EVERY = 3.0  # seconds between progress lines where they cannot be redrawn


def printable(text: str) -> str:
    """Escape the control characters in `text`, by which a game file could drive the terminal."""
    return _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def console() -> "Console":
    """Make a console for tables. It takes text literally, and does not squeeze tables that go to a file."""
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else 200)


def print_json(result: dict[str, Any]) -> None:
    in_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    print(json.dumps(result, ensure_ascii=not in_utf8, indent=2))


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    for found in diagnostics:
        introduce(found)
        label = f"{found.severity}[{found.code}]"
        styled = typer.style(label, fg=_COLOURS[found.severity], bold=True)
        typer.echo(printable(str(found)).replace(label, styled, 1), file=sys.stderr)


def finish(report: Report, result: dict[str, Any] | None = None, status: int | None = None) -> NoReturn:
    """End a command. Print the diagnostics or, given a `result`, that and the diagnostics as JSON."""
    if result is None:
        sys.stdout.flush()
        print_diagnostics(report)
    else:
        print_json({"ok": report.ok, **result, "diagnostics": [found.as_json() for found in report]})
    raise typer.Exit(int(not report.ok) if status is None else status)


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Show the progress of long work on standard error. Short work shows nothing."""
    live = sys.stderr.isatty()
    due = time.monotonic() + (_PROGRESS_DELAY if live else _LOG_EVERY)
    bar: Bar | None = None

    def show(task: str, done: int, total: int) -> None:
        nonlocal due, bar
        if (now := time.monotonic()) < due:
            return
        due = now + (_REDRAW_EVERY if live else _LOG_EVERY)
        if not live:  # rich draws nothing in a log until the work has ended
            print(f"{printable(task)}: {done:,}/{total:,}", file=sys.stderr, flush=True)
            return
        if bar is None:
            bar = _new_bar()
        bar.update(bar.task_ids[0], description=printable(task), completed=done, total=total)
        bar.start()
        bar.refresh()

    try:
        yield show
    finally:
        if bar is not None:
            bar.stop()


def _new_bar() -> "Bar":
    """Make a progress bar with one task, which is erased when it stops."""
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # that takes a thread, and workers are forked meanwhile
        redirect_stdout=False,
    )
    bar.add_task("")
    return bar
