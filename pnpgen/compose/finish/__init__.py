"""What is done to a finished face: checks of legibility, low ink, draft marks and tuck boxes."""

from typing import TYPE_CHECKING

from pnpgen.compose.finish.legibility import check_legibility
from pnpgen.core.lazy import lazy_names

if TYPE_CHECKING:
    from pnpgen.compose.finish.draft import mark_faulty
    from pnpgen.compose.finish.low_ink import LowInk
else:
    __getattr__ = lazy_names(__name__, draft=("mark_faulty",), low_ink=("LowInk",))

__all__ = ["LowInk", "check_legibility", "mark_faulty"]
