"""A game's problems, counts and verdicts, as the data that the page draws."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from pnpgen.core.diagnostics import Diagnostic, Report, closest
from pnpgen.graphics.picture_files import is_pdf
from pnpgen.model.game import Game
from pnpgen.model.ignored import CardIndex
from pnpgen.model.rules import Amount
from pnpgen.preview.card_views import card_key
from pnpgen.preview.state import Section
from pnpgen.reading.summary import readings
from pnpgen.rules import check_rules, count_cards, count_fixes, expected_total

if TYPE_CHECKING:
    from pnpgen.simulate import SetupResult

_ORDER = {"error": 0, "warning": 1, "note": 2}
_VIEWS = {"rules": "counts", "setups": "setups", "procedures": "setups"}


def problems(
    game: Game | None, found: list[Diagnostic], own: list[Diagnostic], views: Mapping[Diagnostic, str]
) -> Section:
    """Return the list of problems that `check` gives, and each card's share of it.

    `found` has a layout's fault once for all its cards, and `own` has it once for each.
    `views` names the view that some belong in, whatever their line.
    """
    index = CardIndex(game) if game and found else None

    def key_of(one: Diagnostic) -> str | None:
        card = index.card_of(one) if index else None
        return card_key(card) if card else None

    def view_of(one: Diagnostic) -> str | None:
        if one.code == "same-back":  # the one rule that is checked with the faces, and not with the counts
            return "counts"
        return views.get(one) or (_view_at(game, one) if game else None)

    listed = [{**one.as_json(), "key": key_of(one), "view": view_of(one)} for one in gravest_first(found)]
    fixes = _count_fixes(game, found)
    composing = {(one.code, one.component, one.card) for one in own}
    others = [one for one in found if (one.code, one.component, one.card) not in composing]
    on_cards: dict[str, list[dict[str, Any]]] = {}
    for one in gravest_first(others + own):
        if key := key_of(one):
            on_cards.setdefault(key, []).append(one.as_json())
    return Section("problems", None, {"list": listed, "cards": on_cards, "fixes": fixes})


def _count_fixes(game: Game | None, found: list[Diagnostic]) -> dict[str, dict[str, Any]]:
    """The change to its rule that would mend each error of a count, by the error's line and message."""
    errors = [one for one in found if one.code == "count"]
    fixes = count_fixes(game, count_cards(game, Report())) if game and errors else {}
    return {
        f"{error.line} {error.message}": fix._asdict()
        for counted, fix in fixes.items()
        for error in errors
        if error.line == counted.at.line and f"{error.message} (".startswith(f"{counted.finding} (")
    }


def _view_at(game: Game, found: Diagnostic) -> str | None:
    """Return the view for the part of the game file that a diagnostic points into.

    The key of that part may be misspelt.
    """
    tree = game.spec.written
    if not (tree and found.line and found.file == tree.at.file):
        return None
    above = [key for key, at in tree.spans.items() if (at.line or 0) <= found.line]
    return _VIEWS.get(closest(above[-1], type(game.spec).model_fields) or "") if above else None


def gravest_first(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(dict.fromkeys(diagnostics), key=lambda found: _ORDER[found.severity])


def counts(game: Game, report: Report) -> Section:
    """Count the cards, and report all that the rules find, which belongs beside the counts."""
    check_rules(game, report)
    tallies = count_cards(game, Report())

    offered = {} if game.edition else count_fixes(game, tallies)  # those change the whole game's rules
    fixes = {tally: {"fix": fix._asdict()} for tally, fix in offered.items()}

    def row(count: int, expected: Amount | None, difference: int) -> dict[str, Any]:
        return {"count": count, "expected": expected, "difference": difference}

    components = []
    several = {tally.component: tally.components for tally in tallies}
    for name, parts in ({name: [name] for name in game.components} | several).items():
        own = [tally for tally in tallies if tally.component == name]
        count = sum(game.components[part].count for part in parts)
        total = expected_total(own)
        groups = [
            {"by": tally.by, "group": tally.group, "where": tally.where}
            | row(tally.count, tally.expected, tally.difference)
            | fixes.get(tally, {})
            for tally in own
            if tally.by or tally.where
        ]
        difference = total.off_by(count) if total else 0
        fix = next((fixes[tally] for tally in own if tally in fixes and not (tally.by or tally.where)), {})
        components.append({"id": name, "groups": groups} | row(count, total, difference) | fix)
    return Section("counts", None, components)


def lone_readings(game: Game) -> Section:
    """Say how a lone card file was read. A game states that in its game file."""
    is_guessed = game.lone and any(deck.field_spans for deck in game.components.values())
    found = readings(game) if is_guessed and not (game.file.is_dir() or is_pdf(game.file)) else []
    return Section("readings", None, [reading.as_json() for reading in found])


def setups(results: Iterable["SetupResult"]) -> Section:
    data = [
        {
            **result.as_json(),
            "hazards": [found.hazard for found in result.hazards],
            "chances": [name for name, measure in result.measures.items() if measure.yes_or_no],
            "failsAtLeast": result.failure.at_least,
        }
        for result in results
    ]
    return Section("setups", None, data)
