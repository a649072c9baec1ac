"""Changing the cards of a YAML or JSON file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from pnpgen.edit.nodes import SourceNode, json_nodes, yaml_nodes
from pnpgen.edit.scalars import block_lines, json_text, needs_escapes, yaml_text
from pnpgen.edit.source_text import SourceText, Splice
from pnpgen.edit.values import Steps, Values, meaning
from pnpgen.load.cards import Entries

_DASH = re.compile(r" *-(?:\s|\Z)")
_BLOCK = re.compile(r"\S+(.*)\n+")  # `|-`, perhaps a comment, and the line breaks before the text


class TreeDocument:
    """Makes the splices that change the cards of a YAML or JSON file.

    A card is known by its index among the entries. `inside` holds the keys that lead to their list.
    """

    def __init__(self, source: SourceText, entries: Entries, is_json: bool, inside: Sequence[str]) -> None:
        self._source, self._text, self._entries, self._is_json = source, source.text, entries, is_json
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

    def _is_linked(self, node: SourceNode) -> bool:
        return node.kind == "alias" or node.anchor in self._aliases

    def update(self, card: int, new: Values) -> Iterator[Splice]:
        return self._update(self._cards[card], self._entries.rows[card].values, new, self._list)

    def excerpt(self, card: int) -> str:
        start, end = self._extent(card)
        return self._text[start:end]

    def insert(self, index: int, excerpt: str) -> Iterator[Splice]:
        between = self._comma(self._list) if self._list.style else self._gap()
        if index:
            end = self._extent(index - 1)[1]
            yield Splice(end, end, between + excerpt)
        else:
            start = self._extent(0)[0]
            yield Splice(start, start, excerpt + between)

    def _extent(self, card: int) -> tuple[int, int]:
        node = self._cards[card]
        return (node.start, node.end) if self._list.style else self._lines(node)

    def append(self, values: Values) -> Iterator[Splice]:
        last = self._cards[-1]
        if last.kind == "mapping" and not last.style:
            lines = [line for key, value in values.items() for line in self._block_pair(key, value)]
            text = f"\n{self._indent(last.items[0])}".join(lines)
        elif last.items and self._on_own_lines(last):
            pairs = self._comma(last).join(self._flow_pair(*pair) for pair in values.items())
            closing = self._text[self._source.line_start(last.end - 1) : last.end]
            text = f"{{\n{self._indent(last.items[0])}{pairs}\n{closing if closing.strip() == '}' else '}'}"
        else:
            text = self._flow(values)
        yield self._add_item(self._list, text, self._gap())

    def remove(self, card: int) -> Iterator[Splice]:
        return self._remove_items(self._list, [item is self._cards[card] for item in self._list.items])

    def _update(self, node: SourceNode, old: Any, new: Any, parent: SourceNode) -> Iterator[Splice]:
        if meaning(old) == meaning(new):
            return
        if isinstance(new, str):
            yield self._replace_text(node, new, parent)
        elif not node.items:
            yield self._replace(node, self._flow(new))
        elif isinstance(new, Mapping):
            for key in old:
                if child := node.child(key):
                    yield from self._update(child, old[key], new[key], node)
            yield from (self._add_pair(node, key, new[key]) for key in new if key not in old)
        else:
            for child, before, after in zip(node.items, old, new, strict=False):
                if after is not None:
                    yield from self._update(child, before, after, node)
            yield from self._remove_items(node, [item is None for item in new[: len(old)]])
            for item in new[len(old) :]:
                yield self._add_item(node, self._flow(item) if node.style else self._inline(item), "\n")

    def _replace_text(self, node: SourceNode, text: str, parent: SourceNode) -> Splice:
        if node.style in ("|", ">"):
            head = _BLOCK.match(self._text, node.start, node.end)
            has_own_indent = head and any(map(str.isdigit, head[0].split()[0]))  # as in |2
            if head and text and not has_own_indent and not needs_escapes(text, self._source.can_hold):
                lines = block_lines(text, node.style, self._text[head.end() : node.end])
                if lines is not None:
                    return Splice(head.end(), node.end, lines)
            return self._replace(node, self._scalar(text, '"') + (head[1] if head else ""))
        return self._replace(node, self._scalar(text, node.style, bool(parent.style)))

    def _replace(self, node: SourceNode, text: str) -> Splice:
        return Splice(node.start, node.end, text if node.start < node.end else f" {text}")

    def _add_pair(self, mapping: SourceNode, key: str, value: Any) -> Splice:
        last = mapping.items[-1]
        if mapping.style:
            return Splice(last.end, last.end, self._comma(mapping) + self._flow_pair(key, value))
        end, indent = self._source.line_end(last.end), self._indent(mapping.items[0])
        return Splice(end, end, "".join(f"\n{indent}{line}" for line in self._block_pair(key, value)))

    def _add_item(self, items: SourceNode, text: str, gap: str) -> Splice:
        last = items.items[-1]
        if items.style:
            return Splice(last.end, last.end, self._comma(items) + text)
        start, end = self._lines(last)
        if self._is_json:
            return Splice(end, end, gap + text)
        dash = self._text[start : self._text.index("-", start) + 1]
        return Splice(end, end, gap + f"{dash} ".ljust(self._column(last)) + text)

    def _remove_items(self, items: SourceNode, removed: list[bool]) -> Iterator[Splice]:
        for index in (index for index, gone in enumerate(removed) if gone):
            node, is_tail = items.items[index], all(removed[index:])
            if not items.style:
                start, end = self._lines(node)
                gap = self._gap() if items is self._list else "\n"
                if is_tail and start:
                    yield Splice(start - (len(gap) if self._text.endswith(gap, 0, start) else 1), end)
                else:
                    yield Splice(start, end + (len(gap) if self._text.startswith(gap, end) else 1))
            elif is_tail:
                yield Splice(items.items[index - 1].end if index else node.start, node.end)
            else:
                yield Splice(node.start, items.items[index + 1].start)

    def _scalar(self, text: str, style: str = "", in_brackets: bool = False) -> str:
        if self._is_json:
            return json_text(text, bool(style), self._source.can_hold)
        return yaml_text(text, style, in_brackets, self._source.can_hold)

    def _inline(self, value: Any) -> str:
        return self._scalar(value) if isinstance(value, str) else self._flow(value)

    def _flow(self, value: Any) -> str:
        if isinstance(value, str):
            return self._scalar(value, in_brackets=True)
        if isinstance(value, Mapping):
            return f"{{{', '.join(self._flow_pair(*pair) for pair in value.items())}}}"
        return f"[{', '.join(map(self._flow, value))}]"

    def _flow_pair(self, key: str, value: Any) -> str:
        return self._scalar(key, '"' if self._is_json else "", True) + ": " + self._flow(value)

    def _block_pair(self, key: str, value: Any) -> list[str]:
        if not isinstance(value, Mapping):
            return [f"{self._scalar(key)}: {self._inline(value)}"]
        inner = (f"  {line}" for pair in value.items() for line in self._block_pair(*pair))
        return [f"{self._scalar(key)}:", *inner]

    def _column(self, node: SourceNode) -> int:
        return node.first - self._source.line_start(node.first)

    def _indent(self, node: SourceNode) -> str:
        return re.sub(r"\S", " ", self._text[self._source.line_start(node.first) : node.first])

    def _on_own_lines(self, collection: SourceNode) -> bool:
        return "\n" in self._text[collection.start : collection.items[0].first]

    def _comma(self, collection: SourceNode) -> str:
        return f",\n{self._indent(collection.items[0])}" if self._on_own_lines(collection) else ", "

    def _lines(self, item: SourceNode) -> tuple[int, int]:
        """Return the whole lines of an item in a list without brackets, from its dash."""
        start = self._source.line_start(item.start)
        while start and not self._is_json and not _DASH.match(self._text, start):
            start = self._source.line_start(start - 1)
        return start, self._source.line_end(item.end)

    def _gap(self) -> str:
        """Return what goes between the lines of two cards: a blank line if most have one."""
        spaced = ["\n\n" in self._text[a.end : b.start] for a, b in pairwise(self._cards)]
        return "\n\n" if 2 * sum(spaced) > len(spaced) else "\n"
