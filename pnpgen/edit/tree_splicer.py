"""The splices that change one value, key or item of a YAML or JSON file."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pnpgen.edit.nodes import SourceNode
from pnpgen.edit.scalars import block_lines, json_text, needs_escapes, yaml_text
from pnpgen.edit.source_text import SourceText, Splice

_DASH = re.compile(r" *-(?:\s|\Z)")
_DASHES = re.compile(r" *-(?: +-(?=\s|\Z))*")
_COMMA = re.compile(r" *, *")
_BLANK = re.compile(r"\s+")
_LINE_REST = re.compile(r"(?:[ \t]*,)?([ \t]*(?:#.*)?)")
_BLOCK = re.compile(r"\S+(.*)\n+")  # `|-`, perhaps a comment, and the line breaks before the text


class TreeSplicer:
    """Writes values as the text round them is written, and says where they go."""

    def __init__(self, source: SourceText, is_json: bool) -> None:
        self._source, self._text, self._is_json = source, source.text, is_json

    def replace_text(self, node: SourceNode, text: str, parent: SourceNode) -> Splice:
        if node.style in ("|", ">"):
            head = _BLOCK.match(self._text, node.start, node.end)
            has_own_indent = head and any(map(str.isdigit, head[0].split()[0]))  # as in |2
            if head and text and not has_own_indent and not needs_escapes(text, self._source.can_hold):
                lines = block_lines(text, node.style, self._text[head.end() : node.end])
                if lines is not None:
                    return Splice(head.end(), node.end, lines)
            return self.replace(node, self.scalar(text, '"') + (head[1] if head else ""))
        return self.replace(node, self.scalar(text, node.style, bool(parent.style)))

    def replace(self, node: SourceNode, text: str) -> Splice:
        return Splice(node.start, node.end, text if node.start < node.end else f" {text}")

    def add_pair(self, mapping: SourceNode, key: str, value: Any) -> Splice:
        last = mapping.items[-1]
        if mapping.style:
            return Splice(last.end, last.end, self.comma(mapping) + self.flow_pair(key, value))
        end, indent = self._source.line_end(last.end), self.indent(mapping.items[0])
        return Splice(end, end, "".join(f"\n{indent}{line}" for line in self.block_pair(key, value)))

    def add_item(self, items: SourceNode, text: str, gap: str) -> Splice:
        last = items.items[-1]
        if items.style:
            return Splice(last.end, last.end, self.comma(items) + text)
        start, end = self.lines(last)
        if self._is_json:
            return Splice(end, end, gap + text)
        dash = self._text[start : self._text.index("-", start) + 1]
        return Splice(end, end, gap + f"{dash} ".ljust(self.column(last)) + text)

    def remove_items(self, items: SourceNode, removed: list[bool], gap: str = "\n") -> Iterator[Splice]:
        for index in (index for index, gone in enumerate(removed) if gone):
            node, is_tail = items.items[index], all(removed[index:])
            if not items.style:
                start, end = self.lines(node)
                if is_tail and start:
                    yield Splice(start - (len(gap) if self._text.endswith(gap, 0, start) else 1), end)
                else:
                    yield Splice(start, end + (len(gap) if self._text.startswith(gap, end) else 1))
            elif is_tail:
                yield Splice(items.items[index - 1].end if index else node.start, node.end)
            else:
                yield Splice(node.start, items.items[index + 1].start)

    def scalar(self, text: str, style: str = "", in_brackets: bool = False) -> str:
        if self._is_json:
            return json_text(text, bool(style), self._source.can_hold)
        return yaml_text(text, style, in_brackets, self._source.can_hold)

    def inline(self, value: Any) -> str:
        return self.scalar(value) if isinstance(value, str) else self.flow(value)

    def flow(self, value: Any) -> str:
        if isinstance(value, str):
            return self.scalar(value, in_brackets=True)
        if isinstance(value, Mapping):
            return f"{{{', '.join(self.flow_pair(*pair) for pair in value.items())}}}"
        return f"[{', '.join(map(self.flow, value))}]"

    def flow_pair(self, key: str, value: Any) -> str:
        return self.scalar(key, '"' if self._is_json else "", True) + ": " + self.flow(value)

    def block_pair(self, key: str, value: Any) -> list[str]:
        if not isinstance(value, Mapping):
            return [f"{self.scalar(key)}: {self.inline(value)}"]
        inner = (f"  {line}" for pair in value.items() for line in self.block_pair(*pair))
        return [f"{self.scalar(key)}:", *inner]

    def column(self, node: SourceNode) -> int:
        return node.first - self._source.line_start(node.first)

    def indent(self, node: SourceNode) -> str:
        return re.sub(r"\S", " ", self._text[self._source.line_start(node.first) : node.first])

    def on_own_lines(self, collection: SourceNode) -> bool:
        return "\n" in self._text[collection.start : collection.items[0].first]

    def comma(self, collection: SourceNode) -> str:
        return f",\n{self.indent(collection.items[0])}" if self.on_own_lines(collection) else ", "

    def lines(self, item: SourceNode) -> tuple[int, int]:
        """Return the whole lines of an item in a list without brackets, from its dash."""
        start = self._source.line_start(item.start)
        while start and not self._is_json and not _DASH.match(self._text, start):
            start = self._source.line_start(start - 1)
        return start, self._source.line_end(item.end)

    def rename_key(self, node: SourceNode, key: str, parent: SourceNode) -> Splice:
        quote = self._text[node.first] if self._text[node.first] in "\"'" else ""
        return Splice(node.first, node.key_end, self.scalar(key, quote, bool(parent.style)))

    def dash(self, item: SourceNode) -> int:
        """Return where the dash of an item in a list without brackets is."""
        start = self.lines(item)[0]
        found = _DASHES.match(self._text, start, item.start)
        return found.end() - 1 if found else start

    def remove(self, parent: SourceNode, index: int) -> Iterator[Splice]:
        """Remove a key or an item that has others beside it. Comments on other lines stay."""
        node, is_last = parent.items[index], index == len(parent.items) - 1
        first = self.dash(node) if parent.kind == "list" and not parent.style else node.first
        start, end = self._source.line_start(first), self._source.line_end(node.end)
        starts_line = not self._text[start:first].strip()
        if parent.style:
            gap = (
                (parent.items[index - 1].end, first) if is_last else (node.end, parent.items[index + 1].first)
            )
            if "#" not in self._text[slice(*gap)]:
                yield Splice(min(first, gap[0]), max(node.end, gap[1]))
            elif starts_line and _LINE_REST.fullmatch(self._text, node.end, end):
                yield Splice(start - 1, end)
            else:
                comma = _COMMA.match(self._text, node.end)
                yield Splice(first, comma.end() if comma else node.end)
        elif not starts_line:  # it follows the dash of the item that holds it
            below = _BLANK.match(self._text, end)
            if below and self._text[below.end()] != "#":
                yield Splice(first, below.end())
            else:
                yield Splice(first - 1, end)
        elif self._text.startswith("\n\n", end) and (not index or self._text.endswith("\n\n", 0, start)):
            yield Splice(start, end + 2)
        elif is_last and self._text.endswith("\n\n", 0, start):
            yield Splice(start - 2, end)
        else:
            yield Splice(start - 1, end) if start else Splice(0, end + 1)

    def with_comments(self, parent: SourceNode, node: SourceNode) -> tuple[int, int]:
        """Return where an item or a key starts and ends, with the comments that are its own.

        Those are the lines just above it that line up with it and, outside brackets, those indented below it.
        """
        start = self.dash(node) if parent.kind == "list" and not parent.style else node.first
        indent = self._text[self._source.line_start(start) : start]
        first = start
        while not indent.strip() and (line := self._source.line_start(first)):
            above = self._source.line_start(line - 1)
            if not self._text.startswith(f"{indent}#", above):
                break
            first = above + len(indent)
        if not first:  # the comment that heads the file
            first = start
        if parent.style:
            return first, node.end
        below = re.compile(rf"(?:\n {{{len(indent) + 1},}}#.*)*").match(
            self._text, self._source.line_end(node.end)
        )
        return first, below.end() if below else node.end

    def comment_after(self, item: SourceNode) -> tuple[int, int] | None:
        """Return the place of the comment after an item in brackets, or None if more follows on its line."""
        rest = _LINE_REST.fullmatch(self._text, item.end, self._source.line_end(item.end))
        return rest.span(1) if rest else None
