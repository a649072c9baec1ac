"""Remakes the reference's tables from the code. Run it as `python docs/tables.py`.

A table lies between `<!-- table: KIND WORDS -->` and `<!-- end -->`. KIND is a function in `KINDS_OF_TABLE`,
which is given the words. A word `name=page.md#anchor` makes that name a link.
"""

import inspect
import re
from collections import defaultdict
from functools import partial
from pathlib import Path
from types import NoneType
from typing import Annotated, get_args

import typer

from pnpgen.cli.app import program
from pnpgen.core import limits
from pnpgen.core.codes import code_table, severities_in_words
from pnpgen.core.diagnostics import listed
from pnpgen.export.targets import TARGETS
from pnpgen.expressions.compiler import FILTERS, FUNCTIONS, TESTS
from pnpgen.graphics.units import CARD_SIZES, MM
from pnpgen.model import (
    card_filter,
    component_spec,
    fonts,
    game_file,
    printing,
    rulebook_style,
    rules,
    settings,
    setup,
    setup_steps,
    spec,
    styles,
)
from pnpgen.model.layout import KINDS, NEEDS, Element
from pnpgen.model.lone_options import LoneOptions, option_name
from pnpgen.model.text_style import Style
from pnpgen.starter.schema import schema

PAGES = sorted(Path(__file__).with_name("reference").glob("*.md"))
REGION = re.compile(r"(<!-- table: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)

BAR = r"\|"  # a bar inside a cell
UNBOUNDED = 1e6  # the bound of a number that states none

SCHEMAS = {}
for name, kind in (("GameFile", "game"), ("LayoutFile", "layout")):
    SCHEMAS[name] = schema(kind)
    SCHEMAS |= SCHEMAS[name]["definitions"]

# What a key takes, by the words for it: the types of a game file's keys, and the readers of a layout's.
TAKES = {
    "A length": [
        spec.Points,
        printing.Margin,
        printing.Gap,
        printing.Bleed,
        settings.length,
        settings.distance,
    ],
    "A length or a percentage": [settings.relative, styles.RelativeSize],
    "A length, a percentage or `fit`": [settings.extent],
    "Lengths": [settings.lengths, settings.sides, settings.offset, rulebook_style.Margins],
    "A length or `auto`": [component_spec.PictureBleed, settings.picture_bleed],
    "A size": [component_spec.SizeText, printing.Paper],
    "A size, such as `9pt`": [settings.type_size, rulebook_style.TextSize],
    "A colour": [settings.colour, settings.optional_colour, styles.TextColour],
    "A colour or a gradient": [settings.paint],
    "A number or a percentage": [settings.zoom],
    "A whole number": [settings.count],
    "A percentage": [setup.Rate],
    "Two percentages": [settings.focus],
    "An expression": [spec.Formula],
    "A filter": [card_filter.Where],
    "Text, or one for each language": [spec.Translatable],
    "One or a list": [
        spec.Scalars,
        fonts.FeatureList,
        fonts.read_features,
        game_file.Languages,
        setup.Players,
    ],
    "A file or a list": [component_spec.Cards],
    "Anything": [settings.anything],
    "A number, a range or a mapping": [rules.Count],
    "An expression or a list": [setup_steps.Things],
}
JSON_TYPES = {
    "boolean": "`true` or `false`",
    "integer": "A whole number",
    "array": "A list",
    "object": "A mapping",
}


def table(headings, rows):
    lines = [f"| {' | '.join(cell.replace('|', BAR) for cell in row)} |" for row in [headings, *rows]]
    lines.insert(1, "|---" * len(headings) + "|")
    return "\n".join(lines) + "\n"


def quoted(names, joiner="and"):
    words = [f"`{name}`" for name in names]
    return listed(words, joiner) if words else ""


def linked(name, links):
    return f"[`{name}`]({links[name]})" if name in links else f"`{name}`"


def models(base=spec.Spec):
    """Return the models of the files. The page's requests are left out, since some have the same names."""
    found = {}
    for model in base.__subclasses__():
        if model.__module__.startswith("pnpgen.model."):
            found |= {model.__name__: model, **models(model)}
    return found


def takes(field, key):
    """Say what a key takes, from its type in the model or else from its schema."""
    parts = get_args(field.annotation)
    marks = [*field.metadata, *(parts if NoneType in parts else ())]
    if field.metadata:  # pydantic takes an annotated type apart
        marks.append(Annotated[field.annotation, *field.metadata])
    for words, kinds in TAKES.items():
        if any(kind in marks for kind in kinds):
            return words
    for mark in marks:
        if isinstance(mark, partial):  # made by `settings.number`
            least, most = mark.args
            if most < UNBOUNDED:
                return f"A number from {least:g} to {most:g}"
            return f"A number, {least:g} or more" if least > -UNBOUNDED else "A number"
    while "anyOf" in key:  # a mapping's short form is left to its description
        key = next((form for form in key["anyOf"] if "$ref" in form), key["anyOf"][0])
    if "enum" in key:
        return quoted(key["enum"], "or")
    if "maximum" in key and key["maximum"] > key["minimum"]:
        return f"A whole number from {key['minimum']} to {key['maximum']}"
    types = key.get("type", "object")
    return JSON_TYPES.get(types if isinstance(types, str) else types[0], "Text")


def key_rows(model, links):
    """Return each key's row, by its name. A description may end with the default: "Left out, …"."""
    rows = {}
    for name, field in models()[model].model_fields.items():
        name = field.alias or name
        meaning, _, default = field.description.partition(" Left out, ")
        if field.is_required():
            default = "required"
        elif not default and isinstance(field.default, int | str) and field.default != "":
            default = f"`{str(field.default).lower()}`"
        default = default[:1].upper() + default[1:].removesuffix(".")
        rows[name] = [linked(name, links), takes(field, SCHEMAS[model]["properties"][name]), meaning, default]
    return rows


def key_table(rows, first=()):
    """Make a table of keys, with no column of defaults if none has one."""
    headings = [*first, "Key", "Takes", "Meaning", "Left out"]
    width = len(headings) if any(row[-1] for row in rows) else -1
    return table(headings[:width], [row[:width] for row in rows])


def keys(first, *others, **links):
    """List a model's keys. Of several models, each row starts with its model's name."""
    if not others:
        return key_table(key_rows(first, links).values())
    rows = [
        [f"`{name.lower()}`", *row] for name in (first, *others) for row in key_rows(name, links).values()
    ]
    return key_table(rows, ["In"])


def elements(part, **links):
    """List an element's keys: its `kinds`, those that `all` kinds take, or those that only `some` can."""
    rows = key_rows(Element.__name__, links)
    if part == "kinds":
        return table(["Key", "Draws"], [[rows[name][0], rows[name][2]] for name in KINDS])
    rows = {name: row for name, row in rows.items() if name not in {*KINDS, *Style.model_fields}}
    kinds = {name: NEEDS.get(name) or [kind for kind in KINDS if name in KINDS[kind].takes] for name in rows}
    if part == "all":
        return key_table([row for name, row in rows.items() if not kinds[name]])
    return key_table(
        [[quoted(kinds[name], "or"), *row] for name, row in rows.items() if kinds[name]], ["Beside"]
    )


COMMANDS = typer.main.get_command(program()).commands
LONE = {option_name(name) for name in inspect.signature(LoneOptions).parameters}


def option_row(option, links):
    name = option.opts[0] if option.param_type_name == "option" else option.metavar
    value = "" if name == option.metavar or option.is_flag else f" {option.metavar or 'WHICH'}"
    typed = " or ".join(f"`{flag}{value}`" for flag in (name, *option.secondary_opts))
    meaning = re.sub(r"--[a-z][\w=-]*", r"`\g<0>`", option.help)
    if getattr(option, "max", None):
        meaning += f" From {option.min} to {option.max:,}."
    if option.default:
        meaning += f" Left out, `{option.default}`."
    return [f"[{typed}]({links[name]})" if name in links else typed, meaning]


def shared():
    """Return the arguments and options that three or more commands take alike, with those commands."""
    found = defaultdict(dict)
    for name, command in COMMANDS.items():
        for option in command.params:
            found[option.name, option.help][name] = option
    return [takers for takers in found.values() if len(takers) > 2]


def options(part, **links):
    """List the options of a `lone` file, or the others that are `shared`."""
    chosen = [next(iter(takers.values())) for takers in shared()]
    chosen = [one for one in chosen if one.opts[0][0] == "-" and (one.opts[0] in LONE) == (part == "lone")]
    return table(["Option", "Meaning"], [option_row(option, links) for option in chosen])


def commands(**links):
    """Make a table of the commands, and a section for each."""
    about = {name: command.help.split("\n\n") for name, command in COMMANDS.items()}
    parts = [table(["Command", "Does"], [[f"[`{name}`](#pnpgen-{name})", about[name][0]] for name in about])]
    for name, command in COMMANDS.items():
        common = [takers[name] for takers in shared() if name in takers]
        arguments = [one for one in command.params if one.param_type_name == "argument"]
        usage = [one.metavar if one.required else f"[{one.metavar.strip('[]')}]" for one in arguments]
        usage += ["…" for one in arguments if one.nargs < 0]
        parts += [f"### pnpgen {name}\n", f"`{' '.join(['pnpgen', name, *usage])}`. {' '.join(about[name])}"]
        parts[-1] += f" [More]({links[name]}).\n" if name in links else "\n"
        if own := [option_row(option, links) for option in command.params if option not in common]:
            parts.append(table(["Argument or option", "Meaning"], own))
        flags = [one.opts[0] for one in common if one not in arguments]
        also = [f"`{flag}`" for flag in flags if flag not in LONE]
        if LONE.intersection(flags):
            also.append("the [options of a lone file](card-files.md#a-lone-file)")
        if also:
            parts.append(f"[Shared options](#options-that-several-commands-take): {listed(also)}.\n")
    return "\n".join(parts)


def targets(**links):
    rows = [
        [linked(name, links), about[0].upper() + about[1:], quoted(map(option_name, own))]
        for name, (about, _, own) in TARGETS.items()
    ]
    return table(["Target", "For", "Its own options"], rows)


def sizes():
    rows = [[f"`{name}`", " × ".join(f"{side / MM:g}" for side in size)] for name, size in CARD_SIZES.items()]
    return table(["Preset", "Millimetres"], rows)


def functions():
    """List the functions of expressions, with the three that the compiler handles by itself."""
    forms = {"max(a, b)": FUNCTIONS, "name | upper": [*FILTERS, "default"]}
    forms["cost is odd"] = [*TESTS, "defined", "undefined"]
    return table(["Written like", "Names"], [[f"`{form}`", quoted(sorted(forms[form]))] for form in forms])


def bounds():
    """List the limits, each under the comment above it in `limits.py`."""
    rows = []
    for what, name in re.findall(r"^# (.*)\n([A-Z_]+) = ", inspect.getsource(limits), re.MULTILINE):
        value = getattr(limits, name)
        if "BYTES" in name:
            amount = f"{value // limits.MEGABYTE:,} MB" if value >= limits.MEGABYTE else f"{value:,} bytes"
        else:
            amount = f"{value:,}" if value < 10**12 else f"10<sup>{len(str(value)) - 1}</sup>"
        rows.append([what, amount])
    return table(["What", "At most"], rows)


def codes():
    rows = [
        [f"`{code}`", severities_in_words(row, "en"), f"**{row.summary['en']}.** {row.explanation['en']}"]
        for code, row in code_table().items()
    ]
    return table(["Code", "Severity", "Meaning, and what to do"], rows)


KINDS_OF_TABLE = {
    make.__name__: make
    for make in (keys, elements, options, commands, targets, sizes, functions, bounds, codes)
}


def remade(page):
    """Return a page's text with each of its tables made afresh."""

    def region(found):
        kind, *words = found[2].split()
        links = dict(word.split("=", 1) for word in words if "=" in word)
        made = KINDS_OF_TABLE[kind](*(word for word in words if "=" not in word), **links)
        return f"{found[1]}{made}\n{found[3]}"

    return REGION.sub(region, page.read_text(encoding="utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(remade(page), encoding="utf-8", newline="\n")
