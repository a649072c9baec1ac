"""Composing a game's cards in one language."""

from collections.abc import Iterable, Mapping

from pnpgen.compose.art.lookup import Art
from pnpgen.compose.card_cache import CardCache, CardVersions
from pnpgen.compose.card_composer import CardComposer
from pnpgen.compose.reporting import ComposedCard, report_findings
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress, silent
from pnpgen.graphics.pieces import Piece
from pnpgen.model.game import Card, Game
from pnpgen.reading.roles import FieldRoles


class Composer(CardComposer):
    """Composes all of a game's cards, and reports their problems. Unchanged ones come from `card_cache`."""

    def __init__(
        self, game: Game, lang: str = "", art: Art | None = None, card_cache: CardCache | None = None
    ) -> None:
        super().__init__(game, lang, art)
        self._cache = card_cache
        self._cards = game.cards

    def pieces(self, report: Report, progress: Progress = silent) -> list[Piece]:
        """Compose every card that has copies, and return the pieces."""
        return [one.piece for one in self.compose_all(report, progress).values()]

    def roles_of(self, card: Card) -> FieldRoles:
        """Say which field is the cost, the type and so on, for the cards that have this one's layouts."""
        return self._scopes.of_component(self.game.components[card.component]).fields_of(card).roles

    def compose_all(self, report: Report, progress: Progress = silent) -> dict[Card, ComposedCard]:
        """Compose every card that has copies."""
        cards = [card for card in self._cards if card.count]
        made: Iterable[ComposedCard] = map(self.compose, cards)
        if self._cache is not None:
            made = self._cache.cards(cards, CardVersions(self.game, self._scopes), self.compose)
        composed = {}
        for card, one in zip(cards, made, strict=True):
            composed[card] = one
            progress("Composing cards", len(composed), len(cards))
        self.report_on(composed, report)
        return composed

    def report_on(self, composed: Mapping[Card, ComposedCard], report: Report) -> None:
        """Report the problems of all the cards, whichever process composed them."""
        self._scopes.check(report)
        report_findings(self.game, self.lang, composed, report)
