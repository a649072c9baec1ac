"""Turning a request into the new content of a layout's file, and of the game file if that must follow."""

import os
import re
from itertools import chain, count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, display_path
from pnpgen.edit import FileChange, YamlDocument
from pnpgen.edit import layout_elements as elements
from pnpgen.edit.layout_blank import BlankFront, blank_back, new_layout
from pnpgen.edit.layout_colours import follow_field
from pnpgen.edit.layout_editor import LayoutEditor
from pnpgen.edit.layout_keys import holds_expression
from pnpgen.edit.layout_placing import freeing_keys, placing_keys, plain_keys
from pnpgen.graphics.geometry import Box
from pnpgen.graphics.units import MM
from pnpgen.load import as_file_name, find_layout
from pnpgen.model.layout import CONTAINERS, ElementPath
from pnpgen.preview.design.contrast import clearer_ink
from pnpgen.preview.design.open_face import OpenFace
from pnpgen.preview.design.requests import (
    Add,
    Follow,
    LayoutEdit,
    Move,
    NewLayout,
    Place,
    Rearrange,
    Rename,
    SetValues,
)
from pnpgen.resources import read_bytes

_STRUCTURE = {"format", "extends", "elements", "order", "id", "before", "remove", "use", *CONTAINERS}
_OF_KEYS = ("set", "place", "follow", "plain")  # the edits that leave every element where it is listed
_NOT_A_WORD = re.compile(r"[\W\d]+")
_COPY_OFFSET = 2 * MM
_NEW_IDS = {
    "text": "label",
    "image": "picture",
    "icon": "icon",
    "qr": "qr_code",
    "rect": "box",
    "ellipse": "circle",
}


class Edited(NamedTuple):
    face: OpenFace
    selected: ElementPath
    """Where the element that was changed or added now is."""


def edited(face: OpenFace, edit: LayoutEdit) -> Edited:
    """Return the face as an edit would leave it. Nothing is written."""
    try:
        return _edited(face, edit)
    except Problem as problem:
        if problem.code == "colour" and isinstance(edit, SetValues):
            raise _with_hint_for_page(problem, edit) from None
        raise


def _edited(face: OpenFace, edit: LayoutEdit) -> Edited:
    if isinstance(edit, NewLayout):
        return Edited(_with_new_layout(face, edit.do), ())
    if not isinstance(edit, Add) and edit.do in _OF_KEYS and (parent := face.parent_document(edit.path)):
        editor = LayoutEditor(parent[1], face.spec, edit.replaces)
        _apply(editor, face, edit)
        return Edited(face.with_parent(parent[0], editor.document.data), edit.path)
    spec = face.spec
    name, path, document = (face.name, face.file, face.document) if face.is_own else _extension(face)
    editor = LayoutEditor(document, spec, () if isinstance(edit, Add) else edit.replaces)
    selected = _apply(editor, face, edit)
    if editor.document.data == document.data:
        return Edited(face, selected if isinstance(selected, tuple) else ())
    after = face.with_layout(name, path, editor.document.data)
    if isinstance(selected, str):
        selected = next(at for at, element in after.spec.by_path().items() if element.id == selected)
    copies = [one for one in after.placed if one.path == selected] if edit.do == "duplicate" else []
    if copies and not copies[0].in_flow:
        x, y, width, height = copies[0].box
        box = (x + _COPY_OFFSET, y + _COPY_OFFSET, width, height)
        return edited(after, Place(do="place", path=selected, box=box))
    is_inked = isinstance(edit, Add) and edit.kind in ("text", "icon")
    if is_inked and (ink := _clearer_ink(face, after, selected)):
        return edited(after, SetValues(do="set", path=selected, values=[(("color",), ink)]))
    return Edited(after, selected)


def _clearer_ink(before: OpenFace, after: OpenFace, path: ElementPath) -> str | None:
    """Return black or white for a new element whose own colour would not show on what lies behind it."""
    placed = next((one for one in after.placed if one.path == path), None)
    if not (placed and placed.node.style.color):
        return None
    return clearer_ink(before.inspector.face(before.name), placed.box.centre, placed.node.style.color)


