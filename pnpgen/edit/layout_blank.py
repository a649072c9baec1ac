"""The blank face that a design of one's own starts from: a few plain elements that show a deck's fields."""

from collections.abc import Mapping, Sequence
from typing import Any

from pnpgen.compose.art import Art
from pnpgen.compose.scope import SortedFields
from pnpgen.edit.layout_elements import (
    INK,
    art_field,
    field_expression,
    field_id,
    half_millimetres,
    picture_keys,
    text_size,
)
from pnpgen.edit.layout_keys import LINE, in_key_order
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.graphics.units import MM
from pnpgen.model.game import Component
from pnpgen.reading.roles import FRAMING_FIELDS

Keys = dict[str, Any]

_WASH = "#dfe5ec"
_MARGIN, _LINE_HEIGHT = 4, 5  # millimetres
_MOST_PLACED = 6  # short fields that each get a box; more than that join the long ones


def _bound(field: str) -> str:
    return f"{{{{ {field_expression(field)} }}}}"


def _text(field: str) -> Keys:
    return {"id": field_id(field), "text": _bound(field)}


class BlankFront:
    """Sorts a deck's fields by how they are shown, and places them."""

    def __init__(self, component: Component, fields: SortedFields, art: Art) -> None:
        self._component = component
        self._across, self._down = (side / MM for side in component.size)
        roles = fields.roles.field_of
        pictures = [*dict.fromkeys(filter(None, [art_field(component, fields), *fields.pictures.folders]))]
        self._pictures = [
            {"id": field_id(one), **picture_keys(one, _bound(one), fields, component, art)}
            for one in pictures
        ]
        self._title = component.title_field
        apart = (self._title, *pictures, *fields.roles.hidden, *FRAMING_FIELDS)
        rest = [name for name in component.field_names if name not in apart]
        texts = (*fields.long_fields, roles.get("rules"), roles.get("flavour"))
        self._long = [name for name in rest if name in texts]
        self._short = [name for name in rest if name not in texts]
        self._cost, self._type = (
            roles[key] if roles.get(key) in self._short else "" for key in ("cost", "type")
        )

    def elements(self) -> list[Keys]:
        if min(self._across, self._down) < 40 or self._component.cut in ("round", "hex"):
            return self._token()
        band = round(16 * min(self._across, self._down) / 63.5)
        elements, top = self._head(band), band + 2.0
        for index, picture in enumerate(self._pictures):
            width, height = (self._across - 2 * _MARGIN) / len(self._pictures), round(0.3 * self._down)
            box = half_millimetres(x=_MARGIN + index * width, y=top, width=width, height=height)
            elements.append(picture | box)
        top += (round(0.3 * self._down) + 1) * bool(self._pictures)
        if self._type:
            box = half_millimetres(inset=_MARGIN, y=top, height=_LINE_HEIGHT)
            elements.append(_text(self._type) | box | {"color": INK, "bold": True})
            top += _LINE_HEIGHT
        others = [self._labelled(name) for name in self._short if name not in (self._cost, self._type)]
        foot = self._foot(others) if len(others) <= _MOST_PLACED else []
        texts = [*map(_text, self._long), *([] if foot else others)]
        bottom = _MARGIN + _LINE_HEIGHT * -(-len(foot) // 2) + bool(foot)
        box = half_millimetres(inset=_MARGIN, y=top + 1, bottom=bottom) | {
            "size": text_size(self._component, 10)
        }
        if texts:
            elements.append(
                {"id": "body", **box, "gap": "1mm", "column": texts} if texts[1:] else texts[0] | box
            )
        return elements + foot

    def _head(self, band: float) -> list[Keys]:
        elements: list[Keys] = [{"id": "band", "shape": "rect", "height": f"{band}mm", "fill": INK}]
        style = {"size": text_size(self._component, 14), "color": "white", "bold": True, "valign": "middle"}
        box = half_millimetres(inset=_MARGIN, height=band - 6)
        if self._title:
            beside = half_millimetres(right=band) if self._cost else {}
            elements.append(_text(self._title) | box | beside | style)
        if self._cost:
            corner = half_millimetres(y=_MARGIN, right=_MARGIN, width=band - 5, height=band - 6)
            elements.append(_text(self._cost) | corner | style | {"align": "right"})
        return elements

    def _labelled(self, field: str) -> Keys:
        """Show a short field after its heading, on the cards that have it."""
        heading = "".join(char if char.isalnum() else " " for char in self._component.heading(field)).strip()
        keys = _text(field) | {"text": f"{heading[:1].upper()}{heading[1:]} **{_bound(field)}**".strip()}
        is_on_all = all(card.fields.get(field, "") != "" for card in self._component.cards)
        return keys if is_on_all else keys | {"if": f"{{{{ {field_expression(field)} != '' }}}}"}

    def _foot(self, texts: list[Keys]) -> list[Keys]:
        """Place texts in two columns along the bottom."""
        width = int(self._across - 2 * _MARGIN) / 2
        placed = []
        for index, text in enumerate(texts):
            bottom = _MARGIN + _LINE_HEIGHT * ((len(texts) - 1) // 2 - index // 2)
            box = half_millimetres(bottom=bottom, width=width, height=_LINE_HEIGHT)
            side = {"right": f"{_MARGIN}mm", "align": "right"} if index % 2 else {"x": f"{_MARGIN}mm"}
            placed.append(text | box | side)
        return placed

    def _token(self) -> list[Keys]:
        cut = self._component.cut
        parts = [picture | {"fit": "contain", "height": "25%", "grow": 1} for picture in self._pictures]
        parts += map(_text, [*filter(None, [self._title]), *self._short, *self._long])
        inset = "18%" if cut in ("round", "hex") else "3mm" if cut == "card" else "2mm"
        style = {
            "inset": inset,
            "size": text_size(self._component, 24),
            "align": "center",
            "valign": "middle",
        }
        disc = {"id": "face", "shape": "outline", "inset": "1mm", "fill": _WASH}
        if not parts:
            return [disc]
        return [disc, {"id": "content", **style, "column": parts} if parts[1:] else parts[0] | style]


def blank_back(component: Component) -> list[Keys]:
    """Return a border and the game's title."""
    is_small = min(component.size) < 40 * MM
    inset = "1mm" if is_small else "4mm"
    border = {"id": "border", "shape": "outline", "inset": inset, "radius": "2mm", "fill": INK}
    title = {"id": "title", "text": "{{ game_title }}", "inset": "18%", "size": text_size(component, 18)}
    return [border, title | {"color": "white", "bold": True, "align": "center", "valign": "middle"}]


def new_layout(file: str, comment: str, elements: Sequence[Mapping[str, Any]]) -> YamlDocument:
    """Write a layout that holds these elements, with a number on any id that comes twice."""
    seen: list[str] = []

    def tidied(element: Mapping[str, Any]) -> Keys:
        seen.append(name := element["id"])
        unique = {"id": name if seen.count(name) == 1 else f"{name}_{seen.count(name)}"}
        inner = {"column": [*map(tidied, element["column"])]} if "column" in element else {}
        return in_key_order({**element, **unique, **inner})

    document = YamlDocument(f"# {comment}\nformat: 1\n".encode(), file)
    document = document.set(["elements"], [*map(tidied, elements)])
    for index in range(len(elements)):
        document = document.rewrap(("elements", index), LINE)
    return document
