"""What `stats --fit` says, for the Counts view."""

from pydantic import BaseModel

from pnpgen.model.game import Game
from pnpgen.preview.card_views import Data, card_key
from pnpgen.preview.rebuilder import Rebuilder


class FitAsked(BaseModel):
    component: str
    field: str
    lang: str = ""
    """The language of the cards."""
    reader_lang: str = "en"
    """The language of the sentences."""


def fittable_fields(game: Game, lang: str) -> dict[str, list[tuple[str, str]]]:
    """Return the name and the heading of each field that could be fitted, by component."""
    from pnpgen.advice.fit import number_fields

    language = game.language(lang)
    return {
        part.id: [(name, part.heading(name)) for name in number_fields(part, language)]
        for part in game.components.values()
    }


def fit(rebuilder: Rebuilder, asked: FitAsked) -> Data:
    """Return a fit's sentences and the points of its chart, or nothing while the cards cannot be read."""
    from pnpgen.advice.charts import fit_axis
    from pnpgen.advice.fit import about, fit_decks, in_words
    from pnpgen.advice.stats import figure

    game = rebuilder.game
    fits = fit_decks(game, asked.field, game.language(asked.lang), [asked.component]) if game else []
    if not fits:
        return {}
    found = fits[0]
    words = in_words(found, asked.reader_lang)
    points = {
        one.card: {
            "key": card_key(one.card),
            "title": one.title,
            "at": [one.fitted, one.actual],
            "actual": figure(one.actual),
            "fitted": about(one.fitted, found.scatter),
            "standsOut": one.stands_out,
        }
        for one in found.cards
    }
    return {
        "heading": found.heading,
        "summary": words.summary,
        "worths": words.worths,
        "axis": [[mark, figure(mark)] for mark in fit_axis(found)] if points else [],
        "points": list(points.values()),
        "furthest": [
            [heading, [{**points[one.card], "remark": remark} for one, remark in cards]]
            for heading, cards in words.furthest
        ],
        "unjudged": [
            {"key": card_key(one.card), "title": one.title, "remark": reason}
            for one, reason in words.unjudged
        ],
        "notes": words.notes,
    }
