"""Simulating a game once for each value of an option, or for each number of copies of a card."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pnpgen.advice.copies import with_copies
from pnpgen.core import limits
from pnpgen.core.diagnostics import Diagnostic, Report, UsageError, closest, did_you_mean
from pnpgen.core.progress import Progress, silent
from pnpgen.core.values import Flag, read_value
from pnpgen.model.game import Card, Game
from pnpgen.simulate import QUICK, SetupResult, SimulationRequest, simulate

MOST_VALUES = 100

VERDICT_CODES = frozenset(["setup-impossible", "setup-can-fail", "setup-hazard"])
"""The diagnostics that say how a setup turns out, and not that it is written wrongly."""

_RANGE = re.compile(r"(-?[0-9]{1,9})\s*(?:-|–|~|\.\.)\s*(-?[0-9]{1,9})")
_FORMS = "write it like --sweep difficulty=3-8, --sweep mulligan=true,false or --sweep deck/curse=0-4"


class Series(NamedTuple):
    """The results for each value at some player counts, at all of which they are the same."""

    players: list[int]
    results: list[SetupResult | None]


@dataclass(frozen=True)
class Sweep:
    name: str
    values: list[str]
    """The values as they were typed."""
    card: Card | None
    """The card whose copies vary, unless it is an option that does."""
    results: list[list[SetupResult]]
    """A list for each value."""

    @property
    def setups(self) -> list[str]:
        return list(dict.fromkeys(result.setup for results in self.results for result in results))

    def measures(self, setup: str) -> list[str]:
        own = (result for results in self.results for result in results if result.setup == setup)
        return list(dict.fromkeys(name for result in own for name in result.measures))

    def series(self, setup: str, shown: Callable[[SetupResult], Hashable]) -> list[Series]:
        """Return one setup's results by player count.

        Counts that agree in all that is `shown` share a series.
        """
        by_players = [{one.players: one for one in results if one.setup == setup} for results in self.results]
        alike: dict[Hashable, Series] = {}
        for players in sorted(set().union(*by_players)):
            results = [found.get(players) for found in by_players]
            key = tuple(result and shown(result) for result in results)
            alike.setdefault(key, Series([], results)).players.append(players)
        return list(alike.values())

    def as_json(self) -> list[dict[str, Any]]:
        return [
            {"swept": {self.name: _plain(text)}, **result.as_json()}
            for text, results in zip(self.values, self.results, strict=True)
            for result in results
        ]


def _plain(text: str) -> Any:
    value = read_value(text)
    if isinstance(value, Flag):
        return bool(value)
    return value if isinstance(value, str) else value + 0


def sweep(
    game: Game, report: Report, request: SimulationRequest, asked: str, progress: Progress = silent
) -> Sweep:
    """Simulate the game for each value in `asked`, which is NAME=VALUES.

    A value that fails is a result like any other, and is not put in the report.
    """
    name, _, listed = (part.strip() for part in asked.rpartition("="))
    if not name or not listed:
        raise UsageError("usage", f'--sweep "{asked}" gives no values', _FORMS)
    values = list(dict.fromkeys(_values(listed)))
    card = _card(game, name)
    if name in request.settings:
        raise UsageError("usage", f"{name} is given both by --set and by --sweep", "leave out the --set")
    effort = request.effort
    shares = len(values)
    effort = effort._replace(
        searching=max(min(QUICK.searching, effort.searching), effort.searching // shares),
        sampling=max(min(QUICK.sampling, effort.sampling), effort.sampling // shares),
    )
    request = replace(request, effort=effort, assurance=False)
    if card:
        counts = [_copies(game, card, text) for text in values]
        cases = ((with_copies(game, {card: count}), request) for count in counts)
    else:
        requests = [replace(request, settings={**request.settings, name: text}) for text in values]
        for one in requests:
            one.cases(game)  # refuses a wrong value before any is played
        cases = ((game, one) for one in requests)
    results: list[list[SetupResult]] = []
    problems: dict[Diagnostic, list[str]] = {}
    for text, (version, one) in zip(values, cases, strict=True):
        found = Report()

        def advance(task: str, done: int, total: int, text: str = text) -> None:
            progress(f"{name}={text}", len(results), len(values))

        advance("", 0, 0)
        played = simulate(version, found, one, advance)
        results.append([r for r in played if card or name in game.spec.setups[r.setup].options])
        for problem in found:
            if problem.code not in VERDICT_CODES:
                problems.setdefault(problem, []).append(text)
    for problem, some in problems.items():
        which = f"with {name}={','.join(some)}: " if some != values else ""
        report.extend([replace(problem, message=which + problem.message)])
    return Sweep(name, values, card, results)


def _values(listed: str) -> Iterator[str]:
    count = 0
    for item in (part.strip() for part in listed.replace("，", ",").split(",")):
        ends = _RANGE.fullmatch(item)
        numbers = range(int(ends[1]), int(ends[2]) + 1) if ends else None
        if not item or numbers == range(0):
            raise UsageError("usage", f'--sweep cannot read the values "{listed}"', _FORMS)
        count += len(numbers) if numbers else 1
        if count > MOST_VALUES:
            hint = "list some of them, as in 10,20,50,100"
            raise UsageError("usage", f"--sweep takes {MOST_VALUES} values at most", hint)
        yield from map(str, numbers) if numbers else [item]


def _card(game: Game, name: str) -> Card | None:
    """Return the card that COMPONENT/ID means, or None for an option."""
    options = [option for setup in game.spec.setups.values() for option in setup.options]
    if name in options:
        return None
    cards = {f"{card.component}/{card.id}": card for card in game.cards}
    if name in cards:
        return cards[name]
    if "/" in name:
        raise UsageError("unknown-card", f'{game.name} has no card "{name}"', did_you_mean(name, cards))
    named = (path for path, card in cards.items() if name.casefold() in (card.id.casefold(), card.component))
    meant = next(named, None) or closest(name, options)
    choices = f"the options are {', '.join(dict.fromkeys(options))}; " if options else ""
    hint = f'did you mean "{meant}"?' if meant else f"{choices}for a card's copies, write COMPONENT/ID"
    raise UsageError("unknown-name", f'no setup here has an option "{name}"', hint)


def _copies(game: Game, card: Card, text: str) -> int:
    if game.components[card.component].dice:
        hint = "its faces must cover its sides; to vary how many dice are rolled, move so many by an option"
        raise UsageError(
            "usage", f"{card.component} is a set of dice, so a face's count cannot be swept", hint
        )
    others = sum(component.count for component in game.components.values()) - card.count
    most = min(limits.COPIES_OF_A_CARD, limits.PIECES_IN_A_GAME - others)
    count = read_value(text)
    if not isinstance(count, int) or not 0 <= count <= most:
        raise UsageError(
            "usage", f'"{text}" is not a number of copies', f"write whole numbers from 0 to {most:,}"
        )
    return int(count)
