"""Seeded layout edits: each reads back, does what was asked to the face, and leaves the rest alone."""

import difflib
import random
import re

import pytest
from pydantic import TypeAdapter

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Report
from pnpgen.edit.file_changes import apply_changes
from pnpgen.graphics.frames import Frame, Shape
from pnpgen.graphics.geometry import IDENTITY, Box, rotation
from pnpgen.graphics.units import MM
from pnpgen.load import load_game
from pnpgen.preview.design.edits import edited, file_changes
from pnpgen.preview.design.open_face import OpenFace
from pnpgen.preview.design.requests import LayoutEdit
from tests.faces import STAR, write_game

CARD = {"id": "one", "name": "Drake", "type": "Fire", "cost": 3, "attack": 2, "text": "Burns."}
CONTENTS = [
    {"shape": "rect"},
    {"shape": "rect"},
    {"text": '"{{ name }}"'},
    {"icon": "star"},
    {"image": "icons/star.svg"},
]


def opened():
    game = load_game("g", report := Report())
    assert report.errors == []
    return OpenFace(game, game.cards[0], "front", "", Composer(game).art)


def write(face, **edit):
    after = edited(face, TypeAdapter(LayoutEdit).validate_python(edit))
    apply_changes(file_changes(face, after.face) if after.face is not face else [])
    return after.selected


def outlines(frame, outer=IDENTITY):
    """Yield each element's id, with the corners of its stroke on the face."""
    transform = frame.transform.then(outer)
    for item in frame.items:
        if isinstance(item, Frame):
            yield from outlines(item, transform)
        elif isinstance(item, Shape) and item.stroke and frame.origin:
            points = [transform.apply(*numbers) for verb, numbers in item.outline if verb in "ml"]
            yield frame.origin.element_id, sorted((round(x / MM, 3), round(y / MM, 3)) for x, y in points)


def measured():
    game = load_game("g", Report())
    return dict(outlines(Composer(game).compose(game.cards[0]).piece.front.frame))


def length(chance, least, most):
    mm = chance.randint(least, most)
    forms = [f"{mm}mm", f"{mm / 10}cm", f"{round(mm / 25.4, 2)}in", f"{3 * mm}pt", f"{mm}%", f"10% + {mm}mm"]
    return chance.choice([*forms, f'"{{{{ cost + {mm} }}}}mm"'])


def random_keys(chance, name):
    keys = {"id": name, **chance.choice(CONTENTS)}
    for key in ("x", "y", "right", "bottom", "inset"):
        if chance.random() < 0.4:
            keys[key] = length(chance, 1, 7)
    for key in ("width", "height"):
        if chance.random() < 0.5:
            keys[key] = length(chance, 8, 20)
    if chance.random() < 0.25:
        keys["anchor"] = "center"
    if chance.random() < 0.3:
        keys["rotate"] = chance.choice([90, 180, 30, -15])
    return keys | {"stroke": "red"}


def as_lines(chance, keys, indent):
    pairs = [f"{key}: {value}" for key, value in keys.items()]
    if chance.random() < 0.5:
        return [f"{indent}# above {keys['id']}", f"{indent}- {{{', '.join(pairs)}}}  # after {keys['id']}"]
    lines = [f"{indent}{'  ' if index else '- '}{pair}" for index, pair in enumerate(pairs)]
    return [line + "  # kept" * (chance.random() < 0.3) for line in lines]


def random_layout(chance):
    """Return a layout's text, and the lines of each element."""
    blocks = {name: as_lines(chance, random_keys(chance, name), "  ") for name in "abc"}
    blocks["holder"] = [
        "  - id: holder",
        "    inset: 4mm",
        "    padding: 1mm 2mm",
        "    rotate: 20",
        "    group:",
    ]
    blocks |= {name: as_lines(chance, random_keys(chance, name), "      ") for name in "de"}
    lines = ["# A test face.", "elements:", *(line for block in blocks.values() for line in block)]
    return "\n".join(lines) + "\n", blocks


