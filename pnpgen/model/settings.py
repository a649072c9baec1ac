"""The values of a layout's keys: constants, read once, or templates, evaluated for each card."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from pydantic import Field, WithJsonSchema

from pnpgen.core.diagnostics import Problem, did_you_mean
from pnpgen.core.number_hint import number_hint
from pnpgen.core.tree import Translations
from pnpgen.core.values import Flag, as_text, read_value
from pnpgen.expressions import Expression, Scope, Template, template
from pnpgen.graphics.colours import parse_colour
from pnpgen.graphics.frames import WHITE, Colour
from pnpgen.graphics.units import MM, Length, parse_length, parse_relative
from pnpgen.model.spec import SCALAR_SCHEMA, parsed, scalar

Parser = Callable[[Any], Any]


class Setting:
    """One key's value. `read` turns what was written, or what the template gives, into what is drawn with."""

    __slots__ = ("constant", "names", "read", "source")

    def __init__(self, raw: Any, read: Parser) -> None:
        self.read = read
        self.names: set[str] = set()
        self.constant = True
        self.source = self._prepare(raw)
        if self.constant:
            self.source = read(self.source)

    def _prepare(self, raw: Any) -> Any:
        if isinstance(raw, dict):
            entries = {key: self._prepare(value) for key, value in raw.items()}
            if isinstance(raw, Translations):
                self.constant = False
                return _ByLanguage(entries)
            return entries
        if isinstance(raw, list):
            return [self._prepare(item) for item in raw]
        if "{{" not in raw and "{%" not in raw:
            return read_value(raw)
        compiled = template(raw)
        self.constant = False
        self.names |= compiled.names
        return compiled.lone or compiled

    def value(self, scope: Scope, lang: str) -> Any:
        if self.constant:
            return self.source
        if callable(self.source):
            return self.read(self.source(scope))
        return self.read(_evaluate(self.source, scope, lang))


class _ByLanguage(dict[str, Any]):
    """One value for each language."""


def _evaluate(source: Any, scope: Scope, lang: str) -> Any:
    if isinstance(source, Expression | Template):
        return source(scope)
    if isinstance(source, _ByLanguage):
        if lang and lang not in source:
            first = next(iter(source.values()))
            named = f'the text "{first}"' if isinstance(first, str) else "a text"
            raise Problem("translation", f'{named} has no "{lang}" translation')
        return _evaluate(source[lang or next(iter(source))], scope, lang)
    if isinstance(source, dict):
        return {key: _evaluate(value, scope, lang) for key, value in source.items()}
    if isinstance(source, list):
        return [_evaluate(item, scope, lang) for item in source]
    return source


def kind(read: Parser, schema: dict[str, Any] | None = None) -> tuple[Any, ...]:
    """Return the annotations of a key that `read` reads.

    Without a `schema`, it takes one value and no list. The last, `read`, tells the manual what the key takes.
    """

    def build(raw: Any) -> Setting:
        plain = schema is None and not isinstance(raw, Translations)
        return Setting(scalar(raw) if plain else raw, read)

    choices = getattr(read, "choices", None)
    either = (
        {"anyOf": [{"enum": choices}, {"type": "string", "pattern": r"\{\{"}]} if choices else SCALAR_SCHEMA
    )
    usual = {"anyOf": [either, {"type": "object"}]}
    return parsed(build), WithJsonSchema(usual if schema is None else schema), read


def key(description: str, alias: str | None = None) -> Any:
    return Field(None, description=description, alias=alias)


def anything(value: Any) -> Any:
    return value


def length(value: Any) -> float:
    return parse_length(as_text(value))


def relative(value: Any) -> Length:
    return parse_relative(as_text(value))


def extent(value: Any) -> Length | str:
    """Read a width or height: a length, or `fit` for the size of the content."""
    return "fit" if value == "fit" else relative(value)


def lengths(value: Any) -> tuple[float, ...]:
    return tuple(abs(parse_length(part)) for part in as_text(value).split())


def sides(value: Any) -> tuple[float, float, float, float]:
    """Read top, right, bottom and left, from one, two or four lengths."""
    parts = lengths(value)
    if len(parts) not in (1, 2, 4):
        raise Problem("length", f'"{as_text(value)}" should be one, two or four lengths')
    top, right, bottom, left = (parts * 4)[:4]
    return top, right, bottom, left


def offset(value: Any) -> tuple[float, float]:
    """Read the distances across and down, from one length or two."""
    parts = [*map(parse_length, as_text(value).split())]
    if len(parts) not in (1, 2):
        raise Problem("length", f'"{as_text(value)}" should be one or two lengths', "write it like 1mm 2mm")
    return parts[0], parts[-1]


def distance(value: Any) -> float:
    if (found := length(value)) < 0:
        raise Problem("length", f'the length "{as_text(value)}" cannot be negative')
    return found


