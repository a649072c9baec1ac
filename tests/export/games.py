"""Games whose faces can be told apart by colour alone, and ways to read what an export wrote."""

import csv
import json
import subprocess
import sys
import textwrap

from PIL import Image

from tests.text.made_fonts import block_font

RED, GREEN, BLUE, WHITE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (204, 204, 204)


def code(colour):
    return "#{:02x}{:02x}{:02x}".format(*colour)


def front_of(number):
    return (3 * number % 256, 40 + number // 80, 200)


def back_of(number):
    return (200, 3 * number % 256, 40)


def cards(count, /, **fields):
    return [
        {"id": f"c{n}", "title": f"Card {n}", "ink": code(front_of(n)), "rear": code(back_of(n)), **fields}
        for n in range(count)
    ]


def write_game(project, **components):
    """The game `demo`. Its layouts are `ink` and `rear`, in the colour of that field, and `green`."""
    parts = {name: {"front": "ink", **part} for name, part in components.items()}
    project.write("cards/demo/game.yaml", json.dumps({"format": 1, "components": parts}, indent=1))
    for name, fill in (("ink", "{{ ink }}"), ("rear", "{{ rear }}"), ("green", code(GREEN))):
        write_layout(project, name, background=fill)


def write_layout(project, name, *elements, **keys):
    layout = {"format": 1, **keys, "elements": list(elements)}
    project.write(f"cards/demo/layouts/{name}.yaml", json.dumps(layout, indent=1))


def export(project, target, *options, status=0):
    outcome = project.run("export", "demo", "--to", target, "--json", *options)
    assert outcome.status == status, outcome.out
    outcome.folder = project.folder / "out" / "demo" / target
    return outcome


def run_program(prelude, *arguments, **options):
    """Run pnpgen in a process of its own, after `prelude`, with no signal ignored."""
    script = "\n".join(
        [
            "import itertools, os, runpy, signal, sys",
            "for name in {'SIGINT', 'SIGHUP'} & set(dir(signal)):",
            "    signal.signal(getattr(signal, name), signal.SIG_DFL)",
            textwrap.dedent(prelude),
            "runpy.run_module('pnpgen', run_name='__main__')",
        ]
    )
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **options)


def picture(path):
    with Image.open(path) as image:
        image.load()
    return image


def colours(image):
    return {colour for _, colour in image.getcolors(4096)}


def quantities(folder, name="quantities.csv"):
    with (folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    """Every file below a folder, hidden ones too, with its bytes."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def images(folder):
    return sorted(name for name in contents(folder) if name.endswith(".png"))


KOREAN = " ".join(["가나다"] * 6)


def write_korean_game(project):
    """One card, whose text takes several lines and is in no field."""
    project.write("g/fonts/Blocks.ttf", block_font("가나다"))
    project.write(
        "g/game.yaml",
        """
        fonts: {default: {regular: Blocks.ttf}}
        components:
          deck: {front: face, back: plain, cards: [{name: Spark}]}
        """,
    )
    project.write("g/layouts/face.yaml", f"elements: [{{text: {KOREAN}, inset: 5mm}}]")
    return project.folder / "g"
