"""What each column of a deck is taken for."""

from typing import NamedTuple

from pnpgen.edit.deck_table import count_key, deck_keys
from pnpgen.load import names_read
from pnpgen.model.game import Component, Game
from pnpgen.model.roles import Roles
from pnpgen.reading.column_names import RESERVED
from pnpgen.reading.summary import roles_of

COPIES, ID, SETTING, NONE = "copies", "id", "setting", "none"
"""What a column may be taken for, other than one of the `Roles`."""

_LAYOUT_KEYS = tuple(key for key in RESERVED if key not in ("id", "count"))


class ColumnRole(NamedTuple):
    role: str
    evidence: str | None = None


def column_roles(game: Game, deck: Component) -> dict[str, ColumnRole]:
    """Give the role of each of the deck's keys, and what decided it."""
    found, spec = roles_of(game, deck, deck.by_shape), game.spec.components[deck.id]
    fields = {role: [name] for role, name in found.field_of.items()}
    fields |= {"footer": found.footer, "hidden": found.hidden}
    roles = {name: ColumnRole(role, found.evidence[role]) for role, names in fields.items() for name in names}
    count = count_key(deck)

    def role_of(key: str) -> ColumnRole:
        if key in deck.field_names:
            return roles.get(key, ColumnRole(NONE))
        if key == count:
            return ColumnRole(COPIES, "stated" if spec.count_column else "heading")
        return ColumnRole(SETTING) if key in _LAYOUT_KEYS else roles.get(key, ColumnRole(ID))

    return {key: role_of(key) for key in deck_keys(deck)}


def heading_of(deck: Component, key: str, role: str) -> str:
    """Return a key as it was typed."""
    return (deck.count_heading or key) if role == COPIES else deck.heading(key)


def roles_in_layout(game: Game, deck: Component) -> list[str]:
    """List the roles that make a difference to what the deck's front prints."""
    front = game.layouts.get(deck.front)
    names = names_read(game, front) if front else set()
    if "card_parts" in names:
        return list(Roles.model_fields)
    has_others = not names.isdisjoint(("card_tags", "card_texts"))
    known = {"title": "card_title" in names, "art": "card_image" in names, "hidden": has_others}
    return [role for role, is_known in known.items() if is_known]
