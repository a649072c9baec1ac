"""What `--only` picks: components, card ids and filters."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from pnpgen.core.diagnostics import Problem, Report, UsageError, did_you_mean, display_path
from pnpgen.graphics.pieces import Piece
from pnpgen.model.card_filter import CardFilter
from pnpgen.model.game import Card, Game

if TYPE_CHECKING:
    from pnpgen.model.comparisons import Suspicion

Copies = dict[tuple[str, str], int]
"""How many to print of each card, by its component and id."""

_COPIES = re.compile(r"(.+):([1-9][0-9]{0,2})")
_OPERATOR = re.compile(r"[=<>()\[|]|\s(in|is|and|or)\s|^not\s")


def wanted_copies(game: Game, only: Sequence[str] = ()) -> Copies:
    """Count the copies of all that any of `only` picks or, given none, of all but the extras."""
    usual = _usual_cards(game)
    copies = {} if only else _all_copies(game, usual)
    for text in only:
        if _OPERATOR.search(text) and not _cards_named(game, text):
            picked, _ = _filtered(game, usual, text)
            copies.update(_all_copies(game, picked))
            continue
        names = [text] if _cards_named(game, text) else [part.strip() for part in re.split("[,，]", text)]
        for name in filter(None, names):
            counted = None if _cards_named(game, name) else _COPIES.fullmatch(name)
            cards = _cards_named(game, counted[1] if counted else name)
            if not cards:
                known = [*game.components, *(card.id for card in usual)]
                message = f'--only: {game.file_name} has no component or card "{name}"'
                raise UsageError("only", message, did_you_mean(name, known))
            copies.update(
                _so_many(game, counted[1], int(counted[2])) if counted else _all_copies(game, cards)
            )
    if only and not any(copies.values()):
        raise UsageError("only", "--only picks no card", _list_hint(game))
    return copies


def _all_copies(game: Game, cards: list[Card]) -> Copies:
    return {(card.component, card.id): game.components[card.component].printed_copies(card) for card in cards}


def _so_many(game: Game, name: str, number: int) -> Copies:
    """Count what `NAME:NUMBER` picks: so many of each card or, if it names a set of dice, so many dice."""
    are_dice = name in game.components and game.components[name].dice
    cards = _cards_named(game, name)
    return {(card.component, card.id): number * card.count if are_dice else number for card in cards}


def check_only(game: Game, only: Sequence[str], report: Report) -> None:
    """Warn of a value in a filter that no card has, and note what is left out for want of a field."""
    filters = [text for text in only if _OPERATOR.search(text) and not _cards_named(game, text)]
    picked: Copies = {}
    for text in only if filters else ():
        with suppress(UsageError):  # the caller's `wanted_copies` reports it
            picked |= wanted_copies(game, [text])
    for text in filters:
        for found in _suspicions(game, text):
            report.warning(found.code, f"--only: {found.message}", hint=found.hint)
        with suppress(UsageError):
            _note_left_out(game, text, picked, report)


def left_out_summary(report: Report) -> str:
    """Name, for the end of a command's summary, the components that `check_only` found to be left out."""
    names = dict.fromkeys(found.component for found in report if found.code == "only" and found.component)
    return f"; left out for want of a field: {', '.join(names)}" if names else ""


def _note_left_out(game: Game, text: str, picked: Copies, report: Report) -> None:
    lacking: dict[str, list[Card]] = {}
    _, untested = _filtered(game, _usual_cards(game), text)
    for card in untested:
        if card.count and (card.component, card.id) not in picked:
            lacking.setdefault(card.component, []).append(card)
    for name, cards in lacking.items():
        count = sum(card.count for card in cards)
        which = name if count == game.components[name].total_count else f"{count:,} of {name}"
        message = f'--only "{text}" leaves out {which}, for want of a field: {untested[cards[0]].message}'
        report.note("only", message, hint=f"to take all of it too, add: --only {name}", component=name)


def _usual_cards(game: Game) -> list[Card]:
    return [card for part in game.components.values() if not part.extra for card in part.cards]


def _suspicions(game: Game, text: str) -> list["Suspicion"]:
    from pnpgen.model.comparisons import ComparisonChecker
    from pnpgen.model.optional_fields import misspelt_fields

    try:
        where = CardFilter.from_option(text)
    except Problem:  # `wanted_copies` reports it
        return []
    components = list(game.components.values())
    misspelt = misspelt_fields(where.condition, game, components) if where.condition else ()
    return [*ComparisonChecker(game, components).in_filter(where), *misspelt]


def select(pieces: Sequence[Piece], copies: Copies) -> list[Piece]:
    counted = ((piece, copies.get((piece.component, piece.id), 0)) for piece in pieces)
    return [
        piece if count == piece.count else replace(piece, count=count) for piece, count in counted if count
    ]


def _cards_named(game: Game, name: str) -> list[Card]:
    if name in game.components:
        return game.components[name].cards
    return [card for card in game.cards if name in (card.id, f"{card.component}/{card.id}")]


def _filtered(game: Game, cards: list[Card], text: str) -> tuple[list[Card], dict[Card, Problem]]:
    """Find the cards that pass a filter, and those that it cannot test for want of a field."""
    picked: list[Card] = []
    untested: dict[Card, Problem] = {}
    try:
        passes = CardFilter.from_option(text)
        for card in cards:
            try:
                if passes({"component": card.component, **game.scope(card)}):
                    picked.append(card)
            except Problem as problem:
                if problem.code != "unknown-field":
                    raise
                untested[card] = problem
        if cards and len(untested) == len(cards):
            raise untested[cards[0]]
    except Problem as problem:
        raise UsageError("only", f"--only: {problem.message}", problem.hint) from None
    if not picked:
        hint = next((found.hint for found in _suspicions(game, text) if found.hint), None)
        raise UsageError("only", f'--only: no card has "{text}"', hint or _list_hint(game))
    return picked, untested


def _list_hint(game: Game) -> str:
    return f"see the cards with: pnpgen list {display_path(game.file) if game.lone else game.name}"
