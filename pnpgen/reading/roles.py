"""Which of a component's fields is the cost, which the type, and so on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import takewhile
from operator import ne
from typing import Any, Literal, NamedTuple

from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.spelling import folded
from pnpgen.core.values import as_text
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.roles import SEVERAL, Roles
from pnpgen.reading.column_names import TITLES, among
from pnpgen.reading.columns import Column, is_short, text_length
from pnpgen.reading.role_headings import HEADINGS, is_private, nearly_usual_fields, usual_fields
from pnpgen.reading.title import component_columns, fields_called

Evidence = Literal["stated", "layout", "heading", "shape"]

_MAX_WIDTH = {"cost": 8, "type": 48, "art": 60, "attack": 6, "defence": 6, "health": 6, "footer": 40}
_ICON = re.compile(r":[\w-]+:")
_ICON_HEADINGS = ("icon", "emoji", "图标", "圖標")
_LEADING_COLUMNS = 3  # a type stands among the first columns of words, unless the cards are sorted by it

FRAMING_FIELDS = ("art_focus", "art_zoom")
"""The fields that say which part of a card's picture is shown."""


class FieldRoles(NamedTuple):
    field_of: dict[str, str]
    """By role, for the roles that take one field."""
    footer: list[str]
    hidden: list[str]
    others: list[str]
    """The fields that have no role, and are printed with their headings."""
    evidence: dict[str, Evidence]
    """By role, what decided it."""


def reads_art_fully(component: Component, by_shape: bool) -> bool:
    """Tell whether the art field may name an icon or an emoji, and the framing fields count.

    Release 0.2.0 printed them all as words, so a component in a game file asks for this by stating the role.
    """
    stated = component.roles.get("art")
    return stated != ["none"] and (by_shape or bool(stated or component.dice))


def assign_roles(
    component: Component, values: Mapping[str, list[Any]], layout: Roles, pictures: list[str], by_shape: bool
) -> FieldRoles:
    """Give the fields their roles: as the component states, then its layout, then by headings and by shape.

    `values` holds each field's filled values, and `pictures` the fields that lead to pictures.
    """
    chooser = _RoleChooser(component, values)
    chooser.state(component.roles, "stated")
    chooser.state(layout.stated, "layout")
    if reads_art_fully(component, by_shape):
        chooser.free = [name for name in chooser.free if name not in FRAMING_FIELDS]
    title = component.title_field or ""
    chooser.take("title", [title], "heading" if among([title], TITLES) else "shape")
    chooser.take("art", [name for name in usual_fields(component.field_names, "art") if name in pictures])
    chooser.take("art", pictures, "shape")
    if by_shape:
        chooser.take("colour", [column.name for column in chooser.free_columns if column.is_colours], "shape")
    for role in HEADINGS:
        named = usual_fields(component.field_names, role)
        named += nearly_usual_fields(component.field_names, role) if by_shape else []
        usual = [name for name in dict.fromkeys(named) if _fits(role, values[name])]
        chooser.take(role, [name for name in usual if not by_shape or _suits(role, chooser.columns[name])])
    if by_shape or component.dice:
        icons = [name for name in chooser.free if folded(name) in _ICON_HEADINGS]
        chooser.take("art", [name for name in icons if _fits("art", values[name])])
    if by_shape:
        german = [one.name for one in chooser.free_columns if folded(one.name) == "art" and _holds_types(one)]
        chooser.take("type", german, "shape")
        for_play = [column for column in chooser.free_columns if not is_private(column.name)]
        chooser.take("type", _types(for_play), "shape")
        chooser.take("rules", _rules([column for column in for_play if column.name in chooser.free]), "shape")
    if not chooser.fields.get("title"):  # a list of words or questions, under any heading
        longest = sorted(chooser.free, key=lambda name: -sum(len(as_text(one)) for one in values[name]))
        chooser.take("rules", longest, "shape")
    return chooser.roles()


