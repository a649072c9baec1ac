"""One PNG file for each face, and the list that says how many of each to print."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from typing import Literal

from pnpgen.core.progress import Progress
from pnpgen.export.file_names import file_names
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob
from pnpgen.export.job import Deck
from pnpgen.export.render_pool import add_pngs
from pnpgen.graphics.pieces import Face

Side = Literal["front", "back"]
ImageJobFactory = Callable[[Face, Side], ImageJob]
"""Makes the image job for one face of a deck."""

_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_SAFE_CELL = re.compile(rf"|0|[1-9][0-9]{{0,10}}|(?!(true|false)$|({_MONTH})[a-z]*\W*\d)[^\W\d].*", re.I)
_MAX_LITERAL = 250  # characters of text within a formula


def write_faces(
    decks: Mapping[Deck, ImageJobFactory], folder: ExportFolder, progress: Progress, paired: bool = False
) -> None:
    """Write an image of each face, and the list of quantities.

    With `paired`, each card has its own NAME[face].png and NAME[back].png.
    """
    images: dict[str, ImageJob] = {}
    rows = [["component", "id", "title", "count", "front", "back"]]
    for deck, image_job in decks.items():
        names = file_names(deck.cards)
        for piece in deck.pieces:
            stem = f"{deck.name}/{names[piece.id]}"
            front = f"{stem}[face].png" if paired else f"{stem}-front.png"
            back = ""
            images[front] = image_job(piece.front, "front")
            if piece.back:
                own = f"{stem}[back].png" if paired else f"{stem}-back.png"
                back = f"{deck.name}/back.png" if deck.one_back and not paired else own
                images[back] = image_job(piece.back, "back")
            words = map(_text_cell, (piece.component, piece.id, deck.title_of(piece)))
            rows.append([*words, str(piece.count), _path_cell(front), _path_cell(back)])
    add_pngs(images, folder, progress)
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    # Without the byte order mark, Excel reads the file in the system's legacy encoding.
    folder.write("quantities.csv", table.getvalue().encode("utf-8-sig", "replace"))


def _text_cell(text: str) -> str:
    """Return a cell that a spreadsheet shows as `text`, and does not read as a date, number or formula."""
    if _SAFE_CELL.fullmatch(text):
        return text
    return f"'{text}" if len(text) > _MAX_LITERAL else '="{}"'.format(text.replace('"', '""'))


def _path_cell(name: str) -> str:
    return f"./{name}" if name.startswith(("=", "+", "-", "@")) else name
