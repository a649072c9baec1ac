"""From pieces to the pages of a kit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from pnpgen.core.catalogue import Wording
from pnpgen.core.diagnostics import Report, plural
from pnpgen.core.progress import Progress, silent
from pnpgen.graphics.cut_paths import CutSheet
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.pieces import Page, Piece
from pnpgen.graphics.units import MM
from pnpgen.impose import cutters
from pnpgen.impose.kit import Kit
from pnpgen.impose.packing import pack
from pnpgen.impose.paper import Area, Correction, areas, flip, upright
from pnpgen.impose.sheet_labels import SheetLabels, check_titles
from pnpgen.impose.sheets import assign_pieces
from pnpgen.impose.slot_types import check_fit, group_by_slot_type, needs_tiles
from pnpgen.model.game import Game
from pnpgen.model.printing import PrintSettings, Sides
from pnpgen.text.fonts import FontBook

if TYPE_CHECKING:
    from pnpgen.model.printer import Printer

Edge = Literal["long", "short"]
FLIP_EDGES: dict[Sides, Edge] = {"duplex": "long", "duplex-short": "short"}
_HOW: dict[Sides, str] = {
    "single": "printed on one side",
    "duplex": "printed on both sides, flipped on the long edge",
    "duplex-short": "printed on both sides, flipped on the short edge",
    "fold": "printed on one side and folded",
}


@dataclass(frozen=True)
class Plan:
    """A kit ready to be drawn. In duplex, fronts and backs alternate from the first page to the last."""

    pages: list[Page]
    duplex: Edge | None
    summary: str
    cuts: tuple[CutSheet, ...] = ()
    """What a cutting machine is given. Sheets that it cuts alike share one."""
    hand_cut: int = 0
    """How many sheets no machine cuts."""

    @property
    def fronts(self) -> list[Page]:
        return self.pages[::2] if self.duplex else self.pages

    @property
    def backs(self) -> list[Page]:
        """The back pages. There are none unless the plan is duplex."""
        return self.pages[1::2] if self.duplex else []

    @property
    def pictures(self) -> int:
        """How many pictures a Cricut prints, in place of the sheets that it cuts."""
        return sum(1 for cut in self.cuts if cut.picture)

    @property
    def sheets(self) -> int:
        """How many sheets to load in the printer, with those of the contents."""
        return len(self.fronts)


def impose(
    game: Game,
    pieces: Sequence[Piece],
    settings: PrintSettings,
    report: Report,
    *,
    lang: str,
    fonts: FontBook,
    printer: "Printer | None" = None,
    contents: bool = True,
    progress: Progress = silent,
) -> Plan | None:
    """Lay `pieces` out on paper. Returns None, with an error in the report, if they cannot be."""
    pieces = [piece for piece in pieces if piece.count > 0]
    if not pieces:
        if report.ok:
            report.error("nothing-to-print", f"{game.name} has no cards to print", game.spec.at("components"))
        return None
    if not cutters.check_cutter(settings, game.spec.at("print"), report):
        return None
    # Drivers differ in which way they turn a landscape page, so a measured printer gets upright pages.
    paper = upright(settings.paper) if printer else cutters.page_size(settings)
    if paper != cutters.page_size(settings):
        report.note("printer", "the pages are portrait, as they were when this printer was measured")
    if printer and settings.cutter == "cricut":
        message = (
            "Design Space prints a Cricut's pictures, so the printer's calibration applies only to the PDF"
        )
        report.note("printer", message, hint="use Design Space's own Print Then Cut calibration")
    tiled = [piece for piece in pieces if needs_tiles(piece, settings, paper)]
    packed = [_flat(piece, fonts, lang) for piece in pieces if piece not in tiled]
    packed = _with_cubes(game, packed, fonts, lang)
    sides = _sides(game, packed, settings, report)
    kinds = group_by_slot_type(game, packed, settings, paper, fold=sides == "fold")
    if not check_fit(
        game, kinds, paper if settings.cutter == "none" else settings.paper, settings.margin, report
    ):
        return None

    counts = {kind: sum(piece.count for piece in pile) for kind, pile in kinds.items()}
    sheets = assign_pieces(kinds, pack(counts, paper, settings.margin), settings.marks, flip(paper, sides))
    corrected = Correction()
    if printer:
        from pnpgen.impose.printer_correction import correction, stays_on_paper

        corrected = correction(printer, paper, sides, report)
        if not stays_on_paper({sheet.template for sheet in sheets}, corrected, paper):
            message = f'the correction for the printer "{printer.name}" moves pieces off the paper'
            report.error("off-the-paper", message, hint="use a larger --margin")
            return None

    area = areas(paper, settings.margin, folded=False)[0]
    tiles = []
    if tiled:
        from pnpgen.impose.boards import board_sheets

        tiles = [sheet for piece in tiled for sheet in board_sheets(piece, area.box, report)]
    kit = Kit(game, pieces, sheets, tiles, settings, paper, sides, lang, fonts, corrected)
    check_titles(kit, report)
    cuts = {}
    if settings.cutter != "none":
        from pnpgen.impose.cut_sheets import cut_sheets, report_cutting

        cuts = cut_sheets(kit)
        report_cutting(kit, report)
    labels = SheetLabels(fonts)
    opening = _contents_pages(kit, labels, area) if contents and settings.contents and not game.lone else []
    pages = opening + _sheet_pages(kit, labels, cuts, progress)
    pages += _tile_pages(kit, labels, area) if tiles else []
    different = tuple({cut.name: cut for of_sheet in cuts.values() for cut in of_sheet}.values())
    plan = Plan(pages, FLIP_EDGES.get(sides), "", different, len(kit.hand_cut_sheets))
    return replace(plan, summary=_summary(kit, len(opening), plan.pictures))


def _flat(piece: Piece, fonts: FontBook, lang: str) -> Piece:
    if piece.front.cut != "standee":
        return piece
    from pnpgen.impose.standees import flattened

    wording = Wording("paper", lang)
    return flattened(piece, fonts, wording("glue"))


def _with_cubes(game: Game, pieces: Sequence[Piece], fonts: FontBook, lang: str) -> list[Piece]:
    """Put the nets of paper dice in place of their faces."""
    result: list[Piece] = []
    for name, own in groupby(pieces, lambda piece: piece.component):
        part = game.components[name]
        if part.dice and part.dice.print_as == "cube":
            from pnpgen.impose.cubes import folded_dice

            result += folded_dice(part, list(own), fonts, Wording("paper", lang)("glue"))
        else:
            result += own
    return result


def _sides(game: Game, pieces: Sequence[Piece], settings: PrintSettings, report: Report) -> Sides:
    sides = settings.sides or "duplex"
    if not any(piece.back for piece in pieces):
        sides = "single"
    elif sides == "single":
        _report_lost_backs(game, pieces, report)
    if settings.split and sides not in FLIP_EDGES:
        report.note("nothing-to-split", "these sheets are printed on one side, so there is no file of backs")
    return sides


def _report_lost_backs(game: Game, pieces: Sequence[Piece], report: Report) -> None:
    """Warn of backs that say something about their own card, and note those that a whole deck shares."""
    backed: dict[str, list[Piece]] = {}
    for piece in pieces:
        if piece.back:
            backed.setdefault(piece.component, []).append(piece)
    shared = []
    for name, deck in backed.items():
        first = deck[0].back
        differ = any(
            piece.back is not first and drawing_digest(piece.back) != drawing_digest(first) for piece in deck
        )
        if differ and any(drawing_digest(piece.back) != drawing_digest(piece.front) for piece in deck):
            component = game.components[name]
            report.warning(
                "backs-not-printed",
                f"the backs of {name} differ from card to card, and printing single-sided leaves them out",
                component.spans.get("back", component.at),
                component=name,
                hint="without a duplex printer, use --sides fold, or --sides duplex --split to feed by hand",
            )
        else:
            shared.append(name)
    if shared:
        report.note("backs-not-printed", f"printing single-sided leaves out the backs of {', '.join(shared)}")


def _contents_pages(kit: Kit, labels: SheetLabels, area: Area) -> list[Page]:
    """Draw the contents, on whole sheets of their own."""
    from pnpgen.impose.contents import contents_frames

    heading = kit.wording("contents")
    label_box = labels.draw(area.label_box, heading, kit.title)
    pages = [
        Page(kit.paper, Frame((frame, label_box), kit.corrected.front), () if index else (heading,))
        for index, frame in enumerate(contents_frames(kit, area.box))
    ]
    if kit.sides in FLIP_EDGES and len(pages) % 2:
        blank = labels.draw(area.label_box, heading, kit.wording("blank"), kit.title)
        pages.append(Page(kit.paper, Frame((blank,), kit.corrected.front)))
    return pages


def _sheet_pages(
    kit: Kit, labels: SheetLabels, cuts: Mapping[int, list[CutSheet]], progress: Progress
) -> list[Page]:
    pages = []
    wording = kit.wording
    seen: set[str] = set()
    for number, (template, pieces) in enumerate(kit.sheets, start=1):
        components = list(dict.fromkeys(piece.component for piece in pieces))
        bookmarks = tuple(kit.title_of(name) for name in components if name not in seen)
        seen.update(components)
        which = wording("sheet", number=number, total=kit.sheet_count)
        what = kit.title, wording("comma").join(map(kit.title_of, components))
        area = template.arrangement.area

        items = [*(template.backs(pieces) if area.fold else ()), *template.fronts(pieces)]
        side = wording("folded" if area.fold else "front")
        items.append(labels.draw(area.label_box, _heading(kit, which, cuts.get(number, [])), side, *what))
        if template.cutter == "silhouette":
            items.append(_silhouette_marks(kit, labels))
        pages.append(Page(kit.paper, Frame(tuple(items), kit.corrected.front), bookmarks))
        if kit.sides in FLIP_EDGES:
            items = template.backs(pieces)
            side = wording("back" if items else "blank")
            if number not in kit.sticker_sheets:  # label paper takes no ink on its backing
                items.append(labels.draw(template.mirror.box(area.label_box), which, side, *what))
            pages.append(Page(kit.paper, Frame(tuple(items), kit.corrected.back)))
        progress("Laying out sheets", number, len(kit.sheets))
    return pages


def _heading(kit: Kit, which: str, cuts: list[CutSheet]) -> str:
    """Add a sheet's cut file to its number. A Cricut's pictures are named after that number instead."""
    if kit.settings.cutter == "none" or (cuts and cuts[0].picture):
        return which
    return f"{which}  |  {cuts[0].name if cuts else kit.wording('by-hand')}"


def _silhouette_marks(kit: Kit, labels: SheetLabels) -> Frame:
    """Draw the registration marks, and the settings that Silhouette Studio needs to find them."""
    margin = kit.settings.margin
    lengths = {
        "length": cutters.MARK_LENGTH,
        "thickness": cutters.MARK_THICKNESS,
        "inset": cutters.mark_inset(margin),
    }
    values = {name: f"{round(length / MM, 2):g}" for name, length in lengths.items()}
    text = kit.wording("silhouette-marks", page=kit.paper, **values)
    strip = cutters.label_boxes(kit.paper, margin)[0]
    return Frame((*cutters.registration_marks(kit.paper, margin), labels.draw_line(strip, text)))


def _tile_pages(kit: Kit, labels: SheetLabels, area: Area) -> list[Page]:
    from pnpgen.impose.boards import draw_tile

    pages = []
    wording = kit.wording
    seen: set[str] = set()
    for number, sheet in enumerate(kit.tiles, start=len(kit.sheets) + 1):
        component = sheet.piece.component
        title = kit.title_of(component)
        which = wording("sheet", number=number, total=kit.sheet_count)
        tile = wording("back-tile" if sheet.is_back else "tile", tile=sheet.tile.name)
        one_of_several = [sheet.piece.id] if len(kit.game.components[component].cards) > 1 else []
        label = labels.draw(area.label_box, _heading(kit, which, []), tile, title, *one_of_several, kit.title)
        frame = Frame((draw_tile(sheet, area.box, kit.fonts, wording), label), kit.corrected.front)
        pages.append(Page(kit.paper, frame, () if component in seen else (title,)))
        seen.add(component)
        if kit.sides in FLIP_EDGES:
            pages.append(Page(kit.paper, Frame((labels.draw(area.label_box, which, wording("blank")),))))
    return pages


def _summary(kit: Kit, contents_pages: int, pictures: int) -> str:
    extra = contents_pages // 2 if kit.sides in FLIP_EDGES else contents_pages
    pieces = ", ".join(plural(count, one, many.replace("-", " ")) for one, many, count in kit.totals)
    sheets = f"{plural(kit.sheet_count + extra, 'sheet')} of {kit.paper_name}"
    if extra:
        sheets += f" ({extra} for the contents)"
    if pictures:
        sheets = f"{plural(pictures, 'picture')} for a Cricut to print on {kit.paper_name}"
    how = (
        "with the backs cut apart from their fronts"
        if kit.has_loose_backs
        else _HOW["single" if pictures else kit.sides]
    )
    if kit.settings.cutter != "none" and kit.hand_cut_sheets:
        how += f"; {plural(len(kit.hand_cut_sheets), 'sheet')} to cut by hand"
        how += ", from the PDF" if pictures else ""
    return f"{pieces} on {sheets}, {how}"
