"""markdown-it, set up to read only what Markdown adds to the markup of cards, and to keep what it would drop.

Stars, entities and HTML are left in the text, where the cards' parser reads them.
"""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.rules_inline import StateInline

from pnpgen.core import limits
from pnpgen.rulebook.addresses import address_kind, as_printed
from pnpgen.rulebook.comments import COMMENT

_InlineRule = Callable[[StateInline, bool], bool]

_STARS_OR_BLANK = re.compile(r"\*+|_{4,}")
_FOOTNOTE = re.compile(r"\[\^[^\s\]]{1,60}\]:")
_STRUCK = re.compile(r"~~[^\s~][^~]{0,2000}(?<!\s)~~")
_DESTINATION = re.compile(r"\(\s*(?:<([^<>\n]{0,2000})>|([^\s)]{0,2000}))")
_AUTOLINK = re.compile(r"<([A-Za-z][\w+.-]*://[^\s<>]*|(?:mailto:|tel:)[^\s<>]+|[\w.+-]+@[\w-]+\.[\w.-]+)>")


class MarkdownParser(MarkdownIt):
    """Parses Markdown, adding the tokens `definition`, `open_comment` and `struck`, and keys of `meta`.

    `end`, on an inline token that may span lines, is where it ends in its paragraph.
    `extra_cells`, on a table's row, are those past the last heading.
    """

    def __init__(self) -> None:
        options = {"html": False, "maxNesting": limits.NESTING + 5, "store_labels": True}
        super().__init__("commonmark", options)
        self.enable("table")
        self.disable(["text_join", "code", "entity"])  # escapes stay apart, and indents are not code
        self.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
        self.block.ruler.at("reference", _definition)
        self.inline.ruler.before("emphasis", "stars_or_blank", _stars_or_blank)
        self.inline.ruler.at("autolink", _autolink)
        self.inline.ruler.push("comment", _comment)
        self.inline.ruler.push("struck", _struck)
        self.inline.ruler.at("link", _with_end(_link))
        self.inline.ruler.at("image", _with_end(rules_inline.image))
        self.inline.ruler.at("newline", _with_end(_newline))
        self.inline.ruler.at("escape", _with_end(rules_inline.escape))

    def normalizeLink(self, url: str) -> str:
        """Keep an address as it is typed."""
        return url


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = len(state.tokens)
    if not rules_block.table(state, start, end, silent):
        return False
    columns = len(_cells(state, start))
    for token in state.tokens[first:]:
        if token.type == "tr_open" and token.map:
            token.meta["extra_cells"] = _cells(state, token.map[0])[columns:]
    return True


def _cells(state: StateBlock, line: int) -> list[str]:
    cells = escapedSplit(getLine(state, line).strip().removeprefix("|"))
    return [cell.strip() for cell in (cells if cells[-1] else cells[:-1])]


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read `[label]: address`. With no address, as in `[Attack]: 3`, the line is text."""
    env = state.env
    state.env = {}
    is_definition = rules_block.reference(state, start, end, silent)
    found = state.env
    state.env = env
    if not is_definition:
        return False
    [(label, link)] = found["references"].items()
    if link["href"] in ("#", "") and label in ("//", "COMMENT"):  # Markdown's own way to write a comment
        return True
    if address_kind(link["href"]) is None:
        state.line = start
        return False
    token = state.push("definition", "", 0)
    token.map = [start, state.line]
    token.content = "\n".join(getLine(state, line) for line in range(start, state.line))
    token.meta["label"] = label
    env.setdefault("references", {}).setdefault(label, link)
    return True


def _stars_or_blank(state: StateInline, silent: bool) -> bool:
    """Keep stars, and a blank such as `____`, from being read as Markdown's emphasis."""
    if not (marks := _STARS_OR_BLANK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("text", "", 0).content = marks[0]
    state.pos = marks.end()
    return True


def _newline(state: StateInline, silent: bool) -> bool:
    """Read the end of a line. A footnote, as in `[^1]: One die.`, starts a new line."""
    if not rules_inline.newline(state, silent):
        return False
    if not silent and _FOOTNOTE.match(state.src, state.pos):
        state.tokens[-1].type = "hardbreak"
    return True


def _link(state: StateInline, silent: bool) -> bool:
    """Read a link. With no address, as in `[Attack](3)`, it is text."""
    if state.src[state.pos] != "[":
        return False
    label_end = state.md.helpers.parseLinkLabel(state, state.pos, True)
    if label_end < 0:
        return False
    destination = _DESTINATION.match(state.src, label_end + 1)
    if destination and address_kind(destination[1] or destination[2] or "") is None:
        return False
    return rules_inline.link(state, silent)


def _autolink(state: StateInline, silent: bool) -> bool:
    """Read `<https://example.com>`. The likes of `<cost:3>` are text."""
    if not (link := _AUTOLINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("code_inline", "", 0).content = as_printed(link[1])
    state.pos = link.end()
    return True


def _comment(state: StateInline, silent: bool) -> bool:
    """Mark a comment that is never closed. Skip one that a stray backtick hid from `without_comments`."""
    if not state.src.startswith("<!--", state.pos):
        return False
    if comment := COMMENT.match(state.src, state.pos, state.posMax):
        state.pos = comment.end()
        return True
    state.pos += len("<!--")
    if not silent:
        state.push("open_comment", "", 0).meta["end"] = state.pos
    return True


def _struck(state: StateInline, silent: bool) -> bool:
    """Mark the start of `~~struck words~~`, which print as typed."""
    if not (struck := _STRUCK.match(state.src, state.pos, state.posMax)):
        return False
    state.pos += len("~~")
    if not silent:
        token = state.push("struck", "", 0)
        token.content = "~~"
        token.meta.update(end=state.pos, typed=struck[0])
    return True


def _with_end(rule: _InlineRule) -> _InlineRule:
    def run(state: StateInline, silent: bool) -> bool:
        matched = rule(state, silent)
        if matched and not silent:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return run
