"""The names by which a rulebook or a layout shows a face: `card:deck/fireball` and `back:deck/fireball`."""

from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.model.game import Card, Game


class FaceName(NamedTuple):
    is_back: bool
    component: str
    card_id: str
    """Blank for the component's first card that has copies."""

    def __str__(self) -> str:
        return f"{'back' if self.is_back else 'card'}:{self.component}/{self.card_id}".removesuffix("/")

    def card_in(self, game: Game) -> Card:
        """Find the card, and raise `Problem` unless it is in the box and has this side."""
        if self.component not in game.components:
            hint = did_you_mean(self.component, game.components)
            holder = next((name for name, table in game.tables.items() if self.component in table), None)
            if holder and not self.card_id:
                hint = f'did you mean "{FaceName(self.is_back, holder, self.component)}"?'
            raise Problem("unknown-component", f'there is no component "{self.component}"', hint)
        component, cards = game.components[self.component], game.tables[self.component].cards
        card = cards.get(self.card_id) if self.card_id else component.first_card
        if card and (outside := game.outside_problem(card)):
            raise outside
        if card is None or not card.count:
            hint = "it has no copies" if card else did_you_mean(self.card_id, cards)
            hint = hint or "pnpgen list shows the ids"
            raise Problem("unknown-card", f'{self.component} has no card "{self.card_id}"', hint)
        if self.is_back and (component.box or len(component.layouts_of(card)) < 2):
            hint = f"for its front, write {self._replace(is_back=False)}"
            raise Problem("no-back", f'card "{card.id}" has no back', hint)
        return card


def face_name(text: str) -> FaceName | None:
    """Read the name of a picture. Returns None unless it names a face."""
    kind, colon, name = text.partition(":")
    if not colon or kind not in ("card", "back"):
        return None
    component, _, card_id = name.partition("/")
    return FaceName(kind == "back", component.strip(), card_id.strip())
