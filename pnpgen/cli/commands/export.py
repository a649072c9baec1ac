"""`pnpgen export`: check a game, then write its files for a print shop or a virtual table."""

from pathlib import Path
from typing import Annotated

import typer

from pnpgen.cli.games import Outcome, for_each_game, game_files, problem_counts
from pnpgen.cli.options import (
    EditionOption,
    GameArgument,
    JsonOption,
    LangOption,
    OnlyOption,
    OutOption,
    StrictOption,
)
from pnpgen.cli.output import progress_line
from pnpgen.core.diagnostics import Report, display_path
from pnpgen.export.targets import check_target, targets_help, targets_taking
from pnpgen.graphics.units import INCH
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions


def _in_inches(length: float) -> str:
    return f"{length / INCH:g}in" if length else "none"


_DPI = f"Pixels to the inch, for {targets_taking('dpi', str)}."
_BLEED = f"Colour carried past the cut, for {targets_taking('bleed', _in_inches)}."
_BASE_URL = f"For {targets_taking('base_url')}: the web folder to which you will upload the images."
_PAIRED_NAMES = f"For {targets_taking('paired_names')}: name files NAME\\[face].png and NAME\\[back].png."
_NEAREST_SIZE = f"For {targets_taking('nearest_size')}: lay each deck out again at the shop's nearest size."
_NUMBERED = f"For {targets_taking('numbered')}: number the images in deck order, one for each copy of a card."
_SPLIT = f"For {targets_taking('split')}: write fronts and backs as two files."


def command(
    game: GameArgument,
    to: Annotated[str, typer.Option("--to", metavar="TARGET", help=targets_help(), show_default=False)],
    out: OutOption = Path("out"),
    lang: LangOption = None,
    edition: EditionOption = None,
    only: OnlyOption = None,
    dpi: Annotated[int | None, typer.Option(metavar="NUMBER", help=_DPI)] = None,
    bleed: Annotated[str | None, typer.Option(metavar="LENGTH", help=_BLEED)] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help=_BASE_URL)] = None,
    paired_names: Annotated[bool, typer.Option("--paired-names", help=_PAIRED_NAMES)] = False,
    nearest_size: Annotated[bool, typer.Option("--nearest-size", help=_NEAREST_SIZE)] = False,
    numbered: Annotated[bool, typer.Option("--numbered", help=_NUMBERED)] = False,
    split: Annotated[bool, typer.Option("--split", help=_SPLIT)] = False,
    strict: StrictOption = False,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Check a game, then write files for a print shop or a virtual table to out/GAME/TARGET."""
    from pnpgen import pipeline
    from pnpgen.exporting import export_game
    from pnpgen.model.selection import left_out_summary

    target = to.lower()
    options = {"dpi": dpi, "bleed": bleed, "base_url": base_url}
    switches = {
        "paired_names": paired_names,
        "nearest_size": nearest_size,
        "numbered": numbered,
        "split": split,
    }
    given = {name: value for name, value in options.items() if value is not None}
    given |= {name: True for name, is_on in switches.items() if is_on}
    check_target(target, given)
    settings = {} if lang is None else {"lang": lang}

    def write(file: Path, report: Report) -> Outcome:
        request = pipeline.Request(file, settings, only or (), lone=lone, edition=edition)
        with progress_line() as progress:
            exported = export_game(request, target, given, out, report, progress)
        if exported is None:
            return {
                "files": [],
                "resized": [],
            }, f"{display_path(file)}: {problem_counts(report)}; nothing was written"
        files = [display_path(path) for path in exported.files]
        summary = exported.summary + left_out_summary(report)
        resized = [one.as_json() for one in exported.resized]
        return {"files": files, "resized": resized}, f"Wrote {display_path(exported.folder)}: {summary}"

    for_each_game(game_files([game]), write, as_json, strict)
