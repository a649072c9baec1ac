"""The fields that a gallery shows beside a card, and which of them say more than the card does."""

import re
from collections.abc import Mapping
from functools import partial

from pnpgen.compose.art import Art
from pnpgen.compose.scope import WHOLE_CARD
from pnpgen.core.diagnostics import Problem, Report, listed
from pnpgen.core.spelling import folded
from pnpgen.graphics.pieces import Piece
from pnpgen.load import names_read
from pnpgen.model.game import Card, Game
from pnpgen.model.lone_options import how_to_give_role
from pnpgen.preview.card_views import field_texts
from pnpgen.reading.title import fields_called
from pnpgen.text.markup import TextSpan, parse
from pnpgen.text.printed import printed_words

_WORD = re.compile(r"[^\W_\u2e80-\U0010ffff]+|[^\W_]")  # each hanzi stands alone


class GalleryFields:
    def __init__(self, game: Game, art: Art) -> None:
        self._game = game
        self._art = art

    def texts(self, card: Card, lang: str) -> dict[str, str]:
        """Return a card's fields without their markup, and without those that have the role `hidden`."""
        return {name: "".join(map(_in_words, spans)) for name, spans in self._spans(card, lang).items()}

    def note_unprinted(self, versions: Mapping[str, Mapping[Card, Piece]], report: Report) -> None:
        """Name the fields that the gallery gives away, since a designer may keep private notes in them."""
        unprinted: dict[str, set[str]] = {}
        layouts = self._game.layouts
        read = {name: names_read(self._game, layout) for name, layout in layouts.items()}
        for lang, pieces in versions.items():
            for card, piece in pieces.items():
                component = self._game.components[card.component]
                names = {name for layout in component.layouts_of(card) for name in read.get(layout, ())}
                found = self._unprinted(card, lang, piece, names)
                unprinted.setdefault(card.component, set()).update(found)
        for key, fields in unprinted.items():
            component = self._game.components[key]
            if headings := [component.heading(name) for name in component.field_names if name in fields]:
                quoted = listed([f'"{heading}"' for heading in headings])
                message = f"the gallery also shows what the cards of {key} do not print: {quoted}"
                hint = f"to leave a field out, {how_to_give_role('hidden', headings[-1], self._game.lone)}"
                report.note("unprinted-field", message, component.at, hint=hint, component=key)

    def _unprinted(self, card: Card, lang: str, piece: Piece, read: set[str]) -> list[str]:
        """List the fields that no layout reads, or whose words are not all on the card."""
        component = self._game.components[card.component]
        printed = folded(" ".join(printed_words(face) for face in (piece.front, piece.back) if face))
        if "card_title" in read:
            read = {*read, component.title_field or ""}
        found = []
        for name, spans in self._spans(card, lang).items():
            is_read = not read.isdisjoint({name, component.heading(name), *WHOLE_CARD})
            words = [word for span in spans if not span.icon for word in _WORD.findall(span.text)]
            if spans and not (is_read and all(folded(word) in printed for word in words)):
                found.append(name)
        return found

    def _spans(self, card: Card, lang: str) -> dict[str, list[TextSpan]]:
        component = self._game.components[card.component]
        layouts = [self._game.layouts[name] for name in component.layouts_of(card)]
        stated = [name for layout in layouts if layout.spec.roles for name in layout.spec.roles.hidden]
        hidden = fields_called(component, [*stated, *component.roles.get("hidden", [])])
        is_icon = partial(self._art.has_icon, tuple(folder for one in layouts for folder in one.folders))
        styles = self._art.fonts.styles if self._game.spec.reads_braces else None
        found = {}
        for name, text in field_texts(card, lang).items():
            if name not in hidden:
                try:
                    found[name] = parse(text, is_icon, styles)
                except Problem:  # in a field that is not printed, so it is no error
                    found[name] = [TextSpan(text)]
        return found


def _in_words(span: TextSpan) -> str:
    return f"[{f'{span.number} {span.text}'.strip()}]" if span.icon else span.text
