"""Composing a large deck on several cores. The cards come out as they would on one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pnpgen.compose.card_composer import CardComposer
from pnpgen.compose.reporting import ComposedCard
from pnpgen.core.workers import WorkerPool, is_cancelled
from pnpgen.model.game import Card, Game

_CARDS_TO_A_WORKER = 1500  # fewer do not repay a process, in time or in memory
_MAX_WORKERS = 7  # the first process receives every card and writes the pages, so more would gain little
_BATCH = 50

_worker: tuple[CardComposer, list[Card]]


def compose_on_cores(composer: CardComposer, cards: list[Card], cores: int) -> Iterator[ComposedCard]:
    """Compose the cards on several cores, and yield them in order.

    This process works from the first card on, and the workers from the last one back.
    """
    workers = min(cores - 1, len(cards) // _CARDS_TO_A_WORKER, _MAX_WORKERS)
    batches = [slice(first, first + _BATCH) for first in range(0, len(cards), _BATCH)]
    start = partial(_start_worker, composer.game, composer.lang, cards)
    with WorkerPool(1 + workers, "composing cards", initializer=start) as pool:
        for batch, done in zip(batches, pool.ahead(_compose_batch, batches), strict=True):
            if done is None or composer.stopped:
                yield from map(composer.compose, cards[batch])
            else:
                composer.game.resources.used |= done[1]
                yield from done[0]


def _start_worker(game: Game, lang: str, cards: list[Card]) -> None:
    global _worker
    game.resources.used = set()
    _worker = CardComposer(game, lang), cards


def _compose_batch(batch: slice) -> tuple[list[ComposedCard], set[Path]] | None:
    """Return the cards and the files that they use.

    Returns None if the batch counts towards a game-wide limit; the parent then redoes it.
    """
    composer, cards = _worker
    made = []
    for card in cards[batch]:
        made.append(composer.compose(card))
        if composer.counts_towards_limit or is_cancelled():
            return None
    used, composer.game.resources.used = composer.game.resources.used, set()
    return made, used
