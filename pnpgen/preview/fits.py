"""What `stats --fit` says, for the Counts view."""

from pnpgen.preview.advice import InLanguage
from pnpgen.preview.card_views import Data, card_key
from pnpgen.preview.rebuilder import Rebuilder


class FitAsked(InLanguage):
    component: str
    field: str
    reader_lang: str = "en"
    """The language of the sentences, which need not be that of the cards."""


def fit(rebuilder: Rebuilder, asked: FitAsked) -> Data:
    """Return a fit's sentences and the points of its chart, or nothing while the cards cannot be read."""
    from pnpgen.advice.charts import fit_axis
    from pnpgen.advice.fit import about, fit_decks, in_words
    from pnpgen.advice.stats import figure

    game = asked.part_of(rebuilder.game)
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
