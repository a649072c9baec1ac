"""Changing the number in a broken count rule, so that it calls for the cards that there are."""

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.rules import CountFix, count_cards, count_fixes, written_fix


def fix_count(draft: GameDraft, fix: CountFix) -> str:
    """Make a fix, provided that the rule still needs it. Returns the id of its component."""
    fixes = count_fixes(draft.game, count_cards(draft.game, Report()))
    counted = next((counted for counted, offered in fixes.items() if offered == fix), None)
    if counted is None:
        raise Problem("file-changed", "the cards or the rule have changed since", "look at the counts again")
    draft.change_game_file(lambda document: document.set(*written_fix(document.tree, fix)))
    return counted.component
