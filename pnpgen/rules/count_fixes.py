"""The number that a broken count rule would need, to call for the cards that there are."""

from typing import Any, NamedTuple

from pnpgen.core.values import comparable
from pnpgen.model.game import Game
from pnpgen.model.rules import Amount
from pnpgen.rules.counts import GroupCount


class CountFix(NamedTuple):
    rule: int
    """The rule's index in the game file, or among its edition's rules."""
    group: tuple[str, ...]
    amount: Amount


def count_fixes(game: Game, counts: list[GroupCount]) -> dict[GroupCount, CountFix]:
    """Give the least change that would mend each group whose count is off."""
    owner = game.spec.editions[game.edition] if game.edition else game.spec
    written = (owner.written and owner.written.get("rules")) or []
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


def written_fix(
    game_file: Any, fix: CountFix, edition: str = ""
) -> tuple[tuple[str | int, ...], str | dict[str, str]]:
    """Return the keys that lead to a fix's number in the tree of a game file, and what to write there."""
    steps: tuple[str | int, ...] = ("rules", fix.rule, "count")
    if edition:
        steps, game_file = ("editions", edition, *steps), game_file["editions"][edition]
    old = game_file["rules"][fix.rule]["count"]
    for value in fix.group:
        keys = old or {}
        key = next((key for key in keys if comparable(key) == comparable(value)), value)
        steps += (key,)
        old = keys.get(key)
    least, most = fix.amount
    if isinstance(old, dict):
        return steps, {key: str(least if key == "min" else most) for key in old}
    return steps, str(least) if least == most else f"{least}-{most}"
