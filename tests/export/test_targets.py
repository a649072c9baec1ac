"""The table of export targets agrees with the targets' modules, the command and the manual."""

from pathlib import Path

import pytest

from pnpgen.export.options import ExportOptions
from pnpgen.export.targets import TARGETS, targets_taking
from pnpgen.model.lone_options import option_name
from tests.faces import write_game

VALUES = {"dpi": ["50"], "bleed": ["1mm"], "base_url": ["https://example.com/g/"], "paired_names": []}
VALUES |= {"nearest_size": [], "numbered": [], "split": []}
LAYOUT = 'elements: [{inset: 8mm, text: "{{ title }}"}]'


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_writes_its_own_folder_with_all_its_options(project, name):
    write_game(project, LAYOUT, [{"id": "one", "title": "One"}], size="poker", back="plain")
    options = [word for key in TARGETS[name].options for word in (option_name(key), *VALUES[key])]
    outcome = project.run("export", "g", "--to", name, *options)
    assert outcome.status == 0, outcome.err
    assert any(Path("out/g", name).glob("[!.]*"))


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_writes_nothing_for_a_game_with_an_error(project, name):
    write_game(project, LAYOUT, [{"id": "one", "title": "word " * 2000}], size="poker", back="plain")
    outcome = project.run("export", "g", "--to", name, "--json")
    assert outcome.status == 1 and "overflow" in outcome.codes
    assert not Path("out/g", name).exists()


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_refuses_the_options_of_others(project, name):
    for key in set(ExportOptions._fields) - TARGETS[name].options.keys():
        outcome = project.run("export", "g", "--to", name, option_name(key), *VALUES[key])
        assert outcome.status == 2
        assert f"{option_name(key)} does not go with --to {name}" in outcome.err


def test_the_help_gives_a_default_once_for_the_targets_that_share_it(monkeypatch):
    rows = {
        name: TARGETS["png"]._replace(options={"dpi": dpi}) for name, dpi in (("a", 3), ("b", 2), ("c", 2))
    }
    monkeypatch.setattr("pnpgen.export.targets.TARGETS", rows | {"d": TARGETS["mpc"]})
    assert targets_taking("dpi", str) == "a (3), b and c (2)"
