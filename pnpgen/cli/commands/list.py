"""`pnpgen list`: the cards as they were read."""

import textwrap
from typing import TYPE_CHECKING, Any

from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption
from pnpgen.cli.output import finish, say
from pnpgen.cli.readings import with_reading
from pnpgen.core.diagnostics import Report, plural
from pnpgen.core.values import as_text, as_typed, in_language, is_blank
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

if TYPE_CHECKING:
    from pnpgen.model.game import Card, Component


def command(
    game: GameArgument,
    lang: LangOption = None,
    edition: EditionOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """List the cards as they were read, with every field."""
    from pnpgen.load import load_game
    from pnpgen.reading.summary import readings

    report = Report()
    loaded = load_game(game, report, lone, edition=edition)
    components = list(loaded.components.values()) if loaded else []
    language = loaded.language(lang, report) if loaded else ""
    if as_json:
        cards = [_as_json(part, card, lang and language) for part in components for card in part.cards]
        found = readings(loaded) if loaded else []
        finish(report, {"cards": cards, "readings": [reading.as_json() for reading in found]})
    if components:
        listing = "\n\n".join(_described(component, language) for component in components)
        say(with_reading(({}, listing), loaded)[1])
    finish(report)


def _as_json(component: "Component", card: "Card", lang: str | None) -> dict[str, Any]:
    title = component.value(card, component.title_field) if component.title_field else ""
    typed = {**card.fields, **card.typed}
    return {
        "component": card.component,
        "id": card.id,
        "title": as_text(in_language(title, lang or "")) or None,
        "count": card.count,
        "fields": as_typed(in_language(typed, lang) if lang else typed),
        "front_layout": card.front_layout,
        "back_layout": card.back_layout,
    }


def _described(component: "Component", lang: str) -> str:
    from pnpgen.text.terms import without_styles

    lines = [f"{component.id}: {plural(component.count, 'card')}"]
    for card in component.cards:
        lines.append(f"  {card.id}" + (f"  ×{card.count}" if card.count != 1 else ""))
        for name, value in in_language(card.fields, lang).items():
            if not is_blank(value):
                value = without_styles(as_text(value)) if name in card.typed else value
                lines.append(f"    {name}: {textwrap.indent(as_text(value), ' ' * 6).strip()}")
    return "\n".join(lines)
