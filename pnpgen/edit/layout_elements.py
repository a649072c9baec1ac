"""The keys of a new element: what it shows of a card, and where it first lies."""

from collections.abc import Collection
from typing import Any, Literal

from pnpgen.compose.art import Art
from pnpgen.compose.scope import SortedFields
from pnpgen.core.values import as_text
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS
from pnpgen.graphics.units import MM
from pnpgen.load import as_id
from pnpgen.model.game import Component
from pnpgen.reading.role_headings import usual_fields

NewKind = Literal["text", "image", "icon", "shape", "qr"]

INK = "#33475b"
CARD_PICTURE = {
    "image": "{{ card_parts.art }}",
    "focus": "{{ card_parts.art_focus }}",
    "zoom": "{{ card_parts.art_zoom }}",
}
"""Shows whatever picture a card is given, as it has been framed."""


def field_expression(field: str, hidden: Collection[str] = ()) -> str:
    """Return how an expression names a field. `hidden` holds the names that vars have taken."""
    if field.isidentifier() and field not in hidden and field not in WORDS_OF_EXPRESSIONS:
        return field
    return f"card[{field!r}]"


def field_id(field: str) -> str:
    return as_id(field.lower()).removeprefix("cards_") or "field"


def half_millimetres(**millimetres: float) -> dict[str, str]:
    """Write each length to the nearest half millimetre."""
    return {key: f"{round(2 * length) / 2:g}mm" for key, length in millimetres.items()}


def text_size(component: Component, on_poker: float) -> str:
    """Return the text size that suits a component as `on_poker` suits a poker card."""
    return f"{max(round(on_poker * min(min(component.size) / MM / 63.5, 2)), 7)}pt"


def _centred(spare_across: float, spare_down: float) -> dict[str, str]:
    return {"x": f"{round(spare_across / 2, 2):g}mm", "y": f"{round(spare_down / 2, 2):g}mm"}


def new_element(kind: NewKind, content: str, component: Component, is_long: bool = False) -> dict[str, Any]:
    """Return the keys of an element in the middle of a face, other than its id."""
    across, down = (side / MM for side in component.size)
    side = min(across, down)
    width, height = side / 3, side / 3
    keys: dict[str, Any] = {}
    if kind == "text":
        width, height = 0.7 * across, 0.3 * down if is_long else max(side / 8, 5)
        keys = {"size": text_size(component, 9 if is_long else 12)}
        keys |= {} if is_long else {"align": "center", "valign": "middle"}
    elif kind == "image":
        width, height = 0.7 * across, 0.4 * down
    elif kind == "icon":
        width = height = max(side / 5, 6)
    elif kind == "qr":
        width = height = min(max(side / 3, 20), side)
    elif content == "line":
        width = round(1.4 * across) / 2
        return {kind: content, **_centred(across - width, down), "width": f"{width:g}mm", "stroke": INK}
    else:
        keys = {"fill": "#e6ad35"}
    width, height = round(2 * width) / 2, round(2 * height) / 2
    place = _centred(across - width, down - height)
    return {kind: content, **place, **half_millimetres(width=width, height=height), **keys}


def names_icons(component: Component, field: str, art: Art) -> bool:
    """Tell whether a field is filled, and only with the names of icons or with emoji."""
    values = {as_text(card.fields.get(field)) for card in component.cards} - {""}
    return bool(values) and all(map(art.icon_name, values))


def art_field(component: Component, fields: SortedFields) -> str:
    """Return the field for each card's picture, which may still be empty, or a blank if there is none."""
    if found := fields.roles.field_of.get("art"):
        return found
    if component.roles.get("art") == ["none"]:
        return ""
    taken = (*fields.roles.field_of.values(), *fields.roles.hidden)
    usual = (name for name in usual_fields(component.field_names, "art") if name not in taken)
    return next((name for name in usual if not any(card.fields.get(name) for card in component.cards)), "")


def picture_keys(
    field: str, bound: str, fields: SortedFields, component: Component, art: Art
) -> dict[str, str]:
    """Return the keys that show the pictures which a field names. `bound` is how the layout reads it."""
    is_found = field in fields.pictures.folders or field == fields.icon_field
    if field == art_field(component, fields) and (is_found or not names_icons(component, field, art)):
        return CARD_PICTURE
    if folder := fields.pictures.folders.get(field):
        return {"if": bound, "image": f"{folder}/{bound}"}
    return {"image": bound}
