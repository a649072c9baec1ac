"""Trying each kind of cure, and putting the most natural first."""

from collections.abc import Iterator
from typing import Any

from pnpgen.advice.suggest.advising import BUDGET
from pnpgen.advice.suggest.answer import Advice
from pnpgen.advice.suggest.cures.changes import Cure, NewCount
from pnpgen.advice.suggest.cures.checking import Checker
from pnpgen.advice.suggest.cures.new_cards import has_single_copies, larger_box, missing_cards, more_pieces
from pnpgen.advice.suggest.cures.settings import fewer_players, nearby_numbers, rules_numbers
from pnpgen.advice.suggest.cures.values import value_cures
from pnpgen.advice.sweep import VERDICT_CODES
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress, silent
from pnpgen.model.game import Game
from pnpgen.rules import count_cards

_MOST_CURES = 5
_CURABLE = {"count", "unique", "one-to-one", "reference", "every", "allowed", "required"}


def find_cures(game: Game, advice: Advice, progress: Progress = silent, budget: int = BUDGET) -> list[Cure]:
    """Find the ways to mend what `suggest` found wrong, its own change of copies among them."""
    copies = [
        Cure("copies", [NewCount(card, count) for card, count in first.copies.items()], first.sampled)
        for first in advice.suggestions[:1]
    ]
    if not _may_be_cured(game, advice):
        return copies
    checker = Checker(game, advice.results, 4 * budget, progress)

    def within(part: float, search: Iterator[Cure]) -> list[Cure]:
        found = []
        with checker.share(part):
            for cure in search:
                found.append(cure)
        return found

    values = within(0.35 if checker.broken else 0.05, value_cures(checker))
    numbers = within(0.15, nearby_numbers(checker))
    if checker.broken:
        is_slip = any(cure.evidence == "spelling" for cure in values)
        new = [] if is_slip else within(0.35, missing_cards(checker))
        rules = [] if is_slip else within(0.15, rules_numbers(checker))
        # A mistyped value leaves every count right, or else one kind with too many and one with too few.
        differences = [0, *(counted.difference for counted in count_cards(game, Report()))]
        is_balanced = (min(differences) < 0) == (max(differences) > 0)
        likely = [cure for cure in values if is_balanced or is_slip or not (copies or new)]
        singles = [cure for cure in new if has_single_copies(game, cure)]
        unlikely = [cure for cure in values if cure not in likely]
        return [*likely, *singles, *(copies or new[len(singles) :]), *numbers, *rules, *unlikely][
            :_MOST_CURES
        ]
    instead = advice.conflict and advice.conflict.instead
    added = [] if copies else within(0.6, more_pieces(checker))
    if not added and instead:
        added = within(0.2, larger_box(checker, instead.copies))
    players = within(0.1, fewer_players(checker))
    if any(result.failures for result in checker.failing):
        return [*copies, *numbers, *added, *players, *values][:_MOST_CURES]
    return [*copies, *added, *numbers, *players][:_MOST_CURES]


def _may_be_cured(game: Game, advice: Advice) -> bool:
    """Tell whether the game was read whole, and its rules and setups can be run but do not pass."""
    written: dict[str, Any] = game.spec.written or {}
    is_whole = all(
        len(written.get(key) or ()) == len(getattr(game.whole_game.spec, key))
        for key in ("rules", "setups", "procedures")
    )
    return (
        bool(advice.problems)
        and is_whole
        and all(part.complete for part in game.components.values())
        and all(found.code in _CURABLE | VERDICT_CODES for found in advice.problems)
    )