def file_changes(before: OpenFace, after: OpenFace) -> list[FileChange]:
    """List the writes that make one face the other."""
    if after.name == before.name:
        changes = (FileChange(path, data, after.files.get(path, data)) for path, data in before.files.items())
        return [change for change in changes if change.before != change.after]
    file = before.game.file
    game = YamlDocument(read_bytes(file), display_path(file))
    pointed = game.set(("components", before.component.id, before.side), after.name)
    return [FileChange(after.file, None, after.files[after.file]), FileChange(file, game.data, pointed.data)]


def _apply(
    editor: LayoutEditor, face: OpenFace, edit: SetValues | Place | Follow | Move | Rename | Rearrange | Add
) -> ElementPath | str:
    """Make an edit, and return the path or the id of the element to select."""
    if isinstance(edit, Add):
        return _add(editor, face, edit)
    path = edit.path
    editor.written(path)
    if isinstance(edit, SetValues):
        for key, value in edit.values:
            editor.set(path, _checked(key), value)
    elif isinstance(edit, Follow):
        subject = elements.field_expression(_field(face, edit.field), face.spec.vars)
        if any(edit.field not in face.game.components[card.component].field_names for card in face.users()):
            message = f'another deck shares this layout, and has no field "{edit.field}"'
            raise Problem("edit-elsewhere", message, "give this deck a layout of its own first")
        values = [card.fields.get(edit.field, "") for card in face.users()]
        taken = [name for part in face.game.components.values() for name in (part.id, *part.field_names)]
        follow_field(editor, path, _checked(edit.key), subject, values, edit.otherwise, taken)
    elif not path:
        raise Problem("edit-elsewhere", "choose an element first")
    elif isinstance(edit, Place):
        _place(editor, face, edit)
    elif isinstance(edit, Rename):
        _refuse_if_extended(face)
        editor.rename(path, edit.name)
    elif isinstance(edit, Move):
        editor.move(path, edit.index)
        return (*path[:-1], edit.index)
    else:
        return _rearrange(editor, face, edit)
    return path


def _refuse_if_extended(face: OpenFace) -> None:
    for name, layout in face.game.layouts.items():
        if name != face.name and layout.spec.extends == face.name:
            message = f'the layout "{name}" extends this one, and may know the element by its name'
            raise Problem("edit-elsewhere", message, "rename it in both files")


def _with_hint_for_page(problem: Problem, edit: SetValues) -> Problem:
    """Say how a colour is typed in its box, where the loader says how it is written in a file."""
    hint = problem.hint
    if not hint or "in quotes" in hint or "gradient(" in problem.message:
        hint = "type a name such as gold, or a code such as #cc3333"
        if any(key[0] in ("fill", "background") for key, _ in edit.values):
            hint += '; for a gradient, type "navy to purple"'
    return Problem(problem.code, problem.message, hint)


def _checked(key: tuple[str, ...]) -> tuple[str, ...]:
    if key[0] in _STRUCTURE:
        raise Problem("edit-elsewhere", f'"{key[0]}" cannot be set from the page', "change it in the file")
    return key


def _field(face: OpenFace, name: str) -> str:
    if name not in face.component.field_names:
        raise Problem("unknown-field", f'{face.component.id} has no field "{name}"')
    return name


def _place(editor: LayoutEditor, face: OpenFace, edit: Place) -> None:
    placed, written = face.drawn(edit.path, edit.turn), editor.written(edit.path)
    x, y, width, height = edit.box
    keys = placing_keys(placed, written, Box(x, y, max(width, 0), max(height, 0)))
    for key, text in keys.items():
        is_kept = isinstance(old := written.get(key), str) and holds_expression(old) and "{{" in text
        if is_kept:  # it has only gained a term
            editor.put(edit.path, [key], text)
        else:
            editor.set(edit.path, [key], text)
    if placed.in_flow and placed.node.values.get("grow"):
        along = "height" if "column" in editor.written(edit.path[:-1]) else "width"
        if along in keys:
            editor.set(edit.path, ["grow"], "0" if editor.is_inherited(edit.path) else None)


