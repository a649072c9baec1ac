"""`suggest`: the copies, or else the value, cards or number, to change so that the rules and setups pass."""

from pnpgen.advice.suggest.advising import BUDGET, suggest
from pnpgen.advice.suggest.answer import Advice
from pnpgen.advice.suggest.cures.changes import Change, Cure, NewCount, NewSetting, NewValue, with_changes
from pnpgen.advice.suggest.cures.finding import find_cures
from pnpgen.advice.suggest.cures.telling import CureTeller

__all__ = [
    "BUDGET",
    "Advice",
    "Change",
    "Cure",
    "CureTeller",
    "NewCount",
    "NewSetting",
    "NewValue",
    "find_cures",
    "suggest",
    "with_changes",
]
