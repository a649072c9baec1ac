"""The words that a term prints, as a person would type them by hand."""

import re
from contextlib import suppress

from pnpgen.core.diagnostics import Problem
from pnpgen.model.game import Game
from pnpgen.text.terms import Expander, without_styles

VALUE = "{}"
"""Stands for a term's value among its words."""

_SAMPLE_VALUES = ("1", "7")  # for the singular and the plural
_REMINDER = re.compile(r"(?<=\S)\s*[(（][^()（）]*[)）]\W*$")
_ICON = re.compile(r":[\w/-]+:")


def bare(text: str) -> str:
    """Return a text without its icons, stars and extra spaces."""
    return " ".join(_ICON.sub(" ", text).replace("*", "").split())


def term_words(game: Game, lang: str) -> dict[str, list[str]]:
    """Give each term's wordings without any reminder. Terms that print no word are left out."""
    found = {name: _wordings(game, lang, name) for name in game.spec.terms}
    return {name: wordings for name, wordings in found.items() if wordings}


def _wordings(game: Game, lang: str, name: str) -> list[str]:
    texts = []
    for value in _SAMPLE_VALUES:
        with suppress(Problem):  # it takes no value, needs a card, or has an error of its own
            words = _words(Expander(game, lang).term(name, value))
            texts.append(re.sub(rf"(?<![0-9]){value}(?![0-9])", VALUE, words))
    if not texts:
        with suppress(Problem):
            texts.append(_words(Expander(game, lang).term(name)))
    return [text for text in dict.fromkeys(texts) if sum(map(str.isalpha, text)) > 1]


def _words(expanded: str) -> str:
    return _REMINDER.sub("", bare(without_styles(expanded))).strip(" .:。：")
