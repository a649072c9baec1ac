"""Reading Markdown into blocks. Whatever is typed is in them, or else is named by a warning."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from markdown_it.token import Token

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span
from pnpgen.rulebook.addresses import anchor
from pnpgen.rulebook.blocks import Kind, MarkdownBlock, SourceLine
from pnpgen.rulebook.comments import without_comments
from pnpgen.rulebook.inline import FileContext, literal, read_inline
from pnpgen.rulebook.parser import MarkdownParser
from pnpgen.rulebook.signs import bullets_like_signs, hide_signs, restore_signs

_KINDS: dict[str, Kind] = {
    "bullet_list_open": "list",
    "ordered_list_open": "list",
    "list_item_open": "item",
    "blockquote_open": "box",
    "table_open": "table",
    "tr_open": "row",
    "heading_open": "heading",
    "paragraph_open": "paragraph",
    "th_open": "paragraph",
    "td_open": "paragraph",
}
_LANGUAGES = (
    "bash c console cpp css csv html ini java javascript js json markdown md none plain plaintext py python"
    " sh shell text toml txt xml yaml yml"
)
_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w-]+:.*\n(?:.+\n){0,100}?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_DEEPEST = limits.NESTING // 2  # a list takes two of the parser's levels, and past its last it drops text


def read_blocks(source: str, file: str, report: Report, prints_pages: bool = False) -> list[MarkdownBlock]:
    """Read a rulebook's file. Raises `Problem` if it is past a limit."""
    return _BlockReader(source, file, report, prints_pages).blocks()


