"""Playing a game's setups and composing its cards afresh, on several cores where that repays.

Nothing is reported until all is done, so no result and no order depends on which process did what.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pnpgen.compose import ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress
from pnpgen.core.workers import WorkerPool
from pnpgen.model.game import Card, Game

_CARDS_TO_A_WORKER = 400  # fewer do not repay a process, in time or in memory
_CARDS_LIKE_SETUPS = 300  # composing these takes about as long as checking a game's setups
_MAX_WORKERS = 7  # the first process receives every card and writes the pages, so more would gain little
_BATCH = 4


class _Cards(NamedTuple):
    """A job: composing a batch of cards in one language."""

    lang: str
    first: int


class _Setups(NamedTuple):
    """A job: checking the setups of the whole game, or of the edition with this name."""

    edition: str


_Job = _Cards | _Setups


class _JobRunner:
    """Does the jobs. Each process has its own."""

    def __init__(self, game: Game, played: Sequence[Game], assurance: bool, art: Art | None = None) -> None:
        self.cards = [card for card in game.cards if card.count]
        self.composers: dict[str, Composer] = {}
        self._game = game
        self._played = {one.edition: one for one in played}
        self._assurance = assurance
        self._art = art

    def composer(self, lang: str) -> Composer:
        if lang not in self.composers:
            self.composers[lang] = Composer(self._game, lang, self._art)
            self._art = self.composers[lang].art
        return self.composers[lang]

    def do(self, job: _Job) -> list[Any]:
        """Return the composed cards, or the setups' diagnostics."""
        if isinstance(job, _Cards):
            return list(map(self.composer(job.lang).compose, self.cards[job.first : job.first + _BATCH]))
        from pnpgen.simulate import check_setups

        check_setups(self._played[job.edition], found := Report(), self._assurance)
        return list(found)

    def do_in_worker(self, job: _Job) -> tuple[list[Any], set[Path]] | None:
        """Return a job's result, and the files that this process has used since its last job.

        Returns None if the cards count towards a game-wide limit, which one process must count in order.
        """
        resources = self._game.resources
        resources.used = set()
        result = self.do(job)
        if any(composer.counts_towards_limit for composer in self.composers.values()):
            return None
        return result, resources.used


class FreshWork:
    """Checks the setups of each game that is `played`, and composes the game's cards in each language."""

    def __init__(
        self, game: Game, played: Sequence[Game], langs: Sequence[str], art: Art, *, assurance: bool
    ) -> None:
        self._game = game
        self._runner = _JobRunner(game, played, assurance, art)
        self._in_worker = _JobRunner(game, played, assurance).do_in_worker
        self._firsts = range(0, len(self._runner.cards), _BATCH)
        self._batches = [_Cards(lang, first) for lang in langs for first in self._firsts]
        self._setups = [_Setups(one.edition) for one in played]
        self._card_count = len(langs) * len(self._runner.cards)
        self._results: dict[_Job, list[Any]] = {}

    def run(self, cores: int, progress: Progress) -> None:
        """Do all the work. The setups are the longest jobs, so they come last, where the workers begin."""
        jobs: list[_Job] = [*self._batches, *self._setups]

        def advance(begun: int) -> None:
            progress("Composing cards", min(begun * _BATCH, self._card_count), self._card_count)

        pool = WorkerPool(min(cores, 1 + self._workers_that_repay()), "checking the game")
        shared = pool.share(jobs, self._do_here, self._in_worker, advance)
        usable = list(filter(None, shared))
        is_stopped = any(composer.stopped for composer in self._runner.composers.values())
        met_at = len(jobs) - len(shared)
        rest = jobs[met_at:]
        if is_stopped or len(usable) < len(shared):
            for begun, job in enumerate(rest, met_at + 1):
                self._do_here(job)
                advance(begun)
            return
        for job, (result, used) in zip(rest, usable, strict=True):
            self._results[job] = result
            self._game.resources.used |= used

    def _workers_that_repay(self) -> int:
        cards = self._card_count + _CARDS_LIKE_SETUPS * len(self._setups)
        return min(cards // _CARDS_TO_A_WORKER, _MAX_WORKERS)

    def _do_here(self, job: _Job) -> None:
        self._results[job] = self._runner.do(job)

    def check_setups(self, played: Game, report: Report) -> None:
        report.extend(self._results[_Setups(played.edition)])

    def compose(self, lang: str, report: Report) -> dict[Card, ComposedCard]:
        """Return the cards in one language, and report their problems."""
        made = [one for first in self._firsts for one in self._results[_Cards(lang, first)]]
        composed = dict(zip(self._runner.cards, made, strict=True))
        self._runner.composer(lang).report_on(composed, report)
        return composed
