"""What follows a save: the pipeline is run for the cards in view first, and then for all the rest."""

import gc
import traceback
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pnpgen import pipeline
from pnpgen.compose import CardCache, Composer, report_findings
from pnpgen.compose.scope import FACE, Dependency
from pnpgen.core import limits
from pnpgen.core.diagnostics import Diagnostic, Problem, Report
from pnpgen.core.values import in_language
from pnpgen.editions import naming_edition
from pnpgen.graphics.pieces import Piece
from pnpgen.load import load_components
from pnpgen.model.game import Card, Component, Game
from pnpgen.preview import card_views, edition_views, views
from pnpgen.preview.assets import Assets
from pnpgen.preview.card_views import card_key
from pnpgen.preview.lookups import RecordingResources, record_lookups
from pnpgen.preview.rasteriser import BLEED
from pnpgen.preview.setups import SetupRunner
from pnpgen.preview.state import PreviewState, Section
from pnpgen.preview.tracker import CardTracker

if TYPE_CHECKING:
    from pnpgen.simulate import SetupResult

_MOST_EDITED = 3

Checkpoint = Callable[[], None]
"""Called between small pieces of work. It may wait, or raise `Superseded`."""


class Superseded(Exception):
    """A newer save has come, so the current work is dropped. The cards composed so far are kept."""


