"""What a cutting machine is given for each sheet: its paths or, for a Cricut, a picture of each side."""

from collections.abc import Iterator, Sequence

from pnpgen.core.diagnostics import Report, plural
from pnpgen.graphics.cut_paths import CutPath, CutSheet, cut_svg
from pnpgen.graphics.description import digest
from pnpgen.graphics.frames import Frame
from pnpgen.graphics.geometry import Box, Transform, rectangle, translation
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.kit import Kit
from pnpgen.impose.marks import for_machine
from pnpgen.impose.shared_edges import without_shared_edges
from pnpgen.impose.sheets import PrintSheet

_Placed = tuple[tuple[Face, Transform], ...]


def cut_sheets(kit: Kit) -> dict[int, list[CutSheet]]:
    """Return what the machine cuts, by the number of its sheet. Sheets that are cut by hand are left out."""
    sheets = {number: sheet for number, sheet in enumerate(kit.sheets, 1) if sheet.template.cutter != "none"}
    if kit.settings.cutter == "cricut":
        return {number: list(_pictures(kit, number, sheet)) for number, sheet in sheets.items()}
    made: dict[object, CutSheet] = {}
    found = {}
    for number, sheet in sheets.items():
        key = sheet.template, tuple(piece.front.net or piece.front.cut for piece in sheet.pieces)
        if key not in made:
            made[key] = _paths(sheet, kit.paper)
        found[number] = [made[key]]
    return found


def _sides(sheet: PrintSheet) -> tuple[_Placed, _Placed]:
    """Return a sheet's fronts and its backs, each with the transform to its page."""
    places = list(zip(sheet.template.slots, sheet.pieces, strict=True))
    fronts = tuple((piece.front, slot.front) for slot, piece in places)
    backs = tuple((piece.back, slot.back(sheet.template.mirror)) for slot, piece in places if piece.back)
    return fronts, backs


def _paths(sheet: PrintSheet, paper: Size) -> CutSheet:
    """Return the paths on the paper, where a measured printer's correction makes them true as well.

    They are named by their digest, so that no later build can give a printed sheet's name to other paths.
    """
    fronts, backs = _sides(sheet)
    is_laser = sheet.template.cutter == "laser"
    fold = sheet.template.arrangement.area.fold
    page = Box(0.0, 0.0, *paper)
    if fold and is_laser:
        page = Box.around([(fold.e / 2, fold.f / 2), paper])
    onto_page = translation(-page.x, -page.y)
    placed = fronts + backs if fold and not is_laser else fronts
    paths = [face.cut_path.placed(transform.then(onto_page)) for face, transform in placed]
    if is_laser:
        paths = without_shared_edges(paths)
    size = Size(page.width, page.height)
    return CutSheet(f"cut-{digest(cut_svg(size, paths).decode())[:6]}", size, tuple(paths))


def _pictures(kit: Kit, number: int, sheet: PrintSheet) -> Iterator[CutSheet]:
    """Yield a picture of each printed side, with no room round its pieces. Its name gives its width."""
    fronts, backs = _sides(sheet)
    sides = {"front": fronts}
    if sheet.template.arrangement.area.fold:
        sides = {"both": fronts + backs}
    elif backs and kit.sides in ("duplex", "duplex-short"):
        sides["back"] = backs
    for side, placed in sides.items():
        box = Box.union([transform.box(Box(0.0, 0.0, *face.size)) for face, transform in placed])
        moved = [(face, transform.then(translation(-box.x, -box.y))) for face, transform in placed]
        name = f"{number:0{len(str(kit.sheet_count))}}-{side}-{box.width / MM:.1f}mm"
        paths = tuple(CutPath(face.cut_path.outline).placed(transform) for face, transform in moved)
        yield CutSheet(name, Size(box.width, box.height), paths, _drawing(moved))


def _drawing(placed: Sequence[tuple[Face, Transform]]) -> Frame:
    """Draw faces a little past their edges, so that the half-clear pixels there have the right colour."""
    return Frame(
        tuple(
            Frame((for_machine(face),), transform, rectangle(Box(0.0, 0.0, *face.size).grown(0.5 * MM)))
            for face, transform in placed
        )
    )


def report_cutting(kit: Kit, report: Report) -> None:
    """Say which sheets the machine does not cut, and when it cuts backs apart from their fronts."""
    cutter = kit.settings.cutter
    if by_hand := kit.hand_cut_sheets:
        pieces = [piece for sheet in kit.sheets if sheet.template.cutter == "none" for piece in sheet.pieces]
        pieces += [tile.piece for tile in kit.tiles]
        names = ", ".join(dict.fromkeys(piece.component for piece in pieces))
        message = f"too large for --cutter {cutter} on this paper, and so in no cut file: {names}"
        hint = f'they are in the PDF, on {plural(len(by_hand), "sheet")} marked "{kit.wording("by-hand")}"'
        report.add(
            "warning" if len(by_hand) == kit.sheet_count else "note", "cut-by-hand", message, hint=hint
        )
    if kit.has_loose_backs:
        why = "Design Space places each picture itself, and prints one side"
        why = why if cutter == "cricut" else "a Silhouette cuts the sheet flat"
        message = f"{why}, so backs are cut as pieces of their own"
        report.note("loose-backs", message, hint="glue or sleeve each back behind its front")
