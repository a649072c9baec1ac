"""The markup of card text: stars, :icons:, [named]{styles} and common HTML. All else prints as typed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.entities import ENTITY, character_of
from pnpgen.core.spelling import SET_ICON
from pnpgen.text.foreign_markup import foreign_tags
from pnpgen.text.stars import is_sign, may_be_product
from pnpgen.text.styles import UNSTYLED, SpanStyle


class TextSpan(NamedTuple):
    """Text in one style or, when `icon` is set, the name of one icon and any `number` to print on it.

    `italic` is emphasis, which is upright among italics.
    """

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    style: SpanStyle = UNSTYLED
    number: str = ""


class _Range(NamedTuple):
    """What a pair of marks does to the text between them. `opened` is the place of the first."""

    opened: int
    bold: bool = False
    italic: bool = False
    style: SpanStyle = UNSTYLED


_TAGS = {
    "b": _Range(0, bold=True),
    "strong": _Range(0, bold=True),
    "i": _Range(0, italic=True),
    "em": _Range(0, italic=True),
    "u": _Range(0, style=SpanStyle(underline=True)),
    "sup": _Range(0, style=SpanStyle(script=1)),
    "sub": _Range(0, style=SpanStyle(script=-1)),
}
_MAX_OPEN_TAGS = 10  # of one kind; closing a tag takes time for each that it crosses
_NAME = r"[^\W\d_][\w-]{0,60}(?:/[\w-]{1,100})?"  # coin, or game-icons/coin
_NUMBER = r"[-+−×]?[0-9A-Za-z?½]{1,3}[+%]?"
_BREAK = r"\r\n?|<[bB][rR] */?>|[\x0b\x0c\x85\u2028\u2029]"
_SPECIAL = re.compile(r"[*:<&\[\]\\\r\x0b\x0c\x85\u2028\u2029]")
# The longer patterns are compiled when first needed, which many games never do.
_TOKEN = (
    r"\\(?P<escaped>[*:])|(?P<stars>\*+)|(?P<newline>\n)"
    rf"|:(?P<icon>{_NAME})(?:\((?P<number>{_NUMBER})\))?:"
    rf"|(?P<tag></?(?i:{'|'.join(_TAGS)})>)|(?P<entity>{ENTITY})"
)
_TOKEN_OR_BRACKET = rf"{_TOKEN}|\\(?P<plain>[][{{}}])|(?P<bracket>\[|\](?:{{[^{{}}\n]+}})?)"


def parse(
    source: str, is_icon: Callable[[str], bool], styles: Mapping[str, SpanStyle] | None = None
) -> list[TextSpan]:
    """Split text into spans. `:name:` is an icon if `is_icon`, or if it stands apart like one.

    Brackets and braces are read only when `styles` is given, and a style that is not in it raises `Problem`.
    """
    if not _SPECIAL.search(source):
        text = source.strip("\n")
        return [TextSpan(text)] if text else []
    return _MarkupParser(re.sub(_BREAK, "\n", source).strip("\n"), is_icon, styles).spans()


def _in_word(char: str) -> bool:
    """Tell whether a character belongs to a word of a script that puts spaces between words."""
    return char.isalnum() and unicodedata.east_asian_width(char) not in "WF"


class _MarkupParser:
    """Parses one text. A mark is kept as text until its partner comes, and then both become a `_Range`."""

    def __init__(
        self, text: str, is_icon: Callable[[str], bool], styles: Mapping[str, SpanStyle] | None
    ) -> None:
        self._text = text
        self._is_icon = is_icon
        self._styles = styles
        self._parts: list[TextSpan | list[_Range]] = []
        self._open_stars: dict[int, int] = {}  # by their number, the place in parts
        self._open: dict[str, list[int]] = defaultdict(list)  # the same for each tag, and for brackets
        self._star_places: dict[int, int] = {}  # for a place in parts, that in the text
        self.italics: list[tuple[int, int]] = []
        """The places in the text of each pair of single stars."""

    def spans(self) -> list[TextSpan]:
        text = self._text
        parts = self._parts
        position = 0
        pattern = re.compile(_TOKEN if self._styles is None else _TOKEN_OR_BRACKET)
        while token := pattern.search(text, position):
            parts.append(TextSpan(text[position : token.start()]))
            position = token.end()
            kind = token.lastgroup
            before, after = text[token.start() - 1 : token.start()], text[position : position + 1]
            if token[0] == "*" and is_sign(text, token.start()):
                parts.append(TextSpan("*"))
            elif kind == "stars":
                self._stars(len(token[0]), token.start(), before, after)
            elif kind in ("icon", "number"):
                if not self._icon(token, before, after):
                    position -= 1  # its last colon may open an icon
            elif kind == "tag":
                self._tag(token[0])
            elif kind == "bracket":
                self._bracket(token[0])
            elif kind == "entity":
                parts.append(TextSpan(character_of(token[0])))
            else:
                parts.append(TextSpan(token[0][-1]))
                if kind == "newline":
                    self._open_stars.clear()
        parts.append(TextSpan(text[position:]))
        return _to_spans(parts)

    def _close(self, *ranges: _Range) -> None:
        for closed in ranges:
            self._parts[closed.opened] = [closed]
        self._parts.append(list(ranges))

    def _stars(self, stars: int, place: int, before: str, after: str) -> None:
        closes = bool(before.strip()) and not _in_word(after)
        opens = bool(after.strip()) and not _in_word(before)
        if stars == 2 and not (before.isdigit() and after.isdigit()):  # which is a power
            closes = bool(before.strip())
            opens = bool(after.strip())
        opened = self._open_stars
        if closes and stars in opened:
            if stars == 1:
                self.italics.append((self._star_places[opened[1]], place))
            self._close(_Range(opened.pop(stars), bold=stars > 1, italic=stars != 2))
        elif closes and stars == 3 and 1 in opened and 2 in opened:
            self._close(_Range(opened.pop(1), italic=True), _Range(opened.pop(2), bold=True))
        else:
            if opens and stars <= 3:
                opened[stars] = len(self._parts)
                self._star_places[len(self._parts)] = place
            self._parts.append(TextSpan("*" * stars))

    def _icon(self, token: re.Match[str], before: str, after: str) -> bool:
        name = token["icon"]
        number = token["number"] or ""
        apart = not any(char.isalpha() and _in_word(char) for char in (before, after))
        looks_like_one = apart and name.isascii() and len(name) > 1 and "/" not in name and not number
        found = self._is_icon(name) or looks_like_one
        self._parts.append(TextSpan(name, icon=True, number=number) if found else TextSpan(token[0][:-1]))
        return found

    def _tag(self, tag: str) -> None:
        name = tag.strip("</>").casefold()
        if tag[1] == "/" and self._open[name]:
            self._close(_TAGS[name]._replace(opened=self._open[name].pop()))
            return
        if tag[1] != "/" and name in _TAGS and len(self._open[name]) < _MAX_OPEN_TAGS:
            self._open[name].append(len(self._parts))
        self._parts.append(TextSpan(tag))

    def _bracket(self, mark: str) -> None:
        assert self._styles is not None
        opened = self._open["["]
        name = mark[2:-1].strip()
        if name and name not in self._styles:
            hint = did_you_mean(name, self._styles) or "add it under styles in game.yaml"
            raise Problem("unknown-style", f'there is no style "{name}"', hint)
        if name and not opened:
            hint = r"write [some words]{style}; a plain brace is \{"
            raise Problem("markup", f'"{mark}" has no [ before it', hint)
        if name:
            self._close(_Range(opened.pop(), style=self._styles[name]))
            return
        if mark == "[":
            opened.append(len(self._parts))
        elif opened:
            opened.pop()
        self._parts.append(TextSpan(mark))


def _to_spans(parts: list[TextSpan | list[_Range]]) -> list[TextSpan]:
    spans: list[TextSpan] = []
    active: dict[int, tuple[_Range, SpanStyle]] = {}  # each with the style of it and those round it
    bold = italic = 0
    for place, part in enumerate(parts):
        if isinstance(part, list):
            for marked in part:
                step = 1 if marked.opened == place else -1
                if marked.bold:
                    bold += step
                if marked.italic:
                    italic += step
                if marked.style != UNSTYLED:
                    _nest(active, marked, opens=step > 0)
        elif part.text:
            span = part._replace(bold=bold > 0, italic=bool(italic % 2), style=_innermost(active))
            if spans and not part.icon and spans[-1][1:] == span[1:]:
                span = span._replace(text=spans.pop().text + part.text)
            spans.append(span)
    return spans


def _innermost(active: dict[int, tuple[_Range, SpanStyle]]) -> SpanStyle:
    return next(reversed(active.values()))[1] if active else UNSTYLED


def _nest(active: dict[int, tuple[_Range, SpanStyle]], marked: _Range, opens: bool) -> None:
    """Open or close a styled range in `active`.

    Ranges may cross, so those inside one that closes are opened again without it.
    """
    inner = [marked] if opens else []
    while marked.opened in active:
        _, (last, _) = active.popitem()
        if last is marked:
            break
        inner.insert(0, last)
    for reopened in inner:
        active[reopened.opened] = reopened, reopened.style.within(_innermost(active))


_SUSPECT = re.compile(r"[*\\:：](?:(?<!：)|\w+[:：])")
_MISTAKES = r"(\*\*)|\\n(?![a-z])|[:：]([^\W\d_][\w-]*)(：|:|\b)"
_NUMBERED_ICON = rf":({_NAME})\([^()\s]{{1,12}}\):"


def markup_mistakes(source: str, spans: list[TextSpan], is_icon: Callable[[str], bool]) -> Iterator[Problem]:
    """Yield a problem for whatever will print as typed, though it was most likely meant as markup."""
    texts = [span.text for span in spans if not span.icon]
    yield from foreign_tags(source, "".join(texts))
    if _SUSPECT.search(source) and "\\*" not in source and "\\:" not in source:
        for text in texts:
            yield from _mistakes_in(text, is_icon)
    if any(span.italic for span in spans):
        yield from _products_in_italics(source, is_icon)


def _products_in_italics(source: str, is_icon: Callable[[str], bool]) -> Iterator[Problem]:
    """Yield a problem for each pair of stars that makes italics, but may be meant to multiply."""
    text = re.sub(_BREAK, "\n", source)
    parser = _MarkupParser(text, is_icon, None)
    parser.spans()
    for opened, closed in parser.italics:
        if may_be_product(text, opened, closed):
            message = f'the stars of "{text[opened : closed + 1][:60]}" make italics, and do not print'
            yield Problem("markup", message, r"to multiply, type \* or ×; for italics, type <i>words</i>")


def _mistakes_in(text: str, is_icon: Callable[[str], bool]) -> Iterator[Problem]:
    for icon in SET_ICON.finditer(text):
        if not text[: icon.start()][-1:].strip():
            cure = f"for an icon of a set, add icons/{icon[1]}.json to the game; a plain colon is \\:"
            yield Problem("markup", f'"{icon[0]}" prints as typed', cure)
    for icon in re.finditer(_NUMBERED_ICON, text):
        hint = "an icon takes a number of up to three digits or letters" if is_icon(icon[1]) else None
        yield Problem("markup", f'"{icon[0]}" prints as typed', hint or f'there is no icon "{icon[1]}"')
    text = re.sub(_NUMBERED_ICON, "", text)
    for mistake in re.finditer(_MISTAKES, text):
        before, after = text[: mistake.start()][-1:], text[mistake.end() :][:1]
        if name := mistake[2]:
            closed = mistake[3] == "：" or (mistake[3] and mistake[0][0] == "：")
            if (closed or (mistake[0][0] == ":" and not before.isalpha())) and is_icon(name):
                yield Problem("markup", f'"{mistake[0]}" prints as typed', f"for the icon, type :{name}:")
        elif not (mistake[1] and ((before.isdigit() and after.isdigit()) or "*" in before + after)):
            hint = r"type **bold** with no space inside the stars, <br> for a new line, \* for a star"
            yield Problem("markup", f'"{mistake[0]}" prints as typed', hint)
