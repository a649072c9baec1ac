"""The targets of `pnpgen export`: the options, checks and output of each."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, UsageError, did_you_mean, listed, plural
from pnpgen.core.files import output_folder
from pnpgen.export.card_pages import write_card_pages
from pnpgen.export.edges import check_bleed
from pnpgen.export.face_images import plain_image_jobs, write_faces
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import Deck, ExportJob
from pnpgen.export.shops import SHOPS, shop_image_jobs
from pnpgen.export.tabletop import tabletop_decks, write_tabletop
from pnpgen.graphics.pieces import ART_BLEED
from pnpgen.graphics.units import MM

_OPTIONS = {
    "png": ("dpi", "bleed"),
    "pdf": ("bleed",),
    "tgc": ("paired_names",),
    "mpc": (),
    "tts": ("dpi", "base_url"),
    "html": ("dpi",),
}
_MIN_DPI, _MAX_DPI = 10, 2400
_PRINT_DPI, _TABLE_DPI = 300, 200
_WEB_FOLDER = re.compile(r"https?://[^\s/?#]+[^\s?#]*", re.IGNORECASE)

Writer = Callable[[ExportFolder], None]


@dataclass(frozen=True)
class Target:
    """An export target and its options. An option that is wrong for the target raises `UsageError`."""

    name: str
    dpi: int | None = None
    bleed: float | None = None
    base_url: str | None = None
    paired_names: bool | None = None

    def __post_init__(self) -> None:
        if self.name not in _OPTIONS:
            raise UsageError(
                "usage", f'--to: there is no target "{self.name}"', did_you_mean(self.name, _OPTIONS)
            )
        for option in ("dpi", "bleed", "base_url", "paired_names"):
            if getattr(self, option) is not None and option not in _OPTIONS[self.name]:
                targets = listed([name for name, options in _OPTIONS.items() if option in options])
                message = f"--{option.replace('_', '-')} does not go with --to {self.name}"
                raise UsageError("usage", message, f"it is for {targets}")
        if self.dpi is not None and not _MIN_DPI <= self.dpi <= _MAX_DPI:
            hint = f"use {_MIN_DPI} to {_MAX_DPI}; print shops ask for {_PRINT_DPI}"
            raise UsageError("usage", f"--dpi {self.dpi} is out of range", hint)
        if self.base_url is not None and not _WEB_FOLDER.fullmatch(self.base_url):
            hint = "write it like https://example.com/my-game/, with no spaces, ? or #"
            raise UsageError(
                "usage", f'--base-url "{self.base_url}" is not the address of a web folder', hint
            )


class Exported(NamedTuple):
    folder: Path
    files: list[Path]
    summary: str


def export(job: ExportJob, target: Target, out: Path) -> Exported | None:
    """Make the target's own checks and then, if the game has no errors, write its folder."""
    plans = {"png": _png, "pdf": _pdf, "tts": _tabletop}
    decks, write = plans.get(target.name, _shop)(job, target)
    if not decks and job.report.ok:
        message = f"{job.game.name} has nothing that can be exported to {target.name}"
        job.report.error("nothing-to-print", message, job.game.spec.at("components"))
    if not job.report.ok:
        return None
    with ExportFolder(output_folder(out, job.game.name, target.name), job.report) as folder:
        write(folder)
        files = folder.commit()
    summary = f"{_piece_counts(decks)} in {plural(len(files), 'file')}"
    if left_out := [deck for deck in job.decks if deck not in decks]:
        summary += f"; left out: {', '.join(deck.component.id for deck in left_out)}"
    return Exported(folder.path, files, summary)


def _piece_counts(decks: list[Deck]) -> str:
    nouns = dict.fromkeys(deck.noun for deck in decks)
    return ", ".join(plural(sum(deck.count for deck in decks if deck.noun == noun), *noun) for noun in nouns)


def _png(job: ExportJob, target: Target) -> tuple[list[Deck], Writer]:
    bleed = target.bleed or 0.0
    _check_for_print(job, bleed, "only its fronts are written")
    factories = {}
    for deck in job.decks:
        try:
            factories[deck] = plain_image_jobs(deck, target.dpi or _PRINT_DPI, bleed)
        except Problem as problem:
            deck.diagnose(job.report, "error", problem.code, problem.message, problem.hint, "size")
    return job.decks, partial(write_faces, factories, progress=job.progress)


def _pdf(job: ExportJob, target: Target) -> tuple[list[Deck], Writer]:
    bleed = ART_BLEED if target.bleed is None else target.bleed
    _check_for_print(job, bleed, "that side stays blank")

    def write(folder: ExportFolder) -> None:
        for deck in job.decks:
            folder.write(f"{deck.name}.pdf", partial(write_card_pages, deck, bleed, job.progress))

    return job.decks, write


def _check_for_print(job: ExportJob, bleed: float, without_back: str) -> None:
    for deck in job.decks:
        deck.check_backs(job.report, "note", without_back)
        if bleed and deck.component.cut in ("card", "square"):
            check_bleed(deck, job.report)
    if bleed > ART_BLEED + 0.01 * MM:
        message = f"pictures reach {ART_BLEED / MM:.4g} mm past the cut; only flat colour fills a wider bleed"
        job.report.note("no-bleed", message)


def _shop(job: ExportJob, target: Target) -> tuple[list[Deck], Writer]:
    shop = SHOPS[target.name]
    factories = {
        deck: image_job for deck in job.decks if (image_job := shop_image_jobs(shop, deck, job.report))
    }
    paired = bool(target.paired_names)
    return list(factories), partial(write_faces, factories, progress=job.progress, paired=paired)


def _tabletop(job: ExportJob, target: Target) -> tuple[list[Deck], Writer]:
    dpi = target.dpi or _TABLE_DPI
    decks = tabletop_decks(job, dpi)
    return decks, partial(write_tabletop, job, decks, dpi, target.base_url)
