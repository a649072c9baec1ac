"""Carrying what was typed over to a card that may have changed in its file meanwhile."""

from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from pnpgen.core.diagnostics import Problem
from pnpgen.edit.values import Changes, Steps

Texts = Changes
"""The text at each place of a card, as `CardEditor.fields` gives them: a list of texts ends in a blank."""

_Item = frozenset[tuple[Steps, str]]
"""One item of a list: its texts, by their places within it."""

_BLANK: _Item = frozenset({((), "")})


class Merged(NamedTuple):
    changes: Changes
    """The typed texts, by their places in the card as it is now. In a conflict, the typed text wins."""
    conflicts: list[Steps]
    """The places, as they were typed in, that have changed in the file too."""


def merge(base: Texts, typed: Changes, now: Texts) -> Merged:
    """Move changes that were typed over `base` to their places in `now`.

    An item of a list is followed by its text. If it has been changed or deleted, what was typed for it
    becomes a new item, so that it never replaces another. Raises `Problem` if a text has no place left.
    """
    changes: dict[Steps, str] = {}
    conflicts = []
    for steps, text in typed.items():
        was = base.get(steps, "")
        place, is_sure = _place_now(steps, base, now)
        if place is None:
            items = _place_now(steps[:-1], base, now)[0] or ()
            gained = Counter(_items(now, items).values()) - Counter(_items(base, steps[:-1]).values())
            if not text.strip() or frozenset({((), text.strip())}) in gained:
                continue
            place = _end_of(items, now, changes)
        elif (theirs := now.get(place, now.get(place[:-1], ""))) != was:
            is_sure = is_sure and theirs == text.strip()
        changes[place] = text
        if not is_sure:
            conflicts.append(steps)
    return Merged(changes, conflicts)


def _place_now(steps: Steps, base: Texts, now: Texts) -> tuple[Steps | None, bool]:
    """Find where a place is now, and whether that is certain. None stands for a new item of its list."""
    place: Steps = ()
    is_sure = True
    for depth, step in enumerate(steps):
        if isinstance(step, str):
            place = (*place, step)
            continue
        old, new = _items(base, steps[:depth]), _items(now, place)
        index = step if old == new else _equal_items(old, new).get(step)
        if index is None and depth == len(steps) - 1:
            return None, is_sure and old.get(step, _BLANK) == _BLANK
        if index is None:
            index = _edited_item(step, old, new, place)
            is_sure = False
        place = (*place, index)
    return place, is_sure


def _items(texts: Texts, place: Steps) -> dict[int, _Item]:
    """Give the items of the list at `place`, by their indexes."""
    depth = len(place)
    items: dict[int, set[tuple[Steps, str]]] = {}
    for steps, text in texts.items():
        if len(steps) > depth and steps[:depth] == place and isinstance(index := steps[depth], int):
            items.setdefault(index, set()).add((steps[depth + 1 :], text))
    return {index: frozenset(items[index]) for index in sorted(items)}


def _equal_items(old: dict[int, _Item], new: dict[int, _Item]) -> dict[int, int]:
    """Give the new index of each item that is unchanged: first those in order, then those that moved."""
    olds = [index for index, item in old.items() if item != _BLANK]
    news = [index for index, item in new.items() if item != _BLANK]
    matcher = SequenceMatcher(None, [old[index] for index in olds], [new[index] for index in news], False)
    pairs = {olds[a + n]: news[b + n] for a, b, size in matcher.get_matching_blocks() for n in range(size)}
    free = sorted({*news} - {*pairs.values()})
    for index in sorted({*olds} - pairs.keys()):
        moved = next((other for other in free if new[other] == old[index]), None)
        if moved is not None:
            pairs[index] = moved
            free.remove(moved)
    return pairs


def _edited_item(index: int, old: dict[int, _Item], new: dict[int, _Item], place: Steps) -> int:
    """Find the one changed item that still has some of the texts of an item that has several."""
    taken = {*_equal_items(old, new).values()}
    texts = {(steps, text) for steps, text in old.get(index, ()) if text}
    alike = [other for other, item in new.items() if other not in taken and item & texts]
    if len(alike) != 1:
        raise _no_place(place)
    return alike[0]


def _end_of(items: Steps, now: Texts, changes: Changes) -> Steps:
    """Give the place for one more item of a list, after any that `changes` add."""
    last = max(_items(now, items), default=0)
    if now.get((*items, last)) != "":
        raise _no_place(items)
    while (*items, last) in changes:
        last += 1
    return (*items, last)


def _no_place(items: Steps) -> Problem:
    name = " ".join(map(str, items))
    hint = "copy your text, press Discard, and paste it where it now belongs"
    return Problem("edit-elsewhere", f'the item of "{name}" that you typed in is no longer in the file', hint)
