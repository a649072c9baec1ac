"""The keys of a layout that say how text looks."""

from typing import Annotated

from pydantic import Field

from pnpgen.model import settings as read
from pnpgen.model.fonts import read_features
from pnpgen.model.layout_keys import Color, Key, Length, Switch, Text, TypeSize
from pnpgen.model.settings import key, kind
from pnpgen.model.spec import SCALARS_SCHEMA, Spec

_SMART_QUOTES = "Turn straight quotes and apostrophes into the curly marks of the card's language."
_HYPHENATE = "Hyphenate words in the card's language, before the text shrinks."
_TABLES = "Set rows of cells between bars as a table."


class GameTextStyle(Spec):
    """The text keys that every layout of the game starts from, built-in ones too."""

    smart_quotes: bool = Field(False, description=_SMART_QUOTES)
    hyphenate: bool = Field(False, description=_HYPHENATE)
    tables: bool = Field(False, description=_TABLES)


class Style(Spec):
    """How text looks. Elements take it from the containers round them."""

    font: Text = key("A family from the game's fonts, a font file, or an installed font.")
    size: TypeSize = key("The text size. Default 9pt.")
    min_size: TypeSize = key("The smallest that the text may shrink to. Default 6pt.")
    color: Color = key("The colour of text and icons. Default black.")
    bold: Switch = key("Set the text in bold.")
    italic: Switch = key("Set the text in italics.")
    line_height: Annotated[Key, *kind(read.number(0.5, 10))] = key(
        "Line spacing, in text sizes. Default 1.35."
    )
    paragraph_gap: Annotated[Key, *kind(read.number(0, 10))] = key(
        "Room added at each line break that was typed, in text sizes. Default 0.25."
    )
    tracking: Annotated[Key, *kind(read.number(-0.5, 5))] = key("Room added between letters, in text sizes.")
    features: Annotated[Key, *kind(read_features, SCALARS_SCHEMA)] = key(
        "OpenType features, such as [lnum, -liga]."
    )
    halo_width: Length = key("How far a halo reaches from the letters. Default a tenth of the text size.")
    smart_quotes: Switch = key(_SMART_QUOTES)
    hyphenate: Switch = key(_HYPHENATE)
    tables: Switch = key(_TABLES)
