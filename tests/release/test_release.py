"""Every release's commands, options, JSON keys and Python names keep working. See `interface.py`."""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.release.interface import parameters_of_commands, python_signatures

HERE = Path(__file__).parent
RELEASED = {
    file.parent.name: json.loads(file.read_text(encoding="utf-8"))
    for file in sorted(HERE.glob("*/interface.json"))
}


def of_each_release(part):
    return [(release, item) for release, interface in RELEASED.items() for item in interface[part]]


@pytest.mark.parametrize(("release", "command"), of_each_release("commands"))
def test_a_command_takes_what_it_took(release, command):
    then, now = RELEASED[release]["commands"][command], parameters_of_commands()[command]
    for flag, took in then.items():
        assert now[flag]["values"] == took["values"], flag
        assert now[flag]["repeats"] >= took["repeats"], flag
    assert all(then.get(flag, {}).get("required") for flag in now if now[flag]["required"])


@pytest.mark.parametrize(("release", "name"), of_each_release("python"))
def test_a_python_name_takes_what_it_took(release, name):
    then, now = RELEASED[release]["python"][name], python_signatures()[name]
    assert [each for each in now if each in then] == then
    positional = [each for each in then if each[1] == "POSITIONAL_OR_KEYWORD"]
    assert now[: len(positional)] == positional
    assert all(default for _, _, default in (each for each in now if each not in then))


def differences(then, now, at):
    """Where `now` lacks or changes what `then` says. It may add keys, files and diagnostics."""
    if at[-1] in ("message", "hint", "stamp") or ("replay" in at and at[-1] in ("text", "measures")):
        return []  # wording may change, and so may a new card's code and the deal that a seed gives
    # An image may be named by its bytes, which differ between systems. The releases' were recorded on Linux.
    if at[-2:] == ("files", 0) and sys.platform != "linux":
        then, now = (re.sub(r"-[0-9a-f]{8}\.png$", "-*.png", str(name)) for name in (then, now))
    if isinstance(then, dict) and isinstance(now, dict):
        return [
            found
            for key in then
            for found in (differences(then[key], now[key], (*at, key)) if key in now else [(*at, key)])
        ]
    if at[-1] in ("diagnostics", "files"):
        return [(at, old) for old in then if all(differences(old, new, (*at, 0)) for new in now)]
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [
            found for old, new in zip(then, now, strict=True) for found in differences(old, new, (*at, 0))
        ]
    return [] if now == (pytest.approx(then) if isinstance(then, float) else then) else [(at, then, now)]


@pytest.mark.parametrize(
    ("release", "run"),
    of_each_release("runs"),
    ids=lambda run: run["commands"][-1] if isinstance(run, dict) else run,
)
def test_a_command_answers_as_it_did(project, release, run):
    shutil.copytree(HERE / release / "project", project.folder, dirs_exist_ok=True)
    for command in run["commands"]:
        outcome = project.run(*shlex.split(command), "--json")
    assert differences(run["json"], outcome.json, ("json",)) == []
    assert outcome.status == run["status"]
