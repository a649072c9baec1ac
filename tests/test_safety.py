"""Someone else's game cannot read outside itself, write outside out/, or exhaust the machine."""

import json
import struct
import subprocess
import sys
import zlib

import pytest

from tests.faces import STAR, check, picture, write_game

SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
SVG = f'<svg {SPACES} viewBox="0 0 9 9">{{}}</svg>'
IMAGE = "elements: [{image: '{{ art }}', width: 5mm}]"


@pytest.fixture
def outside(project):
    """A folder beside the game, with a usable file of each kind."""
    project.write("outside/a.png", picture((300, 300)))
    project.write("outside/a.svg", STAR)
    project.write("outside/a.yaml", "elements: []")
    project.write("outside/a.ttf", b"")
    (project.folder / "g").mkdir()
    return project.folder / "outside"


@pytest.mark.parametrize(
    "layout",
    [
        "elements: [{image: ../outside/a.png}]",
        "elements: [{image: '..\\outside\\a.png'}]",
        "elements: [{image: 'OUTSIDE/a.png'}]",
        "elements: [{icon: ../../outside/a}]",
        "elements: [{text: a, inset: 5mm, font: ../outside/a.ttf}]",
        "elements: [{use: ../../outside/a}]",
        "extends: ../outside/a.yaml",
    ],
)
def test_names_stay_inside_the_game(project, outside, layout):
    assert check(project, layout.replace("OUTSIDE", str(outside))).codes == ["path"]


@pytest.mark.parametrize(("link", "target", "art"), [("a.png", "a.png", "a.png"), ("art", "", "art/a.png")])
def test_symlinks_stay_inside_the_game(project, outside, link, target, art):
    project.link(f"g/{link}", outside / target)
    assert check(project, IMAGE, [{"art": art}]).codes == ["path"]


@pytest.mark.parametrize(
    "body",
    [
        '<image href="../outside/a.png"/>',
        '<image x:href=" ../outside/a.png"/>',
        '<use href="../outside/a.svg#a"/>',
        '<image href="OUTSIDE/a.png"/>',
        '<image href="file://OUTSIDE/a.png"/>',
        '<image href="middle.svg"/>',
    ],
)
def test_links_in_svg_files_stay_inside_the_game(project, outside, body):
    project.write("g/a.svg", SVG.format(body.replace("OUTSIDE", outside.as_posix())))
    project.write("g/middle.svg", SVG.format('<image href="../outside/a.png"/>'))
    assert check(project, IMAGE, [{"art": "a.svg"}]).codes == ["path"]


def test_an_svg_entity_cannot_read_a_file(project, outside):
    doctype = f'<!DOCTYPE svg [<!ENTITY e SYSTEM "{(outside / "a.yaml").as_uri()}">]>'
    project.write("g/a.svg", doctype + SVG.format('<rect width="1" height="1"/><text>&e;</text>'))
    assert check(project, IMAGE, [{"art": "a.svg"}]).codes == ["bad-image"]


def test_a_game_may_use_the_folders_that_its_project_shares(project):
    project.write("cards/art/a.png", picture((300, 300)))
    project.write("icons/star.svg", STAR)
    elements = "[{image: cards/art/a.png, width: 5mm}, {icon: star, x: 9mm, y: 9mm, width: 5mm}]"
    project.write("layouts/shared.yaml", f"elements: {elements}")
    project.write("cards/g/game.yaml", "components: {deck: {cards: [{id: a}], front: shared}}")
    assert project.run("check", "--json").json["diagnostics"] == []


@pytest.mark.parametrize("folder", ["cards", "cards/g"])
@pytest.mark.parametrize(
    ("name", "content", "game"),
    [
        ("private.txt", b"My passwords", "rulebook: private.txt\ncomponents: {deck: {cards: [{id: a}]}}"),
        ("private.csv", b"name\nAce\n", "components: {deck: {cards: private.csv}}"),
        ("art/a.png", picture((900, 900)), "components: {deck: {cards: [{name: A, art: art/a.png}]}}"),
    ],
    ids=["rulebook", "cards", "picture"],
)
def test_a_file_from_beside_the_game_is_named_even_if_ignored(project, folder, name, content, game):
    project.write(name, content)
    project.write(f"{folder}/game.yaml", f"ignore: [outside-file]\n{game}")
    for command in ("check", "build"):
        (warning,) = project.run(command, folder, "--json").found("outside-file")
        assert warning["severity"] == "warning" and f"uses {name}," in warning["message"]


@pytest.mark.parametrize(
    ("real", "warnings"), [("private/m.csv", 1), ("g/.git/m.csv", 1), ("g/old/m.csv", 0)]
)
def test_a_lone_file_that_links_elsewhere_builds_and_names_the_real_file(project, real, warnings):
    project.write(real, "name,text\nAce,Private words\n")
    (project.folder / "g").mkdir(exist_ok=True)
    project.link("g/deck.csv", project.folder / real)
    for command in ("check", "build", "list", "stats"):
        outcome = project.run(command, "g/deck.csv", "--json")
        assert outcome.status == 0
        assert [real in found["message"] for found in outcome.found("outside-file")] == [True] * warnings


