"""Adding, removing and rearranging a layout's elements in its own file."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import read_value
from pnpgen.edit.layout_keys import KeyPath, LayoutKeys, holds_expression
from pnpgen.model.layout import CONTAINERS, KINDS, ElementPath
from pnpgen.model.text_style import Style

_NUMBERED = re.compile(r"_\d+$")
_HANDED_DOWN = (*Style.model_fields, "align", "if", "opacity")
_NOT_HANDED_DOWN = {"repeat", "vars", "rotate", "mask", "shadow"}


class LayoutEditor(LayoutKeys):
    """Makes one change to a layout's file. A list that is inherited is rearranged by an `order`."""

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
        if not flows or "repeat" in self.written(path) or self.is_locked(path):
            return False
        if any(self.written(one).keys() & _NOT_HANDED_DOWN for one in flows):
            return False
        # The element's own vars would hide those names from the expressions that it is handed.
        hidden = self.written(path).get("vars") or {}
        given = (self.written(one).get(key, "") for one in flows for key in _HANDED_DOWN)
        words = (word for text in given if holds_expression(text) for word in re.findall(r"\w+", str(text)))
        return hidden.keys().isdisjoint(words)

    def free(self, path: ElementPath, keys: Mapping[str, str]) -> str:
        """Take an element out of its rows and columns, with the look and conditions that they gave it.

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
        for key, combined in (("if", _all_of), ("opacity", _product), ("ignore", _union)):
            if given_values := [value for one in reversed(flows) if (value := self.written(one).get(key))]:
                values = [*given_values, *filter(None, [written.get(key)])]
                keys[key] = combined(values) if values[1:] else values[0]
        return keys


def _operand(text: str) -> str:
    """Return a value as a part of a longer expression."""
    inner = text.removeprefix("{{").removesuffix("}}").strip()
    return inner if re.fullmatch(r"[\w.]+", inner) else f"({inner})"


def _all_of(tests: Sequence[str]) -> str:
    parts = (
        _operand(test) if holds_expression(test) else str(bool(read_value(test))).lower() for test in tests
    )
    return "{{ " + " and ".join(parts) + " }}"


def _product(numbers: Sequence[str]) -> str:
    if any(map(holds_expression, numbers)):
        return "{{ " + " * ".join(map(_operand, numbers)) + " }}"
    return f"{round(math.prod(float(read_value(number)) for number in numbers), 4):g}"


def _union(lists: Sequence[str | Sequence[str]]) -> list[str]:
    return list(
        dict.fromkeys(code for codes in lists for code in ([codes] if isinstance(codes, str) else codes))
    )
