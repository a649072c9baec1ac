"""Edits to any YAML file read back as they were meant, and leave every other byte as it was."""

import copy
import random
import re
from pathlib import Path

import pytest
import yaml

from pnpgen.core.diagnostics import Problem
from pnpgen.edit import YamlDocument

ROOT = Path(__file__).parents[2]
FILES = sorted(
    path
    for folder in ("cards", "layouts", "pnpgen", "examples")
    for path in (ROOT / folder).rglob("*.yaml")
    if (path.name == "game.yaml" or "layouts" in path.parts) and "wrapper" not in path.parts
)
TEXTS = [
    "3mm",
    "#f00",
    "{{ a }}",
    "a, b",
    "it's",
    'say "x"',
    "a: b",
    "two\nlines",
    "",
    " x",
    "火",
    "-",
    "e\n",
]


def edited(text, method, *arguments):
    return getattr(YamlDocument(text.encode(), "f.yaml"), method)(*arguments).data.decode()


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("a: 1  # one\n", ("set", ["a"], 2.50), "a: 2.5  # one\n"),
        ("a: 'x'\r\n", ("set", ["a"], "y"), "a: 'y'\r\n"),
        ("a: '#fff'\n", ("set", ["a"], "#000"), "a: '#000'\n"),
        ('a: "{{ x }}"\n', ("set", ["a"], "5mm"), "a: 5mm\n"),
        ("a: |\n  x\nb: 1\n", ("set", ["a"], "y\nz\n"), "a: |\n  y\n  z\nb: 1\n"),
        ("# top\n", ("set", ["a", "b"], True), "# top\na:\n  b: true\n"),
        ("a: {x: 1}\r\n", ("set", ["a", "y"], "a, b"), 'a: {x: 1, y: "a, b"}\r\n'),
        ("a:\n    x: 1\n", ("set", ["b", "c"], [1, 2]), "a:\n    x: 1\nb:\n    c: [1, 2]\n"),
        ("a: [1, 2, 3]\n", ("set", ["a"], [1, 3]), "a: [1, 3]\n"),
        ("a: []  # none\n", ("insert", ["a"], 0, {"x": 1}), "a:  # none\n  - {x: 1}\n"),
        ("a:\n- x: 1\n", ("insert", ["a"], 1, {"x": 2, "y": 3}), "a:\n- x: 1\n- x: 2\n  y: 3\n"),
        (
            "a:\n  # own\n  - {x: 1}\n",
            ("insert", ["a"], 0, {"x": 2}),
            "a:\n  - {x: 2}\n  # own\n  - {x: 1}\n",
        ),
        ("a:\n  - x: 1\n    y: 2\n", ("remove", ["a", 0, "x"]), "a:\n  - y: 2\n"),
        ("a:  # c\n  - 1\nb: 2\n", ("remove", ["a", 0]), "a: []  # c\nb: 2\n"),
        ("a: 1\n\nb: 2\n\nc: 3\n", ("remove", ["b"]), "a: 1\n\nc: 3\n"),
        ("a:\n  # one\n  - 1\n\n  - 2  # two", ("move", ["a"], 0, 1), "a:\n  - 2  # two\n\n  # one\n  - 1"),
        ("a: [\n  1,  # one\n  2\n]\n", ("move", ["a"], 1, 0), "a: [\n  2,\n  1  # one\n]\n"),
        ("'a': 1\nb: 2\n", ("rename_key", ["a"], "c"), "'c': 1\nb: 2\n"),
    ],
)
def test_an_edit_is_written_as_a_person_would(before, edit, after):
    assert edited(before, *edit) == after


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        (("set", ["a", "x"], 2), 1),
        (("set", ["b", "x"], 2), 2),
        (("set", ["c", "x"], 2), 1),
        (("remove", ["a"]), 1),
        (("rename_key", ["a"], "b"), 2),
        (("set", ["c", "y", "z"], 2), 3),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_line(edit, line):
    with pytest.raises(Problem) as raised:
        edited("a: &a {x: 1}\nb: *a\nc: {<<: *a, y: 1}\n", *edit)
    assert (raised.value.code, raised.value.at.file, raised.value.at.line) == (
        "edit-elsewhere",
        "f.yaml",
        line,
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_the_encoding_stays(encoding):
    text = "# 这是我们的游戏，一个很好的游戏\r\ntitle: {}\r\n"
    document = YamlDocument(text.format("森林").encode(encoding), "f.yaml")
    assert document.set(["title"], "大海").data == text.format("大海").encode(encoding)


def random_value(rng, depth=2):
    kind = rng.randrange(4) if depth else 0
    if kind < 2:
        return rng.choice(TEXTS)
    items = [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return items if kind == 2 else {f"k{index}": item for index, item in enumerate(items)}


def random_file(rng):
    values = {f"top{index}": random_value(rng, 3) for index in range(4)}
    style = rng.choice([False, None])
    text = yaml.safe_dump(values, default_flow_style=style, indent=rng.choice([2, 4]), allow_unicode=True)
    for index, line in enumerate(lines := text.split("\n")):
        commented = [*lines[:index], f"{line}  # note {index}", *lines[index + 1 :]]
        if line and rng.random() < 0.3 and yaml.safe_load("\n".join(commented)) == values:
            lines[index] = commented[index]
    return "\n".join(lines).replace("\n", rng.choice(["\n", "\r\n"])).encode()


def paths(value, path=()):
    if not isinstance(value, str):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield (*path, step)
            yield from paths(value[step], (*path, step))


def random_edit(rng, values):
    """Make an edit to `values`, and return the same edit for a document, with the path of what may change."""
    path = rng.choice(list(paths(values)))
    *above, step = path
    parent = values
    for key in above:
        parent = parent[key]
    new, kind = random_value(rng), rng.randrange(4)
    if kind == 0:
        parent[step] = new
        return ("set", path, new), path
    if kind == 1 and (above or len(parent) > 1):
        del parent[step]
        return ("remove", path), above
    name = f"new {rng.randrange(10**6)}"
    if isinstance(parent, dict) and kind == 2:
        parent[name] = parent.pop(step)
        return ("rename_key", path, name), path
    if isinstance(parent, dict):
        parent[name] = new
        return ("set", (*above, name), new), above
    index = rng.randrange(len(parent) + (kind == 2))
    parent.insert(index, new if kind == 2 else parent.pop(step))
    return (("insert", above, index, new) if kind == 2 else ("move", above, step, index)), above


def lines_of(text, path):
    """Return the first and the last line that an edit at `path` may change, as PyYAML finds them."""
    node = first = yaml.compose(text, yaml.CBaseLoader)
    for step in path:
        pairs = node.value if isinstance(step, str) else None
        first, node = next(p for p in pairs if p[0].value == step) if pairs else [node.value[step]] * 2
    return first.start_mark.line, node.end_mark.line


def check_edits(data, rng, count):
    document = YamlDocument(data, "f.yaml")
    for _ in range(count):
        before = document.data.decode()
        values = yaml.load(before, yaml.CBaseLoader)
        (method, *arguments), path = random_edit(rng, values)
        document = getattr(document, method)(*copy.deepcopy(arguments))
        after = document.data.decode()
        assert yaml.load(after, yaml.CBaseLoader) == values
        first, last = lines_of(before, path)
        lines = before.splitlines(keepends=True)
        assert after.startswith("".join(lines[:first])) and after.endswith("".join(lines[last + 1 :]))
        assert ("\r\n" in before) == ("\r\n" in after) and not ("\r" in after and re.search("[^\r]\n", after))
        if method == "move":
            assert sorted(after) == sorted(before)
        elif method == "insert" and len(document.get(path)) > 1:
            rest = iter(after)
            assert all(char in rest for char in before)
        elif method == "remove" and document.get(path):
            rest = iter(before)
            assert all(char in rest for char in after)


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_edits_to_the_projects_files_read_back_and_touch_nothing_else(path):
    data = path.read_bytes()
    if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(data)):
        assert YamlDocument(data, "f.yaml").set(["new"], 1).data.startswith(data)
    else:
        check_edits(data, random.Random(path.name), 15)


def test_edits_to_random_files_read_back_and_touch_nothing_else():
    for seed in range(300):
        rng = random.Random(seed)
        check_edits(random_file(rng), rng, 8)


@pytest.mark.parametrize(
    ("before", "path", "index", "after"),
    [
        ("- a: 1  # one\n  b: 2\n", [0], 0, "- new: x\n  a: 1  # one\n  b: 2\n"),
        ("- a: 1  # one\n  b: 2\n", [0], 1, "- a: 1  # one\n  new: x\n  b: 2\n"),
        ("- {a: 1, b: 2}\n", [0], 1, "- {a: 1, new: x, b: 2}\n"),
        ("# Head.\n\n# Of a.\na: 1\n", [], 0, "# Head.\n\nnew: x\n# Of a.\na: 1\n"),
    ],
)
def test_a_key_is_inserted_among_the_others(before, path, index, after):
    assert YamlDocument(before.encode(), "f").insert_key(path, index, "new", "x").data.decode() == after


@pytest.mark.parametrize(
    ("before", "width", "after"),
    [
        ("- a: 1\n  b: 2\n", 14, "- {a: 1, b: 2}\n"),
        ("- {a: 1, b: 2}\n", 13, "- a: 1\n  b: 2\n"),
        ("- a: 1  # one\n  b: 2\n", 80, "- a: 1  # one\n  b: 2\n"),
    ],
)
def test_an_item_is_rewrapped_to_a_width_unless_it_holds_a_comment(before, width, after):
    assert YamlDocument(before.encode(), "f").rewrap([0], width).data.decode() == after
