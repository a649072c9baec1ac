import json
import os
import textwrap
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pnpgen.pipeline import Request
from pnpgen.preview import Preview
from tests.preview.browser import TEST_CHROMIUM, chromium

FILES = {
    "game.yaml": """
        title: {en: Harbour, zh: 港口}
        languages: [en, zh]
        components:
          ships: {cards: ships.yaml, front: ship, back: plain}
          ports: {cards: ports.yaml, front: port, back: ship}
        rules:
          - {of: ships, count: 5}
          - {of: ships, same_back: true}
        setups:
          usual:
            players: 2-3
            steps:
              - shuffle: ships
              - deal: {from: ships, to: hand, count: 2}
            measures:
              fast: "count(hand[0], kind='fast')"
        """,
    "ships.yaml": """
        - id: sloop
          kind: fast
          title: {en: Sloop, zh: 单桅船}
          text: Sails twice.
        - id: barge
          kind: slow
          count: 2
          title: {en: Barge, zh: 驳船}
          text: Carries much.
        - id: cutter
          kind: fast
          title: {en: Cutter, zh: 快艇}
          text: Slips past.
        - id: hulk
          kind: slow
          title: {en: Hulk, zh: 废船}
          text: Stays put.
        """,
    "ports.yaml": """
        - {id: north, title: North, text: Cold., ship: sloop}
        - {id: south, title: South, text: Warm., ship: sloop}
        - {id: east, title: East, text: Windy., ship: barge}
        """,
    "layouts/ship.yaml": """
        background: "#dde8f4"
        elements:
          - {text: "{{ title }}", x: 5mm, y: 5mm, width: 50mm, height: 10mm, size: 14pt}
          - {text: "{{ text }}", x: 5mm, y: 20mm, width: 50mm, height: 12mm}
          - {use: badge, x: 5mm, y: 60mm, width: 20mm, height: 20mm}
        """,
    "layouts/badge.yaml": """
        elements:
          - {icon: anchor, width: 10mm, height: 10mm}
        """,
    "layouts/port.yaml": """
        elements:
          - {text: "{{ ships[ship].title }}", x: 5mm, y: 5mm, width: 50mm, height: 10mm}
          - column:
              - {repeat: "{{ ships }}", if: "{{ item.value.kind == 'slow' }}", text: "{{ item.key }}"}
            x: 5mm
            y: 30mm
            width: 50mm
        """,
    "icons/anchor.svg": """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><circle cx="5" cy="5" r="4"/></svg>
        """,
}


@pytest.fixture
def harbour(project):
    """The folder of a small game with two languages, quoted cards, an icon, rules and a setup."""
    for name, content in FILES.items():
        project.write(f"cards/harbour/{name}", textwrap.dedent(content))
    return project.folder / "cards" / "harbour"


class Client:
    def __init__(self, url):
        self.url = url
        self.port = urlsplit(url).port
        self.news = {"serial": 0}

    def get(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=40)
        try:
            connection.request(
                "POST" if body else "GET",
                path,
                body,
                headers={k.replace("_", "-"): v for k, v in headers.items()},
            )
            answer = connection.getresponse()
            return answer.status, answer.headers, answer.read()
        finally:
            connection.close()

    def post(self, path, headers=None, **data):
        """The status and the answer, asking as the page does but for any `headers`."""
        own = {"Origin": self.url[:-1], "X-Secret": self.until()["session"]["secret"]}
        status, kind, body = self.get(f"/{path}", json.dumps(data), **own | (headers or {}))
        return status, json.loads(body) if kind["Content-Type"] == "application/json" else body

    def until(self, holds=lambda news: True):
        """The news, once the work is done and `holds` is true of them."""
        deadline = time.monotonic() + 120
        while "status" not in self.news or self.news["status"]["busy"] or not holds(self.news):
            assert time.monotonic() < deadline, self.news["problems"]
            self.news |= json.loads(self.get(f"/news?since={self.news['serial']}")[2])
        return self.news


@pytest.fixture
def serve():
    """Starts the preview of a game, and gives a client of it."""
    with ExitStack() as running:
        yield lambda game, **options: Client(running.enter_context(Preview(Request(game), **options)).url)


@pytest.fixture(scope="package")
def browser():
    if not TEST_CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    expect.set_options(timeout=60_000)
    with chromium(TEST_CHROMIUM) as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens a page. A script error, a policy breach or a request elsewhere fails the test."""
    pages, faults = [], []

    def visit(url, locale="en-GB", width=1280, height=1400):
        own = (url.rpartition("/")[0], "data:")
        pages.append(page := browser.new_page(locale=locale, viewport={"width": width, "height": height}))
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def show(serve, visit):
    """Opens a game's preview, once it has been checked."""

    def show(game, read_only=False, **window):
        page = visit(serve(game, read_only=read_only).url, **window)
        expect(page.locator("#status:not([data-state=busy])")).to_be_visible()
        return page

    return show


def pytest_collection_modifyitems(items):
    """Give each browser test a second try, since a busy machine can reorder what the page receives."""
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.flaky(reruns=1))
