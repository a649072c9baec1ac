"""The changes of options that may make a lone file's cards fit, the likeliest of each kind first."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pnpgen.core.diagnostics import excerpt, listed, plural
from pnpgen.core.values import as_text
from pnpgen.graphics.units import CARD_SIZES, MM, Size
from pnpgen.model.game import Card, Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.model.printing import PrintSettings
from pnpgen.reading.role_headings import is_private, is_role_heading, usual_fields
from pnpgen.reading.summary import roles_of

_CONTINUED = "classic-continued"
_DECORATIVE_BACKS = (None, "classic-back", "party-back")  # replacing one loses nothing that a card says
_SIZES = ("bridge", "poker", "tarot", "jumbo")
_MOST_COLUMNS = 3  # of each kind, that are tried one by one


@dataclass(frozen=True)
class Remedy:
    options: LoneOptions
    effect: str
    """What it does to the cards, and what it loses."""


def hiding(game: Game, options: LoneOptions, overflowing: Sequence[Card], private: bool) -> Iterator[Remedy]:
    """Offer to hide the columns that look private, or else others that are not the rules."""
    lengths = Counter[str]()
    spare = {key: _spare_columns(game, key) for key in game.components}
    in_use = {
        name for key, deck in game.components.items() for name in deck.field_names if name not in spare[key]
    }
    for card in overflowing:
        for name in spare[card.component]:
            if name not in in_use and is_private(name) == private:  # the option holds for every tab
                lengths[name] += len(as_text(card.fields.get(name)))
    names = [name for name, length in lengths.most_common() if length]
    choices = [[name] for name in names[:_MOST_COLUMNS]]
    if private and len(names) > 1:
        choices.append(names)
    for hidden in choices:
        yield _hide(game, options, hidden)


def _spare_columns(game: Game, key: str) -> list[str]:
    """List a deck's columns that may be hidden. Where none is known as the rules, any other might be."""
    deck = game.components[key]
    roles = roles_of(game, deck, deck.by_shape)
    spare = [name for name in roles.others if is_private(name)]
    if "rules" in roles.field_of:
        spare += [name for name in roles.others if name not in spare and not _may_be_for_play(name)]
    return spare + [name for role, name in roles.field_of.items() if role == "flavour"]


def _may_be_for_play(name: str) -> bool:
    """Tell whether a heading names a role, or more rules, as `Effect 2` does."""
    return is_role_heading(name) or bool(usual_fields(re.findall(r"[^\W\d_]+", name), "rules"))


def _hide(game: Game, options: LoneOptions, names: list[str]) -> Remedy:
    typed = {name: deck.heading(name) for deck in game.components.values() for name in deck.field_names}
    headings = [" ".join(typed[name].split()) for name in names]
    texts = [[text for name in names if (text := as_text(card.fields.get(name)))] for card in game.cards]
    longest = max((text for of_card in texts for text in of_card), key=len)
    columns = listed([f'"{heading}"' for heading in headings])
    cards = plural(sum(map(bool, texts)), "card")
    effect = f'hide {columns}, so that text such as "{excerpt(longest)}" does not print, on {cards}'
    roles = [*(options.role or ()), *(f"hidden={heading}" for heading in headings)]
    return Remedy(replace(options, role=roles), effect)


def hyphenating(game: Game, options: LoneOptions) -> Iterator[Remedy]:
    """Offer to hyphenate, which is for a word that is too wide."""
    if not game.spec.text_style.hyphenate:
        effect = "hyphenate long words"
        if not game.languages and not options.lang:
            effect += " as English (add --lang de for German, and so on)"
        yield Remedy(replace(options, text_style=[*(options.text_style or ()), "hyphenate"]), effect)


def continuing(game: Game, options: LoneOptions, settings: PrintSettings) -> Iterator[Remedy]:
    """Offer to go on to the back, unless backs are not printed or have something of their own to say."""
    has_own_backs = any(deck.back not in _DECORATIVE_BACKS for deck in game.components.values())
    if settings.sides == "single" or options.back or has_own_backs:
        return
    effect = "continue long texts on the back, which marks those cards from behind"
    if options.layout not in (None, "default"):
        yield Remedy(replace(options, back=_CONTINUED), effect)
    elif not any(card.back_layout for card in game.cards):
        yield Remedy(replace(options, layout="classic", back=_CONTINUED), f"use classic, and {effect}")


def enlarging(game: Game, options: LoneOptions) -> Iterator[Remedy]:
    """Offer each usual size that is larger, the smallest first. Wide cards stay wide."""
    now = next(iter(game.components.values())).size
    for name in _SIZES:
        size, is_wide = CARD_SIZES[name], now.width > now.height
        if is_wide:
            size = Size(size.height, size.width)
        if size != now and size.width >= now.width and size.height >= now.height:
            lengths = f"{size.width / MM:g}x{size.height / MM:g}mm"
            yield Remedy(replace(options, size=lengths if is_wide else name), f"print larger, at {lengths}")


def enlarging_too(game: Game, first: Remedy) -> Iterator[Remedy]:
    """Offer a remedy that is not enough alone, with each larger size."""
    for larger in enlarging(game, first.options):
        yield Remedy(larger.options, f"{larger.effect}, and {first.effect}")
