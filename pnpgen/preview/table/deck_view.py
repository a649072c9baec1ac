"""A deck as the data that the Table view draws."""

from pathlib import Path

from pydantic import BaseModel

from pnpgen.core.diagnostics import Problem, Report, display_path
from pnpgen.core.shell import as_argument
from pnpgen.core.values import as_typed
from pnpgen.edit.cells import TableColumn, cell_text, table_columns
from pnpgen.edit.values import Values
from pnpgen.load import load_components, load_layouts
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.preview.card_views import Data
from pnpgen.preview.context import PageContext
from pnpgen.preview.table.columns import COPIES, ColumnRole, column_roles, heading_of, roles_in_layout
from pnpgen.reading.summary import reading_of


class DeckAsked(BaseModel):
    component: str


def deck_table(page: PageContext, asked: DeckAsked) -> Data:
    """Describe a deck as its files hold it now."""
    game = load_components(Path(page.request.game), Report(), page.request.lone)
    deck = game.components.get(asked.component) if game else None
    if not (game and deck and deck.complete):
        raise Problem("no-card", "these cards cannot be read from their file just now", "mend the file first")
    game.layouts = load_layouts(game, Report())
    roles, origins = column_roles(game, deck), page.rebuilder._tracker.origins(deck)
    values = [_values_of(card, roles) for card in deck.cards]
    columns = table_columns(roles, values, game.languages)
    totals = reading_of(game, deck).count_candidates
    return {
        "component": deck.id,
        "columns": [_column(deck, column, roles[column.key], totals) for column in columns],
        "rows": [
            {"origin": origins[card], "cells": [cell_text(own, column) for column in columns]}
            for card, own in zip(deck.cards, values, strict=True)
        ],
        **_reading(game, deck, page.request.lone),
    }


def _values_of(card: Card, roles: dict[str, ColumnRole]) -> Values:
    """Return what was read for each of a card's keys."""
    settings = {
        "front_layout": card.front_layout,
        "back_layout": card.back_layout,
        "ignore_warnings": " ".join(sorted(card.ignore)),
    }
    fields = as_typed({**card.fields, **card.typed})

    def value(key: str) -> object:
        if roles[key].role == COPIES:
            return str(card.count)
        return settings.get(key, card.id if card.id_written else "")

    return {
        key: fields[key] if key in fields else value(key)
        for key in roles
        if key in fields or key in card.spans
    }


def _column(deck: Component, column: TableColumn, role: ColumnRole, totals: dict[str, int]) -> Data:
    heading = heading_of(deck, column.key, role.role)
    return {
        "key": column.key,
        "part": column.part,
        "heading": heading,
        "isLanguage": column.is_language,
        "isList": column.is_list,
        "isField": column.key in deck.field_names,
        "role": role.role,
        "evidence": role.evidence,
        "total": totals.get(heading),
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
