"""Times an earlier commit beside this checkout: python tests/bench/earlier.py [COMMIT [ROUNDS]]

Both run on this Python and its libraries, and are given the same files: Archetype 3 as the earlier commit
has it, and the benchmark's cards. Needs the `bench` extra, and git.
"""

import compileall
import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from build import CHECKOUT, best_seconds, verdict
from workload import write_cards

RELEASE = "49fc9a0"
WORK = {
    "`build` of Archetype 3": (["build", "archetype3"], 0.6),
    "`check` of Archetype 3": (["check", "archetype3"], 0.6),
    "1,120 cards, `classic`": (["build", "1120.csv", "--layout", "classic"], 0.6),
    "1,120 cards, `default`": (["build", "1120.csv"], None),
    "1 card": (["build", "1.csv"], None),
}
"""Each command, and the most that it should take, as a share of the release's time."""

# Puts one checkout ahead of the installed package, in this process and in its workers.
FROM_CHECKOUT = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); runpy.run_module('pnpgen', None, '__main__')"
)


def check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], cwd=CHECKOUT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


def compare(commit, rounds, scratch):
    earlier, folder = scratch / "earlier", scratch / "work"
    check_out(commit, earlier)
    for part in ("cards/archetype3", "layouts/archetype3"):
        shutil.copytree(earlier / part, folder / part)
    for count in (1, 1120):
        write_cards(count, folder / f"{count}.csv")
    for checkout in (earlier, CHECKOUT):
        compileall.compile_dir(checkout / "pnpgen", quiet=1)  # as pip does when it installs
    print(f"| Work | {commit} | This checkout | Share |\n|---|---|---|---|")
    verdicts = []
    for name, (arguments, most) in WORK.items():
        commands = [[sys.executable, "-c", FROM_CHECKOUT, one, *arguments] for one in (earlier, CHECKOUT)]
        then, now = best_seconds(commands, folder, rounds)
        print(f"| {name} | {then:.2f} s | {now:.2f} s | {now / then:.2f} |")
        if most and commit == RELEASE:
            verdicts.append(verdict(name, now / then, most))
    print("", *verdicts, sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        compare(sys.argv[1] if sys.argv[1:] else RELEASE, int(sys.argv[2]) if sys.argv[2:] else 9, Path(name))
