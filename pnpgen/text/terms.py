"""Expanding the braces of card text into plain markup: terms, a card's own fields and other cards' titles.

Escapes and `[words]{style}` are left for the markup parser, so expanding a text twice changes nothing.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pnpgen.core import limits
from pnpgen.core.arithmetic import Quotient
from pnpgen.core.diagnostics import Problem, closest, did_you_mean
from pnpgen.core.values import as_text, in_language, read_value, written_as
from pnpgen.expressions import template
from pnpgen.expressions.operations import UnknownName
from pnpgen.model.game import Card, Game

_BRACE = re.compile(r"\\[][{}]|[{}]")
_STYLE_MARK = re.compile(r"\\([][{}])|(\[)|(\](?:\{[^{}\n]+\})?)")
_PLAIN_BRACE = r"for a plain brace, type \{"


class TermCircle(Problem):
    def __init__(self, names: list[str]) -> None:
        super().__init__("term", f"these refer to each other in a circle: {' → '.join([*names, names[0]])}")
        self.names = names


class NeedsValue(Problem):
    def __init__(self, name: str) -> None:
        super().__init__("term", f'the term "{name}" needs a value', f"write it like {{{name} 2}}")
        self.name = name


class NeedsCard(Problem):
    """A text reads a card's field, and there is no card."""


class Expander:
    """Expands one text, in one language, as it stands on `card`. Any failure is a `Problem`."""

    def __init__(self, game: Game, lang: str, card: Card | None = None) -> None:
        self.terms: list[str] = []
        """The terms that were used, once for each use."""
        self.calls: list[tuple[str, str]] = []
        """Each use of a term that is not inside another term, with its value."""
        self.references: list[str] = []
        """What stood inside each pair of braces, other than the names of styles."""
        self.named_cards: list[Card] = []
        self.warnings: list[Problem] = []
        self.steps = 0
        self.game = game
        self._lang = lang
        self._card = card
        self._open: list[tuple[str, Card | None]] = []  # what is being expanded, from the outermost
        self._rounded: dict[str, Quotient] = {}  # numbers such as a third, by the text that they print as

    def _written(self, value: Any) -> str:
        """Return a value's text, and keep the exact number if that text is rounded."""
        text = as_text(value)
        if isinstance(value, Quotient):
            self._rounded[text] = value
        return text

    def value_of(self, text: str) -> Any:
        """Return the value of some expanded text. A third that was written out is still a third."""
        value = read_value(text)
        if isinstance(value, float) and text in self._rounded:
            return written_as(self._rounded[text], text)
        return value

    def expand(self, text: str) -> str:
        levels: list[str] = [""]  # the text so far, and that inside each open brace
        position = 0
        for brace in _BRACE.finditer(text):
            levels[-1] += text[position : brace.start()]
            position = brace.end()
            if brace[0] == "{":
                levels.append("")
            elif brace[0] == "}" and len(levels) > 1:
                inside = levels.pop()
                levels[-1] += self.reference(inside, follows_bracket=_ends_in_bracket(levels[-1]))
            else:
                levels[-1] += brace[0]
            if len(levels[-1]) > limits.TEXT_CHARACTERS:
                raise Problem("limit", f"a text may have {limits.TEXT_CHARACTERS:,} characters at most")
        if len(levels) > 1:
            start = f"{{{(levels[1] + text[position:])[:20]}"
            self.warnings.append(Problem("markup", f'"{start}" has no closing brace', _PLAIN_BRACE))
        return "\\{".join(levels) + text[position:]

    def term(self, name: str, value: str = "") -> str:
        spec = self.game.spec.terms[name]
        text = template(in_language(spec.text, self._lang))
        if value and not any("value" in template(one).names for one in _texts(spec.text)):
            hint = f"write {{{name}}}, or put {{{{ value }}}} in its text at {spec.at('text')}"
            raise Problem("term", f'the term "{name}" takes no value, but is given "{value}"', hint)
        scope = {"terms": _Terms(self, self.game), "lang": self._lang}
        self._enter(name, None)
        try:
            filled = text.fill({**scope, "value": self.value_of(value)} if value else scope, self._written)
        except UnknownName:
            if value or "value" not in text.names:
                raise
            raise NeedsValue(name) from None
        expanded = self.expand(filled)
        self._open.pop()
        self.terms.append(name)
        if not self._open:
            self.calls.append((name, value))
        return f"[{expanded}]{{{spec.style}}}" if spec.style in self.game.spec.styles else expanded

    def field(self, card: Card, name: str) -> str:
        """Return the text of one of a card's fields, expanded as it is on that card."""
        component = self.game.components[card.component]
        value = component.values(card)[name]
        self._enter(name, card)
        outer = self._card
        self._card = card
        expanded = self.expand(self._written(in_language(value, self._lang)))
        self._card = outer
        self._open.pop()
        return expanded

    def _enter(self, name: str, card: Card | None) -> None:
        self.steps += 1
        if (name, card) in self._open:
            raise TermCircle([one for one, _ in self._open[self._open.index((name, card)) :]])
        if self.steps > limits.TERMS_IN_A_TEXT or len(self._open) > limits.NESTING:
            raise Problem("limit", f"a text may use {limits.TERMS_IN_A_TEXT:,} terms at most, in all")
        self._open.append((name, card))

    def reference(self, inside: str, follows_bracket: bool) -> str:
        game = self.game
        card = self._card
        whole = inside.strip()
        name, *value = whole.split(None, 1) or [""]
        fields = game.components[card.component].value_names if card else []
        component, _, card_id = whole.partition("/")
        if follows_bracket and whole in game.spec.styles:
            return f"{{{inside}}}"
        self.references.append(inside)
        if whole in game.spec.terms:
            name = whole
            value = []
        elif card and whole in fields:
            return self._own_field(card, whole)
        if name in game.spec.terms:
            if name in fields:
                message = f'{{{whole}}} prints the term "{name}", and not the field of that name'
                self.warnings.append(Problem("term", message, "rename one of them"))
            return self.term(name, *value)
        if card_id and component in game.components:
            return self._title(component, card_id)
        if not card and any(whole in part.value_names for part in game.components.values()):
            hint = f"a layout prints a field as {{{{ {whole} }}}}"
            raise NeedsCard("unknown-term", f'"{whole}" is a field, and not a term', hint)
        raise self._unknown(whole, name, fields, follows_bracket)

    def _own_field(self, card: Card, name: str) -> str:
        if not (text := self.field(card, name)):
            raise Problem("term", f"{{{name}}} prints nothing, since that field is blank", "fill it in")
        return text

    def _title(self, name: str, card_id: str) -> str:
        component = self.game.components[name]
        if (card := self.game.tables[name].cards.get(card_id)) is None:
            if not component.complete:  # the reason is in the report already
                return card_id
            hint = did_you_mean(card_id, self.game.tables[name])
            raise Problem("unknown-card", f'{name} has no card "{card_id}"', hint)
        if outside := self.game.outside_problem(card):
            raise outside
        self.named_cards.append(card)
        if not card.count:
            message = f"{{{name}/{card_id}}} names a card that has no copies"
            raise Problem("unknown-card", message, "give it a count, or name another")
        return (self.field(card, component.title_field) if component.title_field else "") or card.id

    def _unknown(self, whole: str, name: str, fields: list[str], follows_bracket: bool) -> Problem:
        spec = self.game.spec
        if follows_bracket and spec.styles and not closest(name, spec.terms):
            return Problem("unknown-style", f'there is no style "{whole}"', did_you_mean(whole, spec.styles))
        if whole in spec.styles:
            return Problem("unknown-term", f'"{whole}" is a style', f"write [some words]{{{whole}}}")
        if name == "count" and whole != name:
            length = f"{{{{ {whole.split()[1][:60]} | length }}}}"
            hint = f"on a card, use a term for the number; in a layout, {length} counts the different cards"
            return Problem("unknown-term", f"{{{whole[:60]}}} works only in a rulebook", hint)
        component, slash, card_id = whole.partition("/")
        others = [f"{one}/{card_id}" for one in self.game.components if slash and closest(component, [one])]
        meant = closest(whole, others) or closest(name, [*spec.terms, *fields])
        hint = f'did you mean "{meant}"?' if meant else f"add it under terms in game.yaml; {_PLAIN_BRACE}"
        return Problem("unknown-term", f'there is no term or field "{name[:60]}"', hint)