def test_a_games_git_folder_is_not_read(project):
    project.write("g/.git/config", "[remote]\nurl = https://name:password@example.org")
    write_game(project, "elements: []", top={"rulebook": ".git/config"})
    assert project.run("build", "g", "--json").codes == ["path"]


def test_a_worker_imports_nothing_from_the_working_folder(project, tmp_path):
    for module in ("pickle", "multiprocessing", "signal", "threading"):
        project.write(f"{module}.py", "open('it-ran', 'w')")
    script = tmp_path / "script.py"
    script.write_text(
        "from pnpgen.core.workers import WorkerPool\n"
        "if __name__ == '__main__':\n"
        "    with WorkerPool(2, 'testing') as pool:\n"
        "        print(*pool.map(abs, [-1, -2]))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, encoding="utf-8")
    assert not (project.folder / "it-ran").exists()
    assert done.stdout.split() == ["1", "2"]


@pytest.mark.parametrize(
    "command", ["build g", "export g --to png --dpi 10", "export g --to html --dpi 10", "calibrate"]
)
def test_where_out_is_a_link_the_real_place_is_named(project, outside, command):
    write_game(project, "elements: []")
    project.link("out", outside)
    written = project.run(*command.split()).out.split()[1].rstrip(":")
    assert written.startswith("outside/") and (project.folder / written).exists()


def test_a_link_in_out_cannot_lead_the_pdf_elsewhere(project, outside):
    write_game(project, "elements: []")
    (project.folder / "out").mkdir()
    project.link("out/g", outside)
    assert project.run("build", "g", "--json").codes == ["path"]
    assert not (outside / "g.pdf").exists()


def vast_png():
    """A header that promises 30,000 × 30,000 pixels."""
    real = picture((1, 1))
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + real[24:29]
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def doubling(count, first, step):
    return "".join([first, *(step.format(n=n + 1, last=n) for n in range(count))])


GREEDY = {
    "repeat": ("elements: [{shape: rect, repeat: 999999999}]", {}),
    "nested repeats": (
        "elements: [{repeat: 999, group: [{repeat: 999, group: [{repeat: 999, shape: rect}]}]}]",
        {},
    ),
    "doubling vars": (
        doubling(40, "vars:\n  v0: x\n", "  v{n}: '{{{{ v{last} ~ v{last} }}}}'\n")
        + "elements: [{text: '{{ v40 }}'}]",
        {},
    ),
    "costly expressions": (
        "elements: [{repeat: 9999, shape: rect, if: '{{ range(99999 - item) | sum < 0 }}'}]",
        {},
    ),
    "doubling layouts": (
        "elements: [{use: l30}]",
        {"layouts/l0.yaml": "elements: [{shape: rect}]"}
        | {f"layouts/l{n + 1}.yaml": f"elements: [{{use: l{n}}}, {{use: l{n}}}]" for n in range(30)},
    ),
    "aliases": (doubling(40, "vars:\n  v0: &v0 [a]\n", "  v{n}: &v{n} [*v{last}, *v{last}]\n"), {}),
    "nesting": ("elements: " + "[{group: " * 5000 + "[]" + "}]" * 5000, {}),
    "long text": ("elements: [{repeat: 9999, text: \"{{ item ~ '# ' * 9000 }}\"}]", {}),
    "costly rules": (
        "elements: []",
        {
            "game.yaml": "components: {deck: {combine: {a: &n [1, 2, 3, 4, 5, 6, 7, 8], b: *n, c: *n}}}\n"
            "rules: [{of: deck, every: 'range(99999) | sum > 0'}]"
        },
    ),
    "pixels": ("elements: [{image: a.png}]", {"a.png": vast_png()}),
    "svg uses": (
        "elements: [{image: a.svg}]",
        {
            "a.svg": SVG.format(
                doubling(
                    40,
                    '<rect id="g0" width="1" height="1"/>',
                    '<g id="g{n}"><use href="#g{last}"/><use href="#g{last}"/></g>',
                )
            )
        },
    ),
}


@pytest.mark.parametrize("name", GREEDY)
def test_a_greedy_game_is_refused_under_a_cap_on_memory_and_time(project, name):
    if sys.platform != "linux":
        pytest.skip("the caps need Linux")
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    layout, files = GREEDY[name]
    write_game(project, layout)
    for file, content in files.items():
        project.write(f"g/{file}", content)
    command = [sys.executable, "-m", "pnpgen", "build", "g", "--json"]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, encoding="utf-8")
    assert done.returncode == 1, done.stderr
    assert "limit" in [found["code"] for found in json.loads(done.stdout)["diagnostics"]]
