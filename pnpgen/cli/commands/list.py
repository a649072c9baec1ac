"""`pnpgen list`: the cards as they were read."""

import textwrap
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from pnpgen.cli.card_listing import CardListing
from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption, OnlyOption
from pnpgen.cli.output import finish, say
from pnpgen.cli.readings import with_reading
from pnpgen.core.diagnostics import Report
from pnpgen.core.values import as_text, as_typed, in_language, is_blank
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

if TYPE_CHECKING:
    from pnpgen.model.game import Card, Component, Game


def command(
    game: GameArgument,
    only: OnlyOption = None,
    sort: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD",
            help="Sort by these fields, as in type,cost. --sort=-cost sorts downwards. Either way "
            "numbers come first, then words, and blanks last.",
        ),
    ] = None,
    fields: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help="The table's columns, which may include count and price.wood. Left out, all but the "
            "long texts.",
        ),
    ] = None,
    lang: LangOption = None,
    edition: EditionOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """List the cards as they were read, with every field, or a table of some of them."""
    from pnpgen.load import load_game
    from pnpgen.reading.summary import readings

    report = Report()
    loaded = load_game(game, report, lone, edition=edition)
    components = list(loaded.components.values()) if loaded else []
    language = loaded.language(lang, report) if loaded else ""
    if loaded and (only or sort or fields):
        _list_chosen(
            loaded,
            lang and language,
            CardListing(loaded, language, sort, fields),
            only or [],
            report,
            as_json,
        )
    if as_json:
        cards = [_as_json(part, card, lang and language) for part in components for card in part.cards]
        found = readings(loaded) if loaded else []
        finish(report, {"cards": cards, "readings": [reading.as_json() for reading in found]})
    if components:
        listing = "\n\n".join(_described(component, language) for component in components)
        say(with_reading(({}, listing), loaded)[1])
    finish(report)


def _list_chosen(
    game: "Game", lang: str | None, listing: CardListing, only: list[str], report: Report, as_json: bool
) -> NoReturn:
    """List the cards that `--only` picks, in the listing's order and with its fields."""
    from pnpgen.model.selection import check_only, wanted_copies
    from pnpgen.reading.summary import readings

    chosen = {part: part.cards for part in game.components.values()}
    if only and all(part.complete for part in chosen):
        picked = wanted_copies(game, only)
        check_only(game, only, report)
        chosen = {part: [card for card in part.cards if (part.id, card.id) in picked] for part in chosen}
    chosen = {part: listing.in_order(part, cards) for part, cards in chosen.items() if cards}
    if as_json:
        entries = []
        for part, cards in chosen.items():
            names = listing.fields_of(part)
            for card in cards:
                entry = _as_json(part, card, lang)
                if names is not None:
                    wanted = {*names, *(name.partition(".")[0] for name in names)}
                    entry["fields"] = {
                        name: value for name, value in entry["fields"].items() if name in wanted
                    }
                entries.append(entry)
        finish(report, {"cards": entries, "readings": [reading.as_json() for reading in readings(game)]})
    for number, (part, cards) in enumerate(chosen.items()):
        if number:
            say()
        listing.show(part, cards)
    finish(report)


def _as_json(component: "Component", card: "Card", lang: str | None) -> dict[str, Any]:
    title = component.value(card, component.title_field) if component.title_field else ""
    typed = {**card.fields, **card.typed}
    return {
        "component": card.component,
        "id": card.id,
        "title": as_text(in_language(title, lang or "")) or None,
        "count": card.count,
        **({"dice": component.count} if component.dice else {}),
        "fields": as_typed(in_language(typed, lang) if lang else typed),
        "front_layout": card.front_layout,
        "back_layout": card.back_layout,
    }


def _described(component: "Component", lang: str) -> str:
    from pnpgen.text.terms import without_styles

    lines = [f"{component.id}: {component.count_in_words}"]
    for card in component.cards:
        lines.append(f"  {card.id}" + (f"  ×{card.count}" if card.count != 1 else ""))
        for name, value in in_language(card.fields, lang).items():
            if not is_blank(value):
                value = without_styles(as_text(value)) if name in card.typed else value
                lines.append(f"    {name}: {textwrap.indent(as_text(value), ' ' * 6).strip()}")
    return "\n".join(lines)
