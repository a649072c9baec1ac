"""The fewest copies to add or remove so that the rules hold and the setups pass."""

import math
from dataclasses import replace

from pnpgen.advice.copies import with_copies
from pnpgen.advice.suggest.answer import Advice, Conflict, Suggestion
from pnpgen.advice.suggest.candidates import Candidates
from pnpgen.advice.suggest.choices import Mixtures, single_cards
from pnpgen.advice.suggest.copy_model import Point
from pnpgen.advice.suggest.mending import Mender, SearchContext
from pnpgen.advice.suggest.rule_bounds import ABOUT_COPIES, RuleBounds, rule_errors
from pnpgen.advice.suggest.rule_words import rule_words
from pnpgen.advice.sweep import VERDICT_CODES
from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Diagnostic, Report, Span, listed
from pnpgen.core.progress import Progress, silent
from pnpgen.model.game import Game
from pnpgen.simulate import SetupResult, SimulationRequest, simulate

BUDGET = 2_000_000
"""Steps for the search, as the simulator counts them. Finding a rule to give up may take as many again."""

_MOST_SUGGESTIONS = 3
_MENDABLE = ABOUT_COPIES | VERDICT_CODES | {"reference", "every"}


def suggest(game: Game, report: Report, progress: Progress = silent, budget: int = BUDGET) -> Advice:
    """Find the smallest changes of copies that mend a game.

    If there is something to mend and no suggestion, an error in `report` says why.
    """
    found = Report()
    found.extend(rule_errors(game, game.spec.rules))
    results = simulate(game, found, SimulationRequest(assurance=False), progress)
    doubts = [one for one in found if one.severity == "warning" and one.code in VERDICT_CODES]
    advice = Advice([*found.errors, *doubts], results=results)
    unread = not all(component.complete for component in game.components.values())
    if faults := [problem for problem in advice.problems if unread or problem.code not in _MENDABLE]:
        return _refuse(advice, faults, report)
    if not advice.problems:
        return advice
    open_lines = {hazard.at.line for result in results for hazard in result.open_hazards}
    if not found.errors and all(doubt.line in open_lines for doubt in doubts):
        return _refuse(advice, [one for one in found if one.line in open_lines], report)
    bounds = RuleBounds(game)
    if bounds.faults:
        # Checked together, the rules leave out the errors that merely follow from another.
        faults = [fault for fault in advice.problems if fault in bounds.faults]
        return _refuse(advice, faults or bounds.faults, report)
    report.extend(bounds.doubts)
    context = SearchContext(game, bounds, budget, progress)
    if faults := _faulty_steps(context, results, advice.problems):
        return _refuse(advice, faults, report)
    rules = range(len(game.spec.rules))
    if (clashing := _clashing(context, set(rules))) is not None:
        return _rules_clash(context, clashing, advice, report)
    mender = Mender(context, rules)
    mender.solve(1)
    if mender.best is not None:
        advice.suggestions = _suggestions(context, mender, mender.best, _MOST_SUGGESTIONS)
    else:
        _relax_rules(context, mender, advice, report)
    least = min([mender.least, *(suggestion.size for suggestion in advice.suggestions)])
    advice.least = None if math.isinf(least) else int(least)
    return advice


def _refuse(advice: Advice, faults: list[Diagnostic], report: Report) -> Advice:
    """Report faults that are better corrected than hidden, as removing the card with a slip would hide it."""
    report.extend(faults)
    these = "this" if len(set(faults)) == 1 else "these"
    message = "no change of copies was sought: a card's value, a rule or a step looks wrong"
    report.error("no-suggestion", message, hint=f"correct {these} first, and then ask again")
    return advice


def _faulty_steps(
    context: SearchContext, results: list[SetupResult], problems: list[Diagnostic]
) -> list[Diagnostic]:
    """Return the problems of steps that cannot be worked out for some card.

    Such a step is faulty, though removing the card would hide it.
    """
    lines = set()
    for result in results:
        for found in result.failures:
            if found.failure and found.failure.code in ("expression", "setup-map"):
                groups = context.trials.setups[result.setup].question(found.failure.instruction).cards
                if len(groups) > len({group[0].component for group in groups}):
                    lines.add(found.at.line)
    return [problem for problem in problems if problem.code in VERDICT_CODES and problem.line in lines]


def _clashing(context: SearchContext, rules: set[int]) -> set[int] | None:
    """Find some of these rules that no deck keeps, whatever its setups do.

    Returns None if there is a deck that keeps them all, or may be.
    """
    with context.share(0.2):
        candidates = Candidates(context.model(rules), context.meter)
        if candidates.take() is None:
            return candidates.blamed
    return None


def _named(context: SearchContext, rules: set[int]) -> tuple[list[Span], str]:
    places = [context.game.spec.rules[index].at() for index in sorted(rules)]
    words = [
        f"“{rule_words(context.game.spec.rules[index], Wording('cures', 'en'))}”" for index in sorted(rules)
    ]
    return places, f"the {'rules' if len(places) > 1 else 'rule'} {listed(words)}"


def _rules_clash(context: SearchContext, rules: set[int], advice: Advice, report: Report) -> Advice:
    for rule in sorted(rules, reverse=True)[:20]:
        if rule in rules and (fewer := _clashing(context, rules - {rule})):
            rules = fewer
    places, named = _named(context, rules)
    advice.conflict = Conflict(places, proved=True)
    message = f"no change of copies keeps {named}"
    if len(places) > 1:
        message += " together"
    which = "one of them" if places[1:] else "the rule"
    hint = f"it takes a new card or a corrected value, or else {which} must give"
    report.error("rule-conflict", message, places[0], hint=hint)
    return advice


