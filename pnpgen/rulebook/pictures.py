"""What a rulebook's pictures show: a card's face, a setup's table, or a file."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from pnpgen.compose import ComposedCard
from pnpgen.compose.elements import SHARP
from pnpgen.core.diagnostics import Problem, Report, listed
from pnpgen.core.entities import plain_title
from pnpgen.core.values import as_text
from pnpgen.graphics.figures import Figure, cut_out
from pnpgen.graphics.frames import Frame, Stroke
from pnpgen.graphics.geometry import IDENTITY, Box, Transform
from pnpgen.graphics.marks import marks_of
from pnpgen.graphics.pieces import Face, Piece
from pnpgen.graphics.units import MM, Size, parse_relative
from pnpgen.model.face_names import face_name
from pnpgen.model.game import Card
from pnpgen.model.setup import Setup
from pnpgen.rulebook.blocks import ImageLink
from pnpgen.rulebook.writer import Writer
from pnpgen.text.terms import without_styles

if TYPE_CHECKING:
    from pnpgen.simulate.replay import Replay

PICTURE = "the picture"
"""What the checks of legibility call a file's picture."""
_CARD_SCALE = 0.8
_SMALLEST = 16 * MM  # the height of a token's picture


class Pictures:
    def __init__(
        self, writer: Writer, compose: Callable[[Card], ComposedCard], folder: str, low_ink: bool
    ) -> None:
        self._writer = writer
        self._game = writer.game.in_play
        self._folder = folder
        self._edge = Stroke(writer.palette.grey, 0.5)
        self._compose = compose
        self.piece = cache(self._piece)
        self._low_ink = None
        if low_ink:
            from pnpgen.compose.finish import LowInk

            self._low_ink = LowInk()

    def _piece(self, card: Card) -> Piece:
        """Compose a card. Its problems are dropped, since they are reported with the cards."""
        piece = self._compose(card).piece
        return self._low_ink.piece(piece) if self._low_ink else piece

    def figure(self, image: ImageLink, room: Size) -> Figure | None:
        """Draw a picture at the width asked for, or else at its usual size, but never larger than `room`."""
        kind, _, name = image.target.partition(":")
        try:
            if shown := self.card_face(image):
                face, _ = shown
                figure = self.of_face(face).scaled(max(_CARD_SCALE, _SMALLEST / face.size.height))
            elif kind == "setup":
                figure = self._for_paper(self._table(name, image.line))
                figure = figure.scaled(room.width / figure.width)
            else:
                return self._file(image, room)
            return self._sized(figure, image, room)
        except Problem as problem:
            self._writer.add("error", problem, image.line)
            return None

    def _sized(self, figure: Figure, image: ImageLink, room: Size) -> Figure:
        if image.width:
            if (width := parse_relative(image.width).of(room.width)) < MM:
                raise Problem("length", f'the width "{image.width}" is too small for a picture')
            figure = figure.scaled(width / figure.width)
        self._writer.said += [image.width]
        return figure.within(*room)

    def of_face(self, face: Face) -> Figure:
        """Draw the face as it is once cut out, at its true size."""
        self._noted(face)
        return Figure(face.frame, *face.size) if face.cut == "box" else cut_out(face, self._edge)

    def card_face(self, image: ImageLink) -> tuple[Face, bool] | None:
        """Return the face that a picture shows, and whether an error may have kept elements off it.

        Returns None unless the picture is of a card.
        """
        if (name := face_name(image.target)) is None:
            return None
        card = name.card_in(self._game)
        piece = self.piece(card)
        face = piece.back if name.is_back and piece.back else piece.front
        return face, self._compose(card).faulty

    def _table(self, name: str, line: int) -> Figure:
        from pnpgen.export.table_picture import PlayersView, table_figure
        from pnpgen.simulate import SimulationRequest
        from pnpgen.simulate.replay import replay

        setup, *numbers = name.split("/")
        if len(numbers) > 2 or not all(one.isascii() and one.isdigit() and len(one) < 10 for one in numbers):
            hint = "write setup:NAME, setup:NAME/PLAYERS or setup:NAME/PLAYERS/SEED"
            raise Problem("usage", f'"setup:{name}" does not name a deal', hint)
        request = SimulationRequest(
            setup, [*map(int, numbers[:1])], seed=int(numbers[1]) if numbers[1:] else 0
        )
        deal = replay(self._game, request, Report(), lang=self._writer.lang)
        if deal is None or deal.failure:
            hint = "mend the setup, or show another deal with setup:NAME/PLAYERS/SEED"
            raise Problem("setup-fails", f'this deal of "{setup}" cannot be set up', hint)
        self._writer.said += [name, as_text(self._game.spec.setups[setup].written)]
        titles = {name: self._pile_title(name, deal) for name in (*deal.piles, *deal.maps)}
        self._note_bare_names(titles, line)
        spec, fonts = self._game.spec.setups[setup], self._writer.art.fonts
        if not (self._game.spec.rulebook_style or spec.face_up or spec.face_down):
            # Print records know such a picture by its setup alone.
            return table_figure(deal, lambda card: self.piece(card).front, fonts, titles, None)
        self._writer.said += titles.values()
        view = PlayersView(_face_down(deal, spec), lambda card: self._noted(self._back(card)))
        return table_figure(deal, lambda card: self._noted(self.piece(card).front), fonts, titles, view)

    def _noted(self, face: Face) -> Face:
        """Add a face to what the rulebook shows, for its fingerprint and its credits."""
        self._writer.said.append(face.fingerprint)
        self._writer.credits.update(face.credits)
        return face

    def _note_bare_names(self, piles: Iterable[str], line: int) -> None:
        """Note the piles that are labelled with their names, which are the same in every language."""
        game = self._game
        titled = {*game.terms, *(name for name, part in game.components.items() if part.title != name)}
        names = dict.fromkeys(pile.partition("[")[0] for pile in piles)
        if game.languages[1:] and (bare := [name for name in names if name not in titled]):
            texts = ", ".join(f"{lang}: …" for lang in game.languages)
            cure = f"give each a term of its name, as in terms: {{{bare[0]}: {{text: {{{texts}}}}}}}"
            self._writer.note_untranslated(f"the names of piles as labels ({listed(bare)})", cure, line)

    def _back(self, card: Card) -> Face:
        """Return a card's back, which is blank if it has no layout for one."""
        piece = self.piece(card)
        return piece.back or Face(piece.front.size, piece.front.cut, Frame(()))

    def _pile_title(self, pile: str, deal: "Replay") -> str:
        """Return a pile's title, from the term or the component of its name. Players count from 1."""
        name, _, key = pile.removesuffix("]").partition("[")
        component = self._game.components.get(name)
        title = self._game.terms.get(name, component.title if component else name.replace("_", " "))
        plain = without_styles(plain_title(title, self._writer.lang)).replace("*", "")
        is_numbered = key.isdigit() and (name in deal.players_groups or f"{name}[0]" in deal.piles)
        return f"{plain[:1].upper()}{plain[1:]} {int(key) + 1 if is_numbered else key}".strip()

    def _file(self, image: ImageLink, room: Size) -> Figure:
        if "://" in image.target:
            hint = "download it into the game's folder, and name it from there"
            raise Problem("missing-image", f'the picture "{image.target[:60]}" is on the web', hint)
        drawing = self._writer.art.image((self._folder, *self._writer.folders), image.target)
        for warning in drawing.warnings:
            self._writer.add("warning", warning, image.line)
        self._writer.said.append(drawing.digest)
        if drawing.credit:
            self._writer.credits.add(drawing.credit)
        width = drawing.width * 72 / SHARP if drawing.bitmap else room.width / 2
        _, width, height = self._sized(Figure(Frame(()), width, width / drawing.aspect), image, room)
        if drawing.bitmap and (dpi := 72 * drawing.width / width) < SHARP / 2:
            message = f'the picture "{image.target}" prints at {dpi:.0f} dpi, and will look blurred'
            self._writer.add(
                "warning", Problem("low-resolution", message, "give it a smaller width"), image.line
            )
        drawn = drawing.over(Box(0, 0, width, height), self._writer.palette.ink)
        figure = self._for_paper(Figure(drawn, width, height))
        [item] = self._writer.marked([figure.item], image.line, PICTURE, "picture")
        return figure._replace(item=item)

    def _for_paper(self, figure: Figure) -> Figure:
        if self._low_ink is None:
            return figure
        piece = Piece("", "", 1, Face(Size(figure.width, figure.height), "card", Frame((figure.item,))))
        return figure._replace(item=self._low_ink.piece(piece).front.frame)


def _face_down(deal: "Replay", setup: Setup) -> set[str]:
    """Name the piles and maps that lie face down: as the setup states, or else as its steps suggest."""
    return {
        name
        for name in (*deal.piles, *deal.maps)
        if (group := name.partition("[")[0]) not in setup.face_up
        if group in setup.face_down or name in deal.face_down
    }


def element_boxes(frame: Frame, outer: Transform = IDENTITY) -> Iterator[tuple[str, Box]]:
    """Yield the id of each element that has one and draws something, and the box round what it draws."""
    if frame.origin and frame.origin.element_id:
        seen = [box for mark in marks_of(frame) if (box := mark.visible())]
        if seen:
            yield frame.origin.element_id, outer.box(Box.union(seen))
    for item in frame.items:
        if isinstance(item, Frame) and not item.is_miniature:
            yield from element_boxes(item, frame.transform.then(outer))
