"""Runs the examples in the docs, page by page, in an empty folder.

A fenced block marked `file=NAME` is written to that file, and one marked `append=NAME` is added at its end.
In a `console` block each `$ pnpgen` line is run, and the lines shown under it must be in its output,
where `...` stands for anything.
"""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from pnpgen.core import limits

ROOT = Path(__file__).parent.parent
PAGES = [
    page for folder in (ROOT, ROOT / "docs", ROOT / "docs/reference") for page in sorted(folder.glob("*.md"))
]
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    return [(shlex.split(info), body) for info, body in BLOCK.findall(page.read_text(encoding="utf-8"))]


def options_of(info):
    return dict(word.split("=", 1) for word in info if "=" in word)


def write_block(options, body):
    """Write a block to the file that it names, under the current folder."""
    path = Path(options.get("file") or options["append"])
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb" if "file" in options else "ab") as file:
        file.write(body.encode())


def squeezed(text):
    return " ".join(text.split())


def run_console(project, body, status):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "pnpgen", f"only pnpgen can be run from a console block: {command}"
        outcome = project.run(*arguments)
        output = squeezed(f"{outcome.err} {outcome.out}")
        assert outcome.status == status, f"{command}\n{outcome.err}{outcome.out}"
        for piece in re.split(r"\n|\.\.\.", shown):
            assert squeezed(piece) in output, f"{command}\n{outcome.err}{outcome.out}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any("console" in info for info, _ in blocks(page))],
    ids=lambda p: p.name,
)
def test_examples_run_as_shown(project, page):
    for info, body in blocks(page):
        options = options_of(info)
        if options.keys() & {"file", "append"}:
            write_block(options, body)
        elif "console" in info:
            run_console(project, body, int(options.get("status", 0)))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken, prose = [], re.sub(r"`!\[.*?`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, anchor = target.partition("#")
        file = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
        anchors = [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]
        if not file.exists() or (anchor and anchor not in anchors):
            broken.append(target)
    assert broken == []


def test_the_index_of_the_reference_links_every_page():
    index = ROOT / "docs/reference/README.md"
    linked = re.findall(r"\]\(([\w-]+\.md)", index.read_text(encoding="utf-8"))
    assert {page.name for page in index.parent.glob("*.md")} == {index.name, *linked}


@pytest.fixture(scope="module")
def tables():
    import pnpgen.preview.design.requests  # noqa: F401  # as other tests may have, and it has a `Move` too

    return runpy.run_path(str(ROOT / "docs/tables.py"))


def test_the_tables_are_fresh(tables):
    stale = [
        page.name for page in tables["PAGES"] if tables["remade"](page) != page.read_text(encoding="utf-8")
    ]
    assert stale == [], "run: python docs/tables.py"


def test_every_limit_has_a_row(tables):
    names = [name for name in vars(limits) if name.isupper() and name != "MEGABYTE"]
    assert len(tables["bounds"]().splitlines()[2:]) == len(names), "write a comment above each limit"


def test_every_part_of_a_file_has_a_table_of_its_keys(tables):
    text = "".join(page.read_text(encoding="utf-8") for page in tables["PAGES"])
    asked = [found[2].split() for found in tables["REGION"].finditer(text)]
    assert {kind for kind, *_ in asked} == set(tables["KINDS_OF_TABLE"])
    listed = {word for kind, *words in asked if kind == "keys" for word in words}
    assert set(tables["SCHEMAS"]) - listed == {"Element"}  # whose keys are in the tables of `elements`