class Rebuilder:
    """Keeps the preview's state in step with a game's files. One thread at a time calls it."""

    def __init__(
        self, request: pipeline.Request, state: PreviewState, read_again: Callable[[], None] = lambda: None
    ) -> None:
        self.request = request
        """What is shown. The page may change a lone file's options, so nothing else keeps a copy of it."""
        self.game: Game | None = None
        """The game as it is shown: as last read, but with the last good version of what is broken."""
        self.assets: Assets | None = None
        self.lookups: RecordingResources | None = None
        """The files that the last reading looked for, other than its fonts and art."""
        self.broken: list[Diagnostic] = []
        self.setups = SetupRunner()
        self._read_again = read_again
        self._state = state
        self.tracker = CardTracker()
        self._held: list[str] = []  # the components of which the last good version is shown
        self._languages = [""]
        self._saves = 0  # how often a change in the files has started the work
        self._cards: dict[str, CardCache] = {}
        self._card_count = 0  # the fewest cards that the game had while those were composed
        self._examined: dict[str, pipeline.Examined] = {}  # by language, since the last read
        self._crashes: list[Diagnostic] = []
        self._of_loading: list[Diagnostic] = []
        self._of_language: dict[str, list[Diagnostic]] = {}
        self._of_cards: dict[str, list[Diagnostic]] = {}  # by language, each card's own share of those
        self._of_check: list[Diagnostic] | None = None  # the full check's report, once this reading has one
        self._only_of_check: list[Diagnostic] = []  # what the last one added; it stands until the next
        self._of_counts: list[Diagnostic] = []
        self._of_setups: list[Diagnostic] = []

    def change_request(self, request: pipeline.Request) -> None:
        """Show the same file with other options from now on."""
        self.request = request
        self._read_again()

    def read_cards(self, changed: Collection[Path] | None) -> bool:
        """Reload only the cards, ahead of `read`, which must follow. Returns False if more has changed."""
        last, game = self.game, None
        if not (last and changed) or self.broken or not _card_files(last).issuperset(changed):
            return False
        with suppress(Exception):  # `read` meets it again, and reports it
            game = load_components(last.file, Report(), self.request.lone)
        if not (game and self.assets and self.assets.suit(game)):
            return False
        game.layouts = last.layouts
        game.resources.used |= last.resources.used
        if _broken(game):
            return False
        self.game, self._examined, self._of_check = game, {}, None
        with self._catching():
            self._show_edited(last, game)
            self.tracker.follow(game, broken=())
        return True

    def _show_edited(self, last: Game, game: Game) -> None:
        """Publish the faces of the few cards that were edited, ahead of all that may follow from them."""
        lang = self._lang_in_view()
        before = {card_key(card): card.fields for card in last.cards}
        edited = [
            card
            for card in game.cards
            if card.count
            and in_language(before.get(card_key(card), card.fields), lang) != in_language(card.fields, lang)
        ]
        if self.assets and 0 < len(edited) <= _MOST_EDITED:
            composer, table = Composer(game, lang, self.assets.art), card_views.FaceTable(game, BLEED)
            sides = {card_key(card): table.sides(card, composer.compose(card).piece) for card in edited}
            self._state.publish(Section("edited", lang, sides, table.faces))

    def read(self) -> None:
        """Load the game from its files, and drop the earlier work that is now out of date."""
        self._examined, self._crashes, self._of_check = {}, [], None
        report, game, last = Report(), None, self.game
        with self._catching():
            try:
                game = pipeline.load(self.request, report)
            except Problem as problem:
                report.problem(problem)
            if game:
                self.lookups = record_lookups(game, is_broken=bool(_broken(game)))
        unreadable = _broken(game) if game else []
        self.broken = report.errors if unreadable or not game else []
        self._of_loading = list(report)
        self._held = list(last.components) if last else []
        if game and last:
            self._held = [name for name in self._held if name in unreadable and name not in _broken(last)]
            if good := {name: last.components[name] for name in self._held}:
                game = replace(game, components=game.components | good, layouts=last.layouts | game.layouts)
        self.game = game or last
        with self._catching():
            if self.game:
                self._prepare(self.game)

    def _prepare(self, game: Game) -> None:
        first = str(self.request.settings.get("lang") or game.spec.print.lang or "")
        self._languages = sorted(game.languages, key=lambda lang: lang != first) or [first]
        self.tracker.follow(game, _broken(game))
        assets = self.assets.renewed(game) if self.assets else Assets(game)
        if assets is not self.assets:
            self.assets, self._cards = assets, defaultdict(CardCache)
            self._card_count = len(game.cards)
        self._card_count = min(self._card_count, len(game.cards))

    def show_cards(self, checkpoint: Checkpoint = lambda: None) -> None:
        """Publish the cards in the language being looked at."""
        sections: list[Section] = []
        with self._catching():
            if self.game:
                sections = self._examine(self._lang_in_view(), checkpoint)
        self._publish(*sections, busy=True)

    def show_the_rest(self, checkpoint: Checkpoint = lambda: None) -> None:
        """Publish the counts, the other languages, and then all that `check` finds."""
        if game := self.game:
            self._recompose_if_crowded(game)
            with self._catching():
                report = Report()
                counts = views.counts(game, report)
                of_editions = edition_views.counts(game, report)
                self._of_counts = [*report]
                self._publish(counts, of_editions, views.lone_readings(game), busy=True)
            waiting = list(self._languages)
            while waiting:
                in_view = self._lang_in_view()
                lang = in_view if in_view in waiting else waiting[0]
                waiting.remove(lang)
                with self._catching():
                    if lang not in self._examined:
                        self._publish(*self._examine(lang, checkpoint), busy=True)
            with self._catching():
                done = [lang for lang in self._languages if lang in self._examined]
                pieces = [(lang, _pieces(self._examined[lang])) for lang in done]
                self._publish(Section("texts", None, card_views.search_texts(pieces)), busy=True)
            with self._catching():
                self._publish(*self._check(checkpoint), busy=True)
            checkpoint()
            gc.collect(0)  # left to come by itself, it would sooner or later stall a save
        self._publish(busy=False)

    def _recompose_if_crowded(self, game: Game) -> None:
        """Drop the composed cards if more cards have lowered the limit on each face's elements."""
        count = len(game.cards)
        if count > max(self._card_count, limits.ELEMENTS_IN_A_GAME // limits.ELEMENTS_ON_A_FACE):
            self._cards, self._examined = defaultdict(CardCache), {}
        self._card_count = count

    def show_crash(self, error: Exception) -> None:
        """Publish only the status, with an error that arose in the publishing itself."""
        self._crashed(error)
        self._state.publish(self._status(busy=False))

    def show_busy(self) -> None:
        self._saves += 1
        self._state.publish(self._status(busy=True))

    def reuse(self, check_setups: Callable[[Game, Report], None] = lambda *_: None) -> pipeline.Reuse | None:
        if not (self.game and self.assets):
            return None
        return pipeline.Reuse(self.game, self.assets.art, self._cards, check_setups)

    def cards_showing(self, card: Card, lang: str) -> set[str]:
        """Return the keys of the cards whose faces show this one, as they were last composed."""
        examined, face = self._examined.get(lang), Dependency(card.component, card.id, FACE)
        composed = examined.cards.items() if examined else ()
        return {card_key(other) for other, one in composed if face in one.dependencies}

    def _request_with(self, settings: dict[str, str]) -> pipeline.Request:
        """Apply a choice of language. A game that has none to choose from is checked as it was asked for."""
        return replace(self.request, settings=settings) if self.game and self.game.languages else self.request

    def _examine(self, lang: str, checkpoint: Checkpoint) -> list[Section]:
        request, report = self._request_with({"lang": lang}), Report()
        examined = pipeline.examine(
            request, report, lambda *_: checkpoint(), self.reuse(), depth=pipeline.Depth.CARDS
        )
        assert examined is not None
        own = Report()
        for card, composed in examined.cards.items():
            if any(composed.findings):
                report_findings(examined.game, lang, {card: composed}, own)
        self._examined[lang] = examined
        self._of_language[lang] = [*report]
        self._of_cards[lang] = [*own]
        table = card_views.FaceTable(examined.game, BLEED)
        cards = card_views.cards(examined.game, lang, _pieces(examined), table, places=True)
        changes = self.tracker.changes(lang, examined.cards, is_whole=not self.broken)
        return [
            Section("cards", lang, cards, table.faces),
            edition_views.editions(examined, table),
            Section("changes", lang, changes),
            Section("edited", lang, {}),
        ]

    def _check(self, checkpoint: Checkpoint) -> list[Section]:
        results: dict[str, list[SetupResult]] = {}  # by edition, which is blank for the whole game
        report, of_setups = Report(), Report()

        def check_setups(game: Game, report: Report) -> None:
            with naming_edition(game, of_setups, as_played=True) as found:
                results[game.edition] = self.setups.run(game, found, checkpoint)
                report.extend(found)

        request = self._request_with({})
        pipeline.check(request, report, lambda *_: checkpoint(), self.reuse(check_setups))
        self._of_setups = [*of_setups]
        known = {replace(found, hint=None) for found in self._in_each_language(self._of_language)}
        self._of_check = [*report]
        self._only_of_check = [found for found in report if replace(found, hint=None) not in known]
        of_editions = {name: views.setups(own).data for name, own in results.items() if name}
        return [views.setups(results.get("", [])), Section("editionSetups", None, of_editions)]

    def _crashed(self, error: Exception) -> None:
        report = Report()
        if isinstance(error, Problem):
            report.problem(error)
        else:
            trace = "".join(traceback.format_exception(error, limit=-4))
            report.error("internal", f"pnpgen met an unexpected {type(error).__name__}: {error}", hint=trace)
        self._crashes += report

    @contextmanager
    def _catching(self) -> Iterator[None]:
        try:
            yield
        except Superseded:
            raise
        except Exception as error:  # the preview outlives it, and the next save may well mend it
            self._crashed(error)

    def _lang_in_view(self) -> str:
        lang = self._state.lang
        return lang if lang is not None and lang in self._languages else self._languages[0]

    def _in_each_language(self, found: dict[str, list[Diagnostic]]) -> list[Diagnostic]:
        return [one for lang in self._languages for one in found.get(lang, ())]

    def _publish(self, *sections: Section, busy: bool) -> None:
        def current(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
            """Leave out the diagnostics about a last good version, since its lines have moved."""
            everything = self.game and len(self._held) == len(self.game.components)
            return [] if everything else [found for found in diagnostics if found.component not in self._held]

        so_far = [*self._in_each_language(self._of_language), *self._only_of_check]
        checked = current(so_far if self._of_check is None else self._of_check)
        own = current(self._in_each_language(self._of_cards))
        in_views = dict.fromkeys(self._of_counts, "counts") | dict.fromkeys(self._of_setups, "setups")
        problems = views.problems(self.game, [*self._crashes, *self._of_loading, *checked], own, in_views)
        self._state.publish(*sections, problems, self._status(busy), languages=self._languages)

    def _status(self, busy: bool) -> Section:
        status = {
            "languages": [lang for lang in self._languages if lang],
            "busy": busy,
            "saves": self._saves,
            "broken": [diagnostic.as_json() for diagnostic in dict.fromkeys([*self._crashes, *self.broken])],
            "held": self._held,
        }
        return Section("status", None, status)


def has_layouts(component: Component, game: Game) -> bool:
    return {name for card in component.cards for name in component.layouts_of(card)} <= game.layouts.keys()


def _broken(game: Game) -> list[str]:
    """List the components whose cards or layouts could not all be read."""
    return [name for name, part in game.components.items() if not (part.complete and has_layouts(part, game))]


def _card_files(game: Game) -> set[Path]:
    return {Path(name).resolve() for name in {card.at.file for card in game.cards}}


def _pieces(examined: pipeline.Examined) -> dict[Card, Piece | None]:
    return {
        card: examined.cards[card].piece if card in examined.cards else None for card in examined.game.cards
    }
