"""`pnpgen printed`: record the cards as the ones on the table."""

from pathlib import Path
from typing import Annotated

import typer

from pnpgen.cli.games import problem_counts
from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption, OnlyOption
from pnpgen.cli.output import finish, print_diagnostics, progress_line, say
from pnpgen.core.diagnostics import Report, display_path, plural
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions


def command(
    game: GameArgument,
    lang: LangOption = None,
    edition: EditionOption = None,
    only: OnlyOption = None,
    out: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="The folder that build wrote under.")
    ] = Path("out"),
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Record the cards, as they are now, as the ones on the table."""
    from pnpgen import pipeline, reprinting
    from pnpgen.model.piece_counts import piece_counts
    from pnpgen.model.selection import left_out_summary
    from pnpgen.playtests import follow_printing

    report = Report()
    request = pipeline.Request(game, {"lang": lang} if lang else {}, only or (), lone=lone, edition=edition)
    with progress_line() as progress:
        recorded = reprinting.mark_printed(request, out, report, progress)
    if recorded is None:
        if as_json:
            finish(report, {"files": []})
        print_diagnostics(report)
        say(f"{game}: {problem_counts(report)}; nothing was recorded")
        raise typer.Exit(1)
    follow_printing(recorded.game, recorded.lang, recorded.before, recorded.cards, report)
    count = sum(piece_counts(recorded.game, ((c.component, c.id, c.count) for c in recorded.cards)))
    if as_json:
        finish(report, {"files": [display_path(recorded.file)], "lang": recorded.lang, "count": count})
    language = f" in {recorded.lang}" if recorded.lang else ""
    summary = f"{plural(count, 'piece')} on the table{language}{left_out_summary(report)}"
    say(f"Wrote {display_path(recorded.file)}: {summary}")
    if recorded.outstanding:
        say(f"Still to print or pull out: {plural(len(recorded.outstanding), 'change')}; see pnpgen diff")
    finish(report)
