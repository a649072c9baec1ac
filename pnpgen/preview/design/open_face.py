"""One side of one card, with its layout as the files have it or as an edit would leave it."""

import copy
import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pnpgen.compose import ComposedCard, FaceInspector, PlacedElement
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Problem, Report, Span, display_path
from pnpgen.edit import YamlDocument
from pnpgen.graphics.bitmaps.reading import digest_of
from pnpgen.load import load_layout
from pnpgen.model.game import Card, Game
from pnpgen.model.layout import Element, ElementPath, LayoutFile
from pnpgen.resources import read_bytes


def layout_name(game: Game, card: Card, side: str) -> str:
    """Return the layout of one side of a card, or a blank if it has no back."""
    component = game.components[card.component]
    if side == "front":
        return card.front_layout or component.front
    return card.back_layout or component.back or ""


class OpenFace:
    """Making one reads the layout, and raises `Problem` if that has an error.

    `game` holds the other layouts already. `drafts` are read in place of those files, and `new_file` is the
    one among them that is this face's layout, if it has yet to be written.
    """

    def __init__(
        self,
        game: Game,
        card: Card,
        side: str,
        lang: str,
        art: Art,
        drafts: Mapping[Path, bytes] | None = None,
        new_file: Path | None = None,
    ) -> None:
        self.card, self.side, self.lang, self.art = card, side, lang, art
        self.name = layout_name(game, card, side)
        self.component = game.components[card.component]
        self.game = game
        self.files: dict[Path, bytes] = {}
        """The content of the layout's own file, which comes first, and of those that it depends on."""
        self._documents: dict[Path, YamlDocument] = {}
        if self.name:
            self._load(drafts or {}, new_file)

    def _load(self, drafts: Mapping[Path, bytes], new_file: Path | None) -> None:
        resources, report = copy.copy(self.game.resources), Report()
        resources.contents = drafts
        resources.embedded = resources.embedded | ({self.name: new_file} if new_file else {})
        layouts, files = load_layout(self.name, replace(self.game, resources=resources), report)
        for found in report.errors[:1]:
            at = Span(found.file, found.line or 0) if found.file else None
            raise Problem(found.code, found.message, found.hint, at)
        self.files = {path: drafts[path] if path in drafts else read_bytes(path) for path in files}
        self.game = replace(self.game, layouts=self.game.layouts | layouts)

    @property
    def spec(self) -> LayoutFile:
        if not self.name:
            raise Problem("edit-elsewhere", "this card has no back", "add one first")
        return self.game.layouts[self.name].spec

    @property
    def written(self) -> Mapping[str, Any]:
        """The layout as it is typed, with its parents merged in."""
        return self.spec.written or {}

    @property
    def file(self) -> Path:
        return next(iter(self.files))

    @property
    def document(self) -> YamlDocument:
        return self._document(self.file)

    def _document(self, file: Path) -> YamlDocument:
        if file not in self._documents:
            self._documents[file] = YamlDocument(self.files[file], display_path(file))
        return self._documents[file]

    @property
    def is_own(self) -> bool:
        """Whether the layout's file is one of the game's, which the page may change."""
        return not self.game.lone and self.file.is_relative_to(self.game.resources.folder)

    @property
    def takes_back(self) -> bool:
        return not self.component.dice

    def parent_document(self, path: ElementPath) -> tuple[Path, YamlDocument] | None:
        """Return the file that an element with no id is inherited from, if that is one of the game's own."""
        element = self._elements.get(path)
        if element is None or element.id or not self.is_own:
            return None
        for file in list(self.files)[1:]:
            if display_path(file) == element.at().file and file.is_relative_to(self.game.resources.folder):
                return file, self._document(file)
        return None

    @cached_property
    def _elements(self) -> dict[ElementPath, Element]:
        return self.spec.by_path()

    @cached_property
    def version(self) -> str:
        """Return a digest of the elements. While it stays the same, so does the element that a path names."""
        elements = self.written.get("elements") if self.name else None
        return digest_of(json.dumps(elements).encode())

    @cached_property
    def _inspection(self) -> tuple[FaceInspector, ComposedCard]:
        inspector = FaceInspector(self.game, self.lang, self.art)
        return inspector, inspector.compose(self.card)

    @property
    def inspector(self) -> FaceInspector:
        """It has just composed this card, so no other may be composed with it."""
        return self._inspection[0]

    @property
    def composed(self) -> ComposedCard:
        return self._inspection[1]

    @cached_property
    def placed(self) -> list[PlacedElement]:
        drawn = self.inspector.placed(self.name)
        return drawn + self.inspector.not_drawn(self.name, drawn)

    def drawn(self, path: ElementPath, turn: int = 0) -> PlacedElement:
        """Return one of the times that an element is drawn."""
        found = [one for one in self.placed if one.path == path]
        if not 0 <= turn < len(found):
            hint = "choose a card that shows it"
            raise Problem("edit-elsewhere", "this element is not drawn on this card", hint)
        return found[turn]

    def users(self) -> list[Card]:
        """List the cards, of any deck, that have copies and use this layout on either side."""
        components = self.game.components
        return [
            card
            for card in self.game.cards
            if card.count and self.name in components[card.component].layouts_of(card)
        ]

    def with_layout(self, name: str, path: Path, data: bytes) -> "OpenFace":
        """Return this face as it would be if its deck used a layout of this name and content."""
        game = self.game
        if name != self.name:
            changed = replace(self.component, front=name) if self.side == "front" else None
            component = changed or replace(self.component, back=name)
            game = replace(game, components=game.components | {component.id: component})
        return OpenFace(game, self.card, self.side, self.lang, self.art, {path: data}, path)

    def with_parent(self, path: Path, data: bytes) -> "OpenFace":
        """Return this face as it would be if a layout that it extends had this content."""
        return OpenFace(self.game, self.card, self.side, self.lang, self.art, {path: data})