@pytest.mark.parametrize("inherited", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_an_element_lands_where_it_is_dropped_and_nothing_else_changes(project, seed, inherited):
    chance = random.Random(seed)
    text, _ = random_layout(chance)
    write_game(project, "extends: parent\n" if inherited else text, [CARD])
    parent = project.write("g/layouts/parent.yaml", text)
    project.write("g/icons/star.svg", STAR)
    file = project.folder / "g/layouts/face.yaml"
    for _ in range(8):
        face, before, old = opened(), measured(), file.read_text(encoding="utf-8")
        placed = chance.choice([one for one in face.placed if one.is_drawn and not one.node.children])
        name = placed.node.element.spec.id
        x, y, width, height = placed.box
        if chance.random() < 0.6:
            x, y = x + chance.uniform(-20, 20), y + chance.choice([0, chance.uniform(-20, 20)])
        if chance.random() < 0.6:
            width, height = chance.choice([width, chance.uniform(30, 90)]), chance.uniform(20, 90)
        box = Box(x, y, width, height)
        write(face, do="place", path=placed.path, box=box)

        turn = rotation(placed.node.values.get("rotate", 0), box.centre).then(placed.context.rotation)
        after, new = measured(), file.read_text(encoding="utf-8")
        for corner in box.corners():
            across, down = (at / MM for at in turn.apply(*corner))
            assert min(max(abs(across - a), abs(down - b)) for a, b in after[name]) < 0.13, (name, old, new)
        assert after | {name: None} == before | {name: None}
        assert re.findall("#.*", new) == re.findall("#.*", old)
        assert set(re.findall(r"\{\{.*?\}\}", new)) >= set(re.findall(r"\{\{.*?\}\}", old))
        assert not re.search(r"\.\d{4}", new)
        owner, lost = None, set()
        for line in difflib.ndiff(old.splitlines(), new.splitlines()):
            owner = (re.findall(r"\bid: (\w+)", line) or [owner])[0]
            if line[0] in "-+" and line[2:] != "elements:":
                lost.add(owner)
        assert lost <= {name}, (old, new)
    assert parent.read_text(encoding="utf-8") == text


NESTED = """\
# A face with rows and columns.
elements:
  # The frame.
  - {id: frame, shape: rect, inset: 2mm, stroke: red}
  - id: body  # it holds the rest
    inset: 5mm
    color: navy
    column:
      - {id: title, text: "{{ name }}"}  # first
      # The line.
      - id: line
        row:
          - {id: cost, text: "{{ cost }}"}
          - {id: kind, text: "{{ type }}"}
      - {id: rules, text: "{{ text }}"}
  - id: corner
    group: [{id: dot, shape: ellipse, width: 4mm, height: 4mm}, {id: pip, shape: star, inset: 2mm}]
"""


def tree_of(elements):
    return [[element.id, tree_of(element.children)] for element in elements]


def siblings(tree, path):
    return siblings(tree[path[0]][1], path[1:]) if path[1:] else tree


def shape_of(tree):
    return [shape_of(children) for _, children in tree]


@pytest.mark.parametrize(
    "start", [NESTED, "extends: parent\n", "extends: classic\n"], ids=["own", "extends", "classic"]
)
@pytest.mark.parametrize("seed", range(4))
def test_rearranging_gives_the_elements_that_a_list_would_have(project, seed, start):
    chance = random.Random(seed)
    write_game(project, start, [CARD])
    project.write("g/layouts/parent.yaml", NESTED)
    file = project.folder / "g/layouts/face.yaml"
    for _ in range(8):
        face, old = opened(), file.read_text(encoding="utf-8")
        tree, elements = tree_of(face.spec.elements), face.spec.by_path()
        named = [path for path in elements if all(name for name, _ in siblings(tree, path))]
        in_flow = [one.path for one in face.placed if one.in_flow and one.path in named]
        free = [path for path in in_flow if not any(elements[path[: n + 1]].repeat for n in range(len(path)))]
        action = chance.choice(
            ["move", "move", "remove", "duplicate", "add", "set", *["free"] * 2 * bool(free)]
        )
        if not named:
            break
        path = chance.choice(free if action == "free" else named)
        beside = siblings(tree, path)
        if action == "move":
            index = chance.randrange(len(beside))
            write(face, do="move", path=path, index=index)
            beside.insert(index, beside.pop(path[-1]))
        elif action == "remove":
            write(face, do="remove", path=path)
            del beside[path[-1]]
        elif action == "set":
            write(face, do="set", path=path, values=[[["opacity"], "0.5"]])
            assert opened().spec.by_path()[path].written["opacity"] == "0.5"
        elif action == "free":
            written = [elements[path].written.get(key) for key in ("width", "height")]
            at = write(face, do="free", path=path, replaces=[text for text in written if text])
            assert opened().drawn(at).box == pytest.approx(face.drawn(path).box, abs=0.05 * MM)
            assert not opened().drawn(at).in_flow
            siblings(tree, at).insert(at[-1], beside.pop(path[-1]))
        else:
            at = write(face, do=action, path=path, kind="text", field="name")
            new = siblings(tree_of(opened().spec.elements), at)[at[-1]]
            assert at[:-1] == (path[:-1] if action == "duplicate" else ())
            assert shape_of(new[1]) == (shape_of(beside[path[-1]][1]) if action == "duplicate" else [])
            siblings(tree, at).insert(at[-1], new)
        now = file.read_text(encoding="utf-8")
        assert tree_of(opened().spec.elements) == tree, (action, path, old, now)
        if action != "remove":
            assert sorted(re.findall("# .*", now)) == sorted(re.findall("# .*", old)), (action, old, now)
