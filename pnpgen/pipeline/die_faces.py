"""Checking that the faces of dice print what their fields say."""

from collections.abc import Iterator, Mapping

from pnpgen.compose import ComposedCard
from pnpgen.compose.art import Art
from pnpgen.compose.scope import SortedFields, names_read
from pnpgen.core.diagnostics import Report, listed
from pnpgen.core.values import as_text, in_language
from pnpgen.graphics.drawing_digest import drawing_digest
from pnpgen.graphics.pieces import Face
from pnpgen.model.game import Card, Component, Game
from pnpgen.model.lone_options import how_to_give_role
from pnpgen.model.roles import Roles
from pnpgen.text.printed import printed_words


def check_die_faces(
    game: Game, cards: Mapping[Card, ComposedCard], lang: str, art: Art, report: Report
) -> None:
    """Warn of different faces that are drawn alike, and of columns for which a face has no place."""
    for die in (part for part in game.components.values() if part.dice and part.front in game.layouts):
        faces = {card: cards[card].piece.front for card in die.cards if card in cards}
        if any(cards[card].faulty for card in faces):
            continue
        layout = game.layouts[die.front]
        fields = SortedFields(die, layout.spec.roles or Roles.model_construct(), (), lang, art)
        names = [name for name in die.field_names if name not in fields.roles.hidden]
        found = dict(_drawn_alike(die, faces, names, lang))
        read = names_read(game, [die.front])
        if "card_parts" in read:  # a layout that names its fields leaves the others out on purpose
            unread = [name for name in names if name not in read]
            found = dict(_unprinted(die, faces, unread, fields, lang)) | found
        for name, (card, message) in found.items():
            hint = (
                'to print it, move it to the column "text", or use it in a layout of your own; '
                f"to leave it out, {how_to_give_role('hidden', die.heading(name), game.lone)}"
            )
            report.warning("unused-column", message, card.where(name), hint=hint, component=die.id)


def _said(card: Card, name: str, lang: str) -> str:
    return as_text(in_language(card.fields.get(name, ""), lang)).strip()


def _drawn_alike(
    die: Component, faces: Mapping[Card, Face], names: list[str], lang: str
) -> Iterator[tuple[str, tuple[Card, str]]]:
    """Yield each field that differs between faces that are drawn alike, with a face and a message."""
    groups: dict[str, list[Card]] = {}
    for card, face in faces.items():
        groups.setdefault(drawing_digest(face), []).append(card)
    for name in names:
        for group in groups.values():
            if len(values := {_said(card, name, lang): card for card in group}) > 1:
                quoted = listed([f'"{value}"' if value else "blank" for value in values][:3])
                message = f'faces of {die.id} print alike, though their "{die.heading(name)}" is {quoted}'
                yield name, (group[0], message)
                break


def _unprinted(
    die: Component, faces: Mapping[Card, Face], names: list[str], fields: SortedFields, lang: str
) -> Iterator[tuple[str, tuple[Card, str]]]:
    """Yield each field that a face leaves out, with that face and a message."""
    field_of = fields.roles.field_of
    placed = {field_of.get("title"), field_of.get("art"), fields.tint_field or field_of.get("type")}
    for name in (name for name in names if name not in {*placed, *fields.framing}):
        for card, face in faces.items():
            text = _said(card, name, lang)
            first_text = fields.texts(in_language(die.values(card), lang))[:1]
            is_marked_up_text = any(one["value"].strip() == text for one in first_text)
            if not is_marked_up_text and text not in printed_words(face):
                yield (
                    name,
                    (card, f'the column "{die.heading(name)}" is not printed on the faces of {die.id}'),
                )
                break
