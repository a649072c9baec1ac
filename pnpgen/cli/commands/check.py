"""`pnpgen check`: every check that a build makes, with nothing written."""

from pathlib import Path

from pnpgen.cli.games import Outcome, for_each_game, game_files, problem_counts
from pnpgen.cli.options import (
    EditionOption,
    GamesArgument,
    JsonOption,
    LangOption,
    StrictOption,
)
from pnpgen.cli.output import progress_line
from pnpgen.cli.readings import with_reading
from pnpgen.core.diagnostics import Report, display_path, plural
from pnpgen.core.workers import cores
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions


def command(
    games: GamesArgument = None,
    lang: LangOption = None,
    edition: EditionOption = None,
    strict: StrictOption = False,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Check the counts, the setups and every face, in every language and edition. Writes nothing."""
    from pnpgen import pipeline

    def check(file: Path, report: Report) -> Outcome:
        request = pipeline.Request(
            file, {"lang": lang} if lang else {}, lone=lone, edition=edition, cores=cores()
        )
        with progress_line() as progress:
            examined = pipeline.check(request, report, progress)
        if examined is None:
            return {}, f"{display_path(file)}: {problem_counts(report)}"
        pieces = plural(sum(part.count for part in examined.game.components.values()), "piece")
        count = 0 if edition else len(examined.game.spec.editions)
        editions = f" and {plural(count, 'edition')}" if count else ""
        return with_reading(
            ({}, f"{examined.game.file_name}: {pieces}{editions} checked, {problem_counts(report)}"),
            examined.game,
        )

    for_each_game(game_files(games), check, as_json, strict)
