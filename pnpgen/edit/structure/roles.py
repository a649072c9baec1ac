"""Keeping a field's part on the card, such as its title or its cost, when that went by its old name."""

from collections.abc import Collection

from pnpgen.compose import Composer
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Report
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.load import names_read
from pnpgen.model.game import Game
from pnpgen.model.roles import SEVERAL, Roles
from pnpgen.text.fonts import FontBook


def keep_roles(draft: GameDraft, decks: Collection[str], old: str, new: str) -> None:
    """State, under each component's `roles`, whatever the field's new name would have changed."""
    for deck in decks:
        before = _roles(draft.game, deck)
        meant = {role: [new if name == old else name for name in names] for role, names in before.items()}
        for _ in Roles.model_fields:  # one at a time, since stating one role may put the others right
            after = draft.loaded(Report())
            found = _roles(after, deck) if after.components[deck].complete else meant
            role = next((role for role in (*meant, *found) if found.get(role) != meant.get(role)), None)
            if role is None:
                break
            _state(draft, deck, role, meant.get(role, ["none"]))


def _state(draft: GameDraft, deck: str, role: str, names: list[str]) -> None:
    value = names if role in SEVERAL and names[1:] else names[0]
    draft.change_game_file(lambda document: document.set(("components", deck, "roles", role), value))


def _roles(game: Game, deck: str) -> dict[str, list[str]]:
    """Give the fields that play each role. Only the title matters unless a layout reads `card_parts`."""
    component = game.components[deck]
    roles = {"title": [component.title_field or ""]}
    for card in {tuple(component.layouts_of(card)): card for card in component.cards}.values():
        layouts = filter(None, map(game.layouts.get, component.layouts_of(card)))
        if any(names_read(game, layout) & {"card_parts", "card_rest"} for layout in layouts):
            art = Art(game.resources, FontBook.of(game, Report()))
            found = Composer(game, game.language(None), art).roles_of(card)
            roles |= {role: [name] for role, name in found.field_of.items()} | {"footer": found.footer}
            break
    return {role: names for role, names in roles.items() if any(names)}
