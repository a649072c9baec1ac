"""The cards that the print record says are on paper."""

from collections.abc import Callable
from contextlib import suppress

from pnpgen.compose import Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Problem
from pnpgen.model.game import Card, Game
from pnpgen.model.record import Look, Printed, Record


def printed_cards(game: Game, record: Record, lang: str, art: Art) -> list[Printed]:
    """Return the record's cards in one language, with fingerprints in the current format."""
    if not record.outdated:
        return record.tables.get(lang, [])
    from pnpgen.changes.format1 import upgraded

    def compose(version: Game) -> Callable[[Card], Look | None]:
        composer = Composer(version, lang, art)

        def fingerprints(card: Card) -> Look | None:
            composed = composer.compose(card)
            return None if composed.faulty else composed.piece.fingerprints

        return fingerprints

    return upgraded(game, record.tables.get(lang, []), lang, compose)


def cards_on_paper(game: Game, lang: str, art: Art) -> list[Printed]:
    """Return the recorded cards, for their stamps. A record that cannot be read has none."""
    from pnpgen.load.record import read_record

    with suppress(Problem):
        return printed_cards(game, read_record(game), lang, art)
    return []
