"""Giving cards their pictures and framing, as changes to their files."""

import itertools
import posixpath
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from pnpgen.compose.art import Art
from pnpgen.compose.scope import SortedFields, names_read
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.values import as_text, in_language
from pnpgen.edit import FieldSetter, FileChange, YamlDocument
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.load import load_components
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.roles import Roles
from pnpgen.preview.context import PageContext
from pnpgen.reading.role_headings import usual_fields
from pnpgen.reading.roles import FRAMING_FIELDS
from pnpgen.reading.title import fields_called
from pnpgen.resources import read_bytes

PICTURES_FOLDER = "art"


class WhichCard(BaseModel):
    key: str
    origin: str | None = None
    """It finds the card even if the file has just changed, so that `key` has become another's."""


class CardPictures:
    """Reads the game as it is now, and gathers the changes to its cards."""

    def __init__(self, page: PageContext) -> None:
        self._page = page
        game, shown, assets = self._load({}, Report()), page.rebuilder.game, page.rebuilder.assets
        if not (game and shown and assets):
            raise Problem("no-card", "the game cannot be read just now", "mend its files first")
        game.layouts = shown.layouts
        self.game = game
        self.art = Art(game.resources, assets.art.fonts)
        """It has looked for nothing yet, and so finds a picture that has only just been added."""
        self.shown_art = assets.art
        self._texts: dict[Card, dict[str, str]] = defaultdict(dict)
        self._cards = cache(self._cards_by_key)
        self._fields = cache(self._sorted_fields)

    def _load(self, contents: Mapping[Path, bytes], report: Report) -> Game | None:
        request = self._page.request
        return load_components(Path(request.game), report, request.lone, contents)

    def find(self, which: WhichCard) -> Card:
        name, _, card_id = which.key.partition("/")
        component = self.game.components.get(name)
        by_id, by_origin = self._cards(component) if component and component.complete else ({}, {})
        if card := by_origin.get(which.origin) if which.origin else by_id.get(card_id):
            return card
        raise Problem("no-card", "this card cannot be read from its file just now", "mend the file first")

    def _cards_by_key(self, component: Component) -> tuple[dict[str, Card], dict[str, Card]]:
        origins = self._page.rebuilder.tracker.origins(component)
        return {card.id: card for card in component.cards}, {origin: card for card, origin in origins.items()}

    def title(self, card: Card) -> str:
        field = self.game.components[card.component].title_field or ""
        return as_text(in_language(card.fields.get(field), self.game.language(""))) or card.id

    def fields_of(self, card: Card) -> SortedFields:
        component = self.game.components[card.component]
        return self._fields(component, component.layouts_of(card)[0])

    def _sorted_fields(self, component: Component, front: str) -> SortedFields:
        layout = self.game.layouts.get(front)
        roles = (layout and layout.spec.roles) or Roles.model_construct()
        return SortedFields(component, roles, (), self.game.language(""), self.art)

    def art_field(self, card: Card) -> str:
        """Return the field that holds a card's picture, or a name for one if its deck has none."""
        component = self.game.components[card.component]
        stated = fields_called(component, component.roles.get("art", []))
        if field := self.fields_of(card).roles.field_of.get("art") or next(iter(stated), None):
            return field
        used = {
            key.casefold() for other in component.cards for key, value in other.fields.items() if value != ""
        }
        blank = usual_fields([name for name in component.field_names if name.casefold() not in used], "art")
        names = itertools.chain(blank, ("art", "picture"), (f"art{number}" for number in itertools.count(2)))
        return next(name for name in names if name.casefold() not in used)

    def present(self, lang: str) -> dict[Card, str]:
        """Return the text of each card's picture field, where that is filled."""
        texts = {}
        for card in self.game.cards:
            field = self.fields_of(card).roles.field_of.get("art", "")
            value = in_language(card.fields.get(field), self.game.language(lang))
            if text := as_text(value).strip():
                texts[card] = text
        return texts

    def folder_of(self, card: Card) -> str:
        """Return the folder for a card's new picture: that in which its deck's are looked for, if any."""
        return self._implied_folder(card) or PICTURES_FOLDER

    def _implied_folder(self, card: Card) -> str:
        return self.fields_of(card).pictures.folders.get(self.art_field(card), "")

    def prints_picture(self, card: Card) -> bool:
        """Tell whether any of a card's layouts reads its picture."""
        names = names_read(self.game, self.game.components[card.component].layouts_of(card))
        return not names.isdisjoint(("card_parts", "card_image", "card", self.art_field(card)))

    def set_picture(self, card: Card, name: str) -> None:
        """Give a card a picture, an icon or an emoji. The framing of its last picture is dropped."""
        if name.lower().endswith(IMAGE_SUFFIXES) and (folder := self._implied_folder(card)):
            name = posixpath.relpath(f"/{name}", f"/{folder}")
        self._texts[card] = {self.art_field(card): name, **dict.fromkeys(FRAMING_FIELDS, "")}

    def set_frame(self, card: Card, focus: tuple[float, float], zoom: float) -> None:
        point = " ".join(f"{share:.0%}" for share in focus)
        texts = "" if point == "50% 50%" else point, f"{zoom:.0%}" if round(zoom, 2) > 1 else ""
        self._texts[card] = dict(zip(FRAMING_FIELDS, texts, strict=True))

    def changes(self) -> list[FileChange]:
        """Return the changes to the cards' files, and to the game file where a role has yet to be stated."""
        contents: dict[Path, bytes] = {}
        before: dict[Path, bytes] = {}
        groups: dict[tuple[str, str], dict[Card, dict[str, str]]] = defaultdict(dict)
        for card, texts in self._texts.items():
            groups[card.component, card.at.file][card] = texts
        for group in groups.values():
            edit = FieldSetter(self.game, next(iter(group)), self._load).with_fields(group)
            if edit.path in contents:
                message = "these cards are in several decks that share one file"
                raise Problem("edit-elsewhere", message, "give pictures to one of those decks at a time")
            before[edit.path], contents[edit.path] = edit.before, edit.after
        fields = {
            card.component: self.art_field(card) for card, texts in self._texts.items() if any(texts.values())
        }
        for name, field in fields.items():
            component = self.game.components[name]
            if not component.by_shape and fields_called(component, component.roles.get("art", [])) != [field]:
                self._page.changes.require_game()
                path = self.game.file.resolve()
                data = contents.get(path) or before.setdefault(path, read_bytes(path))
                role = ("components", name, "roles", "art")
                heading = component.headings.get(field, field)
                contents[path] = YamlDocument(data, self.game.spec.at().file).set(role, heading).data
        return [FileChange(path, before[path], data) for path, data in contents.items()]
