"""Times `pnpgen build` against Typst, as whole processes in turn: python tests/bench/build.py [ROUNDS]

Needs the `bench` extra, and Linux. pnpgen keeps no cache between runs, and makes every check.
"""

import compileall
import csv
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from PIL import Image
from workload import write_cards

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
TYPST = """
import pathlib, sys, typst
template, fonts, cards, output = sys.argv[1:]
text = pathlib.Path(cards).read_text(encoding="utf-8")
typst.compile(template, output=output, font_paths=[fonts], ignore_system_fonts=True, sys_inputs={"csv": text})
"""
GAME = """
components:
  cards: {{cards: cards.csv, size: 63x88mm, front: {layout}}}
rules:
  - {{of: cards, count: {count}}}
"""
WITH_ART = """
extends: card
elements:
  - {image: "{{ art }}", x: 6mm, y: 19mm, width: 50.8mm, height: 33.8mm}
  - {id: body, y: 54mm, height: 28mm}
"""
COUNTS = (112, 1120, 5000, 11200)
MOST_TIMES_TYPST = {1120: 3, 5000: 1.7}  # for the `default` layout
MOST_MEGABYTES = {1120: 250}


def run(command, folder, watch=lambda process: None):
    """The seconds that a command takes."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        watch(process)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start


def peak_megabytes(command, folder):
    """Of a process and its workers together. Memory that they share counts once."""
    samples = [0]

    def watch(process):
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                samples.append(
                    sum(one.memory_full_info().pss for one in (root, *root.children(recursive=True)))
                )
            time.sleep(0.002)

    run(command, folder, watch)
    return max(samples) / 1e6


def best_seconds(commands, folder, rounds):
    """The best time of each command, run in turn. A shared machine only ever adds to a time."""
    runs = [[run(command, folder) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*runs, strict=True)]


def in_turn(jobs, folder, rounds):
    """For each (command, output), the best seconds, the peak megabytes and the kilobytes written."""
    times = best_seconds([command for command, _ in jobs], folder, rounds)
    return [
        (seconds, peak_megabytes(command, folder), (folder / output).stat().st_size / 1e3)
        for seconds, (command, output) in zip(times, jobs, strict=True)
    ]


def make_game(folder, count, layout):
    (folder / "deck/layouts").mkdir(parents=True)
    write_cards(count, folder / "deck/cards.csv")
    shutil.copy(HERE / "card.yaml", folder / "deck/layouts")
    (folder / "deck/game.yaml").write_text(GAME.format(count=count, layout=layout))


def pnpgen(target, name, *options):
    return [sys.executable, "-m", "pnpgen", "build", target, *options], f"out/{name}/{name}.pdf"


def verdict(what, value, most):
    return f"{what} {value:.2f} (at most {most}): {'met' if value <= most else 'MISSED'}"


def against_typst(scratch, rounds):
    print("| Cards | Program | Seconds | × Typst | Peak MB | PDF kB |\n|---|---|---|---|---|---|")
    verdicts = []
    for count in COUNTS:
        folder = scratch / str(count)
        make_game(folder, count, "card")
        shutil.copy(folder / "deck/cards.csv", folder / "deck/classic.csv")
        arguments = [HERE / "cards.typ", CHECKOUT / "fonts", "deck/cards.csv", "typst.pdf"]
        jobs = {
            "Typst": ([sys.executable, "-c", TYPST, *arguments], "typst.pdf"),
            "pnpgen, same layout": pnpgen("deck", "deck"),
            "pnpgen, `default`": pnpgen("deck/cards.csv", "cards"),
            "pnpgen, `classic`": pnpgen("deck/classic.csv", "classic", "--layout", "classic"),
        }
        results = dict(zip(jobs, in_turn(list(jobs.values()), folder, rounds), strict=True))
        peer = results["Typst"]
        for name, (seconds, memory, size) in results.items():
            times = seconds / peer[0]
            print(f"| {count:,} | {name} | {seconds:.2f} | {times:.1f} | {memory:.0f} | {size:,.0f} |")
            if name == "pnpgen, `default`" and count in MOST_TIMES_TYPST:
                verdicts.append(verdict(f"{count:,} cards, {name}, × Typst", times, MOST_TIMES_TYPST[count]))
            if name != "Typst" and count in MOST_MEGABYTES:
                verdicts.append(verdict(f"{count:,} cards, {name}, MB", memory, MOST_MEGABYTES[count]))
    print("", *verdicts, sep="\n")


def with_pictures(scratch, rounds):
    print("\n| 112 cards with a JPEG each | Seconds | Peak MB | JPEGs kB | PDF kB |\n|---|---|---|---|---|")
    for dpi in (300, 1200):
        folder, rng = scratch / f"art{dpi}", random.Random(dpi)
        make_game(folder, 112, "pictured")
        (folder / "deck/layouts/pictured.yaml").write_text(WITH_ART)
        with (folder / "deck/cards.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))
        with (folder / "deck/cards.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([*row, f"{i}.jpg" if i else "art"] for i, row in enumerate(rows))
        for index in range(1, 113):
            clouds = Image.frombytes("RGB", (90, 60), rng.randbytes(90 * 60 * 3))
            clouds.resize((2 * dpi, 4 * dpi // 3)).save(folder / f"deck/{index}.jpg", quality=88)
        given = sum(path.stat().st_size for path in folder.glob("deck/*.jpg")) / 1e3
        [(seconds, memory, size)] = in_turn([pnpgen("deck", "deck")], folder, rounds)
        print(f"| {dpi} dpi | {seconds:.2f} | {memory:.0f} | {given:,.0f} | {size:,.0f} |")


if __name__ == "__main__":
    compileall.compile_dir(CHECKOUT / "pnpgen", quiet=1)  # as pip does when it installs
    with tempfile.TemporaryDirectory() as name:
        for benchmark in (against_typst, with_pictures):
            benchmark(Path(name), int(sys.argv[1]) if sys.argv[1:] else 7)
