"""A real browser for the preview's tests, benchmark and screenshot."""

import shutil
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
# The tests prefer Chromium's build without windows or toolbars, which opens a page in half the time.
TEST_CHROMIUM = shutil.which("chromium-headless-shell") or CHROMIUM
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@contextmanager
def chromium(program=CHROMIUM):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


def save(path, old, new):
    """Change a file as most editors do: write another, and rename it."""
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{path} has no {old}"
    passing = path.with_name(f".{path.name}.tmp")
    passing.write_text(text.replace(old, new, 1), encoding="utf-8")
    rename_over(passing, path)


def rename_over(source, path):
    """Put `source` in a file's place. Windows refuses while the preview is reading it, so try again."""
    for _ in range(200):
        with suppress(PermissionError):
            return source.replace(path)
        time.sleep(0.05)
    return source.replace(path)


def tile(page, key):
    return page.locator(f'.tile[data-key="{key}"]')


def titles(page):
    return page.locator("#decks .tile[data-key]:visible figcaption .name")


def front(page, key):
    return tile(page, key).locator("img").first


def open_card(page, key):
    tile(page, key).locator(".faces").click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def box(page, label):
    return page.locator("#form").get_by_label(label, exact=True)
