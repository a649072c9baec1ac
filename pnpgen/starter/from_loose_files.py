"""Making a game of files that were dropped together: a card file, pictures, or both."""

import posixpath
from pathlib import Path

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, listed
from pnpgen.core.values import as_text
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.load import as_file_name, load_components
from pnpgen.model.lone_options import NO_OPTIONS
from pnpgen.resources import GAME_FILE, read_bytes
from pnpgen.starter.component_entry import PICTURES
from pnpgen.starter.from_card_file import from_card_file, without_folder
from pnpgen.starter.new_files import FilesAndGuide

_ART = "art"
_DEEPEST = 5  # folders in the name that a card gives its picture


def from_loose_files(files: list[Path], title: str, report: Report) -> FilesAndGuide | None:
    """Make a game as `from_card_file` does, and keep every picture, even one that no card names yet.

    The files lie in a temporary folder of their own, in which they are moved about.
    """
    pictures = [file for file in files if file.suffix.lower() in IMAGE_SUFFIXES]
    card_files = [file for file in files if file.suffix.lower() not in IMAGE_SUFFIXES]
    folder = files[0].parent
    _refuse_unusable(card_files)
    source = card_files[0] if card_files else folder / PICTURES
    named = _named_pictures(source) if card_files and pictures else {}
    usual = _ART if card_files else PICTURES
    kept = {}
    for picture in pictures:
        for place in named.get(picture.name.casefold()) or [f"{usual}/{picture.name}"]:
            kept[place] = read_bytes(picture, limits.ASSET_FILE_BYTES)
        picture.unlink()
    for place, content in kept.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(content)
    found = Report()
    try:
        made = from_card_file(source, title, NO_OPTIONS, found)
    except Problem as problem:
        found.problem(problem)
        made = None
    report.extend(without_folder(found, folder))
    return (kept | made[0], made[1]) if made else None


def _refuse_unusable(card_files: list[Path]) -> None:
    if len(card_files) > 1:
        message = (
            f"a game starts from one card file, and these are {listed([one.name for one in card_files[:5]])}"
        )
        raise Problem("upload", message, "leave just one, or put each deck on a tab of one workbook")
    if card_files and card_files[0].name.casefold() == GAME_FILE:
        hint = "put its whole folder into the folder cards, and it is listed here"
        raise Problem("upload", f"{GAME_FILE} is a game's own file, and holds no cards", hint)


def _named_pictures(card_file: Path) -> dict[str, list[str]]:
    """Find where the cards expect each picture, by its file's name in lower case.

    It is empty if no name includes a folder, since bare names are found in `art/` too.
    """
    game = load_components(card_file, Report())
    texts = {as_text(value) for card in (game.cards if game else ()) for value in card.fields.values()}
    places: dict[str, list[str]] = {}
    for text in sorted(texts):
        place = text.replace("\\", "/").removeprefix("./")
        *folders, name = parts = place.split("/")
        is_plain = all(part == as_file_name(part) and not posixpath.splitext(part)[1] for part in folders)
        if len(parts) <= _DEEPEST and is_plain and name.lower().endswith(IMAGE_SUFFIXES):
            places.setdefault(name.casefold(), []).append(place)
    return places if any("/" in place for found in places.values() for place in found) else {}
