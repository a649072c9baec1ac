"""What a reprint leaves to be done by hand: the paper cards to pull out, and the extras to print."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from pnpgen.core.entities import plain_title

if TYPE_CHECKING:
    from pnpgen.changes.compare import Change
    from pnpgen.model.game import Game
    from pnpgen.model.record import Printed


class OutdatedCopies(NamedTuple):
    """Copies of a paper card that are out of date."""

    card: "Printed"
    copies: int

    @property
    def staying(self) -> int:
        return self.card.count - self.copies


def pulled_cards(changes: Iterable["Change"]) -> list[OutdatedCopies]:
    return [OutdatedCopies(change.old, change.to_pull) for change in changes if change.old and change.to_pull]


def is_extra(game: "Game", change: "Change") -> bool:
    return change.new is not None and game.components[change.card.component].extra


def changed_extras(game: "Game", changes: Iterable["Change"]) -> list[str]:
    """Return the ids of the extras that need printing, which a build leaves out."""
    names = (change.card.component for change in changes if change.to_print and is_extra(game, change))
    return list(dict.fromkeys(names))


def component_title(game: "Game", name: str, lang: str) -> str:
    return plain_title(game.components[name].title, lang) if name in game.components else name
