"""A face, its elements and their values, as the data that the Design tab draws."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pnpgen.compose import PlacedElement, report_findings
from pnpgen.core.diagnostics import Problem, Report, display_path
from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text, in_language
from pnpgen.edit import YamlDocument
from pnpgen.edit.layout_colours import MOST_SWATCHES, Lookup, lookup_in, spellings, var_named
from pnpgen.edit.layout_editor import LayoutEditor
from pnpgen.edit.layout_elements import art_field, field_expression, names_icons
from pnpgen.expressions import template
from pnpgen.graphics.colours import parse_colour
from pnpgen.graphics.frames import Colour
from pnpgen.graphics.pieces import safe_distance
from pnpgen.graphics.units import Length
from pnpgen.model.layout import CONTAINERS, Element, ElementPath
from pnpgen.model.text_style import GameTextStyle
from pnpgen.preview.card_views import Data, FaceTable, card_key
from pnpgen.preview.design.contrast import weak_texts
from pnpgen.preview.design.open_face import OpenFace, layout_name
from pnpgen.preview.views import gravest_first
from pnpgen.reading.roles import FRAMING_FIELDS
from pnpgen.resources import is_built_in

_MOST_TURNS = 60  # boxes of one element; a large grid has more than anybody would click
_MOST_IN_USE = 18  # colours that are offered
_COLOUR_KEYS = ("color", "fill", "stroke", "background")
_STYLE_KEYS = (
    "font",
    "size",
    "min_size",
    "color",
    "bold",
    "italic",
    "line_height",
    *GameTextStyle.model_fields,
)
_VALUE_KEYS = (
    "fill",
    "stroke",
    "stroke_width",
    "radius",
    "rotate",
    "opacity",
    "gap",
    "align",
    "valign",
    "fit",
)


def colour_code(colour: Colour) -> str:
    channels = colour if colour.alpha < 1 else colour[:3]
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _as_code(value: Any) -> str | None:
    """Return the code of the colour that a value names, if it names one."""
    with suppress(Problem):
        return colour_code(parse_colour(value)) if isinstance(value, str) else None
    return None


def picture_of(face: OpenFace, table: FaceTable) -> Data:
    """Describe what a draft changes: the face's picture, the boxes and the card's problems."""
    turns: dict[ElementPath, int] = {}
    boxes = []
    for placed in face.placed:
        turn = turns[placed.path] = turns.get(placed.path, -1) + 1
        if turn < _MOST_TURNS:
            boxes.append(_box(placed, turn))
    side = table.side(face.inspector.face(face.name), face.name)
    report_findings(face.game, face.lang, {face.card: face.composed}, report := Report())
    problems = [found.as_json() for found in gravest_first(report)]
    warned = [found.message for found in report if found.code == "contrast"]
    weak = [
        one for one in weak_texts(face.inspector.face(face.name)) if not any(one in text for text in warned)
    ]
    return {
        "look": side["look"],
        "shape": table.shapes[side["shape"]],
        "boxes": boxes,
        "problems": problems,
        "weakTexts": weak,
    }


def _box(placed: PlacedElement, turn: int) -> Data:
    values = placed.node.values
    return {
        "path": placed.path,
        "turn": turn,
        "box": placed.box,
        "room": placed.room,
        "outer": placed.context.rotation,
        "clip": placed.context.clip,
        "rotate": values.get("rotate", 0),
        "isDrawn": placed.is_drawn,
        "isFilled": bool(values.get("fill")),
    }


def layout_of(face: OpenFace) -> Data:
    """Describe a face's layout, with each value as it is written and as it comes out on this card."""
    document = face.document if face.is_own else YamlDocument(b"", "")
    editor = LayoutEditor(document, face.spec)
    first = {placed.path: placed for placed in reversed(face.placed)}
    colours = _Colours(face)
    layers = [
        _layer(path, element, editor, first.get(path), colours)
        for path, element in face.spec.by_path().items()
    ]
    for layer in layers:
        if parent := face.parent_document(layer["path"]):
            layer |= {"isLocked": False, "writtenIn": parent[0].name}
    written = {key: value for key, value in editor.written(()).items() if key != "elements"}
    background = colours.of(written.get("background"))
    return {
        "layout": face.name,
        "file": display_path(face.file) if face.is_own else None,
        **_sharing(face),
        "safe": safe_distance(face.component.cut, face.spec.safe),
        "face": {"written": written, "own": document.tree, "colours": {"background": background}},
        "colourVars": colours.of_vars(),
        "coloursInUse": _colours_in_use(face),
        "layers": layers,
        "fields": [_field(face, name) for name in face.component.field_names if name not in FRAMING_FIELDS],
    }


