"""What an order from a shop or a factory holds besides the chosen pieces: the rulebook and the extras."""

from functools import partial

from pnpgen.core.entities import plain_title
from pnpgen.export.folder import ExportFolder
from pnpgen.export.job import ExportJob
from pnpgen.graphics.pieces import Page
from pnpgen.model.game import Component
from pnpgen.pdf.document import write_pdf

RULEBOOK_FILE = "rulebook/rulebook.pdf"


def note_extras(job: ExportJob) -> None:
    """Name the extras, if they are all that an export of the game lacks."""
    missing = _missing(job)
    if missing and all(part.extra for part in missing):
        names = [part.id for part in missing]
        message = f"extras are exported only when they are named: {', '.join(names)}"
        hint = f'for everything, add --only "count > 0" --only {",".join(names)}'
        job.report.note("left-out", message, missing[0].spans.get("extra"), hint=hint)


def rulebook_pages(job: ExportJob) -> list[Page]:
    """Set the rulebook, unless the export lacks a component that is no extra. Then a note says so."""
    if all(part.extra for part in _missing(job)):
        return job.set_rulebook()
    if job.game.spec.rulebook:
        message = "the rulebook is exported only with the whole game"
        job.report.note("left-out", message, job.game.spec.at("rulebook"), hint="for it, leave out --only")
    return []


def write_rulebook(job: ExportJob, pages: list[Page], folder: ExportFolder) -> None:
    if pages:
        title = plain_title(job.game.title, job.lang)
        write = partial(write_pdf, pages, title=title, lang=job.lang, progress=job.progress)
        folder.write(RULEBOOK_FILE, write)


def _missing(job: ExportJob) -> list[Component]:
    written = {deck.component.id for deck in job.decks}
    return [part for part in job.game.components.values() if part.count and part.id not in written]
