"""What the terminal adds to diagnostics: each code's summary in Chinese, and a pointer to `explain`."""

import sys

import typer

from pnpgen.cli.language import system_language
from pnpgen.core.catalogue import Wording
from pnpgen.core.codes import code_table
from pnpgen.core.diagnostics import Diagnostic, Severity

_printed: dict[tuple[Severity, str], None] = {}
"""The severities and codes that this run has printed, in order."""


def introduce(found: Diagnostic) -> None:
    """Call this before printing a diagnostic. In Chinese, it prints the summary of a code not yet seen."""
    is_first = all(code != found.code for _, code in _printed)
    _printed[found.severity, found.code] = None
    if is_first and system_language() == "zh":
        wording = Wording("terminal", "zh")
        summary = code_table()[found.code].summary["zh"]
        line = wording("summary-line", severity=wording(found.severity), code=found.code, summary=summary)
        typer.secho(line, bold=True, file=sys.stderr)


def point_to_explain() -> None:
    """End a run by saying how to have its gravest code explained.

    In English that is only for a person at a terminal, and only after an error or a warning.
    """
    printed = list(_printed)
    _printed.clear()
    lang = system_language()
    severities = ["error", "warning", "note"] if lang == "zh" else ["error", "warning"]
    codes = [code for wanted in severities for severity, code in printed if severity == wanted]
    if codes and (lang == "zh" or sys.stderr.isatty()):
        wording = Wording("terminal", lang)
        typer.secho(wording("how-to-explain", code=codes[0]), dim=True, file=sys.stderr)
