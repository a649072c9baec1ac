"""Checking a game, and handing its pieces to an export target."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pnpgen import pipeline
from pnpgen.compose import CardCache
from pnpgen.core.diagnostics import Report
from pnpgen.core.progress import Progress
from pnpgen.export.job import ExportJob, PiecesByLanguage, decks_of
from pnpgen.export.options import ExportOptions
from pnpgen.export.run import Exported, run_export
from pnpgen.export.targets import TARGETS
from pnpgen.graphics.pieces import Piece
from pnpgen.model.game import Card


def export_game(
    request: pipeline.Request,
    name: str,
    given: Mapping[str, Any],
    out: Path,
    report: Report,
    progress: Progress,
) -> Exported | None:
    """Export a game to the target `name`, with the options that were `given`. Returns None on any error."""
    # What the game file sets for playtests on a home printer does not belong on a shop's cards.
    settings = {**request.settings, "low_ink": False, "stamp": False}
    if "bleed" in given:
        settings["bleed"] = given["bleed"]
    request = replace(request, settings=settings)
    if (examined := pipeline.examine(request, report, progress)) is None:
        return None
    target = TARGETS[name]
    options = {**target.options, **given}
    if "bleed" in given:  # it was read as a length along with the print settings
        options["bleed"] = examined.settings.bleed
    chosen = pipeline.chosen_pieces(examined, request)
    job = ExportJob(
        target=name,
        options=ExportOptions(**options),
        game=examined.game,
        lang=examined.lang,
        decks=decks_of(examined.game, examined.lang, examined.pieces, chosen),
        art=examined.art,
        in_every_language=partial(_in_every_language, examined, request, report, progress),
        report=report,
        progress=progress,
    )
    return run_export(job, target.planner()(job), out)


def _in_every_language(
    first: pipeline.Examined, request: pipeline.Request, report: Report, progress: Progress
) -> PiecesByLanguage:
    versions = {first.lang: _chosen(first, request)}
    reuse = pipeline.Reuse(first.game, first.art, defaultdict(CardCache), lambda *_: None)
    for lang in () if "lang" in request.settings else first.game.languages:
        other = replace(request, settings={**request.settings, "lang": lang})
        if lang not in versions and (
            examined := pipeline.examine(other, report, progress, reuse, remedies=False)
        ):
            versions[lang] = _chosen(examined, request)
    return versions


def _chosen(examined: pipeline.Examined, request: pipeline.Request) -> dict[Card, Piece]:
    cards = {(card.component, card.id): card for card in examined.cards}
    return {cards[piece.component, piece.id]: piece for piece in pipeline.chosen_pieces(examined, request)}
