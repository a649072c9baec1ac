"""New elements, and the blank face that a design of one's own starts from."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pnpgen.edit.layout_editor import LINE, in_key_order
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.expressions.compiler import WORDS_OF_EXPRESSIONS
from pnpgen.graphics.units import MM
from pnpgen.load import as_id
from pnpgen.model.game import Component

NewKind = Literal["text", "image", "icon", "shape"]

_INK, _WASH = "#33475b", "#dfe5ec"


class DeckFields(NamedTuple):
    """A deck's fields, by how a blank face shows them."""

    title: str | None
    picture: str | None
    short: Sequence[str]
    long: Sequence[str]


def field_expression(field: str, hidden: Collection[str] = ()) -> str:
    """Return how an expression names a field. `hidden` holds the names that vars have taken."""
    if field.isidentifier() and field not in hidden and field not in WORDS_OF_EXPRESSIONS:
        return field
    return f"card[{field!r}]"


def field_id(field: str) -> str:
    return as_id(field.lower()).removeprefix("cards_") or "field"


def _lengths(**millimetres: float) -> dict[str, str]:
    return {key: f"{round(2 * length) / 2:g}mm" for key, length in millimetres.items()}


def _text_size(component: Component, on_poker: float) -> str:
    return f"{max(round(on_poker * min(min(component.size) / MM / 63.5, 2)), 7)}pt"


def new_element(kind: NewKind, content: str, component: Component, is_long: bool = False) -> dict[str, Any]:
    """Return the keys of an element in the middle of a face, other than its id."""
    across, down = (side / MM for side in component.size)
    side = min(across, down)
    width, height = side / 3, side / 3
    keys: dict[str, Any] = {}
    if kind == "text":
        width, height = 0.7 * across, 0.3 * down if is_long else max(side / 8, 5)
        keys = {"size": _text_size(component, 9 if is_long else 12)}
        keys |= {} if is_long else {"align": "center", "valign": "middle"}
    elif kind == "image":
        width, height = 0.7 * across, 0.4 * down
    elif kind == "icon":
        width = height = max(side / 5, 6)
    elif content == "line":
        box = _lengths(x=0.15 * across, y=down / 2, width=0.7 * across)
        return {kind: content, **box, "stroke": _INK}
    else:
        keys = {"fill": "#e6ad35"}
    box = _lengths(x=(across - width) / 2, y=(down - height) / 2, width=width, height=height)
    return {kind: content, **box, **keys}


def _bound(field: str) -> str:
    return f"{{{{ {field_expression(field)} }}}}"


def blank_front(component: Component, fields: DeckFields) -> list[dict[str, Any]]:
    """Return a few plain elements that show a deck's fields."""
    across, down = (side / MM for side in component.size)
    if min(across, down) < 40 or component.cut in ("round", "hex"):
        return _blank_token(component, fields)
    scale = min(across, down) / 63.5
    top = band = 16 * scale
    elements: list[dict[str, Any]] = [{"id": "band", "shape": "rect", **_lengths(height=band), "fill": _INK}]
    if fields.title:
        box = {"inset": "4mm", **_lengths(height=band - 6)}
        style = {"size": _text_size(component, 14), "color": "white", "bold": True, "valign": "middle"}
        elements.append({"id": field_id(fields.title), "text": _bound(fields.title), **box, **style})
    if fields.picture:
        box = _lengths(y=top, height=0.33 * down)
        elements.append({"id": field_id(fields.picture), "image": _bound(fields.picture), **box})
        top += 0.33 * down
    centred = {"align": "center", "valign": "middle"}
    rows = [fields.short[start : start + 3] for start in range(0, len(fields.short), 3)]
    for number, row in enumerate(rows):
        width = int(2 * (across - 8) / len(row)) / 2
        for index, field in enumerate(row):
            box = _lengths(x=4 + index * width, y=down - 4 - 6 * (len(rows) - number), width=width, height=6)
            elements.append({"id": field_id(field), "text": _bound(field), **box, "bold": True, **centred})
    box = {"inset": "4mm", **_lengths(y=top + 3, bottom=5 + 6 * len(rows)), "size": _text_size(component, 10)}
    texts = [{"id": field_id(field), "text": _bound(field)} for field in fields.long]
    if texts:
        elements.append({"id": "body", **box, "gap": "2mm", "column": texts} if texts[1:] else texts[0] | box)
    return elements


def _blank_token(component: Component, fields: DeckFields) -> list[dict[str, Any]]:
    names = [*filter(None, [fields.title]), *fields.short, *fields.long]
    parts: list[dict[str, Any]] = [{"id": field_id(name), "text": _bound(name)} for name in names]
    if fields.picture:
        picture = {"id": field_id(fields.picture), "image": _bound(fields.picture)}
        parts.insert(0, picture | {"fit": "contain", "grow": 1})
    inset = "18%" if component.cut in ("round", "hex") else "3mm" if component.cut == "card" else "2mm"
    style = {"inset": inset, "size": _text_size(component, 20), "align": "center", "valign": "middle"}
    disc = {"id": "face", "shape": "outline", "inset": "1mm", "fill": _WASH}
    if not parts:
        return [disc]
    return [disc, {"id": "content", **style, "column": parts} if parts[1:] else parts[0] | style]


def blank_back(component: Component) -> list[dict[str, Any]]:
    """Return a border and the game's title."""
    is_small = min(component.size) < 40 * MM
    inset = "1mm" if is_small else "4mm"
    border = {"id": "border", "shape": "outline", "inset": inset, "radius": "2mm", "fill": _INK}
    title = {"id": "title", "text": "{{ game_title }}", "inset": "18%", "size": _text_size(component, 18)}
    return [border, title | {"color": "white", "bold": True, "align": "center", "valign": "middle"}]


def new_layout(file: str, comment: str, elements: Sequence[Mapping[str, Any]]) -> YamlDocument:
    """Write a layout that holds these elements, with a number on any id that comes twice."""
    seen: list[str] = []

    def tidied(element: Mapping[str, Any]) -> dict[str, Any]:
        seen.append(name := element["id"])
        unique = {"id": name if seen.count(name) == 1 else f"{name}_{seen.count(name)}"}
        inner = {"column": [*map(tidied, element["column"])]} if "column" in element else {}
        return in_key_order({**element, **unique, **inner})

    document = YamlDocument(f"# {comment}\nformat: 1\n".encode(), file)
    document = document.set(["elements"], [*map(tidied, elements)])
    for index in range(len(elements)):
        document = document.rewrap(("elements", index), LINE)
    return document
