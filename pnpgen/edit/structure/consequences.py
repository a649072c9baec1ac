"""What a change would do to a game: the errors that it would bring, and the faces that it would alter."""

from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from pnpgen.compose import Composer, report_findings
from pnpgen.compose.art import Art
from pnpgen.core.diagnostics import Diagnostic, Report
from pnpgen.edit.structure.draft import GameDraft
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.model.game import Card, Game
from pnpgen.pipeline import rulebook
from pnpgen.rules import check_rules
from pnpgen.text.fonts import FontBook

CARDS_COMPARED = 500
"""Of each deck, so that a large one is answered quickly."""

_Looks = dict[tuple[str, int], list[object]]
"""What each card is drawn as in each language, by its component and its place there."""


class Consequences(NamedTuple):
    errors: list[Diagnostic]
    altered: list[Card]
    """The cards that would print differently, other than in a renamed label."""


def on_reading(draft: GameDraft) -> Consequences:
    """Find the new errors, and the cards whose copies change, by reading the game. Nothing is composed."""
    before, after = Report(), Report()
    old, new = draft.loaded(before, changed=False), draft.loaded(after)
    parts = ((part, new.components[deck]) for deck, part in old.components.items())
    pairs = (pair for was, now in parts for pair in zip(was.cards, now.cards, strict=False))
    return Consequences(_added(before, after), [was for was, now in pairs if was.count != now.count])


def consequences(
    draft: GameDraft, decks: Collection[str], relabel: Callable[[Game], None] | None = None
) -> Consequences:
    """Check the game with and without its changes, and compare the cards of `decks`.

    `relabel` gives the unchanged game the labels that are meant to change.
    """
    before, after = Report(), Report()
    old, new = draft.loaded(before, changed=False), draft.loaded(after)
    art = Art(old.resources, FontBook.of(old, Report()))
    old_looks, new_looks = _looks(old, decks, art, before), _looks(new, decks, art, after)
    _check_the_rest(new, art, after)
    if not after.ok:
        _check_the_rest(old, art, before)
    altered = [key for key, looks in old_looks.items() if looks != new_looks.get(key)]
    if altered and relabel:
        relabel(old)
        old_looks = _looks(old, {deck for deck, _ in altered}, art, Report())
        altered = [key for key in altered if old_looks[key] != new_looks.get(key)]
    return Consequences(_added(before, after), [old.components[deck].cards[at] for deck, at in altered])


def _check_the_rest(game: Game, art: Art, report: Report) -> None:
    check_rules(game, report)
    if game.spec.setups:
        from pnpgen.simulate import check_setups

        check_setups(game, report, False)
    for lang in game.languages or [""]:
        rulebook(game, game.spec.print, lang, art, report)


def _looks(game: Game, decks: Collection[str], art: Art, report: Report) -> _Looks:
    cards = {
        (deck, index): card
        for deck, component in game.components.items()
        for index, card in enumerate(component.cards[:CARDS_COMPARED] if deck in decks else ())
        if card.count
    }
    looks: _Looks = {key: [card.count] for key, card in cards.items()}
    for lang in game.languages or [""]:
        composer = Composer(game, lang, art)
        composed = {card: composer.compose(card) for card in cards.values()}
        report_findings(game, lang, composed, report)
        for key, card in cards.items():
            piece = composed[card].piece
            looks[key] += [drawing_digest(piece.front), drawing_digest(piece.back)]
    return looks


def _added(before: Report, after: Report) -> list[Diagnostic]:
    """List the errors that are new. An old one may have moved, or name a field by its new name."""
    known = Counter((found.code, found.file, found.component) for found in before.errors)
    unchanged = {found.message for found in before.errors}
    added = []
    for found in sorted(after.errors, key=lambda found: found.message not in unchanged):
        known[kind := (found.code, found.file, found.component)] -= 1
        if known[kind] < 0:
            added.append(found)
    return added
