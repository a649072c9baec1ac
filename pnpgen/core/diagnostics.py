"""Problems as data. Stages collect them in a `Report`; only the command line prints them."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

SUGGEST_HINT = "pnpgen suggest finds what to change"

Severity = Literal["error", "warning", "note"]


class Span(NamedTuple):
    """Where something was written. `cell` names a spreadsheet's sheet, row and column."""

    file: str
    line: int | None = None
    cell: str = ""

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place} ({self.cell})" if self.cell else place


@dataclass(frozen=True)
class Diagnostic:
    """One problem or remark. `code` is stable; the wording of `message` and `hint` is not."""

    severity: Severity
    code: str
    message: str
    file: str | None = None
    line: int | None = None
    component: str | None = None
    card: str | None = None
    hint: str | None = None

    def __str__(self) -> str:
        place = f"{Span(self.file, self.line)}: " if self.file else ""
        hint = f"\n  hint: {self.hint}" if self.hint else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}{hint}"

    def as_json(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(Diagnostic)}


@dataclass(frozen=True)
class MergedDiagnostic(Diagnostic):
    """A warning or note that stands for several places. One card cannot silence it for the others."""

    places: tuple[Span, ...] = ()


class Problem(Exception):
    """Raised by code that knows what is wrong; the caller, who knows where, adds it to a `Report`."""

    def __init__(self, code: str, message: str, hint: str | None = None, at: Span | None = None) -> None:
        super().__init__(code, message, hint, at)
        self.code = code
        self.message = message
        self.hint = hint
        self.at = at

    def __str__(self) -> str:
        return self.message


class UsageError(Problem):
    """The request is wrong, rather than the game: exit status 2."""


class Report:
    """Diagnostics in the order found, each kept once. In a `strict` report, warnings are errors."""

    def __init__(self, strict: bool = False) -> None:
        self._found: dict[Diagnostic, None] = {}
        self._strict = strict
        self._is_ignored: Callable[[Diagnostic], bool] = lambda found: False

    def __iter__(self) -> Iterator[Diagnostic]:
        for found in self._found:
            if found.severity == "error" or not self._is_ignored(found):
                if self._strict and found.severity == "warning":
                    yield replace(found, severity="error", message=f"{found.message} (--strict)")
                else:
                    yield found

    def silence(self, is_ignored: Callable[[Diagnostic], bool]) -> None:
        """Leave out these warnings and notes, found already or not. An error cannot be silenced."""
        self._is_ignored = is_ignored

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self if found.severity == "error"]

    @property
    def ok(self) -> bool:
        return not self.errors

    def holds(self, diagnostic: Diagnostic) -> bool:
        """Tell whether this was added, whether or not it is silenced or made an error."""
        return diagnostic in self._found

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        self._found.update(dict.fromkeys(diagnostics))

    def change_hints(self, hints: Mapping[Diagnostic, str]) -> None:
        """Give these diagnostics other hints, and keep their order."""
        changed = (replace(one, hint=hints[one]) if one in hints else one for one in self._found)
        self._found = dict.fromkeys(changed)

    def add(
        self,
        severity: Severity,
        code: str,
        message: str,
        at: Span | None = None,
        *,
        hint: str | None = None,
        component: str | None = None,
        card: str | None = None,
    ) -> None:
        file, line, cell = at or (None, None, "")
        if cell:
            message = f"{cell}: {message}"
        self._found[Diagnostic(severity, code, message, file, line, component, card, hint)] = None

    def add_merged(
        self, severity: Severity, code: str, message: str, places: Sequence[Span], **about: str | None
    ) -> None:
        """Add one diagnostic for all of `places`, at the first of them."""
        file, line, cell = places[0]
        message = f"{cell}: {message}" if cell else message
        self.extend([MergedDiagnostic(severity, code, message, file, line, places=tuple(places), **about)])

    def error(self, code: str, message: str, at: Span | None = None, **about: str | None) -> None:
        self.add("error", code, message, at, **about)

    def warning(self, code: str, message: str, at: Span | None = None, **about: str | None) -> None:
        self.add("warning", code, message, at, **about)

    def note(self, code: str, message: str, at: Span | None = None, **about: str | None) -> None:
        self.add("note", code, message, at, **about)

    def problem(self, problem: Problem, at: Span | None = None, **about: str | None) -> None:
        """Add a raised problem as an error, at its own place if it knows one."""
        self.error(problem.code, problem.message, problem.at or at, hint=problem.hint, **about)


def faulty_cards(diagnostics: Iterable[Diagnostic]) -> set[tuple[str, str]]:
    """Return the component and id of each card that an error names."""
    errors = (found for found in diagnostics if found.severity == "error")
    return {(error.component, error.card) for error in errors if error.component and error.card}


def closest(word: object, choices: Iterable[object]) -> str | None:
    """Return the choice that `word` is most likely a typo for."""
    by_fold = {str(choice).casefold(): str(choice) for choice in choices}
    matches = difflib.get_close_matches(str(word).casefold(), by_fold, n=1, cutoff=0.6)
    return by_fold[matches[0]] if matches else None


def did_you_mean(word: object, choices: Iterable[object]) -> str | None:
    """Return a hint naming the closest choice, or all the choices when they are few and none is close."""
    names = list(dict.fromkeys(map(str, choices)))
    if match := closest(word, names):
        return f'did you mean "{match}"?'
    return f"the choices are {', '.join(names)}" if 0 < len(names) <= 20 else None


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def excerpt(text: str, most: int = 40) -> str:
    """Return the start of a text, on one line, to quote in a message."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most].rstrip()}…"


def listed(words: list[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def display_path(path: Path) -> str:
    """Return a path as messages give it: relative to the working folder when it lies inside."""
    try:
        return path.absolute().relative_to(Path.cwd()).as_posix()
    except ValueError:
        return str(path)
