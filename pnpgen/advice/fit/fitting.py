"""Fitting a field of each deck: which cards and features take part, and which cards cannot be judged."""

from collections.abc import Sequence
from itertools import combinations, groupby, pairwise
from statistics import correlation, fmean

from pnpgen.advice.fit.features import (
    FEWEST_HOLDERS,
    DeckFeatures,
    Feature,
    holds_numbers,
    is_serial,
    number_in,
)
from pnpgen.advice.fit.regression import Regression, Row, dependent_columns, dot, robust_fit
from pnpgen.advice.fit.result import Fit, FittedCard, UnjudgedCard, Worth
from pnpgen.advice.stats import chosen_components, field_columns, fields_asked
from pnpgen.core.diagnostics import UsageError, did_you_mean
from pnpgen.core.values import as_text, in_language
from pnpgen.model.game import Card, Component, Game
from pnpgen.text.terms import without_styles

_FEWEST_CARDS = 6
_SPARE_CARDS = 3  # beyond one for each weight
_MOST_FEATURES = 60
_UNUSUAL = 1.0  # a prediction's variance from which it is called rough
_NEARLY_TIED = 0.95  # a correlation
_ROUNDS = 3


def number_fields(component: Component, lang: str) -> list[str]:
    """Return the fields that are worth fitting: numbers that vary, and that enough cards have."""
    return [
        name
        for name, column in field_columns(component, lang).items()
        if holds_numbers(column)
        and len(column) >= _FEWEST_CARDS
        and len({number_in(values) for values in column.values()}) > 1
        and not is_serial(name, column)
    ]


def fit_decks(
    game: Game, field: str, lang: str = "", of: Sequence[str] = (), by: Sequence[str] = ()
) -> list[Fit]:
    """Fit a field in each component that has it, or in those named by `of`.

    `by` names the fields, terms and icons to fit it to. Each different card counts once.
    """
    columns = {part: field_columns(part, lang) for part in chosen_components(game, of) if part.complete}
    fits = []
    known: list[str] = []
    for component, (target,) in fields_asked(columns, [field], all_needed=bool(of)).items():
        cards = [card for card in component.cards if card.count]
        numbers = {card: number_in(columns[component][target].get(card, {})) for card in cards}
        actual = {card: number for card, number in numbers.items() if number is not None}
        fit = Fit(component, target, len(actual), [card for card in cards if card not in actual])
        deck = DeckFeatures(game, component, columns[component], target, list(actual), lang)
        if by:
            names = deck.names()
            known += names
            features = deck.named([name for name in names if _bare(name) in map(_bare, by)])
        else:
            features = deck.usual()
        fit.is_cost = deck.is_cost
        fit.ignored = deck.ignored
        fit.crowded_out = deck.too_varied
        features = _within(_MOST_FEATURES, features, fit)
        if not by and len(actual) >= _FEWEST_CARDS:
            features = _supported(list(actual), features, fit)
        _fill(fit, actual, features, lang)
        fits.append(fit)
    for name in by if fits else ():
        if name.casefold() == field.casefold():
            raise UsageError("usage", f"{field} cannot be fitted to itself", "leave it out of --by")
        if _bare(name) not in map(_bare, known):
            message = f'no card with a {field} has a field, term or icon "{name}"'
            raise UsageError("unknown-field", message, did_you_mean(name, known))
    return fits


def _bare(name: str) -> str:
    return name.casefold().strip("{}:")


def _within(room: int, features: list[Feature], fit: Fit) -> list[Feature]:
    """Take features while there is room for their weights. The kinds of one field stay together."""
    taken = []
    for (_, source), group in groupby(features, lambda one: (one.sort, one.source)):
        together = list(group)
        weights = sum(len(one.amounts) >= FEWEST_HOLDERS for one in together)
        if weights <= room:
            taken += together
            room -= weights
        else:
            fit.crowded_out.append(source)
    return taken


def _supported(cards: list[Card], features: list[Feature], fit: Fit) -> list[Feature]:
    """Leave features out, kinds first and then the rarest, until two cards take part for each weight."""
    while True:
        comparable, common = _comparable(cards, features)
        if len(comparable) >= max(_FEWEST_CARDS, 2 * (len(common) + 1)):
            return features
        # Leaving out a rare feature brings in just a card or two, which it would make look dear.
        choices = common if len(comparable) >= max(_FEWEST_CARDS, len(cards) / 2) else features
        last = min(reversed(choices), key=lambda one: (one.sort != "kind", len(one.amounts)))
        fit.crowded_out.append(last.source)
        features = [one for one in features if (one.sort, one.source) != (last.sort, last.source)]


