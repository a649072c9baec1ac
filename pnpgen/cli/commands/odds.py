"""`pnpgen odds`: the exact chance of drawing some cards."""

import re
from typing import Annotated

import typer

from pnpgen.cli.options import EditionOption, GameArgument, JsonOption
from pnpgen.cli.output import finish, say
from pnpgen.cli.setups import bars, load_cards, print_table
from pnpgen.core.diagnostics import Report, UsageError, plural
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

_USUAL_DRAWS = 10
_BAR = 20


def command(
    game: GameArgument,
    where: Annotated[
        str,
        typer.Option(
            metavar="FILTER", help='The cards wanted: suit=sun,moon or "cost <= 2".', show_default=False
        ),
    ],
    of: Annotated[
        str | None, typer.Option(metavar="COMPONENT", help="The deck, if several have such fields.")
    ] = None,
    draws: Annotated[
        str | None,
        typer.Option(metavar="N", help="How many cards are drawn: 3 or 1-5, up to 200. Left out, 1-10."),
    ] = None,
    at_least: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            help="The fewest wanted cards that will do. With neither this nor --at-most, 1.",
        ),
    ] = None,
    at_most: Annotated[int | None, typer.Option(metavar="N", min=0, help="The most that will do.")] = None,
    among: Annotated[
        str | None, typer.Option(metavar="FILTER", help="Only these cards are in the deck.")
    ] = None,
    edition: EditionOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Give the exact chance of drawing certain cards from a shuffled deck."""
    from pnpgen.simulate.odds import draw_from
    from pnpgen.simulate.results import fraction, percent, short_fraction

    usual_least = 1 if at_most is None else 0
    least = usual_least if at_least is None else at_least
    if at_most is not None and at_most < least:
        raise UsageError("usage", f"no number is at least {least} and at most {at_most}")
    report = Report()
    loaded = load_cards(game, report, lone, edition=edition)
    deck = draw_from(loaded, of, where, among, report) if loaded else None
    if deck is None:
        finish(report, {"odds": []} if as_json else None)
    chances = {count: deck.chance(count, least, at_most) for count in _draws(draws, deck.dice or deck.cards)}
    if as_json:
        rows = [{"draws": count, "chance": float(p), "fraction": fraction(p)} for count, p in chances.items()]
        about = {key: value for key, value in deck._asdict().items() if value or key != "dice"}
        finish(report, {**about, "at_least": least, "at_most": at_most, "odds": rows})
    noun, drawn = ("side", "Dice rolled") if deck.dice else ("card", "Cards drawn")
    say(f"{deck.component}: {deck.matching:,} of {plural(deck.cards, noun)} match {where}\n")
    heading, block = _wanted(least, at_most), bars()[-1]
    print_table(
        [drawn, heading, "Exactly", ""],
        (
            [str(count), percent(p), short_fraction(p) or "", block * round(p * _BAR)]
            for count, p in chances.items()
        ),
        [drawn, heading],
    )
    finish(report)


def _wanted(least: int, most: int | None) -> str:
    if most is None:
        return f"At least {least}"
    if least == most:
        return f"Just {least}"
    return f"{least} to {most}" if least else f"At most {most}"


def _draws(text: str | None, cards: int) -> range:
    from pnpgen.simulate.odds import MOST_DRAWS

    if text is None:
        return range(1, max(1, min(cards, _USUAL_DRAWS)) + 1)
    match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text.strip())
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= MOST_DRAWS:
        hint = f"write it like 3 or 1-5, with numbers from 1 to {MOST_DRAWS}"
        raise UsageError("usage", f'--draws "{text}" is not a number of cards', hint)
    return range(int(match[1]), int(match[2] or match[1]) + 1)
