"""What the page is to show: published by the work that follows a save, and fetched by the server."""

import json
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from pnpgen.graphics.pieces import Face, Page

_OFFERS_KEPT = 8  # of one kind, since several pages may be open

Pictures = Mapping[str, Face | Page]


class _Published(NamedTuple):
    serial: int
    text: str
    pictures: Pictures


class Section(NamedTuple):
    """One part of the page's data, and the pictures that it names. `lang` is None if it serves them all."""

    name: str
    lang: str | None
    data: Any
    pictures: Pictures = MappingProxyType({})


class OfferedFile(NamedTuple):
    """A file that may be downloaded, and what to call when it is."""

    path: Path
    on_fetch: Callable[[], None]


class PreviewState:
    def __init__(self) -> None:
        self.lang: str | None = None
        """The language that a page asked for last."""
        self._changed = threading.Condition()
        # Counting on from the clock, a page left open from an earlier run finds everything new.
        self._serial = time.time_ns() // 1000
        self._sections: dict[tuple[str, str | None], _Published] = {}
        self._languages = [""]
        self._offers: dict[str, deque[Pictures]] = defaultdict(lambda: deque(maxlen=_OFFERS_KEPT))
        self.files: dict[str, OfferedFile] = {}
        """What may be downloaded, by its address."""
        self.closed = False

    def publish(self, *sections: Section, languages: list[str] | None = None) -> None:
        """Publish sections together. One that has not changed keeps its serial number."""
        texts = [json.dumps(one.data, separators=(",", ":")) for one in sections]
        with self._changed:
            self._serial += 1
            if languages and languages != self._languages:
                self._languages = languages
                self._sections = {
                    key: section._replace(serial=self._serial)
                    for key, section in self._sections.items()
                    if key[1] in (None, *languages)
                }
            for one, text in zip(sections, texts, strict=True):
                old = self._sections.get((one.name, one.lang))
                serial = old.serial if old and old.text == text else self._serial
                self._sections[one.name, one.lang] = _Published(serial, text, one.pictures)
            self._changed.notify_all()

    def updates(self, lang: str | None, since: int = 0, timeout: float = 0.0) -> str:
        """Return as JSON the sections published after `since`, waiting a while if there are none yet."""

        def shown_lang() -> str:
            return lang if lang is not None and lang in self._languages else self._languages[0]

        def newer() -> dict[str, str]:
            return {
                name: section.text
                for (name, section_lang), section in self._sections.items()
                if section.serial > since and section_lang in (None, shown_lang())
            }

        with self._changed:
            self.lang = lang
            since = since if since <= self._serial else 0
            self._changed.wait_for(lambda: self.closed or newer(), timeout)
            parts = {"serial": str(self._serial), "lang": json.dumps(shown_lang()), **newer()}
        return "{" + ",".join(f'"{name}":{text}' for name, text in parts.items()) + "}"

    def offer(self, kind: str, pictures: Pictures) -> None:
        """Keep, for a while, the pictures that an answer to the page names."""
        with self._changed:
            self._offers[kind].append(pictures)

    def picture(self, look: str) -> Face | Page | None:
        with self._changed:
            tables = [section.pictures for section in self._sections.values()]
            tables += [pictures for offers in self._offers.values() for pictures in offers]
            return next((pictures[look] for pictures in tables if look in pictures), None)

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
