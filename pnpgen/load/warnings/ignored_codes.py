"""The warning for a code under `ignore` that is no code, and so silences nothing."""

from collections.abc import Iterator
from itertools import islice

from pnpgen.core.codes import code_table, unknown_code_hint
from pnpgen.core.diagnostics import Report, Span
from pnpgen.model.game import Game

_MOST_WARNINGS = 20  # each hint searches the table, and a column of prose would have thousands


def check_ignored_codes(game: Game, report: Report) -> None:
    """Warn once of each unknown code in each component's cards, and at every other place that names one."""
    places: dict[tuple[str, str | None, Span | None], list[Span]] = {}
    for code, component, at in _in_game_and_layouts(game):
        places[code, component, at] = [at]
    for card in game.cards:
        for code in sorted(card.ignore):
            places.setdefault((code, card.component, None), []).append(card.where("ignore_warnings"))
    unknown = (key for key in places if key[0] and key[0] not in code_table())
    for key in islice(unknown, _MOST_WARNINGS):
        code, component, _ = key
        message = f'there is no code "{code[:60]}" to silence'
        hint = unknown_code_hint(code)
        report.add_merged("warning", "unknown-code", message, places[key], hint=hint, component=component)


def _in_game_and_layouts(game: Game) -> Iterator[tuple[str, str | None, Span]]:
    """Yield each code under an `ignore`, with its component if it has one, and where it is written."""
    for index, code in enumerate(game.spec.ignore):
        yield code, None, game.spec.at("ignore", index)
    for name, component in game.spec.components.items():
        for index, code in enumerate(component.ignore):
            yield code, name, component.at("ignore", index)
    for layout in game.layouts.values():
        for element in (one for top in layout.spec.elements for one in top.walk()):
            for index, code in enumerate(element.ignore):
                yield code, None, element.at("ignore", index)
