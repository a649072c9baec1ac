"""Finding misspelt fields behind `default` and `is defined`, which take any unknown name for a blank."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from jinja2 import nodes

from pnpgen.core.spelling import typo_of
from pnpgen.expressions import Expression
from pnpgen.expressions.operations import FUNCTIONS
from pnpgen.model.comparisons import Suspicion
from pnpgen.model.game import Component, Game


def misspelt_fields(formula: Expression, game: Game, components: Sequence[Component]) -> Iterator[Suspicion]:
    """Yield each name that a rule or computed field reads, that no card has, and that is like one they have.

    A name that is like no other, or that another component has, is taken for an optional field.
    """
    if not formula.may_be_undefined or not all(part.complete and part.cards for part in components):
        return
    owners = " or ".join(part.id for part in components)
    own = [name for part in components for name in part.value_names]
    if len(components) > 1:
        own.append("component")
    others = {name for part in game.components.values() for name in part.value_names}
    for name in sorted(formula.names - others - FUNCTIONS.keys() - {"card"}):
        yield from _misspelt(name, [*own, *game.shared], f'no card of {owners} has a field "{name}"')
    for node in nodes.Tuple([formula.tree], "load").find_all((nodes.Getattr, nodes.Getitem)):
        assert isinstance(node, nodes.Getattr | nodes.Getitem)
        key = node.attr if isinstance(node, nodes.Getattr) else getattr(node.arg, "value", None)
        if not isinstance(key, str):
            continue
        match node.node:
            case nodes.Name(name=name) if name in own:
                values = (part.value(card, name) for part in components for card in part.cards)
                keys = [each for value in values if isinstance(value, Mapping) for each in value]
                yield from _misspelt(key, keys, f'no card of {owners} has "{key}" in its {name}')
            case nodes.Name(name=name) if name in game.shared:
                yield from _misspelt(key, game.shared[name], f'{name} has no "{key}"')
            case nodes.Name(name="card"):
                yield _read_from_card(key, own, components[0])
            case nodes.Getattr(node=nodes.Name(name=name)) | nodes.Getitem(node=nodes.Name(name=name)):
                if name in game.components and name not in own and game.components[name].complete:
                    fields = game.components[name].value_names
                    yield from _misspelt(key, fields, f'no card of {name} has a field "{key}"')


def _misspelt(name: str, known: Collection[str], message: str) -> Iterator[Suspicion]:
    if name not in known and (meant := typo_of(name, dict.fromkeys(known))):
        yield Suspicion("unknown-field", message, f'did you mean "{meant}"?')


def _read_from_card(key: str, fields: list[str], component: Component) -> Suspicion:
    """Describe a use of `card`, which only layouts have."""
    meant = key if key in fields else typo_of(key, fields) or key
    written = meant if meant.isidentifier() else f"{component.id}[id]['{meant}']"
    message = f"card['{key}'] is never defined here, since only layouts have \"card\""
    return Suspicion("unknown-field", message, f'did you mean "{written}"?')
