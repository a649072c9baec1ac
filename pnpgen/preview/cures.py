"""What would mend the game, and making one of those changes."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from pnpgen.core.diagnostics import Problem, Report
from pnpgen.edit.structure.cures import CardChange, cure_changes, game_version
from pnpgen.load import load_components
from pnpgen.model.game import Game
from pnpgen.preview.advice import InLanguage
from pnpgen.preview.card_views import Data, card_key
from pnpgen.preview.context import PageContext
from pnpgen.preview.game_changes import StepLabel
from pnpgen.preview.rebuilder import Rebuilder
from pnpgen.preview.server import Action

if TYPE_CHECKING:
    from pnpgen.advice.suggest import Change, Cure, CureTeller


class AdviceAsked(InLanguage):
    words: str = "en"
    """The language of the page's own words."""


class CureAsked(BaseModel):
    """An edit as `suggestion` gave it, with the version of the game that it was worked out for."""

    version: str
    title: Annotated[str, Field(max_length=200)]
    cards: list[CardChange]
    settings: list[tuple[tuple[str | int, ...], str | list[str] | dict[str, str]]]


def actions(page: PageContext) -> dict[str, Action]:
    return {"cure": page.action(CureAsked, partial(_apply, page))}


def suggestion(rebuilder: Rebuilder, asked: AdviceAsked) -> Data:
    """Return what `suggest` says.

    The search takes seconds, so it is dropped if the game is read again meanwhile.
    """
    from pnpgen.advice.suggest import CureTeller
    from pnpgen.suggesting import suggest_cures

    def stop_if_outdated(*progress: object) -> None:
        if rebuilder.game is not whole:
            raise Problem("outdated", "the game has changed")

    whole = rebuilder.game
    if not (game := asked.part_of(whole)):
        return {}
    report = Report()
    suggested = suggest_cures(game, report, stop_if_outdated)
    advice = suggested.advice
    lang = game.language(asked.lang)
    teller = CureTeller(suggested.game, lang, asked.words)
    copies = advice.suggestions[0].copies if advice.suggestions else {}
    return {
        "version": game_version(game.whole_game),
        "cures": [_cure(cure, teller) for cure in suggested.cures],
        "sentences": advice.sentences(lang, suggested.game),
        "copies": [[card_key(card), card.count, count] for card, count in copies.items()],
        "problems": [found.as_json() for found in report if found not in advice.problems],
    }


def _cure(cure: "Cure", teller: "CureTeller") -> Data:
    ways: list[Sequence[Change]] = [cure.changes, *([other] for other in cure.others)] if cure.is_edit else []
    return {
        "kind": cure.kind,
        "sentences": teller.sentences(cure),
        "assurance": teller.assurance(cure),
        "places": list(map(str, teller.places(cure))),
        "edits": [_edit(changes, teller) for changes in ways],
    }


def _edit(changes: Sequence["Change"], teller: "CureTeller") -> Data:
    """Describe some changes as `CureAsked` takes them. The title names the first thing that is changed."""
    from pnpgen.advice.suggest import NewCount, NewSetting, NewValue

    titles, cards, settings = [], [], []
    for change in changes:
        match change:
            case NewCount(card, copies):
                titles.append(teller.name(card))
                cards.append(CardChange(card.component, card.id, None, str(copies)))
            case NewValue(card, field, text):
                titles.append(teller.name(card))
                cards.append(CardChange(card.component, card.id, field, text))
            case NewSetting(path=path, new=new, rule=rule):
                titles.append(" + ".join(rule.of) if rule else str(path[1]))
                settings.append([path, new])
    return {"title": titles[0][:200], "cards": cards, "settings": settings}


def _apply(page: PageContext, asked: CureAsked) -> Data:
    def load(contents: Mapping[Path, bytes], report: Report) -> Game | None:
        return load_components(Path(page.request.game), report, page.request.lone, contents)

    page.changes.require_game()
    changes = cure_changes(load, asked.version, asked.cards, dict(asked.settings))
    label = StepLabel("stepCure", asked.title)
    return {"step": page.changes.write(changes, label), "label": label}
