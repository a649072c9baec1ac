"""What the start page shows of a game: its title, how many pieces it has, and pictures of a few."""

import base64
import tempfile
from contextlib import suppress
from pathlib import Path

from pnpgen.compose import Composer
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.entities import plain_title
from pnpgen.graphics.pieces import Face, Page
from pnpgen.graphics.units import INCH
from pnpgen.load import load_game
from pnpgen.model.game import Card, Game
from pnpgen.preview.card_views import Data
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.rebuilder import has_layouts
from pnpgen.resources import GAME_FILE
from pnpgen.starter.new_files import FilesAndGuide
from pnpgen.starter.new_folder import write_game

_SHOWN = 3
_SIDE = 320  # pixels along a picture's longer side
_LARGEST_READ = 5 << 20  # bytes; a larger lone file is listed by its name alone


def cover(file: Path, wanted_lang: str, rasteriser: Rasteriser) -> Data:
    """Describe a game, in the page's language if it has that. Of one that cannot be read, say only so."""
    game = None
    with suppress(Problem, OSError):
        if file.stat().st_size > _LARGEST_READ:
            return {"pictures": []}
        game = load_game(file, Report())
    if game is None:
        return {"pictures": [], "unreadable": True}
    lang = wanted_lang if wanted_lang in game.languages else game.language("")
    composer = Composer(game, lang)
    pictures = [_picture(composer.compose(card).piece.front, rasteriser) for card in _samples(game)]
    return {
        "title": plain_title(game.title, lang),
        "pieces": sum(part.count for part in game.components.values()),
        "pictures": list(filter(None, pictures)),
    }


def cover_of_files(made: FilesAndGuide, lang: str, rasteriser: Rasteriser) -> Data:
    """Describe a game that has not been made yet."""
    with tempfile.TemporaryDirectory(prefix="pnpgen-") as temporary:
        return cover(write_game(Path(temporary, "game"), made).folder / GAME_FILE, lang, rasteriser)


def _samples(game: Game) -> list[Card]:
    """Pick a few cards, evenly spaced, from the component that has the most."""
    readable = [part for part in game.components.values() if has_layouts(part, game)]
    cards = max(([card for card in part.cards if card.count] for part in readable), key=len, default=[])
    return cards[:: max(1, len(cards) // _SHOWN)][:_SHOWN]


def _picture(face: Face, rasteriser: Rasteriser) -> str | None:
    dpi = INCH * _SIDE / max(face.size)
    data = rasteriser.picture(Page(face.size, face.frame), dpi)
    return f"data:image/png;base64,{base64.b64encode(data).decode()}" if data else None
