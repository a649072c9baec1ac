"""Where a card's picture lies on its front, so that the page can let it be dragged and zoomed there."""

from collections.abc import Iterator
from dataclasses import replace

from pnpgen.compose import Composer
from pnpgen.compose.art import Drawing
from pnpgen.core.diagnostics import Problem
from pnpgen.core.values import in_language
from pnpgen.graphics.frames import Frame, Picture
from pnpgen.graphics.geometry import IDENTITY, Box, Transform, extent
from pnpgen.model import settings
from pnpgen.model.game import Card
from pnpgen.preview.art.card_pictures import CardPictures
from pnpgen.preview.art.thumbnails import picture_thumbnail
from pnpgen.preview.card_views import Data
from pnpgen.reading.roles import FRAMING_FIELDS

_TRIAL_ZOOM = 50.0  # so large that the picture is cropped to its window, which shows where that is
_PIXELS = 1000


def framing_of(cards: CardPictures, card: Card, lang: str) -> Data:
    """Describe a card's picture. It has a `window`, in points, only if the layout honours its framing."""
    component = cards.game.components[card.component]
    values = in_language(component.values(card), lang)
    parts = cards.fields_of(card).parts(card, values)
    described = {"hasPicture": bool(parts["art"])}
    if not parts["art"] or parts["art_is_icon"]:
        return described
    focus_field, zoom_field = FRAMING_FIELDS
    try:
        drawing = cards.shown_art.image((), parts["art"])
        focus, zoom = settings.focus(values.get(focus_field, "")), settings.zoom(values.get(zoom_field, ""))
    except Problem:  # it is among the card's problems
        return described
    component.roles = {**component.roles, "art": [cards.art_field(card)]}
    component.field_names = list(dict.fromkeys([*component.field_names, *FRAMING_FIELDS]))
    composer = Composer(cards.game, lang, cards.shown_art)

    def placed(zoom: float) -> list[tuple[Box, Box]]:
        trial = replace(card, fields={**card.fields, zoom_field: str(zoom)})
        return list(_cropped_pictures(composer.compose(trial).piece.front.frame, IDENTITY, drawing))

    unzoomed = placed(1.0)
    window, box = next((one for one in placed(_TRIAL_ZOOM) if one not in unzoomed), (None, None))
    path = cards.art.image_path((), parts["art"])
    if not (window and box and path):
        return described
    return described | {
        "window": window._asdict(),
        "size": {"width": box.width / _TRIAL_ZOOM, "height": box.height / _TRIAL_ZOOM},
        "focus": focus or (0.5, 0.5),
        "zoom": zoom,
        "src": picture_thumbnail(path, _PIXELS),
    }


def _cropped_pictures(frame: Frame, outer: Transform, drawing: Drawing) -> Iterator[tuple[Box, Box]]:
    """Yield the window and the whole box of each upright picture that is cropped, taking it for `drawing`."""
    transform = frame.transform.then(outer)
    if transform.b or transform.c:
        return
    if not (frame.origin and frame.origin.role == "picture" and frame.clip and frame.items):
        for item in frame.items:
            if isinstance(item, Frame):
                yield from _cropped_pictures(item, transform, drawing)
        return
    window, item = transform.box(extent(frame.clip)), frame.items[0]
    if isinstance(item, Picture):
        yield window, transform.box(item.box)
    elif isinstance(item, Frame) and not drawing.bitmap and min(item.transform.a, item.transform.d) > 0:
        yield window, item.transform.then(transform).box(Box(0, 0, drawing.width, drawing.height))
