"""What the page asks in order to change a game's fields, decks, terms and count rules."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from pnpgen.core import limits
from pnpgen.core.diagnostics import Report
from pnpgen.core.values import Translated, as_text, in_language
from pnpgen.edit.structure import decks, terms
from pnpgen.edit.structure.consequences import Consequences, consequences, on_reading
from pnpgen.edit.structure.count_rules import fix_count
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.edit.structure.fields import FieldChange, keys_of
from pnpgen.edit.structure.uses import Use
from pnpgen.graphics.bitmaps.reading import digest_of
from pnpgen.graphics.units import CARD_SIZES, MM
from pnpgen.load import load_components
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.rules import Amount
from pnpgen.preview.card_views import Data
from pnpgen.preview.context import PageContext
from pnpgen.preview.game_changes import StepLabel
from pnpgen.preview.server import Action
from pnpgen.rules import CountFix

_MOST_LISTED = 50

_Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]
_Texts = dict[str, _Text]


class Asked(BaseModel):
    lang: str = ""
    accepted: str = ""
    """The `plan` of the last answer, once the page has shown its cautions."""


class FieldAsked(Asked):
    action: Literal["uses", "add", "rename", "remove"]
    deck: str
    path: Annotated[tuple[_Text, ...], Field(min_length=1, max_length=2)]
    """A field, and perhaps one of its keys."""
    card: str | None = None
    """The id of the one card whose key is to change."""
    name: _Text = ""
    also: list[str] = []
    """Other decks in which to rename the field."""
    text: _Text = ""
    translated: bool = False


class DeckAsked(Asked):
    deck: str | None = None
    """None for a new one."""
    title: _Texts
    shape: Literal["card", "round", "square", "hex", "die"] = "card"
    size: _Text | None = None
    copies: Annotated[int, Field(ge=1, le=100)] | None = None
    """For dice, how many there are."""
    first_card: Annotated[str, Field(pattern=r"^\w[\w ]{0,40}$")] = "New card"


class TitleAsked(Asked):
    title: _Texts


class TermAsked(Asked):
    action: Literal["add", "change", "remove"]
    name: _Text
    text: _Texts = {}
    meaning: _Texts = {}


class CountAsked(BaseModel):
    rule: int
    group: tuple[str, ...]
    amount: tuple[int, int | None]


def actions(page: PageContext) -> dict[str, Action]:
    structure = Structure(page)
    return {
        "structure": page.action(Asked, structure.describe),
        "field": page.action(FieldAsked, structure.field),
        "deck": page.action(DeckAsked, structure.deck),
        "game-title": page.action(TitleAsked, structure.title),
        "term": page.action(TermAsked, structure.term),
        "count-rule": page.action(CountAsked, structure.count_rule),
    }


class Structure:
    """Each change answers with its `step` and `label` once it is written, or else with its `cautions`."""

    def __init__(self, page: PageContext) -> None:
        self._request, self._changes = page.request, page.changes

    def describe(self, asked: Asked) -> Data:
        """The game's title, decks, fields and terms, as they are typed in its files."""
        game = self._draft().game
        uses = Counter(name for card in game.cards for name in set(card.terms))
        return {
            "languages": game.languages or [""],
            "title": _texts(game.title, game),
            "sizes": [[name, str(size)] for name, size in CARD_SIZES.items()],
            "decks": [_deck(part, game, asked.lang) for part in game.components.values()],
            "terms": [
                {"name": name, "text": _texts(term.text, game), "meaning": _texts(term.meaning, game)}
                | {"cards": uses[name]}
                for name, term in game.spec.terms.items()
            ],
        }

    def field(self, asked: FieldAsked) -> Data:
        draft = self._draft()
        change = FieldChange(draft, asked.deck, asked.card if asked.path[1:] else None, asked.also)
        match asked.action:
            case "uses":
                return _uses(change.uses(asked.path))
            case "add":
                uses, found = change.add(asked.path, asked.text, asked.translated)
                label = StepLabel("stepFieldAdded", asked.path[-1].strip())
            case "rename":
                uses, found = change.rename(asked.path, asked.name)
                uses = [use for use in uses if use.obstacle]
                label = StepLabel("stepFieldRenamed", asked.name.strip())
            case "remove":
                uses, found = change.remove(asked.path)
                label = StepLabel("stepFieldRemoved", asked.path[-1])
        always = asked.action == "remove"
        return self._write(draft, label, asked, found, uses, always_asks=always)

    def deck(self, asked: DeckAsked) -> Data:
        draft = self._game_draft()
        if asked.deck is None:
            deck = decks.add_deck(draft, asked.title, asked.shape, asked.size or "", asked.first_card)
        else:
            deck = asked.deck
            decks.change_deck(draft, deck, asked.title, asked.size)
        if asked.copies:
            decks.set_copies(draft, deck, asked.copies)
        title = _shown(asked.title, asked.lang) or deck
        label = StepLabel("stepDeckAdded" if asked.deck is None else "stepDeckChanged", title)
        return self._write(draft, label, asked, on_reading(draft)) | {"deck": deck}

    def title(self, asked: TitleAsked) -> Data:
        draft = self._game_draft()
        decks.set_game_title(draft, asked.title)
        label = StepLabel("stepGameTitle", _shown(asked.title, asked.lang) or draft.game.name)
        return self._write(draft, label, asked, on_reading(draft))

    def term(self, asked: TermAsked) -> Data:
        draft, name = self._game_draft(), asked.name.strip()
        if asked.action == "remove":
            terms.remove_term(draft, name)
            found = consequences(draft, draft.game.components)
            return self._write(draft, StepLabel("stepTermRemoved", name), asked, found, always_asks=True)
        terms.set_term(draft, name, asked.text, asked.meaning, is_new=asked.action == "add")
        label = StepLabel("stepTermAdded" if asked.action == "add" else "stepTermChanged", name)
        return self._write(draft, label, asked, on_reading(draft))

    def count_rule(self, asked: CountAsked) -> Data:
        draft = self._game_draft()
        about = fix_count(draft, CountFix(asked.rule, asked.group, Amount(*asked.amount)))
        label = StepLabel("stepCountRule", about)
        return {"step": self._changes.write(draft.changes, label), "label": label}

    def _write(
        self,
        draft: GameDraft,
        label: StepLabel,
        asked: Asked,
        found: Consequences,
        uses: Iterable[Use] = (),
        always_asks: bool = False,
    ) -> Data:
        """Write the draft, unless there is something to say that the page has not shown yet."""
        listed = _uses(uses)
        plan = digest_of(repr((draft.changes, listed, found.errors)).encode())
        if (always_asks or listed["uses"] or found.errors or found.altered) and asked.accepted != plan:
            cautions = listed | {
                "errors": [error.as_json() for error in found.errors[:_MOST_LISTED]],
                "altered": [_title(card, draft.game, asked.lang) for card in found.altered],
            }
            return {"plan": plan, "cautions": cautions}
        return {"step": self._changes.write(draft.changes, label), "label": label}

    def _game_draft(self) -> GameDraft:
        self._changes.require_game()
        return self._draft()

    def _draft(self) -> GameDraft:
        self._changes.refuse_bundled()
        return GameDraft(self._load)

    def _load(self, contents: Mapping[Path, bytes], report: Report) -> Game | None:
        return load_components(Path(self._request.game), report, self._request.lone, contents)


