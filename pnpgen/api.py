"""The Python interface. `pnpgen` exports these names; everything else is internal."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pnpgen import pipeline
from pnpgen.core.diagnostics import Diagnostic, Problem, Report, UsageError


@dataclass(frozen=True)
class Result:
    """What a check or a build found, and the files that it wrote."""

    diagnostics: tuple[Diagnostic, ...]
    files: tuple[Path, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there are no errors. Warnings and notes are allowed."""
        return all(found.severity != "error" for found in self.diagnostics)


def check(game: str | os.PathLike[str], *, edition: str | None = None) -> Result:
    """Check a game in every language, with all its editions or only the one named.

    A game or an edition that does not exist raises `ValueError`.
    """
    report = Report()
    with _reported(report):
        pipeline.check(pipeline.Request(game, edition=edition), report)
    return Result(tuple(report))


def build(
    game: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] = "out",
    only: Sequence[str] = (),
    draft: bool = False,
    edition: str | None = None,
    **settings: str | bool,
) -> Result:
    """Check a game and write its PDF. `settings` are keys of the game file's `print` section.

    A game or an edition that does not exist, or a setting that cannot be read, raises `ValueError`.
    """
    report, built = Report(), None
    request = pipeline.Request(
        game, settings, [only] if isinstance(only, str) else only, draft=draft, edition=edition
    )
    with _reported(report):
        built = pipeline.build(request, Path(out), report)
    return Result(tuple(report), tuple(built.all_files if built else ()))


@contextmanager
def _reported(report: Report) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise ValueError(f"{error.message}; {error.hint}" if error.hint else error.message) from None
    except Problem as problem:
        report.problem(problem)
