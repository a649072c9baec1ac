"""`pnpgen explain`, and the help with codes that other commands add in the terminal."""

import ctypes
import sys
from types import SimpleNamespace

import pytest
from typer.testing import _NamedTextIOWrapper

from pnpgen.cli.language import system_language
from pnpgen.core.codes import code_table

OVERFLOW = code_table()["overflow"]
POINTER = "For what a code means and what to do, run: pnpgen explain copies"


@pytest.fixture
def faulty(project):
    """Two games, each with a warning and two errors of one code."""
    for name in "ab":
        project.write(f"cards/{name}/game.yaml", "ignore: zzz\ncomponents: {deck: {cards: deck.csv}}\n")
        project.write(f"cards/{name}/deck.csv", "name,count\nImp,some\nOgre,2\nTroll,many\n")
    return project


@pytest.mark.parametrize("typed", ["overflow", "error[overflow]", "a.csv:3: error[overflow]: so", "OVERFLOW"])
def test_a_code_is_explained_as_typed_or_pasted(project, typed):
    outcome = project.run("explain", typed)
    assert outcome.status == 0
    assert outcome.out == f"error [overflow]: {OVERFLOW.summary['en']}\n\n{OVERFLOW.explanation['en']}\n"


def test_all_of_a_codes_severities_are_named(project):
    assert project.run("explain", "font").out.startswith("error or warning [font]: ")
    assert project.run("explain", "font", "--lang", "zh").out.startswith("错误或警告 [font]：字体")


def test_with_no_code_all_are_listed(project):
    listed = [line.split(maxsplit=1) for line in project.run("explain").out.splitlines()[:-2]]
    assert listed == [[code, row.summary["en"]] for code, row in code_table().items()]


def test_json_gives_one_code_or_all(project):
    row = {"code": "overflow", "severities": ["error"], "summary": "文字或其他内容放不下"}
    row["explanation"] = OVERFLOW.explanation["zh"]
    answer = project.run("explain", "overflow", "--json", "--lang", "zh").json
    assert answer == {"ok": True, "codes": [row], "diagnostics": []}
    assert [one["code"] for one in project.run("explain", "--json").json["codes"]] == list(code_table())


def test_an_unknown_code_gets_the_nearest(project):
    outcome = project.run("explain", "warning[overflw]")
    assert outcome.status == 2
    assert outcome.err == 'error[usage]: there is no code "overflw"\n  hint: did you mean "overflow"?\n'
    assert project.run("explain", "zzz", "--json").found("usage")[0]["hint"].startswith("pnpgen explain")


def test_the_systems_language_holds_unless_one_is_asked_for(project, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert OVERFLOW.explanation["zh"] in project.run("explain", "overflow").out
    assert OVERFLOW.explanation["en"] in project.run("explain", "overflow", "--lang", "en").out


@pytest.mark.parametrize(
    ("variables", "windows_id", "expected"),
    [
        ({}, None, "en"),
        ({"LANG": "zh_TW.UTF-8"}, None, "zh"),
        ({"LANG": "zh.UTF-8", "LC_ALL": ""}, None, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "de_DE"}, None, "en"),
        ({"LC_MESSAGES": "zh_CN", "LC_ALL": "C"}, None, "en"),
        ({}, 0x0804, "zh"),
        ({}, 0x0404, "zh"),
        ({}, 0x0409, "en"),
        ({}, 0x1000, "en"),
        ({"LANG": "en_US"}, 0x0804, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, windows_id, expected):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: windows_id)
    with monkeypatch.context() as system:
        for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
            system.delenv(name, raising=False)
        for name, value in variables.items():
            system.setenv(name, value)
        system.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        system.setattr(sys, "platform", "win32" if windows_id else "linux")
        found = system_language()
    assert found == expected


def test_chinese_adds_each_codes_summary_once_in_a_run(faulty, monkeypatch):
    english, as_json = faulty.run("check").err.splitlines(), faulty.run("check", "--json")
    assert sum("error[copies]" in line for line in english) == 4
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    for _ in range(2):
        lines = faulty.run("check").err.splitlines()
        added = [line for line in lines if line not in english]
        assert added == [
            "错误 [copies]：份数不是有效的整数",
            "警告 [unknown-code]：要忽略的代码不存在",
            "要了解某个代码的含义和解决办法，请运行：pnpgen explain copies",
        ]
        assert lines[lines.index(added[0]) + 1].startswith("cards/a/deck.csv:2: error[copies]")
        assert [line for line in lines if line not in added] == english
    assert faulty.run("check", "--json") == as_json


def test_english_points_to_explain_only_on_a_terminal_and_after_trouble(faulty, monkeypatch):
    assert POINTER not in faulty.run("check").err
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda self: True)
    shown = faulty.run("check").err
    assert shown.count("pnpgen explain copies") == 1
    assert POINTER in shown.splitlines()[-1]
    faulty.write("deck.yaml", "monsters:\n  - {name: Imp}\n  - {name: Ogre}\n")
    noted = faulty.run("check", "deck.yaml").err
    assert "note[card-file]" in noted
    assert "pnpgen explain" not in noted
