"""`suggest` in a game with editions: which part to mend, and what a cure does to the other parts."""

from dataclasses import dataclass, replace

from pnpgen.advice.suggest import BUDGET, Advice, Cure, find_cures, suggest, with_changes
from pnpgen.core.diagnostics import Diagnostic, Report
from pnpgen.core.progress import Progress, silent
from pnpgen.editions import check_cards, naming_edition
from pnpgen.load import check_editions, editions_of
from pnpgen.model.game import Game
from pnpgen.rules import check_rules
from pnpgen.simulate import check_setups

_MOST_PARTS = 3


@dataclass(frozen=True)
class Suggested:
    game: Game
    """What the advice is for: the game or edition that was asked for, or another part that makes it fail."""
    advice: Advice
    cures: list[Cure]
    others: list[Diagnostic]
    """What `check` finds in other parts than the one that was asked for, or that no cure is sought for."""


def suggest_cures(
    asked: Game, report: Report, progress: Progress = silent, budget: int = BUDGET
) -> Suggested:
    """Find what would mend a game or an edition. With editions, each cure is run on all of them."""
    if not asked.spec.editions:
        advice = suggest(asked, report, progress, budget)
        return Suggested(asked, advice, find_cures(asked, advice, progress, budget), [])
    parts, others = _parts_to_mend(asked)
    tried = []
    for part in parts[:_MOST_PARTS]:
        found = Report()
        advice = suggest(part, found, progress, budget)
        cures = find_cures(part, advice, progress, budget)
        cures = [_checked_everywhere(part.whole_game, cure, progress) for cure in cures]
        cures.sort(key=lambda cure: bool(cure.errors_left))
        tried.append((Suggested(part, advice, cures, others), found))
        if cures and not cures[0].errors_left:
            tried = tried[-1:]
            break
    best, found = tried[0]
    report.extend(found)
    if any(cure.kind == "copies" and cure.errors_left for cure in best.cures):
        message = "the change of copies that was found does not mend the whole game and every edition"
        report.error("no-suggestion", message, hint="run pnpgen check after making a change")
    return best


def _parts_to_mend(asked: Game) -> tuple[list[Game], list[Diagnostic]]:
    """Return the parts that make the check of `asked` fail, or else itself, and `Suggested.others`."""
    whole = asked.whole_game
    report = Report()
    check_rules(whole, report)
    if not asked.edition:
        check_setups(whole, report, assurance=False)
    of_whole = report.errors
    failing = []
    for edition in [asked] if asked.edition else editions_of(whole).values():
        known = len(report.errors)
        _check_edition(edition, report)
        if len(report.errors) > known:
            failing.append(edition)
    if asked.edition:
        outside = [one for one in report.errors if one.code == "outside-edition"]
        return [*failing, *([whole] if of_whole else [])] or [asked], [*of_whole, *outside]
    return [*([whole] if of_whole else []), *failing] or [asked], report.errors[len(of_whole) :]


def _check_edition(edition: Game, report: Report) -> list[str]:
    """Check an edition's rules and setups as `check` does, and return the setups that were only sampled."""
    check_cards(edition, report)
    with naming_edition(edition, report, as_played=True) as found:
        return _check_setups(edition, found)


def _check_setups(game: Game, report: Report) -> list[str]:
    return [result.setup for result in check_setups(game, report, assurance=False) if not result.proved]


def _checked_everywhere(whole: Game, cure: Cure, progress: Progress) -> Cure:
    """Return a cure with the errors that it leaves, and only those other cards on which it does as well."""
    errors, sampled = _errors_of(with_changes(whole, cure.changes), progress)
    ways = {other: _errors_of(with_changes(whole, [other]), progress) for other in cure.others}
    passing = [other for other, (found, _) in ways.items() if not found]
    for other in passing:
        sampled += ways[other][1]
    cure = replace(cure, sampled=list(dict.fromkeys([*cure.sampled, *sampled])))
    if not errors:
        return replace(cure, others=passing)
    if passing:
        return replace(cure, changes=[passing[0]], others=passing[1:], evidence="")
    return replace(cure, errors_left=errors, nearest=False)


def _errors_of(whole: Game, progress: Progress) -> tuple[list[Diagnostic], list[str]]:
    """Return the errors in the rules and setups of a game and its editions, and the sampled setups."""
    report = Report()
    check_editions(whole, report)
    check_rules(whole, report)
    sampled = _check_setups(whole, report)
    editions = editions_of(whole).values()
    for done, edition in enumerate(editions):
        progress("Trying the editions", done, len(editions))
        sampled += _check_edition(edition, report)
    return report.errors, sampled
