"""Changing a layout's elements in its own file, whether it defines them or inherits them."""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from pnpgen.core.diagnostics import Problem, Span
from pnpgen.core.tree import Map, Seq
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.model.layout import CONTAINERS, KINDS, ElementPath, LayoutFile
from pnpgen.model.text_style import Style

KeyPath = tuple[str | int, ...]

LINE = 120
_ELEMENT_KEYS = [
    *("id", "remove", "before", "if", "repeat", "as"),
    *(kind for kind in KINDS if kind not in CONTAINERS),
    *("sides", "inner", "path", "fit", "anchor", "inset", "x", "y", "right", "bottom", "width", "height"),
    *("grow", "rotate", "padding", "gap", "radius", "fill", "stroke", "stroke_width"),
    *Style.model_fields,
    *("align", "valign", "", "order", *CONTAINERS),
]
"""The order in which keys are written. The blank stands for any other key."""
_FILE_KEYS = ["format", "extends", "roles", "vars", "", "background", "style", "elements", "order"]
_NUMBERED = re.compile(r"_\d+$")


def holds_expression(value: Any) -> bool:
    if isinstance(value, Mapping):
        return any(map(holds_expression, value.values()))
    return any(map(holds_expression, value)) if isinstance(value, list) else "{{" in (value or "")


def in_key_order(element: Mapping[str, Any]) -> dict[str, Any]:
    return {key: element[key] for key in sorted(element, key=lambda key: _rank(key, _ELEMENT_KEYS))}


def _rank(key: str, keys: list[str]) -> int:
    return keys.index(key if key in keys else "")


def _entries(holder: Any, above: KeyPath = ()) -> Iterator[tuple[KeyPath, Map]]:
    """Yield each element that a file or an element writes, at any depth."""
    for key in CONTAINERS if above else ("elements",):
        for index, entry in enumerate(holder[key] if isinstance(holder.get(key), Seq) else ()):
            if isinstance(entry, Map):
                yield (*above, key, index), entry
                yield from _entries(entry, (*above, key, index))


def _own_keys(element: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in element.items() if key not in (*CONTAINERS, "order")}


