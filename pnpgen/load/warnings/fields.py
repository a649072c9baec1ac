"""Warnings about a component's fields: ones that seem meant for pnpgen, and kinds spelt in two ways."""

import re
from functools import cached_property
from typing import Any

from pnpgen.core.diagnostics import Problem, Report, Severity, plural
from pnpgen.core.spelling import folded, typo_of
from pnpgen.core.values import Flag, as_text, is_blank
from pnpgen.graphics.picture_files import IMAGE_SUFFIXES
from pnpgen.load.layouts import find_layout
from pnpgen.load.warnings.layouts import names_read
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.lone_options import how_to_set
from pnpgen.reading import column_names
from pnpgen.reading.copies import count_candidates

_MAX_FIELDS = 200
_BACK = re.compile(
    r"(card)?(back|reverse|verso|dos|rückseite)(side|face|template|image|art)?|[卡牌]背|背面.{0,2}"
)
_FRONT = re.compile(r"(card|front)?(layout|template)|front|face|recto|模板|布局|版式|正面.{0,2}")
_SETTINGS = ("back_layout", "front_layout", "ignore_warnings")
_PICTURE = re.compile(rf"[^\n]+({'|'.join(map(re.escape, IMAGE_SUFFIXES))})", re.IGNORECASE)
_EVERY_FIELD = {"card", "card_image", "card_parts", "card_tags", "card_texts"}


def check_fields(game: Game, report: Report) -> None:
    for component in game.components.values():
        if len(component.field_spans) <= _MAX_FIELDS and component.complete:
            unread = _UnreadFields(game, component, report)
            for name in component.field_spans:
                if name != component.title_field:
                    unread.check(name)
                    _two_spellings(component, name, report)


def _words(raw: Any) -> set[str]:
    if isinstance(raw, str):
        return {raw, *re.findall(r"\w+", raw)}
    return {
        word for item in ([*raw, *raw.values()] if isinstance(raw, dict) else raw) for word in _words(item)
    }


class _UnreadFields:
    """A field that a layout reads by its name is the designer's own, whatever it is called."""

    def __init__(self, game: Game, component: Component, report: Report) -> None:
        self._game, self._component, self._report = game, component, report
        self._spec = game.spec.components[component.id]

    def check(self, name: str) -> None:
        filled = (value for card in self._component.cards if not is_blank(value := card.fields.get(name)))
        if (first := next(filled, None)) is None:
            return
        misspelt = typo_of(name, _SETTINGS)
        side = "back" if _BACK.fullmatch(folded(name)) else "front" if _FRONT.fullmatch(folded(name)) else ""
        is_picture, may_be_copies = _PICTURE.fullmatch(as_text(first)), column_names.may_be_count_name(name)
        heading = self._component.headings.get(name, name)
        if not (misspelt or side or is_picture or may_be_copies):
            return
        if self._read is None or not self._read.isdisjoint((name, heading)):
            return
        values = [first, *filled]
        if misspelt or (side and any(map(self._is_layout, list(dict.fromkeys(map(as_text, values)))[:20]))):
            key = misspelt or f"{side}_layout"
            message = f'"{heading}" is an ordinary field, and does not set {key.replace("_", " ")}'
            self._say("warning", "unused-column", message, name, f'did you mean "{key}"?')
        elif side == "back" and not any(card.back_layout for card in self._component.cards):
            hint = f"to print it there, give the component a back: whose layout uses card['{name}']"
            hint = f"make a game with pnpgen new NAME --from; {hint}" if self._game.lone else hint
            self._say("note", "unused-column", f'"{heading}" is not printed as the back', name, hint)
        elif is_picture and self._read.isdisjoint(_EVERY_FIELD):
            hint = f"to print them, add to the layout: {{image: \"{{{{ card['{name}'] }}}}\"}}"
            self._say("note", "unused-column", f'the pictures in "{heading}" are not printed', name, hint)
        elif may_be_copies:
            self._copies(name, heading)

    @cached_property
    def _read(self) -> set[str] | None:
        """The names that the component's layouts and computed fields read. None if a layout has errors."""
        layouts = {name for card in self._component.cards for name in self._component.layouts_of(card)}
        if not layouts <= self._game.layouts.keys():
            return None
        computed = (formula.names for formula in self._spec.computed.values())
        return set().union(*computed, *(names_read(self._game, self._game.layouts[name]) for name in layouts))

    def _is_layout(self, name: str) -> bool:
        try:
            return len(name) < 100 and find_layout(name, self._game.resources) is not None
        except Problem:
            return False

    def _copies(self, name: str, heading: str) -> None:
        component = self._component
        tree: dict[str, Any] = self._game.spec.written or {}
        in_rules = _words([tree.get(key, "") for key in ("rules", "setups", "procedures")])
        if component.count_heading or self._spec.count_column or {name, heading} & in_rules:
            return
        if component.dice and component.total_count == component.dice.sides:
            return
        if (total := count_candidates(component, [name]).get(name)) is None:
            return
        message = f'"{heading}" is not taken as the number of copies, which would make {total:,} cards'
        yes, no = (how_to_set("count_column", value, self._game.lone) for value in (heading, "none"))
        hint = f"if it is, {yes}; if not, {no}"
        self._say("warning", "count-column", f"{message}, not {component.total_count:,}", name, hint)

    def _say(self, severity: Severity, code: str, message: str, name: str, hint: str) -> None:
        filled = [card.where(name) for card in self._component.cards if not is_blank(card.fields.get(name))]
        places = [self._component.field_spans[name], *filled]
        self._report.add_merged(severity, code, message, places, hint=hint, component=self._component.id)


def _two_spellings(component: Component, name: str, report: Report) -> None:
    """Warn of a kind that is spelt in two ways.

    `Beast` and `beast` in a field of a few kinds are two kinds to rules, filters and layouts.
    """
    cards: dict[str, list[Card]] = {}
    for card in component.cards:
        value = card.fields.get(name)
        for item in value if isinstance(value, list) else (value,):
            if isinstance(item, str) and type(item) is not Flag and item:
                if len(item) > 30 or len(cards) > 200:
                    return
                cards.setdefault(item, []).append(card)
    kinds: dict[str, list[str]] = {}
    for text in sorted(cards, key=lambda text: -len(cards[text])):
        word = text.rstrip(".。")
        if len(word) > 1 and all(char.isalpha() or char in " \xa0-_" for char in word):
            kinds.setdefault(folded(word), []).append(text)
    odd = [(text, usual) for usual, *others in kinds.values() for text in others]
    unsilenced = {text: [card for card in cards[text] if "rare-value" not in card.ignore] for text, _ in odd}
    odd = [(text, usual) for text, usual in odd if unsilenced[text]]
    if odd and (len(cards) <= 12 or 2 * len(cards) <= len(component.cards)):
        text, usual = odd[0]
        card = unsilenced[text][0]
        message = (
            f'{name} is "{text}" on {plural(len(cards[text]), "card")} and "{usual}" on {len(cards[usual]):,}'
        )
        message += f"; the same goes for {plural(len(odd) - 1, 'more value')}" if odd[1:] else ""
        hint = f'did you mean "{usual}"? As they stand, they are two kinds'
        report.warning(
            "rare-value", message, card.where(name), hint=hint, component=component.id, card=card.id
        )
