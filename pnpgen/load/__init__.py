"""Reading a game's files into a `Game`, and the user's print record and saved printers."""

from pnpgen.load.components import with_sizes
from pnpgen.load.editions import check_editions, edition_of, editions_of
from pnpgen.load.game import load_components, load_game
from pnpgen.load.layouts import BACK_LAYOUT, FRONT_LAYOUT, find_layout, load_layout, load_layouts
from pnpgen.load.names import as_file_name, as_id, tab_id
from pnpgen.load.validation import validate
from pnpgen.load.warnings.layouts import names_read

__all__ = [
    "BACK_LAYOUT",
    "FRONT_LAYOUT",
    "as_file_name",
    "as_id",
    "check_editions",
    "edition_of",
    "editions_of",
    "find_layout",
    "load_components",
    "load_game",
    "load_layout",
    "load_layouts",
    "names_read",
    "tab_id",
    "validate",
    "with_sizes",
]
