"""The keys of a layout that say how text looks."""

from typing import Annotated

from pydantic import Field

from pnpgen.model import settings as read
from pnpgen.model.fonts import read_features
from pnpgen.model.layout_keys import Color, Key, Length, Switch, Text, TypeSize
from pnpgen.model.settings import key, kind
from pnpgen.model.spec import SCALARS_SCHEMA, Spec

_SMART_QUOTES = "Turn straight quotes and apostrophes into the curly marks of the card's language."
_HYPHENATE = "Hyphenate words in the card's language, before the text shrinks. A title shrinks first."
_TABLES = "Set rows of cells between bars as a table."
_AS_IN_THE_GAME = " Left out, as in the game's `text_style`."


class GameTextStyle(Spec):
    """The text keys that every layout of the game starts from, built-in ones too."""

    smart_quotes: bool = Field(False, description=_SMART_QUOTES)
    hyphenate: bool = Field(False, description=_HYPHENATE)
    tables: bool = Field(False, description=_TABLES)


class Style(Spec):
    """How text looks. Elements take it from the containers round them."""

    font: Text = key(
        "A family from the game's fonts, a font file, or an installed font. Left out, the family `default`."
    )
    size: TypeSize = key("The size at which text is set when it fits. Left out, `9pt`.")
    min_size: TypeSize = key(
        "The smallest that the text may shrink to. Make it equal to `size` to forbid shrinking. "
        "Left out, `6pt`."
    )
    color: Color = key("The colour of text and icons. Left out, `black`.")
    bold: Switch = key("Set the text in bold.")
    italic: Switch = key("Set the text in italics.")
    line_height: Annotated[Key, *kind(read.number(0.5, 10))] = key(
        "From one line to the next, in text sizes. A single line is 1.1 times its size in height. "
        "Left out, `1.35`."
    )
    paragraph_gap: Annotated[Key, *kind(read.number(0, 10))] = key(
        "Room added at each line break that was typed, in text sizes. Left out, `0.25`."
    )
    tracking: Annotated[Key, *kind(read.number(-0.5, 5))] = key(
        "Room added between letters, in text sizes. It turns ligatures off, and does not part "
        "letters that join. Left out, `0`."
    )
    features: Annotated[Key, *kind(read_features, SCALARS_SCHEMA)] = key(
        "OpenType features, such as `[lnum, -liga]`, on top of the family's."
    )
    halo_width: Length = key(
        "How far a `halo` reaches from the letters and icons. Left out, a tenth of the text size."
    )
    smart_quotes: Switch = key(_SMART_QUOTES + _AS_IN_THE_GAME)
    hyphenate: Switch = key(_HYPHENATE + _AS_IN_THE_GAME)
    tables: Switch = key(_TABLES + _AS_IN_THE_GAME)
