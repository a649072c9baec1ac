"""Cures in the game file: a nearby term, option or number in a step, fewer players, or a rule's number."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pnpgen.advice.suggest.cures.changes import Change, Cure, KeyPath, Kind, NewSetting
from pnpgen.advice.suggest.cures.checking import Checker, words_in
from pnpgen.core.tree import Map
from pnpgen.core.values import Flag, read_value

_MOST_LOWER = 40
_MOST_HIGHER = 3
_MOST_CURES = 3
_MOST_RULES = 3


@dataclass
class _Setting:
    kind: Kind
    path: KeyPath
    text: str


def nearby_numbers(checker: Checker) -> Iterator[Cure]:
    """Yield, for each setting that the failing parts read, the nearest value with which all passes."""
    settings = [*_terms(checker), *(() if checker.broken else (*_options(checker), *_steps(checker)))]
    cured: list[_Setting] = []
    doubtful: list[KeyPath] = []
    for distance in range(1, _MOST_LOWER + 1):
        for setting in settings:
            for text in _values(setting.text, distance):
                if setting in cured or len(cured) == _MOST_CURES:
                    continue
                change = NewSetting(setting.path, setting.text, text, checker.game.spec.at(*setting.path))
                outcome = checker.outcome([change])
                if outcome.passes:
                    cured.append(setting)
                    nearest = text.isdecimal() and setting.path not in doubtful
                    yield Cure(setting.kind, [change], list(outcome.sampled), nearest=nearest)
                elif not outcome.certain:
                    doubtful.append(setting.path)


def _values(text: str, distance: int) -> list[str]:
    value = read_value(text)
    if isinstance(value, Flag):
        return ["false" if value else "true"] if distance == 1 else []
    if not isinstance(value, int):
        return []
    lower = [value - distance] if value - distance > 0 else []
    higher = [value + distance] if distance <= _MOST_HIGHER and value >= 0 else []
    return [str(number) for number in (*lower, *higher)]


def _terms(checker: Checker) -> Iterator[_Setting]:
    spec = checker.game.spec
    words = words_in([rule.written for rule in checker.broken]) if checker.broken else checker.setup_words
    names = words & spec.terms.keys() if "terms" in words else set()
    while more := (words_in([spec.terms[name].text for name in names]) & spec.terms.keys()) - names:
        names |= more
    tree: dict[str, Any] = spec.written or {}
    for name in (name for name in spec.terms if name in names):
        written = tree["terms"][name]
        if isinstance(written, str):
            yield _Setting("term", ("terms", name), written)
        elif isinstance(written.get("text"), str):
            yield _Setting("term", ("terms", name, "text"), written["text"])


def _options(checker: Checker) -> Iterator[_Setting]:
    for path, part in checker.failing_parts.items():
        for name, text in (part.get("options") or {}).items():
            yield _Setting("option", (*path, "options", name), text)


def _steps(checker: Checker) -> Iterator[_Setting]:
    """Yield the numbers that are typed in the steps which fail, and in those which deal."""
    lines = {found.at.line for result in checker.failing for found in result.failures}
    for path, part in checker.failing_parts.items():
        for place, step in _steps_in(part["steps"], (*path, "steps")):
            fails = not lines.isdisjoint(at.line for at in (step.at, *step.spans.values()))
            for verb, key in (("deal", "count"), ("move", "count"), ("split", "piles")):
                if (fails or verb == "deal") and key in step.get(verb, ()):
                    yield _Setting("step", (*place, verb, key), step[verb][key])
            if "repeat" in step:
                yield _Setting("step", (*place, "repeat"), step["repeat"])


def _steps_in(steps: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Map]]:
    for index, step in enumerate(steps):
        yield (*path, index), step
        for key in ("then", "else", "steps"):
            yield from _steps_in(step.get(key, ()), (*path, index, key))


def fewer_players(checker: Checker) -> Iterator[Cure]:
    """Yield a cure that leaves out the numbers of players that fail, or else moves a lone one down."""
    spec = checker.game.spec
    failing = {(result.setup, result.players) for result in checker.failing}
    names = list(dict.fromkeys(result.setup for result in checker.failing))
    kept = {name: [n for n in spec.setups[name].players if (name, n) not in failing] for name in names}
    if checker.broken or not names:
        return
    trials = [kept] if all(kept.values()) else []
    if len(names) == 1 and len(players := spec.setups[names[0]].players) == 1:
        trials = [{names[0]: [count]} for count in range(players[0] - 1, 1, -1)]
    for trial in trials:
        changes: list[Change] = []
        for name, counts in trial.items():
            path = ("setups", name, "players")
            changes.append(
                NewSetting(path, _written(spec.setups[name].players), _written(counts), spec.at(*path))
            )
        if (outcome := checker.outcome(changes)).passes:
            yield Cure("players", changes, list(outcome.sampled))
            return


def _written(counts: list[int]) -> str | list[str]:
    """Write numbers of players as a game file does: 4, 2-4 or [6, 8]."""
    runs = [[count for _, count in run] for _, run in groupby(enumerate(counts), lambda one: one[1] - one[0])]
    texts = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return texts if texts[1:] else texts[0]


def rules_numbers(checker: Checker) -> Iterator[Cure]:
    """Yield a cure that makes a few count rules call for the cards that there are."""
    giving = checker.rules_giving([])
    if giving and len(giving) <= _MOST_RULES and (outcome := checker.outcome(giving)).passes:
        yield Cure("rule", [*giving], list(outcome.sampled))