def _fill(fit: Fit, actual: dict[Card, float], features: list[Feature], lang: str) -> None:
    """Make the fit. Cards that prove to be unlike any other are taken out, and it is made again."""
    steps = [high - low for low, high in pairwise(sorted(set(actual.values())))]
    fit.varies = bool(steps)
    if len(actual) < _FEWEST_CARDS:
        fit.needed = _FEWEST_CARDS
    if fit.needed or not steps:
        return
    unlike: set[Card] = set()
    for rounds_left in reversed(range(_ROUNDS)):
        cards, common = _comparable([card for card in actual if card not in unlike], features)
        weighed, fit.tied = _independent(cards, common)
        needed = max(_FEWEST_CARDS, len(weighed) + 1 + _SPARE_CARDS)
        if len(cards) < needed:
            fit.needed = needed + len(actual) - len(cards)
        if fit.needed or not weighed:
            return
        values = [actual[card] for card in cards]
        rows = [_row(card, weighed) for card in cards]
        found = _fit_rounded(rows, values, len(weighed) + 1, min(steps))
        unsure = {card for index, card in enumerate(cards) if found.cannot_judge(index)}
        unlike |= unsure
        if not (unsure and rounds_left):
            break
    _note_weights(fit, found, weighed, cards, values)
    for index, (card, said) in enumerate(zip(cards, found.predictions, strict=True)):
        if card not in unlike:
            title = _title(fit.component, card, lang)
            stands_out = index not in found.kept
            fitted = FittedCard(card, title, actual[card], said.value, stands_out, said.variance > _UNUSUAL)
            fit.cards.append(fitted)
    fit.cards.sort(key=lambda one: -round(abs(one.gap), 6))
    judged = {one.card for one in fit.cards}
    for card in (card for card in actual if card not in judged):
        rare = [one for one in features if card in one.amounts and one not in common]
        words = [(one.source, one.words[card]) for one in features if card in one.words]
        rest = dot(_row(card, weighed), found.weights) if rare or words else None
        title = _title(fit.component, card, lang)
        fit.unjudged.append(UnjudgedCard(card, title, actual[card], rare, words, rest))
    fit.unjudged.sort(key=lambda one: 0 if one.rest is None else -round(abs(one.actual - one.rest), 6))


def _fit_rounded(rows: list[Row], values: list[float], width: int, step: float) -> Regression:
    """Fit values that go in steps. A card that is one step off stands out only where hardly any other is."""
    found = robust_fit(rows, values, width, floor=step / 4)
    gaps = [abs(value - said.value) for value, said in zip(values, found.predictions, strict=True)]
    one_off = sum(step / 2 < gap < 1.5 * step for gap in gaps)
    if found.scatter < 0.4 * step and one_off > max(2, len(rows) / 20):
        return robust_fit(rows, values, width, floor=0.4 * step)
    return found


def _comparable(cards: list[Card], features: list[Feature]) -> tuple[list[Card], list[Feature]]:
    """Return the cards that have nothing rare and no word for a number, and the common features."""
    kept = set(cards).difference(*(one.words for one in features))
    while True:
        rare = {one for one in features if len(kept.intersection(one.amounts)) < FEWEST_HOLDERS}
        if not rare:
            return [card for card in cards if card in kept], features
        kept = kept.difference(*(one.amounts for one in rare))
        features = [one for one in features if one not in rare]


def _row(card: Card, features: list[Feature]) -> Row:
    """Return a card's amounts. Column 0 stands for the base, which every card has."""
    amounts = {column: one.amounts[card] for column, one in enumerate(features, 1) if card in one.amounts}
    return {0: 1, **amounts}


def _independent(cards: list[Card], features: list[Feature]) -> tuple[list[Feature], list[list[Feature]]]:
    """Return the features that can be told apart, and each of the others after those that it follows from."""
    follows = dependent_columns([_row(card, features) for card in cards], len(features) + 1)
    tied = [[features[one - 1] for one in (*others, column) if one] for column, others in follows.items()]
    free = [one for column, one in enumerate(features, 1) if column not in follows]
    return free, [group for group in tied if len(group) > 1]


def _note_weights(
    fit: Fit, found: Regression, features: list[Feature], cards: list[Card], values: list[float]
) -> None:
    fit.base = found.weights[0]
    fit.scatter = found.scatter
    for column, feature in enumerate(features, 1):
        margin = found.limit(0.05) * found.standard_error(column)
        fit.worths.append(Worth(feature, found.weights[column], margin))
    kept = sorted(found.kept)
    mean = fmean(values[index] for index in kept)
    total = sum((values[index] - mean) ** 2 for index in kept)
    missed = sum((values[index] - found.predictions[index].value) ** 2 for index in kept)
    fit.explained = max(0, 1 - missed / total) if total else 0
    amounts = {one: [one.amounts.get(cards[index], 0) for index in kept] for one in features}
    varying = [one for one in features if len(set(amounts[one])) > 1]
    for one, other in combinations(varying, 2):
        if abs(correlation(amounts[one], amounts[other])) > _NEARLY_TIED:
            fit.nearly_tied.append([one, other])


def _title(component: Component, card: Card, lang: str) -> str:
    title = component.value(card, component.title_field) if component.title_field else ""
    return " ".join(without_styles(as_text(in_language(title, lang))).split()) or card.id
