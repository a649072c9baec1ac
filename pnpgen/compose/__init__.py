"""From a card and its layout to a face: expressions are worked out, then boxes measured, then items drawn."""

from pnpgen.compose.card_cache import CardCache, settings_of
from pnpgen.compose.composer import Composer
from pnpgen.compose.findings import OF_AN_ICON_SET, FaceFinding, Findings
from pnpgen.compose.inspection import FaceInspector, PlacedElement, Strain
from pnpgen.compose.reporting import ComposedCard, report_findings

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
