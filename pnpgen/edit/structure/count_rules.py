"""Changing the number in a broken count rule, so that it calls for the cards that there are."""

from typing import NamedTuple

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.core.values import comparable
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.yaml_document import YamlDocument
from pnpgen.model.game import Game
from pnpgen.model.rules import Amount
from pnpgen.rules import GroupCount, count_cards


class CountFix(NamedTuple):
    rule: int
    """The rule's index in the game file."""
    group: tuple[str, ...]
    amount: Amount


def count_fixes(game: Game, counts: list[GroupCount]) -> dict[GroupCount, CountFix]:
    """Give the least change that would mend each group whose count is off."""
    written = (game.spec.written and game.spec.written.get("rules")) or []
    indexes = {id(rule): index for index, rule in enumerate(written)}
    fixes = {}
    for counted in counts:
        if counted.difference and id(counted.rule.written) in indexes:
            is_for_each = not (counted.rule.count and counted.rule.count[0].group)
            bound = [one for one in counts if one.rule is counted.rule] if is_for_each else [counted]
            amount = _widened(counted.expected, [one.count for one in bound])
            fixes[counted] = CountFix(
                indexes[id(counted.rule.written)], () if is_for_each else counted.group, amount
            )
    return fixes


def _widened(old: Amount | None, counts: list[int]) -> Amount:
    if old is None or old.least == old.most:
        return Amount(min(counts), max(counts))
    return Amount(min(old.least, *counts), None if old.most is None else max(old.most, *counts))


def fix_count(draft: GameDraft, fix: CountFix) -> str:
    """Make a fix, provided that the rule still needs it. Returns the id of its component."""
    fixes = count_fixes(draft.game, count_cards(draft.game, Report()))
    counted = next((counted for counted, offered in fixes.items() if offered == fix), None)
    if counted is None:
        raise Problem("file-changed", "the cards or the rule have changed since", "look at the counts again")
    draft.change_game_file(lambda document: _with_amount(document, fix))
    return counted.component


def _with_amount(document: YamlDocument, fix: CountFix) -> YamlDocument:
    steps: tuple[str | int, ...] = ("rules", fix.rule, "count")
    for value in fix.group:
        keys = document.get(steps) or ()
        steps += (next((key for key in keys if comparable(key) == comparable(value)), value),)
    least, most = fix.amount
    old = document.get(steps)
    if isinstance(old, dict):
        return document.set(steps, {key: least if key == "min" else most for key in old})
    return document.set(steps, least if least == most else f"{least}-{most}")
