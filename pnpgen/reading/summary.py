"""How a component's cards were read, as data and in words."""

from dataclasses import dataclass
from typing import Any

from pnpgen.core.diagnostics import listed, plural
from pnpgen.core.values import as_text, is_blank
from pnpgen.model.game import Component, Game
from pnpgen.model.left_out import LeftOutRow, described
from pnpgen.model.lone_options import how_to_set
from pnpgen.model.roles import Roles
from pnpgen.reading.columns import is_picture_name
from pnpgen.reading.copies import count_candidates
from pnpgen.reading.role_headings import is_private
from pnpgen.reading.roles import Evidence, FieldRoles, assign_roles

_HOW = "To change one, add --role ROLE=HEADING."
_SHAPES = {
    "title": "short texts, nearly all different",
    "type": "a few values that repeat",
    "rules": "the longest texts",
    "art": "names of pictures",
    "colour": "colour codes",
}


@dataclass(frozen=True)
class Reading:
    """Columns are named by their headings, as they were typed."""

    component: str
    roles: dict[str, list[str]]
    """The columns of each role that has any, the title first."""
    evidence: dict[str, Evidence]
    others: list[str]
    """The columns that have no role."""
    count: str | None
    count_candidates: dict[str, int]
    """Where no column is surely the copies: those that could be, each with the total that it would give."""
    left_out: list[LeftOutRow]

    def as_json(self) -> dict[str, Any]:
        roles = {
            role: names if role in ("footer", "hidden") else names[0] for role, names in self.roles.items()
        }
        return {
            "component": self.component,
            "title": roles.get("title"),
            "count": self.count,
            "count_candidates": list(self.count_candidates),
            "count_totals": self.count_candidates,
            "roles": roles,
            "evidence": {role: self.evidence[role] for role in roles},
            "rows_left_out": [row.line for row in self.left_out],
        }


def roles_of(game: Game, component: Component, by_shape: bool) -> FieldRoles:
    """Assign the roles without opening any picture: a column of pictures is known by their names."""
    values = {
        name: [value for card in component.cards if not is_blank(value := card.fields.get(name))]
        for name in component.field_names
    }
    pictures = [name for name, filled in values.items() if filled and is_picture_name(as_text(filled[0]))]
    front = game.layouts.get(component.front)
    layout = (front and front.spec.roles) or Roles.model_construct()
    return assign_roles(component, values, layout, pictures, by_shape)


def readings(game: Game) -> list[Reading]:
    """Give the reading of each component that has cards."""
    return [reading_of(game, component) for component in game.components.values() if component.cards]


def reading_of(game: Game, component: Component) -> Reading:
    found = roles_of(game, component, component.by_shape)
    fields = {role: [name] for role, name in found.field_of.items()}
    fields |= {"footer": found.footer, "hidden": found.hidden}
    spec = game.spec.components[component.id]
    is_settled = component.count_heading or spec.count_column
    candidates = {} if is_settled else count_candidates(component, _numbers_without_role(found))
    return Reading(
        component=component.id,
        roles={
            role: list(map(component.heading, fields[role]))
            for role in Roles.model_fields
            if fields.get(role)
        },
        evidence=found.evidence,
        others=list(map(component.heading, found.others)),
        count=component.count_heading,
        count_candidates={component.heading(name): total for name, total in candidates.items()},
        left_out=component.left_out,
    )


def _numbers_without_role(roles: FieldRoles) -> list[str]:
    """List the fields that may yet be the copies. In a table without titles, the rules are a last resort."""
    by_default = [roles.field_of["rules"]] if roles.evidence.get("rules") == "shape" else []
    return [*roles.others, *by_default]


def game_lines(game: Game, found: list[Reading]) -> list[str]:
    """Say how a lone file was read, tab by tab if it has several."""
    if len(game.components) == 1:
        return [line for reading in found for line in _lines(reading, how=True)]
    lines = []
    for reading in found:
        deck = game.components[reading.component]
        lines.append(f'Tab "{deck.title}": {plural(deck.count, "card")}')
        lines += [f"  {line}" for line in _lines(reading, how=False)]
    return [*lines, _HOW]


def _lines(reading: Reading, how: bool) -> list[str]:
    """Say what was taken for each role and for the copies, and which rows were left out."""
    roles = [_role_in_words(reading, role) for role in reading.roles]
    if "title" not in reading.roles:
        roles.insert(0, "no title")
    columns = f"Columns: {', '.join(roles)}."
    if private := [heading for heading in reading.others if is_private(heading)]:
        hiding = how_to_set("role", f"hidden={private[0]}", lone=True)
        quoted = listed([f'"{heading}"' for heading in private])
        columns += f" The cards also show {quoted}: to leave that off, {hiding}."
    lines = [f"{columns} {_HOW}" if how and not private else columns, f"Copies: {_copies_in_words(reading)}"]
    if reading.left_out:
        lines.append(f"Left out: {described(reading.left_out)}.")
        if any(row.by_shape for row in reading.left_out):
            lines[-1] += " To print every row, add --rows all."
    return lines


def _role_in_words(reading: Reading, role: str) -> str:
    headings = listed([f'"{heading}"' for heading in reading.roles[role]])
    why = f" ({_SHAPES[role]})" if reading.evidence[role] == "shape" else ""
    return f"{role} {headings}{why}"


def _copies_in_words(reading: Reading) -> str:
    if reading.count:
        return f'from "{reading.count}".'
    if not reading.count_candidates:
        return "one of each."
    choices = [f'"{name}" ({plural(total, "card")})' for name, total in reading.count_candidates.items()]
    how = how_to_set("count_column", next(iter(reading.count_candidates)), lone=True)
    return (
        f"one of each, as no column is surely the copies. It could be {listed(choices, 'or')}: if so, {how}."
    )
