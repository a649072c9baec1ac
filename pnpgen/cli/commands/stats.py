"""`pnpgen stats`: the make-up of the decks."""

import math
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pnpgen.cli.charts import ChartOption, check_chart_name, write_chart
from pnpgen.cli.fits import print_fit
from pnpgen.cli.options import EditionOption, GameArgument, JsonOption, LangOption, split_names
from pnpgen.cli.output import finish, say
from pnpgen.cli.setups import bars, load_cards, print_table
from pnpgen.core.diagnostics import Report, plural
from pnpgen.core.entities import plain_title
from pnpgen.model.lone_options import NO_OPTIONS, LoneOptions

if TYPE_CHECKING:
    from pnpgen.advice.stats import ComponentStats

_BAR = 30
_LONGEST_LABEL = 40
_OTHERS, _BLANK = "{} others", "(blank)"


def command(
    game: GameArgument,
    of: Annotated[
        list[str] | None, typer.Option(metavar="COMPONENT", help="Just this component. May be repeated.")
    ] = None,
    by: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD",
            help="Just these fields. Two, as in cost,type, give a cross-table. With --fit, what to fit to.",
        ),
    ] = None,
    fit: Annotated[
        str | None,
        typer.Option(
            metavar="FIELD", help="Fit this field to the rest of each card, and name the cards furthest off."
        ),
    ] = None,
    chart: ChartOption = None,
    lang: LangOption = None,
    edition: EditionOption = None,
    lone: LoneOptions = NO_OPTIONS,
    as_json: JsonOption = False,
) -> None:
    """Show the make-up of the decks: curves, kinds, terms and icons."""
    from pnpgen.advice.fit import fit_decks
    from pnpgen.advice.stats import deck_stats

    check_chart_name(chart)
    report = Report()
    loaded = load_cards(game, report, lone, edition=edition)
    if loaded is None:
        finish(report, {"components": []} if as_json else None)
    language = loaded.language(lang)
    fields = {name.casefold() for component in loaded.components.values() for name in component.field_names}
    components = split_names(of, set())
    names = split_names(by, fields)
    fits = [] if fit is None else fit_decks(loaded, fit, language, components, names)
    if fit is None:
        stats = deck_stats(loaded, language, components, names)
    else:
        stats = deck_stats(loaded, language, [one.component.id for one in fits]) if fits else []
    entries = [component.as_json() for component in stats]
    for entry, one in zip(entries, fits, strict=False):
        entry["fit"] = one.as_json()
    result: dict[str, Any] = {"components": entries}
    for number, component in enumerate([] if as_json else stats):
        if number:
            say()
        if fits:
            print_fit(fits[number])
        else:
            _print(component)
    if chart and stats:
        from pnpgen.advice.charts import fit_chart, stats_chart
        from pnpgen.text.fonts import FontBook

        title = plain_title(loaded.title, language)
        fonts = FontBook.of(loaded, Report())
        drawn = (
            fit_chart(fits, title, language, fonts) if fits else stats_chart(stats, title, language, fonts)
        )
        result["chart"] = write_chart(drawn, chart, as_json)
    finish(report, result if as_json else None)


def _short(label: str) -> str:
    line = " ".join(label.split())
    return line if len(line) <= _LONGEST_LABEL else f"{line[: _LONGEST_LABEL - 1]}…"


def _share(cards: int, total: int) -> str:
    """Write a share as a whole percentage. A half is rounded up."""
    return f"{(200 * cards + total) // (2 * total)}%"


def _bar(size: int, most: int) -> str:
    return bars()[-1] * math.ceil(size * _BAR / max(most, 1))


def _print(component: "ComponentStats") -> None:
    from pnpgen.advice.stats import figure

    name = component.id if component.title == component.id else f"{component.id} ({component.title})"
    total, heading, size = component.count, "Cards", plural(component.count, "card")
    if component.sides:
        total, heading = component.sides, "Sides"
        size = f"{plural(component.count, 'die', 'dice')} of {total} sides"
    different = f", {component.designs:,} different" if component.designs != total else ""
    say(f"{name}: {size}{different}")
    shown = [field for field in component.fields if field.telling]
    for field in shown:
        rows = field.bars(_OTHERS.format)
        most = max(row.cards for row in rows)
        cells = [
            [_short(row.label), f"{row.cards:,}", _share(row.cards, total), _bar(row.cards, most)]
            for row in rows
        ]
        if field.blank:
            cells.append([_BLANK, f"{field.blank:,}", _share(field.blank, total), ""])
        say()
        mean = "" if field.mean is None else f"mean {figure(field.mean)}"
        print_table([field.name, heading, "Share", mean], cells, [heading, "Share"])
    if component.cross:
        table = component.cross.shortened(_OTHERS.format, _BLANK)
        headings = list(map(_short, table.columns))
        lines = zip(table.rows, table.cells, strict=True)
        say()
        print_table(
            [" \\ ".join(table.by), *headings],
            ([_short(label), *(f"{cards:,}" if cards else "-" for cards in row)] for label, row in lines),
            headings,
        )
    for heading, uses in (("Term", component.terms), ("Icon", component.icons)):
        if uses:
            say()
            cells = [
                [use.name, f"{use.uses:,}", f"{use.cards:,}", _bar(use.uses, uses[0].uses)] for use in uses
            ]
            print_table([heading, "Uses", "Cards", ""], cells, ["Uses", "Cards"])
    if rest := [field.name for field in component.fields if not field.telling]:
        gap = "\n" if shown or component.terms or component.icons else "  "
        say(f"{gap}Other fields, which --by shows: {', '.join(rest)}")
