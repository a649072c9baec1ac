"""Counting printed pieces by what they are. The faces of dice count as the dice that they make."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from pnpgen.core.diagnostics import plural

if TYPE_CHECKING:
    from pnpgen.model.game import Game

Counted = Iterable[tuple[str, str, int]]
"""Some cards, each as its component, its id and its printed copies."""


def piece_counts(game: "Game", cards: Counted) -> tuple[int, int, int]:
    """Count the whole dice among some cards, the faces left over from those, and all other pieces."""
    faces: dict[str, Counter[str]] = {}
    others = 0
    for name, card, copies in cards:
        if name in game.whole_game.components and game.whole_game.components[name].dice:
            faces.setdefault(name, Counter())[card] += copies
        else:
            others += copies
    dice = loose = 0
    for name, of_one in faces.items():
        component = game.whole_game.components[name]
        whole = component.whole_dice(of_one)
        dice += whole
        loose += of_one.total() - whole * component.total_count
    return dice, loose, others


def cards_and_dice(game: "Game", cards: Counted) -> str:
    """Say how many these are, as in "3 cards, 1 die". Any piece but a die or its face is called a card."""
    dice, loose, others = piece_counts(game, cards)
    counts = [(others, "card", "cards"), (dice, "die", "dice"), (loose, "die face", "die faces")]
    return ", ".join(plural(*one) for one in counts if one[0]) or plural(0, "card")
