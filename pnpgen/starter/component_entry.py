"""A lone file's deck as an entry of `game.yaml`, which states how the file was read."""

from pnpgen.core.values import as_text
from pnpgen.load import BACK_LAYOUT, FRONT_LAYOUT
from pnpgen.model.game import Component, Game
from pnpgen.model.roles import SEVERAL, Roles
from pnpgen.reading.columns import is_picture_name
from pnpgen.reading.role_headings import HEADINGS, usual_fields
from pnpgen.reading.roles import FRAMING_FIELDS
from pnpgen.reading.summary import roles_of
from pnpgen.starter.new_files import yaml_scalar

PICTURES = "pictures"


def component_entry(name: str, game: Game, deck: Component, title: str | None, source: str | None) -> str:
    """Write a component that prints as the deck did, and that a later edit of its table does not reread."""
    spec, is_folder = game.spec.components[deck.id], game.file.is_dir()
    if deck.page_reading:
        return _pdf_entry(name, game, deck)
    is_table = any(span.cell for span in deck.field_spans.values())
    keys = {
        "title": title,
        "cards": PICTURES if is_folder else game.file.name,
        "source": source,
        "sheet": "".join(spec.sheet),
        "encoding": spec.encoding,
        "count_column": None if is_folder else _count_column(game, deck),
        "picture_bleed": spec.picture_bleed,
        "id_column": "none" if "id" in deck.field_names else None,
        "rows": (spec.rows or "all") if is_table else None,
    }
    has_backs = deck.front == FRONT_LAYOUT and "back" in deck.field_names and not is_folder
    back = deck.back or (BACK_LAYOUT if has_backs else None)
    lines = [f"{key}: {yaml_scalar(value)}" for key, value in keys.items() if value]
    if not is_folder:
        lines += ["roles:  # the column that plays each part of a card", *_roles(game, deck)]
    lines += [
        f"size: {yaml_scalar(spec.size or 'poker')}  # or bridge, mini, tarot, or a size such as 63x88mm",
        f"front: {yaml_scalar(deck.front)}" + "  # layouts/default.yaml" * (deck.front == "default"),
        f"back: {yaml_scalar(back)}" if back else "# back: plain",
    ]
    return "\n    ".join([f"  {name}:", *lines])


def _pdf_entry(name: str, game: Game, deck: Component) -> str:
    """Write a component of a PDF file's pages. What was not stated goes on following the file."""
    spec = game.spec.components[deck.id]
    keys = {"cards": game.file.name, "size": spec.size, "picture_bleed": spec.picture_bleed}
    keys |= {"front": spec.front, "back": deck.back}
    lines = [f"{key}: {yaml_scalar(value)}" for key, value in keys.items() if value]
    choices = "none, first, last, alternate or second-half"
    lines.append(f"backs: {spec.backs}  # {choices}" if spec.backs else f"# backs: last  # {choices}")
    return "\n    ".join([f"  {name}:", *lines])


def _count_column(game: Game, deck: Component) -> str | None:
    """Name the column of copies. Where there is none, `count` stays free to be added."""
    if deck.count_heading:
        return None if deck.count_heading.lower() == "count" else deck.count_heading
    return game.spec.components[deck.id].count_column


def _holds_only_pictures(deck: Component, field: str) -> bool:
    """Tell whether a field names only picture files, none of them framed. Anything else needs the role."""
    texts = filter(None, (as_text(card.fields.get(field)) for card in deck.cards))
    return all(map(is_picture_name, texts)) and not set(FRAMING_FIELDS) & set(deck.field_names)


def _roles(game: Game, deck: Component) -> list[str]:
    """State each role that has a column, and as `none` each that a heading would otherwise fill."""
    found = roles_of(game, deck, deck.by_shape)
    fields = {role: [name] for role, name in found.field_of.items()}
    fields |= {"footer": found.footer, "hidden": found.hidden}
    if found.evidence.get("art") == "shape" and _holds_only_pictures(deck, found.field_of["art"]):
        del fields["art"]  # it depends on which pictures are there
    lines = []
    for role in Roles.model_fields:
        headings = [yaml_scalar(deck.heading(name)) for name in fields.get(role, [])]
        if headings:
            lines.append(f"  {role}: " + (f"[{', '.join(headings)}]" if role in SEVERAL else headings[0]))
        elif (
            role == "title"
            or role in deck.roles
            or (role in HEADINGS and usual_fields(deck.field_names, role))
        ):
            lines.append(f"  {role}: none")
    return lines
