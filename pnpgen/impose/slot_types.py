"""Grouping pieces by the slot that they need on a sheet, and reporting those too large for the paper."""

from collections.abc import Iterable

from pnpgen.core.diagnostics import Report
from pnpgen.graphics.pieces import Piece
from pnpgen.graphics.units import MM, PAPER_SIZES, Size, millimetres
from pnpgen.impose.blocks import SlotType
from pnpgen.impose.cutters import CRICUT_GAP, SILHOUETTE_GAP
from pnpgen.impose.packing import fits
from pnpgen.impose.paper import areas, paper_name
from pnpgen.model.game import Game
from pnpgen.model.printing import PrintSettings

CARD_BLEED = 2 * MM  # leaves the marks some white paper, even beside nine poker cards on A4
TOKEN_BLEED = 1.5 * MM
_AS_A_BOARD = "; a piece with shape: board prints across several sheets"
BOX_LINES = 0.5 * MM  # a box's own cut line straddles its edge


def group_by_slot_type(
    game: Game, pieces: Iterable[Piece], settings: PrintSettings, paper: Size, fold: bool
) -> dict[SlotType, list[Piece]]:
    """Group pieces by slot type, in order. Those without a back need no fold, and so take less paper.

    Those that are too large for the cutting machine get the slots that they would have without it.
    """
    kinds: dict[SlotType, list[Piece]] = {}
    for piece in pieces:
        kind = _slot_type(piece, fold, settings)
        if settings.mix and game.components[piece.component].has_stickers:
            kind = kind._replace(group="stickers")  # they may be printed on label paper
        kinds.setdefault(kind, []).append(piece)
    if settings.cutter == "none":
        return kinds
    by_machine: dict[SlotType, list[Piece]] = {}
    for kind, pile in kinds.items():
        cut = _for_cutter(kind, settings)
        by_machine.setdefault(cut if fits(cut, paper, settings.margin) else kind, []).extend(pile)
    return by_machine


def _for_cutter(kind: SlotType, settings: PrintSettings) -> SlotType:
    kind = kind._replace(cutter=settings.cutter)
    if kind.cutter == "cricut":
        return kind._replace(gap=max(kind.gap, CRICUT_GAP))
    if kind.cutter == "silhouette" and kind.style == "card" and settings.bleed is None:
        gap = SILHOUETTE_GAP if settings.gap is None else kind.gap
        # More bleed round the block than inside it would only bring ink nearer to the marks.
        bleed = min(kind.bleed, max(gap, SILHOUETTE_GAP) / 2)
        return kind._replace(gap=gap, edge=SILHOUETTE_GAP / 2, bleed=bleed)
    return kind


def _slot_type(piece: Piece, fold: bool, settings: PrintSettings) -> SlotType:
    size = piece.front.size
    token = piece.is_token
    folded = fold and piece.back is not None
    if not settings.mix:
        group = piece.component
    elif token and settings.tokens_apart:
        group = "tokens"
    else:
        group = ""
    if piece.front.cut == "box":
        return SlotType(
            size, "box", TOKEN_BLEED, max(settings.gap or 0, 2 * TOKEN_BLEED), BOX_LINES, folded, group
        )
    if settings.bleed is not None:
        bleed = edge = settings.bleed
    elif token:
        bleed = edge = TOKEN_BLEED
    else:
        bleed = CARD_BLEED
        edge = 0.0
    gap = 2 * edge if settings.gap is None else settings.gap
    if token:
        return SlotType(size, "token", bleed, gap, max(edge, BOX_LINES), folded, group)
    return SlotType(size, "card", bleed, gap, edge, folded, group)


def needs_tiles(piece: Piece, settings: PrintSettings, paper: Size) -> bool:
    """Tell whether a piece is a board too large for one sheet. One that fits is laid out like a card."""
    if piece.front.cut != "board" or not (room := areas(paper, settings.margin, folded=False)):
        return False
    from pnpgen.impose.boards import has_room

    kind = _slot_type(piece, settings.sides == "fold", settings)
    return has_room(room[0].box) and not fits(kind, paper, settings.margin)


def check_fit(
    game: Game, kinds: dict[SlotType, list[Piece]], paper: Size, margin: float, report: Report
) -> bool:
    """Report what does not fit the paper, and tell whether all does.

    Nothing is ever cropped or shrunk to make it fit.
    """
    if not areas(paper, margin, folded=False):
        report.error(
            "paper-too-small",
            f"{paper_name(paper)} paper with a margin of {millimetres(margin)} has no room to print",
            game.spec.at("print"),
            hint="use larger paper or a smaller margin",
        )
        return False
    too_large = [kind for kind in kinds if not fits(kind, paper, margin)]
    for kind in too_large:
        for name in dict.fromkeys(piece.component for piece in kinds[kind]):
            component = game.components[name]
            with_fold = " with its back across a fold" if kind.folded else ""
            as_board = "" if component.cut == "board" or component.dice else _AS_A_BOARD
            report.error(
                "too-large",
                f"{name} is {kind.size}, too large for {paper_name(paper)} paper{with_fold}",
                component.spans.get("size", component.at),
                component=name,
                hint=_fit_hint(kind, paper, margin) + (" with --size" if game.lone else as_board),
            )
    return not too_large


def _fit_hint(kind: SlotType, paper: Size, margin: float) -> str:
    """Write a hint with the most that this paper takes, and each setting that would make the piece fit."""
    boxes = [area.box.grown(-kind.edge) for area in areas(paper, margin, kind.folded)]
    rooms = dict.fromkeys(str(Size(box.width, box.height)) for box in boxes if min(box[2:]) > 0)
    limit = f"inside its margin and label it takes at most {' or '.join(list(rooms)[:2])}; " if rooms else ""
    by_area = sorted(PAPER_SIZES.items(), key=lambda entry: entry[1].width * entry[1].height)
    options = [f"--paper {name}" for name, size in by_area if fits(kind, size, margin)][:1]
    if kind.folded and fits(kind._replace(folded=False), paper, margin):
        options.append("--sides duplex")
    if kind.style == "card" and fits(kind._replace(edge=0.0), paper, margin):
        options.append("--bleed 0")
    return f"{limit}use {' or '.join(options) or 'larger paper'}, or make it smaller"
