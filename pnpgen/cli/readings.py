"""Showing how a lone file's columns and rows, or its pages, were read."""

from typing import TYPE_CHECKING

from pnpgen.cli.games import Outcome

if TYPE_CHECKING:
    from pnpgen.model.game import Game


def with_reading(outcome: Outcome, game: "Game | None") -> Outcome:
    """Add to what a command says of a lone card file: its `readings`, and the same in a few lines."""
    if game is None or not game.lone or game.file.is_dir():
        return outcome
    from pnpgen.reading.summary import game_lines, readings

    keys, line = outcome
    found = readings(game)
    of_pages = [deck.page_reading for deck in game.components.values() if deck.page_reading]
    return keys | {"readings": [one.as_json() for one in found]}, "\n".join(
        [line, *(of_pages or game_lines(game, found))]
    )
