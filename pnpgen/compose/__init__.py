"""From a card and its layout to a face: expressions are worked out, then boxes measured, then items drawn."""

from typing import TYPE_CHECKING

from pnpgen.compose.card_cache import CardCache, settings_of
from pnpgen.compose.composer import Composer
from pnpgen.compose.findings import OF_AN_ICON_SET, FaceFinding, Findings
from pnpgen.compose.reporting import ComposedCard, report_findings
from pnpgen.core.lazy import lazy_names

if TYPE_CHECKING:
    from pnpgen.compose.inspection import FaceInspector, PlacedElement, Strain
else:
    __getattr__ = lazy_names(__name__, inspection=("FaceInspector", "PlacedElement", "Strain"))

__all__ = [
    "OF_AN_ICON_SET",
    "CardCache",
    "ComposedCard",
    "Composer",
    "FaceFinding",
    "FaceInspector",
    "Findings",
    "PlacedElement",
    "Strain",
    "report_findings",
    "settings_of",
]
