"""Turning straight quotes and apostrophes into the marks of a language. Inches and feet stay straight."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice, takewhile

from pnpgen.core.lazy import lazy_pattern
from pnpgen.text.breaks import OBJECT, is_hangul
from pnpgen.text.markup import TextSpan

# The opening and closing marks, and then those of a quotation inside another, as Unicode's CLDR gives them.
_LANGUAGES = {
    "„“‚‘": "bs-cyrl cs de et hr is lb mk sk sl",
    "„“„“": "bg lt",
    "„“«»": "ka",
    "„”«»": "pl ro",
    "„”»«": "hu",
    "„”‘’": "bs",
    "„”’’": "sr",
    "«»“”": "br ca el es-us eu it kk mg pt-ao pt-mz pt-pt sc",
    "«»„“": "be ky ru uk",
    "«»‘’": "nb nn no rw",
    "«»‹›": "am fa fr-ch rm",
    "«»«»": "fr ht hy oc",
    "«»”“": "fr-ca",
    "””’’": "fi he se sv yi",
    "”“’‘": "ar ur",
    "“”«»": "eo",
    "“”’‘": "uz",
    "‘’‘’": "nl",
    "「」『』": "ja zh-hant zh-hk zh-mo zh-tw",
}
_MARKS = {lang: marks for marks, languages in _LANGUAGES.items() for lang in languages.split()}
_USUAL = "“”‘’"
APOSTROPHE = "’"

_QUOTE = lazy_pattern("[\"']")
# Two of Unicode's noncharacters stand for the escaped quotes until the others have been turned.
_KEPT = {'"': "\ufdd0", "'": "\ufdd1"}
_ESCAPED = {
    '"': lazy_pattern(r'\\"|&(?:quot|#0*34|#[xX]0*22);'),
    "'": lazy_pattern(r"\\'|&(?:apos|#0*39|#[xX]0*27);"),
}
_RESTORED = str.maketrans({kept: quote for quote, kept in _KEPT.items()})
_ELISION = lazy_pattern(
    r"(?i:tis|twas|twere|twill|em|til|bout|[stn]|\d0s)\b(?!')|[nN]'(?!\w)|\d\d(?![\w'])(?! \w)"
)
_VARIABLE = lazy_pattern(r"(?<![\w\"'])[XN]\"")  # as in: move X"
_MEASURE_GOES_ON = lazy_pattern(r"\d|[x×]\d")
_FEET_AND_INCHES = lazy_pattern(r"\d' ?[\d.,½¼¾]+$")
_ENDS_CLAUSE = lazy_pattern(r"[,;:!?)\]]|\.(?![.\w])")
_BEFORE_OPENING = "([{<‹«„‚“‘¿¡/—–-=（"
_LOOK_AHEAD = 20  # quotes


def marks_of_language(lang: str) -> str:
    """Return a language's four marks. A region that has none of its own takes those of its language."""
    parts = lang.lower().split("-")
    names = ("-".join(parts[:length]) for length in range(len(parts), 0, -1))
    return next((_MARKS[name] for name in names if name in _MARKS), _USUAL)


def with_escapes_hidden(markup: str) -> str:
    """Hide the quotes that are to stay straight, before the markup is parsed. `curled` brings them back."""
    for quote, escaped in _ESCAPED.items():
        markup = escaped.sub(_KEPT[quote], markup)
    return markup


def curled(spans: Sequence[TextSpan], lang: str) -> list[TextSpan]:
    """Turn the quotes of a text, which may open in one span and close in another."""
    texts = [OBJECT if span.icon else span.text for span in spans]
    chars = iter(_Quotes("".join(texts), lang).turned())
    turned = ["".join(islice(chars, len(text))).translate(_RESTORED) for text in texts]
    return [span if span.icon else span._replace(text=text) for span, text in zip(spans, turned, strict=True)]


