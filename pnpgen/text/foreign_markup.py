"""The markup of other card tools, which prints as typed. It is known by forms that prose does not have."""

import re
from collections.abc import Iterator

from pnpgen.core.diagnostics import Problem

_SUSPECT = re.compile(r"[<{\[\\~|#]")
_HTML = (
    "a b big blockquote br center code del div em font h1 h2 h3 h4 h5 h6 hr i img ins li mark nobr ol p pre s"
    " small span strike strong sub sup table td th tr tt u ul wbr"
).replace(" ", "|")
_SETTINGS = "size|colou?r|font|img|icon|sprite|url"
_TAGS = (
    # <A> may be a button and <Mark> a name, so an opening tag in capitals counts only if it has attributes.
    rf"<(?:{_HTML}) ?/?>",
    rf"<(?i:{_HTML}) +[\w-]+ *=[^<>]{{0,400}}>",
    r"<[a-z][\w-]{1,20}(?: +[\w-]{1,20})?=(?:[\"'][^<>]{0,200}|[^<>\s]{1,200})>",
    rf"<(?:{_SETTINGS}) [^<>\s]{{1,40}}>",
    r"</[A-Za-z][\w-]{0,20}>",
)
_BBCODE = (
    r"\[(?P<name>[A-Za-z]{1,10})\](?=.{0,400}?\[/(?P=name)\])",  # alone, [b] may be a symbol
    rf"\[(?i:{_SETTINGS})=[^\[\]\n]{{1,200}}\]",
    r"\[/[A-Za-z]{1,10}\]|\[br\]",
)
_TAG_HINTS = {
    "|".join(_TAGS): (
        "the tags that are read are b, strong, i, em, u, sup, sub, each in a plain pair, and br;"
        " &lt; is a plain <"
    ),
}
_MARK_HINTS = {
    r"\{\{[^{}\n]{1,80}\}\}|\{%[^{}\n]{1,80}%\}|@\[[^\[\]\n]{1,80}\]|#\([^#\n]{1,200}\)#": (
        "a card's text is not a template: type the words that are to print"
    ),
    "|".join([*_BBCODE, r"\{(?:\.[a-z]{1,2}(?::[^{}\n]{1,40})?|/[a-z]{1,2})\}"]): (
        "type **bold**, *italic*, <u>underlined</u>, and <br> for a new line"
    ),
    r"(?<![\\:])\\1[03]\\": "type <br> for a new line",
    r"(?<!~)~~[^\s~][^~\n]{0,400}(?<!\s)~~(?!~)": "words cannot be struck out: delete them, or the marks",
    r"!\[[^\[\]\n]{0,80}\]\([^()\s]{1,200}\.[A-Za-z]{3,4}\)": "for a picture in text, type :name: of an icon",
}


class ForeignMarkup(Problem):
    """Markup that a file made for another tool has on many cards, so that one warning serves for all."""


def foreign_tags(source: str, printed: str) -> Iterator[ForeignMarkup]:
    """Yield the first tag in angle brackets that prints as typed."""
    return _first_of_each(_TAG_HINTS, source, printed)


def foreign_marks(source: str, printed: str) -> Iterator[ForeignMarkup]:
    """Yield the first of each other kind of markup that prints as typed."""
    return _first_of_each(_MARK_HINTS, source, printed)


def _first_of_each(hints: dict[str, str], source: str, printed: str) -> Iterator[ForeignMarkup]:
    """Yield the first of each kind that was typed in `source`, and is still there in the `printed` text."""
    for pattern, hint in hints.items() if _SUSPECT.search(printed) else ():
        typed = (match[0] for match in re.finditer(pattern, printed) if match[0] in source)
        if first := next(typed, None):
            yield ForeignMarkup("markup", f'"{first}" prints as typed', hint)
