"""A game's editions, as the data that the page draws. The page picks one, and edits the whole game."""

from pnpgen.core.diagnostics import Report
from pnpgen.core.entities import plain_title
from pnpgen.editions import compose_boxes, naming_edition
from pnpgen.load import editions_of
from pnpgen.model.game import Game
from pnpgen.pipeline import Examined
from pnpgen.preview import views
from pnpgen.preview.card_views import FaceTable, card_key
from pnpgen.preview.state import Section


def editions(examined: Examined, table: FaceTable) -> Section:
    """List each edition's cards, and the sides of its boxes, whose faces are added to the cards' `table`."""
    game, lang = examined.game, examined.lang
    listed = []
    for name, edition in editions_of(game).items():
        boxes = compose_boxes(edition, lang, examined.art, Report())
        listed.append(
            {
                "id": name,
                "title": plain_title(game.spec.editions[name].title, lang) or name,
                "keys": [card_key(card) for card in edition.cards],
                "sizes": {part.id: str(part.size) for part in edition.components.values()},
                "sides": {card_key(card): table.sides(card, box.piece) for card, box in boxes.items()},
            }
        )
    return Section("editions", lang, listed, table.faces)


def counts(game: Game, report: Report) -> Section:
    """Count each edition's cards, and report all that its own rules find."""
    counted = {}
    for name, edition in editions_of(game).items():
        with naming_edition(edition, report) as found:
            counted[name] = views.counts(edition, found).data
    return Section("editionCounts", None, counted)
