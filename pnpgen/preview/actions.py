"""All that the page may ask for. What is not listed here cannot be done."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pnpgen.preview import advice, art, cures, design, editing, fits, playtests, structure
from pnpgen.preview.context import PageContext
from pnpgen.preview.exports import ExportOrder, Exports
from pnpgen.preview.printing import Order, Printing
from pnpgen.preview.server import Action
from pnpgen.preview.table import cell_edits, deck_view, overruling
from pnpgen.resources import GAME_FILE

EDITING_PARTS: list[Callable[[PageContext], dict[str, Action]]] = [
    editing.actions,
    art.actions,
    cell_edits.actions,
    lambda page: {"upload": page.uploads.begin},
    design.actions,
    structure.actions,
    cures.actions,
    playtests.actions,
]
"""Each gives its actions by name. `--read-only` leaves them all out."""


def page_actions(
    page: PageContext, printing: Printing, exports: Exports, bundled: bool, read_only: bool
) -> dict[str, Action]:
    actions = {
        "sheets": page.action(Order, printing.sheets),
        "download": page.action(Order, printing.download),
        "export": page.action(ExportOrder, exports.export),
        "table": page.action(deck_view.DeckAsked, partial(deck_view.deck_table, page)),
        "notes": page.action(playtests.NotesAsked, partial(playtests.notes, page)),
        "stats": page.action(advice.InLanguage, partial(advice.stats, page.rebuilder)),
        "fit": page.action(fits.FitAsked, partial(fits.fit, page.rebuilder)),
        "suggest": lambda body: cures.suggestion(page.rebuilder, cures.AdviceAsked.model_validate_json(body)),
    }
    for part in [] if read_only else EDITING_PARTS:
        actions |= part(page)
    if not read_only or Path(page.request.game).name != GAME_FILE:  # for a lone file, these write nothing
        actions |= overruling.actions(page)
    if not (read_only or bundled):
        actions["printed"] = page.action(Order, printing.mark_printed)
    return actions
