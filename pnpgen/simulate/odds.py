"""The exact chance of drawing some cards from a shuffled deck, or of rolling some faces."""

from fractions import Fraction
from math import comb
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Report, UsageError, did_you_mean, plural
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Card, Component, Game
from pnpgen.simulate.language.symbols import SymbolTable, Type
from pnpgen.simulate.language.type_checker import TypeChecker

MOST_DRAWS = 200


class Draw(NamedTuple):
    """A deck of so many cards, so many of which are wanted."""

    component: str
    cards: int
    matching: int
    dice: int = 0
    """If it is a set of dice, how many there are. `cards` are then the sides of one, and a draw is a roll."""

    def chance(self, draws: int, least: int = 1, most: int | None = None) -> Fraction:
        """Return the chance that so many cards off the top hold from `least` to `most` of those wanted."""
        held = range(least, (draws if most is None else min(most, draws)) + 1)
        if self.dice and self.cards:
            one = Fraction(self.matching, self.cards)
            return sum((comb(draws, k) * one**k * (1 - one) ** (draws - k) for k in held), Fraction(0))
        if draws > self.cards:
            raise UsageError("usage", f"{draws} cards cannot be drawn from {plural(self.cards, 'card')}")
        ways = sum(comb(self.matching, k) * comb(self.cards - self.matching, draws - k) for k in held)
        return Fraction(ways, comb(self.cards, draws))


def draw_from(game: Game, of: str | None, where: str, among: str | None, report: Report) -> Draw | None:
    """Count the deck and the wanted cards that the command line names.

    Returns None if the deck could not be read.
    """
    try:
        wanted = CardFilter.from_option(where)
        kept = CardFilter.from_option(among) if among else None
        component = _component(game, of, wanted)
        if not component.complete:
            return None
        deck = _passing(game, component, component.cards, kept, report) if kept else component.cards
        matching = _passing(game, component, deck, wanted, report)
    except Problem as problem:
        raise UsageError(problem.code, problem.message, problem.hint) from None
    dice = component.count if component.dice else 0
    return Draw(component.id, sum(card.count for card in deck), sum(card.count for card in matching), dice)


def _component(game: Game, of: str | None, wanted: CardFilter) -> Component:
    if of is not None:
        if of not in game.components:
            hint = did_you_mean(of, game.components)
            raise Problem("unknown-component", f'there is no component "{of}"', hint)
        return game.components[of]
    parts = list(game.components.values())
    fields = wanted.names - game.components.keys()
    known = [name for part in parts for name in part.value_names]
    fitting = [part for part in parts if fields <= set(part.value_names) or not part.complete]
    if not fitting and (unknown := sorted(fields.difference(known))):
        raise Problem("unknown-field", f'no card has a field "{unknown[0]}"', did_you_mean(unknown[0], known))
    fitting = fitting or parts
    if len(fitting) > 1:
        hint = f"add --of and one of {', '.join(part.id for part in fitting)}"
        raise Problem("usage", "it is not clear which deck to draw from", hint)
    return fitting[0]


def _passing(
    game: Game, component: Component, cards: list[Card], where: CardFilter, report: Report
) -> list[Card]:
    problems = Report()
    checker = TypeChecker(SymbolTable(game.components, game.terms), problems, strict=True)
    checker.filter(where, Type("pile", frozenset([component.id])))
    for problem in problems:
        if problem.severity == "error":
            raise Problem(problem.code, problem.message, problem.hint)
        report.warning(problem.code, problem.message, hint=problem.hint)
    return [card for card in cards if where({"component": component.id, **game.scope(card)})]
