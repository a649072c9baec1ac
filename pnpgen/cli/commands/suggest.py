"""`pnpgen suggest`: the changes that would mend the counts and setups."""

from typing import TYPE_CHECKING, Annotated

import typer

from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption
from pnpgen.cli.output import finish, progress_line, say
from pnpgen.cli.setups import load_cards, print_table
from pnpgen.core.diagnostics import Diagnostic, Report, Span

if TYPE_CHECKING:
    from pnpgen.advice.suggest import Advice, Cure, CureTeller
    from pnpgen.model.game import Game


def command(
    game: GameArgument,
    budget: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="Search N times as long.")] = 1,
    lang: LangOption = None,
    edition: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the copies, value or number to change so that the counts and setups pass. Writes nothing."""
    from pnpgen.advice.suggest import BUDGET, Advice, CureTeller
    from pnpgen.suggesting import suggest_cures

    report = Report()
    loaded = load_cards(game, report, edition=edition)
    if loaded is None or not report.ok:
        finish(report, Advice().as_json() | {"cures": []} if as_json else None)
    language = loaded.language(lang)
    with progress_line() as progress:
        suggested = suggest_cures(loaded, report, progress, budget * BUDGET)
    advice, cures, part = suggested.advice, suggested.cures, suggested.game
    teller = CureTeller(part, language)
    if as_json:
        report.extend(suggested.others)
        finish(report, advice.as_json(language) | {"cures": list(map(teller.as_json, cures))})
    if advice.problems:
        if part.edition != loaded.edition:
            say(f"This is for the edition {part.edition}." if part.edition else "This is for the whole game.")
        report = _with_cures(report, advice) if cures else report
        _print_problems([problem for problem in advice.problems if problem not in set(report)])
        _print_cures(cures, advice, teller, language, part)
    elif suggested.others:
        say("No cure was sought for this:")
    elif loaded.spec.rules or loaded.spec.editions or loaded.spec.setups:
        say(f"{loaded.name} passes the checks of its rules and setups, so there is nothing to mend.")
    else:
        say(f"{loaded.name} has no rules and no setups, so there is nothing to mend.")
    if any(rule.same_back for rule in loaded.spec.rules) and (report.ok or cures):
        say("The backs were not compared for same_back; pnpgen check does that.")
    report.extend(suggested.others)
    finish(report)


def _with_cures(report: Report, advice: "Advice") -> Report:
    """Shorten the error that says why copies do not mend the game, since other cures do."""
    shorter = Report()
    for found in report:
        if found.code in ("rule-conflict", "no-suggestion"):
            message = "no change of copies alone was found that keeps the rules and passes the setups"
            shorter.error(found.code, message, hint="make one of the changes above")
        elif found not in advice.problems:
            shorter.extend([found])
    return shorter


def _print_problems(problems: list[Diagnostic]) -> None:
    if problems:
        say("As the cards are:")
        for problem in problems:
            say(f"  {Span(problem.file or '', problem.line)}: {problem.message}")
        say()


def _print_cures(
    cures: list["Cure"], advice: "Advice", teller: "CureTeller", lang: str, game: "Game"
) -> None:
    for index, cure in enumerate(cures):
        if index:
            say("Or else:")
        if cure.kind == "copies":
            *sentences, assurance = advice.sentences(lang, game)
            if game.spec.editions:
                assurance = f"With the example below: {teller.assurance(cure)}"
            _print_copies(advice, [*sentences, assurance])
        else:
            for sentence in (*teller.sentences(cure), teller.assurance(cure)):
                say(sentence)
            say(f"Where: {', '.join(map(str, teller.places(cure)))}")
        say()


def _print_copies(advice: "Advice", sentences: list[str]) -> None:
    for sentence in sentences:
        say(sentence)
    for first in advice.suggestions[:1]:
        say()
        rows = [
            [f"{c.component}/{c.id}", f"{c.count:,}", f"{n:,}", str(c.at)] for c, n in first.copies.items()
        ]
        one_way = advice.suggestions[1:] or any(choice.cards[1:] for choice in first.choices)
        print_table(["For example" if one_way else "Card", "Now", "Then", "Where"], rows, ["Now", "Then"])
