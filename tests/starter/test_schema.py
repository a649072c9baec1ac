import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from pnpgen.resources import BUNDLED
from pnpgen.starter.schema import KINDS, schema

VALIDATORS = {kind: Draft7Validator(schema(kind)) for kind in KINDS}
FILES = [
    *(("game", path) for path in sorted(BUNDLED.glob("cards/*/game.yaml"))),
    *(("layout", path) for path in sorted(BUNDLED.glob("layouts/**/*.yaml"))),
]


def faults(validator, text):
    """What an editor would underline. It reads ordinary YAML, with every key as text."""
    content = json.loads(json.dumps(yaml.safe_load(text)))
    return [f"{error.json_path}: {error.message[:200]}" for error in validator.iter_errors(content)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_command_gives_a_valid_schema_with_every_key_described(project, kind):
    made = project.run("schema", kind).json
    Draft7Validator.check_schema(made)
    parts = {"file": made, **made["definitions"]}
    keys = ((f"{part}.{name}", key) for part in parts for name, key in parts[part]["properties"].items())
    assert [name for name, key in keys if not key.get("description")] == []
    project.run("schema", "--out", "here")
    assert json.loads((project.folder / f"here/{kind}.json").read_text()) == made


def test_every_bundled_file_is_valid():
    assert len(FILES) > 10
    found = {path.name: faults(VALIDATORS[kind], path.read_text(encoding="utf-8")) for kind, path in FILES}
    assert {name: errors for name, errors in found.items() if errors} == {}


def test_the_docs_examples_are_valid():
    pages = "".join(page.read_text(encoding="utf-8") for page in sorted(BUNDLED.glob("docs/**/*.md")))
    examples = re.findall(r"(?ms)^```yaml file=\S*(game|layout)(?:s/\S+)?\.yaml\n(.*?)^```", pages)
    assert len(examples) > 3
    assert [error for kind, text in examples for error in faults(VALIDATORS[kind], text)] == []


@pytest.mark.parametrize("source", [[], ["--from", "deck.csv"]])
def test_new_games_point_at_schemas_that_accept_them(project, source):
    project.write("deck.csv", "name\nSword\n")
    project.run("new", "demo", *source)
    folder = project.folder / "cards/demo"
    layouts = list(folder.glob("layouts/*.yaml"))
    assert layouts
    for path in [folder / "game.yaml", *layouts]:
        text = path.read_text(encoding="utf-8")
        pointed = json.loads(
            (path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]).read_text()
        )
        assert pointed["title"] == f"pnpgen {'layout' if path in layouts else 'game'} file"
        assert faults(Draft7Validator(pointed), text) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("game", "title: 1942\nrules:\ncomponents: {deck: {cards: a.xlsx, sheet: 2, back: , extra: 'yes'}}"),
        ("layout", "elements: [{id: 1, text: 5, x: 0, bold: 'no', repeat: 3}]"),
    ],
)
def test_what_pnpgen_reads_as_typed_is_valid(kind, text):
    assert faults(VALIDATORS[kind], text) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("game", "titel: A"),
        ("game", "format: 2"),
        ("game", "components: {deck: {crads: a.csv}}"),
        ("game", "components: {deck: {shape: rond}}"),
        ("game", "components: {deck: {extra: maybe}}"),
        ("game", "print: {sides: dulpex}"),
        ("game", "rules: [{of: deck, cuont: 3}]"),
        ("game", "rules: [{count: 3}]"),
        ("game", "setups: {a: {players: 2, steps: [{shufle: deck}]}}"),
        ("game", "setups: {a: {players: 2, steps: [{repeat: 2, steps: [{deal: {form: a, to: b}}]}]}}"),
        ("layout", "element: []"),
        ("layout", "style: {colour: red}"),
        ("layout", "elements: [{row: [{text: a, widht: 3mm}]}]"),
        ("layout", "elements: [{shape: circle}]"),
    ],
)
def test_a_mistake_is_not_valid(kind, text):
    assert faults(VALIDATORS[kind], text)
