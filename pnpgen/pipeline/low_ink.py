"""Redrawing pieces with less ink, and checking that their text can still be read."""

from functools import cache

from pnpgen.compose.finish import LowInk, check_legibility
from pnpgen.core.diagnostics import Report, Span, plural
from pnpgen.graphics.marks import MarkFinder
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.model.game import Card, Game
from pnpgen.model.ignored import is_ignored_for

_HINT = "print it without low ink, or make this text dark and what is right behind it light"


def with_low_ink(game: Game, pieces: list[Piece], report: Report) -> list[Piece]:
    """Redraw the pieces, and warn once for each element whose text is lost by that."""
    redrawn = list(map(LowInk().piece, pieces))
    finder = MarkFinder()

    @cache
    def faint_texts(face: Face) -> dict[Span, str]:
        marks = finder.of(face.frame)
        texts = {mark.origin.at for mark in marks if mark.origin.role == "text"}
        return {
            one.at: one.message
            for one in check_legibility(marks)
            if one.code == "contrast" and one.at in texts
        }

    cards = {(card.component, card.id): card for card in game.cards}
    lost: dict[tuple[Span, str], dict[Card, None]] = {}
    for before, after in zip(pieces, redrawn, strict=True):
        card = cards[before.component, before.id]
        for full, low in ((before.front, after.front), (before.back, after.back)):
            if full and low and not is_ignored_for(game, card, "contrast"):
                for at, message in faint_texts(low).items():
                    if at not in faint_texts(full):
                        lost.setdefault((at, message), {})[card] = None
    for (at, message), (first, *others) in lost.items():
        more = f" and {plural(len(others), 'other')}" if others else ""
        message = f'card "{first.id}"{more}: in low ink, {message}'
        report.warning("contrast", message, at, hint=_HINT, component=first.component, card=first.id)
    return redrawn
