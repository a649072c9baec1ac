"""Finding the card that a person names, and telling a mistyped name from a note on the game."""

import re
from collections.abc import Sequence

from pnpgen.core.diagnostics import closest
from pnpgen.model.record import Printed

_ONE_WORD = re.compile(r"[\w/'’-]+")
_UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff]")  # scripts in which a whole sentence has no space


def key_of(card: Printed) -> str:
    return f"{card.component}/{card.id}"


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def cards_named(name: str, cards: Sequence[Printed]) -> list[Printed]:
    """List the cards with this `deck/id`, or else this id, or else this title or id in any case.

    An id that was made from a title does not tell a card from others of that title.
    """
    folded = _folded(name)
    return (
        [card for card in cards if key_of(card) == name]
        or [card for card in cards if card.id == name and (card.id_written or card.title != name)]
        or [card for card in cards if card.title == name]
        or [card for card in cards if folded in map(_folded, _names(card))]
    )


def _names(card: Printed) -> list[str]:
    names = list(filter(None, (card.id, card.title)))
    return [*names, *(f"{card.component}/{name}" for name in names)]


def likely_name(text: str, cards: Sequence[Printed]) -> str | None:
    """Return the name of the card that `text` is a misspelling or a part of."""
    plain = [name for card in cards for name in (card.id, card.title) if name]
    names = [name for card in cards for name in _names(card)] if "/" in text else plain
    return closest(text, names) or next((name for name in plain if _folded(text) in _folded(name)), None)


def may_be_a_name(text: str, cards: Sequence[Printed]) -> bool:
    """Tell whether a text that names no card may still have been meant to."""
    if likely_name(text, cards) or text.partition("/")[0] in {card.component for card in cards}:
        return True
    if _UNSPACED.search(text) and len(text) > max((len(card.title) for card in cards), default=0):
        return False
    return bool(_ONE_WORD.fullmatch(text))