def _suggestions(context: SearchContext, mender: Mender, best: Point, most: int) -> list[Suggestion]:
    """Return the best change, or a smaller one if the search reaches it yet, and others of the same size."""
    size = mender.model.size(best)
    found = [Mixtures(mender, best)]

    def known(point: Point) -> bool:
        return any(point in one.points for one in found)

    with context.share(0.2):
        found[0].widen()
        while len(found) < most and (point := mender.next_smallest(size, known)) is not None:
            if mender.model.size(point) < size:
                size = mender.model.size(point)
                found.clear()
            found.append(Mixtures(mender, point))
            found[-1].widen()
    suggestions = [_suggestion(context, mender, one, size <= mender.least) for one in found]
    return sorted(suggestions, key=lambda suggestion: len(suggestion.choices))


def _suggestion(context: SearchContext, mender: Mender, mixtures: Mixtures, minimal: bool) -> Suggestion:
    decks = list(map(mender.model.copies, mixtures.points))
    first = decks[0]
    copies = {card: first[card] for [card] in context.each_card.cards if card in first}
    sampled = list(dict.fromkeys(name for deck in decks for name in context.trials.sampled(deck)))
    return Suggestion(mixtures.choices(context.game.components), copies, minimal, sampled)


def _relax_rules(context: SearchContext, strict: Mender, advice: Advice, report: Report) -> None:
    """Mend the setups alone, and then bring back each rule with which they can still be mended."""
    rules = context.game.spec.rules
    mender = strict
    if rules:
        mender = Mender(context, ())
        mender.solve(0.5)
    if (best := mender.best) is None:
        _give_up(context, strict, mender, advice, report)
        return
    kept: set[int] = set()
    start = context.meter.spent
    # Rules about what a card is are brought back first, before those about how many there are.
    for rule in sorted(range(len(rules)), key=lambda rule: (bool(rules[rule].count), not rules[rule].by)):
        if context.keeps(mender.model.copies(best), [rule]):
            kept.add(rule)
        elif context.meter.spent - start < context.budget // 2 and len(kept) + 1 < len(rules):
            stricter = Mender(context, kept | {rule})
            stricter.solve(0.15)
            if stricter.best is not None:
                mender = stricter
                best = stricter.best
                kept.add(rule)
    final = Mender(context, kept)
    final.solve(0.15)
    if final.best is None:
        instead = _suggestion(context, mender, Mixtures(mender, best), minimal=False)
    else:
        mender = final
        [instead] = _suggestions(context, final, final.best, 1)
    broken = {rule for rule in range(len(rules)) if not context.keeps(instead.copies, [rule])}
    if len(broken) + len(mender.model.rules) < len(rules):
        # The example keeps a rule that the search left out, and which its other mixtures may break.
        instead = replace(instead, choices=single_cards(instead.copies, context.game.components))
    if broken:
        _report_conflict(context, strict, broken, instead, advice, report)
    else:
        advice.suggestions = [replace(instead, minimal=instead.size <= strict.least)]


def _report_conflict(
    context: SearchContext,
    strict: Mender,
    broken: set[int],
    instead: Suggestion,
    advice: Advice,
    report: Report,
) -> None:
    """Report a change that works without the `broken` rules. Other rules might do as well in their place."""
    places, named = _named(context, broken)
    advice.conflict = Conflict(places, math.isinf(strict.least), instead)
    outcome = "does" if advice.conflict.proved else "is found"
    give = "gives" if len(places) == 1 else "give"
    message = f"{_how_far(strict)}; one {outcome} if {named} {give}"
    hint = f"without {'them' if places[1:] else 'it'}: {instead.described()}"
    if instead.sampled:
        hint += f" (the check of {listed(instead.sampled)} is sampled)"
    rules = [context.game.spec.rules[rule] for rule in sorted(broken)]
    errors = rule_errors(with_copies(context.game, instead.copies), rules)
    then = "Then, for example," if any(choice.cards[1:] for choice in instead.choices) else "Then"
    hint += "".join(f". {then} {error.message}" for error in errors[:3])
    report.error("rule-conflict", message, places[0], hint=hint)


def _how_far(mender: Mender) -> str:
    if math.isinf(mender.least):
        return "no deck both keeps the rules and passes the setups"
    fewer = f", and none of fewer than {int(mender.least):,} copies works" if mender.least > 1 else ""
    return f"no change was found within the budget{fewer}"


def _give_up(context: SearchContext, strict: Mender, free: Mender, advice: Advice, report: Report) -> None:
    """Report that nothing was found within the rules, nor by the search that is `free` of them."""
    blamed = strict.candidates.blamed
    if math.isinf(free.least):
        hint = "it takes a new card, or else a value, a step, an option or a limit must change"
        report.error(
            "no-suggestion", "no change of copies lets the setups pass", free.last_failure, hint=hint
        )
    elif math.isinf(strict.least) and blamed:
        places, named = _named(context, blamed)
        advice.conflict = Conflict(places, proved=True)
        which = f"one of {named}" if len(places) > 1 else named
        hint = f"either a setup or {which} must give"
        hint += "; no change was found within the budget even without the rules"
        report.error("rule-conflict", _how_far(strict), strict.last_failure, hint=hint)
    else:
        hint = "it may take a new card, or another step or limit; --budget searches for longer"
        report.error("no-suggestion", _how_far(strict), strict.last_failure, hint=hint)