class _BlockReader:
    def __init__(self, source: str, file: str, report: Report, prints_pages: bool) -> None:
        self._file = file
        self._report = report
        text, self._numbers = without_comments(source)
        if _FRONT_MATTER.match(text):
            message = "the front matter between the lines of --- is not read, and prints as text"
            self._warn(self._numbers[0], message, "remove it, or put it between <!-- and -->")
        self._tokens = self._parse(text)
        self._unprinted = _used_definitions(self._tokens)
        lines = {label: self._line(token) for label, token in self._unprinted.items()}
        anchors = {name: self._line(token) for name, token in _anchors(self._tokens).items()}
        self._document = FileContext(anchors, prints_pages, lines, self._warn)

    def _parse(self, text: str) -> list[Token]:
        """Parse the blocks, and check them against the limits before any time is spent on their text."""
        parser = MarkdownParser()
        env: dict[str, object] = {}
        tokens = parser.disable("inline").parse(hide_signs(text), env)
        depth = 0
        for token in tokens:
            token.content = restore_signs(token.content)
            if token.tag in ("blockquote", "li"):
                depth += token.nesting
            if depth > _DEEPEST:
                message = f"lists and boxes are nested more than {_DEEPEST} deep"
                raise Problem("limit", message, at=Span(self._file, self._line(token)))
            if token.type == "inline":
                if len(token.content) > limits.PARAGRAPH_CHARACTERS:
                    message = f"a text may have {limits.TEXT_CHARACTERS:,} characters at most"
                    raise Problem("limit", message, at=Span(self._file, self._line(token)))
                token.children = parser.inline.parse(token.content, parser, env, [])
        return tokens

    def _lines(self, token: Token) -> list[int]:
        assert token.map
        return self._numbers[token.map[0] : token.map[1]]

    def _line(self, token: Token) -> int:
        assert token.map
        return self._numbers[token.map[0]]

    def _warn(self, line: int, message: str, hint: str) -> None:
        self._report.warning("markup", message, Span(self._file, line), hint=hint)

    def blocks(self) -> list[MarkdownBlock]:
        parents = [MarkdownBlock("box", 1)]
        for token in self._tokens:
            parent = parents[-1]
            if token.type in _KINDS:
                parents.append(self._opened(token, parent))
                parent.children.append(parents[-1])
            elif token.type.replace("_close", "_open") in _KINDS:
                _count_up(parent)
                self._check_bullets(parents.pop())
            elif token.type == "inline":
                read_inline(token, self._lines(token), parent, self._document)
            elif token.type == "hr":
                parent.children.append(MarkdownBlock("rule", self._line(token)))
            elif token.type == "fence":
                parent.children.append(self._code(token))
            elif token.type == "definition" and self._unprinted.get(token.meta["label"]) is not token:
                lines = zip(self._lines(token), map(literal, token.content.split("\n")), strict=True)
                parent.children.append(
                    MarkdownBlock("paragraph", self._line(token), [*map(SourceLine._make, lines)])
                )
        self._check_bullets(parents[0])
        return parents[0].children

    def _check_bullets(self, parent: MarkdownBlock) -> None:
        for line, bullet, number in bullets_like_signs(parent):
            message = f'the "{bullet}" before {number[:20]} is read as a bullet, and does not print'
            hint = f"for a sign, type {bullet}{number[:20]} with no space; for a list, use * for every bullet"
            self._warn(line, message, hint)

    def _opened(self, token: Token, parent: MarkdownBlock) -> MarkdownBlock:
        block = MarkdownBlock(_KINDS[token.type], self._line(token) if token.map else parent.line)
        block.align = str(token.attrs.get("style", "start")).removeprefix("text-align:")
        if block.kind == "heading":
            block.number = int(token.tag[1])
        elif token.type == "ordered_list_open":
            block.number = int(token.attrs.get("start", 1))
        elif block.kind == "item" and parent.number is not None:
            parent.item_numbers.append(int(token.info))
        elif block.kind == "item":
            block.bullet = token.markup
        elif extra := " | ".join(filter(None, token.meta.get("extra_cells", []))):
            message = f'this row has more cells than the table has headings, so "{extra[:60]}" does not print'
            self._warn(block.line, message, r"add a heading; for a plain bar, type \|")
        return block

    def _code(self, fence: Token) -> MarkdownBlock:
        first, *numbers = self._lines(fence)
        lines = fence.content.removesuffix("\n").split("\n") if fence.content else []
        info = fence.info.strip()
        if info and info.casefold() not in _LANGUAGES.split():
            self._warn(
                first,
                f'"{info[:60]}" does not print, since it follows {fence.markup}',
                "give it its own line",
            )
        if len(numbers) == len(lines):
            message = f"{fence.markup} is not closed, so what follows it prints as typed"
            self._warn(first, message, f"end the code with {fence.markup} on a line of its own")
        text = [
            SourceLine(number, f"{literal(line)}\n") for number, line in zip(numbers, lines, strict=False)
        ]
        return MarkdownBlock("code", first, text or [SourceLine(first, "")])


def _count_up(block: MarkdownBlock) -> None:
    """Number a list whose items are all typed with one number. Any other numbers print as typed."""
    if len(set(block.item_numbers)) == 1:
        first = block.item_numbers[0]
        block.item_numbers = list(range(first, first + len(block.children)))


def _used_definitions(tokens: list[Token]) -> dict[str, Token]:
    """Find, by label, the definitions that a link or picture uses. Of two, the first is used."""
    used = {token.meta.get("label") for token in _inline_tokens(tokens)}
    definitions = (token for token in reversed(tokens) if token.type == "definition")
    return {token.meta["label"]: token for token in definitions if token.meta["label"] in used}


def _inline_tokens(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield from token.children or []
        yield from _inline_tokens(token.children or [])


def _anchors(tokens: list[Token]) -> dict[str, Token]:
    """Return each heading by its anchor. The second heading called Setup is #setup-1."""
    firsts: dict[str, Token] = {}
    repeats: dict[str, Token] = {}
    seen: Counter[str] = Counter()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open":
            name = anchor("".join(token.content for token in inline.children or []))
            firsts.setdefault(name, opening)
            if seen[name]:
                repeats[f"{name}{seen[name]}"] = opening
            seen[name] += 1
    firsts.pop("", None)
    return repeats | firsts
