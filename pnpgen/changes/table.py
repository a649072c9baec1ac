"""What is on the table: its language, what to print for it, and how a print alters it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from pnpgen.changes.compare import Change, compare
from pnpgen.model.game import Game
from pnpgen.model.record import Look, Printed, Record
from pnpgen.model.selection import wanted_copies


def table_language(game: Game, record: Record, usual: str) -> str:
    """Choose the language when none is asked for: the usual one, unless only another has been printed."""
    printed = [lang for lang in game.languages or record.tables if lang in record.tables]
    return usual if usual in record.tables or not printed else printed[0]


def changes_on_table(
    game: Game, table: Sequence[Printed], cards: Sequence[Printed], asked: Collection[str] = ()
) -> list[Change]:
    """List the differences between the recorded cards and today's.

    An extra that was never printed is not missing from the table, unless it is `asked` for.
    """
    there = {card.component for card in table}.union(asked)
    absent = {part.id for part in game.components.values() if part.extra and part.id not in there}
    return compare(table, [card for card in cards if card.component not in absent])


def pick_changes(
    game: Game, table: Sequence[Printed], cards: Sequence[Printed], only: Sequence[str]
) -> tuple[list[Change], dict[Change, int]]:
    """Return every change, and those that `only` picks, each with the copies to print of it."""
    changes = changes_on_table(game, table, cards)
    removed, rest = _removed_among(game, changes, only)
    wanted = wanted_copies(game, rest) if rest or not only else {}
    if asked := {name for name, _ in wanted if game.components[name].extra}:
        changes = changes_on_table(game, table, cards, asked)
        removed, _ = _removed_among(game, changes, only)
    picked = {}
    for change in changes:
        copies = wanted.get((change.card.component, change.card.id), 0)
        is_picked = (change in removed or not only) if change.new is None else copies > 0
        if is_picked:
            picked[change] = min(change.to_print, copies)
    return changes, picked


def after_printing(
    game: Game, table: Sequence[Printed], cards: Sequence[Printed], only: Sequence[str]
) -> list[Printed]:
    """Return the table once the cards that `only` picks are printed: by default, all but the extras.

    Of a card picked as `ID:1`, the old copies are gone and only that many new ones are there.
    """
    if not only:
        extras = {part.id for part in game.components.values() if part.extra}
        return [
            *(card for card in cards if card.component not in extras),
            *(card for card in table if card.component in extras),
        ]
    changes, picked = pick_changes(game, table, cards, only)
    # Changes that only reuse one another's paper cards are recorded together, picked or not.
    settled = (change for change in changes if change.on_paper and not (change.to_print or change.to_pull))
    done = {*picked, *settled}
    replaced = {change.old for change in done}
    unprinted = {change: change.to_print - copies for change, copies in picked.items()}
    fresh = (replace(c.new, count=c.new.count - unprinted.get(c, 0)) for c in done if c.new)
    return [*(card for card in table if card not in replaced), *fresh]


def after_reprinting(
    game: Game, table: Sequence[Printed], cards: Sequence[Printed], picked: Mapping[Change, int]
) -> list[Printed]:
    """Return the table once sheets of changed cards are on it, with so many copies for each `picked` change.

    The table may have changed since the sheets were made. It never gains a copy that they do not hold.
    """
    by_id = {(card.component, card.id): card for card in cards}
    printed = {by_id[c.new.component, c.new.id]: copies for c, copies in picked.items() if c.new}
    pulled = {(change.card.component, change.card.look) for change in picked if change.new is None}

    def is_done(change: Change) -> bool:
        if not (change.to_print or change.to_pull):
            return True
        if change.new is None:
            return (change.card.component, change.card.look) in pulled
        return change.new in printed and (printed[change.new] > 0 or not change.to_print)

    changes = changes_on_table(game, table, cards, {card.component for card in printed})
    there = {card.component for card in table}
    changed = {change.new for change in changes}
    after = [card for card in cards if card not in changed and card.component in there]
    after += [change.old for change in changes if change.old and not is_done(change)]
    paper = Counter[Look]()
    for card in table:
        paper[card.look] += card.count
    for card, copies in printed.items():
        paper[card.look] += copies
    for card in after:
        paper[card.look] -= card.count
    for card in (change.new for change in changes if change.new and is_done(change)):
        if copies := min(card.count, paper[card.look]):
            paper[card.look] -= copies
            after.append(replace(card, count=copies))
    return after


def _removed_among(game: Game, changes: list[Change], only: Sequence[str]) -> tuple[set[Change], list[str]]:
    """Split `only` into the removed cards that it names, and the entries that are about today's cards.

    An id that has passed from a removed card to one of today's names only today's.
    """
    cards = [card for card in game.cards if card.count]
    today = {name for card in cards for name in (card.component, card.id, f"{card.component}/{card.id}")}
    removed: dict[str, list[Change]] = {}
    for change in changes:
        if change.new is None:
            card = change.card
            for name in {card.component} | ({card.id, f"{card.component}/{card.id}"} - today):
                removed.setdefault(name, []).append(change)
    pulled, rest = set[Change](), []
    for text in only:
        names = [text] if text in removed or text in today else list(map(str.strip, re.split("[,，]", text)))
        if removed.keys().isdisjoint(names):
            rest.append(text)
        else:
            pulled.update(change for name in names for change in removed.get(name, ()))
            rest += [name for name in names if name in today or (name and name not in removed)]
    return pulled, rest
