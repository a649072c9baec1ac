"""Print records in format 1, whose fingerprints were those of one version's drawing.

They cannot be computed again. So each card is composed from the fields that the record holds, with today's
layouts, pictures and fonts, and that gives it a fingerprint of today's kind. It keeps its stamp.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pnpgen.changes.pairing import pair
from pnpgen.changes.snapshot import field_texts
from pnpgen.core.values import as_text, in_language, read_value
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.record import Look, Printed

Compose = Callable[[Game], Callable[[Card], Look | None]]
"""Takes a version of the game, and returns a function from a card to its fingerprints (None if faulty)."""


def upgraded(game: Game, table: Sequence[Printed], lang: str, compose: Compose) -> list[Printed]:
    as_printed: dict[Printed, Card] = {}
    recorded, with_others = dict(game.components), dict(game.components)
    for name, component in game.components.items():
        if entries := [entry for entry in table if entry.component == name]:
            cards, unrecorded = _as_printed(component, entries, lang)
            as_printed |= {entry: card for card, entry in cards.items() if entry}
            fields = [*dict.fromkeys([*component.field_names, *(key for e in entries for key in e.fields)])]
            with_others[name] = replace(component, cards=[*cards], field_names=fields)
            recorded[name] = replace(with_others[name], cards=[one for one in cards if one not in unrecorded])
    # A card that the record lacks has been added since, or else was left out of a partial record.
    first, second = (compose(replace(game, components=parts)) for parts in (recorded, with_others))

    def upgrade(entry: Printed) -> Printed:
        card = as_printed.get(entry)
        composed = (first(card) or second(card)) if card else None
        front, back = composed or entry.look
        return replace(entry, front=front, back=back)

    return [*map(upgrade, table)]


def _as_printed(
    component: Component, entries: list[Printed], lang: str
) -> tuple[dict[Card, Printed | None], set[Card]]:
    """Rebuild the component's cards as they were printed, in today's order.

    Also returns those among them that are not recorded.
    """
    today = {card: _unprinted(component, card, lang) for card in component.cards if card.count}
    pairs = pair(entries, today.values())
    ids = {entry.id for entry in entries}
    cards: dict[Card, Printed | None] = {}
    for card in component.cards:
        entry = pairs.get(today[card]) if card.count else None
        if entry:
            cards[_with_fields(card, entry, lang)] = entry
        elif card.id not in ids:
            cards[card] = None
    paired, by_id = set(pairs.values()), {card.id: card for card in component.cards}
    for entry in entries:
        if entry in paired:
            continue
        blank = Card(component.id, entry.id, entry.count, {}, component.at, {})
        cards[_with_fields(by_id.get(entry.id, blank), entry, lang)] = entry
    return cards, {card for card, entry in cards.items() if entry is None and card.count}


def _unprinted(component: Component, card: Card, lang: str) -> Printed:
    fields = field_texts(card, lang)
    title = " ".join(fields.get(component.title_field or "", "").split())
    return Printed(card.component, card.id, card.id_written, card.count, title, title, fields, "", "")


def _with_fields(card: Card, entry: Printed, lang: str) -> Card:
    now = in_language(card.fields, lang)
    unchanged = field_texts(card, lang).items() & entry.fields.items()
    fields = {
        name: now[name] if (name, text) in unchanged else _value(text, now.get(name))
        for name, text in entry.fields.items()
    }
    return replace(card, id=entry.id, count=entry.count, fields=fields)


def _value(text: str, today: Any) -> Any:
    """Return the value that printed as `text`, taking it to have had the shape that the field has today."""
    if as_text(today) == text:
        return today
    if isinstance(today, list):
        return [*map(read_value, text.split(", "))]
    if isinstance(today, Mapping):
        pairs = (item.partition(": ") for item in text.split(", "))
        return {key: _value(item, today.get(key)) for key, _, item in pairs}
    return read_value(text)
