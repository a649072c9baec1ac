"""The kinds of element that a layout is made of."""

from pnpgen.compose.elements.picture import SHARP
from pnpgen.compose.elements.text import PreparedText, TextPreparer, TextStyle

__all__ = ["SHARP", "PreparedText", "TextPreparer", "TextStyle"]
