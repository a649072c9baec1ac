"""The table of codes holds just what the source raises, and names only things that exist."""

import json
import re
from pathlib import Path

import pytest

import pnpgen
from pnpgen.core.codes import CodeRow, code_table
from pnpgen.core.diagnostics import Report
from pnpgen.starter.schema import KINDS, schema
from tests.core.raised_codes import SEVERITIES, Raised, raised_codes
from tests.release.interface import parameters_of_commands

PACKAGE = Path(pnpgen.__file__).parent
RELEASED = Path(__file__).parent.parent / "release" / "codes.txt"


def read(file):
    return file.read_text(encoding="utf-8")


def disagreements(raised, table):
    """List what is wrong between the places that raise codes and the table."""
    faults = []
    for code, severity, place in raised:
        if code is None:
            faults.append(f"{place} computes its code; write each code out")
        elif code not in table or not table[code].severities:
            faults.append(f"{place} raises {code}, which is not listed")
        elif severity and severity not in table[code].severities:
            faults.append(f"{place} raises {code} as {severity}, which its row does not have")
    for code, row in table.items():
        severities = {found.severity for found in raised if found.code == code}
        if row.severities and not severities:
            faults.append(f"{code} is listed and never raised")
    return faults


def test_the_table_agrees_with_the_source():
    raised = raised_codes({str(file.relative_to(PACKAGE)): read(file) for file in PACKAGE.rglob("*.py")})
    for file in PACKAGE.glob("preview/static/**/*.js"):
        raised += [Raised(code, "error", file.name) for code in re.findall(r'failure\("(.*?)"', read(file))]
    assert disagreements(raised, code_table()) == []


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ('report.warning("tight", "so")', None),
        ('report.warning(code="tight", message="so")', None),
        ("pass", "tight is listed and never raised"),
        ('report.warning("tight" if a else "loose", "so")', "raises loose, which is not listed"),
        ('report.warning("tight", "so"); raise Problem("loose", "so")', "raises loose, which is not listed"),
        ('report.warning("tight", "so"); report.note("gone", "so")', "raises gone, which is not listed"),
        ('report.warning("tight", "so"); report.warning(f"{a}-b", "so")', "computes its code"),
        ('report.error("tight", "so")', "raises tight as error"),
        ('raise UsageError("tight", "so")', "raises tight as error"),
        ('found("note", Problem("tight", "so"))', "raises tight as note"),
        ('level = "warning" if a else "note"; report.add(level, "tight", "so")', "raises tight as note"),
    ],
)
def test_each_kind_of_disagreement_is_found(statement, fault):
    sources = {"diagnostics": read(PACKAGE / "core/diagnostics.py"), "new": f"def check(): {statement}"}
    table = {"tight": CodeRow(["warning"], {}, {}), "gone": CodeRow([], {}, {})}
    faults = disagreements(raised_codes(sources), table)
    assert [fault in text for text in faults] == ([True] if fault else [])


def test_every_test_watches_the_diagnostics_that_are_made(unlisted_diagnostics):
    report = Report()
    report.error("overflow", "listed")
    report.error("overflew", "not listed")
    report.note("overflow", "not at this severity")
    assert unlisted_diagnostics == {"error[overflew]", "note[overflow]"}
    unlisted_diagnostics.clear()


def test_rows_are_sorted_and_whole():
    assert list(code_table()) == sorted(code_table())
    for code, row in code_table().items():
        assert re.fullmatch("[a-z]+(-[a-z]+)*", code)
        assert row.severities == [severity for severity in SEVERITIES if severity in row.severities], code
        for texts in (row.summary, row.explanation):
            assert set(texts) == {"en", "zh"}, code
            assert re.search("[\u4e00-\u9fff]", texts["zh"]), code
            assert all(text.count("`") % 2 == 0 and "\n" not in text for text in texts.values()), code
        assert 0 < len(row.summary["en"]) <= 80, code
        assert "`" not in row.summary["en"] + row.summary["zh"], code


def test_explanations_name_only_commands_options_and_keys_that_exist():
    commands = parameters_of_commands()
    options = {"--help"}.union(*commands.values())
    schemas = json.dumps([schema(kind) for kind in KINDS])
    not_keys = {"ignore_warnings", "lnum", "classic", "none"}  # a card's column, and values
    unknown = []
    for code, row in code_table().items():
        for quoted in re.findall("`(.*?)`", " ".join(row.explanation.values())):
            command = re.match(r"pnpgen (\w+)", quoted)
            known = commands.get(command[1], {}) if command else options
            exists = [option in known for option in re.findall(r"--[a-z-]+", quoted)]
            if command:
                exists.append(command[1] in commands)
            elif (key := re.match(r"([a-z_]+)(: |$)", quoted)) and key[1] not in not_keys:
                exists.append(f'"{key[1]}": {{' in schemas)
            if not all(exists):
                unknown.append((code, quoted))
    assert unknown == []


def test_a_code_of_an_earlier_release_keeps_its_row():
    """A game may name it under `ignore`. If it is no longer raised, its row has no severities."""
    assert set(read(RELEASED).split()) - set(code_table()) == set()
