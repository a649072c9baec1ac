"""An export replaces its own files, all or none, and touches no others."""

import errno
import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from pnpgen.core import workers
from pnpgen.export import render_pool
from tests.export.games import RED, cards, code, contents, export, images, run_program, write_game

posix = pytest.mark.skipif(os.name != "posix", reason="needs symlinks or process groups")
MANIFEST = ".pnpgen-export.json"


def again(project, status=0):
    return export(project, "png", "--dpi", "10", status=status)


@pytest.fixture
def folder(project):
    """The folder of an export, whose game has since lost a card and a component, and changed colour."""
    write_game(project, deck={"cards": cards(3)}, gone={"cards": cards(1)})
    folder = again(project).folder
    write_game(project, deck={"cards": cards(2, ink=code(RED))}, new={"cards": cards(1)})
    return folder


def test_stale_files_go_and_the_users_stay(project, folder):
    project.write("out/demo/png/deck/mine-front.png", "mine")
    again(project)
    assert images(folder) == [
        "deck/c0-front.png",
        "deck/c1-front.png",
        "deck/mine-front.png",
        "new/c0-front.png",
    ]
    assert not (folder / "gone").exists()
    assert [path.name for path in folder.parent.iterdir()] == ["png"]


def test_what_a_killed_run_left_is_cleared_once_it_is_old(project, folder):
    old, running = (project.write(f"out/demo/.pnpgen-export-{n * 12}.part/0", "").parent for n in "ab")
    os.utime(old, (0, 0))
    again(project)
    assert (old.exists(), running.exists()) == (False, True)


def test_a_stale_file_that_was_edited_is_kept(project, folder):
    edited = project.write("out/demo/png/deck/c2-front.png", "retouched")
    assert again(project).codes == ["edited-file"]
    assert edited.read_text() == "retouched"


@pytest.mark.parametrize("name", ["deck/c1-front.png", "new/c0-front.png", "new/c0-front.png/inner", "new"])
def test_anothers_file_is_never_written_over(project, folder, name):
    project.write(f"out/demo/png/{name}", "mine")
    before = contents(project.folder)
    [found] = [found for found in again(project, 1).json["diagnostics"] if found["severity"] == "error"]
    assert f"cannot write out/demo/png/{name.removesuffix('/inner')}" in found["message"]
    assert contents(project.folder) == before


def test_one_exported_file_copied_over_another_counts_as_edited(project, folder):
    (folder / "deck/c1-front.png").write_bytes((folder / "quantities.csv").read_bytes())
    before = contents(project.folder)
    assert again(project, 1).codes == ["in-the-way"]
    assert contents(project.folder) == before


@posix
def test_a_manifest_cannot_lead_outside_the_folder(project, folder):
    outside = project.write("notes/keep.txt", "keep")
    (folder / "linked").symlink_to(outside.parent)
    (folder / "link.txt").symlink_to(outside)
    names = ["../../../notes/keep.txt", str(outside), "linked/keep.txt", "link.txt", "", ".", "\0", "x" * 999]
    manifest = json.loads((folder / MANIFEST).read_text())
    manifest["files"] |= dict.fromkeys(names, hashlib.sha256(b"keep").hexdigest()) | {"deck": "", "a": None}
    (folder / MANIFEST).write_text(json.dumps(manifest))
    again(project)
    assert outside.read_text() == "keep"
    assert (folder / "link.txt").is_symlink() and not (folder / "gone").exists()


@posix
@pytest.mark.parametrize("link", ["out/demo", "out/demo/png", "out/demo/png/deck"])
def test_nothing_is_written_through_a_link(project, link):
    write_game(project, deck={"cards": cards(1)})
    outside = project.write("notes/keep.txt", "keep").parent
    (project.folder / link).parent.mkdir(parents=True)
    (project.folder / link).symlink_to(outside)
    assert again(project, 1).codes in (["path"], ["in-the-way"])
    assert contents(outside) == {"keep.txt": b"keep"}


