"""Every check short of paper: the rules, the setups and the faces."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from pnpgen.compose import ComposedCard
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
from pnpgen.pipeline.fresh import FreshWork
from pnpgen.pipeline.request import Request, open_request
from pnpgen.pipeline.reuse import Reuse, compose_again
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
    """A game that has been through every check short of paper. `cards` and `pieces` are in `lang`."""

    game: Game
    settings: PrintSettings
    lang: str
    record: Record
    art: Art
    by_language: Mapping[str, Mapping[Card, ComposedCard]]
    """The cards in each language that was examined."""
    faulty: set[tuple[str, str]]

    @property
    def cards(self) -> Mapping[Card, ComposedCard]:
        return self.by_language[self.lang]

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
    every_language = depth is Depth.CHECK and "lang" not in request.settings
    langs = list(dict.fromkeys([loaded.lang, *(game.languages if every_language else ())]))
    played = [one for one in (game, *others) if one.spec.setups]
    fonts = FontBook.of(game, report)
    compose: Callable[[str, Report], dict[Card, ComposedCard]]
    if reuse:
        art = reuse.art
        check_setups, compose = reuse.check_setups, partial(compose_again, reuse, game, progress)
    else:
        art = Art(game.resources, fonts)
        work = FreshWork(game, played, langs, art, assurance=depth is Depth.CHECK)
        work.run(request.cores, progress)
        check_setups, compose = work.check_setups, work.compose
    for one in played:
        with naming_edition(one, report, as_played=True) as found:
            check_setups(one, found)
    by_language = {}
    for lang in langs:
        cards = by_language[lang] = compose(lang, report)
        check_backs(game.whole_game, [card.piece for card in cards.values()], report)
        if any(part.dice for part in game.components.values()):
            from pnpgen.pipeline.die_faces import check_die_faces

            check_die_faces(game, cards, lang, art, report)
        for edition in others:
            compose_boxes(edition, lang, art, report)
        for edition in editions:
            check_faces(edition, lang, cards, report)
    if depth is not Depth.CARDS and game.lone and any(one.code == "overflow" for one in report):
        from pnpgen.overflow import Trial, offer_commands

        offer_commands(Trial(game, by_language, loaded.settings, art, progress), request.lone, report)
    warn_of_outside_files(game, art, report)
    faulty = {
        (card.component, card.id) for card, composed in by_language[loaded.lang].items() if composed.faulty
    }
    return Examined(*loaded, art, by_language, faulty | faulty_cards(report))


def warn_of_outside_files(game: Game, art: Art, report: Report) -> None:
    for resources in (game.resources, art.resources):  # the preview's art has resources of its own
        resources.warn_of_outside_files(report, game.file)
