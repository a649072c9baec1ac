"""A game's icons and pictures: finding them, reading them as drawings, and tinting them."""

from pnpgen.compose.art.drawing import Drawing
from pnpgen.compose.art.lookup import Art, icon_folders

__all__ = ["Art", "Drawing", "icon_folders"]