class LayoutEditor:
    """Makes one change to a layout's file. `document` holds the result, and each method may raise `Problem`.

    Paths are those of `spec`, which is the layout as it was read, with its parents merged in. The path () is
    the layout itself.
    """

    def __init__(self, document: YamlDocument, spec: LayoutFile, replaces: Collection[str] = ()) -> None:
        """`replaces` holds the expressions that the designer has seen, and agreed to lose."""
        self.document = document
        self._replaces = replaces
        self._elements = spec.by_path()
        self._written: dict[ElementPath, Any] = {path: one.written for path, one in self._elements.items()}
        self._written[()] = spec.written
        self._ids = {path: one.id for path, one in self._elements.items() if one.id}
        self._taken = {*self._ids.values(), *(entry.get("id") for _, entry in _entries(document.tree))}
        self._unnamed = self._match_unnamed()

    def _match_unnamed(self) -> list[ElementPath | None]:
        """Return the path of each element with no id in this file, which its line and its keys tell."""
        left = [path for path in self._elements if path not in self._ids]
        matched = []
        for _, entry in _entries(self.document.tree):
            if "id" not in entry:
                on_its_line = (path for path in left if self._written[path].at == entry.at)
                alike = (path for path in on_its_line if _own_keys(self._written[path]) == _own_keys(entry))
                matched.append(found := next(alike, None))
                left = [path for path in left if path != found]
        return matched

    def written(self, path: ElementPath) -> Map:
        """Return the keys of an element as they are typed, in this file or a parent's."""
        if path not in self._written:
            raise Problem("edit-elsewhere", "the layout has no such element")
        written: Map = self._written[path]
        return written

    def is_inherited(self, path: ElementPath) -> bool:
        return bool(path) and self.written(path).at.file != self.document.file

    def is_locked(self, path: ElementPath) -> bool:
        """Tell whether an element is inherited and has no id, so that this file cannot speak of it."""
        return bool(path) and path not in self._ids and path not in self._unnamed

    def own_keys(self, path: ElementPath) -> list[str]:
        """List the keys of an element that this file gives."""
        entry = self._entry(path)
        return [] if entry is None else list(self.document.get(entry))

    def set(self, path: ElementPath, key: Sequence[str], value: Any) -> None:
        """Give a key a value, or take this file's value away with None. A key within a mapping has steps."""
        old: Any = self.written(path)
        for step in key:
            if not isinstance(old, Mapping):
                break
            old = old.get(step)
        if holds_expression(old) and old != value and old not in list(self._replaces):
            at = self.written(path).spans[key[0]]
            message = f'"{key[-1]}" is worked out by an expression, which this would replace'
            raise Problem("edit-elsewhere", message, "choose to replace it, or change it in the file", at)
        if value is None:
            self._unset(path, key)
        elif value != old:
            self.put(path, key, value)

    def put(self, path: ElementPath, key: Sequence[str], value: Any) -> None:
        """Give a key a value, whatever it holds."""
        entry = self._entry_to_change(path)
        depth = 2 if key[0] in ("vars", "style") else 1  # what lies deeper is inherited whole, or not at all
        if key[depth:] and self.document.get((*entry, *key[:depth])) is None:
            inherited: Any = self.written(path)
            for step in key[:depth]:
                inherited = inherited.get(step) or {}
            self._put(entry, key[:depth], inherited)
        self._put(entry, key, value)

    def _put(self, entry: KeyPath, key: Sequence[str], value: Any) -> None:
        keys = list(self.document.get(entry))
        if key[0] in keys:
            self.document = self.document.set((*entry, *key), value)
            return
        for step in reversed(key[1:]):
            value = {step: value}
        order = _ELEMENT_KEYS if entry else _FILE_KEYS
        earlier = [at for at, one in enumerate(keys) if _rank(one, order) <= _rank(key[0], order)]
        is_one_line = entry and len({at.line for at in self.document.get(entry).spans.values()}) == 1
        self.document = self.document.insert_key(entry, max(earlier, default=-1) + 1, key[0], value)
        if is_one_line:
            self.document = self.document.rewrap(entry, LINE)

    def _unset(self, path: ElementPath, key: Sequence[str]) -> None:
        if (entry := self._entry(path)) is None:
            return
        self.document = self.document.remove((*entry, *key))
        if key[1:] and self.document.get((*entry, key[0])) == {}:
            self.document = self.document.remove((*entry, key[0]))
        if entry and self.is_inherited(path) and list(self.document.get(entry)) == ["id"]:
            self._remove_entry(entry)

    def _remove_entry(self, entry: KeyPath) -> None:
        self.document = self.document.remove(entry)
        if self.document.get(["elements"]) == [] and self.document.get(["extends"]):
            self.document = self.document.remove(["elements"])

    def _entry(self, path: ElementPath) -> KeyPath | None:
        """Return where this file writes or changes an element, if it does."""
        if not path:
            return ()
        entries = list(_entries(self.document.tree))
        if path in self._ids:
            return next((at for at, entry in entries if entry.get("id") == self._ids[path]), None)
        if path not in self._unnamed:
            return None
        return [at for at, entry in entries if "id" not in entry][self._unnamed.index(path)]

    def _entry_to_change(self, path: ElementPath) -> KeyPath:
        if (entry := self._entry(path)) is not None:
            return entry
        self._refuse_locked(path)
        # A change comes ahead of the removals, which may take away the container that the element was in.
        entries = self.document.get(["elements"]) or []
        index = next((at for at, one in enumerate(entries) if "remove" in one), len(entries))
        return self._insert(("elements",), index, {"id": self._ids[path]})

    def _refuse_locked(self, path: ElementPath) -> None:
        if self.is_locked(path):
            at: Span = self.written(path).at
            message = "this element is inherited, and has no id by which to change it"
            raise Problem("edit-elsewhere", message, f"change it at {at}, or change what holds it", at)

    def _insert(self, into: KeyPath, index: int, element: Mapping[str, Any]) -> KeyPath:
        if self.document.get(into) is None:
            self._put(into[:-1], [str(into[-1])], [in_key_order(element)])
        else:
            self.document = self.document.insert(into, index, in_key_order(element))
        self.document = self.document.rewrap((*into, index), LINE)
        return (*into, index)

    def _append(self, element: Mapping[str, Any]) -> None:
        self._insert(("elements",), len(self.document.get(["elements"]) or []), element)

    def new_id(self, word: str) -> str:
        """Reserve an id that is this word, with a number if need be."""
        stem = _NUMBERED.sub("", word) if word in self._taken else word
        names = itertools.chain([word], (f"{stem}_{number}" for number in itertools.count(2)))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name

    def _id_of(self, path: ElementPath) -> str:
        """Return an element's id, giving it one if it has none."""
        if path not in self._ids:
            element = self._elements[path]
            content = self.written(path)[element.kind]
            word = re.fullmatch(r"(?:\{\{ )?([^\W\d]\w{0,19})(?: \}\})?", str(content))
            name = self.new_id(word[1].lower() if word else element.kind)
            self.put(path, ["id"], name)
            self._ids[path] = name
            self._unnamed.remove(path)
        return self._ids[path]

    def _children(self, parent: ElementPath) -> list[ElementPath]:
        return [path for path in self._elements if path[:-1] == parent]

    def _order_of(self, parent: ElementPath) -> list[str]:
        entry = self._entry(parent)
        order = None if entry is None else self.document.get((*entry, "order"))
        return [order] if order and isinstance(order, str) else list(order or [])

    def _own_list(self, parent: ElementPath) -> KeyPath | None:
        """Return the list of this file that holds a container's elements just as they are drawn, if any."""
        entry, children = self._entry(parent), self._children(parent)
        if entry is None or self._order_of(parent) or any(map(self.is_inherited, children)):
            return None
        own = (*entry, self._elements[parent].kind if parent else "elements")
        is_same = all(self._entry(child) == (*own, child[-1]) for child in children)
        return own if is_same and len(self.document.get(own) or []) == len(children) else None

    def _arrange(self, parent: ElementPath, paths: list[ElementPath]) -> None:
        """Write the `order` that gives a container these elements."""
        fixed = max((at + 1 for at, path in enumerate(paths) if self.is_locked(path)), default=0)
        if paths[:fixed] != [path for path in self._children(parent) if path in paths[:fixed]]:
            self._refuse_locked(paths[fixed - 1])
        named = {self._ids.get(path) for path in paths[:fixed]}
        kept = [name for name in self._order_of(parent) if name in named]
        self.put(parent, ["order"], [*kept, *map(self._id_of, paths[fixed:])])

    def _drop_from_order(self, path: ElementPath) -> None:
        order = self._order_of(path[:-1])
        if self._ids.get(path) in order:
            self.set(path[:-1], ["order"], [name for name in order if name != self._ids[path]] or None)

    def add(self, element: Mapping[str, Any]) -> str:
        """Put a new element on top of the others, and return its id, which comes from `new_id`."""
        name: str = element["id"]
        self._append(element)
        if order := self._order_of(()):
            self.put((), ["order"], [*order, name])
        return name

    def remove(self, path: ElementPath) -> None:
        """Take an element away, with all that it holds."""
        self._refuse_locked(path)
        self._drop_from_order(path)
        inside = [one for one in self._elements if one[: len(path)] == path]
        ordered = {name for one in inside for name in self._order_of(one)}
        entries = {entry for one in inside if (entry := self._entry(one))}
        outermost = [at for at in entries if not any(at[:depth] in entries for depth in range(len(at)))]
        for entry in sorted(outermost, reverse=True):
            self._remove_entry(entry)
        # One that `order` moved into this element would otherwise go back to where it came from.
        for one in reversed(inside):
            if self.is_inherited(one) and (one == path or self._ids.get(one) in ordered):
                self._append({"id": self._ids[one], "remove": True})

    def move(self, path: ElementPath, index: int) -> None:
        """Make an element number `index` of those beside it."""
        paths = self._children(path[:-1])
        self.written(path)
        if index == path[-1] or not 0 <= index < len(paths):
            return
        if own := self._own_list(path[:-1]):
            self.document = self.document.move(own, path[-1], index)
        else:
            paths.insert(index, paths.pop(path[-1]))
            self._arrange(path[:-1], paths)

    def duplicate(self, path: ElementPath) -> str:
        """Put a copy of an element next to it, and return the copy's id."""
        copy = self._renamed(self.written(path))
        name = copy["id"] = str(copy.get("id") or self.new_id(self._elements[path].kind))
        if own := self._own_list(path[:-1]):
            self._insert(own, path[-1] + 1, copy)
        elif not path[1:]:
            return self.add(copy)
        elif self._ids.get(path) in (order := self._order_of(path[:-1])):
            self._append(copy)
            order.insert(order.index(self._ids[path]) + 1, name)
            self.put(path[:-1], ["order"], order)
        else:
            self._append({**copy, "before": self._id_of(path)})
        return name

    def _renamed(self, element: Mapping[str, Any]) -> dict[str, Any]:
        copy = {key: value for key, value in element.items() if key not in ("before", "remove")}
        if "id" in copy:
            copy["id"] = self.new_id(copy["id"])
        for key in copy.keys() & CONTAINERS:
            copy[key] = [self._renamed(child) for child in copy[key]]
        return copy

    def flows_round(self, path: ElementPath) -> list[ElementPath]:
        """List the rows and columns that hold an element, from the innermost up to the nearest group."""
        above = (path[:depth] for depth in range(len(path) - 1, 0, -1))
        return list(itertools.takewhile(lambda one: self._elements[one].kind in ("row", "column"), above))

    def can_free(self, path: ElementPath) -> bool:
        """Tell whether an element would draw the same outside its rows and columns."""
        flows = self.flows_round(path)
        is_tied = any(self.written(one).keys() & {"repeat", "vars", "rotate"} for one in flows)
        return bool(flows) and not (is_tied or "repeat" in self.written(path) or self.is_locked(path))

    def free(self, path: ElementPath, keys: Mapping[str, str]) -> str:
        """Take an element out of its rows and columns, with the style and conditions that they gave it.

        It is placed by `keys`, just above the outermost of them. Returns its id.
        """
        if not self.can_free(path):
            message = "this element repeats, or depends on the row or column that holds it"
            raise Problem("edit-elsewhere", message, "free that instead", self.written(path).at)
        flows, name = self.flows_round(path), self._id_of(path)
        for key, value in self._handed_down(path, flows).items():
            self.put(path, [key], value)
        for key, value in keys.items():
            self.set(path, [key], value)
        if not holds_expression(self.written(path).get("grow")):
            self._unset(path, ["grow"])
        self._drop_from_order(path)
        *parent, index = flows[-1]
        own, entry = self._own_list(tuple(parent)), self._entry(path)
        if own and entry and self._own_list(path[:-1]):
            self.document = self.document.move_item(entry, own, index + 1)
        else:
            paths = self._children(tuple(parent))
            self._arrange(tuple(parent), [*paths[: index + 1], path, *paths[index + 1 :]])
        return name

    def _handed_down(self, path: ElementPath, flows: list[ElementPath]) -> dict[str, Any]:
        """Return the keys that an element needs in order to look the same without these containers."""
        written, kind = self.written(path), self._elements[path].kind
        keys: dict[str, Any] = {}
        for flow in reversed(flows):
            given = self.written(flow)
            keys |= {key: given[key] for key in Style.model_fields if key in given}
            if "row" in given:
                keys.pop("align", None)
            elif "align" in given and kind == "text":
                keys["align"] = given["align"]
        keys = {key: value for key, value in keys.items() if key in KINDS[kind].takes and key not in written}
        tests = [test for one in (*reversed(flows), path) if (test := self.written(one).get("if"))]
        if tests[1:]:
            parts = (test.removeprefix("{{").removesuffix("}}").strip() for test in tests)
            keys["if"] = "{{ " + " and ".join(f"({part})" if " " in part else part for part in parts) + " }}"
        elif tests and "if" not in written:
            keys["if"] = tests[0]
        return keys
