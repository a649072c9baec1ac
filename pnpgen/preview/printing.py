"""What the page asks in order to print: the sheets, their PDF, and the record of what is on the table."""

import secrets
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pnpgen import pipeline, reprinting
from pnpgen.changes.print_run import PrintRun
from pnpgen.core.diagnostics import Problem, Report
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.pieces import Face
from pnpgen.graphics.units import PAPER_SIZES, Size
from pnpgen.impose import Plan
from pnpgen.load import as_file_name
from pnpgen.model.piece_counts import piece_counts
from pnpgen.model.record import Record
from pnpgen.model.selection import wanted_copies
from pnpgen.playtests import follow_printing
from pnpgen.preview.card_views import Data
from pnpgen.preview.downloads import Download, Downloads, zipped
from pnpgen.preview.orders import (
    CardSheets,
    Order,
    about_cards,
    about_changes,
    card_sheets,
    is_new_rulebook,
    new_backs,
    print_run,
)
from pnpgen.preview.rasteriser import Rasteriser
from pnpgen.preview.rebuilder import Rebuilder
from pnpgen.preview.state import PreviewState
from pnpgen.preview.views import gravest_first

if TYPE_CHECKING:
    from pnpgen.rulebook import Rulebook

__all__ = ["Order", "Printing"]

_ENDINGS = {"all": "", "chosen": "-chosen", "changed": "-changed"}


class Printing:
    def __init__(self, rebuilder: Rebuilder, state: PreviewState, rasteriser: Rasteriser) -> None:
        self._rebuilder, self._state, self._rasteriser = rebuilder, state, rasteriser
        self._out = tempfile.TemporaryDirectory(prefix="pnpgen-", ignore_cleanup_errors=True)
        self._downloads = Downloads(state)

    def close(self) -> None:
        self._out.cleanup()

    def _request_for(self, order: Order) -> pipeline.Request:
        given = order.model_dump(include={"lang", "paper", "sides", "low_ink", "cutter"})
        settings = {name: value for name, value in given.items() if value not in (None, "")}
        return replace(
            self._rebuilder.request,
            settings=settings,
            only=order.only,
            changed=order.changed,
            edition=order.edition or None,
        )

    def sheets(self, order: Order) -> Data:
        """Describe the pages that a draft would have. The problems are only those of laying them out."""
        request, report = replace(self._request_for(order), draft=True), Report()
        reuse = self._rebuilder.reuse()
        if not (
            examined := reuse and pipeline.examine(request, Report(), reuse=reuse, depth=pipeline.Depth.CARDS)
        ):
            raise Problem("nothing-to-print", "the game cannot be read")
        downloads = self._downloads.of_kind(order.what, examined.lang, examined.game.edition)
        if order.rulebook:
            rules = pipeline.rulebook_of(examined, report)
            pages = rules.pages if rules else []
            about: Data = {"summary": rules and rules.summary, "duplex": bool(rules and rules.is_booklet)}
        else:
            is_compared = order.changed or any(one.rulebook for one in downloads)
            rules = pipeline.rulebook_of(examined, Report()) if is_compared else None
            sheets = card_sheets(examined, request, report)
            pages = sheets.plan.pages if sheets.plan else []
            about = about_cards(examined, sheets) | about_changes(examined, sheets, order)
            about["newRulebook"] = order.changed and is_new_rulebook(rules, examined)
        looks = [drawing_digest(Face(page.size, "card", page.frame)) for page in pages]
        self._state.offer("sheets", dict(zip(looks, pages, strict=True)))
        return about | {
            "paper": _paper_name(examined.settings.paper),
            "papers": list(
                dict.fromkeys([*sorted(PAPER_SIZES), _paper_name(examined.game.spec.print.paper)])
            ),
            "lowInk": examined.settings.low_ink,
            "cutter": examined.settings.cutter,
            "hasRulebook": bool(examined.game.spec.rulebook),
            "pages": [
                {"look": look, "width": page.size.width, "height": page.size.height, "names": page.bookmarks}
                for look, page in zip(looks, pages, strict=True)
            ],
            "outdated": [one.id for one in downloads if _is_outdated(one, examined, rules)],
            "problems": _listed(report),
        }

    def download(self, order: Order) -> Data:
        """Write the PDFs as `build` does: from the files, with no earlier work, and not past an error."""
        request, report = self._request_for(order), Report()
        if not (examined := pipeline.examine(request, report)):
            return {"files": [], "problems": _listed(report)}
        sheets = CardSheets() if order.rulebook else card_sheets(examined, request, report)
        rules = pipeline.rulebook_of(examined, report)
        run = print_run(order, examined, sheets, rules)
        rules = rules if run.rulebook else None
        if not (report.ok and (sheets.plan or rules)):
            return {"files": [], "problems": _listed(report)}
        folder = Path(self._out.name, secrets.token_hex(16))
        request = replace(request, name=_file_name(examined))
        cut_files = None
        with self._rasteriser.painting:
            if sheets.plan:
                plans = {_ENDINGS[order.what]: sheets.plan}
                [built] = pipeline.write_plans(examined, request, plans, rules, folder, report)
                files, rulebook = built.files, built.rules.files[0] if built.rules else None
                if built.cut_files:
                    cut_files = zipped(built.cut_files, folder / f"{files[0].stem}-cut.zip")
            else:
                assert rules is not None
                files, rulebook = [], _write_rulebook(examined, request, rules, folder)
        download = Download(folder, order.what, run, files, rulebook, _paper_name(examined.settings.paper))
        download.cut_files = cut_files
        if sheets.plan:
            download.has_pictures, download.hand_cut = bool(sheets.plan.pictures), sheets.plan.hand_cut
        download.cards = [card for card in run.cards or () if sheets.copies.get((card.component, card.id))]
        download.is_fronts_only = examined.settings.sides == "single"
        if download.is_fronts_only:
            table = pipeline.cards_on_paper(examined.game, examined.lang, examined.art)
            download.unprinted_backs = new_backs(Record({examined.lang: table}), run)
        self._downloads.add(download)
        return {"download": download.id, "files": download.links, "problems": _listed(report)}

    def mark_printed(self, order: Order) -> Data:
        """Record what the fetched files of a download hold. If there are none, ask the page to `confirm`."""
        download = None if order.confirmed else self._download_to_mark(order)
        if download and (run := download.unmarked_run()):
            return self._record_download(run, download)
        question: Data = {"count": None, "problems": [], "confirm": True}
        if not (order.confirmed or order.what == "changed"):
            return question
        request, report = self._request_for(order), Report()
        if not (examined := pipeline.examine(request, report)):
            return {"count": None, "problems": _listed(report)}
        sheets = card_sheets(examined, request, report) if order.what == "changed" else CardSheets()
        run = print_run(order, examined, sheets, pipeline.rulebook_of(examined, report))
        if not report.ok:
            return {"count": None, "problems": _listed(report)}
        if order.confirmed:
            return self._record(run)
        if sheets.copies or (run.rulebook and not sheets.picked):
            return question
        # No card needs printing, so there are only cards to pull out, and no file could hold those.
        return self._record(replace(run, rulebook=None) if run.rulebook else run)

    def _record_download(self, run: PrintRun, download: Download) -> Data:
        """Record a download's run, and say where the record then differs from the files that were fetched."""
        before = reprinting.current_record(run.game)
        is_rulebook_recorded = before.rulebooks.get(run.lang, "") in self._downloads.rulebooks_since(download)
        is_rulebook_unfetched = bool(download.rulebook and download.rulebook not in download.fetched)
        return self._record(run, download) | {
            "rulebookLeftOut": is_rulebook_unfetched and not is_rulebook_recorded,
            "unprintedBacks": new_backs(before, run) if download.is_fronts_only else [],
        }

    def _record(self, run: PrintRun, download: Download | None = None) -> Data:
        before = reprinting.current_record(run.game).tables.get(run.lang, [])
        table = reprinting.record_run(run).tables.get(run.lang, [])
        follow_printing(run.game, run.lang, before, table, Report())  # the notes show their own fault
        self._downloads.marked(download)
        count = sum(piece_counts(run.game, ((card.component, card.id, card.count) for card in table)))
        return {"count": count, "onlyRulebook": run.cards is None, "problems": []}

    def _download_to_mark(self, order: Order) -> Download | None:
        if order.download:
            return self._downloads.with_id(order.download)
        loaded = pipeline.open_request(self._request_for(order), Report(), self._rebuilder.game)
        downloads = self._downloads.of_kind(order.what, loaded.lang, loaded.game.edition) if loaded else []
        return next((one for one in reversed(downloads) if one.fetched), None)


