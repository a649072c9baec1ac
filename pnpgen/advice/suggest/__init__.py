"""`suggest`: the fewest copies to add or remove so that the rules hold and the setups pass."""

from pnpgen.advice.suggest.advising import BUDGET, suggest
from pnpgen.advice.suggest.answer import Advice

__all__ = ["BUDGET", "Advice", "suggest"]
