"""What the page asks only when it is looked at: the make-up of the decks."""

from pydantic import BaseModel

from pnpgen.load import edition_of
from pnpgen.model.game import Game
from pnpgen.preview.card_views import Data
from pnpgen.preview.rebuilder import Rebuilder


class InLanguage(BaseModel):
    lang: str = ""
    edition: str = ""

    def part_of(self, game: Game | None) -> Game | None:
        """Return the edition that is asked about, or else the whole game."""
        return edition_of(game, self.edition) if game and self.edition else game


def stats(rebuilder: Rebuilder, asked: InLanguage) -> Data:
    """Return the bars of the charts that `stats` draws, and the fields that could be fitted."""
    from pnpgen.advice.stats import deck_stats, figure

    game = asked.part_of(rebuilder.game)
    decks = deck_stats(game, game.language(asked.lang)) if game else []
    charts = {
        deck.id: [
            {
                "name": field.name,
                "mean": None if field.mean is None else figure(field.mean),
                "bars": [[bar.label, bar.cards] for bar in field.bars("… {}".format)],
            }
            for field in deck.fields
            if field.telling
        ]
        for deck in decks
    }
    return {"charts": charts, "fittable": _fittable_fields(game, asked.lang) if game else {}}


def _fittable_fields(game: Game, lang: str) -> dict[str, list[tuple[str, str]]]:
    """Return the name and the heading of each field that could be fitted, by component."""
    from pnpgen.advice.fit import number_fields

    language = game.language(lang)
    return {
        part.id: [(name, part.heading(name)) for name in number_fields(part, language)]
        for part in game.components.values()
    }
