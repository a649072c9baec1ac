"""Correcting pages for a printer's measured scale and duplex offset."""

from collections.abc import Iterable

from pnpgen.core.diagnostics import Report
from pnpgen.graphics.geometry import Box, scaling, translation
from pnpgen.graphics.units import MM, Size
from pnpgen.impose.paper import TOLERANCE, Correction
from pnpgen.impose.sheets import SheetTemplate
from pnpgen.model.printer import RULER_MM, Printer
from pnpgen.model.printing import Sides


def correction(printer: Printer, paper: Size, sides: Sides, report: Report) -> Correction:
    x, y = paper.width / 2, paper.height / 2
    across, down = printer.readings.scale
    front = translation(-x, -y).then(scaling(RULER_MM / across, RULER_MM / down)).then(translation(x, y))
    if sides != "duplex" and sides != "duplex-short":
        return Correction(front, front)
    if sides not in printer.readings.offset and printer.readings.offset:
        report.warning(
            "printer-not-calibrated",
            f'the printer "{printer.name}" was not measured for {sides}, so the backs are not moved',
            hint=f"run: pnpgen calibrate --printer {printer.name} --sides {sides}",
        )
    right, lower = printer.readings.offset.get(sides, (0.0, 0.0))
    return Correction(front, front.then(translation(right * MM, lower * MM)))


def stays_on_paper(templates: Iterable[SheetTemplate], corrected: Correction, paper: Size) -> bool:
    """Tell whether every piece is still whole. A correction may use up the margin, but no more."""
    page = Box(0.0, 0.0, *paper)
    return all(
        min(transform.box(block.box).gaps(page)) > -TOLERANCE
        for template in templates
        for block in template.arrangement.blocks
        for transform in (corrected.front, template.mirror.then(corrected.back))
    )
