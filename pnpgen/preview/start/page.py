"""What the start page asks. It names a listed game by its id, and never by a path."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from pnpgen.core.diagnostics import Problem, Report, display_path
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.model.lone_options import NO_OPTIONS
from pnpgen.preview.card_views import Data
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.server import Action, Endpoints
from pnpgen.preview.session import game_id
from pnpgen.preview.start.covers import cover, cover_of_files
from pnpgen.preview.start.listing import games_here
from pnpgen.preview.start.naming import Named, make_game, place
from pnpgen.preview.turns import Turns
from pnpgen.preview.uploads import CARD_SUFFIXES, Uploads
from pnpgen.resources import BUNDLED, GAME_FILE, games_in, given_name
from pnpgen.starter import from_path
from pnpgen.starter.from_loose_files import from_loose_files
from pnpgen.starter.new_files import FilesAndGuide, blank_deck, from_template

_TEMPLATES: dict[str, Callable[[str, str], FilesAndGuide]] = {
    "blank": blank_deck,
    "example": lambda title, _: from_template(title),
}


class GameAsked(BaseModel):
    game: str
    """A listed game's id or, for a cover, a template's name."""
    lang: Literal["en", "zh"] = "en"


class NewAsked(Named):
    source: Literal["blank", "example", "copy", "files"]
    game: str = ""
    """The game to copy."""
    batch: str = ""
    """The upload that holds the files."""
    lang: Literal["en", "zh"] = "en"


class StartPage:
    """`open_game` is given a game's file, and whether it is one of the bundled games."""

    def __init__(
        self, open_game: Callable[[Path, bool], None], rasteriser: Rasteriser, turns: Turns, read_only: bool
    ) -> None:
        self._open_game, self._rasteriser, self._turns = open_game, rasteriser, turns
        self._uploads = Uploads((*CARD_SUFFIXES, *IMAGE_SUFFIXES))
        self._listed: dict[str, Path] = {}
        self._bundled: list[Path] = []
        actions: dict[str, Action] = {
            "start/games": self._games,
            "start/cover": self._cover,
            "start/open": self._open,
        }
        if not read_only:
            actions |= {"start/place": place, "start/upload": self._uploads.begin, "start/new": self._new}
        self.endpoints = Endpoints(actions, self._uploads)

    def _list(self) -> list[Path]:
        """Look for games afresh, and return the folder's own."""
        with self._turns.for_request():
            own = games_here()
        self._bundled = [file for file in games_in(BUNDLED) if file not in own]
        self._listed = {game_id(file): file for file in own + self._bundled}
        return own

    def _games(self, body: bytes) -> Data:
        own = self._list()
        return {
            "folder": str(Path.cwd()),
            "games": [_entry(file) for file in own],
            "bundled": [_entry(file) | {"place": ""} for file in self._bundled],
        }

    def _find(self, game: str) -> Path:
        file = self._listed.get(game)
        if file is None or not file.is_file():
            raise Problem("no-game", "this game is no longer in the folder", "reload the page")
        return file

    def _cover(self, body: bytes) -> Data:
        asked = GameAsked.model_validate_json(body)
        with self._turns.for_request():
            if template := _TEMPLATES.get(asked.game):
                return cover_of_files(template("pnpgen", asked.lang), asked.lang, self._rasteriser)
            return cover(self._find(asked.game), asked.lang, self._rasteriser)

    def _open(self, body: bytes) -> Data:
        self._list()  # the page may be from an earlier run
        file = self._find(GameAsked.model_validate_json(body).game)
        self._open_game(file, file in self._bundled)
        return {}

    def _new(self, body: bytes) -> Data:
        """Make a game and open it. If its source cannot be read, the answer has the problems instead."""
        asked = NewAsked.model_validate_json(body)
        with self._turns.for_request():
            outcome = make_game(asked.name, lambda report: self._files(asked, report))
        if outcome.file is None:
            return {"problems": outcome.problems}
        self._open_game(outcome.file, False)
        return {}

    def _files(self, asked: NewAsked, report: Report) -> FilesAndGuide | None:
        if asked.source == "copy":
            return from_path(self._find(asked.game), asked.name, NO_OPTIONS, report)
        if asked.source == "files":
            with self._uploads.taken(asked.batch) as files:
                return from_loose_files(files, asked.name, report)
        return _TEMPLATES[asked.source](asked.name, asked.lang)


def _entry(file: Path) -> Data:
    place = display_path(file.parent if file.name == GAME_FILE else file)
    return {"id": game_id(file), "title": given_name(file), "place": GAME_FILE if place == "." else place}
