"""Reading YAML into a tree that keeps every scalar as typed, and every line number.

The tree is built from the parser's events, so that nesting and aliases are bounded before they cost anything.
"""

import re
from pathlib import Path
from typing import Any

import yaml

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, display_path
from pnpgen.core.tree import Map, Seq
from pnpgen.load.formats import yaml_hints
from pnpgen.load.formats.encoding import decode
from pnpgen.resources import bundled_encoding, read_bytes

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_TIGHT_COMMENT = re.compile(r"[ \t]+(#(?:[^\s#]|(?<=\w #) of )[^\n]*)")
_COLOUR = re.compile(r"#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\b")
_CHARACTERS_IN_A_VALUE = 20  # a long text counts as several values, since an alias repeats all of it


def read_yaml(path: Path, report: Report, data: bytes | None = None) -> Map | Seq | str | None:
    """Read a YAML file, or return None after an error.

    A mistake with a clear meaning is reported, and read.
    """
    try:
        data = read_bytes(path) if data is None else data
        text = decode(data, display_path(path), report, bundled_encoding(path))
        return parse_yaml(text, display_path(path), report)
    except Problem as problem:
        report.problem(problem, Span(display_path(path)))
        return None


def parse_yaml(text: str, file: str, report: Report) -> Map | Seq | str:
    if control := _CONTROL.search(text):
        at = Span(file, text.count("\n", 0, control.start()) + 1)
        message = f"this line holds the invisible control character U+{ord(control[0]):04X}"
        raise Problem("yaml", message, "delete it, or type the line again", at)
    early, broken_line = Report(), None
    try:
        return _TreeBuilder(text, file, early).document()
    except yaml.MarkedYAMLError as error:
        problem = yaml_hints.explain(error, text, file)
        broken_line = problem.at and problem.at.line
        raise problem from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise Problem("yaml", f"this is not valid YAML ({error})", at=Span(file)) from None
    finally:
        report.extend(found for found in early if found.line != broken_line)


