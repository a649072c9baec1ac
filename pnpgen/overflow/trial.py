"""Trying other options on a lone file, by reading it again and composing its cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pnpgen.compose import ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.progress import Progress
from pnpgen.core.values import as_text
from pnpgen.graphics.pieces import Piece
from pnpgen.impose import impose
from pnpgen.load import load_game
from pnpgen.model.game import Card, Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.model.printing import PrintSettings
from pnpgen.reading.title import fields_called

_LARGEST_FILE = 200  # cards of a file that is composed whole in each trial
SAMPLE = 50
"""How many cards of a larger file are composed in one trial."""
_MOST_IN_ALL = 1000  # cards that are composed in all the trials of one file


class Trial:
    """Tries options on a lone file. `composed` holds its cards as they are now, by language."""

    def __init__(
        self,
        game: Game,
        composed: Mapping[str, Mapping[Card, ComposedCard]],
        settings: PrintSettings,
        art: Art,
        progress: Progress,
    ) -> None:
        self.game = game
        self.settings = settings
        self._languages = list(composed)
        self._art = art
        self._progress = progress
        self._remaining = _MOST_IN_ALL
        self._cards = [card for card in game.cards if card.count]
        self._errors: list[set[tuple[str, str]]] = [
            {error for cards in composed.values() for error in _errors(cards[card])} for card in self._cards
        ]
        self._overflows = [any(code == "overflow" for code, _ in errors) for errors in self._errors]

    @property
    def overflowing(self) -> list[Card]:
        return [card for card, overflows in zip(self._cards, self._overflows, strict=True) if overflows]

    @property
    def is_partial(self) -> bool:
        """Tell whether the file has more cards than a trial composes."""
        return len(self._cards) > _LARGEST_FILE

    def succeeds(self, options: LoneOptions) -> bool:
        """Tell whether these options leave no overflow and no new error, and the cards fit the paper."""
        if self._remaining <= 0:
            return False
        try:
            game = load_game(self.game.file, Report(), options)
            return game is not None and self._fits(game)
        except Problem:
            return False

    def _fits(self, game: Game) -> bool:
        cards = [card for card in game.cards if card.count]
        if len(cards) != len(self._cards):
            return False
        composers = [Composer(game, lang, self._art) for lang in self._languages]
        order = self._order(game, cards)
        pieces: dict[str, Piece] = {}
        for done, index in enumerate(order):
            self._progress("Trying to make the cards fit", done, len(order))
            self._remaining -= 1
            for composer in composers:
                composed = composer.compose(cards[index])
                errors = set(_errors(composed))
                if not errors <= self._errors[index] or any(code == "overflow" for code, _ in errors):
                    return False
                pieces[cards[index].component] = replace(composed.piece, count=1)
        lang, fonts = self._languages[0], self._art.fonts
        report = Report()
        impose(game, [*pieces.values()], self.settings, report, lang=lang, fonts=fonts, contents=False)
        return report.ok

    def _order(self, game: Game, cards: list[Card]) -> list[int]:
        """Choose cards to compose: the worst, the fullest in each field, those that overflow, the rest."""
        hidden = {
            key: fields_called(deck, deck.roles.get("hidden", [])) for key, deck in game.components.items()
        }
        totals = []
        longest: dict[tuple[str, str], tuple[int, int]] = {}
        for index, card in enumerate(cards):
            shown = (name for name in card.fields if name not in hidden[card.component])
            lengths = {name: _room_taken(as_text(card.fields[name])) for name in shown}
            totals.append(sum(lengths.values()))
            for name, length in lengths.items():
                key = card.component, name
                longest[key] = max(longest.get(key, (0, 0)), (length, index))
        ranked = sorted(range(len(cards)), key=lambda index: (not self._overflows[index], -totals[index]))
        of_fields = [index for _, index in longest.values()]
        order = list(dict.fromkeys([ranked[0], *of_fields, *ranked]))
        return order[:SAMPLE] if self.is_partial else order


def _room_taken(text: str) -> int:
    """Estimate the room that a text takes, in letters. A line break wastes half a line."""
    return len(text) + 20 * text.count("\n")


def _errors(card: ComposedCard) -> Iterator[tuple[str, str]]:
    """Yield the code and message of each error on a card."""
    return ((one.code, one.message) for side in card.findings for one in side if one.severity == "error")
