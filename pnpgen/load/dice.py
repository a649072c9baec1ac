"""Reading a component with `shape: die`, and checking that its faces cover its sides."""

from pnpgen.core.diagnostics import Problem, Report, plural
from pnpgen.core.values import read_value
from pnpgen.graphics.units import MM, parse_size
from pnpgen.model.component_spec import ComponentSpec
from pnpgen.model.dice import Dice
from pnpgen.model.game import Card, Component

DIE_LAYOUT = "die"
_NO_BACK = "a die has no back", "every side is one of its faces; remove this"


def dice_of(spec: ComponentSpec) -> Dice | None:
    if spec.shape != "die" or spec.box:
        return None
    usual = 20 * MM if spec.sides > 8 else 16 * MM
    return Dice(spec.copies, spec.sides, parse_size(spec.size).width if spec.size else usual, spec.print_as)


def check_dice_keys(spec: ComponentSpec) -> None:
    """Raise `Problem` for a key that only dice take, or that dice cannot."""
    if spec.shape != "die":
        for key in ("copies", "sides", "print_as"):
            if key in spec.model_fields_set:
                other = "give each card a count" if key == "copies" else "remove it"
                raise Problem("value", f'"{key}" is for dice', f"write shape: die, or {other}", spec.at(key))
    elif spec.back:
        raise Problem("value", *_NO_BACK, spec.at("back"))
    elif spec.size and len(set(parse_size(spec.size))) > 1:
        raise Problem("size", "a die's size is one length", "write it like size: 16mm", spec.at("size"))
    elif spec.print_as == "cube" and spec.sides != 6:
        message = f"a cube has 6 sides, not {spec.sides}"
        raise Problem(
            "value", message, "remove print_as, and the faces print as stickers", spec.at("print_as")
        )


def number_faces(component: Component, sides: int) -> None:
    """Give a die that lists no faces the numbers from 1 up, in the field `number`."""
    numbers = map(str, range(1, sides + 1))
    component.cards = [Card(component.id, n, 1, {"number": read_value(n)}, component.at, {}) for n in numbers]
    component.field_names, component.title_field = ["number"], "number"


def check_faces(component: Component, dice: Dice, report: Report) -> None:
    """Report a face that has a back, and faces that cover more or fewer sides than the die has."""
    if backed := next((card for card in component.cards if card.back_layout), None):
        report.problem(Problem("value", *_NO_BACK), backed.where("back_layout"), component=component.id)
    covered = component.total_count
    if covered == dice.sides or not component.complete:
        return
    message = f"the faces of {component.id} cover {plural(covered, 'side')}, but the die has {dice.sides}"
    hint = f"a face's count is how many sides show it; make them add up to {dice.sides}"
    if covered > dice.sides and all(card.count % (covered / dice.sides) == 0 for card in component.cards):
        hint += ", and give the number of dice as copies:"
    elif covered > 1:
        hint += f", or write sides: {covered}"
    at = component.spans.get("sides") or component.spans.get("cards", component.at)
    report.error("die-sides", message, at, hint=hint, component=component.id)
