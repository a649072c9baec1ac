"""Converting raw values, with their translations, and reporting incomplete translations."""

from collections.abc import Iterator, Mapping
from typing import Any

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, closest
from pnpgen.core.values import FormattedNumber, Translated, Value, is_translation, may_be_language, read_value
from pnpgen.load.formats.yaml_hints import COMMA
from pnpgen.model.game import Game

_SPACE = " \t\n"


class ValueReader:
    """Converts raw text to values. For a game that names no languages, it collects those that are used."""

    def __init__(self, languages: list[str]) -> None:
        self.named = bool(languages)
        self.languages = list(languages)
        self.any_translated = False
        self._scalars: dict[str, Value] = {}
        self.remaining = limits.VALUES_IN_A_FILE

    def charge(self, values: int) -> None:
        """Count values against the limit, which all the components of a game share."""
        self.remaining -= values
        if self.remaining < 0:
            raise Problem(
                "limit", f"the cards hold more than the limit of {limits.VALUES_IN_A_FILE:,} values"
            )

    def charge_text(self, characters: int) -> None:
        self.charge(characters // 50)

    def value(self, raw: Any) -> Value:
        if type(raw) is str:
            if (value := self._scalars.get(raw)) is None:
                value = self._scalars[raw] = read_value(raw.strip(_SPACE))
            return value
        if type(raw) is FormattedNumber:
            return raw.value()
        self.charge(len(raw))
        if isinstance(raw, list):
            return [self.value(item) for item in raw]
        if is_translation(raw, self.languages):
            if all(isinstance(text, str) for text in raw.values()):
                return self.translated(raw)
            if all(isinstance(texts, list) for texts in raw.values()):  # pair the lists up, item by item
                return [
                    self.value({lang: texts[i] if i < len(texts) else "" for lang, texts in raw.items()})
                    for i in range(max(map(len, raw.values())))
                ]
        return {key: self.value(item) for key, item in raw.items()}

    def translated(self, texts: Mapping[str, str]) -> str:
        """Return these texts in the game's order of languages, so that rules see the default one."""
        self.any_translated = True
        texts = {lang: text.strip(_SPACE) for lang, text in texts.items()}
        if not self.named:
            self.languages += [key for key in texts if may_be_language(key) and key not in self.languages]
        if not any(texts.values()):
            return ""
        return Translated({**{lang: texts[lang] for lang in self.languages if texts.get(lang)}, **texts})

    def text(self, text: str) -> str:
        return self.translated(text.texts) if isinstance(text, Translated) else text


def check_translations(game: Game, report: Report) -> None:
    """Report each text that lacks one of the game's languages, or has one that the game lacks."""
    unknown: set[tuple[str | None, str]] = set()

    def check(value: Any, what: str, at: Span, component: str | None = None, card: str | None = None) -> None:
        for text in _translated_in(value):
            missing = [lang for lang in game.languages if not text.texts.get(lang)]
            for key in text.texts:
                if key in game.languages:
                    continue
                where = "in the game.yaml that pnpgen new makes" if game.lone else "in game.yaml"
                hint = f"if it is one, add it to languages: {where}; {COMMA}"
                if meant := closest(key, missing) or (missing[0] if missing and len(key) <= 3 else None):
                    missing.remove(meant)
                    hint = f'did you mean "{meant}"?'
                if (component, key) not in unknown:
                    unknown.add((component, key))
                    message = f'{what} has "{key}", which is not one of the languages of the game'
                    report.error("language", message, at, hint=hint, component=component, card=card)
            for lang in missing:
                hint = f'add the "{lang}" text; or write one plain text, which serves every language'
                message = f'{what} has no "{lang}" translation'
                report.error("translation", message, at, hint=hint, component=component, card=card)

    check(game.spec.title, "the title", game.spec.at("title"))
    check(game.spec.credits, "the text of the credits", game.spec.at("credits"))
    for name, component in game.components.items():
        check(component.title, f"the title of {name}", component.spans.get("title", component.at), name)
        seen: set[int] = set()  # a combined or inherited text is shared by many cards
        for card in component.cards:
            for key, value in card.fields.items():
                if isinstance(value, Translated | list | dict) and id(value) not in seen:
                    seen.add(id(value))
                    if value is not game.title and value is not component.title:
                        check(value, f'the field "{key}" of card "{card.id}"', card.where(key), name, card.id)


def _translated_in(value: Any) -> Iterator[Translated]:
    if isinstance(value, Translated):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _translated_in(item)
