"""Running an export: a target plans it, and its folder is written only if the game has no errors."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pnpgen.core.diagnostics import plural
from pnpgen.core.files import output_folder
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import Deck, ExportJob
from pnpgen.graphics.pieces import icon_credits

if TYPE_CHECKING:
    from pnpgen.export.nearest_size import Resized


class ExportPlan(NamedTuple):
    """A target's `plan` function returns this, once it has made its checks."""

    decks: list[Deck]
    """The decks that it writes. The summary names the job's other decks as left out."""
    write: Callable[[ExportFolder], None]
    """Adds the files to the folder. It is not called if there are errors."""
    summary: str = ""
    """Replaces the usual summary, which counts the pieces and the files."""
    remark: str = ""
    """Follows the summary."""
    rulebook_pages: int = 0
    """The pages of the rulebook, if it writes one."""


class Exported(NamedTuple):
    folder: Path
    files: list[Path]
    summary: str
    resized: Sequence["Resized"] = ()


def run_export(job: ExportJob, plan: ExportPlan, out: Path) -> Exported | None:
    """Write the target's folder. Returns None, and writes nothing, if there are errors."""
    if not plan.decks and job.report.ok:
        message = f"{job.game.name} has nothing that can be exported to {job.target}"
        job.report.error("nothing-to-print", message, job.game.spec.at("components"))
    if not job.report.ok:
        return None
    _note_icon_credits(job, plan)
    path = output_folder(out, job.game.name, job.game.with_edition(job.target))
    with ExportFolder(path, job.report) as folder:
        plan.write(folder)
        files = folder.commit()
    contents = _piece_counts(plan.decks)
    if plan.rulebook_pages:
        contents += f", a rulebook of {plural(plan.rulebook_pages, 'page')}"
    summary = plan.summary or f"{contents} in {plural(len(files), 'file')}"
    if plan.remark:
        summary += f"; {plan.remark}"
    written = {deck.name for deck in plan.decks}
    if left_out := [deck for deck in job.decks if deck.name not in written]:
        summary += f"; left out: {', '.join(deck.component.id for deck in left_out)}"
    return Exported(folder.path, files, summary)


def _note_icon_credits(job: ExportJob, plan: ExportPlan) -> None:
    if credits := icon_credits(piece for deck in plan.decks for piece in deck.pieces):
        message = f"an export has no contents page to credit the icons: {'; '.join(credits)}"
        job.report.note("icon-licence", message, hint="give that credit wherever you share these cards")


def _piece_counts(decks: list[Deck]) -> str:
    nouns = dict.fromkeys(deck.noun for deck in decks)
    return ", ".join(plural(sum(deck.count for deck in decks if deck.noun == noun), *noun) for noun in nouns)
