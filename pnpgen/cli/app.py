"""The `pnpgen` program: its commands, and the error handling that they share."""

import gc
import importlib
import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from pnpgen.cli.code_help import point_to_explain
from pnpgen.cli.options import with_lone_options
from pnpgen.cli.output import finish
from pnpgen.core.diagnostics import Problem, Report, UsageError
from pnpgen.core.version import __version__

COMMANDS = {
    "Check and print": ("build", "check", "count", "list", "export", "calibrate", "explain"),
    "Try the setup and balance the decks": ("simulate", "odds", "stats", "suggest"),
    "Design": ("new", "pull", "preview", "printed", "diff", "note", "schema"),
}


def _with_bare_switches(params: list[Any]) -> list[Any]:
    """Clear each switch's metavar. The help would put "<bool>" beside it, as if it took a value."""
    for param in params:
        if getattr(param, "is_flag", False):
            param.metavar = ""
    return params


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))


class _Program(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _with_bare_switches(super().get_params(ctx))

    def invoke(self, ctx: Any) -> Any:
        """Answer in JSON even when the options themselves cannot be read."""
        wants_json = "--json" in ctx.args
        ctx.call_on_close(point_to_explain)
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            if not wants_json:
                raise
            report = Report()
            report.error("usage", error.format_message())
            finish(report, {}, 2)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"pnpgen {__version__}")
        raise typer.Exit


def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Check a board game's cards against its rules, then print them.

    Try: pnpgen new my-game, or pnpgen build your-cards.csv
    """


def _with_error_handling(command: Callable[..., None]) -> Callable[..., None]:
    """Turn whatever stops a command into a diagnostic and an exit status."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        report, status = Report(), 1
        try:
            command(**arguments)
            return
        except Problem as problem:
            report.problem(problem)
            status = 2 if isinstance(problem, UsageError) else 1
        except KeyboardInterrupt:
            report.error("interrupted", "stopped; no file was left half written")
            status = 130
        except BrokenPipeError:
            raise
        except OSError as error:
            report.error("system", f"{error.filename or 'the system says'}: {error.strerror or error}")
        except MemoryError:
            report.error("system", "the computer ran out of memory")
        finish(report, {} if arguments.get("as_json") else None, status)

    return run


def program(only: str = "") -> typer.Typer:
    """Build the command line. If `only` names a command, the others are left out, and so are not imported."""
    app = typer.Typer(
        cls=_Program, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False
    )
    app.callback()(_program)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [only] if only in panels else panels:
        command = importlib.import_module(f"pnpgen.cli.commands.{name}").command
        register = app.command(name, cls=_Command, rich_help_panel=panels[name])
        register(_with_error_handling(with_lone_options(command)))
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe or a file in its legacy code page.
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if keep else "utf-8", errors="backslashreplace")
    try:
        program(*sys.argv[1:2])(prog_name="pnpgen")
    finally:
        gc.freeze()  # skips the collection that Python makes as it exits
