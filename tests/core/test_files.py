"""Whatever goes wrong while writing, the last output stays whole."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.export.games import run_program

posix = pytest.mark.skipif(os.name != "posix", reason="needs symlinks or signals")


@pytest.fixture
def last(project):
    project.write("deck.csv", "name\nold\n")
    assert project.run("build", "deck.csv").status == 0
    project.write("deck.csv", "name\nnew\n")
    pdf = project.folder / "out/deck/deck.pdf"
    content = pdf.read_bytes()
    yield
    assert pdf.read_bytes() == content
    assert list(pdf.parent.iterdir()) == [pdf]


def failing(error):
    def fail(*arguments):
        raise error

    return fail


def test_errors_in_the_game(project, last):
    project.write("deck.csv", "name\n한\n")
    outcome = project.run("build", "deck.csv")
    assert outcome.status == 1
    assert "nothing was written" in outcome.out


def test_a_full_disk(project, last, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(OSError(errno.ENOSPC, "No space left on device")))
    outcome = project.run("build", "deck.csv")
    assert outcome.status == 1
    assert "cannot write out/deck/deck.pdf: the disk is full" in outcome.err


def test_a_write_that_the_system_cuts_short(project, last):
    resource = pytest.importorskip("resource", reason="needs a limit on file size")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "pnpgen", "build", "deck.csv"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 1
    assert "the disk is full" in done.stderr


def test_a_pdf_locked_by_a_viewer(project, last, monkeypatch):
    monkeypatch.setattr(Path, "replace", failing(PermissionError(errno.EACCES, "Access is denied")))
    outcome = project.run("build", "deck.csv")
    assert outcome.status == 1
    assert "if it is open in a viewer, close it" in outcome.err


def test_ctrl_c(project, last, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(KeyboardInterrupt()))
    outcome = project.run("build", "deck.csv")
    assert outcome.status == 130
    assert "stopped" in outcome.err


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_stops_a_build_as_ctrl_c_does(project, last, name):
    done = run_program(f"os.fsync = lambda file: signal.raise_signal(signal.{name})", "build", "deck.csv")
    assert done.returncode == 130
    assert done.stderr.startswith("error[interrupted]")


@posix
def test_a_build_under_nohup_outlives_its_terminal(project):
    project.write("deck.csv", "name\nImp\n")
    prelude = """
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        os.fsync = lambda file: signal.raise_signal(signal.SIGHUP)
    """
    assert run_program(prelude, "build", "deck.csv").returncode == 0


def test_ctrl_c_while_the_program_loads(project, last):
    prelude = """
        def interrupt(event, arguments):
            if event == "import" and arguments[0] == "typer":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(interrupt)
    """
    done = run_program(prelude, "build", "deck.csv")
    assert (done.returncode, done.stderr) == (130, "error[interrupted]: stopped\n")


@posix
@pytest.mark.parametrize("link", ["out", "out/deck"])
@pytest.mark.parametrize("command", [["build"], ["export", "--to", "pdf"]], ids=" ".join)
def test_an_output_folder_that_links_to_itself(project, link, command):
    project.write("deck.csv", "name\nImp\n")
    path = project.folder / link
    path.parent.mkdir(exist_ok=True)
    path.symlink_to(path)
    outcome = project.run(*command, "deck.csv", "--json")
    assert outcome.status == 1
    assert "leads back to itself" in outcome.found("write")[0]["message"]


def test_piped_output_is_utf8_whatever_the_code_page(project, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    project.write("deck.csv", "name\n火\n한\n")
    prelude = "sys.stdout.reconfigure(encoding='cp1252'); sys.stderr.reconfigure(encoding='cp1252')"
    assert "火" in run_program(prelude, "list", "deck.csv").stdout
    assert "한" in run_program(prelude, "check", "deck.csv").stderr
