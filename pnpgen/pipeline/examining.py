"""Every check short of paper: the rules, the setups and the faces."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from pnpgen.compose import ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Report, faulty_cards
from pnpgen.core.progress import Progress, silent
from pnpgen.editions import check_cards, check_faces, compose_boxes, naming_edition
from pnpgen.graphics.pieces import Piece
from pnpgen.load import editions_of
from pnpgen.model.game import Card, Game
from pnpgen.model.printing import PrintSettings
from pnpgen.model.record import Record
from pnpgen.model.selection import check_only
from pnpgen.pipeline.request import Request, open_request
from pnpgen.pipeline.reuse import Reuse, compose_changed
from pnpgen.rules import check_backs, check_rules
from pnpgen.text.fonts import FontBook


class Depth(Enum):
    """How much `examine` does."""

    CARDS = auto()
    """One language and one edition."""
    BUILD = auto()
    """A lone file that overflows is also tried with other options, for the hint."""
    CHECK = auto()
    """Also every language and edition, unless one is asked for, with notes on which setups were proved."""


@dataclass(frozen=True)
class Examined:
    """A game that has been through every check short of paper, with all its pieces in one language."""

    game: Game
    settings: PrintSettings
    lang: str
    record: Record
    art: Art
    cards: Mapping[Card, ComposedCard]
    faulty: set[tuple[str, str]]

    @property
    def pieces(self) -> list[Piece]:
        return [card.piece for card in self.cards.values()]


def examine(
    request: Request,
    report: Report,
    progress: Progress = silent,
    reuse: Reuse | None = None,
    *,
    game: Game | None = None,
    depth: Depth = Depth.BUILD,
) -> Examined | None:
    """Load and check a game. Returns None if too little of it could be read to go on.

    An edition is held to the whole game's rules as well as to its own. `game` is as for `open_request`.
    """
    if (loaded := open_request(request, report, reuse.game if reuse else game)) is None:
        return None
    game = loaded.game
    others = [*editions_of(game).values()] if depth is Depth.CHECK and not game.edition else []
    editions = [game] if game.edition else others
    check_rules(game.whole_game, report)
    for edition in editions:
        check_cards(edition, report)
    check_only(game, request.only, report)
    for played in (game, *others):
        with naming_edition(played, report, as_played=True) as found:
            if played.spec.setups and reuse:
                reuse.check_setups(played, found)
            elif played.spec.setups:
                from pnpgen.simulate import check_setups

                check_setups(played, found, assurance=depth is Depth.CHECK)
    fonts = FontBook.of(game, report)
    art = reuse.art if reuse else Art(game.resources, fonts)

    def compose(lang: str) -> dict[Card, ComposedCard]:
        if reuse:
            cards = compose_changed(reuse, lang, report, progress)
            if game.whole is reuse.game:
                cards = {card: cards[card] for card in game.cards if card.count}
                cards |= compose_boxes(game, lang, art, report)
        else:
            cards = Composer(game, lang, art).compose_all(report, progress, request.cores)
        check_backs(game.whole_game, [card.piece for card in cards.values()], report)
        for edition in others:
            compose_boxes(edition, lang, art, report)
        for edition in editions:
            check_faces(edition, lang, cards, report)
        return cards

    cards = compose(loaded.lang)
    by_language = {loaded.lang: cards}
    every_language = depth is Depth.CHECK and "lang" not in request.settings
    for other in game.languages if every_language else ():
        if other != loaded.lang:
            in_other = compose(other)
            if game.lone:
                by_language[other] = in_other
    if depth is not Depth.CARDS and game.lone and any(one.code == "overflow" for one in report):
        from pnpgen.overflow import Trial, offer_commands

        offer_commands(Trial(game, by_language, loaded.settings, art, progress), request.lone, report)
    warn_of_outside_files(game, art, report)
    faulty = {(card.component, card.id) for card, composed in cards.items() if composed.faulty}
    return Examined(*loaded, art, cards, faulty | faulty_cards(report))


def warn_of_outside_files(game: Game, art: Art, report: Report) -> None:
    for resources in (game.resources, art.resources):  # the preview's art has resources of its own
        resources.warn_of_outside_files(report, game.file)