def count(value: Any) -> int:
    if not (found := number(1, 1000)(value)).is_integer():
        raise Problem("type", f"{as_text(value)} is not a whole number")
    return int(found)


def type_size(value: Any) -> float:
    size = length(value)
    if not 1 <= size <= 1000:
        raise Problem("length", f'the text size "{as_text(value)}" is not between 1pt and 1000pt')
    return size


def number(least: float = -1e6, most: float = 1e6) -> Callable[[Any], float]:
    return partial(_number, least, most)


def _number(least: float, most: float, value: Any) -> float:
    found = value if isinstance(value, int | float) else read_value(as_text(value))
    if isinstance(found, str) or not math.isfinite(found):
        raise Problem("type", f'"{as_text(value)}" is not a number', number_hint(value))
    if not least <= found <= most:
        raise Problem("type", f"{as_text(value)} is not between {least:g} and {most:g}")
    return float(found)


def zoom(value: Any) -> float:
    """Read a factor or a percentage. A blank is 1, since most cards of a deck need none."""
    text = as_text(value).strip() or "1"
    return number(10, 10_000)(text[:-1]) / 100 if text.endswith("%") else number(0.1, 100)(text)


def focus(value: Any) -> tuple[float, float] | None:
    """Read a point as shares of the way across and down, written `30% 20%`."""
    if not (parts := as_text(value).replace(",", " ").split()):
        return None
    if len(parts) != 2 or not all(part.endswith("%") for part in parts):
        hint = "write how far across and how far down it lies, like 50% 20%"
        raise Problem("value", f'"{as_text(value)}" is not a point', hint)
    across, down = (number(0, 100)(part[:-1]) / 100 for part in parts)
    return across, down


def picture_bleed(value: Any) -> float | str:
    if value in ("auto", ""):
        return "auto"
    if not 0 <= (bleed := length(value)) <= 25 * MM:
        raise Problem("length", f'the bleed "{as_text(value)}" is not between 0 and 25mm')
    return bleed


def holds(value: Any) -> bool | str:
    """Return whether a condition holds. Computed text such as "no" does, and is returned for a warning."""
    word = read_value(value) if value and isinstance(value, str) else None
    return str(word) if isinstance(word, Flag) and not word else bool(value)


def switch(read: Parser = bool) -> tuple[Any, ...]:
    """Return the annotations of a key that is true or false, or an expression that decides."""

    def build(written: Any) -> Setting:
        text = scalar(written)
        if not (isinstance(read_value(text), Flag) or (text.startswith("{{") and text.endswith("}}"))):
            bare = " ".join(text.replace("{{", "").replace("}}", "").split())
            hint = f'write true, false or an expression: "{{{{ {bare or "field"} }}}}"'
            raise Problem("type", f'"{text}" is neither true nor false', hint)
        return Setting(text, read)

    return parsed(build), WithJsonSchema({"type": ["boolean", "string"]})


def colour(value: Any) -> Colour | None:
    return None if value == "none" else parse_colour(as_text(value))


def optional_colour(value: Any) -> Colour | None:
    return None if value == "" else colour(value)


class Stop(NamedTuple):
    """A colour of a gradient that says what share of the way along it lies."""

    colour: Colour
    at: float


Stops = tuple[Colour | Stop, ...]


def paint(value: Any) -> Colour | Stops | None:
    """Read a colour, or the colours of a gradient, written `white to gold at 30% to none`."""
    parts = [part.partition(" at ") for part in as_text(value).split(" to ")]
    if len(parts) == 1:
        return colour(value)
    colours = [colour(name.strip()) for name, _, _ in parts]
    stops: list[Colour | Stop] = []
    last = 0.0
    for index, (_, _, place) in enumerate(parts):
        # Fading to nothing keeps the colour next to it, or it would pass through grey.
        beside = next(filter(None, colours[index::-1] + colours[index:]), WHITE)
        own = colours[index] or beside._replace(alpha=0.0)
        if not place:
            stops.append(own)
            continue
        at = number(0, 100)(place[:-1]) / 100 if place.endswith("%") else None
        if at is None or at < last:
            hint = "write each as a percentage, in rising order: white to gold at 30% to red at 80%"
            raise Problem("colour", f'the gradient "{as_text(value)}" cannot have a colour at {place}', hint)
        stops.append(Stop(own, at))
        last = at
    return tuple(stops)


class OneOf:
    def __init__(self, *choices: str) -> None:
        self.choices = list(choices)

    def __call__(self, value: Any) -> str:
        if value == "" and "none" in self.choices:
            return "none"
        if value not in self.choices:
            raise Problem(
                "value", f'"{as_text(value)}" is not a choice here', did_you_mean(value, self.choices)
            )
        return str(value)
