"""What went on paper, and the print record once it is on the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pnpgen.changes.compare import Change, compare
from pnpgen.changes.table import after_printing, after_reprinting
from pnpgen.model.game import Game
from pnpgen.model.record import Printed, Record
from pnpgen.text.term_words import term_words


@dataclass(frozen=True)
class PrintRun:
    """Sheets of cards, a rulebook or both, in one language. Later edits to the game do not alter it."""

    game: Game
    lang: str
    cards: Sequence[Printed] | None = None
    """Every card of the game when the sheets were made. None if there are no sheets."""
    only: Sequence[str] = ()
    """Which of those the sheets hold, as `--only` picks them."""
    picked: Mapping[Change, int] | None = None
    """For sheets of changed cards: the changes that they are for, each with the copies that they hold."""
    rulebook: str | None = None
    """The rulebook's fingerprint, or "" if the game has none. None leaves the recorded one as it is."""


def record_after(record: Record, run: PrintRun) -> Record:
    """Return the record with a print run added. The record may have changed since the run was made."""
    tables, rulebooks = dict(record.tables), dict(record.rulebooks)
    table = tables.get(run.lang, [])
    if run.cards is not None and run.picked is not None:
        tables[run.lang] = after_reprinting(run.game, table, run.cards, run.picked)
    elif run.cards is not None:
        tables[run.lang] = after_printing(run.game, table, run.cards, run.only)
    if run.rulebook is not None:
        rulebooks[run.lang] = run.rulebook
    by_shape = any(component.by_shape for component in run.game.components.values())
    rulebooks = {lang: rules for lang, rules in rulebooks.items() if rules}
    return Record(tables, rulebooks, by_shape=by_shape, terms=_terms_after(record, run))


def _terms_after(record: Record, run: PrintRun) -> dict[str, dict[str, list[str]]]:
    """Return the terms' wordings. After a print of only some cards, the earlier ones are on the table too."""
    if run.cards is None:
        return record.terms
    earlier = record.terms.get(run.lang, {}) if run.only else {}
    now = {
        name: list(dict.fromkeys([*earlier.get(name, ()), *wordings]))
        for name, wordings in term_words(run.game, run.lang).items()
    }
    return {lang: terms for lang, terms in (record.terms | {run.lang: now}).items() if terms}


def components_with_new_backs(before: Sequence[Printed], after: Sequence[Printed]) -> list[str]:
    """List the components in which a card's back has changed, or a card has come with a back of its own."""
    known = {(card.component, card.back) for card in before}

    def has_new_back(change: Change) -> bool:
        if not (change.new and change.new.back):
            return False
        return "back" in change.faces if change.old else (change.new.component, change.new.back) not in known

    changes = filter(has_new_back, compare(before, after))
    return list(dict.fromkeys(change.card.component for change in changes))
