import gc
import json
import os
import shutil
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from pnpgen.cli.app import program
from pnpgen.core.codes import code_table
from pnpgen.core.diagnostics import Diagnostic, MergedDiagnostic

ROOT = Path(__file__).parent.parent

# The terminal speaks English whatever the machine's language, here and in the programs that tests start.
os.environ["LC_MESSAGES"] = "C"
if "LC_ALL" in os.environ:
    os.environ["LC_CTYPE"] = os.environ.pop("LC_ALL")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# As in the program, the garbage collector looks rarely.
gc.set_threshold(200_000, 20, 20)


def pytest_collection_finish():
    """Keep the collector from going through the imported modules and the collected tests again."""
    gc.freeze()


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def found(self, code):
        """The diagnostics with this code, from a run with --json."""
        return [found for found in self.json["diagnostics"] if found["code"] == code]

    @property
    def codes(self):
        """The codes of all errors and warnings, from a run with --json."""
        return [found["code"] for found in self.json["diagnostics"] if found["severity"] != "note"]


class Project:
    """An empty working folder in which to write files and run pnpgen."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        )
        return path

    def link(self, name, target):
        """A symlink. Windows may refuse to make one, and Wine makes none without saying so."""
        path = self.folder / name
        with suppress(OSError):
            path.symlink_to(target)
        if not path.is_symlink():
            pytest.skip("this user may not make symlinks")

    def copy_game(self, name):
        return shutil.copytree(ROOT / "cards" / name, self.folder / "cards" / name)

    def run(self, *arguments):
        words = [str(argument) for argument in arguments]
        result = CliRunner().invoke(program(*words[:1]), words, catch_exceptions=False)
        return Outcome(result.exit_code, result.stdout, result.stderr)


@pytest.fixture(autouse=True)
def unlisted_diagnostics(monkeypatch):
    """Fails any test during which this process makes a diagnostic that the table of codes does not allow."""
    unlisted = set()

    def checking(init):
        @wraps(init)
        def checked(self, *arguments, **named):
            init(self, *arguments, **named)
            severities = code_table()[self.code].severities if self.code in code_table() else ()
            # --strict, and an edit that the page refuses, make an error of any warning.
            is_promoted = self.severity == "error" and "warning" in severities
            if self.severity not in severities and not is_promoted:
                unlisted.add(f"{self.severity}[{self.code}]")

        return checked

    for kind in (Diagnostic, MergedDiagnostic):
        monkeypatch.setattr(kind, "__init__", checking(kind.__init__))
    yield unlisted
    assert not unlisted, "pnpgen/core/catalogue/codes.toml does not list these"


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PNPGEN_CONFIG_DIR", str(tmp_path / "config"))
    return Project(folder)
