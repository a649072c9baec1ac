"""Composing one card at a time."""

from dataclasses import replace
from functools import cache, partial

from pnpgen.compose.art.lookup import Art
from pnpgen.compose.elements import ELEMENT_KINDS
from pnpgen.compose.face_maker import FaceMaker
from pnpgen.compose.findings import FaceFinding, Findings, make_findings
from pnpgen.compose.layout.resolve import LayoutResolver, LimitExceeded
from pnpgen.compose.reporting import ComposedCard
from pnpgen.compose.scope.card_scope import CardScopes
from pnpgen.compose.scope.compiled import CompiledLayout
from pnpgen.compose.scope.names import Scope
from pnpgen.compose.shown_faces import ComposedSide, ShownFaces
from pnpgen.core.diagnostics import Report
from pnpgen.core.entities import plain_title
from pnpgen.graphics.frames import Frame, Origin
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.model.game import Card, Component, Game
from pnpgen.text.fonts import FontBook


class CardComposer:
    """Composes single cards in one language. `lang` is one of the game's languages, or blank.

    An edition's cards are composed as cards of the whole game, so that they look the same in both. `depth`
    is above 0 if its faces are shown on others.
    """

    def __init__(self, game: Game, lang: str = "", art: Art | None = None, depth: int = 0) -> None:
        game = self.game = _with_all_cards(game)
        self.lang = lang
        art = self.art = art or Art(game.resources, FontBook.of(game, Report()))
        self.fonts = art.fonts
        self._scopes = CardScopes(game, lang, art)
        recorder = self._scopes.recorder
        self._shown = ShownFaces(game, recorder, depth, partial(CardComposer, game, lang, art, depth + 1))
        self._resolver = LayoutResolver(game, art, lang, recorder, ELEMENT_KINDS, self._shown.show)
        self._most_elements = 0
        self._maker = cache(self._new_maker)
        self.stopped: Findings = ()
        """The limit that the game has passed, after which no face is drawn."""

    @property
    def counts_towards_limit(self) -> bool:
        """Tell whether the cards so far bear on a limit for the whole game. Those of a real deck do not."""
        return bool(self.stopped or self._resolver.budget.spent or self._shown.counts_towards_limit)

    def compose(self, card: Card) -> ComposedCard:
        component = self.game.components[card.component]
        layouts = component.layouts_of(card)
        self._scopes.recorder.start()
        front, scope = self._front(card)
        sides = [front, *[self._face(component, layout, scope) for layout in layouts[1:]]]
        faces, findings = zip(*sides, strict=True)
        if component.box:
            from pnpgen.compose.finish.tuck_box import box_problems, tuck_box

            title = plain_title(scope["card_title"] or scope["game_title"], self.lang)
            box = tuck_box(component.box, faces[0], faces[-1], title, self.fonts, self.lang)
            of_front = findings[0]
            for problem in box_problems(component.box, faces[0], box, title):
                of_front += make_findings("warning", problem, Origin("shape", at=component.at))
            faces = (box,)
            findings = (of_front, *findings[1:])
        faulty = any(one.severity == "error" for side in findings for one in side)
        faulty |= not all(layout in self.game.layouts for layout in layouts)
        piece = Piece(card.component, card.id, component.printed_copies(card), *faces)
        return ComposedCard(piece, findings, faulty, tuple(self._scopes.recorder.current))

    def side(self, card: Card, is_back: bool) -> ComposedSide:
        """Compose one side of a card, without the other if it can be, since that may show this one."""
        component = self.game.components[card.component]
        self._scopes.recorder.start()
        self._most_elements = 0
        if component.box:
            box = self.compose(card)
            face, findings = box.piece.front, sum(box.findings, ())
        elif is_back:
            continues = self._scopes.of_component(component).continues(card)
            scope = self._front(card)[1] if continues else self._scopes.of(card)
            face, findings = self._face(component, component.layouts_of(card)[1], scope)
        else:
            (face, findings), _ = self._front(card)
        return ComposedSide(face, findings, tuple(self._scopes.recorder.current), self._most_elements)

    def _front(self, card: Card) -> tuple[tuple[Face, Findings], Scope]:
        """Compose a card's front, and return it with the scope for its back."""
        component = self.game.components[card.component]
        scope, layout = self._scopes.of(card), component.layouts_of(card)[0]
        draw = partial(self._face, component, layout)
        front = draw(scope)
        if _overflows(front):
            full = self._scopes.full(card)
            if full and self._maker(component, layout).would_change(front[0], full):
                return draw(full), scope
            if shorter := self._scopes.continued(card, lambda trial: not _overflows(draw(trial))):
                return draw(shorter), shorter
        return front, scope

    def _new_maker(self, component: Component, layout: str) -> FaceMaker:
        compiled = CompiledLayout(layout, self._scopes.compiler, self._scopes.varying(component))
        return FaceMaker(compiled, component, self._resolver)

    def _face(self, component: Component, layout: str, scope: Scope) -> tuple[Face, Findings]:
        # Loading has said what is wrong with a layout that is not there.
        if layout in self.game.layouts and not self.stopped:
            try:
                made = self._maker(component, layout).face(scope)
                self._most_elements = max(self._most_elements, self._resolver.elements)
                return made
            except LimitExceeded as problem:
                self.stopped = make_findings("error", problem, Origin("shape", at=component.at))
            except RecursionError:
                message = "the layout is nested too deeply"
                self.stopped = (FaceFinding("error", "limit", message, None, component.at),)
        return Face(component.size, component.cut, Frame(())), self.stopped


def _with_all_cards(game: Game) -> Game:
    """Return the whole game, with any boxes at the size that they have in this edition."""
    if game.whole is None:
        return game
    boxes = {
        name: replace(game.whole.components[name], box=part.box, size=part.size)
        for name, part in game.components.items()
        if part.box
    }
    return replace(game.whole, components=game.whole.components | boxes)


def _overflows(side: tuple[Face, Findings]) -> bool:
    return any(finding.code == "overflow" for finding in side[1])
