"""Finding options with which the cards of a lone file fit, and giving them as commands in a hint."""

from pnpgen.overflow.hint import offer_commands
from pnpgen.overflow.trial import Trial

__all__ = ["Trial", "offer_commands"]
