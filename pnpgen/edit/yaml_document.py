"""Changing any YAML file, such as game.yaml or a layout, by the smallest splice."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from pnpgen.core.diagnostics import Problem, Report, Span
from pnpgen.core.tree import Map, Seq, locate
from pnpgen.edit.nodes import SourceNode, yaml_nodes
from pnpgen.edit.source_text import SourceText, Splice
from pnpgen.edit.tree_splicer import TreeSplicer
from pnpgen.edit.yaml_writer import YamlWriter, as_typed
from pnpgen.load.formats import decode, parse_yaml

KeyPath = Sequence[str | int]
"""The keys and indexes that lead to a value, such as ("elements", 2, "color")."""

_SHARED = "a YAML alias shares this value with other places"
_UNSAFE = "this value is written in a way that cannot be changed safely"


class Rewording(NamedTuple):
    """A new text for the value at `path`, or for its key."""

    path: KeyPath
    is_key: bool
    text: str


class YamlDocument:
    """A YAML file's bytes, whose edits keep its comments, order, styles, line ends and encoding.

    Each edit returns a new document, which the loader's parser has read and found to hold just that change.
    Otherwise it raises `Problem`, with the code `edit-elsewhere`. Making one raises it for invalid YAML.
    """

    def __init__(self, data: bytes, file: str) -> None:
        self.data, self.file = data, file
        report = Report()
        tree = parse_yaml(decode(data, file, report), file, report)
        self.tree: Map | Seq = Map(Span(file, 1)) if isinstance(tree, str) else tree
        """What the loader reads. Every scalar is a text, and a file with no values is an empty mapping."""
        self._errors = sum(found.severity == "error" for found in report)
        self._source = SourceText(data, file, None)
        self._root, self._aliases = yaml_nodes(self._source.text)

    def get(self, path: KeyPath) -> Any:
        """Return the value at `path`, or None if there is none."""
        value: Any = self.tree
        for step in path:
            if isinstance(value, Map) and isinstance(step, str):
                value = value.get(step)
            elif isinstance(value, Seq) and isinstance(step, int) and 0 <= step < len(value):
                value = value[step]
            else:
                return None
        return value

    def set(self, path: KeyPath, value: Any) -> "YamlDocument":
        """Put a text, number, bool, list or mapping at `path`, and make the mappings above it if need be."""
        old, new = self.get(path), as_typed(value)
        if old == new:
            return self
        if old is None:
            return self._added(path, new)
        if old and new and isinstance(old, Map) and isinstance(new, dict):
            return self._with_keys(path, old, new)
        if old and new and isinstance(old, Seq) and isinstance(new, list):
            return self._with_items(path, old, new)
        if path:
            splices = self._writer.replace(self._node(path[:-1]), self._node(path), old, new)
        elif isinstance(new, dict) and self._root.start == self._root.end:
            splices = self._writer.first_keys(new)
        else:
            text = TreeSplicer(self._source, is_json=False).flow(new) if new != {} else ""
            splices = iter([Splice(self._root.start, self._root.end, text)])
        return self._spliced(splices, path, new)

    def set_in_items(self, path: KeyPath, key: str, values: Mapping[int, Any]) -> "YamlDocument":
        """Set a key, or with None remove it, in many mappings of a list, and read the result only once."""
        items, writer = as_typed(self.get(path)), self._writer
        splices: list[Splice] = []
        for index, value in values.items():
            item, new, node = items[index], as_typed(value), self._node((*path, index))
            if value is None and key in item:
                place = self._index(node, (*path, index, key))
                splices += TreeSplicer(self._source, is_json=False).remove(node, place)
                del item[key]
            elif value is not None and key not in item:
                splices += writer.add_key(node, key, new)
                item[key] = new
            elif value is not None and item[key] != new:
                splices += writer.replace(node, self._node((*path, index, key)), item[key], new)
                item[key] = new
        return self._spliced(splices, path, items)

    def _added(self, path: KeyPath, new: Any) -> "YamlDocument":
        *above, step = path
        if isinstance(step, int):
            return self.insert(above, step, new)
        parent = self.get(above)
        if not parent:
            return self.set(above, {step: new})
        if not isinstance(parent, Map):
            raise self._elsewhere(f'this value has no keys, so it cannot take "{step}"', above)
        splices = self._writer.add_key(self._node(above), step, new)
        return self._spliced(splices, above, {**parent, as_typed(step): new})

    def _with_keys(self, path: KeyPath, old: Map, new: dict[str, Any]) -> "YamlDocument":
        document = self
        for key, value in new.items():
            document = document.set((*path, key), value)
        for key in (key for key in old if key not in new):
            document = document.remove((*path, key))
        return document

    def _with_items(self, path: KeyPath, old: Seq, new: list[Any]) -> "YamlDocument":
        same_at_end = 0
        while same_at_end < min(len(old), len(new)) and old[-1 - same_at_end] == new[-1 - same_at_end]:
            same_at_end += 1
        before, after = len(old) - same_at_end, len(new) - same_at_end
        document = self
        for index, value in enumerate(new[:after]):
            is_there = index < before
            document = (
                document.set((*path, index), value) if is_there else document.insert(path, index, value)
            )
        for _ in range(after, before):
            document = document.remove((*path, after))
        return document

    def remove(self, path: KeyPath) -> "YamlDocument":
        """Remove a key or an item, if it is there. What held only that one is left as `{}` or `[]`."""
        if self.get(path) is None:
            return self
        *above, step = path
        rest = as_typed(self.get(above))
        del rest[step]
        if not rest:
            return self.set(above, rest)
        parent = self._node(above)
        splices = TreeSplicer(self._source, is_json=False).remove(parent, self._index(parent, path))
        return self._spliced(splices, above, rest)

    def insert(self, path: KeyPath, index: int, value: Any) -> "YamlDocument":
        """Put a value into the list at `path`, as its item `index`. A missing list is made."""
        old, new = self.get(path) or [], as_typed(value)
        if not isinstance(old, list) or not 0 <= index <= len(old):
            raise self._elsewhere(f"there is no list here that can take an item {index + 1}", path)
        if not old:
            return self.set(path, [new])
        splices = self._writer.insert(self._node(path), index, new)
        return self._spliced(splices, path, [*old[:index], new, *old[index:]])

    def insert_key(self, path: KeyPath, index: int, key: str, value: Any) -> "YamlDocument":
        """Give the mapping at `path` a new key, ahead of the one that is now its key number `index`."""
        old, new = self.get(path), as_typed(value)
        if not isinstance(old, Map) or key in old or index >= len(self._node(path).items):
            return self.set((*path, key), value)
        splices = self._writer.insert_key(self._node(path), index, key, new)
        return self._spliced(splices, path, {**old, key: new})

    def rewrap(self, path: KeyPath, width: int) -> "YamlDocument":
        """Write a list's item on one line if that fits in `width`, and otherwise with a line for each key.

        One that holds a comment stays as it is.
        """
        splices = self._writer.rewrap(self._node(path[:-1]), self._node(path), self.get(path), width)
        return self._spliced(splices, path, self.get(path))

    def move_item(self, source: KeyPath, path: KeyPath, index: int) -> "YamlDocument":
        """Move an item, with its comments, out to a list round it, where it goes after what held it."""
        old, value = self.get(path), self.get(source)
        lists = self._node(source[:-1]), self._node(path)
        if any(node.style for node in lists):
            return self.insert(path, index, value).remove(source)
        splices = self._writer.copy_item(lists[0], self._node(source), lists[1], index)
        copied = self._spliced(splices, path, [*old[:index], value, *old[index:]])
        splices = copied._writer.remove_comments(copied._node(source[:-1]), copied._node(source))
        return copied._spliced(splices, source, value).remove(source)

    def move(self, path: KeyPath, source: int, target: int) -> "YamlDocument":
        """Move the item `source` of the list at `path`, with its comments, to become item `target`."""
        old = self.get(path)
        if not isinstance(old, Seq) or not (0 <= source < len(old) and 0 <= target < len(old)):
            raise self._elsewhere(f"there is no list here with the items {source + 1} and {target + 1}", path)
        order = list(range(len(old)))
        order.insert(target, order.pop(source))
        return self._spliced(self._writer.reorder(self._node(path), order), path, [old[at] for at in order])

    def rename_key(self, path: KeyPath, new: str) -> "YamlDocument":
        """Give the key at `path` another name, in the same place."""
        *above, step = path
        old, new = self.get(above), as_typed(new)
        if not isinstance(old, Map) or step not in old:
            raise self._elsewhere(f'there is no "{step}" here', above)
        if new != step and new in old:
            raise self._elsewhere(f'"{new}" is here already', (*above, new))
        parent = self._node(above)
        node = parent.items[self._index(parent, path)]
        splice = TreeSplicer(self._source, is_json=False).rename_key(node, new, parent)
        return self._spliced([splice], above, {new if key == step else key: old[key] for key in old})

    def reworded(self, changes: Iterable[Rewording]) -> "YamlDocument":
        """Put other texts in the place of several values and keys, where an alias may lead to them.

        A text that aliases repeat must be changed alike in each of its places.
        """
        anchors = {node.anchor: node for node in self._root.walk() if node.kind != "alias" and node.anchor}
        splices: set[Splice] = set()
        meant = as_typed(self.tree)
        for path, is_key, text in sorted(changes, key=lambda change: (change.is_key, -len(change.path))):
            parent = node = self._root
            for depth in range(1, len(path) + 1):
                parent = _holder(node, path[depth - 1], anchors) or node
                node = parent.items[self._index(parent, path[:depth])]
            holder = reduce(getitem, path[:-1], meant)
            if is_key:
                splices.add(TreeSplicer(self._source, is_json=False).rename_key(node, text, parent))
                holder[text] = holder.pop(path[-1])
            else:
                if node.kind != "alias":
                    splices.update(self._writer.replace(parent, node, holder[path[-1]], text))
                holder[path[-1]] = text
        return self._spliced(splices, (), meant)

    @property
    def _writer(self) -> YamlWriter:
        return YamlWriter(self._source, self._root)

    def _node(self, path: KeyPath) -> SourceNode:
        """Return where the value at `path` is written, if it is written once and used only there."""
        node = self._root
        for depth in range(1, len(path) + 1):
            node = node.items[self._index(node, path[:depth])]
            if node.kind == "alias" or node.anchor in self._aliases:
                raise self._elsewhere(_SHARED, path[:depth])
        return node

    def _index(self, parent: SourceNode, path: KeyPath) -> int:
        if isinstance(step := path[-1], int):
            return step
        keys = [item.key for item in parent.items]
        if step not in keys:  # it comes from `<<`
            raise self._elsewhere(_SHARED, path)
        return keys.index(step)

    def _spliced(self, splices: Iterable[Splice], path: KeyPath, value: Any) -> "YamlDocument":
        """Make the splices, and check that all they do is to put `value` at `path`."""
        data = self._source.spliced(splices)
        try:
            made = YamlDocument(data, self.file)
        except Problem:
            made = None
        if made is None or made._errors > self._errors or made.tree != _with(self.tree, path, value):
            raise self._elsewhere(_SHARED if self._aliases else _UNSAFE, path)
        return made

    def _elsewhere(self, reason: str, path: KeyPath) -> Problem:
        at = locate(self.tree, path)
        return Problem("edit-elsewhere", reason, f"change it at {at}", at)


def _holder(node: SourceNode, step: str | int, anchors: dict[str, SourceNode]) -> SourceNode | None:
    """Return the list or mapping in which a step is written: this one, or one that an alias or `<<` names."""
    node = anchors[node.anchor or ""] if node.kind == "alias" else node
    if isinstance(step, int) or any(item.key == step for item in node.items):
        return node
    merged = [item for item in node.items if item.key == "<<"]
    sources = (one for item in merged for one in (item.items if item.kind == "list" else [item]))
    return next(filter(None, (_holder(source, step, anchors) for source in sources)), None)


def _with(tree: Any, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    copy: Any = dict(tree) if isinstance(tree, dict) else list(tree)
    copy[path[0]] = _with(tree[path[0]], path[1:], value)
    return copy
