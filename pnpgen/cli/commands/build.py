"""`pnpgen build`: check a game, then write its sheets."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnpgen.cli.games import Outcome, for_each_game, game_files, problem_counts
from pnpgen.cli.options import (
    EditionOption,
    GamesArgument,
    JsonOption,
    LangOption,
    OnlyOption,
    OutOption,
    StrictOption,
)
from pnpgen.cli.output import progress_line
from pnpgen.cli.readings import with_reading
from pnpgen.cli.reprinting import cards_to_pull, command_line, extras_to_print
from pnpgen.core.diagnostics import Report, UsageError, display_path, plural
from pnpgen.core.workers import cores
from pnpgen.graphics.picture_files import is_pdf
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions
from pnpgen.resources import GAME_FILE, given_name

if TYPE_CHECKING:
    from pnpgen.pipeline import Built, Request
    from pnpgen.reprinting import Reprint

_ONLY_PART = "; it holds only what --only picks (--name keeps the full file)"
_MAIL_BYTES = 18_000_000  # mail services take 25 MB, and encoding an attachment adds a third
_CLASSIC = "For framed cards, coloured by type, add: --layout classic"
_PAPER = "Paper (game.yaml may set these under print)"


def _choice(flag: str, metavar: str, text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel=_PAPER)


def _switch(name: str, text: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=text, show_default=False, rich_help_panel=_PAPER)


OptionalText = str | None
Switch = bool | None


def command(
    games: GamesArgument = None,
    out: OutOption = Path("out"),
    lang: LangOption = None,
    edition: EditionOption = None,
    only: OnlyOption = None,
    name: Annotated[
        OptionalText,
        typer.Option("--name", metavar="NAME", help="Write NAME.pdf, and leave the usual file alone."),
    ] = None,
    changed: Annotated[
        bool,
        typer.Option(
            "--changed", help="Also write GAME-changed.pdf: the cards changed since pnpgen printed."
        ),
    ] = False,
    draft: Annotated[
        bool, typer.Option("--draft", help="Print despite errors, marking the faulty cards.")
    ] = False,
    printer: Annotated[
        OptionalText, typer.Option(metavar="NAME", help="A printer saved with pnpgen calibrate.")
    ] = None,
    paper: Annotated[
        OptionalText,
        _choice("--paper", "SIZE", "a4 (default), letter, a2 to a6, legal, tabloid, or 200x300mm."),
    ] = None,
    sides: Annotated[
        OptionalText,
        _choice(
            "--sides", "HOW", "single, duplex (long edge), duplex-short or fold. Duplex if there are backs."
        ),
    ] = None,
    margin: Annotated[
        OptionalText, _choice("--margin", "LENGTH", "Unprinted edge of the paper. Default 6.35mm.")
    ] = None,
    gap: Annotated[
        OptionalText, _choice("--gap", "LENGTH", "Room between pieces. Cards share cuts by default.")
    ] = None,
    bleed: Annotated[
        OptionalText, _choice("--bleed", "LENGTH", "Colour carried past every cut, such as 3mm.")
    ] = None,
    marks: Annotated[
        OptionalText, _choice("--marks", "KIND", "corners (default), lines, outlines or none.")
    ] = None,
    cutter: Annotated[
        OptionalText,
        _choice("--cutter", "MACHINE", "silhouette, cricut or laser: write its cut files too. Or none."),
    ] = None,
    low_ink: Annotated[Switch, _switch("low-ink", "Outlines in place of fills.")] = None,
    contents: Annotated[Switch, _switch("contents", "Open with a contents page.")] = None,
    mix: Annotated[Switch, _switch("mix", "Let components share sheets.")] = None,
    tokens_apart: Annotated[Switch, _switch("tokens-apart", "Keep tokens on sheets of their own.")] = None,
    split: Annotated[Switch, _switch("split", "Also write fronts and backs as two files.")] = None,
    booklet: Annotated[Switch, _switch("booklet", "Print the rulebook as a folded booklet.")] = None,
    stamp: Annotated[Switch, _switch("stamp", "Print a small revision code on each front.")] = None,
    max_dpi: Annotated[
        int | None,
        typer.Option(
            min=10,
            max=2400,
            metavar="N",
            help="Scale finer pictures down to this. Default 600; 150 suits a screen or a playtest.",
        ),
    ] = None,
    jpeg_quality: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=100,
            metavar="N",
            help="Store each picture as a JPEG of this quality, such as 80, if that makes it smaller. "
            "Transparency is kept.",
        ),
    ] = None,
    strict: StrictOption = False,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Check a game, then write print-ready sheets to out/GAME/GAME.pdf."""
    from pnpgen import pipeline
    from pnpgen.model.selection import left_out_summary

    given = {
        "lang": lang,
        "paper": paper,
        "sides": sides,
        "margin": margin,
        "gap": gap,
        "bleed": bleed,
        "marks": marks,
        "cutter": cutter,
        "low_ink": low_ink,
        "contents": contents,
        "mix": mix,
        "tokens_apart": tokens_apart,
        "split": split,
        "booklet": booklet,
        "stamp": stamp,
    }
    settings = {name: value for name, value in given.items() if value is not None}
    files = game_files(games)
    _refuse_same_names(files)
    name = None if name is None else _pdf_name(name)

    def build(file: Path, report: Report) -> Outcome:
        request = pipeline.Request(file, settings, only or (), printer, draft, lone, name)
        request = replace(request, max_dpi=max_dpi, jpeg_quality=jpeg_quality, cores=cores(), edition=edition)
        examined = None
        with progress_line() as progress:
            if changed:
                from pnpgen.reprinting import reprint

                if made := reprint(request, out, report, progress):
                    return _reprinted(made, request, report, left_out_summary(report))
            else:
                examined = pipeline.examine(request, report, progress)
            if examined and (built := pipeline.write_examined(examined, request, out, report, progress)):
                keys, line = _written(built, report)
                line += left_out_summary(report)
                line += _ONLY_PART if only and not name else ""
                keys, line = with_reading((keys, line), examined.game)
                is_plain = file.name != GAME_FILE and file.is_file() and not (lone.layout or is_pdf(file))
                return keys, f"{line}\n{_CLASSIC}" if is_plain else line
        advice = "" if draft else " (--draft prints anyway)"
        line = f"{display_path(file)}: {problem_counts(report)}; nothing was written{advice}"
        return with_reading(({"files": [], "sheets": 0}, line), examined.game if examined else None)

    for_each_game(files, build, as_json, strict)


