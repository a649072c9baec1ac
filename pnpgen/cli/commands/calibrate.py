"""`pnpgen calibrate`: write a printer's test sheet, or save what was read off it."""

import re
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from pnpgen.cli.options import OutOption
from pnpgen.cli.output import say
from pnpgen.core.diagnostics import Problem, UsageError, display_path

if TYPE_CHECKING:
    from pnpgen.model.printer import Flip

Pair = tuple[str, str] | None


def command(
    printer: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="Any name for the printer. Every build uses the one called default, unless it names "
            "another.",
        ),
    ] = "default",
    offset: Annotated[
        Pair,
        typer.Option(
            metavar="A B",
            help="The numbers read at A and B: millimetres to move the backs right and down, up to 10. "
            "The sheet reads up to 5.",
        ),
    ] = None,
    scale: Annotated[
        Pair,
        typer.Option(metavar="C D", help="The printed lengths of the 100 mm rulers C and D, from 97 to 103."),
    ] = None,
    sides: Annotated[
        Literal["duplex", "duplex-short"],
        typer.Option(
            help="Flip on the long edge (duplex), or on the short (duplex-short). Each keeps its own offset."
        ),
    ] = "duplex",
    paper: Annotated[
        str, typer.Option(metavar="SIZE", help="The test sheet's paper, such as letter: A5 or larger.")
    ] = "a4",
    lang: Annotated[Literal["en", "zh"], typer.Option(help="The test sheet's language: en or zh.")] = "en",
    out: OutOption = Path("out"),
) -> None:
    """Line the backs up with the fronts on your printer.

    Run it once to get a test sheet. The sheet tells you what to measure and what to type next.
    """
    if not re.fullmatch(r"\w[\w.-]{0,29}", printer):
        hint = "use up to 30 letters, digits and dashes, with no spaces, such as office-laser"
        raise UsageError("printer-name", f'"{printer}" cannot be a printer\'s name', hint)
    if offset or scale:
        _save(printer, sides, offset, scale)
    else:
        _write_sheet(printer, sides, paper, lang, out)


def _write_sheet(printer: str, sides: "Flip", paper: str, lang: str, out: Path) -> None:
    from pnpgen.core.files import output_folder, write_atomic
    from pnpgen.graphics.units import PAPER_SIZES, parse_size
    from pnpgen.impose.calibration import calibration_pages
    from pnpgen.impose.plan import FLIP_EDGES
    from pnpgen.pdf.document import render_pdf
    from pnpgen.text.fonts import FontBook

    try:
        size = parse_size(paper, PAPER_SIZES)
    except Problem as problem:
        raise UsageError(problem.code, problem.message, problem.hint) from None
    edge = FLIP_EDGES[sides]
    pages = calibration_pages(size, sides, printer, lang, FontBook())
    path = output_folder(out) / "calibration.pdf"
    write_atomic(path, render_pdf(pages, title="pnpgen calibrate", lang=lang, duplex=edge))
    say(f"Wrote {display_path(path)}")
    say(f"Print it at 100% on both sides of one sheet, flipped on the {edge} edge, and follow its steps.")


def _save(printer: str, sides: "Flip", offset: Pair, scale: Pair) -> None:
    from pnpgen.core.files import write_atomic
    from pnpgen.load.printers import printers_file, printers_path, saved_printers
    from pnpgen.model.printer import DEFAULT_PRINTER, MAX_OFFSET, MAX_SCALE_ERROR, RULER_MM, Measurements

    printers = saved_printers()
    readings = printers.setdefault(printer, Measurements.model_validate({}))
    if offset:
        hint = "check that the paper size is right, and that the sheet was flipped on the edge that it names"
        readings.offset[sides] = _numbers("--offset", offset, 0, MAX_OFFSET, hint)
    if scale:
        hint = "measure in millimetres; if you did, print the sheet again at 100%, not “Fit to page”"
        readings.scale = _numbers("--scale", scale, RULER_MM, MAX_SCALE_ERROR, hint)
    write_atomic(printers_path(), printers_file(printers))

    say(f'Saved the printer "{printer}" in {printers_path()}')
    for flip, (right, down) in readings.offset.items():
        across = f"{abs(right):g} mm {'left' if right < 0 else 'right'}"
        say(f"  {flip}: backs move {across} and {abs(down):g} mm {'up' if down < 0 else 'down'}")
    width, height = (f"{100 * RULER_MM / length:.4g}%" for length in readings.scale)
    say(f"  pages are drawn at {width} across and {height} down")
    named = printer != DEFAULT_PRINTER
    say(f"To use it: pnpgen build GAME --printer {printer}" if named else "Every build uses it from now on.")


def _numbers(option: str, pair: tuple[str, str], ideal: float, most: float, hint: str) -> tuple[float, float]:
    """Read two measurements as people type them: 1.5, 1,5, 1.5mm or in full-width digits."""
    numbers = []
    for typed in pair:
        plain = unicodedata.normalize("NFKC", typed).replace("−", "-").replace(",", ".").removesuffix("mm")
        if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", plain):
            example = (
                f"put your readings in place of the letters, like {option} {ideal + 0.5:g} {ideal - 1:g}"
            )
            raise UsageError("reading", f'{option} takes two numbers, and "{typed}" is not one', example)
        if abs(float(plain) - ideal) > most:
            message = f"{option} takes numbers from {ideal - most:g} to {ideal + most:g}, not {typed}"
            raise UsageError("reading", message, hint)
        numbers.append(float(plain))
    return numbers[0], numbers[1]
