"""Preparing an examined game for paper: its pieces, its sheets and its rulebook."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from pnpgen.compose import ComposedCard, Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress, silent
from pnpgen.editions import naming_edition
from pnpgen.graphics.pieces import Piece
from pnpgen.impose import Plan, impose
from pnpgen.load.printers import find_printer
from pnpgen.model.game import Card, Game
from pnpgen.model.printing import PrintSettings
from pnpgen.model.selection import Copies, select, wanted_copies
from pnpgen.pipeline.examining import Examined, warn_of_outside_files
from pnpgen.pipeline.printed import cards_on_paper
from pnpgen.pipeline.request import Request

if TYPE_CHECKING:
    from pnpgen.rulebook import Rulebook


def chosen_pieces(examined: Examined, request: Request) -> list[Piece]:
    """Return the pieces that a request asks for, as they go on paper."""
    return _for_paper(examined, request, wanted_copies(examined.game, request.only), Report())


def _for_paper(examined: Examined, request: Request, copies: Copies, report: Report) -> list[Piece]:
    pieces, fonts = select(examined.pieces, copies), examined.art.fonts
    if examined.settings.low_ink:
        from pnpgen.pipeline.low_ink import with_low_ink

        pieces = with_low_ink(examined.game, pieces, report)
    if examined.settings.stamp:
        from pnpgen.changes.stamp import Stamper

        table = cards_on_paper(examined.game, examined.lang, examined.art)
        pieces = Stamper(_whole_decks(examined), fonts, table).stamp_all(pieces, report)
    if not request.draft:
        return pieces
    from pnpgen.compose.finish import mark_faulty

    lang = examined.lang
    return [mark_faulty(p, fonts, lang) if (p.component, p.id) in examined.faulty else p for p in pieces]


def _whole_decks(examined: Examined) -> list[Piece]:
    """Return the pieces with those of other editions, since the whole deck decides which side is stamped."""
    game = examined.game
    if not game.edition:
        return examined.pieces
    composer = Composer(game, examined.lang, examined.art)
    cards = [card for card in game.whole_game.cards if card.count and card.component in game.components]
    return [(examined.cards.get(card) or composer.compose(card)).piece for card in cards]


def lay_out(
    examined: Examined,
    request: Request,
    report: Report,
    progress: Progress = silent,
    copies: Copies | None = None,
) -> Plan | None:
    """Plan the sheets that a request asks for or, with no contents page, those for just these `copies`."""
    printer = find_printer(request.printer)
    if printer and not request.printer:
        report.note("printer", "the saved calibration of your default printer is applied")
    return impose(
        examined.game,
        _for_paper(examined, request, copies or wanted_copies(examined.game, request.only), report),
        examined.settings,
        report,
        lang=examined.lang,
        fonts=examined.art.fonts,
        printer=printer,
        contents=not (request.only or copies),
        progress=progress,
    )


def rulebook_of(examined: Examined, report: Report) -> "Rulebook | None":
    return rulebook(examined.game, examined.settings, examined.lang, examined.art, report, examined.cards)


def rulebook(
    game: Game,
    settings: PrintSettings,
    lang: str,
    art: Art,
    report: Report,
    composed: Mapping[Card, ComposedCard] = {},
) -> "Rulebook | None":
    """Set a game's rulebook, if it has one. `composed` holds any of its cards that are ready in `lang`."""
    if not game.spec.rulebook:
        return None
    from pnpgen.rulebook import set_rulebook

    with naming_edition(game, report) as found:
        book = set_rulebook(game, lang, art, settings, found, composed)
    warn_of_outside_files(game, art, report)
    return book
