"""Earlier work, for a caller that examines a game again and again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pnpgen.compose import CardCache, ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress
from pnpgen.editions import compose_boxes
from pnpgen.model.game import Card, Game


@dataclass(frozen=True)
class Reuse:
    """The game as read, and earlier work, for a caller that examines a game again and again."""

    game: Game
    art: Art
    cards: Mapping[str, CardCache]
    check_setups: Callable[[Game, Report], None]


def compose_again(
    reuse: Reuse, game: Game, progress: Progress, lang: str, report: Report
) -> dict[Card, ComposedCard]:
    """Return the cards of the game that was read, or of one of its editions, and report their problems."""
    cards = _compose_changed(reuse, lang, report, progress)
    if game.whole is not reuse.game:
        return cards
    return {card: cards[card] for card in game.cards if card.count} | compose_boxes(
        game, lang, reuse.art, report
    )


def _compose_changed(reuse: Reuse, lang: str, report: Report, progress: Progress) -> dict[Card, ComposedCard]:
    """Compose only the cards that are not in the cache.

    If the cards count towards a game-wide limit, all of them are composed, since it takes all to count it.
    """
    cache, found = reuse.cards[lang], Report()
    was_empty = len(cache) == 0
    composer = Composer(reuse.game, lang, reuse.art, cache)
    try:
        cards = composer.compose_all(found, progress)
    finally:
        if composer.counts_towards_limit:
            cache.clear()
    if composer.counts_towards_limit and not was_empty:
        return _compose_changed(reuse, lang, report, progress)
    report.extend(found)
    return cards
