"""Playing a game's setups, to show that the cards in the box can be set up as the rules say."""

from pnpgen.simulate.request import QUICK, THOROUGH, Effort, SimulationRequest
from pnpgen.simulate.results.verdicts import SetupResult
from pnpgen.simulate.sampling import sample
from pnpgen.simulate.simulation import check_setups, simulate

__all__ = [
    "QUICK",
    "THOROUGH",
    "Effort",
    "SetupResult",
    "SimulationRequest",
    "check_setups",
    "sample",
    "simulate",
]
