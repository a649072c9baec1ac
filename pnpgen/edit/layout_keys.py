"""Setting the keys of a layout's elements in its own file, whether it defines them or inherits them."""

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
_NAME = re.compile(r"\{\{\s*(\w+)\s*\}\}")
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


def holds_expression(value: Any) -> bool:
    if isinstance(value, Mapping):
        return any(map(holds_expression, value.values()))
    return any(map(holds_expression, value)) if isinstance(value, list) else "{{" in (value or "")


def _varies(value: Any, variables: Mapping[str, Any]) -> bool:
    """Tell whether a value holds any expression other than the name of a plain var."""
    if not isinstance(value, str):
        return holds_expression(value)
    return holds_expression(_NAME.sub(lambda name: str(variables.get(name[1], name[0])), value))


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


class LayoutKeys:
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

    def formulas_from_above(self, path: ElementPath) -> dict[str, tuple[ElementPath, Any]]:
        """Return the style that expressions outside an element give it, each with the path of its holder.

        A named value, such as `{{ ink }}`, is left out if it is plain: it is the same on every card.
        """
        if not path:
            return {}
        nearest: dict[str, tuple[ElementPath, Any]] = {}
        variables = dict(self.written(()).get("vars") or {})
        for depth in range(len(path)):
            holder = self.written(path[:depth])
            style = holder if depth else holder.get("style") or {}
            variables |= holder.get("vars") or {}
            for key in style.keys() & Style.model_fields.keys():
                if _varies(style[key], variables):
                    nearest[key] = path[:depth], style[key]
                else:
                    nearest.pop(key, None)
        takes, own = KINDS[self._elements[path].kind].takes, self.written(path)
        return {key: found for key, found in nearest.items() if key in takes and key not in own}

    def set(self, path: ElementPath, key: Sequence[str], value: Any) -> None:
        """Give a key a value, or take this file's value away with None. A key within a mapping has steps."""
        old: Any = self.written(path)
        for step in key:
            if not isinstance(old, Mapping):
                break
            old = old.get(step)
        holder, lost = path, old
        if value is not None:
            holder, lost = self.formulas_from_above(path).get(key[0], (path, old))
        if holds_expression(lost) and lost != value and lost not in list(self._replaces):
            at = self.written(holder).spans["style" if path and not holder else key[0]]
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

    def rename(self, path: ElementPath, typed: str) -> None:
        """Make an element's id from what was typed, and follow that in each `order` and `before`."""
        old, new = self._ids.get(path), "_".join(re.findall(r"[^\W_]+", typed.lower()))
        if new == old:
            return
        if self.is_inherited(path):
            raise Problem("edit-elsewhere", "this element has its name from another layout")
        if not new or new in self._taken:
            message = f'there is a "{typed}" already' if new else f'"{typed}" has no letter or digit'
            raise Problem("edit-elsewhere", message, "choose another name")
        self.put(path, ["id"], new)
        holders: list[tuple[KeyPath, Any]] = [((), self.document.tree), *_entries(self.document.tree)]
        for at, entry in holders if old else ():
            for key in ("id", "before", "order"):
                if entry.get(key) == old:
                    self.document = self.document.set((*at, key), new)
            if isinstance(order := entry.get("order"), list) and old in order:
                self.document = self.document.set((*at, "order", order.index(old)), new)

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
