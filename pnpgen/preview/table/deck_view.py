"""A deck as the data that the Table view draws."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from pnpgen.core.diagnostics import Problem, Report, display_path
from pnpgen.core.shell import as_argument
from pnpgen.edit.cells import TableColumn
from pnpgen.edit.deck_table import DeckTable
from pnpgen.load import load_components, load_layouts
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.preview.card_views import Data
from pnpgen.preview.context import PageContext
from pnpgen.preview.server import as_diagnostic
from pnpgen.preview.table.columns import COPIES, ColumnRole, column_roles, heading_of, roles_in_layout
from pnpgen.reading.column_names import COUNTS, TITLES
from pnpgen.reading.summary import reading_of

_USUAL_HEADINGS = {"title": TITLES, COPIES: COUNTS}


class DeckAsked(BaseModel):
    component: str


def open_deck(page: PageContext, component: str) -> DeckTable:
    """Read a deck as its files hold it now. Raises `Problem`."""

    def load(contents: Mapping[Path, bytes], report: Report) -> Game | None:
        return load_components(Path(page.request.game), report, page.request.lone, contents)

    game = load({}, Report())
    deck = game.components.get(component) if game else None
    if not (game and deck and deck.complete):
        raise Problem("no-card", "these cards cannot be read from their file just now", "mend the file first")
    return DeckTable(game, deck, load)


def deck_table(page: PageContext, asked: DeckAsked) -> Data:
    table = open_deck(page, asked.component)
    return describe(page, table, page.rebuilder.tracker.origins(table.deck))


def describe(page: PageContext, table: DeckTable, origins: Mapping[Card, str]) -> Data:
    """Describe a deck. A cell's lock is an index into `reasons`."""
    game, deck = table.game, table.deck
    game.layouts = load_layouts(game, Report())
    roles, totals = column_roles(game, deck), reading_of(game, deck).count_candidates
    has_doubt = game.lone and bool(totals)  # an empty column of copies would then only mislead
    columns = [column for column in table.columns if column.key in roles or not has_doubt]
    reasons: dict[Problem, int] = {}
    of_game = _refusal_of_game(page)

    def row(card: Card) -> Data:
        locks = [of_game or table.lock(card, column) for column in columns]
        lines = [card.where(column.key).line if column.key in card.spans else None for column in columns]
        return {
            "origin": origins[card],
            "cells": [table.text(card, column) for column in columns],
            "locks": [lock and reasons.setdefault(lock, len(reasons)) for lock in locks]
            if any(locks)
            else [],
            "lines": lines if len({*lines} - {None}) > 1 else [],
        }

    return {
        "component": deck.id,
        "columns": [_column(deck, column, roles.get(column.key), totals) for column in columns],
        "rows": [row(card) for card in deck.cards],
        "reasons": [as_diagnostic(problem) for problem in reasons],
        **_reading(game, deck, page.request.lone),
    }


def _refusal_of_game(page: PageContext) -> Problem | None:
    try:
        page.changes.refuse_bundled()
    except Problem as problem:
        return problem
    return None


def _column(deck: Component, column: TableColumn, role: ColumnRole | None, totals: dict[str, int]) -> Data:
    """Describe a column. The one with no `role` is for the copies, which no card has yet."""
    heading = heading_of(deck, column.key, role.role) if role else column.key
    at = deck.cards[0].spans.get(column.key)
    return {
        "key": column.key,
        "part": column.part,
        "heading": heading,
        "usualHeadings": _USUAL_HEADINGS.get(role.role if role else COPIES, ()),
        "isLanguage": column.is_language,
        "isList": column.is_list,
        "isField": column.key in deck.field_names,
        "isWritten": role is not None,
        "role": role.role if role else COPIES,
        "evidence": role and role.evidence,
        "total": totals.get(heading) if column.key in deck.field_spans else None,
        "place": at and at.cell.rpartition(", ")[2],
    }


def _reading(game: Game, deck: Component, options: LoneOptions) -> Data:
    spec = game.spec.components[deck.id]
    words = ["pnpgen", "build", display_path(game.file), *(word for flag in options.flags for word in flag)]
    return {
        "layout": deck.front,
        "rolesInLayout": roles_in_layout(game, deck),
        "leftOut": [
            {"number": row.number, "kind": row.kind, "text": " ".join(row.texts), "byShape": row.by_shape}
            for row in deck.left_out
        ],
        "rowsStated": spec.rows,
        "isStated": bool(options.role or options.count_column or options.rows),
        "command": " ".join(map(as_argument, words)) if game.lone else None,
    }
