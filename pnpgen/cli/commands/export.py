"""`pnpgen export`: check a game, then write its files for a print shop or a virtual table."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from pnpgen.cli.games import Outcome, for_each_game, game_files, problem_counts
from pnpgen.cli.options import (
    GameArgument,
    JsonOption,
    LangOption,
    OnlyOption,
    OutOption,
    StrictOption,
)
from pnpgen.cli.output import progress_line
from pnpgen.core.diagnostics import Report, display_path
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

_TARGETS = (
    "png (an image of each face), pdf (one card a page), tgc (The Game Crafter), "
    "mpc (MakePlayingCards), tts (Tabletop Simulator) or html (a gallery for the browser)."
)


def command(
    game: GameArgument,
    to: Annotated[str, typer.Option("--to", metavar="TARGET", help=_TARGETS, show_default=False)],
    out: OutOption = Path("out"),
    lang: LangOption = None,
    only: OnlyOption = None,
    dpi: Annotated[
        int | None,
        typer.Option(metavar="NUMBER", help="Pixels to the inch, for png (300), tts and html (200)."),
    ] = None,
    bleed: Annotated[
        str | None,
        typer.Option(metavar="LENGTH", help="Colour carried past the cut, for png (none) and pdf (0.125in)."),
    ] = None,
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="For tts: the web folder to which you will upload the images."),
    ] = None,
    paired_names: Annotated[
        bool,
        typer.Option("--paired-names", help="For tgc: name files NAME\\[face].png and NAME\\[back].png."),
    ] = False,
    strict: StrictOption = False,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Check a game, then write files for a print shop or a virtual table to out/GAME/TARGET."""
    from pnpgen import pipeline
    from pnpgen.export.job import ExportJob, decks_of
    from pnpgen.export.targets import Target, export
    from pnpgen.model.selection import left_out_summary

    target = Target(to.lower(), dpi, None if bleed is None else 0.0, base_url, paired_names or None)
    # What the game file sets for playtests on a home printer does not belong on a shop's cards.
    given = {"lang": lang, "bleed": bleed, "low_ink": False, "stamp": False}
    settings = {name: value for name, value in given.items() if isinstance(value, str | bool)}

    def write(file: Path, report: Report) -> Outcome:
        request = pipeline.Request(file, settings, only or (), lone=lone)
        exported = None
        with progress_line() as progress:
            if target.name == "html":
                from pnpgen.preview.gallery import write_gallery

                exported = write_gallery(request, target.dpi, out, report, progress)
            elif examined := pipeline.examine(request, report, progress):
                chosen = pipeline.chosen_pieces(examined, request)
                decks = decks_of(examined.game, examined.lang, examined.pieces, chosen)
                job = ExportJob(examined.game, examined.lang, decks, report, progress)
                asked = target if bleed is None else replace(target, bleed=examined.settings.bleed)
                exported = export(job, asked, out)
        if exported is None:
            return {"files": []}, f"{display_path(file)}: {problem_counts(report)}; nothing was written"
        files = [display_path(path) for path in exported.files]
        summary = exported.summary + left_out_summary(report)
        return {"files": files}, f"Wrote {display_path(exported.folder)}: {summary}"

    for_each_game(game_files([game]), write, as_json, strict)
