"""What is stated of how a deck is read, and the same as a lone file's options or as keys of game.yaml."""

from dataclasses import dataclass, replace
from typing import Self

from pnpgen.edit import YamlDocument
from pnpgen.model.game import Component, Game
from pnpgen.model.lone_options import LoneOptions
from pnpgen.model.roles import SEVERAL
from pnpgen.preview.table.columns import COPIES, NONE
from pnpgen.reading.title import fields_called


@dataclass(frozen=True)
class Statement:
    roles: dict[str, list[str]]
    count_column: str | None
    rows: str | None
    front: str | None

    @classmethod
    def of(cls, game: Game, deck: Component, options: LoneOptions) -> Self:
        if game.lone:
            return cls(deck.roles, options.count_column, options.rows, options.layout)
        spec = game.spec.components[deck.id]
        return cls(deck.roles, spec.count_column, spec.rows, spec.front)

    def without(self, heading: str) -> Self:
        """Take back all that is stated of a column."""
        roles = {
            role: [name for name in names if not _is_same(name, heading)]
            for role, names in self.roles.items()
        }
        count_column = None if _is_same(self.count_column or "", heading) else self.count_column
        kept = {role: names for role, names in roles.items() if names}
        return replace(self, roles=kept, count_column=count_column)

    def giving(self, role: str, headings: list[str], game: Game, deck: Component) -> Self:
        """Give a role to just these columns of the deck. What is stated for a workbook's other tabs stays."""
        if role == COPIES:
            return replace(self, count_column=next(iter(headings), NONE))
        has_tabs = game.lone and len(game.components) > 1
        stated = self.roles.get(role, []) if has_tabs else []
        others = [name for name in stated if not fields_called(deck, [name])]
        names = [*headings, *others] if headings else [*others, NONE]
        return replace(self, roles=self.roles | {role: list(dict.fromkeys(names))})

    def as_options(self, options: LoneOptions) -> LoneOptions:
        """Put it into the options. Of two `--role` options for one role, the later comes first."""
        roles = [
            f"{role}={name}"
            for role, names in self.roles.items()
            for name in (names if role in SEVERAL else reversed(names))
        ]
        return replace(
            options, role=roles or None, count_column=self.count_column, rows=self.rows, layout=self.front
        )

    def written(self, document: YamlDocument, component: str, before: Self) -> YamlDocument:
        """Write whatever differs from `before` into a component of the game file."""
        old = before._as_keys()
        new = self._as_keys()
        for path in dict.fromkeys([*new, *old]):
            if new.get(path) != old.get(path):
                whole = ("components", component, *path)
                document = document.set(whole, new[path]) if new.get(path) else document.remove(whole)
        if before.roles and not self.roles:
            document = document.remove(("components", component, "roles"))
        return document

    def _as_keys(self) -> dict[tuple[str, ...], str | list[str] | None]:
        keys: dict[tuple[str, ...], str | list[str] | None] = {}
        for role, names in self.roles.items():
            is_list = len(names) > 1 or (role in SEVERAL and names != [NONE])
            keys["roles", role] = names if is_list else names[0]
        return keys | {("count_column",): self.count_column, ("rows",): self.rows, ("front",): self.front}


def _is_same(name: str, heading: str) -> bool:
    return name.casefold().split() == heading.casefold().split()
