"""`stats --fit`: what each thing on a card is worth in a field such as its cost, and which cards are off."""

from pnpgen.advice.fit.fitting import fit_decks, number_fields
from pnpgen.advice.fit.result import Fit, FittedCard
from pnpgen.advice.fit.sentences import FitInWords, about, in_words

__all__ = ["Fit", "FitInWords", "FittedCard", "about", "fit_decks", "in_words", "number_fields"]