def test_a_newer_manifest_is_refused(project, folder):
    (folder / MANIFEST).write_text('{"format": 2}')
    before = contents(project.folder)
    assert "newer pnpgen" in again(project, 1).found("format")[0]["message"]
    assert contents(project.folder) == before


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "files": 3}'])
def test_a_damaged_manifest_removes_nothing(project, folder, text):
    write_game(project, deck={"cards": cards(1)})
    (folder / "quantities.csv").unlink()
    (folder / MANIFEST).write_text(text)
    assert again(project).codes == ["manifest"]
    assert len(images(folder)) == 4


@pytest.mark.parametrize(
    ("failure", "status"), [(KeyboardInterrupt(), 130), (PermissionError(errno.EACCES, "locked"), 1)]
)
def test_a_failure_at_any_move_leaves_the_last_export_whole(project, folder, monkeypatch, failure, status):
    before, replace = contents(project.folder), Path.replace
    for failing in count():
        moves = count()

        def move(source, target, moves=moves, failing=failing):
            if next(moves) == failing:
                raise failure
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", move)
        outcome = project.run("export", "demo", "--to", "png", "--dpi", "10")
        if outcome.status == 0:
            break
        assert (outcome.status, contents(project.folder)) == (status, before)
    assert failing == 11


def test_a_full_disk_leaves_the_last_export_whole(project, folder, monkeypatch):
    def save(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(project.folder)
    monkeypatch.setattr("PIL.Image.Image.save", save)
    assert "the disk is full" in again(project, 1).found("write")[0]["message"]
    assert contents(project.folder) == before


def test_many_processes_write_the_same_bytes_as_one_and_a_small_job_starts_none(project, monkeypatch):
    started, start = [], workers._start_worker
    monkeypatch.setattr(workers, "_start_worker", lambda *given: started.append(given) or start(*given))
    monkeypatch.setattr(render_pool, "cores", lambda: 2)
    monkeypatch.setattr(render_pool, "_BATCH_IMAGES", 2)
    write_game(project, deck={"front": "default", "cards": cards(13)})
    export(project, "png", "--dpi", "50", "--out", "one")
    assert started == []
    monkeypatch.setattr(render_pool, "_PARALLEL_PIXELS", 0)
    export(project, "png", "--dpi", "50", "--out", "many")
    assert len(started) == 2
    assert contents(project.folder / "one") == contents(project.folder / "many")


@posix
@pytest.mark.parametrize(
    ("name", "whole_group"), [("SIGINT", True), ("SIGHUP", True), ("SIGTERM", True), ("SIGTERM", False)]
)
def test_a_signal_ends_every_process_and_leaves_the_last_export_whole(project, folder, name, whole_group):
    before, number = contents(folder.parent), getattr(signal, name)
    write_game(project, deck={"cards": cards(400)})
    with subprocess.Popen(
        [sys.executable, "-m", "pnpgen", "export", "demo", "--to", "png"],
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as run:
        try:
            while run.poll() is None and not any(folder.parent.glob("*.part/*")):
                time.sleep(0.01)
            (os.killpg if whole_group else os.kill)(run.pid, number)
            said = run.communicate(timeout=60)[1]  # the pipe closes only once every worker has gone
        finally:
            if run.returncode is None:
                os.killpg(run.pid, signal.SIGKILL)
    assert run.returncode == 130
    assert "error[interrupted]" in said and "Traceback" not in said and "Warning" not in said
    assert contents(folder.parent) == before


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_repeated_signals_while_files_are_moved_in_leave_the_last_export_whole(project, folder, name):
    before = contents(project.folder)
    prelude = f"""
        moves, replace = itertools.count(), os.replace
        def signalling(*paths):
            replace(*paths)
            if next(moves) >= 5:
                signal.raise_signal(signal.{name})
        os.replace = signalling
    """
    done = run_program(prelude, "export", "demo", "--to", "png", "--dpi", "10")
    assert (done.returncode, contents(project.folder)) == (130, before)


def test_an_interrupt_as_the_export_begins_leaves_no_staging_folder(project, folder, monkeypatch):
    before, mkdir = sorted(folder.parent.iterdir()), Path.mkdir

    def interrupted(path, **options):
        mkdir(path, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "mkdir", interrupted)
    again(project, status=130)
    assert sorted(folder.parent.iterdir()) == before