class _RoleChooser:
    """A role goes to the first field that is offered for it, and a field takes the first role."""

    def __init__(self, component: Component, values: Mapping[str, list[Any]]) -> None:
        self._component = component
        self._evidence: dict[str, Evidence] = {}
        self.fields: dict[str, list[str]] = {}
        self.free = [name for name, filled in values.items() if filled]

    @cached_property
    def columns(self) -> dict[str, Column]:
        return component_columns(self._component)

    @property
    def free_columns(self) -> list[Column]:
        return [self.columns[name] for name in self.free]

    def state(self, stated: Mapping[str, Sequence[str]], evidence: Evidence) -> None:
        taken = {name for names in self.fields.values() for name in names}
        for role, names in stated.items():
            found = [name for name in fields_called(self._component, names) if name not in taken]
            if role == "hidden":
                self._give(role, [*self.fields.get(role, []), *found], evidence)
            elif role not in self.fields and (found or "none" in names):
                self._give(role, found, evidence)

    def take(self, role: str, candidates: list[str], evidence: Evidence = "heading") -> None:
        is_title_id = role == "title" and candidates == ["id"]
        found = [name for name in candidates if name in self.free or is_title_id]
        if found and role not in self.fields:
            self._give(role, found, evidence)

    def _give(self, role: str, names: list[str], evidence: Evidence) -> None:
        self.fields[role] = names if role in SEVERAL else names[:1]
        self._evidence[role] = evidence
        self.free = [name for name in self.free if name not in self.fields[role]]

    def roles(self) -> FieldRoles:
        field_of = {role: names[0] for role, names in self.fields.items() if names and role not in SEVERAL}
        footer, hidden = self.fields.get("footer", []), self.fields.get("hidden", [])
        return FieldRoles(field_of, footer, hidden, self.free, self._evidence)


def _fits(role: str, values: list[Any]) -> bool:
    """Tell whether the values fit the role's place: `attack` may as well head a paragraph as a number."""
    if role not in _MAX_WIDTH:
        return not all(isinstance(value, int | float) for value in values)
    texts = set(map(as_text, values))
    return all("\n" not in text and text_length(_ICON.sub("__", text)) <= _MAX_WIDTH[role] for text in texts)


def too_long_for_role(component: Component, roles: FieldRoles) -> Iterator[tuple[str, str, list[Card]]]:
    """Yield each role that a field lost for a few long values, with the field and their cards."""
    for role in _MAX_WIDTH:
        if role == "art" or roles.evidence.get(role) in ("stated", "layout"):
            continue
        holder = roles.field_of.get(role)
        named = usual_fields(component.field_names, role)
        named += nearly_usual_fields(component.field_names, role) if component.by_shape else []
        for name in takewhile(partial(ne, holder), dict.fromkeys(named)):
            filled = [card for card in component.cards if as_text(card.fields.get(name))]
            long = [card for card in filled if not _fits(role, [card.fields[name]])]
            are_few = len(long) <= max(1, len(filled) // 4)
            if name in roles.others and long and are_few and len(long) < len(filled):
                yield role, name, long


def _suits(role: str, column: Column) -> bool:
    """Tell whether the shape of a column bears its heading out. Numbers under `credits` are money."""
    is_money = role == "footer" and column.is_numbers and folded(column.name).startswith("credit")
    is_german_type = role == "art" and folded(column.name) == "art" and _holds_types(column)
    return not (is_money or is_german_type or column.is_nested)


def _holds_types(column: Column) -> bool:
    return column.is_kinds and all(
        text.istitle() and text.replace(" ", "").isalpha() for text in column.texts
    )


def _types(columns: list[Column]) -> list[str]:
    words = [column for column in columns if column.is_words]
    likely = [column for column in words if column.is_grouped or column in words[:_LEADING_COLUMNS]]
    return [column.name for column in likely if column.is_kinds and not _is_cost(column.name)]


def _is_cost(name: str) -> bool:
    return bool(usual_fields(name.split()[:1], "cost"))


def _rules(columns: list[Column]) -> list[str]:
    """Offer the one column of long texts. Of several, each needs its heading to be understood."""
    paragraphs = [one for one in columns if one.is_words and not all(map(is_short, one.texts))]
    texts = [one for one in paragraphs if one.is_prose or not one.is_kinds]
    return [one.name for one in texts if len(texts) == 1 and one.is_prose and _only_names_text(one.name)]


def _only_names_text(heading: str) -> bool:
    """Tell whether the rules can do without a heading. A phrase such as `if you lose` is part of them."""
    words = heading.replace("_", " ").split()
    is_one_word = len(words) == 1 and (text_length(heading) == len(heading) or len(heading) < 4)
    return is_one_word or bool(usual_fields(words, "rules"))


def unknown_fields(game: Game, stated: Roles) -> Iterator[Problem]:
    """Yield each name that is no field. A layout may serve several decks, so one of them need have it."""
    components = game.components.values()
    if not all(part.complete for part in components):
        return
    for role, names in stated.stated.items():
        for name in names:
            if name != "none" and not any(fields_called(part, [name]) for part in components):
                hint = did_you_mean(name, [field for part in components for field in part.field_names])
                yield Problem("unknown-field", f'there is no field "{name}"', hint, stated.at(role))
