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
from pnpgen.export.nearest_size import Resized, compare_sizes, nearest_sizes
from pnpgen.export.options import ExportOptions
from pnpgen.export.run import Exported, run_export
from pnpgen.export.shop_sizes import SHOPS, Shop
from pnpgen.export.targets import TARGETS
from pnpgen.graphics.pieces import Page, Piece
from pnpgen.load import with_sizes
from pnpgen.model.game import Card
from pnpgen.model.selection import wanted_copies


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
    resized: list[Resized] = []
    if given.get("nearest_size"):
        examined, resized = _at_nearest_sizes(request, SHOPS[name], report, progress)
    else:
        examined = pipeline.examine(request, report, progress)
    if examined is None:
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
        set_rulebook=partial(_rulebook_pages, examined, report),
        report=report,
        progress=progress,
    )
    exported = run_export(job, target.planner()(job), out)
    if exported and resized:
        summary = f"{exported.summary}; resized: {', '.join(one.component for one in resized)}"
        return exported._replace(summary=summary, resized=resized)
    return exported


def _at_nearest_sizes(
    request: pipeline.Request, shop: Shop, report: Report, progress: Progress
) -> tuple[pipeline.Examined | None, list[Resized]]:
    """Examine the game with its decks at the shop's sizes. What is wrong only at their own does not count."""
    if (game := pipeline.load(request, report)) is None:
        return None, []
    chosen = {component for (component, _), count in wanted_copies(game, request.only).items() if count}
    sizes = nearest_sizes(shop, game, chosen)
    # The remedies for an overflow are tried at the file's own size, so they say nothing of another.
    depth = pipeline.Depth.CARDS if sizes else pipeline.Depth.BUILD
    examined = pipeline.examine(
        request, report, progress, game=with_sizes(game.whole_game, sizes), depth=depth
    )
    if examined is None:
        return None, []
    names = {*chosen, *sizes}
    return examined, compare_sizes(game, examined.game, names, examined.lang, examined.art, report)


def _rulebook_pages(examined: pipeline.Examined, report: Report) -> list[Page]:
    """Set the rulebook. One that has an error is left out, since the pieces can be ordered without it."""
    book = pipeline.rulebook_of(examined, found := Report())
    if found.ok:
        report.extend(found)
        return book.reading_order if book else []
    message = f"the rulebook is left out, since it has an error: {found.errors[0].message}"
    report.warning("left-out", message, examined.game.spec.at("rulebook"), hint="pnpgen check shows where")
    return []


def _in_every_language(
    first: pipeline.Examined, request: pipeline.Request, report: Report, progress: Progress
) -> PiecesByLanguage:
    versions = {first.lang: _chosen(first, request)}
    reuse = pipeline.Reuse(first.game, first.art, defaultdict(CardCache), lambda *_: None)
    for lang in () if "lang" in request.settings else first.game.languages:
        other = replace(request, settings={**request.settings, "lang": lang})
        if lang not in versions and (
            examined := pipeline.examine(other, report, progress, reuse, depth=pipeline.Depth.CARDS)
        ):
            versions[lang] = _chosen(examined, request)
    return versions


def _chosen(examined: pipeline.Examined, request: pipeline.Request) -> dict[Card, Piece]:
    cards = {(card.component, card.id): card for card in examined.cards}
    return {cards[piece.component, piece.id]: piece for piece in pipeline.chosen_pieces(examined, request)}
