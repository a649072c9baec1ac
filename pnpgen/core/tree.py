"""Parsed files as plain data that remembers where each part was written.

Scalars are strings exactly as typed, and an empty value is the empty string.
"""

from collections.abc import Iterable
from typing import Any

from pnpgen.core.diagnostics import Report, Span


class Map(dict[str, Any]):
    __slots__ = ("at", "spans")

    def __init__(self, at: Span) -> None:
        self.at = at
        self.spans: dict[str, Span] = {}

    def put(self, key: str, value: Any, at: Span) -> None:
        self[key] = value
        self.spans[key] = at

    def put_once(self, key: str, value: Any, at: Span, report: Report) -> None:
        """Add a key, or report that it is there already."""
        if key in self:
            message = f'"{key}" is written twice, on lines {self.spans[key].line} and {at.line}'
            report.error("duplicate-key", message, at, hint="remove one, or start a new entry between them")
        else:
            self.put(key, value, at)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.at,), (None, {"spans": self.spans}), None, iter(self.items())


class Translations(Map):
    """A mapping that has been found to hold one value for each language."""

    __slots__ = ()


class Seq(list[Any]):
    __slots__ = ("at", "in_brackets", "spans")

    def __init__(self, at: Span, in_brackets: bool = False) -> None:
        self.at = at
        self.in_brackets = in_brackets
        self.spans: list[Span] = []

    def put(self, value: Any, at: Span) -> None:
        self.append(value)
        self.spans.append(at)

    def __reduce__(self) -> tuple[Any, ...]:
        return Seq, (self.at, self.in_brackets), (None, {"spans": self.spans}), iter(self)


def locate(tree: Map | Seq, path: Iterable[str | int]) -> Span:
    """Return where the deepest part of `path` that exists was written.

    Steps that lead nowhere are passed over.
    """
    node: Any = tree
    at = tree.at
    for step in path:
        in_map = isinstance(node, Map) and step in node
        if in_map or (isinstance(node, Seq) and isinstance(step, int) and step < len(node)):
            at = node.spans[step]
            node = node[step]
    return at
