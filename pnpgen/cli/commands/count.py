"""`pnpgen count`: the component list, beside what the rules call for."""

from typing import TYPE_CHECKING, Any

from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption
from pnpgen.cli.output import console, finish, printable
from pnpgen.core.diagnostics import Report
from pnpgen.core.entities import plain_title
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

if TYPE_CHECKING:
    from pnpgen.model.game import Component, Game
    from pnpgen.model.rules import Amount
    from pnpgen.rules import GroupCount


def command(
    game: GameArgument,
    lang: LangOption = None,
    edition: EditionOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Count what is in the box, beside what the rules call for."""
    from pnpgen.load import load_game
    from pnpgen.rules import count_cards

    report = Report()
    loaded = load_game(game, report, lone, edition=edition)
    if loaded is None:
        finish(report, {"components": []} if as_json else None)
    language = loaded.language(lang, report)
    counts = count_cards(loaded, report)
    if as_json:
        components = [
            {"id": part.id, "title": plain_title(part.title, language), **_as_json([part], counts)}
            for part in loaded.components.values()
        ]
        together = [
            {"of": [part.id for part in parts], **_as_json(parts, counts)}
            for parts in _together(loaded, counts)
        ]
        finish(report, {"components": components} | ({"together": together} if together else {}))
    _print_table(loaded, counts, language)
    finish(report)


def _together(game: "Game", counts: list["GroupCount"]) -> list[list["Component"]]:
    """Return each list of components that a rule counts as one."""
    lists = dict.fromkeys(tuple(counted.components) for counted in counts if len(counted.components) > 1)
    return [[game.components[name] for name in names] for names in lists]


def _split(
    parts: list["Component"], counts: list["GroupCount"]
) -> tuple["Amount | None", list["GroupCount"]]:
    """Return the total that the rules call for of these components, and their counts of groups."""
    from pnpgen.rules import expected_total

    own = [counted for counted in counts if counted.components == [part.id for part in parts]]
    return expected_total(own), [counted for counted in own if counted.by or counted.where]


def _count_keys(count: int, expected: "Amount | None", difference: int) -> dict[str, Any]:
    called_for: Any = None
    if expected:
        exact = expected.least == expected.most
        called_for = expected.least if exact else {"min": expected.least, "max": expected.most}
    return {"count": count, "expected": called_for, "difference": difference}


def _as_json(parts: list["Component"], counts: list["GroupCount"]) -> dict[str, Any]:
    expected, groups = _split(parts, counts)
    total = sum(part.count for part in parts)
    return {
        **_count_keys(total, expected, expected.off_by(total) if expected else 0),
        "groups": [
            {
                "where": counted.where or None,
                "by": dict(zip(counted.by, counted.group, strict=True)),
                **_count_keys(counted.count, counted.expected, counted.difference),
            }
            for counted in groups
        ],
    }


def _print_table(game: "Game", counts: list["GroupCount"], lang: str) -> None:
    from rich import box
    from rich.table import Table

    table = Table("Component", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in ("Found", "Rules", "Difference"):
        table.add_column(heading, justify="right", no_wrap=True)

    def row(name: str, count: int | str, expected: object, difference: int, style: str = "") -> None:
        result = f"{difference:+}" if difference else "ok" if expected else ""
        style += " red" if difference else ""
        table.add_row(printable(name), str(count), str(expected or "-"), result, style=style.strip())

    for parts in [*([part] for part in game.components.values()), *_together(game, counts)]:
        expected, groups = _split(parts, counts)
        total = sum(part.count for part in parts)
        name = " + ".join(part.id for part in parts)
        title = plain_title(parts[0].title, lang)
        if len(parts) == 1 and title != name:
            name += f"  {title}"
        count = total if all(part.complete for part in parts) else "?"
        row(name, count, expected, expected.off_by(total) if expected else 0, "bold")
        last = None
        for counted in groups:
            where = f"where {counted.where}" if counted.where else ""
            if counted.by and (counted.by, where) != last:
                heading = f"  by {', '.join(counted.by)}" + (f" {where}" if where else "")
                table.add_row(printable(heading), style="dim")
            last = (counted.by, where)
            name = (
                "    " + ", ".join(value or "(blank)" for value in counted.group)
                if counted.by
                else f"  {where}"
            )
            row(name, counted.count, counted.expected or "0", counted.difference)
    if len(game.components) > 1 and all(component.complete for component in game.components.values()):
        table.add_row("In all", str(sum(part.count for part in game.components.values())), style="bold")
    console().print(table)
