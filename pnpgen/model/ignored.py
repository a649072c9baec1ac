"""The warnings that a game silences: everywhere, or for a component, a card or an element of a layout."""

from collections.abc import Iterator
from functools import cached_property

from pnpgen.core.diagnostics import Diagnostic, MergedDiagnostic, Span
from pnpgen.core.tree import Map, Seq
from pnpgen.model.game import Card, Game
from pnpgen.model.layout import CONTAINERS, Element
from pnpgen.resources import OUTSIDE_FILE

FileLine = tuple[str | None, int | None]


def is_ignored_for(game: Game, card: Card, code: str) -> bool:
    return code in card.ignore or code in game.components[card.component].ignore or code in game.spec.ignore


class CardIndex:
    """Finds the cards that a diagnostic is about: the one that it names, or those on its lines."""

    def __init__(self, game: Game) -> None:
        cards = game.cards
        self._by_id = {(card.component, card.id): card for card in cards}
        self._by_line: dict[FileLine, list[Card]] = {}
        for card in cards:
            spans = (card.at, *card.spans.values()) if card.spans else ()
            for line in {span.line for span in spans if span.line and span.file == card.at.file}:
                self._by_line.setdefault((card.at.file, line), []).append(card)

    def card_of(self, found: Diagnostic) -> Card | None:
        return next(reversed(self.cards_of(found)), None)

    def cards_of(self, found: Diagnostic) -> list[Card]:
        if found.component and found.card:
            card = self._by_id.get((found.component, found.card))
            return [card] if card else []
        return self.cards_at(Span(found.file or "", found.line), found.component)

    def cards_at(self, at: Span, component: str | None) -> list[Card]:
        on_line = self._by_line.get((at.file, at.line), [])
        return [card for card in on_line if component in (None, card.component)]


class IgnoredWarnings:
    """Tells whether a warning or a note is silenced by everything that it may be about."""

    def __init__(self, game: Game) -> None:
        self._game = game.whole_game

    def __call__(self, found: Diagnostic) -> bool:
        if found.code == OUTSIDE_FILE:  # it warns the reader against the game itself
            return False
        component = self._game.components.get(found.component or "")
        if found.code in self._game.spec.ignore or (component and found.code in component.ignore):
            return True
        if self._cards and isinstance(found, MergedDiagnostic):
            cards = (self._cards.cards_at(at, found.component) for at in found.places)
            return all(self._all_ignore(those, found.code) for those in cards)
        if self._cards and self._all_ignore(self._cards.cards_of(found), found.code):
            return True
        return found.code in self._in_layouts.get((found.file, found.line), ())

    def _all_ignore(self, cards: list[Card], code: str) -> bool:
        return bool(cards) and all(is_ignored_for(self._game, card, code) for card in cards)

    @cached_property
    def _cards(self) -> CardIndex | None:
        parts = self._game.components.values()
        needed = any(part.ignore or any(card.ignore for card in part.cards) for part in parts)
        return CardIndex(self._game) if needed else None

    @cached_property
    def _in_layouts(self) -> dict[FileLine, frozenset[str]]:
        """Return the codes that every element on a line ignores, in every layout that has that line."""
        codes: dict[FileLine, frozenset[str]] = {}
        for layout in self._game.layouts.values():
            for span, ignore in _element_spans(layout.spec.elements, frozenset()):
                line = span.file, span.line
                codes[line] = codes.get(line, ignore) & ignore
        return codes


def _element_spans(elements: list[Element], outer: frozenset[str]) -> Iterator[tuple[Span, frozenset[str]]]:
    """Yield each place where an element is written, with the codes that it ignores."""
    for element in elements:
        ignore = outer.union(element.ignore)
        yield from ((span, ignore) for span in _spans(element.written))
        yield from _element_spans(element.children, ignore)


def _spans(tree: object) -> Iterator[Span]:
    """Yield the places in an element's own keys, and none in the elements inside it."""
    if isinstance(tree, Map):
        yield from tree.spans.values()
        for key, part in tree.items():
            if key not in CONTAINERS:
                yield from _spans(part)
    elif isinstance(tree, Seq):
        yield from tree.spans
        for part in tree:
            yield from _spans(part)
