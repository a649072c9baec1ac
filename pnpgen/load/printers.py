"""The saved printers, which live in the user's own settings folder."""

import os
from pathlib import Path

import yaml

from pnpgen.core.diagnostics import Problem, Report, Span, UsageError, did_you_mean
from pnpgen.load.formats.yaml_file import read_yaml
from pnpgen.load.validation import check_format, validate
from pnpgen.model.printer import DEFAULT_PRINTER, FORMAT, Measurements, Printer, PrintersFile


def printers_path() -> Path:
    """Return the path of the file of saved printers, whether or not it exists."""
    from typer import get_app_dir

    if chosen := os.environ.get("PNPGEN_CONFIG_DIR"):
        return Path(chosen) / "printers.yaml"
    folder = Path(get_app_dir("pnpgen"))
    if folder == Path("pnpgen"):  # XDG_CONFIG_HOME is empty, which means the same as unset
        folder = Path.home() / ".config" / "pnpgen"
    return folder / "printers.yaml"


def saved_printers() -> dict[str, Measurements]:
    """Return every saved printer.

    A faulty file raises a `Problem`, so it is neither ignored nor overwritten.
    """
    path, report = printers_path(), Report()
    if not path.exists():
        return {}
    tree = read_yaml(path, report)
    saved = validate(PrintersFile, tree, report) if tree and check_format(tree, FORMAT, report) else None
    for error in report.errors[:1]:
        hint = error.hint or "mend this file of saved printers, or delete it and calibrate again"
        raise Problem(error.code, error.message, hint, Span(error.file or str(path), error.line))
    return saved.printers if saved else {}


def find_printer(name: str | None) -> Printer | None:
    """Return the printer of that name or, given no name, the default one if it has been saved."""
    printers = saved_printers()
    if name is not None and name not in printers:
        hint = did_you_mean(name, printers) or f"measure it first: pnpgen calibrate --printer {name}"
        raise UsageError("unknown-printer", f'no printer is saved as "{name}"', hint)
    name = name or DEFAULT_PRINTER
    return Printer(name, printers[name]) if name in printers else None


def printers_file(printers: dict[str, Measurements]) -> bytes:
    """Return the content of the file that holds these printers."""
    content = PrintersFile(format=FORMAT, printers=printers).model_dump(mode="json")
    text = yaml.safe_dump(content, allow_unicode=True, default_flow_style=None, sort_keys=False)
    return f"# Written by pnpgen calibrate. Every number is in millimetres.\n{text}".encode()
