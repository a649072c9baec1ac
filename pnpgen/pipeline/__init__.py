"""Runs the stages in order: load, check the rules and setups, compose, impose, and write.

Start-up is most of a small build, so what only some builds need is imported where it is used.
"""

from pnpgen.pipeline.examining import Depth, Examined, examine
from pnpgen.pipeline.paper import chosen_pieces, lay_out, rulebook, rulebook_of
from pnpgen.pipeline.printed import cards_on_paper, printed_cards
from pnpgen.pipeline.request import Loaded, Request, load, open_request
from pnpgen.pipeline.reuse import Reuse
from pnpgen.pipeline.runs import build, check, write_examined
from pnpgen.pipeline.writing import Built, write_plans

__all__ = [
    "Built",
    "Depth",
    "Examined",
    "Loaded",
    "Request",
    "Reuse",
    "build",
    "cards_on_paper",
    "check",
    "chosen_pieces",
    "examine",
    "lay_out",
    "load",
    "open_request",
    "printed_cards",
    "rulebook",
    "rulebook_of",
    "write_examined",
    "write_plans",
]