def _layer(
    path: ElementPath,
    element: Element,
    editor: LayoutEditor,
    placed: PlacedElement | None,
    colours: "_Colours",
) -> Data:
    written = {key: value for key, value in editor.written(path).items() if key not in CONTAINERS}
    from_above = editor.formulas_from_above(path)
    written |= {key: formula for key, (_, formula) in from_above.items()}
    shown: Data = {}
    if placed:
        values = {key: getattr(placed.node.style, key) for key in _STYLE_KEYS}
        values |= {key: placed.node.values[key] for key in _VALUE_KEYS if key in placed.node.values}
        values |= {"fit": placed.fit} if placed.fit else {}
        shown = {key: _plain(value, placed) for key, value in values.items()}
    return {
        "path": path,
        "id": element.id,
        "kind": element.kind,
        "written": written,
        "givenBy": {key: holder for key, (holder, _) in from_above.items()},
        "own": editor.own_keys(path),
        "shown": shown,
        "colours": {key: colours.of(written[key]) for key in _COLOUR_KEYS if key in written},
        "isInherited": editor.is_inherited(path),
        "isLocked": editor.is_locked(path),
        "canFree": editor.can_free(path),
    }


def _plain(value: Any, placed: PlacedElement) -> Any:
    if isinstance(value, Colour):
        return colour_code(value)
    if isinstance(value, Length):
        return value.of(min(placed.box.width, placed.box.height))
    return None if isinstance(value, tuple) else value


class _Colours:
    """Tells what the colours of a layout come to on the open card, and what they follow."""

    def __init__(self, face: OpenFace) -> None:
        self._face = face
        self._vars: Mapping[str, Any] = face.written.get("vars") or {}
        self._names = face.inspector.names(face.card, face.name)
        self._swatches: dict[str, list[Data]] = {}

    def of(self, written: Any) -> Data:
        found: Data = {"code": self._code(written, self._names), "var": var_named(written, self._vars)}
        if lookup := lookup_in(written, self._vars):
            if written not in self._swatches:
                self._swatches[written] = self._swatches_of(lookup, written)
            found["follows"] = lookup._asdict() | {
                "swatches": self._swatches[written],
                "otherwiseCode": _as_code(lookup.otherwise),
            }
        return found

    def of_vars(self) -> Data:
        """Describe the vars that are colours on this card, other than those that only pass on a field."""
        found = {name: self.of(text) for name, text in self._vars.items() if isinstance(text, str)}
        fields = {as_text(value) for value in in_language(self._face.card.fields, self._face.lang).values()}
        return {
            name: colour
            for name, colour in found.items()
            if "follows" in colour
            or (colour["code"] and ("{{" not in self._vars[name] or self._names[name] not in fields))
        }

    @staticmethod
    def _code(written: Any, names: Any) -> str | None:
        with suppress(Problem):
            return _as_code(template(written)(names)) if isinstance(written, str) else None
        return None

    def _swatches_of(self, lookup: Lookup, written: str) -> list[Data]:
        """List each value that the cards have, with its spellings and the colour that it gets."""
        face = self._face
        subject = template(f"{{{{ {lookup.subject} }}}}")
        untinted = written[: written.index("}}") + 2]
        fields = {field_expression(name, self._vars): name for name in face.component.field_names}
        swatches: dict[str, Data] = {}
        for card in face.users():
            names = face.inspector.names(card, face.name)
            with suppress(Problem):
                value = (
                    card.fields.get(fields[lookup.subject]) if lookup.subject in fields else subject(names)
                )
                for text, keys in spellings([value]).items():
                    if text not in swatches:
                        label = as_text(in_language(value, face.lang))
                        swatches[text] = {"label": label, "keys": keys, "code": self._code(untinted, names)}
            if len(swatches) >= MOST_SWATCHES:
                break
        return list(swatches.values())


