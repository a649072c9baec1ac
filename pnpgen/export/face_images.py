"""One PNG file for each face, and the list that says how many of each to print."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from pnpgen.export.file_names import file_names
from pnpgen.export.folder import ExportFolder
from pnpgen.export.image_jobs import ImageJob
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.render_pool import add_pngs
from pnpgen.export.spreadsheet import csv_file, path_cell, text_cell
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.pieces import Face, Piece

Side = Literal["front", "back"]

_LEAST_DIGITS = 3


class DeckImages(NamedTuple):
    """How one deck is drawn."""

    image_job: Callable[[Face, Side], ImageJob]
    fills_slots: bool
    """Whether a shop puts one image in each place of a deck, so that numbering gives every copy its own."""
    cut_file: bytes = b""
    """An SVG of the cut path, which lies over each image."""


def write_faces(
    job: ExportJob, decks: Mapping[Deck, DeckImages], folder: ExportFolder, cut_column: bool = False
) -> None:
    """Write an image of each face, any cut paths, and the list of quantities."""
    images: dict[str, ImageJob] = {}
    rows: list[list[object]] = [["component", "id", "title", "count", "front", "back"]]
    if cut_column:
        rows[0].append("cut")
    has_dice = any(deck.component.dice for deck in decks)
    if has_dice:
        rows[0] += ["dice", "sides"]
    for deck, drawn in decks.items():
        cut = f"{deck.name}/cut.svg" if drawn.cut_file else ""
        if cut:
            folder.write(cut, drawn.cut_file)
        for piece, name in _named_pieces(deck, job.options.numbered, drawn.fills_slots):
            front, back = _paths(job, deck, name)
            images[front] = drawn.image_job(piece.front, "front")
            if piece.back:
                images[back] = drawn.image_job(piece.back, "back")
            words = map(text_cell, (piece.component, piece.id, deck.title_of(piece)))
            paths = [front, back if piece.back else "", *([cut] if cut_column else [])]
            rows.append([*words, piece.count, *map(path_cell, paths)])
            if has_dice:
                rows[-1] += [deck.dice_count, deck.cards[piece.id].count] if deck.sides else ["", ""]
    add_pngs(images, folder, job.progress)
    folder.write("quantities.csv", csv_file(rows))


def _named_pieces(deck: Deck, numbered: bool, fills_slots: bool) -> Iterator[tuple[Piece, str]]:
    """Yield the piece for each row of the list, with the name that its files share."""
    names = file_names(deck.cards)
    pieces = _slots(deck) if numbered and fills_slots else deck.pieces
    digits = max(_LEAST_DIGITS, len(str(len(pieces))))
    for number, piece in enumerate(pieces, start=1):
        yield piece, f"{number:0{digits}}-{names[piece.id]}" if numbered else names[piece.id]


def _slots(deck: Deck) -> list[Piece]:
    """List every copy on its own.

    Where only some cards have a back the others get a blank one, or later backs would meet the wrong fronts.
    """
    blank = replace(deck.pieces[0].front, frame=Frame(())) if deck.is_two_sided else None
    return [
        replace(piece, count=1, back=piece.back or blank) for piece in deck.pieces for _ in range(piece.count)
    ]


def _paths(job: ExportJob, deck: Deck, name: str) -> tuple[str, str]:
    """Return the paths of a piece's front and back."""
    if job.options.paired_names:
        return f"{deck.name}/{name}[face].png", f"{deck.name}/{name}[back].png"
    if job.options.numbered:
        front, back = f"{deck.name}/fronts/{name}.png", f"{deck.name}/backs/{name}.png"
    else:
        front, back = f"{deck.name}/{name}-front.png", f"{deck.name}/{name}-back.png"
    return front, f"{deck.name}/back.png" if deck.one_back else back
