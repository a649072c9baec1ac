"""Checking the roles that a component states, and warning where shape and headings disagree."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache

from pnpgen.core.diagnostics import Report, UsageError, did_you_mean, excerpt, plural
from pnpgen.core.values import as_text, is_blank
from pnpgen.load.warnings.layouts import names_read
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.lone_options import how_to_give_role
from pnpgen.reading.columns import is_picture_name, is_short
from pnpgen.reading.roles import FieldRoles, too_long_for_role
from pnpgen.reading.summary import roles_of
from pnpgen.reading.title import choose_title, fields_called

Doubt = tuple[str, str, str]
"""A field, what is wrong with how it prints, and how to state otherwise."""
NamesRead = Mapping[str, set[str]]
"""The names that each front layout reads."""
RolesOf = Callable[[Component], FieldRoles]


def check_stated_roles(game: Game, report: Report) -> None:
    """Report each stated name that is no field. An option names a column of any tab of a lone workbook."""
    for component in game.components.values():
        scope = list(game.components.values()) if game.lone else [component]
        stated = game.spec.components[component.id].roles
        if stated is None or not all(part.complete for part in scope):
            continue
        for role, names in component.roles.items():
            for name in names:
                if name == "none" or any(fields_called(part, [name]) for part in scope):
                    continue
                hint = did_you_mean(name, [part.heading(key) for part in scope for key in part.field_names])
                if game.lone:
                    raise UsageError("unknown-field", f'--role {role}: there is no column "{name}"', hint)
                message = f'{component.id} has no field "{name}"'
                report.error("unknown-field", message, stated.at(role), hint=hint, component=component.id)


def warn_of_roles(game: Game, report: Report) -> None:
    """Warn where the roles that the columns were given may misprint the cards."""
    fronts = {part.front for part in game.components.values()} & game.layouts.keys()
    read = {front: names_read(game, game.layouts[front]) for front in fronts}
    roles = cache(lambda component: roles_of(game, component, component.by_shape))
    _warn_of_other_readings(game, read, roles, report)
    _warn_of_untitled_cards(game, roles, report)
    _note_lost_roles(game, read, roles, report)


def _warn_of_untitled_cards(game: Game, roles: RolesOf, report: Report) -> None:
    """Warn of the few cards that have neither a title nor a text, where the others have titles."""
    for component in game.components.values():
        title = component.title_field
        if not title or title == "id" or not (component.by_shape or "title" in component.roles):
            continue
        untitled = [card for card in component.cards if card.count and is_blank(card.fields.get(title))]
        if not untitled or 4 * len(untitled) > len(component.cards):
            continue
        rules = roles(component).field_of.get("rules", "")
        bare = [card for card in untitled if not card.id_written and _has_no_text(card, rules)]
        if bare:
            others = f", like {plural(len(bare) - 1, 'other')}" if bare[1:] else ""
            message = f'this card has no "{component.heading(title)}" and no text{others}'
            hint = "give it a title, or delete it; if it is meant so, give it an id"
            places = [card.at for card in bare]
            report.add_merged("warning", "no-title", message, places, hint=hint, component=component.id)


def _has_no_text(card: Card, rules: str) -> bool:
    texts = [as_text(value) for value in card.fields.values()]
    return is_blank(card.fields.get(rules)) and all(
        is_short(text) and not is_picture_name(text) for text in texts
    )


def _warn_of_other_readings(game: Game, read: NamesRead, roles: RolesOf, report: Report) -> None:
    """Warn where a component is read by its headings alone, and that misprints it."""
    for component in game.components.values():
        if component.by_shape or not (
            component.front in read and component.complete and component.field_spans
        ):
            continue
        if component.dice and "card_parts" in read[component.front]:
            continue  # the finished faces are checked for every column
        doubts = list(_doubts_of_title(game, component, read[component.front]))
        if "card_parts" in read[component.front]:
            doubts += _doubts_of_roles(game, component, roles(component))
        for field, message, how in doubts:
            at = component.field_spans.get(field, component.at)
            message = f'"{component.heading(field)}" {message}'
            report.warning("column-role", message, at, hint=how, component=component.id)


def _note_lost_roles(game: Game, read: NamesRead, roles: RolesOf, report: Report) -> None:
    """Note where a few long values take a role from their whole column, since that redraws every card."""
    for component in game.components.values():
        if not (component.complete and "card_parts" in read.get(component.front, ())):
            continue
        for role, field, cards in too_long_for_role(component, roles(component)):
            heading = component.heading(field)
            others = f" and {plural(len(cards) - 1, 'other')}" if cards[1:] else ""
            value = excerpt(as_text(cards[0].fields[field]))
            message = (
                f'card "{cards[0].id}"{others}: "{value}" is too long for the role {role},'
                f' so "{heading}" has lost that role, and prints with its heading on every card'
            )
            hint = f"shorten it or, to keep the role, {how_to_give_role(role, heading, game.lone)}"
            at = cards[0].where(field)
            report.note("column-role", message, at, hint=hint, component=component.id, card=cards[0].id)


def _doubts_of_title(game: Game, component: Component, read: set[str]) -> Iterator[Doubt]:
    layout_roles = game.layouts[component.front].spec.roles
    is_settled = component.title_field or "title" in component.roles or (layout_roles and layout_roles.title)
    if is_settled or read.isdisjoint(["card_title", "card_parts"]):
        return
    title = choose_title(component, by_shape=True)
    if title and title != "id" and read.isdisjoint([title, component.heading(title)]):
        yes, no = (how_to_give_role("title", name, game.lone) for name in (component.heading(title), "none"))
        yield title, "looks like the title, but is not printed as one", f"if it is, {yes}; if not, {no}"


def _doubts_of_roles(game: Game, component: Component, now: FieldRoles) -> Iterator[Doubt]:
    better = roles_of(game, component, by_shape=True)

    def how(role: str, field: str | None) -> str:
        return how_to_give_role(role, component.heading(field) if field else "none", game.lone)

    for field in now.footer:
        if field not in better.footer:
            yield field, "holds numbers, but is printed as small print with no label", how("footer", None)
    if (kind := now.field_of.get("type")) and kind == better.field_of.get("colour"):
        yield kind, "holds colour codes, which are printed as the type", how("colour", kind)
    rules = now.field_of.get("rules")
    if rules and now.evidence["rules"] == "heading" and rules != better.field_of.get("rules"):
        yield rules, "holds mappings, but is printed as the rules", how("rules", better.field_of.get("rules"))
    elif rules and not component.roles and (label := _label_before_rules(component, now)):
        message = f'is printed under the label of "{component.heading(label)}", as if it were part of that'
        yield rules, message, f"to label it, {how('rules', rules)}"


def _label_before_rules(component: Component, roles: FieldRoles) -> str | None:
    """Find a field that some card prints as a labelled paragraph ahead of its rules."""
    rules = roles.field_of["rules"]
    earlier = component.field_names[: component.field_names.index(rules)] if rules != "id" else []
    with_rules = [card for card in component.cards if not is_blank(card.fields.get(rules))]
    for name in reversed([name for name in earlier if name in roles.others]):
        is_paragraph = not all(is_short(as_text(card.fields.get(name))) for card in component.cards)
        if is_paragraph and any(not is_blank(card.fields.get(name)) for card in with_rules):
            return name
    return None