def _texts(text: str, game: Game) -> dict[str, str]:
    texts: Callable[[str], str | None] = text.texts.get if isinstance(text, Translated) else lambda _: text
    return {lang: (texts(lang) or "").strip() for lang in game.languages or [""]}


def _shown(texts: Mapping[str, str], lang: str) -> str:
    return next(filter(None, map(str.strip, (texts.get(lang, ""), *texts.values()))), "")


def _title(card: Card, game: Game, lang: str) -> str:
    field = game.components[card.component].title_field or ""
    return as_text(in_language(card.fields.get(field), lang)) or card.id


def _deck(part: Component, game: Game, lang: str) -> Data:
    spec = game.spec.components[part.id]

    def field(name: str) -> Data:
        filled: list[Any] = [value for card in part.cards if (value := card.fields.get(name, "")) != ""]
        keys = keys_of(part, name)
        return {
            "name": part.heading(name),
            "sample": as_text(in_language(filled[0], lang))[:200] if filled and not keys else "",
            "filled": len(filled),
            "keys": [
                [key, [card.id for card in part.cards if key in _keys(card.fields.get(name))]] for key in keys
            ],
        }

    return {
        "id": part.id,
        "title": _texts(part.title, game),
        "shape": "die" if part.dice else part.cut,
        "size": spec.size or (f"{part.dice.size / MM:g}mm" if part.dice else ""),
        "copies": spec.copies,
        "measures": str(part.size),
        "cards": len(part.cards),
        "fields": [field(name) for name in part.field_names],
    }


def _keys(value: object) -> Iterable[str]:
    return value if isinstance(value, Mapping) else ()


def _uses(uses: Iterable[Use]) -> Data:
    found = list(uses)
    return {
        "uses": [
            {"file": use.at.file, "line": use.at.line, "text": use.text[:200], "obstacle": use.obstacle}
            | {"others": sorted(use.others), "isCheck": bool(use.in_rule and not use.others)}
            for use in found[:_MOST_LISTED]
        ],
        "total": len(found),
        "others": sorted({deck for use in found for deck in use.others}),
    }
