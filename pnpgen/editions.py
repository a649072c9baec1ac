"""Checking what only an edition can get wrong: its own rules, its box, and cards that name others."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from pnpgen.compose import ComposedCard, Composer, report_findings
from pnpgen.compose.art import Art
from pnpgen.compose.scope import FACE, TERMS, Dependency, Recorder
from pnpgen.core.diagnostics import SUGGEST_HINT, Problem, Report, Span, listed
from pnpgen.core.values import as_text, in_language
from pnpgen.model.game import Card, Game
from pnpgen.rules import check_backs, check_rules, referred_cards
from pnpgen.text.terms import Expander


@contextmanager
def naming_edition(game: Game, report: Report, *, as_played: bool = False) -> Iterator[Report]:
    """Give a report whose diagnostics then go into `report`, each with the name of the game's edition.

    One that the whole game has already is left out. `as_played` also says what the edition is played with.
    """
    if not game.edition:
        yield report
        return
    yield (found := Report())
    label = f'edition "{game.edition}"'
    if as_played:
        needs = game.spec.editions[game.edition].needs
        label += " with " + listed([f'"{name}"' for name in needs]) if needs else " alone"
    suggest = SUGGEST_HINT.replace("suggest", f"suggest --edition {game.edition}", 1)
    report.extend(
        replace(
            one, message=f"{label}: {one.message}", hint=one.hint and one.hint.replace(SUGGEST_HINT, suggest)
        )
        for one in found
        if not report.holds(one)
    )


def check_cards(edition: Game, report: Report) -> None:
    """Check an edition's own rules, and the cards that its cards name in their fields."""
    whole, own = edition.whole_game, set(edition.cards)
    with naming_edition(edition, report) as found:
        check_rules(edition, found)
        for card, field, other in [*referred_cards(whole), *_named_in_fields(edition)]:
            if card in own and card.count:
                _check_named(edition, card, other, f"its {field}", card.where(field), found)


def check_faces(edition: Game, lang: str, composed: Mapping[Card, ComposedCard], report: Report) -> None:
    """Check the faces of an edition, which are among those that have been `composed`."""
    cards = {card: composed[card] for card in edition.cards if card in composed}
    with naming_edition(edition, report) as found:
        check_backs(edition, [one.piece for one in cards.values()], found)
        passing: dict[tuple[str, str], dict[Card, None]] = {}
        for card, one in cards.items():
            own = tuple([read for read in one.dependencies if not read.is_indirect])
            passed = {read.component for read in own if read.card is None}
            for other in _named_by(edition.whole_game, lang, own):
                if other.component not in passed or Dependency(other.component, other.id, FACE) in own:
                    _check_named(edition, card, other, "its layout", card.at, found)
                elif edition.outside_problem(other):
                    passing.setdefault((card.component, other.component), {})[card] = None
        for (name, deck), readers in passing.items():
            # Such a layout may well print nothing of the cards that it passes, so this is only a warning.
            message = (
                f"a layout of {name} goes through all of {deck}, even cards that are not in this edition"
            )
            hint = f"if it prints nothing of those, give {name} ignore: [outside-edition] in game.yaml"
            places = [card.at for card in readers]
            found.add_merged("warning", "outside-edition", message, places, hint=hint, component=name)


def compose_boxes(edition: Game, lang: str, art: Art, report: Report) -> dict[Card, ComposedCard]:
    """Compose an edition's boxes, which are its only pieces that differ from the whole game's."""
    cards = [card for part in edition.components.values() if part.box for card in part.cards if card.count]
    if not cards:
        return {}
    composer = Composer(edition, lang, art)
    boxes = {card: composer.compose(card) for card in cards}
    with naming_edition(edition, report) as found:
        report_findings(composer.game, lang, boxes, found)
    return boxes


def _check_named(edition: Game, card: Card, other: Card, how: str, at: Span, report: Report) -> None:
    """Report a card if the other, which it names, is outside its edition."""
    if problem := edition.outside_problem(other):
        message = f'card "{card.id}", in {how}: {problem.message}'
        report.error(problem.code, message, at, hint=problem.hint, component=card.component, card=card.id)


def _named_in_fields(edition: Game) -> Iterator[tuple[Card, str, Card]]:
    """Yield each card that is named in braces, or looked up by a computed field, after who names it where."""
    whole = edition.whole_game
    for card in edition.cards:
        for field, typed in card.typed.items():
            for lang in whole.languages or [""]:
                for other in _named_in_braces(whole, lang, as_text(in_language(typed, lang)), card):
                    yield card, field, other
    for part in edition.components.values():
        for field, formula in whole.spec.components[part.id].computed.items():
            recorder = Recorder()
            tables: dict[str, Any] = {
                name: recorder.table(name, dict(whole.tables[name]))
                for name in formula.names & whole.components.keys() - set(part.value_names)
            }
            for card in part.cards if tables else ():
                recorder.start()
                with suppress(Problem):  # loading has reported it
                    formula(whole.scope(card) | tables)
                if all(read.card is not None for read in recorder.current):
                    for other in _named_by(whole, "", tuple(recorder.current)):
                        yield card, field, other


def _named_in_braces(whole: Game, lang: str, text: str, card: Card | None = None) -> list[Card]:
    expander = Expander(whole, lang, card)
    with suppress(Problem):  # loading or composing has reported it
        expander.expand(text)
    return expander.named_cards


def _named_by(whole: Game, lang: str, dependencies: tuple[Dependency, ...]) -> list[Card]:
    """List the cards that were looked up or named in braces, in the order of their ids."""
    cards: set[Card] = set()
    for component, card, field, _ in dependencies:
        if component == TERMS and field and (card != "table" or field in whole.spec.terms):
            cards.update(_named_in_braces(whole, lang, f"{{{field}}}"))
        elif card is not None and component in whole.tables and card in whole.tables[component].cards:
            cards.add(whole.tables[component].cards[card])
    return sorted(cards, key=lambda card: (card.component, card.id))
