"""Warning of a term's words that are typed by hand, and so would not follow a change to the term."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.values import as_text, in_language
from pnpgen.load.record import read_record
from pnpgen.model.game import Card, Game
from pnpgen.model.record import Record
from pnpgen.text.term_words import VALUE, bare, term_words

_LETTER = r"[^\W\u2e80-\u9fff\uf900-\ufaff]"  # of a script that puts spaces between words
_NUMBER = r"\s?([0-9]+|(?-i:X))\s?"
_STYLED = re.compile(r"\[([^][]*)\]\{[^{}]*\}")
_BRACES = re.compile(r"\{[^{}]*\}")
_MARKED_UP = re.compile(r"\*|\]\{")
_CLAUSE_START = r"(?:^|(?<=[.,;:!?|] )|(?<=[(。，；：、！？（]))"
_CLAUSE_END = r"(?!\s*\w)"


class _Wording(NamedTuple):
    term: str
    source: Literal["now", "printed", "name"]
    pattern: re.Pattern[str]
    longest_word: str
    """In lower case. A text that lacks it is passed over quickly."""


def warn_of_terms_by_hand(game: Game, report: Report) -> None:
    """Look at the fields in which cards use braces, for the terms that cards use."""
    used = {name for card in game.cards for name in card.terms}
    if not used:
        return
    records: list[Record] = []
    for edition in ("", *game.spec.editions):
        with suppress(Problem):  # the commands that need the record report it
            records.append(read_record(replace(game, edition=edition)))
    fields = {name for card in game.cards for name in card.typed}
    warned = set()
    for lang in game.languages or [""]:
        printed: dict[str, list[str]] = {}
        for name, words in (item for record in records for item in record.terms.get(lang, {}).items()):
            printed[name] = list(dict.fromkeys([*printed.get(name, ()), *words]))
        wordings = list(_wordings(game, lang, used, printed))
        for card, field, text in _typed_texts(game, lang, fields) if wordings else ():
            for wording, match in _matches(text, wordings):
                if (card, field, wording.term) not in warned:
                    warned.add((card, field, wording.term))
                    _warn(card, field, wording, match, report)


def _wordings(game: Game, lang: str, used: set[str], printed: dict[str, list[str]]) -> Iterator[_Wording]:
    now = term_words(game, lang)
    in_use = " ".join(words for its in now.values() for words in its)
    for name in (name for name in game.spec.terms if name in used):
        its = now.get(name, [])
        is_keyword = bool(game.spec.terms[name].style or _MARKED_UP.search(as_text(game.terms.get(name, ""))))
        for words in its:
            if VALUE in words:
                yield _wording(name, "now", words, _pattern(words))
            elif is_keyword and not words.islower():
                yield _wording(name, "now", words, _as_keyword(words))
        for words in printed.get(name, ()):
            if words.casefold() not in in_use.casefold():
                is_ordinary = VALUE not in words and is_keyword and not words.islower()
                yield _wording(name, "printed", words, _as_keyword(words) if is_ordinary else _pattern(words))
        spelt = name.replace("_", " ")
        if any(VALUE in words for words in its) and spelt.casefold() not in in_use.casefold():
            yield _wording(name, "name", spelt, _pattern(f"{spelt} {VALUE}") + _CLAUSE_END)


def _wording(term: str, source: Literal["now", "printed", "name"], words: str, pattern: str) -> _Wording:
    longest = max(words.replace(VALUE, " ").split(), key=len, default="")
    return _Wording(term, source, re.compile(pattern, re.IGNORECASE), longest.lower())


def _pattern(words: str) -> str:
    """Match whole words, with a number or X for the value."""
    pattern = _NUMBER.join(re.escape(part.strip()) for part in words.split(VALUE))
    pattern = pattern.removeprefix(r"\s?").removesuffix(r"\s?")
    before = f"(?<!{_LETTER})" if re.match(rf"{_LETTER}|\{{", words) else ""
    after = f"(?!{_LETTER})" if re.match(rf"{_LETTER}|\}}", words[-1:]) else ""
    return before + pattern + after


def _as_keyword(words: str) -> str:
    """Match a keyword where it is no ordinary word: alone in its clause, or capitalised inside one."""
    pattern = f"(?-i:{_pattern(words)})"
    alone = f"{_CLAUSE_START}{pattern}{_CLAUSE_END}"
    return rf"{alone}|(?<=\w ){pattern}(?! (?-i:[A-Z]))" if words[:1].isupper() else alone


def _typed_texts(game: Game, lang: str, fields: set[str]) -> Iterator[tuple[Card, str, str]]:
    """Yield each card's text in these fields, with a letter for whatever stands in braces."""
    for component in game.components.values():
        skipped = {component.title_field, *game.spec.components[component.id].computed}
        names = [name for name in component.field_names if name in fields and name not in skipped]
        for card in component.cards:
            for name in names if card.count else ():
                text = as_text(in_language(card.typed.get(name, card.fields.get(name, "")), lang))
                text = _STYLED.sub(r"\1", text).replace("\n", " | ")
                yield card, name, bare(_BRACES.sub("_", text))


def _matches(text: str, wordings: list[_Wording]) -> Iterator[tuple[_Wording, re.Match[str]]]:
    lower = text.lower()
    for wording in wordings:
        if wording.longest_word in lower and (match := wording.pattern.search(text)):
            yield wording, match


def _warn(card: Card, field: str, wording: _Wording, match: re.Match[str], report: Report) -> None:
    name = wording.term
    reason = {
        "now": f'is what the term "{name}" prints',
        "printed": f'is what the term "{name}" said at the last printing',
        "name": f'is the name of the term "{name}", which prints other words',
    }[wording.source]
    braces = " ".join([name, *filter(None, match.groups()[:1])])
    report.warning(
        "term-by-hand",
        f'card "{card.id}": "{match[0]}" is typed by hand, and {reason}',
        card.where(field),
        hint=f"write {{{braces}}}, so that it changes with the term",
        component=card.component,
        card=card.id,
    )