def _is_unspaced(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF" and not is_hangul(char)


def _is_unspaced_letter(char: str) -> bool:
    return char.isalpha() and _is_unspaced(char)


def _in_word(char: str) -> bool:
    return char.isalnum() and not _is_unspaced(char)


class _Quotes:
    """Decides what each straight quote of a text is, from its neighbours and the open quotations."""

    def __init__(self, text: str, lang: str) -> None:
        self._text = f"\n{text}\n"
        self._chars = list(self._text)
        self._marks = marks_of_language(lang)
        self._is_french = lang.partition("-")[0] == "fr"
        self._open: list[tuple[str, str]] = []  # each with its typed quote and its closing mark
        self._opened_at = -1

    def turned(self) -> list[str]:
        """Return what each character prints as."""
        for quote in _QUOTE.finditer(self._text):
            turn = self._double if quote[0] == '"' else self._single
            turn(quote.start())
        return self._chars[1:-1]

    def _double(self, at: int) -> None:
        text = self._text
        before, after = text[at - 1], text[at + 1]
        is_open = self._is_open('"')
        if self._follows_number(at):
            is_inches = _FEET_AND_INCHES.search(text, max(at - 10, 0), at)
            if is_open and not (is_inches or self._closes_later(at)):
                self._close(at)
            elif not is_open and _is_unspaced_letter(after) and self._lacks_pair(at):
                self._begin(at)
        elif is_open and before.isspace() and _ENDS_CLAUSE.match(text, at + 1):
            self._close(at)
        elif self._starts_word(at) and (before.isspace() or _in_word(after) or not is_open):
            self._begin(at)
        elif is_open:
            (self._begin if self._opens_inside(at) else self._close)(at)
        elif self._later(at) and (
            before.isspace() or _is_unspaced_letter(after) or not (after.isspace() or _in_word(before))
        ):
            self._begin(at)
        elif _in_word(before) and _in_word(after):
            if self._closes_later(at):
                self._begin(at)
        elif not before.isspace():
            self._chars[at] = self._marks[1]  # it was opened in another text

    def _opens_inside(self, at: int) -> bool:
        """Tell whether a quote with no space before it opens within another: after `l'`, or at its start."""
        is_elided = self._chars[at - 1] == APOSTROPHE
        may_open = (is_elided or self._opened_at == at - 1) and self._text[at + 1].isalnum()
        return may_open and len(self._later(at)) > 1

    def _lacks_pair(self, at: int) -> bool:
        """Tell whether one of the quotes from here to the next measure has no pair but this one."""
        return len([*takewhile(lambda later: not self._follows_number(later), self._later(at))]) % 2 == 1

    def _single(self, at: int) -> None:
        text = self._text
        before, after = text[at - 1], text[at + 1]
        is_open = self._is_open("'")
        if self._follows_number(at):
            if _MEASURE_GOES_ON.match(text, at + 1):
                return
            if _in_word(after):
                self._chars[at] = APOSTROPHE
            elif is_open and not self._closes_later(at):
                self._close(at)
        elif before == "'" and self._chars[at - 1] == "'":
            return  # inches, typed as two
        elif _in_word(before) and (_in_word(after) or after == OBJECT):
            self._chars[at] = APOSTROPHE
        elif is_open and not before.isspace():
            self._close(at)
        elif self._may_open_single(at):
            self._begin(at)
        elif not (before.isspace() and after.isspace()):
            self._chars[at] = APOSTROPHE

    def _may_open_single(self, at: int) -> bool:
        if not (self._starts_word(at) or _is_unspaced(self._text[at - 1]) or self._text[at - 1] == ":"):
            return False
        return not _ELISION.match(self._text, at + 1) and self._has_end(at)

    def _has_end(self, at: int) -> bool:
        """Tell whether a later single quote ends a word, so that the one here is no apostrophe."""
        text = self._text
        ends = (end for end in self._later(at) if not (text[end - 1].isspace() or _in_word(text[end + 1])))
        return any(not self._opens_between(at, end) for end in ends)

    def _opens_between(self, start: int, end: int) -> bool:
        """Tell whether a double quotation opens after `start`, and is still open at `end`."""
        last = self._text.rfind('"', start, end)
        return last > 0 and self._starts_word(last)

    def _closes_later(self, at: int) -> bool:
        """Tell whether the next quote of this kind, other than a measure or an apostrophe, closes."""
        text = self._text
        for later in self._later(at):
            is_apostrophe = _in_word(text[later - 1]) and _in_word(text[later + 1])
            if not (is_apostrophe or self._follows_number(later)):
                return not (self._starts_word(later) or _is_unspaced(text[later - 1]))
        return False

    def _later(self, at: int) -> list[int]:
        same = re.compile(self._text[at]).finditer(self._text, at + 1)
        return [quote.start() for quote in islice(same, _LOOK_AHEAD)]

    def _follows_number(self, at: int) -> bool:
        is_digit = unicodedata.category(self._text[at - 1]) in ("Nd", "No")
        return is_digit or bool(_VARIABLE.match(self._text, at - 1))

    def _starts_word(self, at: int) -> bool:
        before = self._text[at - 1]
        is_apart = before.isspace() or before in _BEFORE_OPENING or self._opened_at == at - 1
        return is_apart and not self._text[at + 1].isspace()

    def _is_open(self, quote: str) -> bool:
        return any(typed == quote for typed, _ in self._open)

    def _begin(self, at: int) -> None:
        quote = self._text[at]
        if self._text[at - 1] == "\n":  # a quotation of several paragraphs opens again in each
            self._open.clear()
        is_inner = len(self._open) % 2 or (quote == "'" and not self._open)
        opening, closing = list(self._marks[2:] if is_inner else self._marks[:2])
        self._open.append((quote, closing))
        self._opened_at = at
        self._chars[at] = opening + self._space_inside(opening, at + 1)

    def _close(self, at: int) -> None:
        typed, closing = self._open.pop()
        while typed != self._text[at]:
            typed, closing = self._open.pop()
        self._chars[at] = self._space_inside(closing, at - 1) + closing

    def _space_inside(self, mark: str, neighbour: int) -> str:
        """Return the unbreakable space that French has inside its marks, in place of any that was typed."""
        if not (self._is_french and mark in "«»"):
            return ""
        if self._text[neighbour] in " \u00a0\u202f":
            self._chars[neighbour] = ""
        return "\u00a0"
