"""How each component lies on the table: as a deck to draw from, in face-up stacks, as boards or as dice."""

from dataclasses import dataclass, replace
from typing import Literal

from pnpgen.export.job import Deck
from pnpgen.export.vtt.opening import Opening
from pnpgen.graphics.pieces import Piece
from pnpgen.graphics.units import Size

Kind = Literal["draw", "supply", "board", "dice"]


@dataclass(frozen=True, eq=False)
class Stock:
    """One component, or one board, with the pieces in each of its places."""

    deck: Deck
    kind: Kind
    stacks: list[list[Piece]]
    """For a draw deck: the draw pile, the empty discard pile, and any cards that are set aside."""
    face_down: tuple[bool, ...] = ()
    """For each stack that is set aside, whether it lies face down."""

    @property
    def size(self) -> Size:
        """Return the real size of one piece."""
        dice = self.deck.component.dice
        return Size(dice.size, dice.size) if dice else self.deck.pieces[0].front.size

    @property
    def button_count(self) -> int:
        has_back = self.kind == "board" and self.stacks[0][0].back is not None
        return {"draw": 3, "dice": 1}.get(self.kind, int(has_back))

    def with_stacks_up_to(self, most: int) -> "Stock":
        """Return it with a supply of more than `most` different pieces in a single stack."""
        if self.kind != "supply" or len(self.stacks) <= most:
            return self
        return replace(self, stacks=[self.deck.pieces])


def stocks_of(decks: list[Deck], opening: Opening) -> list[Stock]:
    stocks = []
    for deck in decks:
        if deck.component.dice:
            stocks.append(Stock(deck, "dice", [deck.sides] * deck.count))
        elif deck.component.cut == "board":
            stocks += [Stock(deck, "board", [[piece]]) for piece in deck.pieces for _ in range(piece.count)]
        elif _is_drawn_from(deck, opening):
            ids = {piece.id for piece in deck.pieces}
            groups = [group for group in opening.set_aside.get(deck.component.id, []) if group.ids & ids]
            aside = [[piece for piece in deck.pieces if piece.id in group.ids] for group in groups]
            rest = [piece for piece in deck.pieces if not any(piece.id in group.ids for group in groups)]
            face_down = tuple(group.is_face_down for group in groups)
            stocks.append(Stock(deck, "draw", [rest, [], *aside], face_down))
        else:
            stocks.append(Stock(deck, "supply", [[piece] for piece in deck.pieces]))
    return stocks


def _is_drawn_from(deck: Deck, opening: Opening) -> bool:
    """Tell whether the pieces are shuffled and drawn unseen, and not chosen by their faces."""
    component = deck.component
    if component.id in opening.shuffled:
        return True
    if sum(1 for card in component.cards if card.count) == 1 or component.cut == "standee":
        return False
    if component.cut == "card":  # cards that have their own backs, and that a setup leaves alone, are aids
        return deck.one_back or not opening.setup or component.id in opening.used
    return deck.one_back and deck.pieces[0].back is not None