def _written(built: "Built", report: Report) -> Outcome:
    written = [display_path(path) for path in built.files]
    if (size := built.files[0].stat().st_size) > _MAIL_BYTES:
        message = f"{written[0]} is {size / 1e6:,.0f} MB, which is too large for most email"
        hint = "for a smaller copy to send, add: --name small --max-dpi 150 --jpeg-quality 75"
        report.note("large-file", message, hint=hint)
    draft = "" if report.ok else f"; a draft with {problem_counts(report)}"
    line = f"Wrote {', '.join(written)}: {built.summary}{draft}"
    if built.rules:
        written.append(display_path(built.rules.files[0]))
        line += f"\nWrote {written[-1]}: {built.rules.summary}"
    if built.cut_files:
        written += map(display_path, built.cut_files)
        line += (
            f"\nWrote {display_path(built.cut_files[0].parent)}: {plural(len(built.cut_files), 'cut file')}"
        )
    return {"files": written, "sheets": built.sheets}, line


def _reprinted(reprint: "Reprint", request: "Request", report: Report, left_out: str) -> Outcome:
    game, lang, changes = reprint.examined.game, reprint.examined.lang, reprint.changes
    keys, line = _written(reprint.whole, report)
    lines = [line]
    keys["changed_sheets"] = reprint.changed.sheets if reprint.changed else 0
    if reprint.changed:
        more, line = _written(reprint.changed, report)
        keys["files"] = list(dict.fromkeys(keys["files"] + more["files"]))
        lines.append(line + left_out)
    elif any(change.to_print for change in changes):
        lines.append(f"None of the cards asked for needs printing{left_out}.")
    else:
        lines.append("No card needs printing." if changes else "Nothing has changed since it was printed.")
    if reprint.rulebook:
        lines.append("The rulebook has changed too.")
    if request.only:
        changes = reprint.picked
    else:
        lines += extras_to_print(game, changes, command_line("build", request, game, lang, "--changed"))
    pulling = cards_to_pull(game, changes, lang, stamps=reprint.examined.settings.stamp)
    if (reprint.changed or pulling) and report.ok:
        lines += [*pulling, f"When that is done, run: {command_line('printed', request, game, lang)}"]
    return keys, "\n".join(lines)


def _pdf_name(typed: str) -> str:
    from pnpgen.load import as_file_name

    name = typed[:-4] if typed.lower().endswith(".pdf") else typed
    if not name or as_file_name(name) != name:
        hint = "use a plain name, such as --name playtest; --out chooses the folder"
        raise UsageError("usage", f'--name "{typed}" cannot be the name of a file', hint)
    return name


def _refuse_same_names(files: list[Path]) -> None:
    """Refuse two games of one name. They would write one file, and the first would be lost in silence."""
    from pnpgen.load import as_file_name

    seen: dict[str, Path] = {}
    for file in files:
        name = as_file_name(given_name(file)).casefold()
        if seen.setdefault(name, file) != file:
            message = (
                f"{display_path(seen[name])} and {display_path(file)} would both be written to {name}.pdf"
            )
            raise UsageError("usage", message, "rename one, or build them apart with --out")
