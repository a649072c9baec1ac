import hashlib
import os
import shutil
import subprocess

import pytest

from pnpgen.changes import git as changes_git
from tests.text.made_fonts import block_font

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="{}"/></svg>'


@pytest.fixture(autouse=True)
def _no_outer_repository(monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))


def commit(folder="."):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Save"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def dotted(demo):
    """The game with a layout and an icon that lie in the project round it."""
    layout = "extends: spell\nelements: [{icon: dot, if: '{{ cost > 2 }}', y: 60mm, height: 7mm}]"
    demo.project.write("layouts/dotted.yaml", layout)
    demo.project.write("layouts/icons/dot.svg", DOT.format(4))
    demo.game["components"]["spells"]["front"] = "dotted"
    demo.save()
    return demo


def test_cards_and_the_projects_art_are_read_as_they_were(dotted):
    commit()
    assert dotted.work("--since", "HEAD") == {}
    dotted.cards[0]["cost"] = 2
    dotted.save()
    commit()
    dotted.project.write("layouts/icons/dot.svg", DOT.format(3))
    files = {path: path.read_bytes() for path in dotted.project.folder.rglob("*") if path.is_file()}
    assert dotted.work("--since", "HEAD") == {"Undertow": ("changed", 1, 1)}
    assert dotted.work("--since", "HEAD~1").keys() == {"Spark", "Undertow"}
    assert {path: path.read_bytes() for path in dotted.project.folder.rglob("*") if path.is_file()} == files


@pytest.mark.parametrize("case", ["ignored", "outside", "lfs"])
def test_art_that_git_does_not_hold_is_no_change(dotted, case):
    if case == "ignored":
        dotted.project.write(".gitignore", "*.svg")
    if case == "lfs":
        digest = hashlib.sha256(DOT.format(4).encode()).hexdigest()
        pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 99\n"
        dotted.project.write("layouts/icons/dot.svg", pointer)
    commit("cards/demo" if case == "outside" else ".")
    dotted.project.write("layouts/icons/dot.svg", DOT.format(4))
    outcome = dotted.run("diff", "--since", "HEAD", "--json")
    assert (outcome.json["changed"], outcome.codes) == ([], [])


def test_a_lone_file_deep_in_a_repository(project):
    project.write("游戏/my decks/卡牌.csv", "name,text\nSword,Cut\n")
    commit()
    project.write("游戏/my decks/卡牌.csv", "name,text\nSword,Slash\n")
    assert "[-Cut-]{+Slash+}" in project.run("diff", "游戏/my decks/卡牌.csv", "--since", "HEAD").out


def validation_error(demo, ref, status=2):
    [error] = demo.run("diff", f"--since={ref}", "--json", status=status).found("git")
    return f"{error['message']}; {error['hint']}"


def test_no_repository_and_no_git(demo, monkeypatch):
    assert "not in a git repository" in validation_error(demo, "HEAD")
    monkeypatch.setenv("PATH", "")
    assert "needs git" in validation_error(demo, "HEAD")


@pytest.mark.parametrize("ref", ["HAED", "--all", "-h", "", "HEAD~5", "HEAD..HEAD", "^HEAD", "HEAD:cards"])
def test_an_unknown_ref(dotted, ref):
    commit()
    assert f'no commit, branch or tag "{ref}"' in validation_error(dotted, ref)


def test_a_game_that_did_not_exist(demo):
    commit()
    assert 'cards/demo/game.yaml did not exist at "HEAD"' in validation_error(demo, "HEAD")


def test_a_game_that_was_broken(dotted):
    dotted.write("spells.yaml", "- name: [")
    commit()
    assert "cannot be read; cards/demo/spells.yaml:" in validation_error(dotted, "HEAD", status=1).replace(
        "\\", "/"
    )


def test_a_web_font_that_is_no_longer_used_is_read_from_the_commit(demo):
    demo.write("fonts/Blocks.woff2", block_font(flavor="woff2"))
    demo.game["fonts"] = {"default": {"regular": "Blocks.woff2"}}
    demo.save()
    commit()
    del demo.game["fonts"]
    outcome = demo.run("diff", "--since", "HEAD", "--json")
    assert (len(outcome.json["changed"]), outcome.codes) == (3, [])


