"""A new game's name, as it is typed on the page, and making the game under it."""

import itertools
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BaseModel, Field

from pnpgen.core.diagnostics import Report
from pnpgen.preview.card_views import Data
from pnpgen.preview.views import gravest_first
from pnpgen.resources import GAME_FILE
from pnpgen.starter.new_files import FilesAndGuide
from pnpgen.starter.new_folder import folder_for, is_taken, require_free, write_game

_LONGEST_NAME = 200  # characters
_SHORTENED = 40  # characters, which leave room for a number in a folder's name


def _tidied(name: str) -> str:
    printable = "".join(" " if unicodedata.category(char) == "Cc" else char for char in name)
    if not (words := unicodedata.normalize("NFC", printable).split()):
        raise ValueError("a name cannot be blank")
    return " ".join(words)


class Named(BaseModel):
    name: Annotated[str, Field(max_length=_LONGEST_NAME), AfterValidator(_tidied)]


class Outcome(NamedTuple):
    file: Path | None
    """The new game's file, or None if its source cannot be read."""
    problems: list[Data]


def place(body: bytes) -> Data:
    """Say where a game of this name would be kept, and give the nearest name whose folder is free."""
    name = Named.model_validate_json(body).name
    numbered = (f"{name[:_SHORTENED]} {number}" for number in itertools.count(2))
    free = next(one for one in itertools.chain([name], numbered) if not is_taken(folder_for(one)))
    return {"folder": str(folder_for(name)), "taken": free != name, "free": free}


def make_game(name: str, files: Callable[[Report], FilesAndGuide | None]) -> Outcome:
    """Make a game under ./cards, whole or not at all. Raises `Problem` if its folder is taken."""
    folder, report = folder_for(name), Report()
    require_free(folder)
    made = files(report)
    file = write_game(folder, made).folder / GAME_FILE if made else None
    return Outcome(file, [found.as_json() for found in gravest_first(report) if found.severity != "note"])
