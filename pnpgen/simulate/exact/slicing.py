"""The part of a setup that can affect some questions: whether a step fails, or what a measure comes to.

It works backwards from the questions, as a compiler finds live variables, until nothing more is added.
"""

from collections.abc import Iterable
from typing import NamedTuple

from pnpgen.simulate.language.footprint import Detail, Footprint, Place
from pnpgen.simulate.language.program import Program
from pnpgen.simulate.play import costs
from pnpgen.simulate.play.costs import Meter, SearchTooLarge

Needs = dict[Place, Detail]

_MOST_WORK = 300_000


class Slice(NamedTuple):
    """The instructions that can affect some questions, each of which is the index of an instruction.

    A kept step that fails in a deal of the whole setup fails in the slice too.
    """

    kept: frozenset[int]
    random: frozenset[int]
    """The shuffles and rolls whose outcome matters. Slices that share none are independent."""
    needs: list[Needs]
    """What matters before each instruction."""
    ordered: frozenset[int]
    """The rolls of a pile after which it matters which die shows which face."""


def make_slice(program: Program, questions: Iterable[int], meter: Meter) -> Slice:
    code, end, start = program.code, program.end, meter.spent
    kept: set[int] = set()
    random: set[int] = set()
    ordered: set[int] = set()

    def keep(index: int) -> None:
        if index not in kept:
            kept.add(index)
            for guard in code[index].guards:
                keep(guard)

    needs: list[Needs] = [{} for _ in code]
    for question in questions:
        keep(question)
        if question > end:
            needs[question] = _joined({}, code[question].footprint.reads)
            needs[end] = _joined(needs[end], needs[question].items())
    changed = True
    while changed:
        changed, size = False, len(kept)
        for index in reversed(range(end)):
            instruction = code[index]
            after = needs[instruction.next]
            if instruction.jump >= 0:
                after = _joined(after, needs[instruction.jump].items())
            if after and _affects(instruction.footprint, after):
                keep(index)
                footprint = instruction.footprint
                if footprint.rolls or footprint.rolled or footprint.shuffles:
                    random.add(index)
                if footprint.rolled and _most(after, footprint.rolled.piles) == Detail.ORDER:
                    ordered.add(index)
            before = _needs_before(instruction.footprint, after) if index in kept else after
            if before != needs[index]:
                needs[index], changed = before, True
            meter.spent += 1 + len(after) // costs.BUILT
        changed = changed or len(kept) > size
        if meter.spent - start > _MOST_WORK:
            raise SearchTooLarge
    return Slice(frozenset(kept), frozenset(random), needs, frozenset(ordered))


def _joined(needs: Needs, more: Iterable[tuple[Place, Detail]]) -> Needs:
    joined = needs.copy()
    for place, detail in more:
        if detail > joined.get(place, Detail.NOTHING):
            joined[place] = detail
    return joined


def _most(needs: Needs, names: Iterable[str | None]) -> Detail:
    wanted = set(names)
    return max((detail for place, detail in needs.items() if place.name in wanted), default=Detail.NOTHING)


def _affects(footprint: Footprint, after: Needs) -> bool:
    if footprint.shuffles:
        return _most(after, footprint.shuffles) == Detail.ORDER
    if footprint.rolled:
        return _most(after, footprint.rolled.piles) > Detail.SIZE
    piles = footprint.moves.source.piles | footprint.moves.target if footprint.moves else ()
    return bool(_most(after, [footprint.assigns, footprint.updates, *piles]))


def _needs_before(footprint: Footprint, after: Needs) -> Needs:
    before = {place: detail for place, detail in after.items() if place.name != footprint.assigns}
    if footprint.shuffles_all:
        before |= {
            place: Detail.CONTENTS
            for place in after
            if place.name in footprint.shuffles and after[place] == Detail.ORDER
        }
    if dice := footprint.rolled:
        detail = _most(after, dice.piles)
        if footprint.rolls_all:
            before |= {place: Detail.SIZE for place in after if place.name in dice.piles}
        else:
            before = _joined(before, [(Place(name, dice.turn), detail) for name in dice.piles])
    if footprint.moves:
        source, target, by = footprint.moves
        detail = _most(after, source.piles | target)
        if (by == "position" and detail > Detail.SIZE) or (by == "card" and detail):
            detail = Detail.ORDER
        before = _joined(before, [(Place(name, source.turn), detail) for name in source.piles])
    return _joined(before, footprint.reads)