def _colours_in_use(face: OpenFace) -> list[Data]:
    """List the colours that this layout and the game's own others name, those of this layout first."""
    own = (one.spec for one in face.game.layouts.values() if not is_built_in(one.spec.at().file))
    found: dict[str, str] = {}
    for spec in (face.spec, *own):
        for text in _colour_texts(spec.written):
            if code := _as_code(text):
                found.setdefault(code, text)
    return [{"code": code, "text": text} for code, text in found.items()][:_MOST_IN_USE]


def _colour_texts(written: Any, may_be_colour: bool = False) -> Iterator[str]:
    """Yield what is written under the keys of colours and in vars, with a gradient's colours apart."""
    if isinstance(written, Mapping):
        for key, value in written.items():
            yield from _colour_texts(value, may_be_colour or key in (*_COLOUR_KEYS, "vars"))
    elif isinstance(written, list) and not may_be_colour:
        for item in written:
            yield from _colour_texts(item)
    elif isinstance(written, str) and may_be_colour and "{{" not in written:
        yield from (part.partition(" at ")[0].strip() for part in written.split(" to "))


def _sharing(face: OpenFace) -> Data:
    """Tell which other decks a change would reach, and whether this deck's other side or the rulebook."""
    game = face.game
    reached = {face.name} if face.is_own else set()
    for _ in game.layouts:
        for name, layout in game.layouts.items():
            uses = (element.use for element in layout.spec.by_path().values())
            if not reached.isdisjoint([layout.spec.extends, *uses]):
                reached.add(name)
    decks = [
        plain_title(deck.title, face.lang)
        for deck in game.components.values()
        if deck is not face.component
        and any(reached.intersection(deck.layouts_of(card)) for card in deck.cards)
    ]
    other_side = "back" if face.side == "front" else "front"
    other_layouts = (layout_name(game, card, other_side) for card in face.component.cards)
    style = game.spec.rulebook_style
    return {
        "sharedWith": decks,
        "sharesSides": not reached.isdisjoint(other_layouts),
        "sharesRulebook": bool(style and reached & {style.cover, style.page}),
    }


def _field(face: OpenFace, name: str) -> Data:
    sample = as_text(in_language(face.card.fields.get(name), face.lang))
    sorted_fields = face.inspector.fields(face.card)
    filled = [text for card in face.component.cards if (text := as_text(card.fields.get(name)))]
    values = set(filled)
    sorts_cards = len(values) < len(filled) or name == sorted_fields.roles.field_of.get("type")
    is_art = name == art_field(face.component, sorted_fields)
    return {
        "name": name,
        "heading": face.component.heading(name),
        "expression": field_expression(name, face.spec.vars),
        "sample": sample,
        "isPicture": is_art or name in sorted_fields.pictures.folders,
        "isArt": is_art,
        "isIcon": names_icons(face.component, name, face.art),
        "canLead": sorts_cards and not is_art and 0 < len(values) <= MOST_SWATCHES,
    }


def face_of(face: OpenFace, table: FaceTable) -> Data:
    """Describe all that the tab shows. A back that is not there has only a version."""
    about: Data = {"key": card_key(face.card), "side": face.side, "version": face.version}
    about["takesBack"] = face.takes_back
    return about | picture_of(face, table) | layout_of(face) if face.name else about
