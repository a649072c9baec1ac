"""What a setup is played with: the pieces, the table, maps, sources of chance and the cost of each step."""

from pnpgen.simulate.play.costs import Meter, OutOfBudget, SearchTooLarge
from pnpgen.simulate.play.inventory import Inventory, fields_of, value_key
from pnpgen.simulate.play.maps import UNITS_PER_POINT, Laid

__all__ = [
    "UNITS_PER_POINT",
    "Inventory",
    "Laid",
    "Meter",
    "OutOfBudget",
    "SearchTooLarge",
    "fields_of",
    "value_key",
]
