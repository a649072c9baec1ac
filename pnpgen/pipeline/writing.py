"""Writing a build's files, all or none."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pnpgen.changes.built import INFO_KEY, BuiltCards
from pnpgen.core.diagnostics import Report
from pnpgen.core.entities import plain_title
from pnpgen.core.files import MANIFEST, Content, output_folder, remove_own_pdf, write_together
from pnpgen.core.progress import Progress, silent
from pnpgen.graphics.pieces import Page
from pnpgen.impose import Plan
from pnpgen.model.game import Game
from pnpgen.pdf import MAX_DPI
from pnpgen.pipeline.examining import Examined
from pnpgen.pipeline.request import Request

if TYPE_CHECKING:
    from pnpgen.rulebook import Rulebook

_SIDE_ENDINGS = ("-fronts", "-backs", "-changed", "-changed-fronts", "-changed-backs")
"""Those of the PDFs that go with one build, and that the next removes."""


@dataclass(frozen=True)
class Built:
    files: list[Path]
    sheets: int
    summary: str
    rules: "Built | None" = None
    """The rulebook, if it was written beside these files."""
    cut_files: Sequence[Path] = ()
    """The files for a cutting machine, which are in a folder of their own."""

    @property
    def all_files(self) -> list[Path]:
        return [*self.files, *(self.rules.files if self.rules else ()), *self.cut_files]


def write_plans(
    examined: Examined,
    request: Request,
    plans: Mapping[str, Plan],
    rules: "Rulebook | None",
    out: Path,
    report: Report,
    progress: Progress = silent,
) -> list[Built]:
    """Write each plan under the PDF's name and its ending, and remove what earlier builds left beside it."""
    from pnpgen.pdf.document import write_pdf

    game, name = examined.game, request.name or examined.game.file_name
    _warn_of_taken_name(game, name, report)
    folder = output_folder(out, game.name)
    title = plain_title(game.title, examined.lang)
    cards = BuiltCards.of(examined.lang, [(p.component, p.fingerprints, p.count) for p in examined.pieces])
    write = partial(
        write_pdf,
        title=title,
        lang=examined.lang,
        max_dpi=request.max_dpi or MAX_DPI,
        jpeg_quality=request.jpeg_quality,
        info={INFO_KEY: str(cards)},
        progress=progress,
    )
    files: dict[Path, Content] = {}
    built = []
    for ending, plan in plans.items():
        parts: dict[str, list[Page]] = {"": plan.pages}
        if examined.settings.split and plan.duplex:
            parts |= {"-fronts": plan.fronts, "-backs": plan.backs}
        made = {
            folder / f"{name}{ending}{half}.pdf": partial(write, pages, duplex=None if half else plan.duplex)
            for half, pages in parts.items()
        }
        files |= made
        built.append(Built(list(made), plan.sheets, plan.summary))
    if rules:
        path = folder / f"{name}-rules.pdf"
        files[path] = partial(write, rules.pages, duplex="short" if rules.is_booklet else None)
        sheets = len(rules.pages) // 2 if rules.is_booklet else len(rules.pages)
        built[0] = replace(built[0], rules=Built([path], sheets, rules.summary))
    with _cut_files(examined, name, plans, out, report, progress) as cut_files:
        write_together(files)
    for ending in _SIDE_ENDINGS:
        if (stale := folder / f"{name}{ending}.pdf") not in files:
            remove_own_pdf(stale)
    return [replace(one, cut_files=paths) for one, paths in zip(built, cut_files, strict=True)]


def _warn_of_taken_name(game: Game, name: str, report: Report) -> None:
    """Warn if the name that was chosen for a PDF is one that another build of the game uses."""
    stems = [game.name, *(f"{game.name}-{edition}" for edition in game.whole_game.spec.editions)]
    taken = {f"{stem}{ending}".casefold() for stem in stems for ending in ("", "-rules", *_SIDE_ENDINGS)}
    if name.casefold() in taken - {game.file_name.casefold()}:
        message = f"other builds of this game write {name}.pdf too, and may replace or remove this one"
        report.warning("name-taken", message, hint="choose another --name, such as playtest")


def _cut_files(
    examined: Examined, name: str, plans: Mapping[str, Plan], out: Path, report: Report, progress: Progress
) -> AbstractContextManager[list[list[Path]]]:
    """Stage the cut files of each plan. With none, those of an earlier build of these PDFs are removed."""
    game = examined.game
    folder = game.with_edition("cut") if name == game.file_name else f"{name}-cut"
    by_pdf = {name + ending: plan.cuts for ending, plan in plans.items()}
    if not (any(by_pdf.values()) or os.path.lexists(out / game.name / folder / MANIFEST)):
        return nullcontext([[] for _ in plans])
    from pnpgen.export.cut_files import staged_cut_files

    path = output_folder(out, game.name, folder)
    return staged_cut_files(path, by_pdf, examined.settings.cutter, report, progress)
