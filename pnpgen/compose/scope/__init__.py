"""What a layout's expressions can read about a card, and which of it they did read."""

from pnpgen.compose.scope.card_parts import SortedFields
from pnpgen.compose.scope.card_scope import WHOLE_CARD, names_read
from pnpgen.compose.scope.dependencies import FACE, TERMS, Dependency, Recorder
from pnpgen.compose.scope.type_colours import type_colours as colours_of_types

__all__ = [
    "FACE",
    "TERMS",
    "WHOLE_CARD",
    "Dependency",
    "Recorder",
    "SortedFields",
    "colours_of_types",
    "names_read",
]
