"""Where each value of a YAML or JSON file starts and ends, which the loader's own tree does not keep."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

from pnpgen.load.formats import TOKEN, normalise

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PROPERTIES = re.compile(r"(?:[&!]\S*\s*)*")
_COLON = re.compile(r"\s*:")


@dataclass(slots=True)
class SourceNode:
    kind: Literal["text", "mapping", "list", "alias"]
    start: int
    end: int
    style: str = ""
    """A text's quote, `|` or `>`; a collection's opening bracket; otherwise blank."""
    items: list["SourceNode"] = field(default_factory=list)
    key: str = ""
    key_start: int | None = None
    key_end: int = 0
    anchor: str | None = None
    """The name that it is marked with or, for an alias, that it refers to."""

    @property
    def first(self) -> int:
        """Where it starts, with its key if it has one."""
        return self.start if self.key_start is None else self.key_start

    def walk(self) -> Iterator["SourceNode"]:
        """Yield this node and all those within it."""
        yield self
        for item in self.items:
            yield from item.walk()

    def child(self, step: str | int) -> "SourceNode | None":
        if isinstance(step, int):
            return self.items[step] if step < len(self.items) else None
        found = [item for item in self.items if item.key == step]
        found = found or [item for item in self.items if item.key.strip().lower() == step.lower()]
        return found[0] if found else None


def yaml_nodes(text: str) -> tuple[SourceNode, set[str]]:
    """Locate the values of a YAML file. Returns the outermost, and the anchors that aliases name."""
    next_event: Any = _Parser(text).get_event
    aliases: set[str] = set()

    def node(event: Any) -> SourceNode:
        start, end = event.start_mark.index, event.end_mark.index
        if type(event) is yaml.AliasEvent:
            aliases.add(str(event.anchor))
            return SourceNode("alias", start, end, anchor=event.anchor)
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(text, start, end)):
            start = properties.end()
        if type(event) is yaml.ScalarEvent:
            if event.style in ("|", ">"):  # these run on over the blank lines that follow
                end = start + len(text[start:end].rstrip(" \n"))
            return SourceNode("text", start, end, event.style or "", anchor=event.anchor)
        is_mapping = type(event) is yaml.MappingStartEvent
        made = SourceNode("mapping" if is_mapping else "list", start, end, anchor=event.anchor)
        while type(inner := next_event()) not in (yaml.MappingEndEvent, yaml.SequenceEndEvent):
            made.items.append(pair(inner) if is_mapping else node(inner))
        if event.flow_style:
            made.style, made.end = text[start], inner.end_mark.index
        else:
            made.end = made.items[-1].end
        return made

    def pair(event: Any) -> SourceNode:
        key, value = node(event), node(next_event())
        value.key, value.key_start = normalise(getattr(event, "value", "")), event.start_mark.index
        value.key_end = key.end
        if value.start == value.end and (colon := _COLON.match(text, key.end)):
            value.start = value.end = colon.end()
        return value

    documents = []
    while not isinstance(event := next_event(), yaml.StreamEndEvent):
        if isinstance(event, yaml.NodeEvent):
            documents.append(node(event))
    filled = (root for root in documents if root.start < root.end)
    return next((root for root in documents if root.items), next(filled, SourceNode("text", 0, 0))), aliases


def json_nodes(text: str) -> SourceNode:
    """Locate the values of valid JSON. Returns the outermost, or a list if there is one on each line."""
    tokens = (found for found in TOKEN.finditer(text) if found[1] not in ("", ",", ":"))

    def node(token: re.Match[str]) -> SourceNode:
        if token[1] not in ("[", "{"):
            return SourceNode("text", *token.span(1), '"' if token[1].startswith('"') else "")
        made = SourceNode("list" if token[1] == "[" else "mapping", *token.span(1), token[1])
        while (inner := next(tokens))[1] not in ("]", "}"):
            item = node(inner if made.kind == "list" else next(tokens))
            made.items.append(item)
            if made.kind == "mapping":
                item.key, item.key_start = normalise(json.loads(inner[1], strict=False)), inner.start(1)
                item.key_end = inner.end(1)
        made.end = inner.end(1)
        return made

    values = [node(token) for token in tokens]
    return values[0] if len(values) == 1 else SourceNode("list", 0, len(text), items=values)
