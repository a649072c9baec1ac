"""A game's cards as the print record holds them."""

import re
from collections import defaultdict
from collections.abc import Iterable

from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text, in_language
from pnpgen.graphics.frames import Text
from pnpgen.graphics.marks import MarkFinder
from pnpgen.graphics.pieces import Piece
from pnpgen.model.game import Card, Game
from pnpgen.model.record import Printed, old_stamps
from pnpgen.text.terms import without_styles

_NOT_PRINTED = re.compile(r":[\w/-]+:|<br>|[\s*\\]")  # markup, and spaces that a line's end may swallow
_EXCERPT = 48
_MOST_DETAILS = 3

Details = dict[str, str]
"""Fields that may tell a card from others."""


def field_texts(card: Card, lang: str) -> dict[str, str]:
    """Return the text of each filled field."""
    texts = ((name, as_text(in_language(value, lang))) for name, value in card.fields.items())
    return {name: without_styles(text) if name in card.typed else text for name, text in texts if text}


def snapshot(game: Game, pieces: Iterable[Piece], lang: str, table: Iterable[Printed] = ()) -> list[Printed]:
    """List every piece as the print record holds it, in the game's order.

    One that looks like a card on the `table` has that card's stamp.
    """
    cards = {(card.component, card.id): card for card in game.cards}
    stamps, marks = old_stamps(table), MarkFinder()
    read = []
    same_title: dict[tuple[str, str], list[Details]] = defaultdict(list)
    for piece in pieces:
        card = cards[piece.component, piece.id]
        fields = field_texts(card, lang)
        title_field = game.components[card.component].title_field or ""
        title = " ".join(fields.get(title_field, "").split())
        others = {name: fields[name] for name in sorted(fields) if name != title_field}
        leaves = [mark.leaf for face in (piece.front, piece.back) if face for mark in marks.of(face.frame)]
        on_paper = _bare(
            "".join([run.text for leaf in leaves if isinstance(leaf, Text) for run in leaf.runs])
        )
        # Words that can be read on the card come before what it only shows, such as a colour or an icon.
        legible = {name: text for name, text in others.items() if _bare(text) in on_paper}
        details = dict(sorted(legible.items(), key=lambda field: -len(field[1]))) or others
        same_title[card.component, title].append(details)
        read.append((piece, card, title, fields, details))
    distinguishing = {key: _distinguishing(group, named=bool(key[1])) for key, group in same_title.items()}
    return [
        Printed(
            card.component,
            card.id,
            card.id_written,
            piece.count,
            title,
            _label(plain_title(title, lang), details, distinguishing[card.component, title]) or card.id,
            fields,
            *piece.fingerprints,
            stamps.get(piece.fingerprints, ""),
        )
        for piece, card, title, fields, details in read
    ]


def _bare(text: str) -> str:
    return _NOT_PRINTED.sub("", text).casefold()


def _distinguishing(cards: list[Details], named: bool) -> dict[str, int]:
    """Choose a few fields that tell cards of one title apart, each with the length of their shared start."""
    names = sorted({name for details in cards for name in details})
    texts = {name: [details.get(name, "") for details in cards] for name in names}
    names.sort(key=lambda name: (-len(set(texts[name])), -max(map(len, texts[name]))))
    chosen: dict[str, int] = {}
    kinds = 1
    for name in names:
        apart = len(set(zip(*(texts[other] for other in (*chosen, name)), strict=True)))
        if len(chosen) < _MOST_DETAILS and (apart > kinds or not (named or chosen)):
            chosen[name] = _shared_start(texts[name]) if apart > kinds else 0
            kinds = apart
    return chosen


def _shared_start(texts: list[str]) -> int:
    first, last = min(texts), max(texts)
    return next((index for index, char in enumerate(first) if char != last[index]), len(first))


def _label(title: str, details: Details, chosen: dict[str, int]) -> str:
    quoted = ", ".join(
        f"{name}: {_excerpt(details[name], shared)}" for name, shared in chosen.items() if name in details
    )
    return f"{title} ({quoted})" if title and quoted else title or quoted


def _excerpt(text: str, shared: int) -> str:
    """Return enough of a text to reach past the `shared` characters that others begin with too."""
    start = shared - _EXCERPT // 3 if len(text) > _EXCERPT and shared > _EXCERPT // 2 else 0
    part = " ".join(text[start : start + _EXCERPT].split())
    before = "…" if start else ""
    after = "…" if len(text) > start + _EXCERPT else ""
    return before + part + after
