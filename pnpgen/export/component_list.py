"""The list of a game's components for a shop or a factory: quantities, sizes, and how each is made."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pnpgen.core.catalogue import Wording
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.spreadsheet import csv_file, text_cell
from pnpgen.export.whole_game import RULEBOOK_FILE
from pnpgen.graphics.pieces import ART_BLEED, Face, Page
from pnpgen.graphics.units import MM, Size
from pnpgen.model.dice import Dice


class Entry(NamedTuple):
    """One component, or the rulebook. The fields are the columns of the CSV file."""

    component: str
    title: str
    shape: str
    quantity: int
    different_fronts: int
    different_backs: int
    printed_sides: int
    width_mm: str
    height_mm: str
    depth_mm: str
    """Blank for a flat piece. A box is measured inside, once it is folded."""
    bleed_mm: str
    note: str
    """What its maker must know besides, in the cards' language."""


def list_components(job: ExportJob, bleeds: Iterable[float], rules: list[Page]) -> list[Entry]:
    """List the job's decks, each with its own of the `bleeds`, and then any rulebook."""
    wording = Wording("paper", job.lang)
    entries = [_entry(deck, bleed, wording) for deck, bleed in zip(job.decks, bleeds, strict=True)]
    return [*entries, _rulebook_entry(rules, wording)] if rules else entries


def components_csv(entries: list[Entry], products: Sequence[str] | None = None) -> bytes:
    """Write the list for a spreadsheet. A shop's has `products`, with one for each entry."""
    rows: list[list[object]] = [[*Entry._fields]]
    rows += [[text_cell(one.component), text_cell(one.title), *one[2:]] for one in entries]
    if products is not None:
        rows = [[*row, product] for row, product in zip(rows, ["product", *products], strict=True)]
    return csv_file(rows)


def in_mm(length: float) -> str:
    return f"{round(length / MM, 3):g}"


def _entry(deck: Deck, bleed: float, wording: Wording) -> Entry:
    part = deck.component
    shape: str = part.cut
    sides = 2 if deck.is_two_sided else 1
    lengths: tuple[float, ...] = part.size
    note = ""
    if part.box:
        lengths = part.box.width, part.box.height, part.box.depth
        bleed = min(bleed, ART_BLEED)
        note = wording("quote-box", size=_size(deck.pieces[0].front.size), bleed=in_mm(bleed))
    elif part.dice and not deck.dice_count:
        shape = part.dice.face_cut
    elif part.dice:
        shape, sides, lengths = "die", part.dice.sides, (part.dice.size,) * 3
        note = _dice_note(deck, part.dice, wording)
    elif shape == "standee" and all(piece.back is piece.front for piece in deck.pieces):
        note = wording("quote-standee")
    width, height, depth, *_ = *map(in_mm, lengths), ""
    fronts = _different(piece.front for piece in deck.pieces)
    backs = _different(piece.back for piece in deck.pieces)
    return Entry(
        part.id, deck.title, shape, deck.count, fronts, backs, sides, width, height, depth, in_mm(bleed), note
    )


def _dice_note(deck: Deck, dice: Dice, wording: Wording) -> str:
    """Say how large the faces print, and which lie opposite each other on a die that has such pairs."""
    if dice.print_as == "cube":
        faces = wording("quote-cube")
    elif dice.face_cut == "round":
        faces = wording("quote-round-stickers", size=in_mm(dice.face_size.width))
    else:
        faces = wording("quote-stickers", size=_size(dice.face_size))
    if dice.sides % 2 or dice.sides == 4:
        return faces
    names = [with_id(deck.title_of(side), side.id) for side in deck.sides]
    pairs = (f"{names[index]} / {names[-1 - index]}" for index in range(len(names) // 2))
    return wording("quote-opposite", faces=faces, pairs="; ".join(pairs))


def _rulebook_entry(pages: list[Page], wording: Wording) -> Entry:
    """Describe the rulebook. Its odd pages count as fronts, and its even ones as backs."""
    backs = len(pages) // 2
    width, height = map(in_mm, pages[0].size)
    note = wording("quote-rulebook", n=len(pages), file=RULEBOOK_FILE)
    counts = 1, len(pages) - backs, backs, 2 if backs else 1
    return Entry("rulebook", "", "rulebook", *counts, width, height, "", "0", note)


def with_id(title: str, id_: str) -> str:
    """Name something by its title and, if that differs, its id."""
    return f"{title} ({id_})" if title and title != id_ else id_


def _different(faces: Iterable[Face | None]) -> int:
    return len({face.fingerprint for face in faces if face})


def _size(size: Size) -> str:
    return " × ".join(map(in_mm, size))
