"""A card's fields sorted for layouts that know none by name: `card_tags`, `card_parts` and the like."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

from pnpgen.compose.art.lookup import Art
from pnpgen.compose.scope.picture_fields import PictureFields
from pnpgen.compose.scope.type_colours import UNTYPED, TypeColour, main_type, type_colours
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import as_text, in_language
from pnpgen.model.game import Card, Component
from pnpgen.model.lone_options import how_to_give_role
from pnpgen.model.roles import Roles
from pnpgen.reading.column_names import among
from pnpgen.reading.columns import is_short
from pnpgen.reading.role_headings import usual_fields
from pnpgen.reading.roles import FRAMING_FIELDS, FieldRoles, assign_roles, reads_art_fully
from pnpgen.reading.title import fields_called

Values = Mapping[str, Any]
Labelled = dict[str, Any]
"""A filled field as a layout sees it: its `name`, its `value` and its `role`."""

_STATS = ("attack", "defence", "health")
_NUMBER = re.compile(r"[-+−]?\d+([.,]\d+)?")
_WORDS = re.compile(r"[^\W\d][\w /-]*")
_MOST_NUMBERS = 3  # on a square face of a die; a round one has room for one


class SortedFields:
    """Sorts a component's fields into tags, texts, pictures and roles.

    Each field is judged once, from all the component's cards, so that it looks alike on every card.
    """

    def __init__(
        self, component: Component, stated: Roles, on_back: Collection[str], lang: str, art: Art
    ) -> None:
        """`on_back` holds the names that the layout of the back reads."""
        self._on_back = on_back
        self._component = component
        self._stated = stated
        self._lang = lang
        self._art = art
        self._hidden = fields_called(component, [*component.roles.get("hidden", []), *stated.hidden])
        self._reads_art_fully = reads_art_fully(component, component.by_shape)
        self.framing = FRAMING_FIELDS if self._reads_art_fully else ()
        unprinted = (component.title_field, *self._hidden, *self.framing)
        self._untitled = [name for name in component.field_names if name not in unprinted]

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {name: [] for name in self._component.field_names}
        for card in self._component.cards:
            for name, value in card.fields.items():
                if value != "" and name in columns:
                    columns[name].append(in_language(value, self._lang) if self._lang else value)
        return columns

    @cached_property
    def pictures(self) -> PictureFields:
        component = self._component
        art = fields_called(component, component.roles.get("art", self._stated.art))
        art = art or usual_fields(component.field_names, "art")
        columns = {name: self._columns[name] for name in component.field_names if name not in self._hidden}
        if self._component.title_field not in art:
            columns.pop(self._component.title_field or "", None)
        return PictureFields(columns, art, self._art, any_folder=not component.keeps_earlier_look)

    @cached_property
    def long_fields(self) -> list[str]:
        return [
            name
            for name, values in self._columns.items()
            if not all(is_short(as_text(value)) or self.pictures.picture(name, value) for value in values)
        ]

    @cached_property
    def roles(self) -> FieldRoles:
        art = usual_fields(self._component.field_names, "art")[:1]
        backs = [name for name in self.pictures.folders if name in self._on_back and name not in art]
        columns = {name: [] if name in backs else values for name, values in self._columns.items()}
        return assign_roles(
            self._component, columns, self._stated, [*self.pictures.folders], self._component.by_shape
        )

    @cached_property
    def icon_field(self) -> str:
        """The field that may name an icon or an emoji in place of a picture, or a blank."""
        return self.roles.field_of.get("art", "") if self._reads_art_fully else ""

    @cached_property
    def number_fields(self) -> list[str]:
        """A die's fields that hold only numbers, or none if there are more than a face has room for."""
        if not (dice := self._component.dice):
            return []
        others = {*self._hidden, *self.framing, *map(self.roles.field_of.get, ("art", "colour"))}
        names = [
            name
            for name, values in self._columns.items()
            if values and name not in others and all(_NUMBER.fullmatch(as_text(one)) for one in values)
        ]
        return names if len(names) <= (_MOST_NUMBERS if dice.face_cut == "square" else 1) else []

    def _numbers(self, values: Values) -> list[Labelled]:
        """List a face's numbers other than the field `number`. A die's only number needs no name."""
        names = [name for name in self.number_fields if name != "number"]
        title = self._component.title_field
        found = [
            one for name in names for one in self._filled(values, [name], "title" if name == title else "")
        ]
        is_only = len(names) == 1 and "number" not in self._columns
        return [one | {"name": ""} for one in found] if is_only else found

    @cached_property
    def colours(self) -> dict[str, TypeColour]:
        return type_colours(filter(None, map(self._kind, self._component.cards)))

    @cached_property
    def tint_field(self) -> str:
        """The field that tints a die's faces in place of their type, or a blank."""
        if not self._component.dice:
            return ""
        named = among(self.roles.others, ("colour", "color", "颜色", "顏色"))
        return self.roles.field_of.get("colour") or next(iter(named), "")

    def _kind(self, card: Card) -> str:
        """Return a card's main type or, for the face of a die, any colour that it names.

        It is taken in the first language, so that a card has one colour in them all.
        """
        field = self.roles.field_of.get("type", "")
        kind = card.id if field == "id" else as_text(card.fields.get(field))
        return main_type(as_text(card.fields.get(self.tint_field)) or kind)

    def _filled(self, values: Values, names: list[str], role: str = "") -> list[Labelled]:
        headings = self._component.headings
        return [
            {"name": headings.get(name, name), "value": text, "role": role}
            for name in names
            if (text := as_text(values[name])).strip()
        ]

    def _first_picture(self, values: Values) -> tuple[str, str]:
        """Return the field that holds a card's first picture, and that picture's name."""
        found = ((name, self.pictures.picture(name, values[name])) for name in self.pictures.folders)
        if first := next((one for one in found if one[1]), None):
            return first
        icon = self._icon(as_text(values.get(self.icon_field)))
        return (self.icon_field, icon) if icon else ("", "")

    def image(self, values: Values) -> str:
        return self._first_picture(values)[1]

    def others(self, values: Values, short: bool) -> list[Labelled]:
        """List the fields other than the title and the picture: those that are always short, or the rest."""
        shown = values.get(self._first_picture(values)[0])
        names = [name for name in self._untitled if (name in self.long_fields) != short]
        return self._filled(values, [name for name in names if values[name] != shown])

    def parts(self, card: Card, values: Values) -> dict[str, Any]:
        """Return what `card_parts` holds, apart from the texts."""
        field_of, footer, others = self.roles.field_of, self.roles.footer, self.roles.others
        said = {role: as_text(values[name]).strip() for role, name in field_of.items()}
        picture = self.pictures.picture(art, values[art]) if (art := field_of.get("art")) else ""
        icon = "" if picture else self._icon(said.get("art", ""))
        if not any(as_text(value).strip() for value in card.fields.values()) and card.id_written:
            said["title"] = card.id
        kind = self._kind(card)
        number, colour = self.colours.get(kind, UNTYPED)
        return {
            **{role: said.get(role, "") for role in ("title", "cost", "type")},
            "kind": kind,
            "kind_number": number,
            "colour": said.get("colour") or colour,
            "art": picture or icon,
            "art_is_icon": bool(icon),
            "art_note": "" if picture or icon else said.get("art", ""),
            **{name: values.get(name, "") if name in self.framing else "" for name in FRAMING_FIELDS},
            "stats": [one for role in _STATS for one in self._of_role(values, role)],
            "tags": self._filled(values, [name for name in others if name not in self.long_fields]),
            "footer": self._filled(values, footer),
            "numbers": self._numbers(values),
        }

    def _icon(self, text: str) -> str:
        return self._art.icon_name(text) if self._reads_art_fully else ""

    def _of_role(self, values: Values, role: str) -> list[Labelled]:
        return self._filled(values, [name], role) if (name := self.roles.field_of.get(role)) else []

    def texts(self, values: Values) -> list[Labelled]:
        """List the subtitle, then the rules and the other long fields in file order, and then the flavour.

        Rules that follow a labelled field need a label too, or they would read as the rest of that field.
        A component that is read as earlier releases did keeps its look, and gets a warning.
        """
        texts = self._of_role(values, "subtitle")
        may_label = not self._component.keeps_earlier_look
        for name in self._component.field_names:
            if name == self.roles.field_of.get("rules"):
                needs_label = may_label and any(not text["role"] for text in texts)
                texts += [rules | {"needs_label": needs_label} for rules in self._of_role(values, "rules")]
            elif name in self.long_fields and name in self.roles.others:
                texts += self._filled(values, [name])
        return texts + self._of_role(values, "flavour")

    def _icons_as_words(self, cards: list[Card], names: frozenset[str]) -> tuple[str, dict[Card, str]]:
        """Find the art field, and its text on each card where it names an icon but is printed as words."""
        may_be_words = not self._reads_art_fully and not names.isdisjoint(("card_parts", "card_image"))
        field = self.roles.field_of.get("art", "") if may_be_words else ""
        if not field or field in names:
            return "", {}
        texts = {card: as_text(in_language(card.fields.get(field), self._lang)) for card in cards}
        icons = {text for text in set(texts.values()) if self._art.icon_name(text)}
        unpictured = {text for text in icons if not self.pictures.picture(field, text)}
        return field, {card: text for card, text in texts.items() if text in unpictured}

    def _icon_problem(self, field: str, text: str) -> Problem:
        heading = self._component.heading(field)
        message = f'"{text}" in "{heading}" names an icon or emoji, but is printed as text'
        hint = f"to make it the card's picture, {how_to_give_role('art', heading, lone=False)}"
        return Problem("column-role", message, hint)

    def _icon_hint(self, text: str) -> str | None:
        """Return how to mend art that is printed as words, if it is plainly meant as an icon."""
        field = self.icon_field
        is_picture = self.pictures.picture(field, text) or self.pictures.is_missing(field, text)
        if not _WORDS.fullmatch(text) or is_picture or self._icon(text):
            return None
        if all(map(self._icon, words := text.split())):
            return f"for several icons, write {' '.join(f':{word}:' for word in words)}"
        if meant := self._art.icon_like(text):
            return f'did you mean "{meant}"?'
        if self._component.dice:
            return f'add icons/{text}.svg to the game or, to print words, move them to the column "text"'
        return None  # a card's note of the art that is still to come

    def _mistyped_icons(self, cards: list[Card]) -> Iterator[tuple[str, list[Card], Problem]]:
        by_text: dict[str, list[Card]] = {}
        for card in cards:
            text = as_text(in_language(card.fields.get(self.icon_field), self._lang)).strip()
            by_text.setdefault(text, []).append(card)
        for text, alike in by_text.items():
            if hint := self._icon_hint(text):
                message = f'there is no icon "{text}", so it is printed as text'
                yield self.icon_field, alike, Problem("unknown-icon", message, hint)

    def unprinted_pictures(
        self, cards: list[Card], names: frozenset[str], is_ignored: Callable[[Card, str], bool]
    ) -> Iterator[tuple[str, list[Card], Problem]]:
        """Yield a problem for each field with pictures that are not printed, with the cards concerned.

        `names` holds what their layouts read.
        """
        icon_field, with_icons = self._icons_as_words(cards, names)
        if warned := [card for card in with_icons if not is_ignored(card, "column-role")]:
            yield icon_field, warned, self._icon_problem(icon_field, with_icons[warned[0]])
        by_roles = "card_parts" in names
        if by_roles and self.icon_field:
            yield from self._mistyped_icons([card for card in cards if not is_ignored(card, "unknown-icon")])
        as_text_too = by_roles or not names.isdisjoint(("card_tags", "card_texts"))
        fields = self._untitled
        if by_roles:
            field_of, footer, others = self.roles.field_of, self.roles.footer, self.roles.others
            fields = [name for name in fields if name in (*others, *footer, field_of.get("art"))]
        for field in [name for name in fields if name not in names]:
            if not any(self.pictures.may_be_picture(field, value) for value in self._columns[field]):
                continue
            missing, second = [], []
            for card in cards:
                values = in_language(self._component.values(card), self._lang)
                shown = self.parts(card, values)["art"] if by_roles else self.image(values)
                is_icon = field == icon_field and card in with_icons
                if is_icon or (shown and shown == self._icon(as_text(values[field]))):
                    continue
                if self.pictures.is_missing(field, values[field]):
                    missing.append((card, str(values[field])))
                elif as_text_too and self.pictures.picture(field, values[field]) not in ("", shown):
                    second.append(card)
            missing = [(card, name) for card, name in missing if not is_ignored(card, "missing-image")]
            second = [card for card in second if not is_ignored(card, "unused-column")]
            if missing:
                problem = self.pictures.why_missing(field, missing[0][1])
                message = f"{problem.message}, so no picture is printed"
                yield field, [card for card, _ in missing], Problem(problem.code, message, problem.hint)
            if second:
                message = f'the layout has room for one picture, so that in "{field}" is not printed'
                hint = "to print it, give a layout of your own an image element for it"
                yield field, second, Problem("unused-column", message, hint)
