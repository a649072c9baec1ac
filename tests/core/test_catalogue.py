"""The catalogue is complete in both languages, and holds just the words that the code asks for."""

import ast
import re
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import pnpgen
from pnpgen.core.catalogue import Wording, entries

PACKAGE = Path(pnpgen.__file__).parent
SOURCES = {
    "paper": ["export/*.py", "impose/**/*.py", "compose/**/*.py", "rulebook/**/*.py"],
    "charts": ["advice/charts/*.py", "advice/fit/*.py"],
    "cures": ["advice/suggest/**/*.py"],
    "table": ["export/vtt/*.py"],
    "terminal": ["cli/**/*.py", "core/codes.py"],
    "page": ["preview/**/*.py", "preview/static/**/*.js", "preview/static/**/*.html"],
}

# Keys that reach the look-up in a variable, by the file that names them.
INDIRECT = {
    "paper": {
        "impose/kit.py": "cards tokens standees boards boxes dice die-faces",
        "export/quote.py": "quote-component quote-shape quote-quantity quote-fronts quote-backs quote-size "
        "quote-sides shape-card shape-round shape-square shape-hex shape-box shape-board shape-standee "
        "shape-die shape-rulebook",
        "impose/contents.py": "sheets in-the-kit how-to-print how-to-cut credits "
        "print-single print-fronts-only print-fold print-duplex print-duplex-short print-duplex-split "
        "print-duplex-short-split cut-fold cut-blocks cut-none cut-corners cut-lines cut-order cut-tokens "
        "cut-by-silhouette cut-by-cricut cut-by-laser cut-by-hand cut-loose-backs "
        "cut-standees cut-boards cut-boxes cut-stickers cut-cubes",
    },
    "charts": {"advice/charts/sweep.py": "filled-points hollow-points players-left-out"},
    "cures": {},
    "table": {},
    "terminal": {"core/diagnostics.py": "error warning note"},
    "page": {
        "preview/static/counts/counts.js": "noCards",
        "preview/static/shared/edits.js": "stepSave stepAdd stepDuplicate stepRemove",
        "preview/static/print/printing.js": "noneChosen noRecord upToDate noSheets",
        "preview/static/setups/setups.js": "noSetups sound unknown hazard can-fail impossible",
        "preview/static/table/notes.js": "row-above row-headings row-total row-section row-remark "
        "row-placeholder",
        "preview/static/table/roles.js": "by-stated by-layout by-heading by-shape role-none role-title "
        "role-copies role-cost role-type role-colour role-art role-rules role-flavour role-subtitle "
        "role-attack role-defence role-health role-footer role-hidden role-id role-setting",
        "preview/static/shared/status.js": "error warning note faultTitle brokenTitle "
        "offline busy broken live",
    },
}


def forms(text):
    return [text] if isinstance(text, str) else [text["one"], text["other"]]


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def python_keys(source):
    def outcomes(node):
        if isinstance(node, ast.IfExp):
            return outcomes(node.body) + outcomes(node.orelse)
        return [node.value] if isinstance(node, ast.Constant) else []

    for node in ast.walk(ast.parse(source)):
        if (
            isinstance(node, ast.Call)
            and ast.unparse(node.func).endswith(("wording", "StepLabel"))
            and node.args
        ):
            yield from outcomes(node.args[0])


def script_keys(source):
    """Yield the strings that the first argument of each word() can come to."""
    for argument in re.findall(r"\bword\((?=((?:[^(),]|\([^()]*\))*))", source):
        yield from re.findall(r'(?:^|[?:])\s*"([^"]*)"', argument)


def html_keys(source):
    return re.findall(r'data-(?:word|tip|label)="([^"]*)"', source)


@cache
def asked_keys(subject):
    readers = {".py": python_keys, ".js": script_keys, ".html": html_keys}
    keys = set()
    for pattern in SOURCES[subject]:
        for file in PACKAGE.glob(pattern):
            keys.update(readers[file.suffix](file.read_text(encoding="utf-8")))
    for file, listed in INDIRECT[subject].items():
        source = (PACKAGE / file).read_text(encoding="utf-8")
        for key in listed.split():
            assert f'"{key}"' in source or f" {key}: " in source, f"{file} no longer names {key}"
            keys.add(key)
    return keys


@pytest.mark.parametrize("subject", SOURCES)
def test_every_entry_has_both_languages_with_the_same_placeholders(subject):
    for key, entry in entries(subject).items():
        assert set(entry) == {"en", "zh"}, key
        texts = forms(entry["en"]) + forms(entry["zh"])
        assert all(texts), key
        for text in texts:
            assert all(name.isidentifier() and spec in ("", ",") for name, spec in placeholders(text)), key
        if entry["en"] != "{summary}":  # the terminal's own sentence, which Chinese builds from its parts
            assert len({frozenset(name for name, _ in placeholders(text)) for text in texts}) == 1, key


@pytest.mark.parametrize("subject", SOURCES)
def test_every_key_that_is_asked_for_exists(subject):
    assert asked_keys(subject) - set(entries(subject)) == set()


@pytest.mark.parametrize("subject", SOURCES)
def test_no_key_is_unused(subject):
    assert set(entries(subject)) - asked_keys(subject) == set()


def test_no_key_is_in_two_of_the_pages_files():
    files = (PACKAGE / "core/catalogue/page").glob("*.toml")
    keys = Counter(key for file in files for key in tomllib.loads(file.read_text(encoding="utf-8")))
    assert keys.keys() == entries("page").keys()
    assert [key for key, count in keys.items() if count > 1] == []


def test_scripts_hold_no_chinese_of_their_own():
    for file in (PACKAGE / "preview/static").rglob("*.*"):
        assert not re.search("[\u4e00-\u9fff]", file.read_text(encoding="utf-8")), file.name


@pytest.mark.parametrize(
    ("lang", "n", "expected"),
    [
        ("en", 1, "1 card"),
        ("en", 0, "0 cards"),
        ("de", 1200, "1,200 cards"),
        ("zh", 1, "1 张"),
        ("zh_TW", 1200, "1,200 张"),
        ("ZH-Hans", 2, "2 张"),
    ],
)
def test_the_language_and_the_number_choose_the_text(lang, n, expected):
    assert Wording("charts", lang)("cards", n=n) == expected


def test_braces_in_a_value_stay_as_they_are():
    assert Wording("charts", "en")("copies-of", title="{n} {}") == "copies of {n} {}"
