"""`pnpgen suggest`: the smallest change of copies that mends the counts and setups."""

from typing import TYPE_CHECKING, Annotated

import typer

from pnpgen.cli.options import GameArgument, JsonOption, LangOption
from pnpgen.cli.output import finish, progress_line, say
from pnpgen.cli.setups import load_cards, print_table
from pnpgen.core.diagnostics import Diagnostic, Report, Span

if TYPE_CHECKING:
    from pnpgen.advice.suggest import Advice


def command(
    game: GameArgument,
    budget: Annotated[int, typer.Option(metavar="N", min=1, max=100, help="Search N times as long.")] = 1,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find the fewest copies to add or remove so that the counts and setups pass. Writes nothing."""
    from pnpgen.advice.suggest import BUDGET, Advice, suggest

    report = Report()
    loaded = load_cards(game, report)
    if loaded is None or not report.ok:
        finish(report, Advice().as_json() if as_json else None)
    language = loaded.language(lang)
    with progress_line() as progress:
        advice = suggest(loaded, report, progress, budget * BUDGET)
    if as_json:
        finish(report, advice.as_json(language))
    if advice.problems:
        _print(advice, language, set(report))
    elif loaded.spec.rules or loaded.spec.setups:
        say(f"{loaded.name} passes the checks of its rules and setups, so there is nothing to mend.")
    else:
        say(f"{loaded.name} has no rules and no setups, so there is nothing to mend.")
    if any(rule.same_back for rule in loaded.spec.rules) and report.ok:
        say("The backs were not compared for same_back; pnpgen check does that.")
    finish(report)


def _print(advice: "Advice", lang: str, reported: set[Diagnostic]) -> None:
    if problems := [problem for problem in advice.problems if problem not in reported]:
        say("As the cards are:")
        for problem in problems:
            say(f"  {Span(problem.file or '', problem.line)}: {problem.message}")
        say()
    for sentence in advice.sentences(lang):
        say(sentence)
    for first in advice.suggestions[:1]:
        say()
        rows = [
            [f"{c.component}/{c.id}", f"{c.count:,}", f"{n:,}", str(c.at)] for c, n in first.copies.items()
        ]
        one_way = advice.suggestions[1:] or any(choice.cards[1:] for choice in first.choices)
        print_table(["For example" if one_way else "Card", "Now", "Then", "Where"], rows, ["Now", "Then"])