@pytest.fixture
def marker(dotted, tmp_path):
    """A program that leaves a file behind if it is run, and that file."""
    if os.name == "nt":
        pytest.skip("the program is a shell script")
    commit()
    program, left = tmp_path / "program", tmp_path / "it-ran"
    program.write_text(f"#!/bin/sh\ntouch '{left}'\n")
    program.chmod(0o755)
    return program, left


def git(*arguments, given=None):
    done = subprocess.run(
        ["git", *map(str, arguments)], check=True, capture_output=True, text=True, input=given
    )
    return done.stdout.strip()


@pytest.mark.parametrize("ref", ["HEAD", ":cards/demo/game.yaml", "nothing"])
def test_nothing_that_the_repository_configures_is_run(dotted, marker, ref):
    program, left = marker
    keys = (
        "core.fsmonitor core.pager core.editor core.askPass core.sshCommand core.alternateRefsCommand"
        " pager.ls-tree pager.cat-file pager.rev-parse pager.check-ignore pager.for-each-ref gpg.program"
        " filter.x.clean filter.x.smudge filter.x.process diff.x.textconv diff.external credential.helper"
    )
    for key in keys.split():
        git("config", key, program)
    dotted.project.write(".gitattributes", "* filter=x diff=x")
    for hook in ("post-index-change", "reference-transaction", "post-checkout", "fsmonitor-watchman"):
        shutil.copy(program, dotted.project.write(f".git/hooks/{hook}", ""))
    dotted.run("diff", "--since", ref, status=0 if ref == "HEAD" else 2)
    assert not left.exists()


@pytest.mark.parametrize("transport", ["ext", "file"])
@pytest.mark.parametrize("old_git", [False, True])
def test_a_missing_object_is_not_fetched(dotted, marker, monkeypatch, transport, old_git):
    program, left = marker
    if old_git:
        monkeypatch.delitem(changes_git._ENVIRONMENT, "GIT_NO_LAZY_FETCH")
    digest = git("rev-parse", "HEAD:cards/demo/spells.yaml")
    (dotted.project.folder / ".git/objects" / digest[:2] / digest[2:]).unlink()
    git("config", "remote.origin.url", f"ext::{program}" if transport == "ext" else ".")
    git("config", "remote.origin.uploadpack", program)
    git("config", "remote.origin.promisor", "true")
    git("config", f"protocol.{transport}.allow", "always")
    assert dotted.run("diff", "--since", "HEAD", "--json", status=1).codes == ["git"]
    assert not left.exists()


def test_a_git_in_the_working_folder_is_not_run(dotted, marker, monkeypatch):
    program, left = marker
    for name in ("git", "cards/demo/git"):
        shutil.copy(program, name)
    monkeypatch.setenv("PATH", f".{os.pathsep}{os.environ['PATH']}")
    assert dotted.work("--since", "HEAD") == {}
    assert not left.exists()


def test_a_repository_whose_files_are_said_to_be_elsewhere(dotted, tmp_path):
    commit()
    (tmp_path / "elsewhere").mkdir()
    git("config", "core.worktree", tmp_path / "elsewhere")
    assert "files are elsewhere" in validation_error(dotted, "HEAD", status=1)


@pytest.mark.parametrize(("name", "levels"), [("a.yaml", 6), ("a" * 200, 9)])
def test_a_small_repository_of_countless_files_is_refused(dotted, name, levels):
    commit()
    entry = f"100644 blob {git('hash-object', '-w', '--stdin', given='a')}"
    for level in range(levels):
        rows = "".join(f"{entry}\t{n}{'' if level else name}\n" for n in range(7))
        entry = f"040000 tree {git('mktree', given=rows)}"
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    made = git(*author, "commit-tree", "-m", "Many", entry.split()[-1])
    assert dotted.run("diff", "--since", made, "--json", status=1).codes == ["limit"]
