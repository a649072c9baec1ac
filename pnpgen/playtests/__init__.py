"""Playtest notes: what was said of a card or of the game, and what has become of that card since."""

from pnpgen.playtests.following import FollowedNote
from pnpgen.playtests.notebook import Notebook, follow_printing

__all__ = ["FollowedNote", "Notebook", "follow_printing"]