class _Terms(Mapping[str, Any]):
    """`terms`, as the expressions inside a term see it."""

    def __init__(self, expander: Expander, game: Game) -> None:
        self._expander = expander
        self._specs = game.spec.terms

    def __getitem__(self, name: str) -> Any:
        if name not in self._specs:
            raise KeyError(name)
        return self._expander.value_of(self._expander.term(name))

    def __iter__(self) -> Iterator[str]:
        return iter(self._specs)

    def __len__(self) -> int:
        return len(self._specs)


def _texts(text: str) -> list[str]:
    return list(getattr(text, "texts", {"": text}).values())


def _ends_in_bracket(text: str) -> bool:
    return text.endswith("]") and not text.endswith("\\]")


def without_styles(text: str) -> str:
    """Return expanded text as a message shows it.

    `[words]{style}` is just the words, and escapes are resolved.
    """
    parts = _STYLE_MARK.split(text)
    opened = []
    for index, part in enumerate(parts):
        if part and index % 4 == 2:
            opened.append(index)
        elif part and index % 4 == 3 and opened:
            start = opened.pop()
            if part != "]":
                parts[start] = parts[index] = ""
    return "".join(filter(None, parts))


def as_plain(text: str) -> str:
    """Escape a text's braces, so that one that cannot be expanded prints as typed."""
    return re.sub(r"(?<!\\)\{", r"\\{", text)
