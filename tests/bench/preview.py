"""Times the preview up to the new picture on the screen: python tests/bench/preview.py [ROUNDS]

Needs the `test` extra and a Chromium on PATH. It times saves of a card file and keystrokes in the page's
editor, which change one card's text to something not seen before, and the steps of a drag in the Design tab.
The clock stops in the browser, at the first frame that is drawn with the new picture.
"""

import re
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path

from workload import write_cards

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))

from tests.preview.browser import CHROMIUM, chromium, save  # noqa: E402

AIMS = {"save": 0.15, "keystroke": 0.1, "drag": 0.15}
AWAIT_PICTURE = """(picture) => {
  window.shown = new Promise((done) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => done(Date.now() / 1000));
    });
    observer.observe(picture, { attributeFilter: ["data-look"] });
  });
}"""


def saved_at(path, old, new):
    """When the file is in place. Putting it there can take the disk longer than the preview takes."""
    save(path, old, new)
    return time.time()


def time_change(page, picture, change):
    """Seconds from the start of `change`, or from any time that it gives. It waits until all is idle."""
    page.wait_for_timeout(1000)
    page.wait_for_selector("#status[data-state=live]")
    picture.evaluate(AWAIT_PICTURE)
    start = time.time()
    start = change() or start
    return page.evaluate("window.shown") - start


def time_drag(page, rounds):
    """Seconds for each step of a drag of the topmost element that the open card shows."""
    page.locator("#detail-design").click()
    picture = page.locator("#design-stage .picture[data-look]")
    page.locator('.layer[aria-level="1"]:not(.absent)').last.click()
    box = page.locator(".overlay .selected").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.keyboard.down("Alt")  # no snapping, so that every step moves it
    steps = (partial(page.mouse.move, x, y - 4 * (step + 1)) for step in range(rounds))
    return [time_change(page, picture, step) for step in steps]


def measure(browser, folder, game, file, text, box, rounds):
    """Seconds for each save and each keystroke in `box`, which add to the first `text`, and for a drag."""
    command = [sys.executable, "-m", "pnpgen", "preview", game, "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            page = browser.new_page(viewport={"width": 1440, "height": 900}, locale="en-GB")
            page.set_default_timeout(120_000)
            page.goto(re.search(r"http://\S+", server.stdout.readline())[0])
            tile = page.locator(f'.tile[data-key^="{file.stem}/"]').first
            tile.scroll_into_view_if_needed()
            picture = tile.locator(".picture[data-look]").first
            texts = [text, *(f"{text}{number}" for number in range(rounds))]
            saves = [
                time_change(page, picture, partial(saved_at, folder / file, *pair))
                for pair in pairwise(texts)
            ]
            tile.locator(".faces").click()
            picture, keystrokes = page.locator("#detail .picture[data-look]").first, []
            page.locator("#form").get_by_label(box, exact=True).focus()
            for letter in islice(cycle(string.ascii_lowercase), rounds):
                page.keyboard.press("Control+End")
                page.keyboard.press("Shift+ArrowLeft")
                keystrokes.append(time_change(page, picture, partial(page.keyboard.press, letter)))
            drags = time_drag(page, rounds)
            page.close()
            return saves, keystrokes, drags
        finally:
            server.terminate()


def first_text(path, pattern):
    return re.search(pattern, path.read_text(encoding="utf-8"), re.MULTILINE)[1]


def main(rounds):
    if not CHROMIUM:
        sys.exit("there is no Chromium on PATH")
    missed = False
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        shutil.copytree(ROOT / "cards" / "archetype3", folder / "cards" / "archetype3")
        shutil.copytree(ROOT / "layouts", folder / "layouts")
        write_cards(1120, folder / "deck.csv")
        known, events = (Path("cards", "archetype3", f"{deck}.yaml") for deck in ("known", "events"))
        cases = [
            ("Archetype 3, a quoted card's name", "archetype3", known, r"^  name:\n +(zh: .+)", "name 中文"),
            ("Archetype 3, an event's text", "archetype3", events, r"^  danger:\n +(zh: .+)", "danger 中文"),
            ("1,120 cards, one card's text", "deck.csv", Path("deck.csv"), r"^.*,\d,(.{20})", "body"),
        ]
        print(f"{'':47}{'median':>9}{'worst':>9}{'aim':>9}")
        for title, game, file, pattern, box in cases:
            timed = measure(browser, folder, game, file, first_text(folder / file, pattern), box, rounds)
            for (kind, aim), times in zip(AIMS.items(), timed, strict=True):
                figures = (statistics.median(times), max(times), aim)
                row = "".join(f"{1000 * seconds:6.0f} ms" for seconds in figures)
                print(f"{title:36}{kind:11}{row}", flush=True)
                missed |= figures[0] > aim
    sys.exit(missed)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
