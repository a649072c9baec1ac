"""A fit in plain words, for the terminal, the chart and the page."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from statistics import median
from typing import NamedTuple

from pnpgen.advice.fit.features import Feature
from pnpgen.advice.fit.result import Fit, FittedCard, UnjudgedCard, Worth
from pnpgen.advice.stats import figure
from pnpgen.core.catalogue import Wording

_CARDS_FOR_A_WEIGHT = 5
_MOST_LISTED = 10


class FitInWords(NamedTuple):
    summary: list[str]
    """How well it fits, or why there is no fit."""
    worths: list[str]
    furthest: list[tuple[str, list[tuple[FittedCard, str]]]]
    """Under each heading, the cards below or above their fitted values, each with a remark."""
    unjudged: list[tuple[UnjudgedCard, str]]
    notes: list[str]


def about(number: float, scatter: float = 1) -> str:
    """Write a value with as many decimals as mean something beside this scatter."""
    places = 1 if 0.2 <= scatter < 10 else 1 - math.floor(math.log10(scatter))
    return figure(round(number, places))


def in_words(fit: Fit, lang: str) -> FitInWords:
    wording = Wording("charts", lang)
    notes = list(_notes(fit, wording))
    if not fit.cards:
        return FitInWords([_why_none(fit, wording)], [], [], [], notes)
    sides = {
        wording("fit-cheap" if fit.is_cost else "fit-below"): -1,
        wording("fit-dear" if fit.is_cost else "fit-above"): 1,
    }
    furthest = [
        (heading, [(one, _remark(one, wording)) for one in cards])
        for heading, sign in sides.items()
        if (cards := fit.furthest(sign))
    ]
    unjudged = [(one, _why_unjudged(one, fit, wording)) for one in fit.unjudged[:_MOST_LISTED]]
    return FitInWords(list(_summary(fit, wording)), list(_worths(fit, wording)), furthest, unjudged, notes)


def _why_none(fit: Fit, wording: Wording) -> str:
    if not fit.numbered:
        return wording("fit-no-numbers", field=fit.heading)
    if fit.needed:
        return wording("fit-too-few", field=fit.heading, n=fit.numbered, needed=fit.needed)
    return wording("fit-nothing" if fit.varies else "fit-all-alike", field=fit.heading)


def _summary(fit: Fit, wording: Wording) -> Iterator[str]:
    good = fit.explained >= 0.8
    verdict = wording("fit-good" if good else "fit-rough" if fit.explained >= 0.5 else "fit-poor")
    miss = about(median(abs(one.gap) for one in fit.cards), fit.scatter)
    share = f"{round(100 * fit.explained)}%"
    yield wording("fit-quality", verdict=verdict, share=share, field=fit.heading, n=len(fit.cards), miss=miss)
    if fit.explained < 0.5:
        yield wording("fit-poor-advice", field=fit.heading)
    weights = len(fit.worths) + 1
    if len(fit.cards) <= (_CARDS_FOR_A_WEIGHT - 1) * weights:
        yield wording("fit-few", n=len(fit.cards), needed=_CARDS_FOR_A_WEIGHT * weights)
    standing_out = sum(one.stands_out for one in fit.cards)
    yield wording("fit-stand-out", n=standing_out) if standing_out else wording("fit-none-out")


def _worths(fit: Fit, wording: Wording) -> Iterator[str]:
    yield wording("fit-base", field=fit.heading, amount=about(fit.base, fit.scatter))
    for worth in fit.worths:
        if worth.is_clear:
            yield _worth(worth, fit, wording)
    if unclear := [_called(worth.feature, fit, wording) for worth in fit.worths if not worth.is_clear]:
        yield wording("fit-unclear", names=_listed(unclear, wording))


def _worth(worth: Worth, fit: Fit, wording: Wording) -> str:
    feature = worth.feature
    name = _called(feature, fit, wording)
    unit = _unit(feature)
    amount = figure(float(f"{abs(worth.weight) * unit:.2g}"))
    change = wording("fit-adds" if worth.weight > 0 else "fit-takes", amount=amount)
    if worth.margin > abs(worth.weight) / 3:
        change = wording("fit-margin", change=change, margin=figure(float(f"{worth.margin * unit:.1g}")))
    if feature.sort == "number" and unit > 1:
        return wording("fit-points", unit=unit, name=name, change=change)
    if feature.sort == "number":
        return wording("fit-point", name=name, change=change)
    if feature.sort == "icon":
        return wording("fit-icon", name=name, change=change)
    if not feature.beside:
        return wording("fit-thing", name=name, change=change)
    return wording(
        "fit-term" if feature.sort == "term" else "fit-kind",
        name=name,
        change=change,
        other=feature.beside,
    )


def _unit(feature: Feature) -> int:
    """Return the amount of a number to speak of: 100 for attacks such as 500 and 1,200, and usually 1."""
    if feature.sort != "number":
        return 1
    usual = median(map(abs, feature.amounts.values()))
    return int(10 ** max(0, math.floor(math.log10(usual / 2))))


def _called(feature: Feature, fit: Fit, wording: Wording) -> str:
    heading = fit.component.heading(feature.source)
    if feature.sort == "kind":
        return f"{heading} “{feature.label or wording('blank')}”"
    return f"“{feature.label}”" if feature.sort == "term" else heading


def _listed(names: Iterable[str], wording: Wording) -> str:
    listed = list(names)
    if len(listed) > _MOST_LISTED + 1:
        listed[_MOST_LISTED:] = [wording("others", n=len(listed) - _MOST_LISTED)]
    return wording("fit-comma").join(listed)


def _remark(card: FittedCard, wording: Wording) -> str:
    remarks = [wording("fit-stands-out")] if card.stands_out else []
    if card.is_unusual:
        remarks.append(wording("fit-unusual"))
    return wording("fit-comma").join(remarks)


def _why_unjudged(one: UnjudgedCard, fit: Fit, wording: Wording) -> str:
    if one.rest is None:
        return wording("fit-unlike")
    values = {"field": fit.heading, "actual": figure(one.actual), "rest": about(one.rest, fit.scatter)}
    if one.words:
        name, word = one.words[0]
        return wording("fit-word", name=fit.component.heading(name), word=word, **values)
    return wording(
        "fit-rare", names=_listed((_called(rare, fit, wording) for rare in one.rare), wording), **values
    )


def _notes(fit: Fit, wording: Wording) -> Iterator[str]:
    if len(fit.unjudged) > _MOST_LISTED:
        yield wording("fit-more-unjudged", n=len(fit.unjudged) - _MOST_LISTED)
    if fit.cards:
        yield from _ties(fit, wording)
    if fit.left_out and fit.numbered:
        yield wording("fit-left-out", n=len(fit.left_out), field=fit.heading)
    if fit.ignored and fit.numbered:
        yield wording("fit-ignored", names=_listed(map(fit.component.heading, fit.ignored), wording))
    if fit.crowded_out and not fit.needed:
        yield wording("fit-crowded-out", names=_listed(map(fit.component.heading, fit.crowded_out), wording))
    if fit.cards:
        yield wording("fit-no-claim")


def _ties(fit: Fit, wording: Wording) -> Iterator[str]:
    """Say what cannot be told apart. Several kinds of one field share a sentence, which names the fields."""
    for source, found in groupby(fit.tied, lambda tie: tie[-1].source):
        ties = list(found)
        if len(ties) == 1:
            *others, name = (_called(one, fit, wording) for one in ties[0])
        else:
            name = fit.component.heading(source)
            sources = dict.fromkeys(one.source for tie in ties for one in tie if one.source != source)
            others = list(map(fit.component.heading, sources))
        yield wording("fit-tied", name=name, others=_listed(others, wording))
    for pair in fit.nearly_tied[:_MOST_LISTED]:
        one, other = (_called(feature, fit, wording) for feature in pair)
        yield wording("fit-nearly-tied", one=one, other=other)
