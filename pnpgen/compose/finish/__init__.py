"""What is done to a finished face: checks of legibility, low ink, draft marks and tuck boxes."""

from pnpgen.compose.finish.draft import mark_faulty
from pnpgen.compose.finish.legibility import check_legibility
from pnpgen.compose.finish.low_ink import LowInk

__all__ = ["LowInk", "check_legibility", "mark_faulty"]
