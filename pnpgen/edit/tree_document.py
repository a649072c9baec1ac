"""Changing the cards of a YAML or JSON file."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from pnpgen.edit.nodes import SourceNode, json_nodes, yaml_nodes
from pnpgen.edit.source_text import SourceText, Splice
from pnpgen.edit.tree_splicer import TreeSplicer
from pnpgen.edit.values import Steps, Values, meaning
from pnpgen.load.cards import Entries


class TreeDocument:
    """Makes the splices that change the cards of a YAML or JSON file.

    A card is known by its index among the entries. `inside` holds the keys that lead to their list.
    """

    def __init__(self, source: SourceText, entries: Entries, is_json: bool, inside: Sequence[str]) -> None:
        self._source, self._text, self._entries = source, source.text, entries
        self._splicer = TreeSplicer(source, is_json)
        root, self._aliases = (json_nodes(source.text), set()) if is_json else yaml_nodes(source.text)
        self._above = [root]
        for key in inside:
            self._above.append(self._above[-1].child(key) or SourceNode("alias", 0, 0))
        if self._above[-1].kind == "mapping":
            self._above.append(self._above[-1].items[0])
        self._list = self._above[-1]
        self._cards = [item for item in self._list.items if item.items or item.kind == "alias"]

    def is_shared(self, card: int, steps: Steps) -> bool:
        """Return whether the text at `steps` comes from a YAML alias, or is repeated by one."""
        if any(map(self._is_linked, self._above)):
            return True
        node: SourceNode | None = self._cards[card]
        value: Any = self._entries.rows[card].values
        for step in steps:
            if node is None or self._is_linked(node):
                break
            if not value or (step not in value if isinstance(step, str) else step >= len(value)):
                return False
            node, value = node.child(step), value[step]
        return node is None or self._is_linked(node)

    def needed_by_others(self, *cards: int) -> int | None:
        """Return the first of these cards that holds an anchor which an alias outside them names."""
        inside = {id(node) for card in cards for node in self._cards[card].walk()}
        outside = (node for node in self._above[0].walk() if id(node) not in inside)
        named = {node.anchor for node in outside if node.kind == "alias"}
        for card in cards:
            if any(node.kind != "alias" and node.anchor in named for node in self._cards[card].walk()):
                return card
        return None

    def _is_linked(self, node: SourceNode) -> bool:
        return node.kind == "alias" or node.anchor in self._aliases

    def update(self, card: int, new: Values) -> Iterator[Splice]:
        return self._update(self._cards[card], self._entries.rows[card].values, new, self._list)

    def rename_key(self, card: int, steps: Steps, name: str) -> Iterator[Splice]:
        """Rename the key at `steps`, if it is written in this card."""
        if (parent := self._node(card, steps[:-1])) and (node := parent.child(steps[-1])):
            yield self._splicer.rename_key(node, name, parent)

    def remove_key(self, card: int, steps: Steps) -> Iterator[Splice]:
        """Remove the key at `steps`, if it is written in this card."""
        if (parent := self._node(card, steps[:-1])) and (node := parent.child(steps[-1])):
            if len(parent.items) > 1:
                yield from self._splicer.remove(parent, parent.items.index(node))
            elif steps[1:]:
                yield Splice(parent.key_end, parent.end, ": {}")

    def add_key(self, card: int, steps: Steps, value: Any) -> Iterator[Splice]:
        """Add the key at `steps`, which may be a blank one, and the field that holds it if need be."""
        parent = self._node(card, steps[:-1])
        if parent is None:
            yield from self.add_key(card, steps[:-1], {steps[-1]: value})
        elif parent.items:
            yield self._splicer.add_pair(parent, str(steps[-1]), value)
        elif parent.kind != "alias":
            yield self._splicer.replace(parent, self._splicer.flow({steps[-1]: value}))

    def _node(self, card: int, steps: Steps) -> SourceNode | None:
        node: SourceNode | None = self._cards[card]
        for step in steps:
            node = node and node.child(step)
        return node

    def excerpt(self, card: int) -> str:
        start, end = self._extent(card)
        return self._text[start:end]

    def insert(self, index: int, excerpt: str) -> Iterator[Splice]:
        between = self._splicer.comma(self._list) if self._list.style else self._gap()
        if index:
            end = self._extent(index - 1)[1]
            yield Splice(end, end, between + excerpt)
        else:
            start = self._extent(0)[0]
            yield Splice(start, start, excerpt + between)

    def _extent(self, card: int) -> tuple[int, int]:
        node = self._cards[card]
        return (node.start, node.end) if self._list.style else self._splicer.lines(node)

    def append(self, values: Values) -> Iterator[Splice]:
        last = self._cards[-1]
        if last.kind == "mapping" and not last.style:
            lines = [line for key, value in values.items() for line in self._splicer.block_pair(key, value)]
            text = f"\n{self._splicer.indent(last.items[0])}".join(lines)
        elif last.items and self._splicer.on_own_lines(last):
            pairs = self._splicer.comma(last).join(self._splicer.flow_pair(*pair) for pair in values.items())
            closing = self._text[self._source.line_start(last.end - 1) : last.end]
            closing = closing if closing.strip() == "}" else "}"
            text = f"{{\n{self._splicer.indent(last.items[0])}{pairs}\n{closing}"
        else:
            text = self._splicer.flow(values)
        yield self._splicer.add_item(self._list, text, self._gap())

    def remove(self, *cards: int) -> Iterator[Splice]:
        starts = {self._cards[card].start for card in cards}
        removed = [item.start in starts for item in self._list.items]
        return self._splicer.remove_items(self._list, removed, self._gap())

    def _update(self, node: SourceNode, old: Any, new: Any, parent: SourceNode) -> Iterator[Splice]:
        if meaning(old) == meaning(new):
            return
        if isinstance(new, str):
            yield self._splicer.replace_text(node, new, parent)
        elif not node.items:
            yield self._splicer.replace(node, self._splicer.flow(new))
        elif isinstance(new, Mapping):
            for key in old:
                if child := node.child(key):
                    yield from self._update(child, old[key], new[key], node)
            yield from (self._splicer.add_pair(node, key, new[key]) for key in new if key not in old)
        else:
            for child, before, after in zip(node.items, old, new, strict=False):
                if after is not None:
                    yield from self._update(child, before, after, node)
            yield from self._splicer.remove_items(node, [item is None for item in new[: len(old)]])
            for item in new[len(old) :]:
                yield self._splicer.add_item(
                    node, self._splicer.flow(item) if node.style else self._splicer.inline(item), "\n"
                )

    def _gap(self) -> str:
        """Return what goes between the lines of two cards: a blank line if most have one."""
        spaced = ["\n\n" in self._text[a.end : b.start] for a, b in pairwise(self._cards)]
        return "\n\n" if 2 * sum(spaced) > len(spaced) else "\n"