def _is_outdated(download: Download, examined: pipeline.Examined, rules: "Rulebook | None") -> bool:
    """Tell whether the cards or the rulebook that a download is of have changed since it was made."""
    run = download.run
    if download.rulebook and run.rulebook != (rules and rules.fingerprint):
        return True
    if run.cards is None:
        return False
    then = {(card.component, card.id): (card.look, card.count) for card in run.cards}
    now = {(piece.component, piece.id): (piece.fingerprints, piece.count) for piece in examined.pieces}
    if download.what == "chosen":
        return any(then.get(key) != now.get(key) for key in wanted_copies(run.game, run.only))
    before = sorted(card for key, card in then.items() if not run.game.components[key[0]].extra)
    return before != sorted(card for key, card in now.items() if not examined.game.components[key[0]].extra)


def _file_name(examined: pipeline.Examined) -> str:
    """Name a download after its game and, unless that is the game's usual one, its language."""
    game = examined.game
    is_usual = examined.lang == game.language(game.spec.print.lang)
    return game.file_name if is_usual else as_file_name(f"{game.file_name}-{examined.lang}")


def _write_rulebook(
    examined: pipeline.Examined, request: pipeline.Request, rules: "Rulebook", folder: Path
) -> Path:
    plans = {"-rules": Plan(rules.pages, "short" if rules.is_booklet else None, rules.summary)}
    unsplit = replace(examined, settings=examined.settings.model_copy(update={"split": False}))
    [built] = pipeline.write_plans(unsplit, request, plans, None, folder, Report())
    return built.files[0]


def _paper_name(paper: Size) -> str:
    return next((name for name, size in PAPER_SIZES.items() if size == paper), str(paper))


def _listed(report: Report) -> list[Data]:
    return [found.as_json() for found in gravest_first(report) if found.severity != "note"]
