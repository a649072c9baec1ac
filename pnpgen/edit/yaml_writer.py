"""The splices that put new values into a YAML file, written as their neighbours are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from pnpgen.edit.nodes import SourceNode
from pnpgen.edit.source_text import SourceText, Splice
from pnpgen.edit.tree_splicer import TreeSplicer
from pnpgen.load.formats import normalise

_LONGEST_IN_BRACKETS = 100
_COLON = re.compile(r"\s*:")
_COMMENT = re.compile(r"\s#")
_CHOMPING = re.compile(r"[|>][+-]?")


def as_typed(value: Any) -> Any:
    """Return a value as the loader will read it: texts, and lists and mappings of them."""
    if isinstance(value, Mapping):
        return {as_typed(key): as_typed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_typed(item) for item in value]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return format(Decimal(repr(value)).normalize(), "f")
    return "" if value is None else normalise(str(value))


class YamlWriter:
    """Makes the splices for values that `as_typed` gives."""

    def __init__(self, source: SourceText, root: SourceNode) -> None:
        self._source, self._text, self._root = source, source.text, root
        self._splicer = TreeSplicer(source, is_json=False)
        top = [node for node in root.items if root.kind == "mapping" and node.items and not node.style]
        mappings = (self._splicer.column(node.items[0]) for node in top if node.kind == "mapping")
        lists = (self._column(self._splicer.dash(node.items[0])) for node in top if node.kind == "list")
        self._step = next(mappings, 2) or 2
        self._list_step = next(lists, self._step)

    def first_keys(self, values: Mapping[str, Any]) -> Iterator[Splice]:
        """Write the keys of a file that has none."""
        end = len(self._text)
        lines = [line for key, value in values.items() for line in self._pair(key, value, [], is_top=True)]
        start = "\n" if self._text and not self._text.endswith("\n") else ""
        yield Splice(end, end, start + "".join(f"{line}\n" for line in lines))

    def replace(self, parent: SourceNode, node: SourceNode, old: Any, new: Any) -> Iterator[Splice]:
        is_block = bool(node.items) and not node.style
        if isinstance(new, str) and not is_block:
            yield from self._replace_text(parent, node, old, new)
        elif parent.style:
            yield self._splicer.replace(node, self._splicer.flow(new))
        elif parent.kind == "list":
            indent = " " * (self._splicer.column(node) + (node.start == node.end))
            yield self._splicer.replace(node, f"\n{indent}".join(self._item(new, parent.items)))
        else:
            others = [item for item in parent.items if item is not node]
            head, *lines = self._pair("", new, others, parent is self._root)
            colon = _COLON.match(self._text, node.key_end)
            start = colon.end() if colon else node.start
            below = "".join(f"\n{self._splicer.indent(node)}{line}" for line in lines)
            line_end, end = self._source.line_end(start), self._source.line_end(node.end)
            is_below = node.start > line_end
            yield Splice(start, start if is_below else node.end, head.partition(":")[2])
            yield Splice(line_end if is_below else end, end, below)

    def _replace_text(self, parent: SourceNode, node: SourceNode, old: Any, new: str) -> Iterator[Splice]:
        if node.style in ("|", ">"):
            body = new.removesuffix("\n")
            splice = self._splicer.replace_text(node, body, parent)
            ends_line = body != new
            has_break = self._source.line_end(node.end) < len(self._text)
            head = _CHOMPING.match(self._text, node.start)
            if head and splice.start > node.start and body == body.strip() and (has_break or not ends_line):
                yield Splice(*head.span(), node.style + ("" if ends_line else "-"))
                yield splice
            else:
                yield self._splicer.replace(node, self._splicer.scalar(new, '"'))
            return
        in_brackets = bool(parent.style)
        text = self._splicer.scalar(new, in_brackets=in_brackets)
        if node.kind == "text" and node.style:
            were_needed = self._splicer.scalar(old, in_brackets=in_brackets) != old
            if text != new or not were_needed:
                text = self._splicer.scalar(new, node.style)
        yield self._splicer.replace(node, text)

    def add_key(self, mapping: SourceNode, key: str, value: Any) -> Iterator[Splice]:
        if mapping.style:
            yield from self._add_in_brackets(mapping, len(mapping.items), self._splicer.flow_pair(key, value))
            return
        lines = self._pair(key, value, mapping.items, mapping is self._root)
        indent = self._splicer.indent(mapping.items[0])
        end = self._splicer.with_comments(mapping, mapping.items[-1])[1]
        yield Splice(end, end, self._gap(mapping) + indent + f"\n{indent}".join(lines))

    def insert(self, items: SourceNode, index: int, value: Any) -> Iterator[Splice]:
        if items.style:
            yield from self._add_in_brackets(items, index, self._splicer.flow(value))
            return
        near = items.items[max(index - 1, 0)]
        dash = self._splicer.dash(near)
        indent = " " * self._column(dash)
        lead = "-".ljust(max(2, near.start - dash) if "\n" not in self._text[dash : near.start] else 2)
        text = lead + f"\n{indent}{' ' * len(lead)}".join(self._item(value, [*items.items, near]))
        yield from self._put_item(items, index, text)

    def copy_item(self, old: SourceNode, item: SourceNode, items: SourceNode, index: int) -> Iterator[Splice]:
        """Copy an item of the list `old` into `items`. Neither list is in brackets."""
        start, end = self._splicer.with_comments(old, item)
        text = self._text[start : self._source.line_end(end)]
        indent = " " * self._column(self._splicer.dash(items.items[0]))
        yield from self._put_item(items, index, text.replace("\n" + " " * self._column(start), f"\n{indent}"))

    def remove_comments(self, items: SourceNode, item: SourceNode) -> Iterator[Splice]:
        """Remove the lines of comment that belong to an item in a list without brackets."""
        start, end = self._splicer.with_comments(items, item)
        yield Splice(start, self._splicer.dash(item))
        yield Splice(self._source.line_end(item.end), self._source.line_end(end))

    def insert_key(self, mapping: SourceNode, index: int, key: str, value: Any) -> Iterator[Splice]:
        if mapping.style:
            yield from self._add_in_brackets(mapping, index, self._splicer.flow_pair(key, value))
            return
        indent = self._splicer.indent(mapping.items[0])
        text = f"\n{indent}".join(self._pair(key, value, mapping.items, mapping is self._root))
        if index:
            end = self._source.line_end(self._splicer.with_comments(mapping, mapping.items[index - 1])[1])
            yield Splice(end, end, self._gap(mapping) + indent + text)
        else:
            start = self._splicer.with_comments(mapping, mapping.items[0])[0]
            yield Splice(start, start, text + self._gap(mapping) + indent)

    def rewrap(self, items: SourceNode, item: SourceNode, value: Any, width: int) -> Iterator[Splice]:
        written = self._text[item.start : self._source.line_end(item.end)]
        if items.style or item.anchor or _COMMENT.search(written):
            return
        line, column = self._splicer.flow(value), self._column(item.start)
        fits = column + len(line) <= width and not any(_holds_mappings(one) for one in value.values())
        if fits != bool(item.style):
            text = line if fits else f"\n{' ' * column}".join(self._block(value, None))
            yield self._splicer.replace(item, text)

    def _put_item(self, items: SourceNode, index: int, text: str) -> Iterator[Splice]:
        near = items.items[max(index - 1, 0)]
        indent = " " * self._column(self._splicer.dash(near))
        start, end = self._splicer.with_comments(items, near)
        if index:
            yield Splice(end, end, self._gap(items) + indent + text)
        else:
            yield Splice(start, start, text + self._gap(items) + indent)

    def _add_in_brackets(self, parent: SourceNode, index: int, text: str) -> Iterator[Splice]:
        comma = self._splicer.comma(parent)
        if index < len(parent.items):
            start = self._splicer.with_comments(parent, parent.items[index])[0]
            yield Splice(start, start, text + comma)
            return
        last = parent.items[-1]
        comment = self._splicer.comment_after(last)
        if comment and "#" in self._text[slice(*comment)]:
            has_comma = comment[0] > last.end
            yield Splice(last.end, last.end, "" if has_comma else ",")
            line = f"\n{self._splicer.indent(parent.items[0])}{text}{',' if has_comma else ''}"
            yield Splice(comment[1], comment[1], line)
        else:
            yield Splice(last.end, last.end, comma + text)

    def reorder(self, items: SourceNode, order: Sequence[int]) -> Iterator[Splice]:
        """Put the items in the given order, each with its own comments."""
        places = [[self._splicer.with_comments(items, item) for item in items.items]]
        if items.style:
            comments = [found for item in items.items if (found := self._splicer.comment_after(item))]
            places += [comments] if len(comments) == len(order) else []
        for spans in places:
            for index, taken in enumerate(order):
                if index != taken:
                    yield Splice(*spans[index], self._text[slice(*spans[taken])])

    def _pair(self, key: str, value: Any, beside: list[SourceNode], is_top: bool = False) -> list[str]:
        head = f"{self._splicer.scalar(key)}:"
        if self._fits_a_line(value, beside, is_top):
            return [f"{head} {self._splicer.inline(value)}"]
        indent = " " * (self._list_step if isinstance(value, list) else self._step)
        return [head, *(indent + line for line in self._block(value, _like(value, beside)))]

    def _item(self, value: Any, beside: list[SourceNode]) -> list[str]:
        if self._fits_a_line(value, beside):
            return [self._splicer.inline(value)]
        return self._block(value, _like(value, beside))

    def _block(self, value: Any, like: SourceNode | None) -> list[str]:
        beside = like.items if like else []
        if isinstance(value, Mapping):
            return [line for key, item in value.items() for line in self._pair(key, item, beside)]
        items = (self._item(item, beside) for item in value)
        return [("  " if index else "- ") + line for lines in items for index, line in enumerate(lines)]

    def _fits_a_line(self, value: Any, beside: list[SourceNode], is_top: bool = False) -> bool:
        if isinstance(value, str) or not value:
            return True
        if len(self._splicer.flow(value)) > _LONGEST_IN_BRACKETS:
            return False
        if isinstance(value, list):
            return all(isinstance(item, str) for item in value)
        like = _like(value, beside)
        is_flat = all(isinstance(item, str) for item in value.values())
        return not is_top and (bool(like.style) if like else is_flat)

    def _gap(self, parent: SourceNode) -> str:
        """Return what goes between two items or keys: a blank line if most have one."""
        spaced = ["\n\n" in self._text[a.end : b.first] for a, b in pairwise(parent.items)]
        return "\n\n" if 2 * sum(spaced) > len(spaced) else "\n"

    def _column(self, index: int) -> int:
        return index - self._source.line_start(index)


def _holds_mappings(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, Mapping) for item in value)


def _like(value: Any, beside: list[SourceNode]) -> SourceNode | None:
    """Return the last of the neighbours that is a mapping or a list, as `value` is."""
    kind = "mapping" if isinstance(value, Mapping) else "list"
    return next((node for node in reversed(beside) if node.kind == kind and node.items), None)
