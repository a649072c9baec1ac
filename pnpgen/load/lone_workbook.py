"""A lone workbook with several tabs of cards, as a game with a component for each."""

from contextlib import suppress
from pathlib import Path

from pnpgen.core.diagnostics import Problem, Report, Span, display_path, listed
from pnpgen.load.cards.card_file import open_workbook, read_card_bytes
from pnpgen.load.names import tab_id
from pnpgen.load.workbook.reading import Workbook
from pnpgen.model.component_spec import ComponentSpec


def decks_of_workbook(
    file: Path, name: str, deck: ComponentSpec, report: Report
) -> tuple[dict[str, ComponentSpec], Workbook | None]:
    """Give a copy of `deck` for each tab of cards, by its id, and the workbook unless it has a fault.

    Where one sheet is plainly meant, the only deck is `deck`, under `name`.
    """
    one_deck = {name: deck}
    with suppress(Problem):  # reading the one deck reports it
        workbook = open_workbook(file, read_card_bytes(file))
        if workbook and len(deck.sheet or workbook.likely_sheets(name)) > 1:
            return _decks(workbook, display_path(file), deck, report) or one_deck, workbook
        return one_deck, workbook
    return one_deck, None


def _decks(workbook: Workbook, file: str, deck: ComponentSpec, report: Report) -> dict[str, ComponentSpec]:
    named = [workbook.choose_sheet(tab, "", True, report) for tab in deck.sheet]
    tabs = list(dict.fromkeys(named)) or workbook.tabs_of_cards()
    wanted = " ".join((deck.count_column or "").lower().split())
    with_count = [tab for tab in tabs if wanted in workbook.headings(tab)] or tabs
    decks: dict[str, ComponentSpec] = {}
    for tab in tabs:
        count_column = deck.count_column if tab in with_count else None
        own = {"title": tab, "sheet": [tab], "count_column": count_column}
        decks[tab_id(tab, list(decks))] = deck.model_copy(update=own)
    others = [f'"{tab}"' for tab in workbook.sheet_names if tab not in tabs and not workbook.is_empty(tab)]
    if decks and others and not named:
        message = f"these tabs are hidden or hold no table of cards, and are left out: {listed(others)}"
        report.note("sheet", message, Span(file), hint="to choose the tabs, add --sheet NAME for each")
    return decks
