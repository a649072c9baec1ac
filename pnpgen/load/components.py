"""Building each `Component` from its entry in the game file."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from pnpgen.core import limits
from pnpgen.core.diagnostics import Problem, Report, Span, did_you_mean
from pnpgen.core.tree import Map
from pnpgen.graphics.units import CARD_SIZES, MM, Size, parse_size
from pnpgen.load.cards.component_cards import CardReader
from pnpgen.load.cards.from_entries import combined
from pnpgen.load.dice import DIE_LAYOUT, check_dice_keys, check_faces, dice_of, number_faces
from pnpgen.load.layouts import FRONT_LAYOUT
from pnpgen.model.component_spec import BoxSpec, ComponentSpec
from pnpgen.model.game import Card, Component, Game, TuckBox
from pnpgen.reading.title import choose_title

_CLEARANCE = 1.5 * MM  # a box is this much larger than its cards each way, so that they slide in
_USUAL_SIZES = {"card": "poker", "board": "420x420mm", "standee": "25x40mm"}
_MIN_DEPTH = 6 * MM  # a thinner box cannot be folded and glued


def load_component(name: str, spec: ComponentSpec, at: Span, reader: CardReader, report: Report) -> Component:
    """Load a component, which is not `complete` if some of its cards could not be read."""
    dice = dice_of(spec)
    component = Component(
        id=name,
        title=reader.values.text(spec.title) or name,
        cards=[],
        field_names=[],
        title_field=None,
        size=dice.face_size if dice else _size(spec),
        cut=dice.face_cut if dice else "box" if spec.box or spec.shape == "die" else spec.shape,
        front=spec.front
        or (FRONT_LAYOUT if reader.are_pictures(spec) else DIE_LAYOUT if dice else "default"),
        back=spec.back or None,
        at=at,
        spans={key: spec.at(key) for key in spec.model_fields_set if not reader.game.lone},
        extra=spec.extra,
        dice=dice,
        picture_bleed=spec.picture_bleed,
        ignore=frozenset(spec.ignore),
        roles=spec.roles.stated if spec.roles else {},
        by_shape=reader.by_shape,
    )
    try:
        _fill(component, spec, reader, report)
    except Problem as problem:
        report.problem(problem, component.spans.get("cards", at), component=name)
        component.cards, component.complete = [], False
    return component


def _size(spec: ComponentSpec) -> Size:
    text = spec.size or _USUAL_SIZES.get(spec.shape, "20mm")
    size = parse_size(text)
    if (
        spec.shape == "hex"
        and text.strip().lower() not in CARD_SIZES
        and not re.search("[x×*]", text.lower())
    ):
        return Size(size.width, size.width * 2 / math.sqrt(3))
    return size


def _fill(component: Component, spec: ComponentSpec, reader: CardReader, report: Report) -> None:
    check_dice_keys(spec)
    if spec.source and len(spec.files) != 1:
        hint = f"write cards: {component.id}.csv beside it"
        raise Problem("source", "a source needs one card file to be saved in", hint, spec.at("source"))
    if spec.backs and not reader.is_pdf_deck(spec):
        hint = "to give these cards a back, name its layout with back"
        raise Problem(
            "value", '"backs" is for cards that are the pages of a PDF file', hint, spec.at("backs")
        )
    if spec.cards is not None:
        reader.read(component, spec, report)
    elif spec.combine:
        component.cards = [Card(component.id, "", 1, {}, spec.at("combine"), {})]
    elif component.dice:
        number_faces(component, component.dice.sides)
    elif spec.box or spec.shape == "board":
        title = component.title if spec.title else reader.game.title
        component.cards = [Card(component.id, component.id, 1, {"title": title}, component.at, {})]
        component.field_names = ["title"]
    else:
        raise Problem("no-cards", f"{component.id} has no cards", "give it cards:, combine: or box:")
    if isinstance(spec.combine, Map):
        component.cards = combined(component.cards, spec.combine, reader.values)
        component.field_names += spec.combine
    component.title_field = component.title_field or choose_title(component, by_shape=False)
    if component.dice:
        check_faces(component, component.dice, report)


def size_box(box: Component, spec: BoxSpec, game: Game, report: Report) -> None:
    """Fit a box round what it holds. A box that cannot be fitted is left with no cards to print."""
    choices = {name: other for name, other in game.components.items() if other.cut != "box"}
    faults = [
        Problem("value", f"a box takes its {key} from what it holds", f'remove "{key}"', box.spans[key])
        for key in ("size", "shape")
        if key in box.spans
    ]
    for index, name in enumerate(spec.holds):
        if name not in choices:
            message = f'there is no deck "{name}" for the box to hold'
            faults.append(
                Problem("unknown-component", message, did_you_mean(name, choices), spec.at("holds", index))
            )
        elif choices[name].dice:
            hint = "a tuck box holds only flat pieces"
            faults.append(Problem("value", f"{name} is a set of dice", hint, spec.at("holds", index)))
    if not spec.holds:
        faults.append(Problem("value", "the box holds nothing", "list its decks", spec.at("holds")))
    if not 0 < spec.thickness <= 5 * MM:
        hint = "give the thickness of one card, such as 0.3mm"
        faults.append(
            Problem("value", "a card's thickness is above 0 and at most 5mm", hint, spec.at("thickness"))
        )
    for fault in faults:
        report.problem(fault, component=box.id)
    if faults:
        box.cards, box.complete = [], False
        return
    held = [choices[name] for name in dict.fromkeys(spec.holds)]
    fitted = fitted_box(box, held, spec)
    box.box, box.size = fitted.box, fitted.size
    turned = _inside(held, turn=True)
    if spec.turn is None and max(box.size.width - turned.width, box.size.height - turned.height) > _CLEARANCE:
        message = f"{box.id} is {box.size} inside, but its decks would fit in {turned} with some turned"
        hint = "write turn: true beside holds, and print the box again; turn: false keeps it as it is"
        report.note("box-size", message, spec.at("holds"), hint=hint, component=box.id)


def fitted_box(box: Component, held: list[Component], spec: BoxSpec) -> Component:
    """Copy a box, with the size that these decks need.

    Decks are turned only if it says so, lest it need a reprint, or if one has been given a shop's size.
    """
    turn = any(deck.designed_size for deck in held) if spec.turn is None else spec.turn
    size = _inside(held, turn)
    depth = max(sum(deck.count for deck in held) * spec.thickness + _CLEARANCE, _MIN_DEPTH)
    return replace(box, box=TuckBox(size.width, size.height, depth), size=size)


def _inside(held: list[Component], turn: bool) -> Size:
    """Return the width and height that these decks need: as they are read, or turned to lie alike."""
    width = max(deck.size.width for deck in held)
    height = max(deck.size.height for deck in held)
    if turn:
        short = max(min(deck.size) for deck in held)
        long = max(width, height)
        is_wide = width > height and not math.isclose(width, height)
        width, height = (long, short) if is_wide else (short, long)
    return Size(width + _CLEARANCE, height + _CLEARANCE)


def with_sizes(game: Game, sizes: Mapping[str, Size]) -> Game:
    """Copy a whole game, with some of its decks at other sizes and their boxes fitted round them again."""
    parts = dict(game.components)
    for name, size in sizes.items():
        parts[name] = replace(parts[name], size=size, designed_size=parts[name].size)
    for name, spec in game.spec.components.items():
        if spec.box and parts[name].box:
            held = [parts[deck] for deck in dict.fromkeys(spec.box.holds)]
            parts[name] = fitted_box(parts[name], held, spec.box)
    return replace(game, components=parts)


def within_limits(component: Component, remaining: int, report: Report) -> int:
    """Return how many of the game's pieces a component takes.

    One that exceeds `remaining` loses its cards.
    """
    pieces = sum(component.printed_copies(card) or 1 for card in component.cards)
    if pieces > remaining:
        message = (
            f"with {component.id}, the game has more than the limit of {limits.PIECES_IN_A_GAME:,} pieces"
        )
        report.error("limit", message, component.at, component=component.id)
        component.cards, component.complete = [], False
    return pieces