class _TreeBuilder:
    def __init__(self, text: str, file: str, report: Report) -> None:
        self.text, self.file, self.report = text, file, report
        self.next: Any = _Parser(text).get_event
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # each with its size and its height
        self.unused: dict[str, Span] = {}  # anchors on plain text that no alias has named
        self.size = 0
        self.deepest = 0
        self.at = Span(file, 1)
        self.keys: dict[str, str] = {}  # one copy of each key serves every card

    def span(self, event: Any) -> Span:
        if (line := event.start_mark.line + 1) != self.at.line:
            self.at = Span(self.file, line)
        return self.at

    def document(self) -> Map | Seq | str:
        content: Map | Seq | str = ""
        while not isinstance(event := self.next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.DocumentStartEvent) and (found := self.node(self.next(), 0)) != "":
                if content != "":
                    hint = 'remove the "---" line, and start each card with "- "'
                    raise Problem("yaml", "a second document starts here", hint, self.span(event))
                content = found
        for name, at in self.unused.items():
            hint = "text that starts with & goes in quotes"
            self.report.warning("yaml", f'"&{name}" is left out, as a mark that nothing uses', at, hint=hint)
        return content

    def node(self, event: Any, depth: int) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            hint = "text that starts with ! goes in quotes"
            self.report.error("yaml", f'YAML takes "{event.tag}" for a tag', self.span(event), hint=hint)
        size, deepest, self.deepest = self.size, self.deepest, depth
        if kind is yaml.ScalarEvent:
            value = event.value
            self.count_values(1 + len(value) // _CHARACTERS_IN_A_VALUE, depth, event)
            if not event.style and (comment := _TIGHT_COMMENT.match(self.text, event.end_mark.index)):
                value = self.cut_by_comment(value, comment[1], self.span(event))
            elif event.style in ("'", '"') and event.end_mark.line > event.start_mark.line:
                self.check_quote(event)
        else:
            self.count_values(1, depth, event)
            value = (self.mapping if kind is yaml.MappingStartEvent else self.sequence)(event, depth + 1)
        if event.anchor:
            if kind is yaml.ScalarEvent and not event.style:
                self.unused[event.anchor] = self.span(event)
            self.anchors[event.anchor] = (value, self.size - size, self.deepest - depth)
        self.deepest = max(deepest, self.deepest)
        return value

    def count_values(self, size: int, depth: int, event: Any) -> None:
        self.size += size
        if depth > limits.NESTING:
            raise yaml_hints.too_deep(self.span(event))
        if self.size > limits.VALUES_IN_A_FILE:
            message = f"with its aliases written out, the file has over {limits.VALUES_IN_A_FILE:,} values"
            raise Problem("limit", message, at=self.span(event))

    def alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            message = f'"*{event.anchor}" is an alias, but nothing above it is marked "&{event.anchor}"'
            raise Problem("yaml", message, "text that starts with * goes in quotes", self.span(event))
        self.unused.pop(event.anchor, None)
        value, size, height = self.anchors[event.anchor]
        self.count_values(size, depth + height, event)
        self.deepest = max(self.deepest, depth + height)
        return value

    def check_quote(self, event: Any) -> None:
        """Warn of a quote left open that a later one closes, making one text of the keys between."""
        start = event.start_mark.index - event.start_mark.column
        if yaml_hints.unclosed_quote(self.text[start : event.end_mark.index].split("\n")) == 0:
            message = (
                f"the text in quotes runs on to line {event.end_mark.line + 1}, over what looks like keys"
            )
            self.report.warning("yaml", message, self.span(event), hint=yaml_hints.UNCLOSED)

    def cut_by_comment(self, value: str, comment: str, at: Span) -> str:
        """Report a comment that was more likely meant as text, and return the value to use.

        Such a comment has no space after its #, or stands in "the # of".
        """
        if not value and (colour := _COLOUR.match(comment)):
            hint = f'put the colour in quotes: "{colour[0]}"'
            self.report.error("yaml", f"YAML takes {colour[0]} for a comment", at, hint=hint)
            return colour[0]
        hint = "put the whole value in quotes; or, if it is a comment, put spaces round the #"
        self.report.warning("yaml", f'"{comment[:40]}" is left out, as a comment', at, hint=hint)
        return value

    def sequence(self, start: Any, depth: int) -> Seq:
        items = Seq(self.span(start), bool(start.flow_style))
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            at = self.span(event)
            items.put(self.node(event, depth), at)
        return items

    def mapping(self, start: Any, depth: int) -> Map | str:
        mapping, merged, template = Map(self.span(start)), [], False
        while type(event := self.next()) is not yaml.MappingEndEvent:
            at = self.span(event)
            key = event.value if type(event) is yaml.ScalarEvent else self.node(event, depth)
            if isinstance(key, Map) and self.text.startswith("{{", start.start_mark.index):
                template = True
            value = self.node(self.next(), depth)
            if template:
                continue
            if not isinstance(key, str):
                raise Problem(
                    "yaml", "a key should be plain text", "text that starts with { or [ goes in quotes", at
                )
            if key == "<<" and not getattr(event, "style", None):
                merged += [(source, at) for source in (value if isinstance(value, Seq) else [value])]
            elif start.flow_style and value == "" and not self.colon_after(event):
                self.key_without_value(mapping, key, at, start)
            else:
                mapping.put_once(self.keys.setdefault(key, key), value, at, self.report)
        if template:
            source = self.source(start, event)
            self.report.error("yaml", f"{source[:60]} is not in quotes", mapping.at, hint=yaml_hints.TEMPLATE)
            return source
        for source_map, at in merged:
            if not isinstance(source_map, Map):
                raise Problem("yaml", "<< should be followed by the alias of a mapping", at=at)
            for key in source_map:
                if key not in mapping:
                    mapping.put(key, source_map[key], source_map.spans[key])
        return mapping

    def source(self, first: Any, last: Any) -> str:
        return self.text[first.start_mark.index : last.end_mark.index]

    def colon_after(self, key: Any) -> bool:
        return self.text[key.end_mark.index : key.end_mark.index + 80].lstrip().startswith(":")

    def key_without_value(self, mapping: Map, key: str, at: Span, start: Any) -> None:
        """Report words with no colon inside { }: mostly the rest of a text that a comma cut short."""
        if self.text[max(0, start.start_mark.index - 1) : start.start_mark.index + 1] == "{{":
            return  # the inside of an unquoted {{ }}, which has its own error
        last = next(reversed(mapping), None)
        hint = yaml_hints.syntax_hint(key)
        if hint is None and last is not None and isinstance(mapping[last], str):
            message = f'the text of "{last}" is cut at the comma before "{key}"'
            self.report.error("yaml", message, at, hint=yaml_hints.COMMA)
            mapping[last] += f", {key}"
        else:
            hint = hint or "text that starts with { goes in quotes"
            self.report.error("yaml", f'"{key}" is inside {{ }} but has no value', at, hint=hint)
