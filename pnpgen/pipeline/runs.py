"""A whole check, and a whole build."""

from pathlib import Path

from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress, silent
from pnpgen.load import editions_of
from pnpgen.pipeline.examining import Depth, Examined, examine
from pnpgen.pipeline.paper import lay_out, rulebook, rulebook_of
from pnpgen.pipeline.request import Request
from pnpgen.pipeline.reuse import Reuse
from pnpgen.pipeline.writing import Built, write_plans


def check(
    request: Request, report: Report, progress: Progress = silent, reuse: Reuse | None = None
) -> Examined | None:
    """Make every check that a build makes, of the extras too, in every language unless one is asked for.

    Likewise every edition is checked, unless one is asked for.
    """
    examined = examine(request, report, progress, reuse, depth=Depth.CHECK)
    if examined:
        copies = {(piece.component, piece.id): piece.count for piece in examined.pieces}
        lay_out(examined, request, report, progress, copies)
        game = examined.game
        for version in (game, *(() if game.edition else editions_of(game).values())):
            for lang, cards in examined.by_language.items():
                composed = cards if version is game else {}  # an edition's boxes are its own
                rulebook(version, examined.settings, lang, examined.art, report, composed)
    return examined


def build(request: Request, out: Path, report: Report, progress: Progress = silent) -> Built | None:
    """Write a game's PDF, and its rulebook unless cards are picked. With errors, only a draft is written."""
    if (examined := examine(request, report, progress)) is None:
        return None
    return write_examined(examined, request, out, report, progress)


def write_examined(
    examined: Examined, request: Request, out: Path, report: Report, progress: Progress = silent
) -> Built | None:
    """Do the rest of `build`, for a game that has been examined."""
    plan = lay_out(examined, request, report, progress)
    rules = rulebook_of(examined, report)
    if not (plan and (report.ok or request.draft)):
        return None
    [built] = write_plans(
        examined, request, {"": plan}, None if request.only else rules, out, report, progress
    )
    return built