def _rearrange(editor: LayoutEditor, face: OpenFace, edit: Rearrange) -> ElementPath | str:
    path = edit.path
    if edit.do == "remove":
        editor.remove(path)
        return ()
    if edit.do == "duplicate":
        return editor.duplicate(path)
    placed = face.drawn(path)
    if edit.do == "free":
        outermost = (editor.flows_round(path) or [path])[-1]
        return editor.free(path, freeing_keys(placed, face.drawn(outermost).room))
    keys = plain_keys(placed.box, placed.room, placed.node.values.get("anchor") == "center")
    for key in ("width", "height") if placed.in_flow else keys:
        editor.set(path, [key], keys[key])
    for key in () if placed.in_flow or editor.is_inherited(path) else ("inset", "right", "bottom"):
        editor.set(path, [key], None)
    return path


def _add(editor: LayoutEditor, face: OpenFace, edit: Add) -> str:
    fields = face.inspector.fields(face.card)
    content = _bound(face, _field(face, edit.field)) if edit.field else edit.content
    keys = elements.new_element(edit.kind, content, face.component, edit.field in fields.long_fields)
    word = _NEW_IDS.get(content if edit.kind == "shape" else edit.kind, content)
    if edit.field:
        word = elements.field_id(edit.field)
    elif edit.kind in ("image", "icon"):
        word = _NOT_A_WORD.sub("_", PurePosixPath(content).stem.lower()).strip("_") or _NEW_IDS[edit.kind]
    if edit.kind == "image" and edit.field:
        keys |= elements.picture_keys(edit.field, content, fields, face.component, face.art)
    elif edit.kind == "image" and not content:
        keys |= elements.CARD_PICTURE
    return editor.add({"id": editor.new_id(word), **keys})


def _bound(face: OpenFace, field: str) -> str:
    """Return the text that shows a field, and is blank in any deck that shares the layout and lacks it."""
    decks = {face.game.components[card.component] for card in face.users()}
    is_in_all = all(field in deck.field_names for deck in decks)
    expression = elements.field_expression(field, face.spec.vars)
    return "{{ " + expression + ("" if is_in_all else " | default('')") + " }}"


def _new_file(face: OpenFace) -> tuple[str, Path]:
    """Choose a name that no layout has, for a new layout of this side of the deck."""
    card = face.card
    if face.side == "back" and not face.takes_back:
        raise Problem("no-back", "a die has no back")
    if card.front_layout if face.side == "front" else card.back_layout:
        message = f'this card names its own layout, "{face.name}", which the page cannot swap for another'
        hint = "give the game a layout in its layouts folder, and name that on the card"
        raise Problem("edit-elsewhere", message, hint, card.where(f"{face.side}_layout"))
    resources, deck = face.game.resources, as_file_name(face.component.id)
    stem = deck if face.side == "front" else f"{deck}-back"
    for name in chain([stem, f"{deck}-{face.side}"], (f"{stem}-{number}" for number in count(2))):
        path = resources.folder / "layouts" / f"{name}.yaml"
        if not (os.path.lexists(path) or find_layout(name, resources)):
            break
    return name, path


def _comment(face: OpenFace) -> str:
    return f"The {face.side} of {face.component.id}."


def _extension(face: OpenFace) -> tuple[str, Path, YamlDocument]:
    """Make a layout of the game's own that extends this face's, and changes nothing yet."""
    name, path = _new_file(face)
    text = f"# {_comment(face)} It holds only what differs from the layout that it extends.\nformat: 1\n"
    return name, path, YamlDocument(text.encode(), display_path(path)).set(["extends"], face.name)


def _with_new_layout(face: OpenFace, kind: str) -> OpenFace:
    if kind == "own":
        name, path, document = _extension(face)
        return face.with_layout(name, path, document.data)
    name, path = _new_file(face)
    if face.side == "front":
        parts = BlankFront(face.component, face.inspector.fields(face.card), face.art).elements()
    else:
        parts = blank_back(face.component)
    comment = f"{_comment(face)} Its elements are drawn from back to front."
    return face.with_layout(name, path, new_layout(display_path(path), comment, parts).data)
