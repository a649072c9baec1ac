"""One search of a game's pictures and icons, its icon sets and the bundled emoji."""

import os
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from pnpgen.compose.art import icon_folders
from pnpgen.compose.art.emoji import emoji_outline, is_one_emoji
from pnpgen.compose.art.icon_sets import INFO_SUFFIX, IconSet, read_icon_set
from pnpgen.core.diagnostics import Problem
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.model.game import Game
from pnpgen.preview.art.thumbnails import outline_address, picture_thumbnail, svg_address
from pnpgen.preview.card_views import Data
from pnpgen.preview.server import as_diagnostic
from pnpgen.preview.watcher import MAX_FOLDERS, matters
from pnpgen.resources import Resources, file_version, natural_order

_PAGE = 60  # results
_PIXELS = 160
_TRANSLATIONS = 4  # emoji whose English names are also looked for, when a search is in Chinese
_VARIANT = re.compile(
    "[\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff\U000e0020-\U000e007f]"
)  # skin tones and flags


class _Item(NamedTuple):
    name: str
    """What a card or a layout calls it."""
    source: str
    """`/pictures`, `/icons`, `/emoji`, or the name of a set, which has no slash."""
    words: str
    thumbnail: Callable[[], str | None]
    chinese: str = ""


def icon_places(game: Game) -> tuple[str, ...]:
    """List the folders in which any of a game's layouts finds icons."""
    return icon_folders(
        tuple(dict.fromkeys(one for layout in game.layouts.values() for one in layout.folders))
    )


class ArtSearch:
    """Keeps each icon set for as long as its file is unchanged."""

    def __init__(self) -> None:
        self._sets: dict[Path, tuple[object, list[_Item]]] = {}

    def page(self, game: Game, query: str, pictures: bool, source: str, offset: int) -> Data:
        """Return some of the best matches from one source or from all, and how many each source has."""
        resources, places = Resources(game.resources.folder), icon_places(game)
        problems: list[Problem] = []
        items = [
            *(_pictures(resources) if pictures else ()),
            *_own_icons(resources, places),
            *self._icons_of_sets(resources, places, problems),
            *_emoji(),
        ]
        matches = _matches(items, query)
        counts = Counter(item.source for item in matches)
        chosen = [item for item in matches if source in ("", item.source)]
        return {
            "items": [_described(item) for item in chosen[offset : offset + _PAGE]],
            "total": len(chosen),
            "sources": [[name, counts[name]] for name in dict.fromkeys(item.source for item in items)],
            "problems": [as_diagnostic(problem) for problem in problems],
        }

    def _icons_of_sets(
        self, resources: Resources, places: tuple[str, ...], problems: list[Problem]
    ) -> Iterator[_Item]:
        for file in resources.names(places, [".json"]):
            try:
                path = None if file.endswith(INFO_SUFFIX) else resources.find(file, places)
                if path and self._sets.get(path, (None,))[0] != (version := file_version(path)):
                    self._sets[path] = (
                        version,
                        _items_of_set(posixpath.splitext(file)[0], read_icon_set(path, None)),
                    )
                yield from self._sets[path][1] if path else ()
            except Problem as problem:
                problems.append(problem)


def _described(item: _Item) -> Data:
    try:
        src = item.thumbnail()
    except Problem:  # a card that uses it will say what is wrong
        src = None
    return {"name": item.name, "source": item.source, "src": src, "en": item.words, "zh": item.chinese}


def _words(text: str) -> str:
    """Return a text in lower case and without accents, with one space for any run of separators."""
    if not text.isascii():
        text = "".join(
            char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char)
        )
    return re.sub(r"[\s_:/-]+", " ", text.casefold()).strip()


def _matches(items: list[_Item], query: str) -> list[_Item]:
    """Keep the items that match, the best first. Equal ones stay in their order."""
    if not (wanted := _words(query)):
        return items
    phrases = [wanted]
    if not wanted.isascii():
        meant = [item for item in _emoji() if wanted in item.chinese or wanted == item.name]
        phrases += [item.words for item in sorted(meant, key=lambda item: len(item.chinese))[:_TRANSLATIONS]]
    ranks: dict[int, tuple[int, int, int]] = {}
    for number, phrase in enumerate(phrases):
        terms = phrase.split()
        for index, item in enumerate(items):
            text = f" {item.words} {item.chinese} {item.name} " if item.chinese else f" {item.words} "
            if index in ranks or not all(term in text or term == item.source for term in terms):
                continue
            whole = sum(f" {term} " not in text for term in terms)
            if not (number and whole):
                starts = sum(f" {term}" not in text for term in terms)
                ranks[index] = number, whole + starts, len(item.words)
    return [items[index] for index in sorted(ranks, key=ranks.__getitem__)]


def _pictures(resources: Resources) -> Iterator[_Item]:
    for number, (place, folders, files) in enumerate(os.walk(resources.folder)):
        if number == MAX_FOLDERS:
            return
        folders[:] = sorted(name for name in folders if name != "icons" and matters(Path(place, name)))
        for file in sorted(files, key=natural_order):
            path = Path(place, file)
            if path.suffix.lower() in IMAGE_SUFFIXES and matters(path) and not path.is_symlink():
                name = path.relative_to(resources.folder).as_posix()
                yield _Item(name, "/pictures", _words(path.stem), partial(picture_thumbnail, path, _PIXELS))


def _own_icons(resources: Resources, places: tuple[str, ...]) -> Iterator[_Item]:
    def thumbnail(name: str) -> str | None:
        with suppress(Problem):
            if path := resources.find(name, places, IMAGE_SUFFIXES):
                return picture_thumbnail(path, _PIXELS)
        return None

    for name in dict.fromkeys(
        posixpath.splitext(file)[0] for file in resources.names(places, IMAGE_SUFFIXES)
    ):
        yield _Item(name, "/icons", _words(name), partial(thumbnail, name))


def _items_of_set(prefix: str, icon_set: IconSet) -> list[_Item]:
    def thumbnail(name: str) -> str:
        return svg_address(icon_set.svg(name))

    return [
        _Item(f"{prefix}/{name}", prefix, _words(name), partial(thumbnail, name)) for name in icon_set.names
    ]


@cache
def _emoji() -> list[_Item]:
    """List the emoji that the bundled font has, with Unicode's names for them in English and Chinese."""
    import emoji

    def thumbnail(text: str) -> str:
        return outline_address(emoji_outline(text))

    emoji.config.load_language("zh")
    items = [
        _Item(
            text,
            "/emoji",
            _words(names["en"]),
            partial(thumbnail, text),
            _words(names.get("zh", names["en"])),
        )
        for text, names in emoji.EMOJI_DATA.items()
        if names["status"] == emoji.STATUS["fully_qualified"]
        and not _VARIANT.search(text)
        and is_one_emoji(text)
    ]
    return sorted(items, key=lambda item: (item.name < "\U0001f300", item.name))  # pictures before signs
